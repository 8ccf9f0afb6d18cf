//! `table`: a game's values at a range of numbers.

use cgtproof::Status;
use cgtproof::table::{Axis, Measure, TabulateOptions};
use clap::{Args, ValueEnum};

use super::calculator::{DEFAULT_MAX_SEARCH, notation};
use super::console::Console;
use super::flags::{AnswerFlags, expression};
use super::formats::Format;
use super::input;
use super::session::Session;

#[derive(Args)]
#[command(after_help = notation::help())]
pub struct Table {
    /// A game with a name in place of a number, such as "kayles(n)"; `-` is standard input
    #[arg(allow_hyphen_values = true, value_parser = expression)]
    game: String,
    /// The numbers that a name stands for, such as n=0..96, with both ends; a second one gives a grid
    #[arg(long = "for", value_name = "NAME=FIRST..LAST", required = true, value_parser = axis)]
    axes: Vec<Axis>,
    /// What each entry is
    #[arg(long, value_enum, default_value_t = Of::Canon)]
    of: Of,
    /// Add a last line with the period, where it starts, and whether it is certain or only observed
    #[arg(long)]
    period: bool,
    /// Print a .cgp file instead, which proves the period: its last theorem gives the value for every n
    #[arg(long)]
    proof: bool,
    #[command(flatten)]
    flags: AnswerFlags,
}

#[derive(Clone, Copy, ValueEnum)]
enum Of {
    /// The canonical form
    Canon,
    /// Who wins: L, R, N or P
    Outcome,
    /// The Grundy value
    Grundy,
}

fn axis(text: &str) -> Result<Axis, &'static str> {
    const USAGE: &str = "expected a name and a range, such as n=0..96";
    let (name, range) = text.split_once('=').ok_or(USAGE)?;
    let (first, last) = range.split_once("..").ok_or(USAGE)?;
    let number =
        |text: &str| text.trim().parse().map_err(|_| "the ends of a range are whole numbers from 0 to 2^64 - 1");
    Ok(Axis::new(name.trim(), number(first)?, number(last)?))
}

pub fn run(console: &mut Console, arguments: &Table) -> Status {
    let Table { game, axes, of, period, proof, flags } = arguments;
    let (format, fragment) = (console.format, console.fragment);
    if *proof && matches!(format, Format::Csv | Format::Latex) {
        return console.fail("`--proof` prints a .cgp file and no table, so it has no CSV or LaTeX");
    }
    let game = match input::expression(game, &flags.engine) {
        Ok(game) => game,
        Err(message) => return console.fail(&message),
    };
    let mut options = TabulateOptions::default();
    options.of = match of {
        Of::Canon => Measure::Canon,
        Of::Outcome => Measure::Outcome,
        Of::Grundy => Measure::Grundy,
    };
    options.period = *period;
    options.proof = *proof;
    options.ascii = flags.ascii;
    let mut engine_flags = flags.engine.clone();
    engine_flags.limits.max_search.get_or_insert(DEFAULT_MAX_SEARCH);
    let finding = Session::new(&engine_flags).run_last(|engine| engine.tabulate(&game, axes, &options));
    console.finding(&finding, |table| match format {
        _ if *proof => table.proof.clone().unwrap_or_default(),
        Format::Csv => table.csv(),
        Format::Latex if fragment => table.latex_fragment(),
        Format::Latex => table.latex(),
        _ => table.text(),
    })
}
