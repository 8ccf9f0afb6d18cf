//! The proofs that a deduction may build on.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::sum::Side;
use crate::solve::strategy::passes;
use crate::trusted::budget::Resource;
use crate::trusted::game::{GameError, GameId, Games, Player};
use crate::trusted::kernel::{Combinator, Judgment, Kernel, Kind, SideConditions, Term, TermId};

/// Facts, by each summand of each of their sides. Summands with known moves share the key `None`, since two of them
/// may be the same form under different ids.
pub struct Facts(FxHashMap<(Side, Option<GameId>), Rc<[Judgment]>>);

fn key(games: &Games, side: Side, summand: GameId) -> (Side, Option<GameId>) {
    (side, if games.is_opaque(summand) { Some(summand) } else { None })
}

impl Facts {
    /// The given proofs, then what they say of options, and then the negatives of both.
    pub fn new(kernel: &Kernel, given: &[Judgment]) -> Result<Facts, GameError> {
        let games = kernel.games();
        let mut facts = Vec::new();
        for &(term, sequent) in given {
            if !games.convention().is_misere() || passes(SideConditions::new(games).in_universe(sequent))? {
                facts.push((term, sequent));
            }
        }
        for fact in facts.clone() {
            facts.extend(about_options(kernel, fact)?);
        }
        for (term, sequent) in facts.clone() {
            let negated = sequent.negative(games)?;
            let negative = kernel.terms().add(Term::Combinator(Combinator::Negative.into(), [term].into()))?;
            facts.push((negative, negated));
        }

        let mut index: FxHashMap<_, Vec<Judgment>> = FxHashMap::default();
        let mut seen = FxHashSet::default();
        for (term, sequent) in facts {
            for side in Side::BOTH {
                for &summand in games.summands(&side.of(sequent)) {
                    kernel.budget().spend(Resource::Search, 1)?;
                    let key = key(games, side, summand);
                    if seen.insert((key, sequent)) {
                        index.entry(key).or_default().push((term, sequent));
                    }
                }
            }
        }
        Ok(Facts(index.into_iter().map(|(key, facts)| (key, facts.into())).collect()))
    }

    /// The facts that may have this summand on this side.
    pub fn about(&self, games: &Games, side: Side, summand: GameId) -> Rc<[Judgment]> {
        self.0.get(&key(games, side, summand)).cloned().unwrap_or_default()
    }
}

/// `σ·1 : Gᴸ ~> G`, or `π·1 : G ~> Gᴿ`.
pub fn option_proof(kernel: &Kernel, owner: Player, index: u64) -> Result<TermId, GameError> {
    kernel.terms().add(Term::Move { owner, index, body: TermId::IDENTITY })
}

/// From `G -> H` follow `Gᴸ ~> H` and `G ~> Hᴿ`. A goal may name such an option without naming its game.
fn about_options(kernel: &Kernel, (term, fact): Judgment) -> Result<Vec<Judgment>, GameError> {
    let games = kernel.games();
    let mut derived = Vec::new();
    for (side, owner) in [(Side::Source, Player::Left), (Side::Target, Player::Right)] {
        let game = side.of(fact);
        if fact.kind == Kind::Cross || !games.has_atom(game) {
            continue;
        }
        for (index, &option) in (0..).zip(games.options(game, owner)?) {
            let to_option = option_proof(kernel, owner, index)?;
            let halves = if side == Side::Source { [to_option, term] } else { [term, to_option] };
            let cut = kernel.terms().add(Term::Cut { middle: game, halves })?;
            derived.push((cut, side.sequent(Kind::Cross, option, side.other().of(fact))));
        }
    }
    Ok(derived)
}
