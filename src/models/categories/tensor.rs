//! The tensor of 4.15. Between atoms it is their formal sum. Elsewhere it has the moves of a sum in which an atom
//! has none, so that a ⊗ 0 = 0.

use rustc_hash::FxHashMap;

use super::category::Options;
use super::functor::FunctorError;
use super::strategies::{Opening, Strategy, Tools};
use crate::graph::walk::{need, recurse};
use crate::trusted::game::{GameError, GameId, Player};
use crate::trusted::kernel::{Combinator, Sequent, Term};

#[derive(Default)]
pub struct Tensor {
    games: FxHashMap<[GameId; 2], GameId>,
}

fn replaced<T: Copy>(mut pair: [T; 2], place: usize, part: T) -> [T; 2] {
    pair[place] = part;
    pair
}

impl Tensor {
    fn game(&mut self, tools: &mut Tools, pair: [GameId; 2]) -> Result<GameId, GameError> {
        recurse(&mut self.games, pair, |pair, known| {
            if pair.iter().all(|&game| tools.kernel.games().is_opaque(game)) {
                return tools.kernel.games().sum(&pair).map(Some);
            }
            let options = [tools.options(pair[0])?, tools.options(pair[1])?];
            let [left, right] = Player::BOTH.map(|owner| {
                let moves = |place: usize| options[place].of(owner).iter().map(move |&to| replaced(pair, place, to));
                known.all(moves(0).chain(moves(1)))
            });
            tools.braces(&Options { left: need!(left), right: need!(right) }).map(Some)
        })
    }

    /// f ⊗ g, for two arrows in normal form.
    pub fn arrow(&mut self, tools: &mut Tools, pair: [Strategy; 2]) -> Result<Strategy, FunctorError> {
        recurse(&mut FxHashMap::default(), pair, |pair, known| {
            let ends = |end: fn(Sequent) -> GameId| pair.map(|arrow| end(arrow.sequent));
            let (source, target) = (self.game(tools, ends(|s| s.source))?, self.game(tools, ends(|s| s.target))?);
            let goal = Sequent::arrow(source, target);
            if pair.iter().all(|arrow| arrow.is_identity()) {
                return Ok(Some(Strategy { sequent: goal, ..pair[0] }));
            }
            let replies = [replies(tools, pair[0])?, replies(tools, pair[1])?];
            if replies.iter().all(Option::is_none) {
                let sum = Box::new(Combinator::Sum(pair.map(|arrow| arrow.sequent)));
                return Ok(Some(tools.node(Term::Combinator(sum, pair.map(|arrow| arrow.term).into()), goal)?));
            }
            let (mut moves, mut split) = (Vec::new(), 0);
            for side in Player::BOTH {
                split = moves.len();
                for (place, replies) in replies.iter().enumerate() {
                    for &reply in replies.iter().flat_map(|replies| replies.of(side)) {
                        let opening = tools
                            .opening(reply)
                            .map_err(FunctorError::Failed)?
                            .ok_or(FunctorError::Term(reply.term))?;
                        // The options of the second part come after those of the first.
                        let first = pair[0].sequent.left_moves_in(opening.owner);
                        let before =
                            if place == 0 { 0 } else { tools.kernel.games().option_count(first, opening.owner)? };
                        moves.push((opening.owner, before + opening.index, replaced(pair, place, opening.rest)));
                    }
                }
            }
            let rests = need!(known.all(moves.iter().map(|&(_, _, rest)| rest)));
            let reply =
                |(&(owner, index, _), rest)| tools.open(goal.left_moves_in(owner), Opening { owner, index, rest });
            let mut left = moves.iter().zip(rests).map(reply).collect::<Result<Vec<_>, _>>()?;
            let right = left.split_off(split);
            Ok(Some(tools.dituple(source, target, &Options { left, right })?))
        })
    }
}

/// An arrow between atoms has none.
fn replies(tools: &mut Tools, arrow: Strategy) -> Result<Option<Options<Strategy>>, FunctorError> {
    let Sequent { source, target, .. } = arrow.sequent;
    if tools.kernel.games().is_opaque(source) && tools.kernel.games().is_opaque(target) {
        return Ok(None);
    }
    tools.replies(arrow)?.map(Some).ok_or(FunctorError::Term(arrow.term))
}
