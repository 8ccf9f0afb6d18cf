//! The left side of a rule: what it matches, and the variables that it binds.

use rustc_hash::FxHashMap;

use super::compile::{RulesFileError, RulesFileErrorKind};
use super::program::{Game, Head, List, Number, Operator};
use crate::syntax::rules::tree::{GameShape, Index, Item, Shape, ShapeKind, Word};
use crate::trusted::game::Player;

#[derive(Clone)]
pub enum Binding {
    Operand(usize),
    /// What follows an operand's `σ·` (Left's) or `π·` (Right's).
    Body(usize, Player),
    /// The first or the second half of an operand that is a cut.
    Half(usize, usize),
    List(List),
    Index(Number),
    Game(Game),
}

pub struct Pattern {
    pub operator: Operator,
    pub heads: [Option<Head>; 2],
    pub bindings: FxHashMap<String, Binding>,
}

impl Pattern {
    pub fn compile(shape: &Shape) -> Result<Pattern, RulesFileError> {
        let (operator, operands): (Operator, &[Shape]) = match &*shape.kind {
            ShapeKind::Cut(halves) => (Operator::Cut, halves),
            ShapeKind::Sum(summands) => (Operator::Sum, summands),
            ShapeKind::Negative(body) => (Operator::Negative, std::slice::from_ref(body)),
            ShapeKind::Diproduct(_) => (Operator::Diproduct, &[]),
            ShapeKind::Named(name, games) => (named_operator(name, games)?, &[]),
            _ => return Err(RulesFileErrorKind::NotARedex.at(shape.span)),
        };
        let mut pattern = Pattern { operator, heads: [None; 2], bindings: FxHashMap::default() };
        for (place, operand) in operands.iter().enumerate() {
            pattern.operand(place, operand)?;
        }
        match &*shape.kind {
            ShapeKind::Diproduct(sides) => pattern.lists(None, sides, shape)?,
            ShapeKind::Named(_, games) => {
                for (slot, game) in games.iter().enumerate() {
                    pattern.game(game, Some(Game::Carried(slot)))?;
                }
            }
            _ => {}
        }
        Ok(pattern)
    }

    /// An operand's source and target, as far as the redex carries them.
    pub fn ends(&self, operand: usize) -> [Option<Game>; 2] {
        let slots = match (self.operator, operand) {
            (Operator::Cut, 0) => [None, Some(0)],
            (Operator::Cut, _) => [Some(0), None],
            (Operator::Sum, _) => [Some(2 * operand), Some(2 * operand + 1)],
            _ => [None, None],
        };
        slots.map(|slot| slot.map(Game::Carried))
    }

    fn operand(&mut self, place: usize, shape: &Shape) -> Result<(), RulesFileError> {
        self.heads[place] = Some(match &*shape.kind {
            ShapeKind::Variable(name, None) => return self.bind(name, Binding::Operand(place)),
            ShapeKind::Stated(body, names) => {
                for (name, game) in names.iter().zip(self.ends(place)) {
                    self.bind(name, Binding::Game(game.ok_or(RulesFileErrorKind::GameNotCarried.at(name.span))?))?;
                }
                return self.operand(place, body);
            }
            ShapeKind::Number(one) if one.text == "1" => Head::Identity,
            ShapeKind::Named(name, games) if name.text == "id" && games.len() == 1 => {
                let [source, target] = self.ends(place);
                self.game(&games[0], source.or(target))?;
                Head::Identity
            }
            ShapeKind::Move { sigma, index: Index::Variable(index), body } => {
                let (owner, head) = if *sigma { (Player::Left, Head::Sigma) } else { (Player::Right, Head::Pi) };
                self.bind(index, Binding::Index(Number::IndexOf(place)))?;
                self.bind(variable(body)?, Binding::Body(place, owner))?;
                head
            }
            ShapeKind::Cut(halves) => {
                for (half, shape) in halves.iter().enumerate() {
                    self.bind(variable(shape)?, Binding::Half(place, half))?;
                }
                Head::Cut
            }
            ShapeKind::Dituple(sides) => {
                self.lists(Some(place), sides, shape)?;
                Head::Dituple
            }
            _ => return Err(RulesFileErrorKind::PatternTooDeep.at(shape.span)),
        });
        Ok(())
    }

    fn lists(&mut self, operand: Option<usize>, sides: &[Vec<Item>; 2], whole: &Shape) -> Result<(), RulesFileError> {
        for (side, items) in Player::BOTH.into_iter().zip(sides) {
            let [Item { shape, repeated: false }] = &items[..] else {
                return Err(RulesFileErrorKind::PatternTooDeep.at(whole.span));
            };
            self.bind(variable(shape)?, Binding::List(List { operand, side }))?;
        }
        Ok(())
    }

    fn game(&mut self, shape: &GameShape, game: Option<Game>) -> Result<(), RulesFileError> {
        let span = shape.name.span;
        match shape.option {
            Some(_) => Err(RulesFileErrorKind::PatternTooDeep.at(span)),
            None => self.bind(&shape.name, Binding::Game(game.ok_or(RulesFileErrorKind::GameNotCarried.at(span))?)),
        }
    }

    fn bind(&mut self, name: &Word, binding: Binding) -> Result<(), RulesFileError> {
        match self.bindings.insert(name.text.clone(), binding) {
            Some(_) => Err(RulesFileErrorKind::BoundTwice.at(name.span)),
            None => Ok(()),
        }
    }
}

pub fn named_operator(name: &Word, games: &[GameShape]) -> Result<Operator, RulesFileError> {
    match Operator::named(&name.text) {
        Some((operator, count)) if count == games.len() => Ok(operator),
        _ => Err(RulesFileErrorKind::UnknownCombinator.at(name.span)),
    }
}

fn variable(shape: &Shape) -> Result<&Word, RulesFileError> {
    match &*shape.kind {
        ShapeKind::Variable(name, None) => Ok(name),
        _ => Err(RulesFileErrorKind::PatternTooDeep.at(shape.span)),
    }
}
