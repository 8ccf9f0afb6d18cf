//! What a claim says of two games, and the one or two sequents that it comes to.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Relation {
    /// `G -> H`
    Arrow,
    /// `G ~> H`
    Cross,
    /// `G >= H`
    AtLeast,
    /// `G = H`
    Equal,
    /// `G < H`
    Less,
    /// `G > H`
    Greater,
    /// `G || H`
    Confused,
}

/// One sequent of a claim about G and H.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PartShape {
    /// Whether Left moves first.
    pub is_cross: bool,
    /// Whether it goes from H to G.
    pub is_backward: bool,
}

impl Relation {
    pub fn parts(self) -> &'static [PartShape] {
        const ARROW: PartShape = PartShape { is_cross: false, is_backward: false };
        const CROSS: PartShape = PartShape { is_cross: true, is_backward: false };
        const ARROW_BACK: PartShape = PartShape { is_cross: false, is_backward: true };
        const CROSS_BACK: PartShape = PartShape { is_cross: true, is_backward: true };
        match self {
            Relation::Arrow => &[ARROW],
            Relation::Cross => &[CROSS],
            Relation::AtLeast => &[ARROW_BACK],
            Relation::Equal => &[ARROW, ARROW_BACK],
            Relation::Less => &[ARROW, CROSS],
            Relation::Greater => &[ARROW_BACK, CROSS_BACK],
            Relation::Confused => &[CROSS, CROSS_BACK],
        }
    }

    pub fn has_two_parts(self) -> bool {
        self.parts().len() == 2
    }

    /// Whether it reads `G ~> H` as the denial of `H -> G`. That is right only in normal play without loops.
    pub fn denies(self) -> bool {
        matches!(self, Relation::Less | Relation::Greater | Relation::Confused)
    }

    pub fn with_symbol(symbol: &str) -> Option<Relation> {
        use Relation::*;
        let symbol = match symbol {
            "<=" | "≤" => "->",
            "≥" => ">=",
            "==" => "=",
            other => other,
        };
        [Arrow, Cross, AtLeast, Equal, Less, Greater, Confused].into_iter().find(|relation| relation.symbol() == symbol)
    }

    pub fn symbol(self) -> &'static str {
        match self {
            Relation::Arrow => "->",
            Relation::Cross => "~>",
            Relation::AtLeast => ">=",
            Relation::Equal => "=",
            Relation::Less => "<",
            Relation::Greater => ">",
            Relation::Confused => "||",
        }
    }
}
