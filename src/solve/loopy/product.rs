//! The play of H - G as a graph, with what Left must remember to reach her aim.

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::arena::Arena;
use crate::budget::{Budget, Limit, Resource};
use crate::game::{Mark, Player};
use crate::kernel::Kind;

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

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Vertex {
    pub kind: Kind,
    /// The places of the source and of the target.
    pub places: [u32; 2],
    memory: u32,
}

/// Left has her aim in a play if one of its two highest priorities is even and above 0.
#[derive(Clone, Copy)]
pub struct Move {
    pub to: u32,
    /// Its number among the moves of its vertex, in the order of [`Turn::all`](crate::play::Turn::all).
    pub number: u32,
    pub priorities: [u32; 2],
}

pub struct Product {
    pub vertices: Vec<Vertex>,
    pub moves: Vec<Move>,
    /// Where the moves of each vertex start, and where the last ones end.
    starts: Vec<usize>,
}

/// With this many vertices made, those of one kind get no moves: that player is taken to have lost there.
#[derive(Clone, Copy)]
pub struct Horizon {
    pub vertices: usize,
    pub kind: Kind,
    /// Whether Left must answer an option with that of the same number in the other game, where there is one.
    pub mirrors: bool,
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

/// A mark as a priority that is even where Left wins it.
fn for_left(side: usize, mark: Mark) -> u32 {
    let priority = mark.priority(Player::Left);
    if side == 0 && priority > 0 { priority + 1 } else { priority }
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

/// The memory and the priorities after a move on `side` to these marks. Between two unlabelled loops both games
/// must be moved in for ever, so Left remembers which one is due. Beside a labelled loop, an unlabelled one never helps.
fn survival(due: u32, side: usize, marks: [Mark; 2]) -> (u32, [u32; 2]) {
    let mut priorities = [0; 2];
    match marks {
        [Mark::Draw, Mark::Draw] if due as usize == side => return (1 - due, [2, 0]),
        [Mark::Draw, Mark::Draw] => return (due, priorities),
        _ if marks[side] == Mark::Draw => {}
        _ => priorities[side] = for_left(side, marks[side]),
    }
    (0, priorities)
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
    pub fn new(arena: &Arena, goals: &[(Kind, [u32; 2])], aim: Aim, budget: &Budget) -> Result<Product, Limit> {
        Product::up_to(None, arena, goals, aim, budget)
    }

    pub fn up_to(
        horizon: Option<Horizon>,
        arena: &Arena,
        goals: &[(Kind, [u32; 2])],
        aim: Aim,
        budget: &Budget,
    ) -> Result<Product, Limit> {
        let (mut numbers, mut vertices) = (Numbers::new(arena.places.len()), Vec::new());
        for &(kind, places) in goals {
            numbers.of(Vertex { kind, places, memory: 0 }, &mut vertices);
        }
        let (mut product, mut records) =
            (Product { vertices, moves: Vec::new(), starts: vec![0] }, Records::new(arena));
        let is_copycat =
            |vertex: &Vertex| aim == Aim::Survive && vertex.kind == Kind::Arrow && vertex.places[0] == vertex.places[1];
        let (mut afters, mut mirrored) = (Vec::new(), FxHashMap::default());
        while let Some(&vertex) = product.vertices.get(product.starts.len() - 1) {
            let kind = if vertex.kind == Kind::Arrow { Kind::Cross } else { Kind::Arrow };
            let is_beyond =
                horizon.is_some_and(|horizon| product.vertices.len() > horizon.vertices && vertex.kind == horizon.kind);
            for owner in Player::BOTH.into_iter().filter(|_| !is_copycat(&vertex) && !is_beyond) {
                let side = usize::from((vertex.kind == Kind::Cross) == (owner == Player::Left));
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
            if let Some(&copy) = afters.iter().find(|(_, after, _)| is_copycat(after)) {
                afters = vec![copy];
            } else if let Some(&copy) =
                mirrored.get(&(product.starts.len() as u32 - 1)).and_then(|&reply| afters.get(reply))
            {
                afters = vec![copy];
            }
            for (number, after, priorities) in afters.drain(..) {
                let to = numbers.of(after, &mut product.vertices);
                product.moves.push(Move { to, number, priorities });
                if vertex.kind == Kind::Arrow && horizon.is_some_and(|horizon| horizon.mirrors) {
                    mirrored.extend(mirror(arena, vertex, number as usize, after).map(|reply| (to, reply)));
                }
            }
            u32::try_from(product.moves.len()).map_err(|_| Limit::NumberTooLarge)?;
            product.starts.push(product.moves.len());
        }
        Ok(product)
    }

    /// The places in `moves` of a vertex's moves.
    pub fn moves_of(&self, vertex: u32) -> std::ops::Range<usize> {
        self.starts[vertex as usize]..self.starts[vertex as usize + 1]
    }

    pub fn mover(&self, vertex: u32) -> Player {
        if self.vertices[vertex as usize].kind == Kind::Cross { Player::Left } else { Player::Right }
    }
}
