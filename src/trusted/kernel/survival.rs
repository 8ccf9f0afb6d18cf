//! The one condition on circular proofs: Left survives every infinite play that they allow.
//! docs/soundness.md says why a search for cycles decides that.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::{CycleError, Judgment, Kernel, Refused, Sequent, Term, TermId, premises};
use crate::trusted::budget::Resource;
use crate::trusted::cycles::{Edge, find_cycle, shortest_path};
use crate::trusted::game::{Mark, Player};

/// A move: the goal before it, and whose option with which index it takes.
pub type PlayedMove = (Sequent, Player, u64);

#[derive(Clone, Debug)]
pub struct InfinitePlay {
    pub lead_in: Vec<PlayedMove>,
    pub cycle: Vec<PlayedMove>,
    /// Who unlabelled loops are read as wins for, if there are any.
    pub reading: Option<Player>,
}

/// The plays that a proof allows, as a graph on its judgments. These are numbered as they are first reached.
struct PlayGraph {
    judgments: usize,
    edges: Vec<PlayEdge>,
}

/// The step from a judgment to one of its premises.
struct PlayEdge {
    from: u32,
    to: u32,
    played: Option<PlayedMove>,
    /// For the source and the target, the mark of the position that the step enters there.
    marks: [Mark; 2],
}

/// A test of the highest priority that is passed for ever in the source, and one for the target.
type PriorityTests = [fn(u32) -> bool; 2];

/// Neither game saves Left: the source is no win for Right, and the target is no win for her.
const LEFT_LOSES: PriorityTests =
    [|source| Mark::winner(source) != Some(Player::Right), |target| Mark::winner(target) != Some(Player::Left)];

/// The first half of a cut leaves the target behind, and the second half the source. A game that is left behind again
/// and again cannot save Left, so these marks outrank all labels and are bad for her there.
const LEFT_BEHIND: [[Mark; 2]; 2] =
    [[Mark::NONE, Mark::Priority(u32::MAX)], [Mark::Priority(u32::MAX - 1), Mark::NONE]];

#[derive(Clone, Copy, PartialEq)]
enum Cuts {
    Refuse,
    Follow,
}

impl Kernel {
    /// Accepts every `rec` node that `roots` reach, or none. Each must have its body.
    pub fn check_cycles(&self, roots: &[TermId], hypotheses: &[Sequent]) -> Result<(), CycleError> {
        self.accept_recs(roots, hypotheses, Cuts::Refuse)
    }

    /// The same, but a cycle may pass a cut. That leaves one game behind, so Left must survive by the other.
    /// This is induction on a μ in the source, or on a ν in the target, and it justifies `fold` and `unfold`.
    pub fn check_cycles_through_cuts(&self, roots: &[TermId], hypotheses: &[Sequent]) -> Result<(), CycleError> {
        self.accept_recs(roots, hypotheses, Cuts::Follow)
    }

    fn accept_recs(&self, roots: &[TermId], hypotheses: &[Sequent], cuts: Cuts) -> Result<(), CycleError> {
        let recs = self.terms().unchecked_recs(roots).ok_or(CycleError::NoBody)?;
        for rec in &recs {
            self.check(rec.body, rec.sequent, hypotheses)?;
        }
        // A play that reaches a term with no unchecked `rec` node is safe from there on.
        let starts = recs.iter().map(|rec| (rec.node, rec.sequent));
        let plays = self.play_graph(starts, cuts, |(term, _)| self.terms().contents(term).unchecked_rec)?;
        if let Some(play) = plays.find(LEFT_LOSES) {
            return Err(CycleError::Loses(play));
        }
        self.terms().mark_accepted(&recs);
        Ok(())
    }

    /// Whether a valid cut-free proof does more than survive: Right survives none of its infinite plays.
    pub fn wins_every_play(&self, term: TermId, goal: Sequent) -> Result<bool, CycleError> {
        // Every play between two games without loops ends, whatever the term is.
        let may_go_on_for_ever = |(_, goal): Judgment| goal.has_loops(self.games());
        let plays = self.play_graph([(term, goal)].into_iter(), Cuts::Refuse, may_go_on_for_ever)?;
        let source_saves_right: PriorityTests = [|source| Mark::winner(source) == Some(Player::Left), |_| true];
        let target_saves_right: PriorityTests = [|_| true, |target| Mark::winner(target) == Some(Player::Right)];
        Ok(plays.find(source_saves_right).is_none() && plays.find(target_saves_right).is_none())
    }

