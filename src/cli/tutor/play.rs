//! `play`.

use cgtproof::tutor::{Ending, Exchange, Match};
use cgtproof::{Finding, Input, Status};
use serde::Serialize;

use super::dialogue::{Dialogue, place};
use super::text;
use crate::cli::console::Console;
use crate::cli::formats::Format;
use crate::cli::session::Session;

const KEYS: &str = "a move's number, `u` to undo, or `q` to quit";

#[derive(Default, Serialize)]
struct Transcript {
    /// The opening, and then each move of Right's that stands.
    exchanges: Vec<Exchange>,
    /// The answers that were no move.
    ignored: Vec<String>,
    breaking_line: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    promise: Option<String>,
}

pub fn play(console: &mut Console, session: &Session, (input, name): (&Input, &str)) -> Status {
    let mut opened = session.run(|engine| engine.play(input, name));
    let is_json = console.format == Format::Json;
    if !is_json {
        console.diagnostics(&std::mem::take(&mut opened.diagnostics));
    }
    let mut table = Table { console, session, is_json, transcript: Transcript::default() };
    let finding = opened.and_then(|mut game| table.run(&mut game));
    let ending = table.transcript.exchanges.last().and_then(|last| last.position.ending);
    let mut finding = finding.map(|()| table.transcript);
    if matches!(ending, Some(Ending::Hole | Ending::Unknown)) {
        finding.status = finding.status.max(Status::Incomplete);
    }
    console.finding(&finding, |_| String::new())
}

struct Table<'a> {
    console: &'a mut Console,
    session: &'a Session,
    is_json: bool,
    transcript: Transcript,
}

impl Table<'_> {
    fn say(&mut self, text: &str) {
        if !self.is_json {
            self.console.print(text);
        }
    }

    fn record(&mut self, exchange: Exchange) {
        self.say(&text::exchange(&exchange));
        self.transcript.exchanges.push(exchange);
    }

    fn run(&mut self, game: &mut Match) -> Finding<()> {
        let Some(opening) = game.opening() else {
            self.transcript.breaking_line = game.breaking_line().to_vec();
            self.say(&text::breaking_line(game.breaking_line()));
            return Finding::of(());
        };
        self.transcript.promise = game.promise().map(str::to_owned);
        self.say(&game.promise().map(|promise| format!("{promise}\n")).unwrap_or_default());
        self.say(&format!("You are Right, in the target minus the source. Type {KEYS}.\n"));
        self.record(opening.clone());
        let mut dialogue = Dialogue::default();
        while let Some(count) =
            self.transcript.exchanges.last().map(|last| last.position.move_count).filter(|&count| count > 0)
        {
            let answer =
                dialogue.ask(self.console, if self.is_json { "" } else { "> " }).unwrap_or_else(|| "q".to_owned());
            match (answer.as_str(), place(&answer, count)) {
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
                    self.transcript.ignored.extend((self.transcript.ignored.len() < 100).then_some(answer));
                }
            }
        }
        Finding::of(())
    }
}
