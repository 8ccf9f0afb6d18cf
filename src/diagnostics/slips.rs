//! Common slips of notation, each with the text to write instead: LaTeX, `g ∘ f`, `1_G`, and the like.
//!
//! They are recognised from the tokens around an error that has been found already, so none changes what is accepted.

mod theorems;

use std::ops::Range;

use super::phrases::name;
use super::wording::Wording;
use crate::environment::GameOperator;
use crate::syntax::{NUMBER_WORDS, STATEMENT_WORDS, Span, Token, digit_value, lexemes};

/// A slip is looked for on the error's line, within this many bytes of the error.
const REACH: usize = 200;

/// The keyword of a statement is looked for on this many lines above an error.
const LINES_SEARCHED: usize = 100;

/// No more LaTeX commands than this are corrected in one message.
const MOST_EDITS: usize = 8;

/// LaTeX commands, and what to write for them. Those with nothing to write only make space or size.
const LATEX: [(&str, &str); 28] = [
    (r"\to \rightarrow \longrightarrow \le \leq \leqslant \vdash", "->"),
    (r"\leadsto \rightsquigarrow \nrightarrow \lhd \triangleleft \vartriangleleft", "~>"),
    (r"\ge \geq \geqslant", ">="),
    (r"\lt \langle", "<"),
    (r"\gt \rangle", ">"),
    (r"\cong \equiv \simeq \leftrightarrow", "="),
    (r"\ne \neq", "!="),
    (r"\parallel \| \Vert", "||"),
    (r"\mid \vert", "|"),
    (r"\Rightarrow \mapsto \implies", "=>"),
    (r"\{ \lbrace", "{"),
    (r"\} \rbrace", "}"),
    (r"\ast \star", "*"),
    (r"\uparrow", "^"),
    (r"\downarrow", "v"),
    (r"\Uparrow", "^^"),
    (r"\Downarrow", "vv"),
    (r"\pm", "+-"),
    (r"\oplus", "+"),
    (r"\sigma", "sigma"),
    (r"\pi", "pi"),
    (r"\mu", "mu"),
    (r"\nu", "nu"),
    (r"\cdot", "."),
    (r"\colon", ":"),
    (r"\emptyset \varnothing", "∅"),
    (r"\_", "_"),
    (r"$ \left \right \big \Big \, \; \: \! \quad \qquad \\", ""),
];

/// Other ways to write the two arrows.
const ARROWS: [(&[&str], &str); 2] =
    [(&["⊢", "⊨", "⊑", "≼", "|-", "|=", "-->", "- >", "=<"], "->"), (&["~~>", "~ >", "-/->", "⊲", "◁"], "~>")];

/// What people write for σ and for π, in lower case.
const HEADS: [(&[&str], &str); 2] =
    [(&["s", "sg", "sig", "sigma", "simga", "sgima", "σ", "inj"], "sigma"), (&["p", "pi", "π", "pr", "proj"], "pi")];

/// CGSuite's methods whose names are not an operator's, and the function for each.
const OTHER_METHODS: [(&str, &str); 3] =
    [("CanonicalForm", "canonical"), ("GameValue", "canonical"), ("Rcf", "reduced_canonical_form")];

/// A mistake of notation.
pub struct Slip {
    /// What is wrong.
    pub headline: String,
    /// What to write instead.
    pub fix: String,
}

impl Slip {
    fn new(headline: impl Into<String>, old: &str, new: &str) -> Slip {
        Slip { headline: headline.into(), fix: edit(old, new) }
    }
}

fn edit(old: &str, new: &str) -> String {
    if new.is_empty() {
        format!("delete {}", name(old))
    } else {
        format!("write {} in place of {}", name(new), name(old))
    }
}

