//! What can be wrong with a file's text.

use super::{EncodingError, Span};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SyntaxError {
    pub span: Span,
    pub kind: SyntaxErrorKind,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SyntaxErrorKind {
    Encoding(EncodingError),
    UnknownCharacter,
    UnclosedString,
    Decimal,
    /// A token that cannot come here. `expected` names those that can, as the grammar does.
    Unexpected {
        expected: Vec<String>,
        previous: Option<Span>,
        open_bracket: Option<Span>,
    },
    /// The statement stops early. The span is its last token.
    Unfinished {
        expected: Vec<String>,
        open_bracket: Option<Span>,
    },
    NotAStatement,
    /// `assert` before a claim about games, which is the span.
    AssertedClaim,
    /// More than two bars between the games of a claim.
    LongBars,
    ReservedName,
    /// What follows the colon of a parameter.
    NotNat,
    /// What follows `for k in`.
    NotARange,
    /// An arrow between numbers.
    NotAComparison,
    /// `a < b < c` within the middle of another such chain.
    NestedChain,
    /// A term that begins with this word, in a statement that is no theorem.
    OutsideTheorem(&'static str),
    /// A number or a condition where a game belongs.
    MisplacedArithmetic,
    /// An option with `for` or `if` where none can stand.
    MisplacedClause,
    /// Two runs of bars of one length, so that neither splits first.
    TiedBars {
        other: Span,
    },
    /// The text is read no further than this error.
    TooManyErrors {
        most: usize,
    },
    RuleTooLong {
        most: usize,
    },
}
