//! The part of the play of H - G that can be reached, as a stored graph.

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::arena::Arena;
use super::graph::{Graph, Move, Vertex, for_left, other_kind, side_of, survival};
use crate::trusted::budget::{Budget, Limit, Resource};
use crate::trusted::cycles::Successors;
use crate::trusted::game::{GameError, Player};
use crate::trusted::kernel::Kind;

const MOST_PLACES_IN_ROWS: usize = 5_000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Aim {
    /// What a proof does: Left wins one of the games that are moved in for ever, under both readings.
    Survive,
    /// The same, with no move left out for being needless.
    SurviveEveryWay,
    /// Left wins each game that is moved in for ever. No loop may be unlabelled.
    Win,
}

pub struct Product {
    vertices: Vec<Vertex>,
    moves: Vec<Move>,
    /// Where the moves of each vertex start, and where the last ones end.
    starts: Vec<usize>,
    /// The places in `moves` of those into each vertex, and the vertex that each move is made from.
    entering: Successors,
    origins: Vec<u32>,
}

/// With this many vertices made, those of one kind get no moves: that player is taken to have lost there.
#[derive(Clone, Copy)]
pub struct Horizon<'a> {
    pub vertices: usize,
    pub kind: Kind,
    pub replies: Replies<'a>,
}

