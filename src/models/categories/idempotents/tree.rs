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
type NodeId = usize;

/// The option that a move takes: its owner, and its index.
pub type Choice = (Player, u64);

/// A position with Right to move.
struct Node {
    goal: Sequent,
    /// Its slots run from the first bound to the last, with the bar at the second.
    bounds: [SlotId; 3],
    /// The positions of the two copies of e, when e ; e has come here.
    halves: Option<[NodeId; 2]>,
}

/// A move of Right's.
struct Slot {
    node: NodeId,
    attack: Choice,
    goal: Sequent,
    reply: Option<(Choice, NodeId)>,
    /// The slots at which e ; e needs this reply to go on.
    waiting: Vec<SlotId>,
}

enum Change {
    Replied(SlotId),
    Reached(NodeId),
    Waited(SlotId),
}

/// The numbers of changes, nodes and slots.
pub type Mark = [usize; 3];

pub enum Played {
    Moves(Choice, [NodeId; 2]),
    Waits(SlotId),
}

#[derive(Clone, Copy)]
struct Shape {
    height: u32,
    /// Whether the copycat is the only strategy from the game to itself.
    is_rigid: bool,
}

pub struct Tree {
    nodes: Vec<Node>,
    slots: Vec<Slot>,
    changes: Vec<Change>,
    shapes: FxHashMap<GameId, Shape>,
    /// Slots at which e ; e may be able to go on.
    pub ready: Vec<SlotId>,
}

impl Tree {
    pub fn new(tools: &mut Tools, game: GameId) -> Result<Tree, GameError> {
        let (nodes, slots, changes, shapes, ready) = Default::default();
        let mut tree = Tree { nodes, slots, changes, shapes, ready };
        let root = tree.grow(tools, Sequent::arrow(game, game))?;
        tree.reach(tools, root, [root; 2])?;
        Ok(tree)
    }

    fn grow(&mut self, tools: &mut Tools, goal: Sequent) -> Result<NodeId, GameError> {
        let (node, first, attacks) = (self.nodes.len(), self.slots.len(), Turn::all(tools.kernel.games(), goal)?);
        tools.spend(Resource::Search, 1 + attacks.len())?;
        let (room, full) = tools.kernel.budget().allowance(Resource::Terms);
        if (first + attacks.len()) as u64 * TERMS_PER_SLOT > room {
            return Err(full.into());
        }
        let bar = first + attacks.iter().filter(|(turn, _)| turn.owner == Player::Left).count();
        self.nodes.push(Node { goal, bounds: [first, bar, first + attacks.len()], halves: None });
        self.slots.extend(attacks.into_iter().map(|(turn, goal)| Slot {
            node,
            attack: (turn.owner, turn.index),
            goal,
            reply: None,
            waiting: Vec::new(),
        }));
        Ok(node)
    }

    fn reach(&mut self, tools: &mut Tools, node: NodeId, halves: [NodeId; 2]) -> Result<(), GameError> {
        self.nodes[node].halves = Some(halves);
        self.changes.push(Change::Reached(node));
        let Node { goal, bounds: [first, _, end], .. } = self.nodes[node];
        if halves != [node; 2] || !self.shape(tools, goal.source)?.is_rigid {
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
        Ok(self.shape(tools, self.nodes[self.slots[slot].node].goal.source)?.height)
    }

    /// Whether both copies of e are at the slot's own position, so that e must be idempotent from there on.
    pub fn is_diagonal(&self, slot: SlotId) -> bool {
        let node = self.slots[slot].node;
        self.nodes[node].halves == Some([node; 2])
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
    ) -> Result<NodeId, GameError> {
        let goal = self.slots[slot].goal;
        let option = tools.kernel.games().options(goal.left_moves_in(owner), owner)?[index as usize];
        let node = self.grow(tools, rules::after_left_moves(goal, owner, option))?;
        self.slots[slot].reply = Some((choice, node));
        self.changes.push(Change::Replied(slot));
        self.ready.extend(&self.slots[slot].waiting);
        Ok(node)
    }

    /// The reply of e ; e at a slot that it has reached: moves go back and forth until one is on an outer board.
    pub fn play(&self, slot: SlotId) -> Played {
        let Slot { node, mut attack, .. } = self.slots[slot];
        let mut halves = self.nodes[node].halves.expect("only a slot that is reached is played");
        // Left's options are attacked in the source, which is the first copy's board.
        let mut half = attack.0 as usize;
        loop {
            let asked = self.nodes[halves[half]].bounds[attack.0 as usize] + attack.1 as usize;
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
        halves: [NodeId; 2],
    ) -> Result<bool, GameError> {
        let node = match self.slots[slot].reply {
            Some((own, _)) if own != choice => return Ok(false),
            Some((_, node)) => node,
            None => self.decide(tools, slot, choice)?,
        };
        self.reach(tools, node, halves).map(|()| true)
    }

    pub fn mark(&self) -> Mark {
        [self.changes.len(), self.nodes.len(), self.slots.len()]
    }

    pub fn rewind(&mut self, [changes, nodes, slots]: Mark) {
        for change in self.changes.drain(changes..) {
            match change {
                Change::Replied(slot) => self.slots[slot].reply = None,
                Change::Reached(node) => self.nodes[node].halves = None,
                Change::Waited(slot) => drop(self.slots[slot].waiting.pop()),
            }
        }
        self.nodes.truncate(nodes);
        self.slots.truncate(slots);
        self.ready.clear();
    }

    /// e, with the copy wherever no reply is chosen.
    pub fn strategy(&self, tools: &mut Tools) -> Result<Strategy, GameError> {
        tools.spend(Resource::Search, self.slots.len())?;
        let mut terms = vec![TermId::IDENTITY; self.nodes.len()];
        // A node is younger than its parent.
        for (node, &Node { bounds: [first, bar, end], .. }) in self.nodes.iter().enumerate().rev() {
            let reply = |slot: &Slot| {
                let ((owner, index), body) =
                    slot.reply.map_or((slot.attack, TermId::IDENTITY), |(choice, next)| (choice, terms[next]));
                tools.kernel.terms().add(Term::Move { owner, index, body })
            };
            let replies = self.slots[first..end].iter().map(reply).collect::<Result<_, _>>()?;
            terms[node] = tools.kernel.terms().add(Term::Dituple { split: (bar - first) as u32, replies })?;
        }
        Ok(Strategy { term: terms[0], sequent: self.nodes[0].goal })
    }
}

/// Left's winning first moves.
fn winning(tools: &mut Tools, goal: Sequent) -> Result<Vec<Choice>, GameError> {
    let mut choices = Vec::new();
    for (turn, after) in Turn::all(tools.kernel.games(), goal)? {
        tools.spend(Resource::Search, 1)?;
        choices.extend(tools.holds(after)?.then_some((turn.owner, turn.index)));
    }
    Ok(choices)
}
