//! The line of play that shows where a rejected proof goes wrong.

use crate::diagnostics::{Mistake, Wording};
use crate::elaborate::{Program, RecursionError, TermError};
use crate::environment::Proof;
use crate::text::counted;
use crate::trusted::game::Player;
use crate::trusted::kernel::InfinitePlay;

/// The moves to the first mistake of a proof, and what goes wrong there. Empty if no play shows it.
pub fn breaking_line(program: &mut Program, proof: &Proof) -> Vec<String> {
    let is_its_first =
        |mistake: &&Mistake| mistake.rejected.as_deref().is_some_and(|rejected| std::ptr::eq(rejected, proof));
    let Some(mistake) = program.diagnostics.mistakes.iter().find(is_its_first) else { return Vec::new() };
    if let Some(RecursionError::LosesForEver(play)) = mistake.problem.get() {
        return endless_line(&program.wording(false).within(mistake.span), play);
    }
    let Some(place) = mistake.place.as_deref().cloned() else { return Vec::new() };
    let (problem, span) = (mistake.problem.clone(), mistake.span);
    let mut advisor = program.advisor();
    let is_false = advisor.is_true(place.goal) == Some(false);
    let right_wins = if is_false { advisor.how_right_wins(place.goal) } else { None };

    let wording = program.wording(false).within(span);
    let mut line = Vec::new();
    if place.skipped > 0 {
        line.push(counted(place.skipped, "earlier step", "earlier steps"));
    }
    line.extend(place.steps.iter().map(|&step| wording.step(step)));
    match problem.get() {
        Some(TermError::MissingReplies { first, .. }) => {
            line.extend([wording.turn(first[0]), "the strategy has no reply".to_owned()]);
        }
        Some(TermError::NoSuchOption { .. } | TermError::NoOptionOfForm { mover: Player::Left, .. }) => {
            line.push("the strategy tells Left to make a move that she does not have".to_owned());
        }
        _ if is_false => {
            line.push(format!("{} is false, whatever the strategy says next", wording.sequent(place.goal)));
            line.extend(right_wins.iter().flat_map(|right_wins| wording.winning_line(right_wins)));
        }
        _ => line.push(format!(
            "the term written here does not prove {}, though Left could win from there",
            wording.sequent(place.goal)
        )),
    }
    line
}

fn endless_line(wording: &Wording, play: &InfinitePlay) -> Vec<String> {
    let [lead_in, cycle] = [&play.lead_in, &play.cycle].map(|steps| wording.turns_of(steps));
    let mut line: Vec<String> = lead_in.iter().chain(&cycle).map(|&turn| wording.turn(turn)).collect();
    if !cycle.is_empty() {
        let repeats = counted(cycle.len(), "move repeats", "moves repeat");
        line.push(format!("the last {repeats} for ever, and Left loses that play"));
    }
    line
}
