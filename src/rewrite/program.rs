//! A compiled rule: what it matches, and a postfix program that builds its result.

use crate::syntax::{Sources, Span};
use crate::trusted::game::{GameId, Player};
use crate::trusted::kernel::{Combinator, Term};

pub struct Rule {
    pub name: String,
    pub span: Span,
    pub behaviour: Behaviour,
}

impl Rule {
    pub fn makes_a_move(&self) -> bool {
        self.behaviour.program.iter().any(|step| matches!(step, Instruction::Move(..) | Instruction::Dituple))
    }

    /// `pattern ⇒ result`, on one line.
    pub fn text(&self, sources: &Sources) -> String {
        let (_, text) = sources.text(self.span).split_once(':').unwrap_or_default();
        text.split_whitespace().collect::<Vec<_>>().join(" ")
    }
}

#[derive(PartialEq, Eq)]
pub struct Behaviour {
    pub operator: Operator,
    /// What each operand must begin with; `None` matches anything.
    pub heads: [Option<Head>; 2],
    pub program: Vec<Instruction>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Cut,
    Sum,
    Negative,
    Diproduct,
    Swap,
    Unit,
    Counit,
    Regroup,
    Dissect,
}

impl Operator {
    pub const COUNT: usize = 9;

    pub fn of<T>(node: &Term<T>) -> Option<Operator> {
        Some(match node {
            Term::Cut { .. } => Operator::Cut,
            Term::Combinator(combinator, _) => match **combinator {
                Combinator::Sum(_) => Operator::Sum,
                Combinator::Negative => Operator::Negative,
                Combinator::Diproduct { .. } => Operator::Diproduct,
                Combinator::Swap(..) => Operator::Swap,
                Combinator::Unit(_) => Operator::Unit,
                Combinator::Counit(_) => Operator::Counit,
                Combinator::Regroup(..) => Operator::Regroup,
                Combinator::Dissect(..) => Operator::Dissect,
            },
            _ => return None,
        })
    }

    /// A combinator that is written as a name, with its number of games.
    pub fn named(name: &str) -> Option<(Operator, usize)> {
        match name {
            "swap" => Some((Operator::Swap, 2)),
            "unit" => Some((Operator::Unit, 1)),
            "counit" => Some((Operator::Counit, 1)),
            "regroup" => Some((Operator::Regroup, 2)),
            "dissect" => Some((Operator::Dissect, 2)),
            _ => None,
        }
    }
}

/// The game that a redex carries in `slot`: a cut's game; G, H, G' and H' of a sum; those in angle brackets.
#[inline]
pub fn carried_game<T>(redex: &Term<T>, slot: usize) -> Option<GameId> {
    match redex {
        Term::Cut { middle, .. } => (slot == 0).then_some(*middle),
        Term::Combinator(combinator, _) => match **combinator {
            Combinator::Sum([f, g]) => [f.source, f.target, g.source, g.target].get(slot).copied(),
            Combinator::Swap(g, h) | Combinator::Regroup(g, h) | Combinator::Dissect(g, h) => [g, h].get(slot).copied(),
            Combinator::Unit(g) | Combinator::Counit(g) => (slot == 0).then_some(g),
            Combinator::Negative | Combinator::Diproduct { .. } => None,
        },
        _ => None,
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Head {
    Identity,
    Sigma,
    Pi,
    Dituple,
    Cut,
    Other,
}

impl Head {
    pub const ALL: [Head; 6] = [Head::Identity, Head::Sigma, Head::Pi, Head::Dituple, Head::Cut, Head::Other];

    #[inline]
    pub fn of<T>(node: &Term<T>) -> Head {
        match node {
            Term::Identity => Head::Identity,
            Term::Move { owner: Player::Left, .. } => Head::Sigma,
            Term::Move { owner: Player::Right, .. } => Head::Pi,
            Term::Dituple { .. } => Head::Dituple,
            Term::Cut { .. } => Head::Cut,
            _ => Head::Other,
        }
    }
}

/// One side of the bar, in an operand that is a dituple or in the redex that is a diproduct.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct List {
    pub operand: Option<usize>,
    pub side: Player,
}

/// A number, where indices count from 1 as they do in the rule's text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Number {
    Constant(u64),
    /// The index of the operand's `σ` or `π`.
    IndexOf(usize),
    /// The index of the `…` that the program is in.
    Repetition,
    Length(List),
    OptionCount(Box<Game>, Player),
    /// The index of the first game's option that corresponds to the second game, by its regions.
    OptionLike(Box<[Game; 2]>, Player),
    Plus(Box<[Number; 2]>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Game {
    Carried(usize),
    /// The game of the operand that is itself a cut.
    OfInnerCut(usize),
    Option(Box<Game>, Player, Number),
}

/// A term that the redex holds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Part {
    Operand(usize),
    /// What follows the operand's `σ·` or `π·`.
    Body(usize),
    /// The first or the second half of the operand that is a cut.
    Half(usize, usize),
    Item(List, Number),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SimpleCut {
    pub halves: [Part; 2],
    pub middle: Game,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Instruction {
    Identity,
    Part(Part),
    /// Two parts and their `Apply`, as one instruction.
    Cut(SimpleCut),
    Move(Player, Number),
    /// Marks the start of one side of a dituple.
    BeginSide,
    Dituple,
    /// Runs the instructions up to `end`, a `Next`, once for each index from 1 to `times`.
    Repeat {
        times: Number,
        end: usize,
    },
    Next {
        start: usize,
    },
    /// Builds a cut or a combinator, which is rewritten in turn.
    Apply(Operator, Vec<Game>),
}
