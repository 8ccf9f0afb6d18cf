//! The value of a loopy game: a stopper, or a side for each of its two readings.
//!
//! A stopper for a side is looked for by breaking cycles of alternating play, and then by sidling. Some sides equal no
//! stopper, as those of Bach's Carousel. Such a side is only simplified, so it is right but not canonical.

use super::arena::Arena;
use super::sidling::{by_last_mover, pruned, sidled};
use crate::solve::Solver;
use crate::trusted::game::{Dyadic, GameError, GameId, Games, Literal, Loops, Mark, Player};

/// Each move is tried in turn, so a side with more moves than this is left as it is.
const MOST_MOVES_SIMPLIFIED: usize = 200;

/// A game with unlabelled loops that is equivalent to another, when one player wins every loop of both.
#[derive(Clone, Copy, PartialEq)]
pub struct Side {
    pub game: GameId,
    /// If so, it is in canonical form.
    pub is_stopper: bool,
}

#[derive(Clone, Copy)]
pub enum LoopyValue {
    Stopper(GameId),
    /// The onside and the offside. One is missing if the other player wins a loop even so.
    Sides([Option<Side>; 2]),
    /// Every loop is a win for this player, and the game is equivalent to this side read so.
    Fixed(Player, Option<Side>),
    /// Its loops are of several kinds.
    Mixed,
}

impl LoopyValue {
    /// The canonical form, if the value is one game and has one.
    pub fn form(self, games: &Games) -> Result<Option<GameId>, GameError> {
        Ok(match self {
            LoopyValue::Stopper(form) => Some(form),
            LoopyValue::Sides([Some(onside), Some(offside)]) if onside == offside && onside.is_stopper => {
                Some(onside.game)
            }
            LoopyValue::Fixed(winner, Some(side)) if side.is_stopper => Some(games.read(winner, side.game)?),
            LoopyValue::Sides(_) | LoopyValue::Fixed(..) | LoopyValue::Mixed => None,
        })
    }
}

/// The sum of the numbers in a sum's literals, and that of all the rest.
fn numbers_apart(games: &Games, sum: GameId) -> Result<[GameId; 2], GameError> {
    let (mut numbers, mut others) = (Vec::new(), games.summands(&sum).to_vec());
    for part in &mut others {
        if let Some(literal) = games.as_literal(*part) {
            numbers.push(games.literal(Literal::number(literal.number))?);
            *part = games.literal(Literal { number: Dyadic::ZERO, ..literal })?;
        }
    }
    Ok([games.sum(&numbers)?, games.sum(&others)?])
}

impl Solver {
    pub fn loopy_value(&mut self, games: &Games, game: GameId) -> Result<LoopyValue, GameError> {
        let loops = games.loops(game);
        if loops == Loops::DRAW {
            let [numbers, rest] = numbers_apart(games, game)?;
            if numbers != GameId::ZERO
                && let rest = Arena::new(games, &[rest], Some(self))?
                && rest.alternating_moves().is_empty()
            {
                let stopper = self.canonical_stopper(games, &rest)?;
                return self.translated(games, stopper, numbers).map(LoopyValue::Stopper);
            }
            let arena = Arena::new(games, &[game], Some(self))?;
            if arena.alternating_moves().is_empty() {
                return self.canonical_stopper(games, &arena).map(LoopyValue::Stopper);
            }
        }
        let labels = Player::BOTH.map(|winner| loops.has(Loops::won_by(winner)));
        Ok(match (loops.has(Loops::DRAW), labels) {
            (true, _) if loops.has(Loops::SIDED) || labels == [false; 2] => {
                LoopyValue::Sides([self.side(games, game, Player::Left)?, self.side(games, game, Player::Right)?])
            }
            (false, [true, false]) => LoopyValue::Fixed(Player::Left, self.side(games, game, Player::Left)?),
            (false, [false, true]) => LoopyValue::Fixed(Player::Right, self.side(games, game, Player::Right)?),
            _ => LoopyValue::Mixed,
        })
    }

    /// Whether every alternating play of a form ends.
    pub fn is_stopper(&mut self, games: &Games, game: GameId) -> Result<bool, GameError> {
        Ok(!games.has_loops(game) || Arena::new(games, &[game], Some(self))?.alternating_moves().is_empty())
    }

    /// The onside if `winner` is Left, and otherwise the offside.
    pub fn side(&mut self, games: &Games, game: GameId, winner: Player) -> Result<Option<Side>, GameError> {
        if !games.has_loops(game) {
            return Ok(Some(Side { game: self.canonical(games, game)?, is_stopper: true }));
        }
        let (budget, mut whole) = (games.budget(), Arena::new(games, &[games.read(winner, game)?], Some(self))?);
        if whole.places.iter().any(|place| Mark::winner(place.mark.priority(winner)) == Some(winner.opponent())) {
            return Ok(None);
        }
        for place in whole.places.iter_mut() {
            place.mark = Mark::won_by(winner);
        }
        let is_stopper = |arena: &Arena| arena.alternating_moves().is_empty();
        let fewer_cycles = pruned(whole, Arena::alternating_moves, budget)?;
        let mut stopper = Some(fewer_cycles.clone()).filter(is_stopper);
        if stopper.is_none() {
            stopper = Some(pruned(by_last_mover(&fewer_cycles), Arena::alternating_moves, budget)?).filter(is_stopper);
        }
        if stopper.is_none() {
            stopper = sidled(&fewer_cycles, winner, budget)?;
        }
        if let Some(stopper) = stopper {
            return Ok(Some(Side { game: self.canonical_stopper(games, &stopper)?, is_stopper: true }));
        }
        let from_loops = |arena: &Arena| {
            arena.moves().filter(|&(from, ..)| games.has_loops(arena.places[from as usize].game)).collect::<Vec<_>>()
        };
        let is_small = from_loops(&fewer_cycles).len() <= MOST_MOVES_SIMPLIFIED;
        let simpler = if is_small { pruned(fewer_cycles, from_loops, budget)? } else { fewer_cycles };
        Ok(Some(Side { game: self.in_order(games, simpler)?[0], is_stopper: false }))
    }
}
