//! A byte that is not UTF-8 costs nothing in a comment. Elsewhere it gets a message at its place, whatever reads it.

use std::fs;

use cgtproof::editor::Spelling;
use cgtproof::{BUILT_IN_RULES, Diagnostic, Engine, Input, Report, Status, decoded};

use crate::support::{binary, finish, normalize_with};

const CAUSE: &str = "0xE9, which is `é` in Windows-1252";

fn check(bytes: &[u8]) -> Report {
    Engine::new().check(&Input::text("test.cgp", bytes))
}

#[track_caller]
fn assert_refused_at(diagnostics: &[Diagnostic], line: usize, column: usize) {
    let [error] = diagnostics else { panic!("{diagnostics:?}") };
    let at = error.location.as_ref().unwrap();
    assert_eq!((error.code, at.line, at.column), ("E0002", line, column));
    assert!(error.notes[0].contains(CAUSE), "{:?}", error.notes);
}

#[test]
fn every_byte_is_harmless_in_a_comment_and_survives_formatting() {
    for byte in 0x80..=0xFF {
        for (mark, ending) in [(&b""[..], &b"\n"[..]), (b"", b"\r\n"), (b"", b"\r"), (b"\xEF\xBB\xBF", b"\n")] {
            let file = |proof: &[u8]| {
                let first = [b"# caf", &[byte][..], "\u{FFFD}é".as_bytes(), &[0xE2, 0x82]].concat();
                [mark, &first, ending, proof, b"  // ", &[byte, byte], ending].concat()
            };
            let untidy = file(b"proof p:0->1=[|]");
            let report = check(&untidy);
            assert_eq!((report.status, report.diagnostics.len()), (Status::Valid, 0), "{byte:#X}");
            let formatted = Engine::new().format(&Input::text("test.cgp", untidy), Spelling::AsWritten);
            assert_eq!(formatted.result.unwrap().bytes, file(b"proof p : 0 -> 1 = [ | ]"), "{byte:#X}");
        }
    }
}

#[test]
fn outside_a_comment_the_byte_is_named_at_its_place() {
    assert_refused_at(&check(b"# \xFC\r\n// \xFC\rgame caf\xE9 = 0").diagnostics, 3, 9);
    assert_refused_at(&check(b"game g = domineering(\".#\xE9\")").diagnostics, 1, 25);
    assert_refused_at(&check(b"import \"a//\xE9\"").diagnostics, 1, 12);
    let unformatted = Engine::new().format(&Input::text("test.cgp", *b"game  \xE9 = 0"), Spelling::AsWritten);
    assert!(unformatted.result.is_none());
    assert_refused_at(&unformatted.diagnostics, 1, 7);
    // A replacement character that was saved as one is not blamed on the comment's byte.
    assert_eq!(check(b"game g = \xEF\xBF\xBD # \xE9").diagnostics[0].code, "E0003");
    // Half a surrogate pair could not be written back.
    assert_eq!(check(b"\xFF\xFE#\0\0\xD8\n\0").diagnostics[0].code, "E0002");
}

#[test]
fn decoded_gives_what_the_engine_reads() {
    assert_eq!(decoded(b"\xFE\xFF\0a\0\r\0\n").as_deref(), Some("a\r\n"));
    assert_eq!(decoded(b"\xEF\xBB\xBF1 # \xE9").as_deref(), Some("1 # \u{FFFD}"));
    for refused in [&b"\xE9 # e"[..], b"\xFF\xFE1", b"\xFF\xFE\0\0", b"%PDF-1.7"] {
        assert_eq!(decoded(refused), None);
    }
}

#[test]
fn rules_and_lattice_files_are_read_alike() {
    let normalize = |rules: Vec<u8>| {
        normalize_with("proof p : 0 -> 0 = 1 ; 1", |options| options.rules = Some(Input::text("test.rules", rules)))
    };
    let output = normalize([b"# r\xE9gles\n", BUILT_IN_RULES.as_bytes()].concat()).output;
    assert_eq!(output.as_deref(), Some("proof p : 0 -> 0 = 1\n"));
    assert_refused_at(&normalize(b"# \xE9\nr\xE9gle: f ; 1 => f".into()).diagnostics, 2, 2);

    let folder = tempfile::tempdir().unwrap();
    let lattice = |bytes: &[u8]| {
        let path = folder.path().join("scores.txt");
        fs::write(&path, bytes).unwrap();
        Engine::new().model(&format!("lattice({})", path.display()))
    };
    assert_eq!(lattice(b"lose < win  # d\xE9faite").status, Status::Valid);
    assert_refused_at(&lattice(b"# \xE9\nd\xE9faite < win").diagnostics, 2, 2);
}

#[test]
fn a_game_on_standard_input_is_read_alike() {
    assert_eq!(finish(binary().args(["canon", "-"]), b"1 + 1 # caf\xE9\n").out, "2\n");
    let refused = finish(binary().args(["canon", "-"]), b"# \xFC\n1 + \xE9\n");
    assert_eq!(refused.code, 2);
    assert!(refused.err.contains("line 2, column 5") && refused.err.contains(CAUSE), "{}", refused.err);
}

#[test]
fn sheets_and_submissions_are_read_alike() {
    let engine = Engine::new();
    let sheet = engine.sheet(&Input::text("teacher/s.cgp", *b"# R\xE9mi\nproof p : 0 -> 1 = ?")).ok().unwrap();
    let reason = |bytes: &[u8]| {
        let submission = engine.submission(&sheet, &Input::text("student/s.cgp", bytes), &[]);
        engine.mark(&sheet.exercises()[0], &submission).reason
    };
    assert_eq!(reason(b"# Ren\xE9\nproof p : 0 -> 1 = [ # \xE9\n | ]"), None);
    let refusal = reason(b"\nproof \xE9 : 0 -> 1 = [|]").unwrap();
    assert!(refusal.contains("line 2, column 7") && refusal.contains(CAUSE), "{refusal}");

    let refused = engine.sheet(&Input::text("teacher/s.cgp", *b"proof \xE9 : 0 -> 1 = ?")).err().unwrap();
    assert_refused_at(&refused.diagnostics, 1, 7);
}
