//! Finds the user's families and functions that a file needs, and writes them down without their abbreviations.

use std::rc::Rc;

use indexmap::IndexSet;
use rustc_hash::FxHashSet;

use super::names::Names;
use crate::diagnostics::Problem;
use crate::graph::walk::deeper;
use crate::print::symbolic::Symbolic;
use crate::table::errors::{Obstacle, TableError};
use crate::trusted::arithmetic::{Formula, Function, Number};
use crate::trusted::budget::Resource;
use crate::trusted::game::{
    Argument, Clause, FamilyId, Form, GameError, GameId, Games, Parameter, Player, Qualifier, Shape, Sort, Value,
};

#[derive(Default)]
pub struct Definitions {
    pub names: Names,
    /// Each comes after those that it uses.
    functions: IndexSet<Rc<Function>>,
    families: IndexSet<FamilyId>,
    seen: FxHashSet<GameId>,
}

/// Each method includes all that its argument uses.
impl Definitions {
    pub fn family(&mut self, games: &Games, id: FamilyId) -> Result<(), Problem> {
        if !self.families.insert(id) {
            return Ok(());
        }
        self.take_name(&games.family(id).name)?;
        let definition = games.family(id).definition().expect("the family has members");
        self.numbers(games, &definition.measure)?;
        definition.sides.iter().flatten().try_for_each(|clause| self.clause(games, clause))
    }

    fn clause(&mut self, games: &Games, clause: &Clause) -> Result<(), Problem> {
        for qualifier in &clause.qualifiers {
            match qualifier {
                Qualifier::Below(_, bound) => self.numbers(games, [bound])?,
                Qualifier::Among(_, numbers) => self.numbers(games, numbers)?,
                Qualifier::Options(_, _, parent) => self.shape(games, parent)?,
                Qualifier::If(condition) => self.formula(games, condition)?,
            }
        }
        self.shape(games, &clause.option)
    }

    fn shape(&mut self, games: &Games, shape: &Shape) -> Result<(), Problem> {
        games.budget().spend(Resource::Steps, 1)?;
        deeper(|| match shape {
            &Shape::Closed(game) => self.game(games, game),
            Shape::Variable(_) => Ok(()),
            Shape::Call(family, arguments) => {
                self.family(games, *family)?;
                arguments.iter().try_for_each(|argument| match argument {
                    Argument::Number(number) => self.numbers(games, [number]),
                    Argument::Game(game) => self.shape(games, game),
                })
            }
            Shape::Braces(sides) => sides.iter().flatten().try_for_each(|clause| self.clause(games, clause)),
            Shape::Negative(inner) => self.shape(games, inner),
            Shape::Sum(parts) => parts.iter().try_for_each(|part| self.shape(games, part)),
        })
    }

    fn game(&mut self, games: &Games, game: GameId) -> Result<(), Problem> {
        if !self.seen.insert(game) {
            return Ok(());
        }
        let mut parts: Vec<GameId> = games.form(game).parts().collect();
        if let Form::Instance(family, values) = games.form(game) {
            self.family(games, *family)?;
            parts.extend(
                values.iter().filter_map(|&value| if let Value::Game(game) = value { Some(game) } else { None }),
            );
        }
        parts.into_iter().try_for_each(|part| self.shape(games, &Shape::Closed(part)))
    }

    pub fn numbers<'a>(&mut self, games: &Games, numbers: impl IntoIterator<Item = &'a Number>) -> Result<(), Problem> {
        for number in numbers {
            games.budget().spend(Resource::Steps, 1)?;
            deeper(|| match number {
                Number::Constant(_) | Number::Variable(_) => Ok(()),
                Number::Binary(_, operands) => self.numbers(games, &operands[..]),
                Number::If(condition, branches) => {
                    self.formula(games, condition)?;
                    self.numbers(games, &branches[..])
                }
                Number::Table(entries, index) => self.numbers(games, entries.iter().chain([&**index])),
                Number::Call(function, arguments) => {
                    if !self.functions.contains(function) {
                        self.numbers(games, [function.body()])?;
                        self.take_name(function.name())?;
                        self.functions.insert(function.clone());
                    }
                    self.numbers(games, &arguments[..])
                }
            })?;
        }
        Ok(())
    }

    fn formula(&mut self, games: &Games, formula: &Formula) -> Result<(), Problem> {
        deeper(|| match formula {
            Formula::Compare(_, sides) => self.numbers(games, &sides[..]),
            Formula::Not(inner) | Formula::Exists(_, inner) => self.formula(games, inner),
            Formula::And(parts) | Formula::Or(parts) => parts.iter().try_for_each(|part| self.formula(games, part)),
        })
    }
}

