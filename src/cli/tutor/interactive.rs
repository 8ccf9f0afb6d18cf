//! `steps --interactive`.

use cgtproof::tutor::{Order, Step, Stepping};
use cgtproof::{Finding, Status};

use super::dialogue::{Dialogue, chosen_index};
use super::text;
use crate::cli::console::Console;
use crate::cli::session::Session;

const CHOICES_LISTED: u64 = 12;
const KEYS: &str =
    "a redex's number, Enter for the first, `u` to undo, `r` to redo, `a` for all the rest, or `q` to quit";

/// `order` and `limit` are for the answer `a`, which does all the remaining rewrites.
pub fn interact(
    console: &mut Console,
    session: &Session,
    opened: Finding<Stepping>,
    order: Order,
    limit: usize,
) -> Status {
    console.diagnostics(&opened.diagnostics);
    let Some(stepping) = opened.result else { return opened.status };
    console.print(&format!("{}Each redex is underlined. Type {KEYS}.\n", text::definitions()));
    let mut stepper = Stepper { console, session, stepping, order, limit, steps_done: 0, status: opened.status };
    stepper.run();
    stepper.status
}

struct Stepper<'a> {
    console: &'a mut Console,
    session: &'a Session,
    stepping: Stepping,
    order: Order,
    limit: usize,
    steps_done: usize,
    /// The worst status so far.
    status: Status,
}

/// What follows an answer.
enum Next {
    ListChoices,
    /// Nothing was done, for this reason.
    AskAgain(String),
    Quit,
}

impl Stepper<'_> {
    fn run(&mut self) {
        let mut dialogue = Dialogue::default();
        while let Some(redexes) = self.list_choices() {
            loop {
                let Some(answer) = dialogue.ask(self.console, "> ") else { return };
                match self.obey(&answer, redexes) {
                    Next::ListChoices => break,
                    Next::AskAgain(reason) => self.console.print(&format!("{reason}\n")),
                    Next::Quit => return,
                }
            }
        }
    }

    /// Returns the number of redexes, or `None` if a limit was reached.
    fn list_choices(&mut self) -> Option<u64> {
        let choices = self.session.run(|_| self.stepping.choices(CHOICES_LISTED));
        let colour = self.console.colour_stdout;
        self.console.finding(&choices, |choices| text::choices(choices, colour));
        self.status = self.status.max(choices.status);
        choices.result.map(|choices| choices.count)
    }

    fn obey(&mut self, answer: &str, redexes: u64) -> Next {
        let answer = if answer.is_empty() { "1" } else { answer };
        if let Some(index) = chosen_index(answer, redexes) {
            let step = self.session.run(|_| self.stepping.rewrite(index));
            return self.show(&step, "That redex cannot be rewritten.");
        }
        match answer {
            "q" | "quit" | "exit" => Next::Quit,
            "u" | "undo" => self.undo(),
            "r" | "redo" => {
                let step = self.session.run(|_| self.stepping.redo());
                self.show(&step, "There is nothing to redo.")
            }
            "a" | "all" => self.rewrite_all(),
            _ if redexes == 0 => Next::AskAgain("No redex is left. Type `u` to undo, or `q` to quit.".to_owned()),
            "?" | "h" | "help" => Next::AskAgain(format!("Type {KEYS}.")),
            _ => Next::AskAgain(format!("There is no choice `{answer}`. Type {KEYS}.")),
        }
    }

    /// Shows a step or the diagnostics that prevented it. With neither, the user is told `otherwise`.
    fn show(&mut self, step: &Finding<Step>, otherwise: &str) -> Next {
        self.console.finding(step, |step| text::step(self.steps_done + 1, step));
        self.status = self.status.max(step.status);
        if step.result.is_some() {
            self.steps_done += 1;
        } else if step.status == Status::Valid {
            return Next::AskAgain(otherwise.to_owned());
        }
        Next::ListChoices
    }

    fn undo(&mut self) -> Next {
        if !self.stepping.undo() {
            return Next::AskAgain("There is nothing to undo.".to_owned());
        }
        self.steps_done -= 1;
        Next::ListChoices
    }

    fn rewrite_all(&mut self) -> Next {
        let trace = self.session.run(|_| self.stepping.run(self.order, self.limit));
        self.console.finding(&trace, |trace| text::steps(self.steps_done + 1, &trace.steps));
        self.steps_done += trace.result.map_or(0, |trace| trace.steps.len());
        Next::ListChoices
    }
}
