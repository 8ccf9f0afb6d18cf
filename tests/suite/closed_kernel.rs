//! No code outside src/trusted can make a `Theorem`, or change what one rests on.
//!
//! A doc test cannot show it, as all of src/trusted is private to the crate. So this compiles the kernel in a small
//! crate of its own, beside a function that stands where the rest of the project does.

use std::fs;
use std::path::Path;
use std::process::Command;

use serde_json::Value;

use crate::support::{files_in, project, read};

/// What the rest of the project may do. It also shows that each name in the attempts means what it should.
const CONTROL: &str = "use crate::trusted::{budget::*, game::*, kernel::*};
pub fn outside(mut kernel: Kernel, other: Kernel, mut theorem: Theorem, term: TermId, goal: Sequent, game: GameId) {
    let budget: std::rc::Rc<Budget> = kernel.budget().clone();
    let _: Result<Option<Theorem>, Refused> = kernel.prove(term, goal, &[]);
    let _ = (theorem.sequent(), theorem.conditions(), theorem.assumptions().len(), theorem.clone());
    let _ = (kernel.games().sum(&[game, game]), kernel.terms().add(Term::Identity), kernel.terms().contents(term));
    let recs = kernel.terms().unchecked_recs(&[term]).unwrap();
    let _ = kernel.check_cycles(&[term], &[]);
    kernel.adopt(Convention::Misere);";

const PRIVATE_FIELD: &str = "E0616";
const PRIVATE_FIELD_IN_LITERAL: &str = "E0451";
const PRIVATE_METHOD: &str = "E0624";
const PRIVATE_CONSTRUCTOR: &str = "E0423";
const NO_SUCH_FUNCTION: &str = "E0599";
const ASSIGNED_BEHIND_SHARED_REFERENCE: &str = "E0594";
const CHANGED_BEHIND_SHARED_REFERENCE: &str = "E0596";

/// Each statement, with the error that must refuse it.
const ATTEMPTS: &[(&str, &str)] = &[
    // Make a theorem.
    ("let _ = Theorem { sequent: goal, ..theorem.clone() };", PRIVATE_FIELD_IN_LITERAL),
    ("let _ = Theorem::default();", NO_SUCH_FUNCTION),
    // Change one.
    ("theorem.sequent = goal;", PRIVATE_FIELD),
    ("theorem.term = term;", PRIVATE_FIELD),
    ("theorem.convention = Convention::Normal;", PRIVATE_FIELD),
    ("theorem.variables = Box::default();", PRIVATE_FIELD),
    ("theorem.hypotheses = Box::default();", PRIVATE_FIELD),
    ("theorem.conditions = Box::default();", PRIVATE_FIELD),
    ("theorem.grounds = Default::default();", PRIVATE_FIELD),
    ("theorem.kernel = Default::default();", PRIVATE_FIELD),
    ("theorem.assumptions().clear();", CHANGED_BEHIND_SHARED_REFERENCE),
    // Write in the kernel's memos, or pass one kernel off as another.
    ("kernel.accepted.borrow_mut().insert((term, goal));", PRIVATE_FIELD),
    ("kernel.grounds.borrow_mut().clear();", PRIVATE_FIELD),
    ("kernel.identity = Default::default();", PRIVATE_FIELD),
    ("kernel.games().comparisons.borrow_mut().insert((game, GameId::ZERO), true);", PRIVATE_FIELD),
    ("kernel.games().known_regions.borrow_mut().insert(game, [].into());", PRIVATE_FIELD),
    ("kernel.games().members.borrow_mut().insert((game, Convention::Dicot));", PRIVATE_FIELD),
    ("kernel.games().misere_wins.borrow_mut().clear();", PRIVATE_FIELD),
    // Change what an id means.
    ("let _ = &mut kernel.games;", PRIVATE_FIELD),
    ("let _ = &mut kernel.terms;", PRIVATE_FIELD),
    ("let _ = &mut *kernel.games();", CHANGED_BEHIND_SHARED_REFERENCE),
    ("let _ = &mut *kernel.terms();", CHANGED_BEHIND_SHARED_REFERENCE),
    ("*kernel.terms().get(term) = Term::Identity;", ASSIGNED_BEHIND_SHARED_REFERENCE),
    ("*kernel.games().form(game) = Form::Negative(game);", ASSIGNED_BEHIND_SHARED_REFERENCE),
    ("kernel.games().options(game, Player::Left).unwrap()[0] = game;", ASSIGNED_BEHIND_SHARED_REFERENCE),
    ("let _ = &kernel.games().forms;", PRIVATE_FIELD),
    ("let _ = &kernel.terms().nodes;", PRIVATE_FIELD),
    ("let _ = kernel.games().facts(game);", PRIVATE_METHOD),
    ("let _ = kernel.games().intern(Form::Negative(game));", PRIVATE_METHOD),
    ("let _ = Games::new(budget.clone());", PRIVATE_METHOD),
    ("let _ = Terms::new(budget.clone());", PRIVATE_METHOD),
    ("let _ = GameId(7);", PRIVATE_CONSTRUCTOR),
    ("let _ = TermId(7);", PRIVATE_CONSTRUCTOR),
    // Change the convention while the kernel keeps what it has accepted.
    ("kernel.games().set_convention(Convention::Normal);", PRIVATE_METHOD),
    ("kernel.games().convention.set(Convention::Normal);", PRIVATE_FIELD),
    // Accept a cycle unchecked.
    ("kernel.terms().mark_accepted(&recs);", PRIVATE_METHOD),
];

/// The verifier is left out, as it only calls the kernel, and would bring serde's macros into the build.
fn write_crate(folder: &Path) {
    let manifest = read(project("Cargo.toml"));
    let is_needed =
        |line: &&str| ["hashbrown =", "indexmap =", "rustc-hash ="].iter().any(|name| line.starts_with(name));
    let dependencies = manifest.lines().filter(is_needed).collect::<Vec<_>>().join("\n");
    let package = "[workspace]\n[package]\nname = \"closed\"\nedition = \"2024\"\n[lib]\npath = \"lib.rs\"";

    let trusted = project("src/trusted");
    for file in files_in("src/trusted", "rs") {
        let copy = folder.join("trusted").join(file.strip_prefix(&trusted).unwrap());
        fs::create_dir_all(copy.parent().unwrap()).unwrap();
        fs::write(copy, read(file).replace("pub mod certificate;", "")).unwrap();
    }
    fs::write(folder.join("Cargo.toml"), format!("{package}\n[dependencies]\n{dependencies}\n")).unwrap();
    fs::write(folder.join("Cargo.lock"), read(project("Cargo.lock"))).unwrap();
    fs::write(folder.join("lib.rs"), "#![allow(warnings)]\n#![forbid(unsafe_code)]\nmod outside;\nmod trusted;\n")
        .unwrap();
}

/// Compiles the control with these statements after it, and gives each error's statement and code.
fn errors(folder: &Path, statements: &[&'static str]) -> Vec<(&'static str, String)> {
    fs::write(folder.join("outside.rs"), format!("{CONTROL}\n{}\n}}\n", statements.join("\n"))).unwrap();
    let output = Command::new(env!("CARGO"))
        .args(["check", "--offline", "--quiet", "--message-format=json", "--target-dir=target"])
        .current_dir(folder)
        .output()
        .unwrap();
    let mut errors = Vec::new();
    for line in String::from_utf8(output.stdout).unwrap().lines() {
        let message = &serde_json::from_str::<Value>(line).unwrap()["message"];
        let Some(span) = message["spans"].as_array().into_iter().flatten().find(|span| span["is_primary"] == true)
        else {
            continue;
        };
        let place = (span["line_start"].as_u64().unwrap() as usize).checked_sub(CONTROL.lines().count() + 1);
        let statement = place.and_then(|place| statements.get(place)).filter(|_| span["file_name"] == "outside.rs");
        let statement = statement.unwrap_or_else(|| panic!("the control fails: {}", message["rendered"]));
        errors.push((*statement, message["code"]["code"].as_str().unwrap_or_default().to_owned()));
    }
    assert_eq!(output.status.success(), errors.is_empty(), "{}", String::from_utf8_lossy(&output.stderr));
    errors
}

#[test]
fn no_code_outside_can_make_a_theorem_or_change_what_one_rests_on() {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("closed_kernel");
    write_crate(&folder);
    assert_eq!(errors(&folder, &[]), []);

    // An error in one of the compiler's passes hides those of later ones, so each round drops what has been refused.
    let mut remaining: Vec<&str> = ATTEMPTS.iter().map(|&(statement, _)| statement).collect();
    while !remaining.is_empty() {
        let errors = errors(&folder, &remaining);
        assert!(!errors.is_empty(), "the compiler accepts these: {remaining:#?}");
        for (statement, code) in errors {
            assert!(ATTEMPTS.contains(&(statement, &code)), "`{statement}` is refused for another reason, {code}");
            remaining.retain(|&other| other != statement);
        }
    }
}

#[test]
fn the_trusted_code_uses_no_other_module_and_no_hint() {
    let is_test = |path: &Path| path.strip_prefix(project("src")).unwrap().to_string_lossy().contains("tests");
    for path in files_in("src/trusted", "rs").into_iter().filter(|path| !is_test(path)) {
        let text = read(&path).replace("crate::trusted", "");
        assert!(!text.contains("crate::") && !text.contains(".hints()"), "{}", path.display());
    }
}