/// The moves that Left is allowed.
#[derive(Clone, Copy)]
pub enum Replies<'a> {
    All,
    /// The option of the same number in the other game, where there is one.
    Mirrored,
    /// Those to these pairs of places.
    Within(&'a FxHashSet<[u32; 2]>),
    /// All, until she reaches such a pair of places, where she is known to win.
    Until(&'a dyn Fn([u32; 2]) -> bool),
}

/// The number of each vertex. Looking one up is most of the work, so a small arena has a table for them all.
enum Numbers {
    /// For each memory, kind and source, a row with 1 more than the number of each target, made when first needed.
    Rows(usize, Vec<Vec<u32>>),
    Hashed(FxHashMap<Vertex, u32>),
}

impl Numbers {
    fn new(places: usize) -> Numbers {
        if places <= MOST_PLACES_IN_ROWS {
            Numbers::Rows(places, Vec::new())
        } else {
            Numbers::Hashed(FxHashMap::default())
        }
    }

    fn of(&mut self, vertex: Vertex, vertices: &mut Vec<Vertex>) -> u32 {
        let slot = match self {
            Numbers::Hashed(numbers) => numbers.entry(vertex).or_default(),
            Numbers::Rows(places, rows) => {
                let row = (2 * vertex.memory as usize + vertex.kind as usize) * *places + vertex.places[0] as usize;
                rows.resize(rows.len().max(row + 1), Vec::new());
                rows[row].resize(*places, 0);
                &mut rows[row][vertex.places[1] as usize]
            }
        };
        if *slot == 0 {
            vertices.push(vertex);
            *slot = vertices.len() as u32;
        }
        *slot - 1
    }
}

/// A priority that is bad for Left, in the source (0) or the target (1). A higher one there makes up for it.
type Debt = (usize, u32);

/// Orders of the debts, with those made up for longest ago first. They turn "both games" into one parity condition.
struct Records {
    orders: IndexSet<Vec<Debt>, FxBuildHasher>,
    known: FxHashMap<(u32, Debt), (u32, u32)>,
}

impl Records {
    fn new(arena: &Arena) -> Records {
        let passed = arena.places.iter().flat_map(|place| [0, 1].map(|side| (side, for_left(side, place.mark))));
        let debts: IndexSet<Debt, FxBuildHasher> = passed.filter(|debt| debt.1 % 2 == 1).collect();
        Records { orders: [debts.into_iter().collect()].into_iter().collect(), known: FxHashMap::default() }
    }

    /// The next order and the priority of the move.
    fn pass(&mut self, order: u32, passed @ (side, priority): Debt) -> (u32, u32) {
        *self.known.entry((order, passed)).or_insert_with(|| {
            let debts = &self.orders[order as usize];
            let is_paid = |debt: &Debt| debt.0 == side && debt.1 < priority;
            let height = |place: Option<usize>| place.map_or(0, |place| 2 * (debts.len() - place) as u32);
            let priority = (height(debts.iter().position(is_paid)) + 2)
                .max(height(debts.iter().position(|&debt| debt == passed)) + 1);
            let (paid, open): (Vec<Debt>, Vec<Debt>) = debts.iter().partition(|debt| is_paid(debt));
            (self.orders.insert_full([open, paid].concat()).0 as u32, priority)
        })
    }
}

/// The number of Left's move that copies Right's move of this number, from `before` to `after`.
fn mirror(arena: &Arena, before: Vertex, number: usize, after: Vertex) -> Option<usize> {
    let count = |place, owner| arena.options(place, owner).len();
    let [source, target] = after.places;
    match number.checked_sub(count(before.places[0], Player::Left)) {
        None => (number < count(target, Player::Left)).then_some(number),
        Some(index) => (index < count(source, Player::Right)).then(|| count(target, Player::Left) + index),
    }
}

impl Product {
    /// The first vertices are the distinct `goals`, in order.
    pub fn new(arena: &Arena, goals: &[(Kind, [u32; 2])], aim: Aim, budget: &Budget) -> Result<Product, GameError> {
        Product::up_to(None, arena, goals, aim, budget)
    }

    pub fn up_to(
        horizon: Option<Horizon>,
        arena: &Arena,
        goals: &[(Kind, [u32; 2])],
        aim: Aim,
        budget: &Budget,
    ) -> Result<Product, GameError> {
        let (mut numbers, mut vertices) = (Numbers::new(arena.places.len()), Vec::new());
        for &(kind, places) in goals {
            numbers.of(Vertex { kind, places, memory: 0 }, &mut vertices);
        }
        let (mut moves, mut starts, mut origins) = (Vec::new(), vec![0], Vec::new());
        let (mut records, replies) = (Records::new(arena), horizon.map_or(Replies::All, |horizon| horizon.replies));
        let is_won = |&Vertex { kind, places, .. }: &Vertex| {
            let is_copycat = aim == Aim::Survive && places[0] == places[1];
            kind == Kind::Arrow && (is_copycat || matches!(replies, Replies::Until(is_won) if is_won(places)))
        };
        let (mut afters, mut mirrored) = (Vec::new(), FxHashMap::default());
        while let Some(&vertex) = vertices.get(starts.len() - 1) {
            let (from, kind) = (starts.len() as u32 - 1, other_kind(vertex.kind));
            let is_over = is_won(&vertex)
                || horizon.is_some_and(|horizon| vertices.len() > horizon.vertices && vertex.kind == horizon.kind);
            for owner in Player::BOTH.into_iter().filter(|_| !is_over) {
                let side = side_of(vertex.kind, owner);
                for &option in arena.options(vertex.places[side], owner) {
                    let mut places = vertex.places;
                    places[side] = option;
                    let marks = places.map(|place| arena.places[place as usize].mark);
                    let (memory, priorities) = if aim == Aim::Win {
                        let (order, priority) = records.pass(vertex.memory, (side, for_left(side, marks[side])));
                        (order, [priority, 0])
                    } else {
                        survival(vertex.memory, side, marks)
                    };
                    afters.push((afters.len() as u32, Vertex { kind, places, memory }, priorities));
                }
            }
            budget.spend(Resource::Search, 1 + afters.len() as u64)?;
            if let Some(&copy) = afters.iter().find(|(_, after, _)| is_won(after)) {
                afters = vec![copy];
            } else if let Some(&copy) = mirrored.get(&from).and_then(|&reply| afters.get(reply)) {
                afters = vec![copy];
            } else if let (Replies::Within(pairs), Kind::Cross) = (replies, vertex.kind) {
                afters.retain(|(_, after, _)| pairs.contains(&after.places));
            }
            for (number, after, priorities) in afters.drain(..) {
                let other = numbers.of(after, &mut vertices);
                moves.push(Move { other, number, priorities });
                origins.push(from);
                if let (Replies::Mirrored, Kind::Arrow) = (replies, vertex.kind)
                    && let Some(reply) = mirror(arena, vertex, number as usize, after)
                {
                    mirrored.insert(other, reply);
                }
            }
            u32::try_from(moves.len()).map_err(|_| Limit::NumberTooLarge)?;
            starts.push(moves.len());
        }
        let entering = Successors::new(vertices.len(), (0..).zip(&moves).map(|(place, turn)| (turn.other, place)));
        Ok(Product { vertices, moves, starts, entering, origins })
    }

    pub fn moves_of(&self, vertex: u32) -> &[Move] {
        &self.moves[self.starts[vertex as usize]..self.starts[vertex as usize + 1]]
    }

    pub fn moves_into(&self, vertex: u32) -> impl Iterator<Item = Move> {
        let places = self.entering.of(vertex as usize).iter();
        places.map(|&place| Move { other: self.origins[place as usize], ..self.moves[place as usize] })
    }

    pub fn size(&self) -> usize {
        self.vertices.len()
    }
}

impl Graph for Product {
    fn vertex(&self, number: u32) -> Vertex {
        self.vertices[number as usize]
    }

    fn leaving(&self, vertex: u32, visit: impl FnMut(Move)) {
        self.moves_of(vertex).iter().copied().for_each(visit);
    }
}
