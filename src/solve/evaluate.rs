//! The values of game forms, and the truth of sequents between them.

use std::rc::Rc;

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::forms::Forms;
use super::nim_sequence::NimSequences;
use super::simplify::Simplification;
use super::values::{ValueId, Values};
use crate::budget::{Budget, Limit};
use crate::game::rulesets::Octal;
use crate::game::{Form, GameId, Games, Player, Position};
use crate::kernel::{Kind, Sequent};
use crate::walk::deeper;

pub struct Solver {
    pub values: Values,
    of_games: FxHashMap<GameId, ValueId>,
    /// Only components are kept, and they stay out of the arena of forms.
    of_positions: FxHashMap<Position, ValueId>,
    nim_sequences: NimSequences,
    pub(super) forms: Forms,
}

impl Solver {
    pub fn new(budget: Rc<Budget>) -> Solver {
        let (of_games, of_positions, nim_sequences, forms) = Default::default();
        Solver { values: Values::new(budget), of_games, of_positions, nim_sequences, forms }
    }

    /// The value of a game that holds no atom.
    pub fn value(&mut self, games: &Games, game: GameId) -> Result<ValueId, Limit> {
        if let Some(&known) = self.of_games.get(&game) {
            return Ok(known);
        }
        let value = match games.form(game) {
            &Form::Literal(literal) => self.values.literal(literal),
            Form::Braces([left, right]) => {
                let sides = [self.all(games, left)?, self.all(games, right)?];
                self.values.simplify(sides)?
            }
            Form::Sum(parts) => {
                let terms = self.all(games, parts)?;
                self.values.sum(&terms)?
            }
            &Form::Negative(inner) => {
                let inner = self.value(games, inner)?;
                self.values.negative(inner)?
            }
            Form::Position(position) => self.position(position.clone())?,
            Form::Atom(name) => unreachable!("the atom {name} has no value, and callers check for atoms"),
        };
        self.of_games.insert(game, value);
        Ok(value)
    }

    fn all(&mut self, games: &Games, list: &[GameId]) -> Result<Vec<ValueId>, Limit> {
        self.values.spend(list.len())?;
        deeper(|| list.iter().map(|&game| self.value(games, game)).collect())
    }

    fn position(&mut self, position: Position) -> Result<ValueId, Limit> {
        if let Some(octal) = position.of_ruleset::<Octal>() {
            let star = self.nim_sequences.grundy(octal, &self.values)?;
            return Ok(self.values.nimber(star));
        }
        let Some(parts) = position.parts() else { return self.component(position) };
        parts.into_iter().try_fold(ValueId::ZERO, |sum, part| {
            let value = self.component(part)?;
            self.values.add(sum, value)
        })
    }

    fn component(&mut self, position: Position) -> Result<ValueId, Limit> {
        if let Some(&known) = self.of_positions.get(&position) {
            return Ok(known);
        }
        let mut sides = [Vec::new(), Vec::new()];
        for player in Player::BOTH {
            let options = position.options(player);
            // A board with many moves is a large one, and each of its moves costs more.
            self.values.spend(1 + options.len() * (1 + options.len() / 16))?;
            sides[player as usize] =
                deeper(|| options.into_iter().map(|option| self.position(option)).collect::<Result<_, _>>())?;
        }
        let value = self.values.simplify(sides)?;
        self.of_positions.insert(position, value);
        Ok(value)
    }

    /// Whether a sequent without atoms is true.
    pub fn holds(&mut self, games: &mut Games, goal: Sequent) -> Result<bool, Limit> {
        match goal.kind {
            Kind::Arrow => self.at_most(games, goal.source, goal.target),
            Kind::Cross => Ok(!self.at_most(games, goal.target, goal.source)?),
        }
    }

    /// Conway's order on games without atoms. Parts that cancel are not evaluated, and literals are not added in.
    pub fn at_most(&mut self, games: &mut Games, lower: GameId, upper: GameId) -> Result<bool, Limit> {
        if lower == upper {
            return Ok(true);
        } else if [lower, upper].iter().all(|game| games.summands(game).len() <= 1) {
            let (lower, upper) = (self.value(games, lower)?, self.value(games, upper)?);
            return self.values.at_most(lower, upper);
        }
        let mut net: IndexMap<GameId, i64, FxBuildHasher> = IndexMap::default();
        for (game, sign) in [(upper, 1), (lower, -1)] {
            for &part in games.summands(&game) {
                let (part, sign) =
                    if let Form::Negative(inner) = *games.form(part) { (inner, -sign) } else { (part, sign) };
                *net.entry(part).or_default() += sign;
            }
        }
        let mut terms = Vec::new();
        for (part, count) in net.into_iter().filter(|&(_, count)| count != 0) {
            self.values.spend(count.unsigned_abs() as usize)?;
            let value = self.value(games, part)?;
            let term = if count > 0 { value } else { self.values.negative(value)? };
            terms.extend(std::iter::repeat_n(term, count.unsigned_abs() as usize));
        }
        let [literals, others] = self.values.partial_sums(&terms)?;
        let threshold = self.values.negative(literals)?;
        self.values.at_most(threshold, others)
    }

    /// The form of a game's value.
    pub fn canonical(&mut self, games: &mut Games, game: GameId) -> Result<GameId, Limit> {
        let value = self.value(games, game)?;
        self.form(games, value)
    }

    /// The steps that simplify a game once its options are simplified.
    pub fn explain(&mut self, games: &mut Games, game: GameId) -> Result<Simplification, Limit> {
        let (left, right) = (games.options(game, Player::Left)?.to_vec(), games.options(game, Player::Right)?.to_vec());
        let (options, value) = ([self.all(games, &left)?, self.all(games, &right)?], self.value(games, game)?);
        self.values.explain(options, value)
    }
}
