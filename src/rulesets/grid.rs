//! Rectangular boards, packed two bits to a cell.

use smallvec::{SmallVec, smallvec};

use crate::trusted::game::Player;

/// The largest board. A position's options are all made at once, which bounds what a move may cost.
pub const MOST_CELLS: usize = 1600;

const CELLS_PER_WORD: usize = 32;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum BoardError {
    /// The `row`, counted from 0, has `length` cells where the first has `expected`.
    Ragged {
        row: usize,
        length: usize,
        expected: usize,
    },
    /// `offset` is in bytes from the start of the board's text.
    UnknownCell {
        cell: char,
        offset: usize,
        alphabet: &'static str,
    },
    TooLarge,
    /// The cells are known, but the rules allow no such position, for this reason.
    Illegal(String),
}

pub const EMPTY: u8 = 0;

/// The alphabet of a board with each player's stones, and with cells that nobody may use.
pub const STONES: &str = ".XO#";
pub const BLOCKED: u8 = 3;

/// What a player's piece is in a cell: alphabets list an empty cell, then Left's piece, then Right's.
pub fn piece(player: Player) -> u8 {
    player as u8 + 1
}

/// Each cell holds its position in the ruleset's alphabet, so 0 is an empty cell.
#[derive(Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Grid {
    rows: u16,
    columns: u16,
    words: SmallVec<[u64; 2]>,
}

impl Grid {
    pub fn empty(rows: u64, columns: u64) -> Result<Grid, BoardError> {
        if rows.max(1).saturating_mul(columns.max(1)) > MOST_CELLS as u64 {
            return Err(BoardError::TooLarge);
        }
        Ok(Grid::filled(rows as usize, columns as usize, EMPTY))
    }

    /// The size must be that of a board that exists, or smaller.
    pub fn filled(rows: usize, columns: usize, content: u8) -> Grid {
        let word = u64::MAX / 3 * u64::from(content);
        let (whole, rest) = (rows * columns / CELLS_PER_WORD, rows * columns % CELLS_PER_WORD);
        let mut words = smallvec![word; whole];
        if rest > 0 {
            SmallVec::push(&mut words, word & ((1 << (2 * rest)) - 1));
        }
        Grid { rows: rows as u16, columns: columns as u16, words }
    }

    /// Reads rows separated by `|`, in either case.
    pub fn parse(text: &str, alphabet: &'static str) -> Result<Grid, BoardError> {
        let content_of = |letter: char| alphabet.find(|known: char| known.eq_ignore_ascii_case(&letter));
        if let Some((offset, cell)) = text.char_indices().find(|&(_, c)| c != '|' && content_of(c).is_none()) {
            return Err(BoardError::UnknownCell { cell, offset, alphabet });
        }
        let rows: Vec<&str> = text.split('|').collect();
        let expected = rows[0].len();
        if let Some(row) = rows.iter().position(|row| row.len() != expected) {
            return Err(BoardError::Ragged { row, length: rows[row].len(), expected });
        }
        let mut grid = Grid::empty(rows.len() as u64, expected as u64)?;
        for (cell, content) in text.chars().filter_map(content_of).enumerate() {
            grid.set(cell, content as u8);
        }
        Ok(grid)
    }

    pub fn rows(&self) -> usize {
        self.rows.into()
    }

    pub fn columns(&self) -> usize {
        self.columns.into()
    }

    /// Every cell, row by row.
    pub fn cells(&self) -> std::ops::Range<usize> {
        0..self.rows() * self.columns()
    }

    pub fn get(&self, cell: usize) -> u8 {
        (self.words[cell / CELLS_PER_WORD] >> (cell % CELLS_PER_WORD * 2) & 3) as u8
    }

    pub fn set(&mut self, cell: usize, content: u8) {
        let (word, shift) = (&mut self.words[cell / CELLS_PER_WORD], cell % CELLS_PER_WORD * 2);
        *word = *word & !(3 << shift) | u64::from(content) << shift;
    }

    /// The cells with this content, row by row.
    pub fn holding(&self, content: u8) -> impl Iterator<Item = usize> {
        self.cells().filter(move |&cell| self.get(cell) == content)
    }

    /// The cells after this one in a straight line, by so many rows and columns at a step.
    pub fn ray(&self, cell: usize, [down, across]: [isize; 2]) -> impl Iterator<Item = usize> + use<> {
        let (rows, columns) = (self.rows(), self.columns());
        let next = move |&[row, column]: &[usize; 2]| {
            let (row, column) = (row.checked_add_signed(down)?, column.checked_add_signed(across)?);
            (row < rows && column < columns).then_some([row, column])
        };
        let places = std::iter::successors(next(&[cell / columns, cell % columns]), next);
        places.map(move |[row, column]| row * columns + column)
    }

    pub fn below(&self, cell: usize) -> Option<usize> {
        Some(cell + self.columns()).filter(|below| self.cells().contains(below))
    }

    pub fn right_of(&self, cell: usize) -> Option<usize> {
        Some(cell + 1).filter(|next| !next.is_multiple_of(self.columns()))
    }

    /// The cells above, to the left, to the right and below, as far as the board has them.
    pub fn neighbours(&self, cell: usize) -> impl Iterator<Item = usize> + use<> {
        let left = (!cell.is_multiple_of(self.columns())).then(|| cell - 1);
        [cell.checked_sub(self.columns()), left, self.right_of(cell), self.below(cell)].into_iter().flatten()
    }

    /// This board with some cells changed.
    pub fn with(&self, changes: &[(usize, u8)]) -> Grid {
        let mut grid = self.clone();
        for &(cell, content) in changes {
            grid.set(cell, content);
        }
        grid
    }

    /// `b3` for the second column of the third row from the top.
    pub fn cell_name(&self, cell: usize) -> String {
        format!("{}{}", column_name(cell % self.columns()), cell / self.columns() + 1)
    }

    /// `a1-b1` for a piece that goes from a1 to b1.
    pub fn step_name(&self, from: usize, to: usize) -> String {
        format!("{}-{}", self.cell_name(from), self.cell_name(to))
    }

    /// The board with its columns' letters and its rows' numbers.
    pub fn draw(&self, alphabet: &str) -> String {
        let (margin, width) = (self.rows().to_string().len(), column_name(self.columns().saturating_sub(1)).len());
        let line = |label: String, cells: Vec<String>| {
            cells.iter().fold(format!("{label:>margin$}"), |line, cell| format!("{line} {cell:>width$}"))
        };
        let text = self.spell(alphabet);
        let rows = (1..)
            .zip(text.split('|'))
            .map(|(number, row)| line(format!("{number}"), row.chars().map(String::from).collect()));
        let heading = line(String::new(), (0..self.columns()).map(column_name).collect());
        std::iter::once(heading).chain(rows).collect::<Vec<_>>().join("\n")
    }

    /// The text that [`Grid::parse`] reads.
    pub fn spell(&self, alphabet: &str) -> String {
        let letter = |cell| char::from(alphabet.as_bytes()[usize::from(self.get(cell))]);
        let row = |row: usize| (0..self.columns()).map(|column| letter(row * self.columns() + column)).collect();
        (0..self.rows()).map(row).collect::<Vec<String>>().join("|")
    }
}

/// `a` to `z`, then `aa`.
fn column_name(column: usize) -> String {
    let letter = char::from(b'a' + (column % 26) as u8);
    if column < 26 { letter.into() } else { format!("{}{letter}", column_name(column / 26 - 1)) }
}
