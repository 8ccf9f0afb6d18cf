//! Left's moves at a goal with variables.

use std::rc::Rc;

use super::errors::Failure;
use super::place::{Move, Place};
use super::terms::{Built, SchemaElaborator, UNPROVED};
use crate::elaborate::literal;
use crate::syntax::Span;
use crate::syntax::tree::{GameRef, TermRef};
use crate::trusted::game::{GameError, Player, Shape};
use crate::trusted::induction::{Goal, Schema};
use crate::trusted::kernel::Kind;

impl SchemaElaborator<'_, '_> {
    pub fn first_move(
        &mut self,
        owner: Player,
        (head, form): (Span, Option<GameRef>),
        body: TermRef,
        place: &Place,
        goal: &Goal,
    ) -> Built {
        let (game, kernel) = (goal.left_moves_in(owner), self.kernel.clone());
        if goal.kind != Kind::Cross {
            return self.fail(head.to(self.node(body).span), place, goal, Failure::WrongKind("a move"), None);
        }
        let (option, index) = match form {
            Some(written) => {
                // That there is no such option is the better reason, where one of its numbers would be negative.
                let Some(option) = self.elaborator.unchecked_shape(written, &place.context) else {
                    return Ok(UNPROVED);
                };
                let is_option = kernel.games().is_option(&place.context.facts, game, owner, &option)?;
                if !self.holds(place, &is_option)? {
                    let other = owner.opponent();
                    let is_others =
                        kernel.games().is_option(&place.context.facts, goal.left_moves_in(other), other, &option)?;
                    let (clauses, suits_other) =
                        (self.possible_clauses(game, owner, place)?, self.holds(place, &is_others)?);
                    let has_shape = is_option.as_constant().is_none();
                    let failure = Failure::NotAnOption { owner, option, clauses, has_shape, suits_other };
                    return self.fail(self.elaborator.tree[written].span, place, goal, failure, Some(&is_option));
                }
                let Some(option) = self.elaborator.shape(written, &place.context) else { return Ok(UNPROVED) };
                (option, None)
            }
            None => match self.option_by_index(head, game, owner, place)? {
                Some((option, index)) => (option, Some(index)),
                None => {
                    let is_all = self.numbered(&kernel.games().simple_clauses(game, owner)?, place)?.1;
                    let failure = self.not_numbered(game, owner, is_all, place)?;
                    return self.fail(head, place, goal, failure, None);
                }
            },
        };
        let inner = place.after(Move { mover: Player::Left, owner, from: game.clone(), to: option.clone() });
        let body = Rc::new(self.check(body, &inner, &goal.after_left_moves(owner, option.clone()))?);
        Ok(Schema::Move { owner, option, index, body })
    }

    /// The option that `σ₂` names, with its index from 0, if that does not depend on a variable.
    pub fn option_by_index(
        &self,
        head: Span,
        game: &Shape,
        owner: Player,
        place: &Place,
    ) -> Result<Option<(Shape, u64)>, GameError> {
        let clauses = self.kernel.games().simple_clauses(game, owner)?;
        let (numbered, _) = self.numbered(&clauses, place)?;
        let index =
            literal::digits::<usize>(self.elaborator.file.text(head)).ok().and_then(|index| index.checked_sub(1));
        Ok(index.and_then(|index| Some((clauses[*numbered.get(index)?].option.clone(), index as u64))))
    }

    /// Why an option cannot be named by its place. If `is_all`, the game has too few, and otherwise they vary.
    pub fn not_numbered(&self, game: &Shape, owner: Player, is_all: bool, place: &Place) -> Result<Failure, GameError> {
        let clauses = self.possible_clauses(game, owner, place)?;
        Ok(Failure::NotNumbered { owner, game: game.clone(), clauses, is_all })
    }
}
