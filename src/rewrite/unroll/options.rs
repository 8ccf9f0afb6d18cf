//! From the clauses and shapes in a theorem's proof to the places of options in a game.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use super::scope::Scope;
use crate::rewrite::RewriteError;
use crate::trusted::budget::Resource;
use crate::trusted::game::{GameError, GameId, Games, Player};
use crate::trusted::induction::{Reply, Schema};

const NO_SUCH_OPTION: RewriteError =
    RewriteError::Internal("an instance of a theorem has other options than its proof");

/// One option, with the proof for it and what that proof's variables stand for.
pub struct Case<'k> {
    pub option: GameId,
    pub body: &'k Schema,
    pub scope: Scope,
}

/// The option at `index` if that is the same form as `wanted`, and otherwise the first that is.
pub fn index_of(
    games: &Games,
    game: GameId,
    owner: Player,
    wanted: GameId,
    index: Option<u64>,
) -> Result<(u64, GameId), RewriteError> {
    for index in index.into_iter().chain(0..games.option_count(game, owner)?) {
        games.budget().spend(Resource::Steps, 1)?;
        if let Some(option) = games.option(game, owner, index)?
            && games.same(option, wanted)?
        {
            return Ok((index, option));
        }
    }
    Err(NO_SUCH_OPTION)
}

/// A case for each of `owner`'s options, in their order. The clauses of the replies may list them in another.
pub fn cases_in_order<'k>(
    games: &Games,
    game: GameId,
    owner: Player,
    replies: &'k [Reply],
    scope: &Scope,
) -> Result<Vec<Case<'k>>, RewriteError> {
    let options = games.options(game, owner)?;
    let mut listed = Vec::new();
    for Reply { clause, body } in replies {
        games.for_each_way(&clause.qualifiers, &mut scope.values.clone(), &mut |values| {
            let option = games.evaluate(&clause.option, values)?;
            listed.push(Case { option, body, scope: Scope { values: values.clone(), proofs: scope.proofs.clone() } });
            Ok(())
        })?;
    }
    if listed.iter().map(|case| &case.option).eq(options) {
        return Ok(listed);
    }
    let mut unused = Unused::new(listed);
    let mut cases = Vec::new();
    for &option in options {
        cases.push(Case { option, ..unused.take(games, option)?.ok_or(NO_SUCH_OPTION)? });
    }
    Ok(cases)
}

/// The cases that no option has taken yet.
struct Unused<'k> {
    cases: Vec<Option<Case<'k>>>,
    places: FxHashMap<GameId, VecDeque<usize>>,
}

impl<'k> Unused<'k> {
    fn new(cases: Vec<Case<'k>>) -> Self {
        let mut places: FxHashMap<GameId, VecDeque<usize>> = FxHashMap::default();
        for (place, case) in cases.iter().enumerate() {
            places.entry(case.option).or_default().push_back(place);
        }
        Unused { cases: cases.into_iter().map(Some).collect(), places }
    }

    /// The first for this very game, or else the first for the same form.
    fn take(&mut self, games: &Games, option: GameId) -> Result<Option<Case<'k>>, GameError> {
        while let Some(place) = self.places.get_mut(&option).and_then(VecDeque::pop_front) {
            if let Some(case) = self.cases[place].take() {
                return Ok(Some(case));
            }
        }
        games.budget().spend(Resource::Steps, self.cases.len() as u64 / 4)?;
        for slot in &mut self.cases {
            if let Some(case) = slot
                && games.same(case.option, option)?
            {
                return Ok(slot.take());
            }
        }
        Ok(None)
    }
}
