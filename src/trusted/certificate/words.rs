//! The verifier's own way to write games and faults, so that what it prints owes nothing to the rest of the tool.

use std::cell::RefCell;
use std::rc::Rc;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};
use unicode_normalization::char::is_combining_mark;

use super::{CertificateError, Place};
use crate::trusted::game::{Form, GameError, GameId, Games, Mark, Player, Undefined, Value};
use crate::trusted::induction::SchemaError;
use crate::trusted::kernel::{CycleError, KernelError, Kind, MisereError, Sequent};

/// A game is written out only if that takes no more than this many positions.
const MOST_POSITIONS: usize = 40;
const LONGEST_ATOM: usize = 100;

/// Nothing but a name can pass for one, so no text of a certificate can pose as a verdict or as a number.
pub fn is_name(name: &str) -> bool {
    name.starts_with(|first: char| first == '_' || first.is_alphabetic())
        && name.chars().all(|next| next.is_alphanumeric() || "_'".contains(next) || is_combining_mark(next))
}

/// `p` for `p.1` and `p.2`, the two parts of a proof or a hypothesis such as `p : G = H`.
pub fn without_part(name: &str) -> &str {
    name.strip_suffix(".1").or_else(|| name.strip_suffix(".2")).unwrap_or(name)
}

/// The name of a variable, a function or a family. It stands between ‹ and › if it could be taken for something else.
pub fn distinct(name: &str) -> String {
    const WORDS: &str = "if then else for in left right not and or exists xor div mod min max nat games \
        domineering kayles octal toads_and_frogs clobber nogo fox_and_geese hackenbush amazons konane cram \
        elephants_and_rhinos toppling_dominoes col snort";
    let could_be_downs =
        name.starts_with('v') && name.trim_start_matches('v').bytes().all(|next| next.is_ascii_digit());
    let is_plain = name.is_ascii() && !could_be_downs && !WORDS.split(' ').any(|word| word == name);
    if is_plain { name.to_owned() } else { format!("‹{name}›") }
}

/// A longer word could be a built-in game's name. These four letters could be downs, a loop's variable, or digits.
fn is_plainly_an_atom(name: &str) -> bool {
    let letter = name.trim_end_matches(|last: char| last.is_ascii_digit() || last == '\'');
    letter.len() == 1 && !"vXOl".contains(letter)
}

/// An operation without a result is a mistake at `place`.
pub fn undefined(rejection: CertificateError, place: Place) -> CertificateError {
    let CertificateError::Game(GameError::Undefined(undefined)) = rejection else { return rejection };
    let reason = match undefined {
        Undefined::Inverse => "`unit` and `counit` take a game without loops",
        Undefined::LoopOrAtom => "a family or a theorem meets a game with a loop or an atom",
        Undefined::NoValue => "an argument or an operand may be negative, or an index outside its table",
        Undefined::IllFormed => "a variable is not bound, an argument does not fit, or a family is not defined yet",
        _ => "two loopy games may be added only if all their loops are draws, or all have one winner",
    };
    CertificateError::Refused(place, reason.to_owned())
}

/// The kernel has refused `what`, which is at `place`.
pub fn schema_error(error: SchemaError, what: &str, place: Place) -> CertificateError {
    let reason = match error {
        SchemaError::Game(error) => return undefined(error.into(), place),
        SchemaError::WrongKind => "a step proves the other kind of sequent",
        SchemaError::Differ => "two games need not be the same form",
        SchemaError::NotAnOption => "a move need not be an option",
        SchemaError::WrongClauses => "the replies are not one for each clause",
        SchemaError::Reachable => "a place that is called impossible can be reached",
        SchemaError::NothingToChoose => "the numbers that are chosen need not exist",
        SchemaError::ConditionFails => "a theorem is used where its condition need not hold",
        SchemaError::NotSmaller => "a use within a cycle need not make the measure smaller",
        SchemaError::NotAccepted => "it uses something that is not accepted yet, or gives it the wrong proofs",
        SchemaError::NotNormalPlay => "theorems are about normal play",
    };
    CertificateError::Refused(place, format!("{what} fails: {reason}"))
}

/// The names of the functions and families that have been written.
pub type Mentions = RefCell<IndexSet<Rc<str>, FxBuildHasher>>;

pub struct Words<'a> {
    pub games: &'a Games,
    /// An entry of each game.
    entries: &'a RefCell<FxHashMap<GameId, u32>>,
    mentions: &'a Mentions,
    room: usize,
    /// The positions of loops that are being written, each with whether it has come round again.
    open: Vec<(GameId, bool)>,
}

impl<'a> Words<'a> {
    pub fn new(games: &'a Games, entries: &'a RefCell<FxHashMap<GameId, u32>>, mentions: &'a Mentions) -> Self {
        Words { games, entries, mentions, room: 0, open: Vec::new() }
    }

    pub fn mention(&self, name: &Rc<str>) -> String {
        self.mentions.borrow_mut().insert(name.clone());
        distinct(name)
    }

    pub fn sequent(&mut self, Sequent { kind, source, target }: Sequent) -> String {
        format!("{} {} {}", self.game(source), if kind == Kind::Arrow { "->" } else { "~>" }, self.game(target))
    }

    pub fn game(&mut self, game: GameId) -> String {
        (self.room, self.open) = (MOST_POSITIONS, Vec::new());
        self.written(game).unwrap_or_else(|| match self.entries.borrow().get(&game) {
            Some(entry) => format!("games[{entry}]"),
            None => "a large game".to_owned(),
        })
    }

