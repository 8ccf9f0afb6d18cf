//! `normalize`.

use std::path::PathBuf;

use cgtproof::{NormalizeOptions, Status};
use clap::Args;

use super::console::Console;
use super::flags::EngineFlags;
use super::formats::Format;
use super::session::Session;
use super::{input, summary};

#[derive(Args)]
pub struct Normalize {
    /// The .cgp file to normalize; `-` is standard input
    file: PathBuf,

    /// Print only this proof, with the definitions that it needs; may be repeated
    #[arg(long, value_name = "NAME")]
    only: Vec<String>,

    /// Write `sigma1.f` for `σ₁·f`
    #[arg(long)]
    ascii: bool,

    /// Write each move by the game that it leads to, as in `σ<0>·f`, and on a board by its name
    #[arg(long)]
    by_form: bool,

    /// Write repeated subterms out in full, and do not name them
    #[arg(long)]
    expand: bool,

    /// In a theorem too, write the proof that `auto` finds in place of the word
    #[arg(long)]
    expand_auto: bool,

    /// If a circular proof has no finite normal form, show its first N moves [default: 8]
    #[arg(long, value_name = "N")]
    depth: Option<u32>,

    /// Print counts of terms and rewrites on standard error
    #[arg(long)]
    stats: bool,

    /// Rewrite by the rules in this file, not by the built-in ones
    #[arg(long, value_name = "FILE")]
    rules: Option<PathBuf>,

    #[command(flatten)]
    engine: EngineFlags,
}

pub fn run(console: &mut Console, arguments: &Normalize) -> Status {
    let mut options = NormalizeOptions::default();
    options.only.clone_from(&arguments.only);
    options.ascii = arguments.ascii;
    options.by_form = arguments.by_form;
    options.depth = arguments.depth;
    options.expand = arguments.expand;
    options.expand_auto = arguments.expand_auto;
    options.statistics = arguments.stats;
    options.rules = arguments.rules.as_deref().map(input::file);
    let report =
        Session::new(&arguments.engine).run_last(|engine| engine.normalize(&input::file(&arguments.file), &options));
    if console.format == Format::Json {
        console.json(&report);
        return report.status;
    }
    console.diagnostics(&report.diagnostics);
    if let Some(output) = &report.output {
        console.print(output);
    }
    if console.format == Format::Text {
        console.eprint(&summary::indirect_failures(&report));
    }
    if let Some(statistics) = &report.statistics {
        console.eprint(&summary::statistics(statistics));
    }
    report.status
}
