//! Theorems in certificates: what is exported is confirmed, and what is confirmed is true.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use cgtproof::ExportFormat::{self, Certificate, CertificateWithCuts, Lean};
use cgtproof::{AnswerOptions, ClaimKind, Confirmation, Engine, ExportOptions, Exported, Finding, Input, Limits};
use cgtproof::{Question, Status};
use fastrand::Rng;
use serde_json::{Value, json};

use crate::model::for_seeds;
use crate::support::{files_in, project, read};

const SAMPLE: &str = "tests/suite/export/theorems.cgp";

const AT_MOST: &str = "family Int(n : nat) = { Int(n - 1) if n > 0 | }
    theorem at_most<m : nat, n : nat> if m <= n : Int(m) -> Int(n) := [ <Int(k)> => σ<Int(n - 1)>·at_most<k, n - 1> | ]\n";

fn export(input: &Input, format: ExportFormat, only: &[&str]) -> Finding<Exported> {
    let mut options = ExportOptions::default();
    options.format = format;
    options.only = only.iter().map(|&name| name.to_owned()).collect();
    Engine::new().export(input, &options)
}

#[track_caller]
fn exported(input: &Input, format: ExportFormat, only: &[&str]) -> String {
    let finding = export(input, format, only);
    finding.result.unwrap_or_else(|| panic!("{}", finding.diagnostics[0])).output
}

#[track_caller]
fn confirmed(certificate: &str) -> Confirmation {
    let finding = Engine::new().verify(&Input::text("test.json", certificate));
    finding.result.unwrap_or_else(|| panic!("{certificate}\n{}", finding.diagnostics[0]))
}

fn statements(confirmation: &Confirmation) -> Vec<&str> {
    confirmation.theorems.iter().map(|theorem| &*theorem.statement).collect()
}

fn files_with_theorems() -> Vec<PathBuf> {
    let files = [files_in("tests/cases/theorems/accept", "cgp"), files_in("library", "cgp"), vec![project(SAMPLE)]];
    files.concat().into_iter().filter(|path| read(path).contains("\ntheorem ")).collect()
}

#[test]
fn every_theorem_of_the_cases_and_the_library_is_confirmed_with_what_it_rests_on() {
    for path in files_with_theorems() {
        let input = Input::path(&path);
        let confirmation = confirmed(&exported(&input, CertificateWithCuts, &[]));
        let verdicts = Engine::new().check(&input).verdicts;
        for verdict in verdicts.iter().filter(|verdict| verdict.kind == ClaimKind::Theorem) {
            let is_part = |name: &str| name.split('.').next() == verdict.name.as_deref();
            let parts: Vec<_> = confirmation.theorems.iter().filter(|theorem| is_part(&theorem.name)).collect();
            assert!(!parts.is_empty(), "{path:?}: {:?}", verdict.name);
            assert!(parts.iter().all(|part| part.rests_on.len() == verdict.rests_on.len()), "{:?}", verdict.name);
        }
    }
}

#[test]
fn a_use_is_unrolled_unless_the_cuts_are_kept() {
    let input = Input::text("test.cgp", format!("{AT_MOST}proof p : 1 -> 2 := at_most<1, 2>"));
    let by_hand = Input::text("test.cgp", "proof p : 1 -> 2 := [ σ₁·[ | ] | ]");
    assert_eq!(exported(&input, Certificate, &["p"]), exported(&by_hand, Certificate, &[]));
    for (format, only, uses) in [(Certificate, &[][..], 0), (CertificateWithCuts, &["p"], 1)] {
        let text = exported(&input, format, only);
        let certificate: Value = serde_json::from_str(&text).unwrap();
        assert_eq!(certificate["terms"].to_string().matches("\"use\"").count(), uses);
        assert_eq!(statements(&confirmed(&text)), ["at_most<m : nat, n : nat> if m <= n : Int(m) -> Int(n)"]);
    }
}

