//! Imports that change on disk while their importer is open.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};

use super::client::Client;

const MAIN: &str = "import \"middle.cgp\"\nproof p : 0 -> g = [ | ]";

fn uri(path: &Path) -> String {
    format!("file:///{}", path.to_str().unwrap().replace('\\', "/").trim_start_matches('/'))
}

/// Skips diagnostics until there are some that pass the test, since the server may see a file half written.
fn wait_for_diagnostics(client: &mut Client, is_expected: impl Fn(&[Value]) -> bool) {
    while !is_expected(client.next("textDocument/publishDiagnostics")["diagnostics"].as_array().unwrap()) {}
}

fn lacks_a_reply(diagnostics: &[Value]) -> bool {
    diagnostics.iter().any(|diagnostic| diagnostic["code"] == "E0203")
}

fn lacks_an_import(diagnostics: &[Value]) -> bool {
    diagnostics.iter().any(|diagnostic| diagnostic["message"].as_str().unwrap().contains("games.txt"))
}

#[test]
fn an_import_that_is_created_changed_or_deleted_is_noticed_without_the_editors_help() {
    let folder = tempfile::tempdir().unwrap();
    let games = folder.path().join("games.txt");
    fs::write(folder.path().join("middle.cgp"), "import \"games.txt\"").unwrap();
    let mut client = Client::with_capabilities(json!({}));
    client.open(&uri(&folder.path().join("main.cgp")), MAIN);
    wait_for_diagnostics(&mut client, lacks_an_import);
    fs::write(&games, "game g = 1").unwrap();
    wait_for_diagnostics(&mut client, <[Value]>::is_empty);
    fs::write(&games, "game g = -1").unwrap();
    wait_for_diagnostics(&mut client, lacks_a_reply);
    fs::remove_file(&games).unwrap();
    wait_for_diagnostics(&mut client, lacks_an_import);
    assert!(!client.has_received("client/registerCapability"));
}

#[test]
fn an_editor_that_can_watch_files_is_asked_to_and_is_believed() {
    let folder = tempfile::tempdir().unwrap();
    let middle = folder.path().join("middle.cgp");
    fs::write(&middle, "game g =  1").unwrap();
    let mut client =
        Client::with_capabilities(json!({ "workspace": { "didChangeWatchedFiles": { "dynamicRegistration": true } } }));
    let registration = &client.next("client/registerCapability")["registrations"][0];
    assert_eq!(registration["method"], "workspace/didChangeWatchedFiles");
    assert_eq!(registration["registerOptions"], json!({ "watchers": [{ "globPattern": "**/*.cgp" }] }));
    client.open(&uri(&folder.path().join("main.cgp")), MAIN);
    wait_for_diagnostics(&mut client, <[Value]>::is_empty);

    // The file keeps its size and its time, so only the editor's report can reveal the change.
    let modified = middle.metadata().unwrap().modified().unwrap();
    fs::write(&middle, "game g = -1").unwrap();
    fs::File::options().write(true).open(&middle).unwrap().set_modified(modified).unwrap();
    client.notify("workspace/didChangeWatchedFiles", json!({ "changes": [{ "uri": uri(&middle), "type": 2 }] }));
    wait_for_diagnostics(&mut client, lacks_a_reply);
}

#[test]
fn an_import_in_an_older_encoding_is_read_as_the_checker_reads_it() {
    let folder = tempfile::tempdir().unwrap();
    let (main, middle) = (uri(&folder.path().join("main.cgp")), folder.path().join("middle.cgp"));
    fs::write(&middle, b"# caf\xE9\ngame g = 1").unwrap();
    let mut client = Client::start(&[]);
    client.open(&main, MAIN);
    assert!(client.diagnostics(&main, 1).is_empty());
    assert_eq!(client.ask("definition", &main, [1, 15])["range"]["start"], json!({ "line": 1, "character": 5 }));

    fs::write(&middle, b"\ngame caf\xE9 = 1").unwrap();
    client.change(&main, 2, json!({ "text": MAIN }));
    let error = &client.diagnostics(&main, 2)[0];
    assert_eq!(error["code"], "E0002");
    assert_eq!(error["relatedInformation"][0]["location"]["range"]["start"], json!({ "line": 1, "character": 8 }));
    assert_eq!(error["message"], "in middle.cgp, line 2: this file is not UTF-8");
    assert_eq!(error["range"]["start"], json!({ "line": 0, "character": 7 }));
}
