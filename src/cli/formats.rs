//! `--format`, and which commands have which formats.

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{Arg, Command, ValueEnum};

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Format {
    /// Plain text
    Text,
    /// Plain text, with each diagnostic on one line: `file:line:column: error[CODE]: message`
    Short,
    /// One JSON object on standard output, diagnostics included
    Json,
    /// A LaTeX document
    Latex,
    /// A Typst document
    Typst,
    /// An SVG picture
    Svg,
    /// A graph for Graphviz
    Dot,
    /// A description in English sentences
    Prose,
    /// A table for a spreadsheet
    Csv,
}

fn formats_of(command: &str) -> &'static [Format] {
    use Format::*;
    match command {
        "steps" => &[Text, Short, Json, Latex, Typst],
        "tree" => &[Text, Short, Json, Latex, Typst, Svg, Dot, Prose],
        "egraph" => &[Text, Short, Json, Dot],
        "model" => &[Text, Short, Json, Svg, Dot],
        "grade" => &[Text, Short, Json, Csv],
        "table" => &[Text, Short, Json, Latex, Csv],
        "lsp" => &[Text],
        _ => &[Text, Short, Json],
    }
}

/// These accept `short`, so that a script can pass it to every command, but it changes nothing for them.
const WITHOUT_DIAGNOSTICS: [&str; 6] = ["rules", "library", "explain", "learn", "completions", "man"];

fn possible_values(command: &str) -> Vec<PossibleValue> {
    let value = |format: &Format| {
        let is_hidden = *format == Format::Short && WITHOUT_DIAGNOSTICS.contains(&command);
        Some(format.to_possible_value()?.hide(is_hidden))
    };
    formats_of(command).iter().filter_map(value).collect()
}

/// Gives a command a `--format` that accepts and lists only its own formats.
pub fn add_flag(command: Command) -> Command {
    let values = possible_values(command.get_name());
    let has_no_choice = values.len() == 1;
    let flag = Arg::new("format")
        .long("format")
        .value_name("FORMAT")
        .value_parser(PossibleValuesParser::new(values).try_map(|name| Format::from_str(&name, false)))
        .help("How to print results and diagnostics [default: text]")
        .hide(has_no_choice)
        .global(true);
    command.arg(flag)
}

/// Refuses a format that the command does not have.
pub fn check(command: &str, format: Format) -> Result<(), String> {
    if formats_of(command).contains(&format) {
        return Ok(());
    }
    let values = possible_values(command);
    let names: Vec<&str> = values.iter().filter(|value| !value.is_hide_set()).map(PossibleValue::get_name).collect();
    Err(format!("`{command}` has no such format; it has {}", names.join(", ")))
}
