//! The names that the inside of a statement binds: by a loop, a `for`, a `choose`, a branch of a `match`, or a key.

use rustc_hash::FxHashSet;

use super::touches;
use crate::environment::CONSTANT_NAMES;
use crate::syntax::tree::{GameRef, GameSyntax, Key, Statement, StatementSyntax, TermRef, TermSyntax, Tree};
use crate::syntax::{Sources, Span, normalized};

/// Those that hold at `offset`, the innermost first. `outer` are the names in scope around the body, which no key binds.
pub fn bound_at(
    sources: &Sources,
    tree: &Tree,
    statement: &Statement,
    offset: usize,
    outer: impl Iterator<Item = Span>,
) -> Vec<Span> {
    let mut bound = bound_by_games(tree, statement, offset);
    if let StatementSyntax::Theorem(_) = statement.syntax {
        bound.extend(bound_by_terms(sources, tree, statement, offset, outer).into_iter().rev());
    }
    bound
}

/// A node comes after its children, so the innermost is first.
fn bound_by_games(tree: &Tree, statement: &Statement, offset: usize) -> Vec<Span> {
    let games = statement.extent.games.clone().map(|game| &tree[GameRef(game)]);
    let mut bound = Vec::new();
    for node in games.filter(|node| touches(node.span, offset)) {
        match &node.syntax {
            GameSyntax::Loop { name, .. } => bound.push(*name),
            GameSyntax::Clause { qualifiers, .. } => {
                // A `for` does not bind in its own range, nor in the qualifiers before it.
                let holds_cursor = |&part: &GameRef| touches(tree[part].span, offset);
                let earlier = qualifiers.iter().take_while(|qualifier| !qualifier.parts().iter().any(holds_cursor));
                let names: Vec<Span> = earlier.filter_map(|qualifier| qualifier.name()).collect();
                bound.extend(names.into_iter().rev());
            }
            _ => {}
        }
    }
    bound
}

/// The outermost is first, since what a key binds depends on what is bound around it.
fn bound_by_terms(
    sources: &Sources,
    tree: &Tree,
    statement: &Statement,
    offset: usize,
    outer: impl Iterator<Item = Span>,
) -> Vec<Span> {
    let text = |name: Span| normalized(sources.text(name));
    let mut in_scope: FxHashSet<_> = outer.map(text).chain(CONSTANT_NAMES.map(Into::into)).collect();
    let games = statement.extent.games.clone().map(|game| &tree[GameRef(game)]);
    let names: Vec<Span> = games.filter(|node| matches!(node.syntax, GameSyntax::Name)).map(|node| node.span).collect();
    let names_in = |key: GameRef| {
        let first = names.partition_point(|name| name.range().start < tree[key].span.range().start);
        names[first..].iter().take_while(move |&&name| tree[key].span.holds(name)).copied()
    };
    let mut bound = Vec::new();
    let terms = statement.extent.terms.clone().rev().map(|term| &tree[TermRef(term)]);
    for node in terms.filter(|node| touches(node.span, offset)) {
        let (key, own): (Option<GameRef>, &[Span]) = match &node.syntax {
            TermSyntax::Choose { names, .. } => (None, names),
            TermSyntax::Dituple { replies, .. } => {
                let key = replies.iter().find_map(|reply| match reply.key {
                    Key::Form(key) if touches(tree[key].span.to(tree[reply.term].span), offset) => Some(key),
                    _ => None,
                });
                (key, &[])
            }
            TermSyntax::Match { branches, .. } => {
                let branch = branches.iter().find(|branch| touches(branch.head.to(tree[branch.term].span), offset));
                branch.map_or((None, &[]), |branch| (branch.key, std::slice::from_ref(&branch.rest)))
            }
            _ => continue,
        };
        bound.extend(key.into_iter().flat_map(names_in).filter(|&name| in_scope.insert(text(name))));
        for &name in own.iter().filter(|&&name| sources.text(name) != "_") {
            in_scope.insert(text(name));
            bound.push(name);
        }
    }
    bound
}
