//! Cut elimination, beside Maude, egg's stock runner and the floor.

use std::cell::Cell;
use std::path::Path;
use std::rc::Rc;
use std::time::Instant;

use cgtproof::{Engine, Input, Interruption, NormalizeOptions, Stage, Watch};

use crate::process::{Measured, cgtproof, measure, write};
use crate::workload::Workload;
use crate::{maude, reader, runner};

const STAGES: [Stage; 4] = [Stage::Check, Stage::Rewrite, Stage::Recheck, Stage::Print];

struct Stopwatch {
    current: Cell<(Stage, Instant)>,
    seconds: [Cell<f64>; 4],
}

impl Watch for Stopwatch {
    fn poll(&self, _: u64) -> Result<(), Interruption> {
        Ok(())
    }

    fn enter(&self, stage: Stage) {
        let (previous, since) = self.current.replace((stage, Instant::now()));
        let total = &self.seconds[STAGES.iter().position(|&known| known == previous).unwrap_or(0)];
        total.set(total.get() + since.elapsed().as_secs_f64());
    }
}

/// Runs one engine in a process of its own, and prints its seconds and then its other figures.
pub fn be_peer(peer: &str, name: &str) {
    let mut workload = Workload::named(name);
    let start = Instant::now();
    match peer {
        "floor" => {
            let result = workload.factors.iter().copied().reduce(|f, g| workload.arena.cut(f, g)).unwrap_or_default();
            println!(
                "{} {} {}",
                start.elapsed().as_secs_f64(),
                workload.arena.digest(result),
                workload.arena.cuts.len()
            );
        }
        "runner" => {
            let digest = runner::normalize(&workload);
            println!(
                "{} {}",
                start.elapsed().as_secs_f64(),
                digest.map_or("none".to_owned(), |digest| digest.to_string())
            );
        }
        _ => {
            let stopwatch =
                Rc::new(Stopwatch { current: Cell::new((Stage::Check, start)), seconds: Default::default() });
            let mut options = NormalizeOptions::default();
            options.only.push("goal".to_owned());
            Engine::new()
                .leaking()
                .watch(stopwatch.clone())
                .normalize(&Input::text("workload.cgp", workload.text), &options);
            stopwatch.enter(Stage::Check);
            println!("{}", stopwatch.seconds.each_ref().map(|seconds| seconds.get().to_string()).join(" "));
        }
    }
}

pub fn table(folder: &Path, missing: &mut Vec<String>) {
    let this = std::env::current_exe().expect("the benchmark has a path").display().to_string();
    println!(
        "| workload | engine | whole process | against ours | rewriting alone | against the floor |\n|---|---|---|---|---|---|"
    );
    for name in ["wide", "chain"] {
        let peer = |peer| -> Vec<String> {
            let measured = measure(folder, &[&this, "--peer", peer, name]).expect("the benchmark runs itself");
            measured.output.split_whitespace().map(str::to_owned).collect()
        };
        let seconds = |word: &String| word.parse::<f64>().expect("a peer prints its seconds");
        let (workload, floor, stages) = (Workload::named(name), peer("floor"), peer("stages"));
        let file = write(folder, &format!("{name}.cgp"), &workload.text);
        let ours = cgtproof(folder, &["normalize", &file, "--only", "goal"]);
        let row = |engine: &str, whole: Option<&Measured>, alone: f64, digest: u64| {
            assert_eq!(digest.to_string(), floor[1], "{engine} and the floor disagree on {name}");
            let whole =
                whole.map_or(" | ".to_owned(), |whole| format!("{whole} | ×{:.1}", whole.seconds / ours.seconds));
            println!("| {name} | {engine} | {whole} | {alone:.3} s | ×{:.1} |", alone / seconds(&floor[0]));
        };
        row("cgtproof", Some(&ours), seconds(&stages[1]), reader::digest(&ours.output, &workload));
        match maude::run(folder, &workload) {
            Ok((whole, milliseconds, digest)) => row("Maude", Some(&whole), milliseconds / 1000.0, digest),
            Err(_) => missing.push("Maude: install `maude`".to_owned()),
        }
        let runner = peer("runner");
        match runner[1].parse() {
            Ok(digest) => row("egg's `Runner`", None, seconds(&runner[0]), digest),
            Err(_) => println!("| {name} | egg's `Runner` | | | over {} s | |", runner::TIME_LIMIT.as_secs()),
        }
        println!("| {name} | the floor | | | {:.3} s | ×1.0 |", seconds(&floor[0]));
        let stages: Vec<String> =
            STAGES.iter().zip(&stages).map(|(stage, time)| format!("{stage:?} {:.3} s", seconds(time))).collect();
        let (read, written) = (workload.text.len() as f64 / 1e6, ours.output.len() as f64 / 1e6);
        eprintln!("{name}: {} cuts of dituples, {read:.1} MB in, {written:.1} MB out; {}", floor[2], stages.join(", "));
    }
}
