//! The marks of a class, as a table or as CSV.

use std::fmt::Write;

use serde::Serialize;
use unicode_width::UnicodeWidthStr;

use super::mark::{Grade, Mark, one_line};
use super::points::Points;
use super::sheet::Sheet;

const SYNTAX_CODES: [&str; 2] = ["[E0003]", "[E0004]"];

/// One row for each submission, and one column for each exercise.
#[derive(Clone, Debug, Serialize)]
pub struct Gradebook {
    exercises: Vec<String>,
    /// What each exercise is worth.
    points: Vec<Points>,
    out_of: Points,
    submissions: Vec<Row>,
    /// The files of a download that are nobody's.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    unclaimed: Vec<String>,
}

#[derive(Clone, Debug, Serialize)]
struct Row {
    name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<String>,
    /// There is none for work that could not be read or chosen.
    score: Option<Points>,
    marks: Vec<Mark>,
    /// What the teacher should look at.
    needs_teacher: Vec<String>,
}

impl Row {
    fn label(&self) -> String {
        self.id.as_ref().map_or_else(|| self.name.clone(), |id| format!("{} ({id})", self.name))
    }
}

impl Gradebook {
    /// A gradebook with no rows yet.
    pub fn new(sheet: &Sheet) -> Gradebook {
        let exercises = sheet.exercises().iter().map(|exercise| exercise.name().to_owned()).collect();
        let points: Vec<Points> =
            sheet.exercises().iter().map(|exercise| exercise.demands.points.unwrap_or(Points::ONE)).collect();
        let out_of = points.iter().copied().sum();
        Gradebook { exercises, points, out_of, submissions: Vec::new(), unclaimed: Vec::new() }
    }

    /// Adds a row, with a mark for each exercise in order.
    pub fn add(&mut self, name: &str, marks: Vec<Mark>) {
        self.add_student(name, None, marks, &[]);
    }

    /// The same for a student with an ID. `remarks` go on the list of what needs the teacher.
    pub fn add_student(&mut self, name: &str, id: Option<&str>, marks: Vec<Mark>, remarks: &[String]) {
        let unread = marks.first().filter(|_| marks.iter().all(|mark| mark.grade == Grade::Unreadable));
        let earned =
            marks.iter().zip(&self.points).filter(|(mark, _)| mark.grade == Grade::Ok).map(|(_, &points)| points);
        let score = unread.is_none().then(|| earned.sum());
        let mut needs_teacher: Vec<String> =
            unread.iter().flat_map(|mark| &mark.reason).map(|reason| format!("no score: {reason}")).collect();
        needs_teacher.extend(remarks.iter().map(|remark| one_line(remark)));
        for (grade, cause) in
            [(Grade::Limit, "reached a limit"), (Grade::Import, "needs a file that is not there, or is not allowed")]
        {
            let names = marks
                .iter()
                .zip(&self.exercises)
                .filter(|(mark, _)| mark.grade == grade)
                .map(|(_, name)| name.as_str());
            let names = names.collect::<Vec<_>>().join(", ");
            needs_teacher
                .extend((!names.is_empty()).then(|| format!("the answer to {names} {cause}, and got no points")));
        }
        let has_syntax_error = |mark: &&Mark| {
            mark.reason.as_ref().is_some_and(|reason| SYNTAX_CODES.iter().any(|code| reason.contains(code)))
        };
        let garbled = marks.iter().filter(has_syntax_error).count();
        if garbled > 1 && 2 * garbled >= marks.len() {
            needs_teacher
                .push(format!("{garbled} answers have syntax errors, so the file may have been damaged on its way"));
        }
        self.submissions.push(Row { name: one_line(name), id: id.map(one_line), score, marks, needs_teacher });
    }

    /// Notes a file of the download that belongs to no student.
    pub fn add_unclaimed(&mut self, file: &str) {
        self.unclaimed.push(one_line(file));
    }

    fn cells(&self, score: impl Fn(Option<Points>) -> String, cell: impl Fn(&Mark) -> String) -> Vec<Vec<String>> {
        let head = ["submission", "score"].map(str::to_owned).into_iter().chain(self.exercises.iter().cloned());
        let rows = self
            .submissions
            .iter()
            .map(|row| [row.label(), score(row.score)].into_iter().chain(row.marks.iter().map(&cell)).collect());
        std::iter::once(head.collect()).chain(rows).collect()
    }

