//! When two shapes are the same form, and when one is an option of another.
//!
//! Each answer is a formula that is enough. Where it is false, the kernel only does not know.

use super::{Facts, Substitution};
use crate::trusted::arithmetic::{Comparison, Formula, Number, Variable};
use crate::trusted::budget::{Limit, Resource};
use crate::trusted::game::{Argument, Clause, GameError, GameId, Games, Player, Qualifier, Shape, Values};

type Answer = Result<Formula, GameError>;

/// How many moves deep two shapes that are written differently are compared option by option.
const MOVES_COMPARED: u32 = 6;

/// Both, without working out the second if the first is plainly false.
fn both(first: Formula, second: impl FnOnce() -> Answer) -> Answer {
    Ok(if first.as_constant() == Some(false) { first } else { Formula::all([first, second()?]) })
}

/// All of them, without working out any after one that is plainly false.
fn each(answers: impl Iterator<Item = Answer>) -> Answer {
    let mut parts = Vec::new();
    for answer in answers {
        match answer? {
            part if part.as_constant() == Some(false) => return Ok(part),
            part => parts.push(part),
        }
    }
    Ok(Formula::all(parts))
}

fn below(variable: &Variable, bound: &Number) -> Formula {
    Formula::compare(&variable.into(), Comparison::Less, bound)
}

/// The conditions that some qualifiers begin with, and the qualifiers after them.
fn leading_conditions(mut qualifiers: &[Qualifier]) -> (Formula, &[Qualifier]) {
    let mut conditions = Vec::new();
    while let [Qualifier::If(condition), rest @ ..] = qualifiers {
        conditions.push(condition.clone());
        qualifiers = rest;
    }
    (Formula::all(conditions), qualifiers)
}

impl Games {
    pub fn same_shapes(&self, a: &Shape, b: &Shape) -> Answer {
        self.same_to_depth(a, b, MOVES_COMPARED)
    }

    /// That two clauses list the same options, and bind their variables alike.
    pub(super) fn same_clauses(&self, a: &Clause, b: &Clause) -> Answer {
        self.same_clauses_to_depth(a, b, MOVES_COMPARED)
    }

    /// That `option` is one of `player`'s options in `game`.
    pub fn is_option(&self, facts: &Facts, game: &Shape, player: Player, option: &Shape) -> Answer {
        let clauses = self.simple_clauses(game, player)?;
        let cases = clauses.iter().map(|clause| self.gives(facts, &clause.qualifiers, &clause.option, option));
        Ok(Formula::any(cases.collect::<Result<Vec<_>, _>>()?))
    }

    /// That some way through the qualifiers makes `listed` the same form as `wanted`.
    fn gives(&self, facts: &Facts, qualifiers: &[Qualifier], listed: &Shape, wanted: &Shape) -> Answer {
        let Some((first, rest)) = qualifiers.split_first() else { return self.same_shapes(listed, wanted) };
        self.budget().nested(|| match first {
            Qualifier::If(condition) => both(condition.clone(), || self.gives(facts, rest, listed, wanted)),
            Qualifier::Below(variable, bound) => {
                Ok(Formula::exists(variable, both(below(variable, bound), || self.gives(facts, rest, listed, wanted))?))
            }
            Qualifier::Options(variable, player, Shape::Variable(parent)) => {
                let mut cases = Vec::new();
                for (known, _, _) in facts.options.iter().filter(|known| known.1 == *player && known.2 == *parent) {
                    let known = Argument::Game(Shape::Variable(known.clone()));
                    let clause = Substitution::partial(self).with(variable, known).enter(rest, listed)?;
                    cases.push(self.gives(facts, &clause.qualifiers, &clause.option, wanted)?);
                }
                Ok(Formula::any(cases))
            }
            Qualifier::Options(..) | Qualifier::Among(..) => Ok(Formula::constant(false)),
        })
    }

    /// The game that a shape is, if that depends on no variable.
    pub fn closed(&self, shape: &Shape) -> Result<Option<GameId>, GameError> {
        match Substitution::total(self).shape(shape).and_then(|shape| self.evaluate(&shape, &mut Values::default())) {
            Ok(game) => Ok(Some(game)),
            Err(GameError::Undefined(_) | GameError::Limit(Limit::NumberTooLarge)) => Ok(None),
            Err(error) => Err(error),
        }
    }

    fn same_to_depth(&self, a: &Shape, b: &Shape, depth: u32) -> Answer {
        if a == b {
            return Ok(Formula::constant(true));
        } else if let (Some(a), Some(b)) = (self.closed(a)?, self.closed(b)?) {
            return Ok(Formula::constant(self.same(a, b)?));
        }
        let same = |a: &Shape, b: &Shape| self.budget().nested(|| self.same_to_depth(a, b, depth));
        match (a, b) {
            (Shape::Sum(_), _) | (_, Shape::Sum(_)) => {
                let [a, b] = [a, b].map(|sum| sum.summands().iter().filter(|&part| *part != Shape::ZERO).cloned());
                self.aligned(&a.collect::<Vec<_>>(), &b.collect::<Vec<_>>(), &same, &|part| self.is_zero(part))
            }
            (Shape::Negative(a), b @ (Shape::Negative(_) | Shape::Closed(_)))
            | (b @ Shape::Closed(_), Shape::Negative(a)) => same(a, &self.negated(b)?),
            (Shape::Call(first, a), Shape::Call(second, b)) => {
                let literals = [first, second].map(|&family| self.family(family).literals());
                let is_one_family = first == second || literals[0].is_some() && literals[0] == literals[1];
                let arguments = a.iter().zip(b.iter()).map(|pair| match pair {
                    (Argument::Number(a), Argument::Number(b)) => Ok(Formula::equal(a, b)),
                    (Argument::Game(a), Argument::Game(b)) => same(a, b),
                    _ => Ok(Formula::constant(false)),
                });
                both(Formula::constant(is_one_family), || each(arguments))
            }
            (Shape::Closed(_) | Shape::Braces(_), _) | (_, Shape::Closed(_) | Shape::Braces(_)) => {
                match self.same_literal(a, b).or_else(|| self.same_literal(b, a)) {
                    Some(formula) => Ok(formula),
                    None => self.same_options(a, b, depth),
                }
            }
            _ => Ok(Formula::constant(false)),
        }
    }

