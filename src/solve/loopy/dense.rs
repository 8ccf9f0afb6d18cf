//! Solves a grid, 64 vertices at a time.
//!
//! A move in the source leads from one row to another, whatever the target is, so it is an operation on whole rows.
//! A move in the target is the same on the transposed matrix.

use super::bits::{Bits, WORD, add_transposed, members};
use super::graph::{Graph, other_kind, side_of, survival};
use super::grid::Grid;
use super::parity::{Attractors, Goal, Subgame};
use crate::trusted::budget::{Budget, Resource};
use crate::trusted::game::{GameError, Mark, Player};
use crate::trusted::kernel::Kind;

/// Following one vertex back costs about as much as this many words of a pass over the grid.
const WORDS_PER_VERTEX: usize = 32;

pub struct Solver<'a> {
    grid: &'a Grid,
    /// For each side, its draws and its other positions, where there are any, each with a mark of that sort.
    sorts: [Vec<(Bits, Mark)>; 2],
    /// Where Left is to move and wins, the number of her move. It is empty if no strategy is wanted.
    pub choices: Vec<u32>,
    budget: &'a Budget,
}

/// One search for an attractor.
struct Search<'a> {
    player: Player,
    game: &'a Subgame<Bits>,
    goal: Goal<Bits>,
    /// What is not attracted yet.
    rest: Bits,
}

impl<'a> Solver<'a> {
    pub fn new(grid: &'a Grid, wants_strategy: bool, budget: &'a Budget) -> Self {
        let sorts = grid.lines.each_ref().map(|lines| {
            let like = |mark| Bits::of(lines.len(), |line| (lines[line].mark == Mark::Draw) == (mark == Mark::Draw));
            let sorts = [Mark::Draw, Mark::NONE].into_iter().map(|mark| (like(mark), mark));
            sorts.filter(|(positions, _)| positions.count() > 0).collect()
        });
        Solver { grid, sorts, choices: vec![0; if wants_strategy { grid.size() } else { 0 }], budget }
    }

    /// How many words a line of this side has.
    fn width(&self, side: usize) -> usize {
        self.grid.padded[1 - side] / WORD
    }

    fn transposed(&self, set: &Bits) -> Bits {
        let (mut columns, words) = (vec![0; set.0.len()], self.grid.plane_words());
        let planes = set.0.chunks_exact(words).zip(columns.chunks_exact_mut(words));
        for (plane, columns) in planes {
            add_transposed(plane, self.width(0), columns);
        }
        Bits(columns)
    }

    /// The moves into a line on `side`, from vertices of this memory and kind. They are of two sorts, by the mark of
    /// the other game: each comes with those positions, its priorities, and the place of the words that it enters.
    fn arrivals(
        &self,
        (memory, kind): (u32, Kind),
        side: usize,
        line: usize,
    ) -> impl Iterator<Item = (&Bits, [u32; 2], usize)> {
        self.sorts[1 - side].iter().map(move |&(ref positions, mark)| {
            let mut marks = [mark; 2];
            marks[side] = self.grid.lines[side][line].mark;
            let (later, priorities) = survival(memory, side, marks);
            (positions, priorities, self.grid.plane_start(later, other_kind(kind)) + line * self.width(side))
        })
    }

    /// The vertices of one plane that have a move of use to their player: one that the search wants, or one that escapes it.
    /// `whole` is the subgame and `rest` what is not attracted, each by rows and by columns.
    fn with_useful_move(&self, search: &Search, plane: (u32, Kind), whole: [&Bits; 2], rest: [&Bits; 2]) -> Vec<u64> {
        let is_own = (plane.1 == Kind::Cross) == (search.player == Player::Left);
        let mut found = [(); 2].map(|()| vec![0; self.grid.plane_words()]);
        for owner in Player::BOTH {
            let side = side_of(plane.1, owner);
            let (width, mut useful) = (self.width(side), vec![0; self.width(side)]);
            for (number, line) in self.grid.lines[side].iter().enumerate() {
                useful.fill(0);
                for (positions, priorities, start) in self.arrivals(plane, side, number) {
                    let every = |is_so: bool| if is_so && search.game.allows(priorities) { u64::MAX } else { 0 };
                    let is_wanted = search.goal.wants(priorities);
                    let (to_attracted, to_rest) = (every(is_own), every(is_own == is_wanted));
                    let entered = whole[side].0[start..start + width].iter().zip(&rest[side].0[start..start + width]);
                    for ((useful, positions), (whole, rest)) in useful.iter_mut().zip(&positions.0).zip(entered) {
                        *useful |= positions & (whole & !rest & to_attracted | rest & to_rest);
                    }
                }
                for &(parent, _) in &line.parents[owner as usize] {
                    let words = &mut found[side][parent as usize * width..][..width];
                    for (word, useful) in words.iter_mut().zip(&useful) {
                        *word |= useful;
                    }
                }
            }
        }
        let [mut rows, columns] = found;
        add_transposed(&columns, self.width(1), &mut rows);
        rows
    }

