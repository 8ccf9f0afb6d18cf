//! Finds a game's options by form, without comparing every option with every form asked for.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use crate::trusted::budget::Resource;
use crate::trusted::game::{Form, GameError, GameId, Games, Player};

#[derive(Default)]
pub struct FormIndex(FxHashMap<(GameId, Player), Options>);

#[derive(Default)]
struct Options {
    indices: FxHashMap<GameId, Vec<u64>>,
    /// The distinct options in order, apart by whether their id alone settles their form.
    plain: Vec<GameId>,
    others: Vec<GameId>,
}

impl FormIndex {
    /// The indices, from 0 and in order, of `owner`'s options that are the form `form`.
    pub fn all(&mut self, games: &Games, game: GameId, owner: Player, form: GameId) -> Result<Vec<u64>, GameError> {
        let options = match self.0.entry((game, owner)) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(unknown) => unknown.insert(Options::of(games, game, owner)?),
        };
        let plain = if games.is_plain(form) { std::slice::from_ref(&form) } else { &options.plain };
        let mut found = Vec::new();
        for option in plain.iter().chain(&options.others) {
            if let Some(indices) = options.indices.get(option)
                && games.same(*option, form)?
            {
                found.extend(indices);
            }
        }
        games.budget().spend_on_list(Resource::Steps, found.len() as u64)?;
        found.sort_unstable();
        Ok(found)
    }

    pub fn first(
        &mut self,
        games: &Games,
        game: GameId,
        owner: Player,
        form: GameId,
    ) -> Result<Option<u64>, GameError> {
        // A nimber's option `*k` stands at index k, and there may be too many to list.
        if let (Form::Literal(_), Some(wanted)) = (games.form(game), games.as_literal(form))
            && games.option(game, owner, wanted.star.into())? == Some(form)
        {
            return Ok(Some(wanted.star.into()));
        }
        Ok(self.all(games, game, owner, form)?.first().copied())
    }
}

impl Options {
    fn of(games: &Games, game: GameId, owner: Player) -> Result<Options, GameError> {
        let mut options = Options::default();
        let all = games.options(game, owner)?.to_vec();
        games.budget().spend(Resource::Steps, all.len() as u64)?;
        for (index, option) in (0..).zip(all) {
            let indices = options.indices.entry(option).or_default();
            if indices.is_empty() {
                if games.is_plain(option) { &mut options.plain } else { &mut options.others }.push(option);
            }
            indices.push(index);
        }
        Ok(options)
    }
}
