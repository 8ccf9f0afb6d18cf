//! Uses a lemma by putting games and proofs for its variables. The kernel checks the result in full,
//! so every side condition of the lemma passes to each use.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::lists::ListLemma;
use super::program::Program;
use crate::environment::{DefId, Proof};
use crate::graph::walk::{Entered, Fold};
use crate::strategy::{GameSubstitution, map_games};
use crate::trusted::budget::Resource;
use crate::trusted::game::{GameError, GameId};
use crate::trusted::kernel::{Kernel, Sequent, Term, TermId};

/// A node that is copied from a lemma is also stored and checked, which takes as long as this many steps.
const STEPS_PER_COPY: u64 = 16;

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
        if !self.kernel.terms().contents(term).assumption || sequent.has_atom(self.kernel.games()) {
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
        let (kernel, closed, games) =
            (&self.kernel, &self.state.instances.closed, GameSubstitution::new(&proof.variables, games));
        let mut substitution =
            Substitution { kernel, closed, games, proofs, memo: FxHashMap::default(), recs: Vec::new() };
        let made = substitution.fold(body)?;
        while let Some((rec, body)) = substitution.recs.pop() {
            let body = substitution.fold(body)?;
            substitution.kernel.terms().define(rec, body);
        }
        self.state.instances.made.insert(key, made);
        Ok(Some(made))
    }
}

struct Substitution<'a> {
    kernel: &'a Kernel,
    closed: &'a FxHashSet<TermId>,
    games: GameSubstitution,
    proofs: &'a [TermId],
    memo: FxHashMap<TermId, TermId>,
    /// New `rec` nodes, each with the body that it is to have a copy of. The kernel judges their cycles anew.
    recs: Vec<(TermId, TermId)>,
}

impl Fold for Substitution<'_> {
    type Key = TermId;
    type Plan = ();
    type Value = TermId;
    type Error = GameError;

    fn enter(&mut self, term: TermId, children: &mut Vec<TermId>) -> Result<Entered<Self>, GameError> {
        if let Some(&done) = self.closed.get(&term).or(self.memo.get(&term)) {
            return Ok(Entered::Done(done));
        } else if let Term::Rec { sequent, .. } = *self.kernel.terms().get(term) {
            let sequent = self.games.sequent(self.kernel.games(), sequent)?;
            let rec = *self.memo.entry(term).or_insert(self.kernel.terms().reserve_rec(sequent)?);
            self.recs.extend(self.kernel.terms().below(term).first().map(|&body| (rec, body)));
            return Ok(Entered::Done(rec));
        }
        children.extend(self.kernel.terms().get(term).subterms());
        Ok(Entered::Descend(()))
    }

    fn leave(&mut self, term: TermId, (): (), subterms: &[TermId]) -> Result<TermId, GameError> {
        let (games, substitution) = (self.kernel.games(), &mut self.games);
        games.budget().spend(Resource::Steps, STEPS_PER_COPY + subterms.len() as u64 / 4)?;
        let mut node = self.kernel.terms().get(term).with_subterms(subterms);
        if let Term::Hypothesis { index, .. } = node {
            return Ok(self.proofs[index as usize]);
        }
        map_games(&mut node, |game| substitution.game(games, game))?;
        let made = self.kernel.terms().add(node)?;
        self.memo.insert(term, made);
        Ok(made)
    }
}
