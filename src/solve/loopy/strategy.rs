//! Whether Left has her aim in a loopy sequent, and how.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::arena::Arena;
use super::parity::{Solution, solve};
use super::product::{Aim, Horizon, Product};
use crate::budget::{Budget, Limit};
use crate::circuit::{Circuit, Node};
use crate::game::{Games, Player};
use crate::kernel::{Kind, Sequent, Term, TermId};
use crate::solve::Solver;

const NEAR: usize = 20_000;

impl Solver {
    /// Whether a sequent without atoms has a proof.
    pub(in crate::solve) fn survives(&mut self, games: &mut Games, goal: Sequent) -> Result<bool, Limit> {
        let arena = Arena::new(games, &[goal.source, goal.target], Some(self))?;
        Ok(won(&arena, goal.kind, Aim::Survive, &games.budget)?.is_some())
    }
}

/// A part of the play between an arena's two roots in which Left has her aim, if she has it. Many a sequent is
/// settled near its start, so that is tried first, with each player in turn taken to lose all beyond it. A game is
/// often compared with a variant of itself, where copying wins and visits few of the pairs of positions.
fn won(arena: &Arena, kind: Kind, aim: Aim, budget: &Budget) -> Result<Option<(Product, Solution)>, Limit> {
    let goals = [(kind, [arena.roots[0], arena.roots[1]])];
    let near = |kind| Horizon { vertices: NEAR, kind, mirrors: false };
    let mirrored = Horizon { vertices: NEAR + 32 * arena.places.len(), kind: Kind::Cross, mirrors: true };
    for horizon in [Some(near(Kind::Cross)), Some(mirrored), Some(near(Kind::Arrow)), None] {
        let product = Product::up_to(horizon, arena, &goals, aim, budget)?;
        let solution = solve(&product, budget)?;
        let is_settled = horizon.is_none_or(|horizon| {
            let is_whole = !horizon.mirrors && product.vertices.len() <= horizon.vertices;
            is_whole || solution.left_wins[0] == (horizon.kind == Kind::Cross)
        });
        if is_settled {
            return Ok(solution.left_wins[0].then_some((product, solution)));
        }
    }
    Ok(None)
}

/// A strategy for a sequent without atoms, if there is one.
pub fn find_circuit(games: &mut Games, goal: Sequent, aim: Aim) -> Result<Option<Circuit>, Limit> {
    let arena = Arena::new(games, &[goal.source, goal.target], None)?;
    let Some((product, solution)) = won(&arena, goal.kind, aim, &games.budget)? else { return Ok(None) };
    let (mut reached, mut nodes): (IndexSet<u32, FxBuildHasher>, _) = ([0].into_iter().collect(), Vec::new());
    while let Some(&number) = reached.get_index(nodes.len()) {
        let vertex = product.vertices[number as usize];
        let [source, target] = vertex.places;
        let mut follow = |place: usize| reached.insert_full(product.moves[place].to).0 as u32;
        let node = match vertex.kind {
            Kind::Arrow if source == target && aim == Aim::Survive => Node::Finite(TermId::IDENTITY),
            Kind::Arrow => {
                let split = arena.options(source, Player::Left).len() as u32;
                Node::Open(Term::Dituple { split, replies: product.moves_of(number).map(follow).collect() })
            }
            Kind::Cross => {
                let place = solution.choices[number as usize] as usize;
                let chosen = u64::from(product.moves[place].number);
                let in_source = chosen.checked_sub(arena.options(target, Player::Left).len() as u64);
                let (owner, index) = in_source.map_or((Player::Left, chosen), |index| (Player::Right, index));
                Node::Open(Term::Move { owner, index, body: follow(place) })
            }
        };
        let [source, target] = vertex.places.map(|place| arena.places[place as usize].game);
        nodes.push((node, Sequent { kind: vertex.kind, source, target }));
    }
    nodes[0].1 = goal;
    Ok(Some(Circuit { nodes, roots: vec![0] }))
}
