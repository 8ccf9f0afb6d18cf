//! `steps --interactive`.

use cgtproof::tutor::{Order, Step, Stepping};
use cgtproof::{Finding, Status};

use super::dialogue::{Dialogue, place};
use super::text;
use crate::cli::console::Console;
use crate::cli::session::Session;

const CHOICES_LISTED: u64 = 12;
const KEYS: &str =
    "a redex's number, Enter for the first, `u` to undo, `r` to redo, `a` for all the rest, or `q` to quit";

pub fn interact(
    console: &mut Console,
    session: &Session,
    opened: Finding<Stepping>,
    (order, limit): (Order, usize),
) -> Status {
    console.diagnostics(&opened.diagnostics);
    let (Some(mut stepping), mut status) = (opened.result, opened.status) else { return opened.status };
    let (mut dialogue, mut done, colour) = (Dialogue::default(), 0, console.colours_results);
    console.print(&format!("Type {KEYS}.\n"));
    loop {
        let choices = session.run(|_| stepping.choices(CHOICES_LISTED));
        status = status.max(console.finding(&choices, |choices| text::choices(choices, colour)));
        let Some(count) = choices.result.map(|choices| choices.count) else { return status };
        let mut show = |console: &mut Console, step: Finding<Step>| {
            done += usize::from(step.result.is_some());
            status = status.max(console.finding(&step, |step| text::step(done, step, colour)));
            step.result.is_some() || step.status != Status::Valid
        };
        let (undone, run) = loop {
            let Some(answer) = dialogue.ask(console, "> ") else { return status };
            let complaint = match (answer.as_str(), place(if answer.is_empty() { "1" } else { &answer }, count)) {
                (_, Some(choice)) if show(console, session.run(|_| stepping.rewrite(choice))) => break (false, None),
                ("q" | "quit" | "exit", _) => return status,
                ("u" | "undo", _) if stepping.undo() => break (true, None),
                ("u" | "undo", _) => "There is nothing to undo.".to_owned(),
                ("r" | "redo", _) if show(console, session.run(|_| stepping.redo())) => break (false, None),
                ("r" | "redo", _) => "There is nothing to redo.".to_owned(),
                ("a" | "all", _) => break (false, Some(session.run(|_| stepping.run(order, limit)))),
                _ if count == 0 => "No redex is left. Type `u` to undo, or `q` to quit.".to_owned(),
                ("?" | "h" | "help", _) => format!("Type {KEYS}."),
                _ => format!("There is no choice `{answer}`. Type {KEYS}."),
            };
            console.print(&format!("{complaint}\n"));
        };
        done -= usize::from(undone);
        if let Some(run) = run {
            console.finding(&run, |trace| {
                (done + 1..).zip(&trace.steps).map(|(number, step)| text::step(number, step, colour)).collect()
            });
            done += run.result.map_or(0, |trace| trace.steps.len());
        }
    }
}