    /// For a member of a family of literals, and a literal.
    fn same_literal(&self, call: &Shape, closed: &Shape) -> Option<Formula> {
        let (Shape::Call(family, arguments), &Shape::Closed(game)) = (call, closed) else { return None };
        let [Argument::Number(argument)] = &arguments[..] else { return None };
        let (literals, literal) = (self.family(*family).literals()?, self.as_literal(game)?);
        let numbers = [literal.number.as_integer(), Some(literal.star.into())].into_iter().flatten();
        let fitting = numbers.filter(|&number| literals.at(number) == Some(literal));
        Some(Formula::any(fitting.map(|number| Formula::equal(argument, &Number::Constant(number)))))
    }

    fn same_options(&self, a: &Shape, b: &Shape, depth: u32) -> Answer {
        // Two braces come to an end by themselves.
        let are_braces = matches!((a, b), (Shape::Braces(_), Shape::Braces(_)));
        let Some(depth) = depth.checked_sub(u32::from(!are_braces)) else { return Ok(Formula::constant(false)) };
        let side = |player| {
            let same = |a: &Clause, b: &Clause| self.same_clauses_to_depth(a, b, depth);
            let is_empty = |clause: &Clause| self.lists_nothing(vec![clause.clone()]);
            self.aligned(&self.clauses(a, player)?, &self.clauses(b, player)?, &same, &is_empty)
        };
        both(side(Player::Left)?, || side(Player::Right))
    }

    /// That two lists are the same, item by item, once the longer one has lost some items that count for nothing.
    fn aligned<T>(
        &self,
        a: &[T],
        b: &[T],
        same: &dyn Fn(&T, &T) -> Answer,
        is_nothing: &dyn Fn(&T) -> Answer,
    ) -> Answer {
        self.budget().spend(Resource::Steps, 1)?;
        if a.len() == b.len() {
            return each(a.iter().zip(b).map(|(a, b)| same(a, b)));
        }
        let (long, short) = if a.len() > b.len() { (a, b) } else { (b, a) };
        let rest = |short| self.budget().nested(|| self.aligned(&long[1..], short, same, is_nothing));
        let lost = both(is_nothing(&long[0])?, || rest(short))?;
        let Some((first, others)) = short.split_first() else { return Ok(lost) };
        Ok(Formula::any([both(same(&long[0], first)?, || rest(others))?, lost]))
    }

    fn is_zero(&self, shape: &Shape) -> Answer {
        if let Some(game) = self.closed(shape)? {
            return Ok(Formula::constant(self.option_counts(game)? == [0, 0]));
        }
        self.lists_nothing([self.clauses(shape, Player::Left)?, self.clauses(shape, Player::Right)?].concat())
    }

    fn lists_nothing(&self, clauses: Vec<Clause>) -> Answer {
        let is_empty = |clause: &Clause| {
            clause.qualifiers.iter().rfold(Formula::constant(false), |inner, qualifier| match qualifier {
                Qualifier::Below(variable, bound) => Formula::for_all(variable, below(variable, bound).implies(inner)),
                Qualifier::If(condition) => condition.clone().implies(inner),
                Qualifier::Options(..) => inner,
                Qualifier::Among(..) => Formula::constant(false),
            })
        };
        Ok(Formula::all(self.simplified(clauses)?.iter().map(is_empty)))
    }

    fn same_clauses_to_depth(&self, a: &Clause, b: &Clause, depth: u32) -> Answer {
        let ((a_if, a_rest), (b_if, b_rest)) = (leading_conditions(&a.qualifiers), leading_conditions(&b.qualifiers));
        // That they are the same after their first `for`, with this for the variable of each.
        let same_at = |a_variable, b_variable, given: Argument| {
            let a = Substitution::partial(self).with(a_variable, given.clone()).enter(&a_rest[1..], &a.option)?;
            let b = Substitution::partial(self).with(b_variable, given).enter(&b_rest[1..], &b.option)?;
            self.same_clauses_to_depth(&a, &b, depth)
        };
        let inside = self.budget().nested(|| match (a_rest.first(), b_rest.first()) {
            (None, None) => self.same_to_depth(&a.option, &b.option, depth),
            (Some(Qualifier::Below(j, m)), Some(Qualifier::Below(k, n))) => both(Formula::equal(m, n), || {
                Ok(Formula::for_all(j, below(j, m).implies(same_at(j, k, Argument::Number(j.into()))?)))
            }),
            (Some(Qualifier::Among(j, a)), Some(Qualifier::Among(k, b))) if a.len() == b.len() => {
                let entry = |(m, n)| both(Formula::equal(m, n), || same_at(j, k, Argument::Number(m.clone())));
                each(a.iter().zip(b).map(entry))
            }
            (Some(Qualifier::Options(x, p, g)), Some(Qualifier::Options(y, q, h))) if p == q => {
                both(self.same_to_depth(g, h, depth)?, || same_at(x, y, Argument::Game(Shape::Variable(x.clone()))))
            }
            _ => Ok(Formula::constant(false)),
        })?;
        Ok(Formula::all([a_if.clone().implies(b_if.clone()), b_if.implies(a_if.clone()), a_if.implies(inside)]))
    }
}
