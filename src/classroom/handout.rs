//! The sheet that students get: the teacher's, with a hole for each solution and the hints at the end.

use std::fmt::Write;
use std::ops::Range;

use super::outline::{Chain, Outline, Role};
use super::sheet::Exercise;
use crate::syntax::tree::Link;

const ABOUT_HINTS: &str =
    "# The rest of this file is hints. `cgtproof hint` shows them one at a time, so you need not read on.";

/// A solved reduction with a hole for its steps. It keeps its last line, unless finding that is the exercise.
pub fn unsolved_reduction(outline: &Outline, chain: &Chain, is_cut_free: bool) -> String {
    let (first, last) = (&outline.text[chain.first.range.clone()], &outline.text[chain.last.range.clone()]);
    match chain.links[..] {
        [_, .., Link::Rewrites(_)] if !is_cut_free => format!("assert {first}\n  => ?\n  => {last}"),
        [_, .., Link::Equal] => format!("assert {first}\n  => ?\n  =  {last}"),
        _ => format!("assert {first}\n  => ?"),
    }
}

pub fn handout(outline: &Outline, exercises: &[Exercise]) -> String {
    let text = &*outline.text;
    let line_start = |offset: usize| text[..offset].rfind('\n').map_or(0, |end| end + 1);
    let (grades, hints) = (outline.grade_comments(), outline.hint_comments());
    let mut edits: Vec<(Range<usize>, String)> = Vec::new();
    for exercise in exercises {
        let item = &outline.items[exercise.place];
        let solution = match &item.role {
            Role::Proof { body, has_hole: false, .. } => {
                Some((text[..body.start].trim_end().len()..body.end, " ?".to_owned()))
            }
            Role::Assertion(chain) if !chain.has_hole => {
                Some((item.range.clone(), unsolved_reduction(outline, chain, exercise.demands.cut_free)))
            }
            _ => None,
        };
        // A comment at the end of the heading would swallow the hole, so the hole takes the comment's place too.
        let first_comment = |range: &Range<usize>| {
            let start = line_start(range.start);
            crate::syntax::comment_start(&text[start..range.start])
                .map(|comment| text[..start + comment].trim_end().len())
        };
        let solution = solution
            .map(|(range, hole)| (first_comment(&range).unwrap_or(range.start).max(item.range.start)..range.end, hole));
        let own = grades.iter().filter(|comment| comment.item == exercise.place);
        let is_lost = |range: &Range<usize>| solution.as_ref().is_some_and(|(lost, _)| lost.contains(&range.start));
        let mut above: String = own
            .clone()
            .filter(|comment| is_lost(&comment.range))
            .map(|comment| format!("# grade: {}\n", comment.text))
            .collect();
        // Once its hole is filled, only such a comment tells `check` and `learn` that this is an exercise.
        if own.count() == 0 && !exercise.is_reduction {
            above += "# grade: 1 point\n";
        }
        let start = item.range.start;
        let lead = if text[line_start(start)..start].trim().is_empty() || above.is_empty() { "" } else { "\n" };
        edits.push((start..start, format!("{lead}{above}")));
        edits.extend(solution);
    }
    let mut moved = String::new();
    for hint in &hints {
        let Some(exercise) = exercises.iter().find(|exercise| exercise.place == hint.item) else { continue };
        let _ = writeln!(moved, "# hint for {}: {}", exercise.name(), hint.text);
        let (start, end) = (line_start(hint.range.start), hint.range.end);
        let is_alone = text[start..hint.range.start].trim().is_empty();
        let whole_line = start..text[end..].find('\n').map_or(text.len(), |rest| end + rest + 1);
        edits.push((if is_alone { whole_line } else { text[..hint.range.start].trim_end().len()..end }, String::new()));
    }
    edits.sort_by_key(|(range, _)| (range.start, range.end));
    let (mut handout, mut copied) = (String::new(), 0);
    // An edit inside a solution goes with it.
    for (range, new) in edits {
        if range.start >= copied {
            handout.extend([&text[copied..range.start], &new]);
            copied = range.end;
        }
    }
    handout += &text[copied..];
    if moved.is_empty() { handout } else { format!("{}\n\n\n{ABOUT_HINTS}\n\n{moved}", handout.trim_end()) }
}
