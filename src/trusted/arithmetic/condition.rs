//! Conditions on tracks. Each kind is one construction on automata.

use super::Comparison;
use super::automaton::{Automaton, Track, Tracks};
use super::linear::Linear;
use crate::trusted::budget::Limit;

/// What one node of a formula or a condition counts as, in transitions.
pub const NODE_COST: usize = 32;

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Condition {
    /// The sum compares so with 0.
    Compare(Linear, Comparison),
    /// The third is the `xor` of the first two.
    Xor([Track; 3]),
    /// The automaton accepts these as its tracks 0, 1, 2, and so on.
    Accepts(Automaton, Vec<Track>),
    Not(Box<Condition>),
    All(Vec<Condition>),
    /// Some values of these tracks meet all the conditions.
    Exists(Tracks, Vec<Condition>),
}

/// These leave out what is plainly true or false.
impl Condition {
    pub const TRUE: Condition = Condition::All(Vec::new());

    pub fn constant(truth: bool) -> Condition {
        if truth { Condition::TRUE } else { Condition::TRUE.negated() }
    }

    pub fn is_false(&self) -> bool {
        matches!(self, Condition::Not(inner) if **inner == Condition::TRUE)
    }

    pub fn compare(left: &Linear, comparison: Comparison, right: &Linear) -> Result<Condition, Limit> {
        let difference = left.plus(-1, right)?;
        if let Some(value) = difference.as_constant() {
            return Ok(Condition::constant(comparison.holds(value, 0)));
        }
        if difference.minimum().is_some_and(i128::is_positive) {
            return Ok(Condition::constant(false));
        }
        let always = |least| comparison != Comparison::Equal && comparison.holds(0, least);
        if right.plus(-1, left)?.minimum().is_some_and(always) {
            return Ok(Condition::TRUE);
        }
        Ok(Condition::Compare(difference, comparison))
    }

    pub fn equal(left: &Linear, right: &Linear) -> Result<Condition, Limit> {
        Condition::compare(left, Comparison::Equal, right)
    }

    pub fn at_most(left: &Linear, right: &Linear) -> Result<Condition, Limit> {
        Condition::compare(left, Comparison::AtMost, right)
    }

    pub fn negated(self) -> Condition {
        match self {
            Condition::Not(inner) => *inner,
            _ => Condition::Not(Box::new(self)),
        }
    }

    pub fn all(parts: impl IntoIterator<Item = Condition>) -> Condition {
        let parts: Vec<Condition> = parts.into_iter().flat_map(Condition::conjuncts).collect();
        match <[Condition; 1]>::try_from(parts) {
            Ok([only]) => only,
            Err(parts) if parts.iter().any(Condition::is_false) => Condition::constant(false),
            Err(parts) => Condition::All(parts),
        }
    }

    pub fn any(parts: impl IntoIterator<Item = Condition>) -> Condition {
        Condition::all(parts.into_iter().map(Condition::negated)).negated()
    }

    pub fn implies(self, conclusion: Condition) -> Condition {
        Condition::any([self.negated(), conclusion])
    }

    pub fn conjuncts(self) -> Vec<Condition> {
        match self {
            Condition::All(parts) => parts,
            _ => vec![self],
        }
    }

    /// Those that it depends on.
    pub fn tracks(&self) -> Tracks {
        match self {
            Condition::Compare(sum, _) => sum.tracks(),
            Condition::Xor(tracks) => Tracks::from(*tracks),
            Condition::Accepts(automaton, names) => automaton.tracks.iter().map(|&track| names[track]).collect(),
            Condition::Not(inner) => inner.tracks(),
            Condition::All(parts) => Condition::tracks_of(parts),
            Condition::Exists(hidden, parts) => &Condition::tracks_of(parts) - hidden,
        }
    }

    fn tracks_of(parts: &[Condition]) -> Tracks {
        let mut tracks = Tracks::new();
        for part in parts {
            tracks.extend(part.tracks());
        }
        tracks
    }

    /// What a copy of it counts as, in transitions.
    pub fn cost(&self) -> usize {
        match self {
            Condition::Not(inner) => inner.cost(),
            Condition::All(parts) | Condition::Exists(_, parts) => parts.iter().map(Condition::cost).sum(),
            _ => NODE_COST,
        }
    }
}
