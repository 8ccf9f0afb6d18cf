//! The games that a printed file must define or spell out.

use rustc_hash::{FxHashMap, FxHashSet};

use super::names::Names;
use super::printer::term_writer;
use super::sharing::Sharing;
use super::{Entry, Style, portable, value_of};
use crate::elaborate::{Callee, DefId, Expr, ExprId, Meaning, Presentation, Program};
use crate::game::GameId;
use crate::kernel::TermId;
use crate::render::notation::Notation;
use crate::render::terms::Hypotheses;

/// The games that are written with the cuts and combinators that remain.
pub fn games_in_terms<'a>(
    program: &Program,
    notation: &Notation,
    names: &Names,
    sharing: &Sharing,
    roots: impl Iterator<Item = (Hypotheses<'a>, TermId)>,
) -> Vec<GameId> {
    let (terms, mut seen, mut games) = (&program.kernel.terms, FxHashSet::default(), Vec::new());
    for (hypotheses, term) in roots {
        let (writer, mut pending) = (term_writer(program, notation, names, sharing, hypotheses), vec![term]);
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
    program: &Program,
    notation: &Notation,
    entries: &[Entry],
    style: Style,
) -> (Vec<DefId>, Vec<GameId>) {
    let statements = entries.iter().flat_map(|(_, proof, _)| {
        proof
            .hypotheses
            .iter()
            .map(|(_, hypothesis)| hypothesis)
            .chain([&proof.statement])
            .flat_map(|spelled| spelled.games)
    });
    let Presentation { atoms, assumptions, .. } = &program.presentation;
    let assumed = assumptions.iter().filter(|_| style.presentation).flat_map(|assumption| assumption.statement.games);
    let (mut pending, values) = mentions(program, notation, statements.chain(assumed).collect());
    pending.extend(atoms.iter().filter(|_| style.presentation).map(|&(definition, _)| definition));
    // A game that no proof mentions is not worth playing out in braces.
    let mut foreign = FxHashMap::default();
    let mut is_cheap = |id| {
        value_of(program, id).is_none_or(|value| {
            !notation.has_foreign || !portable::holds_foreign(&program.kernel.games, &mut foreign, value)
        })
    };
    pending.extend(
        program
            .defined()
            .map(|(id, _)| id)
            .filter(|&id| style.all_games && notation.can_define(program, id) && is_cheap(id)),
    );
    let mut needed = FxHashSet::default();
    while let Some(definition) = pending.pop() {
        if let Meaning::Game { body, .. } = program[definition].meaning
            && needed.insert(definition)
        {
            pending.extend(mentions(program, notation, vec![body]).0);
        }
    }
    (program.defined().map(|(id, _)| id).filter(|id| needed.contains(id)).collect(), values)
}

/// The definitions that writing these expressions would name, and the values that it would spell out.
pub fn mentions(program: &Program, notation: &Notation, mut pending: Vec<ExprId>) -> (Vec<DefId>, Vec<GameId>) {
    let (mut definitions, mut values) = (Vec::new(), Vec::new());
    while let Some(id) = pending.pop() {
        let expr = &program.expressions[id].expr;
        if let Some(value) = notation.value_for(program, id) {
            values.push(value);
            continue;
        } else if let Expr::Named(definition) | Expr::Call(Callee::Family(definition), _) = *expr {
            definitions.push(definition);
        }
        pending.extend(expr.operands());
    }
    (definitions, values)
}
