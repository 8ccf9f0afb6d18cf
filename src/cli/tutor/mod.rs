//! `steps`, `why`, `play` and `hint`.

mod dialogue;
mod interactive;
mod play;
mod text;

use std::path::PathBuf;

use cgtproof::tutor::{Order, StepOptions};
use cgtproof::{Limits, Status};
use clap::{Args, Subcommand, ValueEnum};

use super::arguments::{Context, EXIT_CODES};
use super::console::Console;
use super::formats::Format;
use super::input;
use super::session::Session;

/// A program that reads JSON has room for longer terms than a person has.
const ROOM_IN_JSON: usize = 20_000;

#[derive(Subcommand)]
pub enum Command {
    /// Eliminate the cuts of a proof, one rewrite at a time
    #[command(after_help = EXIT_CODES)]
    Steps(Steps),
    /// Show why two strategies are the same, or a play on which they differ
    #[command(after_help = EXIT_CODES)]
    Why {
        /// The .cgp file; `-` is standard input
        file: PathBuf,
        /// 'f = g', in quotes: any two terms over the file's definitions
        #[arg(allow_hyphen_values = true)]
        equation: String,
        #[command(flatten)]
        showing: Showing,
    },
    /// Play Right against a strategy; moves are read from standard input
    Play {
        /// The .cgp file
        file: PathBuf,
        /// The proof to play against
        name: String,
        #[command(flatten)]
        context: Context,
    },
    /// Get help with the holes of a file
    Hint {
        /// The .cgp file; `-` is standard input
        file: PathBuf,
        /// Only the holes of this proof
        name: Option<String>,
        /// 1: whether the goal is true; 2: which rule applies; 3: a winning move; 4: the term
        #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u8).range(1..=4))]
        level: u8,
        #[command(flatten)]
        context: Context,
    },
}

#[derive(Args)]
pub struct Steps {
    /// The .cgp file; `-` is standard input
    file: PathBuf,
    /// The proof to rewrite
    name: String,
    /// Which redex goes next
    #[arg(long, value_enum, default_value_t = OrderName::Innermost)]
    order: OrderName,
    /// The seed for `--order random`
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Pick each redex yourself, with undo and redo
    #[arg(long, short)]
    interactive: bool,
    /// Rewrite by the rules in this file, not by the built-in ones
    #[arg(long, value_name = "FILE")]
    rules: Option<PathBuf>,
    #[command(flatten)]
    showing: Showing,
}

#[derive(Args)]
pub struct Showing {
    /// Show no more than this many rewrites
    #[arg(long, value_name = "N", default_value_t = 1000)]
    limit: usize,
    /// Leave out parts of a term with more characters than this [default: 300, and 20000 in JSON]
    #[arg(long, value_name = "N")]
    max_width: Option<u32>,
    /// Write `sigma1.f` for `σ₁·f` in terms
    #[arg(long)]
    ascii: bool,
    #[command(flatten)]
    context: Context,
}

#[derive(Clone, Copy, ValueEnum)]
enum OrderName {
    /// The leftmost of those with no redex inside them
    Innermost,
    /// The leftmost of those that are inside no redex
    Outermost,
    /// Any, as drawn from the seed
    Random,
}

impl Showing {
    fn options(&self, format: Format) -> StepOptions {
        let mut options = StepOptions::default();
        options.ascii = self.ascii;
        let usual = if format == Format::Json { ROOM_IN_JSON } else { options.room };
        options.room = self.max_width.map_or(usual, |room| room as usize);
        options
    }
}

fn session(context: &Context) -> Session {
    Session::new(context, Limits::default().search)
}

pub fn run(console: &mut Console, command: &Command) -> Status {
    match command {
        Command::Steps(arguments) => steps(console, arguments),
        Command::Why { file, equation, showing } => {
            let options = showing.options(console.format);
            let finding = session(&showing.context)
                .run_last(|engine| engine.why(&input(file), equation, &options, showing.limit));
            let colour = console.colours_results;
            console.finding(&finding, |explanation| text::explanation(explanation, colour))
        }
        Command::Play { file, .. } if file.as_os_str() == "-" => {
            console.fail("`play` reads its moves from standard input, so it needs a file")
        }
        Command::Play { file, name, context } => play::play(console, &session(context), (&input(file), name)),
        Command::Hint { file, name, level, context } => {
            let finding = session(context).run_last(|engine| engine.hint(&input(file), name.as_deref(), *level));
            console.finding(&finding, |hints| text::hints(hints, *level))
        }
    }
}

fn steps(console: &mut Console, arguments: &Steps) -> Status {
    if arguments.interactive
        && (arguments.file.as_os_str() == "-" || !matches!(console.format, Format::Text | Format::Short))
    {
        return console
            .fail("`--interactive` reads standard input and writes text, so it needs a file and no other format");
    }
    let (session, mut options) = (session(&arguments.showing.context), arguments.showing.options(console.format));
    options.rules = arguments.rules.as_deref().map(input);
    let order = match arguments.order {
        OrderName::Innermost => Order::Innermost,
        OrderName::Outermost => Order::Outermost,
        OrderName::Random => Order::Random(arguments.seed),
    };
    let opened = session.run(|engine| engine.steps(&input(&arguments.file), &arguments.name, &options));
    if arguments.interactive {
        return interactive::interact(console, &session, opened, (order, arguments.showing.limit));
    }
    let finding = opened.and_then(|mut stepping| session.run(|_| stepping.run(order, arguments.showing.limit)));
    let (format, colour) = (console.format, console.colours_results);
    console.finding(&finding, |trace| match format {
        Format::Latex => trace.to_latex(),
        Format::Typst => trace.to_typst(),
        _ => text::trace(trace, colour),
    })
}
