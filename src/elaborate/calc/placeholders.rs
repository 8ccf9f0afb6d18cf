//! A step's term is built before its reason is elaborated, with a placeholder wherever the reason is to stand.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::graph::walk::{need, recurse};
use crate::trusted::game::GameError;
use crate::trusted::kernel::{Judgment, Sequent, Term, TermId, Terms};

/// Where the reason is to prove this sequent. A user's hole always has a name.
pub fn placeholder(terms: &Terms, sequent: Sequent) -> Result<TermId, GameError> {
    terms.add(Term::Hole { name: "".into(), sequent })
}

pub fn placeholders_in(terms: &Terms, root: TermId) -> Vec<Judgment> {
    let (mut pending, mut seen, mut found) = (vec![root], FxHashSet::default(), Vec::new());
    while let Some(term) = pending.pop() {
        if terms.contents(term).hole && seen.insert(term) {
            match terms.get(term) {
                &Term::Hole { sequent, .. } => found.push((term, sequent)),
                node => pending.extend(node.subterms().iter().rev()),
            }
        }
    }
    found
}

/// `root`, with each placeholder replaced.
pub fn fill(terms: &Terms, root: TermId, mut replacements: FxHashMap<TermId, TermId>) -> Result<TermId, GameError> {
    recurse(&mut replacements, root, |term, known| {
        if !terms.contents(term).hole {
            return Ok(Some(term));
        }
        let subterms = need!(known.all(terms.get(term).subterms().iter().copied()));
        terms.add(terms.get(term).with_subterms(&subterms)).map(Some)
    })
}
