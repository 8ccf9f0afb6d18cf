//! The `=>` of an `assert`: one rewrite rule, applied at one place or at several side by side.
//!
//! The later line is read against the earlier one, and not by itself, so that its cuts get their games from there.

use rustc_hash::FxHashMap;

use super::errors::ReductionError;
use super::terms::{Plan, Stop, TermElaborator, mistake_in};
use super::uses::Referent;
use crate::graph::walk::{deeper, need, recurse};
use crate::rewrite::{RewriteError, RuleSet, contract};
use crate::strategy::map_games;
use crate::strategy::terms::{subgoals, unstated};
use crate::syntax::Span;
use crate::syntax::tree::{TermRef, TermSyntax};
use crate::trusted::budget::Resource;
use crate::trusted::game::{GameError, GameId};
use crate::trusted::kernel::{Combinator, Judgment, Kernel, Sequent, Term, TermId, rules};

/// A part of the later line: its text, or the body of a name in it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Written {
    Text(TermRef),
    Body(TermId),
}

/// The rules that may be applied.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Allowed {
    Nothing,
    Rule(usize),
    AnyRule,
}

/// What a subterm of the earlier line has become.
#[derive(Clone, Copy)]
struct Followed {
    term: TermId,
    /// The first rule that was applied in it, and then the first that is another.
    rules: [Option<usize>; 2],
}

#[derive(Default)]
pub struct Reductions {
    followed: FxHashMap<(Written, Judgment, Allowed), Option<Followed>>,
    bodies: FxHashMap<(TermRef, Sequent), Option<TermId>>,
}

/// The result of a rule at the top of a term, if it applies there. The name of a circular proof stands for its body.
fn rewritten(kernel: &Kernel, rules: &RuleSet, rule: usize, term: TermId) -> Result<Option<TermId>, GameError> {
    let terms = kernel.terms();
    let mut node = terms.get(term).clone();
    if !rules.matches(rule, kernel.games(), &node, terms) {
        let operands =
            node.subterms().iter().map(|&operand| unfolded(kernel, operand)).collect::<Result<Vec<_>, _>>()?;
        node = node.with_subterms(&operands);
        if !rules.matches(rule, kernel.games(), &node, terms) {
            return Ok(None);
        }
    }
    match contract(kernel, rules, rule, terms.add(node)?) {
        Ok(contraction) => Ok(Some(contraction.result)),
        Err(RewriteError::Game(error)) => Err(error),
        Err(_) => Ok(None),
    }
}

fn unfolded(kernel: &Kernel, term: TermId) -> Result<TermId, GameError> {
    match (kernel.terms().get(term), kernel.terms().below(term)) {
        (Term::Rec { .. }, &[body]) => unstated(kernel.terms(), body),
        _ => Ok(term),
    }
}

/// The result of a rule at every outermost place where it applies.
pub fn rewritten_everywhere(kernel: &Kernel, rules: &RuleSet, rule: usize, root: TermId) -> Result<TermId, GameError> {
    recurse(&mut FxHashMap::default(), root, |term, known| {
        kernel.budget().spend(Resource::Steps, 1)?;
        if !kernel.terms().contents(term).operator {
            return Ok(Some(term));
        }
        if let Some(result) = rewritten(kernel, rules, rule, term)? {
            return Ok(Some(result));
        }
        let node = kernel.terms().get(term);
        let subterms = need!(known.all(node.subterms().iter().copied()));
        kernel.terms().add(node.with_subterms(&subterms)).map(Some)
    })
}

/// Whether two nodes are alike but for their subterms, with games that are the same form.
fn same_head(kernel: &Kernel, nodes: [&Term; 2]) -> Result<bool, GameError> {
    let mut heads = Vec::new();
    for node in nodes {
        let (mut head, mut games) = (node.with_subterms(&vec![TermId::IDENTITY; node.subterms().len()]), Vec::new());
        map_games(&mut head, |game| {
            games.push(game);
            Ok(GameId::ZERO)
        })?;
        heads.push((head, games));
    }
    for (&first, &second) in heads[0].1.iter().zip(&heads[1].1) {
        if !kernel.games().same(first, second)? {
            return Ok(false);
        }
    }
    Ok(heads[0].0 == heads[1].0)
}

impl TermElaborator<'_, '_> {
    fn rules(&self) -> &RuleSet {
        &self.elaborator.program.scratch.normalizer.rules
    }

    fn rule_name(&self, rule: usize) -> String {
        self.rules().rules[rule].name.clone()
    }

