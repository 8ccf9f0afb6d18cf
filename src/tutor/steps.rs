//! Cut elimination, one rewrite at a time.

use std::collections::hash_map::Entry;

use fastrand::Rng;
use rustc_hash::FxHashMap;

use super::errors::TutorError;
use super::trace::{Choice, Choices, Height, Step, Trace};
use crate::check::{Finding, Named, Opened};
use crate::diagnostics::Problem;
use crate::elaborate::Program;
use crate::engine::Engine;
use crate::environment::Grounds;
use crate::normalize::{NormalizeError, blame, read_rules};
use crate::rewrite::{self, Contraction, Law, Redex, RewriteError, RuleSet, Stepper, contract};
use crate::strategy::circuit::unwrapped;
use crate::strategy::terms::{Heights, replaced, unstated};
use crate::syntax::Input;
use crate::trusted::budget::Resource;
use crate::trusted::game::GameError;
use crate::trusted::kernel::{Judgment, Term, TermId, Terms};

/// Each node above a redex is rebuilt, checked and searched for redexes again.
const STEPS_PER_LEVEL: u64 = 16;

/// Which redex goes next. All orders end at the same normal form.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Order {
    /// The leftmost of those with no redex inside them.
    #[default]
    Innermost,
    /// The leftmost of those that are inside no redex.
    Outermost,
    /// Any, as drawn from this seed.
    Random(u64),
}

/// How [`Engine::steps`] rewrites and writes.
#[derive(Debug)]
#[non_exhaustive]
pub struct StepOptions {
    /// A rules file that replaces the built-in rules.
    pub rules: Option<Input>,
    /// Writes `sigma1.f` for `σ₁·f` in terms.
    pub ascii: bool,
    /// A term with more characters than this has parts left out.
    pub room: usize,
}

impl Default for StepOptions {
    fn default() -> Self {
        StepOptions { rules: None, ascii: false, room: 300 }
    }
}

/// A proof that is being rewritten to its normal form, one step at a time.
pub struct Stepping {
    opened: Opened,
    rewriter: Rewriter,
}

struct Rewriter {
    rules: RuleSet,
    stepper: Stepper,
    heights: Heights,
    ascii: bool,
    room: usize,
    /// Each term so far, the current one last.
    history: Vec<TermId>,
    /// The redexes whose rewriting was undone, the latest last.
    undone: Vec<Redex>,
    done: Vec<Redex>,
    repeats: FxHashMap<Judgment, TermId>,
}

pub fn steps(engine: &Engine, input: &Input, name: &str, options: &StepOptions) -> Finding<Stepping> {
    let opened = engine.open(input, name, |program, Named { proof, .. }| {
        let rules = match &options.rules {
            Some(rules) => read_rules(engine, program, rules),
            None => Some(program.built_in_rules()),
        };
        let (Some(rules), Some(term)) = (rules, proof.term) else { return Ok(None) };
        let (history, stepper) =
            (vec![opened(program.kernel.terms(), term)?], Stepper::new(proof.hypothesis_sequents()));
        Ok(Some(Rewriter {
            rules,
            stepper,
            heights: Heights::default(),
            ascii: options.ascii,
            room: options.room,
            history,
            undone: Vec::new(),
            done: Vec::new(),
            repeats: FxHashMap::default(),
        }))
    });
    opened.map(|(opened, rewriter)| Stepping { opened, rewriter })
}

impl Stepping {
    /// Rewrites until no redex is left. After `most` steps it stops, and the result is incomplete.
    pub fn run(&mut self, order: Order, most: usize) -> Finding<Trace> {
        let rewriter = &mut self.rewriter;
        self.opened.work(|program, named| {
            let (start, mut steps) = (rewriter.text(program, named), Vec::new());
            let mut rng = Rng::with_seed(if let Order::Random(seed) = order { seed } else { 0 });
            let mut advance = || loop {
                let count = rewriter.count(program, named)?;
                if count == 0 {
                    return rewriter.confirm_normal(program, named);
                } else if steps.len() >= most {
                    return Err(TutorError::MoreSteps { shown: most }.into());
                }
                let choice = match order {
                    Order::Innermost => (rewrite::Order::InnerFirst, 0),
                    Order::Outermost => (rewrite::Order::OuterFirst, 0),
                    Order::Random(_) => (rewrite::Order::OuterFirst, rng.u64(..count)),
                };
                steps.extend(rewriter.choose(program, named, choice)?);
            };
            let stopped = advance().err();
            let cut_short = stopped.is_some();
            program.diagnostics.mistakes.extend(stopped.map(|problem| problem.at(None)));
            let name = program[named.id].name.clone();
            let statement = program.wording(rewriter.ascii).within_proof(named.id).heading(&name, &named.proof);
            let assumptions = program.kernel.assumptions_in(rewriter.history[0])?.iter().copied().collect();
            let rests_on = program.wording(false).grounds(&Grounds { assumptions, ..Grounds::default() });
            Ok(Some(Trace { statement, rests_on, start, steps, end: rewriter.text(program, named), cut_short }))
        })
    }

