//! The fuzzers' checks, on seeded changes to the project's own files and on what the fuzzers have found.

pub mod harness;

use cgtproof::{BUILT_IN_RULES, Status};
use fastrand::Rng;

use crate::model::for_seeds;
use crate::support::{files_in, project, read, rejects};

/// Splits at each change between letters, digits and spaces, and around each other character.
fn words(text: &str) -> Vec<String> {
    let characters: Vec<char> = text.chars().collect();
    let tests = [char::is_alphabetic, char::is_numeric, char::is_whitespace];
    characters.chunk_by(|&a, &b| tests.iter().any(|test| test(a) && test(b))).map(String::from_iter).collect()
}

/// One word dropped, doubled or exchanged for another of the text, most often for one of its own sort.
fn slip(rng: &mut Rng, text: &str) -> String {
    let mut words = words(text);
    let place = loop {
        let place = rng.usize(..words.len());
        if !words[place].trim().is_empty() {
            break place;
        }
    };
    let sort = |word: &String| word.chars().next().map(|first| (first.is_alphabetic(), first.is_numeric()));
    let alike: Vec<&String> = words.iter().filter(|word| sort(word) == sort(&words[place])).collect();
    words[place] = match rng.u8(..8) {
        0 => String::new(),
        1 => words[place].repeat(2),
        2 => words[rng.usize(..words.len())].clone(),
        _ => alike[rng.usize(..alike.len())].clone(),
    };
    words.concat()
}

fn survives(texts: Vec<String>, cases: u64, check: fn(&[u8]) -> Status) {
    let mut rejected = 0;
    for_seeds(cases, |rng| {
        let text = &texts[rng.usize(..texts.len())];
        rejected += u64::from(check(slip(rng, text).as_bytes()) == Status::Rejected);
    });
    assert!(cases / 4 < rejected && rejected < cases - cases / 20, "{rejected} of {cases} are rejected");
}

fn without_comments(text: &str) -> String {
    text.lines().filter(|line| !line.starts_with('#')).map(|line| format!("{line}\n")).collect()
}

#[test]
fn files_with_a_slip() {
    let paths = files_in("tests/cases", "cgp").into_iter().filter(|path| path.parent().unwrap().ends_with("accept"));
    survives(paths.map(|path| without_comments(&read(path))).collect(), 300, harness::cgp);
}

/// A word of the fuzzers' dictionary in place of one of the text, or before it.
fn with_word(rng: &mut Rng, text: &str, dictionary: &[&str]) -> String {
    let mut words = words(text);
    let place = rng.usize(..words.len());
    let kept = if rng.bool() { words[place].as_str() } else { "" };
    words[place] = format!(" {} {kept}", dictionary[rng.usize(..dictionary.len())]);
    words.concat()
}

#[test]
fn claims_and_calculations_with_a_slip() {
    let texts = files_in("tests/cases/relations", "cgp").into_iter().map(|path| without_comments(&read(path)));
    let texts: Vec<String> = texts.collect();
    let dictionary = read(project("fuzz/words.dict"));
    let (_, section) = dictionary.split_once("# Claims, calculations and reductions.\n").unwrap();
    let dictionary: Vec<&str> = section.lines().map(|line| line.trim_matches('"')).collect();
    let mut parsed = 0;
    for_seeds(300, |rng| {
        let text = &texts[rng.usize(..texts.len())];
        let text = if rng.bool() { slip(rng, text) } else { with_word(rng, text, &dictionary) };
        harness::cgp(text.as_bytes());
        parsed += u64::from(harness::tools(text.as_bytes()));
    });
    assert!(parsed > 50, "{parsed}");
}

#[test]
fn rules_with_a_slip() {
    assert_eq!(harness::rules(BUILT_IN_RULES.as_bytes()), Status::Valid);
    survives(vec![without_comments(BUILT_IN_RULES)], 150, harness::rules);
}

#[test]
fn certificates_with_a_slip() {
    survives(
        files_in("tests/compatibility/1/certificates", "json").iter().map(read).collect(),
        1000,
        harness::certificate,
    );
}

#[test]
fn dissections_with_a_slip() {
    survives(vec![without_comments(&read(project("tests/suite/export/dissection.cgp")))], 200, harness::cgp);
    survives(vec![read(project("tests/compatibility/2/boards/dissection.json"))], 500, harness::certificate);
}

#[test]
fn certificates_of_theorems_with_a_slip() {
    let texts = files_in("tests/compatibility/2/certificates", "json").iter().map(read).collect();
    survives(texts, 500, harness::certificate);
}

#[test]
fn a_hypothesis_with_a_mistake_does_not_displace_the_next() {
    for text in [
        "proof p<a>(f : a -> unknown, g : a -> 0) : a -> 0 = g",
        "rec proof p<a>(f : a -> unknown, g : a -> 0) : on -> on = [ σ₁·p<a>(f, g) | ]",
    ] {
        rejects(text, "E0101");
    }
}
