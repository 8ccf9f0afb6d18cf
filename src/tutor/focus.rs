//! A term with one subterm picked out, and as much of the rest as there is room for.

use std::ops::Range;

use serde::Serialize;
use unicode_width::UnicodeWidthChar;

use crate::diagnostics::Wording;
use crate::print::{GAME_MARKS, Hypotheses, Key, Naming, TERM_MARKS, TermWriter};
use crate::text::harmless;
use crate::trusted::kernel::{Term, TermId, Terms};

/// A term as text, with a part of it picked out. Ranges count characters from 0.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Highlighted {
    /// The term. It is valid input unless `is_elided`.
    pub text: String,
    /// The subterm in question.
    pub subterm: Range<usize>,
    /// The game of that subterm, if it is a cut.
    pub cut_game: Option<Range<usize>>,
    /// Whether parts are left out, or written `…`.
    pub is_elided: bool,
}

impl Highlighted {
    /// The text in lines of at most `width` columns, as ranges of characters.
    pub fn lines(&self, width: usize) -> Vec<Range<usize>> {
        let characters: Vec<char> = self.text.chars().collect();
        let line =
            |start: usize| (start < characters.len()).then(|| start..start + line_end(&characters[start..], width));
        std::iter::successors(line(0), |last| line(last.end)).collect()
    }
}

/// Where the first line of some text ends: after a reply if it can, or else at a space.
fn line_end(text: &[char], room: usize) -> usize {
    let mut width = 0;
    let fitting = text.iter().take_while(|character| {
        width += character.width().unwrap_or(0);
        width <= room
    });
    let most = fitting.count().max(1);
    let spaces = || (most / 2..most).rev().filter(|&place| place > 0 && text[place] == ' ').map(|place| place + 1);
    if most >= text.len() {
        return text.len();
    }
    spaces().find(|&end| text[end - 2] == ',' || text[end] == '|').or(spaces().next()).unwrap_or(most)
}

/// Where a subterm is, relative to the one that is picked out.
#[derive(Clone, Copy, PartialEq)]
enum Role {
    /// On the path from the root to it, at this depth.
    OnPath(usize),
    Focus,
    /// Beside that path or beneath its end. This many more levels are written, and the rest is `…`.
    Aside(u32),
}

struct Focus<'a> {
    terms: &'a Terms,
    path: &'a [u32],
    /// The levels that are written beside the path, and beneath its end.
    levels: [u32; 2],
}

impl Naming for Focus<'_> {
    type Mark = (TermId, Role);

    fn name(&self, (term, place): Self::Mark) -> Option<&str> {
        (place == Role::Aside(0) && !self.terms.get(term).subterms().is_empty()).then_some("…")
    }

    fn term(&self, (term, _): Self::Mark) -> TermId {
        term
    }

    fn key(&self, _: Self::Mark, _: usize) -> Option<Key<'_>> {
        None
    }

    fn beneath(&self, (term, place): Self::Mark, child: usize) -> Option<Self::Mark> {
        let node = self.terms.get(term);
        let place = match place {
            Role::OnPath(depth) if self.path[depth] as usize == child => Role::OnPath(depth + 1),
            Role::OnPath(_) => Role::Aside(self.levels[0]),
            Role::Focus => Role::Aside(self.levels[1]),
            Role::Aside(_) if matches!(node, Term::Move { .. }) => place,
            Role::Aside(levels) => Role::Aside(levels.saturating_sub(1)),
        };
        Some((node.subterms()[child], place))
    }

    fn enter_focus(&self, (term, place): Self::Mark) -> Option<Self::Mark> {
        (place == Role::OnPath(self.path.len())).then_some((term, Role::Focus))
    }

    fn is_focus(&self, (_, place): Self::Mark) -> bool {
        place == Role::Focus
    }
}

impl Wording<'_> {
    /// `root` in about `room` characters, with the subterm at the end of `path` picked out.
    pub fn highlighted(&self, root: TermId, path: &[u32], hypotheses: Hypotheses, room: usize) -> Highlighted {
        const ALL: u32 = u32::MAX;
        let terms = self.env.kernel.terms();
        let subterm = crate::strategy::terms::along(terms, root, path)[path.len()];
        // Try less and less detail until it fits: first around the subterm, and then with the subterm alone.
        let in_context = [[ALL, ALL], [1, ALL], [0, ALL], [0, 2], [0, 1]].map(|levels| (root, path, levels));
        let alone = [ALL, 2, 1].map(|levels| (subterm, &[][..], [0, levels]));
        let mut marked = String::new();
        let fitting = in_context.into_iter().chain(alone).position(|(root, path, levels)| {
            let games = self.game_writer();
            let writer = TermWriter { games, hypotheses, naming: &Focus { terms, path, levels }, has_id: true };
            marked.clear();
            writer.inline(&mut marked, root, Some((root, Role::OnPath(0))), room).is_ok()
        });
        if fitting.is_none() {
            marked.push('…');
        }
        let (mut text, mut offsets) = (String::new(), [None; 4]);
        for (read, character) in marked.chars().enumerate() {
            match TERM_MARKS.iter().chain(&GAME_MARKS).position(|mark| mark.starts_with(character)) {
                Some(mark) => offsets[mark] = Some(read - offsets.iter().flatten().count()),
                None => text.push(harmless(character)),
            }
        }
        let length = text.chars().count();
        let range = |start: Option<usize>, end: Option<usize>| Some(start?..end.unwrap_or(length));
        let (subterm, cut_game) = (range(offsets[0], offsets[1]).unwrap_or(0..length), range(offsets[2], offsets[3]));
        Highlighted { text, subterm, cut_game, is_elided: fitting != Some(0) }
    }
}
