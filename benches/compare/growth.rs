//! How time and peak memory grow with the input, for the release binary as a whole process.

use std::path::Path;

use crate::process::{cgtproof, write};

/// A name, the smaller size, and the file of a given size.
type Workload = (&'static str, usize, fn(usize) -> String);

const WORKLOADS: [Workload; 5] = [
    ("moves deep", 20_000, |n| {
        let deep = format!("{}[|]{}", "[σ₁·".repeat(n), "|]".repeat(n));
        format!("proof f : {n} -> {} = {deep}\nproof h : {n} -> {} = f ; [σ₁·f |]", n + 1, n + 2)
    }),
    ("cuts in a chain", 100_000, |n| {
        let turn = "game G = {0, 0, 0 |}  proof turn : G -> G = [σ₂·1, σ₃·1, σ₁·1 |]";
        format!("{turn}\nproof p : G -> G = turn{}", " ; turn".repeat(n))
    }),
    ("small proofs", 20_000, |n| (0..n).map(|i| format!("proof p{i} : {i} ~> {i}* = 1 ; σ₁·1 ; 1\n")).collect()),
    ("replies in a dituple", 50_000, |n| format!("proof p : *{n} -> 1 = [σ₁·1{} |] ; 1", ", π₁·[|]".repeat(n - 1))),
    ("misspelt names", 5_000, |n| {
        (0..n).map(|i| format!("proof name_{i} : 0 -> 1 = [|]\nproof q{i} : 0 -> 1 = nme_{i}\n")).collect()
    }),
];

pub fn table(folder: &Path, _: &mut Vec<String>) {
    println!("| input | `normalize` | ten times the input: time | memory |\n|---|---|---|---|");
    for (name, size, text) in WORKLOADS {
        let [small, large] =
            [size, 10 * size].map(|size| cgtproof(folder, &["normalize", &write(folder, "growth.cgp", &text(size))]));
        assert!(matches!(large.code, Some(0 | 1)), "{name} reached a limit");
        println!(
            "| {size} {name} | {small} | ×{:.1} | ×{:.1} |",
            large.seconds / small.seconds,
            large.mebibytes / small.mebibytes
        );
    }
}
