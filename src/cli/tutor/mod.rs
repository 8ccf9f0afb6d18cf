//! `steps`, `why`, `play` and `hint`.

mod dialogue;
mod interactive;
mod play;
mod text;

use std::path::PathBuf;

use cgtproof::Status;
use cgtproof::tutor::{Order, StepOptions, Stepping};
use clap::{Args, Subcommand, ValueEnum};

use super::console::Console;
use super::flags::{EngineFlags, expression};
use super::formats::Format;
use super::input;
use super::pictures::at_least_one;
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
        /// The proof to play against, or a term such as "f ; g"
        #[arg(allow_hyphen_values = true, value_parser = expression)]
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
    /// The proof to rewrite, or a term such as "f ; g"
    #[arg(allow_hyphen_values = true, value_parser = expression)]
    name: String,
    /// Draw a derivation for each rewrite, with its cut highlighted. SVG and beamer do so unless there is --graph
    #[arg(long, group = "view")]
    tree: bool,
    /// Draw every order of rewriting, which all meet at the normal form
    #[arg(long, group = "view", conflicts_with_all = ["order", "seed", "limit"])]
    graph: bool,
    /// With --graph, the most terms to draw
    #[arg(long, value_name = "N", requires = "graph", value_parser = at_least_one(), default_value_t = 60)]
    max_nodes: usize,
    /// Print the rewrites as an `assert` that can be added to the file
    #[arg(long, group = "view", conflicts_with_all = ["max_width", "rules"])]
    reduction: bool,
    /// Which redex (a subterm that a rule can rewrite) goes next
    #[arg(long, value_enum, default_value_t = OrderName::Innermost)]
    order: OrderName,
    /// The seed for `--order random` [default: 0]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Pick each redex yourself, with undo and redo
    #[arg(long, short, group = "view")]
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
            let (colour, format, fragment) = (console.colour_stdout, console.format, console.fragment);
            console.finding(&finding, |explanation| match format.is_typeset() {
                true => explanation.written_as(format.of_pictures(), fragment),
                false => text::explanation(explanation, colour),
            })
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
    let (format, fragment) = (console.format, console.fragment);
    let draws_trees = arguments.tree || !arguments.graph && matches!(format, Format::Svg | Format::Beamer);
    if arguments.reduction && !matches!(format, Format::Text | Format::Short) {
        return console
            .fail("`--reduction` prints a statement of a .cgp file, so it needs `--format text` or `--format short`");
    } else if format == Format::Dot && !arguments.graph {
        return console.fail("`steps` has DOT only with `--graph`");
    } else if format == Format::Json && draws_trees {
        return console.fail("`--tree` has no JSON; without it, the JSON has every step");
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
    let (pictures, limit) = (format.of_pictures(), arguments.flags.limit);
    if arguments.graph {
        let draw = |mut stepping: Stepping| session.run(|_| stepping.graph(arguments.max_nodes, pictures, fragment));
        return console.drawing(&opened.and_then(draw));
    }
    let run =
        opened.and_then(|mut stepping| session.run(|_| stepping.run(order, limit)).map(|trace| (stepping, trace)));
    if draws_trees {
        console.drawing(&run.and_then(|(mut stepping, _)| session.run(|_| stepping.derivations(pictures, fragment))))
    } else if arguments.reduction {
        console.finding(&run.and_then(|(mut stepping, _)| session.run(|_| stepping.reduction())), String::clone)
    } else {
        console.finding(&run.map(|(_, trace)| trace), |trace| trace.written_as(pictures, fragment))
    }
}
