//! The few lines that a diagnostic shows, cut short where they are long, and drawn by codespan.

use std::ops::Range;

use codespan_reporting::diagnostic as codespan;
use codespan_reporting::files::{Error, Files};
use codespan_reporting::term::termcolor::Buffer;
use codespan_reporting::term::{self, Config};

use super::diagnostic::{Diagnostic, Location, Severity};
use crate::syntax::{FileId, Source, Sources, Span};
use crate::text::harmless;

/// A longer line is shown only around its labels' ends, to this many bytes on each side.
const LONGEST_LINE: usize = 200;
const CONTEXT: usize = 36;

/// A label over more lines is shown on its first.
const MOST_LINES: usize = 8;

pub fn locate(sources: &Sources, span: Span) -> Location {
    let source = sources.get(span.file);
    let ((line, column), (end_line, end_column)) =
        (source.line_and_column(span.range().start), source.line_and_column(span.range().end));
    Location { file: source.name.chars().map(harmless).collect(), line, column, end_line, end_column }
}

#[derive(Clone, Debug, Default)]
pub struct Excerpts {
    files: Vec<Excerpt>,
    /// For each label, its excerpt and its place there.
    labels: Vec<(usize, Range<usize>)>,
}

/// Lines of one file. Two blank ones stand for each gap, which codespan then draws as one.
#[derive(Clone, Debug, Default)]
struct Excerpt {
    name: String,
    text: String,
    /// Each line's start in `text`, and its number in the file.
    lines: Vec<(usize, usize)>,
    /// Each label's start in `text`, and its column in the file.
    columns: Vec<(usize, usize)>,
}

impl Excerpts {
    pub fn new(sources: &Sources, spans: &[Span]) -> Excerpts {
        let mut files: Vec<FileId> = Vec::new();
        for span in spans {
            if !files.contains(&span.file) {
                files.push(span.file);
            }
        }
        let mut excerpts = Excerpts { files: Vec::new(), labels: vec![(0, 0..0); spans.len()] };
        for (place, &file) in files.iter().enumerate() {
            let source = sources.get(file);
            let labels: Vec<usize> = (0..spans.len()).filter(|&label| spans[label].file == file).collect();
            let ranges: Vec<Range<usize>> =
                labels.iter().map(|&label| shown_part(source, spans[label].range())).collect();
            let (excerpt, placed) = Excerpt::new(source, &ranges);
            for (label, range) in labels.into_iter().zip(placed) {
                excerpts.labels[label] = (place, range);
            }
            excerpts.files.push(excerpt);
        }
        excerpts
    }

    pub fn render(&self, diagnostic: &Diagnostic, notes: Vec<String>, colour: bool) -> String {
        let severity = if diagnostic.severity == Severity::Error {
            codespan::Severity::Error
        } else {
            codespan::Severity::Warning
        };
        let labels = self.labels.iter().zip(&diagnostic.labels).enumerate().map(|(place, ((file, range), label))| {
            let style = if place == 0 { codespan::LabelStyle::Primary } else { codespan::LabelStyle::Secondary };
            codespan::Label::new(style, *file, range.clone()).with_message(&label.message)
        });
        let drawing = codespan::Diagnostic::new(severity)
            .with_code(diagnostic.code)
            .with_message(&diagnostic.message)
            .with_labels(labels.collect())
            .with_notes(notes);
        let mut buffer = if colour { Buffer::ansi() } else { Buffer::no_color() };
        match term::emit_to_write_style(&mut buffer, &Config::default(), self, &drawing) {
            Ok(()) => String::from_utf8_lossy(buffer.as_slice()).into_owned(),
            Err(_) => format!("{diagnostic}\n"),
        }
    }
}

fn shown_part(source: &Source, range: Range<usize>) -> Range<usize> {
    let first = source.line_at(range.start);
    if source.line_at(range.end) - first < MOST_LINES {
        return range;
    }
    range.start..source.line_range(first).map_or(range.end, |line| line.end)
}

