//! Fixes a program's convention, and places what the kernel's side conditions refuse.

use super::files::{Files, Input};
use super::mistake::{Mistake, Problem};
use super::program::{Program, Standing};
use super::statement::File;
use super::terms::{Plan, Stop, Strategist, Task, judged};
use crate::game::Convention;
use crate::kernel::proviso;
use crate::syntax::tree::StatementSyntax;
use crate::syntax::{self, Content, Sources, Span};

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

    /// The convention that the file states, if it agrees with itself and with what is `demanded`.
    pub fn read_convention(&mut self, demanded: Option<Convention>, mistakes: &mut Vec<Mistake>) -> Option<Convention> {
        let (mut fixed, before) = (demanded.map(|convention| (convention, None)), mistakes.len());
        for (span, named) in self.conventions() {
            let Some(stated) = named else {
                mistakes.push(Problem::UnknownConvention.at(span));
                continue;
            };
            let (other, at) = *fixed.get_or_insert((stated, Some(span)));
            mistakes.extend((other != stated).then(|| Problem::ConventionsClash { stated, other, at }.at(span)));
        }
        if mistakes.len() > before {
            self.convention = Standing::Blocked(None);
        }
        fixed.map(|(convention, _)| convention)
    }
}

impl Program {
    pub fn convention(&self) -> Convention {
        self.kernel.games.convention()
    }

    /// Takes the main file's convention before the files that come ahead of it are checked. Its mistakes can wait.
    pub(super) fn foresee_convention(&mut self, files: &dyn Files, main: &Input) {
        let (Ok(bytes), mut sources) = (main.read(files, self.limits.file_size), Sources::default()) else { return };
        let id = sources.add("", &bytes).0;
        let text = sources.get(id).text.clone();
        if syntax::token_past(&text, self.limits.tokens).is_some() {
            return;
        }
        let (tree, errors) = syntax::parse(id, &text, Content::Statements);
        if let Some(convention) = File::new(id, text, tree, errors).read_convention(self.demanded, &mut Vec::new()) {
            self.kernel.adopt(convention);
        }
    }

    /// Refuses `what` unless this is normal play.
    pub fn expect_normal_play(&self, what: &'static str) -> Result<(), Problem> {
        if self.convention().is_misere() { Err(Problem::NormalPlayOnly(what)) } else { Ok(()) }
    }
}

impl Strategist<'_, '_> {
    /// Plans a subterm, unless a side condition of misère play fails at it.
    pub fn plan_under_convention(&mut self, task: Task, children: &mut Vec<Task>) -> Result<Plan, Stop> {
        if !self.games().convention().is_misere() {
            return self.plan(task, children);
        }
        let (span, height) = (self.node(task.term).span, children.len());
        if let Err(fault) = judged(proviso::in_universe(self.games(), task.goal))? {
            return self.fail(span, Problem::KernelRefuses(fault), task.goal);
        }
        let plan = self.plan(task, children)?;
        if let Plan::Node(node) = &plan
            && let Err(fault) = judged(proviso::side_conditions(self.games(), node, task.goal))?
        {
            children.truncate(height);
            return self.fail(span, Problem::KernelRefuses(fault), task.goal);
        }
        Ok(plan)
    }
}
