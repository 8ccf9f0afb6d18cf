//! Where two forms first differ.

use rustc_hash::FxHashSet;

use super::phrases::{options, player};
use super::wording::Wording;
use crate::text::{counted, ordinal};
use crate::trusted::game::{GameId, Games, Player};

/// Of a long path to the difference, only this many steps are told.
const LEVELS_SHOWN: usize = 4;

/// A player's option, by its index from 0.
type OptionIndex = (Player, u64);

impl Wording<'_> {
    /// The first game is in this wording, and the second in `other`, as they may come from two statements.
    /// `None` if there is nothing to add to the two games themselves, or if a limit is reached.
    pub fn difference(&self, other: &Wording, mut pair: [GameId; 2]) -> Option<String> {
        let written = |[first, second]: [GameId; 2]| [self.game(first), other.game(second)];
        let games = self.env.kernel.games();
        let mut path = Vec::new();
        let mut seen = FxHashSet::default();
        while seen.insert(pair) {
            let is_opaque = pair.iter().any(|&game| games.is_opaque(game));
            let are_literals = pair.iter().all(|&game| games.as_literal(game).is_some());
            if is_opaque || are_literals {
                let [first, second] = written(pair);
                let finding = format!("one has {first} where the other has {second}");
                return (!path.is_empty()).then(|| format!("{}: {finding}", place(&path)));
            }
            let counts = [games.option_counts(pair[0]).ok()?, games.option_counts(pair[1]).ok()?];
            for owner in Player::BOTH {
                let counts = counts.map(|counts| counts[owner as usize]);
                if counts[0] != counts[1] {
                    let names = written(pair);
                    let [first, second] =
                        [0, 1].map(|side| format!("{} has {}", names[side], options(counts[side], owner)));
                    return Some(format!("{}: {first}, and {second}", place(&path)));
                }
            }
            let (index, differing) = first_differing_options(games, pair, counts[0])?;
            path.push(index);
            pair = differing;
        }
        Some(
            "loopy games are the same form only if they unfold to the same tree, and every infinite path has the same \
             winner in both"
                .to_owned(),
        )
    }
}

/// Both games have `counts` options.
fn first_differing_options(games: &Games, pair: [GameId; 2], counts: [u64; 2]) -> Option<(OptionIndex, [GameId; 2])> {
    for owner in Player::BOTH {
        for index in 0..counts[owner as usize] {
            let first = games.option(pair[0], owner, index).ok()??;
            let second = games.option(pair[1], owner, index).ok()??;
            if !games.same(first, second).ok()? {
                return Some(((owner, index), [first, second]));
            }
        }
    }
    None
}

fn place(path: &[OptionIndex]) -> String {
    if path.is_empty() {
        return "they differ at the top".to_owned();
    }
    let option = |&(owner, index): &OptionIndex| format!("{} {} option", ordinal(index), player(owner));
    let levels: Vec<String> = path.iter().take(LEVELS_SHOWN).map(option).collect();
    let mut text = format!("they first differ in their {}", levels.join(", in its "));
    if path.len() > LEVELS_SHOWN {
        text += &format!(", {} further down", counted(path.len() - LEVELS_SHOWN, "level", "levels"));
    }
    text
}
