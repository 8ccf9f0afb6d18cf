//! LaTeX: a derivation with ebproof, and any other drawing with TikZ.

mod document;
mod escape;
mod tikz;

use super::document::{Document, Part, Section};
use super::figures::Block;
use super::layout::is_stacked;
use super::scene::Scene;
use super::style::{Face, Line, Span, Tone, wrapped};

pub use document::{colour, cropped, fitted, fragment};
pub use escape::{formula, text, verbatim};

/// The share of a page's height that a drawing may take, and that of a slide's.
const ON_A_PAGE: f64 = 0.9;
const ON_A_SLIDE: f64 = 0.78;
const LEAST_ON_A_SLIDE: f64 = 0.22;

/// The share of a slide's height that a line of notes takes.
const LINE_ON_A_SLIDE: f64 = 0.065;
const LINES_ON_A_SLIDE: usize = 12;

pub(super) fn write(document: &Document, is_fragment: bool) -> String {
    let mut blocks = Vec::new();
    for section in &document.sections {
        let notes = section
            .shown()
            .map(|part| if let Part::Notes(lines) | Part::Unbroken(lines) = part { wrapped(lines).len() } else { 0 });
        // A frame has a title of its own, and larger type than those that are written here.
        let in_a_frame = share_beside(notes.sum::<usize>() + 1 + usize::from(section.title.is_some()));
        let title = section.title.iter().map(|title| format!(r"\textbf{{{}}}", text(title)));
        blocks.extend(title.map(|title| if is_fragment { format!("\\noindent{title}\\nopagebreak\n") } else { title }));
        for part in section.shown() {
            match part {
                Part::Notes(lines) | Part::Unbroken(lines) if is_fragment => blocks.push(paragraph(lines)),
                // Each block must fit a page, however many lines there are.
                Part::Notes(lines) | Part::Unbroken(lines) => {
                    blocks.extend(wrapped(lines).chunks(100).map(|lines| stacked('l', lines)))
                }
                _ if is_fragment => blocks.push(fitted(&drawing(part), [ON_A_PAGE, in_a_frame])),
                _ => blocks.push(drawing(part)),
            }
        }
    }
    if is_fragment { fragment(&blocks.join("\n")) } else { cropped(blocks) }
}

/// A frame of beamer for each drawing, with the notes around it.
pub(super) fn write_frames(document: &Document, is_fragment: bool) -> String {
    let frames: String = document.sections.iter().flat_map(frames).collect();
    if is_fragment { fragment(&frames) } else { document::slides(&frames) }
}

#[derive(Default)]
struct Frame<'a> {
    /// The notes above the drawing, and those below it.
    notes: [Vec<Line>; 2],
    drawing: Option<&'a Part>,
}

impl Frame<'_> {
    fn line_count(&self) -> usize {
        self.notes.iter().map(|lines| wrapped(lines).len()).sum()
    }
}

/// The share of a slide that is left for a drawing, beside so many lines of notes.
fn share_beside(lines: usize) -> f64 {
    (ON_A_SLIDE - LINE_ON_A_SLIDE * lines as f64).max(LEAST_ON_A_SLIDE)
}

/// A small drawing is enlarged, to be read from the back of a room.
fn projected(part: &Part, share: f64) -> String {
    fitted(&format!("\\scalebox{{1.4}}{{%\n{}}}", drawing(part)), [share; 2])
}

fn frames(section: &Section) -> Vec<String> {
    let title = section.title.as_ref().map_or(String::new(), |title| format!("\\frametitle{{{}}}\n", text(title)));
    let frame = |body: String| format!("\\begin{{frame}}\n{title}\\small\n{body}\\end{{frame}}\n\n");
    if let Some((part, notes)) = section.side_by_side() {
        let (picture, notes) = (projected(part, ON_A_SLIDE), paragraph(&notes));
        let columns = format!("\\column{{0.62\\textwidth}}\n{picture}\\column{{0.38\\textwidth}}\n{notes}");
        return vec![frame(format!("\\begin{{columns}}\n{columns}\\end{{columns}}\n"))];
    }
    let mut frames = vec![Frame::default()];
    for part in section.shown() {
        let lines = if let Part::Notes(lines) | Part::Unbroken(lines) = part { &lines[..] } else { &[] };
        if lines.is_empty() {
            let last = &frames[frames.len() - 1];
            if last.drawing.is_some() || 2 * last.line_count() > LINES_ON_A_SLIDE {
                frames.push(Frame::default());
            }
            frames.last_mut().expect("there is a frame").drawing = Some(part);
        }
        for line in lines {
            let last = &frames[frames.len() - 1];
            if last.line_count() >= LINES_ON_A_SLIDE / (1 + usize::from(last.drawing.is_some())) {
                frames.push(Frame::default());
            }
            let last = frames.last_mut().expect("there is a frame");
            last.notes[usize::from(last.drawing.is_some())].push(line.clone());
        }
    }
    let written = |own: &Frame| {
        let share = share_beside(own.line_count());
        let [above, below] =
            own.notes.each_ref().map(|lines| if lines.is_empty() { String::new() } else { paragraph(lines) });
        frame(above + &own.drawing.map(|part| projected(part, share)).unwrap_or_default() + &below)
    };
    frames.iter().map(written).collect()
}

