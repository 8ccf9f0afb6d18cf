//! The sheet that students get: the teacher's, with a hole for each solution and the hints at the end.

use std::collections::BTreeSet;
use std::fmt::Write;
use std::ops::Range;

use super::comments::Comment;
use super::demands::Comparison;
use super::outline::{Chain, Outline, Role};
use super::sheet::{Exercise, without_spaces};
use crate::syntax::comment_start;
use crate::syntax::tree::Link;

const ABOUT_HINTS: &str =
    "# The rest of this file is hints. `cgtproof hint` shows them one at a time, so you need not read on.";

/// The students' copy of a sheet.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Handout {
    /// A .cgp file.
    pub text: String,
    /// A sentence for each statement in it that may give an answer away.
    pub notes: Vec<String>,
}

/// Some bytes of the teacher's file, and what takes their place.
type Edit = (Range<usize>, String);

/// A solved reduction with a hole for its steps. It keeps its last line, unless finding that is the exercise.
pub fn unsolved_reduction(outline: &Outline, chain: &Chain, is_cut_free: bool) -> String {
    let (first, last) = (&outline.text[chain.first.range.clone()], &outline.text[chain.last.range.clone()]);
    match chain.links[..] {
        [_, .., Link::Rewrites(_)] if !is_cut_free => format!("assert {first}\n  => ?\n  => {last}"),
        [_, .., Link::Equal] => format!("assert {first}\n  => ?\n  =  {last}"),
        _ => format!("assert {first}\n  => ?"),
    }
}

/// The places of the statements that a `# solution` comment keeps from the students.
pub fn withheld(outline: &Outline, exercises: &[Exercise]) -> BTreeSet<usize> {
    let is_other = |place: &usize| *place < outline.items.len() && exercises.iter().all(|own| own.place != *place);
    // After an empty line, the comment was a heading.
    let is_attached = |comment: &&Comment| {
        let last = comment.line + outline.continuation(comment).len();
        outline.items.get(comment.item).is_some_and(|item| item.lines[0] <= last + 1)
    };
    outline.solution_comments().iter().filter(is_attached).map(|comment| comment.item).filter(is_other).collect()
}

/// The assertions that speak of an exercise, and stay. A lesson may want that, so that students can test their answers.
pub fn notes(handout: &Outline, exercises: &[Exercise]) -> Vec<String> {
    let assertions =
        (0..handout.items.len()).filter(|&place| handout.chain(place).is_some_and(|chain| !chain.has_hole));
    let note = |place: usize| {
        let item = &handout.items[place];
        let name = exercises.iter().map(Exercise::name).find(|&name| item.mentions.contains(name))?;
        let line = item.lines[0] + 1;
        Some(format!(
            "line {line} of the handout asserts something of `{name}`; `# solution` above it would leave it out"
        ))
    };
    assertions.filter_map(note).collect()
}

fn line_start(text: &str, offset: usize) -> usize {
    text[..offset].rfind('\n').map_or(0, |end| end + 1)
}

/// The end of the comments that go with a statement: one on its last line, and those that are indented below that.
fn end_of_remarks(text: &str, statement_end: usize) -> usize {
    let mut end = statement_end;
    for (place, line) in text[statement_end..].split('\n').enumerate() {
        let is_comment =
            comment_start(line).is_some_and(|start| line[..start].trim().is_empty() && (place == 0 || start > 0));
        if !is_comment && (place > 0 || !line.trim().is_empty()) {
            break;
        }
        end = line.as_ptr() as usize - text.as_ptr() as usize + line.trim_end().len();
    }
    end
}

/// Deletes a statement or a comment, with any comment after it, and with its lines if it has them to itself.
fn deletion(text: &str, range: Range<usize>) -> Edit {
    let (start, rest) = (line_start(text, range.start), text[range.end..].split('\n').next().unwrap_or_default());
    let is_last = rest[..comment_start(rest).unwrap_or(rest.len())].trim().is_empty();
    let end = if is_last { range.end + rest.len() } else { range.end };
    match text[start..range.start].trim_end() {
        "" if is_last => (start..text.len().min(end + 1), String::new()),
        before => (start + before.len()..end, String::new()),
    }
}

