//! Empties a lemma's lists. It is elaborated with a stand-in element in each, so that forms which it tells apart
//! stay apart, and then the stand-ins go, with every reply to them.

use rustc_hash::FxHashMap;

use super::lemma::map_games;
use super::lists::bare_atoms;
use super::program::Proof;
use crate::budget::Limit;
use crate::game::{Form, GameId, Games, Player};
use crate::kernel::{Kernel, Sequent, Term, TermId};
use crate::play::Turn;
use crate::terms::subgoals;
use crate::walk::{Entered, Fold, need, recurse};

pub fn erase(kernel: &mut Kernel, mut proof: Proof, stand_ins: &[GameId]) -> Result<Proof, Limit> {
    let (hypotheses, games) = (proof.hypothesis_sequents(), GameEraser { stand_ins, memo: FxHashMap::default() });
    let mut eraser = Eraser { kernel, games, hypotheses: &hypotheses, memo: FxHashMap::default() };
    proof.term = proof.term.map(|term| eraser.fold((term, proof.statement.sequent))).transpose()?;
    proof.variables.retain(|variable| !stand_ins.contains(variable));
    for spelled in proof.hypotheses.iter_mut().map(|(_, spelled)| spelled).chain([&mut proof.statement]) {
        for game in [&mut spelled.sequent.source, &mut spelled.sequent.target] {
            *game = eraser.games.game(&mut eraser.kernel.games, *game)?;
        }
    }
    Ok(proof)
}

struct GameEraser<'a> {
    stand_ins: &'a [GameId],
    memo: FxHashMap<GameId, GameId>,
}

fn stays(games: &Games, stand_ins: &[GameId], option: GameId) -> bool {
    bare_atoms(games, &option).all(|atom| !stand_ins.contains(&atom))
}

impl GameEraser<'_> {
    fn game(&mut self, games: &mut Games, game: GameId) -> Result<GameId, Limit> {
        recurse(&mut self.memo, game, |game, known| match games.form(game) {
            _ if !games.has_atom(game) => Ok(Some(game)),
            Form::Braces(sides) => {
                let kept = |side: &[GameId]| {
                    known.all(side.iter().copied().filter(|&option| stays(games, self.stand_ins, option)))
                };
                let [left, right] = sides.each_ref().map(|side| &side[..]).map(kept);
                games.braces(&need!(left), &need!(right)).map(Some)
            }
            form => {
                let parts = need!(known.all(form.parts()));
                games.rebuild(game, &parts).map(Some)
            }
        })
    }
}

struct Eraser<'a> {
    kernel: &'a mut Kernel,
    games: GameEraser<'a>,
    hypotheses: &'a [Sequent],
    memo: FxHashMap<(TermId, Sequent), TermId>,
}

impl Fold for Eraser<'_> {
    type Key = (TermId, Sequent);
    /// The node, with its index or its bar where they will be.
    type Plan = Term;
    type Value = TermId;
    type Error = Limit;

    fn enter(&mut self, key @ (term, goal): Self::Key, children: &mut Vec<Self::Key>) -> Result<Entered<Self>, Limit> {
        if let Some(&done) = self.memo.get(&key) {
            return Ok(Entered::Done(done));
        }
        let mut subterms = subgoals(self.kernel, key, self.hypotheses)?;
        let (mut node, games) = (self.kernel.terms.get(term).clone(), &mut self.kernel.games);
        if matches!(node, Term::Move { .. } | Term::Dituple { .. }) && goal.has_atom(games) {
            let turns = Turn::all(games, goal)?;
            let stays = |turn: &Turn| stays(games, self.games.stand_ins, turn.to);
            let kept = turns.iter().map(|(turn, _)| turn).filter(|turn| stays(turn));
            if let Term::Move { owner, index, .. } = &mut node {
                *index = kept.filter(|turn| turn.owner == *owner && turn.index < *index).count() as u64;
            } else if let Term::Dituple { split, .. } = &mut node {
                *split = kept.filter(|turn| turn.owner == Player::Left).count() as u32;
                subterms = subterms
                    .into_iter()
                    .zip(&turns)
                    .filter(|(_, (turn, _))| stays(turn))
                    .map(|(reply, _)| reply)
                    .collect();
            }
        }
        children.extend(subterms);
        Ok(Entered::Descend(node))
    }

    fn leave(&mut self, key: Self::Key, node: Term, subterms: &[TermId]) -> Result<TermId, Limit> {
        let mut node = node.with_subterms(subterms);
        map_games(&mut node, |game| self.games.game(&mut self.kernel.games, game))?;
        let erased = self.kernel.terms.add(node)?;
        self.memo.insert(key, erased);
        Ok(erased)
    }
}
