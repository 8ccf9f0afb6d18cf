//! Cuts, sums and negatives at a goal with variables.

use std::rc::Rc;

use super::errors::Failure;
use super::infer::{End, splits};
use super::place::Place;
use super::terms::{Built, Part, SchemaElaborator, UNPROVED};
use crate::elaborate::errors::TermError;
use crate::elaborate::terms::Stop;
use crate::environment::Defect;
use crate::syntax::Span;
use crate::syntax::tree::{GameRef, TermRef};
use crate::trusted::game::Shape;
use crate::trusted::induction::{Goal, Schema};
use crate::trusted::kernel::Kind::{self, Arrow, Cross};

impl SchemaElaborator<'_, '_> {
    pub fn cut(
        &mut self,
        halves: [TermRef; 2],
        semicolon: Span,
        game: Option<GameRef>,
        place: &Place,
        goal: &Goal,
    ) -> Built {
        let middle = match game {
            Some(game) => self.elaborator.shape(game, &place.context),
            None => self.middle(halves, place, goal)?,
        };
        let Some(middle) = middle else {
            return if game.is_some() {
                Ok(UNPROVED)
            } else {
                self.unshown(semicolon, &halves, place, goal, Failure::CutGameUnknown)
            };
        };
        let goals = |kinds: [Kind; 2]| {
            let first = Goal { kind: kinds[0], source: goal.source.clone(), target: middle.clone() };
            [first, Goal { kind: kinds[1], source: middle.clone(), target: goal.target.clone() }]
        };
        let choices: Vec<[Goal; 2]> = self.kinds(halves, place, goal)?.into_iter().map(goals).collect();
        let Some([first, second]) = self.best(halves, choices, place, None)? else {
            return self.two_crosses(semicolon, halves, false);
        };
        let built = [self.check(halves[0], place, &first)?, self.check(halves[1], place, &second)?];
        Ok(Schema::Cut { middle, kinds: [first.kind, second.kind], halves: Rc::new(built) })
    }

    /// The game of a cut. What a half shows by itself beats what follows from the goal.
    fn middle(&mut self, [first, second]: [TermRef; 2], place: &Place, goal: &Goal) -> Result<Option<Shape>, Stop> {
        for (half, end, other) in [
            (first, End::Target, None),
            (second, End::Source, None),
            (first, End::Target, Some(&goal.source)),
            (second, End::Source, Some(&goal.target)),
        ] {
            if let Some(middle) = self.infer(half, place, end, other)? {
                return Ok(Some(middle));
            }
        }
        Ok(None)
    }

    /// Reports that some terms do not show a game, unless a mistake in one of them is the reason.
    pub fn unshown(&mut self, span: Span, terms: &[TermRef], place: &Place, goal: &Goal, failure: Failure) -> Built {
        for &term in terms {
            self.kind_of(term, place)?;
        }
        if matches!(self.elaborator.defect, Defect::Blocked(_) | Defect::Rejected) && !self.on_trial {
            return Ok(UNPROVED);
        }
        self.fail(span, place, goal, failure, None)
    }

    /// The kinds that two operands may have. A lone cross-arrow under an arrow's goal is asked for an arrow, so that
    /// it gets the blame.
    fn kinds(&mut self, operands: [TermRef; 2], place: &Place, goal: &Goal) -> Result<Vec<[Kind; 2]>, Stop> {
        if goal.kind == Arrow {
            return Ok(vec![[Arrow, Arrow]]);
        }
        Ok(match [self.kind_of(operands[0], place)?, self.kind_of(operands[1], place)?] {
            [Some(Cross), Some(Cross)] => Vec::new(),
            [Some(Cross), _] | [None, Some(Arrow)] => vec![[Cross, Arrow]],
            [_, Some(Cross)] | [Some(Arrow), _] => vec![[Arrow, Cross]],
            [None, None] => vec![[Cross, Arrow], [Arrow, Cross]],
        })
    }

    fn two_crosses(&mut self, span: Span, operands: [TermRef; 2], in_sum: bool) -> Built {
        self.refuse(span, TermError::TwoCrosses { in_sum, halves: operands.map(|operand| self.node(operand).span) })
    }

    /// The first choice of goals that both operands prove; or else, to show its mistake, one that either does.
    fn best(
        &mut self,
        operands: [TermRef; 2],
        choices: Vec<[Goal; 2]>,
        place: &Place,
        part: Part,
    ) -> Result<Option<[Goal; 2]>, Stop> {
        let mut half_fitting = None;
        for goals in choices.iter().filter(|_| choices.len() > 1) {
            let second_fits = self.fits(operands[1], place, &goals[1], part)?;
            if !second_fits && (self.on_trial || half_fitting.is_some()) {
                continue;
            }
            match (self.fits(operands[0], place, &goals[0], part)?, second_fits) {
                (true, true) => return Ok(Some(goals.clone())),
                (false, false) => {}
                _ => half_fitting = half_fitting.or(Some(goals)),
            }
        }
        if self.on_trial && choices.len() > 1 {
            return Err(Stop::TrialFailed);
        }
        Ok(half_fitting.or(choices.first()).cloned())
    }

    pub fn sum(&mut self, span: Span, operands: [TermRef; 2], place: &Place, goal: &Goal, part: Part) -> Built {
        let kinds = self.kinds(operands, place, goal)?;
        if kinds.is_empty() {
            return self.two_crosses(span, operands, true);
        }
        let mut shown = Vec::new();
        for (operand, end) in operands.into_iter().flat_map(|operand| End::BOTH.map(|end| (operand, end))) {
            shown.extend(self.infer(operand, place, end, None)?);
        }
        // For each of the source and the target, the part of each operand.
        let games: Vec<[[Shape; 2]; 2]> = match <[Shape; 4]>::try_from(shown) {
            Ok([a, b, c, d]) if part.is_none() => vec![[[a, c], [b, d]]],
            _ => splits(&goal.source)
                .flat_map(|sources| splits(&goal.target).map(move |targets| [sources.clone(), targets]))
                .collect(),
        };
        let choices = games.iter().flat_map(|[sources, targets]| {
            let goal = |kinds: &[Kind; 2], at: usize| Goal {
                kind: kinds[at],
                source: sources[at].clone(),
                target: targets[at].clone(),
            };
            kinds.iter().map(move |kinds| [goal(kinds, 0), goal(kinds, 1)])
        });
        let [f, g] = self.best(operands, choices.collect(), place, part)?.expect("there is a split");
        let built = [self.check_part(operands[0], place, &f, part)?, self.check_part(operands[1], place, &g, part)?];
        let proves = Goal {
            kind: goal.kind,
            source: Shape::sum([&f.source, &g.source]),
            target: Shape::sum([&f.target, &g.target]),
        };
        if !self.holds(place, &self.same_goals(&proves, goal)?)? {
            return self.mismatch(span, vec![proves], None, place, goal);
        }
        let [first, second] = built;
        Ok(Schema::Sum(Rc::new([(first, f), (second, g)])))
    }

    pub fn negative(&mut self, body: TermRef, place: &Place, goal: &Goal, part: Part) -> Built {
        let games = self.kernel.games();
        let premise =
            Goal { kind: goal.kind, source: games.negated(&goal.target)?, target: games.negated(&goal.source)? };
        Ok(Schema::Negative(Rc::new(self.check_part(body, place, &premise, part)?)))
    }
}
