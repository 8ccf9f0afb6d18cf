//! Misère canonical forms, the steps to them, and refutations, as text.

use rustc_hash::FxHashMap;

use super::reasons::{Change, Simplified};
use crate::diagnostics::{Wording, player};
use crate::environment::Environment;
use crate::graph::walk::{need, recurse};
use crate::print::{Game, GameWriter, Notation};
use crate::solve::misere::{self, Reduced, Why};
use crate::text::listed;
use crate::trusted::budget::Resource;
use crate::trusted::game::{GameError, GameId};

/// A longer refutation is printed with a name for each of its positions.
const LONGEST_UNNAMED: usize = 400;

/// A form in full, or `None` if that takes more than `most` bytes.
pub fn form_text(env: &Environment, form: GameId, most: usize) -> Option<String> {
    written(env, &Notation::new(env, true), form, most)
}

fn written(env: &Environment, notation: &Notation, form: GameId, most: usize) -> Option<String> {
    let mut text = String::new();
    GameWriter::new(env, notation).write(&mut text, Game::Definition(form), most).ok().map(|()| text)
}

/// Statements that define a plain form as the game `name`. If it is long, its positions are `prefix` and a number.
pub fn game_definitions(env: &Environment, form: GameId, name: &str, prefix: &str) -> Result<String, GameError> {
    let games = env.kernel.games();
    if let Some(whole) = form_text(env, form, LONGEST_UNNAMED) {
        return Ok(format!("game {name} = {whole}\n"));
    }
    let mut text = String::new();
    let mut notation = Notation::new(env, true);
    recurse(&mut FxHashMap::default(), form, |position, known| {
        need!(known.all(games.form(position).parts().filter(|&part| games.as_literal(part).is_none())));
        let name = if position == form { name.to_owned() } else { format!("{prefix}{}", notation.names.len() + 1) };
        let (most, too_long) = games.budget().allowance(Resource::Output);
        let body = written(env, &notation, position, usize::try_from(most).unwrap_or(usize::MAX)).ok_or(too_long)?;
        games.budget().spend(Resource::Output, body.len() as u64)?;
        text += &format!("game {name} = {body}\n");
        notation.names.insert(position, name.into());
        Ok::<_, GameError>(Some(()))
    })?;
    Ok(text)
}

impl Wording<'_> {
    pub fn reduced(&self, game: GameId, Reduced { options, changes, form }: &Reduced) -> Simplified {
        let sides = options.each_ref().map(|side| self.each_game(side).join(", "));
        Simplified {
            position: self.game(game),
            boards: self.boards(game).into_iter().map(|(_, drawing)| drawing).collect(),
            options: format!("{{{}}}", sides.join(" | ").trim()),
            changes: changes.iter().map(|change| self.misere_change(change)).collect(),
            value: self.game(*form),
        }
    }

    fn each_game(&self, games: &[GameId]) -> Vec<String> {
        games.iter().map(|&game| self.game(game)).collect()
    }

    fn misere_change(&self, change: &misere::Change) -> Change {
        let (option, by) = (self.game(change.option), self.game(change.by));
        let (name, other) = (player(change.player), player(change.player.opponent()));
        let worse = self.no_better_for(change.player);
        let replacements = self.each_game(&change.replacements);
        let (new, answer) =
            (listed(&replacements, "and"), format!("{other} answers with {by}, and {by} {worse} this position"));
        let through_end = |then: &str| ("end-reversible", format!("reverses through an end: {answer}. {then}"));
        let (kind, why) = match change.why {
            Why::Dominated if change.option == change.by => ("dominated", "occurs again. Remove the copy".to_owned()),
            Why::Dominated => ("dominated", format!("is dominated by {by}, since {option} {worse} {by}. Remove it")),
            Why::Reversible => ("reversible", format!("is reversible: {answer}. Bypass it, to {new}")),
            Why::Needless => through_end(&format!("Remove it, as {name} wins moving first without it")),
            Why::Fundamental => through_end(&format!("It cannot be removed, so replace it by {new}")),
            Why::BothLone => through_end(&format!("So does {other}'s only option. Remove both")),
        };
        Change { kind, player: name, reason: format!("{name}'s option {option} {why}."), option, by, replacements }
    }
}
