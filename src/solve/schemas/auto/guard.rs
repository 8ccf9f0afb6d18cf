//! Conditions in a tidy form, and the witnesses that their equations settle.

use super::numbers::{Linear, isolate, tidy};
use crate::graph::walk::deeper;
use crate::strategy::variables::in_formula;
use crate::trusted::arithmetic::{Comparison, Formula, Number, Variable};
use crate::trusted::game::{Argument, GameError, Games};
use crate::trusted::induction::Substitution;

/// Conditions that must all hold. The numbers in each have values where those before it hold.
#[derive(Clone, Default, PartialEq)]
pub struct Guard(pub Vec<Formula>);

/// Some variables with their values, each of which may use the variables after it.
pub type Solution = Vec<(Variable, Number)>;

impl Guard {
    pub fn and(mut self, formula: &Formula) -> Guard {
        for part in conjuncts(tidy_formula(formula, true)) {
            for part in conjuncts(tidy_formula(&part.defined(), true)).into_iter().chain([part]) {
                if !self.0.contains(&part) {
                    self.0.push(part);
                }
            }
        }
        self
    }

    pub fn with(&self, other: &Guard) -> Guard {
        Guard(self.0.iter().chain(other.0.iter().filter(|part| !self.0.contains(part))).cloned().collect())
    }

    /// `None` if it is plainly false, or has a quantifier and so cannot be written.
    pub fn usable(self) -> Option<Guard> {
        self.0.iter().all(|part| part.as_constant().is_none() && !is_quantified(part)).then_some(self)
    }

    pub fn formula(&self) -> Formula {
        Formula::all(self.0.iter().cloned())
    }

    pub fn put(&self, substitution: &Substitution) -> Result<Guard, GameError> {
        self.0.iter().try_fold(Guard::default(), |guard, part| Ok(guard.and(&substitution.formula(part)?)))
    }

    /// Takes each variable that an equation settles out of `unknowns`, and puts its value in.
    pub fn solve(&mut self, games: &Games, unknowns: &mut Vec<Variable>) -> Result<Solution, GameError> {
        let mut solution = Solution::new();
        while let Some((place, value)) = self.settled(unknowns) {
            let variable = unknowns.remove(place);
            let substitution = Substitution::partial(games).with(&variable, Argument::Number(value.clone()));
            *self = Guard::default().and(&value.natural()).with(&self.put(&substitution)?);
            solution.push((variable, value));
        }
        Ok(solution)
    }

    /// The shortest value comes first, and then the latest unknown.
    fn settled(&self, unknowns: &[Variable]) -> Option<(usize, Number)> {
        let equations = self.0.iter().filter_map(|part| match part {
            Formula::Compare(Comparison::Equal, sides) => Some(sides),
            _ => None,
        });
        let values = equations.flat_map(|sides| {
            let value_of = |(place, unknown)| Some((place, isolate(unknown, &sides[0], &sides[1])?));
            unknowns.iter().enumerate().rev().filter_map(value_of)
        });
        values.min_by_key(|(_, value)| matches!(value, Number::Binary(..)))
    }
}

fn conjuncts(formula: Formula) -> Vec<Formula> {
    match formula {
        Formula::And(parts) => parts.to_vec(),
        _ => vec![formula],
    }
}

pub fn is_quantified(formula: &Formula) -> bool {
    deeper(|| match formula {
        Formula::Compare(..) => false,
        Formula::Not(inner) => is_quantified(inner),
        Formula::And(parts) | Formula::Or(parts) => parts.iter().any(is_quantified),
        Formula::Exists(..) => true,
    })
}

/// That the formula has this truth, with `not` pushed inward. It means the same wherever its numbers have values.
pub fn tidy_formula(formula: &Formula, truth: bool) -> Formula {
    let signed = |formula: Formula| if truth { formula } else { formula.negated() };
    deeper(|| match formula {
        Formula::Compare(Comparison::Equal, sides) => signed(equation(&sides[0], &sides[1])),
        Formula::Compare(comparison, sides) if truth => {
            inequality(&sides[0], *comparison == Comparison::Less, &sides[1])
        }
        Formula::Compare(comparison, sides) => inequality(&sides[1], *comparison == Comparison::AtMost, &sides[0]),
        Formula::Not(inner) => tidy_formula(inner, !truth),
        Formula::And(parts) | Formula::Or(parts) => {
            let is_and = matches!(formula, Formula::And(_)) == truth;
            let mut kept: Vec<Formula> = Vec::new();
            for part in parts.iter().map(|part| tidy_formula(part, truth)) {
                let inner = match (&part, is_and) {
                    (Formula::And(inner), true) | (Formula::Or(inner), false) => inner.to_vec(),
                    _ => vec![part],
                };
                for part in inner {
                    if !kept.contains(&part) {
                        kept.push(part);
                    }
                }
            }
            if is_and { Formula::all(kept) } else { Formula::any(kept) }
        }
        Formula::Exists(variable, body) => {
            let parts: Option<Vec<Formula>> =
                conjuncts(tidy_formula(body, true)).iter().map(|part| at_zero(variable, part)).collect();
            parts.map_or_else(|| signed(formula.clone()), |parts| tidy_formula(&Formula::all(parts), truth))
        }
    })
}

/// The formula with 0 for the variable, if it only bounds that from above: then 0 is a witness if any number is.
fn at_zero(variable: &Variable, formula: &Formula) -> Option<Formula> {
    if !in_formula(formula).contains(variable) {
        return Some(formula.clone());
    }
    let Formula::Compare(comparison @ (Comparison::Less | Comparison::AtMost), sides) = formula else { return None };
    let mut excess = Linear::difference(&sides[0], &sides[1])?;
    excess.terms.retain(|(times, term)| *times < 0 || *term != Number::from(variable));
    Some(Formula::compare(&excess.number(), *comparison, &Number::ZERO)).filter(|at| !in_formula(at).contains(variable))
}

fn equation(left: &Number, right: &Number) -> Formula {
    let Some(excess) = Linear::difference(left, right) else { return Formula::equal(&tidy(left), &tidy(right)) };
    let lack = excess.negated();
    if [&excess, &lack].iter().any(|side| side.only_adds() && side.constant > 0) {
        return Formula::constant(false);
    }
    let (left, right) = (excess.positive_part(), lack.positive_part());
    let (left, right) = if left.terms.is_empty() { (right, left) } else { (left, right) };
    Formula::equal(&left.number(), &right.number())
}

fn inequality(left: &Number, is_strict: bool, right: &Number) -> Formula {
    let Some(mut excess) = Linear::difference(left, right) else {
        return Formula::compare(left, if is_strict { Comparison::Less } else { Comparison::AtMost }, right);
    };
    // It now says that the excess is at most 0.
    excess.constant += i128::from(is_strict);
    if excess.negated().only_adds() && excess.constant <= 0 {
        return Formula::constant(true);
    } else if excess.only_adds() && excess.constant >= 0 {
        return equation(&excess.number(), &Number::ZERO);
    }
    let comparison = if excess.constant == 1 { Comparison::Less } else { Comparison::AtMost };
    excess.constant -= i128::from(comparison == Comparison::Less);
    Formula::compare(&excess.positive_part().number(), comparison, &excess.negated().positive_part().number())
}
