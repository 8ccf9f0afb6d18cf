//! Rectangular boards, packed two bits to a cell.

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
}

/// Each cell holds its position in the ruleset's alphabet, so 0 is an empty cell.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Grid {
    rows: u16,
    columns: u16,
    words: Box<[u64]>,
}

impl Grid {
    pub fn empty(rows: u64, columns: u64) -> Result<Grid, BoardError> {
        if rows.max(1).saturating_mul(columns.max(1)) > MOST_CELLS as u64 {
            return Err(BoardError::TooLarge);
        }
        let words = vec![0; ((rows * columns) as usize).div_ceil(CELLS_PER_WORD)].into();
        Ok(Grid { rows: rows as u16, columns: columns as u16, words })
    }

    /// Reads rows separated by `|`.
    pub fn parse(text: &str, alphabet: &'static str) -> Result<Grid, BoardError> {
        if let Some((offset, cell)) = text.char_indices().find(|&(_, c)| c != '|' && !alphabet.contains(c)) {
            return Err(BoardError::UnknownCell { cell, offset, alphabet });
        }
        let rows: Vec<&str> = text.split('|').collect();
        let expected = rows[0].len();
        if let Some(row) = rows.iter().position(|row| row.len() != expected) {
            return Err(BoardError::Ragged { row, length: rows[row].len(), expected });
        }
        let mut grid = Grid::empty(rows.len() as u64, expected as u64)?;
        for (cell, content) in text.chars().filter_map(|c| alphabet.find(c)).enumerate() {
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

    pub fn below(&self, cell: usize) -> Option<usize> {
        Some(cell + self.columns()).filter(|below| self.cells().contains(below))
    }

    pub fn right_of(&self, cell: usize) -> Option<usize> {
        Some(cell + 1).filter(|next| !next.is_multiple_of(self.columns()))
    }

    /// The text that [`Grid::parse`] reads.
    pub fn spell(&self, alphabet: &str) -> String {
        let letter = |cell| char::from(alphabet.as_bytes()[usize::from(self.get(cell))]);
        let row = |row: usize| (0..self.columns()).map(|column| letter(row * self.columns() + column)).collect();
        (0..self.rows()).map(row).collect::<Vec<String>>().join("|")
    }
}
