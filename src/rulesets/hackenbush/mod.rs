//! Hackenbush: a player cuts an edge of her own or a neutral one, and whatever no longer reaches the ground falls.

mod picture;

use std::fmt;

use self::picture::Picture;
use super::grid::BoardError;
use super::{Constructor, Laws, Ruleset};
use crate::trusted::game::Player;

/// The text of a [`Picture`], with its edges in capitals.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Hackenbush(Box<str>);

impl Hackenbush {
    pub fn constructors() -> Vec<Constructor> {
        let usage = "its edges from the ground up, as in (\"LRE\") or, with branches, (\"L(L;RL)\")";
        vec![Constructor::board("hackenbush", usage, Hackenbush::parse)]
    }

    pub fn parse(text: &str) -> Result<Self, BoardError> {
        Picture::parse(text)?;
        let follows_colon = [false].into_iter().chain(text.chars().map(|letter| letter == ':'));
        let capital = |(letter, is_name): (char, bool)| if is_name { letter } else { letter.to_ascii_uppercase() };
        Ok(Hackenbush(text.chars().zip(follows_colon).map(capital).collect()))
    }

    /// Whether it has no branch and no cycle.
    fn is_stalk(&self) -> bool {
        !self.0.contains(['(', ';', ':'])
    }

    fn picture(&self) -> Picture {
        Picture::parse(&self.0).expect("it has been read before, or written from a picture")
    }

    /// The places of the edges that the player may cut, in the order of the text.
    fn cuts(&self, player: Player) -> Vec<usize> {
        let own = if player == Player::Left { 'L' } else { 'R' };
        let edges = self.picture().edges.into_iter().enumerate();
        edges.filter(|(_, edge)| [own, 'E'].contains(&edge.colour)).map(|(place, _)| place).collect()
    }
}

impl Ruleset for Hackenbush {
    fn moves(&self, player: Player) -> Vec<Self> {
        let cuts = self.cuts(player).into_iter();
        if self.is_stalk() {
            return cuts.map(|height| Hackenbush(self.0[..height].into())).collect();
        }
        let picture = self.picture();
        cuts.map(|edge| Hackenbush(picture.text_without(edge).into())).collect()
    }

    fn count_moves(&self, player: Player) -> usize {
        self.cuts(player).len()
    }

    fn describe_move(&self, player: Player, index: usize) -> Option<String> {
        let number = self.cuts(player).get(index)? + 1;
        Some(format!("cut edge {number}{}", if self.is_stalk() { " from the ground" } else { "" }))
    }

    fn move_names(&self, player: Player) -> Option<Vec<String>> {
        Some(self.cuts(player).iter().map(|edge| format!("edge {}", edge + 1)).collect())
    }

    fn board(&self) -> Option<String> {
        Some(match self.is_stalk() {
            true => self.0.chars().fold("ground".to_owned(), |string, edge| format!("{string} -{edge}- o")),
            false => self.picture().draw(),
        })
    }

    /// The parts that meet only at the ground.
    fn components(&self) -> Option<Vec<Self>> {
        (!self.is_stalk()).then(|| self.picture().parts().into_iter().map(|part| Hackenbush(part.into())).collect())
    }
}

impl Laws for Hackenbush {
    fn cell_count(&self) -> usize {
        // Each option of a picture is written out afresh, which costs far more than a copy.
        if self.is_stalk() { 0 } else { 16 * self.0.len() }
    }
}

impl fmt::Display for Hackenbush {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "hackenbush(\"{}\")", self.0)
    }
}
