//! Prints unlabelled loops as `rec game` statements.

use std::rc::Rc;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::names::Names;
use super::{Printer, value_of};
use crate::environment::{DefId, Environment};
use crate::print::games::Game;
use crate::print::notation::Notation;
use crate::text::Full;
use crate::trusted::cycles::{Successors, components};
use crate::trusted::game::{Form, GameError, GameId, Games, Mark, Player};

/// Whether a position is an *anchor*: one that needs a name, for a cycle through it to be written.
pub fn is_anchor(games: &Games, notation: &Notation, game: GameId) -> bool {
    match games.form(game) {
        Form::Loop(system, node) => {
            system.nodes[*node as usize].is_binder && games.mark(game) == Mark::Draw && !games.has_atom(game)
        }
        Form::Position(_) => games.has_loops(game) && !notation.keeps_boards,
        _ => false,
    }
}

/// The games that writing a loopy one mentions, once [`expand`] has seen it.
fn mentioned(games: &Games, game: GameId) -> Vec<GameId> {
    match games.form(game) {
        Form::Loop(..) | Form::Position(_) => {
            Player::BOTH.into_iter().flat_map(|player| games.expanded(game, player)).flatten().copied().collect()
        }
        form => form.parts().collect(),
    }
}

/// Makes the options of each loop beneath `roots`, since writing cannot.
pub fn expand(games: &Games, notation: &Notation, roots: impl IntoIterator<Item = GameId>) -> Result<(), GameError> {
    let mut found: IndexSet<GameId, FxBuildHasher> = roots.into_iter().filter(|&root| games.has_loops(root)).collect();
    let mut next = 0;
    while let Some(&game) = found.get_index(next) {
        if matches!(games.form(game), Form::Loop(..)) || is_anchor(games, notation, game) {
            games.sides(game)?;
        }
        found.extend(mentioned(games, game).into_iter().filter(|&below| games.has_loops(below)));
        next += 1;
    }
    Ok(())
}

impl Printer<'_> {
    /// Defines each anchor beneath `roots` that has no name yet.
    pub(super) fn loops(&mut self, roots: &[GameId]) -> Result<(), Full> {
        let games = self.env.kernel.games();
        let mut found: IndexSet<GameId, FxBuildHasher> =
            roots.iter().map(|&root| self.notation.spelling(root)).collect();
        let given = found.len();
        let mut next = 0;
        let mut edges = Vec::new();
        // The games without loops that a loop leads to.
        let mut short = Vec::new();
        while let Some(&game) = found.get_index(next) {
            if !games.has_loops(game) {
                if next >= given {
                    short.push(game);
                }
            } else if !self.notation.names.contains_key(&game) && self.loops_seen.insert(game) {
                let below = mentioned(games, game).into_iter().map(|below| self.notation.spelling(below));
                edges.extend(below.map(|below| (next as u32, found.insert_full(below).0 as u32)));
            }
            next += 1;
        }
        let needs_name = |game: &GameId| {
            let is_built_in = self.notation.built_in_name(games, *game).is_some() && !self.own_names.contains_key(game);
            is_anchor(games, &self.notation, *game) && !is_built_in && !self.notation.names.contains_key(game)
        };
        let anchors: Vec<GameId> = in_reading_order(found.len(), &edges, |place| needs_name(&found[place as usize]))
            .into_iter()
            .map(|place| found[place as usize])
            .collect();
        if anchors.is_empty() {
            return Ok(());
        }
        self.repeated_games(&short)?;
        for &anchor in &anchors {
            let name = self.own_names.get(&anchor).cloned().unwrap_or_else(|| self.names.fresh("G"));
            self.notation.names.insert(anchor, name);
        }
        for anchor in anchors {
            let name = self.notation.names[&anchor].clone();
            self.game_statement(("rec game", &name), &[], Game::Definition(anchor))?;
        }
        Ok(())
    }
}

/// Each cycle after those that it leads to, and from its first anchor on. A file read back is printed in the same order.
fn in_reading_order(nodes: usize, edges: &[(u32, u32)], is_anchor: impl Fn(u32) -> bool) -> Vec<u32> {
    let component = components(nodes, edges.iter().copied());
    let within = Successors::new(
        nodes,
        edges.iter().copied().filter(|&(from, to)| component[from as usize] == component[to as usize]),
    );
    let mut firsts: Vec<u32> = (0..nodes as u32).filter(|&node| is_anchor(node)).collect();
    firsts.sort_by_key(|&node| component[node as usize]);
    let mut order = IndexSet::<u32, FxBuildHasher>::default();
    let mut next = 0;
    for first in firsts {
        order.insert(first);
        while let Some(&node) = order.get_index(next) {
            order.extend(within.of(node as usize));
            next += 1;
        }
    }
    order.into_iter().filter(|&node| is_anchor(node)).collect()
}

/// The user's names for anchors, those of definitions that are printed first.
pub fn own_names(
    env: &Environment,
    notation: &Notation,
    printed: &[DefId],
    names: &mut Names,
) -> FxHashMap<GameId, Rc<str>> {
    let others = env
        .defined()
        .map(|(id, _)| id)
        .filter(|id| env.kernel.games().has_any_loop() && printed.binary_search(id).is_err());
    let mut own = FxHashMap::default();
    for (id, is_printed) in printed.iter().map(|&id| (id, true)).chain(others.map(|id| (id, false))) {
        let (name, anchor) = (notation.name_of(env, id), value_of(env, id).map(|value| notation.spelling(value)));
        if let Some(anchor) = anchor.filter(|&anchor| is_anchor(env.kernel.games(), notation, anchor))
            && !names.is_local(name)
            && (is_printed || env.builtin(name).is_none() && names.reserve(name))
        {
            own.entry(anchor).or_insert_with(|| name.clone());
        }
    }
    own
}
