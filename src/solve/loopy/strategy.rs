//! Whether Left has her aim in a loopy sequent, and how.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::arena::Arena;
use super::dense;
use super::graph::Graph;
use super::grid::Grid;
use super::parity::Attractors;
use super::product::{Aim, Horizon, Product, Replies};
use super::sparse::solve;
use crate::solve::Solver;
use crate::strategy::circuit::{Circuit, CircuitNode};
use crate::trusted::budget::Budget;
use crate::trusted::game::{GameError, Games, Player};
use crate::trusted::kernel::{Kind, Sequent, Term, TermId};

pub(super) const NEAR: usize = 20_000;

const MANY_PAIRS: usize = 100_000;

/// A copying strategy may take this many vertices for each position.
const COPYING_VERTICES: usize = 32;

/// A stored vertex costs about as much time as this many pairs of a grid.
const PAIRS_PER_VERTEX: usize = 64;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Wanted {
    Winner,
    /// A strategy, unless finding one takes all pairs of positions.
    SmallStrategy,
    Strategy,
}

/// A part of the play in which Left has her aim, with her choices.
enum Won {
    Stored(Product, Vec<u32>),
    Grid(Grid, Vec<u32>),
}

/// What comes of playing up to a horizon.
enum Attempt {
    /// With Left's choices, if she has her aim.
    Settled(Option<Won>),
    /// It depends on what lies beyond the horizon.
    Open,
}

impl Solver {
    /// Whether a sequent without atoms has a proof.
    pub(in crate::solve) fn survives(&mut self, games: &Games, goal: Sequent) -> Result<bool, GameError> {
        if let Some(&known) = self.survivals.get(&goal) {
            return Ok(known);
        }
        let arena = Arena::new(games, &[goal.source, goal.target], Some(self))?;
        let survives = won(&arena, goal.kind, Aim::Survive, Wanted::Winner, games.budget())?.is_some();
        self.survivals.insert(goal, survives);
        Ok(survives)
    }
}

/// Whether a strategy that answers at most pairs of the two games' positions would be too long to be of use.
pub fn has_many_pairs(games: &Games, goal: Sequent) -> Result<bool, GameError> {
    let size = |game| Ok::<_, GameError>(Arena::new(games, &[game], None)?.places.len());
    Ok(goal.has_loops(games) && size(goal.source)?.saturating_mul(size(goal.target)?) > MANY_PAIRS)
}

/// Plays between an arena's two roots. Many a sequent is settled near its start, so that is tried first, with each
/// player in turn taken to lose all beyond it. A game is often compared with a variant of itself, where copying wins
/// and visits few of the pairs of positions. All pairs are the last resort.
fn won(arena: &Arena, kind: Kind, aim: Aim, wanted: Wanted, budget: &Budget) -> Result<Option<Won>, GameError> {
    let goals = [(kind, [arena.roots[0], arena.roots[1]])];
    let attempt = |horizon: Option<Horizon>| {
        let product = Product::up_to(horizon, arena, &goals, aim, budget)?;
        let solution = solve(&product, budget)?;
        let is_settled = horizon.is_none_or(|horizon| {
            let is_whole = matches!(horizon.replies, Replies::All) && product.size() <= horizon.vertices;
            is_whole || solution.left_wins[0] == (horizon.kind == Kind::Cross)
        });
        Ok::<_, GameError>(match (is_settled, solution.left_wins[0]) {
            (true, true) => Attempt::Settled(Some(Won::Stored(product, solution.choices))),
            (true, false) => Attempt::Settled(None),
            (false, _) => Attempt::Open,
        })
    };
    let copying = NEAR + COPYING_VERTICES * arena.places.len();
    for (vertices, replies) in [(NEAR, Replies::All), (copying, Replies::Mirrored)] {
        if let Attempt::Settled(settled) = attempt(Some(Horizon { vertices, kind: Kind::Cross, replies }))? {
            return Ok(settled);
        }
    }
    let grid = if aim == Aim::Survive { Grid::new(arena) } else { None };
    let further = NEAR.max(grid.as_ref().map_or(0, |grid| grid.pairs() / PAIRS_PER_VERTEX));
    if let Attempt::Settled(settled) =
        attempt(Some(Horizon { vertices: further, kind: Kind::Arrow, replies: Replies::All }))?
    {
        return Ok(settled);
    }
    if let Some(pairs) =
        grid.as_ref().filter(|_| wanted != Wanted::Winner).and_then(|grid| grid.copying_pairs(copying - NEAR))
    {
        let replies = Replies::Within(&pairs.into_iter().collect());
        if let Attempt::Settled(settled) = attempt(Some(Horizon { vertices: usize::MAX, kind: Kind::Cross, replies }))?
        {
            return Ok(settled);
        }
    }
    if wanted == Wanted::SmallStrategy {
        return Ok(None);
    }
    let Some(grid) = grid else {
        let Attempt::Settled(settled) = attempt(None)? else { unreachable!("play without a horizon settles all") };
        return Ok(settled);
    };
    let mut solver = dense::Solver::new(&grid, wanted == Wanted::Strategy, budget);
    let (left_wins, choices) = (solver.left_wins(grid.vertices())?.has(grid.root(kind)), solver.choices);
    Ok(left_wins.then_some(Won::Grid(grid, choices)))
}