    /// The current term and its redexes, of which `most` are listed.
    pub fn choices(&mut self, most: u64) -> Finding<Choices> {
        let rewriter = &mut self.rewriter;
        self.opened.work(|program, named| {
            let (count, here, mut first) = (rewriter.count(program, named)?, rewriter.here(named), Vec::new());
            for number in 0..count.min(most) {
                let redex = rewriter.stepper.nth(
                    &program.kernel,
                    &rewriter.rules,
                    here,
                    (rewrite::Order::OuterFirst, number),
                )?;
                let wording = program.wording(rewriter.ascii).within_proof(named.id);
                first.extend(redex.map(|redex| Choice {
                    rule: wording.law(redex.law, &rewriter.rules).0,
                    term: wording.highlighted(here.0, &redex.path, &named.proof.hypotheses, rewriter.room / 2),
                }));
            }
            Ok(Some(Choices { term: rewriter.text(program, named), count, first }))
        })
    }

    /// Rewrites the redex at this place of [`choices`](Stepping::choices), from 0. There is no result if there is none.
    pub fn rewrite(&mut self, choice: u64) -> Finding<Step> {
        self.opened.work(|program, named| self.rewriter.choose(program, named, (rewrite::Order::OuterFirst, choice)))
    }

    /// Runs `work` on the current term, and the path and the rule's name of each of its first `most` choices.
    pub(crate) fn inspect<T>(
        &mut self,
        most: u64,
        work: impl FnOnce(&mut Program, &Named, TermId, Vec<(Vec<u32>, String)>) -> Result<T, Problem>,
    ) -> Finding<T> {
        let rewriter = &mut self.rewriter;
        self.opened.work(|program, named| {
            let (here, Rewriter { stepper, rules, .. }) = (rewriter.here(named), rewriter);
            let nth = |number| stepper.nth(&program.kernel, rules, here, (rewrite::Order::OuterFirst, number));
            let redexes = (0..most).map(nth).map_while(Result::transpose).collect::<Result<Vec<_>, _>>()?;
            let wording = program.wording(false);
            let redexes = redexes.into_iter().map(|redex| (redex.path, wording.law(redex.law, rules).0)).collect();
            work(program, named, here.0, redexes).map(Some)
        })
    }

    /// Takes the last rewrite back, and says whether there was one.
    pub fn undo(&mut self) -> bool {
        let Some(redex) = self.rewriter.done.pop() else { return false };
        self.rewriter.history.pop();
        self.rewriter.undone.push(redex);
        true
    }

    /// Makes the last rewrite that was taken back again, if nothing else has been rewritten since.
    pub fn redo(&mut self) -> Finding<Step> {
        let redex = self.rewriter.undone.pop();
        self.opened.work(|program, named| redex.map(|redex| self.rewriter.step(program, named, redex)).transpose())
    }
}

impl Rewriter {
    fn here(&self, named: &Named) -> Judgment {
        (self.history[self.history.len() - 1], named.proof.statement.sequent)
    }

    fn text(&self, program: &mut Program, named: &Named) -> String {
        let (wording, term, hypotheses) =
            (program.wording(self.ascii).within_proof(named.id), self.here(named).0, &named.proof.hypotheses);
        wording
            .whole_term(term, hypotheses, self.room)
            .unwrap_or_else(|| wording.highlighted(term, &[], hypotheses, self.room).text)
    }

    fn count(&mut self, program: &mut Program, named: &Named) -> Result<u64, Problem> {
        let here = self.here(named);
        Ok(self.stepper.count(&program.kernel, &self.rules, here)?)
    }

    /// The user's rules may have left a redex of the built-in ones.
    fn confirm_normal(&self, program: &Program, named: &Named) -> Result<(), Problem> {
        program.scratch.normalizer.rules.redex_in(&program.kernel, self.here(named).0).map_or(
            Ok(()),
            |(redex, rule)| {
                Err(NormalizeError::CutRemains { proof: named.id, redex, missing_rule: Some(rule.name.clone()) }.into())
            },
        )
    }

