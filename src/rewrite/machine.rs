//! Runs the rules' programs on the e-graph, with a stack of its own.

use super::graph::{Class, Graph, Node, Progress};
use super::normalizer::Failure;
use super::program::{Game, Instruction, List, Number, Operator, Part, SimpleCut, carried_game};
use super::rule_set::RuleSet;
use crate::budget::Resource;
use crate::game::{GameId, Games, Player};
use crate::kernel::{Combinator, Sequent, Term};

/// A rule that makes one new redex is cheaper to run again than to record. After this many in a row
/// the redexes become e-nodes all the same, which keeps long runs shared and finds rules that loop.
const UNRECORDED_RUN: u32 = 8;

/// One rule at work on one redex.
struct Frame {
    redex: Node,
    class: Option<Class>,
    rule: usize,
    next: usize,
    run: u32,
    /// The index of the current `…`, and its last value.
    repetition: (u64, u64),
    /// The moves from here on in `Stacks::moves` go in front of its result.
    moves_before: usize,
}

#[derive(Default)]
pub struct Stacks {
    frames: Vec<Frame>,
    values: Vec<Class>,
    /// Where each unfinished side of a dituple starts in `values`.
    sides: Vec<usize>,
    /// Moves that wait for their bodies' normal forms.
    moves: Vec<(Player, u64)>,
    deepest: usize,
}

pub struct Machine<'a> {
    pub rules: &'a RuleSet,
    pub graph: &'a mut Graph,
    pub games: &'a mut Games,
    pub stacks: &'a mut Stacks,
    pub fired: &'a mut [u64],
}

