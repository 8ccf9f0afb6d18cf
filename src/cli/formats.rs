//! `--format`, and which commands have which formats.

use cgtproof::pictures::PictureFormat;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{Arg, ArgAction, Command, ValueEnum};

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
    /// Slides for LaTeX's beamer
    Beamer,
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

impl Format {
    pub fn of_pictures(self) -> PictureFormat {
        match self {
            Format::Latex => PictureFormat::Latex,
            Format::Beamer => PictureFormat::Beamer,
            Format::Typst => PictureFormat::Typst,
            Format::Svg => PictureFormat::Svg,
            Format::Dot => PictureFormat::Dot,
            Format::Prose => PictureFormat::Prose,
            Format::Text | Format::Short | Format::Json | Format::Csv => PictureFormat::Text,
        }
    }

    pub fn is_typeset(self) -> bool {
        matches!(self, Format::Latex | Format::Beamer | Format::Typst)
    }
}

fn formats_of(command: &str) -> &'static [Format] {
    use Format::*;
    match command {
        "steps" | "egraph" => &[Text, Short, Json, Latex, Beamer, Typst, Svg, Dot],
        "tree" => &[Text, Short, Json, Latex, Beamer, Typst, Svg, Dot, Prose],
        "rules" => &[Text, Short, Json, Latex, Beamer, Typst, Svg],
        "canon" | "compare" | "why" => &[Text, Short, Json, Latex, Typst],
        "model" => &[Text, Short, Json, Svg, Dot],
        "grade" => &[Text, Short, Json, Csv],
        "table" => &[Text, Short, Json, Latex, Csv],
        "lsp" => &[Text],
        _ => &[Text, Short, Json],
    }
}

pub const FRAGMENT_NEEDS: &str = "`--fragment` is for LaTeX or Typst; add a `--format` such as `--format latex`";

/// These accept `short`, so that a script can pass it to every command, but it changes nothing for them.
const WITHOUT_DIAGNOSTICS: [&str; 6] = ["rules", "library", "explain", "learn", "completions", "man"];

fn possible_values(command: &str) -> Vec<PossibleValue> {
    let value = |format: &Format| {
        let is_hidden = *format == Format::Short && WITHOUT_DIAGNOSTICS.contains(&command);
        Some(format.to_possible_value()?.hide(is_hidden))
    };
    formats_of(command).iter().filter_map(value).collect()
}

/// Gives a command a `--format` that accepts and lists only its own formats, and `--fragment` if it can typeset.
pub fn add_flags(command: Command) -> Command {
    let values = possible_values(command.get_name());
    let has_no_choice = values.len() == 1;
    let flag = Arg::new("format")
        .long("format")
        .value_name("FORMAT")
        .value_parser(PossibleValuesParser::new(values).try_map(|name| Format::from_str(&name, false)))
        .help("How to print results and diagnostics [default: text]")
        .hide(has_no_choice)
        .global(true);
    let fragment = Arg::new("fragment")
        .long("fragment")
        .action(ArgAction::SetTrue)
        .help("Write LaTeX or Typst to paste into your own paper or slides, and not a whole document");
    let can_typeset = formats_of(command.get_name()).contains(&Format::Latex);
    command.arg(flag).args(can_typeset.then_some(fragment))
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
