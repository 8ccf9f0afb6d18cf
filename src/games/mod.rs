//! Games as values of a program, to be built, combined, compared and proved without going through text.
//!
//! ```
//! use std::cmp::Ordering;
//!
//! # fn main() -> Result<(), cgtproof::games::GameFailure> {
//! let session = cgtproof::Engine::new().session("")?;
//! let (switch, up) = (session.game("{3 | 1}")?, session.game("^")?);
//! assert_eq!(switch.plus(&up)?.canonical()?.text()?, "{3^|1^}");
//! assert_eq!(session.apply("mean", &[&switch])?.compare(&session.game("2")?)?, Some(Ordering::Equal));
//!
//! // From position 0 either player moves to position 1, where nobody can move.
//! let star = &session.graph(&[[vec![1], vec![1]], [vec![], vec![]]])?[0];
//! assert!(star.prove("||", &up)?.proof.unwrap().contains("proof goal"));
//! # Ok(()) }
//! ```

mod copy;
mod game;
mod session;

use std::fmt;

pub use game::Game;
pub use session::Session;

use crate::diagnostics::{Diagnostic, Renderer};
use crate::environment::Status;

/// Why a call on a [`Session`] or a [`Game`] has no result. The session can still be used.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct GameFailure {
    /// [`Status::Incomplete`] at a limit, and otherwise that of a mistake.
    pub status: Status,
    /// At least one.
    pub diagnostics: Vec<Diagnostic>,
}

impl fmt::Display for GameFailure {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut renderer = Renderer::default();
        let text: String = self.diagnostics.iter().map(|diagnostic| renderer.render(diagnostic, false)).collect();
        f.write_str(text.trim_end())
    }
}

impl std::error::Error for GameFailure {}
