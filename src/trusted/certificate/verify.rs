//! Gives each proof of a certificate to the kernel.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};
use serde::Serialize;

use super::games::{BoardReader, Loader};
use super::theory::{self, Defined, Theory};
use super::words::{Mentions, Words, is_name, schema_error, undefined, without_part};
use super::{CertificateError, Place, ProofEntry, SequentEntry, TermEntry, convention_name, read};
use crate::trusted::budget::{Budget, Resource};
use crate::trusted::cycles::components;
use crate::trusted::game::{Convention, GameId, Player};
use crate::trusted::kernel::{Combinator, CycleError, Instance, Kernel, Sequent, Term, TermId, Theorem, TrustedLaw};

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
    /// Every theorem of the certificate, in order.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub theorems: Vec<ConfirmedTheorem>,
    /// Each function and family that the proofs' sequents, the theorems' statements or their assumptions speak of,
    /// directly or not, as a `number` or `family` statement.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub definitions: Vec<String>,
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
    /// The assumptions that it uses, each with its sequent, and the laws that the kernel took on trust for it.
    pub rests_on: Vec<String>,
}

/// A statement that the kernel has confirmed for all values of its parameters.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct ConfirmedTheorem {
    /// The theorem's name.
    pub name: String,
    /// `name<parameters>(hypotheses) if condition : claim`, written from the certificate's own entries.
    pub statement: String,
    /// The assumptions that it uses, each with its sequent, and the laws that the kernel took on trust for it.
    pub rests_on: Vec<String>,
}

struct Verifier<'a> {
    kernel: &'a Kernel,
    theory: Theory<'a>,
    games: Loader<'a>,
    mentions: Mentions,
    entries: &'a [TermEntry],
    /// For each entry, its strongly connected component.
    component: Vec<u32>,
    /// For each entry, its term, once that is made.
    terms: Vec<Option<TermId>>,
    /// For each term that is made, the first entry that spells it.
    first_entry: FxHashMap<TermId, u32>,
}

