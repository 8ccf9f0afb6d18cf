//! Rewriting and play. The page sends all the choices so far, and only those that differ from last time are made.

use cgtproof::tutor::{Exchange, Match, Step, StepOptions, Stepping};
use cgtproof::{Diagnostic, Finding, Severity};
use fastrand::Rng;
use serde_json::{Value, json};

use crate::request::{Advance, Line, Order};

/// Something that moves by numbered choices, and can go back.
pub trait Undoable {
    type Event;
    fn choose(&mut self, choice: u64) -> Finding<Self::Event>;
    fn go_back(&mut self);
}

impl Undoable for Stepping {
    type Event = Step;

    fn choose(&mut self, choice: u64) -> Finding<Step> {
        self.rewrite(choice)
    }

    fn go_back(&mut self) {
        self.undo();
    }
}

impl Undoable for Match {
    type Event = Exchange;

    fn choose(&mut self, choice: u64) -> Finding<Exchange> {
        self.play(choice)
    }

    fn go_back(&mut self) {
        self.undo();
    }
}

pub type Rewriting = Replay<Stepping>;
pub type Playing = Replay<Match>;

pub struct Replay<T: Undoable> {
    subject: T,
    line: Line,
    /// What each choice of the line did.
    events: Vec<T::Event>,
    /// Why the last choice could not be made.
    diagnostics: Vec<Diagnostic>,
}

impl<T: Undoable> Replay<T> {
    /// Brings what is kept to the end of `line`, or as far as it goes. The error says why the proof does not open.
    fn follow(
        kept: &mut Option<Self>,
        line: Line,
        open: impl FnOnce(&Line) -> Finding<T>,
    ) -> Result<&mut Self, Vec<Diagnostic>> {
        let replay = match kept.take().filter(|kept| kept.line.source == line.source && kept.line.name == line.name) {
            Some(replay) => replay,
            None => {
                let (opened, start) = (open(&line), Line { source: line.source, name: line.name, choices: Vec::new() });
                let subject = opened.result.ok_or(opened.diagnostics)?;
                Replay { subject, line: start, events: Vec::new(), diagnostics: Vec::new() }
            }
        };
        let replay = kept.insert(replay);
        let shared = replay.line.choices.iter().zip(&line.choices).take_while(|(made, wanted)| made == wanted).count();
        replay.events.drain(shared..).for_each(|_| replay.subject.go_back());
        replay.line.choices.truncate(shared);
        replay.diagnostics.clear();
        replay.extend(line.choices[shared..].iter().copied());
        Ok(replay)
    }

    fn extend(&mut self, choices: impl Iterator<Item = u64>) {
        for choice in choices {
            let finding = self.subject.choose(choice);
            self.diagnostics = finding.diagnostics;
            let Some(event) = finding.result else { return };
            self.events.push(event);
            self.line.choices.push(choice);
        }
    }

    fn errors(&self, later: Vec<Diagnostic>) -> Vec<Diagnostic> {
        let all = self.diagnostics.iter().cloned().chain(later);
        all.filter(|diagnostic| diagnostic.severity == Severity::Error).collect()
    }
}

impl Rewriting {
    fn advance(&mut self, Advance { order, count, seed }: Advance) {
        let mut rng = Rng::with_seed(seed);
        for _ in 0..count {
            let choice = match order {
                Order::Outermost => Finding::of(0),
                Order::Innermost => self.subject.innermost(),
                Order::Random => self.subject.choices(0).map(|redexes| rng.u64(..redexes.count.max(1))),
            };
            let made = self.events.len();
            self.diagnostics = choice.diagnostics;
            self.extend(choice.result.into_iter());
            if self.events.len() == made {
                return;
            }
        }
    }
}

fn open_steps(line: &Line) -> Finding<Stepping> {
    line.source.engine().steps(&line.source.input(), &line.name, &StepOptions::default())
}

/// The proof at the end of a line.
pub fn stepping(kept: &mut Option<Rewriting>, line: Line) -> Result<&mut Stepping, Vec<Diagnostic>> {
    Ok(&mut Replay::follow(kept, line, open_steps)?.subject)
}

pub fn steps(kept: &mut Option<Rewriting>, line: Line, advance: Option<Advance>, nodes: usize) -> Value {
    let replay = match Replay::follow(kept, line, open_steps) {
        Ok(replay) => replay,
        Err(diagnostics) => return json!({ "diagnostics": diagnostics }),
    };
    if let Some(advance) = advance {
        replay.advance(advance);
    }
    let (redexes, tree) = (replay.subject.choices(0).result, replay.subject.derivation(nodes));
    let state = redexes.zip(tree.result).map(|(redexes, tree)| {
        let rules: Vec<&str> = replay.events.iter().map(|step| step.rule.as_str()).collect();
        json!({
            "choices": replay.line.choices,
            "rules": rules,
            "last": replay.events.last(),
            "term": redexes.term,
            "redexes": redexes.count,
            "tree": tree,
        })
    });
    json!({ "state": state, "diagnostics": replay.errors(tree.diagnostics) })
}

pub fn play(kept: &mut Option<Playing>, line: Line) -> Value {
    let replay = match Replay::follow(kept, line, |line| line.source.engine().play(&line.source.input(), &line.name)) {
        Ok(replay) => replay,
        Err(diagnostics) => return json!({ "diagnostics": diagnostics }),
    };
    let table = replay.subject.table();
    let exchanges: Vec<&Exchange> = replay.subject.opening().into_iter().chain(&replay.events).collect();
    let state = table.result.map(|table| json!({ "exchanges": exchanges, "table": table }));
    json!({
        "state": state,
        "promise": replay.subject.promise(),
        "breaking_line": replay.subject.breaking_line(),
        "diagnostics": replay.errors(table.diagnostics),
    })
}
