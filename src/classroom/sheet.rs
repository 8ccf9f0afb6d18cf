//! A teacher's file, and the exercises in it.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::rc::Rc;

use rustc_hash::FxHashSet;
use serde::Serialize;

use super::bundle::{Bundle, Place, folder_of};
use super::comments::may_be_a_sheet;
use super::demands::{Comparison, Demands};
use super::handout::{Handout, handout, notes, unsolved_reduction, withheld};
use super::judge::{is_plain_strategy, normal_form, proof_named};
use super::outline::{Outline, Role};
use super::reduction;
use super::slice::Slice;
use super::working::{definition_named, game_of_cut};
use crate::diagnostics::Diagnostic;
use crate::elaborate::Program;
use crate::engine::Engine;
use crate::environment::Status;
use crate::syntax::{Input, normalized};
use crate::text::harmless;

/// A teacher's file of exercises.
pub struct Sheet {
    pub(super) bundle: Rc<Bundle>,
    pub(super) folder: PathBuf,
    exercises: Vec<Exercise>,
    /// The file without its solutions.
    pub(super) handout: String,
    /// Each statement of that, without its spaces.
    handed_out: FxHashSet<String>,
    /// The places of the statements that only the teacher has.
    pub(super) withheld: BTreeSet<usize>,
}

/// A proof of the teacher's file that has a hole, a `# grade:` comment or a `# hint:`, or a reduction that has a name.
pub struct Exercise {
    name: String,
    pub(super) demands: Demands,
    /// Its place among the statements.
    pub(super) place: usize,
    pub(super) is_reduction: bool,
    /// The teacher's files. If answers are compared with a term, that stands as this proof's body.
    pub(super) bundle: Rc<Bundle>,
    /// For each `cut on`, the teacher's files with such a cut of two holes as this proof's body.
    pub(super) with_cuts: Vec<Rc<Bundle>>,
    /// The statements that came with the sheet and are no exercises, without their spaces. If the sheet is the student's
    /// own copy, nobody knows which those are.
    pub(super) given: Option<Rc<FxHashSet<String>>>,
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

/// What is wrong with the way in which an exercise is set, and on which line, counted from 0.
pub(super) struct Flaw {
    pub line: usize,
    pub reason: String,
}

pub(super) fn without_spaces(text: &str) -> String {
    text.split_whitespace().collect()
}

impl Sheet {
    /// It leaves out each demand that has a flaw. `is_original` is false for a copy that a student has worked in.
    pub(super) fn new(engine: &Engine, bundle: Rc<Bundle>, is_original: bool) -> (Sheet, Vec<Flaw>) {
        let (mut exercises, mut flaws) = exercises(engine, &bundle);
        let withheld = withheld(bundle.main(), &exercises);
        for item in withheld.iter().map(|&place| &bundle.main().items[place]) {
            if matches!(item.role, Role::Assumption | Role::Axiom | Role::Convention(_)) {
                let reason =
                    "an assumption, an axiom or a convention cannot be a `# solution`, as students need it too";
                flaws.push(Flaw { line: item.lines[0], reason: reason.to_owned() });
            }
        }
        let is_given = |&((member, place), _): &(Place, _)| {
            member > 0 || !withheld.contains(&place) && exercises.iter().all(|exercise| exercise.place != place)
        };
        let given: Rc<FxHashSet<_>> =
            Rc::new(bundle.items().filter(is_given).map(|(place, _)| without_spaces(bundle.text(place))).collect());
        exercises.iter_mut().for_each(|exercise| exercise.given = is_original.then(|| given.clone()));
        let handout = handout(bundle.main(), &exercises);
        let statements = |outline: Outline| {
            outline.items.iter().map(|item| without_spaces(&outline.text[item.range.clone()])).collect()
        };
        let handed_out = Outline::new(handout.as_bytes()).map(statements).unwrap_or_default();
        let folder = folder_of(&*engine.files, &bundle.members[0].path);
        (Sheet { bundle, folder, exercises, handout, handed_out, withheld }, flaws)
    }

    /// The exercises, in the order of the file. There is at least one.
    pub fn exercises(&self) -> &[Exercise] {
        &self.exercises
    }

    /// The comment on its first line, unless that is about an exercise.
    pub fn title(&self) -> &str {
        let first = self.bundle.main().text.lines().next().filter(|first| !may_be_a_sheet(first));
        first.and_then(|first| first.strip_prefix('#')).unwrap_or_default().trim()
    }

    /// The teacher's hints for an exercise, each giving away more than the one before.
    pub fn hints(&self, exercise: &str) -> Vec<&str> {
        self.bundle.main().hints().into_iter().filter(|hint| hint.0 == exercise).map(|hint| hint.1).collect()
    }

    pub(super) fn has_exercise(&self, name: &str) -> bool {
        self.exercises.iter().any(|exercise| exercise.name == name)
    }