impl Wording<'_> {
    /// The slip that may have caused a syntax error at `span`.
    pub fn slip(&self, span: Span) -> Option<Slip> {
        let line = self.line_around(span)?;
        let finders = [
            Line::final_mark,
            Line::method,
            Line::misspelt_move,
            Line::composition,
            Line::latex,
            Line::identity,
            Line::bare_key,
            Line::arrow,
            Line::several_reasons,
        ];
        line.slip_with_numbers(self.is_among_numbers(span)).or_else(|| finders.iter().find_map(|find| find(&line)))
    }

    /// Whether a place seems to be in a `number`, a `family` or a `theorem`.
    pub fn is_among_numbers(&self, span: Span) -> bool {
        let (source, offset) = (self.env.sources.get(span.file), span.range().start);
        let lines = (0..=source.line_at(offset)).rev().take(LINES_SEARCHED);
        let keyword = lines.filter_map(|line| source.line_range(line)).find_map(|line| {
            let end = line.end.min(offset);
            let start =
                (end.saturating_sub(REACH).max(line.start)..=end).find(|&at| source.text.is_char_boundary(at))?;
            let text = &source.text[start..end];
            let mut words = lexemes(text).into_iter().map(|lexeme| &text[lexeme.range]);
            words.rfind(|word| NUMBER_WORDS.contains(word) || STATEMENT_WORDS.contains(word))
        });
        keyword.is_some_and(|keyword| NUMBER_WORDS.contains(&keyword))
    }

    /// The slip that may be behind the name at `span`, which is not defined.
    pub fn slip_in_name(&self, span: Span) -> Option<Slip> {
        let line = self.line_around(span)?;
        line.misspelt_move().or_else(|| line.identity())
    }

    fn line_around(&self, span: Span) -> Option<Line<'_>> {
        let source = self.env.sources.get(span.file);
        let error = span.range().start;
        let whole = source.line_range(source.line_at(error))?;
        let boundary = |offset: usize| (offset..whole.end).find(|&offset| source.text.is_char_boundary(offset));
        let start = boundary(error.saturating_sub(REACH).max(whole.start))?;
        let text = &source.text[start..boundary(error + REACH).unwrap_or(whole.end)];
        let tokens: Vec<_> =
            lexemes(text).into_iter().filter_map(|lexeme| Some((lexeme.token?, lexeme.range))).collect();
        let error = tokens.iter().position(|(_, range)| range.contains(&(error - start)))?;
        Some(Line { text, tokens, error })
    }
}

/// The text around an error.
struct Line<'a> {
    text: &'a str,
    tokens: Vec<(Token, Range<usize>)>,
    /// The index of the token at which the error is.
    error: usize,
}

