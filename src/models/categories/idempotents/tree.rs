//! An endomorphism e that is only partly chosen, with as much of e ; e as follows from it. Every change can be undone.

use rustc_hash::FxHashMap;

use crate::graph::walk::{need, recurse};
use crate::models::categories::strategies::{Strategy, Tools};
use crate::strategy::Turn;
use crate::trusted::budget::Resource;
use crate::trusted::game::{GameError, GameId, Player};
use crate::trusted::kernel::{Sequent, Term, TermId, rules};

/// A slot takes about as much memory as this many terms.
const TERMS_PER_SLOT: u64 = 4;

pub type SlotId = usize;
type PositionId = usize;

/// The option that a move takes: its owner, and its index.
pub type Choice = (Player, u64);

/// A position with Right to move.
struct Position {
    goal: Sequent,
    /// Its slots for the source's moves are `bounds[0]..bounds[1]`, and for the target's `bounds[1]..bounds[2]`.
    bounds: [SlotId; 3],
    /// The positions of the two copies of e, when e ; e has come here.
    halves: Option<[PositionId; 2]>,
}

/// A move of Right's, and the place for Left's reply to it.
struct Slot {
    position: PositionId,
    attack: Choice,
    goal: Sequent,
    reply: Option<(Choice, PositionId)>,
    /// The slots at which e ; e needs this reply to go on.
    waiting: Vec<SlotId>,
}

enum Change {
    Replied(SlotId),
    Reached(PositionId),
    Waited(SlotId),
}

/// A state to rewind to: the numbers of changes, positions and slots.
pub type Checkpoint = [usize; 3];

pub enum Played {
    Moves(Choice, [PositionId; 2]),
    Waits(SlotId),
}

#[derive(Clone, Copy)]
struct Shape {
    height: u32,
    /// Whether the copycat is the only strategy from the game to itself.
    is_rigid: bool,
}

#[derive(Default)]
pub struct Tree {
    positions: Vec<Position>,
    slots: Vec<Slot>,
    changes: Vec<Change>,
    shapes: FxHashMap<GameId, Shape>,
    /// Slots at which e ; e may be able to go on.
    pub ready: Vec<SlotId>,
}

impl Tree {
    pub fn new(tools: &mut Tools, game: GameId) -> Result<Tree, GameError> {
        let mut tree = Tree::default();
        let root = tree.grow(tools, Sequent::arrow(game, game))?;
        tree.reach(tools, root, [root; 2])?;
        Ok(tree)
    }

    fn grow(&mut self, tools: &mut Tools, goal: Sequent) -> Result<PositionId, GameError> {
        let (position, first, attacks) =
            (self.positions.len(), self.slots.len(), Turn::all(tools.kernel.games(), goal)?);
        tools.spend(Resource::Search, 1 + attacks.len())?;
        let (room, full) = tools.kernel.budget().allowance(Resource::Terms);
        if (first + attacks.len()) as u64 * TERMS_PER_SLOT > room {
            return Err(full.into());
        }
        let bar = first + attacks.iter().filter(|(turn, _)| turn.owner == Player::Left).count();
        self.positions.push(Position { goal, bounds: [first, bar, first + attacks.len()], halves: None });
        self.slots.extend(attacks.into_iter().map(|(turn, goal)| Slot {
            position,
            attack: (turn.owner, turn.index),
            goal,
            reply: None,
            waiting: Vec::new(),
        }));
        Ok(position)
    }

    fn reach(&mut self, tools: &mut Tools, position: PositionId, halves: [PositionId; 2]) -> Result<(), GameError> {
        self.positions[position].halves = Some(halves);
        self.changes.push(Change::Reached(position));
        let Position { goal, bounds: [first, _, end], .. } = self.positions[position];
        if halves != [position; 2] || !self.shape(tools, goal.source)?.is_rigid {
            self.ready.extend(first..end);
        }
        Ok(())
    }

    fn shape(&mut self, tools: &mut Tools, game: GameId) -> Result<Shape, GameError> {
        recurse(&mut self.shapes, game, |game, known| {
            if tools.kernel.games().as_literal(game).is_some() {
                return Ok(Some(Shape { height: 0, is_rigid: true }));
            }
            let attacks = Turn::all(tools.kernel.games(), Sequent::arrow(game, game))?;
            let options: Vec<Shape> = need!(known.all(attacks.iter().map(|(turn, _)| turn.to)));
            let mut is_rigid = options.iter().all(|option| option.is_rigid);
            for &(_, goal) in &attacks {
                is_rigid = is_rigid && winning(tools, goal)?.len() == 1;
            }
            Ok(Some(Shape { height: options.iter().map(|option| option.height + 1).max().unwrap_or(0), is_rigid }))
        })
    }

    /// How many moves the game at a slot can last before it is a literal.
    pub fn height_at(&mut self, tools: &mut Tools, slot: SlotId) -> Result<u32, GameError> {
        Ok(self.shape(tools, self.positions[self.slots[slot].position].goal.source)?.height)
    }

