//! Gives a `theorem` statement its name and its verdict.

use std::rc::Rc;

use super::statement::Elaborator;
use crate::diagnostics::{Explain, InternalError};
use crate::environment::{Claim, Defect, Grounds, Heading, Meaning, Subject, TheoremDefinition};
use crate::syntax::Span;
use crate::syntax::tree::StatementSyntax;

impl Elaborator<'_> {
    /// There is no `definition` if the statement has a mistake before its `:=`.
    pub fn define_theorem(&mut self, name: Span, extent: Span, definition: Option<TheoremDefinition>) {
        if definition.is_none() && self.defect == Defect::None {
            self.report(InternalError::new("this theorem was not built").at(name));
        }
        let definition = definition.map(Rc::new);
        self.define(name, definition.clone().map_or(Meaning::Unknown, Meaning::Theorem));
        let mut uses = Grounds::default();
        for &used in definition.iter().flat_map(|definition| &definition.uses) {
            match self.program[used].claim.and_then(|claim| self.program.claims.get(claim)) {
                Some(claim) => uses.assumptions.extend(self.program.grounds_of(claim).assumptions),
                None => {
                    let assumed = self.program.presentation.assumptions.iter().find(|known| known.definition == used);
                    uses.assumptions.extend(assumed.map(|assumed| assumed.term));
                }
            }
        }
        let subject = Subject::Theorem { name: self.file.name(name).into(), definition, heading: self.heading(extent) };
        self.program.env.claims.push(Claim { span: extent, subject, defect: self.defect, uses, games: Vec::new() });
    }

    fn heading(&self, extent: Span) -> Option<Heading> {
        let place = self.tree.statements.binary_search_by_key(&extent, |statement| statement.extent.span).ok()?;
        let StatementSyntax::Theorem(syntax) = &self.tree.statements[place].syntax else { return None };
        let claim = self.tree.claim_span(syntax.claim);
        Some(Heading { whole: syntax.name.to(claim), claim })
    }
}
