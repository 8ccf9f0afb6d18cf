//! Cuts and combinators: the terms whose parts need games that the goal does not give.

use super::errors::{OpenError, TermError, TermShape};
use super::infer::{End, Shown};
use super::summands::Split;
use super::terms::{Plan, Stop, Task, TermElaborator};
use crate::diagnostics::{Problem, Step};
use crate::syntax::Span;
use crate::syntax::tree::{GameRef, TermRef, TermSyntax};
use crate::trusted::game::Player;
use crate::trusted::kernel::{Combinator, KernelError, Kind, Sequent, Term, rules};

impl TermElaborator<'_, '_> {
    pub fn cut(
        &mut self,
        task: Task,
        halves: [TermRef; 2],
        semicolon: Span,
        game: Option<GameRef>,
        children: &mut Vec<Task>,
    ) -> Result<Plan, Stop> {
        let goal = task.goal;
        let spans = [self.last_factor(halves[0]), self.node(halves[1]).span];
        let middles = match game.and_then(|game| self.elaborator.game(game)) {
            Some(named) => [named; 2],
            None => match self.cut_games(goal, halves)? {
                [Shown::Game(before), Shown::Game(after)] => [before, after],
                [shown, _] => return self.unshown(shown, semicolon, TermError::CutGameUnknown.into(), goal),
            },
        };
        let mut kinds = self.kinds(goal, halves);
        if goal.kind == Kind::Cross && self.second_moves_first(goal, halves, middles[0])? {
            kinds = [Kind::Arrow, Kind::Cross];
        }
        let plan = match rules::cut(kinds, middles[0], goal) {
            Err(KernelError::TwoCrosses) => {
                self.fail(semicolon, TermError::TwoCrosses { in_sum: false, halves: spans }, goal)?
            }
            Err(error) => self.fail_with(error, TermShape::CutOfArrows, task)?,
            Ok(_) if self.games().same(middles[0], middles[1])? => {
                Plan::Node(Term::Cut { middle: middles[0], halves: [(); 2] })
            }
            Ok(_) => {
                let reversed = self.would_meet_reversed(halves)?;
                self.fail(semicolon, TermError::CutGamesDiffer { games: middles, halves: spans, reversed }, goal)?;
                if reversed {
                    return Ok(Plan::Fail);
                }
                Plan::Fail
            }
        };
        // Where the two halves disagree, each is checked against the game that it shows.
        let middles = if matches!(plan, Plan::Fail) { middles } else { [middles[0]; 2] };
        let goals = [
            Sequent { kind: kinds[0], source: goal.source, target: middles[0] },
            Sequent { kind: kinds[1], source: middles[1], target: goal.target },
        ];
        for (place, half) in halves.into_iter().enumerate() {
            // A chain of cuts reads as one level, not as a first half of a first half.
            let chained = matches!(self.node(half).syntax, TermSyntax::Cut { .. });
            let step = (!chained).then_some(Step::CutHalf { second: place == 1, middle: middles[place] });
            children.push(self.child(half, goals[place], step));
        }
        Ok(plan)
    }

    /// The game that each half takes the cut to be at. What a half shows by itself beats what follows from the goal.
    fn cut_games(&mut self, goal: Sequent, [first, second]: [TermRef; 2]) -> Result<[Shown; 2], Stop> {
        let own = [self.infer(first, End::Target, None)?, self.infer(second, End::Source, None)?];
        let shown = match own {
            [Shown::Game(_), Shown::Game(_)] => return Ok(own),
            [Shown::Game(game), _] | [_, Shown::Game(game)] => Shown::Game(game),
            _ => match self.infer(second, End::Source, Some(goal.target))? {
                Shown::Game(game) => Shown::Game(game),
                backwards => self.infer(first, End::Target, Some(goal.source))?.or(backwards),
            },
        };
        Ok([shown; 2])
    }

    /// Whether `g ; f` was written for `f ; g`, as composition is written elsewhere.
    fn would_meet_reversed(&mut self, [first, second]: [TermRef; 2]) -> Result<bool, Stop> {
        Ok(match (self.infer(first, End::Source, None)?, self.infer(second, End::Target, None)?) {
            (Shown::Game(starts), Shown::Game(ends)) => self.games().same(starts, ends)?,
            _ => false,
        })
    }

    /// Reports why a game could not be inferred: a mistake met on the way, or else `problem`.
    pub fn unshown(&mut self, shown: Shown, span: Span, problem: Problem, goal: Sequent) -> Result<Plan, Stop> {
        match shown {
            Shown::Wrong(mistake) => {
                let (span, problem) = self.inference.mistakes[mistake].clone();
                self.fail(span, problem, goal)
            }
            Shown::Nothing => self.fail(span, problem, goal),
            Shown::Game(_) | Shown::Broken => Ok(Plan::Fail),
        }
    }

