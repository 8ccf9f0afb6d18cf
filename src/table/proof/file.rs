//! Puts the statements of a proof together.

use super::families::Families;
use super::guess::Sequence;
use super::listed::MOST_LISTED;
use super::moves::{Rules, Summand};
use super::names::fenced;
use super::scale::{Needs, Scale};
use super::theorems::{TheoremWriter, function_names};
use crate::diagnostics::Problem;
use crate::elaborate::Program;
use crate::print::symbolic::Symbolic;
use crate::table::errors::{Obstacle, TableError};
use crate::table::period::Repetition;
use crate::table::pieces::Piece;
use crate::trusted::arithmetic::Variable;
use crate::trusted::game::Argument;
use crate::trusted::induction::Substitution;

/// What a file is to say.
pub struct Plan<'a> {
    pub families: &'a Families,
    /// One for each family. If the game is not just the first family, its own comes after those.
    pub sequences: &'a [(Sequence, Repetition)],
    /// The game's summands, and the variable in their arguments.
    pub pieces: &'a [Piece],
    pub variable: &'a Variable,
    pub heading: &'a str,
    pub ascii: bool,
}

pub struct File {
    pub text: String,
    /// The name of the theorem about each sequence.
    pub theorems: Vec<String>,
}

impl Plan<'_> {
    pub fn write(&self, program: &mut Program) -> Result<File, Problem> {
        let (mut statements, rules) = self.families.write(program)?;
        let summands = self.families.summands(program, self.pieces)?;
        let arguments = self.arguments(program)?;
        let needs = needs(&rules, &summands);
        let scale = self.scale(program, needs)?;
        statements.extend(scale.lemmas(program, needs, self.ascii)?);

        // The theorem about the game itself has no suffix, and comes last.
        let main = if self.sequences.len() > rules.len() { rules.len() } else { 0 };
        let suffix =
            |place: usize| if place == main { String::new() } else { (place + usize::from(main > 0)).to_string() };
        let suffixes: Vec<String> = (0..self.sequences.len()).map(suffix).collect();
        let order = || (0..suffixes.len()).filter(|&place| place != main).chain([main]);

        let solver = &program.scratch.solver;
        for place in order() {
            let (sequence, period) = &self.sequences[place];
            statements.extend(sequence.functions(solver, &scale, *period, &function_names(&scale, &suffixes[place])));
        }
        let writer = TheoremWriter { solver, scale: &scale, families: &rules, suffixes: &suffixes };
        for place in order() {
            statements.push(match rules.get(place) {
                Some(_) => writer.of_family(place),
                None => writer.of_sum(&summands, &arguments, self.sequences[place].0.first),
            });
        }

        let names = &self.families.definitions.names;
        let mut text = format!("{}\n{}", self.heading, names.settle(&statements.join("\n")));
        if self.ascii {
            text = text.replace("σ<", "sigma<").replace("π<", "pi<").replace(">·", ">.");
        }
        Ok(File { text, theorems: suffixes.iter().map(|suffix| names.own(&format!("value{suffix}"))).collect() })
    }

    /// The text of each summand's argument, in the theorem's own variable.
    fn arguments(&self, program: &Program) -> Result<Vec<String>, Problem> {
        let games = program.kernel.games();
        let n = Argument::Number((&self.families.variable(games, "n")).into());
        let renaming = Substitution::partial(games).with(self.variable, n);
        let argument = |piece: &Piece| match piece {
            Piece::Member { argument, .. } => {
                Ok(fenced(&Symbolic::new(games, false).number(&renaming.number(argument)?)))
            }
            Piece::Constant(_) => Ok(String::new()),
        };
        self.pieces.iter().map(argument).collect()
    }

    fn scale(&self, program: &mut Program, needs: Needs) -> Result<Scale, Problem> {
        let mut values = self.families.constants.clone();
        for (sequence, period) in self.sequences {
            values.extend(&sequence.values[..period.start + period.length]);
        }
        let rises: Vec<_> = self.sequences.iter().map(|(_, period)| period.rise).collect();
        let is_rising = self.sequences.iter().any(|(_, period)| period.is_rising());
        let obstacle = if is_rising { Obstacle::RisingValues } else { Obstacle::TooManyValues { most: MOST_LISTED } };
        Ok(Scale::choose(&mut program.scratch.solver, &values, &rises, needs)?
            .ok_or(TableError::Unprovable(obstacle))?)
    }
}

fn needs(rules: &[Rules], game: &[Summand]) -> Needs {
    let options = rules.iter().flat_map(|rules| rules.sides.iter().flatten()).map(|moves| &moves.summands[..]);
    let sums: Vec<&[Summand]> = options.chain([game]).collect();
    Needs {
        most_summands: sums.iter().map(|summands| summands.len()).max().unwrap_or(0),
        negatives: sums.concat().iter().any(|summand| matches!(summand, Summand::Member { is_negated: true, .. })),
    }
}
