//! Uses a lemma by putting games and proofs for its variables. The kernel checks the result in full,
//! so every side condition of the lemma passes to each use.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::lists::ListLemma;
use super::program::Program;
use crate::environment::{DefId, Proof};
use crate::strategy::{GameSubstitution, substituted};
use crate::trusted::game::{GameError, GameId};
use crate::trusted::kernel::{Sequent, TermId};

/// A body, the games for its variables, and the proofs for its hypotheses.
type Instance = (TermId, Vec<(GameId, GameId)>, Vec<TermId>);

#[derive(Default)]
pub struct Instances {
    made: FxHashMap<Instance, TermId>,
    /// Where to find the text of each lemma with lists.
    pub list_lemmas: FxHashMap<DefId, Rc<ListLemma>>,
    /// Lemmas with lists, at the lengths that they have been used with.
    pub unrolled: FxHashMap<(DefId, Vec<usize>), Rc<Proof>>,
    /// The uses of proofs that are no lemmas, where there is nothing to replace.
    pub closed: FxHashSet<TermId>,
}

impl Program {
    /// Lets `auto` use a valid proof that is no lemma. Between known games it needs no assumption, and takes none.
    pub(super) fn remember(&mut self, sequent: Sequent, term: TermId) {
        let contents = self.kernel.terms().contents(term);
        let assumes = contents.assumption
            || contents.instance && !self.kernel.assumptions_in(term).is_ok_and(|assumed| assumed.is_empty());
        if !assumes || sequent.has_atom(self.kernel.games()) {
            self.scratch.proved.entry(sequent).or_insert(term);
        }
        if sequent.has_atom(self.kernel.games()) {
            self.scratch.about_atoms.push((term, sequent));
        }
    }

    /// The body of a proof, with these arguments if it is a lemma.
    pub(super) fn instance(
        &mut self,
        proof: &Proof,
        games: &[GameId],
        proofs: &[TermId],
    ) -> Result<Option<TermId>, GameError> {
        let Some(body) = proof.term else { return Ok(None) };
        if !proof.is_lemma() {
            return Ok(Some(body));
        }
        let key = (body, proof.variables.iter().copied().zip(games.iter().copied()).collect(), proofs.to_vec());
        if let Some(&made) = self.state.instances.made.get(&key) {
            return Ok(Some(made));
        }
        let games = GameSubstitution::new(&proof.variables, games);
        let made = substituted(&self.kernel, body, games, proofs, &self.state.instances.closed)?;
        self.state.instances.made.insert(key, made);
        Ok(Some(made))
    }
}
