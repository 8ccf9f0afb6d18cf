//! Cuts a file into statements, and parses each one on its own.

use std::ops::Range;

use lalrpop_util::{ParseError, lalrpop_mod};
use logos::{Logos, SpannedIter};

use super::contextual::{
    Placed, Words, can_end, in_conditions, infix_word, prefix_word, statement_word, with_contextual_words,
};
use super::lexer::{Token, is_reserved};
use super::tree::{Extent, Statement, StatementSyntax, TermSyntax, Tree};
use super::{FileId, Span, SyntaxError, SyntaxErrorKind};

lalrpop_mod!(
    #[allow(clippy::all)]
    grammar,
    "/cgp.rs"
);

const BYTES_PER_TERM: usize = 5;
const MOST_RESERVED: usize = 1 << 20;

/// A text with this many syntax errors is something else than a .cgp file, and is read no further.
pub const MOST_ERRORS: usize = 500;

/// What a text holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Content {
    Statements,
    Game,
    Sequent,
    Equation,
    Term,
}

/// Parses a whole text. A statement with an error is kept as [`StatementSyntax::Broken`].
pub fn parse(file: FileId, text: &str, content: Content) -> (Tree, Vec<SyntaxError>) {
    let (mut tree, mut errors) = (Tree::default(), Vec::new());
    // Growing would copy the largest list that there is, and room that is never used costs nothing.
    tree.terms.reserve((text.len() / BYTES_PER_TERM).min(MOST_RESERVED));
    let parser = grammar::StatementParser::new();
    let next_keyword = match content {
        Content::Statements => None,
        Content::Game => Some((0, Token::GameArgument, 0)),
        Content::Equation => Some((0, Token::EquationArgument, 0)),
        Content::Term => Some((0, Token::TermArgument, 0)),
        Content::Sequent => Some((0, Token::SequentArgument, 0)),
    };
    let mut splitter = Splitter { text, lexer: Token::lexer(text).spanned(), next_keyword };
    let mut tokens = Vec::new();
    while errors.len() <= MOST_ERRORS && splitter.next_statement(&mut tokens) {
        let (games, terms) = (tree.games.len(), tree.terms.len());
        let statement = Tokens { file, text, tokens: &tokens };
        let is_rec = matches!(tokens[..], [(_, Token::Rec, _), (_, Token::Game | Token::Proof, _), ..]);
        let syntax = statement.parse(&parser, &mut tree).unwrap_or_else(|error| {
            errors.push(error);
            StatementSyntax::Broken { keyword: statement.span(usize::from(is_rec)), names: statement.defined_names() }
        });
        let span = statement.span(0).to(statement.span(tokens.len() - 1));
        let extent =
            Extent { span, games: games as u32..tree.games.len() as u32, terms: terms as u32..tree.terms.len() as u32 };
        tree.statements.push(Statement {
            is_rec: is_rec && !matches!(syntax, StatementSyntax::Broken { .. }),
            syntax,
            extent,
        });
    }
    if let Some(last) = errors.get_mut(MOST_ERRORS) {
        last.kind = SyntaxErrorKind::TooManyErrors { most: MOST_ERRORS };
    }
    (tree, errors)
}

struct Splitter<'a> {
    text: &'a str,
    lexer: SpannedIter<'a, Token>,
    next_keyword: Option<Placed>,
}

