//! Which names are in scope at a place, from syntax alone.

use super::bound::bound_at;
use super::outline::Parsed;
use super::roles::roles;
use super::{Outline, SymbolKind, touches};
use crate::syntax::tree::{Statement, StatementSyntax};
use crate::syntax::{Span, Token, lexemes, lexemes_as_parsed, normalized};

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
        let (text, tree) = (&sources.get(statement.file).text, self.main()?.1);
        let names = lexemes_as_parsed(text, tree).into_iter();
        let names = names.filter(|lexeme| matches!(lexeme.token, Some(Token::Name | Token::List)));
        let mut names = names.map(|lexeme| Span::new(statement.file, lexeme.range));
        let name = names.find(|&span| statement.holds(span) && touches(span, offset))?;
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
        let definitions: Vec<Entry> = own.into_iter().chain(library).flat_map(|file| self.entries(file)).collect();
        [self.locals(offset, &definitions), definitions].concat()
    }

    fn locals(&self, offset: usize, definitions: &[Entry]) -> Vec<Entry> {
        let Some(((_, tree), statement)) = self.main().zip(self.statement_at(offset)) else { return Vec::new() };
        let local =
            |name, heading| Entry { name, kind: SymbolKind::Variable, heading, statement: statement.extent.span };
        let mut locals = Vec::new();
        match &statement.syntax {
            StatementSyntax::Game { parameters, .. } => locals.extend(parameters.iter().map(|&name| local(name, name))),
            StatementSyntax::Proof(proof) => {
                locals.extend(proof.variables.iter().map(|&name| local(name, name)));
                let hypotheses = proof.hypotheses.iter();
                locals.extend(hypotheses.map(|&(name, sequent)| local(name, name.to(tree.claim_span(sequent)))));
            }
            StatementSyntax::Number(number) => locals.extend(number.parameters.iter().map(|&name| local(name, name))),
            StatementSyntax::Family(family) => {
                locals.extend(family.parameters.iter().map(|parameter| local(parameter.name, parameter.name)));
            }
            StatementSyntax::Theorem(theorem) => {
                locals.extend(theorem.parameters.iter().map(|parameter| local(parameter.name, parameter.name)));
                let hypotheses = theorem.hypotheses.iter();
                locals.extend(hypotheses.map(|&(name, sequent)| local(name, name.to(tree.claim_span(sequent)))));
            }
            StatementSyntax::Broken { .. } => {
                let parameters = parameters_of_broken(self.program.sources.text(statement.extent.span));
                locals.extend(parameters.map(|range| statement.extent.span.slice(range)).map(|name| local(name, name)));
            }
            _ => {}
        }
        let games = definitions.iter().filter(|entry| entry.kind != SymbolKind::Proof);
        let outer = locals.iter().chain(games).map(|entry| entry.name);
        let bound = bound_at(&self.program.sources, tree, statement, offset, outer);
        bound.into_iter().map(|name| local(name, name)).chain(locals).collect()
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
                StatementSyntax::Number(number) => (vec![number.name], SymbolKind::Number, Some(whole)),
                StatementSyntax::Family(family) => (vec![family.name], SymbolKind::Game, Some(whole)),
                StatementSyntax::Theorem(theorem) => {
                    (vec![theorem.name], SymbolKind::Proof, Some(whole.to(file.tree.claim_span(theorem.claim))))
                }
                StatementSyntax::Broken { keyword, names } => {
                    let kind = match self.program.sources.text(*keyword) {
                        "game" | "atom" | "family" => SymbolKind::Game,
                        "number" => SymbolKind::Number,
                        _ => SymbolKind::Proof,
                    };
                    (names.clone(), kind, None)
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
            Name if depth == 0 && &statement[range.clone()] == "if" => return None,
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
