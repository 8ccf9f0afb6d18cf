//! Finds what the unknowns in a pattern must be for it to have the outline of a shape.
//!
//! A match only proposes. Whether the two are then the same form is a question for [`Games::same_shapes`].

use crate::graph::walk::deeper;
use crate::trusted::arithmetic::{Number, Operator, Variable};
use crate::trusted::budget::Resource;
use crate::trusted::game::{Argument, Clause, GameError, Games, Literals, Parameter, Player, Qualifier, Shape};
use crate::trusted::induction::Substitution;

/// Some unknowns, and what has been found for them so far.
#[derive(Clone)]
pub struct Match<'a> {
    games: &'a Games,
    unknowns: &'a [Parameter],
    found: Vec<Option<Argument>>,
    /// Whether an unknown game may stand for several summands, or for none.
    takes_sums: bool,
    /// Numbers in the pattern that are more than an unknown, each with the number in its place.
    equations: Vec<(Number, Number)>,
}

type Matches<'a> = Result<Vec<Match<'a>>, GameError>;

impl<'a> Match<'a> {
    /// For the arguments that a use leaves out. The unknowns must not occur in the shapes that they are matched with.
    pub fn of_arguments(games: &'a Games, unknowns: &'a [Parameter]) -> Self {
        Match { games, unknowns, found: vec![None; unknowns.len()], takes_sums: true, equations: Vec::new() }
    }

    /// For the names that a key binds, each to a number or to one summand.
    pub fn of_key(games: &'a Games, unknowns: &'a [Parameter]) -> Self {
        Match { takes_sums: false, ..Match::of_arguments(games, unknowns) }
    }

    /// What each unknown is. `n + 1` in the place of `m` gives `m - 1`, which may be negative.
    pub fn solution(&self) -> Vec<Option<Argument>> {
        let mut solved = self.clone();
        for _ in 0..self.unknowns.len() {
            for (pattern, number) in &self.equations {
                solved.solve(pattern, number.clone());
            }
        }
        solved.found
    }

