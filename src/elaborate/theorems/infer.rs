//! What a term shows of its own sequent, for the cuts and sums whose goal does not give it.

use std::rc::Rc;

use super::candidates::Referent;
use super::place::Place;
use super::terms::SchemaElaborator;
use crate::elaborate::terms::Stop;
use crate::strategy::variables;
use crate::syntax::tree::{GameRef, Spanned, TermRef, TermSyntax, UseSyntax};
use crate::syntax::{Relation, Span};
use crate::trusted::game::{Clause, GameError, Player, Shape};
use crate::trusted::induction::Goal;
use crate::trusted::kernel::Kind;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum End {
    Source,
    Target,
}

impl End {
    pub const BOTH: [End; 2] = [End::Source, End::Target];

    pub fn other(self) -> End {
        if self == End::Source { End::Target } else { End::Source }
    }

    pub fn of(self, goal: &Goal) -> &Shape {
        if self == End::Source { &goal.source } else { &goal.target }
    }
}

type Shown = Result<Option<Shape>, Stop>;

impl SchemaElaborator<'_, '_> {
    /// The game at one end of a term. If the game at its other end is given, the term must fit that.
    pub fn infer(&mut self, term: TermRef, place: &Place, end: End, other: Option<&Shape>) -> Shown {
        self.one_level(term, |this| this.infer_step(term, place, end, other))
    }

    /// What a term shows by itself beats what follows from its other end.
    fn infer_loosely(&mut self, term: TermRef, place: &Place, end: End, other: Option<&Shape>) -> Shown {
        match self.infer(term, place, end, None)? {
            None if other.is_some() => self.infer(term, place, end, other),
            shown => Ok(shown),
        }
    }

    fn infer_step(&mut self, term: TermRef, place: &Place, end: End, other: Option<&Shape>) -> Shown {
        let Spanned { span, ref syntax } = *self.node(term);
        let kernel = self.kernel.clone();
        match syntax {
            TermSyntax::Literal => Ok(other.cloned()),
            TermSyntax::Use(syntax) => self.infer_use(span, syntax, place, end, other),
            &TermSyntax::Stated { sequent, .. } => {
                let goals = self.elaborator.goals(sequent, &place.context).unwrap_or_default();
                Ok(self.agreed(&goals, place, end, other)?)
            }
            TermSyntax::Calc(first, steps) => {
                let ends =
                    [*first, steps[steps.len() - 1].game].map(|game| self.elaborator.shape(game, &place.context));
                let [Some(first), Some(last)] = ends else { return Ok(None) };
                let goals = super::calc::sequents_of_chain(steps, &[first, last]);
                Ok(self.agreed(&goals, place, end, other)?)
            }
            TermSyntax::Group(items) if items.len() == 1 => self.infer(items[0], place, end, other),
            &TermSyntax::Move { sigma, head, form, body } => self.infer_move(
                if sigma { Player::Left } else { Player::Right },
                (head, form),
                body,
                place,
                (end, other),
            ),
            &TermSyntax::Cut { halves, game, .. } => {
                let [near, far] = if end == End::Source { halves } else { [halves[1], halves[0]] };
                if let Some(shown) = self.infer(near, place, end, None)? {
                    return Ok(Some(shown));
                }
                let middle = match game {
                    Some(game) => self.elaborator.shape(game, &place.context),
                    None => self.infer(far, place, end, other)?,
                };
                middle.map_or(Ok(None), |middle| self.infer(near, place, end, Some(&middle)))
            }
            &TermSyntax::Negative(body) => {
                let other = other.map(|other| kernel.games().negated(other)).transpose()?;
                let shown = self.infer(body, place, end.other(), other.as_ref())?;
                Ok(shown.map(|shown| kernel.games().negated(&shown)).transpose()?)
            }
            &TermSyntax::Sum([f, g]) => {
                let splits =
                    other.map_or(vec![[None, None]], |other| splits(other).map(|split| split.map(Some)).collect());
                for [for_f, for_g] in splits {
                    if let Some(second) = self.infer(g, place, end, for_g.as_ref())?
                        && let Some(first) = self.infer(f, place, end, for_f.as_ref())?
                    {
                        return Ok(Some(Shape::sum(
                            [&first, &second].into_iter().filter(|&part| *part != Shape::ZERO),
                        )));
                    }
                }
                Ok(None)
            }
            TermSyntax::Diproduct { arrows, split } => {
                let mut options = Vec::new();
                for &arrow in arrows {
                    let Some(option) = self.infer(arrow, place, end, None)? else { return Ok(None) };
                    options.push(Clause::plain(option));
                }
                let right = options.split_off(*split as usize);
                Ok(Some(Shape::Braces(Rc::new([options, right]))))
            }
            &TermSyntax::If { condition, branches } => {
                let Some(condition) = self.elaborator.formula(condition, &place.context) else { return Ok(None) };
                let then = self.infer(branches[0], &place.knowing(&condition), end, other)?;
                let otherwise = self.infer(branches[1], &place.knowing(&condition.negated()), end, other)?;
                Ok(then.filter(|then| Some(then) == otherwise.as_ref()))
            }
            TermSyntax::Hole
            | TermSyntax::Dituple { .. }
            | TermSyntax::Group(_)
            | TermSyntax::Choose { .. }
            | TermSyntax::Match { .. } => Ok(None),
        }
    }

