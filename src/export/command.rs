//! Proofs for other checkers, and the check of a certificate.

use std::cmp::Reverse;
use std::rc::Rc;

use indexmap::IndexMap;
use rustc_hash::{FxHashMap, FxHashSet};
use serde::Serialize;

use super::errors::{ExportError, Omission};
use super::size::least_positions;
use crate::check::Finding;
use crate::diagnostics::{Explain, Mistake, Problem, Wording};
use crate::elaborate::Program;
use crate::engine::Engine;
use crate::environment::{DefId, Definition, Meaning, Proof, Status};
use crate::export::{self, ExportedProof, ExportedTheorems};
use crate::normalize::select;
use crate::rulesets::read_position;
use crate::strategy::circuit::unwrapped;
use crate::strategy::terms::subgoals;
use crate::syntax::{Input, Span};
use crate::trusted::budget::{Limit, Resource, Stage};
use crate::trusted::certificate::{self, CertificateError, Confirmation, convention_name};
use crate::trusted::game::{Convention, GameError};
use crate::trusted::induction::TheoremId;
use crate::trusted::kernel::{Combinator, Judgment, Kernel, Sequent, Term, TermId};

/// The verifier recurses on a certificate's theory. Its deepest takes over 8 MB without optimization.
const STACK_SIZE: usize = 32 << 20;

const MOST_COUNTED: usize = 3;

/// The checker that an export is for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum ExportFormat {
    /// A certificate of theorems and of normal forms, for [`Engine::verify`] or a checker of your own.
    #[default]
    Certificate,
    /// A certificate of the proofs as they are written, with their cuts, combinators and uses of theorems.
    CertificateWithCuts,
    /// A Lean 4 file, for the proofs that are finite and in normal play.
    Lean,
}

/// What [`Engine::export`] writes.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct ExportOptions {
    /// The checker that it is for.
    pub format: ExportFormat,
    /// The proofs and theorems to write. If there are none, all are written.
    pub only: Vec<String>,
    /// For Lean, the name of the namespace within `Cgt`. It is the file's own by default.
    pub namespace: Option<String>,
}

/// A file for another checker.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Exported {
    /// The names of the proofs in it.
    pub proofs: Vec<String>,
    /// The names of the theorems that were asked for and are in it. It may hold others that they use.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub theorems: Vec<String>,
    /// Its text.
    pub output: String,
}

pub fn export(engine: &Engine, input: &Input, options: &ExportOptions) -> Finding<Exported> {
    let mut program = engine.load(input);
    let selected = select(&mut program, &options.only);
    if !options.only.is_empty() && selected.iter().all(|&id| program.is_valid(id)) {
        program.diagnostics.overlook_holes();
    }
    if program.status() != Status::Valid {
        return engine.conclude(program, None);
    }
    let name = options.namespace.clone().unwrap_or_else(|| own_name(&program, input));
    let exported = write(&mut program, &selected, options.format, &name).unwrap_or_else(|mistake| {
        program.diagnostics.mistakes.push(mistake);
        None
    });
    engine.conclude(program, exported)
}

/// A name that another export is unlikely to have: the file's, or for standard input one that is made from its text.
fn own_name(program: &Program, input: &Input) -> String {
    let stem = input.path.file_stem().unwrap_or_default().to_string_lossy();
    if input.path.extension().is_some() && stem.contains(char::is_alphanumeric) {
        return stem.into_owned();
    }
    let text = program.main_file.map_or("", |file| &program.sources.get(file).text);
    format!("Export{}", text.bytes().fold(0u32, |hash, byte| hash.wrapping_mul(31).wrapping_add(byte.into())))
}