    /// The term that `line` is, if one step takes `before` there. Otherwise it reports why not.
    pub fn reduction(
        &mut self,
        (before, goal): Judgment,
        line: TermRef,
        by: Option<Span>,
    ) -> Result<Option<TermId>, GameError> {
        let before = (unstated(self.elaborator.program.kernel.terms(), before)?, goal);
        let named = match by {
            None => None,
            Some(span) => {
                let name: String = self.elaborator.file.text(span).replace('−', "-").split_whitespace().collect();
                let Some(rule) = self.rules().rules.iter().position(|rule| rule.name == name) else {
                    let known = self.rules().rules.iter().map(|rule| rule.name.clone()).collect();
                    return self.refuse_step(span, ReductionError::UnknownRule { name, known }, goal);
                };
                Some(rule)
            }
        };
        let others = (0..self.rules().rules.len()).filter(|&rule| Some(rule) != named);
        let any = self.follow(Written::Text(line), before, Allowed::AnyRule)?;
        for rule in named.into_iter().chain(others).filter(|_| any.is_some()) {
            let followed = self.follow(Written::Text(line), before, Allowed::Rule(rule))?;
            let Some(Followed { term, rules: [Some(_), _] }) = followed else { continue };
            return match by {
                Some(span) if named != Some(rule) => {
                    self.refuse_step(span, ReductionError::OtherRule(self.rule_name(rule)), goal)
                }
                _ => Ok(Some(term)),
            };
        }
        let error = match any.map(|followed| followed.rules) {
            Some([Some(first), Some(second)]) => {
                ReductionError::TwoRules([first, second].map(|rule| self.rule_name(rule)))
            }
            _ => {
                let kernel = &self.elaborator.program.kernel;
                let mut steps = Vec::new();
                for rule in 0..self.rules().written().len() {
                    let result = rewritten_everywhere(kernel, self.rules(), rule, before.0)?;
                    if result != before.0 {
                        steps.push(self.rule_name(rule));
                    }
                }
                ReductionError::NotOneStep {
                    is_unchanged: any.is_some(),
                    named: named.map(|rule| self.rule_name(rule)),
                    applicable: steps,
                }
            }
        };
        self.refuse_step(self.node(line).span, error, goal)
    }

    /// The term that `line` is, if it differs from `before` by rewrites side by side, or not at all.
    pub fn read_against(&mut self, (before, goal): Judgment, line: TermRef) -> Result<Option<TermId>, GameError> {
        let before = (unstated(self.elaborator.program.kernel.terms(), before)?, goal);
        Ok(self.follow(Written::Text(line), before, Allowed::AnyRule)?.map(|followed| followed.term))
    }

    fn refuse_step(&mut self, span: Span, error: ReductionError, goal: Sequent) -> Result<Option<TermId>, GameError> {
        Stop::settle(self.fail(span, error, goal)).map(|_| None)
    }

    fn follow(&mut self, written: Written, before: Judgment, allowed: Allowed) -> Result<Option<Followed>, GameError> {
        self.games().budget().spend(Resource::Steps, 1)?;
        let key = (written, before, allowed);
        if let Some(&known) = self.reductions.followed.get(&key) {
            return Ok(known);
        }
        // A comparison that comes back to itself, round a circular proof, is no match.
        self.reductions.followed.insert(key, None);
        let followed = deeper(|| match self.follow_at_top(written, before, allowed)? {
            Some(followed) => Ok(Some(followed)),
            None => self.follow_inside(written, before, allowed),
        })?;
        self.reductions.followed.insert(key, followed);
        Ok(followed)
    }

    /// `written` as the result of a rule at the top of `before`.
    fn follow_at_top(
        &mut self,
        written: Written,
        (before, goal): Judgment,
        allowed: Allowed,
    ) -> Result<Option<Followed>, GameError> {
        let kernel = self.elaborator.program.kernel.clone();
        let rules = match allowed {
            _ if !matches!(kernel.terms().get(before), Term::Cut { .. } | Term::Combinator(..)) => 0..0,
            Allowed::Nothing => 0..0,
            Allowed::Rule(rule) => rule..rule + 1,
            Allowed::AnyRule => 0..self.rules().rules.len(),
        };
        for rule in rules {
            if let Some(result) = rewritten(&kernel, self.rules(), rule, before)?
                && kernel.check(result, goal, &[]).is_ok()
                && let Some(followed) = self.follow(written, (result, goal), Allowed::Nothing)?
            {
                return Ok(Some(Followed { rules: [Some(rule), None], ..followed }));
            }
        }
        Ok(None)
    }

