//! Makes the picture of a proof, level by level, so that one that is cut short is whole near its root.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use super::citations::Citations;
use super::glossary::{Glossary, LONGEST_NAME};
use super::model::{Board, End, Move, Node, Picture, Rule, View};
use crate::environment::{DefId, Environment, Proof};
use crate::strategy::Turn;
use crate::text::{clipped, counted};
use crate::trusted::budget::Resource;
use crate::trusted::game::{GameError, Player};
use crate::trusted::kernel::{self, Combinator, Judgment, Kernel, KernelError, Kind, Sequent, Term, TermId};

/// A repeated derivation with fewer nodes is easier to read again than to look up.
const WORTH_A_REFERENCE: usize = 5;

/// How much of a proof to draw.
pub struct Scope {
    pub view: View,
    /// Writes out named proofs, and in a strategy the copycat.
    pub expand: bool,
    /// Whether other proofs are shown by name. A term that has been rewritten cites nothing.
    pub cites: bool,
    pub max_nodes: usize,
    pub depth: usize,
}

/// A node that is yet to be made.
#[derive(Clone, Copy)]
struct Task {
    term: TermId,
    goal: Sequent,
    depth: usize,
    turn: Option<Turn>,
    cut_end: Option<End>,
}

struct Survey<'a> {
    glossary: Glossary<'a>,
    proof: &'a Proof,
    hypotheses: Vec<Sequent>,
    scope: &'a Scope,
    citations: Citations,
    /// The first node for each large judgment.
    drawn: FxHashMap<(TermId, Sequent), usize>,
}

impl Picture {
    /// `term` is the proof's own, or its normal form.
    pub fn new(
        env: &Environment,
        id: DefId,
        proof: &Proof,
        term: TermId,
        scope: &Scope,
    ) -> Result<Picture, KernelError> {
        let citations = if !scope.cites {
            Citations::default()
        } else if scope.expand {
            Citations::beneath(env, id)
        } else {
            Citations::within(env, id)
        };
        let unfinished = env.kernel.terms().contents(term).hole;
        let glossary = Glossary::new(env, proof);
        let (statement, wording) = (glossary.heading(id, proof), &glossary.wording);
        let claim = wording.env[id].claim.map(|claim| &wording.env.claims[claim]);
        let rests_on = claim.map(|claim| wording.grounds(&env.grounds_of(claim))).unwrap_or_default();
        let hypotheses = proof.hypothesis_sequents();
        let mut survey = Survey { glossary, proof, hypotheses, scope, citations, drawn: FxHashMap::default() };
        let (nodes, mut notices) = survey.nodes(term)?;
        let (games, clipped) = survey.glossary.abbreviations();
        notices.extend(clipped);
        Ok(Picture { statement, view: scope.view, nodes, games, rests_on, unfinished, notices })
    }
}

