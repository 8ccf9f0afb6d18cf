//! `export` and `verify`.

use std::fmt::Write;
use std::path::{Path, PathBuf};

use cgtproof::{Confirmation, ExportFormat, ExportOptions, Status};
use clap::{Args, Subcommand, ValueEnum};

use super::console::Console;
use super::flags::EngineFlags;
use super::formats::Format;
use super::input;
use super::session::Session;
use super::summary::counted;

const LIMIT_CODE: &str = "E0502";
const CANNOT_UNROLL_CODE: &str = "E1044";

#[derive(Subcommand)]
pub enum Command {
    /// Print a file's proofs and theorems for another checker: a certificate, or a Lean 4 file
    Export(Export),
    /// Check a certificate with the kernel alone, and print what it proves
    #[command(mut_arg("with", |with| with.hide(true)), mut_arg("jobs", |jobs| jobs.hide(true)))]
    Verify {
        /// A certificate from `export`; `-` is standard input
        certificate: PathBuf,
        #[command(flatten)]
        engine: EngineFlags,
    },
}

#[derive(Args)]
pub struct Export {
    /// The .cgp file; `-` is standard input
    file: PathBuf,
    /// The checker to write for
    #[arg(long, value_enum)]
    to: Checker,
    /// In a certificate, keep the proofs as they are written, and name boards, sums and theorems; this is often far shorter than normal forms
    #[arg(long)]
    keep_cuts: bool,
    /// For Lean, put everything in the namespace Cgt.NAME [default: the file's name]
    #[arg(long, value_name = "NAME")]
    namespace: Option<String>,
    /// Print only this proof or theorem; may be repeated
    #[arg(long, value_name = "NAME")]
    only: Vec<String>,
    #[command(flatten)]
    engine: EngineFlags,
}

#[derive(Clone, Copy, ValueEnum)]
enum Checker {
    /// JSON, for `cgtproof verify` or a checker of your own
    Certificate,
    /// A Lean 4 file that needs no library, for finite games in normal play
    Lean,
}

pub fn run(console: &mut Console, command: &Command) -> Status {
    match command {
        Command::Export(arguments) => export(console, arguments),
        Command::Verify { certificate, engine } => verify(console, certificate, engine),
    }
}

fn export(console: &mut Console, arguments: &Export) -> Status {
    let mut options = ExportOptions::default();
    options.only.clone_from(&arguments.only);
    options.namespace.clone_from(&arguments.namespace);
    options.format = match arguments.to {
        Checker::Certificate if arguments.namespace.is_some() => {
            return console.fail("`--namespace` needs `--to lean`");
        }
        Checker::Lean if arguments.namespace.as_ref().is_some_and(|name| !name.contains(char::is_alphanumeric)) => {
            return console.fail("`--namespace` needs a name with a letter or a digit");
        }
        Checker::Certificate if arguments.keep_cuts => ExportFormat::CertificateWithCuts,
        Checker::Certificate => ExportFormat::Certificate,
        Checker::Lean if arguments.keep_cuts => return console.fail("`--keep-cuts` needs `--to certificate`"),
        Checker::Lean => ExportFormat::Lean,
    };
    let finding =
        Session::new(&arguments.engine).run_last(|engine| engine.export(&input::file(&arguments.file), &options));
    let status = console.finding(&finding, |exported| exported.output.clone());
    let has = |code| finding.diagnostics.iter().any(|diagnostic| diagnostic.code == code);
    if options.format == ExportFormat::Certificate && console.format == Format::Text {
        if has(LIMIT_CODE) {
            console
                .eprint("help: with `--keep-cuts` a certificate names its boards and sums, and is often far smaller\n");
        } else if has(CANNOT_UNROLL_CODE) {
            console.eprint("help: with `--keep-cuts` a use of a theorem is not unrolled\n");
        }
    }
    status
}

fn verify(console: &mut Console, certificate: &Path, flags: &EngineFlags) -> Status {
    if !flags.with.is_empty() {
        console.eprint("warning: `--with` has no effect, as a certificate holds all that it uses\n");
    }
    let finding = Session::new(flags).run_last(|engine| engine.verify(&input::file(certificate)));
    console.finding(&finding, |confirmation| verdicts(&input::display_name(certificate), confirmation))
}

fn verdicts(file: &str, confirmation: &Confirmation) -> String {
    let Confirmation { convention, proofs, theorems, definitions, has_atoms, .. } = confirmation;
    let mut text: String = definitions.iter().map(|definition| format!("defined     {definition}\n")).collect();
    let of_theorems = theorems.iter().map(|theorem| (format!("theorem {}", theorem.statement), &theorem.rests_on));
    let of_proofs = proofs.iter().map(|proof| (format!("{} : {}", proof.name, proof.sequent), &proof.rests_on));
    for (claim, rests_on) in of_theorems.chain(of_proofs) {
        let _ = write!(text, "confirmed   {claim}");
        // Every assumption is shown in full, or the certificate's author could hide a false one.
        if !rests_on.is_empty() {
            let _ = write!(text, "  (rests on `{}`)", rests_on.join("`, `"));
        }
        text.push('\n');
    }
    if *has_atoms {
        text.push_str("note: atoms stand for games without loops\n");
    }
    let play = match *convention {
        "normal" => "normal play".to_owned(),
        "misere" => "misère play".to_owned(),
        universe => format!("misère play among {universe} games"),
    };
    let counts = match (counted(theorems.len(), "theorem"), counted(proofs.len(), "proof")) {
        (_, of_proofs) if theorems.is_empty() => of_proofs,
        (of_theorems, _) if proofs.is_empty() => of_theorems,
        (of_theorems, of_proofs) => format!("{of_theorems} and {of_proofs}"),
    };
    let _ = writeln!(text, "{file}: valid ({counts}, in {play})");
    text
}
