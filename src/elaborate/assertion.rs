//! `assert t = u`, `assert t != u`, and chains of those and of `=>`.

use std::collections::BTreeSet;
use std::rc::Rc;

use super::errors::{AssertionError, ClaimError};
use super::infer::{End, Shown};
use super::literal;
use super::program::Program;
use super::statement::Elaborator;
use super::terms::TermElaborator;
use super::uses::Referent;
use crate::diagnostics::{Explain, Mistake, Place, Problem};
use crate::environment::{CONSTANT_NAMES, Defect, Definition, Meaning, OpenStep, Proof, Subject, Upheld};
use crate::equality::{Decider, Decision, Equation, Obstacle};
use crate::rewrite::Law;
use crate::syntax::tree::{AssertLine, Link, TermRef, TermSyntax};
use crate::syntax::{FileId, Span};
use crate::trusted::game::GameError;
use crate::trusted::kernel::{Kind, Sequent, TermId, Theorem};

/// An assertion whose lines are valid, and which waits for the axioms of its file.
pub struct Asserted {
    sequent: Sequent,
    /// The kernel's evidence for each line.
    lines: Vec<Theorem>,
    comparisons: Vec<Comparison>,
    span: Span,
    claim: usize,
}

/// One `=` or `!=`. Each `=>` is checked as it is read.
struct Comparison {
    equation: Equation,
    equal: bool,
    span: Span,
}

