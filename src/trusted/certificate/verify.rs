//! Gives each proof of a certificate to the kernel.

use std::collections::BTreeSet;
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};
use serde::Serialize;

use super::words::{Words, is_name, undefined};
use super::{CertificateError, KindName, Place, ProofEntry, SequentEntry, TermEntry, convention_name, games, read};
use crate::trusted::budget::{Budget, Resource};
use crate::trusted::cycles::components;
use crate::trusted::game::{Convention, GameId, Player};
use crate::trusted::kernel::{Combinator, CycleError, Kernel, Kind, Sequent, Term, TermId, Theorem};

/// What a verdict calls the one law that the kernel takes on trust.
pub const LAW_OF_REGIONS: &str = "the law of regions";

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
    /// Whether some game is an atom, which stands for any game without loops.
    #[serde(skip)]
    pub has_atoms: bool,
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
    kernel: &'a Kernel,
    games: Vec<GameId>,
    entry_of: FxHashMap<GameId, usize>,
    entries: &'a [TermEntry],
    /// For each entry, its strongly connected component.
    component: Vec<u32>,
    /// For each entry, its term, once that is made.
    terms: Vec<Option<TermId>>,
    /// For each term that is made, the first entry that spells it.
    first_entry: FxHashMap<TermId, u32>,
}

/// Confirms every proof, or none, in a kernel of its own.
pub fn verify(
    budget: Rc<Budget>,
    text: &str,
    read_board: games::BoardReader,
) -> Result<Confirmation, CertificateError> {
    let kernel = Kernel::new(budget);
    // An entry takes far more memory than its text may, so they are paid for before they are read.
    kernel.budget().spend(Resource::Steps, STEPS_PER_ENTRY * text.matches('{').count() as u64)?;
    let certificate = read::read(text)?;
    let known = [Convention::Normal, Convention::Misere, Convention::Dicot, Convention::DeadEnding];
    let named = certificate.convention.as_deref().unwrap_or("normal");
    let unknown = || Place::Whole.malformed("`convention` is \"normal\", \"misere\", \"dicot\" or \"dead_ending\"");
    let convention = known.into_iter().find(|&known| convention_name(known) == named).ok_or_else(unknown)?;
    kernel.adopt(convention);
    let games = games::load(kernel.games(), &certificate.games, read_board)?;
    let entries = &certificate.terms[..];
    let entry_of = games.iter().enumerate().rev().map(|(entry, &game)| (game, entry)).collect();
    let mut verifier = Verifier {
        kernel: &kernel,
        games,
        entry_of,
        entries,
        component: Vec::new(),
        terms: vec![None; entries.len()],
        first_entry: FxHashMap::default(),
    };
    for number in 0..entries.len() {
        verifier.expect_references(number)?;
    }
    let edges = (0..).zip(entries).flat_map(|(from, entry)| entry.subterms().map(move |to| (from, to)));
    verifier.component = components(entries.len(), edges);
    let mut names = FxHashSet::default();
    let mut proofs = Vec::new();
    for (number, proof) in certificate.proofs.iter().enumerate() {
        let place = Place::Entry("proofs", number);
        if !is_name(without_part(&proof.name)) || !names.insert(&proof.name) {
            return Err(place.malformed("a proof needs a name of its own, made of letters, digits, _ and '"));
        }
        proofs.push(verifier.proof(proof, place).map_err(|rejection| undefined(rejection, place))?);
    }
    let has_atoms = certificate.games.iter().any(|game| game.atom.is_some());
    Ok(Confirmation { convention: convention_name(convention), proofs, has_atoms })
}

