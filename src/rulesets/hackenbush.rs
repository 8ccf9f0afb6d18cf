//! Hackenbush strings: cutting an edge drops everything above it.

use std::fmt;

use super::grid::{BoardError, MOST_CELLS};
use super::{Constructor, Laws, Ruleset};
use crate::trusted::game::Player;

const ALPHABET: &str = "LRE";

/// The edges from the ground up: Left's `L`, Right's `R`, and `E` that either may cut.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Hackenbush(Box<str>);

impl Hackenbush {
    pub fn constructors() -> Vec<Constructor> {
        vec![Constructor::board("hackenbush", "its edges from the ground up, as in (\"LRE\")", Hackenbush::parse)]
    }

    pub fn parse(edges: &str) -> Result<Self, BoardError> {
        match edges.char_indices().find(|&(_, edge)| !ALPHABET.contains(edge.to_ascii_uppercase())) {
            Some((offset, cell)) => Err(BoardError::UnknownCell { cell, offset, alphabet: ALPHABET }),
            None if edges.len() > MOST_CELLS => Err(BoardError::TooLarge),
            None => Ok(Hackenbush(edges.to_ascii_uppercase().into())),
        }
    }

    /// The heights of the edges that the player may cut, from the ground up.
    fn cuts(&self, player: Player) -> impl Iterator<Item = usize> {
        let own = if player == Player::Left { 'L' } else { 'R' };
        self.0.match_indices([own, 'E']).map(|(height, _)| height)
    }
}

impl Ruleset for Hackenbush {
    fn moves(&self, player: Player) -> Vec<Self> {
        self.cuts(player).map(|height| Hackenbush(self.0[..height].into())).collect()
    }

    fn describe_move(&self, player: Player, index: usize) -> Option<String> {
        Some(format!("cut edge {} from the ground", self.cuts(player).nth(index)? + 1))
    }

    fn move_names(&self, player: Player) -> Option<Vec<String>> {
        Some(self.cuts(player).map(|height| format!("edge {}", height + 1)).collect())
    }

    fn board(&self) -> Option<String> {
        Some(self.0.chars().fold("ground".to_owned(), |string, edge| format!("{string} -{edge}- o")))
    }
}

impl Laws for Hackenbush {}

impl fmt::Display for Hackenbush {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "hackenbush(\"{}\")", self.0)
    }
}
