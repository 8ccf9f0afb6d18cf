//! The steps so far as a reduction: an `assert` that can be added to the file.

use std::fmt::Write;

use unicode_width::UnicodeWidthStr;

use super::rewriter::Rewriter;
use crate::check::Named;
use crate::diagnostics::{InternalError, Problem};
use crate::elaborate::{Loader, Program};
use crate::environment::Status;
use crate::pictures::{Names, PictureError};
use crate::rewrite::Law;
use crate::syntax::NoFiles;
use crate::trusted::budget::Resource;

const FLAG: &str = "--reduction";

/// The `by` of a shorter line is lined up with the others.
const LONGEST_ALIGNED: usize = 80;

impl Rewriter {
    /// It has been checked beneath the file.
    pub fn reduction(&self, program: &mut Program, named: &Named) -> Result<String, Problem> {
        let contents = program.kernel.terms().contents(self.history[0]);
        if named.proof.is_lemma() {
            return Err(PictureError::Lemma { flag: FLAG }.into());
        } else if contents.circular || self.done.iter().any(|(redex, _)| matches!(redex.law, Law::Repeat(_))) {
            return Err(PictureError::Circular { flag: FLAG }.into());
        }
        // The first line must show its games, and a name may be hidden at the end of the file.
        let unfolded = Names::none(&named.proof);
        let mut last_mistake = None;
        for (names, begins_with_name) in [(&self.names, false), (&self.names, true), (&unfolded, true)] {
            let text = self.lines(program, named, names, begins_with_name)?;
            let earlier = std::mem::take(&mut program.diagnostics.mistakes);
            Loader::new(program, &NoFiles, &[]).statements_below(&text);
            let mistakes = std::mem::replace(&mut program.diagnostics.mistakes, earlier);
            let mut problems = mistakes.into_iter().map(|mistake| mistake.problem).filter(|problem| !problem.is_hole());
            match problems.find(|problem| problem.status() > Status::Valid) {
                None => return Ok(text),
                mistake => last_mistake = mistake,
            }
        }
        let limit = last_mistake.filter(|problem| problem.status() == Status::Incomplete);
        Err(limit.unwrap_or_else(|| InternalError::new("the steps do not read back as a reduction").into()))
    }

    fn lines(
        &self,
        program: &Program,
        named: &Named,
        names: &Names,
        begins_with_name: bool,
    ) -> Result<String, Problem> {
        let (wording, budget) = (self.wording(program, named), program.kernel.budget());
        let mut lines = Vec::new();
        for &term in &self.history {
            let folded = names.folded_beneath(&program.kernel, (term, named.proof.statement.sequent))?;
            let (room, too_long) = budget.allowance(Resource::Output);
            let line = wording
                .whole_term(folded, &names.entries, usize::try_from(room / 4).unwrap_or(usize::MAX / 8))
                .ok_or(too_long)?;
            budget.spend(Resource::Output, line.len() as u64)?;
            lines.push(line);
        }
        let name = &*program[named.id].name;
        let mut text = format!("assert {}\n", if begins_with_name { name } else { &lines[0] });
        if self.done.is_empty() {
            let _ = writeln!(text, "  =  {}", if begins_with_name { &lines[0] } else { name });
        }
        let widest = lines[1..].iter().map(|line| line.width()).filter(|&width| width <= LONGEST_ALIGNED).max();
        for (place, (redex, step)) in self.done.iter().enumerate() {
            let line = &lines[place + 1];
            let _ = match redex.law {
                Law::Rule(_) => {
                    let padding = " ".repeat(widest.unwrap_or(0).saturating_sub(line.width()));
                    writeln!(text, "  => {line}{padding}   by {}", step.rule)
                }
                // No rule makes a dituple the copycat, but the two are the same strategy.
                _ if place + 1 == self.done.len() => writeln!(text, "  =  {line}"),
                _ => Ok(()),
            };
        }
        Ok(text)
    }
}
