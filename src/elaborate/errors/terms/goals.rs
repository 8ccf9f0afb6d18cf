//! Messages about goals that are left open: by a hole, by `auto`, or on a side condition.

use crate::diagnostics::{Context, DIFFERENCE_GAME, DeadEnd, Message, Wording};
use crate::trusted::game::{GameId, Player};
use crate::trusted::kernel::{Condition, Kind, Sequent};

pub fn hole(context: &Context) -> Message {
    let (wording, text) = (context.wording, context.quoted());
    let Some(goal) = context.place.map(|place| place.goal) else {
        return Message::new("W0501", format!("the hole {text} is still open")).label("its goal is not known yet");
    };
    if let Some(dead_end) = &context.advice.dead_end {
        return hole_at_false_goal(goal, dead_end, wording);
    }
    let in_source = if goal.kind == Kind::Arrow { Player::Left } else { Player::Right };
    let has_move_in_source = !wording.first_turns(goal, in_source).is_empty();
    Message::new("W0501", format!("the hole {text} must prove {}", wording.sequent(goal)))
        .label(if goal.kind == Kind::Arrow { "Right is to move" } else { "Left is to move" })
        .notes(Player::BOTH.into_iter().filter_map(|owner| wording.move_list(goal, owner)))
        .background(has_move_in_source.then_some(DIFFERENCE_GAME))
}

fn hole_at_false_goal(goal: Sequent, dead_end: &DeadEnd, wording: &Wording) -> Message {
    let message = Message::new("W0501", format!("this hole cannot be filled: {} is false", wording.sequent(goal)))
        .label("no strategy fits here");
    match (dead_end.losing_move, dead_end.claim_holds) {
        (Some(losing), _) => message
            .related(wording.span_of(losing), format!("this move loses: {}", wording.why_it_loses(losing)))
            .help("choose another move there; `cgtproof hint --level 3` says which ones win"),
        (None, Some(true)) => {
            message.note("the claim itself is true, so the mistake is in an earlier step, such as the game of a cut")
        }
        (None, Some(false)) => message.note("the claim is false, so no strategy proves it"),
        (None, None) => message,
    }
}

pub fn no_strategy(counterexample: &[(GameId, GameId)], context: &Context) -> Message {
    let wording = context.wording;
    let goal = context.place.expect("`auto` has a goal").goal;
    let message = Message::new("E0218", format!("Left has no winning strategy for {}", wording.sequent(goal)))
        .label("this goal is false");
    if counterexample.is_empty() {
        return message.notes(wording.how_right_wins(&context.advice.right_wins));
    }
    message.note(format!("it is false for {}", wording.assignment(counterexample)))
}

pub fn auto_undecided() -> Message {
    Message::new("E0504", "`auto` finds no strategy that works for all games in place of the atoms and variables")
        .label("neither proved nor refuted")
        .background("it chains, adds and negates the hypotheses and assumptions, and plays the moves that it can see, for a bounded time")
}

pub fn closed_on_condition(condition: Condition, is_false: bool, wording: &Wording) -> Message {
    let message = if is_false {
        Message::new("E0852", "this statement is false, so a side condition of its proof can never hold")
            .label("it fails whatever the variables are")
    } else {
        Message::new("E0855", "this sequent has no variable, but a side condition of its proof depends on one")
            .label("neither accepted nor rejected")
            .help("put a game in place of the variable")
    };
    message.note(format!("the proof needs that {}", wording.condition(condition)))
}
