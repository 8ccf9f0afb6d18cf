//! What the commands that look at one proof have in common.

use std::rc::Rc;

use rustc_hash::FxHashSet;
use serde::Serialize;

use super::Report;
use crate::diagnostics::{Diagnostic, Explain, Problem, Suggestions};
use crate::elaborate::{ClaimError, InstanceError, Loader, NameError, Program};
use crate::engine::Engine;
use crate::environment::{DefId, Defect, Definition, Meaning, Proof, Status, whole_name};
use crate::syntax::{Input, NoFiles, is_name, normalized};

/// The result of a command, with all that went wrong on the way.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Finding<T> {
    /// The verdict on the whole. A mistake elsewhere in the file counts, but does not hold the result back.
    pub status: Status,
    /// What was asked for, unless a mistake or a limit is in the way.
    #[serde(flatten)]
    pub result: Option<T>,
    /// Every mistake and limit, and the holes that matter.
    pub diagnostics: Vec<Diagnostic>,
}

/// A proof that a command was asked about. It has no term if it has a mistake.
pub(crate) struct Named {
    pub id: DefId,
    pub proof: Rc<Proof>,
}

/// A loaded file, and the proof of it that is being worked on.
pub(crate) struct Opened {
    program: Program,
    named: Named,
}

pub fn check(engine: &Engine, input: &Input) -> Report {
    let mut program = engine.load(input);
    engine.review(&mut program);
    let report = Report::new(input, &mut program);
    engine.dispose(program);
    report
}

/// Runs `work` on one proof of a loaded file. `work` gives `None` where the proof's mistakes say why.
pub(crate) fn examine<T>(
    engine: &Engine,
    program: Program,
    name: &str,
    work: impl FnOnce(&mut Program, &Named) -> Result<Option<T>, Problem>,
) -> Finding<T> {
    open(engine, program, name, work).map(|(opened, result)| {
        engine.dispose(opened.program);
        result
    })
}

/// The same, but the file stays loaded for more work.
pub(crate) fn open<T>(
    engine: &Engine,
    mut program: Program,
    name: &str,
    work: impl FnOnce(&mut Program, &Named) -> Result<Option<T>, Problem>,
) -> Finding<(Opened, T)> {
    let Some(named) = find_proof(&mut program, name) else { return engine.conclude(program, None) };
    let mut opened = Opened { program, named };
    opened.work(work).map(|result| (opened, result))
}

impl Opened {
    /// Each finding holds only what has gone wrong since the last one.
    pub fn work<T>(&mut self, work: impl FnOnce(&mut Program, &Named) -> Result<Option<T>, Problem>) -> Finding<T> {
        let Opened { program, named } = self;
        program.kernel.budget().renew();
        let span = program[named.id].span;
        let result =
            work(program, named).map_err(|problem| program.diagnostics.mistakes.push(problem.at(span))).ok().flatten();
        Finding::new(program, result)
    }
}

impl<T> Finding<T> {
    pub(crate) fn new(program: &mut Program, result: Option<T>) -> Finding<T> {
        let status = program.status();
        Finding { status, result, diagnostics: program.take_diagnostics(false) }
    }

    /// A result with nothing wrong.
    pub fn of(result: T) -> Finding<T> {
        Finding { status: Status::Valid, result: Some(result), diagnostics: Vec::new() }
    }

    /// The same finding with another result made from this one.
    pub fn map<U>(self, change: impl FnOnce(T) -> U) -> Finding<U> {
        Finding { status: self.status, result: self.result.map(change), diagnostics: self.diagnostics }
    }

    /// Goes on from the result, if there is one, and keeps the diagnostics of both findings and the worse status.
    pub fn and_then<U>(mut self, next: impl FnOnce(T) -> Finding<U>) -> Finding<U> {
        let Some(next) = self.result.map(next) else {
            return Finding { status: self.status, result: None, diagnostics: self.diagnostics };
        };
        self.diagnostics.extend(next.diagnostics);
        Finding { status: self.status.max(next.status), result: next.result, diagnostics: self.diagnostics }
    }
}