impl Splitter<'_> {
    fn next_statement(&mut self, tokens: &mut Vec<Placed>) -> bool {
        use Token::*;
        tokens.clear();
        tokens.extend(self.next_keyword.take());
        let mut depth = 0isize;
        while let Some((token, range)) = self.lexer.next() {
            let placed = (range.start as u32, token.unwrap_or(Unknown), range.end as u32);
            match placed.1 {
                OpenParen | OpenBracket | OpenBrace => depth += 1,
                CloseParen | CloseBracket | CloseBrace => depth -= 1,
                token if (token.begins_statement() || token == Name) && self.begins_next(tokens, placed, depth) => {
                    self.next_keyword = Some(placed);
                    break;
                }
                _ => {}
            }
            tokens.push(placed);
        }
        !tokens.is_empty()
    }

    fn word(&self, (start, _, end): Placed) -> &str {
        &self.text[start as usize..end as usize]
    }

    /// The token that is so many after the next one, with its text.
    fn ahead(&self, skipped: usize) -> (Option<Token>, &str) {
        self.lexer.clone().nth(skipped).map_or((None, ""), |(token, range)| (token.ok(), &self.text[range]))
    }

    /// Whether a word ends the statement in `tokens`. A keyword does unless it is misused as a name,
    /// and a name does if it looks like a misspelt or forgotten keyword.
    fn begins_next(&self, tokens: &[Placed], placed: Placed, depth: isize) -> bool {
        use Token::*;
        let is_statement_word = statement_word(self.word(placed)).is_some();
        let previous = match *tokens {
            _ if placed.1 == Name && depth > 0 && !is_statement_word => return false,
            [] | [(_, Rec, _)] | [(_, GameArgument | SequentArgument | EquationArgument | TermArgument, _), ..] => {
                return false;
            }
            [keyword] if placed.1 == Name && statement_word(self.word(keyword)).is_some() => return false,
            [.., previous] => previous,
        };
        let starts_line = self.text[previous.2 as usize..placed.0 as usize].contains('\n');
        if placed.1 != Name {
            return can_end(previous.1) || starts_line || matches!(self.ahead(0).0, Some(Name | String));
        }
        if !starts_line && !is_statement_word {
            return false;
        }
        let is_keyword = |word| infix_word(word).or(prefix_word(word)).is_some();
        let is_complete = can_end(previous.1) && !is_keyword(self.word(previous));
        let (next, next_word) = self.ahead(0);
        if is_statement_word && next == Some(Name) {
            // `number mod 2` speaks of a parameter, and `number mod(n) = …` defines a function.
            let is_after_end = match previous.1 {
                CloseAngle => starts_line && next_word != "by",
                Literal => starts_line,
                _ => true,
            };
            return infix_word(next_word).is_none()
                || matches!(self.ahead(1).0, Some(OpenAngle | Colon | Equals | Defines))
                || is_complete && is_after_end;
        }
        // A claim or a condition may be broken after its `>`, and a product after its `*`.
        let has_numbers = statement_word(self.word(tokens[0])).is_some();
        let may_go_on = match previous.1 {
            CloseAngle => matches!(next, Some(Equals | Defines)) || has_numbers && next == Some(Colon),
            _ => has_numbers && self.word(previous).ends_with('*'),
        };
        let looks_like_statement = match next {
            Some(Name) => infix_word(next_word).is_none(),
            Some(String | Colon | Equals | Defines) => true,
            _ => is_statement_word && previous.1 != CloseAngle,
        };
        is_complete
            && starts_line
            && looks_like_statement
            && !may_go_on
            && tokens[0].1 != Convention
            && !is_keyword(self.word(placed))
    }
}

/// The tokens of one statement, at least one.
struct Tokens<'a> {
    file: FileId,
    text: &'a str,
    tokens: &'a [Placed],
}

