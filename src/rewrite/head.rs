//! Rewrites a strategy just far enough to see its next move, which is how a strategy with cuts is played.

use super::interpret::Store;
use super::normalizer::RewriteError;
use super::program::{Head, Operator};
use super::rule_set::RuleSet;
use super::step::contract;
use crate::graph::walk::deeper;
use crate::trusted::game::{GameId, Player};
use crate::trusted::kernel::{Kernel, Kind, Term, TermId};

/// A move that one half of a cut makes in the cut's game, and that the other half takes for its opponent's.
#[derive(Clone, Copy, Debug)]
pub struct HiddenMove {
    pub game: GameId,
    /// The first half takes Left's options, and the second half Right's.
    pub owner: Player,
    pub index: u64,
}

/// What happens to a cut on the way.
pub enum Event {
    Hidden(TermId, HiddenMove),
    /// The first cut goes on as the second.
    Becomes(TermId, TermId),
}

/// The same strategy, beginning with `1`, a move or a dituple unless a hole or an assumption is in the way.
pub fn head_form(
    kernel: &Kernel,
    rules: &RuleSet,
    mut term: TermId,
    observe: &mut impl FnMut(Event),
) -> Result<TermId, RewriteError> {
    loop {
        let node = kernel.terms().get(term).clone();
        if let Term::Rec { .. } | Term::Stated { .. } = node {
            term = kernel.terms().below(term)[0];
            continue;
        } else if let Some(rule) = rules.find_written(kernel.games(), &node, kernel.terms()) {
            if let Term::Cut { middle, halves } = node
                && rules.rules[rule].behaviour.heads.contains(&Some(Head::Dituple))
                && let Some((owner, index, _)) = halves.iter().find_map(|&half| kernel.terms().as_move(half))
            {
                observe(Event::Hidden(term, HiddenMove { game: middle, owner, index }));
            }
            let contraction = contract(kernel, rules, rule, term)?;
            if matches!(node, Term::Cut { .. }) {
                contraction.new_redexes.iter().for_each(|&later| observe(Event::Becomes(term, later)));
            }
            term = contraction.result;
            continue;
        }
        // Rewrite the half that moves first before the other: after its move, the other's replies may not be needed.
        let mut operands = if Operator::of(&node).is_some() { node.subterms().to_vec() } else { Vec::new() };
        let mut places: Vec<usize> = (0..operands.len()).collect();
        places.sort_by_key(|&place| kernel.terms().kind(operands[place]) == Kind::Arrow);
        let before = term;
        for place in places {
            let operand = deeper(|| head_form(kernel, rules, operands[place], observe))?;
            if std::mem::replace(&mut operands[place], operand) != operand {
                term = kernel.terms().add(node.with_subterms(&operands))?;
                observe(Event::Becomes(before, term));
                break;
            }
        }
        if term == before {
            return Ok(term);
        }
    }
}
