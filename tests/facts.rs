//! Agreement with values from other tools' test suites and from print. `CGTPROOF_FACTS` names the tables' folder.

use cgtproof::{AnswerOptions, Engine, Limits, Question};

fn rows(table: &str) -> Vec<Vec<String>> {
    let folder = std::env::var("CGTPROOF_FACTS").expect("CGTPROOF_FACTS must name the folder of the tables");
    let text = std::fs::read_to_string(format!("{folder}/{table}.tsv")).unwrap();
    let rows: Vec<Vec<String>> =
        text.lines().skip(1).map(|line| line.split('\t').map(str::to_owned).collect()).collect();
    assert!(!rows.is_empty());
    println!("{table}: {} rows", rows.len());
    rows
}

fn ask(question: Question) -> String {
    let mut limits = Limits::default();
    limits.search = u64::MAX;
    let answer = Engine::new().limits(limits).answer(question, &AnswerOptions::default());
    answer.result.unwrap_or_else(|| panic!("{question:?}: {}", answer.diagnostics[0]))
}

/// The game has the value in the table, in each spelling that its source gives.
fn agrees(game: &str, value: &str, published: &str) {
    let canonical = ask(Question::Canon(game));
    for spelling in published.split(" = ").filter(|&spelling| spelling != "-").chain([value]) {
        assert_eq!(ask(Question::Canon(spelling)), canonical, "{game} against {spelling}");
        assert_eq!(ask(Question::Compare(&canonical, spelling)), "=", "{game} against {spelling}");
    }
}

#[test]
fn values() {
    rows("values").iter().for_each(|row| agrees(&row[0], &row[1], &row[4]));
}

#[test]
fn domineering() {
    rows("domineering").iter().for_each(|row| agrees(&format!("domineering(\"{}\")", row[0]), &row[1], &row[4]));
}

#[test]
fn rulesets() {
    // There is no ruleset for Grundy's game, and no command that reports a period.
    for row in rows("rulesets").iter().filter(|row| row[0] != "grundys_game" && !row[2].starts_with("period")) {
        let game = if row[0] == "sum" { row[1].clone() } else { format!("{}(\"{}\")", row[0], row[1]) };
        if let Some(outcome) = row[2].strip_prefix("outcome ") {
            assert_eq!(ask(Question::Outcome(&game)), outcome, "{game}");
        } else if let (Some(code), Some(sequence)) = (row[0].strip_prefix("octal "), row[2].strip_prefix("nim ")) {
            assert_eq!(row[1], format!("heaps 1..{}", sequence.split(',').count()));
            for (heap, expected) in (1..).zip(sequence.split(',')) {
                assert_eq!(ask(Question::Grundy(&format!("octal(\"{code}\", {heap})"))), expected, "{code} at {heap}");
            }
        } else {
            agrees(&game, &row[2], "-");
        }
    }
}
