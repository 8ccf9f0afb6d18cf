//! Puts the names of proofs back into a term that holds their bodies.
//!
//! A folded term has a hypothesis in place of each body, since a hypothesis is written as its name. It is only for show.

use std::cell::RefCell;
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::draw::Citations;
use crate::environment::{DefId, Environment, Proof, Spelled};
use crate::graph::walk::{need, recurse};
use crate::strategy::terms::{subgoals, unstated};
use crate::trusted::budget::Resource;
use crate::trusted::game::GameError;
use crate::trusted::kernel::{Judgment, Kernel, Sequent, Term, TermId, Terms};

/// A longer use of a lemma is called by the lemma's name alone.
const LONGEST_USE: usize = 48;

#[derive(Default)]
pub struct Names {
    /// What each hypothesis of a folded term stands for: the proof's own hypotheses, and then the named proofs.
    pub entries: Vec<(Rc<str>, Spelled)>,
    hypotheses: Vec<Sequent>,
    /// Each named proof's place among the entries, by its body.
    places: FxHashMap<Judgment, u32>,
    bodies: Vec<Judgment>,
    /// The name of each use, by its node in the proof as it is written.
    uses: FxHashMap<TermId, Rc<str>>,
    /// The bodies that are also written out somewhere, as `σ₁·1` often is. The name would be a surprise there, so each
    /// keeps it only directly beneath these terms, where it was written.
    also_written_out: FxHashMap<TermId, FxHashSet<TermId>>,
    folded: RefCell<FxHashMap<Judgment, TermId>>,
}

impl Names {
    /// No name at all, under a proof's hypotheses.
    pub fn none(proof: &Proof) -> Names {
        Names { entries: proof.hypotheses.clone(), hypotheses: proof.hypothesis_sequents(), ..Names::default() }
    }

    /// The proofs and lemmas that a proof uses, and those that they use, in the order of reading.
    pub fn used_by(env: &Environment, id: DefId, proof: &Proof) -> Result<Names, GameError> {
        let (citations, terms) = (Citations::beneath(env, id), env.kernel.terms());
        let (mut names, mut pending, mut seen) = (Names::none(proof), Vec::from_iter(proof.term), FxHashSet::default());
        while let Some(term) = pending.pop() {
            if !seen.insert(term) {
                continue;
            }
            pending.extend(terms.below(term).iter().rev());
            let (Some(citation), &Term::Stated { sequent, .. }) = (citations.of(terms.get(term)), terms.get(term))
            else {
                continue;
            };
            let written =
                citation.span.map(|span| env.sources.text(span).split_whitespace().collect::<Vec<_>>().join(" "));
            let name = match written {
                Some(written) if written.chars().count() <= LONGEST_USE => written.into(),
                Some(_) => format!("{}<…>", citation.name).into(),
                None => citation.name.clone(),
            };
            names.add(&env.kernel, name, env.spelled(sequent), term)?;
        }
        names.find_written_out(terms, &seen)?;
        Ok(names)
    }

    fn find_written_out(&mut self, terms: &Terms, written: &FxHashSet<TermId>) -> Result<(), GameError> {
        let bodies: FxHashSet<TermId> = self.bodies.iter().map(|body| body.0).collect();
        let parents = written.iter().filter(|parent| !self.uses.contains_key(parent));
        let edges = parents.flat_map(|&parent| terms.below(parent).iter().map(move |&child| (parent, child)));
        for (_, body) in edges.clone().filter(|(_, child)| bodies.contains(child)) {
            self.also_written_out.entry(body).or_default();
        }
        for (parent, used) in edges.filter(|(_, child)| self.uses.contains_key(child)) {
            if let Some(parents) = terms.below(used).first().and_then(|body| self.also_written_out.get_mut(body)) {
                parents.insert(unstated(terms, parent)?);
            }
        }
        Ok(())
    }

    pub fn add(
        &mut self,
        kernel: &Kernel,
        name: Rc<str>,
        statement: Spelled,
        used_as: TermId,
    ) -> Result<(), GameError> {
        kernel.budget().spend(Resource::Steps, 1)?;
        self.uses.insert(used_as, name.clone());
        let body = (unstated(kernel.terms(), used_as)?, statement.sequent);
        // These are written as a word already. One name for two bodies would be ambiguous.
        let is_a_word =
            matches!(kernel.terms().get(body.0), Term::Identity | Term::Rec { .. } | Term::Assumption { .. });
        if !is_a_word && !self.places.contains_key(&body) && self.entries.iter().all(|entry| entry.0 != name) {
            self.places.insert(body, self.entries.len() as u32);
            self.entries.push((name, statement));
            self.bodies.push(body);
        }
        Ok(())
    }

