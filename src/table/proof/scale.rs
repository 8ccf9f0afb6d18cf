//! The family that a theorem gives its values in, and how a proof writes their order, sums and negatives.

use super::listed::Listed;
use super::{functions, lemmas};
use crate::elaborate::Program;
use crate::solve::{Solver, ValueId};
use crate::table::period::Height;
use crate::trusted::game::{Dyadic, GameError, Player};

/// Numbers with larger denominators than 2 to this power are listed like any other values.
pub const FINEST: u32 = 6;

pub enum Scale {
    /// `Nim(k)`
    Nimbers,
    /// `Int(k)` if they are good for Left, and `-Int(k)` if for Right.
    Integers(Player),
    /// `Number(p, q)`, which is p - q over 2 to this power.
    Numbers(u32),
    /// `Value(k)`
    Listed(Listed),
}

/// What the options of the families are made with.
#[derive(Clone, Copy)]
pub struct Needs {
    pub most_summands: usize,
    pub negatives: bool,
}

/// The arguments of the scale's family, as text.
pub type Arguments = Vec<String>;

/// One part of an equation between a game and its value.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Part {
    ToValue = 1,
    FromValue = 2,
}

impl Part {
    pub fn other(self) -> Part {
        if self == Part::ToValue { Part::FromValue } else { Part::ToValue }
    }
}

impl Scale {
    /// The simplest that holds these values, and all that they become as periods add these rises.
    pub fn choose(
        solver: &mut Solver,
        values: &[ValueId],
        rises: &[Height],
        needs: Needs,
    ) -> Result<Option<Scale>, GameError> {
        let literals: Option<Vec<Height>> =
            values.iter().map(|&value| solver.values.as_literal(value).map(Height::of)).collect();
        if let Some(heights) = literals.map(|literals| [&literals, rises].concat()) {
            let all = |holds: &dyn Fn(&Height) -> bool| heights.iter().all(|height| height.ups == 0 && holds(height));
            let exponent = heights.iter().map(|height| height.number.exponent()).max().unwrap_or(0);
            let are_numbers = all(&|height| height.nimber == 0);
            let are_plain_integers = are_numbers && exponent == 0 && !needs.negatives;
            if all(&|height| height.number == Dyadic::ZERO) {
                return Ok(Some(Scale::Nimbers));
            } else if are_plain_integers && all(&|height| height.number >= Dyadic::ZERO) {
                return Ok(Some(Scale::Integers(Player::Left)));
            } else if are_plain_integers && all(&|height| height.number <= Dyadic::ZERO) {
                return Ok(Some(Scale::Integers(Player::Right)));
            } else if are_numbers && exponent <= FINEST {
                return Ok(Some(Scale::Numbers(exponent)));
            }
        }
        if rises.iter().any(|&rise| rise != Height::ZERO) {
            return Ok(None);
        }
        Ok(Listed::new(solver, values, needs)?.map(Scale::Listed))
    }

    /// The arguments at which the scale's family has this value.
    pub fn place(&self, solver: &Solver, value: ValueId) -> Vec<u128> {
        match self {
            Scale::Listed(listed) => vec![listed.number_of(value) as u128],
            _ => self.rise(Height::of(solver.values.as_literal(value).expect("the scale was chosen to hold it"))),
        }
    }

    /// What a rise adds to the arguments.
    pub fn rise(&self, rise: Height) -> Vec<u128> {
        let numerator = |exponent| rise.number.floor_over(exponent).expect("a number leaves room for `FINEST`");
        match *self {
            Scale::Nimbers => vec![rise.nimber.unsigned_abs().into()],
            Scale::Integers(_) => vec![numerator(0).unsigned_abs()],
            Scale::Numbers(exponent) => {
                vec![numerator(exponent).max(0).unsigned_abs(), numerator(exponent).min(0).unsigned_abs()]
            }
            Scale::Listed(_) => vec![0],
        }
    }

