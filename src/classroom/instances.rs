//! Whether a theorem really has a cut, or really uses a proof. A branch that is never reached, or an argument that is
//! dropped, does not count, so its instances are unrolled until one shows it.

use rustc_hash::FxHashSet;

use super::judge::Judge;
use super::theorems::{ingredients, theorem_named};
use super::working::nodes_of;
use crate::environment::{DefId, Meaning};
use crate::rewrite::Used;
use crate::scratch::sample_games;
use crate::trusted::game::{GameError, Sort, Value};
use crate::trusted::induction::{Goal, TheoremId};
use crate::trusted::kernel::{Instance, Judgment, Kernel, Sequent, Term, TermId};

/// First the parameters take all values below this, as far as `MOST_MIXED` allows. Then they all grow together.
const SMALL: usize = 6;
const MOST_MIXED: usize = 400;
const LARGEST: usize = 200;

/// What may be spent on one instance. The first that needs more ends the search.
const WORK_FOR_AN_INSTANCE: u64 = 200_000;

/// Each is a small number for each parameter.
fn choices(count: usize) -> impl Iterator<Item = Vec<usize>> {
    let digit = |choice: usize, place: usize| choice / SMALL.saturating_pow(place as u32) % SMALL;
    let mixed = (0..SMALL.saturating_pow(count as u32).min(MOST_MIXED))
        .map(move |choice| (0..count).map(|place| digit(choice, place)).collect());
    let growing = (SMALL..LARGEST).flat_map(move |size| {
        [[0, 0], [2, 0], [0, 2]]
            .map(|[up, down]| (0..count).map(|place| size + up * place + down * (count - place)).collect())
    });
    mixed.chain(growing.filter(move |_| count > 0))
}

/// A use of the theorem, with its hypotheses left open, unless its condition fails there.
fn instance(
    kernel: &Kernel,
    theorem: TheoremId,
    choice: &[usize],
) -> Result<Option<(Judgment, Vec<Sequent>)>, GameError> {
    let (games, statement) = (kernel.games(), kernel.statement(theorem));
    let samples = sample_games(games)?;
    let value = |(sort, &number): (Sort, &usize)| match sort {
        Sort::Number => Value::Number(number as i128),
        Sort::Game => Value::Game(samples[number % samples.len()]),
    };
    let arguments: Box<[Value]> = statement.parameters.iter().map(|own| own.sort).zip(choice).map(value).collect();
    let mut values = games.bind(&statement.parameters, &arguments)?;
    if !statement.condition.holds(&values.numbers, kernel.budget())? {
        return Ok(None);
    }
    let mut sequent_of = |goal: &Goal| {
        let (source, target) = (games.evaluate(&goal.source, &mut values)?, games.evaluate(&goal.target, &mut values)?);
        Ok::<_, GameError>(Sequent { kind: goal.kind, source, target })
    };
    let hypotheses: Vec<Sequent> = statement.hypotheses.iter().map(&mut sequent_of).collect::<Result<_, _>>()?;
    let sequent = sequent_of(&statement.conclusion)?;
    let open =
        (0..).zip(&hypotheses).map(|(index, own)| kernel.terms().add(Term::Hypothesis { index, kind: own.kind }));
    let instance = Instance { theorem, arguments, hypotheses: hypotheses.clone().into(), sequent };
    let term = kernel.terms().add(Term::Instance(Box::new(instance), open.collect::<Result<_, _>>()?))?;
    Ok(Some(((term, sequent), hypotheses)))
}

impl Judge<'_> {
    /// Whether some instance passes a test. If no instance can show it, the text of the theorem is believed.
    fn some_instance(&mut self, theorem: TheoremId, passes: impl Fn(&mut Self, Judgment) -> bool) -> bool {
        let kernel = self.student.kernel.clone();
        // What a `match` looks into is gone from an instance.
        if ingredients(&kernel, theorem).has_match {
            return true;
        }
        let mut has_failed = false;
        for choice in choices(kernel.statement(theorem).parameters.len()) {
            kernel.budget().renew();
            let unroll = || {
                let Some((judgment, hypotheses)) = instance(&kernel, theorem, &choice).ok()? else { return Some(None) };
                let term = self.student.scratch.normalizer.unroll(&kernel, judgment, &hypotheses).ok()?;
                Some(Some((term, judgment.1)))
            };
            match kernel.budget().capped(WORK_FOR_AN_INSTANCE, unroll).0 {
                None => break,
                Some(Some(judgment)) if passes(self, judgment) => return true,
                Some(tried) => has_failed |= tried.is_some(),
            }
        }
        !has_failed
    }

    /// What the uses of a theorem or a proof have been unrolled to.
    fn unrolled_uses(&self, id: DefId) -> Vec<TermId> {
        let bodies: Vec<TermId> = self.student.parts_of(id).iter().filter_map(|part| part.term).collect();
        let is_its = |used: &Used| match (used, &self.student[id].meaning) {
            (Used::Theorem(part, _), Meaning::Theorem(theorem)) => theorem.parts.contains(part),
            (Used::Lemma(body, _), _) => bodies.contains(body),
            _ => false,
        };
        let uses = self.student.scratch.normalizer.unrolled_uses();
        uses.filter(|(used, _)| is_its(used)).map(|(_, term)| term).collect()
    }

    pub fn theorem_has_real_cut(&mut self, theorem: TheoremId) -> bool {
        let given = self.slice.items().filter(|&(place, _)| self.exercise.is_given(self.slice.bundle, place));
        let given = given.filter_map(|(_, item)| Some(theorem_named(&self.student, item.defines.first()?)?.0));
        let given: Vec<DefId> = given.collect();
        self.some_instance(theorem, |judge, judgment| {
            let skipped: FxHashSet<TermId> = given.iter().flat_map(|&id| judge.unrolled_uses(id)).collect();
            judge.games_cut_on(vec![judgment], skipped).is_ok_and(|games| !games.is_empty())
        })
    }

    pub fn theorem_really_uses(&mut self, theorem: TheoremId, used: DefId) -> bool {
        self.some_instance(theorem, |judge, (term, _)| {
            let nodes = nodes_of(judge.student.kernel.terms(), &[term]);
            judge.unrolled_uses(used).iter().any(|unrolled| nodes.contains(unrolled))
        })
    }
}
