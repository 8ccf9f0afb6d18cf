//! Generators and equations: `atom`, `assume` and `axiom`.

use std::rc::Rc;

use super::program::Program;
use super::statement::Elaborator;
use super::terms::mistake_in;
use crate::diagnostics::Problem;
use crate::environment::{Assumption, Axiom, Defect, Expr, Meaning, Proof};
use crate::equality::Equation;
use crate::rewrite::RewriteError;
use crate::syntax::Span;
use crate::syntax::tree::{ClaimSyntax, TermRef};
use crate::trusted::game::GameError;
use crate::trusted::kernel::{SideConditions, Term};

impl Elaborator<'_> {
    pub fn atom(&mut self, name: Span) -> Result<(), GameError> {
        self.claim_name(name);
        let atom = self.program.kernel.games().atom(&self.file.name(name))?;
        let body = self.program.expressions.push(Expr::Value, Some(atom));
        let definition = self.define(name, Meaning::Game { parameters: Vec::new(), body });
        self.program.env.presentation.atoms.extend(definition.map(|definition| (definition, atom)));
        Ok(())
    }

    pub fn assumption(&mut self, name: Span, sequent: ClaimSyntax) -> Result<(), GameError> {
        self.claim_name(name);
        self.resolve_games();
        let Some(statement) = self.sequent(sequent) else {
            self.define(name, Meaning::Unknown);
            return Ok(());
        };
        if let Some(error) =
            mistake_in(SideConditions::new(self.program.kernel.games()).in_universe(statement.sequent))?
        {
            self.report(Problem::from(error).at(self.tree.claim_span(sequent)));
            self.define(name, Meaning::Unknown);
            return Ok(());
        }
        let node = Term::Assumption { name: self.file.name(name).into(), sequent: statement.sequent };
        let term = self.program.kernel.terms().add(node)?;
        let proof = Proof { used_as: Some(term), ..Proof::closed(statement, term) };
        if let Some(definition) = self.define(name, Meaning::Proof(Rc::new(proof))) {
            self.program.env.definitions[definition.0 as usize].claim = None;
            self.program.env.presentation.assumptions.push(Assumption { definition, term, statement });
            if self.defect == Defect::None {
                self.program.remember(statement.sequent, term);
            }
        }
        Ok(())
    }

    /// Without `sides`, it has a syntax error.
    pub fn axiom(&mut self, sides: Option<[TermRef; 2]>) {
        let equation = sides.and_then(|sides| {
            self.resolve_games();
            let equation = self.equation(sides);
            self.within_limits(self.extent.span, equation).flatten()
        });
        self.program.env.presentation.axioms.push(Axiom { span: self.extent.span, equation });
    }
}

impl Program {
    /// The axioms between normal forms, which can be printed without any proof's name.
    pub fn normal_axioms(&mut self) -> Result<Vec<Equation>, RewriteError> {
        let mut axioms: Vec<Equation> = self.presentation.axioms.iter().filter_map(|axiom| axiom.equation).collect();
        for Equation { sides, sequent } in &mut axioms {
            for side in sides {
                *side = self.scratch.normalizer.normalize(&self.kernel, *side, *sequent, &[])?;
            }
        }
        Ok(axioms)
    }
}