    /// Each name, with its body.
    pub fn definitions(&self) -> impl Iterator<Item = (&str, Judgment)> {
        self.entries[self.hypotheses.len()..].iter().map(|(name, _)| &**name).zip(self.bodies.iter().copied())
    }

    pub fn of_body(&self, body: Judgment) -> Option<&str> {
        Some(&self.entries[self.place_of(body, None)? as usize].0)
    }

    /// The entry for a body, if it goes by its name beneath this parent.
    fn place_of(&self, body: Judgment, parent: Option<TermId>) -> Option<u32> {
        let is_beneath = |parents: &FxHashSet<TermId>| parent.is_some_and(|parent| parents.contains(&parent));
        self.places.get(&body).copied().filter(|_| self.also_written_out.get(&body.0).is_none_or(is_beneath))
    }

    /// A body's name as a term, if it has one beneath this parent, and otherwise `open`.
    fn name_or(&self, terms: &Terms, body: Judgment, parent: TermId, open: TermId) -> Result<TermId, GameError> {
        let name = |index| terms.add(Term::Hypothesis { index, kind: body.1.kind });
        self.place_of(body, Some(parent)).map_or(Ok(open), name)
    }

    pub fn of_use(&self, node: TermId) -> Option<&Rc<str>> {
        self.uses.get(&node)
    }

    /// The judgments on the way down `path`, from the root to its end.
    pub fn along(&self, kernel: &Kernel, root: Judgment, path: &[u32]) -> Result<Vec<Judgment>, GameError> {
        let mut judgments = vec![root];
        for &place in path {
            judgments.push(self.below(kernel, judgments[judgments.len() - 1])?[place as usize]);
        }
        Ok(judgments)
    }

    pub fn below(&self, kernel: &Kernel, judgment: Judgment) -> Result<Vec<Judgment>, GameError> {
        subgoals(kernel, judgment, &self.hypotheses)
    }

    /// `root` must state no sequent.
    pub fn folded(&self, kernel: &Kernel, root: Judgment) -> Result<TermId, GameError> {
        if self.places.is_empty() {
            return Ok(root.0);
        }
        let terms = kernel.terms();
        recurse(&mut *self.folded.borrow_mut(), root, |judgment @ (term, goal), known| {
            kernel.budget().spend(Resource::Steps, 1)?;
            if let Some(index) = self.place_of(judgment, None) {
                return terms.add(Term::Hypothesis { index, kind: goal.kind }).map(Some);
            }
            let below = self.below(kernel, judgment)?;
            let mut subterms = need!(known.all(below.iter().copied()));
            for (subterm, body) in subterms.iter_mut().zip(below) {
                *subterm = self.name_or(terms, body, term, *subterm)?;
            }
            terms.add(terms.get(term).with_subterms(&subterms)).map(Some)
        })
    }

    /// The same, but the top stays open even if it has a name.
    pub fn folded_beneath(&self, kernel: &Kernel, root: Judgment) -> Result<TermId, GameError> {
        let folded = |below| self.name_or(kernel.terms(), below, root.0, self.folded(kernel, below)?);
        let subterms = self.below(kernel, root)?.into_iter().map(folded);
        kernel.terms().add(kernel.terms().get(root.0).with_subterms(&subterms.collect::<Result<Vec<_>, _>>()?))
    }

    /// `root` with `end` at the end of `path`. All beside the path is folded, and then changed by `aside`.
    pub fn folded_around(
        &self,
        kernel: &Kernel,
        (root, path): (Judgment, &[u32]),
        end: TermId,
        mut aside: impl FnMut(TermId) -> Result<TermId, GameError>,
    ) -> Result<TermId, GameError> {
        let terms = kernel.terms();
        path.iter().zip(self.along(kernel, root, path)?).rev().try_fold(end, |below, (&place, parent)| {
            let mut subterms = Vec::new();
            for (other, judgment) in (0..).zip(self.below(kernel, parent)?) {
                subterms.push(if other == place { below } else { aside(self.folded(kernel, judgment)?)? });
            }
            terms.add(terms.get(parent.0).with_subterms(&subterms))
        })
    }
}