    /// Which half moves first. A lone cross-arrow under an arrow's goal is asked for an arrow, so that it gets the blame.
    fn kinds(&self, goal: Sequent, halves: [TermRef; 2]) -> [Kind; 2] {
        use Kind::{Arrow, Cross};
        match (goal.kind, halves.map(|half| self.subterm(half).kind)) {
            (_, [Some(Cross), Some(Cross)]) => [Cross, Cross],
            (Arrow, _) | (Cross, [Some(Arrow), Some(Arrow)]) => [Arrow, Arrow],
            (Cross, [_, Some(Cross)] | [Some(Arrow), None]) => [Arrow, Cross],
            (Cross, _) => [Cross, Arrow],
        }
    }

    fn last_factor(&self, term: TermRef) -> Span {
        match self.node(term).syntax {
            TermSyntax::Cut { halves: [_, last], .. } => self.node(last).span,
            _ => self.node(term).span,
        }
    }

    fn operand_goals(&self, goal: Sequent, summands: [TermRef; 2], split: Split) -> [Sequent; 2] {
        [0, 1].map(|place| {
            let kind = self.subterm(summands[place]).kind.unwrap_or(self.kinds(goal, summands)[place]);
            Sequent { kind, source: split[place][0], target: split[place][1] }
        })
    }

    /// Where the operands do not tell several splits apart by what they show, each is tried out. If none fits, the
    /// first is kept to show its mistake.
    fn splits_that_fit(&mut self, goal: Sequent, summands: [TermRef; 2]) -> Result<Vec<Split>, Stop> {
        let mut splits = self.splits(summands, [goal.source, goal.target])?;
        let mut fitting = Vec::new();
        for &split in splits.iter().filter(|_| splits.len() > 1) {
            let [first, second] = self.operand_goals(goal, summands, split);
            if self.fits(summands[1], second)? && self.fits(summands[0], first)? {
                fitting.push(split);
            }
        }
        splits.truncate(1);
        Ok(if fitting.is_empty() { splits } else { fitting })
    }

    pub fn sum(&mut self, task: Task, summands: [TermRef; 2], children: &mut Vec<Task>) -> Result<Plan, Stop> {
        let split = match [self.infer_both(summands[0])?, self.infer_both(summands[1])?] {
            [Some(first), Some(second)] => [first, second],
            _ if self.is_broken(summands[0])? || self.is_broken(summands[1])? => return Ok(Plan::Fail),
            _ => match self.splits_that_fit(task.goal, summands)?[..] {
                [only] => only,
                [] => return self.fail(self.node(task.term).span, OpenError::NoSplit, task.goal),
                [first, second, ..] => {
                    return self.fail(self.node(task.term).span, OpenError::TwoSplits([first, second]), task.goal);
                }
            },
        };
        let [first, second] = self.operand_goals(task.goal, summands, split);
        children.push(self.child(summands[0], first, Some(Step::Summand { second: false })));
        children.push(self.child(summands[1], second, Some(Step::Summand { second: true })));
        let combinator = Combinator::Sum([first, second]);
        let proves = match rules::conclusion(self.games(), combinator) {
            Err(KernelError::Game(error)) => return Err(error.into()),
            conclusion => conclusion.ok().flatten(),
        };
        let Some(proves) = proves else {
            let problem =
                TermError::TwoCrosses { in_sum: true, halves: summands.map(|summand| self.node(summand).span) };
            return self.fail(self.node(task.term).span, problem, task.goal);
        };
        self.convert(task, proves, None, Plan::Node(Term::Combinator(combinator.into(), [].into())))
    }

    pub fn negative(&mut self, task: Task, body: TermRef, children: &mut Vec<Task>) -> Result<Plan, Stop> {
        let mut plan = Plan::Node(Term::Combinator(Combinator::Negative.into(), [].into()));
        let mut premise = match rules::negative(self.games(), task.goal) {
            Ok(premise) => premise,
            Err(error) => return self.fail_with(error, TermShape::Identity, task),
        };
        // Where the body shows its sequent, a mismatch is clearer said of the whole than of the body.
        if let (Some([source, target]), Some(kind)) = (self.infer_both(body)?, self.subterm(body).kind) {
            let own = Sequent { kind, source, target };
            let proves = own.negative(self.games())?;
            plan = self.convert(task, proves, None, plan)?;
            premise = if matches!(plan, Plan::Fail) { own } else { premise };
        }
        children.push(self.child(body, premise, Some(Step::Negated)));
        Ok(plan)
    }

    pub fn diproduct(
        &mut self,
        task: Task,
        arrows: &[TermRef],
        split: u32,
        children: &mut Vec<Task>,
    ) -> Result<Plan, Stop> {
        let (sides, mut premises) = ([split as usize, arrows.len() - split as usize], Vec::new());
        if let Err(error) = rules::diproduct(self.games(), sides, task.goal, &mut premises) {
            return self.fail_with(error, TermShape::Diproduct, task);
        }
        let places = Player::BOTH
            .into_iter()
            .flat_map(|owner| (0..sides[owner as usize] as u64).map(move |index| Step::Component { owner, index }));
        children.extend(
            arrows.iter().zip(premises).zip(places).map(|((&arrow, goal), step)| self.child(arrow, goal, Some(step))),
        );
        Ok(Plan::Node(Term::Combinator(Combinator::Diproduct { split }.into(), [].into())))
    }
}
