//! `play`.

use cgtproof::tutor::{Ending, Exchange, Match};
use cgtproof::{Finding, Input, Status};
use serde::Serialize;

use super::dialogue::{Dialogue, chosen_index};
use super::text;
use crate::cli::console::Console;
use crate::cli::formats::Format;
use crate::cli::session::Session;

const KEYS: &str = "a move's number, `u` to undo, or `q` to quit";
const MAX_IGNORED_ANSWERS: usize = 100;

#[derive(Default, Serialize)]
struct Transcript {
    /// The opening, and then each move of Right's that was not undone.
    exchanges: Vec<Exchange>,
    /// The first answers that were not understood.
    ignored: Vec<String>,
    /// If the proof is wrong, a line of play that beats it.
    breaking_line: Vec<String>,
    /// In misère play, what the strategy promises in place of a win.
    #[serde(skip_serializing_if = "Option::is_none")]
    promise: Option<String>,
}

pub fn play(console: &mut Console, session: &Session, input: &Input, name: &str) -> Status {
    let mut opened = session.run(|engine| engine.play(input, name));
    let is_json = console.format == Format::Json;
    if !is_json {
        // They are shown before the play, and must not be shown again after it.
        console.diagnostics(&opened.diagnostics);
        opened.diagnostics.clear();
    }
    let mut host = Host { console, session, is_json, transcript: Transcript::default() };
    let finding = opened.and_then(|mut game| host.run(&mut game));
    let ending = host.transcript.exchanges.last().and_then(|last| last.position.ending);
    let mut finding = finding.map(|()| host.transcript);
    if matches!(ending, Some(Ending::Hole | Ending::Unknown)) {
        finding.status = finding.status.max(Status::Incomplete);
    }
    console.finding(&finding, |_| String::new())
}

/// Runs the dialogue of one play, and records it.
struct Host<'a> {
    console: &'a mut Console,
    session: &'a Session,
    is_json: bool,
    transcript: Transcript,
}

impl Host<'_> {
    fn say(&mut self, text: &str) {
        if !self.is_json {
            self.console.define_notation(text);
            self.console.print(text);
        }
    }

    fn record(&mut self, exchange: Exchange) {
        self.say(&text::exchange(&exchange));
        self.transcript.exchanges.push(exchange);
    }

    /// How many moves Right has now.
    fn move_count(&self) -> u64 {
        self.transcript.exchanges.last().map_or(0, |last| last.position.move_count)
    }

    fn run(&mut self, game: &mut Match) -> Finding<()> {
        let Some(opening) = game.opening() else {
            self.transcript.breaking_line = game.breaking_line().to_vec();
            self.say(&text::breaking_line(game.breaking_line()));
            return Finding::of(());
        };
        self.transcript.promise = game.promise().map(str::to_owned);
        if let Some(promise) = game.promise() {
            self.say(&format!("{promise}\n"));
        }
        self.say(&format!("You are Right. For `G -> H` or `G ~> H`, the game that you play is H - G.\nType {KEYS}.\n"));
        self.record(opening.clone());
        let mut dialogue = Dialogue::default();
        let prompt = if self.is_json { "" } else { "> " };
        while self.move_count() > 0 {
            let count = self.move_count();
            let answer = dialogue.ask(self.console, prompt).unwrap_or_else(|| "quit".to_owned());
            match (answer.as_str(), chosen_index(&answer, count)) {
                (_, Some(number)) => {
                    let mut played = self.session.run(|_| game.play(number));
                    let Some(exchange) = played.result.take() else { return played.and_then(|_| Finding::of(())) };
                    self.record(exchange);
                }
                ("q" | "quit" | "exit", _) => {
                    self.say("The play is left unfinished.\n");
                    break;
                }
                ("u" | "undo", _) => match self.session.run(|_| game.undo()).result {
                    Some(position) => {
                        self.transcript.exchanges.pop();
                        self.say(&text::position(&position));
                    }
                    None => self.say("There is nothing to undo.\n"),
                },
                ("" | "?" | "h" | "help", _) => self.say(&format!("Type {KEYS}.\n")),
                _ => {
                    self.say(&format!("There is no move `{answer}`. Type a number from 1 to {count}, `u` or `q`.\n"));
                    if self.transcript.ignored.len() < MAX_IGNORED_ANSWERS {
                        self.transcript.ignored.push(answer);
                    }
                }
            }
        }
        Finding::of(())
    }
}
