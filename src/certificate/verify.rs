//! Gives each proof of a certificate to the kernel.

use std::collections::BTreeSet;

use rustc_hash::{FxHashMap, FxHashSet};
use serde::Serialize;

use super::words::{Words, is_name, undefined};
use super::{KindName, Place, ProofEntry, Rejection, SequentEntry, TermEntry, convention_name, games, read};
use crate::budget::Resource;
use crate::cycles::components;
use crate::game::{Convention, GameId, Player};
use crate::kernel::{Combinator, Fault, Kernel, Kind, Loose, Sequent, Term, TermId};

const STEPS_PER_ENTRY: u64 = 4;

/// What a certificate proves.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Confirmation {
    /// The play convention: `normal`, `misere`, `dicot` or `dead_ending`.
    pub convention: &'static str,
    /// Every proof of the certificate, in order.
    #[serde(rename = "results")]
    pub proofs: Vec<Confirmed>,
}

/// A sequent that the kernel has confirmed.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Confirmed {
    /// The proof's name.
    pub name: String,
    /// The sequent, written from the certificate's own games. One that is too large to write is `games[N]`.
    pub sequent: String,
    /// The assumptions that it uses, each with its sequent, and the law of regions if it uses that.
    pub rests_on: Vec<String>,
}

struct Verifier<'a> {
    kernel: &'a mut Kernel,
    games: Vec<GameId>,
    entry_of: FxHashMap<GameId, usize>,
    entries: &'a [TermEntry],
    /// For each entry, the set of those that lead to one another which it is in, and its term once that is made.
    component: Vec<u32>,
    terms: Vec<Option<TermId>>,
    has_grounds: bool,
    has_boards: bool,
}

/// Confirms every proof, or none. The kernel must be new.
pub fn verify(kernel: &mut Kernel, text: &str) -> Result<Confirmation, Rejection> {
    // An entry takes far more memory than its text may, so they are paid for before they are read.
    kernel.games.budget.spend(Resource::Steps, STEPS_PER_ENTRY * text.matches('{').count() as u64)?;
    let certificate = read::read(text)?;
    let known = [Convention::Normal, Convention::Misere, Convention::Dicot, Convention::DeadEnding];
    let named = certificate.convention.as_deref().unwrap_or("normal");
    let unknown = || Place::Whole.malformed("`convention` is \"normal\", \"misere\", \"dicot\" or \"dead_ending\"");
    let convention = known.into_iter().find(|&known| convention_name(known) == named).ok_or_else(unknown)?;
    kernel.adopt(convention);
    let (games, entries) = (games::load(&mut kernel.games, &certificate.games)?, &certificate.terms[..]);
    let has_grounds = entries.iter().any(|entry| matches!(entry, TermEntry::Assume { .. } | TermEntry::Regroup { .. }));
    let has_boards = certificate.games.iter().any(|game| game.domineering.is_some());
    let (component, terms) = (Vec::new(), vec![None; entries.len()]);
    let entry_of = games.iter().enumerate().rev().map(|(entry, &game)| (game, entry)).collect();
    let mut verifier = Verifier { kernel, games, entry_of, entries, component, terms, has_grounds, has_boards };
    (0..entries.len()).try_for_each(|number| verifier.expect_references(number))?;
    let edges = (0..).zip(entries).flat_map(|(from, entry)| entry.subterms().map(move |to| (from, to)));
    verifier.component = components(entries.len(), edges);
    let (mut names, mut proofs) = (FxHashSet::default(), Vec::new());
    for (number, proof) in certificate.proofs.iter().enumerate() {
        let place = Place::Entry("proofs", number);
        if !is_name(&proof.name) || !names.insert(&proof.name) {
            return Err(place.malformed("a proof needs a name of its own, made of letters, digits, _ and '"));
        }
        proofs.push(verifier.proof(proof, place).map_err(|rejection| undefined(rejection, place))?);
    }
    Ok(Confirmation { convention: convention_name(convention), proofs })
}

