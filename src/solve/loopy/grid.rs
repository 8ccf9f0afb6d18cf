//! The play between all pairs of positions of two games, for Left's survival. No move is stored.

use rustc_hash::FxHashMap;

use super::arena::{Arena, Place};
use super::bits::{Bits, WORD};
use super::graph::{Graph, Move, Vertex, other_kind, side_of, survival};
use crate::trusted::game::{Mark, Player};
use crate::trusted::kernel::Kind;

/// A strategy needs four bytes for each vertex.
const MOST_VERTICES: usize = 1 << 27;

/// How many times over the pairs are looked at, in sifting out those where Left cannot copy.
const MOST_SIFTING: usize = 8;

/// A position of one of the two games. Positions are numbered from that game's root.
pub struct Line {
    place: u32,
    pub mark: Mark,
    options: [Vec<u32>; 2],
    /// For each player, the positions that have this one as an option, and its index there.
    pub parents: [Vec<(u32, u32)>; 2],
}

/// Each memory and kind has a plane of vertices, with a row for each source and a column for each target.
pub struct Grid {
    pub lines: [Vec<Line>; 2],
    /// The numbers of rows and of columns, up to whole words.
    pub padded: [usize; 2],
    pub memories: u32,
}

fn lines(arena: &Arena, root: u32) -> Vec<Line> {
    let (places, reached) = arena.reached_from(&[root], |place| place);
    let line = |(place, reached): (u32, Place)| Line {
        place,
        mark: reached.mark,
        options: reached.options,
        parents: [Vec::new(), Vec::new()],
    };
    let mut lines: Vec<Line> = places.into_iter().zip(reached.places).map(line).collect();
    for parent in 0..lines.len() {
        for owner in 0..2 {
            for (index, option) in (0..).zip(lines[parent].options[owner].clone()) {
                lines[option as usize].parents[owner].push((parent as u32, index));
            }
        }
    }
    lines
}

impl Grid {
    /// The play between the arena's two roots, unless it is too large.
    pub fn new(arena: &Arena) -> Option<Grid> {
        let lines = [0, 1].map(|side| lines(arena, arena.roots[side]));
        let padded = lines.each_ref().map(|lines| lines.len().next_multiple_of(WORD));
        let memories = 1 + u32::from(lines.iter().all(|lines| lines.iter().any(|line| line.mark == Mark::Draw)));
        let size = padded[0].saturating_mul(padded[1]).saturating_mul(2 * memories as usize);
        (size <= MOST_VERTICES).then_some(Grid { lines, padded, memories })
    }

    pub fn size(&self) -> usize {
        2 * self.memories as usize * self.plane_words() * WORD
    }

    pub fn plane_words(&self) -> usize {
        self.padded[0] * self.padded[1] / WORD
    }

    /// The place of a plane's first word.
    #[inline]
    pub fn plane_start(&self, memory: u32, kind: Kind) -> usize {
        (2 * memory as usize + kind as usize) * self.plane_words()
    }

    /// All but the padding.
    pub fn vertices(&self) -> Bits {
        let mut plane = Bits::of(self.lines[1].len(), |_| true).0.repeat(self.lines[0].len());
        plane.resize(self.plane_words(), 0);
        Bits(plane.repeat(2 * self.memories as usize))
    }

    pub fn copycats(&self) -> impl Iterator<Item = u32> {
        let targets: FxHashMap<u32, u32> = self.lines[1].iter().map(|line| line.place).zip(0..).collect();
        let pairs =
            (0..).zip(&self.lines[0]).filter_map(move |(source, line)| Some([source, *targets.get(&line.place)?]));
        pairs.flat_map(move |pair| (0..self.memories).map(move |memory| self.number(memory, Kind::Arrow, pair)))
    }

    pub fn pairs(&self) -> usize {
        self.lines[0].len() * self.lines[1].len()
    }

    pub fn root(&self, kind: Kind) -> u32 {
        self.number(0, kind, [0, 0])
    }

    #[inline]
    fn number(&self, memory: u32, kind: Kind, [source, target]: [u32; 2]) -> u32 {
        (self.plane_start(memory, kind) * WORD) as u32 + source * self.padded[1] as u32 + target
    }