impl<'a> Survey<'a> {
    fn kernel(&self) -> &'a Kernel {
        &self.glossary.wording.env.kernel
    }

    fn term(&self, term: TermId) -> &Term {
        self.glossary.wording.env.kernel.terms().get(term)
    }

    /// The nodes, and what is to be said of those that are left out.
    fn nodes(&mut self, term: TermId) -> Result<(Vec<Node>, Vec<String>), KernelError> {
        let root = Task { term, goal: self.proof.statement.sequent, depth: 0, turn: None, cut_end: None };
        let (mut nodes, mut pending) = (Vec::new(), VecDeque::from([root]));
        let (mut too_deep, mut too_many) = (false, false);
        while let Some(task) = pending.pop_front() {
            // Putting a node into words takes far longer than the one step that it spends.
            self.kernel().budget().poll().map_err(GameError::from)?;
            let (mut node, premises) = self.node(task, nodes.len())?;
            let next = nodes.len() + 1 + pending.len();
            let is_last_level = task.depth >= self.scope.depth;
            let shown = if is_last_level { 0 } else { premises.len().min(self.scope.max_nodes.saturating_sub(next)) };
            (node.premises, node.omitted) = ((next..next + shown).collect(), premises.len() - shown);
            *(if is_last_level { &mut too_deep } else { &mut too_many }) |= node.omitted > 0;
            pending.extend(&premises[..shown]);
            nodes.push(node);
        }
        let notices = [
            too_many.then(|| {
                format!("Cut short at {}. Raise --max-nodes for more.", counted(nodes.len(), "node", "nodes"))
            }),
            too_deep.then(|| format!("Cut short at depth {}. Raise --depth for more.", self.scope.depth)),
        ];
        Ok((nodes, notices.into_iter().flatten().collect()))
    }

    fn node(&mut self, task: Task, number: usize) -> Result<(Node, Vec<Task>), KernelError> {
        let (term, expands, rec) = self.unwrapped(task.term)?;
        let term = self.spelled_out(term, task.goal)?;
        let sequent = self.glossary.goal(task.goal);
        // A `rec` node is drawn once, so that coming back to it is a reference to an ancestor.
        let key = rec.or(self.is_large(term).then_some((term, task.goal)));
        let first = key.map_or(number, |key| *self.drawn.entry(key).or_insert(number));
        let (rule, premises) = if first == number {
            (self.rule(term), self.premises(Task { term, ..task })?)
        } else {
            (Rule::Reference { node: first }, Vec::new())
        };
        let node = Node {
            rule,
            sequent,
            reached_by: task.turn.map(|turn| self.described(turn)),
            expands,
            cut_end: task.cut_end,
            won: self.is_over(task.goal)? && !self.kernel().games().convention().is_misere(),
            settled: self.is_over(task.goal)? && self.kernel().games().convention().is_misere(),
            boards: if self.scope.view == View::Strategy { self.boards(task.goal) } else { Vec::new() },
            premises: Vec::new(),
            omitted: 0,
        };
        Ok((node, premises))
    }

    /// Looks through stated sequents and `rec` nodes, which are no steps of a derivation. Gives the first name that it
    /// passes, and the last `rec` node.
    fn unwrapped(&mut self, mut term: TermId) -> Result<(TermId, Option<String>, Option<Judgment>), GameError> {
        let (mut name, mut rec) = (None, None);
        loop {
            self.kernel().games().budget().spend(Resource::Steps, 1)?;
            let citation = self.citations.of(self.term(term));
            match *self.term(term) {
                Term::Stated { body, .. } if self.scope.expand || citation.is_none() => term = body,
                Term::Rec { sequent, .. } => {
                    (rec, term) = (Some((term, sequent)), self.glossary.wording.env.kernel.terms().below(term)[0])
                }
                _ => return Ok((term, name, rec)),
            }
            name = name.or(citation.map(|citation| clipped(&citation.name, LONGEST_NAME)));
        }
    }

    /// In an expanded strategy, the copycat's first round of moves in place of `1`.
    fn spelled_out(&mut self, term: TermId, goal: Sequent) -> Result<TermId, GameError> {
        let is_wanted = self.scope.expand && self.scope.view == View::Strategy && term == TermId::IDENTITY;
        let (games, terms) = (self.kernel().games(), self.kernel().terms());
        if !is_wanted || games.is_opaque(goal.source) {
            return Ok(term);
        }
        let turns = Turn::all(games, goal)?;
        let split = turns.iter().filter(|(turn, _)| turn.owner == Player::Left).count() as u32;
        let copies =
            turns.iter().map(|(turn, _)| terms.add(Term::Move { owner: turn.owner, index: turn.index, body: term }));
        let replies = copies.collect::<Result<_, _>>()?;
        terms.add(Term::Dituple { split, replies })
    }

    fn is_large(&self, term: TermId) -> bool {
        let (mut pending, mut size) = (vec![term], 0);
        // Stated sequents add nothing to the size, so a long run of them is not followed to its end.
        for _ in 0..8 * WORTH_A_REFERENCE {
            let Some(node) = pending.pop().map(|term| self.term(term)) else { return size >= WORTH_A_REFERENCE };
            let citation = self.citations.of(node).filter(|_| !self.scope.expand);
            size += usize::from(citation.is_some() || !matches!(node, Term::Stated { .. }));
            match citation {
                Some(citation) => {
                    pending.extend(citation.arguments.iter().take(WORTH_A_REFERENCE).map(|given| given.0))
                }
                None => pending.extend(node.subterms().iter().take(WORTH_A_REFERENCE)),
            }
        }
        true
    }

    fn rule(&mut self, term: TermId) -> Rule {
        let short = |name: &str| clipped(name, LONGEST_NAME);
        let terms = self.glossary.wording.env.kernel.terms();
        match terms.get(term) {
            Term::Identity => Rule::Identity,
            &Term::Move { owner: Player::Left, index, .. } => Rule::Sigma { index: index + 1 },
            &Term::Move { owner: Player::Right, index, .. } => Rule::Pi { index: index + 1 },
            Term::Dituple { .. } => Rule::Dituple,
            &Term::Cut { middle, .. } => Rule::Cut { game: self.glossary.game(middle) },
            node @ Term::Stated { .. } => {
                let citation = self.citations.of(node).expect("other stated sequents are looked through");
                Rule::Proof { name: short(&citation.name), unfinished: terms.contents(term).hole }
            }
            Term::Combinator(combinator, _) => match **combinator {
                Combinator::Sum(_) => Rule::Sum,
                Combinator::Negative => Rule::Negative,
                Combinator::Diproduct { .. } => Rule::Diproduct,
                Combinator::Swap(..) => Rule::Swap,
                Combinator::Unit(_) => Rule::Unit,
                Combinator::Counit(_) => Rule::Counit,
                Combinator::Regroup(..) => Rule::Regroup,
            },
            &Term::Hypothesis { index, .. } => {
                Rule::Hypothesis { name: short(&self.proof.hypotheses[index as usize].0) }
            }
            Term::Rec { .. } => unreachable!("recs are looked through"),
            Term::Assumption { name, .. } => Rule::Assumption { name: short(name) },
            Term::Hole { name, .. } => Rule::Hole { name: short(name) },
        }
    }

    fn premises(&mut self, task: Task) -> Result<Vec<Task>, KernelError> {
        let (games, terms) = (self.kernel().games(), self.kernel().terms());
        let (node, mut goals) = (terms.get(task.term), Vec::new());
        let plain = |(term, goal)| Task { term, goal, depth: task.depth + 1, turn: None, cut_end: None };
        if let Some(citation) = self.citations.of(node) {
            return Ok(citation.arguments.iter().copied().map(plain).collect());
        }
        kernel::premises(games, node, |&term| terms.contents(term).kind, task.goal, &self.hypotheses, &mut goals)?;
        let premises = node.subterms().iter().copied().zip(goals).map(plain).enumerate().map(|(place, premise)| {
            let after = |mover, owner, index| Task {
                turn: Some(Turn::new(mover, owner, index, task.goal, premise.goal)),
                ..premise
            };
            match *node {
                Term::Move { owner, index, .. } => after(Player::Left, owner, index),
                Term::Dituple { .. } if place < node.split() => after(Player::Right, Player::Left, place as u64),
                Term::Dituple { .. } => after(Player::Right, Player::Right, (place - node.split()) as u64),
                Term::Cut { .. } => Task { cut_end: Some([End::Target, End::Source][place]), ..premise },
                _ => premise,
            }
        });
        Ok(premises.collect())
    }

    fn described(&mut self, turn: Turn) -> Move {
        let wording = &mut self.glossary.wording;
        Move {
            player: turn.mover,
            end: if turn.mover == turn.owner { End::Target } else { End::Source },
            words: wording.move_words(turn.from, turn.owner, turn.index),
            description: wording.destination(turn),
            ambiguous_index: wording.is_ambiguous(turn).then_some(turn.index),
        }
    }

    fn is_over(&mut self, goal: Sequent) -> Result<bool, GameError> {
        let games = &self.kernel().games();
        Ok(goal.kind == Kind::Arrow
            && !games.is_opaque(goal.source)
            && !games.is_opaque(goal.target)
            && games.option_count(goal.source, Player::Left)? == 0
            && games.option_count(goal.target, Player::Right)? == 0)
    }

    fn boards(&self, goal: Sequent) -> Vec<Board> {
        let boards = [("source", goal.source), ("target", goal.target)].map(|(end, game)| {
            let drawings = self.glossary.wording.boards(game).into_iter();
            drawings.map(move |(which, drawing)| Board { place: format!("{end}{which}"), drawing })
        });
        boards.into_iter().flatten().collect()
    }
}
