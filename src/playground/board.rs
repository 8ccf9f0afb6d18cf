//! A ruleset's drawing, as squares where it is a grid.

use serde::Serialize;

use crate::diagnostics::Wording;
use crate::trusted::game::GameId;

/// How many parts of a sum are drawn.
pub(super) const MOST_PARTS: usize = 12;

/// One square of a grid.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Square {
    /// Such as `b2`.
    pub name: String,
    /// What is on it, in the ruleset's letters.
    pub content: String,
    /// The last move that changed it, counted from 0 over both players' moves.
    pub changed_by: Option<usize>,
    /// Right's moves that would change it.
    pub moves: Vec<u64>,
}

/// A board within a game.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Board {
    /// The words that place it in the game, such as "part 2, negated". There are none if it is the whole game.
    pub place: String,
    /// The board as text.
    pub drawing: String,
    /// Its squares, row by row. There are none if it is no grid.
    pub rows: Vec<Vec<Square>>,
}

impl Board {
    pub(super) fn all(wording: &Wording, game: GameId) -> Vec<Board> {
        let parts = wording.env.kernel.games().summands(&game);
        let mut boards = Vec::new();
        for (number, &part) in (1..).zip(parts).take(MOST_PARTS) {
            for (sign, drawing) in wording.boards(part) {
                let place =
                    if parts.len() > 1 { format!("part {number}{sign}") } else { sign.trim_start_matches(", ").into() };
                boards.push(Board { place, rows: grid(&drawing).unwrap_or_default(), drawing });
            }
        }
        boards
    }
}

/// A grid is drawn with the names of its columns on the first line, and a number before each row.
fn grid(drawing: &str) -> Option<Vec<Vec<Square>>> {
    let mut lines = drawing.lines();
    let columns: Vec<&str> = lines.next()?.split_whitespace().collect();
    let row = |(number, line): (usize, &str)| {
        let words: Vec<&str> = line.split_whitespace().collect();
        let square = |(column, content): (&&str, &&str)| Square {
            name: format!("{column}{number}"),
            content: (*content).to_owned(),
            changed_by: None,
            moves: Vec::new(),
        };
        (words.len() == columns.len() + 1 && words[0] == number.to_string())
            .then(|| columns.iter().zip(&words[1..]).map(square).collect())
    };
    (1..).zip(lines).map(row).collect()
}

/// Calls `mark` on each square of `shown` that differs between the boards of two games.
pub(super) fn mark_changes(wording: &Wording, games: [GameId; 2], shown: &mut [Board], mark: impl Fn(&mut Square)) {
    let [before, after] = games.map(|game| Board::all(wording, game));
    let shape = |boards: &[Board]| -> Vec<Vec<usize>> {
        boards.iter().map(|board| board.rows.iter().map(Vec::len).collect()).collect()
    };
    // A board that has been split or has left the sum cannot be followed square by square.
    if shape(&before) != shape(shown) || shape(&after) != shape(shown) {
        return;
    }
    let [before, after] = [before, after].map(|boards| boards.into_iter().flat_map(|board| board.rows).flatten());
    let shown = shown.iter_mut().flat_map(|board| &mut board.rows).flatten();
    let changed = shown.zip(before.zip(after)).filter(|(_, (before, after))| before.content != after.content);
    changed.for_each(|(square, _)| mark(square));
}