    /// The judgments that `starts` lead to, through the premises that `follows` picks.
    fn play_graph(
        &self,
        starts: impl Iterator<Item = Judgment>,
        cuts: Cuts,
        follows: impl Fn(Judgment) -> bool,
    ) -> Result<PlayGraph, CycleError> {
        let mut judgments = IndexSet::<Judgment, FxBuildHasher>::default();
        let mut edges = Vec::new();
        let mut from = 0;
        for start in starts {
            judgments.insert(start);
            while let Some(&(term, goal)) = judgments.get_index(from) {
                let goals = self.goals_in_play((term, goal), cuts)?;
                for (place, (&subterm, after)) in self.terms().below(term).iter().zip(goals).enumerate() {
                    if follows((subterm, after)) {
                        let to = judgments.insert_full((subterm, after)).0;
                        let (played, marks) = self.step(self.terms().get(term), place, goal, after);
                        edges.push(PlayEdge { from: from as u32, to: to as u32, played, marks });
                    }
                }
                from += 1;
            }
        }
        Ok(PlayGraph { judgments: judgments.len(), edges })
    }

    fn goals_in_play(&self, (term, goal): Judgment, cuts: Cuts) -> Result<Vec<Sequent>, CycleError> {
        let refused = |error| Refused { term, goal, error };
        self.budget().spend(Resource::Steps, 1).map_err(|limit| refused(limit.into()))?;
        let node = self.terms().get(term);
        match node {
            // The goal is kept, and the stated sequent ignored. That is the same form but may have other priorities,
            // and only a path through one spelling of a game has a winner.
            Term::Rec { .. } | Term::Stated { .. } => return Ok(vec![goal]),
            Term::Move { .. } | Term::Dituple { .. } => {}
            Term::Cut { .. } if cuts == Cuts::Follow => {}
            _ => return Err(CycleError::BeneathOperator),
        }
        let mut goals = Vec::new();
        premises(self.games(), node, |&subterm| self.terms().contents(subterm).kind, goal, &[], &mut goals)
            .map_err(refused)?;
        Ok(goals)
    }

    /// The move that leads from `goal` to the premise at `place`, which is `after`, and the marks that it passes.
    fn step(&self, node: &Term, place: usize, goal: Sequent, after: Sequent) -> (Option<PlayedMove>, [Mark; 2]) {
        let (mover, owner, index) = match *node {
            Term::Move { owner, index, .. } => (Player::Left, owner, index),
            Term::Dituple { .. } if place < node.split() => (Player::Right, Player::Left, place as u64),
            Term::Dituple { .. } => (Player::Right, Player::Right, (place - node.split()) as u64),
            Term::Cut { .. } => return (None, LEFT_BEHIND[place]),
            _ => return (None, [Mark::NONE; 2]),
        };
        // A player takes their own options in the target, and the opponent's in the source.
        let marks = if mover == owner {
            [Mark::NONE, self.games().mark(after.target)]
        } else {
            [self.games().mark(after.source), Mark::NONE]
        };
        (Some((goal, owner, index)), marks)
    }
}

impl PlayGraph {
    /// An infinite play whose highest priorities pass `tests`, under either reading of unlabelled loops.
    fn find(&self, tests: PriorityTests) -> Option<InfinitePlay> {
        if !self.edges.iter().any(|edge| edge.marks.contains(&Mark::Draw)) {
            return self.find_under(Player::Left, tests);
        }
        Player::BOTH
            .into_iter()
            .find_map(|reading| Some(InfinitePlay { reading: Some(reading), ..self.find_under(reading, tests)? }))
    }

    fn find_under(&self, reading: Player, tests: PriorityTests) -> Option<InfinitePlay> {
        let read = |edge: &PlayEdge| Edge {
            from: edge.from,
            to: edge.to,
            priorities: edge.marks.map(|mark| mark.priority(reading)),
        };
        let edges: Vec<Edge> = self.edges.iter().map(read).collect();
        let any_cycle = find_cycle(self.judgments, &edges, tests)?;
        // Prefer a cycle that is reachable from the first proof, so that the message can show a play.
        let mut cycle = find_cycle(self.judgments, reachable_from_first(&edges), tests).unwrap_or(any_cycle);
        let entrance = (0..cycle.len()).min_by_key(|&place| edges[cycle[place]].from).expect("a cycle has an edge");
        cycle.rotate_left(entrance);
        let all_edges: Vec<usize> = (0..edges.len()).collect();
        let lead_in = shortest_path(self.judgments, &edges, &all_edges, 0, edges[cycle[0]].from);
        let moves = |path: Vec<usize>| path.into_iter().filter_map(|edge| self.edges[edge].played).collect();
        Some(InfinitePlay { lead_in: moves(lead_in), cycle: moves(cycle), reading: None })
    }
}

/// The graph was explored from one start at a time, so these edges come first.
fn reachable_from_first(edges: &[Edge]) -> &[Edge] {
    let mut last_reached = 0;
    for (count, edge) in edges.iter().enumerate() {
        if edge.from > last_reached {
            return &edges[..count];
        }
        last_reached = last_reached.max(edge.to);
    }
    edges
}
