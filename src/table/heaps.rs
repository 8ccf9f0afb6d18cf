//! Recognizes the families that are octal games, subtraction games among them, whatever way they are written.

use std::sync::Arc;

use super::series::Section;
use crate::trusted::arithmetic::{Comparison, Formula, Number, Operator, Variable};
use crate::trusted::budget::Limit;
use crate::trusted::game::{Argument, GameError, Player, Qualifier, Shape, Values};
use crate::trusted::kernel::Kernel;

/// Bounds on the tokens that a move takes. A family that exceeds the last is not recognized.
const BOUNDS: [usize; 4] = [4, 16, 64, 1024];

/// Recognizing is optional, so it may spend only this much.
const MOST_WORK: u64 = 1_000_000;

/// Each player's octal code. Its digit at k says what may remain after taking k tokens.
pub type Codes = [Arc<[u8]>; 2];

/// A clause that leaves two heaps, of which either may be 0.
struct Splitting {
    qualifiers: Vec<Qualifier>,
    heaps: [Number; 2],
}

/// The size of a heap, and those of the two that a move leaves.
struct Sizes {
    before: Variable,
    after: [Number; 2],
}

pub fn codes_of(kernel: &Kernel, family: &Section) -> Result<Option<Codes>, GameError> {
    let both = || Ok(code_of(kernel, family, Player::Left)?.zip(code_of(kernel, family, Player::Right)?));
    match kernel.budget().capped(MOST_WORK, both).0 {
        Ok(codes) => Ok(codes.map(|(left, right)| [left.into(), right.into()])),
        Err(error @ GameError::Limit(Limit::Interrupted(_))) => Err(error),
        Err(_) => Ok(None),
    }
}

/// Reads a code off the small heaps, and has the arithmetic confirm it for all the others.
fn code_of(kernel: &Kernel, family: &Section, player: Player) -> Result<Option<Vec<u8>>, GameError> {
    let games = kernel.games();
    let [before, first, second] = ["n", "a", "b"].map(|name| games.fresh_variable(&name.into()));
    let member = family.shape((&before).into());
    let sizes = Sizes { before, after: [(&first).into(), (&second).into()] };
    let mut splittings = Vec::new();
    for clause in games.simple_clauses(&member, player)? {
        let Some(heaps) = heaps_in(&clause.option, family) else { return Ok(None) };
        splittings.push(Splitting { qualifiers: clause.qualifiers, heaps });
    }
    let is_move = Formula::any(splittings.iter().map(|splitting| sizes.fit(splitting)));
    let Some(most_taken) = sizes.most_taken(kernel, &is_move)? else { return Ok(None) };

    let mut code = vec![0; most_taken + 1];
    for heap in 0..=most_taken as i128 + 2 {
        let mut values = Values { numbers: vec![(sizes.before.clone(), heap)], games: Vec::new() };
        for Splitting { qualifiers, heaps } in &splittings {
            games.for_each_way(qualifiers, &mut values, &mut |values| {
                let after = [games.evaluate_number(&heaps[0], values)?, games.evaluate_number(&heaps[1], values)?];
                let taken = usize::try_from(heap.saturating_sub(after[0]).saturating_sub(after[1]));
                if let Some(digit) = taken.ok().and_then(|taken| code.get_mut(taken)) {
                    *digit |= 1 << after.iter().filter(|&&size| size > 0).count();
                }
                Ok(())
            })?;
        }
    }
    // The heap 0 must be the game 0.
    if code[0] & 3 != 0 {
        return Ok(None);
    }
    code.truncate(code.iter().rposition(|&digit| digit != 0).map_or(1, |last| last + 1));
    let is_in_code = sizes.are_allowed_by(&code);
    let agree = Formula::all([is_move.clone().implies(is_in_code.clone()), is_in_code.implies(is_move)]);
    Ok(kernel.arithmetic().entails(&[], &agree)?.then_some(code))
}

fn heaps_in(option: &Shape, section: &Section) -> Option<[Number; 2]> {
    let size = |summand: &Shape| match summand {
        Shape::Call(_, arguments) => match arguments.get(section.fixed[0].len())? {
            Argument::Number(size) if *summand == section.shape(size.clone()) => Some(size.clone()),
            _ => None,
        },
        _ => (*summand == Shape::ZERO).then_some(Number::ZERO),
    };
    match option.summands() {
        [only] => Some([size(only)?, Number::ZERO]),
        [first, second] => Some([size(first)?, size(second)?]),
        _ => None,
    }
}

impl Sizes {
    fn taken(&self) -> Number {
        self.after.iter().fold((&self.before).into(), |rest, size| Number::binary(Operator::Minus, rest, size.clone()))
    }

    fn most_taken(&self, kernel: &Kernel, is_move: &Formula) -> Result<Option<usize>, Limit> {
        for bound in BOUNDS {
            let is_bounded = Formula::compare(&self.taken(), Comparison::AtMost, &Number::Constant(bound as i128));
            if kernel.arithmetic().entails(std::slice::from_ref(is_move), &is_bounded)? {
                return Ok(Some(bound));
            }
        }
        Ok(None)
    }

    /// That the clause has a move to these sizes, in either order.
    fn fit(&self, Splitting { qualifiers, heaps }: &Splitting) -> Formula {
        let equal = |after: usize, heap: usize| Formula::compare(&self.after[after], Comparison::Equal, &heaps[heap]);
        let leaves = Formula::any([0, 1].map(|first| Formula::all([equal(0, first), equal(1, 1 - first)])));
        qualifiers.iter().rfold(leaves, |rest, qualifier| match qualifier {
            Qualifier::Below(variable, bound) => Formula::exists(
                variable,
                Formula::all([Formula::compare(&variable.into(), Comparison::Less, bound), rest]),
            ),
            Qualifier::If(condition) => Formula::all([condition.clone(), rest]),
            Qualifier::Among(..) | Qualifier::Options(..) => unreachable!("the clause is simple, and has no game"),
        })
    }

    fn are_allowed_by(&self, code: &[u8]) -> Formula {
        let [first, second] = self.after.each_ref().map(|size| Formula::compare(&Number::ZERO, Comparison::Less, size));
        let (both, some) = (Formula::all([first.clone(), second.clone()]), Formula::any([first, second]));
        let by_heaps_left = [some.clone().negated(), Formula::all([some, both.clone().negated()]), both];
        Formula::any(by_heaps_left.into_iter().enumerate().map(|(heaps, leaves_so_many)| {
            let amounts = (0..).zip(code).filter(|&(_, digit)| digit & 1 << heaps != 0);
            let takes = amounts.map(|(amount, _)| Formula::equal(&self.taken(), &Number::Constant(amount)));
            Formula::all([leaves_so_many, Formula::any(takes)])
        }))
    }
}
