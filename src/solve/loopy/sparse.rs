//! Solves a stored product, one vertex at a time.

use super::graph::{Graph, Move};
use super::parity::{Attractors, Goal, Subgame};
use super::product::Product;
use crate::trusted::budget::{Budget, Resource};
use crate::trusted::game::{GameError, Player};

/// In place of a count of escapes: the vertex is not in the subgame, or its moves have not been counted yet.
const OUTSIDE: u32 = u32::MAX;
const UNCOUNTED: u32 = u32::MAX - 1;

pub struct Solution {
    pub left_wins: Vec<bool>,
    /// Where Left is to move and wins, the number of her move.
    pub choices: Vec<u32>,
}

struct Solver<'a> {
    product: &'a Product,
    choices: Vec<u32>,
    /// Scratch space, which is `OUTSIDE` between uses: for each vertex of a subgame, its ways out that remain.
    escapes: Vec<u32>,
    budget: &'a Budget,
}

pub fn solve(product: &Product, budget: &Budget) -> Result<Solution, GameError> {
    let count = product.size();
    let mut solver = Solver { product, choices: vec![0; count], escapes: vec![OUTSIDE; count], budget };
    let mut left_wins = vec![false; count];
    for vertex in solver.left_wins((0..count as u32).collect())? {
        left_wins[vertex as usize] = true;
    }
    Ok(Solution { left_wins, choices: solver.choices })
}

impl Solver<'_> {
    fn is_open(&self, game: &Subgame<Vec<u32>>, turn: Move) -> bool {
        game.allows(turn.priorities) && self.escapes[turn.other as usize] != OUTSIDE
    }

    fn open_moves(&self, game: &Subgame<Vec<u32>>, vertex: u32) -> impl Iterator<Item = Move> {
        self.product.moves_of(vertex).iter().copied().filter(|&turn| self.is_open(game, turn))
    }

    fn mark(&mut self, vertices: &[u32], escapes: u32) {
        for &vertex in vertices.iter() {
            self.escapes[vertex as usize] = escapes;
        }
    }
}

impl Attractors for Solver<'_> {
    type Set = Vec<u32>;

    fn is_empty(set: &Vec<u32>) -> bool {
        set.is_empty()
    }

    fn add(set: &mut Vec<u32>, more: Vec<u32>) {
        set.extend(more);
    }

    fn attract(
        &mut self,
        player: Player,
        game: &Subgame<Vec<u32>>,
        goal: Goal<Vec<u32>>,
    ) -> Result<[Vec<u32>; 2], GameError> {
        self.budget.spend(Resource::Search, game.vertices.len() as u64 / 2)?;
        // The player needs one move, and the opponent must run out of them.
        let count = |this: &mut Self, vertex: u32| {
            if this.product.mover(vertex) != player {
                return this.open_moves(game, vertex).filter(|turn| !goal.wants(turn.priorities)).count() as u32;
            }
            let wanted = this.open_moves(game, vertex).find(|turn| goal.wants(turn.priorities));
            let Some(turn) = wanted else { return 1 };
            this.choices[vertex as usize] = turn.number;
            0
        };
        self.mark(&game.vertices, UNCOUNTED);
        let mut attracted = Vec::new();
        if let Goal::Reach(targets) = &goal {
            self.mark(targets, 0);
            attracted.extend(targets);
        } else {
            for &vertex in &game.vertices {
                self.escapes[vertex as usize] = count(self, vertex);
                if self.escapes[vertex as usize] == 0 {
                    attracted.push(vertex);
                }
            }
        }
        let mut next = 0;
        while let Some(&vertex) = attracted.get(next) {
            for turn in self.product.moves_into(vertex) {
                let origin = turn.other as usize;
                if self.escapes[origin] != 0 && self.is_open(game, turn) && !goal.wants(turn.priorities) {
                    let escapes =
                        if self.escapes[origin] == UNCOUNTED { count(self, turn.other) } else { self.escapes[origin] };
                    self.escapes[origin] = escapes - 1;
                    self.choices[origin] = turn.number;
                    if escapes == 1 {
                        attracted.push(turn.other);
                    }
                }
            }
            next += 1;
        }
        let stays = |&vertex: &u32| std::mem::replace(&mut self.escapes[vertex as usize], OUTSIDE) != 0;
        Ok([attracted, game.vertices.iter().copied().filter(stays).collect()])
    }

    fn highest(&mut self, game: &Subgame<Vec<u32>>) -> [u32; 2] {
        self.mark(&game.vertices, UNCOUNTED);
        let open = game.vertices.iter().flat_map(|&vertex| self.open_moves(game, vertex));
        let highest = open.fold([0; 2], |highest, turn| [0, 1].map(|side| turn.priorities[side].max(highest[side])));
        self.mark(&game.vertices, OUTSIDE);
        highest
    }
}
