//! One term may stand at several goals, since a key answers several clauses. This finds one goal for them all, which is
//! in the names that the term can use.

use std::rc::Rc;

use super::written::Gap;
use crate::graph::walk::deeper;
use crate::strategy::variables::{Variables, in_number, in_shape};
use crate::trusted::arithmetic::{Formula, Number, Variable};
use crate::trusted::game::{Argument, Games, Parameter, Shape, Sort};
use crate::trusted::induction::{Facts, Goal};

/// A name in scope.
pub struct Name {
    pub text: Rc<str>,
    /// The variable that stands for it in the general goal.
    pub parameter: Parameter,
    /// What it means at each goal.
    meanings: Vec<Argument>,
}

pub struct General {
    pub names: Vec<Name>,
    pub facts: Facts,
    pub hypotheses: Vec<Goal>,
    pub goal: Goal,
}

/// `None` if the goals differ in more than the names, or have a variable that has no name.
pub fn general(games: &Games, gaps: &[&Gap]) -> Option<General> {
    let names = Names(names(games, gaps)?);
    let goal = names.goal(&gaps.iter().map(|gap| &gap.goal).collect::<Vec<_>>())?;
    let hypothesis =
        |index| names.goal(&gaps.iter().map(|gap| gap.place.hypotheses.get(index)).collect::<Option<Vec<_>>>()?);
    let hypotheses = (0..gaps[0].place.hypotheses.len()).map(hypothesis).collect::<Option<_>>()?;
    let each: Vec<Facts> =
        gaps.iter().enumerate().map(|(place, gap)| names.facts(place, &gap.place.context.facts)).collect();
    let mut facts = each[0].clone();
    facts.formulas.retain(|fact| each.iter().all(|other| other.formulas.contains(fact)));
    facts.options.retain(|fact| each.iter().all(|other| other.options.contains(fact)));
    let own =
        |known: &Facts| Formula::all(known.formulas.iter().filter(|fact| !facts.formulas.contains(fact)).cloned());
    let facts = facts.and(Formula::any(each.iter().map(own)));
    Some(General { names: names.0, facts, hypotheses, goal })
}

fn names(games: &Games, gaps: &[&Gap]) -> Option<Vec<Name>> {
    let written = &gaps[0].place.context.names;
    let mut names = Vec::new();
    for (place, (text, _, first)) in written.iter().enumerate() {
        if written[place + 1..].iter().any(|later| later.0 == *text) {
            continue;
        }
        let meaning = |gap: &&Gap| Some(gap.place.context.names.get(place)?.2.clone());
        let meanings: Vec<Argument> = gaps.iter().map(meaning).collect::<Option<_>>()?;
        let variable = match first {
            Argument::Number(Number::Variable(variable)) | Argument::Game(Shape::Variable(variable))
                if meanings.iter().all(|meaning| meaning == first) =>
            {
                variable.clone()
            }
            _ => games.fresh_variable(text),
        };
        let sort = if let Argument::Number(_) = first { Sort::Number } else { Sort::Game };
        names.push(Name { text: text.clone(), parameter: Parameter { variable, sort }, meanings });
    }
    Some(names)
}

struct Names(Vec<Name>);

/// A part of each item, if each has one.
fn parts<'a, T, P>(items: &[&'a T], part: impl Fn(&'a T) -> Option<&'a P>) -> Option<Vec<&'a P>> {
    items.iter().map(|item| part(item)).collect()
}

impl Names {
    /// What is known at one of the goals, with what the names mean there.
    fn facts(&self, place: usize, known: &Facts) -> Facts {
        let mut facts = known.clone();
        for Name { parameter, meanings, .. } in &self.0 {
            if let Argument::Number(number) = &meanings[place] {
                facts.formulas.push(Formula::equal(&(&parameter.variable).into(), number));
            }
        }
        let named = |variable: &Variable| {
            let meaning = Argument::Game(Shape::Variable(variable.clone()));
            Some(self.0.iter().find(|name| name.meanings[place] == meaning)?.parameter.variable.clone())
        };
        facts.options = known
            .options
            .iter()
            .filter_map(|(option, owner, game)| Some((named(option)?, *owner, named(game)?)))
            .collect();
        facts
    }

