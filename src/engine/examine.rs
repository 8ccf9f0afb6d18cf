//! What the commands that look at one proof have in common.

use std::rc::Rc;

use serde::Serialize;

use super::{Engine, Status};
use crate::elaborate::{DefId, Gravity, Input, Meaning, Problem, Program, Proof, Standing, Suggestions, normalized};
use crate::render::{Diagnostic, Wording};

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
pub(super) struct Named {
    pub id: DefId,
    pub proof: Rc<Proof>,
}

impl Engine {
    /// Loads a file and runs `work` on one of its proofs. `work` gives `None` where the proof's mistakes say why.
    pub(super) fn examine<T>(
        &self,
        input: &Input,
        name: &str,
        work: impl FnOnce(&mut Program, &Named) -> Result<Option<T>, Problem>,
    ) -> Finding<T> {
        let mut program = self.load(input);
        let result = find_proof(&mut program, name).and_then(|named| {
            program.kernel.games.budget.renew();
            let span = program[named.id].span;
            work(&mut program, &named).map_err(|problem| program.mistakes.push(problem.at(span))).ok().flatten()
        });
        self.conclude(program, result)
    }

    pub(super) fn conclude<T>(&self, mut program: Program, result: Option<T>) -> Finding<T> {
        let finding = Finding {
            status: Status::of(&program),
            result,
            diagnostics: Wording::new(&mut program, false).diagnostics(),
        };
        self.dispose(program);
        finding
    }
}

/// Forgets the holes of a file, for a command that only wants some of its definitions.
pub(super) fn overlook_holes(program: &mut Program) {
    program.mistakes.retain(|mistake| !matches!(mistake.problem, Problem::Hole));
    program.claims.iter_mut().filter(|claim| matches!(claim.standing, Standing::Incomplete(_))).for_each(|claim| {
        claim.standing = Standing::Valid;
    });
}

/// The user's proof of this name, or else the built-in library's.
pub(super) fn find_proof(program: &mut Program, name: &str) -> Option<Named> {
    let name = normalized(name);
    let proofs = || program.defined().filter(|(_, definition)| !matches!(definition.meaning, Meaning::Game { .. }));
    let candidates = proofs().filter(|(_, definition)| *definition.name == *name);
    let Some((id, definition)) = candidates.min_by_key(|&(id, _)| program.is_from_library(id)) else {
        // A file with a mistake may have lost the name.
        if program.gravity() < Gravity::Wrong {
            let similar = Suggestions::default().nearest(&name, proofs().map(|(_, proof)| &*proof.name));
            overlook_holes(program);
            program.mistakes.push(Problem::NoSuchProof { name: name.into_owned(), similar }.at(None));
        }
        return None;
    };
    let Meaning::Proof(proof) = &definition.meaning else { return None };
    let named = Named { id, proof: proof.clone() };
    if definition.standing == Standing::Valid {
        overlook_holes(program);
        return Some(named);
    }
    // The holes that matter are in this proof and in those that it leans on, all of which come before it.
    let mut spans = Vec::new();
    let mut next = Some(id);
    while let Some(definition) = next.map(|id| &program[id]) {
        spans.extend(definition.claim.map(|claim| program.claims[claim].span));
        next = if let Standing::Incomplete(cause) = definition.standing { cause } else { None };
    }
    program.mistakes.retain(|mistake| {
        !matches!(mistake.problem, Problem::Hole)
            || spans.iter().any(|whole| mistake.span.is_some_and(|span| whole.holds(span)))
    });
    Some(named)
}
