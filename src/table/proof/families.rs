//! Gathers the families that a game is made of, and writes down their definitions and their moves.

use std::rc::Rc;

use indexmap::IndexSet;

use super::moves::{Moves, Rules, Summand, add_to};
use super::names::{Names, argument_name, binder_name, fenced};
use super::rulesets::{self, Written};
use crate::diagnostics::Problem;
use crate::elaborate::Program;
use crate::graph::walk::deeper;
use crate::print::symbolic::Symbolic;
use crate::solve::ValueId;
use crate::table::errors::{Obstacle, TableError};
use crate::table::pieces::{self, Piece};
use crate::table::series::Series;
use crate::trusted::arithmetic::{Comparison, Formula, Function, Number, Variable};
use crate::trusted::budget::Resource;
use crate::trusted::game::{Argument, Clause, FamilyId, GameId, Games, Player, Qualifier, Shape};
use crate::trusted::induction::Substitution;

/// All that a file must define.
#[derive(Default)]
pub struct Families {
    pub series: IndexSet<Series>,
    /// The values of the summands that belong to no family.
    pub constants: Vec<ValueId>,
    pub names: Names,
    /// Each comes after those that it uses.
    functions: IndexSet<Rc<Function>>,
}

fn member(family: FamilyId, argument: Number) -> Shape {
    Shape::Call(family, Rc::new([Argument::Number(argument)]))
}

impl Families {
    pub fn gather(program: &mut Program, pieces: &[Piece]) -> Result<Families, Problem> {
        let kernel = program.kernel.clone();
        let (games, mut families) = (kernel.games(), Families::default());
        families.include(program, pieces)?;
        let mut next = 0;
        while let Some(series) = families.series.get_index(next) {
            next += 1;
            let &Series::Family(family) = series else { continue };
            families.take_name(&games.family(family).name)?;
            let definition = games.family(family).definition().expect("the family has members");
            families.include_functions(games, &definition.measure)?;
            for clause in definition.sides.iter().flatten() {
                families.include(program, &pieces::of_shape(program, &clause.option)?)?;
                for qualifier in &clause.qualifiers {
                    match qualifier {
                        Qualifier::Below(_, bound) => families.include_functions(games, [bound])?,
                        Qualifier::Among(_, numbers) => families.include_functions(games, numbers)?,
                        Qualifier::If(condition) => families.include_functions_of(games, condition)?,
                        Qualifier::Options(..) => {
                            let clause = Symbolic::new(games, false).clause(clause);
                            return Err(TableError::Unprovable(Obstacle::Summand(clause)).into());
                        }
                    }
                }
            }
        }
        Ok(families)
    }

    fn include(&mut self, program: &mut Program, pieces: &[Piece]) -> Result<(), Problem> {
        for piece in pieces {
            match piece {
                Piece::Member { series, argument, .. } => {
                    self.series.insert(series.clone());
                    self.include_functions(program.kernel.games(), [argument])?;
                }
                &Piece::Constant(game) => self.constants.push(constant(program, game)?.0),
            }
        }
        Ok(())
    }

    fn take_name(&mut self, name: &str) -> Result<(), TableError> {
        let is_new = self.names.taken.insert(name.to_owned());
        if is_new { Ok(()) } else { Err(TableError::Unprovable(Obstacle::SharedName(name.to_owned()))) }
    }

