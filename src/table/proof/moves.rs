//! The families that a proof is about, as far as it needs to know them.

use crate::solve::ValueId;

/// A family with the one parameter `n`.
pub struct Rules {
    /// The text of a member before its argument, and after it.
    pub around: [String; 2],
    /// Left's options and Right's.
    pub sides: [Vec<Moves>; 2],
    /// The words that give its theorem's measure, if that needs any.
    pub decreasing: String,
}

/// All the options of one shape.
#[derive(Clone)]
pub struct Moves {
    /// The argument of each is the variable that [`argument_name`](super::names::argument_name) gives its place.
    pub summands: Vec<Summand>,
    /// It is an option if one of these holds, for some values of the binders. None has an `or` outside parentheses,
    /// and an empty one always holds.
    pub conditions: Vec<String>,
    /// How many further variables the conditions have.
    pub binders: usize,
}

#[derive(Clone, PartialEq, Eq)]
pub enum Summand {
    /// With the family's place among those of the proof.
    Member { family: usize, is_negated: bool },
    /// A game in canonical form, with its text.
    Constant(ValueId, String),
}

/// Adds options to a side, with those of the same shape if it has some.
pub fn add_to(side: &mut Vec<Moves>, summands: Vec<Summand>, condition: String, binders: usize) {
    match side.iter_mut().find(|moves| moves.summands == summands) {
        Some(moves) => {
            moves.conditions.push(condition);
            moves.binders = moves.binders.max(binders);
        }
        None => side.push(Moves { summands, conditions: vec![condition], binders }),
    }
}