    /// `written` as `before` with the same head, and perhaps with rewrites beneath it.
    fn follow_inside(
        &mut self,
        written: Written,
        (before, goal): Judgment,
        allowed: Allowed,
    ) -> Result<Option<Followed>, GameError> {
        let kernel = self.elaborator.program.kernel.clone();
        let node = kernel.terms().get(before);
        let is_rec = |term| matches!(kernel.terms().get(term), Term::Rec { .. });
        let below = match written {
            Written::Body(body) if body == before => return Ok(Some(Followed { term: before, rules: [None; 2] })),
            Written::Body(body) if is_rec(body) != is_rec(before) => {
                let (body, before) = (unfolded(&kernel, body)?, unfolded(&kernel, before)?);
                return self.follow(Written::Body(body), (before, goal), allowed);
            }
            Written::Body(body) => {
                let own = kernel.terms().get(body);
                same_head(&kernel, [own, node])?.then(|| own.subterms().iter().copied().map(Written::Body).collect())
            }
            Written::Text(text) => {
                let text = self.elaborator.tree.bare(text);
                match (&self.subterm(text).referent, &self.node(text).syntax) {
                    (&Referent::Shown(stated, _), &TermSyntax::Stated { body, .. }) => {
                        let fits = mistake_in(rules::conversion(self.games(), stated, goal))?.is_none();
                        return if fits { self.follow(Written::Text(body), (before, goal), allowed) } else { Ok(None) };
                    }
                    // A combinator without its games takes them from the line before, as a cut does.
                    (Referent::Open(candidates), _) if candidates.iter().any(|candidate| candidate.may_be(node)) => {
                        Some(Vec::new())
                    }
                    (Referent::Nothing, _) if is_rec(before) => {
                        return self.follow(written, (unfolded(&kernel, before)?, goal), allowed);
                    }
                    (Referent::Nothing, _) => self.beneath_same_head(text, node, goal)?,
                    _ => {
                        let Some(body) = self.body_of(text, goal)? else { return Ok(None) };
                        return self.follow(Written::Body(body), (before, goal), allowed);
                    }
                }
            }
        };
        let Some(below): Option<Vec<Written>> = below else { return Ok(None) };
        let (mut subterms, mut rules) = (Vec::new(), [None; 2]);
        for (written, judgment) in below.into_iter().zip(subgoals(&kernel, (before, goal), &[])?) {
            let Some(followed) = self.follow(written, judgment, allowed)? else { return Ok(None) };
            subterms.push(followed.term);
            for rule in followed.rules.into_iter().flatten() {
                if *rules[0].get_or_insert(rule) != rule {
                    rules[1].get_or_insert(rule);
                }
            }
        }
        Ok(Some(Followed { term: kernel.terms().add(node.with_subterms(&subterms))?, rules }))
    }

    /// The parts of a text whose head is that of `node`, in the order of that node's subterms.
    fn beneath_same_head(
        &mut self,
        text: TermRef,
        node: &Term,
        goal: Sequent,
    ) -> Result<Option<Vec<Written>>, GameError> {
        let combinator = if let Term::Combinator(combinator, _) = node { Some(**combinator) } else { None };
        let below = match (&self.node(text).syntax, node, combinator) {
            (&TermSyntax::Cut { halves, game, .. }, &Term::Cut { middle, .. }, _) => {
                let named = game.and_then(|game| self.elaborator.game(game)).unwrap_or(middle);
                self.games().same(named, middle)?.then(|| halves.to_vec())
            }
            (TermSyntax::Sum(operands), _, Some(Combinator::Sum(_))) => Some(operands.to_vec()),
            (&TermSyntax::Negative(body), _, Some(Combinator::Negative)) => Some(vec![body]),
            (TermSyntax::Move { .. } | TermSyntax::Dituple { .. } | TermSyntax::Diproduct { .. }, ..) => {
                let (task, mut children) = (self.child(text, goal, None), Vec::new());
                match self.try_out(|elaborator| elaborator.plan(task, &mut children))? {
                    Some(Plan::Node(head))
                        if children.len() == node.subterms().len() && head.with_subterms(node.subterms()) == *node =>
                    {
                        Some(children.iter().map(|child| child.term).collect())
                    }
                    _ => None,
                }
            }
            _ => None,
        };
        Ok(below.map(|texts| texts.into_iter().map(Written::Text).collect()))
    }

    /// What a name, or any other leaf, stands for at this goal.
    fn body_of(&mut self, text: TermRef, goal: Sequent) -> Result<Option<TermId>, GameError> {
        if let Some(&known) = self.reductions.bodies.get(&(text, goal)) {
            return Ok(known);
        }
        let built = if self.fits(text, goal)? { self.unrolled_root(text, goal)? } else { None };
        let body = built.map(|built| unstated(self.elaborator.program.kernel.terms(), built)).transpose()?;
        self.reductions.bodies.insert((text, goal), body);
        Ok(body)
    }
}