    fn choose(
        &mut self,
        program: &mut Program,
        named: &Named,
        choice: (rewrite::Order, u64),
    ) -> Result<Option<Step>, Problem> {
        let here = self.here(named);
        let Some(mut redex) = self.stepper.nth(&program.kernel, &self.rules, here, choice)? else {
            return Ok(None);
        };
        let node = program.kernel.terms().get(redex.term);
        if redex.law == Law::Unfold
            || matches!(node, Term::Combinator(..)) && redex.goal.has_loops(program.kernel.games())
        {
            let first = self.done.iter().position(|done| (done.term, done.goal) == (redex.term, redex.goal));
            redex.law = first.map_or(redex.law, |first| Law::Repeat(first + 1));
        }
        self.undone.clear();
        self.step(program, named, redex).map(Some)
    }

    /// The whole term after a rewrite, once the kernel has accepted it.
    fn contract(
        &mut self,
        program: &mut Program,
        named: &Named,
        redex: &Redex,
    ) -> Result<(TermId, Contraction), RewriteError> {
        let plain = |result| Contraction { result, new_redexes: Vec::new() };
        let contraction = match redex.law {
            Law::Rule(rule) => contract(&program.kernel, &self.rules, rule, redex.term)?,
            Law::Repeat(step) => plain(self.repeated(program, named, redex, step)?),
            Law::Unfold => {
                let (terms, node) = (program.kernel.terms(), redex.term);
                let operands = terms.get(node).subterms().to_vec().into_iter().map(|operand| opened(terms, operand));
                let operands = operands.collect::<Result<Vec<_>, _>>()?;
                plain(terms.add(terms.get(node).with_subterms(&operands))?)
            }
            _ => plain(TermId::IDENTITY),
        };
        let ((before, goal), kernel) = (self.here(named), &program.kernel);
        let after = replaced(kernel.terms(), before, &redex.path, contraction.result)?;
        kernel.check(after, goal, &named.proof.hypothesis_sequents()).map_err(RewriteError::from)?;
        Ok((after, contraction))
    }

    /// A `rec` node for the normal form of a redex that has come round again, named after its first step.
    fn repeated(
        &mut self,
        program: &mut Program,
        named: &Named,
        redex: &Redex,
        step: usize,
    ) -> Result<TermId, RewriteError> {
        let (kernel, hypotheses) = (&program.kernel, named.proof.hypothesis_sequents());
        let rec = match self.repeats.entry((redex.term, redex.goal)) {
            Entry::Occupied(known) => *known.get(),
            Entry::Vacant(unknown) => {
                let body = program.scratch.normalizer.normalize(kernel, redex.term, redex.goal, &hypotheses)?;
                let (rec, body) = (kernel.terms().reserve_rec(redex.goal)?, unwrapped(kernel, (body, redex.goal)).0);
                kernel.terms().define(rec, body);
                kernel.check_cycles(&[rec], &hypotheses)?;
                *unknown.insert(rec)
            }
        };
        program.name_rec(rec, format!("step{step}").into());
        Ok(rec)
    }

    fn step(&mut self, program: &mut Program, named: &Named, redex: Redex) -> Result<Step, Problem> {
        program.kernel.budget().spend(Resource::Steps, STEPS_PER_LEVEL * redex.path.len() as u64)?;
        let (after, contraction) = self.contract(program, named, &redex).map_err(|failure| {
            let suspects = if let Law::Rule(rule) = redex.law { vec![self.rules.rules[rule].span] } else { Vec::new() };
            blame(failure, program[named.id].name.clone(), &self.rules, suspects)
        })?;
        let mut height = |&term: &TermId| self.heights.of(program.kernel.terms(), term);
        let height =
            Height { before: height(&redex.term), after: contraction.new_redexes.iter().map(height).collect() };
        let height = Some(height).filter(|height| {
            matches!(redex.law, Law::Rule(_)) && height.after.iter().all(|&after| after < height.before)
        });
        let (before, wording) = (self.here(named).0, program.wording(self.ascii).within_proof(named.id));
        let [before_text, after_text] =
            [before, after].map(|term| wording.highlighted(term, &redex.path, &named.proof.hypotheses, self.room));
        let (rule, rule_text) = wording.law(redex.law, &self.rules);
        let measure =
            wording.measure(redex.law, redex.term, height.as_ref().map(|height| (height.before, &height.after[..])));
        let (goal, meaning) = (wording.sequent(redex.goal), wording.meaning(redex.law, &self.rules, redex.term));
        self.history.push(after);
        self.done.push(redex);
        Ok(Step { rule, rule_text, before: before_text, after: after_text, goal, height, measure, meaning })
    }
}

/// A term, or a `rec` node's body, with named proofs written out.
fn opened(terms: &Terms, term: TermId) -> Result<TermId, GameError> {
    unstated(terms, if matches!(terms.get(term), Term::Rec { .. }) { terms.below(term)[0] } else { term })
}
