//! Cut elimination, one rewrite at a time.

use fastrand::Rng;

use super::errors::TutorError;
use super::rewriter::Rewriter;
use super::trace::{Choice, Choices, Step, Trace};
use crate::check::{Finding, Named, Opened};
use crate::diagnostics::Problem;
use crate::elaborate::Program;
use crate::engine::Engine;
use crate::environment::Grounds;
use crate::normalize::{printed_alone, read_rules};
use crate::pictures::{Drawing, PictureFormat};
use crate::rewrite;
use crate::syntax::Input;
use crate::trusted::kernel::TermId;

pub(super) const ONE_ELEMENT: &str = "In these steps each list has one element.";
const ONE_ELEMENT_AT_FIRST: &str =
    "In these steps each list has one element. The normal form is for lists of any length.";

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

pub fn steps(engine: &Engine, input: &Input, name: &str, options: &StepOptions) -> Finding<Stepping> {
    let opened = engine.open(input, name, |program, named| {
        let rules = match &options.rules {
            Some(rules) => read_rules(engine, program, rules),
            None => Some(program.built_in_rules()),
        };
        let (Some(rules), Some(term)) = (rules, named.proof.term) else { return Ok(None) };
        Ok(Some(Rewriter::new(program, named, term, rules, options)?))
    });
    opened.map(|(opened, rewriter)| Stepping { opened, rewriter })
}

impl Stepping {
    /// Rewrites until no redex is left. After `most` steps it stops, and the result is incomplete.
    pub fn run(&mut self, order: Order, most: usize) -> Finding<Trace> {
        let rewriter = &mut self.rewriter;
        self.opened.work(|program, named| {
            let (first, mut steps) = (rewriter.here(named), Vec::new());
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
            let (last, has_lists) = (rewriter.here(named).0, named.proof.has_lists);
            let contents = program.kernel.terms().contents(last);
            // Such a term is not yet as `normalize` would print it.
            let needs_printer = !cut_short && (contents.circular || has_lists);
            let printed = if needs_printer { printed_alone(program, named, rewriter.ascii) } else { Ok(None) };
            let printed =
                program.diagnostics.ok(printed.map_err(|problem| problem.at(program[named.id].span))).flatten();
            Ok(Some(Trace {
                statement: rewriter.statement(program, named),
                rests_on: rewriter.rests_on(program)?,
                start: rewriter.text(program, named, first.0),
                folded_start: rewriter.text(program, named, rewriter.names.folded_beneath(&program.kernel, first)?),
                definitions: rewriter.definitions.clone(),
                remark: has_lists.then_some(ONE_ELEMENT_AT_FIRST),
                steps,
                end: printed.unwrap_or_else(|| rewriter.text(program, named, last)),
                has_hole: contents.hole,
                is_circular: contents.circular,
                cut_short,
            }))
        })
    }

    /// Draws a derivation for each rewrite so far, with its redex highlighted, and one for the current term.
    /// A `fragment` of LaTeX, beamer or Typst goes into a document of yours.
    pub fn derivations(&mut self, format: PictureFormat, fragment: bool) -> Finding<Drawing> {
        self.opened.work(|program, named| self.rewriter.derivations(program, named, format, fragment).map(Some))
    }

    /// Draws every order of rewriting the current term, unless that reaches more than `most` terms.
    pub fn graph(&mut self, most: usize, format: PictureFormat, fragment: bool) -> Finding<Drawing> {
        self.opened.work(|program, named| self.rewriter.graph(program, named, most, format, fragment).map(Some))
    }

    /// The rewrites so far as an `assert`, which has been checked as if it stood at the end of the file.
    pub fn reduction(&mut self) -> Finding<String> {
        self.opened.work(|program, named| self.rewriter.reduction(program, named).map(Some))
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
                let Some(redex) = redex else { continue };
                let (kernel, names, wording) = (&*program.kernel, &rewriter.names, rewriter.wording(program, named));
                let opened = names.folded_beneath(kernel, (redex.term, redex.goal))?;
                let term = names.folded_around(kernel, (here, &redex.path), opened, Ok)?;
                first.push(Choice {
                    rule: wording.law(redex.law, &rewriter.rules).0,
                    term: wording.highlighted(term, &redex.path, &names.entries, rewriter.room / 2),
                });
            }
            Ok(Some(Choices { term: rewriter.text(program, named, here.0), count, first }))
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
        let Some((redex, _)) = self.rewriter.done.pop() else { return false };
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
    pub(super) fn statement(&self, program: &Program, named: &Named) -> String {
        self.wording(program, named).heading(&program[named.id].name, &named.proof)
    }

    pub(super) fn rests_on(&self, program: &Program) -> Result<Vec<String>, Problem> {
        let assumptions = program.kernel.assumptions_in(self.history[0])?.iter().copied().collect();
        Ok(program.wording(false).grounds(&Grounds { assumptions, ..Grounds::default() }))
    }
}