    /// As many of these names as the family has parameters.
    pub fn each_parameter<'a>(&self, names: [&'a str; 2]) -> impl Iterator<Item = &'a str> {
        names.into_iter().take(if matches!(self, Scale::Numbers(_)) { 2 } else { 1 })
    }

    pub fn has_options(&self, player: Player) -> bool {
        !matches!(*self, Scale::Integers(favoured) if favoured != player)
    }

    pub fn game(&self, value: &Arguments) -> String {
        let family = match self {
            Scale::Nimbers => "Nim",
            Scale::Integers(Player::Left) => "Int",
            Scale::Integers(Player::Right) => "-Int",
            Scale::Numbers(_) => "Number",
            Scale::Listed(_) => "Value",
        };
        format!("{family}({})", value.join(", "))
    }

    pub fn sum(&self, first: &Arguments, second: &Arguments) -> Arguments {
        let combine = |(first, second)| match self {
            Scale::Nimbers => format!("{first} xor {second}"),
            Scale::Integers(_) | Scale::Numbers(_) => format!("{first} + {second}"),
            Scale::Listed(_) => format!("Sum({first}, {second})"),
        };
        first.iter().zip(second).map(combine).collect()
    }

    pub fn negative(&self, value: &Arguments) -> Arguments {
        match self {
            Scale::Listed(_) => vec![format!("Minus({})", value[0])],
            _ => value.iter().rev().cloned().collect(),
        }
    }

    /// The condition that one value is at least as good as another, for a player who has options on this scale.
    pub fn is_as_good(&self, value: &Arguments, other: &Arguments, player: Player) -> String {
        let [lower, upper] = if player == Player::Left { [other, value] } else { [value, other] };
        match self {
            Scale::Nimbers => format!("{} = {}", value[0], other[0]),
            Scale::Integers(_) => format!("{} >= {}", value[0], other[0]),
            Scale::Numbers(_) => format!("{} + {} <= {} + {}", lower[0], upper[1], upper[0], lower[1]),
            Scale::Listed(_) => format!("Order({}, {}) = 1", lower[0], upper[0]),
        }
    }

    /// The arrow between two values of which the first is at most the second. Nimbers need none, as they are equal.
    pub fn at_most(&self, lower: &Arguments, upper: &Arguments) -> Option<String> {
        (!matches!(self, Scale::Nimbers)).then(|| self.order_lemma("at_most", lower, upper))
    }

    /// The cross-arrow between two values of which the second is not at most the first.
    pub fn less(&self, lower: &Arguments, upper: &Arguments) -> String {
        self.order_lemma(if matches!(self, Scale::Nimbers) { "differ" } else { "less" }, lower, upper)
    }

    fn order_lemma(&self, name: &str, lower: &Arguments, upper: &Arguments) -> String {
        let (lower, upper) = (lower.join(", "), upper.join(", "));
        match self {
            Scale::Integers(Player::Right) => format!("-{name}<{upper}, {lower}>"),
            _ => format!("{name}<{lower}, {upper}>"),
        }
    }

    /// A part of the equation between the sum of two values and its value.
    pub fn add(&self, first: &Arguments, second: &Arguments, part: Part) -> String {
        let (sign, part) =
            if matches!(self, Scale::Integers(Player::Right)) { ("-", part.other()) } else { ("", part) };
        format!("{sign}add<{}, {}>.{}", first.join(", "), second.join(", "), part as u8)
    }

    /// The statements that define the family and prove what is needed of it.
    pub fn lemmas(&self, program: &mut Program, needs: Needs, ascii: bool) -> Result<Vec<String>, GameError> {
        let (order, sums, negatives) = match *self {
            Scale::Nimbers => (lemmas::NIMBERS.to_owned(), lemmas::NIMBER_SUMS, Some(lemmas::NIMBER_NEGATIVES)),
            Scale::Integers(_) => (lemmas::INTEGERS.to_owned(), lemmas::INTEGER_SUMS, None),
            Scale::Numbers(exponent) => {
                (steps(1 << exponent) + lemmas::NUMBERS, lemmas::NUMBER_SUMS, Some(lemmas::NUMBER_NEGATIVES))
            }
            Scale::Listed(ref listed) => return listed.lemmas(program, needs, ascii),
        };
        let mut statements = vec![order];
        statements.extend((needs.most_summands > 1).then(|| sums.to_owned()));
        statements.extend(negatives.filter(|_| needs.negatives).map(str::to_owned));
        Ok(statements)
    }
}

/// The functions that give the options of the numbers with this denominator.
fn steps(denominator: u32) -> String {
    let lowest_bits: Vec<u32> =
        (denominator..2 * denominator).map(|numerator| 1 << numerator.trailing_zeros()).collect();
    let (meaning, step) = match denominator {
        1 => ("p - q".to_owned(), "1".to_owned()),
        _ => {
            let difference = "(if p < q then q - p else p - q)";
            let step = format!("{}[{difference} mod {denominator}]", functions::list(&lowest_bits, 2));
            (format!("(p - q)/{denominator}"), step)
        }
    };
    format!(
        "# The number at p and q is {meaning}. A move changes p - q by its step, and Left may have none.\n\
         number Step(p, q) =\n  {step}\n\
         number Moves(p, q) = if p > q or Step(p, q) < {denominator} then 1 else 0\n"
    )
}
