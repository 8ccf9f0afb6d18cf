//! A named game or proof.

use std::rc::Rc;

use smallvec::SmallVec;

use super::claim::Defect;
use super::expression::ExprId;
use super::family::NamedFamily;
use super::theorem::TheoremDefinition;
use crate::syntax::{PartShape, Relation, Span};
use crate::trusted::arithmetic::Function;
use crate::trusted::game::{Form, GameId, Games};
use crate::trusted::induction::TheoremId;
use crate::trusted::kernel::{Kind, Sequent, Term, TermId, Theorem};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct DefId(pub u32);

pub struct Definition {
    pub name: Rc<str>,
    /// Its name's place. A game that a command has named has none.
    pub span: Option<Span>,
    pub defect: Defect,
    pub meaning: Meaning,
    /// A proof's place in [`Environment::claims`](super::Environment::claims).
    pub claim: Option<usize>,
}

pub enum Meaning {
    Game {
        parameters: Vec<Rc<str>>,
        body: ExprId,
    },
    Number(Rc<Function>),
    Family(Rc<NamedFamily>),
    Proof(Rc<Proof>),
    /// A proof of a claim with two parts. Each is a definition of its own, called `p.1` or `p.2`, that no name refers to.
    Parts([DefId; 2]),
    Theorem(Rc<TheoremDefinition>),
    /// Its statement could not be read, so nothing is known of it.
    Unknown,
}

impl Meaning {
    /// Whether its name stands in games, and not in terms.
    pub fn is_game_or_number(&self) -> bool {
        matches!(self, Meaning::Game { .. } | Meaning::Number(_) | Meaning::Family(_))
    }
}

/// A proof of one sequent.
#[derive(Clone)]
pub struct Proof {
    pub variables: Vec<GameId>,
    /// The variables that must be games without loops, because a `<` or a `||` speaks of them.
    pub loop_free: Vec<GameId>,
    /// One with two parts is here twice, as `f.1` and `f.2`.
    pub hypotheses: Vec<(Rc<str>, Spelled)>,
    pub statement: Spelled,
    /// The term, if the kernel found nothing wrong in it.
    pub term: Option<TermId>,
    /// What a use of it is: the term at its statement. A lemma has none.
    pub used_as: Option<TermId>,
    /// Whether some variables are lists. The rest then describes the lemma with one element in each.
    pub has_lists: bool,
    /// The kernel's theorem that a lemma with lists holds at every length. One about loopy games has none.
    pub for_all_lengths: Option<TheoremId>,
    /// The kernel's evidence. A proof without it is not valid.
    pub theorem: Option<Theorem>,
}

impl Proof {
    /// One that is no lemma, and that nothing uses.
    pub fn closed(statement: Spelled, term: TermId) -> Proof {
        Proof {
            variables: Vec::new(),
            loop_free: Vec::new(),
            hypotheses: Vec::new(),
            statement,
            term: Some(term),
            used_as: None,
            has_lists: false,
            for_all_lengths: None,
            theorem: None,
        }
    }

    pub fn is_lemma(&self) -> bool {
        !self.variables.is_empty() || !self.hypotheses.is_empty()
    }

    /// Each hypothesis once, under its own name, with its first part.
    pub fn written_hypotheses(&self) -> impl Iterator<Item = (&str, Spelled)> {
        self.hypotheses.iter().filter(|(_, part)| part.part == 0).map(|(name, part)| (whole_name(name), *part))
    }

    pub fn hypothesis_sequents(&self) -> Vec<Sequent> {
        self.hypotheses.iter().map(|(_, hypothesis)| hypothesis.sequent).collect()
    }
}

/// A sequent, with the expressions that its source and target were written as.
#[derive(Clone, Copy)]
pub struct Spelled {
    pub sequent: Sequent,
    pub games: [ExprId; 2],
    /// The claim that it was written as, or as a part of.
    pub relation: Relation,
    /// Its place among that claim's parts, from 0.
    pub part: usize,
}

/// The one or two parts of a claim.
pub type Parts = SmallVec<[Spelled; 2]>;

impl Spelled {
    /// A sequent that is a whole claim.
    pub fn new(sequent: Sequent, games: [ExprId; 2]) -> Spelled {
        let relation = if sequent.kind == Kind::Arrow { Relation::Arrow } else { Relation::Cross };
        Spelled { sequent, games, relation, part: 0 }
    }

    /// The parts of the claim that `relation` makes of two games, each given as an expression and its value.
    pub fn parts(relation: Relation, games: [(ExprId, GameId); 2]) -> Parts {
        let part = |(part, &shape): (usize, &PartShape)| {
            let [source, target] = if shape.is_backward { [games[1], games[0]] } else { games };
            let kind = if shape.is_cross { Kind::Cross } else { Kind::Arrow };
            Spelled {
                sequent: Sequent { kind, source: source.1, target: target.1 },
                games: [source.0, target.0],
                relation,
                part,
            }
        };
        relation.parts().iter().enumerate().map(part).collect()
    }

    /// The two games of its claim, in the order in which they were written.
    pub fn written_games(self) -> [(ExprId, GameId); 2] {
        let [source, target] = [(self.games[0], self.sequent.source), (self.games[1], self.sequent.target)];
        if self.relation.parts()[self.part].is_backward { [target, source] } else { [source, target] }
    }

    /// All the parts of its claim, itself among them.
    pub fn claim(self) -> Parts {
        Spelled::parts(self.relation, self.written_games())
    }

    /// The sequent that holds exactly when this one does not.
    pub fn opposite(self) -> Spelled {
        let Sequent { kind, source, target } = self.sequent;
        let kind = if kind == Kind::Arrow { Kind::Cross } else { Kind::Arrow };
        Spelled::new(Sequent { kind, source: target, target: source }, [self.games[1], self.games[0]])
    }
}

/// `p.1` for the part at place 0 of `p`.
pub fn part_name(name: &str, part: usize) -> Rc<str> {
    format!("{name}.{}", part + 1).into()
}

/// `p` for `p.1`, and any other name as it is.
pub fn whole_name(name: &str) -> &str {
    name.split_once('.').map_or(name, |(whole, _)| whole)
}

/// A use of a lemma. The term that it makes does not tell which lemma it came from.
pub struct LemmaUse {
    pub lemma: DefId,
    pub span: Span,
    /// The lemma's body, at the sequent that this use proves.
    pub term: Term,
    /// The proofs for its hypotheses, each with its sequent.
    pub arguments: Vec<(TermId, Sequent)>,
}

pub fn is_list(name: &str) -> bool {
    name.ends_with("..")
}

/// The atoms of a game that stand under no braces: itself, or parts of a formal sum, perhaps negated.
pub fn bare_atoms<'a>(games: &'a Games, game: &'a GameId) -> impl Iterator<Item = GameId> {
    let parts = games.summands(game).iter().filter(|&&part| games.is_opaque(part));
    parts.map(|&part| games.unsigned(part))
}

/// Whether an option, in a lemma's generic reading, is one for each element of a list.
pub fn stands_for_many(games: &Games, option: GameId) -> bool {
    bare_atoms(games, &option).any(|atom| matches!(games.form(atom), Form::Variable { name, .. } if is_list(name)))
}