    /// Every way in which the pattern fits, the likeliest first.
    pub fn shape(self, pattern: &Shape, shape: &Shape) -> Matches<'a> {
        if !self.occurs_in(pattern) {
            return Ok(vec![self]);
        }
        let matches = deeper(|| self.clone().summands(pattern.summands(), shape.summands()))?;
        let without_zeros = |sum: &Shape| -> Vec<Shape> {
            sum.summands().iter().filter(|&part| *part != Shape::ZERO).cloned().collect()
        };
        let (patterns, parts) = (without_zeros(pattern), without_zeros(shape));
        if !matches.is_empty() || (&*patterns, &*parts) == (pattern.summands(), shape.summands()) {
            return Ok(matches);
        }
        self.summands(&patterns, &parts)
    }

    fn summands(self, patterns: &[Shape], parts: &[Shape]) -> Matches<'a> {
        self.games.budget().spend(Resource::Steps, 1)?;
        let Some((first, rest)) = patterns.split_first() else {
            return Ok(if parts.is_empty() { vec![self] } else { Vec::new() });
        };
        let is_wide = self.takes_sums && self.unknown_game(first).is_some();
        let widths = if is_wide { (1..=parts.len()).chain([0]).collect() } else { vec![1] };
        let mut matches = Vec::new();
        for width in widths.into_iter().filter(|&width| width <= parts.len()) {
            if !rest.is_empty() || width == parts.len() {
                let heads = self.clone().summand(first, &Shape::sum(&parts[..width]))?;
                matches.extend(each(heads, |next| deeper(|| next.summands(rest, &parts[width..])))?);
            }
        }
        Ok(matches)
    }

    fn summand(mut self, pattern: &Shape, shape: &Shape) -> Matches<'a> {
        let games = self.games;
        if !self.occurs_in(pattern) {
            let may_be_same = games.same_shapes(pattern, shape)?.as_constant() != Some(false);
            return Ok(if may_be_same { vec![self] } else { Vec::new() });
        }
        match (pattern, shape) {
            // In a key, `-x` is written for a summand that has a minus, or for a known game.
            (Shape::Negative(_), Shape::Variable(_) | Shape::Call(..)) if !self.takes_sums => Ok(Vec::new()),
            (Shape::Negative(inner), _) => self.summand(inner, &games.negated(shape)?),
            (Shape::Variable(variable), _) => {
                let place = self.place_of(variable).expect("it is an unknown");
                match self.found[place].clone() {
                    Some(Argument::Game(earlier)) => return self.summand(&earlier, shape),
                    _ => self.found[place] = Some(Argument::Game(shape.clone())),
                }
                Ok(vec![self])
            }
            (Shape::Call(wanted, patterns), Shape::Call(family, arguments)) => {
                let literals = [wanted, family].map(|&family| games.family(family).literals());
                if wanted != family && (literals[0].is_none() || literals[0] != literals[1]) {
                    return Ok(Vec::new());
                }
                patterns.iter().zip(arguments.iter()).try_fold(vec![self], |matches, (pattern, argument)| {
                    each(matches, |next| next.argument(pattern, argument))
                })
            }
            (Shape::Call(family, patterns), &Shape::Closed(game)) => {
                let number = match (games.family(*family).literals(), games.as_literal(game)) {
                    (Some(Literals::Integers), Some(literal)) => literal.number.as_integer(),
                    (Some(Literals::Nimbers), Some(literal)) => Some(literal.star.into()),
                    _ => None,
                };
                match number {
                    Some(number) => self.argument(&patterns[0], &Argument::Number(Number::Constant(number))),
                    None => Ok(vec![self]),
                }
            }
            (Shape::Braces(sides), _) => {
                let mut matches = vec![self];
                for (player, patterns) in Player::BOTH.into_iter().zip(sides.iter()) {
                    let clauses = games.clauses(shape, player)?;
                    if clauses.len() != patterns.len() {
                        return Ok(Vec::new());
                    }
                    for (pattern, clause) in patterns.iter().zip(&clauses) {
                        matches = each(matches, |next| next.clause(pattern, clause))?;
                    }
                }
                Ok(matches)
            }
            _ => Ok(Vec::new()),
        }
    }

    /// Nothing is read from under a `for`, whose variable means nothing outside it.
    fn clause(self, pattern: &Clause, clause: &Clause) -> Matches<'a> {
        let binds = |clause: &Clause| clause.qualifiers.iter().any(|qualifier| !matches!(qualifier, Qualifier::If(_)));
        if binds(pattern) || binds(clause) {
            return Ok(vec![self]);
        }
        Match { takes_sums: true, ..self.clone() }
            .shape(&pattern.option, &clause.option)
            .map(|matches| matches.into_iter().map(|found| Match { takes_sums: self.takes_sums, ..found }).collect())
    }

    fn argument(mut self, pattern: &Argument, argument: &Argument) -> Matches<'a> {
        match (pattern, argument) {
            (Argument::Number(pattern @ Number::Variable(_)), Argument::Number(number)) => {
                self.solve(pattern, number.clone())
            }
            (Argument::Number(pattern), Argument::Number(number)) => {
                self.equations.push((pattern.clone(), number.clone()))
            }
            (Argument::Game(pattern), Argument::Game(shape)) => {
                // An argument is one game, however many summands it has.
                let takes_sums = std::mem::replace(&mut self.takes_sums, true);
                return Ok(self
                    .shape(pattern, shape)?
                    .into_iter()
                    .map(|found| Match { takes_sums, ..found })
                    .collect());
            }
            _ => return Ok(Vec::new()),
        }
        Ok(vec![self])
    }

    /// Finds an unknown that has only known numbers added to it, taken from it, or multiplying it.
    fn solve(&mut self, pattern: &Number, number: Number) {
        match pattern {
            Number::Variable(variable) => {
                if let Some(place) = self.place_of(variable) {
                    self.found[place].get_or_insert(Argument::Number(number));
                }
            }
            Number::Binary(operator, operands) => {
                let (unknown, undone) = match (operator, self.known(&operands[0]), self.known(&operands[1])) {
                    (Operator::Plus, Some(known), None) => (1, Number::binary(Operator::Minus, number, known)),
                    (Operator::Plus, None, Some(known)) => (0, Number::binary(Operator::Minus, number, known)),
                    (Operator::Minus, Some(known), None) => (1, Number::binary(Operator::Minus, known, number)),
                    (Operator::Minus, None, Some(known)) => (0, Number::binary(Operator::Plus, number, known)),
                    (Operator::Times, Some(known @ Number::Constant(1..)), None) => {
                        (1, Number::binary(Operator::Div, number, known))
                    }
                    _ => return,
                };
                self.solve(&operands[unknown], undone);
            }
            _ => {}
        }
    }

    /// A number of the pattern, if each unknown in it has been found.
    fn known(&self, pattern: &Number) -> Option<Number> {
        let mut substitution = Substitution::partial(self.games);
        for (unknown, found) in self.unknowns.iter().zip(&self.found) {
            match found {
                Some(found) => substitution = substitution.with(&unknown.variable, found.clone()),
                None if super::variables::in_number(pattern).contains(&unknown.variable) => return None,
                None => {}
            }
        }
        substitution.number(pattern).ok()
    }

    fn place_of(&self, variable: &Variable) -> Option<usize> {
        self.unknowns.iter().position(|unknown| unknown.variable == *variable)
    }

    fn unknown_game(&self, pattern: &Shape) -> Option<usize> {
        match pattern {
            Shape::Variable(variable) => self.place_of(variable),
            Shape::Negative(inner) => self.unknown_game(inner),
            _ => None,
        }
    }

    fn occurs_in(&self, pattern: &Shape) -> bool {
        super::variables::in_shape(pattern).iter().any(|variable| self.place_of(variable).is_some())
    }
}

fn each<'a>(matches: Vec<Match<'a>>, mut go_on: impl FnMut(Match<'a>) -> Matches<'a>) -> Matches<'a> {
    let mut all = Vec::new();
    for next in matches {
        all.extend(go_on(next)?);
    }
    Ok(all)
}
