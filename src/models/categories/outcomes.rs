//! The outcome lattice, as the paper tabulates it (4.7).

use OutcomeClass::{L, N, P, R};

use super::category::{Options, Refusal};
use super::thin::GameLattice;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum OutcomeClass {
    L,
    N,
    P,
    R,
}

impl OutcomeClass {
    pub const ALL: [OutcomeClass; 4] = [L, N, P, R];
}

pub struct Outcomes;

impl GameLattice for Outcomes {
    type Element = OutcomeClass;

    fn at_most(&self, a: &OutcomeClass, b: &OutcomeClass) -> Result<bool, Refusal> {
        Ok(a == b || *a == R || *b == L)
    }

    fn crosses_to(&self, a: &OutcomeClass, b: &OutcomeClass) -> Result<bool, Refusal> {
        Ok(!matches!((a, b), (L | P, P | R)))
    }

    fn braces(&self, options: &Options<OutcomeClass>) -> Result<OutcomeClass, Refusal> {
        let left_wins_first = options.left.iter().any(|option| matches!(option, L | P));
        let right_wins_first = options.right.iter().any(|option| matches!(option, R | P));
        Ok(match (left_wins_first, right_wins_first) {
            (true, true) => N,
            (true, false) => L,
            (false, true) => R,
            (false, false) => P,
        })
    }

    fn elements(&self, most: usize) -> Result<Option<Vec<OutcomeClass>>, Refusal> {
        Ok((OutcomeClass::ALL.len() <= most).then(|| OutcomeClass::ALL.to_vec()))
    }
}
