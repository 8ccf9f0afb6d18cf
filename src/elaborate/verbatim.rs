//! Notes what the names mean in the statements that a printed file copies, where other names may be in scope.

use std::mem::discriminant;

use rustc_hash::FxHashSet;

use super::file::File;
use super::program::Program;
use crate::environment::{CONSTANT_NAMES, DefId, Meaning, PROOF_NAMES, Referent, Verbatim};
use crate::syntax::Span;
use crate::syntax::tree::{Extent, GameRef, GameSyntax, QualifierSyntax, StatementSyntax, TermRef, TermSyntax, Tree};

/// The name and the parameters of a statement that may be copied.
fn heading(statement: &StatementSyntax) -> Option<(Span, Vec<Span>)> {
    Some(match statement {
        StatementSyntax::Game { name, parameters, .. } if !parameters.is_empty() => (*name, parameters.clone()),
        StatementSyntax::Number(number) => (number.name, number.parameters.clone()),
        StatementSyntax::Family(family) => (family.name, family.parameters.iter().map(|each| each.name).collect()),
        StatementSyntax::Theorem(theorem) => {
            let hypotheses = theorem.hypotheses.iter().map(|hypothesis| hypothesis.0);
            (theorem.name, theorem.parameters.iter().map(|each| each.name).chain(hypotheses).collect())
        }
        _ => return None,
    })
}

/// Each place where a statement's games and terms use a name or bind one.
fn names_in(tree: &Tree, extent: &Extent) -> Vec<Span> {
    let mut names = Vec::new();
    for node in extent.games.clone().map(|game| &tree[GameRef(game)]) {
        match &node.syntax {
            GameSyntax::Name => names.push(node.span),
            GameSyntax::Call { name, .. } | GameSyntax::Loop { name, .. } => names.push(*name),
            GameSyntax::Clause { qualifiers, .. } => names.extend(qualifiers.iter().filter_map(QualifierSyntax::name)),
            _ => {}
        }
    }
    for term in extent.terms.clone() {
        match &tree[TermRef(term)].syntax {
            TermSyntax::Use(used) => names.push(used.name),
            TermSyntax::Choose { names: chosen, .. } => names.extend(chosen),
            TermSyntax::Match { branches, .. } => names.extend(branches.iter().map(|branch| branch.rest)),
            _ => {}
        }
    }
    names
}

impl Program {
    /// For a file that has been elaborated to its end.
    pub(super) fn keep_verbatim(&mut self, file: &File) {
        for statement in &file.tree.statements {
            let Some((name, parameters)) = heading(&statement.syntax) else { continue };
            let own = self.state.scope.named(&file.name(name), file).find(|&id| self[id].span == Some(name));
            let Some(own) = own else { continue };
            let hidden: FxHashSet<_> = parameters.iter().map(|&parameter| file.name(parameter)).collect();
            let referent = |span| match file.name(span) {
                name if hidden.contains(&name) => Referent::Parameter,
                name => self.referent(&name, file, own),
            };
            let mut spans = [&parameters[..], &names_in(&file.tree, &statement.extent)].concat();
            spans.sort();
            spans.dedup();
            let others = spans.into_iter().map(|span| (span, referent(span)));
            let names = std::iter::once((name, Referent::Definition(own))).chain(others).collect();
            self.env.verbatim.insert(own, Verbatim { span: statement.extent.span, names });
        }
    }

    fn referent(&self, name: &str, file: &File, user: DefId) -> Referent {
        let scope = &self.state.scope;
        let sees_below = matches!(self[user].meaning, Meaning::Family(_) | Meaning::Theorem(_));
        let is_visible = |&id: &DefId| match self[id].span {
            Some(span) if span.file == file.id => {
                let is_alike = discriminant(&self[id].meaning) == discriminant(&self[user].meaning);
                Some(span) < self[user].span || sees_below && is_alike
            }
            span => id < user && span.is_some_and(|span| scope.sees(file.id, span.file)),
        };
        let is_built_in = self.builtin(name).is_some()
            || PROOF_NAMES.iter().chain(&CONSTANT_NAMES).chain(&["min", "max"]).any(|known| *known == name);
        let otherwise = if is_built_in { Referent::BuiltIn } else { Referent::Bound };
        scope.named(name, file).find(is_visible).map_or(otherwise, Referent::Definition)
    }
}
