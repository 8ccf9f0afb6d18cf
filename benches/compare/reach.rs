//! Long strips, long sums, and published outcomes of large boards.

use std::path::Path;

use crate::process::{cgtproof, measure_once};

/// Each published outcome is given this many seconds.
const TIME_LIMIT: &str = "10";

pub fn table(folder: &Path, _: &mut Vec<String>) {
    let stalk = format!("hackenbush(\"{}\")", "L".repeat(500));
    let switches = (1..200).map(|size| format!("±{size}")).collect::<Vec<_>>().join("+");
    let [strip_15, strip_18, strip_22] = [15, 18, 22].map(|points| format!("nogo(\"{}\")", ".".repeat(points)));
    println!("| question | exit | time |\n|---|---|---|");
    for (label, command) in [
        ("`compare` of a Hackenbush stalk of 500 edges with 499", &["compare", &stalk, "499"][..]),
        ("`compare 'domineering(1,100)' -50`", &["compare", "domineering(1,100)", "-50"]),
        ("`canon 'domineering(1,700)'`", &["canon", "domineering(1,700)"]),
        ("`canon 'over + 1000'`", &["canon", "over + 1000"]),
        ("`compare '±1+±2+…+±199' 101`", &["compare", &switches, "101"]),
        ("`canon '±1+±2+…+±199'`, which is too long to print", &["canon", &switches]),
        ("`outcome 'kayles(25)' --convention misere`", &["outcome", "kayles(25)", "--convention", "misere"]),
        ("`outcome` of NoGo 1×15", &["outcome", &strip_15]),
        ("`outcome` of NoGo 1×18", &["outcome", &strip_18]),
        ("`outcome` of NoGo 1×22", &["outcome", &strip_22]),
        ("`outcome` of Clobber 4×5", &["outcome", "clobber(\"XOXOX|OXOXO|XOXOX|OXOXO\")"]),
        ("`outcome 'domineering(6,6)'`", &["outcome", "domineering(6,6)"]),
        ("`outcome 'domineering(7,7)'`", &["outcome", "domineering(7,7)"]),
        ("`outcome 'domineering(8,8)'`", &["outcome", "domineering(8,8)"]),
        ("the same with `--jobs 1`", &["outcome", "domineering(8,8)", "--jobs", "1"]),
    ] {
        let answered = cgtproof(folder, command);
        println!("| {label} | {} | {answered} |", answered.code.unwrap_or(-1));
    }
}

pub fn published(folder: &Path, missing: &mut Vec<String>) {
    let table =
        std::env::var("CGTPROOF_FACTS").map(|facts| std::fs::read_to_string(format!("{facts}/hard-outcomes.tsv")));
    let Ok(Ok(table)) = table else {
        return missing.push("published outcomes: CGTPROOF_FACTS must name the folder of hard-outcomes.tsv".to_owned());
    };
    println!("| game | outcome | time |\n|---|---|---|");
    let (mut answered, mut rows) = (0, 0);
    for row in table.lines().skip(1) {
        let [ruleset, board, outcome, ..] = row.split('\t').collect::<Vec<_>>()[..] else { panic!("{row}") };
        let game = match board.split_once('x') {
            Some((rows, columns)) => format!("{ruleset}({rows}, {columns})"),
            None => format!("{ruleset}(\"{board}\")"),
        };
        let command = [env!("CARGO_BIN_EXE_cgtproof"), "outcome", &game, "--timeout", TIME_LIMIT];
        let run = measure_once(folder, &command).expect("cgtproof runs");
        rows += 1;
        if run.code == Some(0) {
            assert_eq!(run.output.trim(), outcome, "{game}");
            println!("| `{}` | {outcome} | {run} |", game.replace('|', "\\|"));
            answered += 1;
        }
    }
    println!("\n{answered} of {rows} are answered within {TIME_LIMIT} s.");
}
