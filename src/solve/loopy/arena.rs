//! All the positions of some loopy games, as a small graph.

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::graph::refine::unfoldings;
use crate::solve::Solver;
use crate::trusted::budget::Resource;
use crate::trusted::cycles::components;
use crate::trusted::game::{GameError, GameId, Games, Mark, Player};

#[derive(Clone)]
pub struct Place {
    pub options: [Vec<u32>; 2],
    pub mark: Mark,
    /// A game of this form.
    pub game: GameId,
}

/// Positions that unfold alike, with the same marks, are one place.
#[derive(Clone)]
pub struct Arena {
    pub places: Vec<Place>,
    pub roots: Vec<u32>,
}

impl Arena {
    /// With a `solver`, only values matter, and each game without loops stands for its canonical form.
    pub fn new(games: &Games, roots: &[GameId], mut solver: Option<&mut Solver>) -> Result<Arena, GameError> {
        let mut found = IndexSet::<GameId, FxBuildHasher>::default();
        let mut number = |games: &Games, found: &mut IndexSet<_, _>, game| {
            let game = match &mut solver {
                Some(solver) if !games.has_loops(game) => solver.canonical(games, game)?,
                _ => game,
            };
            Ok::<_, GameError>(found.insert_full(game).0 as u32)
        };
        let roots = roots.iter().map(|&root| number(games, &mut found, root)).collect::<Result<_, _>>()?;
        let mut places = Vec::new();
        while let Some(&game) = found.get_index(places.len()) {
            let mut options = [Vec::new(), Vec::new()];
            for player in Player::BOTH {
                for option in games.options(game, player)?.to_vec() {
                    options[player as usize].push(number(games, &mut found, option)?);
                }
            }
            games.budget().spend(Resource::Search, 1 + (options[0].len() + options[1].len()) as u64)?;
            places.push(Place { options, mark: games.mark(game), game });
        }
        let children: Vec<Vec<u32>> = places.iter().map(|place| place.options.concat()).collect();
        let labels = places.iter().map(|place| (place.options[0].len(), place.mark));
        let classes = unfoldings(labels, |place| &children[place], games.budget())?;
        let mut firsts = FxHashMap::default();
        let first: Vec<u32> = (0..).zip(classes).map(|(place, class)| *firsts.entry(class).or_insert(place)).collect();
        Ok(Arena { places, roots }.redirected(|place| first[place as usize]))
    }

    /// What the roots reach once each place is replaced by `instead` of it.
    pub fn redirected(&self, instead: impl Fn(u32) -> u32) -> Arena {
        self.reached_from(&self.roots, instead).1
    }

    /// The same from other roots, with the place here of each place there.
    pub fn reached_from(&self, roots: &[u32], instead: impl Fn(u32) -> u32) -> (Vec<u32>, Arena) {
        let mut kept = IndexSet::<u32, FxBuildHasher>::default();
        let roots = roots.iter().map(|&root| kept.insert_full(instead(root)).0 as u32).collect();
        let mut places = Vec::new();
        while let Some(&old) = kept.get_index(places.len()) {
            let mut place = self.places[old as usize].clone();
            for option in place.options.iter_mut().flatten() {
                *option = kept.insert_full(instead(*option)).0 as u32;
            }
            places.push(place);
        }
        (kept.into_iter().collect(), Arena { places, roots })
    }

    pub fn options(&self, place: u32, player: Player) -> &[u32] {
        &self.places[place as usize].options[player as usize]
    }

    /// Every move, as its place, its player and its option.
    pub fn moves(&self) -> impl Iterator<Item = (u32, Player, u32)> {
        let sides = (0..self.places.len() as u32).flat_map(|place| Player::BOTH.map(|player| (place, player)));
        sides.flat_map(|(place, player)| self.options(place, player).iter().map(move |&option| (place, player, option)))
    }

    /// The sets of places that lead to one another, each after those that it leads to.
    pub fn components(&self) -> Vec<Vec<u32>> {
        let numbers = components(self.places.len(), self.moves().map(|(place, _, option)| (place, option)));
        let mut members = vec![Vec::new(); numbers.iter().max().map_or(0, |&last| last as usize + 1)];
        for (place, number) in (0..).zip(numbers) {
            members[number as usize].push(place);
        }
        members
    }

    /// The moves that lie on a cycle of alternating play. A stopper has none.
    pub fn alternating_moves(&self) -> Vec<(u32, Player, u32)> {
        let ends = |(place, player, option): (u32, Player, u32)| {
            (2 * place + player as u32, 2 * option + player.opponent() as u32)
        };
        let component = components(2 * self.places.len(), self.moves().map(ends));
        self.moves().filter(|&turn| component[ends(turn).0 as usize] == component[ends(turn).1 as usize]).collect()
    }
}
