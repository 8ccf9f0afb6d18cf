//! Rewrites, plays and hints as plain text.

use std::collections::HashSet;
use std::fmt::Write;

use cgtproof::tutor::{Choices, Ending, Exchange, Explanation, Highlighted, Hints, Position, Step, TRACE_DEFINITIONS};
use unicode_width::UnicodeWidthChar;

use super::LAST_HINT_LEVEL;
use crate::cli::summary::indented;

/// Terms are wrapped here, because if the terminal wrapped them the underlining would be under the wrong text.
const LINE_WIDTH: usize = 80;

const BOLD: &str = "\x1b[1m";
const BOLD_MAGENTA: &str = "\x1b[1;35m";
const RESET: &str = "\x1b[0m";

/// A term after `prefix`, with `~` under its subterm and `^` under a cut's game.
fn underlined(prefix: &str, term: &Highlighted, colour: bool) -> String {
    let characters: Vec<char> = term.text.chars().collect();
    let indent = prefix.chars().count();
    let mut text = String::new();
    for range in term.lines(LINE_WIDTH - indent) {
        let mut line = String::new();
        let mut marks = String::new();
        for (index, &character) in characters.iter().enumerate().take(range.end).skip(range.start) {
            let is_trailing_space = character == ' ' && index + 1 == range.end;
            let (mark, style) = if is_trailing_space || !term.subterm.contains(&index) {
                (" ", None)
            } else if term.cut_game.as_ref().is_some_and(|game| game.contains(&index)) {
                ("^", Some(BOLD_MAGENTA))
            } else {
                ("~", Some(BOLD))
            };
            match style {
                Some(style) if colour => line += &format!("{style}{character}{RESET}"),
                _ => line.push(character),
            }
            marks += &mark.repeat(character.width().unwrap_or(0));
        }
        let _ = writeln!(text, "{:indent$}{}", if range.start == 0 { prefix } else { "" }, line.trim_end());
        text += &indented(marks.trim_end(), indent);
    }
    text
}

fn numbered(lines: &[String]) -> String {
    (1..).zip(lines).map(|(number, line)| format!("  {number}. {line}\n")).collect()
}

pub fn step(number: usize, step: &Step) -> String {
    let place = step.place.as_ref().map_or(String::new(), |place| format!(", in {place}"));
    let Step { rule, rule_text, redex, result, meaning, measure, .. } = step;
    let definitions: String = step.definitions.iter().map(|definition| format!("   where {definition}\n")).collect();
    format!(
        "\n{number}. {rule}{place}: {rule_text}\n     {redex}\n   ⇒ {result}\n{definitions}   {meaning}\n   {measure}\n"
    )
}

pub fn steps(first_number: usize, steps: &[Step]) -> String {
    (first_number..).zip(steps).map(|(number, rewrite)| step(number, rewrite)).collect()
}

pub fn definitions() -> String {
    TRACE_DEFINITIONS.join("\n") + "\n"
}

pub fn choices(choices: &Choices, colour: bool) -> String {
    if choices.count == 0 {
        return format!("\nNo redex is left:\n  {}\n", choices.term);
    }
    let mut text = "\n".to_owned();
    for (number, choice) in (1..).zip(&choices.first) {
        let _ = write!(text, "{number:>2}) {}\n{}", choice.rule, underlined("    ", &choice.term, colour));
    }
    if choices.count > choices.first.len() as u64 {
        let _ = writeln!(text, "    and more, up to number {}", choices.count);
    }
    text
}

