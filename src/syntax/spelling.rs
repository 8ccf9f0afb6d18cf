//! The ASCII and the Unicode spelling of each token.

use std::borrow::Cow;

use super::{Token, digit_value};

/// How the formatter spells symbols. Names, strings and comments always stay as they are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Spelling {
    /// Each as it is.
    #[default]
    AsWritten,
    /// `sigma1.f`, `->`, `^`. Only `⁺`, `⁻` and the `∅` of `[∅, (…)]` have no such spelling.
    Ascii,
    /// `σ₁·f`, `→`, `↑`.
    Unicode,
}

impl Spelling {
    fn choose(self, ascii: &'static str, unicode: &'static str) -> &'static str {
        if self == Spelling::Ascii { ascii } else { unicode }
    }

    /// The text of a token, or of a comment.
    pub(crate) fn of(self, token: Option<Token>, text: &str) -> Cow<'_, str> {
        let Some(token) = token.filter(|_| self != Spelling::AsWritten) else { return text.into() };
        Cow::Borrowed(match token {
            Token::Arrow if matches!(text, "<=" | "≤") => self.choose("<=", "≤"),
            Token::Arrow => self.choose("->", "→"),
            Token::Cross => self.choose("~>", "⇸"),
            Token::Equivalent if matches!(text, "==" | "≅") => self.choose("==", "≅"),
            Token::Equivalent => self.choose("<->", "↔"),
            Token::AtLeast => self.choose(">=", "≥"),
            Token::Confused => self.choose("||", "‖"),
            Token::Gives => self.choose("=>", "⇒"),
            Token::Differs => self.choose("!=", "≠"),
            Token::PlusMinus => self.choose("+-", "±"),
            Token::Mu => self.choose("mu", "μ"),
            Token::Nu => self.choose("nu", "ν"),
            Token::Sigma => self.choose("sigma", "σ"),
            Token::Pi => self.choose("pi", "π"),
            Token::IndexedSigma => return self.indexed(self.choose("sigma", "σ"), text).into(),
            Token::IndexedPi => return self.indexed(self.choose("pi", "π"), text).into(),
            Token::Literal | Token::Translated => return self.literal(text).into(),
            _ if self == Spelling::Unicode => text,
            Token::Dot | Token::Empty => ".",
            Token::Times => "*",
            Token::Minus => "-",
            Token::OpenAngle => "<",
            Token::CloseAngle => ">",
            _ => text,
        })
    }

    /// The dot after a move.
    pub(crate) fn dot(self, text: &str) -> &str {
        if self == Spelling::AsWritten { text } else { self.choose(".", "·") }
    }

    fn indexed(self, head: &str, text: &str) -> String {
        let zero = if self == Spelling::Ascii { '0' } else { '₀' };
        head.chars().chain(text.chars().filter_map(|character| digit_from(zero, character))).collect()
    }

    fn literal(self, text: &str) -> String {
        if self == Spelling::Unicode {
            return if text.ends_with("over") { text.to_owned() } else { text.replace('^', "↑").replace('v', "↓") };
        }
        const PLAIN: [(char, &str); 7] =
            [('↑', "^"), ('⇑', "^^"), ('↓', "v"), ('⇓', "vv"), ('∗', "*"), ('⟨', "<"), ('⟩', ">")];
        let digits: String = text.chars().map(|character| digit_from('0', character).unwrap_or(character)).collect();
        PLAIN.into_iter().fold(digits, |text, (symbol, plain)| text.replace(symbol, plain))
    }
}

/// The same digit in the row that begins with `zero`.
fn digit_from(zero: char, digit: char) -> Option<char> {
    char::from_u32(zero as u32 + digit_value(digit)?)
}
