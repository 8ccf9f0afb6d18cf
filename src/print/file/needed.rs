//! The games that a printed file must define or spell out.

use rustc_hash::{FxHashMap, FxHashSet};

use super::names::Names;
use super::printer::term_writer;
use super::sharing::Sharing;
use super::{Entry, Style, portable, value_of};
use crate::environment::{Callee, DefId, Environment, Expr, ExprId, Meaning, Presentation};
use crate::print::notation::Notation;
use crate::print::terms::Hypotheses;
use crate::trusted::game::GameId;
use crate::trusted::kernel::TermId;

/// The games that are written with the cuts and combinators that remain.
pub fn games_in_terms<'a>(
    env: &Environment,
    notation: &Notation,
    names: &Names,
    sharing: &Sharing,
    roots: impl Iterator<Item = (Hypotheses<'a>, TermId)>,
) -> Vec<GameId> {
    let terms = env.kernel.terms();
    let mut seen = FxHashSet::default();
    let mut games = Vec::new();
    for (hypotheses, term) in roots {
        let writer = term_writer(env, notation, names, sharing, hypotheses);
        let mut pending = vec![term];
        while let Some(term) = pending.pop() {
            if terms.contents(term).operator && seen.insert(term) {
                games.extend(writer.games_at(term));
                pending.extend(terms.get(term).subterms().iter().rev());
            }
        }
    }
    games
}

/// The definitions to print, in order, and the values that proofs' statements spell out.
pub fn needed_games(
    env: &Environment,
    notation: &Notation,
    entries: &[Entry],
    style: Style,
) -> (Vec<DefId>, Vec<GameId>) {
    let statements = entries.iter().flat_map(|Entry { proof, .. }| {
        proof
            .hypotheses
            .iter()
            .map(|(_, hypothesis)| hypothesis)
            .chain([&proof.statement])
            .flat_map(|spelled| spelled.games)
    });
    let Presentation { atoms, assumptions, .. } = &env.presentation;
    let assumed = assumptions.iter().filter(|_| style.presentation).flat_map(|assumption| assumption.statement.games);
    let (mut pending, values) = mentions(env, notation, statements.chain(assumed).collect());
    pending.extend(atoms.iter().filter(|_| style.presentation).map(|&(definition, _)| definition));
    // A game that no proof mentions is not worth playing out in braces.
    let mut foreign = FxHashMap::default();
    let mut is_cheap = |id| {
        value_of(env, id).is_none_or(|value| {
            !notation.has_foreign
                || notation.keeps_boards
                || !portable::holds_foreign(env.kernel.games(), &mut foreign, value)
        })
    };
    pending.extend(
        env.defined().map(|(id, _)| id).filter(|&id| style.all_games && notation.can_define(env, id) && is_cheap(id)),
    );
    let mut needed = FxHashSet::default();
    while let Some(definition) = pending.pop() {
        if let Meaning::Game { body, .. } = env[definition].meaning
            && needed.insert(definition)
        {
            pending.extend(mentions(env, notation, vec![body]).0);
        }
    }
    (env.defined().map(|(id, _)| id).filter(|id| needed.contains(id)).collect(), values)
}

/// The definitions that writing these expressions would name, and the values that it would spell out.
pub fn mentions(env: &Environment, notation: &Notation, mut pending: Vec<ExprId>) -> (Vec<DefId>, Vec<GameId>) {
    let (mut definitions, mut values) = (Vec::new(), Vec::new());
    while let Some(id) = pending.pop() {
        let expr = &env.expressions[id].expr;
        if let Some(value) = notation.value_for(env, id) {
            values.push(value);
            continue;
        } else if let Expr::Named(definition) | Expr::Call(Callee::Family(definition), _) = *expr {
            definitions.push(definition);
        }
        pending.extend(expr.operands());
    }
    (definitions, values)
}
