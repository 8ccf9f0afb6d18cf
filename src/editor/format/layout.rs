//! Lines and their indentation. The author's line breaks stay, and a line that is too long gets more.
//!
//! A line's indentation depends only on the breaks up to it, whoever made them. So a second pass changes nothing.

use std::cmp::Reverse;
use std::ops::Range;

use super::blocks::{Blocks, Position};
use super::words::Word;
use crate::editor::roles::Role;
use crate::syntax::Token::{
    Ampersand, And, Arrow, Bar, Bars, By, Calc, CloseBrace, CloseBracket, CloseParen, Colon, Comma, Cross, Decreasing,
    Differs, Else, Equals, Equivalent, For, Gives, In, Minus, OpenBrace, OpenBracket, OpenParen, Or, Plus, PlusMinus,
    Provided, Semicolon, Then, With, Xor,
};

pub const WIDTH: usize = 100;
pub const STEP: usize = 2;

/// Deeper lines are indented no further, or a deep term would take quadratic space.
pub const MOST_INDENT: usize = 40;

pub struct Line {
    pub indent: usize,
    pub words: Range<usize>,
    /// Whether a later line is indented by the column of an `if` or a `choose` in this one.
    pub is_anchor: bool,
}

/// Where the lines inside a bracket begin, by their first token.
#[derive(Clone, Copy)]
struct Margins {
    item: usize,
    bar: usize,
    close: usize,
}

/// How good a place to end a line is. Less is better.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Break {
    Between { depth: usize, looseness: u8 },
    AtBracket,
}

fn break_between(before: &Word, after: &Word) -> Option<Break> {
    let looseness = match (before.token?, after.token?) {
        (OpenBracket | OpenBrace | OpenParen, _) if !after.closes() => return Some(Break::AtBracket),
        (_, CloseBracket | CloseBrace | CloseParen) if before.closes() => return Some(Break::AtBracket),
        _ if after.closes() => return None,
        (Equals | Differs, _) if !before.begins_step() => 0,
        _ if after.begins_step() => 1,
        (_, By) => 2,
        (_, Colon) if after.depth > 0 => 11,
        (_, Provided | Decreasing) if after.depth == 0 => 3,
        (_, Colon | Bar | Bars) => 3,
        (Comma, _) if before.role != Some(Role::NameComma) => 4,
        (_, Else | For | Provided) | (With, _) => 5,
        (In, _) if !matches!(&*after.text, "[" | "left" | "right") => 5,
        (Then, _) => 6,
        (_, Or) => 7,
        (_, And) => 8,
        (_, Arrow | Cross | Equivalent | Semicolon) => 9,
        (_, Plus | Minus | PlusMinus | Ampersand | Xor) if after.spaces > 0 && !is_operator(before) => 10,
        _ => return None,
    };
    Some(Break::Between { depth: after.depth - usize::from(after.opens()), looseness })
}

fn is_operator(word: &Word) -> bool {
    word.begins_step()
        || matches!(
            word.token,
            Some(
                Calc | By
                    | Equivalent
                    | Plus
                    | Minus
                    | PlusMinus
                    | Ampersand
                    | Arrow
                    | Cross
                    | Semicolon
                    | Gives
                    | Colon
                    | Bar
                    | Bars
            )
        )
}

/// The end of the line that begins at `start`: the best break that fits, or else the first.
fn line_end(words: &[Word], start: usize, indent: usize) -> usize {
    let (mut column, mut best) = (indent + words[start].width(), None);
    for (place, word) in words.iter().enumerate().skip(start + 1) {
        if word.breaks > 0 {
            return place;
        }
        let here = break_between(&words[place - 1], word).map(|rank| (rank, Reverse(place)));
        best = best.into_iter().chain(here).min();
        column += word.spaces + word.width();
        if let Some((_, Reverse(end))) = best.as_ref().filter(|_| column > WIDTH && word.token.is_some()) {
            return *end;
        }
    }
    words.len()
}

fn indent_of(word: Option<&Word>, margins: Option<&Margins>) -> usize {
    let Some(word) = word.filter(|word| !word.begins_statement) else { return 0 };
    match (margins, word.token) {
        (None, Some(Colon | Provided | Decreasing)) => 2 * STEP,
        (None, Some(By)) => 2 * STEP + "=> ".len(),
        (None, _) => STEP,
        (Some(margins), Some(Bar | Bars)) => margins.bar,
        (Some(margins), Some(For | Provided)) => margins.item + STEP,
        (Some(margins), _) if word.closes() => margins.close,
        (Some(margins), _) => margins.item,
    }
}

pub fn break_lines(words: &[Word]) -> Vec<Line> {
    let (mut lines, mut open, mut start, mut next_token) = (Vec::new(), Vec::<Margins>::new(), 0, 0);
    let mut blocks = Blocks::default();
    while start < words.len() {
        // A comment is indented as the code after it is.
        next_token =
            (next_token.max(start)..words.len()).find(|&place| words[place].token.is_some()).unwrap_or(words.len());
        let indent = match open.last() {
            Some(margins) if next_token > start && words[next_token].closes() => margins.item,
            margins => indent_of(words.get(next_token), margins),
        };
        let in_block = words.get(next_token).and_then(|word| blocks.indent(word, open.len(), &mut lines));
        let indent = in_block.unwrap_or(indent).min(MOST_INDENT);
        if let Some(margins) = open.last_mut().filter(|_| matches!(words[start].token, Some(Bar))) {
            margins.item = indent + STEP;
        }
        let end = line_end(words, start, indent);
        let mut column = indent;
        for (place, word) in (start..).zip(&words[start..end]) {
            column += if place > start { word.spaces } else { 0 };
            let margin = open.last().map_or(STEP, |margins| margins.item);
            blocks.pass(word, Position { depth: open.len(), line: lines.len(), column, indent, margin });
            if word.opens() {
                let next = words[place + 1..end].first().filter(|next| next.token.is_some());
                open.push(match next {
                    Some(next) if column + STEP <= MOST_INDENT => {
                        Margins { item: column + 1 + next.spaces, bar: column, close: column }
                    }
                    _ => Margins { item: indent + STEP, bar: indent.max(STEP), close: indent },
                });
            } else if word.closes() {
                open.pop();
            }
            column += word.width();
        }
        lines.push(Line { indent, words: start..end, is_anchor: false });
        start = end;
    }
    lines
}

pub fn write(words: &[Word], lines: &[Line]) -> String {
    let mut text = String::new();
    for line in lines {
        text.extend((!text.is_empty() && words[line.words.start].breaks > 1).then_some('\n'));
        for (place, word) in words[line.words.clone()].iter().enumerate() {
            text.extend(std::iter::repeat_n(' ', if place == 0 { line.indent } else { word.spaces }));
            text.push_str(&word.text);
        }
        text.push('\n');
    }
    text
}
