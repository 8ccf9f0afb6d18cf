//! Judgments as Lean theorems.

use std::collections::BTreeSet;
use std::fmt::Write;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::games::{Definitions, applied};
use super::names::Globals;
use crate::export::ExportedProof;
use crate::graph::walk::{need, recurse};
use crate::strategy::terms::subgoals;
use crate::trusted::budget::Resource;
use crate::trusted::certificate::{KindName, SequentEntry};
use crate::trusted::game::{GameError, Player};
use crate::trusted::kernel::{Combinator, Judgment, Kernel, Term, TermId};

/// A judgment, and the theorem whose hypotheses it uses, if it uses any.
type Key = (Judgment, Option<usize>);

/// A proof that is short enough to be repeated wherever it is used.
#[derive(Clone)]
struct Step {
    text: String,
    /// The name of its own theorem, if it has one.
    named: Option<String>,
    proves: SequentEntry,
    atoms: BTreeSet<u32>,
    assumptions: BTreeSet<usize>,
}

/// The theorem about the forms of a whole proof, with what it is to be given.
pub struct Root {
    pub name: String,
    pub atoms: BTreeSet<u32>,
    pub assumptions: Vec<(Box<str>, SequentEntry)>,
}

pub(super) struct Steps<'a> {
    pub games: Definitions<'a>,
    pub text: String,
    steps: Vec<Step>,
    numbers: FxHashMap<Key, usize>,
    /// The text of each theorem's proof with its sequent, so that games of one form share their theorems.
    stated: IndexSet<(String, SequentEntry), FxBuildHasher>,
    assumptions: IndexSet<(Box<str>, SequentEntry), FxBuildHasher>,
    /// Whether some step goes between two spellings of one form, which takes the lemmas on sums.
    has_converted: bool,
}

impl<'a> Steps<'a> {
    pub fn new(globals: Globals<'a>) -> Self {
        Steps {
            games: Definitions::new(globals),
            text: String::new(),
            steps: Vec::new(),
            numbers: FxHashMap::default(),
            stated: IndexSet::default(),
            assumptions: IndexSet::default(),
            has_converted: false,
        }
    }

    pub fn needs_sums(&self) -> bool {
        self.has_converted || self.games.has_operators()
    }

    /// Writes the theorems for a proof and its parts.
    pub fn root(&mut self, kernel: &Kernel, (place, theorem): (usize, &ExportedProof)) -> Result<Root, GameError> {
        let key = |judgment: Judgment| (judgment, kernel.terms().contents(judgment.0).hypothesis.then_some(place));
        let mut numbers = std::mem::take(&mut self.numbers);
        let root = recurse(&mut numbers, key((theorem.term, theorem.sequent)), |((term, goal), _), known| {
            let below = match kernel.terms().get(term) {
                Term::Rec { .. } | Term::Stated { .. } => {
                    return Ok(known.get(key((kernel.terms().below(term)[0], goal))));
                }
                _ => subgoals(kernel, (term, goal), &theorem.hypotheses)?,
            };
            let premises = need!(known.all(below.into_iter().map(key)));
            let proves = self.games.sequent(kernel.games(), goal)?;
            let before = self.text.len();
            let step = self.step(kernel, (term, proves), &premises, theorem)?;
            kernel.budget().spend(Resource::Output, (self.text.len() - before) as u64)?;
            kernel.budget().spend(Resource::Steps, (1 + step.atoms.len() + step.assumptions.len()) as u64)?;
            self.steps.push(step);
            Ok::<_, GameError>(Some(self.steps.len() - 1))
        })?;
        self.numbers = numbers;
        let step = self.steps[root].clone();
        let Step { named, atoms, assumptions, .. } = if step.named.is_some() { step } else { self.named(step) };
        let assumptions = assumptions.into_iter().map(|number| self.assumptions[number].clone()).collect();
        Ok(Root { name: named.unwrap_or_default(), atoms, assumptions })
    }