impl Line<'_> {
    fn token(&self, index: usize) -> Option<Token> {
        self.tokens.get(index).map(|&(token, _)| token)
    }

    /// The text of a token, or nothing past the end.
    fn word(&self, index: usize) -> &str {
        self.tokens.get(index).map_or("", |(_, range)| &self.text[range.clone()])
    }

    /// The text of some tokens, of which there is at least one.
    fn words(&self, tokens: Range<usize>) -> &str {
        &self.text[self.tokens[tokens.start].1.start..self.tokens[tokens.end - 1].1.end]
    }

    fn text_from(&self, index: usize) -> &str {
        &self.text[self.tokens[index].1.start..]
    }

    /// The tokens at which a slip may begin, if the parser went on for up to `most` more before it noticed.
    fn recent(&self, most: usize) -> impl Iterator<Item = usize> {
        (self.error.saturating_sub(most)..=self.error).rev()
    }

    /// 1 for an opening bracket, -1 for a closing one, and otherwise 0.
    fn nesting(&self, index: usize) -> i32 {
        match self.word(index) {
            "(" | "[" | "{" | "<" | "⟨" => 1,
            ")" | "]" | "}" | ">" | "⟩" => -1,
            _ => 0,
        }
    }

    /// Goes left from `end` over whole bracketed groups, to just after a token that `stops` it or an open bracket.
    fn start_before(&self, end: usize, stops: impl Fn(usize) -> bool) -> usize {
        let mut depth = 0;
        for index in (0..end).rev() {
            depth -= self.nesting(index);
            if depth < 0 || depth == 0 && stops(index) {
                return index + 1;
            }
        }
        0
    }

    /// The same to the right: the index of the token that `stops` it, or of a closing bracket.
    fn end_after(&self, start: usize, stops: impl Fn(usize) -> bool) -> usize {
        let mut depth = 0;
        for index in start..self.tokens.len() {
            depth += self.nesting(index);
            if depth < 0 || depth == 0 && stops(index) {
                return index;
            }
        }
        self.tokens.len()
    }

    /// The innermost bracket on this line that is open at a token.
    fn open_bracket(&self, index: usize) -> Option<usize> {
        self.start_before(index, |_| false).checked_sub(1)
    }

    /// The token before `dot`, or the one before `<…>` if that is what comes before it.
    fn head_before(&self, dot: usize) -> Option<usize> {
        let last = dot.checked_sub(1)?;
        if matches!(self.word(last), ">" | "⟩") { self.open_bracket(last)?.checked_sub(1) } else { Some(last) }
    }

    /// Whether a dot belongs at this token, after a move or after the variable of a loop.
    fn needs_dot(&self, index: usize) -> bool {
        use Token::{IndexedPi, IndexedSigma, Mu, Nu, Pi, Sigma};
        let head = self.head_before(index).and_then(|head| self.token(head));
        let binder = index.checked_sub(2).and_then(|binder| self.token(binder));
        matches!(head, Some(Sigma | Pi | IndexedSigma | IndexedPi)) || matches!(binder, Some(Mu | Nu))
    }

    /// A full stop, or another mark that ends a sentence or a proof.
    fn final_mark(&self) -> Option<Slip> {
        let mark = self.word(self.error);
        let is_last = self.error + 1 == self.tokens.len() && self.open_bracket(self.error).is_none();
        let headline = match mark {
            _ if !is_last || self.needs_dot(self.error) => return None,
            "." => "a statement does not end with a full stop".to_owned(),
            ";" | "," | "qed" | "QED" | "Qed" | "∎" | "□" | "■" => {
                format!("a statement does not end with `{mark}`")
            }
            _ => return None,
        };
        Some(Slip::new(headline, mark, ""))
    }

    /// CGSuite's `G.Cool(1)`.
    fn method(&self) -> Option<Slip> {
        let dot = self
            .recent(1)
            .find(|&dot| self.token(dot) == Some(Token::Dot) && self.token(dot + 1) == Some(Token::Name))?;
        let plain = |word: &str| word.replace('_', "").to_lowercase();
        let ours = GameOperator::ALL.iter().map(|operator| (operator.name(), operator.name())).chain(OTHER_METHODS);
        let (_, function) = ours.into_iter().find(|(theirs, _)| plain(theirs) == plain(self.word(dot + 1)))?;
        let is_operand =
            |index| self.nesting(index) != 0 || matches!(self.token(index), Some(Token::Name | Token::Literal));
        let start = Some(self.start_before(dot, |index| !is_operand(index))).filter(|&start| start < dot)?;
        let (mut arguments, mut end) = (self.words(start..dot).to_owned(), dot + 2);
        if self.word(end) == "(" {
            let close = Some(self.end_after(end + 1, |_| false)).filter(|&close| close < self.tokens.len())?;
            arguments.extend((end + 1 < close).then(|| format!(", {}", self.words(end + 1..close))));
            end = close + 1;
        }
        Some(Slip::new(
            "an operator is a function here, and not a method",
            self.words(start..end),
            &format!("{function}({arguments})"),
        ))
    }

    /// `s1.f`, `Sigma1.f`, `S<0>.f`, `sigma 1.f` and `sigma(1).f`.
    fn misspelt_move(&self) -> Option<Slip> {
        let mut dots =
            (self.error.saturating_sub(1)..=self.error + 1).filter(|&dot| self.token(dot) == Some(Token::Dot));
        let after_angles = self.end_after(self.error + 2, |_| false) + 1;
        let by_form =
            (self.word(self.error + 1) == "<" && self.token(after_angles) == Some(Token::Dot)).then_some(after_angles);
        dots.find_map(|dot| self.misspelt_head(dot))
            .or_else(|| self.misspelt_head(by_form?))
            .or_else(|| self.bracketed_form())
            .or_else(|| self.detached_index())
    }

    fn misspelt_head(&self, dot: usize) -> Option<Slip> {
        let head = self.head_before(dot).filter(|&head| self.token(head) == Some(Token::Name))?;
        let written = self.word(head);
        let letters = written.trim_end_matches(|character| digit_value(character).is_some());
        let index: String =
            written[letters.len()..].chars().filter_map(digit_value).map(|digit| digit.to_string()).collect();
        let letters = letters.trim_end_matches('_').to_lowercase();
        let (_, proper) = HEADS.iter().find(|(others, _)| others.contains(&letters.as_str()))?;
        let is_by_form = head + 1 < dot;
        if index.is_empty() != is_by_form {
            return None;
        }
        Some(Slip::new(format!("{} is not how a move is written", name(written)), written, &format!("{proper}{index}")))
    }

    /// `sigma(0).f` and `pi[*].f`. In round brackets even a number is taken for a game.
    fn bracketed_form(&self) -> Option<Slip> {
        let head = self.recent(1).find(|&head| matches!(self.token(head), Some(Token::Sigma | Token::Pi)))?;
        let (bracket, close) = (self.word(head + 1), self.end_after(head + 2, |_| false));
        if !matches!(bracket, "(" | "[") || close <= head + 2 || self.token(close + 1) != Some(Token::Dot) {
            return None;
        }
        let (letters, game) = (self.word(head), self.words(head + 2..close));
        let mut headline = "a move names its game in angle brackets".to_owned();
        match game.parse::<u64>() {
            Ok(1..) if bracket == "[" => return None,
            Ok(number @ 1..) => headline += &format!(", or else its number, as in `{letters}{number}`"),
            _ => {}
        }
        Some(Slip::new(headline, self.words(head..close + 1), &format!("{letters}<{game}>")))
    }

    /// `by p, q`.
    fn several_reasons(&self) -> Option<Slip> {
        let is_by = |index: usize| self.word(index) == "by";
        let before = self.start_before(self.error, is_by).checked_sub(1)?;
        (self.word(self.error) == "," && is_by(before)).then(|| Slip {
            headline: "a step takes one reason, or a pair in parentheses".to_owned(),
            fix: "give each reason a step of its own, or write `by (p, q)` for the two directions of `=`".to_owned(),
        })
    }

    fn detached_index(&self) -> Option<Slip> {
        let head = self.recent(1).find(|&head| matches!(self.token(head), Some(Token::Sigma | Token::Pi)))?;
        let (text, letters) = (self.text_from(head), self.word(head));
        let number = text[letters.len()..].trim_start_matches([' ', '(', '[', '{', '^']);
        let after = number.trim_start_matches(|character: char| character.is_ascii_digit());
        let index = &number[..number.len() - after.len()];
        let rest = after.strip_prefix([')', ']', '}']).unwrap_or(after);
        if index.is_empty() || !rest.trim_start().starts_with(['.', '·']) {
            return None;
        }
        let written = &text[..text.len() - rest.len()];
        // Moves are numbered from 1, so this is the game 0.
        if index == "0" {
            return Some(Slip::new("a move names its game in angle brackets", written, &format!("{letters}<0>")));
        }
        Some(Slip::new("the number of a move follows its letter directly", written, &format!("{letters}{index}")))
    }

    /// How many tokens from this one on are a sign of composition: 0 if they are none.
    fn composition_sign(&self, index: usize) -> usize {
        let ends_term = |index: usize| self.token(index) == Some(Token::Name) || self.nesting(index) < 0;
        let follows_term = index.checked_sub(1).is_some_and(ends_term);
        let precedes_name = self.token(index + 1) == Some(Token::Name);
        match self.word(index) {
            "\\" if self.word(index + 1) == "circ" => 2,
            "∘" | "○" | "◦" => 1,
            "o" if follows_term && index + 1 < self.tokens.len() => 1,
            // Without spaces, `p.first` is more likely meant as a part of p.
            "." if !self.text_from(index).starts_with(". ") => 0,
            "." | "·" if follows_term && precedes_name && !self.needs_dot(index) => 1,
            _ => 0,
        }
    }

    /// `g ∘ f`, which is `f ; g`.
    fn composition(&self) -> Option<Slip> {
        let sign = self.recent(1).find(|&index| self.composition_sign(index) > 0)?;
        if self.needs_dot(sign) {
            let written = self.words(sign..sign + self.composition_sign(sign));
            return Some(Slip::new("a move is followed by a dot", written, "·"));
        }
        if self.token(0) == Some(Token::Game) {
            return None;
        }
        let is_boundary = |index: usize| {
            let separators = ["=", ":=", "==", "!=", "≠", ";", ",", "|", ":", "=>", "⇒", "by"];
            separators.contains(&self.word(index)) || self.token(index).is_some_and(Token::begins_statement)
        };
        let whole = self.start_before(sign, is_boundary)..self.end_after(sign, is_boundary);
        let mut factors = Vec::new();
        let mut start = whole.start;
        while start <= whole.end {
            let end = self.end_after(start, |index| index >= whole.end || self.composition_sign(index) > 0);
            if start == end {
                return None;
            }
            factors.push(self.words(start..end));
            start = end + self.composition_sign(end).max(1);
        }
        factors.reverse();
        let headline = "strategies are composed with `;`, in the other order: `g ∘ f` is `f ; g`";
        Some(Slip::new(headline, self.words(whole), &factors.join(" ; ")))
    }

    /// Every LaTeX command on the line, as the parser stops at the first.
    fn latex(&self) -> Option<Slip> {
        let is_command = |index: &usize| matches!(self.word(*index), "\\" | "$");
        let (first, _) = latex_command(self.text_from(Some(self.error).filter(is_command)?))?;
        let mut edits = Vec::new();
        for index in (self.error..self.tokens.len()).filter(is_command) {
            let next = latex_command(self.text_from(index)).map(|(command, plain)| edit(command, &plain));
            if let Some(next) = next.filter(|next| !edits.contains(next) && edits.len() < MOST_EDITS) {
                edits.push(next);
            }
        }
        Some(Slip { headline: format!("{} is LaTeX, which is not read here", name(first)), fix: edits.join("; ") })
    }

    /// `1_G`, `id_{G + H}` and `1<G>`, and other names for the copycat.
    fn identity(&self) -> Option<Slip> {
        let word = self.word(self.error);
        if ["copycat", "copy", "identity", "Id", "ID"].contains(&word) {
            return Some(Slip::new("the copycat is written `1` or `id`", word, "id"));
        }
        self.recent(1).find_map(|index| {
            let text = self.text_from(index);
            let subscript = ["1_", "id_", "Id_"].iter().find_map(|prefix| text.strip_prefix(prefix));
            let (game, rest) = argument(subscript.or(text.strip_prefix('1').filter(|rest| rest.starts_with('<')))?)?;
            let headline = "the copycat on a game G is written `id<G>`";
            Some(Slip::new(headline, &text[..text.len() - rest.len()], &format!("id<{game}>")))
        })
    }

    /// `[ | * => f ]`, which lacks the angle brackets, and `[ | <*> -> f ]`, which has the wrong arrow.
    fn bare_key(&self) -> Option<Slip> {
        let is_in_dituple = |index: usize| self.open_bracket(index).is_some_and(|open| self.word(open) == "[");
        let has_other_arrow = matches!(self.word(self.error), "->" | "→" | ":") && is_in_dituple(self.error);
        let arrow = match has_other_arrow {
            true => self.error,
            false => (self.error..self.tokens.len()).find(|&index| matches!(self.word(index), "=>" | "⇒"))?,
        };
        let start = self.start_before(arrow, |index| matches!(self.word(index), "|" | ","));
        let is_game = (start..arrow).all(|index| {
            let is_move =
                matches!(self.token(index), Some(Token::Sigma | Token::Pi | Token::IndexedSigma | Token::IndexedPi));
            !is_move && !matches!(self.word(index), ":" | "=" | ":=" | ";" | "[" | "assert")
        });
        // A dituple that was opened on an earlier line has no bracket on this one.
        let may_be_reply = is_in_dituple(arrow) || self.open_bracket(arrow).is_none();
        if start == arrow || start > self.error || !is_game || !may_be_reply {
            return None;
        }
        let (written, key) = (self.words(start..arrow + 1), self.words(start..arrow));
        let fixed = match key == "_" || key.starts_with(['<', '⟨']) {
            true if has_other_arrow => format!("{key} =>"),
            true => return None,
            false => format!("<{key}> =>"),
        };
        Some(Slip::new("a reply names Right's move in angle brackets, as in `<*> => f`", written, &fixed))
    }

    /// `0 ⊢ 1`, and other arrows.
    fn arrow(&self) -> Option<Slip> {
        // In braces, `|-` is a bar and a minus.
        let is_in_braces =
            |index: usize| self.open_bracket(index).is_some_and(|open| matches!(self.word(open), "{" | "["));
        self.recent(1).filter(|&index| !is_in_braces(index)).find_map(|index| {
            let (written, proper) = ARROWS.iter().find_map(|&(others, proper)| {
                Some((*others.iter().find(|&other| self.text_from(index).starts_with(other))?, proper))
            })?;
            Some(Slip::new(format!("`{written}` is not one of the arrows `->` and `~>`"), written, proper))
        })
    }
}

