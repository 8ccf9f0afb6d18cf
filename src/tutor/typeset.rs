//! Rewrites as a person sets them out on a board: each line has only the part that changes.

use rustc_hash::FxHashSet;
use unicode_width::UnicodeWidthStr;

use super::focus::Highlighted;
use super::trace::{Height, Step, TRACE_DEFINITIONS, Trace};
use super::why::Explanation;
use crate::pictures::style::{Line, Span, Tone, formula, sentence, words};
use crate::pictures::{Document, Part, PictureFormat};

/// The reason for a longer result goes on the next line.
const WIDEST_BESIDE_REASON: usize = 48;

const INDENT: &str = "      ";

fn indented(indent: &str, line: impl IntoIterator<Item = Span>) -> Line {
    [words(Tone::Plain, indent)].into_iter().chain(line).collect()
}

fn definitions<'a>(indent: &'a str, definitions: &'a [String]) -> impl Iterator<Item = Line> + 'a {
    definitions.iter().enumerate().map(move |(place, definition)| {
        vec![
            words(Tone::Plain, format!("{indent}{}", if place == 0 { "where " } else { "  and " })),
            formula(Tone::Plain, definition),
        ]
    })
}

fn assumptions(rests_on: &[String]) -> Part {
    let line =
        (!rests_on.is_empty()).then(|| sentence(Tone::Warning, &format!("This rests on `{}`.", rests_on.join("`, `"))));
    Part::Notes(Vec::from_iter(line))
}

/// The rule's name, and how the height falls.
fn reason(step: &Step) -> Span {
    let height = match &step.height {
        None => String::new(),
        Some(Height { before, after }) => match &after[..] {
            [] => format!(", height {before} to nothing"),
            [after] => format!(", height {before} to {after}"),
            several => format!(", height {before} to at most {}", several.iter().max().unwrap_or(&0)),
        },
    };
    words(Tone::Cut, format!("by {}{height}", step.rule))
}

impl Trace {
    /// A paragraph for each run of steps at one place. A rule, or a remark, is spelled out only the first time.
    fn working(&self) -> Vec<Part> {
        let (mut paragraphs, mut said) = (Vec::<Vec<Line>>::new(), FxHashSet::default());
        for (number, step) in (1..).zip(&self.steps) {
            if !step.follows_on || paragraphs.is_empty() {
                let place = step.place.as_ref().map_or("   ".to_owned(), |place| format!("In {place}: "));
                let place = if step.place.is_none() && !paragraphs.is_empty() { "In the whole term: " } else { &place };
                paragraphs.push(vec![
                    sentence(Tone::Plain, &format!("{place} "))
                        .into_iter()
                        .chain([formula(Tone::Plain, &step.redex)])
                        .collect(),
                ]);
            }
            let lines = paragraphs.last_mut().expect("there is a paragraph");
            let mut line =
                vec![words(Tone::Plain, format!("{number:>2}. ")), formula(Tone::Plain, format!("⇒ {}", step.result))];
            if step.result.width() <= WIDEST_BESIDE_REASON {
                line.extend([
                    words(Tone::Plain, " ".repeat(18usize.saturating_sub(step.result.width()).max(4))),
                    reason(step),
                ]);
                lines.push(line);
            } else {
                lines.extend([line, indented(INDENT, [reason(step)])]);
            }
            lines.extend(definitions(INDENT, &step.definitions));
            if said.insert(&step.rule) {
                lines.push(indented(
                    INDENT,
                    [words(Tone::Muted, "The rule is "), formula(Tone::Muted, &step.rule_text)],
                ));
                if !step.is_hidden_move {
                    lines.push(indented(INDENT, sentence(Tone::Muted, &step.meaning)));
                }
            }
            if step.is_hidden_move {
                lines.push(indented(INDENT, sentence(Tone::Muted, &step.meaning)));
            } else if step.height.is_none() && said.insert(&step.measure) {
                lines.push(indented(INDENT, sentence(Tone::Muted, &step.measure)));
            }
        }
        paragraphs.into_iter().map(Part::Notes).collect()
    }

