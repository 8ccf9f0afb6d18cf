//! The options of a shape.

use super::Substitution;
use crate::trusted::budget::{DEEPEST, Limit, Resource};
use crate::trusted::game::{Argument, Clause, GameError, Games, Player, Qualifier, Shape, Undefined};

impl Games {
    /// Clauses that list `player`'s options in their order. The variables that they bind are fresh.
    pub fn clauses(&self, shape: &Shape, player: Player) -> Result<Vec<Clause>, GameError> {
        self.budget().nested(|| match shape {
            &Shape::Closed(game) => self
                .options(game, player)?
                .iter()
                .map(|&option| self.shape_of(option, &[]).map(Clause::plain))
                .collect(),
            Shape::Variable(_) => {
                let option = self.fresh_variable(&["x", "y"][player as usize].into());
                let qualifiers = vec![Qualifier::Options(option.clone(), player, shape.clone())];
                Ok(vec![Clause { qualifiers, option: Shape::Variable(option) }])
            }
            Shape::Call(family, arguments) => {
                let family = self.family(*family);
                let sides = &family.definition().ok_or(Undefined::IllFormed)?.sides;
                Substitution::of(self, &family.parameters, arguments)?.clauses(&sides[player as usize])
            }
            Shape::Braces(sides) => Substitution::partial(self).clauses(&sides[player as usize]),
            Shape::Negative(inner) => self.negated_clauses(&self.clauses(inner, player.opponent())?),
            Shape::Sum(parts) => {
                let mut clauses = Vec::new();
                for (place, part) in parts.iter().enumerate() {
                    for Clause { qualifiers, option } in self.clauses(part, player)? {
                        self.budget().spend(Resource::Steps, parts.len() as u64)?;
                        let option = Shape::sum(parts[..place].iter().chain([&option]).chain(&parts[place + 1..]));
                        clauses.push(Clause { qualifiers, option });
                    }
                }
                Ok(clauses)
            }
        })
    }

    /// The same options, perhaps in another order, by clauses that are *simple*: each `for` goes through the numbers
    /// below a bound, or through the options of a variable.
    pub fn simple_clauses(&self, shape: &Shape, player: Player) -> Result<Vec<Clause>, GameError> {
        self.simplified(self.clauses(shape, player)?)
    }

    pub(super) fn simplified(&self, mut pending: Vec<Clause>) -> Result<Vec<Clause>, GameError> {
        let mut simple = Vec::new();
        pending.reverse();
        'clauses: while let Some(clause) = pending.pop() {
            for (place, qualifier) in clause.qualifiers.iter().enumerate() {
                // Each thing that the variable may stand for, with the qualifiers that lead to it.
                let (variable, cases): (_, Vec<(Vec<Qualifier>, Argument)>) = match qualifier {
                    Qualifier::Below(..) | Qualifier::If(_) | Qualifier::Options(_, _, Shape::Variable(_)) => continue,
                    Qualifier::Among(variable, numbers) => (
                        variable,
                        numbers.iter().map(|number| (Vec::new(), Argument::Number(number.clone()))).collect(),
                    ),
                    Qualifier::Options(variable, player, parent) => {
                        let case = |inner: Clause| (inner.qualifiers, Argument::Game(inner.option));
                        (variable, self.clauses(parent, *player)?.into_iter().map(case).collect())
                    }
                };
                for (leading, argument) in cases.into_iter().rev() {
                    let mut substitution = Substitution::partial(self).with(variable, argument);
                    let rest = substitution.enter(&clause.qualifiers[place + 1..], &clause.option)?;
                    let qualifiers = [&clause.qualifiers[..place], &leading, &rest.qualifiers].concat();
                    if qualifiers.len() > DEEPEST as usize {
                        return Err(Limit::TooDeep.into());
                    }
                    self.budget().spend(Resource::Steps, qualifiers.len() as u64)?;
                    pending.push(Clause { qualifiers, option: rest.option });
                }
                continue 'clauses;
            }
            simple.push(clause);
        }
        Ok(simple)
    }
}