    /// Whether both copies of e are at the slot's own position, so that e must be idempotent from there on.
    pub fn is_diagonal(&self, slot: SlotId) -> bool {
        let position = self.slots[slot].position;
        self.positions[position].halves == Some([position; 2])
    }

    pub fn copy_at(&self, slot: SlotId) -> Choice {
        self.slots[slot].attack
    }

    /// The winning replies, last first.
    pub fn choices(&self, tools: &mut Tools, slot: SlotId, copy_first: bool) -> Result<Vec<Choice>, GameError> {
        let mut choices = winning(tools, self.slots[slot].goal)?;
        choices.reverse();
        choices.sort_by_key(|&choice| (choice == self.copy_at(slot)) == copy_first);
        Ok(choices)
    }

    pub fn decide(
        &mut self,
        tools: &mut Tools,
        slot: SlotId,
        choice @ (owner, index): Choice,
    ) -> Result<PositionId, GameError> {
        let goal = self.slots[slot].goal;
        let option = tools.kernel.games().options(goal.left_moves_in(owner), owner)?[index as usize];
        let position = self.grow(tools, rules::after_left_moves(goal, owner, option))?;
        self.slots[slot].reply = Some((choice, position));
        self.changes.push(Change::Replied(slot));
        self.ready.extend(&self.slots[slot].waiting);
        Ok(position)
    }

    /// The reply of e ; e at a slot that it has reached: moves go back and forth until one is on an outer board.
    pub fn play(&self, slot: SlotId) -> Played {
        let Slot { position, mut attack, .. } = self.slots[slot];
        let mut halves = self.positions[position].halves.expect("only a slot that is reached is played");
        // Left's options are attacked in the source, which is the first copy's board.
        let mut half = attack.0 as usize;
        loop {
            let asked = self.positions[halves[half]].bounds[attack.0 as usize] + attack.1 as usize;
            let Some((choice, next)) = self.slots[asked].reply else { return Played::Waits(asked) };
            halves[half] = next;
            // The outer moves are π by the first copy, and σ by the second.
            if choice.0 as usize != half {
                return Played::Moves(choice, halves);
            }
            (attack, half) = (choice, 1 - half);
        }
    }

    pub fn awaited_by(&self, slot: SlotId) -> Option<SlotId> {
        if let Played::Waits(awaited) = self.play(slot) { Some(awaited) } else { None }
    }

    pub fn wait(&mut self, slot: SlotId, awaited: SlotId) {
        self.slots[awaited].waiting.push(slot);
        self.changes.push(Change::Waited(awaited));
    }

    /// Makes e move as e ; e does. False if it has moved otherwise.
    pub fn settle(
        &mut self,
        tools: &mut Tools,
        slot: SlotId,
        choice: Choice,
        halves: [PositionId; 2],
    ) -> Result<bool, GameError> {
        let position = match self.slots[slot].reply {
            Some((own, _)) if own != choice => return Ok(false),
            Some((_, position)) => position,
            None => self.decide(tools, slot, choice)?,
        };
        self.reach(tools, position, halves).map(|()| true)
    }

    pub fn mark(&self) -> Checkpoint {
        [self.changes.len(), self.positions.len(), self.slots.len()]
    }

    pub fn rewind(&mut self, [changes, positions, slots]: Checkpoint) {
        for change in self.changes.drain(changes..) {
            match change {
                Change::Replied(slot) => self.slots[slot].reply = None,
                Change::Reached(position) => self.positions[position].halves = None,
                Change::Waited(slot) => {
                    self.slots[slot].waiting.pop();
                }
            }
        }
        self.positions.truncate(positions);
        self.slots.truncate(slots);
        self.ready.clear();
    }

    /// e, with the copy wherever no reply is chosen.
    pub fn strategy(&self, tools: &mut Tools) -> Result<Strategy, GameError> {
        tools.spend(Resource::Search, self.slots.len())?;
        let mut terms = vec![TermId::IDENTITY; self.positions.len()];
        // A position is younger than its parent.
        for (position, &Position { bounds: [first, bar, end], .. }) in self.positions.iter().enumerate().rev() {
            let reply = |slot: &Slot| {
                let ((owner, index), body) =
                    slot.reply.map_or((slot.attack, TermId::IDENTITY), |(choice, next)| (choice, terms[next]));
                tools.kernel.terms().add(Term::Move { owner, index, body })
            };
            let replies = self.slots[first..end].iter().map(reply).collect::<Result<_, _>>()?;
            terms[position] = tools.kernel.terms().add(Term::Dituple { split: (bar - first) as u32, replies })?;
        }
        Ok(Strategy { term: terms[0], sequent: self.positions[0].goal })
    }
}

/// Left's winning first moves.
fn winning(tools: &mut Tools, goal: Sequent) -> Result<Vec<Choice>, GameError> {
    let mut choices = Vec::new();
    for (turn, after) in Turn::all(tools.kernel.games(), goal)? {
        tools.spend(Resource::Search, 1)?;
        if tools.holds(after)? {
            choices.push((turn.owner, turn.index));
        }
    }
    Ok(choices)
}
