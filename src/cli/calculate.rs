//! The calculator's commands.

use std::borrow::Cow;
use std::fmt::Write;
use std::io::{self, Read};

use cgtproof::{Answer, AnswerOptions, Question, Status};

use super::arguments::{Calculation, Context};
use super::console::Console;
use super::formats::Format;
use super::save::save;
use super::session::Session;

/// A search is what was asked for, so it may take minutes.
const MOST_SEARCH: u64 = 1_000_000_000;

pub fn calculate(console: &mut Console, calculation: &Calculation) -> Status {
    let mut options = AnswerOptions::default();
    let mut picture = None;
    let (texts, asking) = match calculation {
        Calculation::Compare { first, second, proof, asking } => {
            options.proof = *proof;
            (vec![first, second], asking)
        }
        Calculation::Outcome { game, proof, details, asking } => {
            (options.proof, options.details) = (*proof, *details);
            (vec![game], asking)
        }
        Calculation::Canon { game, proof, steps, by_splitting, details, thermograph, asking } => {
            options.by_splitting = *by_splitting;
            (options.proof, options.steps, options.details, picture) =
                (*proof, *steps, *details, thermograph.as_deref());
            (vec![game], asking)
        }
        Calculation::Prove { sequent, all, max_strategies, asking } => {
            options.all = all.then_some(*max_strategies);
            (vec![sequent], asking)
        }
        Calculation::Count { sequent, asking } => (vec![sequent], asking),
        Calculation::Grundy { game, proof, asking } | Calculation::Invertible { game, proof, asking } => {
            options.proof = *proof;
            (vec![game], asking)
        }
    };
    (options.ascii, options.thermograph) = (asking.ascii, picture.is_some());
    let texts = match texts.into_iter().map(|text| text_or_input(text, &asking.context)).collect::<io::Result<Vec<_>>>()
    {
        Ok(texts) => texts,
        Err(error) => return console.fail(&format!("cannot read standard input: {error}")),
    };
    let question = match calculation {
        Calculation::Compare { .. } => Question::Compare(&texts[0], &texts[1]),
        Calculation::Outcome { .. } => Question::Outcome(&texts[0]),
        Calculation::Canon { .. } => Question::Canon(&texts[0]),
        Calculation::Prove { .. } => Question::Prove(&texts[0]),
        Calculation::Count { .. } => Question::Count(&texts[0]),
        Calculation::Invertible { .. } => Question::Invertible(&texts[0]),
        Calculation::Grundy { .. } => Question::Grundy(&texts[0]),
    };
    let answer = Session::new(&asking.context, MOST_SEARCH).run_last(|engine| engine.answer(question, &options));
    if let (Some(path), Some(svg)) = (picture, &answer.thermograph)
        && let Err(error) = save(path, svg)
    {
        return console.fail(&format!("cannot write {}: {error}", path.display()));
    }
    if console.format == Format::Json {
        console.json(&answer);
    } else {
        console.diagnostics(&answer.diagnostics);
        let wants_file = options.proof || matches!(question, Question::Prove(_));
        console.print(&if wants_file {
            answer.proof.as_deref().unwrap_or_default().into()
        } else {
            Cow::from(text(&answer))
        });
    }
    answer.status
}

pub fn text_or_input<'a>(text: &'a str, context: &Context) -> io::Result<Cow<'a, str>> {
    if text != "-" {
        return Ok(text.into());
    }
    let (most, mut bytes) = (context.reading.limits().file_size, Vec::new());
    io::stdin().take(most + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > most {
        // The engine refuses it by its length alone.
        return Ok(" ".repeat(bytes.len()).into());
    }
    let text = cgtproof::decoded(&bytes).ok_or_else(|| io::Error::other("it is not text in UTF-8; save it as that"))?;
    Ok(text.into_owned().into())
}

fn indented(lines: &str) -> String {
    lines.lines().map(|line| format!("  {line}\n")).collect()
}

/// The result on the first line, and then whatever else was asked for.
fn text(answer: &Answer) -> String {
    let Some(result) = &answer.result else { return String::new() };
    let mut text = format!("{result}\n");
    text.extend(answer.remarks.iter().map(|remark| format!("{remark}\n")));
    text.extend(answer.strong_outcome.map(|outcome| format!("strong outcome: {outcome}\n")));
    answer.boards.iter().for_each(|board| text += &indented(board));
    if let Some(details) = &answer.details {
        let rows = [
            ("birthday", Some(&details.birthday)),
            ("left stop", Some(&details.left_stop)),
            ("right stop", Some(&details.right_stop)),
            ("mean", Some(&details.mean)),
            ("temperature", Some(&details.temperature)),
            ("atomic weight", details.atomic_weight.as_ref()),
        ];
        text.extend(rows.into_iter().filter_map(|(label, value)| Some(format!("{label}: {}\n", value?))));
    }
    for (player, moves) in
        answer.winning_moves.iter().flat_map(|moves| [("Left", &moves.left), ("Right", &moves.right)])
    {
        let heading = if moves.is_empty() { "has no winning first move" } else { "wins moving first by any of these:" };
        let _ = write!(text, "{player} {heading}\n{}", indented(&moves.join("\n")));
    }
    if let Some(splittings) = &answer.splittings {
        for step in &splittings.steps {
            let _ = write!(text, "\n{}\n  has the idempotent {}\n", step.game, step.idempotent);
            let _ = writeln!(text, "  which splits through {}", step.retract);
        }
        text += match (splittings.count, splittings.steps.len()) {
            (0, _) => "\nThe identity is the only idempotent.\n".to_owned(),
            (count, shown) if count > shown => format!("\nOnly the last {shown} of {count} splittings are shown.\n"),
            _ => String::new(),
        }
        .as_str();
    }
    let Some(steps) = &answer.steps else { return text };
    if steps.cut_short {
        text += "\nOnly the positions nearest to the top are shown.\n";
    } else if steps.positions.iter().all(|position| position.changes.is_empty()) {
        text += "\nNo option is dominated or reversible.\n";
    }
    for position in &steps.positions {
        let _ = writeln!(text, "\n{}", position.position);
        position.boards.iter().for_each(|board| text += &indented(&indented(board)));
        if position.options != position.position {
            let _ = writeln!(text, "  = {}", position.options);
        }
        text.extend(position.changes.iter().map(|change| format!("  {}\n", change.reason)));
        let _ = writeln!(text, "  = {}", position.value);
    }
    text
}
