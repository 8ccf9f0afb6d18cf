//! The least numbers that meet some formulas: counterexamples for messages, and the witnesses of `choose`.

mod search;
#[cfg(test)]
mod tests;

use crate::trusted::arithmetic::{Arithmetic, Comparison, Formula, Number, Variable};
use crate::trusted::budget::Limit;
use search::{Outcome, search};

/// The least values of `variables`, in dictionary order, at which all the formulas hold for some values of the others.
///
/// Where that depends on a product of variables, the formulas do hold at the values, but perhaps at lesser ones too.
pub fn least(
    arithmetic: &Arithmetic,
    variables: &[Variable],
    formulas: &[Formula],
) -> Result<Option<Vec<i128>>, Limit> {
    let formula = Formula::all(formulas.iter().cloned());
    match search(&formula, variables, None, arithmetic.budget())? {
        Outcome::Found(values) => return Ok(Some(values)),
        Outcome::Impossible => return Ok(None),
        Outcome::Unknown => {}
    }
    let answer = by_bisection(arithmetic, variables, formulas);
    if answer == Err(Limit::Undecidable) {
        for span in (0..14).map(|digits| 1 << digits) {
            if let Outcome::Found(values) = search(&formula, variables, Some(span), arithmetic.budget())? {
                return Ok(Some(values));
            }
        }
    }
    answer
}

/// Fixes the variables in turn, by asking the automata whether each can be at most so much.
fn by_bisection(
    arithmetic: &Arithmetic,
    variables: &[Variable],
    formulas: &[Formula],
) -> Result<Option<Vec<i128>>, Limit> {
    let never = Formula::constant(false);
    if arithmetic.entails(formulas, &never)? {
        return Ok(None);
    }
    let (mut facts, mut values) = (formulas.to_vec(), Vec::new());
    for variable in variables {
        let compared = |comparison, value| Formula::compare(&variable.into(), comparison, &Number::Constant(value));
        let exceeds =
            |bound| arithmetic.entails(&[&facts[..], &[compared(Comparison::AtMost, bound)]].concat(), &never);
        let (mut low, mut high) = (0, 0i128);
        while exceeds(high)? {
            low = high + 1;
            high = low.checked_add(high).ok_or(Limit::NumberTooLarge)?;
        }
        while low < high {
            let middle = low + (high - low) / 2;
            if exceeds(middle)? { low = middle + 1 } else { high = middle }
        }
        facts.push(compared(Comparison::Equal, low));
        values.push(low);
    }
    Ok(Some(values))
}