/// The user's proof of this name, or else the built-in library's. It may have two parts.
pub(crate) fn find_definition(program: &mut Program, name: &str) -> Option<DefId> {
    let name = normalized(name);
    let proofs = || program.defined().filter(|(_, definition)| !definition.meaning.is_game_or_number());
    let candidates = proofs().filter(|(_, definition)| *definition.name == *name);
    let Some((id, _)) = candidates.min_by_key(|&(id, _)| program.is_from_library(id)) else {
        if !program.may_have_lost_names() {
            let similar = Suggestions::default().nearest(&name, proofs().map(|(_, proof)| &*proof.name));
            program.diagnostics.overlook_holes();
            program.diagnostics.mistakes.push(NameError::NoSuchProof { name: name.into_owned(), similar }.at(None));
        }
        return None;
    };
    Some(id)
}

/// The same for a command that takes one strategy. Each use of a theorem in it is unrolled.
pub(crate) fn find_proof(program: &mut Program, name: &str) -> Option<Named> {
    let id = find_strategy(program, name)?;
    let definition = &program[id];
    if let Meaning::Parts(parts) = definition.meaning {
        let mistake = ClaimError::WhichPart(parts).at(definition.span);
        program.diagnostics.overlook_holes();
        program.diagnostics.mistakes.push(mistake);
        return None;
    }
    let Meaning::Proof(proof) = &definition.meaning else { return None };
    let proof = proof.clone();
    keep_holes_of(program, id);
    let (span, unrolled) = (program[id].span, with_theorems_unrolled(program, proof));
    let proof = program.diagnostics.ok(unrolled.map_err(|problem| problem.at(span)))?;
    Some(Named { id, proof })
}

/// A name, or a term such as `f ; g` or `bouton<1, 2>.1`, which is then defined as a proof.
fn find_strategy(program: &mut Program, name: &str) -> Option<DefId> {
    let whole = normalized(whole_name(name));
    let named = program.defined().filter(|(_, definition)| *definition.name == *whole);
    let theorem = match named.min_by_key(|&(id, _)| program.is_from_library(id)) {
        Some((id, Definition { meaning: Meaning::Theorem(theorem), .. })) => Some((id, theorem)),
        _ => None,
    };
    if let Some((id, theorem)) = theorem {
        let statement = program.kernel.statement(theorem.parts[0]);
        if !statement.parameters.is_empty() || !statement.hypotheses.is_empty() {
            let mistake = InstanceError::NoArguments(id).at(program[id].span);
            program.diagnostics.overlook_holes();
            program.diagnostics.mistakes.push(mistake);
            return None;
        }
    } else if is_name(&whole)
        && name.strip_prefix(whole_name(name)).is_some_and(|part| ["", ".1", ".2"].contains(&part))
    {
        return find_definition(program, name);
    }
    let id = Loader::new(program, &NoFiles, &[]).term(name)?;
    keep_holes_of(program, id);
    Some(id)
}

fn with_theorems_unrolled(program: &mut Program, proof: Rc<Proof>) -> Result<Rc<Proof>, Problem> {
    let Some(term) = proof.term.filter(|&term| program.kernel.terms().contents(term).instance) else {
        return Ok(proof);
    };
    program.kernel.budget().renew();
    let term = Some(program.unrolled(term, proof.statement.sequent, &proof.hypothesis_sequents())?);
    Ok(Rc::new(Proof { term, ..Proof::clone(&proof) }))
}

/// The holes that matter are in this proof and in those that it leans on.
fn keep_holes_of(program: &mut Program, id: DefId) {
    if program[id].defect == Defect::None {
        return program.diagnostics.overlook_holes();
    }
    let mut spans = Vec::new();
    let mut next = Some(id);
    let mut seen = FxHashSet::default();
    while let Some(definition) = next.filter(|&id| seen.insert(id)).map(|id| &program[id]) {
        spans.extend(definition.claim.map(|claim| program.claims[claim].span));
        next = if let Defect::Incomplete(cause) = definition.defect { cause } else { None };
    }
    program.diagnostics.mistakes.retain(|mistake| {
        !mistake.problem.is_hole() || spans.iter().any(|whole| mistake.span.is_some_and(|span| whole.holds(span)))
    });
}
