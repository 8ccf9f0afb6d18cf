//! `calc`: a chain of steps, which is short for cuts, sums and swaps. The kernel has no rule for it.

mod chain;
mod failure;
mod placeholders;
mod route;

use std::ops::Range;
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

pub(super) use self::chain::parts_for;
use self::placeholders::{fill, placeholder, placeholders_in};
use self::route::{Router, differing_summands};
use super::errors::CalcError;
use super::open::{Applied, Candidate, Head};
use super::pattern::Pattern;
use super::statement::Elaborator;
use super::terms::{Plan, Role, Stop, Task, TermElaborator};
use super::uses::{Referent, Source};
use crate::strategy::terms::in_sequence;
use crate::syntax::PartShape;
use crate::syntax::tree::{CalcStep, GameRef, TermRef, TermSyntax};
use crate::trusted::game::{GameError, GameId};
use crate::trusted::kernel::{Combinator, Judgment, Kind, Sequent, TermId};

/// A calculation whose reasons are yet to be elaborated.
pub struct CalcPlan {
    /// One for each part of each step, whether the goal needs it or not: a step must be all that it says.
    pieces: Vec<Piece>,
    /// The places of the pieces that prove the goal, in the order in which they are cut together.
    chain: Vec<usize>,
}

/// A term for one part of a step, with a placeholder at each use of the step's reason.
struct Piece {
    judgment: Judgment,
    placeholders: Vec<Judgment>,
}

/// What stands after `by`.
enum Reason {
    /// A term for the whole step.
    Whole(TermRef),
    /// A proof that may be used on a part. A step without a reason has one with no candidates.
    Named(Rc<[Applied]>),
    Broken,
}

fn sequent_of(shape: PartShape, [left, right]: [GameId; 2]) -> Sequent {
    let [source, target] = if shape.is_backward { [right, left] } else { [left, right] };
    Sequent { kind: if shape.is_cross { Kind::Cross } else { Kind::Arrow }, source, target }
}

impl Elaborator<'_> {
    /// The games of a calculation, from first to last.
    fn calc_games(&mut self, first: GameRef, steps: &[CalcStep]) -> Option<Vec<GameId>> {
        let written = std::iter::once(first).chain(steps.iter().map(|step| step.game));
        written.map(|game| self.game(game)).collect::<Vec<_>>().into_iter().collect()
    }

    /// A calculation may be any sequent that its chain gives between its two ends.
    pub fn calc_referent(&mut self, first: GameRef, steps: &[CalcStep]) -> Referent {
        let Some(games) = self.calc_games(first, steps) else { return Referent::Broken };
        let mut is_allowed = true;
        for (step, pair) in steps.iter().zip(games.windows(2)) {
            is_allowed &= self.allows(step.relation, [pair[0], pair[1]], step.span);
        }
        if !is_allowed {
            return Referent::Broken;
        }
        let shapes = [false, true]
            .into_iter()
            .flat_map(|is_backward| [false, true].map(|is_cross| PartShape { is_cross, is_backward }));
        let candidate =
            |shape| Candidate::Games(Head::Calc, Pattern::closed(sequent_of(shape, [games[0], games[steps.len()]])));
        Referent::Open(shapes.filter(|&shape| parts_for(steps, shape).is_ok()).map(candidate).collect())
    }
}

impl TermElaborator<'_, '_> {
    pub fn calc(
        &mut self,
        task: Task,
        first: GameRef,
        steps: &[CalcStep],
        children: &mut Vec<Task>,
    ) -> Result<Plan, Stop> {
        let games = self.elaborator.calc_games(first, steps).expect("a calculation with a bad game is broken");
        let course = self.course(task, first, steps, [games[0], games[steps.len()]])?;
        let mut is_whole = true;
        let mut pieces = Vec::new();
        let mut first_pieces = Vec::new();
        for (step, pair) in steps.iter().zip(games.windows(2)) {
            first_pieces.push(pieces.len());
            match self.calc_step(step, [pair[0], pair[1]], children)? {
                Some(own) => pieces.extend(own),
                None => is_whole = false,
            }
        }
        let Some((is_backward, parts)) = course.filter(|_| is_whole) else { return Ok(Plan::Fail) };
        let mut chain: Vec<usize> = first_pieces.into_iter().zip(parts).map(|(first, part)| first + part).collect();
        if is_backward {
            chain.reverse();
        }
        Ok(Plan::Calc(Box::new(CalcPlan { pieces, chain })))
    }