impl Elaborator<'_> {
    /// The two sides at the sequent that they show, if the statement is valid so far.
    pub fn equation(&mut self, [first, second]: [TermRef; 2]) -> Result<Option<Equation>, GameError> {
        let theorems = self.lines(first, &[AssertLine { link: Link::Equal, term: second }])?;
        Ok(theorems.map(|theorems| Equation {
            sides: [theorems[0].term(), theorems[1].term()],
            sequent: theorems[0].sequent(),
        }))
    }

    /// Defines a term from the command line as a proof of the sequent that it shows.
    pub fn term_argument(&mut self, term: TermRef) -> Subject {
        self.resolve_games();
        let (span, lines) = (self.extent.span, self.lines(term, &[]));
        let theorem = self.within_limits(span, lines).flatten().and_then(|mut lines| lines.pop());
        let proof = theorem.map(|theorem| {
            let closed = Proof::closed(self.program.spelled(theorem.sequent()), theorem.term());
            Rc::new(Proof { theorem: Some(theorem), ..closed })
        });
        let name: Rc<str> = self.file.name(self.tree[term].span).into();
        let (meaning, claim) =
            (proof.clone().map_or(Meaning::Unknown, Meaning::Proof), Some(self.program.claims.len()));
        let definition = Definition { name: name.clone(), span: Some(span), defect: self.defect, meaning, claim };
        self.program.env.definitions.push(definition);
        Subject::Proof { name, proof, second: None }
    }

    /// A theorem for each line of a chain, if the statement is valid so far.
    fn lines(&mut self, first: TermRef, lines: &[AssertLine]) -> Result<Option<Vec<Theorem>>, GameError> {
        let written: Vec<TermRef> = std::iter::once(first).chain(lines.iter().map(|line| line.term)).collect();
        let mut terms = TermElaborator::new(self, Vec::new(), Vec::new())?;
        terms.compares_strategies = true;
        let Some(sequent) = terms.common_sequent(&written)? else { return terms.finish().map(|()| None) };
        let mut built = vec![terms.unrolled_root(first, sequent)?];
        for (place, (line, &previous)) in lines.iter().zip(&written).enumerate() {
            let before = built[place].filter(|&before| !terms.elaborator.program.kernel.terms().contents(before).hole);
            terms.note_open_step(previous, lines, place, before);
            // Nodes come after their children, so those of a line lie between its root and the one before.
            let is_unfinished = |term| {
                matches!(terms.node(term).syntax, TermSyntax::Hole)
                    || matches!(terms.subterm(term).referent, Referent::Broken)
            };
            let is_whole = !(previous.0 + 1..=line.term.0).map(TermRef).any(is_unfinished);
            built.push(match (line.link, before.filter(|_| is_whole).map(|before| (before, sequent))) {
                (Link::Rewrites(by), Some(before)) => terms.reduction(before, line.term, by)?,
                (Link::Rewrites(_), None) if !matches!(terms.node(line.term).syntax, TermSyntax::Hole) => None,
                (Link::Equal, Some(before)) if lines.len() > 1 => match terms.read_against(before, line.term)? {
                    None => terms.unrolled_root(line.term, sequent)?,
                    read => read,
                },
                _ => terms.unrolled_root(line.term, sequent)?,
            });
        }
        terms.finish()?;
        let (Some(built), Defect::None) = (built.into_iter().collect::<Option<Vec<_>>>(), self.defect) else {
            return Ok(None);
        };
        match built.into_iter().map(|line| self.program.theorem(line, sequent)).collect() {
            Ok(theorems) => return Ok(Some(theorems)),
            Err(problem) => self.report(problem.at(self.extent.span)),
        }
        Ok(None)
    }

    /// Leaves a well-formed assertion incomplete, until [`Program::settle_assertions`] decides it.
    pub fn assertion(&mut self, first: TermRef, lines: &[AssertLine]) -> Result<(), GameError> {
        let span = self.tree[first].span.to(self.tree[lines[lines.len() - 1].term].span);
        if self.holds_only_games() {
            self.report(AssertionError::OfGames.at(span));
            return Ok(());
        }
        let Some(theorems) = self.lines(first, lines)? else { return Ok(()) };
        theorems.iter().try_for_each(|line| self.rest_on(line.term()))?;
        let sequent = theorems[0].sequent();
        let mut comparisons = Vec::new();
        let mut previous = first;
        for (line, pair) in lines.iter().zip(theorems.windows(2)) {
            if !matches!(line.link, Link::Rewrites(_)) {
                let equation = Equation { sides: [pair[0].term(), pair[1].term()], sequent };
                let span = self.tree[previous].span.to(self.tree[line.term].span);
                comparisons.push(Comparison { equation, equal: matches!(line.link, Link::Equal), span });
            }
            previous = line.term;
        }
        let claim = self.program.claims.len();
        self.program.state.unsettled.push(Asserted { sequent, lines: theorems, comparisons, span, claim });
        self.defect = Defect::Incomplete(None);
        Ok(())
    }

    /// Whether the statement's terms all read as games, and some only so, as in `assert * + * = 0`.
    fn holds_only_games(&self) -> bool {
        let mut has_game = false;
        for term in self.extent.terms.clone().map(|term| &self.tree[TermRef(term)]) {
            match &term.syntax {
                TermSyntax::Literal => has_game |= literal::digits(self.file.text(term.span)) != Ok(1u8),
                TermSyntax::Use(used) if self.is_game(&self.file.name(used.name)) => has_game = true,
                TermSyntax::Sum(_) | TermSyntax::Negative(_) | TermSyntax::Group(_) | TermSyntax::Diproduct { .. } => {}
                _ => return false,
            }
        }
        has_game
    }

    fn is_game(&self, name: &str) -> bool {
        match self.definition(name) {
            Some(id) => self.program[id].meaning.is_game_or_number(),
            None => self.program.builtin(name).is_some() || CONSTANT_NAMES.contains(&name),
        }
    }
}

impl Program {
    /// Decides the assertions of a file, once no more axioms can come into its view.
    pub(super) fn settle_assertions(&mut self, file: FileId) {
        let first =
            self.state.unsettled.iter().rposition(|asserted| asserted.span.file != file).map_or(0, |other| other + 1);
        for Asserted { sequent, lines, comparisons, claim, .. } in self.state.unsettled.split_off(first) {
            let mut axioms = BTreeSet::new();
            let mut defect = Defect::None;
            for comparison in comparisons {
                self.kernel.budget().renew();
                if let Err(problem) = self.compare(&comparison, file, &mut axioms) {
                    defect = defect.and(Defect::of(problem.status()));
                    let place = Place { goal: sequent, steps: Vec::new(), skipped: 0, statement: None };
                    self.diagnostics
                        .mistakes
                        .push(Mistake { place: Some(Box::new(place)), ..problem.at(comparison.span) });
                }
            }
            let claim = &mut self.env.claims[claim];
            claim.defect = defect;
            claim.uses.axioms = axioms.clone();
            if defect == Defect::None {
                claim.subject = Subject::Assertion(Some(Box::new(Upheld { sequent, lines, axioms })));
            }
        }
    }

