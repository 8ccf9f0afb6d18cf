//! The server uses an optional part of the protocol only if the editor announces it.

use serde_json::{Value, json};

use super::client::{Client, range};

const URI: &str = "untitled:test";
const HOLE: &str = "proof p : 0 ~> 1 = ?";
const PUBLISH: &str = "textDocument/publishDiagnostics";

/// An editor that announces nothing, and one that announces much, each with the text open.
fn plain_and_rich(text: &str) -> [Client; 2] {
    let mut clients = [Client::with_capabilities(json!({})), Client::start(&[])];
    for client in &mut clients {
        client.open(URI, text);
    }
    clients
}

#[test]
fn columns_count_the_units_of_the_editors_first_known_encoding() {
    // Before `x` there are 14 characters, of which `é` has 2 bytes, and each `𝔾` has 4 bytes or 2 UTF-16 units.
    let text = "game 𝔾𝔾é = {| x}";
    for (offered, chosen, column) in [
        (json!(["utf-8", "utf-16"]), "utf-8", 21),
        (json!(["utf-16", "utf-8"]), "utf-16", 16),
        (json!(["ebcdic", "utf-32"]), "utf-32", 14),
        (json!(["ebcdic"]), "utf-16", 16),
        (Value::Null, "utf-16", 16),
    ] {
        let mut client = Client::with_capabilities(json!({ "general": { "positionEncodings": offered } }));
        assert_eq!(client.offered["positionEncoding"], chosen);
        client.open(URI, text);
        let unknown_name = range([0, column], column + 1);
        assert_eq!(client.next(PUBLISH)["diagnostics"][0]["range"], unknown_name);
        client.change(URI, 2, json!({ "range": unknown_name, "text": "0" }));
        assert_eq!(client.next(PUBLISH)["diagnostics"], json!([]));
        assert_eq!(client.ask("hover", URI, [0, column])["range"], unknown_name);
    }
}

#[test]
fn a_hover_is_markdown_only_if_the_editor_prefers_that() {
    let mut prefers_text = Client::with_capabilities(
        json!({ "textDocument": { "hover": { "contentFormat": ["plaintext", "markdown"] } } }),
    );
    prefers_text.open(URI, HOLE);
    let [mut plain, mut rich] = plain_and_rich(HOLE);
    for client in [&mut plain, &mut prefers_text] {
        assert_eq!(
            client.ask("hover", URI, [0, 19])["contents"],
            json!({ "kind": "plaintext", "value": "? : 0 ~> 1" })
        );
    }
    assert_eq!(
        rich.ask("hover", URI, [0, 19])["contents"],
        json!({ "kind": "markdown", "value": "```cgp\n? : 0 ~> 1\n```" })
    );
}

#[test]
fn symbols_are_flat_unless_the_editor_takes_a_hierarchy() {
    let [mut plain, mut rich] = plain_and_rich("game g = 1");
    let flat = json!([{ "name": "g", "kind": 14, "location": { "uri": URI, "range": range([0, 0], 10) } }]);
    assert_eq!(plain.ask("documentSymbol", URI, [0, 0]), flat);
    assert_eq!(rich.ask("documentSymbol", URI, [0, 0])[0]["selectionRange"], range([0, 5], 6));
}

#[test]
fn completions_are_no_snippets_and_have_kinds_that_the_editor_knows() {
    let [plain, rich] = plain_and_rich("game g = 1\ngame h = ").map(|mut client| client.ask("completion", URI, [1, 9]));
    assert_eq!([&plain[0]["label"], &plain[0]["kind"], &rich[0]["kind"]], [&json!("g"), &json!(12), &json!(21)]);
    assert!(plain.as_array().unwrap().iter().all(|item| item["kind"].as_u64().unwrap() <= 18));
    assert!(rich.as_array().unwrap().iter().all(|item| item["insertTextFormat"].is_null()));
}