    /// Whether the chain is read backward to prove the goal, and which part of each step that takes.
    fn course(
        &mut self,
        task: Task,
        first: GameRef,
        steps: &[CalcStep],
        ends: [GameId; 2],
    ) -> Result<Option<(bool, Vec<usize>)>, Stop> {
        let goal = task.goal;
        let mut failure = None;
        for is_backward in if task.role == Role::SecondPart { [true, false] } else { [false, true] } {
            let shape = PartShape { is_cross: goal.kind == Kind::Cross, is_backward };
            let given = sequent_of(shape, ends);
            if self.games().same(given.source, goal.source)? && self.games().same(given.target, goal.target)? {
                match parts_for(steps, shape) {
                    Ok(parts) => return Ok(Some((is_backward, parts))),
                    Err(error) => failure = failure.or(Some(error)),
                }
            }
        }
        let (span, error) = match failure {
            Some((step, error)) => (step.unwrap_or(self.node(task.term).span), CalcError::Chain(error)),
            None => {
                // Blame the last game if the first is at either end of the goal.
                let starts_at_source = self.games().same(ends[0], goal.source)?;
                let is_first = !starts_at_source && !self.games().same(ends[0], goal.target)?;
                let is_backward = if is_first { self.games().same(ends[1], goal.source)? } else { !starts_at_source };
                let (written, found) = if is_first { (first, ends[0]) } else { (steps[steps.len() - 1].game, ends[1]) };
                let expected = if is_first != is_backward { goal.source } else { goal.target };
                (self.elaborator.tree[written].span, CalcError::WrongEnd { is_first, found, expected })
            }
        };
        self.fail(span, error, goal)?;
        Ok(None)
    }

    /// A piece for each part of a step, with a child for each placeholder. `None` means that a mistake is reported.
    fn calc_step(
        &mut self,
        step: &CalcStep,
        games: [GameId; 2],
        children: &mut Vec<Task>,
    ) -> Result<Option<Vec<Piece>>, Stop> {
        let parts: Vec<Sequent> = step.relation.parts().iter().map(|&shape| sequent_of(shape, games)).collect();
        // The reason for all the parts, or one for each.
        let reasons = match step.reason.and_then(|reason| self.pair(reason)).filter(|_| parts.len() == 2) {
            Some([first, second]) => vec![(Some(first), 0..1), (Some(second), 1..2)],
            None => vec![(step.reason, 0..parts.len())],
        };
        let mut pieces = Vec::new();
        for (reason, places) in reasons {
            let Some(own) = self.pieces(&CalcStep { reason, ..*step }, &parts, places, children)? else {
                return Ok(None);
            };
            pieces.extend(own);
        }
        if let Some(reason) = step.reason
            && pieces.iter().all(|piece| piece.placeholders.is_empty())
            && !self.on_trial
        {
            self.fail(self.node(reason).span, CalcError::ReasonNotNeeded, parts[0])?;
        }
        Ok(Some(pieces))
    }

    /// The pieces for the parts at these places, which the step's reason is for.
    fn pieces(
        &mut self,
        step: &CalcStep,
        parts: &[Sequent],
        places: Range<usize>,
        children: &mut Vec<Task>,
    ) -> Result<Option<Vec<Piece>>, Stop> {
        let kernel = self.elaborator.program.kernel.clone();
        let own = &parts[places.clone()];
        let candidates = match self.reason(step.reason, own)? {
            Reason::Broken => return Ok(None),
            Reason::Named(candidates) => candidates,
            Reason::Whole(term) => {
                let Some(tasks) = self.tasks_for(term, own, None)? else { return Ok(None) };
                children.extend(tasks.into_iter().map(Task::shared));
                let piece = |&part: &Sequent| {
                    let judgment = (placeholder(kernel.terms(), part)?, part);
                    Ok(Piece { judgment, placeholders: vec![judgment] })
                };
                return own.iter().map(piece).collect::<Result<_, _>>().map(Some);
            }
        };
        let mut router = Router::new(&kernel, &candidates);
        let mut pieces = Vec::new();
        for place in places.clone() {
            let Some(term) = router.route(parts[place])? else {
                self.fail_step(step, parts, place, &candidates)?;
                return Ok(None);
            };
            pieces.push(Piece { judgment: (term, parts[place]), placeholders: placeholders_in(kernel.terms(), term) });
        }
        let Some(reason) = step.reason else { return Ok(Some(pieces)) };
        for (piece, place) in pieces.iter().zip(places) {
            for &(_, goal) in &piece.placeholders {
                let mut task = self.child(reason, goal, None).shared();
                task.role = [Role::FirstPart, Role::SecondPart][place];
                children.push(task);
            }
        }
        Ok(Some(pieces))
    }

