//! Splits idempotents until only the identity is left, which gives the canonical form (6.5 and 6.7).

use rustc_hash::FxHashMap;

use super::{Cycle, Splitter, Splitting};
use crate::graph::walk::{need, recurse};
use crate::models::categories::category::Options;
use crate::models::categories::strategies::{Opening, Strategy, Tools};
use crate::rewrite::RewriteError;
use crate::strategy::Turn;
use crate::trusted::budget::Resource;
use crate::trusted::game::{GameError, GameId, Player};
use crate::trusted::kernel::{Combinator, Sequent, Term};

/// An idempotent that was split, and the game that it split through.
pub struct Reduction {
    pub idempotent: Strategy,
    pub retract: GameId,
}

#[derive(Default)]
pub struct Reducer {
    splitter: Splitter,
    /// For games whose options are fully retracted.
    tops: FxHashMap<GameId, Splitting>,
    /// In the order in which they were made, so options come before their games.
    pub reductions: Vec<Reduction>,
}

impl Reducer {
    /// The fully retracted retract of a game. The two maps still hold their cuts.
    pub fn retract(&mut self, tools: &mut Tools, game: GameId) -> Result<Splitting, RewriteError> {
        recurse(&mut FxHashMap::default(), game, |game, known| {
            if tools.kernel.games().as_literal(game).is_some() {
                return Ok(Some(Splitting::trivial(game)));
            }
            let Options { left, right } = tools.options(game)?;
            let (left, right) = (known.all(left), known.all(right));
            let below = in_each_option(tools, game, &Options { left: need!(left), right: need!(right) })?;
            let top = self.retract_top(tools, below.retract)?;
            Ok(Some(followed_by(tools, below, top)?))
        })
    }

    fn retract_top(&mut self, tools: &mut Tools, game: GameId) -> Result<Splitting, RewriteError> {
        if let Some(&known) = self.tops.get(&game) {
            return Ok(known);
        }
        let mut whole = Splitting::trivial(game);
        while let Some(endomorphism) = deviation(tools, whole.retract)? {
            let cycle = Cycle::of(tools, endomorphism)?;
            let idempotent = cycle.power(cycle.idempotent());
            let splitting = self.splitter.split(tools, idempotent)?;
            self.reductions.push(Reduction { idempotent, retract: splitting.retract });
            whole = followed_by(tools, whole, splitting)?;
        }
        self.tops.insert(game, whole);
        Ok(whole)
    }
}

/// The diproduct of the options' splittings.
fn in_each_option(tools: &mut Tools, game: GameId, options: &Options<Splitting>) -> Result<Splitting, GameError> {
    let retract = tools.braces(&options.map(|option| option.retract))?;
    let mut lift = |map: fn(&Splitting) -> Strategy, sequent| {
        let arrows = options.left.iter().chain(&options.right).map(|option| map(option).term).collect();
        tools.node(
            Term::Combinator(Box::new(Combinator::Diproduct { split: options.left.len() as u32 }), arrows),
            sequent,
        )
    };
    let retraction = lift(|option| option.retraction, Sequent::arrow(game, retract))?;
    Ok(Splitting { retract, retraction, section: lift(|option| option.section, Sequent::arrow(retract, game))? })
}

fn followed_by(tools: &mut Tools, first: Splitting, second: Splitting) -> Result<Splitting, GameError> {
    let retraction = tools.cut(first.retraction, second.retraction)?;
    Ok(Splitting { retract: second.retract, retraction, section: tools.cut(second.section, first.section)? })
}

/// The copycat with another answer to one move, which is then dominated or reversible. No power of it is the identity.
fn deviation(tools: &mut Tools, game: GameId) -> Result<Option<Strategy>, RewriteError> {
    let Some(mut replies) = tools.replies(Strategy::identity(game))? else { return Ok(None) };
    for (theirs, cross) in Turn::all(tools.kernel.games(), Sequent::arrow(game, game))? {
        for (Turn { owner, index, .. }, after) in Turn::all(tools.kernel.games(), cross)? {
            tools.spend(Resource::Search, 1)?;
            if (owner, index) != (theirs.owner, theirs.index) && tools.holds(after)? {
                let rest = tools.find(after)?;
                let side = if theirs.owner == Player::Left { &mut replies.left } else { &mut replies.right };
                side[theirs.index as usize] = tools.open(cross.left_moves_in(owner), Opening { owner, index, rest })?;
                return Ok(Some(tools.dituple(game, game, &replies)?));
            }
        }
    }
    Ok(None)
}
