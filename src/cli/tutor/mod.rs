//! `steps`, `why`, `play` and `hint`.

mod dialogue;
mod interactive;
mod play;
mod text;

use std::path::PathBuf;

use cgtproof::Status;
use cgtproof::tutor::{Order, StepOptions};
use clap::{Args, Subcommand, ValueEnum};

use super::console::Console;
use super::flags::EngineFlags;
use super::formats::Format;
use super::input;
use super::session::Session;

/// JSON is read by programs, which can take longer terms than people can.
const MAX_WIDTH_IN_JSON: usize = 20_000;

const LAST_HINT_LEVEL: u8 = 4;

#[derive(Subcommand)]
pub enum Command {
    /// Eliminate the cuts of a proof, one rewrite at a time
    Steps(Steps),
    /// Show why two strategies are the same, or a play on which they differ
    Why {
        /// The .cgp file; `-` is standard input
        file: PathBuf,
        /// An equation such as "f ; g = h", between terms that may use the file's definitions
        #[arg(allow_hyphen_values = true)]
        equation: String,
        #[command(flatten)]
        flags: RewriteFlags,
    },
    /// Play as Right against a strategy, typing your moves
    Play {
        /// The .cgp file
        file: PathBuf,
        /// The proof to play against
        name: String,
        #[command(flatten)]
        engine: EngineFlags,
    },
    /// Get hints for filling the holes of a file
    Hint {
        /// The .cgp file; `-` is standard input
        file: PathBuf,
        /// Only the holes of this proof
        name: Option<String>,
        /// How much to give away. 1: whether the goal is true; 2: which rule applies; 3: a winning move; 4: the term
        #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u8).range(1..=i64::from(LAST_HINT_LEVEL)))]
        level: u8,
        #[command(flatten)]
        engine: EngineFlags,
    },
}

#[derive(Args)]
pub struct Steps {
    /// The .cgp file; `-` is standard input
    file: PathBuf,
    /// The proof to rewrite
    name: String,
    /// Which redex (a subterm that a rule can rewrite) goes next
    #[arg(long, value_enum, default_value_t = OrderName::Innermost)]
    order: OrderName,
    /// The seed for `--order random` [default: 0]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Pick each redex yourself, with undo and redo
    #[arg(long, short)]
    interactive: bool,
    /// Rewrite by the rules in this file, not by the built-in ones
    #[arg(long, value_name = "FILE")]
    rules: Option<PathBuf>,
    #[command(flatten)]
    flags: RewriteFlags,
}

#[derive(Args)]
pub struct RewriteFlags {
    /// Show no more than this many rewrites
    #[arg(long, value_name = "N", default_value_t = 1000)]
    limit: usize,
    /// Shorten terms to about this many characters [default: 300, and 20000 in JSON]
    #[arg(long, value_name = "N")]
    max_width: Option<u32>,
    /// Write `sigma1.f` for `σ₁·f` in terms
    #[arg(long)]
    ascii: bool,
    #[command(flatten)]
    engine: EngineFlags,
}

#[derive(Clone, Copy, ValueEnum)]
enum OrderName {
    /// The leftmost redex that contains no other
    Innermost,
    /// The leftmost redex that is inside no other
    Outermost,
    /// A random redex, chosen by --seed
    Random,
}

impl RewriteFlags {
    fn options(&self, format: Format) -> StepOptions {
        let mut options = StepOptions::default();
        options.ascii = self.ascii;
        let default = if format == Format::Json { MAX_WIDTH_IN_JSON } else { options.room };
        options.room = self.max_width.map_or(default, |width| width as usize);
        options
    }
}

pub fn run(console: &mut Console, command: &Command) -> Status {
    match command {
        Command::Steps(arguments) => steps(console, arguments),
        Command::Why { file, equation, flags } => {
            let options = flags.options(console.format);
            let finding = Session::new(&flags.engine)
                .run_last(|engine| engine.why(&input::file(file), equation, &options, flags.limit));
            let colour = console.colour_stdout;
            console.finding(&finding, |explanation| text::explanation(explanation, colour))
        }
        Command::Play { file, .. } if input::is_stdin(file) => {
            console.fail("`play` reads its moves from standard input, so the proof must come from a file")
        }
        Command::Play { file, name, engine: flags } => {
            play::play(console, &Session::new(flags), &input::file(file), name)
        }
        Command::Hint { file, name, level, engine: flags } => {
            let finding =
                Session::new(flags).run_last(|engine| engine.hint(&input::file(file), name.as_deref(), *level));
            console.finding(&finding, |hints| text::hints(hints, *level))
        }
    }
}

fn steps(console: &mut Console, arguments: &Steps) -> Status {
    if arguments.interactive && input::is_stdin(&arguments.file) {
        return console
            .fail("`--interactive` reads your choices from standard input, so the proof must come from a file");
    }
    if arguments.interactive && !matches!(console.format, Format::Text | Format::Short) {
        return console.fail("`--interactive` needs `--format text` or `--format short`");
    }
    if arguments.seed.is_some() && !matches!(arguments.order, OrderName::Random) {
        console.eprint("warning: `--seed` has no effect without `--order random`\n");
    }
    let session = Session::new(&arguments.flags.engine);
    let mut options = arguments.flags.options(console.format);
    options.rules = arguments.rules.as_deref().map(input::file);
    let order = match arguments.order {
        OrderName::Innermost => Order::Innermost,
        OrderName::Outermost => Order::Outermost,
        OrderName::Random => Order::Random(arguments.seed.unwrap_or(0)),
    };
    let opened = session.run(|engine| engine.steps(&input::file(&arguments.file), &arguments.name, &options));
    if arguments.interactive {
        return interactive::interact(console, &session, opened, order, arguments.flags.limit);
    }
    let finding = opened.and_then(|mut stepping| session.run(|_| stepping.run(order, arguments.flags.limit)));
    let format = console.format;
    let colour = console.colour_stdout;
    console.finding(&finding, |trace| match format {
        Format::Latex => trace.to_latex(),
        Format::Typst => trace.to_typst(),
        _ => text::trace(trace, colour),
    })
}
