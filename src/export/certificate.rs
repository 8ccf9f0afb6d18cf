//! Writes a certificate.

use std::collections::VecDeque;
use std::rc::Rc;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};
use serde::Serialize;

use super::games::{GameTable, Spelling};
use super::theory::Theory;
use super::{ExportedProof, ExportedTheorems};
use crate::graph::walk::{deeper, need, recurse};
use crate::trusted::budget::{Budget, Resource};
use crate::trusted::certificate::{Certificate, ProofEntry, SequentEntry, TermEntry, convention_name};
use crate::trusted::game::{GameError, GameId, Player};
use crate::trusted::induction::TheoremId;
use crate::trusted::kernel::{Combinator, Kernel, Sequent, Term, TermId};

/// A term, and the place of the proof whose hypotheses it uses, if it uses any.
type Key = (TermId, Option<usize>);

/// Whose term is being written.
#[derive(Clone, Copy)]
pub(super) enum Context<'a> {
    /// The proof at this place.
    Proof(usize, &'a ExportedProof, Spelling),
    /// A lemma that a theorem uses. It keeps its cuts, its variables and its hypotheses.
    Lemma,
}

impl Context<'_> {
    fn spelling(self) -> Spelling {
        if let Context::Proof(.., spelling) = self { spelling } else { Spelling::InTheory }
    }
}

pub(super) struct Writer<'a> {
    pub kernel: &'a Kernel,
    pub theory: Theory,
    /// The theorems that were asked for, which keep their names.
    pub selected: FxHashMap<TheoremId, Rc<str>>,
    table: GameTable,
    /// A `rec` node's body is written later. Until then, its entry holds its place in `bodies` instead.
    entries: IndexSet<TermEntry, FxBuildHasher>,
    bodies: Vec<u32>,
}

/// With `keeps_cuts`, named proofs, sums and boards keep their shape, which is what makes such a proof short.
pub fn certificate(
    kernel: &Kernel,
    proofs: &[ExportedProof],
    theorems: ExportedTheorems,
    keeps_cuts: bool,
) -> Result<String, GameError> {
    let selected: FxHashMap<_, _> = theorems.selected.iter().map(|id| (*id, theorems.names[id].clone())).collect();
    let mut theory = Theory::default();
    theory.claim_names.extend(selected.values().chain(proofs.iter().map(|proof| &proof.name)).cloned());
    theory.theorem_names = theorems.names;
    let mut writer = Writer {
        kernel,
        theory,
        selected,
        table: GameTable::default(),
        entries: IndexSet::default(),
        bodies: Vec::new(),
    };
    for &theorem in &theorems.selected {
        writer.theorem(theorem)?;
    }
    // Large literals need version 2, which a file without theorems is spared.
    let has_uses = proofs.iter().any(|proof| kernel.terms().contents(proof.term).instance);
    let spelling = match keeps_cuts {
        false => Spelling::WrittenOut,
        true if has_uses || !theorems.selected.is_empty() => Spelling::KeepLiterals,
        true => Spelling::KeepOperators,
    };
    let mut numbers = FxHashMap::default();
    let mut proof_entries = Vec::new();
    for (place, proof) in proofs.iter().enumerate() {
        let SequentEntry { kind, source, target } = writer.sequent_entry(proof.sequent, spelling)?;
        let term = writer.term(&mut numbers, proof.term, Context::Proof(place, proof, spelling))?;
        proof_entries.push(ProofEntry { name: (*proof.name).into(), kind, source, target, term });
    }
    let with_body = |entry| match entry {
        TermEntry::Rec { sequent, body } => TermEntry::Rec { sequent, body: writer.bodies[body as usize] },
        entry => entry,
    };
    let convention = Some(kernel.games().convention()).filter(|convention| convention.is_misere());
    let theory = Some(Vec::from_iter(writer.theory.entries)).filter(|entries| !entries.is_empty());
    let mut certificate = Certificate {
        version: 1,
        convention: convention.map(|convention| convention_name(convention).to_owned()),
        theory,
        games: writer.table.entries,
        terms: writer.entries.into_iter().map(with_body).collect(),
        proofs: proof_entries,
    };
    certificate.version += u64::from(certificate.needs_version_2());
    text(&certificate, kernel.budget())
}

