//! A hole in a theorem, whose goal has variables.

use super::goals::{Fill, Goal};
use crate::diagnostics::Problem;
use crate::elaborate::Program;
use crate::trusted::game::{Player, Qualifier};
use crate::trusted::kernel::Kind;
use crate::tutor::hint_theorem::TheoremHole;

pub(super) fn theorem_goal(program: &Program, hole: &TheoremHole) -> Result<Goal, Problem> {
    let wording = program.wording(false);
    let (symbolic, whole) = (wording.symbolic(), wording.symbolic().clipped(usize::MAX));
    let (mut fills, mut open_moves) = (Vec::new(), Vec::new());
    if let Some(term) = hole.term_at_hand(program)? {
        let words = if term == "1" { "Copy each of Right's moves" } else { "Use this hypothesis" };
        fills.push(Fill::new(term, words));
    }
    let words = if hole.second.is_some() { "Prove each part by itself" } else { "Answer each of Right's moves" };
    fills.extend(hole.skeleton(&wording).map(|skeleton| Fill::new(skeleton, words)));
    if hole.second.is_none() && hole.goal.kind == Kind::Cross {
        for (owner, head) in [(Player::Left, 'σ'), (Player::Right, 'π')] {
            let game = symbolic.shape(hole.goal.left_moves_in(owner));
            for clause in &hole.clauses[owner as usize] {
                if clause.qualifiers.iter().all(|qualifier| matches!(qualifier, Qualifier::If(_))) {
                    let words = format!("Left moves {game} to {}", symbolic.clause(clause));
                    fills.push(Fill::new(format!("{head}<{}>·?", whole.shape(&clause.option)), words));
                } else {
                    open_moves.push(format!("{head}<{}>", symbolic.clause(clause)));
                }
            }
        }
    }
    let parts: Vec<String> = [&hole.goal].into_iter().chain(&hole.second).map(|goal| symbolic.goal(goal)).collect();
    Ok(Goal {
        location: wording.locate(hole.span),
        proof: hole.theorem(program).map(|name| name.to_string()),
        sequent: parts.join(" and "),
        has_two_parts: hole.second.is_some(),
        known: hole.known(&symbolic),
        open_moves,
        fills,
    })
}