    fn step(
        &mut self,
        kernel: &Kernel,
        (term, proves): (TermId, SequentEntry),
        premises: &[usize],
        theorem: &ExportedProof,
    ) -> Result<Step, GameError> {
        let below: Vec<&Step> = premises.iter().map(|&premise| &self.steps[premise]).collect();
        let ends = [proves.source, proves.target];
        let atoms = below.iter().flat_map(|step| &step.atoms).copied().chain(self.games.atoms_in(&ends)).collect();
        let assumptions = below.iter().flat_map(|step| &step.assumptions).copied().collect();
        let mut step = Step { text: String::new(), named: None, proves, atoms, assumptions };
        let (texts, sequents): (Vec<String>, Vec<SequentEntry>) =
            below.iter().map(|step| (step.text.clone(), step.proves)).unzip();
        // The rules for two parts are named after where the cross-arrow is.
        let rule = |name: &str| match sequents.iter().position(|sequent| sequent.kind == KindName::Cross) {
            None => format!("({name} {})", texts.join(" ")),
            Some(0) => format!("(cross_{name} {})", texts.join(" ")),
            Some(_) => format!("({name}_cross {})", texts.join(" ")),
        };
        let (games, terms) = (kernel.games(), kernel.terms());
        let mut mentioned = Vec::new();
        let node = terms.get(term);
        let mut mention = |this: &mut Self, game| {
            let number = this.games.number(games, game)?;
            mentioned.push(number);
            Ok::<_, GameError>(this.games.game(number))
        };
        // Each text comes with whether it proves the goal as it stands, rather than one of the same forms.
        let (text, is_exact) = match *node {
            Term::Identity => (format!("(copycat {})", self.games.game(proves.source)), proves.source == proves.target),
            Term::Move { owner, index, .. } => (first_move(owner, index, &texts[0]), true),
            Term::Dituple { .. } => (dituple(&texts, node.split(), |_, _, text| text.to_owned()), true),
            Term::Cut { .. } => (rule("cut"), true),
            Term::Assumption { .. } | Term::Hypothesis { .. } => {
                let (name, sequent) = theorem.assumed(node);
                let assumed = self.games.sequent(games, sequent)?;
                mentioned.extend([assumed.source, assumed.target]);
                let number = self.assumptions.insert_full((name.into(), assumed)).0;
                step.assumptions.insert(number);
                (format!("h{number}"), assumed == proves)
            }
            Term::Combinator(ref combinator, _) => match **combinator {
                Combinator::Diproduct { .. } => (dituple(&texts, node.split(), first_move), true),
                Combinator::Sum(_) => (rule("sum"), false),
                Combinator::Negative => (rule("negative"), false),
                Combinator::Swap(g, h) => (format!("(swap {} {})", mention(self, g)?, mention(self, h)?), false),
                Combinator::Unit(g) => (format!("(unit {})", mention(self, g)?), false),
                Combinator::Counit(g) => (format!("(counit {})", mention(self, g)?), false),
                Combinator::Regroup(..) => unreachable!("such a proof is left out"),
                Combinator::Dissect(..) => unreachable!("its games are known, so no normal form has it"),
            },
            Term::Instance(..) => unreachable!("an instance is unrolled first"),
            Term::Rec { .. } | Term::Stated { .. } | Term::Hole { .. } => unreachable!("it is no step of a theorem"),
        };
        step.atoms.extend(self.games.atoms_in(&mentioned));
        if is_exact {
            step.text = text;
            let is_short = matches!(node, Term::Move { .. })
                || premises.is_empty() && !matches!(node, Term::Dituple { .. } | Term::Combinator(..));
            return Ok(if is_short { step } else { self.named(step) });
        }
        mentioned.extend(sequents.iter().chain([&proves]).flat_map(|sequent| [sequent.source, sequent.target]));
        self.has_converted = true;
        step.text = format!("by same_forms [{}] {text}", self.games.beneath(mentioned).join(", "));
        Ok(self.named(step))
    }

    /// Gives a step a theorem of its own.
    fn named(&mut self, step: Step) -> Step {
        let (number, is_new) = self.stated.insert_full((step.text.clone(), step.proves));
        if is_new {
            let proof = step.text.strip_prefix('(').and_then(|text| text.strip_suffix(')')).unwrap_or(&step.text);
            let heading = self.heading(&step);
            let _ = writeln!(self.text, "theorem s{number}{heading} := {proof}");
        }
        let atoms = step.atoms.iter().map(|&atom| self.games.atom(atom));
        let arguments = atoms.chain(step.assumptions.iter().map(|number| format!("h{number}")));
        let name = self.games.globals.name(format!("s{number}"));
        Step { text: applied(name.clone(), arguments), named: Some(name), ..step }
    }

    fn heading(&self, step: &Step) -> String {
        let assumed = |&number: &usize| format!(" (h{number} : {})", self.games.statement(self.assumptions[number].1));
        let assumptions: String = step.assumptions.iter().map(assumed).collect();
        format!("{}{assumptions} : {}", self.games.parameters(&step.atoms), self.games.statement(step.proves))
    }
}

fn first_move(owner: Player, index: u64, rest: &str) -> String {
    format!("({} {} {rest} rfl)", if owner == Player::Left { "sigma" } else { "pi" }, index + 1)
}

fn dituple(texts: &[String], split: usize, reply: impl Fn(Player, u64, &str) -> String) -> String {
    let side = |owner, texts: &[String]| {
        let replies: String = (0..).zip(texts).map(|(index, text)| reply(owner, index, text) + ", ").collect();
        if texts.is_empty() { "⟨⟩".to_owned() } else { format!("⟨{replies}⟨⟩⟩") }
    };
    format!("(dituple {} {})", side(Player::Left, &texts[..split]), side(Player::Right, &texts[split..]))
}
