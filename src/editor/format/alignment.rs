//! Columns of `:`, `=`, `=>` and comments. Neighbouring lines are aligned if the author padded one of them.

use super::layout::{Line, WIDTH};
use super::words::Word;
use crate::syntax::Token;

/// A word that may be moved to the right.
struct Mark {
    word: usize,
    column: usize,
    /// The columns of code from it to the end of its line.
    rest: usize,
}

pub fn align(words: &mut [Word], lines: &[Line]) {
    for token in [Some(Token::Colon), Some(Token::Equals), Some(Token::Gives), None] {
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

/// The line's first `token` outside the line's own brackets, unless later lines are indented by what follows it.
fn mark(words: &[Word], line: &Line, token: Option<Token>) -> Option<Mark> {
    let own = &words[line.words.clone()];
    let depth = if token == Some(Token::Gives) { usize::MAX } else { 0 };
    let is_mark = |word: &Word| word.token == token && (token.is_none() || word.depth <= depth);
    let place = own.iter().skip(1).position(is_mark)? + 1;
    let width = |words: &[Word]| -> usize {
        words.iter().filter(|word| word.token.is_some()).map(|word| word.spaces + word.width()).sum()
    };
    let last = own.last()?;
    (last.depth - usize::from(last.closes()) <= own[place].depth).then(|| Mark {
        word: line.words.start + place,
        column: line.indent + own[0].width() + width(&own[1..place]),
        rest: width(&own[place..]),
    })
}

fn pad(words: &mut [Word], run: &[Mark]) {
    let column = run.iter().map(|mark| mark.column).max().unwrap_or(0);
    if run.iter().any(|mark| words[mark.word].is_padded) && run.iter().all(|mark| column + mark.rest <= WIDTH) {
        run.iter().for_each(|mark| words[mark.word].spaces += column - mark.column);
    }
}
