//! Positions that lead back to one another, and how loops are tied.

use std::hash::{BuildHasher, Hash, Hasher};
use std::rc::Rc;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::{Form, GameId, Games, Loops, Mark, Player};
use crate::budget::{Limit, Resource, Undefined};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Target {
    /// A node of the same system.
    Inside(u32),
    /// The game at this place in [`System::exits`].
    Exit(u32),
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Node {
    pub options: [Box<[Target]>; 2],
    pub mark: Mark,
    /// Whether it has a label or a name. Every cycle passes one that has.
    pub is_binder: bool,
}

#[derive(PartialEq, Eq)]
pub struct System {
    hash: u64,
    pub nodes: Box<[Node]>,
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

impl Games {
    /// The game at each node. Every cycle must pass a binder whose mark is among `loops`.
    pub fn system(&mut self, nodes: Box<[Node]>, exits: Box<[GameId]>, loops: Loops) -> Result<Vec<GameId>, Limit> {
        let size =
            nodes.iter().map(|node| 1 + (node.options[0].len() + node.options[1].len() + exits.len()) as u64 / 16);
        self.budget.spend(Resource::Steps, size.sum())?;
        let system = Rc::new(System { hash: FxBuildHasher.hash_one((&nodes, &exits)), nodes, exits, loops });
        // Sharing one copy lets later comparisons go by address.
        let system = match self.find(&Form::Loop(system.clone(), 0)).map(|first| self.form(first)) {
            Some(Form::Loop(known, _)) => known.clone(),
            _ => system,
        };
        (0..system.nodes.len() as u32).map(|node| self.intern(Form::Loop(system.clone(), node))).collect()
    }

    /// The game that each binder names. They are all unlabelled, or there is just one.
    pub fn tie(&mut self, binders: &[Binder]) -> Result<Vec<GameId>, Limit> {
        let bodies: FxHashMap<GameId, GameId> = binders.iter().map(|binder| (binder.variable, binder.body)).collect();
        if binders.iter().all(|binder| !self.is_open(binder.body)) {
            return Ok(binders.iter().map(|binder| binder.body).collect());
        }
        let mut inside: IndexSet<GameId, FxBuildHasher> = binders.iter().map(|binder| binder.variable).collect();
        let (mut exits, mut nodes) = (IndexSet::<GameId, FxBuildHasher>::default(), Vec::new());
        let (mut loops, mut is_used, mut highest) = (Loops::NONE, false, 0);
        while let Some(&game) = inside.get_index(nodes.len()) {
            let body = bodies.get(&game).copied().unwrap_or(game);
            if self.is_opaque(body) {
                return Err(Limit::Undefined(Undefined::UnguardedLoop));
            }
            let mut options: [Vec<Target>; 2] = Default::default();
            for player in Player::BOTH {
                for option in self.options(body, player)?.to_vec() {
                    is_used |= bodies.contains_key(&option);
                    let is_inside = bodies.contains_key(&option) || self.is_open(option) && !self.is_opaque(option);
                    options[player as usize].push(match is_inside {
                        true => Target::Inside(inside.insert_full(option).0 as u32),
                        false => Target::Exit(exits.insert_full(option).0 as u32),
                    });
                }
            }
            let (mut mark, mut is_binder) = (Mark::NONE, game != body);
            // An inner loop that leads back to an outer one is tied again, into the same system.
            if let Form::Loop(inner, node) = self.form(body)
                && self.is_open(body)
            {
                let node = &inner.nodes[*node as usize];
                (loops, highest) = (loops.and(inner.loops), highest.max(node.mark.priority(Player::Left)));
                if (node.mark == Mark::Draw) != binders[0].label.is_none() && node.is_binder {
                    return Err(Limit::Undefined(Undefined::MixedLoop));
                }
                (mark, is_binder) = (node.mark, is_binder || node.is_binder);
            }
            nodes.push(Node { options: options.map(Vec::into_boxed_slice), mark, is_binder });
        }
        match binders[0].label {
            None => nodes.iter_mut().for_each(|node| node.mark = Mark::Draw),
            Some(winner) => {
                nodes[0].mark = Mark::Priority(highest + 1 + u32::from(Mark::winner(highest + 1) != Some(winner)))
            }
        }
        let own = binders[0].label.map_or(Loops::DRAW, Loops::won_by);
        let games =
            self.system(nodes.into(), exits.into_iter().collect(), if is_used { loops.and(own) } else { loops })?;
        Ok(games[..binders.len()].to_vec())
    }

    pub(super) fn loop_options(
        &mut self,
        system: &Rc<System>,
        node: u32,
        player: Player,
    ) -> Result<Vec<GameId>, Limit> {
        let option = |&target: &Target| match target {
            Target::Inside(node) => self.intern(Form::Loop(system.clone(), node)),
            Target::Exit(exit) => Ok(system.exits[exit as usize]),
        };
        system.nodes[node as usize].options[player as usize].iter().map(option).collect()
    }
}
