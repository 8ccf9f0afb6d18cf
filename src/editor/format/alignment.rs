//! Columns of `:`, `=`, `=>` and comments. Neighbouring lines are aligned if the author padded one of them.
//! The `by` of neighbouring steps is always aligned.

use super::layout::{Line, WIDTH};
use super::words::Word;
use crate::editor::roles::Role;
use crate::syntax::Token;

const BEFORE_REASON: usize = 3;

/// A word that may be moved to the right.
struct Mark {
    word: usize,
    column: usize,
    /// The columns of code from it to the end of its line.
    rest: usize,
}

pub fn align(words: &mut [Word], lines: &[Line]) {
    align_links(words, lines);
    for token in [Some(Token::Colon), Some(Token::Equals), Some(Token::Gives), None] {
        // Comments come last, since they move with all else.
        if token.is_none() {
            align_reasons(words, lines);
        }
        let (mut run, mut keyword) = (Vec::new(), None);
        for line in lines {
            let (mark, first) = (mark(words, line, token), &words[line.words.start]);
            if first.token.is_none() && first.depth > 0 && first.breaks == 1 {
                continue;
            }
            // Only comments are aligned across statements of different kinds.
            let own = first.token.filter(|_| first.begins_statement && token.is_some());
            if std::mem::replace(&mut keyword, own) != own || mark.is_none() || first.breaks > 1 {
                pad(words, &std::mem::take(&mut run));
            }
            run.extend(mark);
        }
        pad(words, &run);
    }
}

/// The terms of a chain begin in one column, though `=` is narrower than `=>`.
fn align_links(words: &mut [Word], lines: &[Line]) {
    let statements = lines.chunk_by(|_, next| !words[next.words.start].begins_statement);
    let statements: Vec<&[Line]> = statements.collect();
    for statement in statements {
        let is_link = |line: &&Line| match &words[line.words.clone()] {
            [first, next, ..] => first.role == Some(Role::Link) && next.token.is_some(),
            _ => false,
        };
        let links: Vec<usize> = statement.iter().filter(is_link).map(|line| line.words.start).collect();
        let widest = links.iter().map(|&link| words[link].width()).max().unwrap_or(0);
        for link in links {
            words[link + 1].spaces += widest - words[link].width();
        }
    }
}

/// Puts each `by` of a run of steps a little beyond the widest step, if there is room.
fn align_reasons(words: &mut [Word], lines: &[Line]) {
    let code: Vec<&Line> = lines.iter().filter(|line| words[line.words.start].token.is_some()).collect();
    let step_depth =
        |line: &Line| Some(&words[line.words.start]).filter(|word| word.begins_step()).map(|word| word.depth);
    let runs = code.chunk_by(|first, second| step_depth(first) == step_depth(second));
    let runs: Vec<&[&Line]> = runs.filter(|run| step_depth(run[0]).is_some()).collect();
    for run in runs {
        let (mut marks, mut widest) = (Vec::new(), 0);
        for line in run {
            let own = &words[line.words.clone()];
            let reason = own.iter().position(|word| word.token == Some(Token::By) && word.depth == own[0].depth);
            let place = reason.unwrap_or(own.len());
            let column = line.indent + own[0].width() + code_width(&own[1..place]);
            widest = widest.max(column);
            if reason.is_some() && !opens_later_lines(own, place) {
                marks.push(Mark { word: line.words.start + place, column, rest: code_width(&own[place..]) });
            }
        }
        if marks.iter().all(|mark| widest + BEFORE_REASON + mark.rest - words[mark.word].spaces <= WIDTH) {
            marks.iter().for_each(|mark| words[mark.word].spaces = widest + BEFORE_REASON - mark.column);
        }
    }
}

fn code_width(words: &[Word]) -> usize {
    words.iter().filter(|word| word.token.is_some()).map(|word| word.spaces + word.width()).sum()
}

/// Whether a bracket that opens after `place` is still open at the end of the line.
fn opens_later_lines(line: &[Word], place: usize) -> bool {
    line.last().is_some_and(|last| last.depth - usize::from(last.closes()) > line[place].depth)
}

/// The line's first `token` outside the line's own brackets, unless later lines are indented by what follows it.
fn mark(words: &[Word], line: &Line, token: Option<Token>) -> Option<Mark> {
    let own = &words[line.words.clone()];
    let depth = if token == Some(Token::Gives) { usize::MAX } else { 0 };
    let is_mark = |word: &Word| word.token == token && (token.is_none() || word.depth <= depth);
    let place = own.iter().skip(1).position(is_mark)? + 1;
    let stays = opens_later_lines(own, place) || line.is_anchor && token.is_some();
    (!stays).then(|| Mark {
        word: line.words.start + place,
        column: line.indent + own[0].width() + code_width(&own[1..place]),
        rest: code_width(&own[place..]),
    })
}

fn pad(words: &mut [Word], run: &[Mark]) {
    let column = run.iter().map(|mark| mark.column).max().unwrap_or(0);
    if run.iter().any(|mark| words[mark.word].is_padded) && run.iter().all(|mark| column + mark.rest <= WIDTH) {
        run.iter().for_each(|mark| words[mark.word].spaces += column - mark.column);
    }
}
