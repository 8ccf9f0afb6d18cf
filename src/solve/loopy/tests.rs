//! The grid's solver against the stored product's, which the suite holds to a brute-force one.

use std::rc::Rc;

use fastrand::Rng;

use super::arena::Arena;
use super::dense::Solver;
use super::grid::Grid;
use super::parity::Attractors;
use super::product::{Aim, Product};
use super::sparse::solve;
use super::strategy::circuit;
use crate::trusted::budget::{Budget, Limits};
use crate::trusted::game::{GameId, Games, LoopNode, Loops, Mark, Player, Target};
use crate::trusted::kernel::{Kernel, Kind, Sequent};

/// Positions that are all draws or all labelled, above some earlier games.
fn random_game(rng: &mut Rng, games: &Games, size: u32, exits: &[GameId]) -> GameId {
    let is_draw = rng.bool();
    let node = |_| {
        let mut target = || {
            if rng.u8(..8) == 0 { Target::Exit(rng.u32(..exits.len() as u32)) } else { Target::Inside(rng.u32(..size)) }
        };
        let [left, right] = [(); 2].map(|()| [target(), target(), target()]);
        let options = [left, right].map(|side| side[..*rng.choice(&[0, 1, 1, 1, 2, 2, 2, 2, 3]).unwrap()].into());
        LoopNode { options, mark: if is_draw { Mark::Draw } else { Mark::Priority(rng.u32(1..5)) }, is_binder: true }
    };
    let loops =
        if is_draw { Loops::DRAW } else { Player::BOTH.map(Loops::won_by).into_iter().fold(Loops::NONE, Loops::and) };
    games.system((0..size).map(node).collect(), exits.into(), loops).unwrap()[0]
}

#[test]
fn the_grid_has_the_same_winners_and_its_strategies_are_valid() {
    let mut verdicts = [0; 2];
    for seed in 0..72 {
        let (mut rng, budget) = (Rng::with_seed(seed), Rc::new(Budget::new(&Limits::default(), None)));
        let (kernel, size) = (Kernel::new(budget.clone()), if seed % 18 == 0 { 90 } else { 9 });
        let shared = random_game(&mut rng, kernel.games(), 3, &[GameId::ZERO]);
        let [source, target] = [(); 2].map(|()| random_game(&mut rng, kernel.games(), size, &[GameId::ZERO, shared]));
        let arena = Arena::new(kernel.games(), &[source, target], None).unwrap();
        let grid = Grid::new(&arena).unwrap();
        let mut solver = Solver::new(&grid, true, &budget);
        let won = solver.left_wins(grid.vertices()).unwrap();
        for kind in [Kind::Arrow, Kind::Cross] {
            let product =
                Product::new(&arena, &[(kind, [arena.roots[0], arena.roots[1]])], Aim::Survive, &budget).unwrap();
            let holds = solve(&product, &budget).unwrap().left_wins[0];
            assert_eq!(won.has(grid.root(kind)), holds, "seed {seed}");
            verdicts[usize::from(holds)] += 1;
            if holds {
                let strategy = circuit(&arena, (&grid, &[grid.root(kind)]), &solver.choices, |_, [s, t]| s == t);
                let terms = strategy.to_terms(&kernel, false).unwrap();
                kernel.check_cycles(&terms, &[]).unwrap_or_else(|error| panic!("seed {seed}: {error:?}"));
                assert!(
                    kernel.prove(terms[0], Sequent { kind, source, target }, &[]).unwrap().is_some(),
                    "seed {seed}"
                );
            }
        }
    }
    assert!(verdicts.iter().all(|&count| count > 30), "{verdicts:?}");
}
