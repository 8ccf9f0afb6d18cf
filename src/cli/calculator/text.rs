//! The calculator's answers as plain text.

use std::fmt::Write;

use cgtproof::models::Splittings;
use cgtproof::{Answer, Steps};

use crate::cli::summary::indented;

/// The result on the first line, and then whatever else was asked for.
pub fn answer(answer: &Answer) -> String {
    let Some(result) = &answer.result else { return String::new() };
    let mut text = format!("{result}\n");
    for remark in &answer.remarks {
        let _ = writeln!(text, "{remark}");
    }
    if let Some(outcome) = answer.strong_outcome {
        let _ = writeln!(text, "strong outcome: {outcome}");
    }
    for board in &answer.boards {
        text += &indented(board, 2);
    }
    for (measure, value) in answer.measures() {
        let _ = writeln!(text, "{measure}: {value}");
    }
    if let Some(moves) = &answer.winning_moves {
        write_winning_moves(&mut text, "Left", &moves.left);
        write_winning_moves(&mut text, "Right", &moves.right);
    }
    if let Some(splittings) = &answer.splittings {
        write_splittings(&mut text, splittings);
    }
    if let Some(steps) = &answer.steps {
        write_steps(&mut text, steps);
    }
    text
}

fn write_winning_moves(text: &mut String, player: &str, moves: &[String]) {
    let heading = if moves.is_empty() { "has no winning first move" } else { "wins moving first by any of these:" };
    let _ = writeln!(text, "{player} {heading}");
    for winning_move in moves {
        *text += &indented(winning_move, 2);
    }
}

fn write_splittings(text: &mut String, splittings: &Splittings) {
    for step in &splittings.steps {
        let _ = writeln!(text, "\n{}", step.game);
        let _ = writeln!(text, "  has the idempotent {}", step.idempotent);
        let _ = writeln!(text, "  which splits through {}", step.retract);
    }
    let shown = splittings.steps.len();
    if splittings.count == 0 {
        *text += "\nThe identity is the only idempotent.\n";
    } else if splittings.count > shown {
        let _ = writeln!(text, "\nOnly the last {shown} of {} splittings are shown.", splittings.count);
    }
}

fn write_steps(text: &mut String, steps: &Steps) {
    if let Some(remark) = steps.remark() {
        let _ = writeln!(text, "\n{remark}");
    }
    for position in &steps.positions {
        let _ = writeln!(text, "\n{}", position.position);
        for board in &position.boards {
            *text += &indented(board, 4);
        }
        if position.options != position.position {
            let _ = writeln!(text, "  = {}", position.options);
        }
        for change in &position.changes {
            let _ = writeln!(text, "  {}", change.reason);
        }
        let _ = writeln!(text, "  = {}", position.value);
    }
}
