//! Demands on how an answer was reached: its cuts, the proofs that it uses, and its reduction.

use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::judge::{Judge, proof_named};
use super::mark::{Grade, Mark};
use super::outline::Role;
use super::reduction::is_own_assertion;
use super::slice::Slice;
use crate::diagnostics::Problem;
use crate::elaborate::Program;
use crate::environment::{DefId, Meaning, Proof};
use crate::equality::DifferenceSearch;
use crate::strategy::terms::unstated;
use crate::syntax::tree::Link;
use crate::trusted::game::{GameError, GameId};
use crate::trusted::kernel::{self, Judgment, Kernel, Kind, Term, TermId, Terms};

/// What it may cost to see whether one half of a cut is only the copycat.
const WORK_FOR_A_HALF: u64 = 100_000;

/// Every node of some terms, through their cycles too.
pub fn nodes_of(terms: &Terms, roots: &[TermId]) -> FxHashSet<TermId> {
    let (mut pending, mut seen) = (roots.to_vec(), FxHashSet::default());
    while let Some(term) = pending.pop() {
        if seen.insert(term) {
            pending.extend(terms.below(term));
        }
    }
    seen
}

/// For the part at this place, of an answer with so many. `which` says what kind of cut it lacks.
pub fn lacks_cut(place: usize, parts: usize, which: &str) -> Mark {
    let subject = if parts == 1 { "it".to_owned() } else { format!("its part {}", place + 1) };
    Grade::Cut
        .because(format!("{subject} holds no cut {which} between two strategies that are not copycats, and should"))
}

