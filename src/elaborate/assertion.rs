//! `assert t = u` and `assert t != u`.

use super::infer::{End, Shown};
use super::mistake::{Mistake, Place, Problem};
use super::program::{Program, Standing};
use super::statement::Elaborator;
use super::terms::Strategist;
use crate::budget::Limit;
use crate::equality::{Decider, Decision, Equation, Obstacle};
use crate::kernel::{Fault, Kind, Sequent};
use crate::rewrite::{Failure, Law};
use crate::syntax::tree::TermRef;
use crate::syntax::{FileId, Span};

/// An assertion whose sides are valid, and which waits for the axioms of its file.
pub struct Asserted {
    equation: Equation,
    equal: bool,
    span: Span,
    claim: usize,
}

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

    /// Leaves a well-formed assertion incomplete, until [`Program::settle_assertions`] decides it.
    pub fn assertion(&mut self, equal: bool, sides: [TermRef; 2]) -> Result<(), Limit> {
        let Some(equation) = self.equation(sides)? else { return Ok(()) };
        equation.sides.iter().try_for_each(|&side| self.rest_on(side))?;
        let (span, claim) = (self.tree[sides[0]].span.to(self.tree[sides[1]].span), self.program.claims.len());
        self.program.unsettled.push(Asserted { equation, equal, span, claim });
        self.standing = Standing::Incomplete(None);
        Ok(())
    }
}

impl Program {
    /// Decides the assertions of a file, once no more axioms can come into its view.
    pub(super) fn settle_assertions(&mut self, file: FileId) {
        let first = self.unsettled.iter().rposition(|asserted| asserted.span.file != file).map_or(0, |other| other + 1);
        for Asserted { equation, equal, span, claim } in self.unsettled.split_off(first) {
            self.kernel.games.budget.renew();
            let problem = match self.decide(equation, file, 0) {
                Ok(Decision::Proved(chain)) => {
                    self.claims[claim].rests_on.axioms = chain.axioms;
                    (!equal).then_some(Problem::Equal { equation, by_normal_forms: chain.length == 0 })
                }
                Ok(Decision::Refuted(refutation)) => equal.then_some(Problem::Unequal(Box::new(refutation))),
                Ok(Decision::Undecided { is_saturated, obstacle }) => {
                    Some(Problem::Undecided { is_saturated, obstacle })
                }
                Err(problem) => Some(problem),
            };
            self.claims[claim].standing =
                problem.as_ref().map_or(Standing::Valid, |problem| Standing::of(problem.gravity()));
            let place = Some(Place { goal: equation.sequent, steps: Vec::new(), skipped: 0, statement: None });
            let place = place.map(Box::new);
            self.mistakes.extend(problem.map(|problem| Mistake { span: Some(span), problem, place, rejected: None }));
        }
    }

    /// Decides an equation from the axioms that a file sees. The result numbers them as the presentation does.
    pub fn decide(&mut self, equation: Equation, file: FileId, most_links: usize) -> Result<Decision, Problem> {
        let visible =
            self.presentation.axioms.iter().enumerate().filter(|(_, axiom)| self.scope.sees(file, axiom.span.file));
        let is_broken = self.scope.misses_text(file) || visible.clone().any(|(_, axiom)| axiom.equation.is_none());
        let (places, axioms): (Vec<usize>, Vec<Equation>) =
            visible.filter_map(|(place, axiom)| Some((place, axiom.equation?))).unzip();
        let mut decider =
            Decider { kernel: &mut self.kernel, normalizer: &mut self.normalizer, axioms: &axioms, most_links };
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

/// A failure of the built-in rules.
impl From<Failure> for Problem {
    fn from(failure: Failure) -> Problem {
        match failure {
            Failure::Limit(limit) => Problem::Limit(limit),
            Failure::IllTyped { fault, .. } => Problem::KernelRefuses(fault),
            Failure::MakesNoMove => Problem::MakesNoMove,
            Failure::Loops { .. } | Failure::IndexOutOfRange => Problem::KernelRefuses(Fault::Malformed),
        }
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
