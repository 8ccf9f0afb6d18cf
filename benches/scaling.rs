//! How time and peak memory grow with the input, for the release binary as a whole process.

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use wait4::Wait4;

const RUNS: usize = 5;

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

/// The median seconds and the peak MiB of `cgtproof normalize`.
fn measure(file: &Path) -> std::io::Result<(f64, f64)> {
    let mut runs = Vec::new();
    for _ in 0..RUNS {
        let start = Instant::now();
        let mut command = Command::new(env!("CARGO_BIN_EXE_cgtproof"));
        let usage = command.arg("normalize").arg(file).stdout(Stdio::null()).stderr(Stdio::null()).spawn()?.wait4()?;
        assert!(matches!(usage.status.code(), Some(0 | 1)), "{} did not finish", file.display());
        runs.push((start.elapsed().as_secs_f64(), usage.rusage.maxrss as f64 / f64::from(1 << 20)));
    }
    runs.sort_by(|a, b| a.0.total_cmp(&b.0));
    Ok(runs[RUNS / 2])
}

fn main() -> std::io::Result<()> {
    let folder = tempfile::tempdir()?;
    let file = folder.path().join("workload.cgp");
    println!("| input | time | memory | ten times the input: time | memory |\n|---|---|---|---|---|");
    for (name, size, write) in WORKLOADS {
        std::fs::write(&file, write(size))?;
        let (time, memory) = measure(&file)?;
        std::fs::write(&file, write(10 * size))?;
        let (large_time, large_memory) = measure(&file)?;
        println!(
            "| {size} {name} | {time:.2} s | {memory:.0} MiB | ×{:.1} | ×{:.1} |",
            large_time / time,
            large_memory / memory
        );
    }
    Ok(())
}