impl Machine<'_> {
    /// The normal form of `node`, whose children are normal forms.
    pub fn normalize(&mut self, node: Node) -> Result<Class, Failure> {
        let result = self.begin(node, 0).and_then(|()| self.run());
        for class in self.stacks.frames.drain(..).filter_map(|frame| frame.class) {
            self.graph.set_progress(class, Progress::Untouched);
        }
        self.stacks.values.clear();
        self.stacks.sides.clear();
        self.stacks.moves.clear();
        result
    }

    /// Pushes the normal form of `node` if it is at hand, and otherwise a frame that will.
    #[inline]
    fn begin(&mut self, mut node: Node, mut run: u32) -> Result<(), Failure> {
        run = if self.graph.records_every_redex { UNRECORDED_RUN } else { run };
        let (moves_before, first_run) = (self.stacks.moves.len(), run);
        let rule = loop {
            let Some(rule) = self.rules.find(self.games, &node, |&operand| self.graph.head(operand)) else {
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
            let mut scope = Scope { redex: &node, repetition: 0, graph: self.graph, games: self.games };
            if let Some((owner, index)) = then_move {
                self.stacks.moves.push((owner, scope.index(index)?));
            }
            (node, run) = (scope.cut(cut)?, run + 1);
        };
        self.games.budget.spend(Resource::Rewrites, (run - first_run).into())?;
        let (branches, mut class) = (self.rules.branches(rule), None);
        if branches || run >= UNRECORDED_RUN {
            let id = self.graph.add(node.clone(), &self.games.budget)?;
            match self.graph.progress(id) {
                Progress::Untouched => self.graph.set_progress(id, Progress::Rewriting),
                Progress::Rewriting => return Err(Failure::Loops { rule }),
                Progress::Normal => {
                    self.stacks.values.push(id);
                    return self.make_moves(moves_before);
                }
            }
            class = Some(id);
        }
        let run = if branches { 0 } else { run + 1 };
        self.stacks.frames.push(Frame { redex: node, class, rule, next: 0, run, repetition: (0, 0), moves_before });
        self.fired[rule] += 1;
        if self.stacks.frames.len() > self.stacks.deepest {
            self.stacks.deepest += 1;
            self.games.budget.spend(Resource::Terms, 1)?;
        }
        Ok(self.games.budget.spend(Resource::Rewrites, 1)?)
    }

    #[inline]
    fn push(&mut self, node: Node) -> Result<(), Failure> {
        let id = self.graph.add(node, &self.games.budget)?;
        self.stacks.values.push(id);
        Ok(())
    }

    /// Puts the waiting moves from `first` on in front of the last value.
    #[inline]
    fn make_moves(&mut self, first: usize) -> Result<(), Failure> {
        while self.stacks.moves.len() > first {
            let ([(owner, index)], [body]) = (pop(&mut self.stacks.moves), pop(&mut self.stacks.values));
            self.push(Term::Move { owner, index, body })?;
        }
        Ok(())
    }

    fn run(&mut self) -> Result<Class, Failure> {
        let rules = self.rules;
        while let Some(frame) = self.stacks.frames.last_mut() {
            let instruction = rules.rules[frame.rule].behaviour.program.get(frame.next);
            frame.next += 1;
            match (instruction, frame.class) {
                (Some(instruction), _) => self.execute(instruction)?,
                (None, class) => {
                    let moves_before = frame.moves_before;
                    if let (Some(redex), Some(&normal)) = (class, self.stacks.values.last()) {
                        self.graph.merge(redex, normal, &self.games.budget)?;
                    }
                    self.stacks.frames.pop();
                    self.make_moves(moves_before)?;
                }
            }
        }
        Ok(self.stacks.values[0])
    }

    #[inline]
    fn execute(&mut self, instruction: &Instruction) -> Result<(), Failure> {
        let Stacks { frames, values, sides, .. } = &mut *self.stacks;
        let top = frames.len() - 1;
        let frame = &mut frames[top];
        let mut scope =
            Scope { redex: &frame.redex, repetition: frame.repetition.0, graph: self.graph, games: self.games };
        match instruction {
            Instruction::Identity => return self.push(Term::Identity),
            Instruction::Part(part) => values.push(scope.part(part)?),
            Instruction::Cut(cut) => {
                let (node, run) = (scope.cut(cut)?, frame.run);
                return self.begin(node, run);
            }
            &Instruction::Move(owner, ref index) => {
                let (index, [body]) = (scope.index(index)?, pop(values));
                return self.push(Term::Move { owner, index, body });
            }
            Instruction::BeginSide => sides.push(values.len()),
            Instruction::Dituple => {
                let [start, bar] = pop(sides);
                let replies = values.drain(start..).collect();
                return self.push(Term::Dituple { split: (bar - start) as u32, replies });
            }
            Instruction::Repeat { times, end } => {
                frame.repetition = (1, scope.number(times)?);
                self.games.budget.spend_on_list(Resource::Steps, 4u64.saturating_mul(frame.repetition.1))?;
                if frame.repetition.1 == 0 {
                    frame.next = end + 1;
                }
            }
            Instruction::Next { start } => {
                frame.repetition.0 += 1;
                if frame.repetition.0 <= frame.repetition.1 {
                    frame.next = start + 1;
                }
            }
            Instruction::Apply(operator, games) => {
                let (node, run) = (scope.redex(*operator, games, values)?, frame.run);
                return self.begin(node, run);
            }
        }
        Ok(())
    }
}

/// The last `N` entries of a stack. A compiled program has always pushed them.
fn pop<T: Copy, const N: usize>(stack: &mut Vec<T>) -> [T; N] {
    let start = stack.len() - N;
    let popped = std::array::from_fn(|place| stack[start + place]);
    stack.truncate(start);
    popped
}

/// The values of a rule's variables.
struct Scope<'a> {
    redex: &'a Node,
    repetition: u64,
    graph: &'a Graph,
    games: &'a mut Games,
}

impl<'a> Scope<'a> {
    #[inline]
    fn first_move(&self, place: usize) -> Result<(Player, u64, Class), Failure> {
        self.graph.as_move(self.redex.subterms()[place]).ok_or(Failure::IndexOutOfRange)
    }