fn write(
    program: &mut Program,
    selected: &[DefId],
    format: ExportFormat,
    name: &str,
) -> Result<Option<Exported>, Mistake> {
    if format == ExportFormat::Certificate {
        expect_room(program, selected)?;
    }
    let mut proofs = Vec::new();
    let mut theorems = ExportedTheorems { selected: Vec::new(), names: theorem_names(program) };
    for &id in selected {
        match &program[id].meaning {
            Meaning::Theorem(_) if format == ExportFormat::Lean => {
                let warning = ExportError::NotExported(Omission::TheoremInLean).at(program[id].span);
                program.diagnostics.mistakes.push(warning);
            }
            Meaning::Theorem(theorem) => theorems.selected.extend(&theorem.parts),
            _ => {}
        }
        let (Meaning::Proof(proof), span) = (&program[id].meaning, program[id].span) else { continue };
        let proof = proof.clone();
        match exported_term(program, &proof, format).map_err(|problem| problem.at(span))? {
            Export::Omitted(omission) => program.diagnostics.mistakes.push(ExportError::NotExported(omission).at(span)),
            Export::Term(term) => {
                if proof.has_lists && proof.statement.part == 0 {
                    program.diagnostics.mistakes.push(ExportError::NotExported(Omission::LongerLists).at(span));
                }
                proofs.push((program[id].name.clone(), proof, term));
            }
        }
    }
    if proofs.is_empty() && program.status() != Status::Valid {
        return Ok(None);
    }
    let wording = Wording::new(program, false);
    let proofs = proofs.into_iter().map(|(name, proof, term)| ExportedProof {
        caption: wording.heading(&name, &proof),
        name,
        term,
        sequent: proof.statement.sequent,
        hypotheses: proof.hypothesis_sequents(),
        proof,
    });
    let proofs: Vec<ExportedProof> = proofs.collect();
    let theorem_names = theorems.selected.iter().map(|id| theorems.names[id].to_string()).collect();
    let kernel = &program.kernel;
    kernel.budget().enter(Stage::Print);
    let output = match format {
        ExportFormat::Lean => export::lean(program, name, &proofs),
        _ => export::certificate(kernel, &proofs, theorems, format == ExportFormat::CertificateWithCuts),
    };
    let output = output.map_err(|error| Problem::from(error).at(None))?;
    Ok(Some(Exported {
        proofs: proofs.iter().map(|proof| proof.name.to_string()).collect(),
        theorems: theorem_names,
        output,
    }))
}

fn theorem_names(program: &Program) -> FxHashMap<TheoremId, Rc<str>> {
    let mut names = FxHashMap::default();
    for (_, Definition { name, meaning, .. }) in program.defined() {
        let Meaning::Theorem(theorem) = meaning else { continue };
        for (number, &part) in (1..).zip(&theorem.parts) {
            names.insert(part, if theorem.parts.len() == 1 { name.clone() } else { format!("{name}.{number}").into() });
        }
    }
    names
}

pub fn verify(engine: &Engine, input: &Input) -> Finding<Confirmation> {
    let mut program = engine.program();
    let Ok(file) = program.read(&*engine.files, input, None) else { return engine.conclude(program, None) };
    let text: Rc<str> = program.sources.get(file).text.clone();
    let verdict =
        stacker::grow(STACK_SIZE, || certificate::verify(program.kernel.budget().clone(), &text, read_position))
            .and_then(|confirmation| expect_convention(confirmation, engine.convention));
    let span = |place: certificate::Place| place.range_in(&text).map(|range| Span::new(file, range));
    let mistake = match verdict {
        Ok(confirmation) => return engine.conclude(program, Some(confirmation)),
        Err(CertificateError::Malformed(place, reason)) => ExportError::MalformedCertificate(reason).at(span(place)),
        Err(CertificateError::Refused(place, reason)) => ExportError::FalseCertificate(reason).at(span(place)),
        Err(CertificateError::Game(error)) => Problem::from(error).at(None),
    };
    program.diagnostics.mistakes.push(mistake);
    engine.conclude(program, None)
}

