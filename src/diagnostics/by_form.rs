//! Terms that are to go into the user's own file, with their moves written by form.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::wording::Wording;
use crate::environment::{DefId, Environment, Proof, Subject};
use crate::print::{GameWriter, Hypotheses, KeyTable, Keyed, MoveKeys, Notation, TermWriter, Unnamed, key_text};
use crate::syntax::Span;
use crate::trusted::game::{Form, Games};
use crate::trusted::kernel::Judgment;

/// Keys may make a term this many times as long as its room for indices.
const GROWTH: usize = 4;

/// Which definitions a key may mention, at any place in the files.
pub(super) struct Scopes {
    ids: FxHashMap<Rc<str>, DefId>,
    /// The definitions, in the order of their places.
    by_place: Vec<(Span, DefId)>,
    /// For a game whose name is not in scope.
    without_names: Notation,
}

impl Scopes {
    pub fn new(env: &Environment, ascii: bool) -> Scopes {
        let mut by_place: Vec<_> = env.defined().filter_map(|(id, definition)| Some((definition.span?, id))).collect();
        by_place.sort_unstable();
        let ids = env.defined().map(|(id, definition)| (definition.name.clone(), id)).collect();
        Scopes { ids, by_place, without_names: Notation::new(env, ascii) }
    }

    /// A definition in the same file must come first. One in another file must be older than some such definition.
    fn is_defined_at(&self, env: &Environment, id: DefId, place: Span) -> bool {
        match env[id].span {
            Some(span) if span.file == place.file => span < place,
            _ => {
                let earlier = &self.by_place[..self.by_place.partition_point(|&(span, _)| span < place)];
                earlier.last().is_some_and(|&(span, last)| span.file == place.file && id < last)
            }
        }
    }
}

fn has_parameter(games: &Games, proof: &Proof, name: &str) -> bool {
    let is_named = |&variable| matches!(games.form(variable), Form::Variable { name: own, .. } if **own == *name);
    proof.variables.iter().any(is_named) || proof.hypotheses.iter().any(|(own, _)| **own == *name)
}

impl Wording<'_> {
    /// Runs `work` with the keys that can be written at `place`.
    pub fn with_keys_at<T>(&self, place: Span, work: impl FnOnce(MoveKeys) -> T) -> T {
        let (env, scopes) = (self.env, self.scopes());
        let games = env.kernel.games();
        let proof = self.claim_at(place).and_then(|claim| match &claim.subject {
            Subject::Proof { proof, .. } => proof.as_deref(),
            Subject::Assertion(_) => None,
        });
        // A name that has two meanings is left alone, whichever of them the writer meant.
        let means_the_same = |name: &str| {
            let is_parameter = proof.is_some_and(|proof| has_parameter(games, proof, name));
            let is_built_in = env.builtin(name).is_some();
            match scopes.ids.get(name) {
                Some(&id) => !is_parameter && !is_built_in && scopes.is_defined_at(env, id, place),
                None => !(is_parameter && is_built_in),
            }
        };
        let spell = |game| {
            let written_by = |notation| key_text(GameWriter::new(env, notation), game, means_the_same);
            written_by(&self.notation).or_else(|| written_by(&scopes.without_names))
        };
        work(MoveKeys { games, spell: &spell })
    }

    /// A checked term on one line, to stand at `place`, if it fits in `room` characters with indices. It keeps those
    /// where keys would make it too long, or take too much work.
    pub fn term_by_form(&self, judgment: Judgment, hypotheses: Hypotheses, place: Span, room: usize) -> Option<String> {
        let by_index = self.whole_term(judgment.0, hypotheses, room)?;
        let kernel = &self.env.kernel;
        let mut table = KeyTable::default();
        if self.with_keys_at(place, |keys| table.add(kernel, keys, judgment)).is_err() {
            return Some(by_index);
        }
        let naming = Keyed { inner: &Unnamed, table: &table, terms: kernel.terms() };
        let writer =
            TermWriter { games: GameWriter::new(self.env, &self.notation), hypotheses, naming: &naming, has_id: true };
        let mut text = String::new();
        let written = writer.inline(&mut text, judgment.0, Some(naming.mark(judgment, None)), GROWTH * room);
        Some(if written.is_ok() { text } else { by_index })
    }
}
