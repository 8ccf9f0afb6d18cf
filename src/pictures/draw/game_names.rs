//! Writes the games of a picture, and gives short names to those that are too long to repeat.

use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::formula::subscript;
use super::model::{Abbreviation, Goal};
use crate::diagnostics::Wording;
use crate::environment::{DefId, Environment, Proof};
use crate::print::{Game, GameWriter, Hypotheses, TermWriter, Unnamed};
use crate::text::{clipped, harmless};
use crate::trusted::game::{Form, GameId};
use crate::trusted::kernel::{Sequent, TermId};

/// In bytes: of a game in a sequent, and of one in the list of abbreviations.
const LONGEST_IN_PLACE: usize = 40;
const LONGEST_DEFINED: usize = 400;

pub const LONGEST_NAME: usize = 60;

pub struct GameNames<'a> {
    pub wording: Wording<'a>,
    hypotheses: Hypotheses<'a>,
    abbreviated: Vec<(GameId, Rc<str>)>,
    taken: FxHashSet<Rc<str>>,
    last_number: u64,
}

/// Ends in `…` if it is longer than `most`.
fn written(writer: GameWriter, game: Game, most: usize) -> String {
    let mut text = String::new();
    if writer.write(&mut text, game, most).is_err() {
        text.push('…');
    }
    text.chars().map(harmless).collect()
}

impl<'a> GameNames<'a> {
    pub fn new(env: &'a Environment, id: DefId, proof: &'a Proof) -> Self {
        let variables = proof.variables.iter().filter_map(|&variable| match env.kernel.games().form(variable) {
            Form::Variable { name, .. } => Some(name.clone()),
            _ => None,
        });
        let mut names = GameNames::of_games(Wording::new(env, false).within_proof(id));
        names.taken.extend(variables);
        GameNames { hypotheses: &proof.hypotheses, ..names }
    }

    /// For a picture of no proof.
    pub fn of_games(wording: Wording<'a>) -> Self {
        let taken = wording.env.definitions.iter().map(|definition| definition.name.clone()).collect();
        GameNames { wording, hypotheses: &[], abbreviated: Vec::new(), taken, last_number: 0 }
    }

    /// A proof's name, parameters and sequent, as the user spelled them.
    pub fn heading(&self, id: DefId, proof: &Proof) -> String {
        let (wording, definition) = (&self.wording, &self.wording.env[id]);
        match definition.claim {
            Some(_) => wording.heading(&definition.name, proof),
            None => format!("{} : {}", clipped(&definition.name, LONGEST_NAME), wording.statement(proof.statement)),
        }
    }

    pub fn game(&mut self, game: GameId) -> String {
        let text = written(self.wording.game_writer(), Game::Form(game), LONGEST_IN_PLACE);
        self.shortened(game, text)
    }

    fn side(&mut self, game: GameId, is_source: bool) -> String {
        let text = written(self.wording.side_writer(is_source), Game::Form(game), LONGEST_IN_PLACE);
        self.shortened(game, text)
    }

    /// The text of a game if that is whole, and otherwise its name, which may be a new one.
    fn shortened(&mut self, game: GameId, text: String) -> String {
        if !text.ends_with('…') {
            return text;
        }
        if let Some(name) = self.wording.notation.names.get(&game) {
            return clipped(name, LONGEST_NAME);
        }
        let name: Rc<str> = loop {
            self.last_number += 1;
            let name = format!("G{}", subscript(self.last_number));
            if !self.taken.contains(&*name) {
                break name.into();
            }
        };
        self.wording.abbreviate(game, name.clone());
        self.abbreviated.push((game, name.clone()));
        name.to_string()
    }

    /// Abbreviates the games that are written with the head of a term.
    pub fn abbreviate_within(&mut self, term: TermId) {
        let games = GameWriter::new(self.wording.env, &self.wording.notation);
        for game in (TermWriter { games, hypotheses: self.hypotheses, naming: &Unnamed, has_id: true }).games_at(term) {
            self.game(game);
        }
    }

    pub fn goal(&mut self, sequent: Sequent) -> Goal {
        Goal { source: self.side(sequent.source, true), kind: sequent.kind, target: self.side(sequent.target, false) }
    }

    /// The names that have been given, and a notice if a game is too long even for this list.
    pub fn abbreviations(&self) -> (Vec<Abbreviation>, Option<String>) {
        let defined = self.abbreviated.iter().map(|(game, name)| Abbreviation {
            name: name.to_string(),
            game: written(self.wording.game_writer(), Game::Definition(*game), LONGEST_DEFINED),
        });
        let defined: Vec<Abbreviation> = defined.collect();
        let is_clipped = defined.iter().any(|abbreviation| abbreviation.game.ends_with('…'));
        (defined, is_clipped.then(|| "Cut short: a game that ends in … is too long to show in full.".to_owned()))
    }
}
