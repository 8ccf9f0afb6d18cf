//! The state of a proof that is rewritten one step at a time, and the words for each step.

use std::collections::hash_map::Entry;

use rustc_hash::{FxHashMap, FxHashSet};

use super::origins::Origins;
use super::steps::StepOptions;
use super::trace::{Height, Step};
use crate::check::Named;
use crate::diagnostics::{Problem, Wording};
use crate::elaborate::Program;
use crate::normalize::{NormalizeError, blame};
use crate::pictures::Names;
use crate::rewrite::{self, Contraction, Law, Redex, RewriteError, RuleSet, Stepper, contract};
use crate::strategy::circuit::unwrapped;
use crate::strategy::terms::{Heights, along, replaced, unstated};
use crate::trusted::budget::Resource;
use crate::trusted::game::GameError;
use crate::trusted::kernel::{Judgment, Term, TermId, Terms};

/// Each node above a redex is rebuilt, checked and searched for redexes again.
const STEPS_PER_LEVEL: u64 = 16;

/// Any more would push the first step off the screen.
const MOST_DEFINITIONS: usize = 12;

pub struct Rewriter {
    pub rules: RuleSet,
    pub stepper: Stepper,
    pub names: Names,
    origins: Origins,
    heights: Heights,
    pub ascii: bool,
    pub room: usize,
    /// Each term so far, the current one last.
    pub history: Vec<TermId>,
    /// What was done to each of those but the last.
    pub done: Vec<(Redex, Step)>,
    /// The redexes whose rewriting was undone, the latest last.
    pub undone: Vec<Redex>,
    repeats: FxHashMap<Judgment, TermId>,
    /// What the names in the first term stand for.
    pub definitions: Vec<String>,
    /// The circular proofs that have a definition by now.
    defined: FxHashSet<TermId>,
}

impl Rewriter {
    pub fn new(
        program: &mut Program,
        named: &Named,
        term: TermId,
        rules: RuleSet,
        options: &StepOptions,
    ) -> Result<Rewriter, GameError> {
        let names = Names::used_by(program, named.id, &named.proof)?;
        let mut rewriter = Rewriter {
            rules,
            stepper: Stepper::new(named.proof.hypothesis_sequents()),
            origins: Origins::new(program, &named.proof, &names)?,
            names,
            heights: Heights::default(),
            ascii: options.ascii,
            room: options.room,
            history: vec![opened(program.kernel.terms(), term)?],
            done: Vec::new(),
            undone: Vec::new(),
            repeats: FxHashMap::default(),
            definitions: Vec::new(),
            // The first term is the body of a proof that is circular itself.
            defined: FxHashSet::from_iter([term]),
        };
        let circular = rewriter.define_circular(program, named, rewriter.history[0], "loop")?;
        for (name, body) in rewriter.names.definitions().take(MOST_DEFINITIONS) {
            let body = rewriter.text(program, named, rewriter.names.folded_beneath(&program.kernel, body)?);
            rewriter.definitions.push(format!("{name} = {body}"));
        }
        rewriter.definitions.extend(circular);
        Ok(rewriter)
    }

    pub fn here(&self, named: &Named) -> Judgment {
        (self.history[self.history.len() - 1], named.proof.statement.sequent)
    }

