//! Rewrites, plays and hints as plain text.

use std::fmt::Write;

use cgtproof::tutor::{Choices, Ending, Exchange, Explanation, Highlighted, Hints, Position, Step, Trace};
use unicode_width::UnicodeWidthChar;

/// A terminal that wrapped a term would put its marks under the wrong text.
const LINE_WIDTH: usize = 80;

fn indented(text: &str, indent: usize) -> String {
    text.lines().map(|line| format!("{:indent$}{line}\n", "")).collect()
}

/// A term after `lead`, with `~` under its subterm and `^` under a cut's game.
fn underlined(lead: &str, term: &Highlighted, colour: bool) -> String {
    let (characters, indent): (Vec<char>, _) = (term.text.chars().collect(), lead.chars().count());
    let mut out = String::new();
    for std::ops::Range { start, end } in term.lines(LINE_WIDTH - indent) {
        let (mut line, mut marks) = (String::new(), String::new());
        for (place, &character) in characters.iter().enumerate().take(end).skip(start) {
            let (mark, style) = match term.subterm.contains(&place) && (place + 1 < end || character != ' ') {
                true if term.cut_game.as_ref().is_some_and(|game| game.contains(&place)) => ("^", "\x1b[1;35m"),
                true => ("~", "\x1b[1m"),
                false => (" ", ""),
            };
            line += &if colour && !style.is_empty() { format!("{style}{character}\x1b[0m") } else { character.into() };
            marks += &mark.repeat(character.width().unwrap_or(0));
        }
        let _ = writeln!(out, "{:indent$}{}", if start == 0 { lead } else { "" }, line.trim_end());
        out += &indented(marks.trim_end(), indent);
    }
    out
}

pub fn step(number: usize, step: &Step, colour: bool) -> String {
    let (before, after) = (underlined("     ", &step.before, colour), underlined("   ⇒ ", &step.after, colour));
    format!("\n{number}. {}: {}\n{before}{after}   {}\n   {}\n", step.rule, step.rule_text, step.meaning, step.measure)
}

pub fn trace(trace: &Trace, colour: bool) -> String {
    let steps: String = (1..).zip(&trace.steps).map(|(number, rewrite)| step(number, rewrite, colour)).collect();
    format!("{}\n  = {}\n{steps}\n{}\n  {}\n", trace.statement, trace.start, trace.conclusion(), trace.end)
        + &grounds(&trace.rests_on)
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
    let Explanation { sequent, chain, length, play, difference, rests_on, .. } = explanation;
    let mut text = format!("{} strategy for {sequent}\n", if explanation.equal { "the same" } else { "not the same" });
    for (number, rewrite) in (1..).zip(chain) {
        let direction = if rewrite.backwards { ", from right to left" } else { "" };
        let (before, after) =
            (underlined("     ", &rewrite.before, colour), underlined("   = ", &rewrite.after, colour));
        let _ = write!(text, "\n{number}. {}{direction}: {}\n{before}{after}", rewrite.rule, rewrite.rule_text);
    }
    if !explanation.equal {
        text += if play.is_empty() { "\nThey part at once:\n" } else { "\nThey part after this play:\n" };
        text.extend((1..).zip(play).map(|(number, turn)| format!("  {number}. {turn}\n")));
        text.extend(difference.iter().map(|line| indented(line, 2)));
    } else if explanation.is_one_term {
        text += "They are one term, so there is nothing to rewrite.\n";
    } else if *length == 0 {
        text += "Their normal forms agree. No chain is shown: they are circular, or it is past `--max-saturation`.\n";
    } else if *length > chain.len() as u64 {
        let _ = writeln!(
            text,
            "\nCut short: these are the first {} of {length} rewrites. Show more with `--limit N`.",
            chain.len()
        );
    }
    text + &grounds(rests_on)
}

fn grounds(rests_on: &[String]) -> String {
    if rests_on.is_empty() { String::new() } else { format!("\nThis rests on `{}`.\n", rests_on.join("`, `")) }
}

pub fn position(position: &Position) -> String {
    let mut text = format!("\n{}\n", position.sequent);
    text.extend(position.boards.iter().map(|board| indented(board, 2)));
    text += match position.ending {
        None => "Your moves:\n",
        Some(Ending::RightCannotMove) => "You have no move, so Left wins.\n",
        Some(Ending::NothingToAnswer) => "You have no move. Left has answered them all, as she promised.\n",
        Some(Ending::Hole) => "The strategy has a hole here, so the play cannot go on.\n",
        Some(_) => "An atom or an assumption hides the next move, so the play cannot go on.\n",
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
        return "This proof cannot be played until the mistakes above are mended.\n".to_owned();
    }
    let moves: String = (1..).zip(line).map(|(number, turn)| format!("  {number}. {turn}\n")).collect();
    format!("This line of play breaks the strategy:\n{moves}")
}

pub fn hints(Hints { hints, .. }: &Hints, level: u8) -> String {
    let mut text = String::new();
    for hint in hints {
        let proof = hint.proof.as_ref().map_or(String::new(), |name| format!(" in `{name}`"));
        let at = &hint.location;
        let _ = writeln!(text, "{}:{}:{}: the hole{proof} must prove {}", at.file, at.line, at.column, hint.goal);
        let term = hint.term.as_ref().map(|term| format!("Write: {term}"));
        text.extend(
            [Some(&hint.truth), hint.rule.as_ref(), hint.moves.as_ref(), term.as_ref(), hint.caution.as_ref()]
                .into_iter()
                .flatten()
                .map(|words| indented(words, 2)),
        );
    }
    match level {
        _ if hints.is_empty() => "There is no hole to help with. Write `?` where you are stuck.\n".to_owned(),
        4 => text,
        _ => text + &format!("For more, add `--level {}`.\n", level + 1),
    }
}
