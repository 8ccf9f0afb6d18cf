//! The values of game forms, and the truth of sequents between them.

use std::rc::Rc;
use std::sync::Arc;

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::dissection::{Cells, Shapes};
use super::families::Families;
use super::impartial::Nimbers;
use super::nim_sequence::NimSequences;
use super::positions::{self, Table, components};
use super::simplify::Simplification;
use super::values::{ValueId, Values};
use super::winner::{Results, Sum};
use crate::graph::walk::deeper;
use crate::rulesets::Octal;
use crate::trusted::budget::Budget;
use crate::trusted::game::{Form, GameError, GameId, Games, Player, Position, Undefined};
use crate::trusted::kernel::{Kind, Sequent};

/// After so many positions whose values were not cheap, large ones are only searched.
const MOST_VALUES_GIVEN_UP: u32 = 2;

/// A sum with more hot terms is searched for a while, before it is added up after all.
const MOST_HOT_TERMS_ADDED: usize = 2;
const SEARCH_IN_HOT_SUM: u64 = 200_000;

pub struct Solver {
    pub values: Values,
    of_games: FxHashMap<GameId, ValueId>,
    /// Only components are kept, and they stay out of the arena of forms.
    of_positions: Arc<Table>,
    nim_sequences: NimSequences,
    nimbers: Nimbers,
    values_given_up: u32,
    pub(super) families: Families,
    pub(super) forms: FxHashMap<ValueId, GameId>,
    pub(super) results: Arc<Results>,
    pub(super) survivals: FxHashMap<Sequent, bool>,
    pub(super) shapes: Shapes,
    /// How many cells a part may have, when a search cuts a board.
    pub(super) largest_part: u32,
    pub(super) misere: super::misere::Tables,
    /// How many threads may work on one position.
    pub jobs: usize,
}

impl AsMut<Values> for Solver {
    fn as_mut(&mut self) -> &mut Values {
        &mut self.values
    }
}

impl Solver {
    pub fn new(budget: Rc<Budget>) -> Solver {
        Solver::with_values(Values::new(budget))
    }

    /// Makes a solver for another thread, which shares the tables of positions with this one.
    pub(super) fn helper(&self) -> impl Fn(Values) -> Solver + Sync + use<> {
        let (of_positions, results, largest_part) =
            (self.of_positions.clone(), self.results.clone(), self.largest_part);
        move |values| Solver {
            of_positions: of_positions.clone(),
            results: results.clone(),
            largest_part,
            ..Solver::with_values(values)
        }
    }

    fn with_values(values: Values) -> Solver {
        Solver {
            values,
            of_games: FxHashMap::default(),
            of_positions: Arc::default(),
            nim_sequences: NimSequences::default(),
            nimbers: Nimbers::default(),
            values_given_up: 0,
            families: Families::default(),
            forms: FxHashMap::default(),
            results: Arc::default(),
            survivals: FxHashMap::default(),
            shapes: Shapes::default(),
            largest_part: 0,
            misere: super::misere::Tables::default(),
            jobs: 1,
        }
    }

    /// The value of a game that holds no atom.
    pub fn value(&mut self, games: &Games, game: GameId) -> Result<ValueId, GameError> {
        if let Some(&known) = self.of_games.get(&game) {
            return Ok(known);
        }
        let value = match games.form(game) {
            _ if games.has_loops(game) => return Err(GameError::Undefined(Undefined::NotShort)),
            &Form::Literal(literal) => self.values.literal(literal),
            Form::Braces([left, right]) => {
                let sides = [self.all(games, left)?, self.all(games, right)?];
                self.values.simplify(sides)?
            }
            Form::Instance(family, arguments) => match self.member_value(games, *family, arguments)? {
                Some(value) => value,
                None => {
                    let [left, right] = &games.sides(game)?;
                    let sides = [self.all(games, left)?, self.all(games, right)?];
                    self.values.simplify(sides)?
                }
            },
            Form::Sum(parts) => {
                let terms = self.all(games, parts)?;
                self.values.sum(&terms)?
            }
            &Form::Negative(inner) => {
                let inner = self.value(games, inner)?;
                self.values.negative(inner)?
            }
            Form::Position(position) => self.position(position.clone())?,
            _ => unreachable!("an atom has no value, and callers check for atoms"),
        };
        self.of_games.insert(game, value);
        Ok(value)
    }

    fn all(&mut self, games: &Games, list: &[GameId]) -> Result<Vec<ValueId>, GameError> {
        self.values.spend(list.len())?;
        deeper(|| list.iter().map(|&game| self.value(games, game)).collect())
    }

    fn position(&mut self, position: Position) -> Result<ValueId, GameError> {
        if let Some(octal) = position.of_ruleset::<Octal>() {
            let star = self.nim_sequences.grundy(octal, &self.values)?;
            return Ok(self.values.nimber(star));
        }
        components(position).iter().try_fold(ValueId::ZERO, |sum, part| {
            let value = self.component(part, self.jobs)?;
            self.values.add(sum, value)
        })
    }

    pub(super) fn known(&mut self, component: &Position) -> Option<ValueId> {
        let value = (*self.of_positions.get(component)?)?;
        self.values.learn_of(value);
        Some(value)
    }

    /// The value of a component that is not worth more threads.
    pub(super) fn small_component(&mut self, component: &Position) -> Result<ValueId, GameError> {
        self.component(component, 1)
    }

