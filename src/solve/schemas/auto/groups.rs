//! Takes together the clauses whose options differ only in their numbers, as one key does.

use super::guard::Guard;
use super::numbers::tidy_shape;
use crate::strategy::variables::{Variables, bound_by, in_number, in_shape, map_numbers};
use crate::trusted::arithmetic::{Formula, Number, Variable};
use crate::trusted::game::{Argument, Clause, GameError, Games, Qualifier, Shape, Sort, Undefined, Values};
use crate::trusted::induction::{Facts, Substitution};

/// The names that people give to one number, or to several together.
const NAMES: [&[&str]; 9] = [
    &["k"],
    &["j"],
    &["m"],
    &["i"],
    &["a", "b", "c", "d"],
    &["x", "y", "z", "w"],
    &["p", "q", "r", "s"],
    &["i", "j"],
    &["c", "d"],
];

/// No more of a group's options are listed at one point.
const MOST_LISTED: usize = 1000;

pub struct Member {
    /// Its place among the clauses.
    pub place: usize,
    pub clause: Clause,
    /// What the group's names are in this clause.
    pub numbers: Vec<Number>,
}

pub struct Group {
    pub members: Vec<Member>,
    /// The option, with a name for each number that varies.
    pub option: Shape,
    pub names: Vec<Variable>,
    /// The variables of the clauses that the names do not settle.
    pub hidden: Vec<Variable>,
    /// For each member, when it gives that option.
    pub cases: Vec<Guard>,
}

impl Group {
    /// When the option is one of the game's.
    pub fn guard(&self) -> Guard {
        match &self.cases[..] {
            [only] => only.clone(),
            cases => Guard::default().and(&Formula::any(cases.iter().map(Guard::formula))),
        }
    }

    pub fn witnesses(&self) -> Vec<Variable> {
        [&self.names[..], &self.hidden].concat()
    }

    /// The point with values for the witnesses too, once for each option there. `None` if there are too many.
    pub fn options_at(&self, games: &Games, point: &Point) -> Result<Option<Vec<Point>>, GameError> {
        let mut points = Vec::new();
        let mut visit = |member: &Member, values: &mut Values| {
            let mut point = values.numbers.clone();
            for (name, number) in self.names.iter().zip(&member.numbers) {
                point.push((name.clone(), games.evaluate_number(number, values)?));
            }
            points.push(point);
            if points.len() > MOST_LISTED { Err(Undefined::NoValue.into()) } else { Ok(()) }
        };
        for member in &self.members {
            let mut values = Values { numbers: point.clone(), games: Vec::new() };
            match games.for_each_way(&member.clause.qualifiers, &mut values, &mut |values| visit(member, values)) {
                Err(GameError::Undefined(_)) => return Ok(None),
                result => result?,
            }
        }
        Ok(Some(points))
    }
}

/// A value for each variable that is a number.
pub type Point = Vec<(Variable, i128)>;

/// Groups some simple clauses, each with its place. The new names differ from those of `visible`.
pub fn groups(games: &Games, clauses: Vec<(usize, Clause)>, visible: &Variables) -> Result<Vec<Group>, GameError> {
    let mut alike: Vec<(Option<Shape>, Vec<Member>)> = Vec::new();
    for (place, clause) in clauses {
        let mut numbers = Vec::new();
        let outline = map_numbers(&clause.option, &mut |number| {
            numbers.push(number.clone());
            Number::ZERO
        });
        // A game that the clause binds, or a number beneath braces, has no counterpart in another clause.
        let free = in_shape(&outline);
        let is_alone = bound_by(&clause).iter().any(|bound| bound.sort == Sort::Game || free.contains(&bound.variable));
        let (outline, member) = (Some(outline).filter(|_| !is_alone), Member { place, clause, numbers });
        match alike.iter_mut().find(|known| outline.is_some() && known.0 == outline) {
            Some(known) => known.1.push(member),
            None => alike.push((outline, vec![member])),
        }
    }
    alike.into_iter().map(|(outline, members)| group(games, members, outline.is_some(), visible)).collect()
}

fn group(games: &Games, mut members: Vec<Member>, has_names: bool, visible: &Variables) -> Result<Group, GameError> {
    let varies_in = |member: &Member, place: usize| {
        let (number, free) = (&member.numbers[place], in_number(&member.numbers[place]));
        *number != members[0].numbers[place]
            || bound_by(&member.clause).iter().any(|bound| free.contains(&bound.variable))
    };
    let varying: Vec<usize> = (0..members[0].numbers.len())
        .filter(|&place| has_names && members.iter().any(|member| varies_in(member, place)))
        .collect();
    let names = fresh_names(games, varying.len(), visible);
    let mut places = 0..;
    let option = map_numbers(&members[0].clause.option, &mut |number| {
        let name = places.next().and_then(|place| varying.iter().position(|&other| other == place));
        name.map_or_else(|| number.clone(), |name| (&names[name]).into())
    });
    let (mut hidden, mut cases) = (Vec::new(), Vec::new());
    for member in &mut members {
        member.numbers = varying.iter().map(|&place| member.numbers[place].clone()).collect();
        let known = Facts::default().within(&member.clause.qualifiers).formulas.into_iter();
        let equations = names.iter().zip(&member.numbers).map(|(name, number)| Formula::equal(&name.into(), number));
        let mut case = Guard::default().and(&Formula::all(known.chain(equations)));
        let bound = bound_by(&member.clause).into_iter().filter(|bound| bound.sort == Sort::Number);
        let mut unknowns: Vec<Variable> = bound.map(|bound| bound.variable).collect();
        if has_names {
            case.solve(games, &mut unknowns)?;
        }
        hidden.extend(unknowns);
        cases.push(case);
    }
    Ok(Group { members, option: tidy_shape(&option), names, hidden, cases })
}

fn fresh_names(games: &Games, count: usize, visible: &Variables) -> Vec<Variable> {
    let is_free = |name: &&str| visible.iter().all(|variable| *variable.name != **name);
    let names = NAMES.iter().filter_map(|names| names.get(..count)).find(|names| names.iter().all(is_free));
    let name = |place: usize| names.map_or_else(|| format!("k{}", place + 1), |names| names[place].to_owned());
    (0..count).map(|place| games.fresh_variable(&name(place).into())).collect()
}

/// The clause with each game that it binds replaced by an option that the facts name, in every way.
pub fn at_known_options(games: &Games, facts: &Facts, clause: Clause) -> Result<Vec<Clause>, GameError> {
    let (mut pending, mut known) = (vec![clause], Vec::new());
    while let Some(clause) = pending.pop() {
        let binding = clause.qualifiers.iter().enumerate().find_map(|(place, qualifier)| match qualifier {
            Qualifier::Options(variable, player, Shape::Variable(parent)) => Some((place, variable, player, parent)),
            _ => None,
        });
        let Some((place, variable, player, parent)) = binding else {
            known.push(clause);
            continue;
        };
        for (option, ..) in facts.options.iter().filter(|fact| fact.1 == *player && fact.2 == *parent) {
            let others = [&clause.qualifiers[..place], &clause.qualifiers[place + 1..]].concat();
            let given = Argument::Game(Shape::Variable(option.clone()));
            pending.push(Substitution::partial(games).with(variable, given).enter(&others, &clause.option)?);
        }
    }
    Ok(known)
}
