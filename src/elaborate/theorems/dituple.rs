//! The terms that go by cases on a game's options: dituples, diproducts and `match`.

use std::rc::Rc;

use super::cases::{Selector, Side};
use super::errors::Failure;
use super::place::{LocalProof, Move, Place};
use super::terms::{Built, Part, SchemaElaborator, UNPROVED};
use crate::elaborate::errors::TermError;
use crate::elaborate::terms::Stop;
use crate::syntax::Span;
use crate::syntax::tree::{self, Key, MatchBranch, TermRef, TermSyntax};
use crate::trusted::game::{GameError, Player, Shape};
use crate::trusted::induction::{Goal, Reply, Schema};
use crate::trusted::kernel::Kind;

fn is_in_order(reply: &tree::Reply) -> bool {
    matches!(reply.key, Key::Next)
}

impl SchemaElaborator<'_, '_> {
    fn side<'s>(&self, game: &'s Shape, owner: Player) -> Result<Side<'s>, GameError> {
        Ok(Side {
            owner,
            game,
            clauses: self.kernel.games().simple_clauses(game, owner)?,
            selectors: Vec::new(),
            is_match: false,
        })
    }

    pub fn dituple(
        &mut self,
        span: Span,
        (replies, split): (&[tree::Reply], Option<u32>),
        place: &Place,
        goal: &Goal,
    ) -> Built {
        if goal.kind != Kind::Arrow {
            return self.fail(span, place, goal, Failure::WrongKind("a dituple"), None);
        }
        let mut sides = [self.side(&goal.source, Player::Left)?, self.side(&goal.target, Player::Right)?];
        let written = match split {
            Some(split) => <[_; 2]>::from(replies.split_at(split as usize)).map(<[_]>::to_vec),
            None => self.without_bar(replies, &sides[0], place)?,
        };
        for (side, replies) in sides.iter_mut().zip(&written) {
            let Some(selectors) = self.selectors(replies, side, place, goal)? else { return Ok(UNPROVED) };
            side.selectors = selectors;
        }
        let mut answers: [Vec<Reply>; 2] = Default::default();
        for (side, replies) in sides.iter().zip(&written) {
            let owner = side.owner;
            answers[owner as usize] = self.cases(span, side, place, goal, &mut |this, which, inner, option| {
                let inner =
                    inner.after(Move { mover: Player::Right, owner, from: side.game.clone(), to: option.clone() });
                this.check(replies[which].term, &inner, &goal.after_right_moves(owner, option.clone()))
            })?;
        }
        Ok(Schema::Dituple(answers))
    }

    /// The replies for each side, in `[(s₁, s₂), (r₁)]` and in `[s₁, s₂, r₁]`. A key is then for both sides.
    fn without_bar(
        &self,
        replies: &[tree::Reply],
        source: &Side,
        place: &Place,
    ) -> Result<[Vec<tree::Reply>; 2], GameError> {
        let group = |reply: &tree::Reply| match &self.node(reply.term).syntax {
            TermSyntax::Group(items) if is_in_order(reply) => {
                Some(items.iter().map(|&term| tree::Reply { key: Key::Next, term }).collect::<Vec<_>>())
            }
            _ => None,
        };
        if let [first, second] = replies
            && let (Some(first), Some(second)) = (group(first), group(second))
            && (first.len(), second.len()) != (1, 1)
        {
            return Ok([first, second]);
        }
        let (in_order, keyed) = replies.split_at(replies.iter().take_while(|reply| is_in_order(reply)).count());
        let (numbered, is_all) = self.numbered(&source.clauses, place)?;
        let (left, right) = in_order.split_at(if is_all { numbered.len().min(in_order.len()) } else { in_order.len() });
        Ok([[left, keyed].concat(), [right, keyed].concat()])
    }

    /// `None` once a mistake is reported.
    fn selectors(
        &mut self,
        replies: &[tree::Reply],
        side: &Side,
        place: &Place,
        goal: &Goal,
    ) -> Result<Option<Vec<Selector>>, Stop> {
        let in_order = replies.iter().take_while(|reply| is_in_order(reply)).count();
        let (numbered, is_all) = if in_order > 0 { self.numbered(&side.clauses, place)? } else { Default::default() };
        let mut selectors = Vec::new();
        for (number, reply) in replies.iter().enumerate() {
            let span = self.node(reply.term).span;
            selectors.push(match reply.key {
                Key::Rest(wildcard) => Some(Selector::Rest(wildcard)),
                Key::Form(key) => self.selector(key, place),
                Key::Next if number >= in_order => self.refuse(span, TermError::PositionalAfterKeyed).map(|_| None)?,
                Key::Next if number < numbered.len() => Some(Selector::Clause(numbered[number])),
                Key::Next => {
                    let failure = self.not_numbered(side.game, side.owner, is_all, place)?;
                    return self.fail(span, place, goal, failure, None).map(|_| None);
                }
            });
        }
        Ok(selectors.into_iter().collect())
    }

    /// `{f… | g…}` is `[σ₁·f, … | π₁·g, …]`.
    pub fn diproduct(&mut self, span: Span, arrows: [&[TermRef]; 2], place: &Place, goal: &Goal, part: Part) -> Built {
        if goal.kind != Kind::Arrow {
            return self.fail(span, place, goal, Failure::WrongKind("a diproduct"), None);
        }
        let mut answers: [Vec<Reply>; 2] = Default::default();
        for (owner, arrows) in Player::BOTH.into_iter().zip(arrows) {
            let (mut side, other) =
                (self.side(goal.right_moves_in(owner), owner)?, self.side(goal.left_moves_in(owner), owner)?);
            let [own, others] = [self.numbered(&side.clauses, place)?, self.numbered(&other.clauses, place)?];
            for (game, (numbered, is_all)) in [(side.game, &own), (other.game, &others)] {
                if !is_all || numbered.len() != arrows.len() {
                    let failure = self.not_numbered(game, owner, *is_all, place)?;
                    return self.fail(span, place, goal, failure, None);
                }
            }
            side.selectors = own.0.into_iter().map(Selector::Clause).collect();
            answers[owner as usize] = self.cases(span, &side, place, goal, &mut |this, which, inner, option| {
                let answer = other.clauses[others.0[which]].option.clone();
                let rest = goal.after_right_moves(owner, option.clone()).after_left_moves(owner, answer.clone());
                let body = Rc::new(this.check_part(arrows[which], &inner, &rest, part)?);
                Ok(Schema::Move { owner, option: answer, index: Some(which as u64), body })
            })?;
        }
        Ok(Schema::Dituple(answers))
    }

    pub fn match_on(
        &mut self,
        span: Span,
        (subject, branches): (TermRef, &[MatchBranch]),
        place: &Place,
        goal: &Goal,
        part: Part,
    ) -> Built {
        let Some(cross) = self.cross_shown_by(subject, place)? else {
            let is_arrow = self.kind_of(subject, place)? == Some(Kind::Arrow);
            return self.unshown(
                self.node(subject).span,
                &[subject],
                place,
                goal,
                Failure::NoCrossToMatch { is_arrow },
            );
        };
        let subject = Rc::new(self.check(subject, place, &cross)?);
        let mut answers: [Vec<Reply>; 2] = Default::default();
        for owner in Player::BOTH {
            let own: Vec<&MatchBranch> =
                branches.iter().filter(|branch| branch.sigma == (owner == Player::Left)).collect();
            let selector = |branch: &&MatchBranch| match branch.key {
                Some(key) => self.selector(key, place),
                None => Some(Selector::Rest(branch.head)),
            };
            let Some(selectors) = own.iter().map(selector).collect() else { return Ok(UNPROVED) };
            let side = Side { selectors, is_match: true, ..self.side(cross.left_moves_in(owner), owner)? };
            answers[owner as usize] = self.cases(span, &side, place, goal, &mut |this, which, mut inner, option| {
                let (name, index) = (this.elaborator.file.name(own[which].rest).into(), inner.hypotheses.len());
                inner.proofs.push(LocalProof { name, span: own[which].rest, parts: index..index + 1 });
                inner.hypotheses.push(cross.after_left_moves(owner, option.clone()));
                this.check_part(own[which].term, &inner, goal, part)
            })?;
        }
        Ok(Schema::Match { subject, cross, branches: answers })
    }
}