/// Confirms every proof and theorem, or none, in a kernel of its own.
pub fn verify(budget: Rc<Budget>, text: &str, read_board: BoardReader) -> Result<Confirmation, CertificateError> {
    let kernel = Kernel::new(budget);
    // An entry takes far more memory than its text may, so they are paid for before they are read.
    kernel.budget().spend(Resource::Steps, STEPS_PER_ENTRY * text.matches('{').count() as u64)?;
    let certificate = read::read(text)?;
    let known = [Convention::Normal, Convention::Misere, Convention::Dicot, Convention::DeadEnding];
    let named = certificate.convention.as_deref().unwrap_or("normal");
    let unknown = || Place::Whole.malformed("`convention` is \"normal\", \"misere\", \"dicot\" or \"dead_ending\"");
    let convention = known.into_iter().find(|&known| convention_name(known) == named).ok_or_else(unknown)?;
    kernel.adopt(convention);
    let entries = &certificate.terms[..];
    let mut verifier = Verifier {
        kernel: &kernel,
        theory: Theory::new(&kernel, certificate.theory.as_deref().unwrap_or_default()),
        games: Loader::new(&certificate.games, read_board)?,
        mentions: Mentions::default(),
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
    for position in 0..verifier.theory.entries.len() as u32 {
        verifier.theory_entry(position).map_err(|rejection| undefined(rejection, theory::place(position)))?;
    }
    // Every entry must be well formed, whether or not a proof uses it.
    for number in 0..certificate.games.len() as u32 {
        verifier.game(number, Place::Whole)?;
    }
    for number in 0..entries.len() {
        verifier.node(number)?;
    }
    verifier.theory.expect_complete()?;
    let theorems = verifier.theorems()?;
    let mut names: FxHashSet<&str> = theorems.iter().map(|theorem| &*theorem.name).collect();
    let mut proofs = Vec::new();
    for (number, proof) in certificate.proofs.iter().enumerate() {
        let place = Place::Entry("proofs", number);
        if !is_name(without_part(&proof.name)) || !names.insert(&proof.name) {
            return Err(place.malformed("a proof needs a name of its own, made of letters, digits, _ and '"));
        }
        proofs.push(verifier.proof(proof, place).map_err(|rejection| undefined(rejection, place))?);
    }
    let has_atoms = certificate.games.iter().any(|game| game.atom.is_some());
    let definitions = verifier.definitions()?;
    Ok(Confirmation { convention: convention_name(convention), proofs, theorems, definitions, has_atoms })
}

impl Verifier<'_> {
    fn game(&self, entry: u32, place: Place) -> Result<GameId, CertificateError> {
        self.games.game(&self.theory, entry, place)
    }

    fn sequent(&self, entry: SequentEntry, place: Place) -> Result<Sequent, CertificateError> {
        let (source, target) = (self.game(entry.source, place)?, self.game(entry.target, place)?);
        Ok(Sequent { kind: entry.kind.into(), source, target })
    }

    /// A sequent that a verdict shows. A variable in it would stand for more than the reader could tell.
    fn shown_sequent(&self, entry: SequentEntry, place: Place) -> Result<Sequent, CertificateError> {
        let sequent = self.sequent(entry, place)?;
        if sequent.has_variable(self.kernel.games()) {
            return Err(place.malformed("only a lemma's statement may hold a `variable`"));
        }
        Ok(sequent)
    }

    fn theory_entry(&mut self, position: u32) -> Result<(), CertificateError> {
        self.theory.admit(position)?;
        let place = theory::place(position);
        let Some(entry) = self.theory.entries[position as usize].entry else { return self.theory.define(position) };
        let defined = match self.theory.open(position)? {
            ("closed", []) => Defined::Game(self.game(entry, place)?),
            ("lemma", &[hypotheses, conclusion]) => {
                let (hypotheses, goal) =
                    (self.theory.list(hypotheses, Theory::sequent)?, self.theory.sequent(conclusion)?);
                Defined::Lemma(self.prove(&format!("theory[{position}]"), entry, goal, &hypotheses, place)?.into())
            }
            (op, _) => return Err(theory::unfit(position, &format!("a `{op}`"))),
        };
        self.theory.defined.insert(position, defined);
        Ok(())
    }

    fn expect_references(&self, number: usize) -> Result<(), CertificateError> {
        let entry = &self.entries[number];
        let end = if matches!(entry, TermEntry::Rec { .. }) { self.entries.len() } else { number };
        if let Some(subterm) = entry.subterms().find(|&subterm| subterm as usize >= end) {
            let why =
                if (subterm as usize) < self.entries.len() { "does not come before it" } else { "does not exist" };
            let reason = format!("terms[{number}] refers to terms[{subterm}], which {why}");
            return Err(Place::Entry("terms", number).malformed(reason));
        }
        Ok(())
    }

    /// An entry as a core term over other entries.
    fn node(&self, number: usize) -> Result<Term<u32>, CertificateError> {
        let (entry, place) = (&self.entries[number], Place::Entry("terms", number));
        let (game, sequent) = (|entry| self.game(entry, place), |entry| self.sequent(entry, place));
        let combinator = |combinator| Term::Combinator(Box::new(combinator), entry.subterms().collect());
        let is_zero = || place.malformed("an `index` counts from 1");
        let first_move = |owner, index: u64, body| {
            index.checked_sub(1).map(|index| Term::Move { owner, index, body }).ok_or_else(is_zero)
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
                Term::Assumption { name: name.clone(), sequent: self.shown_sequent(stated, place)? }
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
            TermEntry::Dissect { games: [g, h] } => combinator(Combinator::Dissect(game(g)?, game(h)?)),
            TermEntry::Hypothesis { index, kind } => {
                Term::Hypothesis { index: index.checked_sub(1).ok_or_else(is_zero)?, kind: kind.into() }
            }
            TermEntry::Use { theorem, ref arguments, ref parts } => {
                let (theorem, arguments) =
                    self.theory.theorem_at(theorem, arguments, place).map_err(|error| undefined(error, place))?;
                let (hypotheses, sequent) = self
                    .kernel
                    .theorem_at(theorem, &arguments)
                    .map_err(|error| schema_error(error, "this use", place))?;
                let instance =
                    Instance { theorem, arguments: arguments.into(), hypotheses: hypotheses.into(), sequent };
                Term::Instance(instance.into(), parts.clone())
            }
        })
    }

    fn prove(
        &mut self,
        name: &str,
        entry: u32,
        goal: Sequent,
        hypotheses: &[Sequent],
        place: Place,
    ) -> Result<Theorem, CertificateError> {
        if entry as usize >= self.entries.len() {
            return Err(place.malformed(format!("terms[{entry}] does not exist")));
        }
        let term = self.term(entry, name, hypotheses)?;
        let proved =
            self.kernel.prove(term, goal, hypotheses).map_err(|refused| self.refusal(name, refused.into(), entry))?;
        Ok(proved.expect("a certificate has no holes, and each cycle was checked as it was made"))
    }

    fn proof(&mut self, proof: &ProofEntry, place: Place) -> Result<Confirmed, CertificateError> {
        let goal = self.shown_sequent(proof.sequent(), place)?;
        let theorem = self.prove(&proof.name, proof.term, goal, &[], place)?;
        let rests_on = self.grounds(theorem.assumptions(), theorem.laws())?;
        let sequent = self.words().sequent(theorem.sequent());
        self.kernel.budget().spend(Resource::Output, sequent.len() as u64)?;
        Ok(Confirmed { name: proof.name.to_string(), sequent, rests_on })
    }

    fn theorems(&self) -> Result<Vec<ConfirmedTheorem>, CertificateError> {
        let (mut theorems, mut names) = (Vec::new(), FxHashSet::default());
        for (&position, defined) in &self.theory.defined {
            let &Defined::Theorem(id) = defined else { continue };
            let statement = self.kernel.statement(id);
            if !names.insert(&statement.name) {
                return Err(theory::place(position).malformed("a theorem needs a name of its own"));
            }
            let proved = self.kernel.general_theorem(id).expect("each theorem has been proved");
            theorems.push(ConfirmedTheorem {
                name: statement.name.to_string(),
                statement: self.words().statement(statement)?,
                rests_on: self.grounds(proved.assumptions(), proved.laws())?,
            });
        }
        Ok(theorems)
    }

    /// The definition of each name that has been written. Writing one may mention more.
    fn definitions(&self) -> Result<Vec<String>, CertificateError> {
        let mut written = BTreeMap::new();
        let mentioned = |index| self.mentions.borrow().get_index(index).map(|name| self.theory.named[&**name]);
        while let Some(position) = mentioned(written.len()) {
            let text = match &self.theory.defined[&position] {
                Defined::Function(function) => self.words().function(function)?,
                _ => self.words().family(self.kernel.games().family(self.theory.family(position)?))?,
            };
            written.insert(position, text);
        }
        Ok(written.into_values().collect())
    }

    fn words(&self) -> Words<'_> {
        Words::new(self.kernel.games(), &self.games.first_entry, &self.mentions)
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
    fn term(&mut self, root: u32, proof: &str, hypotheses: &[Sequent]) -> Result<TermId, CertificateError> {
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
                    .check_cycles_through_cuts(&recs, hypotheses)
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

    fn grounds(
        &self,
        assumptions: &BTreeSet<TermId>,
        laws: &BTreeSet<TrustedLaw>,
    ) -> Result<Vec<String>, CertificateError> {
        let mut assumptions: Vec<TermId> = assumptions.iter().copied().collect();
        assumptions.sort_by_key(|assumption| self.first_entry[assumption]);
        let mut grounds = Vec::new();
        for assumption in assumptions {
            if let Term::Assumption { name, sequent } = self.kernel.terms().get(assumption) {
                let ground = format!("{name} : {}", self.words().sequent(*sequent));
                self.kernel.budget().spend(Resource::Output, ground.len() as u64)?;
                grounds.push(ground);
            }
        }
        grounds.extend(laws.iter().map(|law| law.name().to_owned()));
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
