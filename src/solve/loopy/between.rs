//! Cuts at small games. A strategy between two large games may visit most pairs of their positions. But once a small
//! game lies between the two positions in play, a cut there finishes it with two strategies that visit each only once or twice.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::arena::Arena;
use super::product::{Aim, Horizon, Product, Replies};
use super::sparse::solve;
use super::strategy::{NEAR, circuit};
use crate::strategy::circuit::{Circuit, CircuitNode};
use crate::trusted::game::{Binder, GameError, GameId, Games, Mark};
use crate::trusted::kernel::{Kernel, Kind, Sequent, Term};

/// Outside this range of positions in each game, comparing them all with each small game costs more than it saves.
const WORTHWHILE: std::ops::Range<usize> = 64..5_000;

/// How many of the games that end a loop are tried as options of a small game.
const MOST_EXITS: usize = 4;

/// A strategy that soon comes to such cuts on every play, if one is found. The small games are tried with 0 for an
/// option, and then with those that the sequent's loops end in.
pub fn find_circuit_with_cuts(kernel: &Kernel, goal: Sequent) -> Result<Option<Circuit>, GameError> {
    let arena = Arena::new(kernel.games(), &[goal.source, goal.target], None)?;
    if arena.roots.iter().any(|&root| !WORTHWHILE.contains(&arena.reached_from(&[root], |place| place).0.len())) {
        return Ok(None);
    }
    let short = arena.places.iter().map(|place| place.game).filter(|&game| !kernel.games().has_loops(game));
    let exits: Vec<GameId> = short.take(MOST_EXITS).collect();
    match cutting_at_games_over(kernel, goal, &[GameId::ZERO])? {
        None if exits.iter().any(|&exit| exit != GameId::ZERO) => cutting_at_games_over(kernel, goal, &exits),
        found => Ok(found),
    }
}

/// The games in which each player may pass or not, and has one of the `exits` or none. Their loop has the label of
/// the sequent's loops, if those have just one.
fn small_games(games: &Games, goal: Sequent, exits: &[GameId]) -> Result<Vec<GameId>, GameError> {
    let label = match games.loops(goal.source).and(games.loops(goal.target)).uniform() {
        Some(Mark::Priority(priority)) => Mark::winner(priority),
        _ => None,
    };
    let variable = games.bound()?;
    let without_pass = std::iter::once(Vec::new()).chain(exits.iter().map(|&exit| vec![exit]));
    let sides: Vec<Vec<GameId>> =
        without_pass.flat_map(|side| [side.clone(), [side, vec![variable]].concat()]).collect();
    let small = |(left, right): (&Vec<GameId>, &Vec<GameId>)| {
        let body = games.braces(left, right)?;
        Ok(games.close_loops(&[Binder { variable, label, body }])?[0])
    };
    sides.iter().flat_map(|left| sides.iter().map(move |right| (left, right))).map(small).collect()
}

fn cutting_at_games_over(kernel: &Kernel, goal: Sequent, exits: &[GameId]) -> Result<Option<Circuit>, GameError> {
    let (budget, small) = (kernel.budget().clone(), small_games(kernel.games(), goal, exits)?);
    let arena = Arena::new(kernel.games(), &[&[goal.source, goal.target], &small[..]].concat(), None)?;
    let (ends, middles) = ([arena.roots[0], arena.roots[1]], &arena.roots[2..]);
    let [sources, targets] = ends.map(|root| arena.reached_from(&[root], |place| place).0);
    let into = sources.iter().flat_map(|&source| middles.iter().map(move |&middle| [source, middle]));
    let out_of = targets.iter().flat_map(|&target| middles.iter().map(move |&middle| [middle, target]));
    let halves: IndexSet<[u32; 2], FxBuildHasher> = into.chain(out_of).collect();
    let goals: Vec<_> = halves.iter().map(|&places| (Kind::Arrow, places)).collect();
    let of_halves = Product::new(&arena, &goals, Aim::Survive, &budget)?;
    let half_solution = solve(&of_halves, &budget)?;
    let valid =
        |half| halves.get_index_of(&half).filter(|&vertex| half_solution.left_wins[vertex]).map(|vertex| vertex as u32);
    let cut_at = |[source, target]: [u32; 2]| {
        middles.iter().find_map(|&middle| Some((middle, [valid([source, middle])?, valid([middle, target])?])))
    };

    let horizon =
        Horizon { vertices: NEAR, kind: Kind::Cross, replies: Replies::Until(&|places| cut_at(places).is_some()) };
    let product = Product::up_to(Some(horizon), &arena, &[(goal.kind, ends)], Aim::Survive, &budget)?;
    let solution = solve(&product, &budget)?;
    if !solution.left_wins[0] {
        return Ok(None);
    }
    let mut cuts = Vec::new();
    let mut whole = circuit(&arena, (&product, &[0]), &solution.choices, |node, places @ [source, target]| {
        source == target || cut_at(places).inspect(|&cut| cuts.push((node, cut))).is_some()
    });
    let roots: Vec<u32> = cuts.iter().flat_map(|&(_, (_, halves))| halves).collect();
    let terms = circuit(&arena, (&of_halves, &roots), &half_solution.choices, |_, [source, target]| source == target)
        .checked_terms(kernel)?;
    for ((node, (middle, _)), halves) in cuts.into_iter().zip(terms.chunks(2)) {
        let cut = Term::Cut { middle: arena.places[middle as usize].game, halves: [halves[0], halves[1]] };
        whole.nodes[node].0 = CircuitNode::Finite(kernel.terms().add(cut)?);
    }
    whole.nodes[0].1 = goal;
    Ok(Some(whole))
}
