//! Tries to refute an equation, and then to prove it.

use rustc_hash::FxHashSet;

use super::Equation;
use super::completion::{Completion, Use};
use super::differences::{Difference, DifferenceSearch};
use super::functions::{Function, separate};
use super::graph::{Graph, Stop};
use super::laws::Laws;
use super::replay::{Chain, replay};
use super::saturation::{Using, saturate};
use super::words::{Alphabet, Word};
use crate::rewrite::{Normalizer, RewriteError};
use crate::strategy::Turn;
use crate::strategy::terms::compose;
use crate::trusted::budget::{Budget, Limit, Resource};
use crate::trusted::game::{Form, GameError};
use crate::trusted::kernel::{Judgment, Kernel, Sequent, Term, TermId};

/// Steps that completion, and then the search for functions, may take for each e-node that saturation may have.
const SEARCH_PER_NODE: u64 = 40;

/// Bytes of call stack that egg may need for each e-node, when it explains.
const STACK_PER_NODE: usize = 2048;

pub enum Decision {
    Proved(Chain),
    Refuted(Refutation),
    Undecided {
        /// Whether the e-graph stopped growing, rather than reached its limit.
        is_saturated: bool,
        obstacle: Obstacle,
    },
}

/// The shortest play after which two strategies differ.
#[derive(Clone, Debug)]
pub struct Refutation {
    pub play: Vec<Turn>,
    pub difference: Difference,
    pub evidence: Evidence,
}

/// The model of the axioms in which two strategies differ.
#[derive(Clone, Debug)]
pub enum Evidence {
    /// Left makes different moves, or there is no axiom.
    NormalForms,
    /// The axioms complete to so many confluent rules.
    Completion(usize),
    /// A function for each assumption.
    Functions(Vec<(TermId, Function)>),
}

/// Why an equation was not refuted.
#[derive(Clone, Copy, Debug)]
pub enum Obstacle {
    /// This combinator stays, or this assumption is at a game other than an atom.
    NotFree(TermId),
    /// The axiom at this place equates two different moves.
    EquatesMoves(usize),
    /// An axiom has a mistake or a hole, so nothing is known of it.
    BrokenAxiom,
    NoModelFound,
}

/// What reading the differences as words shows.
enum WordProblem {
    /// A model of the axioms keeps the two sides of this difference apart.
    Separated(Difference, Evidence),
    /// No such model was found. Adding the `seeds` to the e-graph may help to prove the equation.
    NotSeparated { seeds: Vec<Judgment> },
}

/// How growing an e-graph ended.
enum Saturation {
    /// The two sides are in one class, and the chain between them has been replayed.
    Merged(Chain),
    /// It stopped growing.
    Saturated,
    /// It reached its limit.
    Full,
}

pub struct Decider<'a> {
    pub kernel: &'a Kernel,
    pub normalizer: &'a mut Normalizer,
    pub axioms: &'a [Equation],
    /// How many rewrites to list in a proof. If that is not 0, the proof starts from the terms as written, and from
    /// their normal forms only if the e-graph would be too large.
    pub most_links: usize,
}

/// Runs a search on its share of the budget. Gives `None` if that runs out.
fn within_share<T>(budget: &Budget, search: impl FnOnce() -> Result<T, GameError>) -> Result<Option<T>, GameError> {
    match budget.capped(budget.saturation.saturating_mul(SEARCH_PER_NODE), search).0 {
        Err(GameError::Limit(Limit::Exhausted { resource: Resource::Search, .. })) => Ok(None),
        result => result.map(Some),
    }
}