/// A hole for an exercise's solution, and the `# grade:` comments that must stand above it then.
fn unsolved(outline: &Outline, exercise: &Exercise) -> Vec<Edit> {
    let (text, item) = (&*outline.text, &outline.items[exercise.place]);
    let solution = match &item.role {
        Role::Proof { body, has_hole: false, .. } => {
            let end = text[..body.start].trim_end().len();
            // A comment at the end of the heading would swallow the hole, so the hole takes the comment's place too.
            let line = line_start(text, end);
            let end = comment_start(&text[line..end]).map_or(end, |comment| text[..line + comment].trim_end().len());
            Some((end.max(item.range.start)..end_of_remarks(text, body.end), " ?".to_owned()))
        }
        Role::Assertion(chain) if !chain.has_hole => {
            let whole = item.range.start..end_of_remarks(text, item.range.end);
            Some((whole, unsolved_reduction(outline, chain, exercise.demands.cut_free)))
        }
        _ => None,
    };
    let mut own = outline.grade_comments();
    own.retain(|comment| comment.item == exercise.place);
    let lost = own.iter().filter(|comment| solution.iter().any(|(range, _)| range.contains(&comment.range.start)));
    let mut above: String = lost.map(|comment| format!("# grade: {}\n", comment.text)).collect();
    // Once its hole is filled, only such a comment tells `check` and `learn` that this is an exercise.
    if own.is_empty() && !exercise.is_reduction {
        above += "# grade: 1 point\n";
    }
    let start = item.range.start;
    if !above.is_empty() && !text[line_start(text, start)..start].trim().is_empty() {
        above.insert(0, '\n');
    }
    [(start..start, above)].into_iter().chain(solution).collect()
}

/// Takes out the teacher's working for a normal form: each reduction of its term, and any that follows the exercise.
fn without_working(outline: &Outline, exercise: &Exercise) -> Vec<Edit> {
    let Some((Comparison::NormalFormOf, term)) = &exercise.demands.comparison else { return Vec::new() };
    let working = (0..outline.items.len()).filter(|&place| {
        let Some(chain) = outline.chain(place).filter(|chain| chain.is_reduction()) else { return false };
        let is_of_term = without_spaces(&outline.text[chain.first.range.clone()]) == without_spaces(term);
        (is_of_term || place == exercise.place + 1) && outline.exercise_name(place).is_none()
    });
    working.map(|place| deletion(&outline.text, outline.items[place].range.clone())).collect()
}

pub fn handout(outline: &Outline, exercises: &[Exercise]) -> String {
    let text = &*outline.text;
    let mut edits: Vec<Edit> = Vec::new();
    edits.extend(withheld(outline, exercises).iter().map(|&place| deletion(text, outline.items[place].range.clone())));
    for comment in outline.solution_comments() {
        edits
            .extend(outline.continuation(&comment).into_iter().chain([comment]).map(|line| deletion(text, line.range)));
    }
    for exercise in exercises {
        edits.extend(unsolved(outline, exercise));
        edits.extend(without_working(outline, exercise));
    }
    let mut moved = String::new();
    for hint in outline.hint_comments() {
        let Some(exercise) = exercises.iter().find(|exercise| exercise.place == hint.item) else { continue };
        let more = outline.continuation(&hint);
        let lines: Vec<&Comment> = [&hint].into_iter().chain(&more).collect();
        let words: Vec<&str> = lines.iter().map(|line| line.text).collect();
        let _ = writeln!(moved, "# hint for {}: {}", exercise.name(), words.join(" "));
        edits.extend(lines.iter().map(|line| deletion(text, line.range.clone())));
    }
    edits.sort_by_key(|(range, _)| (range.start, range.end));
    let (mut handout, mut copied) = (String::new(), 0);
    // An edit inside a solution goes with it.
    for (range, new) in edits {
        if range.start >= copied {
            handout.extend([&text[copied..range.start], &new]);
        }
        copied = copied.max(range.end);
    }
    handout += &text[copied..];
    if moved.is_empty() { handout } else { format!("{}\n\n\n{ABOUT_HINTS}\n\n{moved}", handout.trim_end()) }
}
