//! Col and Snort: a player colours a free vertex of a graph. In Col it may not touch her own colour, and in Snort it may
//! not touch her opponent's.

use std::fmt;
use std::sync::Arc;

use super::graph::Graph;
use super::grid::{BoardError, MOST_CELLS};
use super::{Constructor, Laws, Ruleset};
use crate::trusted::game::Player;

/// `L` is a free vertex that touches Left's colour already, and `R` one that touches Right's.
const ALPHABET: &str = ".LRXO#";
const TINTS: [u8; 2] = *b"LR";
const COLOURS: [u8; 2] = *b"XO";

/// A part is numbered from each of this many of its vertices, and the least result is kept.
const STARTS_TRIED: usize = 4;

#[derive(Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Colouring {
    is_snort: bool,
    vertices: Box<[u8]>,
    graph: Arc<Graph>,
}

impl Colouring {
    pub fn constructors() -> Vec<Constructor> {
        let usage = "its vertices and edges, as in (\"L..R: path\"), (\"....: cycle\") or (\"...: 0-1 0-2\")";
        let named = |name, is_snort| Constructor::board(name, usage, move |text| Colouring::parse(text, is_snort));
        vec![named("col", false), named("snort", true)]
    }

    /// Without a colon, the vertices are the cells of a board, and each touches those beside it.
    pub fn parse(text: &str, is_snort: bool) -> Result<Self, BoardError> {
        let (letters, edges) =
            text.split_once(':').map_or((text, None), |(letters, edges)| (letters.trim_end(), Some(edges)));
        let is_known =
            |letter: char| ALPHABET.contains(letter.to_ascii_uppercase()) || letter == '|' && edges.is_none();
        if let Some((offset, cell)) = letters.char_indices().find(|&(_, letter)| !is_known(letter)) {
            return Err(BoardError::UnknownCell { cell, offset, alphabet: ALPHABET });
        }
        let rows: Vec<&str> = letters.split('|').collect();
        let (vertices, width) = (rows.concat().to_ascii_uppercase().into_bytes(), rows[0].len());
        if let Some(row) = rows.iter().position(|row| row.len() != width) {
            return Err(BoardError::Ragged { row, length: rows[row].len(), expected: width });
        } else if vertices.len() > MOST_CELLS {
            return Err(BoardError::TooLarge);
        }
        let across = (1..vertices.len()).filter(|cell| cell % width != 0).map(|cell| [cell - 1, cell]);
        let down = (width..vertices.len()).map(|cell| [cell - width, cell]);
        let graph = match edges {
            Some(edges) => Graph::parse(edges, vertices.len())?,
            None => Graph::new(vertices.len(), across.chain(down)),
        };
        Ok(Colouring { is_snort, vertices: vertices.into(), graph: Arc::new(graph) })
    }

    fn touches(&self, vertex: usize, player: Player) -> bool {
        let is_coloured = |&next: &usize| self.vertices[next] == COLOURS[player as usize];
        self.vertices[vertex] == TINTS[player as usize] || self.graph.neighbours(vertex).iter().any(is_coloured)
    }

    fn may_colour(&self, vertex: usize, player: Player) -> bool {
        let forbidden = if self.is_snort { player.opponent() } else { player };
        matches!(self.vertices[vertex], b'.' | b'L' | b'R') && !self.touches(vertex, forbidden)
    }

    fn places(&self, player: Player) -> impl Iterator<Item = usize> {
        (0..self.vertices.len()).filter(move |&vertex| self.may_colour(vertex, player))
    }

    /// Whether colouring one end of an edge can ever stop somebody at the other.
    fn matters(&self, [first, second]: [usize; 2]) -> bool {
        let hindered = |player: Player| if self.is_snort { player.opponent() } else { player };
        Player::BOTH
            .into_iter()
            .any(|player| self.may_colour(first, player) && self.may_colour(second, hindered(player)))
    }
}

impl Ruleset for Colouring {
    fn moves(&self, player: Player) -> Vec<Self> {
        let after = |vertex: usize| {
            let mut after = self.clone();
            after.vertices[vertex] = COLOURS[player as usize];
            after
        };
        self.places(player).map(after).collect()
    }

    fn count_moves(&self, player: Player) -> usize {
        self.places(player).count()
    }

    fn describe_move(&self, player: Player, index: usize) -> Option<String> {
        Some(format!("colour vertex {}", self.places(player).nth(index)?))
    }

    fn move_names(&self, player: Player) -> Option<Vec<String>> {
        Some(self.places(player).map(|vertex| vertex.to_string()).collect())
    }

    fn board(&self) -> Option<String> {
        let vertices: Vec<String> = self
            .vertices
            .iter()
            .enumerate()
            .map(|(number, &vertex)| format!("{number}{}", char::from(vertex)))
            .collect();
        Some(format!("vertices {}\nedges {}", vertices.join(" "), self.graph).trim_end().to_owned())
    }

    /// The connected parts of what can still be coloured, with tints in place of the coloured vertices.
    fn components(&self) -> Option<Vec<Self>> {
        let graph = Graph::new(self.vertices.len(), self.graph.edges().filter(|&edge| self.matters(edge)));
        let letter = |&vertex: &usize| {
            let touched = Player::BOTH.into_iter().find(|&player| self.touches(vertex, player));
            touched.map_or(b'.', |player| TINTS[player as usize])
        };
        let numbered_from = |&start: &usize| {
            let order = graph.connected_to(start);
            Colouring { vertices: order.iter().map(letter).collect(), graph: Arc::new(graph.on(&order)), ..*self }
        };
        let (mut parts, mut is_placed) = (Vec::new(), vec![false; self.vertices.len()]);
        for vertex in Player::BOTH.into_iter().flat_map(|player| self.places(player)) {
            if !is_placed[vertex] {
                let mut members = graph.connected_to(vertex);
                members.iter().for_each(|&member| is_placed[member] = true);
                members.sort_by_key(|member| (graph.neighbours(*member).len(), letter(member)));
                parts.extend(members.iter().take(STARTS_TRIED).map(numbered_from).min());
            }
        }
        Some(parts)
    }
}

impl Laws for Colouring {
    fn cell_count(&self) -> usize {
        self.vertices.len()
    }
}

impl fmt::Display for Colouring {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let text = format!("{}: {}", String::from_utf8_lossy(&self.vertices), self.graph);
        write!(f, "{}(\"{}\")", if self.is_snort { "snort" } else { "col" }, text.trim_end())
    }
}
