//! Walks and partitions of any graph. Nothing here knows of games.

pub mod refine;
pub mod walk;
