//! The built-in rulesets. Each one's order of options is in docs/rulesets.md.

mod bitboard;
mod clobber;
mod domineering;
mod fox_and_geese;
mod grid;
mod hackenbush;
mod move_names;
mod nogo;
mod octal;
mod regions;
mod toads_and_frogs;

pub use clobber::Clobber;
pub use domineering::Domineering;
pub use fox_and_geese::FoxAndGeese;
pub use grid::{BoardError, MOST_CELLS};
pub use hackenbush::Hackenbush;
#[allow(unused_imports)]
pub use move_names::{move_name, moves_named};
pub use nogo::NoGo;
pub use octal::{LARGEST_HEAP, Octal};
pub use toads_and_frogs::ToadsAndFrogs;

use crate::trusted::game::Position;

/// How many cells a position has, if it is one of these boards.
pub fn cell_count(position: &Position) -> Option<usize> {
    let grids = [
        position.of_ruleset().map(|Clobber(grid)| grid),
        position.of_ruleset().map(|Domineering(grid)| grid),
        position.of_ruleset().map(|FoxAndGeese(grid)| grid),
        position.of_ruleset().map(|NoGo(grid)| grid),
        position.of_ruleset().map(|ToadsAndFrogs(grid)| grid),
    ];
    grids.into_iter().flatten().next().map(|grid| grid.cells().len())
}

#[cfg(test)]
mod tests;
