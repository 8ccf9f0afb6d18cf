//! The one condition on circular proofs: Left survives every infinite play that they allow.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::{Fault, Kernel, Sequent, Term, TermId, premises};
use crate::budget::Resource;
use crate::cycles::{Edge, find_cycle, shortest_path};
use crate::game::{Mark, Player};

/// Why some knots cannot be tied.
#[derive(Clone, Debug)]
pub enum Loose {
    Rule(Fault),
    /// A knot is beneath a cut or a combinator, where no play can be read off.
    BeneathOperator,
    Loses(InfinitePlay),
}

impl<F: Into<Fault>> From<F> for Loose {
    fn from(fault: F) -> Loose {
        Loose::Rule(fault.into())
    }
}

/// A move: the goal before it, and whose option with which index it takes.
pub type Step = (Sequent, Player, u64);

#[derive(Clone, Debug)]
pub struct InfinitePlay {
    pub lead_in: Vec<Step>,
    pub cycle: Vec<Step>,
    /// Who unlabelled loops are read as wins for, if there are any.
    pub reading: Option<Player>,
}

/// The plays that a proof allows. An edge has the mark of the position that it enters, in the source or the target.
struct Plays {
    nodes: usize,
    edges: Vec<(u32, u32, Option<Step>, [Mark; 2])>,
}

/// Whether the highest priority in the source, and in the target, is no win for Left.
const LEFT_LOSES: MarkTests =
    [|source| Mark::winner(source) != Some(Player::Right), |target| Mark::winner(target) != Some(Player::Left)];

/// In the first half of a cut the target is left behind, and in the second the source. These marks outrank all
/// labels, and are bad for Left there.
const LEFT_BEHIND: [[Mark; 2]; 2] =
    [[Mark::NONE, Mark::Priority(u32::MAX)], [Mark::Priority(u32::MAX - 1), Mark::NONE]];

/// A test of the outermost mark that is passed for ever in the source, and one for the target.
type MarkTests = [fn(u32) -> bool; 2];

impl Kernel {
    /// Accepts every untied knot that `roots` reach, or none. Each must have its body.
    pub fn tie(&mut self, roots: &[TermId], hypotheses: &[Sequent]) -> Result<(), Loose> {
        self.tie_knots(roots, hypotheses, false)
    }

    /// The same, but a cycle may pass a cut. That leaves one game behind, so Left must survive by the other.
    /// This is induction on a μ in the source, or on a ν in the target, and it justifies `fold` and `unfold`.
    pub fn tie_through_cuts(&mut self, roots: &[TermId], hypotheses: &[Sequent]) -> Result<(), Loose> {
        self.tie_knots(roots, hypotheses, true)
    }

    fn tie_knots(&mut self, roots: &[TermId], hypotheses: &[Sequent], through_cuts: bool) -> Result<(), Loose> {
        let knots = self.terms.untied_knots(roots).ok_or(Fault::Malformed)?;
        for &(_, body, sequent) in &knots {
            self.check(body, sequent, hypotheses)?;
        }
        let starts = knots.iter().map(|&(knot, _, sequent)| (knot, sequent));
        let plays = self.plays(starts, through_cuts, |kernel, term| kernel.terms.contents(term).untied)?;
        if let Some(play) = plays.find(LEFT_LOSES) {
            return Err(Loose::Loses(play));
        }
        self.terms.mark_tied(&knots);
        Ok(())
    }

    /// Whether a valid cut-free proof does more than survive: Right survives none of its infinite plays.
    pub fn wins_every_play(&mut self, term: TermId, goal: Sequent) -> Result<bool, Loose> {
        let plays = self.plays([(term, goal)].into_iter(), false, |kernel, term| {
            let contents = kernel.terms.contents(term);
            contents.circular || contents.operator || term == TermId::IDENTITY
        })?;
        let right_survives: [MarkTests; 2] = [
            [|source| Mark::winner(source) == Some(Player::Left), |_| true],
            [|_| true, |target| Mark::winner(target) == Some(Player::Right)],
        ];
        Ok(right_survives.into_iter().all(|fits| plays.find(fits).is_none()))
    }

