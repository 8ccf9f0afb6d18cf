//! Which named strategy each half of a cut is a part of. A rule for cuts keeps the first half first, so the names pass on.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::environment::{Environment, Proof};
use crate::graph::walk::{need, recurse};
use crate::pictures::Names;
use crate::trusted::game::GameError;
use crate::trusted::kernel::{Term, TermId};

/// A longer chain of names is no help in a sentence.
const LONGEST_NAME: usize = 48;

pub type Halves = [Option<Rc<str>>; 2];

#[derive(Default)]
pub struct Origins(FxHashMap<TermId, Halves>);

impl Origins {
    /// For the cuts of a proof, as they are written and with its names written out.
    pub fn new(env: &Environment, proof: &Proof, names: &Names) -> Result<Origins, GameError> {
        let (terms, mut origins) = (env.kernel.terms(), Origins::default());
        let (mut roots, mut known) = (Vec::from_iter(proof.term), FxHashMap::default());
        let mut labels: FxHashMap<TermId, Rc<str>> = FxHashMap::default();
        while let Some(root) = roots.pop() {
            // Each node gives itself with its names written out.
            recurse(&mut known, root, |term, known| -> Result<Option<TermId>, GameError> {
                let node = terms.get(term);
                let subterms = need!(known.all(node.subterms().iter().copied()));
                let is_stated = matches!(node, Term::Stated { .. });
                let written_out = if is_stated { subterms[0] } else { terms.add(node.with_subterms(&subterms))? };
                let label = match *node {
                    Term::Stated { body, .. } => names.of_use(term).or(labels.get(&body)).cloned(),
                    Term::Rec { .. } => {
                        roots.extend(terms.below(term));
                        env.rec_names.get(&term).cloned()
                    }
                    Term::Cut { halves, .. } => {
                        let halves = halves.map(|half| labels.get(&half).cloned());
                        [term, written_out].into_iter().for_each(|cut| origins.record(cut, halves.clone()));
                        let [first, second] = halves;
                        let chain = first.zip(second).map(|(first, second)| format!("{first} ; {second}"));
                        chain.filter(|chain| chain.len() <= LONGEST_NAME).map(Rc::from)
                    }
                    _ => None,
                };
                labels.extend(label.map(|label| (term, label)));
                Ok(Some(written_out))
            })?;
        }
        Ok(origins)
    }

    /// One term may come from two cuts. A half then keeps its name only if both give it the same.
    fn record(&mut self, cut: TermId, halves: Halves) {
        let known = self.0.entry(cut).or_insert_with(|| halves.clone());
        for (known, half) in known.iter_mut().zip(halves) {
            known.take_if(|known| Some(&*known) != half.as_ref());
        }
    }

    pub fn of(&self, cut: TermId) -> Halves {
        self.0.get(&cut).cloned().unwrap_or_default()
    }

    /// `later` is what a rewrite has made of the cut `earlier`, or one of the cuts that it has made.
    pub fn pass_on(&mut self, earlier: TermId, later: TermId) {
        self.record(later, self.of(earlier));
    }
}