    /// A move shows only the end that it is not made in.
    fn infer_move(
        &mut self,
        owner: Player,
        (head, form): (Span, Option<GameRef>),
        body: TermRef,
        place: &Place,
        (end, other): (End, Option<&Shape>),
    ) -> Shown {
        if (owner == Player::Left) == (end == End::Target) {
            return Ok(None);
        }
        let option = match (form, other) {
            (Some(written), _) => self.elaborator.unchecked_shape(written, &place.context),
            (None, Some(game)) => self.option_by_index(head, game, owner, place)?.map(|(option, _)| option),
            (None, None) => None,
        };
        self.infer_loosely(body, place, end, option.as_ref())
    }

    fn infer_use(&mut self, span: Span, syntax: &UseSyntax, place: &Place, end: End, other: Option<&Shape>) -> Shown {
        let Referent::Candidates(candidates, _) = self.referent(span, syntax, place)? else { return Ok(None) };
        let ends = if end == End::Source { [None, other] } else { [other, None] };
        let mut goals = Vec::new();
        for candidate in &candidates {
            for reading in self.readings(candidate, syntax.proofs(), place, ends)? {
                let free = variables::in_shape(end.of(&reading.statement.conclusion));
                if reading.statement.parameters.iter().any(|unknown| free.contains(&unknown.variable)) {
                    return Ok(None);
                }
                goals.push(reading.statement.conclusion);
            }
        }
        Ok(self.agreed(&goals, place, end, other)?)
    }

    /// The end of the first of these goals that has `other` at its other end or, without that, the end that all have.
    fn agreed(
        &self,
        goals: &[Goal],
        place: &Place,
        end: End,
        other: Option<&Shape>,
    ) -> Result<Option<Shape>, GameError> {
        let Some(other) = other else {
            let first = goals.first().map(|goal| end.of(goal));
            return Ok(first.filter(|&first| goals.iter().all(|goal| end.of(goal) == first)).cloned());
        };
        for goal in goals {
            if self.holds(place, &self.kernel.games().same_shapes(end.other().of(goal), other)?)? {
                return Ok(Some(end.of(goal).clone()));
            }
        }
        Ok(None)
    }

    /// The kind of sequent that a term proves, unless it may be either.
    pub fn kind_of(&mut self, term: TermRef, place: &Place) -> Result<Option<Kind>, Stop> {
        let only = |kinds: Vec<Kind>| kinds.first().copied().filter(|first| kinds.iter().all(|kind| kind == first));
        let of_parts = |relation: Relation| {
            relation.parts().iter().map(|part| if part.is_cross { Kind::Cross } else { Kind::Arrow })
        };
        let Spanned { span, ref syntax } = *self.node(term);
        self.one_level(term, |this| {
            Ok(match syntax {
                TermSyntax::Literal | TermSyntax::Dituple { .. } | TermSyntax::Diproduct { .. } => Some(Kind::Arrow),
                TermSyntax::Move { .. } => Some(Kind::Cross),
                TermSyntax::Use(syntax) => match this.referent(span, syntax, place)? {
                    Referent::Candidates(all, _) => only(all.iter().map(|one| one.statement.conclusion.kind).collect()),
                    Referent::Broken | Referent::Auto => None,
                },
                TermSyntax::Stated { sequent, .. } => only(of_parts(sequent.relation).collect()),
                TermSyntax::Calc(_, steps) => only(
                    super::calc::sequents_of_chain(steps, &[Shape::ZERO; 2]).iter().map(|goal| goal.kind).collect(),
                ),
                TermSyntax::Cut { halves, .. } | TermSyntax::Sum(halves) => {
                    match [this.kind_of(halves[0], place)?, this.kind_of(halves[1], place)?] {
                        [Some(Kind::Cross), _] | [_, Some(Kind::Cross)] => Some(Kind::Cross),
                        [first, second] => first.and(second),
                    }
                }
                &TermSyntax::Negative(body) => this.kind_of(body, place)?,
                TermSyntax::Group(items) if items.len() == 1 => this.kind_of(items[0], place)?,
                TermSyntax::Hole
                | TermSyntax::Group(_)
                | TermSyntax::If { .. }
                | TermSyntax::Choose { .. }
                | TermSyntax::Match { .. } => None,
            })
        })
    }

    /// The cross-arrow that a term proves, if it shows one. Of a name with two parts it is the first that is one.
    pub fn cross_shown_by(&mut self, term: TermRef, place: &Place) -> Result<Option<Goal>, Stop> {
        let Spanned { span, ref syntax } = *self.node(self.elaborator.tree.bare(term));
        if let TermSyntax::Use(syntax) = syntax
            && let Referent::Candidates(candidates, _) = self.referent(span, syntax, place)?
            && candidates[0].statement.parameters.is_empty()
        {
            return Ok(candidates
                .into_iter()
                .map(|one| one.statement.conclusion)
                .find(|goal| goal.kind == Kind::Cross));
        }
        let source = self.infer(term, place, End::Source, None)?;
        let target = self.infer_loosely(term, place, End::Target, source.as_ref())?;
        let source = self.infer_loosely(term, place, End::Source, target.as_ref())?;
        let is_arrow = self.kind_of(term, place)? == Some(Kind::Arrow);
        Ok(source.zip(target).filter(|_| !is_arrow).map(|(source, target)| Goal { kind: Kind::Cross, source, target }))
    }
}

/// Each way to write a game as the sum of two, those with a part that is 0 last.
pub fn splits(game: &Shape) -> impl Iterator<Item = [Shape; 2]> {
    let parts = game.summands();
    (1..=parts.len()).chain([0]).map(|width| [Shape::sum(&parts[..width]), Shape::sum(&parts[width..])])
}
