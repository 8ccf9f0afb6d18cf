//! A teacher's file, and the exercises in it.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::rc::Rc;

use serde::Serialize;

use super::bundle::{Bundle, folder_of};
use super::demands::{Comparison, Demands};
use super::judge::{is_plain_strategy, normal_form, proof_named};
use super::outline::{Outline, Role};
use super::reduction;
use super::slice::Slice;
use crate::diagnostics::Diagnostic;
use crate::engine::Engine;
use crate::environment::Status;
use crate::syntax::Input;
use crate::text::harmless;

/// A teacher's file of exercises.
pub struct Sheet {
    pub(super) bundle: Rc<Bundle>,
    pub(super) folder: PathBuf,
    exercises: Vec<Exercise>,
}

/// A proof of the teacher's file that has a hole or a `# grade:` comment, or a reduction that has a name.
pub struct Exercise {
    name: String,
    pub(super) demands: Demands,
    /// Its place among the statements, if it is a reduction.
    pub(super) reduction: Option<usize>,
    /// The teacher's files. If answers are compared with a term, that stands as this proof's body.
    pub(super) bundle: Rc<Bundle>,
}

/// Why a teacher's file cannot be used.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct SheetError {
    /// Never [`Status::Valid`].
    pub status: Status,
    /// What is wrong, in one line.
    #[serde(rename = "error")]
    pub message: String,
    /// The mistakes that `check` finds in the file, if those are the reason.
    pub diagnostics: Vec<Diagnostic>,
}

impl Sheet {
    /// The exercises, in the order of the file. There is at least one.
    pub fn exercises(&self) -> &[Exercise] {
        &self.exercises
    }
}

impl Exercise {
    /// The name of the proof or the reduction.
    pub fn name(&self) -> &str {
        &self.name
    }
}

pub fn sheet(engine: &Engine, input: &Input) -> Result<Sheet, SheetError> {
    let error = |status, message: String| {
        let message = format!("{}: {message}", input.path.display()).chars().map(harmless).collect();
        SheetError { status, message, diagnostics: Vec::new() }
    };
    let mut program = engine.load(input);
    program.diagnostics.overlook_holes();
    let checked = engine.conclude(program, Some(()));
    if checked.status != Status::Valid {
        let message = "a file of exercises may have holes, but must check otherwise".to_owned();
        return Err(SheetError { diagnostics: checked.diagnostics, ..error(checked.status, message) });
    }
    let bundle = Bundle::read(engine, input, |folder, written| Ok(folder.join(written)))
        .and_then(|bundle| bundle.refusal.clone().map_or(Ok(Rc::new(bundle)), Err))
        .map_err(|reason| error(Status::Error, reason))?;
    let exercises = exercises(engine, &bundle).map_err(|reason| error(Status::Rejected, reason))?;
    Ok(Sheet { bundle, folder: folder_of(&*engine.files, &input.path), exercises })
}

fn exercises(engine: &Engine, bundle: &Rc<Bundle>) -> Result<Vec<Exercise>, String> {
    let outline = bundle.main();
    let with_holes = outline.items.iter().enumerate();
    let with_holes = with_holes.filter(|(_, item)| matches!(item.role, Role::Proof { has_hole: true, .. }));
    let mut demands: BTreeMap<usize, Demands> = with_holes.map(|(place, _)| (place, Demands::default())).collect();
    let reductions = reduction::names(bundle)?;
    demands.extend(reductions.keys().map(|&place| (place, Demands::default())));
    for comment in outline.comments("grade") {
        let added = match outline.items.get(comment.item).map(|item| &item.role) {
            Some(Role::Proof { .. }) => demands.entry(comment.item).or_default().add(comment.text),
            _ if reductions.contains_key(&comment.item) => {
                demands.entry(comment.item).or_default().add_for_reduction(comment.text)
            }
            Some(Role::Assertion(chain)) if chain.is_reduction() => Err(reduction::NEEDS_NAME.to_owned()),
            _ => Err("a `# grade:` comment must stand above a proof, or on one of its lines".to_owned()),
        };
        added.map_err(|reason| format!("{}: {reason}", bundle.line(0, comment.line)))?;
    }
    if demands.is_empty() {
        return Err("there are no exercises, as no proof has a hole or a `# grade:` comment".to_owned());
    }
    let exercises = demands.into_iter().map(|(place, demands)| {
        if let Some(&name) = reductions.get(&place) {
            return Ok(Exercise { name: name.to_owned(), demands, reduction: Some(place), bundle: bundle.clone() });
        }
        let name = outline.items[place].defines[0].clone();
        let bundle = match &demands.comparison {
            Some((comparison, term)) => with_term(engine, bundle, place, *comparison, term)
                .map_err(|reason| format!("`{name}` cannot be compared with `{term}`: {reason}"))?,
            None => bundle.clone(),
        };
        Ok(Exercise { name, demands, reduction: None, bundle })
    });
    exercises.collect()
}

/// The teacher's files with `term` as the body of the proof at `place`, if answers can be compared with it.
fn with_term(
    engine: &Engine,
    bundle: &Bundle,
    place: usize,
    comparison: Comparison,
    term: &str,
) -> Result<Rc<Bundle>, String> {
    let (outline, item) = (bundle.main(), bundle.item((0, place)));
    let Role::Proof { body, is_theorem: false, .. } = &item.role else {
        return Err("a theorem has a strategy for each of its instances, so it has no one normal form".to_owned());
    };
    let text = [&outline.text[..body.start], term, "\n", &outline.text[body.end..]].concat();
    let replaced = Outline::new(text.as_bytes()).ok().filter(|replaced| replaced.items.len() == outline.items.len());
    let bundle = bundle.with_main(replaced.ok_or("that is not one term")?);
    let (slice, mut program) = (Slice::new(&bundle, [item.defines[0].as_str()]), engine.program());
    slice.load(&mut program);
    let Some((_, parts)) = proof_named(&program, &item.defines[0]).filter(|&(id, _)| program.is_valid(id)) else {
        let worst = (0..program.diagnostics.mistakes.len())
            .rev()
            .max_by_key(|&at| program.diagnostics.mistakes[at].problem.status());
        return Err(worst.map(|mistake| slice.describe(&mut program, mistake)).unwrap_or_default());
    };
    for part in parts {
        let normal = normal_form(&mut program, &part).map_err(|_| "a limit was reached")?;
        match comparison {
            Comparison::NormalFormOf if program.kernel.terms().contents(normal).operator => {
                return Err("a cut or a combinator stays in its normal form".to_owned());
            }
            Comparison::DiffersFrom if !is_plain_strategy(&program, normal) => {
                return Err("its normal form holds more than moves and copycats".to_owned());
            }
            _ => {}
        }
    }
    Ok(Rc::new(bundle))
}
