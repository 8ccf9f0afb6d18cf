//! A checked file, kept for questions about its parts.

use super::{Cursor, Outline};
use crate::check::{Hole, holes};
use crate::diagnostics::{Diagnostic, Location, Problem, Wording};
use crate::elaborate::{Program, TermError};
use crate::engine::Engine;
use crate::environment::{Annotation, Status};
use crate::syntax::{Input, Span};
use crate::trusted::kernel::Sequent;
use crate::tutor::hint_theorem::{TheoremHole, theorem_holes};

/// A checked file. The engine's limits hold for the check and all later questions together.
pub struct Analysis<'a> {
    pub(super) engine: &'a Engine,
    pub(super) outline: Outline,
    pub(super) program: Program,
    /// What elaboration found out about the terms and games of the main file.
    pub(super) annotations: Vec<(Span, Annotation)>,
    pub(super) holes: Vec<Hole>,
    pub(super) theorem_holes: Vec<TheoremHole>,
    /// Each dituple that lacks replies, with its goal.
    pub(super) unanswered: Vec<(Span, Sequent)>,
    /// Where the mistakes are. Holes and limits do not count.
    pub(super) mistakes: Vec<Option<Span>>,
}

pub fn analyze<'a>(engine: &'a Engine, input: &Input) -> Analysis<'a> {
    let mut program = engine.program();
    program.options.keeps_annotations = true;
    let mut program = engine.load_into(program, input);
    engine.review(&mut program);
    let mut annotations = program.take_annotations();
    annotations.retain(|(span, _)| Some(span.file) == program.main_file);
    let unanswered = (program.diagnostics.mistakes.iter())
        .filter(|mistake| matches!(mistake.problem.get(), Some(TermError::MissingReplies { .. })))
        .filter_map(|mistake| Some((mistake.span?, mistake.place.as_ref()?.goal)))
        .filter(|(span, _)| Some(span.file) == program.main_file)
        .collect();
    let mistakes = mistakes(&program);
    let (holes, theorem_holes) = (holes(&program), theorem_holes(&program));
    Analysis {
        engine,
        outline: engine.outline(input),
        program,
        annotations,
        holes,
        theorem_holes,
        unanswered,
        mistakes,
    }
}

pub(super) fn mistakes(program: &Program) -> Vec<Option<Span>> {
    let wrong = program.diagnostics.mistakes.iter().filter(|mistake| mistake.problem.status() >= Status::Rejected);
    wrong.map(|mistake| mistake.span).collect()
}

/// Whether more work might have settled this.
pub(super) fn is_unsettled(problem: &Problem) -> bool {
    problem.status() == Status::Incomplete && !problem.is_hole()
}

impl Analysis<'_> {
    /// The names of the same file.
    pub fn outline(&mut self) -> &mut Outline {
        &mut self.outline
    }

    /// Takes what was left undecided out of the diagnostics, and says where it is. This suits a first look that a
    /// longer check will follow.
    pub fn take_unsettled(&mut self) -> Vec<Location> {
        let unsettled = self.program.diagnostics.mistakes.extract_if(.., |mistake| is_unsettled(&mistake.problem));
        let spans: Vec<Span> = unsettled.filter_map(|mistake| mistake.span).collect();
        let wording = self.wording();
        spans.into_iter().map(|span| wording.locate(span)).collect()
    }

    /// Takes out what [`Engine::check`] would report.
    pub fn take_diagnostics(&mut self) -> Vec<Diagnostic> {
        self.program.take_diagnostics(false)
    }

    pub(super) fn wording(&mut self) -> Wording<'_> {
        self.program.wording(false)
    }

    /// The cursor's place in the main file. Each question starts here, so it also renews the budget.
    pub(super) fn begin_at(&self, cursor: Cursor) -> Option<usize> {
        self.program.kernel.budget().renew();
        Some(cursor.offset_in(self.program.sources.get(self.program.main_file?)))
    }

    /// A span of the outline's main file, as a span of the program's. The two may number their files differently.
    pub(super) fn own(&self, span: Span) -> Span {
        Span::new(self.program.main_file.unwrap_or(span.file), span.range())
    }

    pub(super) fn annotations_at(&self, span: Span) -> impl Iterator<Item = Annotation> {
        self.annotations.iter().filter(move |(at, _)| *at == span).map(|&(_, annotation)| annotation)
    }

    /// What the subterm at `span` must prove, once for each different goal.
    pub(super) fn goals_at(&self, span: Span) -> Vec<Sequent> {
        let goals = self.annotations_at(span).filter_map(|annotation| match annotation {
            Annotation::Goal(goal) => Some(goal),
            _ => None,
        });
        goals.collect::<indexmap::IndexSet<_>>().into_iter().collect()
    }
}