impl Judge<'_> {
    /// Whether the student has written a cut, in a statement that did not come with the sheet.
    pub fn writes_a_cut(&self) -> bool {
        self.slice.items().any(|(place, item)| item.has_cut && !self.exercise.is_given(self.slice.bundle, place))
    }

    /// The games of the cuts that join two strategies, neither of which is the copycat. Those inside a proof that came
    /// with the sheet do not count, and nor do those inside the terms that are `skipped`.
    pub fn games_cut_on(
        &mut self,
        mut pending: Vec<Judgment>,
        mut skipped: FxHashSet<TermId>,
    ) -> Result<Vec<GameId>, GameError> {
        let kernel = self.student.kernel.clone();
        let given = self.slice.items().filter(|&(place, _)| self.exercise.is_given(self.slice.bundle, place));
        let given = given.filter_map(|(_, item)| proof_named(&self.student, item.defines.first()?));
        skipped.extend(given.flat_map(|(_, parts)| parts).filter_map(|part| part.used_as));
        let (mut games, mut seen) = (Vec::new(), FxHashSet::default());
        while let Some(judgment @ (term, goal)) = pending.pop() {
            if skipped.contains(&term) || !seen.insert(judgment) {
                continue;
            }
            let (node, mut goals) = (kernel.terms().get(term), Vec::new());
            let kind_of = |&subterm: &TermId| kernel.terms().contents(subterm).kind;
            if let Term::Rec { sequent, .. } = *node {
                goals.push(sequent);
            } else if node.subterms().is_empty()
                || kernel::premises(kernel.games(), node, kind_of, goal, &[], &mut goals).is_err()
            {
                continue;
            }
            let below: Vec<Judgment> = kernel.terms().below(term).iter().copied().zip(goals).collect();
            if let Term::Cut { middle, .. } = *node
                && !is_copycat(&mut self.student, below[0])?
                && !is_copycat(&mut self.student, below[1])?
            {
                games.push(middle);
            }
            pending.extend(below);
        }
        Ok(games)
    }

    /// `with a cut` and `cut on GAME`. `rewritten` has the circular proofs as they were before their cuts were eliminated.
    pub fn check_real_cuts(&mut self, answer: &[Rc<Proof>], rewritten: &[TermId]) -> Result<(), Mark> {
        let demands = &self.exercise.demands;
        if !demands.needs_cut && demands.cut_games.is_empty() {
            return Ok(());
        }
        let mut wanted = Vec::new();
        for (text, bundle) in demands.cut_games.iter().zip(&self.exercise.with_cuts) {
            let mut program = self.engine.program_in(self.student.kernel.clone());
            Slice::new(bundle, [self.exercise.name()]).load(&mut program);
            let game = game_of_cut(&program, self.exercise.name());
            wanted
                .push((text, game.ok_or_else(|| Grade::Limit.because("the teacher's own statement reached a limit"))?));
        }
        let kernel = self.student.kernel.clone();
        let cycles = rewritten.iter().filter_map(|&term| match *kernel.terms().get(term) {
            Term::Rec { sequent, .. } => Some((term, sequent)),
            _ => None,
        });
        for (place, part) in answer.iter().enumerate() {
            let roots = part.term.map(|term| (term, part.statement.sequent)).into_iter().chain(cycles.clone());
            let roots = if self.writes_a_cut() { roots.collect() } else { Vec::new() };
            let games = self.games_cut_on(roots, FxHashSet::default()).map_err(Problem::from);
            let games = self.limited(games)?;
            if games.is_empty() && demands.needs_cut {
                return Err(lacks_cut(place, answer.len(), "of its own"));
            }
            for &(text, wanted) in &wanted {
                let fits = games
                    .iter()
                    .try_fold(false, |fits, &game| Ok::<_, GameError>(fits || kernel.games().same(game, wanted)?));
                if !self.limited(fits.map_err(Problem::from))? {
                    return Err(lacks_cut(place, answer.len(), &format!("on {text}")));
                }
            }
        }
        Ok(())
    }

    /// `uses NAME`: the answer names it, it is the teacher's, and it is part of the strategy.
    pub fn check_uses(&mut self, is_part: impl Fn(&mut Self, DefId) -> bool) -> Result<(), Mark> {
        for name in &self.exercise.demands.used {
            let missed = || Grade::Working.because(format!("it does not use `{name}`, and should"));
            let is_mentioned = self.slice.items().any(|(_, item)| item.mentions.contains(name));
            let id = definition_named(&self.student, name).filter(|_| is_mentioned).ok_or_else(missed)?;
            let is_librarys =
                definition_named(&self.teacher, name).is_some_and(|set| self.teacher.is_from_library(set));
            if !(is_librarys && self.student.is_from_library(id)) && self.as_set(name)?.is_none() {
                return Err(Grade::Working.because(format!("its `{name}` is not the one that was set")));
            } else if !is_part(self, id) {
                return Err(missed());
            }
        }
        Ok(())
    }

    /// `one rule a step`: some reduction of the student's goes by `=>` alone from the teacher's term to one without cuts.
    pub fn check_reduction(&mut self, set: &Proof) -> Result<(), Mark> {
        let (true, Some((_, text)), Some(start)) =
            (self.exercise.demands.needs_reduction, &self.exercise.demands.comparison, set.term)
        else {
            return Ok(());
        };
        let (bundle, kernel) = (self.slice.bundle, self.student.kernel.clone());
        let chains = bundle.items().filter(|&((member, _), item)| member == 0 && !item.mentions.contains("auto"));
        let chains = chains.filter_map(|(place, item)| match &item.role {
            Role::Assertion(chain) if chain.is_reduction() => Some((place, chain)),
            _ => None,
        });
        let (places, chains): (Vec<_>, Vec<_>) = chains.unzip();
        let mut program = self.engine.program_in(kernel.clone());
        Slice::around(bundle, places, []).load(&mut program);
        let assertions = program.claims.iter().filter(|claim| is_own_assertion(&program, claim));
        let is_shown = || -> Result<bool, GameError> {
            let start = unstated(kernel.terms(), start)?;
            for (claim, chain) in assertions.zip(chains) {
                let Ok(evidence) = program.evidence(claim) else { continue };
                let mut is_on_the_way = false;
                for (place, line) in evidence.theorems().iter().enumerate() {
                    let (term, link) = (
                        unstated(kernel.terms(), line.term())?,
                        place.checked_sub(1).and_then(|link| chain.links.get(link)),
                    );
                    is_on_the_way = is_on_the_way && matches!(link, Some(Link::Rewrites(_)))
                        || are_one_term(&kernel, [term, start])?;
                    if is_on_the_way && !kernel.terms().contents(term).operator {
                        return Ok(true);
                    }
                }
            }
            Ok(false)
        };
        let is_shown = is_shown().map_err(Problem::from);
        if self.limited(is_shown)? {
            return Ok(());
        }
        Err(Grade::Working.because(format!(
            "it is right, but no valid reduction `assert {text} => …` leads to it with `=>` at every step"
        )))
    }
}

