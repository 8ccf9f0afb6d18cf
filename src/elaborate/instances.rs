//! A theorem that is used at given numbers and games, outside any theorem.

use std::rc::Rc;

use super::arguments::OpenUse;
use super::errors::{InstanceError, NameError, Sort};
use super::open::{Applied, Candidate};
use super::program::Program;
use super::statement::Elaborator;
use super::terms::{Plan, Stop, Task, TermElaborator};
use super::uses::{Referent, Source};
use crate::diagnostics::{Explain, Problem};
use crate::environment::{DefId, Meaning, TheoremDefinition};
use crate::syntax::Span;
use crate::syntax::tree::{GameRef, UseSyntax};
use crate::trusted::game::{self, GameError, Parameter, Value};
use crate::trusted::kernel::{Instance, Sequent, TermId};

impl Elaborator<'_> {
    /// What `name<arguments>(proofs)` refers to, where the name is a theorem's.
    pub fn theorem_referent(
        &mut self,
        whole: Span,
        syntax: &UseSyntax,
        id: DefId,
        definition: &TheoremDefinition,
    ) -> Result<Referent, GameError> {
        let (kernel, defined_at) = (self.program.kernel.clone(), self.program[id].span);
        let parameters = &kernel.statement(definition.parts[0]).parameters;
        if syntax.games().len() > parameters.len() {
            self.report(InstanceError::TooManyArguments { theorem: id, found: syntax.games().len() }.at(whole));
            return Ok(Referent::Broken);
        }
        let (expected, found) = (definition.hypotheses.len(), syntax.proofs().len());
        if expected != found {
            let (name, sort, definition) = (syntax.name, Sort::Proof, defined_at);
            self.report(NameError::WrongArity { name, sort, in_angles: false, expected, found, definition }.at(whole));
            return Ok(Referent::Broken);
        }
        let given =
            syntax.games().iter().zip(parameters).map(|(&node, parameter)| self.given_value(node, id, parameter));
        let Some(given) = given.collect::<Vec<_>>().into_iter().collect::<Option<Vec<_>>>() else {
            return Ok(Referent::Broken);
        };
        let mut candidates = Vec::new();
        for open in self.open_uses(id, &given) {
            if given.len() < parameters.len() {
                candidates.push(Candidate::Theorem(open));
                continue;
            }
            let Referent::Shown(sequent, source) = self.instance(whole, &open, &given)? else {
                return Ok(Referent::Broken);
            };
            candidates.push(Candidate::known(sequent, source));
        }
        Ok(self.one_of(candidates, syntax, defined_at))
    }

    /// Each part of a theorem, with only its first few arguments given. Any other definition has none.
    pub fn open_uses(&self, id: DefId, given: &[Value]) -> Vec<Rc<OpenUse>> {
        let Meaning::Theorem(definition) = &self.program[id].meaning else { return Vec::new() };
        let open = |&part| OpenUse {
            id,
            definition: definition.clone(),
            part,
            statement: self.program.kernel.statement(part).clone(),
            given: given.to_vec(),
        };
        definition.parts.iter().map(open).map(Rc::new).collect()
    }

    fn given_value(&mut self, node: GameRef, theorem: DefId, parameter: &Parameter) -> Option<Value> {
        if parameter.sort == game::Sort::Number {
            return self.closed_value(node, parameter.sort);
        }
        let game = self.game(node)?;
        if self.program.kernel.games().expect_ordinary(game).is_err() {
            self.report(InstanceError::NotOrdinary { theorem, game }.at(self.tree[node].span));
            return None;
        }
        Some(Value::Game(game))
    }

    /// A part of a theorem with all its arguments.
    fn instance(&mut self, whole: Span, open: &OpenUse, arguments: &[Value]) -> Result<Referent, GameError> {
        let kernel = self.program.kernel.clone();
        let (games, statement) = (kernel.games(), &open.statement);
        let mut values = games.bind(&statement.parameters, arguments)?;
        if !statement.condition.holds(&values.numbers, kernel.budget())? {
            let error = InstanceError::ConditionFails { theorem: open.id, part: open.part, numbers: values.numbers };
            self.report(error.at(whole));
            return Ok(Referent::Broken);
        }
        let mut sequents = Vec::new();
        for goal in statement.hypotheses.iter().chain([&statement.conclusion]) {
            let ends = (games.evaluate(&goal.source, &mut values), games.evaluate(&goal.target, &mut values));
            match ends {
                (Ok(source), Ok(target)) => sequents.push(Sequent { kind: goal.kind, source, target }),
                // The mistake is in the theorem's statement, and has been reported there.
                _ if !self.program.is_valid(open.id) => return Ok(Referent::Broken),
                (Err(error), _) | (_, Err(error)) => return Err(error),
            }
        }
        let sequent = sequents.pop().expect("the conclusion is there");
        let instance =
            Instance { theorem: open.part, arguments: arguments.into(), hypotheses: sequents.into(), sequent };
        Ok(Referent::Shown(sequent, Source::Instance(open.id, Rc::new(instance))))
    }
}