impl Excerpt {
    /// The excerpt that shows these ranges, and where they are in it.
    fn new(source: &Source, ranges: &[Range<usize>]) -> (Excerpt, Vec<Range<usize>>) {
        let mut lines: Vec<usize> =
            ranges.iter().flat_map(|range| source.line_at(range.start)..=source.line_at(range.end)).collect();
        lines.sort_unstable();
        lines.dedup();
        let ends: Vec<usize> = ranges.iter().flat_map(|range| [range.start, range.end]).collect();
        let mut placed = vec![0; ends.len()];
        let mut excerpt = Excerpt { name: source.name.chars().map(harmless).collect(), ..Excerpt::default() };
        for line in lines {
            if excerpt.lines.last().is_some_and(|&(_, number)| number < line) {
                excerpt.lines.extend([(excerpt.text.len(), 0), (excerpt.text.len() + 1, 0)]);
                excerpt.text.push_str("\n\n");
            }
            excerpt.lines.push((excerpt.text.len(), line + 1));
            excerpt.push_line(&source.text, source.line_range(line).unwrap_or_default(), &ends, &mut placed);
        }
        let placed: Vec<Range<usize>> = placed.chunks(2).map(|pair| pair[0]..pair[1]).collect();
        let columns = placed.iter().zip(ranges).map(|(at, range)| (at.start, source.line_and_column(range.start).1));
        excerpt.columns = columns.collect();
        (excerpt, placed)
    }

    /// Copies the parts of a line that are near `ends`, and notes in `placed` where those land.
    fn push_line(&mut self, text: &str, line: Range<usize>, ends: &[usize], placed: &mut [usize]) {
        let mut anchors: Vec<usize> =
            ends.iter().copied().filter(|end| (line.start..=line.end).contains(end)).collect();
        if anchors.is_empty() {
            anchors.push(line.start);
        }
        anchors.sort_unstable();
        let reach = if line.len() <= LONGEST_LINE { LONGEST_LINE } else { CONTEXT };
        let boundary = |offset: usize| (offset..).find(|&offset| text.is_char_boundary(offset)).unwrap_or(offset);
        let mut next = line.start;
        for anchor in anchors {
            let (start, end) =
                (boundary(anchor.saturating_sub(reach).max(next)), boundary((anchor + reach).min(line.end)));
            if start > next {
                self.text.push('…');
            }
            for (offset, character) in text[start..end].char_indices().chain([(end - start, '\n')]) {
                let here = ends.iter().zip(placed.iter_mut()).filter(|(end, _)| **end == start + offset);
                here.for_each(|(_, place)| *place = self.text.len());
                if character != '\n' {
                    self.text.push(harmless(character));
                }
            }
            next = end;
        }
        self.text.push_str(if next < line.end { "…\n" } else { "\n" });
    }
}

impl<'a> Files<'a> for Excerpts {
    type FileId = usize;
    type Name = &'a str;
    type Source = &'a str;

    fn name(&'a self, file: usize) -> Result<&'a str, Error> {
        Ok(&self.files[file].name)
    }

    fn source(&'a self, file: usize) -> Result<&'a str, Error> {
        Ok(&self.files[file].text)
    }

    fn line_index(&'a self, file: usize, offset: usize) -> Result<usize, Error> {
        Ok(self.files[file].lines.partition_point(|&(start, _)| start <= offset) - 1)
    }

    fn line_number(&'a self, file: usize, line: usize) -> Result<usize, Error> {
        self.files[file].lines.get(line).map(|line| line.1).ok_or(Error::FileMissing)
    }

    fn column_number(&'a self, file: usize, _: usize, offset: usize) -> Result<usize, Error> {
        Ok(self.files[file].columns.iter().find(|column| column.0 == offset).map_or(1, |column| column.1))
    }

    fn line_range(&'a self, file: usize, line: usize) -> Result<Range<usize>, Error> {
        let Excerpt { lines, text, .. } = &self.files[file];
        let start = |line: usize| lines.get(line).map_or(text.len(), |line| line.0);
        Ok(start(line)..start(line + 1))
    }
}