    fn component(&mut self, component: &Position, jobs: usize) -> Result<ValueId, GameError> {
        if component.hints().is_impartial() {
            let star = self.nimbers.of_component(component, &self.values)?;
            return Ok(self.values.nimber(star));
        }
        positions::evaluate(&mut self.values, &self.of_positions, component, jobs)
    }

    /// A long strip has many moves and few positions, so its value is quicker to find than a winner.
    fn try_values(&mut self, position: &Position) -> Result<(), GameError> {
        if self.values_given_up < MOST_VALUES_GIVEN_UP {
            for part in components(position.clone()) {
                let is_found = !Cells::of(&part).is_some_and(Cells::is_broad)
                    && positions::evaluate_if_cheap(&mut self.values, &self.of_positions, &part)?.is_some();
                self.values_given_up += u32::from(!is_found);
            }
        }
        Ok(())
    }

    /// The position of a game, or of its negative, if a winner is quicker to find than its value.
    pub(super) fn searchable<'a>(&self, games: &'a Games, game: GameId) -> Option<&'a Position> {
        match games.form(game) {
            Form::Position(position) if position.of_ruleset::<Octal>().is_none() => Some(position),
            &Form::Negative(inner) => self.searchable(games, inner),
            _ => None,
        }
    }

    /// The position of a game whose value is not known, and might not be needed.
    fn worth_searching(&self, games: &Games, game: GameId) -> Option<Position> {
        let inner = games.unsigned(game);
        self.searchable(games, inner).filter(|_| !self.of_games.contains_key(&inner)).cloned()
    }

    /// Whether a sequent without atoms has a proof. In misère play its games must lie in the universe.
    pub fn holds(&mut self, games: &Games, goal: Sequent) -> Result<bool, GameError> {
        match goal.kind {
            _ if games.convention().is_misere() => self.misere(games).holds(goal),
            _ if goal.has_loops(games) => self.survives(games, goal),
            Kind::Arrow => self.at_most(games, goal.source, goal.target),
            Kind::Cross => Ok(!self.at_most(games, goal.target, goal.source)?),
        }
    }

    /// Conway's order on games without atoms. Large positions and parts that cancel are not evaluated.
    pub fn at_most(&mut self, games: &Games, lower: GameId, upper: GameId) -> Result<bool, GameError> {
        if lower == upper {
            return Ok(true);
        } else if [lower, upper]
            .iter()
            .all(|game| games.summands(game).len() <= 1 && self.worth_searching(games, *game).is_none())
        {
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
        let (mut terms, mut searched) = (Vec::new(), Sum::new());
        for (part, count) in net.into_iter().filter(|&(_, count)| count != 0) {
            self.values.spend(count.unsigned_abs() as usize)?;
            if let Some(position) = self.worth_searching(games, part) {
                self.try_values(&position)?;
                for _ in 0..count.abs() {
                    self.include(&mut searched, position.clone(), count < 0)?;
                }
                continue;
            }
            let value = self.value(games, part)?;
            let term = if count > 0 { value } else { self.values.negative(value)? };
            terms.extend(std::iter::repeat_n(term, count.unsigned_abs() as usize));
        }
        terms.push(searched.value);
        if searched.has_large_part() {
            searched.value = self.values.sum(&terms)?;
            return Ok(!self.wins_first(&searched, Player::Right)?);
        }
        if terms.iter().filter(|&&term| self.values.is_hot(term)).count() > MOST_HOT_TERMS_ADDED {
            let values = &mut self.values;
            let search = || values.hot_sum(&terms).and_then(|sum| values.wins_hot_sum(&sum, Player::Right));
            if let (Ok(right_wins), _) = games.budget().capped(SEARCH_IN_HOT_SUM, search) {
                return Ok(!right_wins);
            }
        }
        let [literals, others] = self.values.partial_sums(&terms)?;
        let threshold = self.values.negative(literals)?;
        self.values.at_most(threshold, others)
    }

    /// How many different switches a sum has, if it has nothing else but literals. Two equal ones cancel.
    /// Its canonical form branches at each of them in turn, from the hottest down.
    pub fn switches_in(&mut self, games: &Games, sum: GameId) -> Result<Option<usize>, GameError> {
        let mut temperatures = FxHashSet::default();
        for &part in games.summands(&sum).iter().filter(|&&part| games.as_literal(part).is_none()) {
            let Form::Braces([left, right]) = games.form(games.unsigned(part)) else { return Ok(None) };
            let (&[left], &[right]) = (&**left, &**right) else { return Ok(None) };
            let number = |option| games.as_literal(option)?.as_number();
            let width = number(left).zip(number(right)).and_then(|(left, right)| left.checked_add(-right));
            let Some(width) = width.filter(|width| width.is_positive()) else { return Ok(None) };
            if !temperatures.insert(width) {
                temperatures.remove(&width);
            }
        }
        Ok(Some(temperatures.len()))
    }

    /// The form of a game's value.
    pub fn canonical(&mut self, games: &Games, game: GameId) -> Result<GameId, GameError> {
        let value = self.value(games, game)?;
        self.form(games, value)
    }

    /// The steps that simplify a game once its options are simplified.
    pub fn explain(&mut self, games: &Games, game: GameId) -> Result<Simplification, GameError> {
        let (left, right) = (games.options(game, Player::Left)?.to_vec(), games.options(game, Player::Right)?.to_vec());
        let (options, value) = ([self.all(games, &left)?, self.all(games, &right)?], self.value(games, game)?);
        self.values.explain(options, value)
    }
}