#[test]
fn a_kept_use_is_small_at_any_arguments() {
    let large = "100000000000000000000";
    let input = Input::text("test.cgp", format!("{AT_MOST}proof p : 7 -> Int({large}) := at_most<7, {large}>"));
    let certificate = exported(&input, CertificateWithCuts, &[]);
    assert!(certificate.len() < 3000);
    assert_eq!(confirmed(&certificate).proofs[0].sequent, format!("7 -> {large}"));
}

#[test]
fn a_theorem_carries_the_lemmas_and_theorems_that_it_uses_and_no_others() {
    let only = |name| confirmed(&exported(&Input::path(project(SAMPLE)), Certificate, &[name]));
    let through = only("through");
    assert_eq!(through.theorems.iter().map(|theorem| &*theorem.name).collect::<Vec<_>>(), ["through", "at_most"]);
    assert!(through.proofs.is_empty() && !through.has_atoms);
    assert_eq!(only("resting").theorems[0].rests_on, ["over_u : 0 -> u", "under_u : u -> *"]);
    let names =
        only("same").definitions.iter().map(|text| text.split('(').next().unwrap().to_owned()).collect::<Vec<_>>();
    assert_eq!(names, ["family Take", "number Size"]);
}

#[test]
fn variables_of_one_name_stay_apart() {
    let text = "family F(n : nat) = { F(k) for k < n | }
        family Pairs(G) = { x + y for x in left(G) for y in left(x) | }
        theorem copy<x> : Pairs(x) + F(1) -> Pairs(x) + F(1) := [ <a + b + F(1)> => σ<a + b + F(1)>·1, <Pairs(x)> => σ<Pairs(x)>·1 | ]
        theorem inner<k : nat> : F(k) -> F(k + 1) := [ <F(j)> => σ<F(j)>·1 | ]";
    assert_eq!(confirmed(&exported(&Input::text("test.cgp", text), Certificate, &[])).theorems.len(), 2);
}

#[test]
fn a_family_alone_is_kept_by_name_under_any_convention() {
    let text = "convention misere  family Row(n : nat) = { Row(k) for k < n | }  proof p : Row(99) -> Row(99) := 1";
    let confirmation = confirmed(&exported(&Input::text("test.cgp", text), CertificateWithCuts, &[]));
    assert_eq!((confirmation.convention, &*confirmation.proofs[0].sequent), ("misere", "Row(99) -> Row(99)"));
    assert_eq!(confirmation.definitions, ["family Row(n : nat) = {Row(k) for k < n | }"]);
    assert!(exported(&Input::text("test.cgp", text), Certificate, &[]).starts_with("{\"version\": 1,"));
}

#[test]
fn lean_gets_the_instances_and_a_warning_for_the_theorem() {
    let input = Input::text("test.cgp", format!("{AT_MOST}proof p : 1 -> 2 := at_most<1, 2>"));
    let finding = export(&input, Lean, &[]);
    let codes: Vec<_> = finding.diagnostics.iter().map(|diagnostic| diagnostic.code).collect();
    assert_eq!((finding.status, codes), (Status::Valid, vec!["W1070"]));
    let exported = finding.result.unwrap();
    assert!(exported.proofs == ["p"] && exported.theorems.is_empty() && !exported.output.contains("at_most"));
    assert!(export(&input, Lean, &["p"]).diagnostics.is_empty());
}

#[test]
fn the_samples_of_version_2_are_still_confirmed() {
    for path in files_in("tests/compatibility/2/certificates", "json") {
        assert!(!confirmed(&read(&path)).theorems.is_empty(), "{path:?}");
    }
}

/// Ops that can stand in one another's place.
const CLASSES: [&str; 9] = [
    "constant number plus minus times div mod xor min max if table call",
    "equal less at_most not and or exists",
    "closed integer nimber game member braces negative sum",
    "below among left right where",
    "arrow cross",
    "id sigma pi dituple cut cross_cut cut_cross add negate swap unit counit hypothesis cases choose match impossible use apply",
    "clause",
    "reply",
    "list",
];

