use std::fs;

use serde_json::{Value, json};

use super::client::{Client, range};

const URI: &str = "untitled:test";

/// No machine finishes this search, and the flag lifts its limit.
const ENDLESS: &str = "proof slow : 0 -> domineering(8, 8) = auto";
const UNLIMITED: [&str; 2] = ["--max-search", "1000000000000000"];

#[test]
fn columns_count_utf_16_units_on_the_protocols_lines() {
    let mut client = Client::start(&[]);
    client.open(URI, "\u{FEFF}game 𝔾 = 1 # 😀\r\n# a\u{2028}game 𝔸𝔹 = {𝔾 | x}\rgame 𝔻 = 𝔸𝔹");
    assert_eq!(client.diagnostics(URI, 1)[0]["range"], range([1, 22], 23));
    assert_eq!(client.ask("definition", URI, [1, 17])["range"], range([0, 6], 8));
    assert_eq!(client.ask("hover", URI, [1, 18])["range"], range([1, 17], 19));
    assert_eq!(client.ask("documentSymbol", URI, [0, 0])[2]["selectionRange"], range([2, 5], 7));
    assert_eq!(client.ask("hover", URI, [99, u32::MAX]), Value::Null);

    client.change(URI, 2, json!({ "range": range([1, 22], 23), "text": "𝔾" }));
    assert!(client.diagnostics(URI, 2).is_empty());
}

#[test]
fn edits_come_with_their_ranges() {
    let mut client = Client::start(&[]);
    client.open(URI, "proof 𝔭:0~>1=?\r\n");
    assert!(client.diagnostics(URI, 1)[0]["message"].as_str().unwrap().contains("0 ~> 1"));
    let fill = &client.ask("codeAction", URI, [0, 14])[0]["edit"]["changes"][URI][0];
    assert_eq!(fill, &json!({ "range": range([0, 14], 15), "newText": "σ<0>·1" }));
    assert_eq!(client.ask("formatting", URI, [0, 0])[0]["newText"], "proof 𝔭 : 0 ~> 1 = ?\r\n");

    client.change(URI, 2, json!({ "text": "proof 𝔭:0~>1=\\sig" }));
    assert_eq!(client.ask("formatting", URI, [0, 0]), json!([]));
    let sigma = &client.ask("completion", URI, [0, 18])[0]["textEdit"];
    assert_eq!(sigma, &json!({ "range": range([0, 14], 18), "newText": "σ" }));
}

#[cfg(unix)]
#[test]
fn imports_see_unsaved_buffers() {
    let scratch = tempfile::tempdir().unwrap();
    let folder = scratch.path().canonicalize().unwrap().join("é 1");
    fs::create_dir(&folder).unwrap();
    let uri = |name| format!("file://{}/{name}", folder.to_str().unwrap().replace("é 1", "%C3%A9%201"));
    let [main, middle, games] = ["main.cgp", "middle.cgp", "games.cgp"].map(uri);
    fs::write(folder.join("middle.cgp"), "import \"./games.cgp\"").unwrap();
    let mut client = Client::start(&[]);
    client.open(&main, "import \"middle.cgp\"\nproof p : 0 -> g = [ | ]");
    let missing = &client.diagnostics(&main, 1)[0];
    assert_eq!(
        (&missing["range"], &missing["relatedInformation"][0]["location"]["uri"]),
        (&range([0, 7], 19), &json!(middle))
    );

    client.open(&games, "\ngame g = 1");
    assert!(client.diagnostics(&main, 1).is_empty());
    assert_eq!(client.ask("definition", &main, [1, 15]), json!({ "uri": games, "range": range([1, 5], 6) }));
    assert_eq!(client.ask("definition", &main, [0, 10])["uri"], middle);
    client.change(&games, 2, json!({ "text": "game g = -1" }));
    assert_eq!(client.diagnostics(&main, 1)[0]["code"], "E0203");

    fs::write(folder.join("games.cgp"), "game g = 2").unwrap();
    client.notify("textDocument/didClose", json!({ "textDocument": { "uri": games } }));
    assert!(client.diagnostics(&main, 1).is_empty());
}

#[test]
fn edits_keep_the_line_endings_of_the_file() {
    for ending in ["\n", "\r\n", "\r"] {
        let lines = |text: &str| text.replace('\n', ending);
        let mut client = Client::start(&[]);
        client.open(URI, &lines("proof p:*2->*2=[ σ₂·1 # kept\n | π₁·1 ]\n\n\n\nproof q : 0 -> 0 = 1\n"));
        let replies = &client.ask("codeAction", URI, [0, 15])[0]["edit"]["changes"][URI][0];
        assert_eq!(replies["newText"], lines("[ ?, σ₂·1 # kept\n | π₁·1, ? ]"));
        let formatted = client.ask("formatting", URI, [0, 0])[0]["newText"].as_str().unwrap().to_owned();
        assert!(formatted.ends_with(&lines("]\n\nproof q : 0 -> 0 = 1\n")), "{formatted:?}");
        assert!(!formatted.replace(ending, "").contains(['\r', '\n']), "{formatted:?}");
    }
}