    /// Whether the handout has this statement.
    pub(super) fn hands_out(&self, statement: &str) -> bool {
        self.handed_out.contains(&without_spaces(statement))
    }
}

impl Exercise {
    /// The name of the proof or the reduction.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Whether a statement of a submission came with the sheet, and is no exercise.
    pub(super) fn is_given(&self, submission: &Bundle, place: Place) -> bool {
        self.given.as_ref().is_some_and(|given| given.contains(&without_spaces(submission.text(place))))
    }
}

fn refusal(input: &Input, status: Status, message: &str) -> SheetError {
    let message = format!("{}: {message}", input.path.display()).chars().map(harmless).collect();
    SheetError { status, message, diagnostics: Vec::new() }
}

pub fn sheet(engine: &Engine, input: &Input) -> Result<Sheet, SheetError> {
    let mut program = engine.load(input);
    program.diagnostics.overlook_holes();
    let checked = engine.conclude(program, Some(()));
    if checked.status != Status::Valid {
        let message = "a file of exercises may have holes, but must check otherwise";
        return Err(SheetError { diagnostics: checked.diagnostics, ..refusal(input, checked.status, message) });
    }
    let bundle = Bundle::read(engine, &*engine.files, input, |folder, written| Ok(folder.join(written)))
        .and_then(|bundle| bundle.refusal.clone().map_or(Ok(Rc::new(bundle)), Err))
        .map_err(|reason| refusal(input, Status::Error, &reason))?;
    let (mut sheet, flaws) = Sheet::new(engine, bundle, true);
    sheet.folder = folder_of(&*engine.files, &input.path);
    match flaws.first() {
        Some(Flaw { line, reason }) => Err(refusal(input, Status::Rejected, &format!("line {}: {reason}", line + 1))),
        None if sheet.exercises.is_empty() && !sheet.bundle.main().solution_comments().is_empty() => {
            let message = "it has a `# solution` comment but no exercises, and only a sheet has its solutions left out";
            Err(refusal(input, Status::Rejected, message))
        }
        None if sheet.exercises.is_empty() => {
            let message = "there are no exercises, as no proof has a hole, a `# grade:` comment or a `# hint:`";
            Err(refusal(input, Status::Rejected, message))
        }
        None => Ok(sheet),
    }
}

/// The handout has been read as a sheet in its turn.
pub fn checked_handout(engine: &Engine, input: &Input) -> Result<Handout, SheetError> {
    let text = sheet(engine, input)?.handout;
    let unsolved = sheet(engine, &Input::text(input.path.with_file_name("<handout>"), &*text)).map_err(|error| {
        let reason = error.message.split_once("<handout>: ").map_or(&*error.message, |(_, reason)| reason);
        let message = refusal(input, error.status, &format!("without its solutions it is no sheet: {reason}")).message;
        SheetError { message, ..error }
    })?;
    Ok(Handout { notes: notes(unsolved.bundle.main(), &unsolved.exercises), text })
}

fn exercises(engine: &Engine, bundle: &Rc<Bundle>) -> (Vec<Exercise>, Vec<Flaw>) {
    let outline = bundle.main();
    let (reductions, mut flaws) = reduction::names(bundle);
    // In a student's copy, an exercise may have a syntax error.
    let is_proof = |place: usize| {
        outline
            .items
            .get(place)
            .is_some_and(|item| matches!(item.role, Role::Proof { .. } | Role::Broken) && !item.defines.is_empty())
    };
    let with_holes = (0..outline.items.len())
        .filter(|&place| matches!(outline.items[place].role, Role::Proof { has_hole: true, .. }));
    let with_hints = outline.hint_comments().into_iter().map(|hint| hint.item).filter(|&place| is_proof(place));
    let places = with_holes.chain(with_hints).chain(reductions.keys().copied());
    let mut demands: BTreeMap<usize, Demands> = places.map(|place| (place, Demands::default())).collect();
    for comment in outline.grade_comments() {
        let is_reduction = reductions.contains_key(&comment.item);
        let added = if is_reduction || is_proof(comment.item) {
            demands.entry(comment.item).or_default().add(comment.text, is_reduction)
        } else if outline.chain(comment.item).is_some_and(|chain| chain.is_reduction()) {
            Err(reduction::NEEDS_NAME.to_owned())
        } else {
            Err("a `# grade:` comment must stand above a proof, or on one of its lines".to_owned())
        };
        flaws.extend(added.err().map(|reason| Flaw { line: comment.line, reason }));
    }
    let mut exercises = Vec::new();
    for (place, demands) in demands {
        let item = &outline.items[place];
        let name = reductions.get(&place).map_or_else(|| item.defines[0].clone(), |&name| name.to_owned());
        let is_reduction = reductions.contains_key(&place);
        let mut exercise =
            Exercise { name, demands, place, is_reduction, bundle: bundle.clone(), with_cuts: Vec::new(), given: None };
        if let Err(reason) = exercise.prepare(engine) {
            flaws.push(Flaw { line: item.lines[0], reason });
            let Demands { points, allows_auto, .. } = exercise.demands;
            exercise.demands = Demands { points, allows_auto, ..Demands::default() };
            (exercise.bundle, exercise.with_cuts) = (bundle.clone(), Vec::new());
        }
        exercises.push(exercise);
    }
    (exercises, flaws)
}

impl Exercise {
    /// Reads the terms, games and names of its demands in the teacher's file.
    fn prepare(&mut self, engine: &Engine) -> Result<(), String> {
        let (bundle, name) = (self.bundle.clone(), self.name.clone());
        if let Some(chain) = bundle.main().chain(self.place).filter(|chain| !chain.has_hole) {
            // An answer is held to what was handed out, and not to the teacher's own steps.
            let unsolved = unsolved_reduction(bundle.main(), chain, self.demands.cut_free);
            self.bundle = bundle.with_statements(self.place, &unsolved, 1).map_or(bundle.clone(), Rc::new);
        }
        self.demands.conflict().map_or(Ok(()), |conflict| Err(format!("`{name}`: {conflict}")))?;
        for used in &mut self.demands.used {
            *used = normalized(used).into_owned();
            let mut program = engine.program();
            Slice::new(&bundle, [used.as_str()]).load(&mut program);
            if definition_named(&program, used).is_none() || *used == name {
                return Err(format!(
                    "`{name}` cannot use `{used}`: no other proof, theorem or assumption has that name"
                ));
            }
        }
        for game in &self.demands.cut_games {
            let read = self.with_body(engine, &format!("? ;<{game}> ?")).and_then(|(bundle, mut program)| {
                program.diagnostics.overlook_holes();
                game_of_cut(&program, &name)
                    .map(|_| bundle.clone())
                    .ok_or_else(|| self.worst_mistake(&bundle, &mut program))
            });
            self.with_cuts.push(read.map_err(|reason| format!("`{name}` cannot be cut on `{game}`: {reason}"))?);
        }
        if let Some((comparison, term)) = &self.demands.comparison {
            self.bundle = self
                .with_term(engine, *comparison, term)
                .map_err(|reason| format!("`{name}` cannot be compared with `{term}`: {reason}"))?;
        }
        Ok(())
    }

