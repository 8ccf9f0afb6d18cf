//! Each side condition, tried on core terms that no elaborator has looked at.

mod circular;
mod misere;
mod rules;
mod terms;
mod theorems;

use std::rc::Rc;

use crate::trusted::budget::{Budget, Limits, Resource};
use crate::trusted::game::Player::{self, Left, Right};
use crate::trusted::game::{Binder, Convention, GameError, GameId, Undefined};

use super::*;

const ID: TermId = TermId::IDENTITY;
const ZERO: GameId = GameId::ZERO;

struct Bench {
    kernel: Kernel,
    one: GameId,
    minus_one: GameId,
    star: GameId,
    atom: GameId,
}

fn bench() -> Bench {
    let kernel = Kernel::new(Rc::new(Budget::new(&Limits::default(), None)));
    let games = kernel.games();
    let [one, minus_one, star] =
        [(&[ZERO][..], &[][..]), (&[], &[ZERO]), (&[ZERO], &[ZERO])].map(|(l, r)| games.braces(l, r).unwrap());
    let atom = games.variable("a").unwrap();
    Bench { kernel, one, minus_one, star, atom }
}

impl Bench {
    fn add(&mut self, term: Term) -> TermId {
        self.kernel.terms().add(term).unwrap()
    }

    fn first(&mut self, owner: Player, index: u64) -> TermId {
        self.add(Term::Move { owner, index, body: ID })
    }

    fn dituple(&mut self, left: &[TermId], right: &[TermId]) -> TermId {
        self.add(Term::Dituple { split: left.len() as u32, replies: [left, right].concat().into() })
    }

    fn combinator(&mut self, combinator: Combinator, operands: &[TermId]) -> TermId {
        self.add(Term::Combinator(combinator.into(), operands.into()))
    }

    fn braces(&mut self, left: &[GameId], right: &[GameId]) -> GameId {
        self.kernel.games().braces(left, right).unwrap()
    }

    /// The game whose only moves are a pass for each of `movers`.
    fn circle(&mut self, label: Option<Player>, movers: &[Player]) -> GameId {
        let variable = self.kernel.games().bound().unwrap();
        let [left, right] = Player::BOTH.map(|player| Vec::from_iter(movers.contains(&player).then_some(variable)));
        let body = self.braces(&left, &right);
        self.kernel.games().close_loops(&[Binder { variable, label, body }]).unwrap()[0]
    }

    fn left_of(&self, resource: Resource) -> u64 {
        self.kernel.budget().allowance(resource).0
    }

    /// Whether there is a theorem, if no step is refused.
    fn proves(&self, term: TermId, goal: Sequent, hypotheses: &[Sequent]) -> Result<bool, KernelError> {
        self.kernel.prove(term, goal, hypotheses).map(|theorem| theorem.is_some()).map_err(|refused| refused.error)
    }

    #[track_caller]
    fn accepts(&mut self, term: TermId, goal: Sequent) -> Theorem {
        let theorem = self.kernel.prove(term, goal, &[]).unwrap().unwrap();
        assert_eq!((theorem.term(), theorem.sequent()), (term, goal));
        theorem
    }

    #[track_caller]
    fn error(&mut self, term: TermId, goal: Sequent) -> KernelError {
        let error = self.proves(term, goal, &[]).unwrap_err();
        assert_eq!(self.proves(term, goal, &[]), Err(error), "a refusal must leave nothing in the memo");
        error
    }
}
