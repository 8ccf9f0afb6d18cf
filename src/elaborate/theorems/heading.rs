//! All of a theorem that comes before its body.

use std::rc::Rc;

use super::errors::HeadingError;
use super::place::{LocalProof, Place};
use crate::diagnostics::Explain;
use crate::elaborate::errors::NameError;
use crate::elaborate::statement::Elaborator;
use crate::elaborate::symbolic::Context;
use crate::environment::part_name;
use crate::syntax::tree::{ClaimSyntax, TheoremSyntax};
use crate::syntax::{PartShape, Relation, Span};
use crate::trusted::arithmetic::{Formula, Number};
use crate::trusted::game::{Parameter, Shape};
use crate::trusted::induction::{Goal, Statement, TheoremId};
use crate::trusted::kernel::Kind;

pub struct Heading {
    pub parameters: Vec<Parameter>,
    /// What is in scope at the top of the body.
    pub place: Place,
    pub hypotheses: Vec<(Rc<str>, Relation)>,
    pub parts: Vec<TheoremId>,
    pub decreasing: Option<Vec<Number>>,
}

/// The sequent of this shape between two games.
pub fn goal_of(shape: PartShape, [left, right]: &[Shape; 2]) -> Goal {
    let [source, target] = if shape.is_backward { [right, left] } else { [left, right] };
    Goal {
        kind: if shape.is_cross { Kind::Cross } else { Kind::Arrow },
        source: source.clone(),
        target: target.clone(),
    }
}

impl Elaborator<'_> {
    pub(super) fn theorem_heading(&mut self, syntax: &TheoremSyntax) -> Option<Heading> {
        if self.program.convention().is_misere() {
            self.report(HeadingError::NotNormalPlay.at(syntax.name));
            return None;
        }
        let (parameters, mut context) = self.parameters(&syntax.parameters);
        let mut condition = Formula::constant(true);
        if let Some(written) = syntax.condition {
            condition = self.formula(written, &context)?;
            context.facts = context.facts.and(condition.clone());
            if self.program.kernel.arithmetic().entails(&context.facts.formulas, &Formula::constant(false)) == Ok(true)
            {
                self.report(HeadingError::NeverHolds.at(self.tree[written].span));
            }
        }
        let mut place = Place { context, ..Place::default() };
        let hypotheses: Vec<_> =
            syntax.hypotheses.iter().map(|&hypothesis| self.hypothesis(hypothesis, &mut place)).collect();
        let conclusions = self.goals(syntax.claim, &place.context);
        let decreasing = self.decreasing(&syntax.decreasing, &place.context)?;
        let hypotheses = hypotheses.into_iter().collect::<Option<_>>()?;
        let name = self.file.name(syntax.name);
        let declare = |(part, conclusion)| {
            self.program.kernel.declare_theorem(Statement {
                name: if syntax.claim.relation.has_two_parts() { part_name(&name, part) } else { name.as_ref().into() },
                parameters: parameters.clone(),
                condition: condition.clone(),
                hypotheses: place.hypotheses.clone(),
                conclusion,
            })
        };
        let parts = conclusions?.into_iter().enumerate().map(declare).collect();
        Some(Heading {
            parameters,
            place,
            hypotheses,
            parts,
            decreasing: (!decreasing.is_empty()).then_some(decreasing),
        })
    }

    /// The one or two parts of a claim.
    pub(super) fn goals(&mut self, claim: ClaimSyntax, context: &Context) -> Option<Vec<Goal>> {
        let [left, right] = claim.games.map(|game| self.shape(game, context));
        let games = [left?, right?];
        Some(claim.relation.parts().iter().map(|&shape| goal_of(shape, &games)).collect())
    }

    fn hypothesis(&mut self, (span, claim): (Span, ClaimSyntax), place: &mut Place) -> Option<(Rc<str>, Relation)> {
        let name: Rc<str> = self.file.name(span).into();
        let parameter = place.context.names.iter().find(|known| known.0 == name).map(|known| known.1);
        if let Some(first) = parameter.or(place.proof(&name).map(|proof| proof.span)) {
            self.report(NameError::DefinedTwice { first }.at(span));
        }
        let parts = self.goals(claim, &place.context)?;
        let first = place.hypotheses.len();
        place.proofs.push(LocalProof { name: name.clone(), span, parts: first..first + parts.len() });
        place.hypotheses.extend(parts);
        Some((name, claim.relation))
    }
}
