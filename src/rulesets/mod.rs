//! The built-in rulesets. docs/rulesets.md gives each one's order of options, and docs/extending.md says how to add one.

mod bitboard;
mod constructor;
mod custom;
mod graph;
mod grid;
mod move_names;
mod position;
mod regions;
mod ruleset;
mod spelling;

pub use constructor::Constructor;
pub use custom::Custom;
pub use grid::{BoardError, MOST_CELLS};
pub use move_names::{move_name, move_names, moves_named};
pub use octal::LARGEST_HEAP;
pub use ruleset::{Laws, Ruleset};
pub use spelling::read_position;

/// Declares each ruleset's module, exports its type, and makes its names known to files.
macro_rules! register {
    ($($module:ident::$ruleset:ident,)*) => {
        $(mod $module; pub use $module::$ruleset;)*

        /// Every name that makes a position.
        pub fn constructors() -> Vec<Constructor> {
            [$($ruleset::constructors()),*].into_iter().flatten().collect()
        }
    };
}

register! {
    domineering::Domineering,
    octal::Octal,
    toads_and_frogs::ToadsAndFrogs,
    clobber::Clobber,
    nogo::NoGo,
    fox_and_geese::FoxAndGeese,
    hackenbush::Hackenbush,
    amazons::Amazons,
    konane::Konane,
    cram::Cram,
    elephants_and_rhinos::ElephantsAndRhinos,
    toppling_dominoes::TopplingDominoes,
    colouring::Colouring,
}

#[cfg(test)]
mod tests;
