//! The marks of a class, as a table or as CSV.

use std::fmt::Write;

use serde::Serialize;
use unicode_width::UnicodeWidthStr;

use super::mark::{Grade, Mark, one_line};
use super::sheet::Sheet;

/// One row for each submission, and one column for each exercise.
#[derive(Clone, Debug, Serialize)]
pub struct Gradebook {
    exercises: Vec<String>,
    submissions: Vec<Row>,
}

#[derive(Clone, Debug, Serialize)]
struct Row {
    name: String,
    score: usize,
    marks: Vec<Mark>,
}

impl Gradebook {
    /// A gradebook with no rows yet.
    pub fn new(sheet: &Sheet) -> Gradebook {
        let exercises = sheet.exercises().iter().map(|exercise| exercise.name().to_owned()).collect();
        Gradebook { exercises, submissions: Vec::new() }
    }

    /// Adds a row, with a mark for each exercise in order.
    pub fn add(&mut self, name: &str, marks: Vec<Mark>) {
        let score = marks.iter().filter(|mark| mark.grade == Grade::Ok).count();
        self.submissions.push(Row { name: one_line(name), score, marks });
    }

    fn cells(&self, score: impl Fn(usize) -> String, cell: impl Fn(&Mark) -> String) -> Vec<Vec<String>> {
        let head = ["submission", "score"].map(str::to_owned).into_iter().chain(self.exercises.iter().cloned());
        let rows = self
            .submissions
            .iter()
            .map(|row| [row.name.clone(), score(row.score)].into_iter().chain(row.marks.iter().map(&cell)).collect());
        std::iter::once(head.collect()).chain(rows).collect()
    }

    /// A word for each answer, and below the table the reason for each that does not count.
    pub fn table(&self) -> String {
        let cells = self.cells(|score| format!("{score}/{}", self.exercises.len()), |mark| mark.grade.word().into());
        let width = |column: usize| cells.iter().filter_map(|row| Some(row.get(column)?.width())).max().unwrap_or(0);
        let widths: Vec<usize> = (0..cells[0].len()).map(width).collect();
        let mut text = String::new();
        for row in &cells {
            let padded =
                row.iter().zip(&widths).map(|(cell, width)| cell.clone() + &" ".repeat(width + 2 - cell.width()));
            text.extend([padded.collect::<String>().trim_end(), "\n"]);
        }
        for row in self.submissions.iter().filter(|row| row.score < row.marks.len()) {
            let _ = writeln!(text, "\n{}", row.name);
            let is_shared = row.marks.len() > 1 && row.marks.iter().all(|mark| *mark == row.marks[0]);
            let labels = if is_shared { &["every exercise".to_owned()] } else { &self.exercises[..] };
            for (label, reason) in
                labels.iter().zip(&row.marks).filter_map(|(label, mark)| Some((label, mark.reason.as_ref()?)))
            {
                let _ = writeln!(text, "  {label}: {reason}");
            }
        }
        text
    }

    /// Each cell is `ok`, or a grade and its reason. No cell can be taken for a formula.
    pub fn csv(&self) -> String {
        let cell = |mark: &Mark| match &mark.reason {
            Some(reason) => format!("{}: {reason}", mark.grade.word()),
            None => mark.grade.word().to_owned(),
        };
        let mut writer =
            csv::WriterBuilder::new().flexible(true).quote_style(csv::QuoteStyle::NonNumeric).from_writer(Vec::new());
        for row in self.cells(|score| score.to_string(), cell) {
            writer.write_record(row.iter().map(|cell| inert(cell))).expect("it is written to memory");
        }
        String::from_utf8(writer.into_inner().expect("it is written to memory")).expect("every cell is text")
    }
}

/// Puts an apostrophe before whatever a spreadsheet would run: at the start, or after a semicolon, where one that
/// splits there would start a cell in spite of the quotes.
fn inert(cell: &str) -> String {
    let is_formula =
        |part: &str| part.trim_start_matches([' ', '"']).starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    let parts = cell.split(';').map(|part| if is_formula(part) { format!("'{part}") } else { part.to_owned() });
    parts.collect::<Vec<_>>().join(";")
}
