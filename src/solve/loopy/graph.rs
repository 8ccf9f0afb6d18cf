//! The play of H - G as a graph with priorities, however it is stored.

use crate::trusted::game::{Mark, Player};
use crate::trusted::kernel::Kind;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Vertex {
    pub kind: Kind,
    /// The places of the source and of the target.
    pub places: [u32; 2],
    /// What Left must remember to reach her aim.
    pub memory: u32,
}

/// Left has her aim in a play if one of its two highest priorities is even and above 0.
#[derive(Clone, Copy)]
pub struct Move {
    /// The vertex at its other end.
    pub other: u32,
    /// Its number among the moves of its vertex, in the order of [`Turn::all`](crate::strategy::Turn::all).
    pub number: u32,
    pub priorities: [u32; 2],
}

pub trait Graph {
    fn vertex(&self, number: u32) -> Vertex;

    fn leaving(&self, vertex: u32, visit: impl FnMut(Move));

    #[inline]
    fn mover(&self, vertex: u32) -> Player {
        if self.vertex(vertex).kind == Kind::Cross { Player::Left } else { Player::Right }
    }
}

/// Whether one of `owner`'s options is taken in the source (0) or the target (1), from a vertex of this kind.
pub fn side_of(kind: Kind, owner: Player) -> usize {
    usize::from((kind == Kind::Cross) == (owner == Player::Left))
}

pub fn other_kind(kind: Kind) -> Kind {
    if kind == Kind::Arrow { Kind::Cross } else { Kind::Arrow }
}

/// A mark as a priority that is even where Left wins it.
pub fn for_left(side: usize, mark: Mark) -> u32 {
    let priority = mark.priority(Player::Left);
    if side == 0 && priority > 0 { priority + 1 } else { priority }
}

/// The memory and the priorities after a move on `side` to these marks. Between two unlabelled loops both games
/// must be moved in for ever, so Left remembers which one is due. Beside a labelled loop, an unlabelled one never helps.
#[inline]
pub fn survival(due: u32, side: usize, marks: [Mark; 2]) -> (u32, [u32; 2]) {
    let mut priorities = [0; 2];
    match marks {
        [Mark::Draw, Mark::Draw] if due as usize == side => return (1 - due, [2, 0]),
        [Mark::Draw, Mark::Draw] => return (due, priorities),
        _ if marks[side] == Mark::Draw => {}
        _ => priorities[side] = for_left(side, marks[side]),
    }
    (0, priorities)
}
