//! The games with one number that a table can know the moves of, and their values.

use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::heaps::{Codes, codes_of};
use crate::diagnostics::Problem;
use crate::elaborate::Program;
use crate::rulesets::Domineering;
use crate::solve::{NimSequences, ValueId};
use crate::trusted::arithmetic::Number;
use crate::trusted::budget::Limit;
use crate::trusted::game::{Argument, FamilyId, GameError, Games, Player, Position, Shape, Values};

/// A game for each number.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Series {
    Family(Section),
    /// A heap of the octal game with this code.
    Octal(Arc<[u8]>),
    /// A line of Domineering cells, in which only this player can move.
    Line(Player),
    Nim,
}

/// A family of numbers, with all of them fixed but one.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Section {
    pub family: FamilyId,
    /// The arguments before the one that varies, and those after it.
    pub fixed: [Vec<i128>; 2],
}

impl Section {
    /// Whether the family has no other parameter.
    pub fn is_whole(&self) -> bool {
        self.fixed.iter().all(Vec::is_empty)
    }

    pub fn arguments(&self, n: Number) -> Rc<[Argument]> {
        let [before, after] = self.fixed.each_ref().map(|fixed| fixed.iter().copied().map(Number::Constant));
        before.chain([n]).chain(after).map(Argument::Number).collect()
    }

    pub fn shape(&self, n: Number) -> Shape {
        Shape::Call(self.family, self.arguments(n))
    }

    /// The text of a member before the argument that varies, and after it.
    pub fn text_around(&self, games: &Games) -> [String; 2] {
        let before: String = self.fixed[0].iter().map(|number| format!("{number}, ")).collect();
        let after: String = self.fixed[1].iter().map(|number| format!(", {number}")).collect();
        [format!("{}({before}", games.family(self.family).name), after + ")"]
    }
}

impl Series {
    /// Its member at a number of this name, as a file writes it.
    pub fn text(&self, games: &Games, n: &str) -> String {
        match self {
            Series::Family(section) => section.text_around(games).join(n),
            Series::Octal(code) if **code == [0, 7, 7] => format!("kayles({n})"),
            Series::Octal(code) => {
                let digits: String = code[1..].iter().map(u8::to_string).collect();
                format!("octal(\"{}.{digits}\", {n})", code[0])
            }
            Series::Line(Player::Left) => format!("domineering({n}, 1)"),
            Series::Line(Player::Right) => format!("domineering(1, {n})"),
            Series::Nim => format!("nim({n})"),
        }
    }
}

/// Finds the values of members in normal play. The heaps of an impartial octal game need no positions.
#[derive(Default)]
pub struct Evaluator {
    sequences: NimSequences,
    codes: FxHashMap<Section, Option<Codes>>,
}

impl Evaluator {
    /// Each player's code, if it is an octal game.
    pub fn codes(&mut self, program: &Program, series: &Series) -> Result<Option<Codes>, GameError> {
        match series {
            Series::Octal(code) => Ok(Some([code.clone(), code.clone()])),
            Series::Family(section) => {
                if !self.codes.contains_key(section) {
                    self.codes.insert(section.clone(), codes_of(&program.kernel, section)?);
                }
                Ok(self.codes[section].clone())
            }
            Series::Line(_) | Series::Nim => Ok(None),
        }
    }

    /// The Grundy value of a heap, if it is of an impartial octal game.
    pub fn heap(&mut self, program: &Program, series: &Series, n: u64) -> Result<Option<u32>, GameError> {
        let Some([code, _]) = self.codes(program, series)?.filter(|[left, right]| left == right) else {
            return Ok(None);
        };
        let heap = usize::try_from(n).map_err(|_| Limit::NumberTooLarge)?;
        self.sequences.heap(&code, heap, &program.scratch.solver.values).map(Some)
    }

    pub fn value(&mut self, program: &mut Program, series: &Series, n: u64) -> Result<ValueId, Problem> {
        let games = program.kernel.games();
        let game = match (self.heap(program, series, n)?, series) {
            (Some(size), _) => return Ok(program.scratch.solver.values.nimber(size)),
            (None, Series::Family(section)) => {
                games.evaluate(&section.shape(Number::Constant(n.into())), &mut Values::default())?
            }
            (None, Series::Line(Player::Left)) => games.position(Position::new(Domineering::empty(n, 1)?))?,
            (None, Series::Line(Player::Right)) => games.position(Position::new(Domineering::empty(1, n)?))?,
            (None, Series::Nim | Series::Octal(_)) => {
                return Ok(program.scratch.solver.values.nimber(u32::try_from(n).map_err(|_| Limit::NumberTooLarge)?));
            }
        };
        Ok(program.scratch.solver.value(games, game)?)
    }
}
