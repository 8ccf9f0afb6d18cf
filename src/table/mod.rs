//! Tables of a game's values, their periods, and proofs that a period goes on for ever.
//!
//! ```
//! use cgtproof::Engine;
//! use cgtproof::table::{Axis, TabulateOptions};
//!
//! let mut options = TabulateOptions::default();
//! options.period = true;
//! let table = Engine::new().tabulate("kayles(n)", &[Axis::new("n", 0, 96)], &options).result.unwrap();
//! let period = table.period.unwrap();
//! assert_eq!((period.length, period.start), (12, 71));
//! ```

mod errors;
mod formats;
mod heaps;
mod period;
mod pieces;
mod proof;
mod result;
mod series;
mod subject;
mod tabulate;

pub use result::{Axis, Certainty, Period, TabulateOptions, ValueTable};
pub(crate) use tabulate::tabulate;

pub use crate::calculator::Measure;