impl Verifier<'_> {
    fn game(&self, entry: u32, place: Place) -> Result<GameId, Rejection> {
        self.games.get(entry as usize).copied().ok_or_else(|| place.malformed(format!("games[{entry}] does not exist")))
    }

    fn sequent(&self, entry: SequentEntry, place: Place) -> Result<Sequent, Rejection> {
        let kind = if entry.kind == KindName::Arrow { Kind::Arrow } else { Kind::Cross };
        Ok(Sequent { kind, source: self.game(entry.source, place)?, target: self.game(entry.target, place)? })
    }

    /// Every entry must be well formed, whether or not a proof uses it.
    fn expect_references(&self, number: usize) -> Result<(), Rejection> {
        let entry = &self.entries[number];
        let end = if matches!(entry, TermEntry::Rec { .. }) { self.entries.len() } else { number };
        if let Some(subterm) = entry.subterms().find(|&subterm| subterm as usize >= end) {
            let why =
                if (subterm as usize) < self.entries.len() { "does not come before it" } else { "does not exist" };
            let reason = format!("terms[{number}] refers to terms[{subterm}], which {why}");
            return Err(Place::Entry("terms", number).malformed(reason));
        }
        self.node(number).map(drop)
    }

    /// An entry as a core term over other entries.
    fn node(&self, number: usize) -> Result<Term<u32>, Rejection> {
        let (entry, place) = (&self.entries[number], Place::Entry("terms", number));
        let (game, sequent) = (|entry| self.game(entry, place), |entry| self.sequent(entry, place));
        let combinator = |combinator| Term::Combinator(Box::new(combinator), entry.subterms().collect());
        let first_move = |owner, index: u64, body| match index.checked_sub(1) {
            Some(index) => Ok(Term::Move { owner, index, body }),
            None => Err(place.malformed("an `index` counts from 1")),
        };
        Ok(match *entry {
            TermEntry::Id {} => Term::Identity,
            TermEntry::Sigma { index, body } => first_move(Player::Left, index, body)?,
            TermEntry::Pi { index, body } => first_move(Player::Right, index, body)?,
            TermEntry::Dituple { ref s, .. } => {
                Term::Dituple { split: s.len() as u32, replies: entry.subterms().collect() }
            }
            TermEntry::Rec { sequent: stated, .. } => Term::Rec { knot: 0, sequent: sequent(stated)? },
            TermEntry::Assume { ref name, .. } if !is_name(name) => {
                return Err(place.malformed("an assumption's name is made of letters, digits, _ and '"));
            }
            TermEntry::Assume { ref name, sequent: stated } => {
                Term::Assumption { name: name.clone(), sequent: sequent(stated)? }
            }
            TermEntry::Cut { middle, parts } => Term::Cut { middle: game(middle)?, halves: parts },
            TermEntry::Stated { sequent: stated, body } => Term::Stated { sequent: sequent(stated)?, body },
            TermEntry::Sum { sequents: [f, g], .. } => combinator(Combinator::Sum([sequent(f)?, sequent(g)?])),
            TermEntry::Negative { .. } => combinator(Combinator::Negative),
            TermEntry::Diproduct { ref left, .. } => combinator(Combinator::Diproduct { split: left.len() as u32 }),
            TermEntry::Swap { games: [g, h] } => combinator(Combinator::Swap(game(g)?, game(h)?)),
            TermEntry::Unit { game: g } => combinator(Combinator::Unit(game(g)?)),
            TermEntry::Counit { game: g } => combinator(Combinator::Counit(game(g)?)),
            TermEntry::Regroup { games: [g, h] } => combinator(Combinator::Regroup(game(g)?, game(h)?)),
        })
    }

    fn proof(&mut self, proof: &ProofEntry, place: Place) -> Result<Confirmed, Rejection> {
        let goal = self.sequent(proof.sequent(), place)?;
        if proof.term as usize >= self.entries.len() {
            return Err(place.malformed(format!("terms[{}] does not exist", proof.term)));
        }
        let term = self.term(proof.term, &proof.name)?;
        let checked = self.kernel.check(term, goal, &[]).and_then(|checked| checked.ok_or(Fault::Malformed));
        let checked = checked.map_err(|fault| self.refusal(&proof.name, Loose::Rule(fault), proof.term))?;
        let rests_on = if self.has_grounds { self.grounds(proof.term)? } else { Vec::new() };
        let sequent = Words::new(&mut self.kernel.games, &self.entry_of).sequent(checked.sequent());
        self.kernel.games.budget.spend(Resource::Output, sequent.len() as u64)?;
        Ok(Confirmed { name: proof.name.to_string(), sequent, rests_on })
    }

    /// The entries that `root` leads to, without going through one that `is_done`.
    fn reached(&self, root: u32, is_done: impl Fn(u32) -> bool) -> Result<BTreeSet<u32>, Rejection> {
        let (mut pending, mut reached) = (vec![root], BTreeSet::new());
        while let Some(entry) = pending.pop() {
            self.kernel.games.budget.spend(Resource::Steps, 1)?;
            if !is_done(entry) && reached.insert(entry) {
                pending.extend(self.entries[entry as usize].subterms());
            }
        }
        Ok(reached)
    }

    /// Makes a term from the bottom up. The knots that lead to one another are tied together.
    fn term(&mut self, root: u32, proof: &str) -> Result<TermId, Rejection> {
        let is_knot = |entry: u32| matches!(self.entries[entry as usize], TermEntry::Rec { .. });
        let new = self.reached(root, |entry| self.terms[entry as usize].is_some())?;
        let mut new: Vec<_> =
            new.into_iter().map(|entry| (self.component[entry as usize], !is_knot(entry), entry)).collect();
        new.sort_unstable();
        for members in new.chunk_by(|first, second| first.0 == second.0) {
            for &(.., entry) in members {
                let term = match self.node(entry as usize)? {
                    Term::Rec { sequent, .. } => self.kernel.terms.reserve(sequent)?,
                    node => self.kernel.terms.add(node.with_subterms(&self.subterms(entry)))?,
                };
                self.terms[entry as usize] = Some(term);
            }
            let mut knots = Vec::new();
            for &(.., entry) in members.iter().filter(|member| !member.1) {
                knots.push(self.made(entry));
                self.kernel.terms.define(self.made(entry), self.subterms(entry)[0]);
            }
            if !knots.is_empty() {
                self.kernel.tie_through_cuts(&knots, &[]).map_err(|loose| self.refusal(proof, loose, members[0].2))?;
            }
        }
        Ok(self.made(root))
    }

    fn made(&self, entry: u32) -> TermId {
        self.terms[entry as usize].expect("subterms are made first")
    }

    fn subterms(&self, entry: u32) -> Vec<TermId> {
        self.entries[entry as usize].subterms().map(|subterm| self.made(subterm)).collect()
    }

    fn grounds(&mut self, root: u32) -> Result<Vec<String>, Rejection> {
        let (mut grounds, mut has_regroup) = (Vec::new(), false);
        let is_bare = |entry| {
            let contents = self.kernel.terms.contents(self.made(entry));
            !contents.assumption && !contents.operator
        };
        for entry in self.reached(root, is_bare)? {
            has_regroup |= matches!(self.entries[entry as usize], TermEntry::Regroup { .. });
            if let Term::Assumption { name, sequent } = self.kernel.terms.get(self.made(entry)) {
                grounds
                    .push(format!("{name} : {}", Words::new(&mut self.kernel.games, &self.entry_of).sequent(*sequent)));
                self.kernel.games.budget.spend(Resource::Output, grounds[grounds.len() - 1].len() as u64)?;
            }
        }
        grounds.extend((has_regroup && self.has_boards).then(|| "the law of regions".to_owned()));
        Ok(grounds)
    }

    /// `entry` is blamed unless the kernel has named a term.
    fn refusal(&mut self, proof: &str, loose: Loose, entry: u32) -> Rejection {
        let refused = self.kernel.refused().filter(|_| matches!(loose, Loose::Rule(_)));
        let named = refused.and_then(|(term, _)| self.terms.iter().position(|&made| made == Some(term)));
        let (entry, mut words) = (named.unwrap_or(entry as usize), Words::new(&mut self.kernel.games, &self.entry_of));
        let goal = refused.map(|(_, goal)| format!(" at {}", words.sequent(goal))).unwrap_or_default();
        match words.reason(loose) {
            Ok(reason) => Rejection::Refused(Place::Entry("terms", entry), format!("`{proof}` fails{goal}: {reason}")),
            Err(limit) => undefined(limit.into(), Place::Entry("terms", entry)),
        }
    }
}