impl Verifier<'_> {
    fn game(&self, entry: u32, place: Place) -> Result<GameId, CertificateError> {
        self.games.get(entry as usize).copied().ok_or_else(|| place.malformed(format!("games[{entry}] does not exist")))
    }

    fn sequent(&self, entry: SequentEntry, place: Place) -> Result<Sequent, CertificateError> {
        let kind = if entry.kind == KindName::Arrow { Kind::Arrow } else { Kind::Cross };
        Ok(Sequent { kind, source: self.game(entry.source, place)?, target: self.game(entry.target, place)? })
    }

    /// Every entry must be well formed, whether or not a proof uses it.
    fn expect_references(&self, number: usize) -> Result<(), CertificateError> {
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
    fn node(&self, number: usize) -> Result<Term<u32>, CertificateError> {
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
            TermEntry::Rec { sequent: stated, .. } => Term::Rec { number: 0, sequent: sequent(stated)? },
            TermEntry::Assume { ref name, .. } if !is_name(without_part(name)) => {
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

    fn proof(&mut self, proof: &ProofEntry, place: Place) -> Result<Confirmed, CertificateError> {
        let goal = self.sequent(proof.sequent(), place)?;
        if proof.term as usize >= self.entries.len() {
            return Err(place.malformed(format!("terms[{}] does not exist", proof.term)));
        }
        let term = self.term(proof.term, &proof.name)?;
        let proved = self
            .kernel
            .prove(term, goal, &[])
            .map_err(|refused| self.refusal(&proof.name, refused.into(), proof.term))?;
        let theorem = proved.expect("a certificate has no holes, and each cycle was checked as it was made");
        let rests_on = self.grounds(&theorem)?;
        let sequent = self.words().sequent(theorem.sequent());
        self.kernel.budget().spend(Resource::Output, sequent.len() as u64)?;
        Ok(Confirmed { name: proof.name.to_string(), sequent, rests_on })
    }

    fn words(&self) -> Words<'_> {
        Words::new(self.kernel.games(), &self.entry_of)
    }

    /// The entries that `root` leads to, and whose terms are not made yet.
    fn unmade(&self, root: u32) -> Result<BTreeSet<u32>, CertificateError> {
        let mut pending = vec![root];
        let mut unmade = BTreeSet::new();
        while let Some(entry) = pending.pop() {
            self.kernel.budget().spend(Resource::Steps, 1)?;
            if self.terms[entry as usize].is_none() && unmade.insert(entry) {
                pending.extend(self.entries[entry as usize].subterms());
            }
        }
        Ok(unmade)
    }

    /// Makes a term from the bottom up, one strongly connected component at a time, and has its cycles checked.
    fn term(&mut self, root: u32, proof: &str) -> Result<TermId, CertificateError> {
        let (entries, terms) = (self.entries, self.kernel.terms());
        let is_rec = |&entry: &u32| matches!(entries[entry as usize], TermEntry::Rec { .. });
        let mut unmade: Vec<u32> = self.unmade(root)?.into_iter().collect();
        // Only a `rec` entry may refer to a later one, so within a component those are made first.
        unmade.sort_by_key(|entry| (self.component[*entry as usize], !is_rec(entry)));
        let components: Vec<&[u32]> =
            unmade.chunk_by(|&a, &b| self.component[a as usize] == self.component[b as usize]).collect();
        for members in components {
            for &entry in members {
                let term = match self.node(entry as usize)? {
                    Term::Rec { sequent, .. } => terms.reserve_rec(sequent)?,
                    node => terms.add(node.with_subterms(&self.subterms(entry)))?,
                };
                self.terms[entry as usize] = Some(term);
                let first = self.first_entry.entry(term).or_insert(entry);
                *first = entry.min(*first);
            }
            let mut recs = Vec::new();
            for entry in members.iter().copied().filter(is_rec) {
                terms.define(self.made(entry), self.subterms(entry)[0]);
                recs.push(self.made(entry));
            }
            if !recs.is_empty() {
                self.kernel
                    .check_cycles_through_cuts(&recs, &[])
                    .map_err(|error| self.refusal(proof, error, members[0]))?;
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

    fn grounds(&self, theorem: &Theorem) -> Result<Vec<String>, CertificateError> {
        let mut assumptions: Vec<TermId> = theorem.assumptions().iter().copied().collect();
        assumptions.sort_by_key(|assumption| self.first_entry[assumption]);
        let mut grounds = Vec::new();
        for assumption in assumptions {
            if let Term::Assumption { name, sequent } = self.kernel.terms().get(assumption) {
                let ground = format!("{name} : {}", self.words().sequent(*sequent));
                self.kernel.budget().spend(Resource::Output, ground.len() as u64)?;
                grounds.push(ground);
            }
        }
        if theorem.uses_law_of_regions() {
            grounds.push(LAW_OF_REGIONS.to_owned());
        }
        Ok(grounds)
    }

    /// `entry` is blamed unless the kernel has named a term.
    fn refusal(&self, proof: &str, error: CycleError, mut entry: u32) -> CertificateError {
        let mut at_goal = String::new();
        if let CycleError::Refused(refused) = error {
            entry = self.first_entry.get(&refused.term).copied().unwrap_or(entry);
            at_goal = format!(" at {}", self.words().sequent(refused.goal));
        }
        let place = Place::Entry("terms", entry as usize);
        match self.words().reason(error) {
            Ok(reason) => CertificateError::Refused(place, format!("`{proof}` fails{at_goal}: {reason}")),
            Err(error) => undefined(error.into(), place),
        }
    }
}

/// `p` for `p.1` and `p.2`, the two parts of a proof or a hypothesis such as `p : G = H`.
fn without_part(name: &str) -> &str {
    name.strip_suffix(".1").or_else(|| name.strip_suffix(".2")).unwrap_or(name)
}
