//! Tells beforehand that a game has too many positions to be written out.
//!
//! A board's positions are counted as species are in a sample, by Chao's estimate: if random plays meet many positions
//! once and few twice, most have not been met at all. It errs on the low side.

use fastrand::Rng;
use rustc_hash::FxHashMap;

use crate::trusted::budget::{Budget, Limit, Resource};
use crate::trusted::game::{Form, GameId, Games, Player, Position};

/// How many positions have been met at each look at the estimate.
const SAMPLES: [usize; 4] = [1_000, 8_000, 40_000, 160_000];

/// A sample of a board with very many moves ends after making this many.
const MOST_OPTIONS: usize = 3_000_000;

/// About how many positions a game has at least. The count may stop once it passes `enough`.
pub fn least_positions(games: &Games, game: GameId, enough: u64) -> Result<u64, Limit> {
    let mut product = 1u64;
    for &part in games.summands(&game) {
        product = product.saturating_mul(match games.form(games.unsigned(part)) {
            Form::Literal(literal) => {
                let whole = literal.number.to_f64().abs() as u64;
                whole.saturating_add(literal.ups.unsigned_abs().max(literal.star.into())).saturating_add(1)
            }
            Form::Position(position) if !position.is_loopy() => sampled(position, enough / product, games.budget())?,
            _ => 1,
        });
    }
    Ok(product)
}

fn sampled(start: &Position, enough: u64, budget: &Budget) -> Result<u64, Limit> {
    // How often each position has been met, with its number of moves.
    let mut met: FxHashMap<u64, (u32, usize)> = FxHashMap::default();
    let (mut rng, mut position, mut count, mut made) = (Rng::with_seed(1), start.clone(), 0, 0);
    for size in SAMPLES {
        while count < size && made < MOST_OPTIONS {
            let options = Player::BOTH.map(|player| position.options(player)).concat();
            budget.spend(Resource::Steps, 1)?;
            met.entry(position.fingerprint()).or_insert((0, options.len())).0 += 1;
            (count, made) = (count + 1, made + options.len() * (1 + position.cell_count() / 64));
            position = rng.choice(options).unwrap_or_else(|| start.clone());
        }
        if !(count as u64..=enough).contains(&estimate(&met)) {
            break;
        }
    }
    Ok(estimate(&met))
}

/// Positions with equally many moves are about equally likely to be met, so each such class is estimated by itself.
fn estimate(met: &FxHashMap<u64, (u32, usize)>) -> u64 {
    let mut once_and_twice: FxHashMap<usize, [u64; 2]> = FxHashMap::default();
    for &(times, moves) in met.values().filter(|&&(times, _)| times <= 2) {
        once_and_twice.entry(moves).or_default()[times as usize - 1] += 1;
    }
    let unmet = once_and_twice.values().map(|&[once, twice]| once * once.saturating_sub(1) / (2 * (twice + 1)));
    met.len() as u64 + unmet.sum::<u64>()
}
