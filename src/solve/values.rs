//! The arena of values. A value is a canonical form, so equal games have equal ids.

use std::rc::Rc;
use std::sync::{Arc, Mutex, PoisonError};

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::hot_sums::Winners;
use super::numbers;
use super::thermograph::Thermograph;
use crate::graph::walk::deeper;
use crate::trusted::budget::{Budget, Limit, Resource};
use crate::trusted::game::{Dyadic, GameError, Literal, Player};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct ValueId(u32);

impl ValueId {
    pub const ZERO: ValueId = ValueId(0);

    pub(super) fn index(self) -> usize {
        self.0 as usize
    }
}

/// A nimber with more options than this is never listed.
const WIDEST: u64 = 1 << 22;

#[derive(PartialEq, Eq, Hash)]
pub enum Shape<List = Rc<[ValueId]>> {
    Literal(Literal),
    /// Left's options and Right's, each sorted by id.
    Options([List; 2]),
}

impl<List: AsRef<[ValueId]>> Shape<List> {
    fn copied<Other: for<'a> From<&'a [ValueId]>>(&self) -> Shape<Other> {
        match self {
            Shape::Literal(literal) => Shape::Literal(*literal),
            Shape::Options(sides) => Shape::Options(sides.each_ref().map(|side| side.as_ref().into())),
        }
    }
}

/// Every value, in the order of their ids. Each thread keeps an arena of its own in step with it.
pub type Log = Arc<Mutex<Vec<Shape<Box<[ValueId]>>>>>;

struct Facts {
    /// The number at which play stops if Left starts, and if Right does.
    stops: [Dyadic; 2],
    birthday: u128,
    /// No position of it has a larger nimber.
    top_star: u32,
}

pub struct Values {
    shapes: IndexSet<Shape, FxBuildHasher>,
    facts: Vec<Facts>,
    literal_options: FxHashMap<(ValueId, Player), Rc<[ValueId]>>,
    pub(super) order: FxHashMap<(ValueId, ValueId), bool>,
    pub(super) sums: FxHashMap<(ValueId, ValueId), ValueId>,
    pub(super) negatives: FxHashMap<ValueId, ValueId>,
    /// The options of each value that is no literal, in their fixed order. Its own options' entries are made first.
    pub(super) ordered: FxHashMap<ValueId, [Vec<ValueId>; 2]>,
    pub(super) thermographs: FxHashMap<ValueId, Rc<Thermograph>>,
    pub(super) hot_winners: Winners,
    log: Option<Log>,
    budget: Rc<Budget>,
}

impl Values {
    pub fn new(budget: Rc<Budget>) -> Values {
        let mut values = Values {
            shapes: IndexSet::default(),
            facts: Vec::new(),
            literal_options: FxHashMap::default(),
            order: FxHashMap::default(),
            sums: FxHashMap::default(),
            negatives: FxHashMap::default(),
            ordered: FxHashMap::default(),
            thermographs: FxHashMap::default(),
            hot_winners: Winners::default(),
            log: None,
            budget,
        };
        values.literal(Literal::ZERO);
        values
    }

    /// An arena for another thread, with the same ids.
    pub(super) fn following(budget: Rc<Budget>, log: Log) -> Values {
        Values { log: Some(log), ..Values::new(budget) }
    }

    pub(super) fn share(&mut self) -> Log {
        self.log.insert(Arc::new(Mutex::new(self.shapes.iter().map(Shape::copied).collect()))).clone()
    }

    pub(super) fn stop_sharing(&mut self) {
        self.with_log(|_, _| {});
        self.log = None;
    }

    /// Catches up with the other threads, if the value is one that they made.
    #[inline]
    pub(super) fn learn_of(&mut self, value: ValueId) {
        if value.0 as usize >= self.facts.len() {
            self.with_log(|_, _| {});
        }
    }

    /// Runs `work` with the log locked and this arena up to date, if there is a log.
    fn with_log<T>(&mut self, work: impl FnOnce(&mut Values, &mut Vec<Shape<Box<[ValueId]>>>) -> T) -> Option<T> {
        let log = self.log.clone()?;
        let mut log = log.lock().unwrap_or_else(PoisonError::into_inner);
        for shape in &log[self.facts.len()..] {
            self.insert(shape.copied());
        }
        Some(work(self, &mut log))
    }

    #[inline]
    pub fn spend(&self, amount: usize) -> Result<(), GameError> {
        Ok(self.budget.spend(Resource::Search, amount as u64)?)
    }

    pub fn literal(&mut self, literal: Literal) -> ValueId {
        self.intern(Shape::Literal(literal))
    }

    pub fn number(&mut self, number: Dyadic) -> ValueId {
        self.literal(Literal::number(number))
    }

    pub fn nimber(&mut self, star: u32) -> ValueId {
        self.literal(Literal { star, ..Literal::ZERO })
    }

