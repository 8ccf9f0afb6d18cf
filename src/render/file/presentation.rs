//! Prints a file's atoms, assumptions and axioms.

use std::fmt::Write;

use super::sharing::Sharing;
use super::{Entry, Printer, Unprinted, term_writer};
use crate::elaborate::{DefId, Program};
use crate::equality::Equation;
use crate::kernel::Term;
use crate::render::games::GameWriter;
use crate::render::terms::LINE_WIDTH;
use crate::render::text::Full;
use crate::rewrite::Failure;

/// The axioms between normal forms, which need no proof's name. Refuses a lemma that hides an assumption it needs.
pub fn axioms(program: &mut Program, entries: &[Entry]) -> Result<Vec<Equation>, Unprinted> {
    for (definition, proof, term) in entries.iter().filter(|entry| !entry.1.hypotheses.is_empty()) {
        for &assumption in program.assumptions_in(*term)?.iter() {
            if let Term::Assumption { name, .. } = program.kernel.terms.get(assumption)
                && proof.hypotheses.iter().any(|hypothesis| *hypothesis.0 == **name)
            {
                return Err(Unprinted::Lemma(program[*definition].span));
            }
        }
    }
    let mut axioms: Vec<Equation> = program.presentation.axioms.iter().filter_map(|axiom| axiom.equation).collect();
    for Equation { sides, sequent } in &mut axioms {
        for side in sides {
            *side = match program.normalizer.normalize(&mut program.kernel, *side, *sequent, &[]) {
                Ok(normal) => normal.term(),
                Err(Failure::Limit(limit)) => return Err(limit.into()),
                Err(failure) => unreachable!("the built-in rules keep types, yet: {failure:?}"),
            };
        }
    }
    Ok(axioms)
}

impl Printer<'_> {
    /// Joins the statement before it, if that declares atoms too and has room.
    pub(super) fn atom(&mut self, definition: DefId) -> Result<(), Full> {
        let name = &self.program[definition].name;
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
        for assumption in &self.program.presentation.assumptions {
            let start = self.out.len();
            let _ = write!(self.out, "assume {} : ", self.program[assumption.definition].name);
            GameWriter::new(self.program, &self.notation).spelled(&mut self.out, assumption.statement, self.most)?;
            self.wrap(start);
            self.finish(start)?;
        }
        for &Equation { sides: [first, second], sequent } in axioms {
            let (start, writer) =
                (self.out.len(), term_writer(self.program, &self.notation, &self.names, sharing, &[]));
            let is_shown = writer.shows(first, sequent) || writer.shows(second, sequent);
            self.out.push_str(if is_shown { "axiom " } else { "axiom (" });
            writer.block(&mut self.out, first, None, 2, self.most)?;
            if !is_shown {
                self.out.push_str(" : ");
                writer.games.forms(&mut self.out, sequent, self.most)?;
                self.out.push(')');
            }
            self.body(start, sharing, &[], second, None)?;
        }
        Ok(self.out.len() > length)
    }
}
