//! The calculator: commands that ask a question about games.

mod arguments;
pub mod notation;
mod text;

use std::path::Path;

pub use arguments::Command;
use cgtproof::{AnswerOptions, Question, Status};

use super::console::Console;
use super::flags::AnswerFlags;
use super::formats::{FRAGMENT_NEEDS, Format};
use super::input;
use super::save::save;
use super::session::Session;

/// Higher than for checking a file: here the search is what the user asked for, so it may take minutes.
pub const DEFAULT_MAX_SEARCH: u64 = 1_000_000_000;

/// A value that is longer than this gets a note on how to shorten it.
const LONG_VALUE: usize = 2_000;

pub fn run(console: &mut Console, command: &Command) -> Status {
    dispatch(console, command).unwrap_or_else(|message| console.fail(&message))
}

/// No pattern here has a `..`, so the compiler points out a flag that is declared and not used.
fn dispatch(console: &mut Console, command: &Command) -> Result<Status, String> {
    let read = |argument: &str, flags: &AnswerFlags| input::expression(argument, &flags.engine);
    let mut options = AnswerOptions::default();
    match command {
        Command::Compare { first, second, proof, by_form, flags } => {
            if first == "-" && second == "-" {
                return Err("only one of the two games can come from standard input".to_owned());
            }
            options.proof = *proof;
            options.by_form = *by_form;
            ask(console, Question::Compare(&read(first, flags)?, &read(second, flags)?), options, flags, None)
        }
        Command::Outcome { game, proof, by_form, details, flags } => {
            options.proof = *proof;
            options.by_form = *by_form;
            options.details = *details;
            ask(console, Question::Outcome(&read(game, flags)?), options, flags, None)
        }
        Command::Canon { game, proof, by_form, steps, by_splitting, shared, details, thermograph, flags } => {
            options.proof = *proof;
            options.by_form = *by_form;
            options.steps = *steps;
            options.shared = *shared;
            options.by_splitting = *by_splitting;
            options.details = *details;
            ask(console, Question::Canon(&read(game, flags)?), options, flags, thermograph.as_deref())
        }
        Command::Prove { sequent, all, max_strategies, by_form, flags } => {
            options.by_form = *by_form;
            if *all {
                options.all = Some(*max_strategies);
            }
            ask(console, Question::Prove(&read(sequent, flags)?), options, flags, None)
        }
        Command::Count { sequent, flags } => {
            ask(console, Question::Count(&read(sequent, flags)?), options, flags, None)
        }
        Command::Invertible { game, proof, by_form, flags } => {
            options.proof = *proof;
            options.by_form = *by_form;
            ask(console, Question::Invertible(&read(game, flags)?), options, flags, None)
        }
        Command::Grundy { game, proof, by_form, flags } => {
            options.proof = *proof;
            options.by_form = *by_form;
            ask(console, Question::Grundy(&read(game, flags)?), options, flags, None)
        }
    }
}

fn ask(
    console: &mut Console,
    question: Question,
    mut options: AnswerOptions,
    flags: &AnswerFlags,
    thermograph: Option<&Path>,
) -> Result<Status, String> {
    options.ascii = flags.ascii;
    options.as_spelled = console.format != Format::Json;
    options.thermograph = thermograph.is_some();
    let extension = thermograph.and_then(Path::extension);
    options.tikz = extension.is_some_and(|end| end.eq_ignore_ascii_case("tex") || end.eq_ignore_ascii_case("tikz"));
    options.fragment = console.fragment;
    if console.fragment && !console.format.is_typeset() && !options.tikz {
        return Err(FRAGMENT_NEEDS.to_owned());
    } else if console.format.is_typeset() && (options.proof || options.by_splitting || options.shared) {
        return Err("`--proof`, `--shared` and `--by-splitting` have no LaTeX or Typst; `cgtproof tree` draws a proof"
            .to_owned());
    }
    let mut engine_flags = flags.engine.clone();
    engine_flags.limits.max_search.get_or_insert(DEFAULT_MAX_SEARCH);
    let answer = Session::new(&engine_flags).run_last(|engine| engine.answer(question, &options));

    // A valid answer may come with warnings too.
    if console.format != Format::Json {
        console.diagnostics(&answer.diagnostics);
    }
    if let (Some(path), Some(drawing)) = (thermograph, &answer.thermograph) {
        save(path, drawing.as_bytes()).map_err(|error| format!("cannot write {}: {error}", path.display()))?;
    }
    if console.format == Format::Json {
        console.json(&answer);
    } else if console.format.is_typeset() {
        console.print(&answer.written_as(console.format.of_pictures(), console.fragment).unwrap_or_default());
    } else if options.proof || matches!(question, Question::Prove(_)) {
        console.print(answer.proof.as_deref().unwrap_or_default());
    } else {
        let text = text::answer(&answer);
        console.define_notation(&text);
        console.print(&text);
        let length = answer.result.as_ref().map_or(0, String::len);
        if matches!(question, Question::Canon(_)) && !options.shared && length > LONG_VALUE {
            console.eprint(&format!(
                "note: this value takes {length} bytes; `--shared` writes it with names for its repeated parts\n"
            ));
        }
    }
    Ok(answer.status)
}