    /// Adds the axioms that it uses to `axioms`.
    fn compare(
        &mut self,
        &Comparison { equation, equal, .. }: &Comparison,
        file: FileId,
        axioms: &mut BTreeSet<usize>,
    ) -> Result<(), Problem> {
        let error = match self.decide(equation, file, 0)? {
            Decision::Proved(chain) => {
                axioms.extend(chain.axioms);
                if equal {
                    return Ok(());
                }
                AssertionError::Equal { equation, by_normal_forms: chain.length == 0 }
            }
            Decision::Refuted(_) if !equal => return Ok(()),
            Decision::Refuted(refutation) => AssertionError::Unequal(Box::new(refutation)),
            Decision::Undecided { is_saturated, obstacle } => AssertionError::Undecided { is_saturated, obstacle },
        };
        Err(error.into())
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
    /// A whole term as a strategy to compare with others, so with each use of a theorem unrolled.
    pub fn unrolled_root(&mut self, term: TermRef, goal: Sequent) -> Result<Option<TermId>, GameError> {
        let Some(built) = self.root(term, goal, None)? else { return Ok(None) };
        let (span, unrolled) = (self.node(term).span, self.elaborator.program.unrolled(built, goal, &[]));
        Ok(unrolled.map_err(|problem| self.elaborator.report(problem.at(span))).ok())
    }

    /// Keeps what a hint needs to know of the line at `place`, if it is `=> ?`.
    fn note_open_step(&mut self, previous: TermRef, lines: &[AssertLine], place: usize, before: Option<TermId>) {
        let tree = self.elaborator.tree;
        let is_hole = |line: &AssertLine| matches!(tree[tree.bare(line.term)].syntax, TermSyntax::Hole);
        let rule_of = |line: &AssertLine| if let Link::Rewrites(rule) = line.link { rule } else { None };
        let is_step = |line: &AssertLine| matches!(line.link, Link::Rewrites(_));
        let line = &lines[place];
        if !is_step(line) || !is_hole(line) {
            return;
        }
        let start = lines[..place].last().and_then(rule_of).unwrap_or(tree[previous].span);
        let end = rule_of(line).unwrap_or(tree[line.term].span);
        self.elaborator.program.env.open_steps.push(OpenStep {
            hole: tree[tree.bare(line.term)].span,
            before,
            whole: Span::new(end.file, start.range().end..end.range().end),
            rule: rule_of(line),
            is_followed: lines.get(place + 1).is_some_and(|next| is_step(next) && !is_hole(next)),
        });
    }

    /// The sequent that the lines show between them.
    fn common_sequent(&mut self, lines: &[TermRef]) -> Result<Option<Sequent>, GameError> {
        let mut either = |end, given: Shown| {
            let mut shown = Shown::Nothing;
            for &line in lines {
                if shown.game().is_none() {
                    shown = shown.or(self.infer(line, end, given.game())?);
                }
            }
            Ok::<_, GameError>(shown)
        };
        let (source, target) = (either(End::Source, Shown::Nothing)?, either(End::Target, Shown::Nothing)?);
        let (source, target) = (source.or(either(End::Source, target)?), target.or(either(End::Target, source)?));
        let kind = lines.iter().find_map(|&line| self.subterm(line).kind);
        if let Some(pair) = self.bare_pair().filter(|_| kind.is_none() || source.or(target) == Shown::Nothing) {
            self.elaborator.report(ClaimError::EitherPart.at(self.node(pair).span));
            return Ok(None);
        }
        let (span, problem) = match (source, target) {
            (Shown::Game(source), Shown::Game(target)) => {
                return Ok(Some(Sequent { kind: kind.unwrap_or(Kind::Arrow), source, target }));
            }
            (Shown::Wrong(mistake), _) | (_, Shown::Wrong(mistake)) => self.inference.mistakes[mistake].clone(),
            (Shown::Broken, _) | (_, Shown::Broken) => return Ok(None),
            _ => (
                self.node(lines[0]).span.to(self.node(lines[lines.len() - 1]).span),
                AssertionError::AssertionUntyped.into(),
            ),
        };
        self.elaborator.report(problem.at(span));
        Ok(None)
    }
}