impl Definitions {
    fn take_name(&mut self, name: &str) -> Result<(), TableError> {
        let is_new = self.names.taken.insert(name.to_owned());
        if is_new { Ok(()) } else { Err(TableError::Unprovable(Obstacle::SharedName(name.to_owned()))) }
    }

    pub fn statements(&self, games: &Games) -> Result<Vec<String>, GameError> {
        let functions = self.functions.iter().map(|function| {
            let names: Vec<&str> = function.parameters().iter().map(|parameter| &*parameter.name).collect();
            let body = Symbolic::new(games, false).number(function.body());
            Ok(format!("number {}{} = {body}\n", function.name(), in_parentheses(&names.join(", "))))
        });
        functions.chain(self.families.iter().map(|&family| self.family_statement(games, family))).collect()
    }

    fn family_statement(&self, games: &Games, id: FamilyId) -> Result<String, GameError> {
        let (family, symbolic) = (games.family(id), Symbolic::new(games, false));
        // An abbreviation may have brought in a definition that a parameter would hide.
        let renamed = |Parameter { variable, sort }: &Parameter| Parameter {
            variable: games.fresh_variable(&self.names.own(&variable.name).into()),
            sort: *sort,
        };
        let parameters: Vec<Parameter> = family.parameters.iter().map(renamed).collect();
        let declared = |Parameter { variable, sort }: &Parameter| {
            format!("{}{}", variable.name, if *sort == Sort::Number { " : nat" } else { "" })
        };
        let heading = in_parentheses(&parameters.iter().map(declared).collect::<Vec<_>>().join(", "));

        let arguments: Rc<[Argument]> = parameters.iter().map(Parameter::argument).collect();
        let side = |player| -> Result<String, GameError> {
            let clauses = games.clauses(&Shape::Call(id, arguments.clone()), player)?;
            Ok(clauses.iter().map(|clause| symbolic.clause(clause)).collect::<Vec<_>>().join(",\n    "))
        };
        let body = match (side(Player::Left)?, side(Player::Right)?) {
            (left, right) if left.is_empty() => format!("{{ | {right} }}"),
            (left, right) if right.is_empty() => format!("{{ {left} | }}"),
            (left, right) if left == right => format!("{{ {left} }}"),
            (left, right) => format!("{{ {left}\n  | {right} }}"),
        };

        // The checker finds the measure of a family that stands alone again, if it is one of its parameters.
        let measure = measure_at(games, id, &arguments)?;
        let is_plain = parameters.len() <= 1 && measure.iter().all(|number| matches!(number, Number::Variable(_)));
        let has_games = parameters.iter().any(|parameter| parameter.sort == Sort::Game);
        let decreasing = if is_plain && family.group().len() <= 1 || has_games {
            String::new()
        } else {
            decreasing(games, &measure)
        };
        Ok(format!("family {}{heading}{decreasing} =\n  {body}\n", family.name))
    }
}

/// What a family's uses make smaller, at these arguments.
pub fn measure_at(games: &Games, id: FamilyId, arguments: &[Argument]) -> Result<Vec<Number>, GameError> {
    let family = games.family(id);
    games.measure_at(&family.definition().expect("the family has members").measure, &family.parameters, arguments)
}

/// The words that give a measure, with a space before them.
pub fn decreasing(games: &Games, measure: &[Number]) -> String {
    let numbers: Vec<String> = measure.iter().map(|number| Symbolic::new(games, false).number(number)).collect();
    if numbers.is_empty() { String::new() } else { format!(" decreasing {}", numbers.join(", ")) }
}

fn in_parentheses(parameters: &str) -> String {
    if parameters.is_empty() { String::new() } else { format!("({parameters})") }
}
