//! Writes a certificate.

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};
use serde::Serialize;

use super::ExportedProof;
use super::games::{GameTable, Spelling};
use crate::graph::walk::{need, recurse};
use crate::trusted::budget::{Budget, Resource};
use crate::trusted::certificate::{Certificate, ProofEntry, SequentEntry, TermEntry, VERSION, convention_name};
use crate::trusted::game::{GameError, Games, Player};
use crate::trusted::kernel::{Combinator, Kernel, Term, TermId, Terms};

/// A term, and the theorem whose hypotheses it uses, if it uses any.
type Key = (TermId, Option<usize>);

struct Writer<'a> {
    games: &'a Games,
    terms: &'a Terms,
    table: GameTable,
    keeps_cuts: bool,
    /// A `rec` node's body is written later. Until then, its entry holds its place in `recs` instead.
    entries: IndexSet<TermEntry, FxBuildHasher>,
    recs: Vec<TermId>,
}

/// With `keeps_cuts`, named proofs, sums and boards keep their shape, which is what makes such a proof short.
pub fn certificate(kernel: &Kernel, theorems: &[ExportedProof], keeps_cuts: bool) -> Result<String, GameError> {
    let (games, terms) = (kernel.games(), kernel.terms());
    let table = GameTable::new(if keeps_cuts { Spelling::KeepOperators } else { Spelling::WrittenOut });
    let mut writer = Writer { games, terms, table, keeps_cuts, entries: IndexSet::default(), recs: Vec::new() };
    let mut numbers = FxHashMap::default();
    let mut bodies = Vec::new();
    let mut proofs = Vec::new();
    for (place, theorem) in theorems.iter().enumerate() {
        let SequentEntry { kind, source, target } = writer.table.sequent(writer.games, theorem.sequent)?;
        let term = writer.term(&mut numbers, theorem.term, (place, theorem))?;
        while let Some(&rec) = writer.recs.get(bodies.len()) {
            bodies.push(writer.term(&mut numbers, terms.below(rec)[0], (place, theorem))?);
        }
        proofs.push(ProofEntry { name: (*theorem.name).into(), kind, source, target, term });
    }
    let with_body = |entry| match entry {
        TermEntry::Rec { sequent, body } => TermEntry::Rec { sequent, body: bodies[body as usize] },
        entry => entry,
    };
    let convention = Some(writer.games.convention()).filter(|convention| convention.is_misere());
    let certificate = Certificate {
        version: VERSION,
        convention: convention.map(|convention| convention_name(convention).to_owned()),
        games: writer.table.entries,
        terms: writer.entries.into_iter().map(with_body).collect(),
        proofs,
    };
    text(&certificate, games.budget())
}

impl Writer<'_> {
    fn term(
        &mut self,
        numbers: &mut FxHashMap<Key, u32>,
        root: TermId,
        (place, theorem): (usize, &ExportedProof),
    ) -> Result<u32, GameError> {
        let terms = self.terms;
        let key = |term: TermId| (term, terms.contents(term).hypothesis.then_some(place));
        recurse(numbers, key(root), |(term, _), known| {
            self.games.budget().spend(Resource::Steps, 1)?;
            let is_needless = match terms.get(term) {
                Term::Rec { sequent, .. } => !self.keeps_cuts && !sequent.has_loops(self.games),
                node => !self.keeps_cuts && matches!(node, Term::Stated { .. }),
            };
            if is_needless {
                return Ok(known.get(key(terms.below(term)[0])));
            }
            let parts = need!(known.all(terms.get(term).subterms().iter().map(|&subterm| key(subterm))));
            let entry = self.entry(term, &parts, theorem)?;
            Ok(Some(self.entries.insert_full(entry).0 as u32))
        })
    }

    fn entry(&mut self, term: TermId, parts: &[u32], theorem: &ExportedProof) -> Result<TermEntry, GameError> {
        let (games, table) = (self.games, &mut self.table);
        let node = self.terms.get(term);
        let (before, after) = parts.split_at(node.split());
        Ok(match *node {
            Term::Identity => TermEntry::Id {},
            Term::Move { owner: Player::Left, index, .. } => TermEntry::Sigma { index: index + 1, body: parts[0] },
            Term::Move { owner: Player::Right, index, .. } => TermEntry::Pi { index: index + 1, body: parts[0] },
            Term::Dituple { .. } => TermEntry::Dituple { s: before.into(), r: after.into() },
            Term::Cut { middle, .. } => {
                TermEntry::Cut { middle: table.number(games, middle)?, parts: [parts[0], parts[1]] }
            }
            Term::Stated { sequent, .. } => {
                TermEntry::Stated { sequent: table.sequent(games, sequent)?, body: parts[0] }
            }
            Term::Assumption { .. } | Term::Hypothesis { .. } => {
                let (name, sequent) = theorem.assumed(node);
                TermEntry::Assume { name: name.into(), sequent: table.sequent(games, sequent)? }
            }
            Term::Rec { sequent, .. } => {
                let sequent = table.sequent(games, sequent)?;
                self.recs.push(term);
                TermEntry::Rec { sequent, body: self.recs.len() as u32 - 1 }
            }
            Term::Combinator(ref combinator, _) => match **combinator {
                Combinator::Sum([f, g]) => TermEntry::Sum {
                    sequents: [table.sequent(games, f)?, table.sequent(games, g)?],
                    parts: [parts[0], parts[1]],
                },
                Combinator::Negative => TermEntry::Negative { body: parts[0] },
                Combinator::Diproduct { .. } => TermEntry::Diproduct { left: before.into(), right: after.into() },
                Combinator::Swap(g, h) => TermEntry::Swap { games: [table.number(games, g)?, table.number(games, h)?] },
                Combinator::Unit(game) => TermEntry::Unit { game: table.number(games, game)? },
                Combinator::Counit(game) => TermEntry::Counit { game: table.number(games, game)? },
                // This rule alone asks how its games were built. All others ask only for the same form.
                Combinator::Regroup(g, h) => {
                    let mut as_built = |game| table.number_as(games, game, Spelling::KeepOperators);
                    TermEntry::Regroup { games: [as_built(g)?, as_built(h)?] }
                }
            },
            Term::Instance(..) => unreachable!("an instance is unrolled first"),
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
    list(&mut text, "games", &certificate.games, budget)?;
    list(&mut text, "terms", &certificate.terms, budget)?;
    list(&mut text, "proofs", &certificate.proofs, budget)?;
    Ok(text + "}\n")
}
