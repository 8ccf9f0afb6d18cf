//! Runs the rules' programs on the e-graph, with a stack of its own.

use super::graph::{Class, ClassTerm, Graph, Progress};
use super::interpret::{Cursor, Operands, Scope, pop};
use super::normalizer::RewriteError;
use super::program::Instruction;
use super::rule_set::RuleSet;
use crate::trusted::budget::Resource;
use crate::trusted::game::{Games, Player};
use crate::trusted::kernel::Term;

/// A rule that makes one new redex is cheaper to run again than to record. After this many in a row
/// the redexes become e-nodes all the same, which keeps long runs shared and finds rules that loop.
const UNRECORDED_RUN: u32 = 8;

/// Associativity looks along a chain of cuts, and leaves a new one behind.
const STEPS_PER_REGROUPING: u64 = 32;

/// One rule at work on one redex.
struct Frame {
    cursor: Cursor<Class>,
    class: Option<Class>,
    rule: usize,
    run: u32,
    /// The moves from here on in `Stacks::moves` go in front of its result.
    moves_before: usize,
}

#[derive(Default)]
pub struct Stacks {
    frames: Vec<Frame>,
    operands: Operands<Class>,
    /// Moves that wait for their bodies' normal forms.
    moves: Vec<(Player, u64)>,
    deepest: usize,
}

pub struct Machine<'a> {
    pub rules: &'a RuleSet,
    pub graph: &'a mut Graph,
    pub games: &'a Games,
    pub stacks: &'a mut Stacks,
    pub fired: &'a mut [u64],
}

impl Machine<'_> {
    /// The normal form of `node`, whose children are normal forms.
    pub fn normalize(&mut self, node: ClassTerm) -> Result<Class, RewriteError> {
        let result = self.begin(node, 0).and_then(|()| self.run());
        for class in self.stacks.frames.drain(..).filter_map(|frame| frame.class) {
            self.graph.set_progress(class, Progress::Untouched);
        }
        self.stacks.operands.values.clear();
        self.stacks.operands.sides.clear();
        self.stacks.moves.clear();
        result
    }

    /// Pushes the normal form of `node` if it is known, and otherwise a frame that will compute it.
    #[inline]
    fn begin(&mut self, mut node: ClassTerm, mut run: u32) -> Result<(), RewriteError> {
        run = if self.graph.records_every_redex { UNRECORDED_RUN } else { run };
        let (moves_before, first_run) = (self.stacks.moves.len(), run);
        let rule = loop {
            let Some(rule) = self.rules.find(self.games, &node, self.graph) else {
                self.push(node)?;
                return self.make_moves(moves_before);
            };
            // Most rules give a cut of the redex's parts, which needs no frame, or a move in front of one.
            let (cut, then_move) = match &self.rules.rules[rule].behaviour.program[..] {
                [Instruction::Cut(cut)] if run < UNRECORDED_RUN => (cut, None),
                [Instruction::Cut(cut), Instruction::Move(owner, index)] if run < UNRECORDED_RUN => {
                    (cut, Some((*owner, index)))
                }
                _ => break rule,
            };
            self.fired[rule] += 1;
            let mut scope = Scope { redex: &node, repetition: 0, store: self.graph, games: self.games };
            if let Some((owner, index)) = then_move {
                self.stacks.moves.push((owner, scope.index(index)?));
            }
            (node, run) = (scope.cut(cut)?, run + 1);
        };
        self.games.budget().spend(Resource::Rewrites, (run - first_run).into())?;
        if rule >= self.rules.written().len() {
            self.games.budget().spend(Resource::Steps, STEPS_PER_REGROUPING)?;
        }
        let (branches, mut class) = (self.rules.branches(rule), None);
        if branches || run >= UNRECORDED_RUN {
            if let Some(normal) = self.graph.rewritten_cut(&node) {
                self.stacks.operands.values.push(normal);
                return self.make_moves(moves_before);
            }
            let id = self.graph.add(node.clone(), self.games.budget())?;
            match self.graph.progress(id) {
                Progress::Untouched => self.graph.set_progress(id, Progress::Rewriting),
                Progress::Rewriting => return Err(RewriteError::Loops { rule }),
                Progress::Normal => {
                    self.stacks.operands.values.push(id);
                    return self.make_moves(moves_before);
                }
            }
            class = Some(id);
        }
        let run = if branches { 0 } else { run + 1 };
        self.stacks.frames.push(Frame { cursor: Cursor::new(node), class, rule, run, moves_before });
        self.fired[rule] += 1;
        if self.stacks.frames.len() > self.stacks.deepest {
            self.stacks.deepest += 1;
            self.games.budget().spend(Resource::Terms, 1)?;
        }
        Ok(self.games.budget().spend(Resource::Rewrites, 1)?)
    }

    #[inline]
    fn push(&mut self, node: ClassTerm) -> Result<(), RewriteError> {
        let id = self.graph.add(node, self.games.budget())?;
        self.stacks.operands.values.push(id);
        Ok(())
    }

    /// Puts the waiting moves from `first` on in front of the last value.
    #[inline]
    fn make_moves(&mut self, first: usize) -> Result<(), RewriteError> {
        while self.stacks.moves.len() > first {
            let ([(owner, index)], [body]) = (pop(&mut self.stacks.moves), pop(&mut self.stacks.operands.values));
            match Class::labelled(owner, index, body) {
                Some(labelled) => self.stacks.operands.values.push(labelled),
                None => self.push(Term::Move { owner, index, body })?,
            }
        }
        Ok(())
    }

    fn run(&mut self) -> Result<Class, RewriteError> {
        while let Some(frame) = self.stacks.frames.last_mut() {
            let Some(instruction) = self.rules.rules[frame.rule].behaviour.program.get(frame.cursor.next) else {
                let moves_before = frame.moves_before;
                if let (Some(redex), Some(&normal)) = (frame.class, self.stacks.operands.values.last()) {
                    self.graph.merge(&frame.cursor.redex, redex, normal, self.games.budget())?;
                }
                self.stacks.frames.pop();
                self.make_moves(moves_before)?;
                continue;
            };
            if let Some(node) = frame.cursor.advance(instruction, &mut self.stacks.operands, self.graph, self.games)? {
                let run = frame.run;
                self.begin(node, run)?;
            }
        }
        Ok(self.stacks.operands.values[0])
    }
}