impl TermElaborator<'_, '_> {
    /// Plans a theorem with arguments left out as the first of its `parts` that fits the goal.
    pub fn open_theorem(
        &mut self,
        task: Task,
        parts: &[&Applied],
        all: &[Applied],
        children: &mut Vec<Task>,
    ) -> Result<Plan, Stop> {
        let (kernel, goal, span) = (self.elaborator.program.kernel.clone(), task.goal, self.node(task.term).span);
        let (games, ends) = (kernel.games(), [Some(goal.source), Some(goal.target)]);
        let mut choices = Vec::new();
        // Where only the goal fits, the mistake is in a proof that is given, and is best told there.
        for heeds_proofs in [true, false] {
            for applied in parts {
                let Candidate::Theorem(open) = &applied.candidate else { continue };
                let readings = open.readings(games, ends, if heeds_proofs { &applied.arguments } else { &[] })?;
                if readings.first().is_some_and(|first| heeds_proofs || readings.len() == 1 && first.is_complete()) {
                    choices.push((open, readings));
                }
            }
        }
        let Some((open, readings)) = choices.iter().min_by_key(|(_, readings)| readings[0].fails_condition) else {
            let Candidate::Theorem(open) = &all[0].candidate else { unreachable!("it is a theorem") };
            let proves = all.iter().map(|applied| applied.candidate.conclusion()).collect();
            let unfit = [goal.source, goal.target].into_iter().find(|&game| games.expect_ordinary(game).is_err());
            return self.fail(span, InstanceError::NoFit { theorem: open.id, proves, unfit }, goal);
        };
        let theorem = open.id;
        let arguments: Vec<Value> = match &readings[..] {
            [only] => match only.values.iter().position(Option::is_none) {
                Some(place) => return self.fail(span, InstanceError::Unsettled { theorem, place }, goal),
                None => only.values.iter().flatten().copied().collect(),
            },
            _ => {
                let readings = [&readings[0], &readings[1]].map(|reading| reading.values.clone());
                return self.fail(span, InstanceError::TwoReadings { theorem, readings }, goal);
            }
        };
        if self.on_trial && readings[0].fails_condition {
            return Err(Stop::TrialFailed);
        }
        match self.elaborator.instance(span, open, &arguments)? {
            Referent::Shown(sequent, source) => self.shown(task, sequent, source, children),
            _ => Ok(Plan::Fail),
        }
    }
}

impl Program {
    /// A valid judgment's term with each use of a theorem unrolled, as the kernel has checked it. Its cuts stay.
    pub fn unrolled(&mut self, term: TermId, goal: Sequent, hypotheses: &[Sequent]) -> Result<TermId, Problem> {
        let unrolled = self.scratch.normalizer.unroll(&self.kernel, (term, goal), hypotheses)?;
        if unrolled != term && self.kernel.terms().contents(term).circular {
            let copy =
                |(&rec, name): (&TermId, &Rc<str>)| Some((self.scratch.normalizer.unrolled_part(rec)?, name.clone()));
            let copies: Vec<_> = self.rec_names.iter().filter_map(copy).collect();
            self.env.rec_names.extend(copies);
        }
        Ok(unrolled)
    }
}