    fn include_functions<'a>(
        &mut self,
        games: &Games,
        numbers: impl IntoIterator<Item = &'a Number>,
    ) -> Result<(), Problem> {
        for number in numbers {
            games.budget().spend(Resource::Steps, 1)?;
            deeper(|| match number {
                Number::Constant(_) | Number::Variable(_) => Ok(()),
                Number::Binary(_, operands) => self.include_functions(games, &operands[..]),
                Number::If(condition, branches) => {
                    self.include_functions_of(games, condition)?;
                    self.include_functions(games, &branches[..])
                }
                Number::Table(entries, index) => self.include_functions(games, entries.iter().chain([&**index])),
                Number::Call(function, arguments) => {
                    if !self.functions.contains(function) {
                        self.include_functions(games, [function.body()])?;
                        self.take_name(function.name())?;
                        self.functions.insert(function.clone());
                    }
                    self.include_functions(games, &arguments[..])
                }
            })?;
        }
        Ok(())
    }

    fn include_functions_of(&mut self, games: &Games, formula: &Formula) -> Result<(), Problem> {
        deeper(|| match formula {
            Formula::Compare(_, sides) => self.include_functions(games, &sides[..]),
            Formula::Not(inner) | Formula::Exists(_, inner) => self.include_functions_of(games, inner),
            Formula::And(parts) | Formula::Or(parts) => {
                parts.iter().try_for_each(|part| self.include_functions_of(games, part))
            }
        })
    }

    /// The statements that define everything, and each family's rules.
    pub fn write(&self, program: &mut Program) -> Result<(Vec<String>, Vec<Rules>), Problem> {
        let mut statements = Vec::new();
        for function in &self.functions {
            statements.push(fenced(&definition(program.kernel.games(), function)));
        }
        let mut all_rules = Vec::new();
        for (place, series) in self.series.iter().enumerate() {
            let (definition, rules) = match series {
                &Series::Family(family) => self.family(program, family)?,
                Series::Octal(code) => rulesets::octal(&self.name(program, place), place, code),
                &Series::Line(mover) => rulesets::line(&self.name(program, place), place, mover),
                Series::Nim => rulesets::nim(&self.name(program, place), place),
            };
            statements.push(match series {
                Series::Family(_) => definition,
                _ => format!(
                    "# A theorem cannot speak of the built-in {}, so here is a family with the same moves.\n{definition}",
                    series.text(program.kernel.games(), "n")
                ),
            });
            all_rules.push(rules);
        }
        Ok((statements, all_rules))
    }

    /// The name of the family at this place, fenced if it is the user's.
    fn name(&self, program: &Program, place: usize) -> String {
        match &self.series[place] {
            &Series::Family(family) => fenced(&program.kernel.games().family(family).name),
            Series::Octal(code) if **code == [0, 7, 7] => "Kayles".to_owned(),
            Series::Octal(_) if place == 0 => "Octal".to_owned(),
            Series::Octal(_) => format!("Octal{}", place + 1),
            Series::Line(Player::Left) => "Column".to_owned(),
            Series::Line(Player::Right) => "Row".to_owned(),
            Series::Nim => "Heap".to_owned(),
        }
    }

    /// A variable whose name no definition of the file has.
    pub fn variable(&self, games: &Games, name: &str) -> Variable {
        games.fresh_variable(&self.names.own(name).into())
    }

    fn family(&self, program: &mut Program, id: FamilyId) -> Result<Written, Problem> {
        let kernel = program.kernel.clone();
        let (games, family) = (kernel.games(), kernel.games().family(id));
        let (symbolic, n) = (Symbolic::new(games, false), self.variable(games, "n"));
        let own = member(id, (&n).into());

        let definition = family.definition().expect("the family has members");
        let measure = games.measure_at(&definition.measure, &family.parameters, &[Argument::Number((&n).into())])?;
        let measure: Vec<String> = measure.iter().map(|number| symbolic.number(number)).collect();
        let measure = Some(measure.join(", ")).filter(|measure| !measure.is_empty() && *measure != *n.name);

        let (mut clauses, mut sides) = ([String::new(), String::new()], [Vec::new(), Vec::new()]);
        for player in Player::BOTH {
            let mut texts = Vec::new();
            for clause in games.clauses(&own, player)? {
                let option = plain(program, &clause.option)?;
                texts.push(symbolic.clause(&Clause { option, ..clause }));
            }
            clauses[player as usize] = texts.join(",\n    ");
            for clause in games.simple_clauses(&own, player)? {
                self.add_clause(program, &mut sides[player as usize], &clause)?;
            }
        }
        let body = match &clauses {
            [left, right] if left.is_empty() => format!("{{ | {right} }}"),
            [left, right] if right.is_empty() => format!("{{ {left} | }}"),
            [left, right] if left == right => format!("{{ {left} }}"),
            [left, right] => format!("{{ {left}\n  | {right} }}"),
        };
        let decreasing = measure.as_ref().map(|measure| format!(" decreasing {measure}")).unwrap_or_default();
        let text = format!("family {}({} : nat){decreasing} =\n  {body}\n", family.name, n.name);
        Ok((fenced(&text), Rules { name: fenced(&family.name), sides, measure: measure.as_deref().map(fenced) }))
    }

    /// Says, in the variables of its option's arguments, when a simple clause has that option.
    fn add_clause(&self, program: &mut Program, side: &mut Vec<Moves>, clause: &Clause) -> Result<(), Problem> {
        let kernel = program.kernel.clone();
        let games = kernel.games();
        let (mut conditions, mut unnamed) = (Vec::new(), Vec::new());
        for qualifier in &clause.qualifiers {
            match qualifier {
                Qualifier::Below(variable, bound) => {
                    conditions.push(Formula::compare(&variable.into(), Comparison::Less, bound));
                    unnamed.push(variable);
                }
                Qualifier::If(condition) => conditions.push(condition.clone()),
                Qualifier::Among(..) | Qualifier::Options(..) => unreachable!("the clause is simple, and has no game"),
            }
        }

        // A variable that is a whole argument needs no name of its own.
        let mut renaming = Substitution::partial(games);
        let pieces = pieces::of_shape(program, &clause.option)?;
        for (place, piece) in pieces.iter().enumerate() {
            let Piece::Member { argument, .. } = piece else { continue };
            let name = Number::from(&self.variable(games, &argument_name(place)));
            match unnamed.iter().position(|&variable| Number::from(variable) == *argument) {
                Some(found) => renaming = renaming.with(unnamed.remove(found), Argument::Number(name)),
                None => conditions.push(Formula::equal(&name, argument)),
            }
        }
        for (place, variable) in unnamed.iter().enumerate() {
            renaming = renaming.with(variable, Argument::Number((&self.variable(games, &binder_name(place))).into()));
        }
        let condition = renaming.formula(&Formula::all(conditions))?;
        let text = fenced(&Symbolic::new(games, false).formula(&condition));
        let text = if matches!(condition, Formula::Compare(..)) || is_conjunction(&condition) {
            text
        } else {
            format!("({text})")
        };
        add_to(side, self.summands(program, &pieces)?, text, unnamed.len());
        Ok(())
    }

    pub fn summands(&self, program: &mut Program, pieces: &[Piece]) -> Result<Vec<Summand>, Problem> {
        let summand = |piece: &Piece| match *piece {
            Piece::Member { ref series, is_negated, .. } => {
                Ok(Summand::Member { family: self.series.get_index_of(series).expect("it was gathered"), is_negated })
            }
            Piece::Constant(game) => {
                let (value, form) = constant(program, game)?;
                Ok(Summand::Constant(value, Symbolic::new(program.kernel.games(), false).shape(&Shape::Closed(form))))
            }
        };
        pieces.iter().map(summand).collect()
    }
}

