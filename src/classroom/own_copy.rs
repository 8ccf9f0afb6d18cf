//! A student's own copy of a sheet. Its comments say what the marker will ask, so it can be marked without the original.

use std::ops::Range;
use std::path::Path;
use std::rc::Rc;

use super::bundle::Bundle;
use super::comments::may_be_a_sheet;
use super::course::{Lesson, lesson_in};
use super::demands::{Demands, restrictions};
use super::judge::mark;
use super::mark::{Grade, Mark};
use super::outline::Outline;
use super::sheet::{Flaw, Sheet, sheet};
use super::submission::Submission;
use super::working::definition_named;
use crate::diagnostics::{Context, Explain, Message, name};
use crate::elaborate::Program;
use crate::engine::Engine;
use crate::environment::Status;
use crate::syntax::{Input, Span};

enum SheetWarning {
    /// A valid answer that the marker would not count.
    Misses {
        exercise: String,
        mark: Mark,
        may_be_given: bool,
    },
    Unreadable(String),
}

impl Explain for SheetWarning {
    fn status(&self) -> Status {
        Status::Valid
    }

    fn message(&self, _: &Context) -> Message {
        match self {
            Self::Misses { exercise, mark, may_be_given } => {
                let reason = mark.reason.as_deref().unwrap_or_default();
                Message::new("W1402", format!("{} is valid, but will not count: {reason}", name(exercise)))
                    .label(format!("it would be marked `{}`", mark.grade.word()))
                    .notes(may_be_given.then(|| "it does count if that proof came with the sheet as it is".to_owned()))
            }
            Self::Unreadable(reason) => Message::new("W1403", reason).label("`cgtproof grade` would refuse this sheet"),
        }
    }
}

/// The main file's path and text, if it is a lesson of the course or has the comments of a sheet.
fn main_sheet(program: &Program) -> Option<(&Path, &str, Option<Lesson>)> {
    let source = program.sources.get(program.main_file?);
    let (path, lesson) = (Path::new(&source.name), lesson_in(Path::new(&source.name)));
    (lesson.is_some() || may_be_a_sheet(&source.text)).then_some((path, &source.text, lesson))
}

fn read(engine: &Engine, input: &Input) -> Option<Rc<Bundle>> {
    Bundle::read(engine, &*engine.files, input, |folder, written| Ok(folder.join(written))).ok().map(Rc::new)
}

pub fn own_copy(engine: &Engine, input: &Input) -> Option<(Sheet, Submission)> {
    let bundle = read(engine, input).filter(|bundle| may_be_a_sheet(&bundle.main().text))?;
    let (sheet, _) = Sheet::new(engine, bundle.clone(), false);
    (!sheet.exercises().is_empty()).then(|| (sheet, Submission::of(Bundle::clone(&bundle))))
}

/// In a sheet, advice is to offer `auto` only in the exercises that allow it.
pub fn limit_advice(program: &mut Program) {
    let (Some(file), Some((_, text, _))) = (program.main_file, main_sheet(program)) else { return };
    let Ok(outline) = Outline::new(text.as_bytes()) else { return };
    let allowing = outline.grade_comments().into_iter().filter_map(|comment| {
        let mut demands = Demands::default();
        demands.add(comment.text, false).ok().filter(|()| demands.allows_auto)?;
        Some(Span::new(file, outline.items.get(comment.item)?.range.clone()))
    });
    let allowing = allowing.collect();
    program.advise_auto_only_in(allowing);
}

/// Warns of each valid answer that would not count, and of each demand that cannot be read.
pub fn review(engine: &Engine, program: &mut Program) {
    let (Some(file), Some((path, text, lesson))) = (program.main_file, main_sheet(program)) else { return };
    let Some(bundle) = read(engine, &Input::text(path, text)) else { return };
    let original = lesson.and_then(|lesson| sheet(engine, &lesson.input()).ok());
    let (sheet, flaws) =
        original.map_or_else(|| Sheet::new(engine, bundle.clone(), false), |sheet| (sheet, Vec::new()));
    let line = |line: usize| {
        let range = program.sources.get(file).line_range(line)?;
        Some(Span::new(file, range.start..range.start + text[range].trim_end().len()))
    };
    // A demand may name something that a mistake has broken.
    let flaws = flaws.into_iter().filter(|_| program.status() < Status::Rejected);
    let mut warnings: Vec<_> =
        flaws.map(|Flaw { line: at, reason }| SheetWarning::Unreadable(reason).at(line(at))).collect();
    let (reductions, submission) = (bundle.main().reductions(), Submission::of(Bundle::clone(&bundle)));
    for exercise in sheet.exercises() {
        let place = if exercise.is_reduction {
            let own = reductions.iter().find(|comment| comment.text == exercise.name());
            let statement = own.map(|comment| Span::new(file, bundle.main().items[comment.item].range.clone()));
            let claim =
                program.claims.iter().find(|claim| statement.is_some_and(|statement| statement.holds(claim.span)));
            claim.filter(|claim| program.evidence(claim).is_ok()).and_then(|_| line(own?.line))
        } else {
            let own = definition_named(program, exercise.name()).filter(|&id| program.is_valid(id));
            own.and_then(|id| program[id].span).filter(|span| span.file == file)
        };
        let Some(place) = place else { continue };
        let mark = mark(engine, exercise, &submission);
        if !matches!(mark.grade, Grade::Ok | Grade::Limit) {
            let is_own_auto =
                bundle.definitions_of(exercise.name()).iter().any(|&place| bundle.item(place).uses_auto());
            let may_be_given =
                mark.grade == Grade::Auto && exercise.given.is_none() && !is_own_auto && !exercise.is_reduction;
            warnings.push(SheetWarning::Misses { exercise: exercise.name().to_owned(), mark, may_be_given }.at(place));
        }
    }
    program.diagnostics.mistakes.extend(warnings);
}

/// What a sheet says of one of its statements.
pub struct Remarks {
    /// The statement's bytes.
    pub range: Range<usize>,
    /// Its name, if it is a reduction that has one.
    pub reduction: Option<String>,
    /// The demands that an answer can miss.
    pub demands: Vec<String>,
    pub hints: Vec<String>,
}

/// For each statement of a file, in order. A lesson of the course has its hints from there.
pub fn remarks_in(path: &Path, text: &str) -> Vec<Remarks> {
    let lesson = lesson_in(path);
    let Some(Ok(outline)) = (lesson.is_some() || may_be_a_sheet(text)).then(|| Outline::new(text.as_bytes())) else {
        return Vec::new();
    };
    let of_lesson = lesson.iter().flat_map(|lesson| &lesson.hints);
    let of_lesson = of_lesson.flat_map(|own| own.hints.iter().map(|hint| (own.exercise.as_str(), hint.as_str())));
    let (own, grades, reductions) = (outline.hints(), outline.grade_comments(), outline.reductions());
    let hints: Vec<(&str, &str)> = if own.is_empty() { of_lesson.collect() } else { own };
    let remarks = outline.items.iter().enumerate().map(|(place, item)| {
        let reduction = reductions.iter().find(|comment| comment.item == place).map(|comment| comment.text);
        let name = item.defines.first().map(String::as_str).or(reduction);
        let demands =
            grades.iter().filter(|comment| comment.item == place).flat_map(|comment| restrictions(comment.text));
        let hints = hints.iter().filter(|hint| Some(hint.0) == name).map(|hint| hint.1.to_owned());
        Remarks {
            range: item.range.clone(),
            reduction: reduction.map(str::to_owned),
            demands: demands.map(str::to_owned).collect(),
            hints: hints.collect(),
        }
    });
    remarks.collect()
}
