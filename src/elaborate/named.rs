//! Terms that show their whole sequent: named proofs, hypotheses, combinators with their games, and `(t : G -> H)`.

use super::terms::{Plan, Role, Stop, Task, TermElaborator, mistake_in};
use super::uses::{Source, Use};
use crate::diagnostics::Step;
use crate::environment::{LemmaUse, Meaning};
use crate::syntax::Relation;
use crate::syntax::tree::{TermSyntax, UseSyntax};
use crate::trusted::game::GameError;
use crate::trusted::kernel::{Combinator, Sequent, Term, TermId, rules};

/// A combinator that goes from this one's target back to its source, if it only moves summands.
fn reversed(combinator: Combinator) -> Option<Combinator> {
    match combinator {
        Combinator::Swap(g, h) => Some(Combinator::Swap(h, g)),
        Combinator::Regroup(g, h) => Some(Combinator::Regroup(h, g)),
        _ => None,
    }
}

impl TermElaborator<'_, '_> {
    pub fn shown(
        &mut self,
        task: Task,
        mut sequent: Sequent,
        source: Source,
        children: &mut Vec<Task>,
    ) -> Result<Plan, Stop> {
        let (plan, definition) = match (source, &self.node(task.term).syntax) {
            (Source::Stated, &TermSyntax::Stated { body, .. }) => {
                children.push(self.child(body, sequent, None));
                (Plan::Node(Term::Stated { sequent, body: () }), None)
            }
            (Source::StatedPart(parts, place), &TermSyntax::Stated { body, .. }) => {
                let Some(tasks) = self.tasks_for(body, &parts, None)? else { return Ok(Plan::Fail) };
                children.extend(tasks);
                (Plan::Part(parts, place), None)
            }
            (Source::Proof(used), TermSyntax::Use(syntax)) => {
                let relations = used.proof.written_hypotheses().map(|(_, hypothesis)| hypothesis.relation);
                if !self.plan_arguments(relations, &used.hypotheses, syntax, children)? {
                    return Ok(Plan::Fail);
                }
                let definition = self.elaborator.program[used.id].span;
                (Plan::Use(sequent, used), definition)
            }
            (Source::Instance(id, instance), TermSyntax::Use(syntax)) => {
                let program = &self.elaborator.program;
                let Meaning::Theorem(theorem) = &program[id].meaning else { unreachable!("it is a theorem") };
                let (theorem, definition, is_valid) = (theorem.clone(), program[id].span, program.is_valid(id));
                let relations = theorem.hypotheses.iter().map(|&(_, relation)| relation);
                if !self.plan_arguments(relations, &instance.hypotheses, syntax, children)? {
                    return Ok(Plan::Fail);
                }
                // A theorem that is not valid has passed its defect on, and only the rest is checked.
                let proofs = vec![(); instance.hypotheses.len()].into();
                let node = Term::Instance(Box::new((*instance).clone()), proofs);
                (if is_valid { Plan::Node(node) } else { Plan::Fail }, definition)
            }
            (Source::Stated | Source::StatedPart(..) | Source::Proof(_) | Source::Instance(..), _) => {
                unreachable!("a referent agrees with its syntax")
            }
            (Source::Identity, _) => (Plan::Copycat(sequent), None),
            (Source::Plain(id, term), _) => (Plan::Found(term), self.elaborator.program[id].span),
            (Source::Rec(rec, name), _) => (Plan::Found(rec), Some(name)),
            (Source::Hypothesis(index, bound_at), _) => {
                (Plan::Node(Term::Hypothesis { index, kind: sequent.kind }), Some(bound_at))
            }
            (Source::Combinator(mut combinator), _) => {
                // `swap<G, H>` proves both parts of an equation.
                if let Some(back) = reversed(combinator).filter(|_| task.role != Role::Whole)
                    && mistake_in(rules::conversion(self.games(), sequent, task.goal))?.is_some()
                {
                    combinator = back;
                    sequent = Sequent::arrow(sequent.target, sequent.source);
                }
                (Plan::Node(Term::Combinator(combinator.into(), [].into())), None)
            }
        };
        self.convert(task, sequent, definition, plan)
    }

    /// Adds a child for each part of each hypothesis of a lemma or a theorem. False once a mistake is reported.
    fn plan_arguments(
        &mut self,
        relations: impl Iterator<Item = Relation>,
        mut goals: &[Sequent],
        syntax: &UseSyntax,
        children: &mut Vec<Task>,
    ) -> Result<bool, Stop> {
        for (index, (relation, &term)) in relations.zip(syntax.proofs()).enumerate() {
            let (parts, rest) = goals.split_at(relation.parts().len());
            goals = rest;
            let step = Step::Argument { index, lemma: syntax.name };
            let Some(tasks) = self.tasks_for(term, parts, Some(step))? else { return Ok(false) };
            children.extend(tasks);
        }
        Ok(true)
    }

    /// The lemma's body, with the games and proofs of this use in it.
    pub fn build_use(
        &mut self,
        task: Task,
        sequent: Sequent,
        used: &Use,
        proofs: &[TermId],
    ) -> Result<Option<TermId>, GameError> {
        let span = self.node(task.term).span;
        let arguments: Vec<(TermId, Sequent)> = proofs.iter().copied().zip(used.hypotheses.iter().copied()).collect();
        let mut stated = Vec::new();
        for &(body, sequent) in &arguments {
            // The lemma may drop an argument, so the kernel sees each on its own.
            if !self.confirm(body, sequent, span)? {
                return Ok(None);
            }
            stated.push(self.elaborator.program.kernel.terms().add(Term::Stated { sequent, body })?);
        }
        let Some(instance) = self.elaborator.program.instance(&used.proof, &used.games, &stated)? else {
            return Ok(None);
        };
        let Some(body) = self.with_cycles_checked(task, instance)? else { return Ok(None) };
        // The lemma's provisos are met or missed here.
        if self.elaborator.program.convention().is_misere() && !self.confirm(body, sequent, span)? {
            return Ok(None);
        }
        let term = Term::Stated { sequent, body };
        self.elaborator.program.env.lemma_uses.push(LemmaUse { lemma: used.id, span, term, arguments });
        Ok(Some(body))
    }
}
