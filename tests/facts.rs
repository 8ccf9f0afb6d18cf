//! Agreement with values from other tools' test suites and from print. `CGTPROOF_FACTS` names the tables' folder.

use cgtproof::table::{Axis, Certainty, TabulateOptions, ValueTable};
use cgtproof::{AnswerOptions, Engine, Input, Limits, Question, Status};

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
fn loopy() {
    for row in rows("loopy") {
        if let Some(outcome) = row[1].strip_prefix("outcome ") {
            let short = [("LL", "L"), ("RR", "R"), ("LR", "N"), ("RL", "P")].into_iter().find(|pair| pair.0 == outcome);
            assert_eq!(ask(Question::Outcome(&row[0])), short.map_or(outcome, |pair| pair.1), "{}", row[0]);
        } else if let Some(value) = row[1].strip_prefix("= ") {
            assert_eq!(ask(Question::Compare(&row[0], value)), "=", "{} against {value}", row[0]);
        } else {
            wind_up(&row[0], row[1].strip_prefix("grundy ").unwrap());
        }
    }
}

/// `impartial: heaps 0..4, subtract one of 1,3 modulo 5, heap 0 has no move`
fn wind_up(description: &str, values: &str) {
    let (amounts, modulus) = description.split_once("one of ").unwrap().1.split_once(" modulo ").unwrap();
    let modulus: usize = modulus.split(',').next().unwrap().parse().unwrap();
    let heaps = (1..modulus).map(|heap| {
        let options = amounts
            .split(',')
            .map(|amount| format!("h{}", (heap + modulus - amount.parse::<usize>().unwrap()) % modulus));
        format!("rec game h{heap} = {{{}}}\n", options.collect::<Vec<_>>().join(", "))
    });
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("heaps.cgp"), format!("game h0 = 0\n{}", heaps.collect::<String>())).unwrap();
    let engine = Engine::new().with(folder.path().join("heaps.cgp"));
    let found = (0..modulus)
        .map(|heap| engine.answer(Question::Grundy(&format!("h{heap}")), &AnswerOptions::default()).result.unwrap());
    assert_eq!(found.collect::<Vec<_>>().join(" "), values.replace('(', "{").replace(')', "}"), "{description}");
}

#[test]
fn rulesets() {
    // There is no ruleset for Grundy's game.
    for row in rows("rulesets").iter().filter(|row| row[0] != "grundys_game") {
        let game = if row[0] == "sum" { row[1].clone() } else { format!("{}(\"{}\")", row[0], row[1]) };
        if let Some(outcome) = row[2].strip_prefix("outcome ") {
            assert_eq!(ask(Question::Outcome(&game)), outcome, "{game}");
        } else if let (Some(code), Some(sequence)) = (row[0].strip_prefix("octal "), row[2].strip_prefix("nim ")) {
            assert_eq!(row[1], format!("heaps 1..{}", sequence.split(',').count()));
            for (heap, expected) in (1..).zip(sequence.split(',')) {
                assert_eq!(ask(Question::Grundy(&format!("octal(\"{code}\", {heap})"))), expected, "{code} at {heap}");
            }
        } else if let (Some(code), Some(_)) = (row[0].strip_prefix("octal "), row[2].strip_prefix("period ")) {
            let period = octal_table(code, 500, false).period.unwrap();
            assert_eq!(format!("period {}, preperiod {}", period.length, period.start), row[2], "{code}");
        } else {
            agrees(&game, &row[2], "-");
        }
    }
}

fn octal_table(code: &str, last: u64, proof: bool) -> ValueTable {
    let mut limits = Limits::default();
    limits.search = u64::MAX;
    let mut options = TabulateOptions::default();
    (options.period, options.proof) = (true, proof);
    let finding =
        Engine::new().limits(limits).tabulate(&format!("octal(\"{code}\", n)"), &[Axis::new("n", 0, last)], &options);
    assert_eq!(finding.status, Status::Valid, "{code}: {}", finding.diagnostics[0]);
    finding.result.unwrap()
}

#[test]
fn periods() {
    for row in rows("periods") {
        let (code, length, start): (&str, u64, u64) = (&row[0], row[1].parse().unwrap(), row[2].parse().unwrap());
        let has_proof = length <= 34 && start < 200;
        let table = octal_table(code, 2 * (start + length) + 40, has_proof);
        let certainty = if has_proof { Certainty::Proved } else { Certainty::PeriodicityTheorem };
        let period = table.period.unwrap();
        assert_eq!((period.length, period.start, period.certainty), (length, start, certainty), "{code}");
        if let Some(file) = table.proof {
            assert_eq!(Engine::new().check(&Input::text("period.cgp", file)).status, Status::Valid, "{code}");
        }
    }
}

/// Many of these are out of reach, so each gets a fixed amount of search.
#[test]
fn hard_outcomes() {
    let (mut limits, mut answered) = (Limits::default(), 0);
    limits.search = 300_000;
    for row in rows("hard-outcomes") {
        let game = match row[1].split_once('x') {
            Some((rows, columns)) => format!("{}({rows}, {columns})", row[0]),
            None => format!("{}(\"{}\")", row[0], row[1]),
        };
        let answer = Engine::new().limits(limits.clone()).answer(Question::Outcome(&game), &AnswerOptions::default());
        if let Some(outcome) = answer.result {
            assert_eq!(outcome, row[2], "{game}");
            answered += 1;
        }
    }
    assert!(answered >= 20, "only {answered} were answered");
}