    /// As text, LaTeX, frames of beamer, Typst or SVG. A `fragment` goes into a document of yours.
    pub fn written_as(&self, format: PictureFormat, fragment: bool) -> String {
        let mut heading = vec![vec![formula(Tone::Plain, &self.statement)]];
        // The first step shows the term, if it rewrites the whole of it.
        if self.steps.first().is_none_or(|step| step.place.is_some()) {
            heading.push(indented("  ", [formula(Tone::Plain, format!("= {}", self.folded_start))]));
        }
        heading.extend(definitions("  ", &self.definitions));
        heading.extend(self.remark.iter().map(|remark| sentence(Tone::Plain, remark)));
        let terms = TRACE_DEFINITIONS.iter().filter(|_| !self.steps.is_empty()).map(|text| sentence(Tone::Plain, text));
        let end = self.end.lines().map(|line| indented("  ", [formula(Tone::Plain, line)]));
        let conclusion = [sentence(Tone::Plain, &self.conclusion())].into_iter().chain(end).collect();
        let mut parts = vec![Part::Notes(heading), Part::Notes(terms.collect())];
        parts.extend(self.working());
        parts.extend([Part::Unbroken(conclusion), assumptions(&self.rests_on)]);
        Document::of(&self.statement, parts).written_as(format, fragment)
    }

    /// A whole document for pdflatex or lualatex.
    pub fn to_latex(&self) -> String {
        self.written_as(PictureFormat::Latex, false)
    }

    /// A whole Typst document, which needs no package.
    pub fn to_typst(&self) -> String {
        self.written_as(PictureFormat::Typst, false)
    }
}

/// A term in which the part that is picked out has another colour.
fn picked_out(lead: &str, term: &Highlighted) -> Line {
    let part = |start: usize, end: usize| term.text.chars().take(end).skip(start).collect::<String>();
    let (start, end) = (term.subterm.start, term.subterm.end);
    indented(
        "    ",
        [
            formula(Tone::Plain, format!("{lead}{}", part(0, start))),
            formula(Tone::Cut, part(start, end)),
            formula(Tone::Plain, part(end, usize::MAX)),
        ],
    )
}

impl Explanation {
    /// What is to be said beneath the chain, if anything.
    pub fn remark(&self) -> Option<String> {
        if !self.equal {
            Some(if self.play.is_empty() { "They differ at once:" } else { "They differ after this play:" }.to_owned())
        } else if self.is_one_term {
            Some("They are one term, so there is nothing to rewrite.".to_owned())
        } else if self.length == 0 {
            let remark = "Their normal forms agree. The rewrites are not shown, because the proofs are circular or \
                          finding the rewrites needs more than `--max-saturation`.";
            Some(remark.to_owned())
        } else {
            let (shown, length) = (self.chain.len(), self.length);
            let remark =
                format!("Cut short: these are the first {shown} of {length} rewrites. Show more with `--limit N`.");
            (length > shown as u64).then_some(remark)
        }
    }

    /// As LaTeX or Typst. A `fragment` goes into a document of yours.
    pub fn written_as(&self, format: PictureFormat, fragment: bool) -> String {
        let verdict = if self.equal { "The same strategy for " } else { "Not the same strategy for " };
        let mut parts = vec![Part::Notes(vec![vec![words(Tone::Plain, verdict), formula(Tone::Plain, &self.sequent)]])];
        for (number, rewrite) in (1..).zip(&self.chain) {
            let direction = if rewrite.backwards { ", from right to left" } else { "" };
            let heading = vec![
                words(Tone::Plain, format!("{number}. {}{direction}: ", rewrite.rule)),
                formula(Tone::Muted, &rewrite.rule_text),
            ];
            parts.push(Part::Notes(vec![heading, picked_out("", &rewrite.before), picked_out("= ", &rewrite.after)]));
        }
        let play = (1..).zip(&self.play).map(|(number, turn)| format!("  {number}. {turn}"));
        let lines = self.remark().into_iter().chain(play).chain(self.difference.iter().map(|line| format!("  {line}")));
        parts.push(Part::Notes(lines.map(|line| vec![words(Tone::Plain, line.replace('`', ""))]).collect()));
        parts.push(assumptions(&self.rests_on));
        Document::of(&self.sequent, parts).written_as(format, fragment)
    }
}
