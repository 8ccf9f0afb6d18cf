//! Why there is no table, or no proof of its period.

use super::result::Axis;
use crate::diagnostics::{Advice, Advisor, Context, Diagnostic, Explain, Message, Place, Problem};
use crate::environment::Status;
use crate::text::clipped;

const LONGEST_NAME: usize = 60;

pub enum TableError {
    /// There are so many axes, and not one or two.
    AxisCount(usize),
    NotAName(String),
    NameTwice(String),
    Backward(Axis),
    PeriodOfGrid,
    ProofOfOutcomes,
    /// The name of an axis does not occur in the game.
    UnusedName(String),
    /// The values of this game show no period as far as `last`.
    NoPeriod {
        game: String,
        last: u64,
    },
    FalsePeriod(Box<FalsePeriod>),
    Unprovable(Obstacle),
    /// The kernel reached a limit on the proof, which this describes.
    Unchecked {
        limit: Box<Diagnostic>,
        period: String,
    },
}

pub struct FalsePeriod {
    pub game: String,
    /// As a table's last line begins.
    pub period: String,
    /// The name and the number at which it first fails.
    pub place: (String, u128),
    /// A period that the values have later, and how long a table must be to show it.
    pub later: Option<(String, u64)>,
}

/// Why no proof can be written for a game.
pub enum Obstacle {
    /// This part of the game or of an option is no constant, and no member of a family with one number.
    Summand(String),
    /// Two definitions that the file would need have this name.
    SharedName(String),
    /// This constant is not in canonical form.
    Constant(String),
    /// The values rise, and are neither nimbers nor numbers with a small denominator.
    RisingValues,
    TooManyValues {
        most: usize,
    },
    TooManyFamilies {
        most: usize,
    },
}

/// A problem with one entry of a table.
pub struct AtEntry {
    problem: Problem,
    /// Such as `m = 2, n = 3`.
    place: String,
}

impl AtEntry {
    pub fn new(problem: Problem, axes: &[Axis], numbers: &[u64]) -> AtEntry {
        let equations = axes.iter().zip(numbers).map(|(axis, number)| format!("{} = {number}", axis.name));
        AtEntry { problem, place: equations.collect::<Vec<_>>().join(", ") }
    }
}

impl Explain for TableError {
    fn status(&self) -> Status {
        match self {
            Self::AxisCount(_) | Self::NotAName(_) | Self::NameTwice(_) | Self::Backward(_) => Status::Error,
            Self::PeriodOfGrid | Self::ProofOfOutcomes => Status::Error,
            Self::UnusedName(_) => Status::Valid,
            Self::NoPeriod { .. } | Self::Unprovable(_) | Self::Unchecked { .. } => Status::Incomplete,
            Self::FalsePeriod(_) => Status::Rejected,
        }
    }

    fn message(&self, _: &Context) -> Message {
        let quoted = |name: &str| format!("`{}`", clipped(name, LONGEST_NAME));
        match self {
            Self::AxisCount(count) => {
                Message::new("E1301", format!("a table takes one `--for`, or two for a grid, and this has {count}"))
            }
            Self::NotAName(name) => Message::new("E1301", format!("{} cannot be the name of a number", quoted(name)))
                .note("a name begins with a letter, and is no reserved word; `v` is the game down")
                .help("write the range as in `--for n=0..96`"),
            Self::NameTwice(name) => Message::new("E1301", format!("both `--for` have the name {}", quoted(name))),
            Self::Backward(Axis { name, first, last }) => {
                Message::new("E1301", format!("the range {first}..{last} ends before it begins"))
                    .help(format!("write `--for {}={last}..{first}`", clipped(name, LONGEST_NAME)))
            }
            Self::PeriodOfGrid => {
                Message::new("E1302", "a grid has no period; `--period` and `--proof` take one `--for`")
                    .help("to ask about one row, write its number in the game")
            }
            Self::ProofOfOutcomes => Message::new("E1302", "`--proof` proves values, and this table holds outcomes")
                .help("leave out `--of outcome`; the values decide the outcomes"),
            Self::UnusedName(name) => {
                Message::new("W1303", format!("{} does not occur in the game, so it changes nothing", quoted(name)))
            }
            Self::NoPeriod { game, last } => {
                Message::new("E1304", format!("there is no period to prove: {} shows none up to {last}", quoted(game)))
                    .help("a longer table may show one")
            }
            Self::FalsePeriod(false_period) => {
                let FalsePeriod { game, period, place: (name, number), later } = &**false_period;
                let message =
                    Message::new("E1305", format!("the period of {} fails at {name} = {number}", quoted(game)))
                        .note(format!("before that, the values have {period}"));
                match later {
                    Some((period, last)) => message.help(format!("`--for {name}=0..{last}` shows {period}")),
                    None => message,
                }
            }
            Self::Unprovable(obstacle) => unprovable(obstacle, quoted),
            Self::Unchecked { limit, period } => Message::new(limit.code, &limit.message)
                .note(format!("the kernel was checking the proof of {period}"))
                .notes(limit.notes.iter().cloned()),
        }
    }
}

fn unprovable(obstacle: &Obstacle, quoted: impl Fn(&str) -> String) -> Message {
    let message = |reason: &str| Message::new("E1306", format!("no proof can be written, as {reason}"));
    match obstacle {
        Obstacle::Summand(game) => message(&format!("{} is not made of families with one number", quoted(game)))
            .note(
                "`--proof` takes `kayles(n)`, `octal(CODE, n)`, `nim(n)`, `domineering(1, n)` and `domineering(n, 1)`",
            )
            .note("it also takes your own families in which one number varies, and sums of all these"),
        Obstacle::SharedName(name) => {
            message(&format!("it needs two definitions of {}", quoted(name))).help("give yours another name")
        }
        Obstacle::Constant(game) => message(&format!("{} is not in canonical form", quoted(game)))
            .help("write its value in its place, as `cgtproof canon` gives it"),
        Obstacle::RisingValues => message("the values rise, and are not all nimbers or all numbers")
            .note("a number's denominator must be at most 64"),
        Obstacle::TooManyFamilies { most } => message(&format!("it needs theorems about more than {most} families")),
        Obstacle::TooManyValues { most } => {
            message(&format!("the values, with their positions and sums, are more than {most}"))
        }
    }
}

impl Explain for AtEntry {
    fn status(&self) -> Status {
        self.problem.status()
    }

    fn advice(&self, advisor: &mut Advisor, place: Option<&Place>) -> Advice {
        self.problem.advice(advisor, place)
    }

    fn message(&self, context: &Context) -> Message {
        let message = self.problem.message(context);
        Message { message: format!("at {}: {}", self.place, message.message), ..message }
    }
}
