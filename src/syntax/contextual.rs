//! No word of `calc`, of arithmetic or of theorems is reserved. A statement is first parsed with all of them as names, and
//! only if that fails is it read again with the marks that are made here. So no statement without them can change its meaning.

use super::lexer::Token::{self, *};
use super::products::with_products;

/// A token, between its first byte and the one after it.
pub type Placed = (u32, Token, u32);

/// The words that begin the statements in which numbers are at home.
pub const NUMBER_WORDS: [&str; 3] = ["number", "family", "theorem"];

/// The words that may stand inside a statement.
pub const INNER_WORDS: [&str; 18] = [
    "calc",
    "by",
    "if",
    "then",
    "else",
    "choose",
    "where",
    "in",
    "match",
    "with",
    "for",
    "decreasing",
    "div",
    "mod",
    "xor",
    "and",
    "or",
    "not",
];

/// Whether a game or a term can end with this token.
pub fn can_end(token: Token) -> bool {
    matches!(
        token,
        Name | Literal | String | Hole | CloseParen | CloseBracket | CloseBrace | CloseAngle | RaisedPlus | RaisedMinus
    )
}

pub fn can_begin_game(token: Token) -> bool {
    matches!(token, Name | List | Literal | Translated | Minus | PlusMinus | OpenParen | OpenBrace | Mu | Nu)
}

fn can_begin_operand(token: Token) -> bool {
    can_begin_game(token) || matches!(token, OpenBracket | Hole | Sigma | Pi | IndexedSigma | IndexedPi)
}

/// The keyword that a word is at the start of a statement.
pub fn statement_word(word: &str) -> Option<Token> {
    Some(match word {
        "number" => Number,
        "family" => Family,
        "theorem" => Theorem,
        _ => return None,
    })
}

/// The keyword that a word is after a number, a game or a term.
pub fn infix_word(word: &str) -> Option<Token> {
    Some(match word {
        "by" => By,
        "div" => Div,
        "mod" => Mod,
        "xor" => Xor,
        "and" => And,
        "or" => Or,
        "if" => Provided,
        "then" => Then,
        "else" => Else,
        "for" => For,
        "in" => In,
        "where" => Where,
        "with" => With,
        "decreasing" => Decreasing,
        _ => return None,
    })
}

/// The keyword that a word is at the start of a number, a game or a term.
pub fn prefix_word(word: &str) -> Option<Token> {
    Some(match word {
        "calc" => Calc,
        "if" => If,
        "not" => Not,
        "choose" => Choose,
        "match" => Match,
        _ => return None,
    })
}

/// Which words are looked for.
#[derive(Clone, Copy, PartialEq)]
pub enum Words {
    /// `calc` and `by`.
    OfCalc,
    All,
}

/// The same tokens with keywords, products, tables and the `<` of a step marked, or `None` if there is nothing to mark.
pub fn with_contextual_words(text: &str, tokens: &[Placed], words: Words) -> Option<Vec<Placed>> {
    let mut marked = tokens.to_vec();
    mark_words(text, &mut marked, words);
    if words == Words::All {
        mark_tables(&mut marked);
        marked = with_products(text, &marked);
    }
    mark_steps(&mut marked);
    (marked != tokens).then_some(marked)
}

