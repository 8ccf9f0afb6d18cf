//! Gathers the families that a game is made of, and reads their moves off their clauses.

use std::rc::Rc;

use indexmap::IndexSet;

use super::definitions::{Definitions, decreasing, measure_at};
use super::moves::{Moves, Rules, Summand, add_to};
use super::names::{argument_name, binder_name, fenced};
use super::rulesets;
use crate::diagnostics::Problem;
use crate::elaborate::Program;
use crate::print::symbolic::Symbolic;
use crate::solve::ValueId;
use crate::strategy::variables;
use crate::table::errors::{Obstacle, TableError};
use crate::table::pieces::{self, Piece};
use crate::table::series::{Section, Series};
use crate::trusted::arithmetic::{Comparison, Formula, Number, Variable};
use crate::trusted::game::{Argument, Clause, GameError, GameId, Games, Player, Qualifier, Shape};
use crate::trusted::induction::Substitution;

/// Each series has a theorem of its own, and a file has no more than this many.
const MOST_SERIES: usize = 64;

/// All that a file must define.
#[derive(Default)]
pub struct Families {
    pub series: IndexSet<Series>,
    /// The values of the summands that belong to no family.
    pub constants: Vec<ValueId>,
    pub definitions: Definitions,
}

impl Families {
    pub fn gather(program: &mut Program, pieces: &[Piece]) -> Result<Families, Problem> {
        let kernel = program.kernel.clone();
        let (games, mut families) = (kernel.games(), Families::default());
        for piece in pieces {
            if let Piece::Member { argument, .. } = piece {
                families.definitions.numbers(games, [argument])?;
            }
        }
        families.include(program, pieces)?;
        let mut next = 0;
        while let Some(series) = families.series.get_index(next).cloned() {
            next += 1;
            let Series::Family(section) = series else { continue };
            families.definitions.family(games, section.family)?;
            let n = games.fresh_variable(&"n".into());
            for player in Player::BOTH {
                for clause in clauses(games, &section, &n, player)? {
                    families.include(program, &pieces::of_option(program, &clause.option, &section)?)?;
                }
            }
        }
        Ok(families)
    }

    fn include(&mut self, program: &mut Program, pieces: &[Piece]) -> Result<(), Problem> {
        for piece in pieces {
            match piece {
                Piece::Member { series, .. } => drop(self.series.insert(series.clone())),
                &Piece::Constant(game) => self.constants.push(constant(program, game)?.0),
            }
        }
        if self.series.len() > MOST_SERIES {
            return Err(TableError::Unprovable(Obstacle::TooManyFamilies { most: MOST_SERIES }).into());
        }
        Ok(())
    }

    /// The statements that define everything, and the rules of each series.
    pub fn write(&self, program: &mut Program) -> Result<(Vec<String>, Vec<Rules>), Problem> {
        let mut statements = self.definitions.statements(program.kernel.games())?;
        statements.iter_mut().for_each(|statement| *statement = fenced(statement));
        let mut all_rules = Vec::new();
        for (place, series) in self.series.iter().enumerate() {
            let (definition, rules) = match series {
                Series::Family(section) => {
                    all_rules.push(self.rules(program, section)?);
                    continue;
                }
                Series::Octal(code) if **code == [0, 7, 7] => rulesets::octal("Kayles", place, code),
                Series::Octal(code) if place == 0 => rulesets::octal("Octal", place, code),
                Series::Octal(code) => rulesets::octal(&format!("Octal{}", place + 1), place, code),
                Series::Line(Player::Left) => rulesets::line("Column", place, Player::Left),
                Series::Line(Player::Right) => rulesets::line("Row", place, Player::Right),
                Series::Nim => rulesets::nim("Heap", place),
            };
            let ruleset = series.text(program.kernel.games(), "n");
            statements.push(format!(
                "# A theorem cannot speak of the built-in {ruleset}, so here is a family with the same moves.\n{definition}"
            ));
            all_rules.push(rules);
        }
        Ok((statements, all_rules))
    }

    /// A variable whose name no definition of the file has.
    pub fn variable(&self, games: &Games, name: &str) -> Variable {
        games.fresh_variable(&self.definitions.names.own(name).into())
    }

    fn rules(&self, program: &mut Program, section: &Section) -> Result<Rules, Problem> {
        let kernel = program.kernel.clone();
        let (games, n) = (kernel.games(), self.variable(kernel.games(), "n"));
        let mut sides = [Vec::new(), Vec::new()];
        for player in Player::BOTH {
            for clause in clauses(games, section, &n, player)? {
                self.add_clause(program, &mut sides[player as usize], &clause, section)?;
            }
        }
        // The theorems use one another as the families do, so the same measure serves.
        let measure = measure_at(games, section.family, &section.arguments((&n).into()))?;
        let is_plain = self.series.len() == 1 && measure == [Number::from(&n)];
        let decreasing = if is_plain { String::new() } else { fenced(&decreasing(games, &measure)) };
        Ok(Rules { around: section.text_around(games).map(|text| fenced(&text)), sides, decreasing })
    }

    /// Says, in the variables of its option's arguments, when a simple clause has that option.
    fn add_clause(
        &self,
        program: &mut Program,
        side: &mut Vec<Moves>,
        clause: &Clause,
        section: &Section,
    ) -> Result<(), Problem> {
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
        let pieces = pieces::of_option(program, &clause.option, section)?;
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
        let text = match &condition {
            Formula::And(parts) if parts.is_empty() => String::new(),
            Formula::And(parts) if parts.len() > 1 => text,
            Formula::Compare(..) => text,
            _ => format!("({text})"),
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

/// The simple clauses of a section's member at `n`, apart from those that its fixed arguments rule out.
///
/// A `for` whose bound is fixed too has a clause for each number, as that may be a fixed argument of the option.
fn clauses(games: &Games, section: &Section, n: &Variable, player: Player) -> Result<Vec<Clause>, GameError> {
    let mut clauses = games.clauses(&section.shape(n.into()), player)?;
    if section.is_whole() {
        return games.simple_clauses(&Shape::Braces(Rc::new([clauses, Vec::new()])), Player::Left);
    }
    for qualifier in clauses.iter_mut().flat_map(|clause| &mut clause.qualifiers) {
        if let Qualifier::Below(variable, bound) = qualifier
            && variables::in_number(bound).is_empty()
            && let Some(count) = bound.value(&[], games.budget())?.filter(|&count| count <= MOST_SERIES as i128)
        {
            *qualifier = Qualifier::Among(variable.clone(), (0..count).map(Number::Constant).collect());
        }
    }
    let mut possible = Vec::new();
    'clauses: for clause in games.simple_clauses(&Shape::Braces(Rc::new([clauses, Vec::new()])), Player::Left)? {
        for qualifier in &clause.qualifiers {
            let Qualifier::If(condition) = qualifier else { continue };
            let parts = if let Formula::And(parts) = condition { &parts[..] } else { std::slice::from_ref(condition) };
            for part in parts.iter().filter(|part| variables::in_formula(part).is_empty()) {
                if !part.holds(&[], games.budget())? {
                    continue 'clauses;
                }
            }
        }
        possible.push(clause);
    }
    Ok(possible)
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
