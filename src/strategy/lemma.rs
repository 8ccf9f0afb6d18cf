//! Puts games and proofs into a lemma's body.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{GameSubstitution, map_games};
use crate::graph::walk::{Entered, Fold};
use crate::trusted::budget::Resource;
use crate::trusted::game::GameError;
use crate::trusted::kernel::{Kernel, Term, TermId};

/// A node that is copied from a lemma is also stored and checked, which takes as long as this many steps.
const STEPS_PER_COPY: u64 = 16;

/// The body with `games` for its variables and `proofs` for its hypotheses. There are none of either in `closed` terms.
pub fn substituted(
    kernel: &Kernel,
    body: TermId,
    games: GameSubstitution,
    proofs: &[TermId],
    closed: &FxHashSet<TermId>,
) -> Result<TermId, GameError> {
    let mut substitution = Substitution { kernel, closed, games, proofs, memo: FxHashMap::default(), recs: Vec::new() };
    let made = substitution.fold(body)?;
    while let Some((rec, body)) = substitution.recs.pop() {
        let body = substitution.fold(body)?;
        kernel.terms().define(rec, body);
    }
    Ok(made)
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