    /// The teacher's files with another body for this proof, and what that proof needs of them, loaded.
    fn with_body(&self, engine: &Engine, term: &str) -> Result<(Rc<Bundle>, Program), String> {
        let outline = self.bundle.main();
        let Role::Proof { body, is_theorem: false, .. } = &outline.items[self.place].role else {
            return Err(
                "a theorem has a strategy for each of its instances, and this demand is for one strategy".to_owned()
            );
        };
        let text = [&outline.text[..body.start], term, "\n", &outline.text[body.end..]].concat();
        let replaced =
            Outline::new(text.as_bytes()).ok().filter(|replaced| replaced.items.len() == outline.items.len());
        let (bundle, mut program) = (self.bundle.with_main(replaced.ok_or("that is not one term")?), engine.program());
        Slice::new(&bundle, [self.name()]).load(&mut program);
        Ok((Rc::new(bundle), program))
    }

    fn worst_mistake(&self, bundle: &Bundle, program: &mut Program) -> String {
        let mistakes = &program.diagnostics.mistakes;
        let worst = (0..mistakes.len()).rev().max_by_key(|&at| mistakes[at].problem.status());
        worst.map(|mistake| Slice::new(bundle, [self.name()]).describe(program, mistake)).unwrap_or_default()
    }

    /// The teacher's files with `term` as this proof's body, if answers can be compared with it.
    fn with_term(&self, engine: &Engine, comparison: Comparison, term: &str) -> Result<Rc<Bundle>, String> {
        let (bundle, mut program) = self.with_body(engine, term)?;
        let Some((_, parts)) = proof_named(&program, &self.name).filter(|&(id, _)| program.is_valid(id)) else {
            return Err(self.worst_mistake(&bundle, &mut program));
        };
        for part in &parts {
            let normal = normal_form(&mut program, part).map_err(|_| "a limit was reached")?;
            let contents = program.kernel.terms().contents(normal);
            let has_reduction = parts.len() == 1 && !part.is_lemma() && !contents.circular;
            match comparison {
                Comparison::NormalFormOf if contents.operator => {
                    return Err("a cut or a combinator stays in its normal form".to_owned());
                }
                Comparison::DiffersFrom if !is_plain_strategy(&program, normal) => {
                    return Err("its normal form holds more than moves and copycats".to_owned());
                }
                _ if self.demands.needs_reduction && !has_reduction => {
                    return Err("a lemma, a circular proof and a claim with two parts have no reduction".to_owned());
                }
                _ => {}
            }
        }
        Ok(bundle)
    }
}