fn definition(games: &Games, function: &Function) -> String {
    let names: Vec<&str> = function.parameters().iter().map(|parameter| &*parameter.name).collect();
    let parameters = if names.is_empty() { String::new() } else { format!("({})", names.join(", ")) };
    format!("number {}{parameters} = {}\n", function.name(), Symbolic::new(games, false).number(function.body()))
}

fn is_conjunction(formula: &Formula) -> bool {
    matches!(formula, Formula::And(parts) if parts.len() != 1)
}

/// The same option, with each constant as its canonical form, which needs no definition.
fn plain(program: &mut Program, option: &Shape) -> Result<Shape, Problem> {
    let mut summands = Vec::new();
    for piece in pieces::of_shape(program, option)? {
        summands.push(match piece {
            Piece::Member { series: Series::Family(family), argument, is_negated: false } => member(family, argument),
            Piece::Member { series: Series::Family(family), argument, .. } => {
                Shape::Negative(member(family, argument).into())
            }
            Piece::Member { .. } => unreachable!("a shape has no ruleset"),
            Piece::Constant(game) => Shape::Closed(constant(program, game)?.1),
        });
    }
    Ok(Shape::sum(&summands))
}

/// The value and the canonical form of a game that is the same as that form.
fn constant(program: &mut Program, game: GameId) -> Result<(ValueId, GameId), Problem> {
    let (games, solver) = (program.kernel.games(), &mut program.scratch.solver);
    games.expect_ordinary(game)?;
    let value = solver.value(games, game)?;
    let form = solver.form(games, value)?;
    if games.same(game, form)? {
        return Ok((value, form));
    }
    Err(TableError::Unprovable(Obstacle::Constant(Symbolic::new(games, false).shape(&Shape::Closed(game)))).into())
}