#[test]
fn a_uri_with_unescaped_characters_is_understood() {
    let mut client = Client::start(&[]);
    client.open("file:///week[1]/a^b é.cgp", "game g = h");
    assert_eq!(client.diagnostics("file:///week%5B1%5D/a%5Eb%20%C3%A9.cgp", 1).len(), 1);
    assert_eq!(client.ask("documentSymbol", "file:///week[1]/a^b é.cgp", [0, 0])[0]["name"], "g");
}

#[test]
fn a_slow_search_holds_nothing_up() {
    let mut client = Client::start(&UNLIMITED);
    client.open(URI, &format!("{ENDLESS}\nproof wrong : 1 -> 0 = [ | ]"));
    let first = client.diagnostics(URI, 1);
    assert_eq!((first.len(), &first[0]["code"], &first[1]["range"]), (2, &json!("E0203"), &range([0, 38], 42)));
    assert!(client.ask("hover", URI, [1, 23])["contents"]["value"].as_str().unwrap().contains("[ | ] : 1 -> 0"));
    assert_eq!(client.ask("documentSymbol", URI, [0, 0])[0]["name"], "slow");

    // Whether it is answered or dropped depends on the threads, but it gets a response.
    let place = json!({ "textDocument": { "uri": URI }, "position": { "line": 0, "character": 20 } });
    let value = client.request("textDocument/hover", place);
    client.notify("$/cancelRequest", json!({ "id": value }));
    client.change(URI, 2, json!({ "text": "game g = 0" }));
    assert!(client.diagnostics(URI, 2).is_empty());
    client.wait_for(|message| message["id"] == value);

    client.change(URI, 3, json!({ "text": ENDLESS }));
    assert_eq!(client.diagnostics(URI, 3)[0]["message"], "still being checked");
    assert_eq!(client.call("shutdown", Value::Null).get("result"), Some(&Value::Null));
    client.notify("exit", Value::Null);
    assert_eq!(client.finish(), (0, String::new()));
}

#[test]
fn the_full_check_follows_the_first_look() {
    let mut client = Client::start(&["--max-search", "1000000"]);
    client.open(URI, ENDLESS);
    assert_eq!(client.diagnostics(URI, 1)[0]["message"], "still being checked");
    assert!(client.diagnostics(URI, 1)[0]["message"].as_str().unwrap().contains("search"));
    assert!(client.ask("hover", URI, [0, 40])["contents"]["value"].as_str().unwrap().contains("auto : 0 ->"));
}

#[test]
fn malformed_messages_are_answered_and_survived() {
    let mut client = Client::spawn(&["--stdio"]);
    assert_eq!(client.call("shutdown", Value::Null)["error"]["code"], -32002);
    client.call("initialize", json!({}));
    let bad: [(&[u8], i64); 5] = [
        (b"{", -32700),
        (b"\xFF", -32700),
        (b"[]", -32600),
        (b"{\"id\": 90}", -32600),
        (b"{\"id\": {}, \"method\": \"x\"}", -32600),
    ];
    for (body, code) in bad {
        client.send(body);
        assert_eq!(client.wait_for(|message| message["error"].is_object())["error"]["code"], code);
    }
    client.notify("textDocument/didOpen", json!(3));
    client.change("untitled:never", 2, json!({ "text": "" }));
    client.open(URI, "");
    for (method, params, code) in [
        ("textDocument/rename", json!({}), -32601),
        ("textDocument/hover", json!({ "textDocument": { "uri": URI } }), -32602),
        ("textDocument/hover", json!({ "textDocument": { "uri": URI }, "position": { "line": -1 } }), -32602),
        ("textDocument/formatting", json!({ "textDocument": { "uri": "file:///never" } }), -32602),
        ("initialize", json!({}), -32600),
    ] {
        assert_eq!(client.call(method, params)["error"]["code"], code, "{method}");
    }
    client.call("shutdown", Value::Null);
    assert_eq!(client.call("shutdown", Value::Null)["error"]["code"], -32600);
    assert_eq!(client.finish().0, 0);
}

#[test]
fn an_end_without_shutdown_is_a_failure() {
    let mut client = Client::start(&[]);
    client.notify("exit", Value::Null);
    assert_eq!(client.finish().0, 1);
    for garbage in ["nonsense\r\n\r\n", "Content-Length: 99999999999999999\r\n\r\n{}", "Other: 1\r\n\r\n"] {
        let mut client = Client::start(&[]);
        client.write(garbage.as_bytes());
        let (code, errors) = client.finish();
        assert!(code == 2 && errors.starts_with("error: cannot read"), "{errors}");
    }
}
