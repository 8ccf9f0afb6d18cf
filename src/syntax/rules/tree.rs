//! The syntax tree of one rule. Its pattern and its result have the same grammar.

use crate::syntax::Span;

pub struct RuleSyntax {
    pub name: Word,
    pub pattern: Shape,
    pub result: Shape,
}

#[derive(Clone)]
pub struct Word {
    pub text: String,
    pub span: Span,
}

pub struct Shape {
    pub span: Span,
    pub kind: Box<ShapeKind>,
}

pub enum ShapeKind {
    Number(Word),
    /// `f`, or the item `sᵢ` of a list.
    Variable(Word, Option<Index>),
    /// `id<G>`, `swap<G, H>`
    Named(Word, Vec<GameShape>),
    Move {
        sigma: bool,
        index: Index,
        body: Shape,
    },
    Dituple([Vec<Item>; 2]),
    Diproduct([Vec<Item>; 2]),
    Cut([Shape; 2]),
    Sum([Shape; 2]),
    Negative(Shape),
    /// `(f : G -> H)`
    Stated(Shape, [Word; 2]),
}

pub struct Item {
    pub shape: Shape,
    /// It is followed by `…`, and stands for one item for each value of its index.
    pub repeated: bool,
}

/// `G`, its Left option `Gᵢ`, or its Right option `Gʲ`.
pub struct GameShape {
    pub name: Word,
    pub option: Option<(Script, Index)>,
}

#[derive(Clone, Copy)]
pub enum Script {
    Sub,
    Super,
}

pub enum Index {
    Number(u64),
    Variable(Word),
    /// `left(G)` or `right(G)`
    Count(Word, Box<GameShape>),
    /// `left(G, H)` or `right(G, H)`
    Like(Word, Box<[GameShape; 2]>),
    Plus(Box<[Index; 2]>),
}
