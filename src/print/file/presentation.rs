//! Prints a file's atoms, assumptions and axioms.

use std::fmt::Write;

use super::printer::Layout;
use super::sharing::Sharing;
use super::{Entry, PrintError, Printer, term_writer};
use crate::environment::{DefId, Environment};
use crate::equality::Equation;
use crate::print::games::GameWriter;
use crate::print::terms::LINE_WIDTH;
use crate::text::Full;
use crate::trusted::kernel::Term;

/// Refuses a lemma with a hypothesis that hides an assumption which its term needs.
pub fn expect_no_hidden_assumption(env: &Environment, entries: &[Entry]) -> Result<(), PrintError> {
    for entry in entries.iter().filter(|entry| !entry.proof.hypotheses.is_empty()) {
        for assumption in env.kernel.assumptions_in(entry.term)? {
            if let Term::Assumption { name, .. } = env.kernel.terms().get(assumption)
                && entry.proof.written_hypotheses().any(|(hypothesis, _)| *hypothesis == **name)
            {
                return Err(PrintError::Lemma(entry.span, super::Obstacle::HiddenName));
            }
        }
    }
    Ok(())
}

impl Printer<'_> {
    /// Joins the statement before it, if that declares atoms too and has room.
    pub(super) fn atom(&mut self, definition: DefId) -> Result<(), Full> {
        let name = &self.env[definition].name;
        let last = self.out.lines().next_back().unwrap_or_default();
        if last.starts_with("atom ") && last.len() + name.len() + 2 <= LINE_WIDTH {
            self.out.pop();
            let _ = writeln!(self.out, ", {name}");
            return Ok(());
        }
        let start = self.out.len();
        let _ = write!(self.out, "atom {name}");
        self.finish(start)
    }

    /// Says whether there was anything to print.
    pub(super) fn presentation(&mut self, sharing: &Sharing, axioms: &[Equation]) -> Result<bool, Full> {
        let length = self.out.len();
        for assumption in &self.env.presentation.assumptions {
            let start = self.out.len();
            let _ = write!(self.out, "assume {} : ", self.env[assumption.definition].name);
            GameWriter::new(self.env, &self.notation).spelled(&mut self.out, assumption.statement, self.most)?;
            self.wrap(start);
            self.finish(start)?;
        }
        for &Equation { sides: [first, second], sequent } in axioms {
            let start = self.out.len();
            let writer = term_writer(self.env, &self.notation, &self.names, sharing, &[]);
            let is_shown = writer.shows(first, sequent) || writer.shows(second, sequent);
            self.out.push_str(if is_shown { "axiom " } else { "axiom (" });
            self.term(sharing, &[], (first, sequent), None, Layout::Block { indent: 2 })?;
            if !is_shown {
                self.out.push_str(" : ");
                GameWriter::new(self.env, &self.notation).forms(&mut self.out, sequent, self.most)?;
                self.out.push(')');
            }
            self.body(start, sharing, &[], (second, sequent), None)?;
        }
        Ok(self.out.len() > length)
    }
}
