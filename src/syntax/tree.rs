//! The syntax tree of a .cgp file. Nodes live in arenas, each after its children.

use std::ops::{Index, Range};

use super::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct GameRef(pub u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TermRef(pub u32);

pub struct Node<T> {
    pub span: Span,
    pub syntax: T,
}

#[derive(Default)]
pub struct Tree {
    pub statements: Vec<Statement>,
    pub(super) games: Vec<Node<GameSyntax>>,
    pub(super) terms: Vec<Node<TermSyntax>>,
}

pub struct Statement {
    pub syntax: StatementSyntax,
    pub extent: Extent,
    /// Whether it begins with `rec`.
    pub is_rec: bool,
}

/// A statement's text, and the nodes that it holds.
#[derive(Clone)]
pub struct Extent {
    pub span: Span,
    pub games: Range<u32>,
    pub terms: Range<u32>,
}

pub enum StatementSyntax {
    Game {
        name: Span,
        parameters: Vec<Span>,
        body: GameRef,
    },
    Proof(Box<ProofSyntax>),
    Assert {
        equal: bool,
        sides: [TermRef; 2],
    },
    Atoms(Vec<Span>),
    Assume {
        name: Span,
        sequent: SequentSyntax,
    },
    Axiom([TermRef; 2]),
    /// The span is the path with its quotes.
    Import(Span),
    Convention(Vec<Span>),
    /// A game on the command line.
    GameArgument(GameRef),
    SequentArgument(SequentSyntax),
    /// With whether it says `=`, and not `!=`.
    EquationArgument([TermRef; 2], bool),
    /// It has a syntax error. Its keyword and names are kept, so that a use of them is no second mistake.
    Broken {
        keyword: Span,
        names: Vec<Span>,
    },
}

pub struct ProofSyntax {
    pub name: Span,
    pub variables: Vec<Span>,
    pub hypotheses: Vec<(Span, SequentSyntax)>,
    pub sequent: SequentSyntax,
    pub body: TermRef,
}

#[derive(Clone, Copy)]
pub struct SequentSyntax {
    pub cross: bool,
    pub source: GameRef,
    pub target: GameRef,
}

/// Literals, names and strings are read from their spans.
#[derive(Clone)]
pub enum GameSyntax {
    /// `L..`. Unrolling a lemma says which of its elements is in hand.
    List {
        in_hand: Option<u32>,
    },
    /// `2Tiny(2)`; `head` is the number with the name.
    Translated {
        head: Span,
        arguments: Box<[GameRef]>,
    },
    Literal,
    Name,
    String,
    Call {
        name: Span,
        arguments: Box<[GameRef]>,
    },
    Braces([Box<[GameRef]>; 2]),
    Impartial(Box<[GameRef]>),
    /// `( … )`: a parenthesis, or the list in `±(A, B)`.
    Group(Box<[GameRef]>),
    Negative(GameRef),
    Switch(GameRef),
    Sum(Box<[(Sign, GameRef)]>),
    /// `νX.G`, `μX.G`, or the unlabelled `x{…}`.
    Loop {
        is_nu: Option<bool>,
        name: Span,
        body: GameRef,
    },
    /// `G⁺` or `G⁻`
    Read {
        is_plus: bool,
        game: GameRef,
    },
    /// `onside & offside`
    Sided([GameRef; 2]),
}

impl GameSyntax {
    /// The games directly inside this one.
    pub fn parts(&self) -> Vec<GameRef> {
        match self {
            GameSyntax::List { .. } | GameSyntax::Literal | GameSyntax::Name | GameSyntax::String => Vec::new(),
            GameSyntax::Translated { arguments: games, .. }
            | GameSyntax::Call { arguments: games, .. }
            | GameSyntax::Impartial(games)
            | GameSyntax::Group(games) => games.to_vec(),
            GameSyntax::Braces(sides) => sides.concat(),
            GameSyntax::Negative(game)
            | GameSyntax::Switch(game)
            | GameSyntax::Loop { body: game, .. }
            | GameSyntax::Read { game, .. } => vec![*game],
            GameSyntax::Sum(terms) => terms.iter().map(|&(_, term)| term).collect(),
            GameSyntax::Sided(sides) => sides.to_vec(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sign {
    Plus,
    Minus,
    PlusMinus,
    /// `G ⊕ H` is `G + misere(H)`.
    Oplus,
}

pub enum TermSyntax {
    /// Only `1` is a term, which is easier to say once it is parsed.
    Literal,
    Use(UseSyntax),
    /// `σ` or `π`; `head` is that with its index.
    Move {
        sigma: bool,
        head: Span,
        form: Option<GameRef>,
        body: TermRef,
    },
    /// `split` replies come before the bar, if there is one.
    Dituple {
        replies: Box<[Reply]>,
        split: Option<u32>,
    },
    Cut {
        halves: [TermRef; 2],
        semicolon: Span,
        game: Option<GameRef>,
    },
    Stated {
        body: TermRef,
        sequent: SequentSyntax,
    },
    /// `( … )`: a parenthesis, or one side of a dituple.
    Group(Box<[TermRef]>),
    Sum([TermRef; 2]),
    Negative(TermRef),
    Diproduct {
        arrows: Box<[TermRef]>,
        split: u32,
    },
    Hole,
}

/// `name<games>(proofs)`
pub struct UseSyntax {
    pub name: Span,
    /// Most uses have none, and large files hold little else.
    arguments: Option<Box<(Vec<GameRef>, Vec<TermRef>)>>,
}

impl UseSyntax {
    pub fn new(name: Span, games: Vec<GameRef>, proofs: Vec<TermRef>) -> UseSyntax {
        UseSyntax { name, arguments: (!games.is_empty() || !proofs.is_empty()).then(|| Box::new((games, proofs))) }
    }

    pub fn games(&self) -> &[GameRef] {
        self.arguments.as_ref().map_or(&[], |arguments| &arguments.0)
    }

    pub fn proofs(&self) -> &[TermRef] {
        self.arguments.as_ref().map_or(&[], |arguments| &arguments.1)
    }
}

#[derive(Clone, Copy)]
pub struct Reply {
    pub key: Key,
    pub term: TermRef,
}

/// Which of Right's moves a reply answers.
#[derive(Clone, Copy)]
pub enum Key {
    Next,
    Form(GameRef),
    Rest(Span),
}

impl Tree {
    pub fn game(&mut self, span: Span, syntax: GameSyntax) -> GameRef {
        self.games.push(Node { span, syntax });
        GameRef(self.games.len() as u32 - 1)
    }

    pub fn term(&mut self, span: Span, syntax: TermSyntax) -> TermRef {
        self.terms.push(Node { span, syntax });
        TermRef(self.terms.len() as u32 - 1)
    }

    /// All the tree's nodes, as those of one statement.
    pub fn extent(&self, span: Span) -> Extent {
        Extent { span, games: 0..self.games.len() as u32, terms: 0..self.terms.len() as u32 }
    }

    pub fn sequent_span(&self, sequent: SequentSyntax) -> Span {
        self[sequent.source].span.to(self[sequent.target].span)
    }
}

impl Index<GameRef> for Tree {
    type Output = Node<GameSyntax>;

    fn index(&self, game: GameRef) -> &Node<GameSyntax> {
        &self.games[game.0 as usize]
    }
}

impl Index<TermRef> for Tree {
    type Output = Node<TermSyntax>;

    fn index(&self, term: TermRef) -> &Node<TermSyntax> {
        &self.terms[term.0 as usize]
    }
}
