//! A trace as a document for LaTeX or Typst.

use super::focus::Highlighted;
use super::trace::{Step, TRACE_DEFINITIONS, Trace};
use crate::pictures::{latex, typst};

/// Characters of a term in one line of a page.
const LINE_WIDTH: usize = 110;

struct Markup {
    text: fn(&str) -> String,
    formula: fn(&str) -> String,
    strong: fn(String) -> String,
    /// Set the redex and the game of its cut apart, by a line and a box as well as by colour.
    redex: fn(String) -> String,
    game: fn(String) -> String,
    /// Stacks lines into a block.
    block: fn(Vec<String>) -> String,
    document: fn(Vec<String>) -> String,
}

const LATEX: Markup = Markup {
    text: latex::text,
    formula: |source| format!("${{}}{}{{}}$", latex::formula(source)),
    strong: |words| format!("\\textbf{{{words}}}"),
    redex: |formula| format!("\\textcolor{{forleft}}{{\\underline{{\\vphantom{{$|$}}{formula}}}}}"),
    game: |formula| format!("\\textcolor{{cut}}{{\\setlength{{\\fboxsep}}{{1pt}}\\fbox{{{formula}}}}}"),
    block: |lines| format!("\\lines[l]{{{}}}", lines.join(" \\\\[2pt]\n")),
    document: |blocks| latex::document("", blocks),
};

const TYPST: Markup = Markup {
    text: typst::text,
    formula: typst::formula,
    strong: |words| format!("#strong[{words}];"),
    redex: |formula| format!("#text(fill: forleft, box(stroke: (bottom: 0.5pt + forleft))[{formula}]);"),
    game: |formula| format!("#text(fill: cut, box(stroke: 0.5pt + cut, inset: (x: 2pt))[{formula}]);"),
    block: |lines| format!("#lines(left, [{}])", lines.join("],\n  [")),
    document: |blocks| typst::document("", blocks),
};

impl Markup {
    fn term(&self, lead: &str, term: &Highlighted) -> Vec<String> {
        let characters: Vec<char> = term.text.chars().collect();
        let is_in_redex = |place: usize| term.subterm.contains(&place);
        let is_in_game = |place: usize| term.cut_game.as_ref().is_some_and(|game| game.contains(&place));
        let lines = term.lines(LINE_WIDTH).into_iter().map(|line| {
            let places: Vec<usize> = line.collect();
            let runs = places.chunk_by(|&a, &b| is_in_redex(a) == is_in_redex(b) && is_in_game(a) == is_in_game(b));
            let runs = runs.map(|run| {
                let formula = (self.formula)(&run.iter().map(|&place| characters[place]).collect::<String>());
                if is_in_game(run[0]) {
                    (self.game)(formula)
                } else if is_in_redex(run[0]) {
                    (self.redex)(formula)
                } else {
                    formula
                }
            });
            runs.collect::<String>()
        });
        lines
            .enumerate()
            .map(|(number, line)| if number == 0 && !lead.is_empty() { (self.formula)(lead) + &line } else { line })
            .collect()
    }

    fn whole(&self, heading: String, term: &str) -> String {
        (self.block)([vec![heading], self.term("", &Highlighted::plain(term))].concat())
    }

    fn step(&self, number: usize, step: &Step) -> String {
        let heading = (self.strong)((self.text)(&format!("{number}. {}", step.rule)));
        let words = [&step.meaning, &step.measure].map(|sentence| (self.text)(sentence));
        (self.block)([vec![heading], self.term("", &step.before), self.term("⇒ ", &step.after), words.into()].concat())
    }

    fn trace(&self, trace: &Trace) -> String {
        let steps = (1..).zip(&trace.steps).map(|(number, step)| self.step(number, step));
        let (start, end) = (
            self.whole((self.formula)(&trace.statement), &trace.start),
            self.whole((self.text)(&trace.conclusion()), &trace.end),
        );
        let definitions = (!trace.steps.is_empty()).then(|| (self.block)(TRACE_DEFINITIONS.map(self.text).into()));
        (self.document)([start].into_iter().chain(definitions).chain(steps).chain([end]).collect())
    }
}

impl Trace {
    /// A whole document for pdflatex.
    pub fn to_latex(&self) -> String {
        LATEX.trace(self)
    }

    /// A whole Typst document, which needs no package.
    pub fn to_typst(&self) -> String {
        TYPST.trace(self)
    }
}