pub fn explanation(explanation: &Explanation, colour: bool) -> String {
    let Explanation { sequent, chain, play, difference, rests_on, .. } = explanation;
    let mut text = format!("{} strategy for {sequent}\n", if explanation.equal { "the same" } else { "not the same" });
    for (number, rewrite) in (1..).zip(chain) {
        let direction = if rewrite.backwards { ", from right to left" } else { "" };
        let before = underlined("     ", &rewrite.before, colour);
        let after = underlined("   = ", &rewrite.after, colour);
        let _ = write!(text, "\n{number}. {}{direction}: {}\n{before}{after}", rewrite.rule, rewrite.rule_text);
    }
    if let Some(remark) = explanation.remark() {
        let _ = writeln!(text, "{}{remark}", if explanation.equal && chain.is_empty() { "" } else { "\n" });
    }
    text += &numbered(play);
    text.extend(difference.iter().map(|line| indented(line, 2)));
    text + &assumptions(rests_on)
}

fn assumptions(rests_on: &[String]) -> String {
    if rests_on.is_empty() { String::new() } else { format!("\nThis rests on `{}`.\n", rests_on.join("`, `")) }
}

pub fn position(position: &Position) -> String {
    let mut text = format!("\n{}\n", position.sequent);
    text.extend(position.boards.iter().map(|board| indented(board, 2)));
    let moves_heading = format!("Your moves in {}:\n", position.game);
    text += match position.ending {
        None => &moves_heading,
        Some(Ending::RightCannotMove) => "You have no move, so Left wins.\n",
        Some(Ending::NothingToAnswer) => "You have no move. Left has answered every move, as her strategy promised.\n",
        Some(Ending::Hole) => "The strategy has a hole here, so the play cannot go on.\n",
        Some(_) => "The next move is in an atom or an assumption, whose moves are unknown, so the play cannot go on.\n",
    };
    text.extend((1..).zip(&position.moves).map(|(number, option)| format!("{number:>4}) {}\n", option.words)));
    if position.move_count > position.moves.len() as u64 {
        let _ = writeln!(text, "      and more, up to number {}", position.move_count);
    }
    text
}

pub fn exchange(exchange: &Exchange) -> String {
    let mut text: String = exchange.right.iter().map(|right| format!("You move {}.\n", right.words)).collect();
    text.extend(exchange.hidden.iter().map(|hidden| format!("  hidden: {hidden}\n")));
    if exchange.hidden_count > exchange.hidden.len() {
        let _ = writeln!(text, "  hidden: {} more moves", exchange.hidden_count - exchange.hidden.len());
    }
    text.extend(exchange.left.iter().map(|left| format!("Left moves {}.\n", left.words)));
    text.extend(exchange.repetition.iter().map(|repetition| format!("{repetition}\n")));
    text + &position(&exchange.position)
}

pub fn breaking_line(line: &[String]) -> String {
    if line.is_empty() {
        return "This proof cannot be played until the mistakes above are corrected.\n".to_owned();
    }
    format!("This line of play breaks the strategy:\n{}", numbered(line))
}

pub fn hints(Hints { hints, .. }: &Hints, level: u8) -> String {
    if hints.is_empty() {
        return "There is no hole to help with. Write `?` where you are stuck.\n".to_owned();
    }
    let mut text = String::new();
    let (mut cautions, mut told) = (HashSet::new(), HashSet::new());
    for hint in hints {
        let proof = hint.proof.as_ref().map_or(String::new(), |name| format!(" in `{name}`"));
        let at = &hint.location;
        let _ = writeln!(text, "{}:{}:{}: the hole{proof} must prove {}", at.file, at.line, at.column, hint.goal);
        text += &indented(&hint.truth, 2);
        for advice in hint.from_teacher.iter().filter(|&advice| told.insert((&hint.proof, advice))) {
            text += &indented(&format!("From the sheet: {advice}"), 2);
        }
        let term = hint.term.as_ref().map(|term| format!("Write: {term}"));
        let caution = hint.caution.clone().filter(|caution| cautions.insert((&hint.proof, caution.clone())));
        for advice in [&hint.rule, &hint.moves, &term, &caution].into_iter().flatten() {
            text += &indented(advice, 2);
        }
    }
    if level < LAST_HINT_LEVEL {
        let _ = writeln!(text, "For more, add `--level {}`.", level + 1);
    }
    text
}
