//! The syntax tree of a .cgp file. Nodes live in arenas, each after its children.

use std::ops::{Index, Range};

use super::contextual::Placed;
use super::nodes::Nodes;
pub use super::theorems::{
    ArithmeticSyntax, FamilySyntax, MatchBranch, NumberSyntax, Operator, Parameter, QualifierSyntax, TheoremSyntax,
};
use super::{Relation, Span};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct GameRef(pub u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TermRef(pub u32);

/// A game or a term, with its place in the text.
pub struct Spanned<T> {
    pub span: Span,
    pub syntax: T,
}

#[derive(Default)]
pub struct Tree {
    pub statements: Vec<Statement>,
    pub(super) games: Nodes<Spanned<GameSyntax>>,
    pub(super) terms: Nodes<Spanned<TermSyntax>>,
    /// The tokens of each statement that has arithmetic or a theorem's words, as the parser took them.
    pub(super) marked: Vec<Vec<Placed>>,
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
    Number(Box<NumberSyntax>),
    Family(Box<FamilySyntax>),
    Theorem(Box<TheoremSyntax>),
    /// A term, and one or more further lines.
    Assert(TermRef, Box<[AssertLine]>),
    Atoms(Vec<Span>),
    Assume {
        name: Span,
        sequent: ClaimSyntax,
    },
    Axiom([TermRef; 2]),
    /// The span is the path with its quotes.
    Import(Span),
    Convention(Vec<Span>),
    /// A game on the command line.
    GameArgument(GameRef),
    SequentArgument(ClaimSyntax),
    TermArgument(TermRef),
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
    pub hypotheses: Vec<(Span, ClaimSyntax)>,
    pub claim: ClaimSyntax,
    pub body: TermRef,
}

#[derive(Clone, Copy)]
pub struct ClaimSyntax {
    pub relation: Relation,
    /// As they are written, from left to right.
    pub games: [GameRef; 2],
}

/// A term of an `assert` after the first, and what is said of it and the one before.
#[derive(Clone, Copy)]
pub struct AssertLine {
    pub link: Link,
    pub term: TermRef,
}

#[derive(Clone, Copy)]
pub enum Link {
    Equal,
    Unequal,
    /// `=>`, with the rule's name if `by` gives it.
    Rewrites(Option<Span>),
}

/// One line of a `calc`: `= H by t`.
#[derive(Clone, Copy)]
pub struct CalcStep {
    pub relation: Relation,
    /// From the relation to the end of the game.
    pub span: Span,
    pub game: GameRef,
    pub reason: Option<TermRef>,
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
    /// `(G : H)`, with two games or more.
    OrdinalSum(Box<[GameRef]>),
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
    Arithmetic(ArithmeticSyntax),
    /// `G for k < n if c`, which stands only as an option in braces.
    Clause {
        option: GameRef,
        qualifiers: Box<[QualifierSyntax]>,
    },
}

impl GameSyntax {
    /// The games directly inside this one.
    pub fn parts(&self) -> Vec<GameRef> {
        match self {
            GameSyntax::List { .. } | GameSyntax::Literal | GameSyntax::Name | GameSyntax::String => Vec::new(),
            GameSyntax::Translated { arguments: games, .. }
            | GameSyntax::Call { arguments: games, .. }
            | GameSyntax::Impartial(games)
            | GameSyntax::OrdinalSum(games)
            | GameSyntax::Group(games) => games.to_vec(),
            GameSyntax::Braces(sides) => sides.concat(),
            GameSyntax::Negative(game)
            | GameSyntax::Switch(game)
            | GameSyntax::Loop { body: game, .. }
            | GameSyntax::Read { game, .. } => vec![*game],
            GameSyntax::Sum(terms) => terms.iter().map(|&(_, term)| term).collect(),
            GameSyntax::Sided(sides) => sides.to_vec(),
            GameSyntax::Arithmetic(arithmetic) => arithmetic.parts(),
            GameSyntax::Clause { option, qualifiers } => {
                std::iter::once(option).chain(qualifiers.iter().flat_map(QualifierSyntax::parts)).copied().collect()
            }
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
        sequent: ClaimSyntax,
    },
    /// `( … )`: a parenthesis, one side of a dituple, or the two parts of a proof.
    Group(Box<[TermRef]>),
    Sum([TermRef; 2]),
    Negative(TermRef),
    Diproduct {
        arrows: Box<[TermRef]>,
        split: u32,
    },
    Hole,
    /// The first game, and one or more steps.
    Calc(GameRef, Box<[CalcStep]>),
    If {
        condition: GameRef,
        branches: [TermRef; 2],
    },
    /// `choose a, b where condition in body`
    Choose {
        names: Box<[Span]>,
        condition: GameRef,
        body: TermRef,
    },
    Match {
        subject: TermRef,
        branches: Box<[MatchBranch]>,
    },
}

/// `name<games>(proofs).part`
pub struct UseSyntax {
    pub name: Span,
    /// Most uses have none, and large files hold little else.
    arguments: Option<Box<Arguments>>,
}

struct Arguments {
    games: Vec<GameRef>,
    proofs: Vec<TermRef>,
    part: Option<Span>,
}

impl UseSyntax {
    pub fn new(name: Span, games: Vec<GameRef>, proofs: Vec<TermRef>, part: Option<Span>) -> UseSyntax {
        let is_bare = games.is_empty() && proofs.is_empty() && part.is_none();
        UseSyntax { name, arguments: (!is_bare).then(|| Box::new(Arguments { games, proofs, part })) }
    }

    /// Whether it is a name and no more.
    pub fn is_bare(&self) -> bool {
        self.arguments.is_none()
    }

    /// The `1` of `p.1`.
    pub fn part(&self) -> Option<Span> {
        self.arguments.as_ref()?.part
    }

    pub fn games(&self) -> &[GameRef] {
        self.arguments.as_ref().map_or(&[], |arguments| &arguments.games)
    }

    pub fn proofs(&self) -> &[TermRef] {
        self.arguments.as_ref().map_or(&[], |arguments| &arguments.proofs)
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
    /// A tree for the rest of a text, which can be appended to that of its beginning.
    pub(super) fn second_half() -> Tree {
        Tree { games: Nodes::second_half(), terms: Nodes::second_half(), ..Tree::default() }
    }

    pub(super) fn append(&mut self, rest: Tree) {
        self.statements.extend(rest.statements);
        self.games.append(rest.games);
        self.terms.append(rest.terms);
        self.marked.extend(rest.marked);
    }

    pub fn game(&mut self, span: Span, syntax: GameSyntax) -> GameRef {
        GameRef(self.games.push(Spanned { span, syntax }))
    }

    pub fn term(&mut self, span: Span, syntax: TermSyntax) -> TermRef {
        TermRef(self.terms.push(Spanned { span, syntax }))
    }

    /// All the tree's nodes, as those of one statement.
    pub fn extent(&self, span: Span) -> Extent {
        Extent { span, games: 0..self.games.next_number(), terms: 0..self.terms.next_number() }
    }

    pub fn claim_span(&self, claim: ClaimSyntax) -> Span {
        self[claim.games[0]].span.to(self[claim.games[1]].span)
    }

    /// What stands inside any parentheses around a term.
    pub fn bare(&self, mut term: TermRef) -> TermRef {
        while let TermSyntax::Group(items) = &self[term].syntax
            && let [only] = **items
        {
            term = only;
        }
        term
    }

    /// The replies in `(r₁, r₂)`, or else this one reply.
    pub(super) fn ungrouped(&self, reply: Reply) -> Box<[Reply]> {
        match (&self[reply.term].syntax, reply.key) {
            (TermSyntax::Group(items), Key::Next) => items.iter().map(|&term| Reply { key: Key::Next, term }).collect(),
            _ => [reply].into(),
        }
    }
}

impl Index<GameRef> for Tree {
    type Output = Spanned<GameSyntax>;

    fn index(&self, game: GameRef) -> &Spanned<GameSyntax> {
        &self.games[game.0]
    }
}

impl Index<TermRef> for Tree {
    type Output = Spanned<TermSyntax>;

    fn index(&self, term: TermRef) -> &Spanned<TermSyntax> {
        &self.terms[term.0]
    }
}
