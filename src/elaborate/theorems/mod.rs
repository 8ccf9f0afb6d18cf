//! `theorem` statements.

use super::statement::Elaborator;
use crate::syntax::tree::StatementSyntax;

impl Elaborator<'_> {
    /// Elaborates the theorems at these places, which may use one another.
    pub fn run_theorems(mut self, places: &[usize]) {
        for &place in places {
            self.turn_to(place);
            if let StatementSyntax::Theorem(syntax) = &self.tree.statements[place].syntax {
                self.define_theorem(syntax.name, self.extent.span, None);
            }
        }
    }
}