fn expect_convention(
    confirmation: Confirmation,
    demanded: Option<Convention>,
) -> Result<Confirmation, CertificateError> {
    match demanded.map(convention_name) {
        Some(demanded) if demanded != confirmation.convention => Err(CertificateError::Refused(
            certificate::Place::Whole,
            format!("its convention is `{}`, and `{demanded}` was asked for", confirmation.convention),
        )),
        _ => Ok(confirmation),
    }
}

/// The term to write for a valid proof, or why there is none.
enum Export {
    Term(TermId),
    Omitted(Omission),
}

fn exported_term(program: &mut Program, proof: &Proof, format: ExportFormat) -> Result<Export, Problem> {
    let (is_misere, goal) = (program.convention().is_misere(), proof.statement.sequent);
    let term = proof.term.expect("a valid proof has a term");
    let kernel = &*program.kernel;
    let normalizer = &mut program.scratch.normalizer;

    kernel.budget().renew();
    let contents = kernel.terms().contents(term);
    Ok(match format {
        ExportFormat::Lean if is_misere => Export::Omitted(Omission::MisereInLean),
        ExportFormat::Lean if goal.has_loops(kernel.games()) => Export::Omitted(Omission::LoopsInLean),
        _ if is_misere && !proof.variables.is_empty() => Export::Omitted(Omission::OpenProvisos),
        ExportFormat::CertificateWithCuts => Export::Term(term),
        // Proofs on one cycle share it, and each would get a copy of its own.
        ExportFormat::Certificate if contents.circular && !contents.operator && goal.has_loops(kernel.games()) => {
            Export::Term(term)
        }
        ExportFormat::Certificate | ExportFormat::Lean => {
            let hypotheses = proof.hypothesis_sequents();
            let normal = normalizer.normalize(kernel, term, goal, &hypotheses)?;
            let omission =
                if format == ExportFormat::Lean { beyond_lean(kernel, (normal, goal), &hypotheses)? } else { None };
            omission.map_or(Export::Term(normal), Export::Omitted)
        }
    })
}

/// A plain certificate lists every position of its games. Only the few with the most moves are counted beforehand.
fn expect_room(program: &Program, selected: &[DefId]) -> Result<(), Mistake> {
    let (games, mut stated) = (program.kernel.games(), IndexMap::new());
    let Limit::Exhausted { limit, .. } = games.budget().allowance(Resource::Positions).1 else { return Ok(()) };
    for &id in selected {
        let Meaning::Proof(proof) = &program[id].meaning else { continue };
        for game in [proof.statement.sequent.source, proof.statement.sequent.target] {
            let [left, right] = games.option_counts(game).unwrap_or_default();
            stated.entry(game).or_insert((Reverse(left.saturating_add(right)), program[id].span));
        }
    }
    for (game, (_, span)) in stated.sorted_by(|_, a, _, b| a.cmp(b)).take(MOST_COUNTED) {
        if least_positions(games, game, limit).map_err(|limit| Problem::from(limit).at(span))? > limit {
            return Err(ExportError::TooManyPositions { game, limit }.at(span));
        }
    }
    Ok(())
}

/// Beside an assumption or a variable, a normal form may keep a `regroup`, or a cut that leads to loopy games.
fn beyond_lean(kernel: &Kernel, root: Judgment, hypotheses: &[Sequent]) -> Result<Option<Omission>, GameError> {
    let (mut pending, mut seen) = (vec![root], FxHashSet::default());
    while let Some(judgment) = pending.pop() {
        let judgment @ (term, goal) = unwrapped(kernel, judgment);
        match kernel.terms().get(term) {
            _ if goal.has_loops(kernel.games()) => return Ok(Some(Omission::LoopsInLean)),
            Term::Combinator(combinator, _) if matches!(**combinator, Combinator::Regroup(..)) => {
                return Ok(Some(Omission::RegroupInLean));
            }
            _ if kernel.terms().contents(term).operator && seen.insert(judgment) => {
                pending.extend(subgoals(kernel, judgment, hypotheses)?);
            }
            _ => {}
        }
    }
    Ok(None)
}
