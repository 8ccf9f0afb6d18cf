//! Gives each `rec` node of the printed proofs a statement of its own.
//!
//! All the proofs are minimized together, so a `rec` node that is one of them keeps its name, and reading the file back
//! finds the same `rec` nodes.

use std::rc::Rc;

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::Entry;
use crate::environment::{Environment, Proof, whole_name};
use crate::print::loops::names_in_use;
use crate::strategy::circuit::{Circuit, unwrapped};
use crate::trusted::cycles::{Successors, components};
use crate::trusted::game::GameError;
use crate::trusted::kernel::{CycleError, KernelError, Refused, Term, TermId, Terms};

const LONGEST_STEM: usize = 24;

#[derive(Default)]
pub struct RecProofs {
    /// The proofs and their helpers, in the order of printing. A `rec` node's entry has its body.
    pub entries: Vec<Entry>,
    /// The place in `entries` of each `rec` node.
    pub places: FxHashMap<TermId, usize>,
    /// The places of the statements that begin with `rec`.
    pub recursive: FxHashSet<usize>,
}

/// The `rec` nodes in a term itself, and not in their bodies.
fn recs_in(terms: &Terms, root: TermId) -> Vec<TermId> {
    let mut pending = vec![root];
    let mut seen = FxHashSet::default();
    let mut recs = Vec::new();
    while let Some(term) = pending.pop() {
        if terms.contents(term).circular && seen.insert(term) {
            if matches!(terms.get(term), Term::Rec { .. }) {
                recs.push(term);
            }
            pending.extend(terms.get(term).subterms().iter().rev());
        }
    }
    recs
}

/// Replaces the terms of the entries that may be circular by their smallest forms, lemma by lemma.
fn minimize(env: &Environment, entries: &mut [Entry]) -> Result<(), GameError> {
    let mut groups = IndexMap::<_, Vec<usize>, FxBuildHasher>::default();
    for (place, Entry { proof, term, .. }) in entries.iter().enumerate() {
        let may_be_circular = proof.statement.sequent.has_loops(env.kernel.games()) && !proof.has_lists;
        if may_be_circular || env.kernel.terms().contents(*term).circular {
            groups.entry((proof.variables.clone(), proof.hypothesis_sequents())).or_default().push(place);
        }
    }
    for ((_, hypotheses), places) in groups {
        let kernel = &env.kernel;
        let roots: Vec<_> =
            places.iter().map(|&place| (entries[place].term, entries[place].proof.statement.sequent)).collect();
        let circuit = Circuit::explore(kernel, (&roots, &hypotheses), |kernel, judgment| {
            Ok::<_, GameError>(unwrapped(kernel, judgment))
        })?;
        let terms = circuit.minimal(kernel)?.to_terms(kernel, true)?;
        match kernel.check_cycles(&terms, &hypotheses) {
            Ok(()) => {
                for (place, term) in places.into_iter().zip(terms) {
                    entries[place].term = term;
                }
            }
            Err(CycleError::Refused(Refused { error: KernelError::Game(error), .. })) => return Err(error),
            // Only a cut that a user's rules left can be on a cycle, and those proofs are printed as they are.
            Err(_) => {}
        }
    }
    Ok(())
}

impl RecProofs {
    pub fn new(env: &Environment, mut entries: Vec<Entry>) -> Result<RecProofs, GameError> {
        minimize(env, &mut entries)?;
        // A `rec` node that is a whole proof is stated under the name of the first such proof.
        let terms = env.kernel.terms();
        let mut owners = FxHashMap::default();
        for (place, entry) in entries.iter().enumerate() {
            if matches!(terms.get(entry.term), Term::Rec { .. }) && !entry.is_part() {
                owners.entry(entry.term).or_insert(place);
            }
        }
        let mut recs = RecProofs::default();
        let mut seen: FxHashSet<TermId> = owners.keys().copied().collect();
        let mut taken = names_in_use(env);
        taken.extend(entries.iter().map(|entry| entry.name.clone()));
        for (place, entry) in entries.into_iter().enumerate() {
            let is_owner = owners.get(&entry.term) == Some(&place);
            let body = if is_owner { terms.below(entry.term)[0] } else { entry.term };
            let stem = if entry.name.len() > LONGEST_STEM { "step" } else { whole_name(&entry.name) };
            let mut names = (1..).map(|number| format!("{stem}_{number}"));
            // Each helper comes after those that it uses, as far as cycles allow.
            let mut path = vec![(None, recs_in(terms, body).into_iter())];
            while let Some((rec, unread)) = path.last_mut() {
                if let Some(next) = unread.find(|&next| seen.insert(next)) {
                    path.push((Some(next), recs_in(terms, terms.below(next)[0]).into_iter()));
                    continue;
                }
                if let Some(rec) = *rec {
                    let name = names.find(|name| taken.insert(name.as_str().into())).unwrap_or_default();
                    recs.places.insert(rec, recs.entries.len());
                    recs.entries.push(helper(env, &name, &entry.proof, rec));
                }
                path.pop();
            }
            if is_owner {
                recs.places.insert(entry.term, recs.entries.len());
            }
            recs.entries.push(Entry { term: body, ..entry });
        }
        recs.find_recursive(env.kernel.terms());
        Ok(recs)
    }

    /// A statement needs `rec` if it is used before it is stated, or if it waits for one that comes later.
    fn find_recursive(&mut self, terms: &Terms) {
        let uses = (0u32..)
            .zip(&self.entries)
            .flat_map(|(from, entry)| recs_in(terms, entry.term).into_iter().map(move |rec| (from, rec)));
        let edges: Vec<(u32, u32)> = uses.map(|(from, rec)| (from, self.places[&rec] as u32)).collect();
        let component = components(self.entries.len(), edges.iter().copied());
        let used = Successors::new(component.len(), edges.iter().map(|&(from, to)| (component[from as usize], to)));
        let mut latest = vec![0; component.len()];
        for number in 0..component.len() {
            latest[number] =
                used.of(number).iter().map(|&to| to.max(latest[component[to as usize] as usize])).max().unwrap_or(0);
        }
        let waiting = (0..component.len() as u32).filter(|&place| latest[component[place as usize] as usize] > place);
        let early = edges.iter().filter(|(from, to)| from <= to).map(|&(_, to)| to);
        self.recursive = waiting.chain(early).map(|place| place as usize).collect();
    }
}

/// A statement for a `rec` node, with the parameters of the proof that needs it.
fn helper(env: &Environment, name: &str, user: &Proof, rec: TermId) -> Entry {
    let (Term::Rec { sequent, .. }, &[body]) = (env.kernel.terms().get(rec).clone(), env.kernel.terms().below(rec))
    else {
        unreachable!("a rec that is printed has a body")
    };
    let proof = Proof {
        variables: user.variables.clone(),
        hypotheses: user.hypotheses.clone(),
        ..Proof::closed(env.spelled(sequent), body)
    };
    Entry { name: name.into(), span: None, proof: Rc::new(proof), term: body }
}