    fn written(&mut self, game: GameId) -> Option<String> {
        self.room = self.room.checked_sub(1)?;
        Some(match self.games.form(game).clone() {
            Form::Atom(name) if name.len() > LONGEST_ATOM => return None,
            Form::Loop(system, _) if system.nodes.len() > MOST_POSITIONS => return None,
            Form::Instance(_, arguments) if arguments.len() > MOST_POSITIONS => return None,
            Form::Literal(literal) => literal.to_string(),
            Form::Atom(name) if is_plainly_an_atom(&name) => name.to_string(),
            Form::Atom(name) => format!("‹{name}›"),
            Form::Variable { name, .. } => return (name.len() <= LONGEST_ATOM).then(|| format!("‹{name}›")),
            Form::Instance(family, arguments) => {
                let argument = |value: &Value| match *value {
                    Value::Number(number) => Some(number.to_string()),
                    Value::Game(game) => self.written(game),
                };
                let arguments = arguments.iter().map(argument).collect::<Option<Vec<_>>>()?;
                format!("{}({})", self.mention(&self.games.family(family).name), arguments.join(", "))
            }
            Form::Position(board) => board.to_string(),
            Form::Sum(parts) => self.list(&parts, " + ")?,
            Form::Negative(inner) => format!("-{}", self.written(inner)?),
            Form::Loop(system, _) => {
                let winners =
                    || system.nodes.iter().map(|node| node.mark.priority(Player::Left)).filter_map(Mark::winner);
                let label = match winners().next()? {
                    _ if self.games.mark(game) == Mark::Draw => None,
                    // Which of two labels is the outer one would depend on where the writing began.
                    winner if winners().any(|other| other != winner) => {
                        return None;
                    }
                    winner => Some(if winner == Player::Left { 'ν' } else { 'μ' }),
                };
                self.position_of_loop(game, label)?
            }
            _ => self.braces(game)?,
        })
    }

    fn position_of_loop(&mut self, game: GameId, label: Option<char>) -> Option<String> {
        if let Some(depth) = self.open.iter().position(|&(open, _)| open == game) {
            self.open[depth].1 = true;
            return Some(format!("X{depth}"));
        }
        self.open.push((game, false));
        let (braces, (_, recurs)) = (self.braces(game)?, self.open.pop()?);
        Some(match label {
            _ if !recurs => braces,
            Some(label) => format!("{label}X{}.{braces}", self.open.len()),
            None => format!("X{}{braces}", self.open.len()),
        })
    }

    fn braces(&mut self, game: GameId) -> Option<String> {
        self.games.option_counts(game).ok().filter(|counts| counts[0] + counts[1] <= MOST_POSITIONS as u64)?;
        let [left, right] = self.games.sides(game).ok()?;
        Some(format!("{{{}|{}}}", self.list(&left, ", ")?, self.list(&right, ", ")?))
    }

    fn list(&mut self, games: &[GameId], separator: &str) -> Option<String> {
        Some(games.iter().map(|&game| self.written(game)).collect::<Option<Vec<_>>>()?.join(separator))
    }

    pub fn reason(&mut self, error: CycleError) -> Result<String, GameError> {
        let error = match error {
            CycleError::Refused(refused) => refused.error,
            CycleError::NoBody => return Ok("a `rec` has no body".to_owned()),
            CycleError::BeneathOperator => return Ok("a cycle of terms passes a combinator".to_owned()),
            CycleError::Loses(_) => return Ok("it allows an infinite play that Left does not survive".to_owned()),
        };
        Ok(match error {
            KernelError::Game(limit) => return Err(limit),
            KernelError::WrongKind => "this term proves the other kind of sequent".to_owned(),
            KernelError::Differ { expected, found } => {
                format!("{} is not the same form as {}", self.game(expected), self.game(found))
            }
            KernelError::Opaque(game) => format!("the moves of {} are unknown", self.game(game)),
            KernelError::NoSuchOption { game, owner, count } => {
                format!("{owner:?} has no such option in {}, where the last index is {count}", self.game(game))
            }
            KernelError::WrongCount { game, owner, count, found } => {
                format!("{owner:?}'s options in {} number {count}, and this term has {found} for them", self.game(game))
            }
            KernelError::OtherRegions([first, second]) => {
                format!("{} and {} have different regions", self.game(first), self.game(second))
            }
            KernelError::NoDissection(_) if self.games.convention().is_misere() => {
                "the law of dissection is false in misère play".to_owned()
            }
            KernelError::NoDissection([source, target]) => {
                format!("the law of dissection does not give {}", self.sequent(Sequent::arrow(source, target)))
            }
            KernelError::TwoCrosses => "both of its parts are cross-arrows".to_owned(),
            KernelError::Misere(MisereError::Outside { game, .. }) => {
                format!("{} is not known to lie in the universe", self.game(game))
            }
            KernelError::Misere(MisereError::Proviso { goal, .. } | MisereError::ProvisoAlwaysFails { goal, .. }) => {
                format!("the proviso fails for {}", self.sequent(goal))
            }
            KernelError::Misere(MisereError::Undecided(goal)) => {
                format!("the proviso for {} depends on an atom", self.sequent(goal))
            }
            KernelError::NoSuchHypothesis(_) => "it uses a hypothesis".to_owned(),
            KernelError::WrongArity { expected, found } => {
                format!("it has {found} parts, and its rule takes {expected}")
            }
            KernelError::NoInstance(_) => "its theorem does not hold at these arguments".to_owned(),
            KernelError::ConditionOnClosedStatement(_) => "a side condition depends on a variable".to_owned(),
        })
    }
}