    /// A vertex's memory, kind and positions.
    #[inline]
    fn parts(&self, vertex: u32) -> (u32, Kind, [u32; 2], [&Line; 2]) {
        let [rows, columns] = self.padded.map(|count| count as u32);
        let (plane, at) = (vertex / columns / rows, [vertex / columns % rows, vertex % columns]);
        let kind = if plane % 2 == Kind::Cross as u32 { Kind::Cross } else { Kind::Arrow };
        (plane / 2, kind, at, [0, 1].map(|side| &self.lines[side][at[side] as usize]))
    }

    #[inline]
    pub fn entering(&self, vertex: u32, mut visit: impl FnMut(Move)) {
        let (memory, kind, at, lines) = self.parts(vertex);
        let (kind, marks) = (other_kind(kind), lines.map(|line| line.mark));
        for owner in Player::BOTH {
            let side = side_of(kind, owner);
            // Left's options are numbered first, and are in the other game.
            let first = if owner == Player::Left { 0 } else { lines[1 - side].options[0].len() as u32 };
            for earlier in 0..self.memories {
                let ((later, priorities), mut before, mut above) = (survival(earlier, side, marks), at, lines);
                for &(parent, index) in lines[side].parents[owner as usize].iter().filter(|_| later == memory) {
                    (before[side], above[side]) = (parent, &self.lines[side][parent as usize]);
                    if !is_copycat(kind, above) {
                        visit(Move { other: self.number(earlier, kind, before), number: first + index, priorities });
                    }
                }
            }
        }
    }

    /// The places of the pairs from which Left can answer every move in the other game, for as long as was looked.
    /// Between a game and a variant of it they are few. It is `None` if there are more than `most`.
    pub fn copying_pairs(&self, most: usize) -> Option<Vec<[u32; 2]>> {
        let [sources, targets] = &self.lines;
        let cell = |source: u32, target: u32| source as usize * targets.len() + target as usize;
        // The furthest positions go first, so that a failure travels a long way in one pass.
        let rows = (0..sources.len() as u32).rev();
        let mut pairs: Vec<[u32; 2]> =
            rows.flat_map(|source| (0..targets.len() as u32).map(move |target| [source, target])).collect();
        let (mut copies, mut looked_at) = (vec![true; pairs.len()], 0);
        while looked_at < MOST_SIFTING * self.pairs() {
            let before = pairs.len();
            pairs.retain(|&[source, target]| {
                let ([lower_left, lower_right], [upper_left, upper_right]) =
                    (&sources[source as usize].options, &targets[target as usize].options);
                let holds = lower_left.iter().all(|&low| upper_left.iter().any(|&high| copies[cell(low, high)]))
                    && upper_right.iter().all(|&high| lower_right.iter().any(|&low| copies[cell(low, high)]));
                copies[cell(source, target)] = holds;
                holds
            });
            if pairs.len() == before {
                break;
            }
            looked_at += before;
        }
        let places = |[source, target]: [u32; 2]| [sources[source as usize].place, targets[target as usize].place];
        (pairs.len() <= most).then(|| pairs.into_iter().map(places).collect())
    }
}

/// Right has no move against the copycat.
fn is_copycat(kind: Kind, [source, target]: [&Line; 2]) -> bool {
    kind == Kind::Arrow && source.place == target.place
}

impl Graph for Grid {
    fn vertex(&self, number: u32) -> Vertex {
        let (memory, kind, _, lines) = self.parts(number);
        Vertex { kind, places: lines.map(|line| line.place), memory }
    }

    #[inline]
    fn leaving(&self, vertex: u32, mut visit: impl FnMut(Move)) {
        let (memory, kind, at, lines) = self.parts(vertex);
        if is_copycat(kind, lines) {
            return;
        }
        let mut number = 0;
        for owner in Player::BOTH {
            let (side, mut after, mut marks) = (side_of(kind, owner), at, lines.map(|line| line.mark));
            for &option in &lines[side].options[owner as usize] {
                (after[side], marks[side]) = (option, self.lines[side][option as usize].mark);
                let (memory, priorities) = survival(memory, side, marks);
                visit(Move { other: self.number(memory, other_kind(kind), after), number, priorities });
                number += 1;
            }
        }
    }
}
