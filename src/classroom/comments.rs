//! The comments that mean something in a sheet: `# grade:`, `# hint:`, `# reduction:` and `# solution`, as people type them.

use std::ops::Range;

use super::demands::{is_blank, resembles_demands};
use super::outline::{Chain, Outline};
use crate::syntax::comment_start;

const COLONS: [char; 4] = [':', '：', '﹕', '꞉'];

pub struct Comment<'a> {
    /// What follows its label.
    pub text: &'a str,
    /// Counted from 0.
    pub line: usize,
    /// From its `#` to the end of its line.
    pub range: Range<usize>,
    /// The statement on its line, or else the next one. At the end of a file there is no such item.
    pub item: usize,
}

/// What follows `label:` at the start of a comment. The label may have a number, as in `Hint 2:`.
fn after_label<'a>(comment: &'a str, label: &str) -> Option<&'a str> {
    let (head, text) = comment.split_once(COLONS)?;
    let head = head.trim_matches(is_blank).trim_end_matches(|character: char| character.is_ascii_digit());
    head.trim_end_matches(is_blank).eq_ignore_ascii_case(label).then(|| text.trim_matches(is_blank))
}

/// What follows `grade:`. If demands follow, the colon may be missing, the word misspelt, or a sentence before it.
fn after_grade(comment: &str) -> Option<&str> {
    if let Some(text) = after_label(comment, "grade") {
        return Some(text);
    }
    let mut words = comment.split(|character: char| !character.is_alphabetic()).filter(|word| !word.is_empty());
    words.find_map(|word| {
        let is_label = strsim::osa_distance(&word.to_lowercase(), "grade") <= 1 || word.eq_ignore_ascii_case("grading");
        let start = word.as_ptr() as usize - comment.as_ptr() as usize;
        let (before, rest) = (&comment[..start], comment[start + word.len()..].trim_start_matches(is_blank));
        // Prose that speaks of such a comment quotes it.
        let is_quoted = before.matches('`').count() % 2 == 1;
        let is_first = !before.contains(char::is_alphabetic) || before.trim_end_matches(is_blank).ends_with(['.', '#']);
        let text = rest.strip_prefix(COLONS).or(rest.strip_prefix(['=', ';']).or(Some(rest)).filter(|_| is_first))?;
        (is_label && !is_quoted && resembles_demands(text)).then(|| text.trim_matches(is_blank))
    })
}

/// What follows the word `solution` at the start of a comment, unless a sentence goes on from it.
fn after_solution(comment: &str) -> Option<&str> {
    let comment = comment.trim_matches(is_blank);
    let (word, rest) = comment.split_at(comment.find(|letter: char| !letter.is_alphabetic()).unwrap_or(comment.len()));
    let next: String = rest.trim_start_matches(is_blank).chars().take_while(|letter| letter.is_alphabetic()).collect();
    let is_label = strsim::osa_distance(&word.to_lowercase(), "solution") <= 1;
    (is_label && matches!(&*next, "" | "for" | "to" | "of" | "only")).then_some(rest)
}

/// `hint for NAME: text`, which is how a handout keeps a hint away from its exercise.
fn named_hint(comment: &str) -> Option<(&str, &str)> {
    let (head, text) = comment.split_once(':')?;
    Some((head.trim().strip_prefix("hint for ")?, text.trim()))
}

impl Outline {
    /// The comments in which `read` finds something.
    fn comments<'a>(&'a self, read: impl Fn(&'a str) -> Option<&'a str>) -> Vec<Comment<'a>> {
        let comments = self.text.lines().enumerate().filter_map(|(line, whole)| {
            let start = comment_start(whole)?;
            let text = read(whole[start..].trim_start_matches(['#', '/']))?;
            let offset = whole.as_ptr() as usize - self.text.as_ptr() as usize;
            let item = self.items.partition_point(|item| item.lines[1] < line);
            Some(Comment { text, line, range: offset + start..offset + whole.len(), item })
        });
        comments.collect()
    }

    pub fn grade_comments(&self) -> Vec<Comment<'_>> {
        self.comments(after_grade)
    }

    pub fn hint_comments(&self) -> Vec<Comment<'_>> {
        self.comments(|comment| after_label(comment, "hint").or(after_label(comment, "hints")))
    }

    /// Each is for the teacher's eyes only, and so is its statement, unless that is an exercise.
    pub fn solution_comments(&self) -> Vec<Comment<'_>> {
        self.comments(after_solution)
    }

    /// The comment lines directly below a comment, up to the next one with a label of its own.
    pub fn continuation(&self, above: &Comment) -> Vec<Comment<'_>> {
        let is_labelled = |comment| {
            let labels = ["hint", "hints", "reduction"].into_iter().find_map(|label| after_label(comment, label));
            labels.or(after_grade(comment)).or(after_solution(comment)).is_some()
        };
        let mut end = above.range.end;
        let plain = self.comments(|comment| (!is_labelled(comment)).then(|| comment.trim_matches(is_blank)));
        let follows = |below: &Comment| {
            let gap = &self.text[std::mem::replace(&mut end, below.range.end)..below.range.start];
            gap.trim().is_empty() && gap.matches('\n').count() == 1
        };
        plain.into_iter().skip_while(|below| below.line <= above.line).take_while(follows).collect()
    }

    /// Every `# reduction: NAME`, wherever it stands.
    pub fn reduction_comments(&self) -> Vec<Comment<'_>> {
        self.comments(|comment| after_label(comment, "reduction"))
    }

    /// Those that stand at an `assert` with a `=>`.
    pub fn reductions(&self) -> Vec<Comment<'_>> {
        let mut comments = self.reduction_comments();
        comments.retain(|comment| self.chain(comment.item).is_some_and(Chain::is_reduction));
        comments
    }

    /// Each hint after the name of its exercise, in order.
    pub fn hints(&self) -> Vec<(&str, &str)> {
        let above =
            self.hint_comments().into_iter().filter_map(|hint| Some((self.exercise_name(hint.item)?, hint.text)));
        let at_the_end = self.comments(|comment| named_hint(comment).and(Some(comment)));
        above.chain(at_the_end.into_iter().filter_map(|comment| named_hint(comment.text))).collect()
    }

    /// What a statement is called, if it is an exercise.
    pub fn exercise_name(&self, item: usize) -> Option<&str> {
        let reduction = || self.reductions().into_iter().find(|comment| comment.item == item);
        self.items.get(item)?.defines.first().map(String::as_str).or_else(|| Some(reduction()?.text))
    }
}

/// Whether a text has such comments. This is far quicker than parsing it.
pub fn may_be_a_sheet(text: &str) -> bool {
    let comments =
        text.lines().filter(|line| line.contains(['#', '/'])).filter_map(|line| Some(&line[comment_start(line)?..]));
    comments.map(|comment| comment.trim_start_matches(['#', '/'])).any(|comment| {
        after_grade(comment).or(after_label(comment, "reduction")).or(after_label(comment, "hint")).is_some()
    })
}
