//! The list of commands, and the parsing of the command line. Each command's flags are declared beside its code.

use std::ffi::OsString;

use clap::error::ErrorKind;
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use super::check::Check;
use super::console::ColourChoice;
use super::formats::{self, Format};
use super::normalize::Normalize;
use super::table::Table;
use super::{built_in, calculator, classroom, editor, export, help, models, pictures, tutor, wildcards};

/// Checks and finds winning strategies for combinatorial games, and eliminates their cuts.
#[derive(Parser)]
#[command(version)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Command,

    /// How to print results and diagnostics; each command's help lists its formats
    #[arg(long, global = true, value_enum, default_value_t = Format::Text, hide_possible_values = true)]
    pub format: Format,

    /// When to use colour; `auto` uses it on a terminal, unless NO_COLOR is set
    #[arg(long, global = true, value_enum, value_name = "WHEN", default_value_t = ColourChoice::Auto, alias = "colour")]
    pub color: ColourChoice,

    /// Only the commands that can typeset have this flag.
    #[arg(skip)]
    pub fragment: bool,
}

#[derive(Subcommand)]
pub enum Command {
    /// Check each proof and assertion of a file
    Check(Check),
    /// Eliminate the cuts of a file's proofs, and print their normal forms
    #[command(alias = "normalise")]
    Normalize(Normalize),
    #[command(flatten)]
    Calculator(calculator::Command),
    /// List a game's values for a range of numbers, find their period, and prove it
    Table(Table),
    #[command(flatten)]
    Tutor(tutor::Command),
    #[command(flatten)]
    Pictures(pictures::Command),
    #[command(flatten)]
    Classroom(classroom::Command),
    #[command(flatten)]
    Export(export::Command),
    #[command(flatten)]
    Models(models::Command),
    #[command(flatten)]
    Editor(editor::Command),
    /// Print the rewrite rules that `normalize` uses, as a rules file or as trees
    Rules(built_in::Rules),
    /// Print the built-in lemmas, families and theorems of `std`
    Library,
}

/// The whole command line, with each command's own formats and help.
pub fn grammar() -> clap::Command {
    help::add_to(Arguments::command().mut_subcommands(formats::add_flags))
}

pub fn parse() -> Result<Arguments, clap::Error> {
    let typed: Vec<OsString> = std::env::args_os().collect();
    let expanded: Vec<OsString> = wild::args_os().collect();
    let mut grammar = grammar();
    let matches = wildcards::parse(&mut grammar, &typed, &expanded)?;
    let mut arguments = Arguments::from_arg_matches(&matches)?;
    // A `--format` before the command's name was parsed without knowing the command.
    let command = matches.subcommand_name().unwrap_or_default();
    formats::check(command, arguments.format).map_err(|message| grammar.error(ErrorKind::InvalidValue, message))?;
    let own = matches.subcommand().map(|(_, own)| own);
    arguments.fragment = own.is_some_and(|own| matches!(own.try_get_one("fragment"), Ok(Some(&true))));
    // A thermograph goes by the name of its own file, so `canon` sees to this itself.
    if arguments.fragment && !arguments.format.is_typeset() && command != "canon" {
        return Err(grammar.error(ErrorKind::ArgumentConflict, formats::FRAGMENT_NEEDS));
    }
    Ok(arguments)
}
