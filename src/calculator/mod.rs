//! Questions about games: `compare`, `outcome`, `canon`, `prove`, `count`, `grundy` and `invertible`.

mod canon;
mod compare;
mod dispatch;
mod errors;
mod finite;
mod loopy;
mod measure;
mod misere;
mod misere_text;
mod prove;
mod question;
mod read;
mod reasons;
mod refute;
mod splittings;
mod thermograph;
mod typeset;

pub(crate) use dispatch::answer;
pub use measure::Measure;
pub(crate) use measure::measure;
pub use question::{Answer, AnswerOptions, Details, Question, Steps, WinningMoves, Witness};
pub use reasons::{Change, Simplified};
