//! Finds one key for the replies that share a body.

use std::cmp::Reverse;
use std::rc::Rc;

use crate::graph::walk::deeper;
use crate::strategy::variables::{bound_by, in_shape, map_numbers};
use crate::trusted::arithmetic::{Comparison, Formula, Number, Variable};
use crate::trusted::game::{Argument, Parameter, Shape, Sort};
use crate::trusted::induction::{Reply, Schema};

pub struct Keyed<'a> {
    pub key: Shape,
    pub binds: Vec<Parameter>,
    pub body: &'a Schema,
}

/// A reply that begins by giving names to some numbers of its option.
struct Naming<'a> {
    names: &'a [Variable],
    values: Vec<&'a Number>,
    /// Every number of the option.
    numbers: Vec<Number>,
    body: &'a Rc<Schema>,
}

fn naming(reply: &Reply) -> Option<Naming<'_>> {
    let Schema::Choose(names, condition, body) = &reply.body else { return None };
    let equations = if let Formula::And(parts) = condition { parts } else { std::slice::from_ref(condition) };
    let mut numbers = Vec::new();
    map_numbers(&reply.clause.option, &mut |number| {
        numbers.push(number.clone());
        Number::ZERO
    });
    let mut values = Vec::new();
    for (name, equation) in names.iter().zip(equations) {
        let Formula::Compare(Comparison::Equal, sides) = equation else { return None };
        values.push(Some(&sides[1]).filter(|value| sides[0] == name.into() && numbers.contains(value))?);
    }
    (equations.len() == names.len()).then_some(Naming { names, values, numbers, body })
}

/// The keys for the replies that can be reached. One that fits more options comes later.
pub fn keyed(replies: &[Reply]) -> Vec<Keyed<'_>> {
    let namings: Vec<Option<Naming>> = replies.iter().map(naming).collect();
    let mut all: Vec<Keyed> = Vec::new();
    for (reply, own) in replies.iter().zip(&namings) {
        let next = match own {
            None => Keyed { key: reply.clause.option.clone(), binds: bound_by(&reply.clause), body: &reply.body },
            Some(own) => {
                let alike: Vec<&Naming> =
                    namings.iter().flatten().filter(|other| Rc::ptr_eq(other.body, own.body)).collect();
                let (mut place, mut named) = (0, 0);
                let key = map_numbers(&reply.clause.option, &mut |number| {
                    let is_named =
                        alike.iter().all(|other| other.values.get(named).copied() == other.numbers.get(place));
                    (place, named) = (place + 1, named + usize::from(is_named));
                    if is_named { (&own.names[named - 1]).into() } else { number.clone() }
                });
                let binds = own.names.iter().map(|name| Parameter { variable: name.clone(), sort: Sort::Number });
                Keyed { key, binds: binds.collect(), body: own.body }
            }
        };
        if !matches!(next.body, Schema::Impossible) && all.iter().all(|known| known.key != next.key) {
            all.push(next);
        }
    }
    all.sort_by_key(|keyed| {
        let binds_a_game = keyed.binds.iter().any(|own| own.sort == Sort::Game);
        let detail = Reverse(if binds_a_game { size(&keyed.key) } else { 0 });
        (binds_a_game, detail, !keyed.binds.is_empty(), !in_shape(&keyed.key).is_empty())
    });
    all
}

/// A name in a key may stand for a larger shape, so the larger of two keys fits fewer options.
fn size(shape: &Shape) -> usize {
    deeper(|| match shape {
        Shape::Variable(_) => 1,
        Shape::Closed(_) => 2,
        Shape::Negative(inner) => 1 + size(inner),
        Shape::Sum(parts) => parts.iter().map(size).sum(),
        Shape::Braces(sides) => 2 + sides.iter().flatten().map(|clause| size(&clause.option)).sum::<usize>(),
        Shape::Call(_, arguments) => {
            let own = |argument: &Argument| if let Argument::Game(game) = argument { size(game) } else { 0 };
            2 + arguments.iter().map(own).sum::<usize>()
        }
    })
}
