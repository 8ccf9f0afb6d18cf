//! Questions about games: `compare`, `outcome`, `canon`, `prove`, `count`, `grundy` and `invertible`.

mod canon;
mod compare;
mod details;
mod dispatch;
mod errors;
mod finite;
mod library;
mod loopy;
mod measure;
mod misere;
mod misere_text;
mod prove;
mod question;
mod read;
mod reasons;
mod refute;
mod shared;
mod splittings;
mod thermograph;
mod typeset;
mod value_names;

pub use details::Details;
pub(crate) use dispatch::{Calculator, answer};
pub use measure::Measure;
pub(crate) use measure::measure;
pub use question::{Answer, AnswerOptions, Question, Steps, WinningMoves, Witness};
pub(crate) use read::Read;
pub use reasons::{Change, Simplified};
pub(crate) use shared::readable_text;
