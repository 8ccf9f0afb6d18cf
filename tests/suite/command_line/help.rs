//! `--help`: its groups, its examples and its formats.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use crate::support::{binary, files_in, finish, project, run};

/// What an editor says to start and stop the language server.
const EDITOR: [&str; 3] = [
    r#"{"id": 1, "method": "initialize", "params": {"capabilities": {}}}"#,
    r#"{"id": 2, "method": "shutdown"}"#,
    r#"{"method": "exit"}"#,
];

/// The commands in the order of the main help.
fn commands() -> Vec<String> {
    let help = run(&["--help"], "").out;
    let listing = help.split("\nOptions:").next().unwrap();
    let entries = listing.lines().filter_map(|line| line.strip_prefix("  "));
    entries.map(|entry| entry.split(' ').next().unwrap().to_owned()).collect()
}

/// Splits at spaces, keeping what is in double quotes together.
fn words(line: &str) -> Vec<&str> {
    let mut words = Vec::new();
    for (index, piece) in line.split('"').enumerate() {
        if index % 2 == 1 {
            words.push(piece);
        } else {
            words.extend(piece.split_whitespace());
        }
    }
    words
}

fn run_example(example: &str, folder: &Path) {
    let (arguments, output_file) = match example.split_once(" > ") {
        Some((arguments, file)) => (words(arguments), Some(file)),
        None => (words(example), None),
    };
    let mut input = String::new();
    if arguments[0] == "lsp" {
        input = EDITOR.map(|body| format!("Content-Length: {}\r\n\r\n{body}", body.len())).concat();
    }
    let result = finish(binary().args(arguments).current_dir(folder), input.as_bytes());
    assert_eq!((result.code, result.err.as_str()), (0, ""), "{example}");
    if let Some(file) = output_file {
        fs::write(folder.join(file), result.out).unwrap();
    }
}

#[test]
fn the_main_help_lists_every_command_once_with_check_and_normalize_first() {
    let listed = commands();
    assert_eq!(listed[..2], ["check", "normalize"]);
    let folder = tempfile::tempdir().unwrap();
    let pages = run(&["man", "--out", folder.path().to_str().unwrap(), "--format", "json"], "").json();
    let names = pages["files"].as_array().unwrap().iter().map(|name| name.as_str().unwrap());
    let existing: BTreeSet<&str> =
        names.filter_map(|name| name.strip_prefix("cgtproof-")?.strip_suffix(".1")).collect();
    assert_eq!(existing, listed.iter().map(String::as_str).collect());
    assert_eq!(existing.len(), listed.len());
}

#[test]
fn every_command_has_examples_and_they_succeed() {
    // Some examples write files, so they run in a copy.
    let scratch = tempfile::tempdir().unwrap();
    for file in [files_in("examples", "cgp"), files_in("course", "cgp")].concat() {
        let copy = scratch.path().join(file.strip_prefix(project("")).unwrap());
        fs::create_dir_all(copy.parent().unwrap()).unwrap();
        fs::copy(file, copy).unwrap();
    }
    for command in commands() {
        let help = run(&[&command, "--help"], "").out;
        let section = help.split("\nExamples:\n").nth(1).unwrap().split("\n\n").next().unwrap();
        let examples: Vec<&str> = section.lines().map(|line| line.strip_prefix("  cgtproof ").unwrap()).collect();
        assert!(examples.iter().any(|example| words(example)[0] == command), "{command}");
        for example in examples {
            run_example(example, scratch.path());
        }
    }
}

#[test]
fn each_command_lists_and_accepts_only_its_own_formats() {
    const ALL: [&str; 10] = ["text", "short", "json", "latex", "beamer", "typst", "svg", "dot", "prose", "csv"];
    for command in commands() {
        let expected = match command.as_str() {
            "tree" => "text short json latex beamer typst svg dot prose",
            "steps" | "egraph" => "text short json latex beamer typst svg dot",
            "rules" => "text json latex beamer typst svg",
            "canon" | "compare" | "why" => "text short json latex typst",
            "model" => "text short json svg dot",
            "grade" => "text short json csv",
            "table" => "text short json latex csv",
            "library" | "explain" | "learn" | "completions" | "man" => "text json",
            "lsp" => "",
            _ => "text short json",
        };
        let help = run(&[&command, "--help"], "").out;
        let listed: Vec<&str> = ALL.into_iter().filter(|format| help.contains(&format!("- {format}:"))).collect();
        assert_eq!(listed.join(" "), expected, "{command}");
        let foreign = if ["grade", "table"].contains(&command.as_str()) { "svg" } else { "csv" };
        assert!(run(&[&command, "--format", foreign], "").err.contains("invalid value"), "{command}");
    }
    assert!(!run(&["--help"], "").out.contains("typst"));
    assert!(run(&["--format", "svg", "library"], "").err.contains("`library` has no such format; it has text, json"));
}

#[test]
fn the_help_of_canon_shows_games_that_it_can_read_and_names_pages_that_exist() {
    let help = run(&["canon", "--help"], "").out;
    let rows = |heading: &str| {
        let section = help.split("\n\n").find(|section| section.starts_with(heading)).unwrap();
        section.lines().skip(1).map(str::trim)
    };
    // Two spaces separate the columns, of which the notation's first holds its examples.
    let notation = rows("Writing games").map(|row| format!("{{{}|}}", row.split("  ").next().unwrap()));
    let positions = rows("Some positions").flat_map(|row| row.split("  ")).map(str::to_owned);
    let games: Vec<String> = notation.chain(positions).collect();
    assert!(games.contains(&"nim(3, 5)".to_owned()) && games.contains(&"{+-G|}".to_owned()), "{games:?}");
    let file: String =
        games.iter().enumerate().map(|(index, game)| format!("game example{index} = {game}\n")).collect();
    let result = run(&["check", "-"], &format!("game A = 0 game B = 1 game C = 2 game G = 3 game H = 4\n{file}"));
    assert_eq!(result.code, 0, "{}", result.err);
    for page in ["docs/language.md", "docs/rulesets.md"] {
        assert!(help.contains(page) && project(page).is_file());
    }
}
