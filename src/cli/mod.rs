//! The command line: a thin shell over the library's public API.

mod arguments;
mod built_in;
mod calculator;
mod check;
mod classroom;
mod console;
mod editor;
mod export;
mod flags;
mod formats;
mod help;
mod input;
mod limits;
mod memory;
mod models;
mod normalize;
mod pictures;
mod save;
mod session;
mod stamp;
mod summary;
mod table;
mod terminal;
mod tips;
mod tutor;
mod watchdog;
mod wildcards;

use std::process::ExitCode;

use arguments::Command;
use cgtproof::Status;
use console::Console;

pub fn main() -> ExitCode {
    let arguments = arguments::parse().unwrap_or_else(|error| tips::exit_with(&error));
    let mut console = Console::new(arguments.format, arguments.color);
    console.fragment = arguments.fragment;
    let status = match &arguments.command {
        Command::Check(arguments) => check::run(&mut console, arguments),
        Command::Normalize(arguments) => normalize::run(&mut console, arguments),
        Command::Calculator(command) => calculator::run(&mut console, command),
        Command::Table(arguments) => table::run(&mut console, arguments),
        Command::Tutor(command) => tutor::run(&mut console, command),
        Command::Pictures(command) => pictures::run(&mut console, command),
        Command::Classroom(command) => classroom::run(&mut console, command),
        Command::Models(command) => models::run(&mut console, command),
        Command::Editor(command) => editor::run(&mut console, command),
        Command::Export(command) => export::run(&mut console, command),
        Command::Library => built_in::library(&mut console),
        Command::Rules(arguments) => built_in::rules(&mut console, arguments),
    };
    if status == Status::Error
        && let Some(tip) = tips::unquoted_path()
    {
        console.eprint(&format!("help: {tip}\n"));
    }
    ExitCode::from(console.finish(status).exit_code())
}