/// A strategy for a sequent without atoms, if there is one.
pub fn find_circuit(games: &Games, goal: Sequent, aim: Aim, wanted: Wanted) -> Result<Option<Circuit>, GameError> {
    let arena = Arena::new(games, &[goal.source, goal.target], None)?;
    let is_copycat = |_, [source, target]: [u32; 2]| source == target && aim == Aim::Survive;
    let mut circuit = match won(&arena, goal.kind, aim, wanted, games.budget())? {
        None => return Ok(None),
        Some(Won::Stored(product, choices)) => circuit(&arena, (&product, &[0]), &choices, is_copycat),
        Some(Won::Grid(grid, choices)) => circuit(&arena, (&grid, &[grid.root(goal.kind)]), &choices, is_copycat),
    };
    circuit.nodes[0].1 = goal;
    Ok(Some(circuit))
}

/// The plays from some roots in which Left keeps to her choices. An arrow is left as the copycat where `stops` says
/// so, given its node and its places.
pub(super) fn circuit(
    arena: &Arena,
    (graph, roots): (&impl Graph, &[u32]),
    choices: &[u32],
    mut stops: impl FnMut(usize, [u32; 2]) -> bool,
) -> Circuit {
    let (mut reached, mut nodes) = (IndexSet::<u32, FxBuildHasher>::default(), Vec::new());
    let roots = roots.iter().map(|&root| reached.insert_full(root).0 as u32).collect();
    while let Some(&number) = reached.get_index(nodes.len()) {
        let (vertex, chosen, mut next) = (graph.vertex(number), choices[number as usize], Vec::new());
        graph.leaving(number, |turn| {
            if vertex.kind == Kind::Arrow || turn.number == chosen {
                next.push(reached.insert_full(turn.other).0 as u32);
            }
        });
        let [source, target] = vertex.places;
        let node = match vertex.kind {
            Kind::Arrow if stops(nodes.len(), vertex.places) => CircuitNode::Finite(TermId::IDENTITY),
            Kind::Arrow => CircuitNode::Open(Term::Dituple {
                split: arena.options(source, Player::Left).len() as u32,
                replies: next.into(),
            }),
            Kind::Cross => {
                let in_source = chosen.checked_sub(arena.options(target, Player::Left).len() as u32);
                let (owner, index) = in_source.map_or((Player::Left, chosen), |index| (Player::Right, index));
                CircuitNode::Open(Term::Move { owner, index: index.into(), body: next[0] })
            }
        };
        let [source, target] = vertex.places.map(|place| arena.places[place as usize].game);
        nodes.push((node, Sequent { kind: vertex.kind, source, target }));
    }
    Circuit { nodes, roots }
}