fn mark_words(text: &str, tokens: &mut [Placed], words: Words) {
    let word = |&(start, _, end): &Placed| &text[start as usize..end as usize];
    if words == Words::All && tokens[0].1 == Name {
        tokens[0].1 = statement_word(word(&tokens[0])).unwrap_or(Name);
    }
    let last_with = tokens.iter().rposition(|token| word(token) == "with");
    let has_parameters = matches!(tokens, [(_, Theorem, _), _, (_, OpenAngle, _), ..]);
    let parameters_end = tokens.iter().position(|token| token.1 == CloseAngle).filter(|_| has_parameters);
    // Whether the latest `<` is that of `f ;<H> g`. A term begins after its `>`, and that may be called `by`.
    let mut is_game_of_cut = false;
    for place in 1..tokens.len() {
        let (previous, next) = (tokens[place - 1].1, tokens.get(place + 1).map(|next| next.1));
        if tokens[place].1 == OpenAngle {
            is_game_of_cut = previous == Semicolon;
        }
        let after_cut_game = previous == CloseAngle && is_game_of_cut;
        if tokens[place].1 != Name || matches!(previous, Number | Family | Theorem | Game | Proof | For | Choose) {
            continue;
        }
        let has_operand_next = next.is_some_and(can_begin_operand);
        let prefix = prefix_word(word(&tokens[place])).filter(|keyword| match keyword {
            Calc => (after_cut_game || precedes_term(previous)) && next.is_some_and(can_begin_game),
            Choose => next == Some(Name),
            Match => has_operand_next && last_with > Some(place),
            _ => has_operand_next,
        });
        let infix = infix_word(word(&tokens[place]));
        let keyword = match previous {
            CloseAngle if Some(place - 1) == parameters_end => infix,
            // It may close arguments or compare, so either kind of word may follow it, or a name.
            CloseAngle => prefix.or(infix.filter(|&word| if word == By { !after_cut_game } else { has_operand_next })),
            _ if can_end(previous) => infix,
            _ => prefix,
        };
        if let Some(keyword) = keyword.filter(|keyword| words == Words::All || matches!(keyword, Calc | By)) {
            tokens[place].1 = keyword;
        }
    }
}

fn precedes_term(token: Token) -> bool {
    matches!(token, Equals | Defines | Gives | OpenParen | OpenBracket | Comma | Bar | Dot | Semicolon | Plus | By)
        || matches!(token, Assert | Then | Else | In | Match)
}

/// Marks each `[` that begins a table, and not a dituple or the values of a `for`.
fn mark_tables(tokens: &mut [Placed]) {
    let has_terms = !matches!(tokens[0].1, Number | Family);
    let mut open = Vec::new();
    for place in 1..tokens.len() {
        match (tokens[place - 1].1, tokens[place].1) {
            (CloseBracket | In, OpenBracket) => open.push(place),
            (_, OpenBracket) => {
                open.push(place);
                tokens[place].1 = if has_terms { OpenBracket } else { OpenTable };
            }
            (_, CloseBracket) => {
                let has_index = matches!(tokens.get(place + 1), Some((_, OpenBracket, _)));
                if let Some(start) = open.pop().filter(|_| has_index) {
                    tokens[start].1 = OpenTable;
                }
            }
            _ => {}
        }
    }
}

/// Marks each `<` after a `calc` that follows a game or a term, unless it follows a name and a `>` closes it.
fn mark_steps(tokens: &mut [Placed]) {
    let Some(calc) = tokens.iter().position(|token| token.1 == Calc) else { return };
    // The `<` that a `>` would close. It waits in `outer` during braces, and from an `if` to its `else`.
    let (mut unclosed, mut outer) = (None, Vec::new());
    for place in calc + 1..tokens.len() {
        let (previous, token) = (tokens[place - 1].1, tokens[place].1);
        match token {
            OpenAngle => {
                tokens[place].1 = if can_end(previous) { Less } else { OpenAngle };
                unclosed = (previous == Name).then_some(place);
            }
            CloseAngle => {
                if let Some(open) = unclosed.take() {
                    tokens[open].1 = OpenAngle;
                }
            }
            If | OpenBrace => outer.push(unclosed.take()),
            Else | CloseBrace => unclosed = outer.pop().flatten(),
            Equals | Equivalent | Arrow | Cross | Gives | Semicolon | By | Calc => unclosed = None,
            _ => {}
        }
    }
}

/// For each of some marked tokens, whether it is in a condition or the bound of a `for`, where `<` and `>` are no brackets.
pub fn in_conditions(tokens: &[Placed]) -> Vec<bool> {
    // The depth of brackets at which each condition that has not ended began.
    let (mut depth, mut begun) = (0isize, Vec::new());
    let step = |&(_, token, _): &Placed| {
        match token {
            OpenParen | OpenBracket | OpenTable | OpenBrace => depth += 1,
            CloseParen | CloseBracket | CloseBrace => depth -= 1,
            _ => {}
        }
        while begun.pop_if(|&mut start| start > depth).is_some() {}
        if matches!(token, Then | In | Colon | Comma | Bar | Bars | For | Provided) {
            begun.pop_if(|&mut start| start == depth);
        }
        if matches!(token, If | Provided | For | Where) {
            begun.push(depth);
        }
        !begun.is_empty()
    };
    tokens.iter().map(step).collect()
}
