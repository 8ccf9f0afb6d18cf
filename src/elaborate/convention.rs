//! Fixes a program's convention, and places what the kernel's side conditions refuse.

use super::errors::files::FileError;
use super::file::File;
use super::program::Program;
use super::terms::{Plan, Stop, Task, TermElaborator, mistake_in};
use super::warnings::ArgumentWarning;
use crate::diagnostics::{Explain, Mistake, Problem};
use crate::environment::Defect;
use crate::syntax::tree::StatementSyntax;
use crate::syntax::{self, Content, Files, Input, Sources, Span};
use crate::trusted::game::Convention;
use crate::trusted::kernel::SideConditions;

impl File {
    /// Each `convention` statement, with what it names.
    fn conventions(&self) -> impl Iterator<Item = (Span, Option<Convention>)> {
        self.tree.statements.iter().filter_map(|statement| {
            let StatementSyntax::Convention(words) = &statement.syntax else { return None };
            let words: Vec<_> = words.iter().map(|&word| self.name(word)).collect();
            let named = match words.iter().map(|word| &**word).collect::<Vec<_>>()[..] {
                ["normal"] => Some(Convention::Normal),
                ["misere" | "misère"] => Some(Convention::Misere),
                ["misere" | "misère", "dicot"] => Some(Convention::Dicot),
                ["misere" | "misère", "dead_ending"] => Some(Convention::DeadEnding),
                _ => None,
            };
            Some((statement.extent.span, named))
        })
    }

    /// A warning, if the file states another convention than the one in use.
    pub fn unused_convention(&self, in_use: Convention) -> Option<Mistake> {
        let (span, stated) = self.conventions().next()?;
        Some(ArgumentWarning::UnusedConvention(stated.filter(|&stated| stated != in_use)?).at(span))
    }

    /// The convention that the file states, if it agrees with itself and with what is `demanded`.
    pub fn read_convention(&mut self, demanded: Option<Convention>, mistakes: &mut Vec<Mistake>) -> Option<Convention> {
        let (mut fixed, before) = (demanded.map(|convention| (convention, None)), mistakes.len());
        for (span, named) in self.conventions() {
            let Some(stated) = named else {
                mistakes.push(FileError::UnknownConvention.at(span));
                continue;
            };
            let (other, at) = *fixed.get_or_insert((stated, Some(span)));
            if other != stated {
                mistakes.push(FileError::ConventionsClash { stated, other, at }.at(span));
            }
        }
        if mistakes.len() > before {
            self.convention = Defect::Blocked(None);
        }
        fixed.map(|(convention, _)| convention)
    }
}

impl Program {
    /// Takes the main file's convention before the files that come ahead of it are checked. Its mistakes can wait.
    pub(super) fn foresee_convention(&mut self, files: &dyn Files, main: &Input) {
        let (Ok(bytes), mut sources) = (main.read(files, self.options.limits.file_size), Sources::default()) else {
            return;
        };
        let id = sources.add("", &bytes).0;
        let text = sources.get(id).text.clone();
        if syntax::token_past(&text, self.options.limits.tokens).is_some() {
            return;
        }
        let (tree, errors) = syntax::parse(id, &text, Content::Statements);
        if let Some(convention) =
            File::new(id, text, tree, errors).read_convention(self.options.convention, &mut Vec::new())
        {
            self.kernel.adopt(convention);
        }
    }

    /// Refuses `what` unless this is normal play.
    pub fn expect_normal_play(&self, what: &'static str) -> Result<(), Problem> {
        if self.convention().is_misere() { Err(FileError::NormalPlayOnly(what).into()) } else { Ok(()) }
    }
}

impl TermElaborator<'_, '_> {
    /// Plans a subterm, unless a side condition of misère play fails at it.
    pub fn plan_under_convention(&mut self, task: Task, children: &mut Vec<Task>) -> Result<Plan, Stop> {
        if !self.games().convention().is_misere() {
            return self.plan(task, children);
        }
        let (span, height) = (self.node(task.term).span, children.len());
        if let Some(error) = mistake_in(SideConditions::new(self.games()).in_universe(task.goal))? {
            return self.fail(span, Problem::from(error), task.goal);
        }
        let plan = self.plan(task, children)?;
        if let Plan::Node(node) = &plan
            && let Some(error) = mistake_in(SideConditions::new(self.games()).check(node, task.goal))?
        {
            children.truncate(height);
            return self.fail(span, Problem::from(error), task.goal);
        }
        Ok(plan)
    }
}
