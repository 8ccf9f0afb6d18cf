//! `--format`, and which commands have which formats.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::error::ErrorKind;
use clap::{Arg, Command, CommandFactory, FromArgMatches, ValueEnum};

use super::arguments::Arguments;
use super::slips::refuse;

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Format {
    /// For people
    Text,
    /// Each diagnostic on one line: `file:line:column: error[CODE]: message`
    Short,
    /// One JSON object on standard output, diagnostics included
    Json,
    /// A LaTeX document
    Latex,
    /// A Typst document
    Typst,
    /// A picture
    Svg,
    /// A graph for Graphviz
    Dot,
    /// Sentences
    Prose,
    /// A table for a spreadsheet
    Csv,
}

fn formats_of(command: &str) -> Vec<Format> {
    use Format::*;
    let own: &[Format] = match command {
        "steps" => &[Latex, Typst],
        "tree" => &[Latex, Typst, Svg, Dot, Prose],
        "egraph" => &[Dot],
        "model" => &[Svg, Dot],
        "grade" => &[Csv],
        _ => &[],
    };
    [&[Text, Short, Json], own].concat()
}

fn with_own_formats(command: Command) -> Command {
    let names = formats_of(command.get_name()).into_iter().filter_map(|format| format.to_possible_value());
    let parser = PossibleValuesParser::new(names).try_map(|name| Format::from_str(&name, false));
    let help = "How to print results and diagnostics [default: text]";
    command.arg(Arg::new("format").long("format").value_name("FORMAT").value_parser(parser).help(help).global(true))
}

/// The whole command line, each command with its own formats.
pub fn grammar() -> Command {
    Arguments::command().mut_subcommands(with_own_formats)
}

pub fn parse_arguments() -> Arguments {
    let mut grammar = grammar();
    let matches = grammar.try_get_matches_from_mut(std::env::args_os()).unwrap_or_else(|error| refuse(error));
    let arguments = Arguments::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    // Before the command's name, the flag has taken any format.
    let command = matches.subcommand_name().unwrap_or_default();
    if !formats_of(command).contains(&arguments.format) {
        grammar.error(ErrorKind::InvalidValue, format!("`{command}` has no such format")).exit();
    }
    arguments
}