#[test]
fn related_places_go_into_the_message_unless_the_editor_can_link_to_them() {
    let [plain, rich] = plain_and_rich("game g = 1\ngame g = 2").map(|mut client| client.next(PUBLISH));
    assert_eq!([&plain["version"], &rich["version"]], [&Value::Null, &json!(1)]);
    let [plain, rich] = [&plain["diagnostics"][0], &rich["diagnostics"][0]];
    let related = &rich["relatedInformation"][0];
    assert_eq!(related["location"]["range"], range([0, 5], 6));
    assert!(plain["relatedInformation"].is_null());
    let line = format!("line 1: {}", related["message"].as_str().unwrap());
    assert!(plain["message"].as_str().unwrap().ends_with(&line), "{plain}");
    assert!(!rich["message"].as_str().unwrap().contains(&line));
}

#[test]
fn an_editor_that_can_make_no_edit_is_offered_no_action() {
    let [mut plain, _] = plain_and_rich(HOLE);
    assert!(plain.offered["codeActionProvider"].is_null());
    assert_eq!(plain.ask("codeAction", URI, [0, 19]), json!([]));
}

#[test]
fn an_action_is_a_command_for_an_editor_without_literals() {
    let mut client = Client::with_capabilities(json!({ "workspace": { "applyEdit": true } }));
    client.open(URI, HOLE);
    let command = client.ask("codeAction", URI, [0, 19])[0].take();
    assert_eq!(client.offered["codeActionProvider"], true);
    assert_eq!(client.offered["executeCommandProvider"]["commands"][0], command["command"]);
    assert!(client.call("workspace/executeCommand", command.clone())["error"].is_null());
    let edit = json!({ "changes": { URI: [{ "range": range([0, 19], 20), "newText": "σ<0>·1" }] } });
    assert_eq!(client.next("workspace/applyEdit")["edit"], edit);

    client.change(URI, 2, json!({ "text": "game g = 0" }));
    assert_eq!(client.call("workspace/executeCommand", command)["error"]["code"], -32801);
    for wrong in [json!({ "command": "other" }), json!({ "command": "cgtproof.applyEdit" })] {
        assert_eq!(client.call("workspace/executeCommand", wrong)["error"]["code"], -32602);
    }
    assert!(!client.has_received("workspace/applyEdit"));
}

#[test]
fn an_action_has_a_version_and_a_preference_only_if_the_editor_takes_them() {
    let mut versioned = Client::with_capabilities(json!({
        "workspace": { "workspaceEdit": { "documentChanges": true } },
        "textDocument": { "codeAction": { "codeActionLiteralSupport": { "codeActionKind": { "valueSet": [] } } } },
    }));
    versioned.open(URI, HOLE);
    let action = &versioned.ask("codeAction", URI, [0, 19])[0];
    assert_eq!(action["edit"]["documentChanges"][0]["textDocument"], json!({ "uri": URI, "version": 1 }));
    assert!(action["isPreferred"].is_null() && action["edit"]["changes"].is_null());

    let [_, mut rich] = plain_and_rich(HOLE);
    let action = &rich.ask("codeAction", URI, [0, 19])[0];
    assert!(action["isPreferred"] == true && action["edit"]["documentChanges"].is_null());
}

#[test]
fn only_the_kinds_of_action_that_were_asked_for_are_sent() {
    let [_, mut client] = plain_and_rich(HOLE);
    for (only, expected) in [("quickfix", 2), ("", 2), ("refactor", 0), ("quick", 0)] {
        let context = json!({ "diagnostics": [], "only": [only] });
        let params = json!({ "textDocument": { "uri": URI }, "range": range([0, 19], 19), "context": context });
        assert_eq!(
            client.call("textDocument/codeAction", params)["result"].as_array().unwrap().len(),
            expected,
            "{only}"
        );
    }
}

#[test]
fn capabilities_that_cannot_be_read_are_reported_and_not_assumed() {
    let client = Client::with_capabilities(json!({ "general": { "positionEncodings": 8 } }));
    assert_eq!(client.offered["positionEncoding"], "utf-16");
    assert!(client.finish().1.contains("cannot read the editor's capabilities"));
}
