//! Core terms. A term is only data: anybody may build a false one.

use super::{Kind, Sequent};
use crate::trusted::game::{GameId, Player, Value};
use crate::trusted::induction::TheoremId;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct TermId(pub(super) u32);

impl TermId {
    pub const IDENTITY: TermId = TermId(0);

    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// One node, whose subterms are of type `T`.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Term<T = TermId> {
    /// `1`
    Identity,
    /// `σₖ·f` takes a Left option of the target, and `πₖ·f` a Right option of the source.
    /// The index counts from 0.
    Move {
        owner: Player,
        index: u64,
        body: T,
    },
    /// `[s… | r…]`, with the bar after `split` replies.
    Dituple {
        split: u32,
        replies: Box<[T]>,
    },
    /// `f ;<middle> g`
    Cut {
        middle: GameId,
        halves: [T; 2],
    },
    /// `(t : G -> H)`. The use of a named proof is its body at its statement.
    Stated {
        sequent: Sequent,
        body: T,
    },
    Combinator(Box<Combinator>, Box<[T]>),
    /// `name<arguments>(proofs)`: a theorem, with a proof for each of its hypotheses.
    Instance(Box<Instance>, Box<[T]>),
    /// The lemma's proof parameter at this position.
    Hypothesis {
        index: u32,
        kind: Kind,
    },
    /// A generator. It carries its own statement, so a term shows all that it rests on.
    Assumption {
        name: Box<str>,
        sequent: Sequent,
    },
    /// A circular proof. It stands for a body that may hold it in turn, and `number` tells it from others.
    Rec {
        number: u32,
        sequent: Sequent,
    },
    /// `?name`, with its goal.
    Hole {
        name: Box<str>,
        sequent: Sequent,
    },
}

/// Joyal's structure. Each carries the games that its goal does not determine.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Combinator {
    /// `f + g`, with the sequents of f and g.
    Sum([Sequent; 2]),
    /// `-f`
    Negative,
    /// `{f… | g…}`, with the bar after `split` arrows.
    Diproduct {
        split: u32,
    },
    Swap(GameId, GameId),
    Unit(GameId),
    Counit(GameId),
    /// `regroup<G, H>`, which rests on the law of regions.
    Regroup(GameId, GameId),
    /// `dissect<G, H>`, which rests on the law of dissection.
    Dissect(GameId, GameId),
}

/// A theorem at given arguments, with what it is said to need and to prove there.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Instance {
    pub theorem: TheoremId,
    pub arguments: Box<[Value]>,
    pub hypotheses: Box<[Sequent]>,
    pub sequent: Sequent,
}

impl<T> Term<T> {
    pub fn subterms(&self) -> &[T] {
        match self {
            Term::Move { body, .. } | Term::Stated { body, .. } => std::slice::from_ref(body),
            Term::Dituple { replies: subterms, .. } | Term::Combinator(_, subterms) | Term::Instance(_, subterms) => {
                subterms
            }
            Term::Cut { halves, .. } => halves,
            Term::Identity
            | Term::Hypothesis { .. }
            | Term::Assumption { .. }
            | Term::Rec { .. }
            | Term::Hole { .. } => &[],
        }
    }

    /// How many subterms come before the bar, in a dituple or a diproduct.
    pub fn split(&self) -> usize {
        match self {
            Term::Dituple { split, .. } => *split as usize,
            Term::Combinator(combinator, _) => match **combinator {
                Combinator::Diproduct { split } => split as usize,
                _ => 0,
            },
            _ => 0,
        }
    }

    /// The same node over other subterms, of which there must be as many.
    pub fn with_subterms<U: Copy>(&self, subterms: &[U]) -> Term<U> {
        match *self {
            Term::Identity => Term::Identity,
            Term::Move { owner, index, .. } => Term::Move { owner, index, body: subterms[0] },
            Term::Dituple { split, .. } => Term::Dituple { split, replies: subterms.into() },
            Term::Cut { middle, .. } => Term::Cut { middle, halves: [subterms[0], subterms[1]] },
            Term::Stated { sequent, .. } => Term::Stated { sequent, body: subterms[0] },
            Term::Combinator(ref combinator, _) => Term::Combinator(combinator.clone(), subterms.into()),
            Term::Instance(ref instance, _) => Term::Instance(instance.clone(), subterms.into()),
            Term::Hypothesis { index, kind } => Term::Hypothesis { index, kind },
            Term::Assumption { ref name, sequent } => Term::Assumption { name: name.clone(), sequent },
            Term::Rec { number, sequent } => Term::Rec { number, sequent },
            Term::Hole { ref name, sequent } => Term::Hole { name: name.clone(), sequent },
        }
    }

    /// The only kind of sequent that this node could prove, given the same for its subterms.
    pub fn kind(&self, kind_of: impl Fn(&T) -> Kind) -> Kind {
        match self {
            Term::Identity | Term::Dituple { .. } => Kind::Arrow,
            Term::Move { .. } => Kind::Cross,
            Term::Hypothesis { kind, .. } => *kind,
            Term::Instance(instance, _) => instance.sequent.kind,
            Term::Stated { sequent, .. }
            | Term::Assumption { sequent, .. }
            | Term::Rec { sequent, .. }
            | Term::Hole { sequent, .. } => sequent.kind,
            Term::Cut { .. } | Term::Combinator(..) => self.subterms().iter().map(kind_of).max().unwrap_or(Kind::Arrow),
        }
    }
}
