//! Writes a loopy value with the names that are read: `upon`, `3^[on]*`, `Tiny(on)`, and those of its short positions.

use rustc_hash::FxHashSet;

use super::dispatch::Calculator;
use crate::diagnostics::Problem;
use crate::elaborate::game_of_stop;
use crate::print::{Game, GameWriter, Notation};
use crate::solve::loopy::{Stop, Tilt};
use crate::text::Full;
use crate::trusted::budget::Resource;
use crate::trusted::game::{Dyadic, GameId, Player};

/// What may follow a number in a literal with a loop. Two of them have a word of their own.
const ENDLESS: [(&str, Option<&str>); 8] = [
    ("^[on]", Some("upon")),
    ("^<on>", Some("uponth")),
    ("^[on]*", None),
    ("^<on>*", None),
    ("v[on]", None),
    ("v<on>", None),
    ("v[on]*", None),
    ("v<on>*", None),
];

impl Calculator<'_> {
    /// The text of a value that is in canonical form, or as near to it as is known.
    pub fn value_text(&mut self, form: GameId) -> Result<String, Problem> {
        let kernel = self.program.kernel.clone();
        let games = kernel.games();
        if !games.has_loops(form) {
            let value = self.program.scratch.solver.value(games, form)?;
            return Ok(self.text(value)?);
        }
        let mut notation = Notation::for_forms(self.program, self.options.ascii);
        let (mut pending, mut seen, mut numbers) = (vec![form], FxHashSet::default(), FxHashSet::default());
        while let Some(game) = pending.pop() {
            if !seen.insert(game) {
                continue;
            } else if !games.has_loops(game) {
                notation.names.insert(game, self.value_text(game)?.into());
                numbers.extend(games.as_literal(game).map(|literal| literal.number));
                continue;
            }
            pending.extend(games.sides(game)?.concat());
            for player in Player::BOTH {
                notation.names.extend(self.tiny(game, player)?.map(|name| (game, name.into())));
            }
        }
        for number in numbers {
            for (literal, word) in ENDLESS {
                let text = if number == Dyadic::ZERO { literal.to_owned() } else { format!("{number}{literal}") };
                let game = self.program.literal_from(&text)?;
                let word = word.filter(|&word| number == Dyadic::ZERO && !self.program.defines(word));
                notation.names.insert(game, word.unwrap_or(&text).into());
            }
        }
        let ((most, too_long), mut text) = (games.budget().allowance(Resource::Output), String::new());
        let most = usize::try_from(most).unwrap_or(usize::MAX);
        GameWriter::new(self.program, &notation).write(&mut text, Game::Form(form), most).map_err(|Full| too_long)?;
        Ok(text.replace(' ', ""))
    }

    /// `Tiny(on)` for `{0 || 0 | off}`, and so on for each threat that is a stop with a loop. `Miny` is Right's.
    fn tiny(&mut self, game: GameId, player: Player) -> Result<Option<String>, Problem> {
        let (kernel, name) = (self.program.kernel.clone(), if player == Player::Left { "Tiny" } else { "Miny" });
        let games = kernel.games();
        let beside_zero = |game| match (games.options(game, player), games.options(game, player.opponent())) {
            (Ok([GameId::ZERO]), Ok(&[other])) => Some(other),
            _ => None,
        };
        let threat = beside_zero(game).and_then(beside_zero).filter(|_| !self.program.defines(name));
        let Some(stop) = threat.map(|threat| Stop::of_loop(games, threat)).transpose()?.flatten() else {
            return Ok(None);
        };
        let size = if player == Player::Left { -stop } else { stop };
        if size <= Stop::Near(Dyadic::ZERO, Tilt::Exact) {
            return Ok(None);
        }
        Ok(Some(format!("{name}({})", self.value_text(game_of_stop(games, size)?)?)))
    }
}
