//! Certificates: their format, and a verifier that uses only the kernel and the games.

mod expressions;
mod format;
mod games;
mod read;
mod statements;
mod theory;
mod verify;
mod words;

pub use format::{COMPARISONS, CUTS, OPERATORS, convention_name};
pub use format::{Certificate, GameEntry, KindName, ProofEntry, SequentEntry, TermEntry, TheoryEntry};
pub use verify::{Confirmation, Confirmed, ConfirmedTheorem, verify};
pub use words::{is_name, without_part};

use super::budget::Limit;
use super::game::GameError;

/// Why a certificate confirms nothing.
#[derive(Debug)]
pub enum CertificateError {
    /// It does not keep to the format.
    Malformed(Place, String),
    /// A proof in it is no winning strategy.
    Refused(Place, String),
    Game(GameError),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    /// A line and a byte in it, counted from 1.
    Text(usize, usize),
    /// A list, by its key, and a position in it.
    Entry(&'static str, usize),
    Whole,
}

impl From<GameError> for CertificateError {
    fn from(error: GameError) -> CertificateError {
        CertificateError::Game(error)
    }
}

impl Place {
    fn malformed(self, reason: impl Into<String>) -> CertificateError {
        CertificateError::Malformed(self, reason.into())
    }

    /// The bytes of a certificate's text that this is about.
    pub fn range_in(self, text: &str) -> Option<std::ops::Range<usize>> {
        read::range_of(self, text)
    }
}

impl From<Limit> for CertificateError {
    fn from(limit: Limit) -> CertificateError {
        CertificateError::Game(limit.into())
    }
}
