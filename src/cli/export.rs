//! `export` and `verify`.

use std::fmt::Write;
use std::path::PathBuf;

use cgtproof::{Confirmation, ExportFormat, ExportOptions, Limits, Status};
use clap::{Args, Subcommand, ValueEnum};

use super::arguments::{Context, EXIT_CODES};
use super::console::Console;
use super::formats::Format;
use super::input;
use super::session::Session;
use super::summary::{counted, resting_on};

const LIMIT: &str = "E0502";

#[derive(Subcommand)]
pub enum Command {
    /// Print a file's proofs for another checker: a certificate, or a Lean 4 file
    #[command(after_help = EXIT_CODES)]
    Export(Export),
    /// Confirm a certificate with the kernel alone, and print what it proves
    #[command(after_help = EXIT_CODES, mut_arg("with", |with| with.hide(true)), mut_arg("jobs", |jobs| jobs.hide(true)))]
    Verify {
        /// A certificate from `export`; `-` is standard input
        certificate: PathBuf,
        #[command(flatten)]
        context: Context,
    },
}

#[derive(Args)]
pub struct Export {
    /// The .cgp file; `-` is standard input
    file: PathBuf,
    /// The checker that it is for
    #[arg(long, value_enum)]
    to: Checker,
    /// In a certificate, keep the proofs as they are written, which is often far shorter than their normal forms
    #[arg(long)]
    keep_cuts: bool,
    /// Print only this proof; may be repeated
    #[arg(long, value_name = "NAME")]
    only: Vec<String>,
    #[command(flatten)]
    context: Context,
}

#[derive(Clone, Copy, ValueEnum)]
enum Checker {
    /// JSON, for `cgtproof verify` or a checker of your own
    Certificate,
    /// A Lean 4 file that needs no library, for finite games in normal play
    Lean,
}

pub fn run(console: &mut Console, command: &Command) -> Status {
    let session = |context| Session::new(context, Limits::default().search);
    match command {
        Command::Export(export) => {
            let mut options = ExportOptions::default();
            options.only.clone_from(&export.only);
            options.format = match (export.to, export.keep_cuts) {
                (Checker::Certificate, false) => ExportFormat::Certificate,
                (Checker::Certificate, true) => ExportFormat::CertificateWithCuts,
                (Checker::Lean, false) => ExportFormat::Lean,
                (Checker::Lean, true) => return console.fail("`--keep-cuts` goes with `--to certificate` only"),
            };
            let finding = session(&export.context).run_last(|engine| engine.export(&input(&export.file), &options));
            let status = console.finding(&finding, |exported| exported.output.clone());
            let is_at_limit = finding.diagnostics.iter().any(|diagnostic| diagnostic.code == LIMIT);
            if is_at_limit && options.format == ExportFormat::Certificate && console.format == Format::Text {
                console.remark("help: with `--keep-cuts` a certificate is often far smaller\n");
            }
            status
        }
        Command::Verify { certificate, context } => {
            let finding = session(context).run_last(|engine| engine.verify(&input(certificate)));
            let name = if certificate.as_os_str() == "-" { "<stdin>".into() } else { certificate.to_string_lossy() };
            console.finding(&finding, |confirmation| verdicts(&name, confirmation))
        }
    }
}

fn verdicts(file: &str, Confirmation { convention, proofs, .. }: &Confirmation) -> String {
    let mut text = String::new();
    for proof in proofs {
        // None is cut short or left out, as the certificate's author could hide a false one there.
        let grounds = resting_on(proof.rests_on.iter().map(|ground| format!("`{ground}`")));
        let _ = writeln!(text, "confirmed   {} : {}{grounds}", proof.name, proof.sequent);
    }
    let play = match *convention {
        "normal" => "normal play".to_owned(),
        "misere" => "misère play".to_owned(),
        universe => format!("misère play among {universe} games"),
    };
    let _ = writeln!(text, "{file}: valid ({}, in {play})", counted(proofs.len(), "proof"));
    text
}