    pub fn wording<'a>(&self, program: &'a Program, named: &Named) -> Wording<'a> {
        program.wording(self.ascii).within_proof(named.id)
    }

    /// A term, which may be folded, shortened if need be.
    pub fn text(&self, program: &Program, named: &Named, term: TermId) -> String {
        let (wording, hypotheses) = (self.wording(program, named), &self.names.entries);
        wording
            .whole_term(term, hypotheses, self.room)
            .unwrap_or_else(|| wording.highlighted(term, &[], hypotheses, self.room).text)
    }

    /// Says what each circular proof in a term is, unless that has been said. One without a name is called after `stem`.
    fn define_circular(
        &mut self,
        program: &mut Program,
        named: &Named,
        root: TermId,
        stem: &str,
    ) -> Result<Vec<String>, GameError> {
        let kernel = program.kernel.clone();
        let (mut pending, mut seen, mut recs) = (vec![root], FxHashSet::default(), Vec::new());
        while let Some(term) = pending.pop() {
            if kernel.terms().contents(term).circular && seen.insert(term) {
                pending.extend(kernel.terms().below(term).iter().rev());
                if matches!(kernel.terms().get(term), Term::Rec { .. }) && self.defined.insert(term) {
                    recs.push(term);
                }
            }
        }
        let taken: FxHashSet<_> = program.definitions.iter().map(|definition| definition.name.clone()).collect();
        let mut fresh = (1..).map(|number| format!("{stem}_{number}")).filter(|name| !taken.contains(name.as_str()));
        for &rec in &recs {
            if !program.rec_names.contains_key(&rec) {
                program.name_rec(rec, fresh.next().unwrap_or_default().into());
            }
        }
        let definition = |&rec: &TermId| {
            Ok(format!("{} = {}", program.rec_names[&rec], self.text(program, named, opened(kernel.terms(), rec)?)))
        };
        recs.iter().take(MOST_DEFINITIONS).map(definition).collect()
    }

    pub fn count(&mut self, program: &Program, named: &Named) -> Result<u64, Problem> {
        let here = self.here(named);
        Ok(self.stepper.count(&program.kernel, &self.rules, here)?)
    }

    /// The user's rules may have left a redex of the built-in ones.
    pub fn confirm_normal(&self, program: &Program, named: &Named) -> Result<(), Problem> {
        match program.scratch.normalizer.rules.redex_in(&program.kernel, self.here(named).0) {
            None => Ok(()),
            Some((redex, rule)) => {
                Err(NormalizeError::CutRemains { proof: named.id, redex, missing_rule: Some(rule.name.clone()) }.into())
            }
        }
    }

    pub fn choose(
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
            let first = self.done.iter().position(|(done, _)| (done.term, done.goal) == (redex.term, redex.goal));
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

    pub fn step(&mut self, program: &mut Program, named: &Named, redex: Redex) -> Result<Step, Problem> {
        program.kernel.budget().spend(Resource::Steps, STEPS_PER_LEVEL * redex.path.len() as u64)?;
        let (after, contraction) = self.contract(program, named, &redex).map_err(|failure| {
            let suspects = if let Law::Rule(rule) = redex.law { vec![self.rules.rules[rule].span] } else { Vec::new() };
            blame(failure, program[named.id].name.clone(), &self.rules, suspects)
        })?;
        let definitions = match redex.law {
            Law::Repeat(step) => self.define_circular(program, named, contraction.result, &format!("step{step}"))?,
            _ => Vec::new(),
        };
        let mut height = |&term: &TermId| self.heights.of(program.kernel.terms(), term);
        let height =
            Height { before: height(&redex.term), after: contraction.new_redexes.iter().map(height).collect() };
        let height = Some(height).filter(|height| {
            matches!(redex.law, Law::Rule(_)) && height.after.iter().all(|&after| after < height.before)
        });
        let (here, kernel, wording) = (self.here(named), &*program.kernel, self.wording(program, named));
        let [before_text, after_text] =
            [here.0, after].map(|term| wording.highlighted(term, &redex.path, &named.proof.hypotheses, self.room));
        let (rule, rule_text) = wording.law(redex.law, &self.rules);
        let heights = height.as_ref().map(|height| (height.before, &height.after[..]));
        let meaning = wording.meaning(redex.law, &self.rules, redex.term, self.origins.of(redex.term));
        let step = Step {
            rule,
            rule_text,
            before: before_text,
            after: after_text,
            place: wording.place(&self.names, &self.names.along(kernel, here, &redex.path)?, &redex.path),
            redex: self.text(program, named, self.names.folded_beneath(kernel, (redex.term, redex.goal))?),
            result: self.text(program, named, self.names.folded(kernel, (contraction.result, redex.goal))?),
            definitions,
            goal: wording.sequent(redex.goal),
            measure: wording.measure(redex.law, redex.term, heights),
            height,
            meaning: meaning.sentence,
            is_hidden_move: meaning.is_hidden_move,
            follows_on: self.done.last().map_or(redex.path.is_empty(), |(last, _)| last.path == redex.path),
        };
        self.pass_names_on(kernel.terms(), [here.0, after], &redex, &contraction);
        self.history.push(after);
        self.done.push((redex, step.clone()));
        Ok(step)
    }

    /// The cuts around a redex are new terms after the rewrite, and so are those that take its place.
    fn pass_names_on(&mut self, terms: &Terms, whole: [TermId; 2], redex: &Redex, contraction: &Contraction) {
        let [before, after] = whole.map(|term| along(terms, term, &redex.path));
        let made = match redex.law {
            // Regrouping changes which strategies the halves are.
            Law::Rule(rule) if rule < self.rules.written().len() => &contraction.new_redexes[..],
            Law::Unfold => std::slice::from_ref(&contraction.result),
            _ => &[],
        };
        let around = before.into_iter().zip(after).take(redex.path.len());
        for (earlier, later) in around.chain(made.iter().map(|&later| (redex.term, later))) {
            if matches!(terms.get(earlier), Term::Cut { .. }) {
                self.origins.pass_on(earlier, later);
            }
        }
    }
}

/// A term, or a `rec` node's body, with named proofs written out.
fn opened(terms: &Terms, term: TermId) -> Result<TermId, GameError> {
    unstated(terms, if matches!(terms.get(term), Term::Rec { .. }) { terms.below(term)[0] } else { term })
}
