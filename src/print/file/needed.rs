//! The games that a printed file must define or spell out.

use rustc_hash::{FxHashMap, FxHashSet};

use super::names::Names;
use super::printer::term_writer;
use super::verbatim::named_by;
use super::{Entry, Style, portable, value_of};
use crate::environment::{Callee, DefId, Environment, Expr, ExprId, Meaning, Presentation};
use crate::equality::Equation;
use crate::print::naming::{Naming, Unnamed};
use crate::print::notation::Notation;
use crate::print::terms::Hypotheses;
use crate::trusted::game::{FamilyId, Form, GameId, Games, Value};
use crate::trusted::kernel::TermId;

/// The games that are written with the cuts and combinators that remain.
pub fn games_in_terms<'a>(
    env: &Environment,
    notation: &Notation,
    names: &Names,
    naming: &impl Naming,
    roots: impl Iterator<Item = (Hypotheses<'a>, TermId)>,
) -> Vec<GameId> {
    let terms = env.kernel.terms();
    let mut seen = FxHashSet::default();
    let mut games = Vec::new();
    for (hypotheses, term) in roots {
        let writer = term_writer(env, notation, names, naming, hypotheses);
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
    (entries, theorems, axioms): (&[Entry], &[DefId], &[Equation]),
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
    let mut is_kept = |id| match env[id].meaning {
        Meaning::Number(_) | Meaning::Family(_) => !env.is_from_library(id),
        _ => notation.can_define(env, id) && is_cheap(id),
    };
    pending.extend(env.defined().map(|(id, _)| id).filter(|&id| style.all_games && is_kept(id)));
    pending.extend(theorems.iter().flat_map(|&theorem| named_by(env, theorem)));
    let mut families = Families::new(env);
    families.find(values.iter().copied(), &mut pending);
    families.find(axioms.iter().flat_map(|axiom| [axiom.sequent.source, axiom.sequent.target]), &mut pending);
    let terms = entries.iter().map(|Entry { proof, term, .. }| (&proof.hypotheses[..], *term));
    let terms = terms.chain(axioms.iter().flat_map(|axiom| axiom.sides).map(|side| (&[][..], side)));
    if !families.definitions.is_empty() {
        families.find(games_in_terms(env, notation, &Names::default(), &Unnamed, terms), &mut pending);
    }
    let mut needed = FxHashSet::default();
    while let Some(definition) = pending.pop() {
        match env[definition].meaning {
            ref meaning if !meaning.is_game_or_number() || !needed.insert(definition) => {}
            Meaning::Game { body, .. } if notation.can_define(env, definition) => {
                let (definitions, values) = mentions(env, notation, vec![body]);
                pending.extend(definitions);
                families.find(values, &mut pending);
            }
            _ => pending.extend(named_by(env, definition)),
        }
    }
    (env.defined().map(|(id, _)| id).filter(|id| needed.contains(id)).collect(), values)
}

/// Finds the families that forms are written with. A family's statement names all that its members lead to.
struct Families<'a> {
    games: &'a Games,
    definitions: FxHashMap<FamilyId, DefId>,
    seen: FxHashSet<GameId>,
}

impl<'a> Families<'a> {
    fn new(env: &'a Environment) -> Self {
        let definitions = env.defined().filter_map(|(id, definition)| match &definition.meaning {
            Meaning::Family(family) => Some((family.id?, id)),
            _ => None,
        });
        Families { games: env.kernel.games(), definitions: definitions.collect(), seen: FxHashSet::default() }
    }

    fn find(&mut self, forms: impl IntoIterator<Item = GameId>, found: &mut Vec<DefId>) {
        let mut pending: Vec<GameId> = forms.into_iter().filter(|_| !self.definitions.is_empty()).collect();
        while let Some(game) = pending.pop() {
            if self.seen.insert(game) {
                let form = self.games.form(game);
                if let Form::Instance(family, _) = form {
                    found.extend(self.definitions.get(family));
                }
                pending.extend(written_parts(form));
            }
        }
    }
}

/// The games inside a form's text.
pub fn written_parts(form: &Form) -> impl Iterator<Item = GameId> {
    let arguments = if let Form::Instance(_, arguments) = form { &arguments[..] } else { &[] };
    let games = arguments.iter().filter_map(|value| if let Value::Game(game) = *value { Some(game) } else { None });
    form.parts().chain(games)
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
