//! The tokens of a rules file.

use logos::Logos;

use super::tree::{Index, Word};
use crate::syntax::{Span, digit_value};

const SUBSCRIPTS: &str = "ᵢⱼₖₗₘₙ";
const SUPERSCRIPTS: &str = "ⁱʲᵏˡᵐⁿ";
const LETTERS: &str = "ijklmn";

#[derive(Logos, Clone, Copy, Debug, PartialEq, Eq)]
#[logos(skip r"\p{White_Space}+")]
#[logos(skip(r"(#|//)[^\n]*", allow_greedy = true))]
pub enum Token {
    #[regex(r"[A-Za-z][A-Za-z0-9]*'*")]
    Name,
    #[regex(r"[0-9]+")]
    Number,
    #[regex(r"[ᵢⱼₖₗₘₙ]|[₀-₉]+|_[a-z]|_[0-9]+")]
    Subscript,
    #[token("_{")]
    OpenSubscript,
    #[regex(r"[ⁱʲᵏˡᵐⁿ]|\^[a-z]|\^[0-9]+")]
    Superscript,
    #[token("^{")]
    OpenSuperscript,
    #[regex("σ|sigma", priority = 10)]
    Sigma,
    #[regex("π|pi", priority = 10)]
    Pi,
    #[regex("=>|⇒")]
    Gives,
    #[regex("->|→")]
    Arrow,
    #[regex(r"\.\.\.|…")]
    Ellipsis,
    #[regex(r"[.·⋅∙]")]
    Dot,
    #[token("+")]
    Plus,
    #[regex("[-−]")]
    Minus,
    #[token("|")]
    Bar,
    #[token(",")]
    Comma,
    #[token(":")]
    Colon,
    #[token(";")]
    Semicolon,
    #[token("(")]
    OpenParen,
    #[token(")")]
    CloseParen,
    #[token("[")]
    OpenBracket,
    #[token("]")]
    CloseBracket,
    #[token("{")]
    OpenBrace,
    #[token("}")]
    CloseBrace,
    #[regex("[<⟨]")]
    OpenAngle,
    #[regex("[>⟩]")]
    CloseAngle,
    Unknown,
}

/// Reads a number, a subscript or a superscript. A number too large for any game saturates.
pub fn index(text: &str, span: Span) -> Index {
    let plain = |c: char| {
        let place = SUBSCRIPTS.chars().position(|s| s == c).or(SUPERSCRIPTS.chars().position(|s| s == c));
        place.and_then(|place| LETTERS.chars().nth(place)).unwrap_or(c)
    };
    let text: String = text.trim_start_matches(['_', '^']).chars().map(plain).collect();
    let digits = text.chars().try_fold(0u64, |n, c| Some(n.saturating_mul(10).saturating_add(digit_value(c)?.into())));
    digits.map_or(Index::Variable(Word { text, span }), Index::Number)
}