    #[inline(always)]
    fn list(&self, list: List) -> &'a [Class] {
        let operands = self.redex.subterms();
        match (list.operand, list.side) {
            (Some(place), side) => self.graph.replies(operands[place], side),
            (None, Player::Left) => &operands[..self.redex.split()],
            (None, Player::Right) => &operands[self.redex.split()..],
        }
    }

    #[inline(always)]
    fn part(&mut self, part: &Part) -> Result<Class, Failure> {
        match part {
            &Part::Operand(place) => Ok(self.redex.subterms()[place]),
            &Part::Body(place) => Ok(self.first_move(place)?.2),
            Part::Item(list, index) => {
                let index = usize::try_from(self.index(index)?).ok();
                index.and_then(|index| self.list(*list).get(index)).copied().ok_or(Failure::IndexOutOfRange)
            }
        }
    }

    #[inline(always)]
    fn cut(&mut self, cut: &SimpleCut) -> Result<Node, Failure> {
        let halves = [self.part(&cut.halves[0])?, self.part(&cut.halves[1])?];
        Ok(Term::Cut { middle: self.game(&cut.middle)?, halves })
    }

    /// An index as the kernel counts it, from 0.
    #[inline(always)]
    fn index(&mut self, index: &Number) -> Result<u64, Failure> {
        self.number(index)?.checked_sub(1).ok_or(Failure::IndexOutOfRange)
    }

    /// The cases that the seven rules use are kept apart from the recursive ones, so that they can be inlined.
    #[inline(always)]
    fn number(&mut self, number: &Number) -> Result<u64, Failure> {
        match number {
            Number::IndexOf(place) => Ok(self.first_move(*place)?.1 + 1),
            Number::Repetition => Ok(self.repetition),
            _ => self.computed_number(number),
        }
    }

    fn computed_number(&mut self, number: &Number) -> Result<u64, Failure> {
        Ok(match number {
            Number::Constant(constant) => *constant,
            Number::IndexOf(_) | Number::Repetition => self.number(number)?,
            Number::Length(list) => self.list(*list).len() as u64,
            Number::OptionCount(game, owner) => {
                let game = self.game(game)?;
                self.games.option_count(game, *owner)?
            }
            Number::OptionLike(games, owner) => {
                let (game, model) = (self.game(&games[0])?, self.game(&games[1])?);
                self.games.option_like(game, *owner, model)?.ok_or(Failure::IndexOutOfRange)? + 1
            }
            Number::Plus(parts) => {
                self.number(&parts[0])?.checked_add(self.number(&parts[1])?).ok_or(Failure::IndexOutOfRange)?
            }
        })
    }

    #[inline(always)]
    fn game(&mut self, game: &Game) -> Result<GameId, Failure> {
        match game {
            Game::Carried(slot) => carried_game(self.redex, *slot).ok_or(Failure::IndexOutOfRange),
            Game::Option(game, owner, index) => self.option(game, *owner, index),
        }
    }

    fn option(&mut self, game: &Game, owner: Player, index: &Number) -> Result<GameId, Failure> {
        let (game, index) = (self.game(game)?, self.index(index)?);
        self.games.option(game, owner, index)?.ok_or(Failure::IndexOutOfRange)
    }

    /// A cut or a combinator over the last of `values`.
    #[inline]
    fn redex(&mut self, operator: Operator, games: &[Game], values: &mut Vec<Class>) -> Result<Node, Failure> {
        let graph = self.graph;
        let mut game = |slot: usize| self.game(&games[slot]);
        let (combinator, operands): (_, Box<[Class]>) = match operator {
            Operator::Cut => return Ok(Term::Cut { middle: game(0)?, halves: pop(values) }),
            Operator::Sum => {
                let [f, g] = pop(values);
                let first = Sequent { kind: graph.kind(f), source: game(0)?, target: game(1)? };
                let second = Sequent { kind: graph.kind(g), source: game(2)?, target: game(3)? };
                (Combinator::Sum([first, second]), [f, g].into())
            }
            Operator::Negative => (Combinator::Negative, pop::<_, 1>(values).into()),
            Operator::Swap => (Combinator::Swap(game(0)?, game(1)?), [].into()),
            Operator::Unit => (Combinator::Unit(game(0)?), [].into()),
            Operator::Counit => (Combinator::Counit(game(0)?), [].into()),
            Operator::Regroup => (Combinator::Regroup(game(0)?, game(1)?), [].into()),
            Operator::Diproduct => unreachable!("a rule's result holds no diproduct"),
        };
        Ok(Term::Combinator(Box::new(combinator), operands))
    }
}
