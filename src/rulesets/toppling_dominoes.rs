//! Toppling Dominoes: a player topples a domino of her own or a neutral one, and all on one side of it fall too.

use std::fmt;

use super::grid::{BoardError, MOST_CELLS};
use super::{Constructor, Laws, Ruleset};
use crate::trusted::game::Player;

const ALPHABET: &str = "LRE";

/// Left's `L`, Right's `R`, and `E` that either may topple.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct TopplingDominoes(Box<str>);

impl TopplingDominoes {
    pub fn constructors() -> Vec<Constructor> {
        vec![Constructor::board("toppling_dominoes", "a row, as in (\"LRRE\")", TopplingDominoes::parse)]
    }

    pub fn parse(row: &str) -> Result<Self, BoardError> {
        match row.char_indices().find(|&(_, domino)| !ALPHABET.contains(domino.to_ascii_uppercase())) {
            Some((offset, cell)) => Err(BoardError::UnknownCell { cell, offset, alphabet: ALPHABET }),
            None if row.len() > MOST_CELLS => Err(BoardError::TooLarge),
            None => Ok(TopplingDominoes(row.to_ascii_uppercase().into())),
        }
    }

    /// Each move, as the domino's number, the way that it falls, and what stays standing.
    fn topples(&self, player: Player) -> impl Iterator<Item = (usize, &'static str, &str)> {
        let own = if player == Player::Left { 'L' } else { 'R' };
        let both_ways =
            |(place, _)| [(place + 1, "left", &self.0[place + 1..]), (place + 1, "right", &self.0[..place])];
        self.0.match_indices([own, 'E']).flat_map(both_ways)
    }
}

impl Ruleset for TopplingDominoes {
    fn moves(&self, player: Player) -> Vec<Self> {
        self.topples(player).map(|(.., standing)| TopplingDominoes(standing.into())).collect()
    }

    fn count_moves(&self, player: Player) -> usize {
        self.topples(player).count()
    }

    fn describe_move(&self, player: Player, index: usize) -> Option<String> {
        let (number, way, _) = self.topples(player).nth(index)?;
        Some(format!("topple domino {number} to the {way}"))
    }

    fn move_names(&self, player: Player) -> Option<Vec<String>> {
        Some(self.topples(player).map(|(number, way, _)| format!("{number} {way}")).collect())
    }

    fn board(&self) -> Option<String> {
        Some(self.0.chars().map(|domino| format!("[{domino}]")).collect()).filter(|_| !self.0.is_empty())
    }

    /// A row never falls into two, so only its mirror image is merged with it.
    fn components(&self) -> Option<Vec<Self>> {
        let mirrored: Box<str> = self.0.chars().rev().collect();
        Some(vec![TopplingDominoes(mirrored.min(self.0.clone()))])
    }
}

impl Laws for TopplingDominoes {
    fn cell_count(&self) -> usize {
        self.0.len()
    }
}

impl fmt::Display for TopplingDominoes {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "toppling_dominoes(\"{}\")", self.0)
    }
}
