//! Positions that lead back to one another, and how a loop is closed.

use std::hash::{BuildHasher, Hash, Hasher};
use std::rc::Rc;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::error::{GameError, Undefined};
use super::{Form, GameId, Games, Loops, Mark, Player};
use crate::trusted::budget::{Limit, Resource};
use crate::trusted::cycles::components;

/// Negation adds one to a priority, and the kernel marks a cut with priorities that must outrank every game's.
const HIGHEST_PRIORITY: u32 = u32::MAX / 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Target {
    /// A node of the same system.
    Inside(u32),
    /// The game at this place in [`System::exits`].
    Exit(u32),
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct LoopNode {
    pub options: [Box<[Target]>; 2],
    pub mark: Mark,
    /// Whether it has a label or a name. Every cycle passes one that has.
    pub is_binder: bool,
}

#[derive(PartialEq, Eq)]
pub struct System {
    hash: u64,
    pub nodes: Box<[LoopNode]>,
    pub exits: Box<[GameId]>,
    /// The kinds of its own loops.
    pub(super) loops: Loops,
}

impl Hash for System {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.hash.hash(state);
    }
}

/// A name for a position inside its own definition.
#[derive(Clone, Copy)]
pub struct Binder {
    /// What stands for the position in the bodies.
    pub variable: GameId,
    /// Who wins its loop: Left for ν, Right for μ.
    pub label: Option<Player>,
    pub body: GameId,
}

/// The nodes that lie on a cycle, all of whose nodes `may_pass`.
pub fn on_cycles(nodes: &[LoopNode], may_pass: impl Fn(&LoopNode) -> bool) -> impl Iterator<Item = u32> {
    let mut edges = Vec::new();
    for (from, node) in (0..).zip(nodes).filter(|(_, node)| may_pass(node)) {
        for &target in node.options.iter().flatten() {
            if let Target::Inside(to) = target {
                edges.push((from, to));
            }
        }
    }
    let component = components(nodes.len(), edges.iter().copied());
    edges
        .into_iter()
        .filter(move |&(from, to)| component[from as usize] == component[to as usize])
        .map(|(from, _)| from)
}

impl Games {
    /// The game at each node. Every cycle must pass a marked node, and each mark on a cycle must be of a kind in `loops`.
    /// Either every node is a draw, or none is.
    pub fn system(&self, nodes: Box<[LoopNode]>, exits: Box<[GameId]>, loops: Loops) -> Result<Vec<GameId>, GameError> {
        let is_unlisted = |node: &u32| match nodes[*node as usize].mark {
            Mark::Draw => !loops.has(Loops::DRAW),
            Mark::Priority(priority) => Mark::winner(priority).is_some_and(|winner| !loops.has(Loops::won_by(winner))),
        };
        let draws = nodes.iter().filter(|node| node.mark == Mark::Draw).count();
        if 0 < draws && draws < nodes.len()
            || on_cycles(&nodes, |node| node.mark == Mark::NONE).next().is_some()
            || on_cycles(&nodes, |_| true).any(|node| is_unlisted(&node))
        {
            return Err(Undefined::MixedLoop.into());
        }
        self.intern_system(nodes, exits, loops)
    }

    pub(super) fn intern_system(
        &self,
        nodes: Box<[LoopNode]>,
        exits: Box<[GameId]>,
        loops: Loops,
    ) -> Result<Vec<GameId>, GameError> {
        if nodes.iter().any(|node| node.mark.priority(Player::Left) > HIGHEST_PRIORITY) {
            return Err(Limit::NumberTooLarge.into());
        }
        let size =
            nodes.iter().map(|node| 1 + (node.options[0].len() + node.options[1].len() + exits.len()) as u64 / 16);
        self.budget().spend(Resource::Steps, size.sum())?;
        let system = Rc::new(System { hash: FxBuildHasher.hash_one((&nodes, &exits)), nodes, exits, loops });
        // Sharing one copy lets later comparisons go by address.
        let system = match self.find(&Form::Loop(system.clone(), 0)).map(|first| self.form(first)) {
            Some(Form::Loop(known, _)) => known.clone(),
            _ => system,
        };
        (0..system.nodes.len() as u32).map(|node| self.intern(Form::Loop(system.clone(), node))).collect()
    }

    /// The game that each binder names. They are all unlabelled, or there is just one.
    pub fn close_loops(&self, binders: &[Binder]) -> Result<Vec<GameId>, GameError> {
        if binders.iter().all(|binder| !self.is_open(binder.body)) {
            return Ok(binders.iter().map(|binder| binder.body).collect());
        }
        let label = binders[0].label;
        let bodies: FxHashMap<GameId, GameId> = binders.iter().map(|binder| (binder.variable, binder.body)).collect();
        // The positions that may lead back to a binder become nodes, in this order. The others are exits.
        let mut inside: IndexSet<GameId, FxBuildHasher> = binders.iter().map(|binder| binder.variable).collect();
        let mut exits = IndexSet::<GameId, FxBuildHasher>::default();
        let mut nodes = Vec::new();
        let mut loops = Loops::NONE;
        let mut highest_inner = 0;
        while let Some(&game) = inside.get_index(nodes.len()) {
            let body = bodies.get(&game).copied().unwrap_or(game);
            if self.is_opaque(body) {
                return Err(Undefined::UnguardedLoop.into());
            }
            let mut options: [Vec<Target>; 2] = Default::default();
            for player in Player::BOTH {
                for &option in self.options(body, player)? {
                    let is_binder = bodies.contains_key(&option);
                    if is_binder {
                        loops = loops.and(label.map_or(Loops::DRAW, Loops::won_by));
                    }
                    options[player as usize].push(if is_binder || self.is_open(option) && !self.is_opaque(option) {
                        Target::Inside(inside.insert_full(option).0 as u32)
                    } else {
                        Target::Exit(exits.insert_full(option).0 as u32)
                    });
                }
            }
            let mut node =
                LoopNode { options: options.map(Vec::into_boxed_slice), mark: Mark::NONE, is_binder: game != body };
            // An inner loop that leads back to an outer one becomes part of the outer one's system.
            if let Form::Loop(inner_system, place) = self.form(body)
                && self.is_open(body)
            {
                let inner = &inner_system.nodes[*place as usize];
                if inner.is_binder && (inner.mark == Mark::Draw) != label.is_none() {
                    return Err(Undefined::MixedLoop.into());
                }
                loops = loops.and(inner_system.loops);
                highest_inner = highest_inner.max(inner.mark.priority(Player::Left));
                node.mark = inner.mark;
                node.is_binder |= inner.is_binder;
            }
            nodes.push(node);
        }
        match label {
            None => nodes.iter_mut().for_each(|node| node.mark = Mark::Draw),
            // The outermost label decides, so it gets the least priority of its winner's above all inner ones.
            Some(winner) => {
                let next = highest_inner + 1;
                nodes[0].mark = Mark::Priority(if Mark::winner(next) == Some(winner) { next } else { next + 1 });
            }
        }
        let games = self.intern_system(nodes.into(), exits.into_iter().collect(), loops)?;
        Ok(games[..binders.len()].to_vec())
    }

    pub(super) fn loop_options(
        &self,
        system: &Rc<System>,
        node: u32,
        player: Player,
    ) -> Result<Vec<GameId>, GameError> {
        let option = |&target: &Target| match target {
            Target::Inside(node) => self.intern(Form::Loop(system.clone(), node)),
            Target::Exit(exit) => Ok(system.exits[exit as usize]),
        };
        system.nodes[node as usize].options[player as usize].iter().map(option).collect()
    }
}
