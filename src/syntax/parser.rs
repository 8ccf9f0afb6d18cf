//! Parses a text, each statement on its own.

use std::ops::Range;

use lalrpop_util::{ParseError, lalrpop_mod};
use logos::Logos;

use super::contextual::{Placed, Words, in_conditions, statement_word, with_contextual_words};
use super::lexer::{Token, is_reserved};
use super::splitter::Splitter;
use super::tree::{Extent, Statement, StatementSyntax, TermSyntax, Tree};
use super::{FileId, Span, SyntaxError, SyntaxErrorKind};

lalrpop_mod!(
    #[allow(clippy::all)]
    grammar,
    "/cgp.rs"
);

const BYTES_PER_TERM: usize = 5;
const MOST_RESERVED: usize = 1 << 20;

/// A shorter text is parsed before a thread could start on it.
const SHORTEST_HALVED: usize = 1 << 16;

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
    let mut reader = Reader::new(file, text, Tree::default());
    reader.splitter.next_keyword = match content {
        Content::Statements => None,
        Content::Game => Some((0, Token::GameArgument, 0)),
        Content::Equation => Some((0, Token::EquationArgument, 0)),
        Content::Term => Some((0, Token::TermArgument, 0)),
        Content::Sequent => Some((0, Token::SequentArgument, 0)),
    };
    reader.read_up_to(text.len());
    reader.finish()
}

/// The same for statements, with the second half of a long text on another thread.
pub fn parse_in_halves(file: FileId, text: &str) -> (Tree, Vec<SyntaxError>) {
    let middle = text.match_indices("\nproof ").map(|(at, _)| at + 1).find(|&at| at >= text.len() / 2);
    let Some(middle) = middle.filter(|_| text.len() >= SHORTEST_HALVED) else {
        return parse(file, text, Content::Statements);
    };
    let read_second_half = || {
        let mut reader = Reader::new(file, text, Tree::second_half());
        reader.splitter.lexer.bump(middle);
        reader.read_up_to(text.len());
        reader.errors.is_empty().then_some(reader.tree)
    };
    let mut reader = Reader::new(file, text, Tree::default());
    let second_half = std::thread::scope(|scope| {
        let helper = std::thread::Builder::new().spawn_scoped(scope, read_second_half);
        reader.read_up_to(middle);
        helper.ok()?.join().ok()?
    });
    // The guess at a statement's start may be wrong, as after `rec`. And errors are counted from the top.
    match second_half.filter(|_| reader.errors.is_empty() && reader.next_start() == middle) {
        Some(rest) => reader.tree.append(rest),
        None => reader.read_up_to(text.len()),
    }
    reader.finish()
}

struct Reader<'a> {
    file: FileId,
    splitter: Splitter<'a>,
    tree: Tree,
    errors: Vec<SyntaxError>,
}

impl<'a> Reader<'a> {
    fn new(file: FileId, text: &'a str, mut tree: Tree) -> Self {
        // Growing would copy the largest list that there is, and room that is never used costs nothing.
        tree.terms.reserve((text.len() / BYTES_PER_TERM).min(MOST_RESERVED));
        let splitter = Splitter { text, lexer: Token::lexer(text).spanned(), next_keyword: None };
        Reader { file, splitter, tree, errors: Vec::new() }
    }

    /// Where the next statement starts, once one has been read.
    fn next_start(&self) -> usize {
        self.splitter.next_keyword.map_or(0, |(start, ..)| start as usize)
    }

    /// Reads the statements that start before `end`.
    fn read_up_to(&mut self, end: usize) {
        let (parser, mut tokens) = (grammar::StatementParser::new(), Vec::new());
        while self.errors.len() <= MOST_ERRORS
            && self.next_start() < end.max(1)
            && self.splitter.next_statement(&mut tokens)
        {
            let (games, terms) = (self.tree.games.next_number(), self.tree.terms.next_number());
            let statement = Tokens { file: self.file, text: self.splitter.text, tokens: &tokens };
            let is_rec = matches!(tokens[..], [(_, Token::Rec, _), (_, Token::Game | Token::Proof, _), ..]);
            let syntax = statement.parse(&parser, &mut self.tree).unwrap_or_else(|error| {
                self.errors.push(error);
                StatementSyntax::Broken {
                    keyword: statement.span(usize::from(is_rec)),
                    names: statement.defined_names(),
                }
            });
            let extent = Extent {
                span: statement.span(0).to(statement.span(tokens.len() - 1)),
                games: games..self.tree.games.next_number(),
                terms: terms..self.tree.terms.next_number(),
            };
            let is_rec = is_rec && !matches!(syntax, StatementSyntax::Broken { .. });
            self.tree.statements.push(Statement { is_rec, syntax, extent });
        }
    }

    fn finish(mut self) -> (Tree, Vec<SyntaxError>) {
        if let Some(last) = self.errors.get_mut(MOST_ERRORS) {
            last.kind = SyntaxErrorKind::TooManyErrors { most: MOST_ERRORS };
        }
        (self.tree, self.errors)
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
        let (games, terms) = (tree.games.next_number(), tree.terms.next_number());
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
        let (games, terms) = (tree.games.next_number(), tree.terms.next_number());
        let syntax = self.parse_as_they_are(parser, tree)?;
        let misplaced =
            (terms..tree.terms.next_number()).map(|term| &tree.terms[term]).filter_map(|term| match term.syntax {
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