    /// Goals are carried through knots and stated sequents. Those are the same form, but may have other priorities,
    /// and only a path through one spelling of a game has a winner.
    fn plays(
        &mut self,
        mut starts: impl Iterator<Item = (TermId, Sequent)>,
        through_cuts: bool,
        follows: impl Fn(&Kernel, TermId) -> bool,
    ) -> Result<Plays, Loose> {
        let (mut edges, mut goals, mut next) = (Vec::new(), Vec::new(), 0);
        let mut judgments = IndexSet::<_, FxBuildHasher>::default();
        while let Some((term, goal)) =
            judgments.get_index(next as usize).copied().or_else(|| starts.find(|&start| judgments.insert(start)))
        {
            self.games.budget.spend(Resource::Steps, 1)?;
            let node = self.terms.get(term);
            match node {
                Term::Rec { .. } | Term::Stated { .. } => goals = vec![goal],
                Term::Move { .. } | Term::Dituple { .. } => {
                    premises(&mut self.games, node, |_| goal.kind, goal, &[], &mut goals)?
                }
                Term::Cut { .. } if through_cuts => {
                    premises(&mut self.games, node, |&half| self.terms.contents(half).kind, goal, &[], &mut goals)?
                }
                _ => return Err(Loose::BeneathOperator),
            }
            for (place, (&below, &after)) in self.terms.below(term).iter().zip(&goals).enumerate() {
                let (step, in_target) = match *node {
                    _ if !follows(self, below) => continue,
                    Term::Move { owner, index, .. } => (Some((goal, owner, index)), owner == Player::Left),
                    Term::Dituple { .. } if place < node.split() => (Some((goal, Player::Left, place as u64)), false),
                    Term::Dituple { .. } => (Some((goal, Player::Right, (place - node.split()) as u64)), true),
                    _ => (None, false),
                };
                let mut marks = if matches!(node, Term::Cut { .. }) { LEFT_BEHIND[place] } else { [Mark::NONE; 2] };
                if step.is_some() {
                    marks[usize::from(in_target)] =
                        self.games.mark(if in_target { after.target } else { after.source });
                }
                edges.push((next, judgments.insert_full((below, after)).0 as u32, step, marks));
            }
            next += 1;
        }
        Ok(Plays { nodes: judgments.len(), edges })
    }
}

impl Plays {
    /// An infinite play whose highest priorities fit, under either reading of unlabelled loops.
    fn find(&self, fits: [fn(u32) -> bool; 2]) -> Option<InfinitePlay> {
        let has_draw = self.edges.iter().any(|edge| edge.3.contains(&Mark::Draw));
        Player::BOTH[..1 + usize::from(has_draw)].iter().find_map(|&winner| {
            let read = |&(from, to, _, marks): &(u32, u32, _, [Mark; 2])| Edge {
                from,
                to,
                priorities: marks.map(|mark| mark.priority(winner)),
            };
            let edges: Vec<Edge> = self.edges.iter().map(read).collect();
            let any = find_cycle(self.nodes, &edges, fits)?;
            // It is best told from the start, whose edges come first.
            let reached =
                edges.iter().scan(0, |last, edge| (edge.from <= *last).then(|| *last = edge.to.max(*last))).count();
            let mut cycle = find_cycle(self.nodes, &edges[..reached], fits).unwrap_or(any);
            let earliest = (0..cycle.len()).min_by_key(|&place| edges[cycle[place]].from)?;
            cycle.rotate_left(earliest);
            let lead_in =
                shortest_path(self.nodes, &edges, &(0..edges.len()).collect::<Vec<_>>(), 0, edges[cycle[0]].from);
            let steps = |path: Vec<usize>| path.into_iter().filter_map(|edge| self.edges[edge].2).collect();
            Some(InfinitePlay { lead_in: steps(lead_in), cycle: steps(cycle), reading: has_draw.then_some(winner) })
        })
    }
}
