//! Makes the picture of a proof, level by level, so that one that is cut short is whole near its root.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use super::boards::place_dominoes;
use super::citations::Citations;
use super::game_names::{GameNames, LONGEST_NAME};
use super::model::{Board, End, Move, Picture, PictureNode, Rule, View};
use crate::diagnostics::{Wording, player};
use crate::environment::{DefId, Environment, Proof};
use crate::pictures::names::Names;
use crate::strategy::Turn;
use crate::text::{clipped, counted, ordinal};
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
struct PendingNode {
    term: TermId,
    goal: Sequent,
    depth: usize,
    turn: Option<Turn>,
    cut_end: Option<End>,
}

struct PictureBuilder<'a> {
    game_names: GameNames<'a>,
    proof: &'a Proof,
    hypotheses: Vec<Sequent>,
    scope: &'a Scope,
    /// For a term on its way to normal form, in which names stand as hypotheses.
    names: Option<&'a Names>,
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
        Picture::of_judgment(env, (id, proof), (term, proof.statement.sequent), scope, None)
    }

    /// The same for any judgment under the proof's hypotheses. `names` are those that it is folded by.
    pub fn of_judgment(
        env: &Environment,
        (id, proof): (DefId, &Proof),
        root @ (term, _): Judgment,
        scope: &Scope,
        names: Option<&Names>,
    ) -> Result<Picture, KernelError> {
        let citations = if !scope.cites {
            Citations::default()
        } else if scope.expand {
            Citations::beneath(env, id)
        } else {
            Citations::within(env, id)
        };
        let unfinished = env.kernel.terms().contents(term).hole;
        let game_names = GameNames::new(env, id, proof);
        let (statement, wording) = (game_names.heading(id, proof), &game_names.wording);
        let claim = wording.env[id].claim.map(|claim| &wording.env.claims[claim]);
        let rests_on = claim.map(|claim| wording.grounds(&env.grounds_of(claim))).unwrap_or_default();
        let hypotheses = proof.hypothesis_sequents();
        let mut builder =
            PictureBuilder { game_names, proof, hypotheses, scope, names, citations, drawn: FxHashMap::default() };
        let (mut nodes, mut notices) = builder.nodes(root)?;
        place_dominoes(&mut nodes);
        let (games, clipped) = builder.game_names.abbreviations();
        notices.extend(clipped);
        Ok(Picture { statement, view: scope.view, nodes, games, rests_on, unfinished, notices })
    }
}

