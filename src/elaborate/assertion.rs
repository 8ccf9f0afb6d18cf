//! Decides `assert t = u` by comparing normal forms.

use super::infer::{End, Shown};
use super::mistake::{Mistake, Place, Problem};
use super::presentation::Equation;
use super::program::Standing;
use super::statement::Elaborator;
use super::terms::Strategist;
use crate::budget::Limit;
use crate::kernel::{Fault, Kind, Sequent, TermId};
use crate::rewrite::{Failure, NormalForm, first_divergence};
use crate::syntax::tree::TermRef;

impl Elaborator<'_> {
    /// The two sides at the sequent that they show, if the statement is valid so far.
    pub fn equation(&mut self, sides: [TermRef; 2]) -> Result<Option<Equation>, Limit> {
        let mut strategist = Strategist::new(self, Vec::new(), Vec::new())?;
        let goal = strategist.common_sequent(sides)?;
        let mut terms = [None; 2];
        for (term, side) in terms.iter_mut().zip(sides) {
            *term = goal.map(|goal| strategist.root(side, goal, None)).transpose()?.flatten();
        }
        strategist.finish()?;
        match (self.standing, goal, terms) {
            (Standing::Valid, Some(sequent), [Some(first), Some(second)]) => {
                return Ok(Some(Equation { sides: [first, second], sequent }));
            }
            (Standing::Valid, ..) => self.report(Problem::KernelRefuses(Fault::Malformed).at(self.extent.span)),
            _ => {}
        }
        Ok(None)
    }

    pub fn assertion(&mut self, equal: bool, sides: [TermRef; 2]) -> Result<(), Limit> {
        let Some(Equation { sides: terms, sequent: goal }) = self.equation(sides)? else { return Ok(()) };
        if let Some(problem) = self.compare(equal, terms, goal)? {
            let span = self.tree[sides[0]].span.to(self.tree[sides[1]].span);
            let place = Some(Place { goal, steps: Vec::new(), skipped: 0, statement: None });
            self.report(Mistake { span: Some(span), problem, place, rejected: None });
        }
        Ok(())
    }

    fn compare(&mut self, equal: bool, terms: [TermId; 2], goal: Sequent) -> Result<Option<Problem>, Limit> {
        if !self.program.presentation.is_empty() {
            return Ok(Some(Problem::unsupported("assertions with generators")));
        }
        let kernel = &mut self.program.kernel;
        let mut normal = Vec::new();
        for term in terms {
            normal.push(match self.program.normalizer.normalize(kernel, term, goal, &[]) {
                // Different normal forms are different strategies only if no cut is left in them.
                Ok(NormalForm::Complete(checked)) if !kernel.terms.contents(checked.term()).operator => checked,
                Err(Failure::Limit(limit)) => return Err(limit),
                Err(Failure::IllTyped { fault, .. }) => return Ok(Some(Problem::KernelRefuses(fault))),
                _ => return Ok(Some(Problem::KernelRefuses(Fault::Malformed))),
            });
        }
        Ok(match (equal, normal[0] == normal[1]) {
            (true, false) => {
                Some(Problem::Unequal { divergence: first_divergence(kernel, [normal[0], normal[1]]).ok().flatten() })
            }
            (false, true) => Some(Problem::Equal { normal_form: normal[0].term() }),
            _ => None,
        })
    }
}

impl Strategist<'_, '_> {
    /// The sequent that the two sides show between them.
    fn common_sequent(&mut self, sides: [TermRef; 2]) -> Result<Option<Sequent>, Limit> {
        let mut either = |end, given: Shown| {
            Ok::<_, Limit>(self.infer(sides[0], end, given.game())?.or(self.infer(sides[1], end, given.game())?))
        };
        let (source, target) = (either(End::Source, Shown::Nothing)?, either(End::Target, Shown::Nothing)?);
        let (source, target) = (source.or(either(End::Source, target)?), target.or(either(End::Target, source)?));
        let kind = self.subterm(sides[0]).kind.or(self.subterm(sides[1]).kind).unwrap_or(Kind::Arrow);
        let (span, problem) = match (source, target) {
            (Shown::Game(source), Shown::Game(target)) => return Ok(Some(Sequent { kind, source, target })),
            (Shown::Wrong(mistake), _) | (_, Shown::Wrong(mistake)) => self.inference.mistakes[mistake].clone(),
            (Shown::Spoilt, _) | (_, Shown::Spoilt) => return Ok(None),
            _ => (self.node(sides[0]).span.to(self.node(sides[1]).span), Problem::AssertionUntyped),
        };
        self.elaborator.report(problem.at(span));
        Ok(None)
    }
}
