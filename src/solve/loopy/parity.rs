//! Zielonka's algorithm, for Left's aim of one of two parity conditions. She needs no memory beyond the vertex.

use super::product::Product;
use crate::budget::{Budget, Limit, Resource};
use crate::cycles::Successors;
use crate::game::Player;
use crate::walk::deeper;

pub struct Solution {
    pub left_wins: Vec<bool>,
    /// Where Left is to move and wins, the place of her move in the product's moves.
    pub choices: Vec<u32>,
}

/// Some vertices, and the moves between them whose priorities are below the ceilings.
#[derive(Clone)]
struct Subgame {
    vertices: Vec<u32>,
    ceilings: [u32; 2],
}

struct Solver<'a> {
    product: &'a Product,
    /// The moves into each vertex, and the vertex that each move is made from.
    entering: Successors,
    origins: Vec<u32>,
    choices: Vec<u32>,
    /// Scratch space, which is `None` between uses: for each vertex of a subgame, its ways out that remain.
    escapes: Vec<Option<u32>>,
    budget: &'a Budget,
}

pub fn solve(product: &Product, budget: &Budget) -> Result<Solution, Limit> {
    let count = product.vertices.len();
    let origins = (0..count as u32).flat_map(|vertex| product.moves_of(vertex).map(move |_| vertex)).collect();
    let entering = Successors::new(count, (0..).zip(&product.moves).map(|(place, turn)| (turn.to, place)));
    let mut solver = Solver { product, entering, origins, choices: vec![0; count], escapes: vec![None; count], budget };
    // A player who can be left without a move loses at once.
    let whole = Subgame { vertices: (0..count as u32).collect(), ceilings: [u32::MAX; 2] };
    let (mut won, rest) = solver.attract(Player::Left, &whole, &[], |_| false)?;
    let (_, rest) = solver.attract(Player::Right, &rest, &[], |_| false)?;
    won.extend(solver.winners(rest)?.0);
    let mut left_wins = vec![false; count];
    won.into_iter().for_each(|vertex| left_wins[vertex as usize] = true);
    Ok(Solution { left_wins, choices: solver.choices })
}

impl Solver<'_> {
    fn is_open(&self, game: &Subgame, place: usize) -> bool {
        let turn = self.product.moves[place];
        self.escapes[turn.to as usize].is_some() && (0..2).all(|side| turn.priorities[side] < game.ceilings[side])
    }

    /// The vertices from which `player` can force play into `targets` or along a `wanted` move, and the rest.
    fn attract(
        &mut self,
        player: Player,
        game: &Subgame,
        targets: &[u32],
        wanted: impl Fn([u32; 2]) -> bool,
    ) -> Result<(Vec<u32>, Subgame), Limit> {
        self.budget.spend(Resource::Search, game.vertices.len() as u64 / 2)?;
        let (product, mut attracted) = (self.product, targets.to_vec());
        game.vertices.iter().for_each(|&vertex| self.escapes[vertex as usize] = Some(1));
        targets.iter().for_each(|&vertex| self.escapes[vertex as usize] = Some(0));
        for &vertex in &game.vertices {
            let mut open = product.moves_of(vertex).filter(|&place| self.is_open(game, place));
            let is_wanted = |&place: &usize| wanted(product.moves[place].priorities);
            let escapes = match product.mover(vertex) == player {
                _ if self.escapes[vertex as usize] == Some(0) => continue,
                true => open.find(is_wanted).map_or(1, |place| {
                    self.choices[vertex as usize] = place as u32;
                    0
                }),
                false => open.filter(|place| !is_wanted(place)).count() as u32,
            };
            self.escapes[vertex as usize] = Some(escapes);
            attracted.extend((escapes == 0).then_some(vertex));
        }
        let mut next = 0;
        while let Some(&vertex) = attracted.get(next) {
            for &place in self.entering.of(vertex as usize) {
                let origin = self.origins[place as usize] as usize;
                if let Some(escapes @ 1..) = self.escapes[origin]
                    && self.is_open(game, place as usize)
                    && !wanted(product.moves[place as usize].priorities)
                {
                    (self.escapes[origin], self.choices[origin]) = (Some(escapes - 1), place);
                    attracted.extend((escapes == 1).then_some(origin as u32));
                }
            }
            next += 1;
        }
        let rest = game.vertices.iter().copied().filter(|&vertex| self.escapes[vertex as usize].take() != Some(0));
        Ok((attracted, Subgame { vertices: rest.collect(), ceilings: game.ceilings }))
    }

    fn highest(&mut self, game: &Subgame) -> [u32; 2] {
        game.vertices.iter().for_each(|&vertex| self.escapes[vertex as usize] = Some(1));
        let open = game
            .vertices
            .iter()
            .flat_map(|&vertex| self.product.moves_of(vertex))
            .filter(|&place| self.is_open(game, place));
        let highest = open.fold([0; 2], |highest, place| {
            [0, 1].map(|side| self.product.moves[place].priorities[side].max(highest[side]))
        });
        game.vertices.iter().for_each(|&vertex| self.escapes[vertex as usize] = None);
        highest
    }

    /// Left's vertices and Right's, in a subgame where every vertex has a move.
    fn winners(&mut self, mut game: Subgame) -> Result<(Vec<u32>, Vec<u32>), Limit> {
        let mut won = [Vec::new(), Vec::new()];
        'shrunk: loop {
            let highest = self.highest(&game);
            let good = (0..2).find(|&side| highest[side] > 0 && highest[side].is_multiple_of(2));
            // Left needs one highest priority to be hers, and Right needs both.
            let (player, sides) = good.map_or((Player::Right, 0..2), |side| (Player::Left, side..side + 1));
            for side in sides.filter(|&side| highest[side] > 0) {
                let (_, mut rest) = self.attract(player, &game, &[], |priorities| priorities[side] == highest[side])?;
                rest.ceilings[side] = highest[side];
                let (left, right) = deeper(|| self.winners(rest))?;
                let lost = if player == Player::Left { right } else { left };
                if !lost.is_empty() {
                    let (lost, rest) = self.attract(player.opponent(), &game, &lost, |_| false)?;
                    won[player.opponent() as usize].extend(lost);
                    game = rest;
                    continue 'shrunk;
                }
            }
            won[player as usize].extend(game.vertices);
            return Ok(won.into());
        }
    }
}
