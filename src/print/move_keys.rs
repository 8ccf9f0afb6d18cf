//! Keys: what stands between the angles of `σ<0>·f` and of the reply `<"b1"> => f`.
//!
//! A move on a board has its name, and any other move the game that it leads to. A move gets no key, and so keeps its
//! index, if the key would be long or would not be read back as that move.

use rustc_hash::FxHashMap;

use super::games::{Game, GameWriter};
use crate::rulesets::{move_name, move_names};
use crate::syntax::{Token, lexemes};
use crate::trusted::game::{GameError, GameId, Games, Player};

/// A longer game is harder to read than an index.
const LONGEST_KEY: usize = 40;

/// To find a key's move, a reader compares it with every option. Only a literal's options need no such search.
const MOST_OPTIONS: u64 = 4096;

/// How one reply of a dituple is written.
#[derive(Clone, PartialEq)]
pub enum ReplyKey {
    Text(String),
    /// This option is the same game as the earlier one at this index, so that one's key answers both.
    SameAs(usize),
}

impl ReplyKey {
    pub fn into_text(self) -> Option<String> {
        match self {
            ReplyKey::Text(text) => Some(text),
            ReplyKey::SameAs(_) => None,
        }
    }
}

#[derive(Clone, Copy)]
pub struct MoveKeys<'a> {
    pub games: &'a Games,
    /// A game's text at the place where the key will stand, if it has one. See [`key_text`].
    pub spell: &'a dyn Fn(GameId) -> Option<String>,
}

/// A game's text, if it is short and each name in it `means_the_same` where the key will stand.
pub fn key_text(writer: GameWriter, game: GameId, means_the_same: impl Fn(&str) -> bool) -> Option<String> {
    let mut text = String::new();
    writer.write(&mut text, Game::Form(game), LONGEST_KEY).ok()?;
    let mut names = lexemes(&text).into_iter().filter(|lexeme| lexeme.token == Some(Token::Name));
    names.all(|name| means_the_same(&text[name.range])).then_some(text)
}

/// A string has no escapes, and a program's own ruleset may name a move as it likes.
fn quoted(name: String) -> Option<String> {
    let is_plain = !name.contains(|letter: char| letter == '"' || letter.is_control());
    is_plain.then(|| format!("\"{name}\""))
}

impl MoveKeys<'_> {
    /// The key of `owner`'s option at `index`, for a move that Left makes.
    pub fn of_move(&self, game: GameId, owner: Player, index: u64) -> Result<Option<String>, GameError> {
        let games = self.games;
        if games.as_literal(game).is_some() {
            return Ok(games.option(game, owner, index)?.and_then(self.spell));
        }
        if !self.may_have_keys(game, owner)? {
            return Ok(None);
        }
        if let Some(name) = move_name(games, game, owner, index)?.and_then(quoted) {
            return Ok(Some(name));
        }
        let (earlier, rest) = games.options(game, owner)?.split_at(index as usize);
        let Some(text) = (self.spell)(rest[0]) else { return Ok(None) };
        // `σ<A>` takes the first option that is the form A.
        for &other in earlier {
            if games.same(other, rest[0])? {
                return Ok(None);
            }
        }
        Ok(Some(text))
    }

    /// A key for each of `owner`'s options, for one side of a dituple, or `None` if the side must stay in order.
    pub fn of_replies(&self, game: GameId, owner: Player) -> Result<Option<Vec<ReplyKey>>, GameError> {
        let games = self.games;
        if !self.may_have_keys(game, owner)? {
            return Ok(None);
        }
        let options = games.options(game, owner)?;
        let mut names = move_names(games, game, owner)?;
        let mut first_of: FxHashMap<GameId, usize> = FxHashMap::default();
        let mut named = Vec::new();
        let mut by_form = Vec::new();
        let mut keys = Vec::new();
        for (index, &option) in options.iter().enumerate() {
            if let Some(name) = names.remove(&(index as u64)).and_then(quoted) {
                named.push(option);
                keys.push(ReplyKey::Text(name));
            } else if let Some(&first) = first_of.get(&option) {
                keys.push(ReplyKey::SameAs(first));
            } else {
                let Some(text) = (self.spell)(option) else { return Ok(None) };
                first_of.insert(option, index);
                by_form.push(option);
                keys.push(ReplyKey::Text(text));
            }
        }
        if games.is_plain(game) {
            return Ok(Some(keys));
        }
        // `<A> =>` answers every option that is the form A, however it was built.
        for (place, &option) in by_form.iter().enumerate() {
            for &other in by_form[..place].iter().chain(&named) {
                if games.same(other, option)? {
                    return Ok(None);
                }
            }
        }
        Ok(Some(keys))
    }

    /// Beside a lemma's list, a key may stand for many options or for none.
    fn may_have_keys(&self, game: GameId, owner: Player) -> Result<bool, GameError> {
        Ok(!self.games.has_list(game) && self.games.option_count(game, owner)? <= MOST_OPTIONS)
    }
}
