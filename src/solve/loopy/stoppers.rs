//! The canonical form of a stopper: no dominated or reversible option, and no two positions of equal value.

use std::mem::replace;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::arena::Arena;
use super::forms::games_of_component;
use crate::solve::Solver;
use crate::trusted::budget::{Budget, Resource};
use crate::trusted::game::{GameError, GameId, Games, Player};

/// Conway's order on the places of a stopper, where an infinite play is a survival.
struct Order {
    size: usize,
    at_most: Vec<bool>,
    /// At a and b, whether Left survives b - a moving first.
    behind: Vec<bool>,
}

impl Order {
    fn new(arena: &Arena, budget: &Budget) -> Result<Order, GameError> {
        let (size, upwards) = (arena.places.len(), arena.components());
        budget.spend(Resource::Search, (size as u64).pow(2))?;
        let mut order = Order { size, at_most: vec![true; size * size], behind: vec![true; size * size] };
        // A pair depends only on pairs of its own two components and of those below them.
        for lower in &upwards {
            for upper in &upwards {
                let mut changed = true;
                while std::mem::take(&mut changed) {
                    for &a in lower {
                        budget.spend(Resource::Search, upper.len() as u64)?;
                        upper.iter().for_each(|&b| changed |= order.revise(arena, a, b));
                    }
                }
            }
        }
        Ok(order)
    }

    /// Says whether the pair has changed. Both relations only shrink.
    fn revise(&mut self, arena: &Arena, a: u32, b: u32) -> bool {
        let at = |a: u32, b: u32| a as usize * self.size + b as usize;
        let holds = arena.options(a, Player::Left).iter().all(|&left| self.behind[at(left, b)])
            && arena.options(b, Player::Right).iter().all(|&right| self.behind[at(a, right)]);
        let moves = arena.options(b, Player::Left).iter().any(|&left| self.holds(a, left))
            || arena.options(a, Player::Right).iter().any(|&right| self.holds(right, b));
        let at = at(a, b);
        (replace(&mut self.at_most[at], holds), replace(&mut self.behind[at], moves)) != (holds, moves)
    }

    fn holds(&self, lower: u32, upper: u32) -> bool {
        self.at_most[lower as usize * self.size + upper as usize]
    }

    fn as_good(&self, player: Player, a: u32, b: u32) -> bool {
        if player == Player::Left { self.holds(b, a) } else { self.holds(a, b) }
    }
}

/// Bypasses, removes and fuses. Each place keeps its value, so the order is found just once.
fn simplified(arena: &Arena, budget: &Budget) -> Result<Arena, GameError> {
    let (order, mut simple) = (Order::new(arena, budget)?, arena.clone());
    let places = 0..arena.places.len() as u32;
    let equal = |a: u32| places.clone().rfind(|&b| order.holds(a, b) && order.holds(b, a)).unwrap_or(a);
    let fused: Vec<u32> = places.clone().map(equal).collect();
    for (place, player) in places.flat_map(|place| Player::BOTH.map(|player| (place, player))) {
        let mut options: IndexSet<u32, FxBuildHasher> = arena.options(place, player).iter().copied().collect();
        let (mut kept, mut next) = (IndexSet::<u32, FxBuildHasher>::default(), 0);
        while let Some(&option) = options.get_index(next) {
            let answers = arena.options(option, player.opponent());
            match answers.iter().find(|&&answer| order.as_good(player, place, answer)) {
                Some(&answer) => options.extend(arena.options(answer, player)),
                None => drop(kept.insert(fused[option as usize])),
            }
            next += 1;
        }
        let is_dominated =
            |option: u32| kept.iter().any(|&other| other != option && order.as_good(player, other, option));
        simple.places[place as usize].options[player as usize] =
            kept.iter().copied().filter(|&option| !is_dominated(option)).collect();
    }
    Ok(simple.redirected(|place| fused[place as usize]))
}

