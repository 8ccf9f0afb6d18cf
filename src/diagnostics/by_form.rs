//! Terms that are to go into the user's own file, with their moves written by form.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::moves::head;
use super::wording::Wording;
use crate::environment::{DefId, Environment, Proof};
use crate::print::{
    GameWriter, Hypotheses, KeyTable, Keyed, MoveKeys, Notation, ReplyKey, TermWriter, Unnamed, key_text,
};
use crate::strategy::Turn;
use crate::syntax::Span;
use crate::trusted::game::{Form, Games, Player};
use crate::trusted::kernel::{Judgment, Sequent};

/// Keys may make a term this many times as long as its room for indices.
const GROWTH: usize = 4;

/// A message spells out no more replies than this on one side of a dituple.
const MOST_REPLIES: u64 = 8;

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
        let proof = self.proof_at(place);
        let echoing = self.within(place);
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
            let written_by = |writer| key_text(writer, game, means_the_same);
            let by_name = || written_by(GameWriter::new(env, &self.notation));
            let as_spelled = || written_by(echoing.game_writer());
            let preferred =
                if self.notation.names.contains_key(&game) { by_name().or_else(as_spelled) } else { as_spelled() };
            preferred.or_else(by_name).or_else(|| written_by(GameWriter::new(env, &scopes.without_names)))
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
        let writer = TermWriter { games: self.game_writer(), hypotheses, naming: &naming, has_id: true };
        let mut text = String::new();
        let written = writer.inline(&mut text, judgment.0, Some(naming.mark(judgment, None)), GROWTH * room);
        Some(if written.is_ok() { text } else { by_index })
    }

    /// A move of Left's as `σ<0>` or `σ<"b1">`, or as `σ₂` where it has no key.
    pub fn written_move(&self, turn: Turn) -> String {
        const SUBSCRIPTS: [char; 10] = ['₀', '₁', '₂', '₃', '₄', '₅', '₆', '₇', '₈', '₉'];
        let key_at = |place| self.with_keys_at(place, |keys| keys.of_move(turn.from, turn.owner, turn.index)).ok()?;
        if let Some(key) = self.place.and_then(key_at) {
            return format!("{}<{key}>", head(turn.owner));
        }
        let digits = (turn.index + 1).to_string();
        head(turn.owner).chars().chain(digits.bytes().map(|digit| SUBSCRIPTS[usize::from(digit - b'0')])).collect()
    }

    /// The keys of Right's moves to options of `owner`'s, if they are few and each has one of its own.
    pub fn reply_keys(&self, goal: Sequent, owner: Player) -> Option<Vec<String>> {
        let game = goal.right_moves_in(owner);
        if self.env.kernel.games().option_count(game, owner).ok()? > MOST_REPLIES {
            return None;
        }
        let keys = self.with_keys_at(self.place?, |keys| keys.of_replies(game, owner)).ok()??;
        keys.into_iter().map(ReplyKey::into_text).collect()
    }

    /// The dituple for an arrow with a hole for each reply, unless Right has too many moves.
    pub fn dituple_of_holes(&self, goal: Sequent) -> Option<String> {
        let games = self.env.kernel.games();
        let mut sides = Vec::new();
        for owner in Player::BOTH {
            let count =
                games.option_count(goal.right_moves_in(owner), owner).ok().filter(|&count| count <= MOST_REPLIES)?;
            let replies = match self.reply_keys(goal, owner) {
                Some(keys) => keys.iter().map(|key| format!(" <{key}> => ?")).collect(),
                None => vec![" ?".to_owned(); count as usize],
            };
            sides.push(replies.join(","));
        }
        Some(format!("[{} |{} ]", sides[0], sides[1]))
    }
}
