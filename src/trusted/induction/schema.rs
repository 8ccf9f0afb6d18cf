//! The statement of a theorem, and its proof. Both are only data: anybody may build a false one.

use std::rc::Rc;

use super::TheoremId;
use crate::trusted::arithmetic::{Formula, Variable};
use crate::trusted::game::{Argument, Clause, GameId, Parameter, Player, Shape};
use crate::trusted::kernel::{Kind, Theorem};

/// A sequent between shapes.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Goal {
    pub kind: Kind,
    pub source: Shape,
    pub target: Shape,
}

/// For all values of the parameters that meet the condition, the hypotheses give the conclusion.
#[derive(Clone, Debug)]
pub struct Statement {
    pub name: Rc<str>,
    pub parameters: Vec<Parameter>,
    pub condition: Formula,
    pub hypotheses: Vec<Goal>,
    pub conclusion: Goal,
}

/// A term with variables. It stands for one finite term at each of their values.
#[derive(Clone, Debug)]
pub enum Schema {
    Identity,
    /// `σ<A>·f` or `π<A>·f`. `index` only tells an instance which of several equal options to take.
    Move {
        owner: Player,
        option: Shape,
        index: Option<u64>,
        body: Rc<Schema>,
    },
    /// A reply to each simple clause of Left's in the source, then to each of Right's in the target.
    Dituple([Vec<Reply>; 2]),
    Cut {
        middle: Shape,
        kinds: [Kind; 2],
        halves: Rc<[Schema; 2]>,
    },
    /// `f + g`, with the goals of f and g.
    Sum(Rc<[(Schema, Goal); 2]>),
    Negative(Rc<Schema>),
    Swap(Shape, Shape),
    Unit(Shape),
    Counit(Shape),
    /// The theorem's hypotheses come first, and then one for each `match` around this place.
    Hypothesis(usize),
    If(Formula, Rc<[Schema; 2]>),
    Choose(Vec<Variable>, Formula, Rc<Schema>),
    /// Cases on the first move of `subject`, which proves `cross`: a branch for each simple clause of Left's in its
    /// target, then for each of Right's in its source.
    Match {
        subject: Rc<Schema>,
        cross: Goal,
        branches: [Vec<Reply>; 2],
    },
    /// The facts here contradict one another.
    Impossible,
    Theorem {
        theorem: TheoremId,
        arguments: Vec<Argument>,
        proofs: Vec<Schema>,
    },
    /// A proof that is no theorem, with a shape for each of its variables.
    Lemma {
        lemma: Rc<Theorem>,
        games: Vec<(GameId, Shape)>,
        proofs: Vec<Schema>,
    },
}

/// What is done for each option of a clause. The clause's variables are bound in the body.
#[derive(Clone, Debug)]
pub struct Reply {
    pub clause: Clause,
    pub body: Schema,
}

impl Goal {
    pub fn arrow(source: Shape, target: Shape) -> Goal {
        Goal { kind: Kind::Arrow, source, target }
    }

    /// The game in which Left, moving in H - G, takes one of `owner`'s options.
    pub fn left_moves_in(&self, owner: Player) -> &Shape {
        if owner == Player::Left { &self.target } else { &self.source }
    }

    pub fn right_moves_in(&self, owner: Player) -> &Shape {
        self.left_moves_in(owner.opponent())
    }

    /// What remains to prove once Left has taken `option`, one of `owner`'s.
    pub fn after_left_moves(&self, owner: Player, option: Shape) -> Goal {
        match owner {
            Player::Left => Goal::arrow(self.source.clone(), option),
            Player::Right => Goal::arrow(option, self.target.clone()),
        }
    }

    pub fn after_right_moves(&self, owner: Player, option: Shape) -> Goal {
        Goal { kind: Kind::Cross, ..self.after_left_moves(owner.opponent(), option) }
    }
}
