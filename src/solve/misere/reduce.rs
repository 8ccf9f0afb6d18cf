//! From a game's canonical options to its canonical form: domination, open reversibility, and the reductions of
//! options that reverse through an end.

use super::Misere;
use crate::trusted::budget::Resource;
use crate::trusted::game::{Convention, GameError, GameId, Player};

type Sides = [Vec<GameId>; 2];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Why {
    Dominated,
    /// The answer has options for the player, which take the place of the option.
    Reversible,
    /// The answer is an end, and the game is the same without the option.
    Needless,
    /// The answer is an end, and the option is needed only to win by: the simplest such option serves.
    Fundamental,
    /// Each player has one option, and both reverse through ends: the game is 0.
    BothLone,
}

/// One change to a player's options. `by` is the option that dominates, or the answer that reverses.
#[derive(Clone, Debug)]
pub struct Change {
    pub why: Why,
    pub player: Player,
    pub option: GameId,
    pub by: GameId,
    pub replacements: Vec<GameId>,
}

pub struct Reduced {
    pub options: Sides,
    pub changes: Vec<Change>,
    pub form: GameId,
}

impl Misere<'_> {
    pub(super) fn reduce(&mut self, options: Sides) -> Result<Reduced, GameError> {
        let (mut sides, mut changes) = (options.clone(), Vec::new());
        let mut whole = None;
        loop {
            for player in Player::BOTH {
                self.remove_dominated(player, &mut sides[player as usize], &mut changes)?;
            }
            // No change alters the value, so one form serves for all the comparisons.
            let whole = match whole {
                Some(whole) => whole,
                None => *whole.insert(self.games.braces(&sides[0], &sides[1])?),
            };
            let mut next = self.open_reversals(&sides, whole)?;
            if next.is_empty() {
                next.extend(self.end_reversal(&sides, whole)?);
            }
            if next.is_empty() {
                return Ok(Reduced { options, changes, form: self.finish(sides)? });
            }
            for change in next {
                let side = &mut sides[change.player as usize];
                let place = side.iter().position(|&option| option == change.option).expect("it was found there");
                side.splice(place..=place, change.replacements.iter().copied());
                if change.why == Why::BothLone {
                    sides = Sides::default();
                }
                changes.push(change);
            }
        }
    }

    fn remove_dominated(
        &mut self,
        player: Player,
        side: &mut Vec<GameId>,
        changes: &mut Vec<Change>,
    ) -> Result<(), GameError> {
        let mut record =
            |option, by| changes.push(Change { why: Why::Dominated, player, option, by, replacements: Vec::new() });
        'options: for option in std::mem::take(side) {
            self.games.budget().spend(Resource::Search, 1 + side.len() as u64)?;
            for &by in &*side {
                if self.as_good(player, by, option)? {
                    record(option, by);
                    continue 'options;
                }
            }
            for place in (0..side.len()).rev() {
                if self.as_good(player, option, side[place])? {
                    record(side.remove(place), option);
                }
            }
            side.push(option);
        }
        Ok(())
    }

    /// The opponent's answer to `option` that is as good for him as the whole game: an end for `player`, or not one.
    fn reversing_answer(
        &mut self,
        player: Player,
        option: GameId,
        whole: GameId,
        is_end: bool,
    ) -> Result<Option<GameId>, GameError> {
        for answer in self.games.options(option, player.opponent())?.to_vec() {
            if (self.games.option_count(answer, player)? == 0) == is_end && self.as_good(player, whole, answer)? {
                return Ok(Some(answer));
            }
        }
        Ok(None)
    }

    fn open_reversals(&mut self, sides: &Sides, whole: GameId) -> Result<Vec<Change>, GameError> {
        let mut changes = Vec::new();
        for (player, option) in each_option(sides) {
            if let Some(by) = self.reversing_answer(player, option, whole, false)? {
                let replacements = self.games.options(by, player)?.to_vec();
                changes.push(Change { why: Why::Reversible, player, option, by, replacements });
            }
        }
        Ok(changes)
    }

    /// Among all games there is none: the proviso keeps an end from being below a game that is not one.
    fn end_reversal(&mut self, sides: &Sides, whole: GameId) -> Result<Option<Change>, GameError> {
        for (player, option) in each_option(sides) {
            let Some(by) = self.reversing_answer(player, option, whole, true)? else { continue };
            let change = |why, replacements| Ok(Some(Change { why, player, option, by, replacements }));
            let mut without = sides.clone();
            without[player as usize].retain(|&other| other != option);
            let without = self.games.braces(&without[0], &without[1])?;
            if self.games.universe_error(without, self.games.convention())?.is_none()
                && self.equivalent(without, whole)?
            {
                return change(Why::Needless, Vec::new());
            } else if sides.iter().all(|side| side.len() == 1) && self.equivalent(GameId::ZERO, whole)? {
                return change(Why::BothLone, Vec::new());
            }
            let simplest = self.simplest_winning_option(player, whole)?;
            if simplest != option {
                return change(Why::Fundamental, vec![simplest]);
            }
        }
        Ok(None)
    }

    fn equivalent(&mut self, first: GameId, second: GameId) -> Result<bool, GameError> {
        Ok(self.at_most(first, second)? && self.at_most(second, first)?)
    }

    /// `*` among dicots. Among dead-ending games it is `{ | M(n)}` for Left, with the least n for which M(n) ≤ `whole`.
    /// There is one, since a dead end is at least the murder of its own birthday.
    fn simplest_winning_option(&mut self, player: Player, whole: GameId) -> Result<GameId, GameError> {
        let mut end = GameId::ZERO;
        while !self.as_good(player, whole, end)? {
            end = self.games.next_murder(end, player.opponent())?;
        }
        let own: &[GameId] = if self.games.convention() == Convention::Dicot { &[GameId::ZERO] } else { &[] };
        let option = self.games.braces_for(player, own, &[end])?;
        self.canonical(option)
    }
}

fn each_option(sides: &Sides) -> impl Iterator<Item = (Player, GameId)> {
    Player::BOTH.into_iter().flat_map(|player| sides[player as usize].iter().map(move |&option| (player, option)))
}
