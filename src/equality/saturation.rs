//! Equality saturation: every law is tried on every e-node, round after round.

use egg::{Id, Language};
use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashSet};

use super::graph::{Graph, Stop, Typed};
use crate::rewrite::{Law, Operator};
use crate::strategy::Turn;
use crate::trusted::budget::Resource;
use crate::trusted::kernel::{Judgment, Term, TermId};

/// Most attempts to rewrite find their result already there. This many are allowed for each e-node.
const ATTEMPTS_PER_NODE: u64 = 10;

enum Attempt {
    /// Every rule, on an operator with these operands.
    Rules(Vec<Id>),
    Copycat,
    Components,
}

/// The laws that are tried.
#[derive(Clone, Copy, PartialEq)]
pub enum Using {
    AllLaws,
    /// Only those of the rules file, and the copycat's.
    Rules,
}

/// Grows the e-graph until the two ids of a goal are merged, which gives true, or until nothing new is merged.
pub fn saturate(graph: &mut Graph, using: Using, goal: Option<[Id; 2]>) -> Result<bool, Stop> {
    let mut attempts_left = graph.laws.kernel.budget().saturation.saturating_mul(ATTEMPTS_PER_NODE);
    let mut tried = FxHashSet::default();
    loop {
        graph.egraph.rebuild();
        if goal.is_some_and(|goal| graph.are_merged(goal)) {
            return Ok(true);
        }
        let mut merged = false;
        for (id, attempt) in attempts(graph, &mut tried, &mut attempts_left)? {
            merged |= make(graph, id, attempt, using)?;
        }
        if !merged {
            return Ok(false);
        }
    }
}

/// The e-nodes of each class, by the oldest id of each.
pub fn classes(Graph { egraph, judgments, .. }: &Graph) -> IndexMap<Id, Vec<Id>, FxBuildHasher> {
    let (mut classes, mut seen) = (IndexMap::<Id, Vec<Id>, _>::default(), FxHashSet::default());
    for id in (0..judgments.len()).map(Id::from) {
        if seen.insert(egraph.id_to_node(id).clone().map_children(|child| egraph.find(child))) {
            classes.entry(egraph.find(id)).or_default().push(id);
        }
    }
    classes
}

fn attempts(graph: &Graph, tried: &mut FxHashSet<(Id, Vec<Id>)>, left: &mut u64) -> Result<Vec<(Id, Attempt)>, Stop> {
    let (classes, mut attempts) = (classes(graph), Vec::new());
    let node = |id: Id| &graph.egraph.id_to_node(id).node;
    for members in classes.values() {
        // Spell out the replies of a class that has no dituple yet. If it has two, that also merges their replies.
        let dituples = members.iter().filter(|&&id| matches!(node(id), Term::Dituple { .. } | Term::Identity));
        if dituples.count() != 1 {
            attempts.push((members[0], Attempt::Components));
        }
        for &id in members {
            let operands = node(id).subterms();
            let choices = match Operator::of(node(id)) {
                None if matches!(node(id), Term::Dituple { .. }) => {
                    attempts.push((id, Attempt::Copycat));
                    continue;
                }
                None => continue,
                Some(Operator::Diproduct) => vec![operands.to_vec()],
                Some(_) => {
                    let members = operands.iter().map(|&operand| &classes[&graph.egraph.find(operand)][..]);
                    choices(&members.collect::<Vec<_>>(), |id| matches!(node(id), Term::Cut { .. }))
                }
            };
            graph.laws.kernel.budget().spend_on_list(Resource::Steps, 4 * choices.len() as u64)?;
            let new = choices.into_iter().filter(|operands| tried.insert((id, operands.clone())));
            attempts.extend(new.map(|operands| (id, Attempt::Rules(operands))));
            if attempts.len() as u64 > *left {
                return Err(Stop::Full);
            }
        }
    }
    *left = left.saturating_sub(attempts.len() as u64);
    Ok(attempts)
}

/// The ways to choose an e-node for each operand. A rule that looks at a cut looks at nothing beside it.
fn choices(members: &[&[Id]], is_cut: impl Fn(Id) -> bool) -> Vec<Vec<Id>> {
    match *members {
        [firsts, seconds] => {
            let others = |ids: &[Id]| ids[1..].iter().copied().filter(|&id| !is_cut(id)).collect::<Vec<_>>();
            let (other_firsts, other_seconds) = (others(firsts), others(seconds));
            let pairs =
                other_firsts.iter().flat_map(|&first| other_seconds.iter().map(move |&second| vec![first, second]));
            let by_first = firsts.iter().map(|&first| vec![first, seconds[0]]);
            by_first.chain(seconds[1..].iter().map(|&second| vec![firsts[0], second])).chain(pairs).collect()
        }
        [only] => only.iter().map(|&operand| vec![operand]).collect(),
        _ => vec![Vec::new()],
    }
}

/// Says whether the attempt merged anything new.
fn make(graph: &mut Graph, id: Id, attempt: Attempt, using: Using) -> Result<bool, Stop> {
    let rule_count =
        if using == Using::Rules { graph.laws.rules.written().len() } else { graph.laws.rules.rules.len() };
    let (judgment, laws) = match attempt {
        Attempt::Rules(operands) => {
            (Some(graph.with_operands(id, &operands)?), (0..rule_count).map(Law::Rule).collect())
        }
        Attempt::Copycat => (with_copies(graph, id)?, vec![Law::Copycat]),
        Attempt::Components if using == Using::Rules => return Ok(false),
        Attempt::Components => (Some(graph.judgments[usize::from(id)]), vec![Law::Components]),
    };
    let (Some(judgment), mut merged) = (judgment, false) else { return Ok(false) };
    for law in laws {
        if let Some(result) = graph.laws.apply(law, judgment)?
            && graph.class_of((result, judgment.1))? != Some(graph.egraph.find(id))
        {
            graph.merge(judgment, result, law)?;
            merged = true;
        }
    }
    Ok(merged)
}

/// A dituple with `σᵢ·1` and `πⱼ·1` for its replies, if each of its replies is in the class of that move.
fn with_copies(graph: &mut Graph, dituple: Id) -> Result<Option<Judgment>, Stop> {
    let (Typed { node, goal }, mut copies) = (graph.egraph.id_to_node(dituple).clone(), Vec::new());
    if goal.source != goal.target {
        return Ok(None);
    }
    for ((turn, after), &reply) in Turn::all(graph.laws.kernel.games(), goal)?.into_iter().zip(node.subterms()) {
        let copy = Term::Move { owner: turn.owner, index: turn.index, body: TermId::IDENTITY };
        let copy = graph.laws.kernel.terms().add(copy)?;
        let judgment = graph.laws.represent((copy, after))?;
        if graph.class_of(judgment)? != Some(graph.egraph.find(reply)) {
            return Ok(None);
        }
        copies.push(copy);
    }
    Ok(Some((graph.laws.kernel.terms().add(node.with_subterms(&copies))?, goal)))
}