    /// The variable of the earliest name that means each of these at its goal.
    fn named(&self, meanings: impl Iterator<Item = Argument>) -> Option<Variable> {
        let meanings: Vec<Argument> = meanings.collect();
        self.0.iter().find(|name| name.meanings == meanings).map(|name| name.parameter.variable.clone())
    }

    fn are_named(&self, variables: &Variables) -> bool {
        variables.iter().all(|variable| self.0.iter().any(|name| name.parameter.variable == *variable))
    }

    fn goal(&self, goals: &[&Goal]) -> Option<Goal> {
        let source = self.shape(&parts(goals, |goal| Some(&goal.source))?)?;
        let target = self.shape(&parts(goals, |goal| Some(&goal.target))?)?;
        goals.iter().all(|goal| goal.kind == goals[0].kind).then_some(Goal { kind: goals[0].kind, source, target })
    }

    fn shape(&self, shapes: &[&Shape]) -> Option<Shape> {
        let is_plain = shapes.iter().all(|shape| *shape == shapes[0]) && self.are_named(&in_shape(shapes[0]));
        let by_name = || self.named(shapes.iter().map(|&shape| Argument::Game(shape.clone()))).map(Shape::Variable);
        let by_parts = deeper(|| match shapes[0] {
            Shape::Call(family, arguments) => {
                let argument = |place: usize| {
                    self.argument(&parts(shapes, |shape| match shape {
                        Shape::Call(own, arguments) if own == family => arguments.get(place),
                        _ => None,
                    })?)
                };
                Some(Shape::Call(*family, (0..arguments.len()).map(argument).collect::<Option<_>>()?))
            }
            Shape::Negative(_) => {
                let inner =
                    parts(shapes, |shape| if let Shape::Negative(inner) = shape { Some(&**inner) } else { None })?;
                Some(Shape::Negative(Rc::new(self.shape(&inner)?)))
            }
            Shape::Sum(own) if shapes.iter().all(|shape| shape.summands().len() == own.len()) => {
                let summand = |place: usize| self.shape(&parts(shapes, |shape| shape.summands().get(place))?);
                Some(Shape::Sum((0..own.len()).map(summand).collect::<Option<_>>()?))
            }
            _ => is_plain.then(|| shapes[0].clone()),
        });
        by_parts.or_else(by_name)
    }

    fn argument(&self, arguments: &[&Argument]) -> Option<Argument> {
        match parts(arguments, |argument| if let Argument::Number(number) = argument { Some(number) } else { None }) {
            Some(numbers) => self.number(&numbers).map(Argument::Number),
            None => {
                let shapes =
                    parts(arguments, |argument| if let Argument::Game(shape) = argument { Some(shape) } else { None });
                self.shape(&shapes?).map(Argument::Game)
            }
        }
    }

    fn number(&self, numbers: &[&Number]) -> Option<Number> {
        if let Some(variable) = self.named(numbers.iter().map(|&number| Argument::Number(number.clone()))) {
            return Some(Number::Variable(variable));
        } else if numbers.iter().all(|number| *number == numbers[0]) && self.are_named(&in_number(numbers[0])) {
            return Some(numbers[0].clone());
        }
        let operand = |place: usize| {
            self.number(&parts(numbers, |number| match (number, numbers[0]) {
                (Number::Binary(own, operands), Number::Binary(first, _)) if own == first => operands.get(place),
                (Number::Call(own, arguments), Number::Call(first, _)) if own == first => arguments.get(place),
                _ => None,
            })?)
        };
        deeper(|| match numbers[0] {
            Number::Binary(operator, _) => Some(Number::binary(*operator, operand(0)?, operand(1)?)),
            Number::Call(function, arguments) => {
                Some(Number::Call(function.clone(), (0..arguments.len()).map(operand).collect::<Option<_>>()?))
            }
            _ => None,
        })
    }
}