/// Lines that LaTeX may break.
fn paragraph(lines: &[Line]) -> String {
    let lines: Vec<String> = lines.iter().map(line).collect();
    format!("{{\\raggedright\\noindent\n{}\\par}}\n", lines.join(" \\\\{}\n"))
}

/// Any part but notes, as one box.
fn drawing(part: &Part) -> String {
    match part {
        Part::Notes(lines) | Part::Unbroken(lines) => stacked('l', lines),
        Part::Tree(view, figure) => {
            let heading = figure.heading.as_ref().map_or(String::new(), |heading| format!("{heading}\\quad\n"));
            let root = &figure.root;
            heading + &if view.is_game_tree() { tikz::picture(&Scene::of_tree(*view, root)) } else { derivation(root) }
        }
        Part::Rewrite(trees) => {
            let [before, after] = trees.each_ref().map(derivation);
            match is_stacked(trees) {
                true => format!(
                    "\\begin{{tabular}}{{@{{}}c@{{}}}}\n{before} \\\\ \\noalign{{\\medskip}}\n$\\Downarrow$ \\\\ \\noalign{{\\medskip}}\n{after}\n\\end{{tabular}}"
                ),
                false => format!("{before}\n\\quad$\\Rightarrow$\\quad\n{after}"),
            }
        }
        Part::Diagram(scene) => tikz::picture(scene),
    }
}

fn span(span: &Span) -> String {
    let written = match span.face {
        Face::Words => text(&span.text).replace("  ", r"\hspace*{1em}"),
        Face::Formula | Face::Name => format!("${}$", formula(&span.text)),
        Face::Board => verbatim(&span.text),
    };
    match span.tone {
        Tone::Plain => written,
        Tone::Cut => format!(r"\textcolor{{{}}}{{\bfseries\boldmath {written}}}", colour(Tone::Cut)),
        tone => format!(r"\textcolor{{{}}}{{{written}}}", colour(tone)),
    }
}

fn line(line: &Line) -> String {
    line.iter().filter(|span| !span.text.is_empty()).map(span).collect()
}

/// Lines in one box, aligned as a column of `tabular` is by this letter.
fn stacked(alignment: char, lines: &[Line]) -> String {
    let rows = lines.iter().map(line).collect::<Vec<_>>().join(" \\\\{}\n");
    format!(r"\begin{{tabular}}[t]{{@{{}}{alignment}@{{}}}}{rows}\end{{tabular}}")
}

fn derivation(root: &Block) -> String {
    format!("\\begin{{prooftree}}[right label template=\\small\\inserttext]\n{}\\end{{prooftree}}", inferences(root, 1))
}

fn inferences(block: &Block, depth: usize) -> String {
    let (card, indent) = (&block.card, "  ".repeat(depth));
    let conclusion = match &card.lines[..] {
        [only] if matches!(only[..], [Span { face: Face::Formula, tone: Tone::Plain, .. }]) => formula(&only[0].text),
        [only] => format!(r"\mbox{{{}}}", line(only)),
        // Only a leaf has a line above its sequent, which must then stay on the line of its neighbours'.
        lines if card.rule.is_none() => stacked('c', lines).replacen("[t]", "[b]", 1),
        lines => stacked('c', lines),
    };
    let Some(rule) = &card.rule else { return format!("{indent}\\hypo{{{conclusion}}}\n") };
    let premises: String = block.children.iter().map(|premise| inferences(premise, depth + 1)).collect();
    let style = if card.tone == Tone::Cut { "[rule style=double]" } else { "" };
    format!("{premises}{indent}\\infer{style}{{{}}}[{{{}}}]{{{conclusion}}}\n", block.children.len(), line(rule))
}
