//! The indentation inside `calc`, `if`, `choose` and `match`, which no bracket encloses.

use super::layout::{Line, MOST_INDENT, STEP};
use super::words::Word;
use crate::editor::roles::Role;
use crate::syntax::Token::{self, *};

const CALC_WIDTH: usize = "calc".len();

/// Where a word stands.
pub struct Position {
    /// How many brackets are open before it.
    pub depth: usize,
    pub line: usize,
    pub column: usize,
    /// That of its line.
    pub indent: usize,
    /// Where a line would begin inside the innermost bracket.
    pub margin: usize,
}

struct Block {
    /// The latest of its keywords.
    keyword: Token,
    depth: usize,
    column: usize,
    /// The line whose spacing gives that column, unless the column is a margin.
    anchor: Option<usize>,
}

impl Block {
    /// Where a line begins that goes on with it.
    fn inside(&self) -> usize {
        match self.keyword {
            // The games of a `calc` begin in one column, and each relation stands just before it.
            Calc => self.column + CALC_WIDTH + 1 + STEP,
            In => self.column,
            _ => self.column + STEP,
        }
    }
}

/// Those that are not yet at their end, the innermost last.
#[derive(Default)]
pub struct Blocks {
    open: Vec<Block>,
    /// The line of the previous word, if that is `else`.
    else_line: Option<usize>,
}

/// The keyword that comes before this one in its block.
fn keyword_before(word: &Word) -> Option<Token> {
    match word.token? {
        Then => Some(If),
        Else => Some(Then),
        Where => Some(Choose),
        In => Some(Where),
        With => Some(Match),
        _ => None,
    }
}

fn ends_blocks(word: &Word) -> bool {
    let is_separator = matches!(word.token, Some(Comma | Bar | Colon | For | Provided));
    word.begins_statement || word.closes() || is_separator && word.role != Some(Role::NameComma)
}

impl Blocks {
    /// The place of the block that a keyword belongs to.
    fn own(&self, word: &Word, depth: usize) -> Option<usize> {
        let keyword = keyword_before(word)?;
        let mut blocks = self.open.iter().enumerate().rev().take_while(|(_, block)| block.depth == depth);
        blocks.find(|(_, block)| block.keyword == keyword).map(|(place, _)| place)
    }

    /// The indentation of a line that begins with `word`, if a block decides it.
    pub fn indent(&self, word: &Word, depth: usize, lines: &mut [Line]) -> Option<usize> {
        let own = self.own(word, depth).map(|place| &self.open[place]);
        let block = own.or(self.open.last()).filter(|block| block.depth == depth && !ends_blocks(word))?;
        if let Some(line) = block.anchor {
            lines[line].is_anchor = true;
        }
        Some(match word.role {
            Some(Role::Step) => (block.column + CALC_WIDTH).saturating_sub(word.width()),
            _ if own.is_some() && word.token != Some(Where) => block.column,
            _ => block.inside(),
        })
    }

    pub fn pass(&mut self, word: &Word, Position { depth, line, column, indent, margin }: Position) {
        let Some(keyword) = word.token else { return };
        let follows_else = self.else_line.take() == Some(line);
        if ends_blocks(word) {
            while self.open.pop_if(|block| block.depth == depth).is_some() {}
        }
        if let Some(place) = self.own(word, depth) {
            self.open.truncate(place + 1);
            self.open[place].keyword = keyword;
            self.else_line = (keyword == Else).then_some(line);
        }
        let outer = self.open.last().filter(|block| block.depth == depth);
        let (column, anchor) = match (keyword, outer) {
            (Calc | If | Choose | Match, _) if column == indent => (column, None),
            (If, Some(outer)) if follows_else => (outer.column, outer.anchor),
            (If | Choose, _) if column + STEP <= MOST_INDENT => (column, Some(line)),
            // One that follows other code counts as if it began the next line.
            (Calc | If | Choose | Match, Some(outer)) if outer.keyword != Calc => (outer.inside(), outer.anchor),
            (Calc | If | Choose | Match, _) => (margin, None),
            _ => return,
        };
        self.open.push(Block { keyword, depth, column, anchor });
    }
}
