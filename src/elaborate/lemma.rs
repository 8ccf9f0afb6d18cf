//! Uses a lemma by putting games and proofs for its variables. The kernel checks the result in full,
//! so every side condition of the lemma passes to each use.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::program::{DefId, Program, Proof};
use crate::budget::{Limit, Resource};
use crate::game::{GameId, Games};
use crate::kernel::{Combinator, Kernel, Sequent, Term, TermId};
use crate::walk::{Entered, Fold, need, recurse};

/// A node that is copied from a lemma is also stored and checked, which takes as long as this many steps.
const STEPS_PER_COPY: u64 = 16;

/// A body, the games for its variables, and the proofs for its hypotheses.
type Instance = (TermId, Vec<(GameId, GameId)>, Vec<TermId>);

#[derive(Default)]
pub struct Instances {
    made: FxHashMap<Instance, TermId>,
    /// Lemmas with lists, at the lengths that they have been used with.
    pub unrolled: FxHashMap<(DefId, Vec<usize>), Rc<Proof>>,
    /// The uses of proofs that are no lemmas, where there is nothing to replace.
    pub closed: FxHashSet<TermId>,
}

/// Games for a lemma's variables, and for each game over them that has been asked for.
pub struct GameSubstitution(FxHashMap<GameId, GameId>);

impl GameSubstitution {
    pub fn new(variables: &[GameId], games: &[GameId]) -> Self {
        GameSubstitution(variables.iter().copied().zip(games.iter().copied()).collect())
    }

    pub fn game(&mut self, games: &mut Games, game: GameId) -> Result<GameId, Limit> {
        if !games.has_atom(game) {
            return Ok(game);
        }
        recurse(&mut self.0, game, |game, known| {
            if !games.has_atom(game) {
                return Ok(Some(game));
            }
            let parts = need!(known.all(games.form(game).parts()));
            games.budget.spend(Resource::Steps, 1 + parts.len() as u64 / 4)?;
            games.rebuild(game, &parts).map(Some)
        })
    }

    pub fn sequent(&mut self, games: &mut Games, sequent: Sequent) -> Result<Sequent, Limit> {
        Ok(Sequent { source: self.game(games, sequent.source)?, target: self.game(games, sequent.target)?, ..sequent })
    }
}

impl Program {
    /// Lets `auto` use a valid proof that is no lemma. Between known games it needs no assumption, and takes none.
    pub(super) fn remember(&mut self, sequent: Sequent, term: TermId) {
        if !self.kernel.terms.contents(term).assumption || sequent.has_atom(&self.kernel.games) {
            self.proved.entry(sequent).or_insert(term);
        }
    }

    /// The body of a proof, with these arguments if it is a lemma.
    pub(super) fn instance(
        &mut self,
        proof: &Proof,
        games: &[GameId],
        proofs: &[TermId],
    ) -> Result<Option<TermId>, Limit> {
        let Some(body) = proof.term else { return Ok(None) };
        if !proof.is_lemma() {
            return Ok(Some(body));
        }
        let key = (body, proof.variables.iter().copied().zip(games.iter().copied()).collect(), proofs.to_vec());
        if let Some(&made) = self.instances.made.get(&key) {
            return Ok(Some(made));
        }
        let (kernel, closed, games) =
            (&mut self.kernel, &self.instances.closed, GameSubstitution::new(&proof.variables, games));
        let mut substitution =
            Substitution { kernel, closed, games, proofs, memo: FxHashMap::default(), knots: Vec::new() };
        let made = substitution.fold(body)?;
        while let Some((knot, body)) = substitution.knots.pop() {
            let body = substitution.fold(body)?;
            substitution.kernel.terms.define(knot, body);
        }
        self.instances.made.insert(key, made);
        Ok(Some(made))
    }
}

struct Substitution<'a> {
    kernel: &'a mut Kernel,
    closed: &'a FxHashSet<TermId>,
    games: GameSubstitution,
    proofs: &'a [TermId],
    memo: FxHashMap<TermId, TermId>,
    /// New knots, each with the body that it is to have a copy of. They are untied, so the kernel judges them anew.
    knots: Vec<(TermId, TermId)>,
}

impl Fold for Substitution<'_> {
    type Key = TermId;
    type Plan = ();
    type Value = TermId;
    type Error = Limit;

    fn enter(&mut self, term: TermId, children: &mut Vec<TermId>) -> Result<Entered<Self>, Limit> {
        if let Some(&done) = self.closed.get(&term).or(self.memo.get(&term)) {
            return Ok(Entered::Done(done));
        } else if let Term::Rec { sequent, .. } = *self.kernel.terms.get(term) {
            let sequent = self.games.sequent(&mut self.kernel.games, sequent)?;
            let knot = *self.memo.entry(term).or_insert(self.kernel.terms.reserve(sequent)?);
            self.knots.extend(self.kernel.terms.below(term).first().map(|&body| (knot, body)));
            return Ok(Entered::Done(knot));
        }
        children.extend(self.kernel.terms.get(term).subterms());
        Ok(Entered::Descend(()))
    }

    fn leave(&mut self, term: TermId, (): (), subterms: &[TermId]) -> Result<TermId, Limit> {
        let (games, substitution) = (&mut self.kernel.games, &mut self.games);
        games.budget.spend(Resource::Steps, STEPS_PER_COPY + subterms.len() as u64 / 4)?;
        let mut node = self.kernel.terms.get(term).with_subterms(subterms);
        if let Term::Hypothesis { index, .. } = node {
            return Ok(self.proofs[index as usize]);
        }
        map_games(&mut node, |game| substitution.game(games, game))?;
        let made = self.kernel.terms.add(node)?;
        self.memo.insert(term, made);
        Ok(made)
    }
}

/// Replaces each game that a node carries.
pub fn map_games(node: &mut Term, mut replace: impl FnMut(GameId) -> Result<GameId, Limit>) -> Result<(), Limit> {
    let games = match node {
        Term::Cut { middle, .. } => vec![middle],
        Term::Stated { sequent, .. } | Term::Hole { sequent, .. } => vec![&mut sequent.source, &mut sequent.target],
        Term::Combinator(combinator, _) => match &mut **combinator {
            Combinator::Sum([f, g]) => vec![&mut f.source, &mut f.target, &mut g.source, &mut g.target],
            Combinator::Swap(g, h) | Combinator::Regroup(g, h) => vec![g, h],
            Combinator::Unit(game) | Combinator::Counit(game) => vec![game],
            Combinator::Negative | Combinator::Diproduct { .. } => Vec::new(),
        },
        Term::Identity | Term::Move { .. } | Term::Dituple { .. } | Term::Hypothesis { .. } => Vec::new(),
        // An assumption was stated outside any lemma, and a knot's sequent is its body's.
        Term::Assumption { .. } | Term::Rec { .. } => Vec::new(),
    };
    games.into_iter().try_for_each(|game| replace(*game).map(|replaced| *game = replaced))
}