impl Tokens<'_> {
    fn range(&self, index: usize) -> Range<usize> {
        self.tokens[index].0 as usize..self.tokens[index].2 as usize
    }

    fn span(&self, index: usize) -> Span {
        Span::new(self.file, self.range(index))
    }

    /// Leaves the tree as it was, if there is an error.
    fn parse_as_they_are(
        &self,
        parser: &grammar::StatementParser,
        tree: &mut Tree,
    ) -> Result<StatementSyntax, SyntaxError> {
        let (games, terms) = (tree.games.len(), tree.terms.len());
        let stream = self.tokens.iter().map(|&(start, token, end)| Ok((start as usize, token, end as usize)));
        parser.parse(tree, self.file, self.text, stream).map_err(|error| {
            tree.games.truncate(games);
            tree.terms.truncate(terms);
            self.explain(error)
        })
    }

    /// Arithmetic may stand anywhere, but the terms that depend on it may not.
    fn parse_outside_theorem(
        &self,
        parser: &grammar::StatementParser,
        tree: &mut Tree,
    ) -> Result<StatementSyntax, SyntaxError> {
        let (games, terms) = (tree.games.len(), tree.terms.len());
        let syntax = self.parse_as_they_are(parser, tree)?;
        let misplaced = tree.terms[terms..].iter().filter_map(|term| match term.syntax {
            TermSyntax::If { .. } => Some((term.span, "if")),
            TermSyntax::Choose { .. } => Some((term.span, "choose")),
            TermSyntax::Match { .. } => Some((term.span, "match")),
            _ => None,
        });
        let Some((span, word)) = misplaced.min() else { return Ok(syntax) };
        tree.games.truncate(games);
        tree.terms.truncate(terms);
        Err(SyntaxError { span: span.slice(0..word.len()), kind: SyntaxErrorKind::OutsideTheorem(word) })
    }

    fn parse(&self, parser: &grammar::StatementParser, tree: &mut Tree) -> Result<StatementSyntax, SyntaxError> {
        let marked = |words| with_contextual_words(self.text, self.tokens, words);
        if statement_word(&self.text[self.range(0)]).is_some() {
            let tokens = marked(Words::All).unwrap_or_else(|| self.tokens.to_vec());
            let syntax = (Tokens { tokens: &tokens, ..*self }).parse_as_they_are(parser, tree)?;
            tree.marked.push(tokens);
            return Ok(syntax);
        }
        let mut error = match self.parse_as_they_are(parser, tree) {
            Ok(syntax) => return Ok(syntax),
            Err(error) => error,
        };
        if let Some(tokens) = marked(Words::OfCalc) {
            match (Tokens { tokens: &tokens, ..*self }).parse_as_they_are(parser, tree) {
                Ok(syntax) => return Ok(syntax),
                // The reading that gets further is the likelier one. Just to pass over a `calc` is not to get further.
                Err(other)
                    if other.span >= error.span
                        || self.text[other.span.range().start..error.span.range().start].trim() == "calc" =>
                {
                    error = other
                }
                Err(_) => {}
            }
        }
        if let Some(tokens) = marked(Words::All) {
            match (Tokens { tokens: &tokens, ..*self }).parse_outside_theorem(parser, tree) {
                Ok(syntax) => {
                    tree.marked.push(tokens);
                    return Ok(syntax);
                }
                Err(other) if matches!(other.kind, SyntaxErrorKind::OutsideTheorem(_)) => return Err(other),
                Err(other) if other.span.range().start >= error.span.range().end => error = other,
                Err(_) => {}
            }
        }
        if let [(start, Token::Assert, end), ref rest @ ..] = *self.tokens {
            let tokens = [&[(start, Token::SequentArgument, end)], rest].concat();
            if (Tokens { tokens: &tokens, ..*self }).parse_as_they_are(parser, &mut Tree::default()).is_ok() {
                return Err(SyntaxError {
                    span: self.span(1).to(self.span(rest.len())),
                    kind: SyntaxErrorKind::AssertedClaim,
                });
            }
        }
        Err(error)
    }

    fn explain(&self, error: ParseError<usize, Token, SyntaxError>) -> SyntaxError {
        let (start, expected) = match error {
            ParseError::User { error } => return error,
            ParseError::UnrecognizedEof { expected, .. } => {
                let kind = SyntaxErrorKind::Unfinished { expected, open_bracket: self.open_bracket(self.tokens.len()) };
                return SyntaxError { span: self.span(self.tokens.len() - 1), kind };
            }
            ParseError::UnrecognizedToken { token: (start, ..), expected } => (start, expected),
            ParseError::ExtraToken { token: (start, ..) } | ParseError::InvalidToken { location: start } => {
                (start, Vec::new())
            }
        };
        let index = self.tokens.partition_point(|token| token.2 as usize <= start);
        let word = &self.text[self.range(index)];
        let expects = |terminal: &str| expected.iter().any(|name| name.trim_matches('"') == terminal);
        let next = |ahead: usize| self.tokens.get(index + ahead).map(|token| token.1);
        let is_move = matches!(next(1), Some(Token::Dot | Token::OpenAngle)) && expects("literal");
        let kind = match self.tokens[index].1 {
            Token::Unknown if word.starts_with('"') => SyntaxErrorKind::UnclosedString,
            Token::Unknown => SyntaxErrorKind::UnknownCharacter,
            Token::Decimal => SyntaxErrorKind::Decimal,
            _ if index == 0 => SyntaxErrorKind::NotAStatement,
            _ if expects("name") && is_reserved(word) && !is_move => SyntaxErrorKind::ReservedName,
            _ => SyntaxErrorKind::Unexpected {
                expected,
                previous: Some(self.span(index - 1 - usize::from(self.tokens[index - 1].1 == Token::ImpliedTimes))),
                open_bracket: self.open_bracket(index),
            },
        };
        SyntaxError { span: self.span(index), kind }
    }

    /// The innermost bracket that is open before the token at `index`.
    fn open_bracket(&self, index: usize) -> Option<Span> {
        let (mut closed, compares) = (0usize, in_conditions(self.tokens));
        let open = (0..index).rfind(|&place| {
            match self.tokens[place].1 {
                Token::OpenAngle | Token::CloseAngle if compares[place] => {}
                Token::CloseParen | Token::CloseBracket | Token::CloseBrace | Token::CloseAngle => closed += 1,
                Token::OpenParen | Token::OpenBracket | Token::OpenTable | Token::OpenBrace | Token::OpenAngle => {
                    match closed {
                        0 => return true,
                        _ => closed -= 1,
                    }
                }
                _ => {}
            }
            false
        });
        open.map(|open| self.span(open))
    }

    /// The names that a broken statement meant to define, its own and those of any statement whose keyword is misspelt.
    fn defined_names(&self) -> Vec<Span> {
        use Token::*;
        let kind = |index: usize| self.tokens.get(index).map(|token| token.1);
        let starts_line =
            |index: usize| index == 0 || self.text[self.range(index - 1).end..self.range(index).start].contains('\n');
        // A line of a calculation or of a condition may begin with a name, and defines nothing.
        let first_calc = (0..self.tokens.len()).find(|&index| {
            matches!(&self.text[self.range(index)], "calc" | "by" | "if" | "for" | "choose" | "match" | "decreasing")
        });
        let is_in_calc = |index: usize| first_calc.is_some_and(|first| first < index);
        let is_defined = |index: usize| match index.checked_sub(1).and_then(kind) {
            Some(Game | Proof | Atom | Assume) => true,
            Some(Name) if statement_word(&self.text[self.range(index - 1)]).is_some() => true,
            Some(Comma) => kind(0) == Some(Atom),
            Some(Name) if starts_line(index - 1) => !is_in_calc(index),
            _ => starts_line(index) && matches!(kind(index + 1), Some(Colon | Equals | Defines)) && !is_in_calc(index),
        };
        let names = (0..self.tokens.len()).filter(|&index| kind(index) == Some(Name) && is_defined(index));
        names.map(|index| self.span(index)).collect()
    }
}
