//! What may be typed at the cursor.

use rustc_hash::FxHashSet;

use super::{Cursor, Outline, SymbolKind, touches};
use crate::diagnostics::Location;
use crate::environment::{CONSTANT_NAMES, PROOF_NAMES};
use crate::syntax::{INNER_WORDS, LIBRARY, NUMBER_WORDS, STATEMENT_WORDS, Span, Token, lexemes};

/// The signs that a backslash and a word stand for.
const SIGNS: [(&str, &str); 17] = [
    ("sigma", "σ"),
    ("pi", "π"),
    ("cdot", "·"),
    ("to", "→"),
    ("cross", "⇸"),
    ("le", "≤"),
    ("ge", "≥"),
    ("cong", "≅"),
    ("parallel", "‖"),
    ("ne", "≠"),
    ("gives", "⇒"),
    ("up", "↑"),
    ("down", "↓"),
    ("pm", "±"),
    ("mu", "μ"),
    ("nu", "ν"),
    ("empty", "∅"),
];

/// One thing to type.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Completion {
    /// What the user would type to choose it.
    pub label: String,
    /// What is put in.
    pub text: String,
    /// What it stands for.
    pub kind: SymbolKind,
    /// Its statement, or what it takes. It may be empty.
    pub detail: String,
}

impl Completion {
    fn word(word: &str, kind: SymbolKind, detail: impl Into<String>) -> Completion {
        Completion { label: word.to_owned(), text: word.to_owned(), kind, detail: detail.into() }
    }
}

/// The answer to [`Outline::completions`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Completions {
    /// What has been typed so far, which each item replaces.
    pub typed: Location,
    /// The items, the nearest in scope first. The editor narrows them down by `typed`.
    pub items: Vec<Completion>,
}

impl Outline {
    /// The names in scope and the keywords; after a backslash the signs; after `import "` the library's modules.
    /// After the `by` of a reduction, the rules. There are none in a comment or a board.
    pub fn completions(&mut self, cursor: Cursor) -> Option<Completions> {
        let file = self.main()?.0;
        let source = self.program.sources.get(file);
        let (text, offset) = (source.text.clone(), cursor.offset_in(source));
        let line = source.line_range(source.line_at(offset))?.start;
        let before = &text[line..offset];
        let typed = lexemes(before);
        let (start, items) = match &typed[..] {
            [.., last] if last.token.is_none() => return None,
            [.., import, quote] if import.token == Some(Token::Import) && is_open(&before[quote.range.start..]) => {
                let modules = LIBRARY.iter().map(|(name, _)| Completion::word(name, SymbolKind::Module, "built in"));
                (quote.range.start + 1, modules.collect())
            }
            _ if typed.iter().any(|lexeme| is_open(&before[lexeme.range.clone()])) => return None,
            _ => {
                let rest = before.trim_end_matches(|c: char| c.is_alphanumeric() || matches!(c, '_' | '\''));
                match (rest.strip_suffix('\\'), self.rule_name_start(before, offset)) {
                    (Some(rest), _) => (rest.len(), signs()),
                    (None, Some(start)) => (start, self.rule_names()),
                    (None, None) => (rest.len(), self.words(offset)),
                }
            }
        };
        Some(Completions { typed: self.wording().locate(Span::new(file, line + start..offset)), items })
    }

    /// Where in the line `before` the cursor a rule's name begins, if one is being typed after a step's `by`.
    fn rule_name_start(&self, before: &str, offset: usize) -> Option<usize> {
        let rest = before.trim_end_matches(|c: char| c.is_alphanumeric() || matches!(c, '_' | '-'));
        if lexemes(rest).last().is_none_or(|last| &rest[last.range.clone()] != "by") {
            return None;
        }
        let statement = self.program.sources.text(self.statement_at(offset)?.extent.span);
        let words = lexemes(statement);
        // In an `assert`, a `by` may also belong to a `calc`.
        let has_calc = words.iter().any(|word| &statement[word.range.clone()] == "calc");
        (words.first()?.token == Some(Token::Assert) && !has_calc).then_some(rest.len())
    }

    fn rule_names(&self) -> Vec<Completion> {
        let rules = self.program.scratch.normalizer.rules.rules.iter();
        rules.map(|rule| Completion::word(&rule.name, SymbolKind::Keyword, "rewrite rule")).collect()
    }

    fn words(&mut self, offset: usize) -> Vec<Completion> {
        let (file, is_rec) = (self.main().map(|main| main.0), self.statement_at(offset).is_some_and(|at| at.is_rec));
        let keyword_of = |statement: Span| self.program.sources.text(statement).split_whitespace().next();
        let keyword = self.statement_at(offset).and_then(|at| keyword_of(at.extent.span));
        let mut entries = self.visible(offset);
        entries.retain(|entry| {
            let is_later = Some(entry.name.file) == file && entry.name.range().end >= offset;
            // Families may use one another in any order, and so may theorems. An option stands before its `for`.
            let is_mutual = matches!(keyword, Some("family" | "theorem")) && keyword_of(entry.statement) == keyword;
            is_rec || !is_later || is_mutual || entry.kind == SymbolKind::Variable && !touches(entry.name, offset)
        });
        let symbols = entries.into_iter().map(|entry| self.symbol(entry));
        let mut items: Vec<_> =
            symbols.map(|symbol| Completion::word(&symbol.name, symbol.kind, symbol.heading)).collect();
        let builtins = self.program.builtins.iter();
        items.extend(
            builtins.map(|game| Completion::word(&game.name, SymbolKind::Game, format!("takes {}", game.usage))),
        );
        items.extend(CONSTANT_NAMES.map(|name| Completion::word(name, SymbolKind::Game, "built in")));
        items.extend(PROOF_NAMES.map(|name| Completion::word(name, SymbolKind::Proof, "built in")));
        items.extend(["min", "max"].map(|name| Completion::word(name, SymbolKind::Number, "built in")));
        let keywords =
            STATEMENT_WORDS.into_iter().chain(NUMBER_WORDS).chain(INNER_WORDS).chain(["nat", "left", "right"]);
        items.extend(keywords.map(|word| Completion::word(word, SymbolKind::Keyword, "")));
        let mut seen = FxHashSet::default();
        items.retain(|item| seen.insert(item.label.clone()));
        items
    }
}

/// Whether this is a string without its closing quote.
fn is_open(text: &str) -> bool {
    text.strip_prefix('"').is_some_and(|rest| !rest.contains('"'))
}

fn signs() -> Vec<Completion> {
    let sign = |word: String, sign: String| Completion {
        label: format!("\\{word}"),
        detail: sign.clone(),
        text: sign,
        kind: SymbolKind::Keyword,
    };
    let moves = SIGNS[..2].iter().flat_map(|(word, head)| {
        (1..)
            .zip('₁'..='₉')
            .map(move |(index, subscript)| sign(format!("{word}{index}"), format!("{head}{subscript}·")))
    });
    SIGNS.iter().map(|&(word, text)| sign(word.to_owned(), text.to_owned())).chain(moves).collect()
}