impl Writer<'_> {
    pub fn game(&mut self, game: GameId, spelling: Spelling) -> Result<u32, GameError> {
        let games = self.kernel.games();
        for needed in self.table.shapes_needed(games, game, spelling)? {
            let position = deeper(|| self.named_game(needed))?;
            self.table.add_shape(needed, spelling, position);
        }
        self.table.number(games, game, spelling)
    }

    /// The laws ask how their games were built. All other rules ask only for the same form.
    fn as_built(&mut self, [g, h]: [GameId; 2], spelling: Spelling) -> Result<[u32; 2], GameError> {
        let spelling = if spelling == Spelling::WrittenOut { Spelling::KeepOperators } else { spelling };
        Ok([self.game(g, spelling)?, self.game(h, spelling)?])
    }

    fn sequent_entry(&mut self, sequent: Sequent, spelling: Spelling) -> Result<SequentEntry, GameError> {
        let (source, target) = (self.game(sequent.source, spelling)?, self.game(sequent.target, spelling)?);
        Ok(SequentEntry { kind: sequent.kind.into(), source, target })
    }

    /// Writes a term, and the body of each `rec` node that it leads to.
    pub fn term(
        &mut self,
        numbers: &mut FxHashMap<Key, u32>,
        root: TermId,
        context: Context,
    ) -> Result<u32, GameError> {
        let mut recs = VecDeque::new();
        let number = self.up_to_recs(numbers, root, context, &mut recs)?;
        while let Some((rec, place)) = recs.pop_front() {
            self.bodies[place] = self.up_to_recs(numbers, self.kernel.terms().below(rec)[0], context, &mut recs)?;
        }
        Ok(number)
    }

    /// Adds each `rec` node that it meets to `recs`, with its place in `bodies`.
    fn up_to_recs(
        &mut self,
        numbers: &mut FxHashMap<Key, u32>,
        root: TermId,
        context: Context,
        recs: &mut VecDeque<(TermId, usize)>,
    ) -> Result<u32, GameError> {
        let (games, terms) = (self.kernel.games(), self.kernel.terms());
        let keeps_cuts = context.spelling() != Spelling::WrittenOut;
        let place = if let Context::Proof(place, ..) = context { Some(place) } else { None };
        let key = |term: TermId| (term, place.filter(|_| terms.contents(term).hypothesis));
        recurse(numbers, key(root), |(term, _), known| {
            games.budget().spend(Resource::Steps, 1)?;
            let is_needless = match terms.get(term) {
                Term::Rec { sequent, .. } => !keeps_cuts && !sequent.has_loops(games),
                node => !keeps_cuts && matches!(node, Term::Stated { .. }),
            };
            if is_needless {
                return Ok(known.get(key(terms.below(term)[0])));
            }
            let parts = need!(known.all(terms.get(term).subterms().iter().map(|&subterm| key(subterm))));
            let entry = self.entry(terms.get(term), &parts, context)?;
            if let TermEntry::Rec { body, .. } = entry {
                recs.push_back((term, body as usize));
            }
            Ok(Some(self.entries.insert_full(entry).0 as u32))
        })
    }

    fn entry(&mut self, node: &Term, parts: &[u32], context: Context) -> Result<TermEntry, GameError> {
        let spelling = context.spelling();
        let (before, after) = parts.split_at(node.split());
        Ok(match *node {
            Term::Identity => TermEntry::Id {},
            Term::Move { owner: Player::Left, index, .. } => TermEntry::Sigma { index: index + 1, body: parts[0] },
            Term::Move { owner: Player::Right, index, .. } => TermEntry::Pi { index: index + 1, body: parts[0] },
            Term::Dituple { .. } => TermEntry::Dituple { s: before.into(), r: after.into() },
            Term::Cut { middle, .. } => {
                TermEntry::Cut { middle: self.game(middle, spelling)?, parts: [parts[0], parts[1]] }
            }
            Term::Stated { sequent, .. } => {
                TermEntry::Stated { sequent: self.sequent_entry(sequent, spelling)?, body: parts[0] }
            }
            Term::Assumption { ref name, sequent } => {
                TermEntry::Assume { name: name.clone(), sequent: self.sequent_entry(sequent, spelling)? }
            }
            Term::Hypothesis { index, kind } => match context {
                Context::Lemma => TermEntry::Hypothesis { index: index + 1, kind: kind.into() },
                Context::Proof(_, proof, _) => {
                    let (name, sequent) = proof.assumed(node);
                    TermEntry::Assume { name: name.into(), sequent: self.sequent_entry(sequent, spelling)? }
                }
            },
            Term::Rec { sequent, .. } => {
                let sequent = self.sequent_entry(sequent, spelling)?;
                self.bodies.push(0);
                TermEntry::Rec { sequent, body: self.bodies.len() as u32 - 1 }
            }
            Term::Combinator(ref combinator, _) => match **combinator {
                Combinator::Sum([f, g]) => TermEntry::Sum {
                    sequents: [self.sequent_entry(f, spelling)?, self.sequent_entry(g, spelling)?],
                    parts: [parts[0], parts[1]],
                },
                Combinator::Negative => TermEntry::Negative { body: parts[0] },
                Combinator::Diproduct { .. } => TermEntry::Diproduct { left: before.into(), right: after.into() },
                Combinator::Swap(g, h) => TermEntry::Swap { games: [self.game(g, spelling)?, self.game(h, spelling)?] },
                Combinator::Unit(game) => TermEntry::Unit { game: self.game(game, spelling)? },
                Combinator::Counit(game) => TermEntry::Counit { game: self.game(game, spelling)? },
                Combinator::Regroup(g, h) => TermEntry::Regroup { games: self.as_built([g, h], spelling)? },
                Combinator::Dissect(g, h) => TermEntry::Dissect { games: self.as_built([g, h], spelling)? },
            },
            Term::Instance(ref instance, _) => TermEntry::Use {
                theorem: self.theorem(instance.theorem)?,
                arguments: self.each(&instance.arguments, Self::value)?.into(),
                parts: parts.into(),
            },
            Term::Hole { .. } => unreachable!("a theorem has no hole"),
        })
    }
}

/// One entry to a line.
fn text(certificate: &Certificate, budget: &Budget) -> Result<String, GameError> {
    fn list(text: &mut String, key: &str, entries: &[impl Serialize], budget: &Budget) -> Result<(), GameError> {
        *text += &format!(",\n \"{key}\": [");
        for (place, entry) in entries.iter().enumerate() {
            let entry = serde_json::to_string(entry).expect("an entry has only numbers, strings and lists");
            budget.spend(Resource::Output, entry.len() as u64 + 4)?;
            text.extend([if place == 0 { "\n  " } else { ",\n  " }, &entry]);
        }
        text.push(']');
        Ok(())
    }
    let mut text = format!("{{\"version\": {}", certificate.version);
    if let Some(convention) = &certificate.convention {
        text += &format!(",\n \"convention\": \"{convention}\"");
    }
    if let Some(theory) = &certificate.theory {
        list(&mut text, "theory", theory, budget)?;
    }
    list(&mut text, "games", &certificate.games, budget)?;
    list(&mut text, "terms", &certificate.terms, budget)?;
    list(&mut text, "proofs", &certificate.proofs, budget)?;
    Ok(text + "}\n")
}
