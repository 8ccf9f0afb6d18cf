//! `fold` and `unfold`. Each is a circular proof that uses itself beneath a cut, and is accepted as such.

use rustc_hash::FxHashMap;

use super::errors::TermShape;
use super::terms::{Plan, Stop, Task, TermElaborator};
use crate::diagnostics::Step;
use crate::strategy::GameSubstitution;
use crate::syntax::tree::UseSyntax;
use crate::trusted::game::{Binder, Form, GameError, GameId, Games, Player};
use crate::trusted::kernel::{Kernel, Kind, Sequent, Term, TermId, rules};

/// `fold<F>` or `unfold<F>`.
#[derive(Clone, Copy)]
pub struct Folding {
    /// Right for `fold`, out of μX.F(X); Left for `unfold`, into νX.F(X).
    pub label: Player,
    variable: GameId,
    /// F at that variable.
    template: GameId,
    pub fixed_point: GameId,
}

impl Folding {
    pub fn new(games: &Games, label: Player, variable: GameId, template: GameId) -> Result<Folding, GameError> {
        let fixed_point = games.close_loops(&[Binder { variable, label: Some(label), body: template }])?[0];
        Ok(Folding { label, variable, template, fixed_point })
    }

    /// The arrow between the fixed point and `other`.
    fn arrow(&self, near: GameId, other: GameId) -> Sequent {
        if self.label == Player::Right { Sequent::arrow(near, other) } else { Sequent::arrow(other, near) }
    }

    fn other_end(&self, goal: Sequent) -> GameId {
        if self.label == Player::Right { goal.target } else { goal.source }
    }

    /// A new `rec` node p, whose body is `F(p) ; f` for a fold and `f ; F(p)` for an unfold.
    pub fn rec(&self, kernel: &Kernel, goal: Sequent, f: TermId) -> Result<TermId, GameError> {
        let rec = kernel.terms().reserve_rec(goal)?;
        let mut at = [goal.source, goal.target].map(|game| GameSubstitution::new(&[self.variable], &[game]));
        // F(p) copies moves until it meets the variable. Each position of F is a `rec` node, as F may have loops of its own.
        let (mut made, mut pending): (FxHashMap<GameId, TermId>, _) =
            ([(self.variable, rec)].into_iter().collect(), Vec::new());
        let mut at_position = |kernel: &Kernel, pending: &mut Vec<_>, game: GameId| match made.get(&game) {
            Some(&term) => Ok(term),
            None if !kernel.games().is_open(game) || matches!(kernel.games().form(game), Form::Bound(_)) => {
                Ok(TermId::IDENTITY)
            }
            None => {
                let sequent = Sequent::arrow(at[0].game(kernel.games(), game)?, at[1].game(kernel.games(), game)?);
                let term = *made.entry(game).or_insert(kernel.terms().reserve_rec(sequent)?);
                pending.push((game, term));
                Ok::<_, GameError>(term)
            }
        };
        let action = at_position(kernel, &mut pending, self.template)?;
        while let Some((game, term)) = pending.pop() {
            let mut replies = Vec::new();
            for owner in Player::BOTH {
                for (index, option) in (0..).zip(kernel.games().options(game, owner)?.to_vec()) {
                    let body = at_position(kernel, &mut pending, option)?;
                    replies.push(kernel.terms().add(Term::Move { owner, index, body })?);
                }
            }
            let split = kernel.games().option_count(game, Player::Left)? as u32;
            let body = kernel.terms().add(Term::Dituple { split, replies: replies.into() })?;
            kernel.terms().define(term, body);
        }
        let middle = self.applied(kernel.games(), self.other_end(goal))?;
        let body = kernel
            .terms()
            .add(Term::Cut { middle, halves: if self.label == Player::Right { [action, f] } else { [f, action] } })?;
        kernel.terms().define(rec, body);
        Ok(rec)
    }

    fn applied(&self, games: &Games, game: GameId) -> Result<GameId, GameError> {
        GameSubstitution::new(&[self.variable], &[game]).game(games, self.template)
    }
}

impl TermElaborator<'_, '_> {
    pub fn folding(
        &mut self,
        task: Task,
        folding: Folding,
        syntax: &UseSyntax,
        children: &mut Vec<Task>,
    ) -> Result<Plan, Stop> {
        if let Err(error) = rules::expect_kind(task.goal, Kind::Arrow) {
            return self.fail_with(error, TermShape::Dituple, task);
        }
        let other = folding.other_end(task.goal);
        let premise = folding.arrow(folding.applied(self.games(), other)?, other);
        children.push(self.child(syntax.proofs()[0], premise, Some(Step::Argument { index: 0, lemma: syntax.name })));
        self.convert(task, folding.arrow(folding.fixed_point, other), None, Plan::Folding(folding))
    }

    pub fn build_folding(
        &mut self,
        task: Task,
        folding: Folding,
        argument: TermId,
    ) -> Result<Option<TermId>, GameError> {
        let kernel = &self.elaborator.program.kernel;
        let rec = folding.rec(kernel, task.goal, argument)?;
        // Beside a hypothesis or an assumption there is no cut-free form to judge it by.
        let held = kernel.terms().contents(argument);
        if (held.hypothesis || held.assumption)
            && !held.unchecked_rec
            && kernel.check_cycles_through_cuts(&[rec], &self.hypotheses).is_ok()
        {
            return Ok(Some(rec));
        }
        self.with_cycles_checked(task, rec)
    }
}
