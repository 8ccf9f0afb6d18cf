//! How far canonical forms of misère Domineering reach, among dead-ending games. No peer computes them.

use std::path::Path;

use crate::process::cgtproof;

const BOARDS: [(u32, u32); 7] = [(2, 6), (3, 4), (3, 5), (4, 4), (2, 10), (3, 6), (4, 5)];

const TIME_LIMIT: &str = "20";

pub fn table(folder: &Path, _: &mut Vec<String>) {
    println!("| board | canonical form | bytes of text |\n|---|---|---|");
    for (rows, columns) in BOARDS {
        let game = format!("domineering({rows}, {columns})");
        let run = cgtproof(folder, &["canon", &game, "--convention", "dead_ending", "--timeout", TIME_LIMIT]);
        match run.code {
            Some(0) => println!("| {rows}×{columns} | {run} | {} |", run.output.trim().len()),
            Some(3) => println!("| {rows}×{columns} | a limit is reached: {run} | |"),
            code => panic!("{game} ends with {code:?}"),
        }
    }
}
