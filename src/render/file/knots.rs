//! Gives each knot of the printed proofs a statement of its own.
//!
//! All the proofs are minimized together, so a knot that is one of them keeps its name, and reading the file back
//! finds the same knots.

use std::rc::Rc;

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::Entry;
use crate::budget::Limit;
use crate::circuit::{Circuit, unwrapped};
use crate::cycles::{Successors, components};
use crate::elaborate::{DefId, Program, Proof};
use crate::kernel::{Fault, Loose, Term, TermId, Terms};
use crate::render::loops::names_in_use;

const LONGEST_STEM: usize = 24;

#[derive(Default)]
pub struct Knots {
    /// The proofs and their helpers, in the order of printing. A knot's entry has its body.
    pub entries: Vec<Entry>,
    /// The place in `entries` of each knot.
    pub places: FxHashMap<TermId, usize>,
    /// The statements that begin with `rec`.
    pub recursive: FxHashSet<DefId>,
}

/// The knots in a term itself, and not in their bodies.
fn knots_in(terms: &Terms, root: TermId) -> Vec<TermId> {
    let (mut pending, mut seen, mut knots) = (vec![root], FxHashSet::default(), Vec::new());
    while let Some(term) = pending.pop() {
        if terms.contents(term).circular && seen.insert(term) {
            knots.extend(matches!(terms.get(term), Term::Rec { .. }).then_some(term));
            pending.extend(terms.get(term).subterms().iter().rev());
        }
    }
    knots
}

/// Replaces the terms of the entries that may go round, lemma by lemma.
fn minimize(program: &mut Program, entries: &mut [Entry]) -> Result<(), Limit> {
    let mut groups = IndexMap::<_, Vec<usize>, FxBuildHasher>::default();
    for (place, (_, proof, term)) in entries.iter().enumerate() {
        let may_go_round = proof.statement.sequent.has_loops(&program.kernel.games) && proof.lists.is_none();
        if may_go_round || program.kernel.terms.contents(*term).circular {
            groups.entry((proof.variables.clone(), proof.hypothesis_sequents())).or_default().push(place);
        }
    }
    for ((_, hypotheses), places) in groups {
        let (kernel, roots): (_, Vec<_>) = (
            &mut program.kernel,
            places.iter().map(|&place| (entries[place].2, entries[place].1.statement.sequent)).collect(),
        );
        let circuit = Circuit::explore(kernel, (&roots, &hypotheses), |kernel, judgment| {
            Ok::<_, Limit>(unwrapped(kernel, judgment))
        })?;
        let terms = circuit.minimal(kernel)?.knit(kernel, true)?;
        match kernel.tie(&terms, &hypotheses) {
            Ok(()) => places.into_iter().zip(terms).for_each(|(place, term)| entries[place].2 = term),
            Err(Loose::Rule(Fault::Limit(limit))) => return Err(limit),
            // Only a cut that a user's rules left can be on a cycle, and those proofs are printed as they are.
            Err(_) => {}
        }
    }
    Ok(())
}

impl Knots {
    pub fn new(program: &mut Program, mut entries: Vec<Entry>) -> Result<Knots, Limit> {
        minimize(program, &mut entries)?;
        let mut owners = FxHashMap::default();
        for (definition, _, term) in
            entries.iter().filter(|entry| matches!(program.kernel.terms.get(entry.2), Term::Rec { .. }))
        {
            owners.entry(*term).or_insert(*definition);
        }
        let (mut knots, mut taken, mut seen) =
            (Knots::default(), None, owners.keys().copied().collect::<FxHashSet<_>>());
        for (definition, proof, term) in entries {
            let owns = owners.get(&term) == Some(&definition);
            let body = if owns { program.kernel.terms.below(term)[0] } else { term };
            let name = program[definition].name.clone();
            let mut names =
                (1..).map(|number| format!("{}_{number}", if name.len() > LONGEST_STEM { "step" } else { &name }));
            // Each helper comes after those that it uses, as far as cycles allow.
            let mut path = vec![(None, knots_in(&program.kernel.terms, body).into_iter())];
            while let Some((knot, unread)) = path.last_mut() {
                if let Some(next) = unread.find(|&next| seen.insert(next)) {
                    path.push((
                        Some(next),
                        knots_in(&program.kernel.terms, program.kernel.terms.below(next)[0]).into_iter(),
                    ));
                    continue;
                } else if let Some(knot) = *knot {
                    let taken: &mut FxHashSet<Rc<str>> = taken.get_or_insert_with(|| names_in_use(program));
                    let name = names.find(|name| taken.insert(name.as_str().into())).unwrap_or_default();
                    knots.places.insert(knot, knots.entries.len());
                    knots.entries.push(helper(program, &name, &proof, knot));
                }
                path.pop();
            }
            knots.places.extend(owns.then_some((term, knots.entries.len())));
            knots.entries.push((definition, proof, body));
        }
        knots.find_recursive(&program.kernel.terms);
        Ok(knots)
    }

    /// A statement needs `rec` if it is used before it is stated, or if it waits for one that comes later.
    fn find_recursive(&mut self, terms: &Terms) {
        let uses = (0u32..)
            .zip(&self.entries)
            .flat_map(|(from, entry)| knots_in(terms, entry.2).into_iter().map(move |knot| (from, knot)));
        let edges: Vec<(u32, u32)> = uses.map(|(from, knot)| (from, self.places[&knot] as u32)).collect();
        let component = components(self.entries.len(), edges.iter().copied());
        let used = Successors::new(component.len(), edges.iter().map(|&(from, to)| (component[from as usize], to)));
        let mut latest = vec![0; component.len()];
        for number in 0..component.len() {
            latest[number] =
                used.of(number).iter().map(|&to| to.max(latest[component[to as usize] as usize])).max().unwrap_or(0);
        }
        let waiting = (0..component.len() as u32).filter(|&place| latest[component[place as usize] as usize] > place);
        let early = edges.iter().filter(|(from, to)| from <= to).map(|&(_, to)| to);
        self.recursive = waiting.chain(early).map(|place| self.entries[place as usize].0).collect();
    }
}

/// A statement for a knot, with the parameters of the proof that needs it.
fn helper(program: &mut Program, name: &str, user: &Proof, knot: TermId) -> Entry {
    let (Term::Rec { sequent, .. }, &[body]) =
        (program.kernel.terms.get(knot).clone(), program.kernel.terms.below(knot))
    else {
        unreachable!("a knot that is printed has been tied")
    };
    let statement = program.spelled(sequent);
    program.add_proof(
        name,
        Proof {
            variables: user.variables.clone(),
            hypotheses: user.hypotheses.clone(),
            ..Proof::closed(statement, body)
        },
        body,
    )
}
