//! A table as text, as CSV and as a LaTeX document.

use std::fmt::Write;
use std::ops::Range;

use unicode_width::UnicodeWidthStr;

use super::result::ValueTable;
use crate::calculator::Measure;
use crate::pictures::latex;
use crate::syntax::one_line;

/// A page of LaTeX has a largest size, so a long or wide table is set in pieces.
const ROWS_IN_A_PIECE: usize = 100;
const CHARACTERS_ACROSS_A_PIECE: usize = 200;

/// A longer entry does not widen its column of text, which would pad every other row.
const WIDEST_COLUMN: usize = 80;

impl ValueTable {
    /// Columns of text under a heading, and then the conclusion.
    pub fn text(&self) -> String {
        let rows = self.cells(&self.title());
        let widths = widths(&rows);
        let mut text = String::new();
        for row in &rows {
            let mut line = String::new();
            for (cell, width) in row.iter().zip(&widths) {
                let padding = width.min(&WIDEST_COLUMN).saturating_sub(cell.width());
                let _ = write!(line, "{cell}{:padding$}  ", "");
            }
            text.extend([line.trim_end(), "\n"]);
        }
        text.extend(self.conclusion.iter().flat_map(|conclusion| [conclusion, "\n"]));
        text
    }

    /// A heading and the rows. The conclusion is the first cell of one more row.
    pub fn csv(&self) -> String {
        // The game is left out, as a spreadsheet might take it for a formula.
        let mut rows = self.cells(match self.of {
            Measure::Canon => "canon",
            Measure::Outcome => "outcome",
            Measure::Grundy => "grundy",
        });
        rows.extend(self.conclusion.clone().map(|conclusion| vec![conclusion]));
        let columns = rows[0].len();
        let mut writer = csv::Writer::from_writer(Vec::new());
        for mut row in rows {
            row.resize(columns, String::new());
            writer.write_record(row).expect("it is written to memory");
        }
        String::from_utf8(writer.into_inner().expect("it is written to memory")).expect("every cell is text")
    }

    /// A document for pdflatex.
    pub fn latex(&self) -> String {
        latex::cropped(self.latex_blocks())
    }

    /// The same tables, to go into a document of yours.
    pub fn latex_fragment(&self) -> String {
        latex::fragment(&self.latex_blocks().iter().map(|block| latex::fitted(block, [0.9, 0.7])).collect::<String>())
    }

    fn latex_blocks(&self) -> Vec<String> {
        let rows = self.cells(&self.title());
        let mut blocks = Vec::new();
        if self.axes.len() > 1 {
            blocks.push(format!("${}$", latex::formula(&self.title())));
        }
        for columns in pieces_across(&widths(&rows)) {
            let line = |row: &[String]| {
                let cells = row.iter().take(1).chain(row.iter().take(columns.end).skip(columns.start));
                cells.map(|cell| format!("${}$", latex::formula(cell))).collect::<Vec<_>>().join(" & ") + " \\\\\n"
            };
            for piece in rows[1..].chunks(ROWS_IN_A_PIECE) {
                let (layout, heading) = ("c".repeat(columns.len()), line(&rows[0]));
                let body: String = piece.iter().map(|row| line(row)).collect();
                blocks.push(format!("\\begin{{tabular}}[b]{{r|{layout}}}\n{heading}\\hline\n{body}\\end{{tabular}}"));
            }
        }
        blocks.extend(self.conclusion.as_deref().map(latex::text));
        blocks
    }

    fn title(&self) -> String {
        one_line(&self.game)
    }

    /// The heading, and then each row after its number. `title` stands above a single column.
    fn cells(&self, title: &str) -> Vec<Vec<String>> {
        let down = &self.axes[0];
        let heading: Vec<String> = match self.axes.get(1) {
            None => vec![down.name.clone(), title.to_owned()],
            Some(across) => {
                let numbers = (across.first..=across.last).take(self.values.len().max(1));
                [format!("{}\\{}", down.name, across.name)].into_iter().chain(numbers.map(|n| n.to_string())).collect()
            }
        };
        let rows = (down.first..=down.last).zip(self.values.chunks(heading.len() - 1));
        let rows = rows.map(|(number, values)| [&[number.to_string()], values].concat());
        [heading].into_iter().chain(rows).collect()
    }
}

fn widths(rows: &[Vec<String>]) -> Vec<usize> {
    let width = |column: usize| rows.iter().filter_map(|row| Some(row.get(column)?.width())).max().unwrap_or(0);
    (0..rows[0].len()).map(width).collect()
}

/// Runs of the columns after the first, each of which fits across a page unless it is a single one.
fn pieces_across(widths: &[usize]) -> Vec<Range<usize>> {
    let mut pieces: Vec<Range<usize>> = Vec::new();
    let mut used = 0;
    for (column, width) in widths.iter().map(|width| width + 2).enumerate().skip(1) {
        used += width;
        match pieces.last_mut() {
            Some(piece) if used <= CHARACTERS_ACROSS_A_PIECE => piece.end += 1,
            _ => {
                pieces.push(column..column + 1);
                used = width;
            }
        }
    }
    pieces
}
