//! `calc` and `by` are not reserved. A statement is first parsed with both as names, and only if that fails is it read
//! again with the marks that are made here. So no statement of the language without them can change its meaning.

use super::lexer::Token::{self, *};

/// A token, between its first byte and the one after it.
pub type Placed = (u32, Token, u32);

/// Whether a game or a term can end with this token.
pub fn can_end(token: Token) -> bool {
    matches!(
        token,
        Name | Literal | String | Hole | CloseParen | CloseBracket | CloseBrace | CloseAngle | RaisedPlus | RaisedMinus
    )
}

fn can_begin_game(token: Token) -> bool {
    matches!(token, Name | List | Literal | Translated | Minus | PlusMinus | OpenParen | OpenBrace | Mu | Nu)
}

/// The same tokens with `calc`, `by` and the `<` of a step marked, or `None` if there is nothing to mark.
pub fn with_contextual_words(text: &str, tokens: &[Placed]) -> Option<Vec<Placed>> {
    let mut marked = tokens.to_vec();
    let mut is_in_calc = false;
    // Whether the latest `<` is that of `f ;<H> g`. A term begins after its `>`, and that may be called `by`.
    let mut is_game_of_cut = false;
    for place in 1..marked.len() {
        let ((_, previous, _), (start, token, end)) = (marked[place - 1], marked[place]);
        let begins_term = matches!(
            previous,
            Equals | Defines | Gives | OpenParen | OpenBracket | Comma | Bar | Dot | Semicolon | Plus | By | Assert
        ) || previous == CloseAngle && is_game_of_cut;
        let has_game_next = marked.get(place + 1).is_some_and(|next| can_begin_game(next.1));
        let follows_end = can_end(previous) && !(previous == CloseAngle && is_game_of_cut);
        marked[place].1 = match (token, &text[start as usize..end as usize]) {
            (Name, "calc") if begins_term && has_game_next => Calc,
            (Name, "by") if follows_end => By,
            (OpenAngle, _) if is_in_calc && follows_end && !(previous == Name && is_closed(text, &marked[place..])) => {
                Less
            }
            _ => token,
        };
        is_in_calc |= marked[place].1 == Calc;
        if token == OpenAngle {
            is_game_of_cut = previous == Semicolon;
        }
    }
    (marked != tokens).then_some(marked)
}

/// Whether the `<` that the tokens begin with has only games after it, up to a `>`.
fn is_closed(text: &str, tokens: &[Placed]) -> bool {
    for pair in tokens.windows(2) {
        let (start, token, end) = pair[1];
        match token {
            CloseAngle => return true,
            OpenAngle | Equals | Equivalent | Arrow | Cross | Gives | Semicolon => return false,
            Name if can_end(pair[0].1) && &text[start as usize..end as usize] == "by" => return false,
            _ => {}
        }
    }
    false
}
