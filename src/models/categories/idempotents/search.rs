//! Lists the idempotents on a game without listing its endomorphisms.
//!
//! The search grows e as a tree, one winning reply at a time. Beside it, it plays out e ; e as far as the replies
//! chosen so far allow. Where e ; e moves, e must make the same move: that fills in a reply, or ends the branch.
//! Wherever e ; e has not needed a reply, e can play the copycat. So a partial tree already gives a solution.

use super::tree::{Checkpoint, Choice, Played, SlotId, Tree};
use crate::models::categories::strategies::{Strategy, Tools};
use crate::trusted::budget::Resource;
use crate::trusted::game::{GameError, GameId};

/// Other replies than the copy are tried first only in games this shallow. Deeper down they are slow to complete.
const SHALLOW: u32 = 2;

/// A stack that can be taken back to any earlier state: each entry has the place of the one beneath it.
#[derive(Default)]
struct Agenda {
    entries: Vec<(SlotId, Option<usize>)>,
    top: Option<usize>,
}

impl Agenda {
    fn push(&mut self, slot: SlotId) {
        self.entries.push((slot, self.top));
        self.top = Some(self.entries.len() - 1);
    }

    /// Drops entries until `wanted` makes something of the top one.
    fn first<T>(&mut self, mut wanted: impl FnMut(SlotId) -> Option<T>) -> Option<T> {
        loop {
            let (slot, beneath) = self.entries[self.top?];
            match wanted(slot) {
                None => self.top = beneath,
                found => return found,
            }
        }
    }

    fn mark(&self) -> (usize, Option<usize>) {
        (self.entries.len(), self.top)
    }

    fn rewind(&mut self, (length, top): (usize, Option<usize>)) {
        self.entries.truncate(length);
        self.top = top;
    }
}

/// A slot with the replies that remain to be tried there, last first.
struct Branch {
    slot: SlotId,
    choices: Vec<Choice>,
    /// The reply that leads back to the solution which has been given already.
    stale: Option<Choice>,
    marks: (Checkpoint, [(usize, Option<usize>); 2]),
}

pub struct Idempotents {
    tree: Tree,
    /// Slots where e ; e waits for a reply.
    blocked: Agenda,
    /// Slots where the copy would do.
    free: Agenda,
    branches: Vec<Branch>,
    /// Whether the tree, with copies at its free slots, is yet to be given.
    is_new: bool,
}

impl Idempotents {
    pub fn on(tools: &mut Tools, game: GameId) -> Result<Idempotents, GameError> {
        let mut search = Idempotents {
            tree: Tree::new(tools, game)?,
            blocked: Agenda::default(),
            free: Agenda::default(),
            branches: Vec::new(),
            is_new: true,
        };
        search.propagate(tools)?;
        Ok(search)
    }

    /// The identity comes first. Copycats may be spelled out.
    pub fn next(&mut self, tools: &mut Tools) -> Result<Option<Strategy>, GameError> {
        loop {
            let tree = &self.tree;
            if let Some(slot) = self.blocked.first(|slot| tree.awaited_by(slot)) {
                let choices = self.tree.choices(tools, slot, true)?;
                self.branch(slot, choices, None);
            } else if std::mem::take(&mut self.is_new) {
                return self.tree.strategy(tools).map(Some);
            } else if let Some(slot) = self.free.first(|slot| tree.awaited_by(slot).filter(|&awaited| awaited == slot))
            {
                let copy_first = self.tree.height_at(tools, slot)? > SHALLOW;
                let choices = self.tree.choices(tools, slot, copy_first)?;
                self.branch(slot, choices, Some(self.tree.copy_at(slot)));
            }
            if !self.advance(tools)? {
                return Ok(None);
            }
        }
    }

    fn branch(&mut self, slot: SlotId, choices: Vec<Choice>, stale: Option<Choice>) {
        let marks = (self.tree.mark(), [self.blocked.mark(), self.free.mark()]);
        self.branches.push(Branch { slot, choices, stale, marks });
    }

    /// Takes the next reply that leads to no conflict, from the latest branch that has one.
    fn advance(&mut self, tools: &mut Tools) -> Result<bool, GameError> {
        while let Some(branch) = self.branches.last_mut() {
            let (slot, (mark, [blocked, free])) = (branch.slot, branch.marks);
            let Some(choice) = branch.choices.pop() else {
                self.branches.pop();
                continue;
            };
            self.is_new = branch.stale != Some(choice);
            self.tree.rewind(mark);
            self.blocked.rewind(blocked);
            self.free.rewind(free);
            self.tree.decide(tools, slot, choice)?;
            if self.propagate(tools)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Plays e ; e wherever it can go on. False if it differs from e.
    fn propagate(&mut self, tools: &mut Tools) -> Result<bool, GameError> {
        while let Some(slot) = self.tree.ready.pop() {
            tools.spend(Resource::Search, 1)?;
            match self.tree.play(slot) {
                Played::Moves(choice, halves) if self.tree.settle(tools, slot, choice, halves)? => {}
                Played::Moves(..) => return Ok(false),
                Played::Waits(awaited) => {
                    self.tree.wait(slot, awaited);
                    let is_free = awaited == slot && self.tree.is_diagonal(slot);
                    if is_free { self.free.push(slot) } else { self.blocked.push(slot) }
                }
            }
        }
        Ok(true)
    }
}