/// The LaTeX command at the start of `text` with its arguments, and what to write for it.
fn latex_command(text: &str) -> Option<(&str, String)> {
    let rest = match text.strip_prefix('\\') {
        None => text.strip_prefix('$')?,
        Some(name) if name.starts_with(|character: char| character.is_ascii_alphabetic()) => {
            name.trim_start_matches(|character: char| character.is_ascii_alphabetic())
        }
        Some(symbol) => symbol.strip_prefix(|_| true)?,
    };
    let (plain, rest) = match &text[..text.len() - rest.len()] {
        r"\frac" | r"\tfrac" | r"\dfrac" | r"\nicefrac" => {
            let (numerator, rest) = latex_argument(rest)?;
            let (denominator, rest) = latex_argument(rest)?;
            (format!("{numerator}/{denominator}"), rest)
        }
        r"\text" | r"\mathrm" | r"\mathit" | r"\mathbf" | r"\mathsf" | r"\operatorname" => {
            let (word, rest) = latex_argument(rest)?;
            (word.to_owned(), rest)
        }
        command => {
            let (_, plain) = LATEX.iter().find(|(commands, _)| commands.split(' ').any(|known| known == command))?;
            ((*plain).to_owned(), rest)
        }
    };
    Some((&text[..text.len() - rest.len()], plain))
}