impl<'a> PictureBuilder<'a> {
    fn kernel(&self) -> &'a Kernel {
        &self.game_names.wording.env.kernel
    }

    fn term(&self, term: TermId) -> &Term {
        self.game_names.wording.env.kernel.terms().get(term)
    }

    /// The nodes, and what is to be said of those that are left out.
    fn nodes(&mut self, (term, goal): Judgment) -> Result<(Vec<PictureNode>, Vec<String>), KernelError> {
        let root = PendingNode { term, goal, depth: 0, turn: None, cut_end: None };
        let (mut nodes, mut pending) = (Vec::new(), VecDeque::from([root]));
        let mut is_cut_short = [false; 2];
        while let Some(task) = pending.pop_front() {
            // Putting a node into words takes far longer than the one step that it spends.
            self.kernel().budget().poll().map_err(GameError::from)?;
            let (mut node, premises) = self.node(task, nodes.len())?;
            let next = nodes.len() + 1 + pending.len();
            let is_last_level = task.depth >= self.scope.depth;
            let shown = if is_last_level { 0 } else { premises.len().min(self.scope.max_nodes.saturating_sub(next)) };
            (node.premises, node.omitted) = ((next..next + shown).collect(), premises.len() - shown);
            is_cut_short[usize::from(is_last_level)] |= node.omitted > 0;
            pending.extend(&premises[..shown]);
            nodes.push(node);
        }
        let notices = notices(is_cut_short, nodes.len(), self.scope);
        Ok((nodes, notices))
    }

    fn node(&mut self, task: PendingNode, number: usize) -> Result<(PictureNode, Vec<PendingNode>), KernelError> {
        let (term, expands, rec) = self.unwrapped(task.term)?;
        let term = self.spelled_out(term, task.goal)?;
        let sequent = self.game_names.goal(task.goal);
        // A `rec` node is drawn once, so that coming back to it is a reference to an ancestor.
        let key = rec.or((self.names.is_none() && self.is_large(term)).then_some((term, task.goal)));
        let first = key.map_or(number, |key| *self.drawn.entry(key).or_insert(number));
        let (rule, premises) = if first == number {
            (self.rule(term), self.premises(PendingNode { term, ..task })?)
        } else {
            (Rule::Reference { node: first }, Vec::new())
        };
        let node = PictureNode {
            reached_by: task.turn.map(|turn| self.described(turn)),
            expands,
            cut_end: task.cut_end,
            won: self.is_over(task.goal)? && !self.kernel().games().convention().is_misere(),
            settled: self.is_over(task.goal)? && self.kernel().games().convention().is_misere(),
            boards: if self.scope.view == View::Strategy { self.boards(task.goal) } else { Vec::new() },
            ..PictureNode::new(rule, sequent)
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
                Term::Rec { sequent, .. } if self.names.is_none() => {
                    (rec, term) = (Some((term, sequent)), self.game_names.wording.env.kernel.terms().below(term)[0])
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
        let terms = self.game_names.wording.env.kernel.terms();
        match terms.get(term) {
            Term::Identity => Rule::Identity,
            &Term::Move { owner: Player::Left, index, .. } => Rule::Sigma { index: index + 1 },
            &Term::Move { owner: Player::Right, index, .. } => Rule::Pi { index: index + 1 },
            Term::Dituple { .. } => Rule::Dituple,
            &Term::Cut { middle, .. } => Rule::Cut { game: self.game_names.game(middle) },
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
                Combinator::Dissect(..) => Rule::Dissect,
            },
            &Term::Hypothesis { index, .. } => match self.proof.hypotheses.get(index as usize) {
                Some((name, _)) => Rule::Hypothesis { name: short(name) },
                None => match self.names.and_then(|names| names.entries.get(index as usize)) {
                    Some((name, _)) => Rule::Proof { name: short(name), unfinished: false },
                    None => Rule::Elided,
                },
            },
            Term::Instance(instance, _) => {
                Rule::Proof { name: short(&self.kernel().statement(instance.theorem).name), unfinished: false }
            }
            Term::Rec { .. } => {
                let name = self.game_names.wording.env.rec_names.get(&term);
                Rule::Proof { name: name.map_or_else(String::new, |name| short(name)), unfinished: false }
            }
            Term::Assumption { name, .. } => Rule::Assumption { name: short(name) },
            Term::Hole { name, .. } => Rule::Hole { name: short(name) },
        }
    }

    fn premises(&mut self, task: PendingNode) -> Result<Vec<PendingNode>, KernelError> {
        let (games, terms) = (self.kernel().games(), self.kernel().terms());
        let (node, mut goals) = (terms.get(task.term), Vec::new());
        let plain = |(term, goal)| PendingNode { term, goal, depth: task.depth + 1, turn: None, cut_end: None };
        if let Some(citation) = self.citations.of(node) {
            return Ok(citation.arguments.iter().copied().map(plain).collect());
        } else if node.subterms().is_empty() {
            return Ok(Vec::new());
        }
        kernel::premises(games, node, |&term| terms.contents(term).kind, task.goal, &self.hypotheses, &mut goals)?;
        let premises = node.subterms().iter().copied().zip(goals).map(plain).enumerate().map(|(place, premise)| {
            let after = |mover, owner, index| PendingNode {
                turn: Some(Turn::new(mover, owner, index, task.goal, premise.goal)),
                ..premise
            };
            match *node {
                Term::Move { owner, index, .. } => after(Player::Left, owner, index),
                Term::Dituple { .. } if place < node.split() => after(Player::Right, Player::Left, place as u64),
                Term::Dituple { .. } => after(Player::Right, Player::Right, (place - node.split()) as u64),
                Term::Cut { .. } => PendingNode { cut_end: Some([End::Target, End::Source][place]), ..premise },
                _ => premise,
            }
        });
        Ok(premises.collect())
    }

    fn described(&self, turn: Turn) -> Move {
        let wording = &self.game_names.wording;
        Move {
            player: turn.mover,
            end: if turn.is_in_source() { End::Source } else { End::Target },
            words: wording.move_words(turn.from, turn.owner, turn.index),
            description: description(wording, turn),
            destination: wording.destination(turn),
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
        let mut boards = Vec::new();
        for (end, heading, game) in [("source", "subtracted", goal.source), ("target", "board", goal.target)] {
            for (which, drawing) in self.game_names.wording.boards(game) {
                boards.push(Board::new(end, heading, &which, drawing));
            }
        }
        boards
    }
}

/// A move as the JSON output describes it, in the terms of its other keys.
fn description(wording: &Wording, turn: Turn) -> String {
    let end = if turn.is_in_source() { "source" } else { "target" };
    let to = wording.side(turn.to, turn.is_in_source());
    match wording.move_words(turn.from, turn.owner, turn.index) {
        Some(words) if to.ends_with('…') => format!("in the {end} ({words})"),
        Some(words) => format!("to {to} in the {end} ({words})"),
        None if wording.is_ambiguous(turn) => {
            format!("to {to} in the {end} (its {} {} option)", ordinal(turn.index), player(turn.owner))
        }
        None => format!("to {to} in the {end}"),
    }
}

/// What is said of a tree of `count` nodes that has too many to draw, or is too deep.
pub fn notices([too_many, too_deep]: [bool; 2], count: usize, scope: &Scope) -> Vec<String> {
    let notices = [
        too_many.then(|| format!("Cut short at {}. Raise --max-nodes for more.", counted(count, "node", "nodes"))),
        too_deep.then(|| format!("Cut short at depth {}. Raise --depth for more.", scope.depth)),
    ];
    notices.into_iter().flatten().collect()
}
