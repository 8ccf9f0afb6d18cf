//! Runs every example in the README, docs/ and explanations/.
//!
//! A `cgp` block must be valid, or give exactly the codes after `cgp`. A `rules` block must load. In a `console`
//! block, each `$` line is run from the project's root and must print what follows it. `$ cat FILE` shows a
//! file: one that the project does not have is written for the commands after it. `$ printf 'TEXT' > FILE`
//! writes one that is not text, with `\ooo` for a byte. A command that ends in `< FILE` reads such a file, and one
//! that ends in `> FILE` writes one.

use std::env::consts::EXE_SUFFIX;
use std::path::{MAIN_SEPARATOR, Path};

use cgtproof::{Input, Status};

use crate::Tests;
use crate::support::{binary, check, codes, files_in, finish, normalize_with, project, read, rendered};

pub fn add_to(tests: &mut Tests) {
    let mut pages = files_in("docs", "md");
    pages.push(project("README.md"));
    tests.add("examples_run", &pages, |page| drop(run_page(page)));
    tests.add("links_lead_somewhere", &pages, links_lead_somewhere);
    tests.add("shows_its_code", &files_in("explanations", "md"), shows_its_code);
}

/// These stand for a bug in cgtproof, so their pages have no wrong example.
const UNREACHABLE: [&str; 1] = ["E0901"];

/// What an example gave.
#[derive(Debug)]
struct Outcome {
    codes: Vec<String>,
    succeeds: bool,
}

/// Splits a command line at spaces, keeping what is in single quotes together.
fn words(line: &str) -> Vec<&str> {
    let pieces = line.split('\'').enumerate();
    pieces
        .flat_map(|(place, piece)| if place % 2 == 1 { vec![piece] } else { piece.split_whitespace().collect() })
        .collect()
}

fn unescaped(text: &str) -> Vec<u8> {
    let mut pieces = text.split('\\');
    let mut bytes = pieces.next().unwrap().as_bytes().to_vec();
    for piece in pieces {
        bytes.push(u8::from_str_radix(&piece[..3], 8).unwrap());
        bytes.extend(piece[3..].bytes());
    }
    bytes
}

/// The codes of the diagnostics in some output.
fn codes_printed(output: &str) -> Vec<String> {
    let after = |heading| output.split(heading).skip(1).map(|rest| rest[..5].to_owned());
    after("error[").chain(after("warning[")).collect()
}

/// Text without what a page cannot show: spaces at the ends of lines, and how this platform spells paths and programs.
fn comparable(text: &str) -> String {
    let text = text.replace(MAIN_SEPARATOR, "/").replace(&format!("cgtproof{EXE_SUFFIX}"), "cgtproof");
    text.trim_end().lines().map(str::trim_end).collect::<Vec<_>>().join("\n")
}

fn run_console(block: &str, scratch: &Path) -> Outcome {
    let mut outcome = Outcome { codes: Vec::new(), succeeds: true };
    for session in format!("\n{block}").split("\n$ ").skip(1) {
        let (command, expected) = session.split_once('\n').unwrap_or((session, ""));
        let (mut input, mut saved) = (Vec::new(), None);
        let arguments = match &words(command)[..] {
            ["cat", file] if project(file).exists() => {
                assert_eq!(comparable(&read(project(file))), comparable(expected), "{command}");
                continue;
            }
            ["cat", file] => {
                std::fs::write(scratch.join(file), expected).unwrap();
                continue;
            }
            ["printf", text, ">", file] => {
                std::fs::write(scratch.join(file), unescaped(text)).unwrap();
                continue;
            }
            ["cgtproof", arguments @ .., "<", file] => {
                input = std::fs::read(scratch.join(file)).unwrap();
                arguments.to_vec()
            }
            ["cgtproof", arguments @ .., ">", file] => {
                saved = Some(scratch.join(file));
                arguments.to_vec()
            }
            ["cgtproof", arguments @ ..] | ["cargo", "run", "--release", "-q", "--", arguments @ ..] => {
                arguments.to_vec()
            }
            _ => panic!("cannot run: {command}"),
        };
        let in_project = arguments.iter().any(|argument| argument.contains('/') && project(argument).is_file());
        let mut result =
            finish(binary().args(arguments).current_dir(if in_project { project("") } else { scratch.into() }), &input);
        if let Some(file) = saved {
            std::fs::write(file, std::mem::take(&mut result.out)).unwrap();
        }
        outcome.codes.extend(codes_printed(&result.err));
        outcome.succeeds &= result.code == 0;
        assert_eq!(comparable(&(result.err + &result.out)), comparable(expected), "{command}");
    }
    outcome
}

/// Runs the examples of a page, and gives the outcome of each `cgp` and `console` block.
fn run_page(page: &Path) -> Vec<Outcome> {
    let (text, scratch, mut outcomes) = (read(page), tempfile::tempdir().unwrap(), Vec::new());
    for block in text.split("\n```").skip(1).step_by(2) {
        let (info, body) = block.split_once('\n').unwrap();
        match info.split(' ').collect::<Vec<_>>()[..] {
            ["cgp", ref expected @ ..] => {
                let report = check(body);
                assert_eq!(codes(&report), expected, "{body}\n{}", rendered(&report));
                let succeeds = report.status == Status::Valid;
                assert!(!expected.is_empty() || succeeds);
                outcomes.push(Outcome { codes: expected.iter().map(|&code| code.to_owned()).collect(), succeeds });
            }
            ["rules"] => {
                let report = normalize_with("", |options| options.rules = Some(Input::text("page.rules", body)));
                assert_eq!(report.status, Status::Valid, "{}", rendered(&report));
            }
            ["console"] => outcomes.push(run_console(body, scratch.path())),
            ["rust"] => assert!(read(project("src/lib.rs")).contains(page.file_name().unwrap().to_str().unwrap())),
            // .ci/python-package runs these.
            ["python"] => assert!(page.ends_with("README.md") || page.ends_with("python.md")),
            ["sh" | "text"] => {}
            _ => panic!("no test runs a block that is marked {info:?}"),
        }
    }
    outcomes
}

/// An explanation's first example gives its code, and its last example is right.
fn shows_its_code(page: &Path) {
    let code = page.file_stem().unwrap().to_str().unwrap();
    let outcomes = run_page(page);
    let (right, wrong) = outcomes.split_last().expect("the page has no example");
    assert!(right.succeeds && right.codes.is_empty(), "{right:?}");
    assert_eq!(wrong.is_empty(), UNREACHABLE.contains(&code));
    assert!(wrong.first().is_none_or(|wrong| wrong.codes == [code]), "{wrong:?}");
}

fn links_lead_somewhere(page: &Path) {
    for link in read(page).split("](").skip(1).filter_map(|rest| rest.split([')', '#']).next()) {
        let is_file = link.contains(['.', '/']) && !link.contains([' ', ':']);
        assert!(!is_file || page.parent().unwrap().join(link).exists(), "{link}");
    }
}