fn is_copycat(program: &mut Program, (term, goal): Judgment) -> Result<bool, GameError> {
    let kernel = program.kernel.clone();
    if goal.kind == Kind::Cross
        || !kernel.games().same(goal.source, goal.target)?
        || kernel.terms().contents(term).hypothesis
    {
        return Ok(false);
    } else if kernel.terms().contents(term).circular {
        // Its cycles may not have been accepted as they stand, so it is compared as it is, and only if it has no cuts.
        let is_plain = |&node: &TermId| {
            !matches!(kernel.terms().get(node), Term::Cut { .. } | Term::Combinator(..) | Term::Instance(..))
        };
        return Ok(nodes_of(kernel.terms(), &[term]).iter().all(is_plain)
            && DifferenceSearch::new([term, TermId::IDENTITY], goal).next(&kernel)?.is_none());
    }
    let (normal, _) =
        kernel.budget().capped(WORK_FOR_A_HALF, || program.scratch.normalizer.normalize(&kernel, term, goal, &[]));
    Ok(normal.is_ok_and(|normal| normal == TermId::IDENTITY))
}

/// The game of the cut that stands as the body of a proof.
pub fn game_of_cut(program: &Program, name: &str) -> Option<GameId> {
    let term = unstated(program.kernel.terms(), proof_named(program, name)?.1[0].term?).ok()?;
    if let Term::Cut { middle, .. } = *program.kernel.terms().get(term) { Some(middle) } else { None }
}

/// The user's proof, theorem or assumption of this name, or else the library's.
pub fn definition_named(program: &Program, name: &str) -> Option<DefId> {
    let named = program.defined().filter(|(_, found)| *found.name == *name && !found.meaning.is_game_or_number());
    named.map(|(id, _)| id).min_by_key(|&id| program.is_from_library(id))
}

/// Whether a use of a definition is among some nodes. A lemma may drop a proof that it is given, so a mention is not enough.
pub fn is_part_of(program: &Program, id: DefId, nodes: &FxHashSet<TermId>) -> bool {
    let terms = program.kernel.terms();
    // A use inside another lemma has other games once that is used, so it is looked for in that lemma's own body.
    let (mut nodes, mut used) = (nodes.clone(), FxHashSet::default());
    for lemma_use in program.lemma_uses.iter().rev() {
        let is_there = terms.add(lemma_use.term.clone()).is_ok_and(|node| nodes.contains(&node));
        if is_there && used.insert(lemma_use.lemma) {
            let bodies: Vec<TermId> = program.parts_of(lemma_use.lemma).iter().filter_map(|part| part.term).collect();
            nodes.extend(nodes_of(terms, &bodies));
        }
    }
    match &program[id].meaning {
        Meaning::Theorem(theorem) => nodes.iter().any(
            |&node| matches!(terms.get(node), Term::Instance(instance, _) if theorem.parts.contains(&instance.theorem)),
        ),
        Meaning::Parts(parts) if parts.iter().any(|part| used.contains(part)) => true,
        _ => {
            used.contains(&id)
                || program.parts_of(id).iter().filter_map(|part| part.used_as).any(|node| nodes.contains(&node))
        }
    }
}

/// Two programs give one family two names in their kernel, so the games of cuts are compared as forms.
fn are_one_term(kernel: &Kernel, pair: [TermId; 2]) -> Result<bool, GameError> {
    let (mut pending, mut seen) = (vec![pair], FxHashSet::default());
    while let Some(pair) = pending.pop() {
        if pair[0] == pair[1] || !seen.insert(pair) {
            continue;
        }
        let [first, second] = pair.map(|term| kernel.terms().get(term));
        let have_one_head = match (first, second) {
            (&Term::Cut { middle: first, .. }, &Term::Cut { middle: second, .. }) => {
                kernel.games().same(first, second)?
            }
            _ => first.subterms().len() == second.subterms().len() && first.with_subterms(second.subterms()) == *second,
        };
        if !have_one_head {
            return Ok(false);
        }
        pending.extend(first.subterms().iter().zip(second.subterms()).map(|(&first, &second)| [first, second]));
    }
    Ok(true)
}