fn class_of(entry: &Value) -> Option<&'static str> {
    CLASSES.into_iter().find(|class| class.split(' ').any(|op| entry["op"] == op))
}

/// Changes one op, one value or one part, to another of its class.
fn damage(rng: &mut Rng, theory: &mut [Value]) -> Option<()> {
    let position = rng.usize(..theory.len());
    let (earlier, [entry, ..]) = theory.split_at_mut(position) else { return None };
    if let Some(value) = entry["value"].as_str() {
        entry["value"] = json!((value.parse::<i64>().unwrap() + rng.choice([-1, 1])?).to_string());
    } else if rng.u8(..3) == 0 {
        entry["op"] = json!(rng.choice(class_of(entry)?.split(' ').collect::<Vec<_>>())?);
    } else {
        let part = rng.choice(entry.get_mut("parts")?.as_array_mut()?)?;
        let class = class_of(&earlier[part.as_u64()? as usize])?;
        *part = json!(
            rng.choice((0..position).filter(|&other| class_of(&earlier[other]) == Some(class)).collect::<Vec<_>>())?
        );
    }
    Some(())
}

/// A changed part may leave an entry unused, which is refused. This gives each such entry up, so the kernel has its say.
fn without_unused(mut certificate: Value) -> Value {
    let mut theory = certificate["theory"].as_array().unwrap().clone();
    let mut is_used = vec![false; theory.len()];
    let position = |value: &Value| value.as_u64().unwrap() as usize;
    let mut outside: Vec<&mut Value> = Vec::new();
    let lists = certificate.as_object_mut().unwrap().iter_mut().filter(|(key, _)| *key == "games" || *key == "terms");
    for entry in lists.flat_map(|(_, list)| list.as_array_mut().unwrap()) {
        for (key, value) in entry.as_object_mut().unwrap() {
            match &**key {
                "shape" | "theorem" => outside.push(value),
                "arguments" => outside.extend(value.as_array_mut().unwrap()),
                _ => {}
            }
        }
    }
    outside.iter().for_each(|reference| is_used[position(reference)] = true);
    for (place, entry) in theory.iter().enumerate().rev() {
        is_used[place] |= entry["op"] == "define" || entry["op"] == "prove";
        for part in entry["parts"].as_array().into_iter().flatten().filter(|_| is_used[place]).collect::<Vec<_>>() {
            is_used[position(part)] = true;
        }
    }
    let parts = theory.iter_mut().filter_map(|entry| entry.get_mut("parts")?.as_array_mut()).flatten();
    for reference in outside.into_iter().chain(parts) {
        *reference = json!(is_used[..position(reference)].iter().filter(|&&used| used).count());
    }
    certificate["theory"] = theory.into_iter().zip(is_used).filter(|pair| pair.1).map(|pair| pair.0).collect();
    certificate
}

/// The pieces of `text` between the separators that stand outside all brackets.
fn split_outside_brackets<'a>(text: &'a str, separator: &str) -> Vec<&'a str> {
    let (mut pieces, mut start, mut depth) = (Vec::new(), 0, 0);
    for (at, next) in text.char_indices() {
        depth += i32::from("([{".contains(next)) - i32::from(")]}".contains(next));
        if depth == 0 && text[at..].starts_with(separator) {
            pieces.push(&text[start..at]);
            start = at + separator.len();
        }
    }
    pieces.push(&text[start..]);
    pieces
}