    fn reason(&mut self, reason: Option<TermRef>, parts: &[Sequent]) -> Result<Reason, GameError> {
        let Some(written) = reason else { return Ok(Reason::Named(Default::default())) };
        let term = self.elaborator.tree.bare(written);
        let named = |sequents: &[Sequent]| {
            let candidate = |&sequent: &Sequent| Applied::without_arguments(Candidate::known(sequent, Source::Stated));
            Reason::Named(sequents.iter().map(candidate).collect())
        };
        Ok(match (self.subterm(term).referent.clone(), &self.node(term).syntax) {
            (Referent::Broken, _) => Reason::Broken,
            (Referent::Open(_), TermSyntax::Use(_) | TermSyntax::Stated { .. }) => Reason::Named(self.applied(term)?),
            (Referent::Shown(sequent, Source::Combinator(Combinator::Swap(..) | Combinator::Regroup(..))), _) => {
                named(&[sequent, Sequent::arrow(sequent.target, sequent.source)])
            }
            (Referent::Shown(sequent, _), _) => named(&[sequent]),
            // Any other term that shows a sequent of its own, and not the step's, can only be meant for a part.
            _ => match (self.infer_both(term)?, self.subterm(term).kind) {
                (Some([source, target]), Some(kind))
                    if !self.games().same(source, parts[0].source)?
                        || !self.games().same(target, parts[0].target)? =>
                {
                    named(&[Sequent { kind, source, target }])
                }
                _ => match self.part_for(term, parts)? {
                    Some(part) => named(&[part]),
                    None => Reason::Whole(written),
                },
            },
        })
    }

    /// The sequent between the summands that change, if a term proves that and not the whole step.
    fn part_for(&mut self, term: TermRef, parts: &[Sequent]) -> Result<Option<Sequent>, GameError> {
        let (&[whole], Referent::Nothing) = (parts, &self.subterm(term).referent) else { return Ok(None) };
        let [lost, gained] = differing_summands(&self.elaborator.program.kernel, whole)?;
        if lost.len() == self.games().summands(&whole.source).len() {
            return Ok(None);
        }
        let part = Sequent { kind: whole.kind, source: self.games().sum(&lost)?, target: self.games().sum(&gained)? };
        Ok((!self.fits(term, whole)? && self.fits(term, part)?).then_some(part))
    }

    /// Puts the reasons in their places, and cuts the chain together.
    pub fn build_calc(
        &mut self,
        task: Task,
        plan: &CalcPlan,
        mut reasons: &[TermId],
    ) -> Result<Option<TermId>, GameError> {
        let kernel = self.elaborator.program.kernel.clone();
        let mut filled = Vec::new();
        for Piece { judgment: (term, sequent), placeholders } in &plan.pieces {
            let (own, rest) = reasons.split_at(placeholders.len());
            reasons = rest;
            let replacements: FxHashMap<TermId, TermId> =
                placeholders.iter().map(|&(term, _)| term).zip(own.iter().copied()).collect();
            let term = fill(kernel.terms(), *term, replacements)?;
            // The kernel would never see a piece that the goal does not need.
            if !self.confirm(term, *sequent, self.node(task.term).span)? {
                return Ok(None);
            }
            filled.push((term, *sequent));
        }
        let span = self.node(task.term).span;
        let needed: FxHashSet<usize> = plan.chain.iter().copied().collect();
        let spare = filled.iter().enumerate().filter(|(place, _)| !needed.contains(place));
        self.elaborator.program.env.spare_parts.extend(spare.map(|(_, &(term, _))| (span, term)));
        in_sequence(kernel.terms(), plan.chain.iter().map(|&place| filled[place])).map(Some)
    }
}