/// A group in braces or a single digit, and the text after it.
fn latex_argument(text: &str) -> Option<(&str, &str)> {
    let text = text.trim_start();
    match text.strip_prefix('{') {
        Some(inside) => inside.split_once('}'),
        None => text.starts_with(|character: char| character.is_ascii_digit()).then(|| text.split_at(1)),
    }
}

/// The game at the start of `text`, in brackets or as one word, and the text after it.
fn argument(text: &str) -> Option<(&str, &str)> {
    if !text.starts_with(['{', '(', '<']) {
        let end = text.find(|character: char| character.is_whitespace() || ";,|])=+!".contains(character));
        return Some(text.split_at(end.unwrap_or(text.len()))).filter(|(game, _)| !game.is_empty());
    }
    let (mut depth, mut has_bar) = (0, false);
    for (offset, character) in text.char_indices() {
        match character {
            '{' | '(' | '<' => depth += 1,
            '}' | ')' | '>' => depth -= 1,
            '|' if depth == 1 => has_bar = true,
            _ => {}
        }
        if depth == 0 {
            // The braces of `1_{0 | 1}` belong to the game.
            let game = if has_bar { &text[..=offset] } else { &text[1..offset] };
            return Some((game, &text[offset + 1..]));
        }
    }
    None
}
