//! Empties a lemma's lists. It is elaborated with a stand-in element in each, so that forms which it tells apart
//! stay apart, and then the stand-ins go, with every reply to them.

use indexmap::IndexSet;
use rustc_hash::{FxHashMap, FxHashSet};

use super::program::Program;
use crate::environment::{Proof, bare_atoms};
use crate::graph::walk::{Entered, Fold, need, recurse};
use crate::strategy::terms::subgoals;
use crate::strategy::{Turn, map_games};
use crate::trusted::game::{Form, GameError, GameId, Games, LoopNode, Player, System, Target};
use crate::trusted::kernel::{Judgment, Kernel, Sequent, Term, TermId};

/// Gives `None` if a stand-in would remain. It would pass for a lemma's variable, whose side conditions wait for a
/// use that never comes.
pub fn erase(program: &mut Program, mut proof: Proof, stand_ins: &[GameId]) -> Result<Option<Proof>, GameError> {
    let mut eraser = Eraser {
        kernel: &program.kernel,
        closed: &program.state.instances.closed,
        games: GameEraser { stand_ins, memo: FxHashMap::default() },
        hypotheses: &proof.hypothesis_sequents(),
        memo: FxHashMap::default(),
        recs: Vec::new(),
    };
    proof.term = proof.term.map(|term| eraser.fold((term, proof.statement.sequent))).transpose()?;
    while let Some((rec, body)) = eraser.recs.pop() {
        let body = eraser.fold(body)?;
        eraser.kernel.terms().define(rec, body);
    }
    proof.variables.retain(|variable| !stand_ins.contains(variable));
    for spelled in proof.hypotheses.iter_mut().map(|(_, spelled)| spelled).chain([&mut proof.statement]) {
        spelled.sequent = eraser.games.sequent(eraser.kernel.games(), spelled.sequent)?;
    }
    Ok(stand_ins.iter().all(|atom| !eraser.games.memo.contains_key(atom)).then_some(proof))
}

struct GameEraser<'a> {
    stand_ins: &'a [GameId],
    /// It holds every game that stays, and no other.
    memo: FxHashMap<GameId, GameId>,
}

fn stays(games: &Games, stand_ins: &[GameId], option: GameId) -> bool {
    bare_atoms(games, &option).all(|atom| !stand_ins.contains(&atom))
}

impl GameEraser<'_> {
    fn game(&mut self, games: &Games, game: GameId) -> Result<GameId, GameError> {
        recurse(&mut self.memo, game, |game, known| match games.form(game) {
            _ if !games.has_atom(game) => Ok(Some(game)),
            Form::Braces(sides) => {
                let kept = |side: &[GameId]| {
                    known.all(side.iter().copied().filter(|&option| stays(games, self.stand_ins, option)))
                };
                let [left, right] = sides.each_ref().map(|side| &side[..]).map(kept);
                games.braces(&need!(left), &need!(right)).map(Some)
            }
            &Form::Loop(ref system, node) => {
                let kept: IndexSet<GameId> =
                    system.exits.iter().copied().filter(|&exit| stays(games, self.stand_ins, exit)).collect();
                let (exits, nodes) = (need!(known.all(kept.iter().copied())), nodes_with_exits(system, &kept));
                Ok(Some(games.system(nodes, exits.into_iter().collect(), games.loops(game))?[node as usize]))
            }
            form => {
                let parts = need!(known.all(form.parts()));
                games.rebuild(game, &parts).map(Some)
            }
        })
    }

    fn sequent(&mut self, games: &Games, sequent: Sequent) -> Result<Sequent, GameError> {
        Ok(Sequent { source: self.game(games, sequent.source)?, target: self.game(games, sequent.target)?, ..sequent })
    }
}

/// The nodes of a system that has only these of its exits.
fn nodes_with_exits(system: &System, kept: &IndexSet<GameId>) -> Box<[LoopNode]> {
    let renumbered = |&target: &Target| match target {
        Target::Inside(_) => Some(target),
        Target::Exit(exit) => Some(Target::Exit(kept.get_index_of(&system.exits[exit as usize])? as u32)),
    };
    let options = |node: &LoopNode| node.options.each_ref().map(|side| side.iter().filter_map(renumbered).collect());
    system.nodes.iter().map(|node| LoopNode { options: options(node), ..*node }).collect()
}

struct Eraser<'a> {
    kernel: &'a Kernel,
    closed: &'a FxHashSet<TermId>,
    games: GameEraser<'a>,
    hypotheses: &'a [Sequent],
    memo: FxHashMap<Judgment, TermId>,
    /// New `rec` nodes, each with the body that it is to have a copy of. The kernel judges their cycles anew.
    recs: Vec<(TermId, Judgment)>,
}

impl Fold for Eraser<'_> {
    type Key = Judgment;
    /// The node, with its index or its bar where they will be.
    type Plan = Term;
    type Value = TermId;
    type Error = GameError;

    fn enter(
        &mut self,
        key @ (term, goal): Self::Key,
        children: &mut Vec<Self::Key>,
    ) -> Result<Entered<Self>, GameError> {
        if let Some(&done) = self.closed.get(&term).or(self.memo.get(&key)) {
            return Ok(Entered::Done(done));
        } else if let Term::Rec { sequent, .. } = *self.kernel.terms().get(term) {
            let erased = self.games.sequent(self.kernel.games(), sequent)?;
            let rec = *self.memo.entry(key).or_insert(self.kernel.terms().reserve_rec(erased)?);
            self.recs.extend(self.kernel.terms().below(term).first().map(|&body| (rec, (body, sequent))));
            return Ok(Entered::Done(rec));
        }
        let mut subterms = subgoals(self.kernel, key, self.hypotheses)?;
        let (mut node, games) = (self.kernel.terms().get(term).clone(), self.kernel.games());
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

    fn leave(&mut self, key: Self::Key, node: Term, subterms: &[TermId]) -> Result<TermId, GameError> {
        let mut node = node.with_subterms(subterms);
        map_games(&mut node, |game| self.games.game(self.kernel.games(), game))?;
        let erased = self.kernel.terms().add(node)?;
        self.memo.insert(key, erased);
        Ok(erased)
    }
}