impl Solver {
    /// The canonical form of the first root of a stopper, whatever its marks are. Its loops are unlabelled.
    pub(super) fn canonical_stopper(&mut self, games: &Games, arena: &Arena) -> Result<GameId, GameError> {
        let mut canonical = vec![GameId::ZERO; arena.places.len()];
        // A large stopper is mostly made of small cycles, and over canonical forms each is a small game.
        for members in arena.components() {
            let mut forms = games_of_component(games, arena, &members, &canonical)?;
            if games.has_loops(forms[0]) {
                forms = self.simplest(games, &forms)?;
            } else {
                forms[0] = self.canonical(games, forms[0])?;
            }
            for (&place, form) in members.iter().zip(forms) {
                canonical[place as usize] = form;
            }
        }
        let root = canonical[arena.roots[0] as usize];
        Ok(if games.has_loops(root) { self.simplest(games, &[root])?[0] } else { root })
    }

    /// The sum of a canonical stopper and a number. No position with loops is a number, so no move is in that.
    pub(super) fn translated(&mut self, games: &Games, stopper: GameId, number: GameId) -> Result<GameId, GameError> {
        let arena = Arena::new(games, &[stopper], None)?;
        let mut forms = vec![GameId::ZERO; arena.places.len()];
        for members in arena.components() {
            let first = arena.places[members[0] as usize].game;
            let moved = match games.has_loops(first) {
                true => games_of_component(games, &arena, &members, &forms)?,
                false => vec![self.canonical(games, games.sum(&[first, number])?)?],
            };
            members.iter().zip(moved).for_each(|(&place, form)| forms[place as usize] = form);
        }
        let moved = Arena::new(games, &[forms[arena.roots[0] as usize]], None)?;
        Ok(self.in_order(games, moved)?[0])
    }

    fn simplest(&mut self, games: &Games, roots: &[GameId]) -> Result<Vec<GameId>, GameError> {
        self.in_order(games, simplified(&Arena::new(games, roots, None)?, games.budget())?)
    }

    /// The forms of the roots, with their options in a fixed order.
    pub(super) fn in_order(&mut self, games: &Games, mut arena: Arena) -> Result<Vec<GameId>, GameError> {
        let mut forms = self.forms_of(games, &arena)?;
        self.sort_options(games, &mut arena, &forms)?;
        arena = arena.redirected(|place| place);
        forms = self.forms_of(games, &arena)?;
        Ok(arena.roots.iter().map(|&root| forms[root as usize]).collect())
    }

    fn forms_of(&mut self, games: &Games, arena: &Arena) -> Result<Vec<GameId>, GameError> {
        let mut forms = vec![GameId::ZERO; arena.places.len()];
        for members in arena.components() {
            for (&place, form) in members.iter().zip(games_of_component(games, arena, &members, &forms)?) {
                forms[place as usize] = if games.has_loops(form) { form } else { self.canonical(games, form)? };
            }
        }
        Ok(forms)
    }

    /// Puts options in an order that depends on their values alone: short games first, then by their own options.
    fn sort_options(&mut self, games: &Games, arena: &mut Arena, forms: &[GameId]) -> Result<(), GameError> {
        let mut short = Vec::new();
        for (place, &form) in forms.iter().enumerate().filter(|&(_, &form)| !games.has_loops(form)) {
            short.push((self.value(games, form)?, place));
        }
        self.values.sort_for_listing(&mut short)?;
        let mut ranks = vec![short.len(); forms.len()];
        for (rank, &(_, place)) in short.iter().enumerate() {
            ranks[place] = rank;
        }
        loop {
            games.budget().spend(Resource::Search, forms.len() as u64)?;
            for side in arena.places.iter_mut().flat_map(|place| &mut place.options) {
                side.sort_by_key(|&option| ranks[option as usize]);
            }
            let ranked = |side: &Vec<u32>| side.iter().map(|&option| ranks[option as usize]).collect::<Vec<_>>();
            let keys: Vec<_> = arena
                .places
                .iter()
                .zip(&ranks)
                .map(|(place, &rank)| (rank, place.options.each_ref().map(ranked)))
                .collect();
            let mut sorted: Vec<_> = keys.iter().collect();
            sorted.sort();
            let refined: Vec<usize> = keys.iter().map(|key| sorted.partition_point(|&other| other < key)).collect();
            if replace(&mut ranks, refined) == ranks {
                return Ok(());
            }
        }
    }
}