    /// The value with these options, among which none is dominated or reversible.
    pub(super) fn canonical(&mut self, mut sides: [Vec<ValueId>; 2]) -> ValueId {
        let literals = |side: &[ValueId]| {
            let mut literals: Vec<Literal> =
                side.iter().map(|&option| self.as_literal(option)).collect::<Option<_>>()?;
            literals.sort_unstable();
            Some(literals)
        };
        if let Some(literal) = literals(&sides[0]).and_then(|left| Literal::with_options(&left, &literals(&sides[1])?))
        {
            return self.literal(literal);
        }
        for side in sides.iter_mut() {
            side.sort_unstable();
        }
        self.intern(Shape::Options(sides.map(Rc::from)))
    }

    fn intern(&mut self, shape: Shape) -> ValueId {
        if self.log.is_none() || self.shapes.contains(&shape) {
            return self.insert(shape);
        }
        let publish = |values: &mut Values, log: &mut Vec<_>| {
            let value = values.insert(shape);
            log.extend(values.shapes[log.len()..].iter().map(Shape::copied));
            value
        };
        self.with_log(publish).expect("there is a log")
    }

    fn insert(&mut self, shape: Shape) -> ValueId {
        let (index, is_new) = self.shapes.insert_full(shape);
        if is_new {
            self.facts.push(match &self.shapes[index] {
                &Shape::Literal(literal) => Facts {
                    stops: [literal.number; 2],
                    birthday: numbers::birthday(literal),
                    top_star: literal.star | 1,
                },
                Shape::Options(sides) => {
                    let facts =
                        || sides.iter().flat_map(|side| side.iter()).map(|option| &self.facts[option.0 as usize]);
                    Facts {
                        // A value with an empty side is an integer, so it is a literal.
                        stops: self.stops_of([&sides[0], &sides[1]]).map(|stop| stop.unwrap_or(Dyadic::ZERO)),
                        birthday: facts().map(|option| option.birthday + 1).max().unwrap_or(0),
                        top_star: facts().map(|option| option.top_star).max().unwrap_or(0),
                    }
                }
            });
        }
        ValueId(u32::try_from(index).expect("memory runs out long before the ids do"))
    }

    /// The stops of a game with these options, if it is no number.
    pub(super) fn stops_of(&self, [left, right]: [&[ValueId]; 2]) -> [Option<Dyadic>; 2] {
        [
            left.iter().map(|&option| self.stops(option)[1]).max(),
            right.iter().map(|&option| self.stops(option)[0]).min(),
        ]
    }

    #[inline]
    pub fn as_literal(&self, value: ValueId) -> Option<Literal> {
        match self.shapes[value.0 as usize] {
            Shape::Literal(literal) => Some(literal),
            Shape::Options(_) => None,
        }
    }

    #[inline]
    pub fn as_number(&self, value: ValueId) -> Option<Dyadic> {
        self.as_literal(value)?.as_number()
    }

    pub fn as_nimber(&self, value: ValueId) -> Option<u32> {
        self.as_literal(value)
            .filter(|literal| literal.number == Dyadic::ZERO && literal.ups == 0)
            .map(|literal| literal.star)
    }

    #[inline]
    pub fn stops(&self, value: ValueId) -> &[Dyadic; 2] {
        &self.facts[value.0 as usize].stops
    }

    pub fn birthday(&self, value: ValueId) -> u128 {
        self.facts[value.0 as usize].birthday
    }

    /// A nimber that is larger than any in the value. All such compare with it alike.
    pub(super) fn remote_star(&self, value: ValueId) -> u32 {
        self.facts[value.0 as usize].top_star.saturating_add(1)
    }

    #[inline]
    pub fn options(&mut self, value: ValueId, player: Player) -> Result<Rc<[ValueId]>, GameError> {
        let literal = match &self.shapes[value.0 as usize] {
            Shape::Options(sides) => return Ok(sides[player as usize].clone()),
            &Shape::Literal(literal) => literal,
        };
        if let Some(options) = self.literal_options.get(&(value, player)) {
            return Ok(options.clone());
        }
        let count = Some(literal.option_count(player))
            .filter(|&count| count <= WIDEST)
            .ok_or(Limit::NimberTooWide { most: WIDEST })?;
        self.spend(count as usize)?;
        let options: Rc<[ValueId]> =
            (0..count).filter_map(|index| literal.option(player, index)).map(|option| self.literal(option)).collect();
        self.literal_options.insert((value, player), options.clone());
        Ok(options)
    }

    /// Each player's options, each put through `change`.
    pub(super) fn map_options<T>(
        &mut self,
        value: ValueId,
        mut change: impl FnMut(&mut Values, ValueId) -> Result<T, GameError>,
    ) -> Result<[Vec<T>; 2], GameError> {
        let mut sides = [Vec::new(), Vec::new()];
        for player in Player::BOTH {
            for &option in &*self.options(value, player)? {
                self.spend(1)?;
                sides[player as usize].push(deeper(|| change(self, option))?);
            }
        }
        Ok(sides)
    }
}
