//! `assert t = u` and `assert t != u`.

use std::collections::BTreeSet;

use super::errors::AssertionError;
use super::infer::{End, Shown};
use super::program::Program;
use super::statement::Elaborator;
use super::terms::TermElaborator;
use super::theorem::complete;
use crate::diagnostics::{Mistake, Place, Problem};
use crate::environment::{Defect, Subject, Upheld};
use crate::equality::{Decider, Decision, Equation, Obstacle};
use crate::rewrite::Law;
use crate::syntax::tree::TermRef;
use crate::syntax::{FileId, Span};
use crate::trusted::game::GameError;
use crate::trusted::kernel::{Kind, Sequent, Theorem};

/// An assertion whose sides are valid, and which waits for the axioms of its file.
pub struct Asserted {
    equation: Equation,
    /// The kernel's evidence for each side.
    sides: [Theorem; 2],
    equal: bool,
    span: Span,
    claim: usize,
}

impl Elaborator<'_> {
    /// The two sides at the sequent that they show, if the statement is valid so far.
    pub fn equation(&mut self, sides: [TermRef; 2]) -> Result<Option<(Equation, [Theorem; 2])>, GameError> {
        let mut terms = TermElaborator::new(self, Vec::new(), Vec::new())?;
        let Some(sequent) = terms.common_sequent(sides)? else { return terms.finish().map(|()| None) };
        let built = [terms.root(sides[0], sequent, None)?, terms.root(sides[1], sequent, None)?];
        terms.finish()?;
        let ([Some(first), Some(second)], Defect::None) = (built, self.defect) else { return Ok(None) };
        let prove = |side| complete(self.program.kernel.prove(side, sequent, &[])?);
        match prove(first).and_then(|theorem| Ok([theorem, prove(second)?])) {
            Ok(theorems) => return Ok(Some((Equation { sides: [first, second], sequent }, theorems))),
            Err(problem) => self.report(problem.at(self.extent.span)),
        }
        Ok(None)
    }

    /// Leaves a well-formed assertion incomplete, until [`Program::settle_assertions`] decides it.
    pub fn assertion(&mut self, equal: bool, sides: [TermRef; 2]) -> Result<(), GameError> {
        let Some((equation, theorems)) = self.equation(sides)? else { return Ok(()) };
        equation.sides.iter().try_for_each(|&side| self.rest_on(side))?;
        let (span, claim) = (self.tree[sides[0]].span.to(self.tree[sides[1]].span), self.program.claims.len());
        self.program.state.unsettled.push(Asserted { equation, sides: theorems, equal, span, claim });
        self.defect = Defect::Incomplete(None);
        Ok(())
    }
}

impl Program {
    /// Decides the assertions of a file, once no more axioms can come into its view.
    pub(super) fn settle_assertions(&mut self, file: FileId) {
        let first =
            self.state.unsettled.iter().rposition(|asserted| asserted.span.file != file).map_or(0, |other| other + 1);
        for Asserted { equation, sides, equal, span, claim } in self.state.unsettled.split_off(first) {
            self.kernel.budget().renew();
            let mut axioms = BTreeSet::new();
            let problem: Option<Problem> = match self.decide(equation, file, 0) {
                Ok(Decision::Proved(chain)) => {
                    axioms = chain.axioms;
                    (!equal).then(|| AssertionError::Equal { equation, by_normal_forms: chain.length == 0 }.into())
                }
                Ok(Decision::Refuted(refutation)) => {
                    equal.then(|| AssertionError::Unequal(Box::new(refutation)).into())
                }
                Ok(Decision::Undecided { is_saturated, obstacle }) => {
                    Some(AssertionError::Undecided { is_saturated, obstacle }.into())
                }
                Err(problem) => Some(problem),
            };
            let claim = &mut self.env.claims[claim];
            match problem {
                None => {
                    claim.defect = Defect::None;
                    claim.subject =
                        Subject::Assertion(Some(Box::new(Upheld { sequent: equation.sequent, sides, axioms })));
                }
                Some(problem) => {
                    claim.defect = Defect::of(problem.status());
                    claim.uses.axioms = axioms;
                    let place = Place { goal: equation.sequent, steps: Vec::new(), skipped: 0, statement: None };
                    self.diagnostics.mistakes.push(Mistake { place: Some(Box::new(place)), ..problem.at(span) });
                }
            }
        }
    }

    /// Decides an equation from the axioms that a file sees. The result numbers them as the presentation does.
    pub fn decide(&mut self, equation: Equation, file: FileId, most_links: usize) -> Result<Decision, Problem> {
        let visible = self
            .presentation
            .axioms
            .iter()
            .enumerate()
            .filter(|(_, axiom)| self.state.scope.sees(file, axiom.span.file));
        let is_broken =
            self.state.scope.misses_text(file) || visible.clone().any(|(_, axiom)| axiom.equation.is_none());
        let (places, axioms): (Vec<usize>, Vec<Equation>) =
            visible.filter_map(|(place, axiom)| Some((place, axiom.equation?))).unzip();
        let mut decider =
            Decider { kernel: &self.kernel, normalizer: &mut self.scratch.normalizer, axioms: &axioms, most_links };
        let mut decision = decider.decide(equation)?;
        if is_broken && !matches!(decision, Decision::Proved(_)) {
            return Ok(Decision::Undecided { is_saturated: true, obstacle: Obstacle::BrokenAxiom });
        }
        match &mut decision {
            Decision::Proved(chain) => {
                chain.axioms = chain.axioms.iter().map(|&axiom| places[axiom]).collect();
                for link in &mut chain.links {
                    if let Law::Axiom(axiom) = &mut link.law {
                        *axiom = places[*axiom];
                    }
                }
            }
            Decision::Undecided { obstacle: Obstacle::EquatesMoves(axiom), .. } => *axiom = places[*axiom],
            _ => {}
        }
        Ok(decision)
    }
}

impl TermElaborator<'_, '_> {
    /// The sequent that the two sides show between them.
    fn common_sequent(&mut self, sides: [TermRef; 2]) -> Result<Option<Sequent>, GameError> {
        let mut either = |end, given: Shown| {
            Ok::<_, GameError>(self.infer(sides[0], end, given.game())?.or(self.infer(sides[1], end, given.game())?))
        };
        let (source, target) = (either(End::Source, Shown::Nothing)?, either(End::Target, Shown::Nothing)?);
        let (source, target) = (source.or(either(End::Source, target)?), target.or(either(End::Target, source)?));
        let kind = self.subterm(sides[0]).kind.or(self.subterm(sides[1]).kind).unwrap_or(Kind::Arrow);
        let (span, problem) = match (source, target) {
            (Shown::Game(source), Shown::Game(target)) => return Ok(Some(Sequent { kind, source, target })),
            (Shown::Wrong(mistake), _) | (_, Shown::Wrong(mistake)) => self.inference.mistakes[mistake].clone(),
            (Shown::Broken, _) | (_, Shown::Broken) => return Ok(None),
            _ => (self.node(sides[0]).span.to(self.node(sides[1]).span), AssertionError::AssertionUntyped.into()),
        };
        self.elaborator.report(problem.at(span));
        Ok(None)
    }
}