impl Decider<'_> {
    pub fn normal_forms(&mut self, Equation { sides, sequent }: Equation) -> Result<Equation, RewriteError> {
        let [first, second] = sides.map(|side| self.normalizer.normalize(self.kernel, side, sequent, &[]));
        Ok(Equation { sides: [first?, second?], sequent })
    }

    pub fn decide(&mut self, written: Equation) -> Result<Decision, RewriteError> {
        let normal = self.normal_forms(written)?;
        if normal.sides[0] == normal.sides[1] {
            if self.most_links > 0
                && let Saturation::Merged(chain) = self.prove(written, &[], &[])?
            {
                return Ok(Decision::Proved(chain));
            }
            return Ok(Decision::Proved(Chain::default()));
        }
        let axioms = self.axioms.iter().map(|&axiom| self.normal_forms(axiom)).collect::<Result<Vec<_>, _>>()?;
        let mut obstacle = self.unfree_part(axioms.iter().chain([&normal]))?.map(Obstacle::NotFree);
        let mut relations = Vec::new();
        for (place, axiom) in axioms.iter().enumerate() {
            let equated = DifferenceSearch::new(axiom.sides, axiom.sequent).all(self.kernel)?;
            if obstacle.is_none() && equated.iter().any(|difference| difference.moves.is_some()) {
                obstacle = Some(Obstacle::EquatesMoves(place));
            }
            relations.extend(equated);
        }
        let mut search = DifferenceSearch::new(normal.sides, normal.sequent);
        let mut differences = Vec::new();
        while let Some(difference) = search.next(self.kernel)? {
            // Different moves stay different even if all strategies between two atoms are made equal.
            if obstacle.is_none() && (difference.moves.is_some() || relations.is_empty()) {
                let play = search.play_to(&difference);
                return Ok(Decision::Refuted(Refutation { play, difference, evidence: Evidence::NormalForms }));
            }
            differences.push(difference);
        }
        // Two circular normal forms may be different terms that unfold alike.
        if differences.is_empty() {
            return Ok(Decision::Proved(Chain::default()));
        }
        let seeds = match self.by_words(&differences, &relations, obstacle.is_none())? {
            WordProblem::Separated(difference, evidence) => {
                return Ok(Decision::Refuted(Refutation { play: search.play_to(&difference), difference, evidence }));
            }
            WordProblem::NotSeparated { seeds } => seeds,
        };
        let mut saturation = self.prove(if self.most_links > 0 { written } else { normal }, self.axioms, &seeds)?;
        if self.most_links > 0 && matches!(saturation, Saturation::Full) {
            saturation = self.prove(normal, self.axioms, &seeds)?;
        }
        let obstacle = obstacle.unwrap_or(Obstacle::NoModelFound);
        Ok(match saturation {
            Saturation::Merged(chain) => Decision::Proved(chain),
            Saturation::Saturated => Decision::Undecided { is_saturated: true, obstacle },
            Saturation::Full => Decision::Undecided { is_saturated: false, obstacle },
        })
    }

    /// A part of these normal forms that keeps them from being the arrows of a free category on atoms.
    fn unfree_part<'e>(&self, equations: impl Iterator<Item = &'e Equation>) -> Result<Option<TermId>, GameError> {
        let (games, terms) = (self.kernel.games(), self.kernel.terms());
        let is_atom = |game| matches!(games.form(game), Form::Atom(_));
        let mut pending: Vec<TermId> = equations.flat_map(|equation| equation.sides).collect();
        let mut seen = FxHashSet::default();
        while let Some(term) = pending.pop() {
            games.budget().spend(Resource::Steps, 1)?;
            match terms.get(term) {
                _ if !(terms.contents(term).operator || terms.contents(term).assumption) || !seen.insert(term) => {}
                Term::Assumption { sequent, .. } if is_atom(sequent.source) && is_atom(sequent.target) => {}
                Term::Assumption { .. } | Term::Combinator(..) => return Ok(Some(term)),
                _ => pending.extend(terms.below(term)),
            }
        }
        Ok(None)
    }

    /// Reads the differences as words in the assumptions, and compares them under the `relations` of the axioms.
    fn by_words(
        &mut self,
        differences: &[Difference],
        relations: &[Difference],
        may_refute: bool,
    ) -> Result<WordProblem, RewriteError> {
        let (budget, mut alphabet) = (self.kernel.budget().clone(), Alphabet::default());
        let laws = &mut Laws {
            kernel: self.kernel,
            rules: &self.normalizer.rules,
            axioms: &[],
            representatives: Default::default(),
        };
        let mut read = |differences: &[Difference]| -> Result<Vec<[Word; 2]>, RewriteError> {
            let mut word =
                |difference: &Difference, side: usize| alphabet.read(laws, (difference.terms[side], difference.goal));
            differences.iter().map(|difference| Ok([word(difference, 0)?, word(difference, 1)?])).collect()
        };
        let (goals, relations) = (read(differences)?, read(relations)?);
        let mut completion = Completion::new(&relations, alphabet.crosses(), budget.clone());
        let (mut joined, mut uses) = (0, Vec::new());
        let is_complete = within_share(&budget, || {
            while let Some([first, second]) = goals.get(joined) {
                let mut tried = Vec::new();
                if completion.reduce(first, &mut tried)? == completion.reduce(second, &mut tried)? {
                    joined += 1;
                    uses.extend(tried);
                } else if !completion.advance()? {
                    break;
                }
            }
            Ok(())
        })?;
        if may_refute && joined < goals.len() {
            if is_complete.is_some() {
                return Ok(WordProblem::Separated(
                    differences[joined],
                    Evidence::Completion(completion.active_rules()),
                ));
            } else if let Some(Some(functions)) =
                within_share(&budget, || separate(alphabet.0.len(), &relations, &goals[joined], &budget))?
            {
                let assumptions = alphabet.0.iter().map(|&(assumption, _)| assumption);
                return Ok(WordProblem::Separated(
                    differences[joined],
                    Evidence::Functions(assumptions.zip(functions).collect()),
                ));
            }
        }
        // Each word that completion rewrote, grouped so that the e-graph sees the side of the rule in it.
        let (terms, mut seeds) = (self.kernel.terms(), Vec::new());
        for Use { word, start, rule } in completion.with_justifications(uses) {
            let sides = &completion.rules[rule].sides;
            let (before, after) = (&word[..start], &word[start + sides[0].len()..]);
            let game = alphabet.0[word[start] as usize].1.source;
            for side in sides {
                let side =
                    compose(terms, alphabet.judgments(side))?.unwrap_or((TermId::IDENTITY, Sequent::arrow(game, game)));
                seeds
                    .extend(compose(terms, alphabet.judgments(before).chain([side]).chain(alphabet.judgments(after)))?);
            }
        }
        Ok(WordProblem::NotSeparated { seeds })
    }

    /// Grows an e-graph until the two sides of `goal` meet.
    fn prove(&mut self, goal: Equation, axioms: &[Equation], seeds: &[Judgment]) -> Result<Saturation, RewriteError> {
        let laws =
            Laws { kernel: self.kernel, rules: &self.normalizer.rules, axioms, representatives: Default::default() };
        let (mut graph, mut ids) = (Graph::new(laws), None);
        let mut grow = || {
            let sides = *ids.insert([
                graph.normalize((goal.sides[0], goal.sequent))?,
                graph.normalize((goal.sides[1], goal.sequent))?,
            ]);
            graph.assume_axioms()?;
            for &seed in seeds {
                graph.normalize(seed)?;
            }
            saturate(&mut graph, Using::AllLaws, Some(sides))
        };
        let unmerged = match grow() {
            Err(Stop::Failed(failure)) => return Err(failure),
            Err(Stop::Full) => Saturation::Full,
            Ok(_) => Saturation::Saturated,
        };
        let Some(ids) = ids.filter(|&ids| graph.are_merged(ids)) else { return Ok(unmerged) };
        // The ends of the chain are those of the equation, whatever the e-graph holds.
        let [first, second] = goal.sides.map(|side| graph.laws.represent((side, goal.sequent)));
        let ((first, sequent), (second, _)) = (first?, second?);
        stacker::grow((1 << 20) + STACK_PER_NODE * graph.size(), || {
            let explanation = graph.explain(ids).explanation_trees;
            replay((&mut graph.laws, &graph.reasons), &explanation, ([first, second], sequent), self.most_links)
                .map(Saturation::Merged)
        })
    }
}
