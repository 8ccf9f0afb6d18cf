//! Slips in numbers, families and theorems, most of them the habits of other languages.

use std::ops::Range;

use super::{Line, Slip};
use crate::diagnostics::phrases::name;
use crate::syntax::Token;

/// Other languages' operators, and the word or the sign for each.
const OPERATORS: [(&[&str], &str); 7] = [
    (&["/=", "<>", "~="], "!="),
    (&["/", "÷"], "div"),
    (&["%"], "mod"),
    (&["&&", "∧"], "and"),
    (&["∨"], "or"),
    (&["∈"], "in"),
    (&["=<", "⩽", "≦"], "<="),
];

/// Signs that have another meaning outside a condition.
const CONNECTIVES: [(&[&str], &str); 2] = [(&["||"], "or"), (&["=>"], ">=")];

const RANGES: &str = "write `for k < n`, `for k <= n`, `for k in [1, 4]` or `for x in left(G)`; an `if` may follow";

impl Slip {
    fn advise(headline: &str, fix: &str) -> Slip {
        Slip { headline: headline.to_owned(), fix: fix.to_owned() }
    }
}

impl Line<'_> {
    /// `has_numbers` tells that the line is in a `number`, a `family` or a `theorem`.
    pub(super) fn slip_with_numbers(&self, has_numbers: bool) -> Option<Slip> {
        let anywhere = [Line::wrong_statement, Line::quantifier, Line::range, Line::wildcard];
        let among_numbers = [
            Line::operator,
            Line::negation,
            Line::power,
            Line::parameters,
            Line::set_builder,
            Line::bare_product,
            Line::nimber,
            Line::cases_of_a_definition,
            Line::match_on_a_number,
            Line::arguments,
        ];
        let among_numbers = if has_numbers || self.is_in_arguments() { &among_numbers[..] } else { &[] };
        anywhere.iter().chain(among_numbers).find_map(|find| find(self))
    }

    /// Whether the error follows a name or a sum among a game's arguments, as in `nim(n / 2)`.
    fn is_in_arguments(&self) -> bool {
        let follows_number = self.error > 0 && matches!(self.word(self.error), "/" | "%" | "÷");
        let open = self.open_bracket(self.error).filter(|&open| open > 0 && self.word(open) == "(");
        follows_number
            && (self.word(self.error) == "%" || self.token(self.error - 1) != Some(Token::Literal))
            && open.is_some_and(|open| self.token(open - 1) == Some(Token::Name))
    }

    /// The last token before the error that is one of these words.
    fn last_of(&self, words: &[&str]) -> Option<usize> {
        (0..self.error).rfind(|&index| words.contains(&self.word(index)))
    }

    fn is_in_condition(&self) -> bool {
        let last = self.last_of(&["if", "where", "then", "in", ":", "|", "}"]);
        last.is_some_and(|last| matches!(self.word(last), "if" | "where"))
    }

    /// Whether `: nat` begins at this token.
    fn has_nat(&self, colon: usize) -> bool {
        self.word(colon) == ":" && self.word(colon + 1) == "nat"
    }

    /// `proof p<n : nat>`, `game F(n : nat)` and `rec theorem`.
    fn wrong_statement(&self) -> Option<Slip> {
        if matches!(self.word(self.error), "family" | "theorem") && self.last_of(&["rec"])? + 1 == self.error {
            let headline = format!("a {} may use itself without `rec`", self.word(self.error));
            return Some(Slip::new(headline, "rec", ""));
        }
        let head = self.last_of(&["game", "proof", "number", "family", "theorem"]);
        let head = head.or(Some(0).filter(|_| self.error == 0 && self.word(0) == "lemma"))?;
        let has_number = (head + 3..self.end_after(head + 3, |_| false)).any(|colon| self.has_nat(colon));
        let start = head - usize::from(head > 0 && self.word(head - 1) == "rec");
        let (headline, keyword) = match self.word(head) {
            "game" if has_number => ("only a `family` may take a number", "family"),
            "proof" | "lemma" if has_number => ("only a `theorem` may take a number", "theorem"),
            "proof" if self.word(self.error) == "if" && self.last_of(&["=", ":="]) < Some(head) => {
                ("only a `theorem` may have a condition", "theorem")
            }
            "proof" if self.word(self.error) == "decreasing" => ("only a `theorem` may have a measure", "theorem"),
            _ => return None,
        };
        Some(Slip::new(headline, self.words(start..head + 1), keyword))
    }

    /// `theorem p(n : nat)`, `family F<n : nat>`, `G : game` and `where` for `if`.
    fn parameters(&self) -> Option<Slip> {
        let head = self.last_of(&["number", "family", "theorem"])?;
        let (open, close) = (head + 2, self.end_after(head + 3, |_| false));
        let is_theorem = self.word(head) == "theorem";
        if self.word(self.error) == "game" && self.word(self.error - 1) == ":" {
            let headline = "a parameter that is a game has no type";
            return Some(Slip::new(headline, self.words(self.error - 2..self.error + 1), self.word(self.error - 2)));
        }
        if self.token(self.error) == Some(Token::List) && self.error < close {
            let fix = "take a game G, and answer its options with a key such as `<x>`";
            return Some(Slip::advise("only a `proof` may take a list", fix));
        }
        if is_theorem && matches!(self.word(self.error), "where" | "when" | "with") && self.error == close + 1 {
            return Some(Slip::new("a theorem's condition begins with `if`", self.word(self.error), "if"));
        }
        if self.error > close || close <= open + 1 || close == self.tokens.len() {
            return None;
        }
        let (written, inside) = (self.words(open..close + 1), self.words(open + 1..close));
        match self.word(open) {
            "(" if is_theorem && (open..close).any(|colon| self.has_nat(colon)) => {
                Some(Slip::new("a theorem's parameters stand in angle brackets", written, &format!("<{inside}>")))
            }
            "<" if !is_theorem => {
                let headline = format!("a {}'s parameters stand in parentheses", self.word(head));
                Some(Slip::new(headline, written, &format!("({inside})")))
            }
            _ => None,
        }
    }

    /// `<_> => t`, after the `σ<_>` of a `match`, and `<F(_)> => t`.
    fn wildcard(&self) -> Option<Slip> {
        let open = self.open_bracket(self.error).filter(|_| self.word(self.error) == "_")?;
        let close = self.end_after(self.error, |_| false);
        if self.word(open) == "<" && close == open + 2 && matches!(self.word(close + 1), "=>" | "⇒") {
            let headline = "the key for all other moves has no angle brackets";
            return Some(Slip::new(headline, self.words(open..close + 1), "_"));
        }
        let is_in_key = self.open_bracket(open).is_some_and(|outer| self.word(outer) == "<");
        let fix = "in a theorem, write a name that is not in use: the key then binds it";
        (self.word(open) == "(" && is_in_key).then(|| Slip::advise("`_` cannot stand inside a key", fix))
    }

    fn quantifier(&self) -> Option<Slip> {
        self.recent(1).find_map(|index| match (self.word(index), self.word(index + 1)) {
            ("forall" | "∀", _) | ("for", "all") => Some(Slip::advise(
                "a theorem holds for all values of its parameters, and needs no quantifier",
                "write `theorem name<n : nat> : claim`, with `if condition` before the colon if there is one",
            )),
            ("exists" | "∃", _) => Some(Slip::advise(
                "there is no quantifier for existence",
                "in a strategy, `choose a where condition in t` gives such a number",
            )),
            _ => None,
        })
    }

    /// `for k in 0..n`, `for k = 1 to n`, `for 1 <= k < n` and `for k in range(n)`.
    fn range(&self) -> Option<Slip> {
        let start = self.last_of(&["for"]).filter(|&start| start > 0)?;
        let ends = |index: usize| matches!(self.word(index), "for" | "if" | "," | "|" | "||" | "}");
        // `<` and `>` compare here, so only parentheses and square brackets nest.
        let mut depth = 0;
        let end = (start + 1..self.tokens.len()).find(|&index| {
            depth += i32::from(matches!(self.word(index), "(" | "["));
            depth -= i32::from(matches!(self.word(index), ")" | "]"));
            depth <= 0 && ends(index)
        });
        let end = end.unwrap_or(self.tokens.len());
        if self.word(end) == "," && self.error == end + 2 && matches!(self.word(self.error), "<" | "<=" | "≤" | "in")
        {
            let fixed = format!(" for {}", self.word(end + 1));
            return Some(Slip::new("each variable needs a `for` of its own", self.words(end..end + 2), &fixed));
        }
        let has_bound = matches!(self.word(start + 2), "<" | "<=" | "≤") && self.token(start + 1) == Some(Token::Name);
        let is_in_range = self.error <= start + 3 || self.error < end && self.word(self.error) == ".";
        if !is_in_range || has_bound || self.word(start + 2) == "∈" {
            return None;
        }
        let headline = "a `for` counts from 0 to a bound, or goes through a list or the options of a game";
        Some(match self.bounds(start + 1..end) {
            Some((variable, "0", sign, high)) => {
                Slip::new(headline, self.words(start..end), &format!("for {variable} {sign} {high}"))
            }
            Some((variable, low, sign, high)) => {
                let fixed = format!("for {variable} {sign} {high} if {variable} >= {low}");
                Slip::new(headline, self.words(start..end), &fixed)
            }
            None => Slip::advise(headline, RANGES),
        })
    }

    /// What follows a `for`, as its variable, its least value, `<` or `<=`, and its bound.
    fn bounds(&self, tokens: Range<usize>) -> Option<(&str, &str, &'static str, &str)> {
        let first = tokens.start;
        let from = |start: usize| (start < tokens.end).then(|| self.words(start..tokens.end));
        let (variable, sign, low, high) = match (self.word(first + 1), self.word(first + 3)) {
            ("<=" | "≤", "<") => (first + 2, "<", self.word(first), from(first + 4)?),
            ("<=" | "≤", "<=" | "≤") => (first + 2, "<=", self.word(first), from(first + 4)?),
            ("=" | "from" | "in", _) => {
                let range = from(first + 2)?;
                let list = range.strip_prefix('[').and_then(|range| range.strip_suffix(']'));
                let call = range.strip_prefix("range(").and_then(|range| range.strip_suffix(')'));
                let inclusive = range.split_once(" to ").or(range.split_once("..=")).or(range.split_once("..."));
                match (list.map_or(inclusive, |list| list.split_once("..")), call) {
                    (Some((low, high)), _) => (first, "<=", low, high),
                    (_, Some(call)) => {
                        call.split_once(',').map_or((first, "<", "0", call), |(low, high)| (first, "<", low, high))
                    }
                    _ => range.split_once("..").map(|(low, high)| (first, "<", low, high))?,
                }
            }
            _ => return None,
        };
        let is_plain = |bound: &str| !bound.trim().is_empty() && !bound.contains([',', '.']);
        (is_plain(low) && is_plain(high)).then(|| (self.word(variable), low.trim(), sign, high.trim()))
    }

    /// `{Nim(k) | k < n}` and `{Nim(k) : k < n}`.
    fn set_builder(&self) -> Option<Slip> {
        let sign = self.recent(2).find(|&sign| matches!(self.word(sign), "|" | ":" | "where"))?;
        let binds = self.token(sign + 1) == Some(Token::Name) && matches!(self.word(sign + 2), "<" | "<=" | "≤" | "in");
        (binds && self.word(self.open_bracket(sign)?) == "{").then(|| {
            let fixed = format!("for {}", self.word(sign + 1));
            Slip::new("the variable of an option is bound with `for`", self.words(sign..sign + 2), &fixed)
        })
    }

    /// `n / 2`, `n % 2` and `a && b`.
    fn operator(&self) -> Option<Slip> {
        let connectives = if self.is_in_condition() { &CONNECTIVES[..] } else { &[] };
        self.recent(1).filter(|&index| index > 0).find_map(|index| {
            let text = self.text_from(index);
            let (sign, proper) = OPERATORS
                .iter()
                .chain(connectives)
                .find_map(|&(others, proper)| Some((*others.iter().find(|&other| text.starts_with(other))?, proper)))?;
            let headline = format!("`{sign}` is written `{proper}` between numbers");
            let end = self.tokens[index].1.start + sign.len();
            let next = self.tokens.iter().position(|(_, range)| range.start >= end)?;
            if self.tokens[next].1.start > end && self.tokens[index - 1].1.end < self.tokens[index].1.start {
                return Some(Slip::new(headline, sign, proper));
            }
            let fixed = format!("{} {proper} {}", self.word(index - 1), self.word(next));
            Some(Slip::new(headline, self.words(index - 1..next + 1), &fixed))
        })
    }

    fn negation(&self) -> Option<Slip> {
        let (sign, next) = (self.word(self.error), self.word(self.error + 1));
        (matches!(sign, "!" | "¬") && self.is_in_condition() && !next.is_empty()).then(|| {
            let written = self.words(self.error..self.error + 2);
            Slip::new(format!("`{sign}` is written `not` in a condition"), written, &format!("not {next}"))
        })
    }

    /// `n ^ 2`, `2^n` and `n ** 2`.
    fn power(&self) -> Option<Slip> {
        let previous = self.word(self.error.checked_sub(1)?);
        let follows_name = self.token(self.error - 1) == Some(Token::Name) || previous == ")";
        let has_caret = self.word(self.error).starts_with('^') && follows_name
            || previous.ends_with('^') && previous.starts_with(|first: char| first.is_ascii_digit())
            || self.word(self.error) == "^" && self.token(self.error + 1) == Some(Token::Name);
        let has_stars = self.recent(1).any(|index| self.text_from(index).starts_with("**"));
        (has_caret || has_stars || matches!(self.word(self.error), "²" | "³")).then(|| {
            let fix = "write `a xor b` for the sum without carrying, and in a family `n * n` for a square";
            Slip::advise("numbers have no powers, and `^` is the game up", fix)
        })
    }

    /// `*n`.
    fn nimber(&self) -> Option<Slip> {
        let (star, size) = (self.word(self.error.checked_sub(1)?), self.word(self.error));
        (matches!(star, "*" | "∗") && self.token(self.error) == Some(Token::Name)).then(|| {
            let fix = format!("write `Nim({size})`, after `import \"std/families\"`");
            Slip::advise("only a whole number may follow `*` in a nimber", &fix)
        })
    }

    /// `family F(0) = …`, `family F(n + 1) = …` and `number even(n) = n mod 2 = 0`.
    fn cases_of_a_definition(&self) -> Option<Slip> {
        let head = self.last_of(&["number", "family", "theorem"]).filter(|&head| self.word(head) != "theorem")?;
        let is_number = self.word(head) == "number";
        if self.open_bracket(self.error) == Some(head + 2)
            && (self.token(self.error) == Some(Token::Literal) || self.word(self.error) == "+")
        {
            let fix = if is_number {
                "write `if n = 0 then … else …`"
            } else {
                "give each option its condition, as in `{ F(n - 1) if n > 0 | }`"
            };
            return Some(Slip::advise("a parameter is a name, and one definition covers all its values", fix));
        }
        let compares = matches!(self.word(self.error), "=" | "!=" | "<" | "<=" | ">" | ">=")
            && self.last_of(&["=", ":="]) > Some(head);
        (is_number && compares && !self.is_in_condition())
            .then(|| Slip::advise("a `number` is a number, and no condition", "write `if condition then 1 else 0`"))
    }

    /// `match n with [ 0 => … ]`.
    fn match_on_a_number(&self) -> Option<Slip> {
        let open = self.open_bracket(self.error).filter(|&open| open > 0 && self.word(open - 1) == "with")?;
        (self.error == open + 1 && self.token(self.error) == Some(Token::Literal)).then(|| {
            Slip::advise(
                "`match` is for the first move of a cross-arrow",
                "for cases on numbers, write `if n = 0 then t else u`",
            )
        })
    }

    /// `p(n - 1)` in a theorem, for `p<n - 1>`.
    fn arguments(&self) -> Option<Slip> {
        let head = self.last_of(&["theorem"]).unwrap_or(0);
        let open = self.open_bracket(self.error).filter(|&open| open > head + 2 && self.word(open) == "(")?;
        let close = self.end_after(self.error, |_| false);
        let is_a_use = self.token(open - 1) == Some(Token::Name)
            && matches!(self.word(open - 2), "·" | "." | ";" | "=>" | ":=" | "then" | "else");
        (is_a_use && close < self.tokens.len() && matches!(self.word(self.error), "-" | "−" | "div" | "mod" | "xor"))
            .then(|| {
                let fixed = format!("{}<{}>", self.word(open - 1), self.words(open + 1..close));
                Slip::new("a theorem's numbers stand in angle brackets", self.words(open - 1..close + 1), &fixed)
            })
    }

    /// `F(a b)`.
    fn bare_product(&self) -> Option<Slip> {
        let first = self.error.checked_sub(1)?;
        let is_letter = |index: usize| self.token(index) == Some(Token::Name) && self.word(index).chars().count() == 1;
        let is_in_call = self.open_bracket(first).is_some_and(|open| self.word(open) == "(");
        (is_letter(first) && is_letter(self.error) && is_in_call).then(|| {
            let [a, b] = [first, self.error].map(|index| self.word(index));
            let fix = format!(
                "write {} for a product, or {} for two arguments",
                name(&format!("{a} * {b}")),
                name(&format!("{a}, {b}"))
            );
            Slip::advise("two names need a sign between them", &fix)
        })
    }
}
