//! Left's moves: `σ` and `π`, by number, by form, or by their name on a board.

use super::errors::{MoveNameError, TermError, TermShape};
use super::literal;
use super::statement::Elaborator;
use super::terms::{Plan, Stop, Task, TermElaborator};
use crate::diagnostics::{Problem, Step};
use crate::rulesets::moves_named;
use crate::strategy::Turn;
use crate::syntax::Span;
use crate::syntax::tree::{GameRef, GameSyntax, TermRef};
use crate::trusted::game::{GameError, GameId, Player};
use crate::trusted::kernel::{Kind, Term, rules};

/// What a `σ` or a `π` names.
pub enum MoveTarget {
    /// The option with this index, from 0.
    Option(u64),
    Wrong(Span, Problem),
}

impl<'a> Elaborator<'a> {
    /// The name in `<"b1">`, if that is what stands in a move's or a key's brackets.
    pub fn move_name(&self, form: GameRef) -> Option<&'a str> {
        matches!(self.tree[form].syntax, GameSyntax::String).then(|| self.file.string(self.tree[form].span))
    }
}

impl TermElaborator<'_, '_> {
    pub fn first_move(
        &mut self,
        task: Task,
        owner: Player,
        (head, form): (Span, Option<GameRef>),
        body: TermRef,
        children: &mut Vec<Task>,
    ) -> Result<Plan, Stop> {
        let (goal, game) = (task.goal, task.goal.left_moves_in(owner));
        if let Err(error) = rules::expect_kind(goal, Kind::Cross) {
            return self.fail_with(error, TermShape::Move, task);
        }
        let index = match self.option_index(game, owner, head, form)? {
            MoveTarget::Option(index) => index,
            MoveTarget::Wrong(span, problem) => {
                let Some(&TermError::NoSuchOption { game, owner, index, .. }) = problem.get() else {
                    return self.fail(span, problem, goal);
                };
                let other = owner.opponent();
                let other_count = self.games().option_count(goal.left_moves_in(other), other)?;
                return self.fail(span, TermError::NoSuchOption { game, owner, index, other_count }, goal);
            }
        };
        match rules::first_move(self.games(), owner, index, goal) {
            Ok(premise) => {
                let turn = Turn::new(Player::Left, owner, index, goal, premise);
                let span = form.map_or(head, |form| head.to(self.elaborator.tree[form].span));
                children.push(self.child(body, premise, Some(Step::Move { turn, span })));
                Ok(Plan::Node(Term::Move { owner, index, body: () }))
            }
            Err(error) => self.fail_with(error, TermShape::Move, task),
        }
    }

    /// The index, from 0, of the option of `game` that a `σ` or `π` names by number or by form.
    pub fn option_index(
        &mut self,
        game: GameId,
        owner: Player,
        head: Span,
        form: Option<GameRef>,
    ) -> Result<MoveTarget, GameError> {
        if self.games().is_opaque(game) {
            return Ok(MoveTarget::Wrong(head, TermError::Opaque(game).into()));
        }
        if let Some((written, name)) = form.and_then(|form| Some((form, self.elaborator.move_name(form)?))) {
            return self.named_option(game, owner, name, self.elaborator.tree[written].span);
        }
        let count = self.games().option_count(game, owner)?;
        let is_generic = self.elaborator.unrolling.as_ref().is_some_and(|unrolling| unrolling.is_generic);
        let Some((written, form)) = form.and_then(|written| Some((written, self.elaborator.game(written)?))) else {
            let index = literal::digits::<u64>(self.elaborator.file.text(head)).ok();
            let missing =
                MoveTarget::Wrong(head, TermError::NoSuchOption { game, owner, index, other_count: 0 }.into());
            let Some(index) = index.filter(|index| (1..=count).contains(index)) else { return Ok(missing) };
            for earlier in (0..index).take_while(|_| is_generic) {
                if self.games().option(game, owner, earlier)?.is_some_and(|option| self.is_list_element(option)) {
                    return Ok(MoveTarget::Wrong(head, TermError::NumberedPastList.into()));
                }
            }
            return Ok(MoveTarget::Option(index - 1));
        };
        let missing = TermError::NoOptionOfForm { form, among: vec![(game, owner)], mover: Player::Left };
        let found = self.inference.forms.first(self.elaborator.program.kernel.games(), game, owner, form)?;
        Ok(found.map_or(MoveTarget::Wrong(self.elaborator.tree[written].span, missing.into()), MoveTarget::Option))
    }

    /// Several boards of a sum may each have a move of one name. It is clear enough only if they lead to one game.
    fn named_option(&self, game: GameId, owner: Player, name: &str, span: Span) -> Result<MoveTarget, GameError> {
        let games = self.games();
        let indices = moves_named(games, game, owner, name)?;
        let Some(&first) = indices.first() else {
            return Ok(MoveTarget::Wrong(
                span,
                MoveNameError::Unknown { among: vec![(game, owner)], mover: Player::Left }.into(),
            ));
        };
        for &other in &indices[1..] {
            if games.option(game, owner, other)? != games.option(game, owner, first)? {
                return Ok(MoveTarget::Wrong(
                    span,
                    MoveNameError::Ambiguous { game, owner, indices: [first, other] }.into(),
                ));
            }
        }
        Ok(MoveTarget::Option(first))
    }
}