/// Asks the solver about a printed statement at some small arguments. Gives how often its premises held.
fn try_small_arguments(rng: &mut Rng, statement: &str, definitions: &Path) -> usize {
    let (parameters, rest) = statement.split_once('<').unwrap().1.split_once('>').unwrap();
    let [premises, claim] = split_outside_brackets(rest, " : ")[..] else { panic!("{statement}") };
    let premises = split_outside_brackets(premises, " if ");
    let hypotheses = premises[0].strip_prefix('(').and_then(|list| list.strip_suffix(')'));
    let mut premises: Vec<String> =
        premises[1..].iter().map(|condition| format!("0 ~> {{0 if {condition} |}}")).collect();
    premises.extend(hypotheses.into_iter().flat_map(|list| split_outside_brackets(list, ", ")).map(str::to_owned));
    let try_once = |_: &u8| {
        let value = |parameter: &str| match parameter.strip_suffix(" : nat") {
            Some(name) => (name.to_owned(), rng.u8(..4).to_string()),
            None => {
                (parameter.to_owned(), rng.choice(["(0)", "(1)", "(-1)", "(*)", "(^)", "{1 | -1}"]).unwrap().to_owned())
            }
        };
        let values: Vec<(String, String)> = parameters.split(", ").map(value).collect();
        let answer = |sequent: &str| {
            let mut text = String::new();
            for piece in sequent.split_inclusive(|next: char| !next.is_alphanumeric() && next != '_') {
                let word = piece.trim_end_matches(|next: char| !next.is_alphanumeric() && next != '_');
                text += values.iter().rfind(|value| value.0 == word).map_or(word, |value| &value.1);
                text += &piece[word.len()..];
            }
            Engine::new().with(definitions).answer(Question::Prove(&text), &AnswerOptions::default()).result
        };
        if !premises.iter().all(|premise| answer(premise).as_deref() == Some("true")) {
            return false;
        }
        let verdict = answer(claim);
        assert_ne!(verdict.as_deref(), Some("false"), "{statement} at {values:?}\n{}", read(definitions));
        verdict.is_some()
    };
    (0..6).filter(try_once).count()
}

#[test]
fn a_damaged_certificate_is_refused_or_still_true() {
    let names = [
        "bouton",
        "colon-principle",
        "integers",
        "kayles-by-symmetry",
        "on-all-games",
        "strips",
        "up-is-infinitesimal",
    ];
    let paths = names.map(|name| project(&format!("tests/cases/theorems/accept/{name}.cgp")));
    let mut texts = paths.map(|path| exported(&Input::path(path), CertificateWithCuts, &[])).to_vec();
    texts.extend(files_in("tests/compatibility/2/certificates", "json").iter().map(read));
    let whole: Vec<Value> = texts.iter().map(|text| serde_json::from_str(text).unwrap()).collect();
    let (folder, mut limits) = (tempfile::tempdir().unwrap(), Limits::default());
    limits.steps = 200_000;
    let (mut refused, mut tried, mut seen) = (0, 0, HashSet::new());
    for_seeds(1500, |rng| {
        let mut certificate = whole[rng.usize(..whole.len())].clone();
        while damage(rng, certificate["theory"].as_array_mut().unwrap()).is_none() {}
        let input = Input::text("test.json", without_unused(certificate).to_string());
        let finding = Engine::new().limits(limits.clone()).verify(&input);
        refused += finding.diagnostics.iter().filter(|diagnostic| diagnostic.code == "E0903").count();
        let Some(confirmation) = finding.result else { return };
        let (definitions, path) = (confirmation.definitions.join("\n"), folder.path().join("definitions.cgp"));
        std::fs::write(&path, &definitions).unwrap();
        for theorem in confirmation.theorems.iter().filter(|theorem| theorem.rests_on.is_empty()) {
            let has_parameters = theorem.statement[theorem.name.len()..].starts_with('<');
            if has_parameters && seen.insert((definitions.clone(), theorem.statement.clone())) {
                tried += try_small_arguments(rng, &theorem.statement, &path);
            }
        }
    });
    assert!(refused > 500 && seen.len() > 60 && tried > 3 * seen.len(), "{refused}, {} and {tried}", seen.len());
}