    /// A word for each answer, then the reason for each that does not count, and then what needs the teacher.
    pub fn table(&self) -> String {
        let score = |score: Option<Points>| score.map_or("-".to_owned(), |score| format!("{score}/{}", self.out_of));
        let cells = self.cells(score, |mark| mark.grade.word().into());
        let width = |column: usize| cells.iter().filter_map(|row| Some(row.get(column)?.width())).max().unwrap_or(0);
        let widths: Vec<usize> = (0..cells[0].len()).map(width).collect();
        let mut text = String::new();
        for row in &cells {
            let padded =
                row.iter().zip(&widths).map(|(cell, width)| cell.clone() + &" ".repeat(width + 2 - cell.width()));
            text.extend([padded.collect::<String>().trim_end(), "\n"]);
        }
        let is_wanting = |row: &&Row| row.score.is_some() && row.marks.iter().any(|mark| mark.grade != Grade::Ok);
        for row in self.submissions.iter().filter(is_wanting) {
            let _ = writeln!(text, "\n{}", row.label());
            let is_shared = row.marks.len() > 1 && row.marks.iter().all(|mark| *mark == row.marks[0]);
            let labels = if is_shared { &["every exercise".to_owned()] } else { &self.exercises[..] };
            for (label, reason) in
                labels.iter().zip(&row.marks).filter_map(|(label, mark)| Some((label, mark.reason.as_ref()?)))
            {
                let _ = writeln!(text, "  {label}: {reason}");
            }
        }
        let needs = self.needs_teacher();
        if needs.is_empty() { text } else { format!("{text}\n{needs}") }
    }

    /// The list with which the table ends, or nothing if it is empty.
    pub fn needs_teacher(&self) -> String {
        let rows = self
            .submissions
            .iter()
            .flat_map(|row| row.needs_teacher.iter().map(|need| format!("  {}: {need}\n", row.label())));
        let unclaimed =
            self.unclaimed.iter().map(|file| format!("  {file}: this is in the download, and belongs to no student\n"));
        let list: String = rows.chain(unclaimed).collect();
        if list.is_empty() { list } else { format!("These need the teacher:\n{list}") }
    }

    /// Each cell is `ok`, or a grade and its reason. No cell can be taken for a formula.
    pub fn csv(&self) -> String {
        let cell = |mark: &Mark| match &mark.reason {
            Some(reason) => format!("{}: {reason}", mark.grade.word()),
            None => mark.grade.word().to_owned(),
        };
        written(self.cells(number, cell), csv::Terminator::Any(b'\n'))
    }

    /// Each student's name, ID and points, as CSV that Excel opens with its accents.
    pub fn spreadsheet(&self) -> String {
        let head =
            ["name", "ID", "points", "out of"].map(str::to_owned).into_iter().chain(self.exercises.iter().cloned());
        let mut rows: Vec<Vec<String>> = vec![head.chain(["needs the teacher".to_owned()]).collect()];
        for row in &self.submissions {
            let mut cells =
                vec![row.name.clone(), row.id.clone().unwrap_or_default(), number(row.score), self.out_of.to_string()];
            let earned = |(mark, points): (&Mark, &Points)| {
                if mark.grade == Grade::Ok { points.to_string() } else { "0".to_owned() }
            };
            cells.extend(
                row.marks.iter().zip(&self.points).map(|own| row.score.map(|_| earned(own)).unwrap_or_default()),
            );
            cells.push(row.needs_teacher.join(". "));
            rows.push(cells);
        }
        // Without a byte-order mark, Excel reads the file in the system's older encoding.
        format!("\u{FEFF}{}", written(rows, csv::Terminator::CRLF))
    }

    /// What the last student is told: the score, and each mark with its reason. `details` has more for each exercise.
    pub fn feedback(&self, details: &[String]) -> String {
        let Some(row) = self.submissions.last() else { return String::new() };
        let Some(score) = row.score else {
            let reason = row.marks.first().and_then(|mark| mark.reason.as_deref()).unwrap_or_default();
            return format!("{}: not marked yet\n\n{reason}\n", row.label());
        };
        let mut text = format!("{}: {score} of {} points\n", row.label(), self.out_of);
        for (((name, points), mark), details) in self.exercises.iter().zip(&self.points).zip(&row.marks).zip(details) {
            let _ = match &mark.reason {
                None => writeln!(text, "\n{name}: {points} of {points}"),
                Some(reason) => writeln!(text, "\n{name}: 0 of {points}, {}\n  {reason}", mark.grade.word()),
            };
            if !details.is_empty() {
                let _ = writeln!(text, "\n{}", details.trim_end());
            }
        }
        text
    }
}

fn number(points: Option<Points>) -> String {
    points.map(|points| points.to_string()).unwrap_or_default()
}

fn written(rows: Vec<Vec<String>>, terminator: csv::Terminator) -> String {
    let mut builder = csv::WriterBuilder::new();
    let mut writer =
        builder.flexible(true).quote_style(csv::QuoteStyle::NonNumeric).terminator(terminator).from_writer(Vec::new());
    for row in rows {
        writer.write_record(row.iter().map(|cell| inert(cell))).expect("it is written to memory");
    }
    String::from_utf8(writer.into_inner().expect("it is written to memory")).expect("every cell is text")
}

/// Puts an apostrophe before whatever a spreadsheet would run: at the start, or after a semicolon, where one that
/// splits there would start a cell in spite of the quotes.
fn inert(cell: &str) -> String {
    let is_formula =
        |part: &str| part.trim_start_matches([' ', '"']).starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    let parts = cell.split(';').map(|part| if is_formula(part) { format!("'{part}") } else { part.to_owned() });
    parts.collect::<Vec<_>>().join(";")
}
