//! Which names are in scope at a place, from syntax alone.

use super::outline::Parsed;
use super::roles::roles;
use super::{Outline, SymbolKind, touches};
use crate::syntax::tree::{GameRef, GameSyntax, Statement, StatementSyntax};
use crate::syntax::{Span, Token, lexemes, normalized};

/// A name, where it is defined.
#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub name: Span,
    pub kind: SymbolKind,
    pub heading: Span,
    pub statement: Span,
}

impl Outline {
    /// The name at `offset`, and what it refers to.
    pub(super) fn resolve(&self, offset: usize) -> Option<(Span, Entry)> {
        let (statement, sources) = (self.statement_at(offset)?.extent.span, &self.program.sources);
        let names = lexemes(sources.text(statement)).into_iter();
        let names = names.filter(|lexeme| matches!(lexeme.token, Some(Token::Name | Token::List)));
        let name = names.map(|lexeme| statement.slice(lexeme.range)).find(|&span| touches(span, offset))?;
        let (text, tree) = (&sources.get(name.file).text, self.main()?.1);
        if roles(text, tree, self.statement_at(offset)).contains_key(&name.range().start) {
            return None;
        }
        let (wanted, visible) = (normalized(sources.text(name)), self.visible(offset));
        let itself = visible.iter().find(|entry| entry.name == name);
        let entry = itself.or_else(|| visible.iter().find(|entry| normalized(sources.text(entry.name)) == wanted))?;
        Some((name, *entry))
    }

    /// The statement that `offset` is in, or else the last one before it.
    pub(super) fn statement_at(&self, offset: usize) -> Option<&Statement> {
        let statements = &self.main()?.1.statements;
        statements[..statements.partition_point(|statement| statement.extent.span.range().start <= offset)].last()
    }

    /// The names that could be meant at `offset`. Of two that are spelled alike, the first hides the second.
    pub(super) fn visible(&self, offset: usize) -> Vec<Entry> {
        let (library, own): (Vec<_>, Vec<_>) = self.files.iter().partition(|file| file.is_library);
        let definitions = own.into_iter().chain(library).flat_map(|file| self.entries(file));
        self.locals(offset).into_iter().chain(definitions).collect()
    }

    fn locals(&self, offset: usize) -> Vec<Entry> {
        let Some(((_, tree), statement)) = self.main().zip(self.statement_at(offset)) else { return Vec::new() };
        let local =
            |name, heading| Entry { name, kind: SymbolKind::Variable, heading, statement: statement.extent.span };
        // A node comes after its children, so the innermost loop is first.
        let games = statement.extent.games.clone().map(|game| &tree[GameRef(game)]);
        let loops = games.filter_map(|node| match node.syntax {
            GameSyntax::Loop { name, .. } if touches(node.span, offset) => Some(local(name, name)),
            _ => None,
        });
        let mut locals: Vec<Entry> = loops.collect();
        match &statement.syntax {
            StatementSyntax::Game { parameters, .. } => locals.extend(parameters.iter().map(|&name| local(name, name))),
            StatementSyntax::Proof(proof) => {
                locals.extend(proof.variables.iter().map(|&name| local(name, name)));
                let hypotheses = proof.hypotheses.iter();
                locals.extend(hypotheses.map(|&(name, sequent)| local(name, name.to(tree.claim_span(sequent)))));
            }
            StatementSyntax::Broken { .. } => {
                let parameters = parameters_of_broken(self.program.sources.text(statement.extent.span));
                locals.extend(parameters.map(|range| statement.extent.span.slice(range)).map(|name| local(name, name)));
            }
            _ => {}
        }
        locals
    }

    pub(super) fn entries(&self, file: &Parsed) -> Vec<Entry> {
        let entries = file.tree.statements.iter().flat_map(|statement| {
            let whole = statement.extent.span;
            let (names, kind, heading) = match &statement.syntax {
                StatementSyntax::Game { name, .. } => (vec![*name], SymbolKind::Game, Some(whole)),
                StatementSyntax::Atoms(names) => (names.clone(), SymbolKind::Game, None),
                StatementSyntax::Assume { name, .. } => (vec![*name], SymbolKind::Proof, Some(whole)),
                StatementSyntax::Proof(proof) => {
                    (vec![proof.name], SymbolKind::Proof, Some(whole.to(file.tree.claim_span(proof.claim))))
                }
                StatementSyntax::Broken { keyword, names } => {
                    let is_game = matches!(self.program.sources.text(*keyword), "game" | "atom");
                    (names.clone(), if is_game { SymbolKind::Game } else { SymbolKind::Proof }, None)
                }
                _ => (Vec::new(), SymbolKind::Keyword, None),
            };
            names.into_iter().map(move |name| Entry { name, kind, heading: heading.unwrap_or(name), statement: whole })
        });
        entries.collect()
    }
}

/// The parameters of a statement that is still being typed: the names that begin an item of its heading's lists.
fn parameters_of_broken(statement: &str) -> impl Iterator<Item = std::ops::Range<usize>> {
    use Token::*;
    let (mut depth, mut begins_item, mut is_in_angles) = (0, false, false);
    let tokens = lexemes(statement).into_iter().filter_map(|lexeme| Some((lexeme.token?, lexeme.range)));
    let heading = tokens.map_while(move |(token, range)| {
        match token {
            OpenAngle if depth == 0 => (depth, is_in_angles) = (1, true),
            CloseAngle if is_in_angles => (depth, is_in_angles) = (0, false),
            // Any other is the relation of a hypothesis.
            OpenAngle | CloseAngle => return Some(None),
            OpenParen | OpenBrace | OpenBracket => depth += 1,
            CloseParen | CloseBrace | CloseBracket => depth -= 1,
            Colon | Equals | Defines if depth == 0 => return None,
            _ => {}
        }
        let is_item = std::mem::replace(&mut begins_item, depth == 1 && matches!(token, OpenParen | OpenAngle | Comma));
        Some((is_item && matches!(token, Name | List)).then_some(range))
    });
    heading.flatten()
}
