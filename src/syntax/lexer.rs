//! The tokens of a .cgp file, in every spelling.

use std::ops::Range;

use logos::{Lexer, Logos};

/// The words that begin a statement.
pub const STATEMENT_WORDS: [&str; 9] =
    ["game", "proof", "assert", "import", "convention", "atom", "assume", "axiom", "rec"];

#[derive(Logos, Clone, Copy, Debug, PartialEq, Eq)]
#[logos(skip r"[\p{White_Space}\u{FEFF}\u{200B}]+")]
#[logos(skip(r"(#|//)[^\n]*", allow_greedy = true))]
#[logos(subpattern digits = r"[0-9₀-₉]+")]
#[logos(subpattern number = r"(?&digits)(/(?&digits))?")]
#[logos(subpattern ups = r"([\^↑⇑]+|[v↓⇓]+)(?&digits)?|[\^↑v↓](\[(?&digits)\]|[<⟨](?&digits)[>⟩]|\[on\]|[<⟨]on[>⟩])")]
#[logos(subpattern star = r"[*∗](?&digits)?")]
pub enum Token {
    #[regex(r"[[\p{L}_]--[μν]][\p{L}\p{M}\p{Nd}₀-₉_']*", classify_word, priority = 1)]
    Name,
    #[regex(r"(?&number)(?&ups)?(?&star)?|(?&ups)(?&star)?|(?&star)", priority = 2)]
    #[regex(r"(?&number)(over|under)")]
    Literal,
    #[regex(r"(?&digits)\.(?&digits)")]
    Decimal,
    /// The `2Tiny` of `2Tiny(2)`.
    #[regex(r"(?&number)(Tiny|Miny)")]
    Translated,
    #[regex(r#""[^"\n]*""#)]
    String,
    #[regex(r"\?[\p{L}\p{M}\p{Nd}₀-₉_']*")]
    Hole,

    /// `L..`
    List,
    /// These four stand before the text of an argument on the command line.
    GameArgument,
    SequentArgument,
    EquationArgument,
    TermArgument,
    Game,
    Proof,
    Assert,
    Import,
    Convention,
    Atom,
    Assume,
    Axiom,
    Rec,
    /// From here to `OpenTable`, the lexer sees a name or a sign. The parser reads it so only where nothing else can be meant.
    Calc,
    By,
    Less,
    Number,
    Family,
    Theorem,
    Decreasing,
    If,
    Then,
    Else,
    /// The `if` after an option, or before a theorem's condition.
    Provided,
    For,
    In,
    Choose,
    Where,
    Match,
    With,
    Not,
    And,
    Or,
    Div,
    Mod,
    Xor,
    Times,
    /// The empty sign in `2n`.
    ImpliedTimes,
    /// The dot of `k·2`, or of `p·2`.
    DotOrTimes,
    OpenTable,
    #[token("μ")]
    Mu,
    #[token("ν")]
    Nu,
    Underscore,
    Sigma,
    Pi,
    IndexedSigma,
    IndexedPi,

    #[regex("[-−]>|→|⟶|<=|≤")]
    Arrow,
    #[regex(r"~>|⇸|↛|→\u{338}|⧏|-\|->")]
    Cross,
    #[regex("=>|⇒")]
    Gives,
    #[token("=")]
    Equals,
    #[token(":=")]
    Defines,
    /// The other spellings of a claim's `=`.
    #[regex("==|≅|<[-−]>|↔|⟷")]
    Equivalent,
    /// `>=` is two tokens, since `id<G>=1` and `<0>=>` have it too.
    #[regex("[≥⩾]")]
    AtLeast,
    #[regex("[‖∥]")]
    Confused,
    #[regex(r"!=|≠|=\u{338}")]
    Differs,
    #[token("+")]
    Plus,
    #[regex("[-−]")]
    Minus,
    /// `+ -` means something else, so a space that cannot be seen does not part the two.
    #[regex(r"\+[\u{FEFF}\u{200B}]?[-−]|±")]
    PlusMinus,
    #[token("⊕")]
    Oplus,
    #[regex(r"[.·⋅∙]")]
    Dot,
    #[token("⁺")]
    RaisedPlus,
    #[token("⁻")]
    RaisedMinus,
    #[token("&")]
    Ampersand,
    #[token("∅")]
    Empty,
    #[token("|")]
    Bar,
    #[regex(r"\|\|+")]
    Bars,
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

    /// A character that begins no token.
    Unknown,
}

impl Token {
    pub fn begins_statement(self) -> bool {
        use Token::*;
        matches!(
            self,
            Game | Proof | Assert | Import | Convention | Atom | Assume | Axiom | Rec | Number | Family | Theorem
        )
    }
}

/// The first token after `most` of them.
pub fn token_past(text: &str, most: u64) -> Option<Range<usize>> {
    let most = usize::try_from(most).ok().filter(|&most| most < text.len())?;
    Token::lexer(text).spanned().nth(most).map(|(_, range)| range)
}

/// The value of an ordinary or a subscript digit.
pub fn digit_value(character: char) -> Option<u32> {
    match character {
        '₀'..='₉' => Some(character as u32 - '₀' as u32),
        _ => character.to_digit(10),
    }
}

/// Whether `word` is spelled like a name and is not one.
pub fn is_reserved(word: &str) -> bool {
    let is_word =
        word.starts_with(|c: char| c.is_alphabetic() || c == '_') && !word.contains(['*', '∗', '{', '[', '<', '.']);
    is_word && !matches!(Token::lexer(word).next(), Some(Ok(Token::Name) | Err(())))
}

fn classify_word(lexer: &mut Lexer<Token>) -> Token {
    match lexer.slice() {
        "game" => Token::Game,
        "proof" => Token::Proof,
        "assert" => Token::Assert,
        "import" => Token::Import,
        "convention" => Token::Convention,
        "atom" => Token::Atom,
        "assume" => Token::Assume,
        "axiom" => Token::Axiom,
        "rec" => Token::Rec,
        "mu" => Token::Mu,
        "nu" => Token::Nu,
        "_" => Token::Underscore,
        "σ" | "sigma" => Token::Sigma,
        "π" | "pi" => Token::Pi,
        _ => classify_indexed(lexer).unwrap_or_else(|| name_or_list(lexer)),
    }
}

fn name_or_list(lexer: &mut Lexer<Token>) -> Token {
    if !lexer.remainder().starts_with("..") {
        return Token::Name;
    }
    lexer.bump(2);
    Token::List
}

/// `σ₁`, `σ1`, `σ_1` and `σ_{1}`, and the same for the other three heads.
fn classify_indexed(lexer: &mut Lexer<Token>) -> Option<Token> {
    const HEADS: [(&str, Token); 4] =
        [("σ", Token::IndexedSigma), ("π", Token::IndexedPi), ("sigma", Token::IndexedSigma), ("pi", Token::IndexedPi)];
    let word = lexer.slice();
    let (index, token) = HEADS.iter().find_map(|&(head, token)| Some((word.strip_prefix(head)?, token)))?;
    let is_digit = |character| digit_value(character).is_some();
    if index == "_" {
        let inside = lexer.remainder().strip_prefix('{')?;
        let after = inside.trim_start_matches(is_digit);
        (after.len() < inside.len() && after.starts_with('}')).then(|| lexer.bump(inside.len() - after.len() + 2))?;
        return Some(token);
    }
    index.strip_prefix('_').unwrap_or(index).chars().all(is_digit).then_some(token)
}