    /// Looks at every vertex once.
    fn pass(&mut self, search: &mut Search, columns: &Bits) -> Result<(), GameError> {
        for kind in [Kind::Arrow, Kind::Cross] {
            self.budget.spend(Resource::Search, (search.rest.0.len() / WORDS_PER_VERTEX) as u64)?;
            let (words, mut rest_columns) = (self.grid.plane_words(), vec![0; columns.0.len()]);
            for start in (0..self.grid.memories).map(|memory| self.grid.plane_start(memory, other_kind(kind))) {
                add_transposed(
                    &search.rest.0[start..start + words],
                    self.width(0),
                    &mut rest_columns[start..start + words],
                );
            }
            let (rest_columns, is_own) = (Bits(rest_columns), (kind == Kind::Cross) == (search.player == Player::Left));
            for memory in 0..self.grid.memories {
                let (whole, rest) = ([&search.game.vertices, columns], [&search.rest, &rest_columns]);
                let (mut new, start) =
                    (self.with_useful_move(search, (memory, kind), whole, rest), self.grid.plane_start(memory, kind));
                for (new, rest) in new.iter_mut().zip(&mut search.rest.0[start..]) {
                    *new = *rest & if is_own { *new } else { !*new };
                    *rest &= !*new;
                }
                if is_own && search.player == Player::Left && !self.choices.is_empty() {
                    for vertex in members(&new, (start * WORD) as u32) {
                        self.choose(search, vertex);
                    }
                }
            }
        }
        Ok(())
    }

    /// The number of a move that is wanted or leads to an attracted vertex, or else of one that escapes.
    fn first_move(&self, search: &Search, vertex: u32, escapes: bool) -> Option<u32> {
        let mut found = None;
        self.grid.leaving(vertex, |turn| {
            let is_open = search.game.allows(turn.priorities) && search.game.vertices.has(turn.other);
            if is_open && escapes == (search.rest.has(turn.other) && !search.goal.wants(turn.priorities)) {
                found = found.or(Some(turn.number));
            }
        });
        found
    }

    fn choose(&mut self, search: &Search, vertex: u32) {
        self.choices[vertex as usize] = self.first_move(search, vertex, false).expect("it has just been attracted");
    }

    /// Follows newly attracted vertices back one at a time, and says whether that ended before there were `most`.
    fn follow(&mut self, search: &mut Search, mut pending: Vec<u32>, most: usize) -> Result<bool, GameError> {
        let grid = self.grid;
        while !pending.is_empty() && pending.len() < most {
            self.budget.spend(Resource::Search, pending.len() as u64)?;
            for vertex in std::mem::take(&mut pending) {
                grid.entering(vertex, |turn| {
                    let is_own = grid.mover(turn.other) == search.player;
                    if search.rest.has(turn.other)
                        && search.game.allows(turn.priorities)
                        && (is_own || self.first_move(search, turn.other, true).is_none())
                    {
                        search.rest.remove(turn.other);
                        pending.push(turn.other);
                        if let Some(choice) = self.choices.get_mut(turn.other as usize) {
                            *choice = turn.number;
                        }
                    }
                });
            }
        }
        Ok(pending.is_empty())
    }
}

impl Attractors for Solver<'_> {
    type Set = Bits;

    fn is_empty(set: &Bits) -> bool {
        set.0.iter().all(|&word| word == 0)
    }

    fn add(set: &mut Bits, more: Bits) {
        set.0.resize(set.0.len().max(more.0.len()), 0);
        for (word, more) in set.0.iter_mut().zip(more.0) {
            *word |= more;
        }
    }

    /// A pass takes the same time however little it attracts, so a thin front is followed vertex by vertex.
    fn attract(&mut self, player: Player, game: &Subgame<Bits>, goal: Goal<Bits>) -> Result<[Bits; 2], GameError> {
        let (mut rest, most) = (game.vertices.clone(), game.vertices.0.len() / WORDS_PER_VERTEX);
        let mut front = None;
        match &goal {
            Goal::Reach(targets) => (rest, front) = (rest.without(targets), Some(targets.clone())),
            Goal::Block if player == Player::Left => self.grid.copycats().for_each(|vertex| rest.remove(vertex)),
            Goal::Block | Goal::Pass(..) => {}
        }
        let (mut search, mut columns) = (Search { player, game, goal, rest }, None);
        loop {
            if let Some(front) = front.filter(|front| front.count() < most)
                && self.follow(&mut search, members(&front.0, 0).collect(), most)?
            {
                return Ok([game.vertices.without(&search.rest), search.rest]);
            }
            let before = search.rest.clone();
            let columns = columns.get_or_insert_with(|| self.transposed(&game.vertices));
            self.pass(&mut search, columns)?;
            front = Some(before.without(&search.rest));
        }
    }

    fn highest(&mut self, game: &Subgame<Bits>) -> [u32; 2] {
        let (whole, mut highest) = ([&game.vertices, &self.transposed(&game.vertices)], [0; 2]);
        for plane in (0..self.grid.memories).flat_map(|memory| [(memory, Kind::Arrow), (memory, Kind::Cross)]) {
            for owner in Player::BOTH {
                let side = side_of(plane.1, owner);
                let (width, words) = (self.width(side), &whole[side].0);
                for (number, line) in self.grid.lines[side].iter().enumerate() {
                    for (positions, priorities, start) in self.arrivals(plane, side, number) {
                        let is_made_from = |&(parent, _): &(u32, u32)| {
                            let from = &words[self.grid.plane_start(plane.0, plane.1) + parent as usize * width..];
                            positions.0.iter().zip(from).zip(&words[start..]).any(|((a, b), c)| a & b & c != 0)
                        };
                        let raised = [0, 1].map(|side| priorities[side].max(highest[side]));
                        if raised != highest
                            && game.allows(priorities)
                            && line.parents[owner as usize].iter().any(is_made_from)
                        {
                            highest = raised;
                        }
                    }
                }
            }
        }
        highest
    }
}
