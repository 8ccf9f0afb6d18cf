//! The command line: a thin shell over the library's public API.

mod arguments;
mod calculate;
mod check;
mod classroom;
mod console;
mod editor;
mod export;
mod formats;
mod models;
mod pictures;
mod reading;
mod save;
mod session;
mod slips;
mod summary;
mod tutor;
mod watchdog;

use std::path::Path;
use std::process::ExitCode;

use arguments::{Command, Normalize};
use cgtproof::{BUILT_IN_RULES, Input, LIBRARY, Limits, NormalizeOptions, Status};
use console::Console;
use formats::Format;
use session::Session;

pub fn main() -> ExitCode {
    let arguments = formats::parse_arguments();
    let mut console = Console::new(arguments.format, arguments.color);
    let status = match &arguments.command {
        Command::Check(arguments) => check::run(&mut console, arguments),
        Command::Normalize(arguments) => normalize(&mut console, arguments),
        Command::Calculation(calculation) => calculate::calculate(&mut console, calculation),
        Command::Tutor(command) => tutor::run(&mut console, command),
        Command::Pictures(command) => pictures::run(&mut console, command),
        Command::Classroom(command) => classroom::run(&mut console, command),
        Command::Models(command) => models::run(&mut console, command),
        Command::Editor(command) => editor::run(&mut console, command),
        Command::Export(command) => export::run(&mut console, command),
        Command::Library => library(&mut console),
        Command::Rules => rules(&mut console),
    };
    if status == Status::Error {
        console.remark(&slips::unquoted_path().unwrap_or_default());
    }
    ExitCode::from(console.finish(status).exit_code())
}

/// A file named on the command line may also be a pipe, which an import may not.
fn input(path: &Path) -> Input {
    if path == Path::new("-") {
        Input::stdin()
    } else if path.metadata().is_ok_and(|metadata| !metadata.is_file() && !metadata.is_dir()) {
        Input::pipe(path)
    } else {
        Input::path(path)
    }
}

fn normalize(console: &mut Console, arguments: &Normalize) -> Status {
    let mut options = NormalizeOptions::default();
    options.only.clone_from(&arguments.only);
    options.ascii = arguments.ascii;
    options.depth = arguments.depth;
    options.expand = arguments.expand;
    options.statistics = arguments.stats;
    options.rules = arguments.rules.as_deref().map(input);
    let session = Session::new(&arguments.context, Limits::default().search);
    let report = session.run_last(|engine| engine.normalize(&input(&arguments.file), &options));
    if console.format == Format::Json {
        console.json(&report);
        return report.status;
    }
    console.diagnostics(&report.diagnostics);
    console.print(report.output.as_deref().unwrap_or_default());
    if console.format == Format::Text {
        console.remark(&summary::shortfalls(&report));
    }
    console.remark(&report.statistics.as_ref().map(summary::statistics).unwrap_or_default());
    report.status
}

fn rules(console: &mut Console) -> Status {
    if console.format == Format::Json {
        let rules: Vec<_> = cgtproof::built_in_rules()
            .into_iter()
            .map(|(name, rule)| serde_json::json!({ "name": name, "rule": rule }))
            .collect();
        console.json(&serde_json::json!({ "rules": rules, "text": BUILT_IN_RULES }));
    } else {
        console.print(BUILT_IN_RULES);
    }
    Status::Valid
}

fn library(console: &mut Console) -> Status {
    let modules = LIBRARY.iter().filter(|(name, _)| name.contains('/'));
    if console.format == Format::Json {
        let modules: Vec<_> = modules.map(|(name, text)| serde_json::json!({ "name": name, "text": text })).collect();
        console.json(&serde_json::json!({ "modules": modules }));
    } else {
        console.print(
            &modules.map(|(name, text)| format!("### import \"{name}\"\n{text}")).collect::<Vec<_>>().join("\n"),
        );
    }
    Status::Valid
}
