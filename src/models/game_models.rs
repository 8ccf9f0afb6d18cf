//! The models that are made of games. They are written and read as a .cgp file would have them.

use std::cell::RefCell;

use rustc_hash::FxHashMap;

use super::categories::{
    BornBy, FromPolarized, GameCategory, Initial, Options, Polarized, Refusal, Strategy, Thin, ToPolarized, Tools,
    Workspace,
};
use super::subject::tools;
use super::text::{Notation, game_text, pair, read_pair, term_text, value_text};
use crate::elaborate::{Argument, Loader, Program};
use crate::environment::{Meaning, Status};
use crate::graph::walk::{need, recurse};
use crate::solve::ValueId;
use crate::syntax::{Content, Input, NoFiles};
use crate::trusted::game::{GameError, GameId, Player};
use crate::trusted::kernel::{Kind, Sequent};

/// A program of the model's own, so that the model can outlive the call that made it.
pub struct ModelProgram(pub RefCell<Program>);

impl Workspace for ModelProgram {
    fn with<T>(&self, work: impl FnOnce(&mut Tools) -> Result<T, Refusal>) -> Result<T, Refusal> {
        work(&mut tools(&mut self.0.borrow_mut()))
    }
}

/// Clears the mistakes in the text that has just been read, and gives the first as an error.
fn no_mistake(program: &mut Program) -> Result<(), Refusal> {
    program.diagnostics.mistakes.retain(|mistake| mistake.problem.status() > Status::Valid);
    let Some(first) = program.diagnostics.mistakes.first() else { return Ok(()) };
    let game_error = first.problem.get::<GameError>().copied();
    let first = program.take_diagnostics(false).swap_remove(0);
    Err(game_error.map_or_else(|| Refusal::undefined(first.message), Refusal::from))
}

impl ModelProgram {
    fn read_game(&self, text: &str) -> Result<GameId, Refusal> {
        let program = &mut *self.0.borrow_mut();
        let argument = Loader::new(program, &NoFiles, &[]).argument(&Input::text("<value>", text), Content::Game);
        no_mistake(program)?;
        let game = if let Some(Argument::Game(written)) = argument { program.expressions[written].value } else { None };
        game.ok_or_else(|| Refusal::undefined("expected a game"))
    }

    /// The game that `text` spells, built of braces.
    fn read_form(&self, text: &str) -> Result<GameId, Refusal> {
        let game = self.read_game(text)?;
        self.with(|tools| {
            recurse(&mut FxHashMap::default(), game, |game, known| {
                if tools.kernel.games().is_plain(game) {
                    return Ok(Some(game));
                }
                let Options { left, right } = tools.options(game)?;
                let (left, right) = (known.all(left), known.all(right));
                Ok(Some(tools.braces(&Options { left: need!(left), right: need!(right) })?))
            })
        })
    }

    fn read_strategy(&self, text: &str, sequent: Sequent) -> Result<Strategy, Refusal> {
        let program = &mut *self.0.borrow_mut();
        let (source, target) = (game_text(program, sequent.source)?, game_text(program, sequent.target)?);
        let (arrow, place) = (if sequent.kind == Kind::Arrow { "->" } else { "~>" }, program.definitions.len());
        let statement = format!("proof value{place} : {source} {arrow} {target} = ({text}\n)");
        Loader::new(program, &NoFiles, &[]).file(&Input::text("<value>", statement));
        no_mistake(program)?;
        let term = match program.definitions.get(place..) {
            Some([only]) => {
                if let Meaning::Proof(proof) = &only.meaning {
                    proof.term
                } else {
                    None
                }
            }
            _ => None,
        };
        let term = term.ok_or_else(|| Refusal::undefined("expected a strategy"))?;
        Ok(tools(program).normal(Strategy { term, sequent })?)
    }
}

impl Notation for Initial<ModelProgram> {
    fn write_object(&self, &game: &GameId) -> Result<String, Refusal> {
        game_text(&self.0.0.borrow(), game)
    }

    fn read_object(&self, text: &str) -> Result<GameId, Refusal> {
        self.0.read_form(text)
    }

    fn write_arrow(&self, strategy: &Strategy) -> Result<String, Refusal> {
        term_text(&self.0.0.borrow(), strategy.term)
    }

    fn write_cross(&self, strategy: &Strategy) -> Result<String, Refusal> {
        self.write_arrow(strategy)
    }

    fn read_arrow(&self, text: &str, &source: &GameId, &target: &GameId) -> Result<Strategy, Refusal> {
        self.0.read_strategy(text, Sequent::arrow(source, target))
    }

    fn read_cross(&self, text: &str, &source: &GameId, &target: &GameId) -> Result<Strategy, Refusal> {
        self.0.read_strategy(text, Sequent::cross(source, target))
    }
}

impl Notation for Thin<BornBy<ModelProgram>> {
    fn write_object(&self, &value: &ValueId) -> Result<String, Refusal> {
        self.0.workspace.with(|tools| value_text(tools.solver, value))
    }

    fn read_object(&self, text: &str) -> Result<ValueId, Refusal> {
        let (game, day) = (self.0.workspace.read_game(text)?, self.0.day);
        self.0.workspace.with(|tools| {
            let value = tools.solver.value(tools.kernel.games(), game)?;
            match tools.solver.values.birthday(value) {
                birthday if birthday <= day.into() => Ok(value),
                birthday => Err(Refusal::undefined(format!("this value is born on day {birthday}, not by day {day}"))),
            }
        })
    }
}

/// The games in which nobody moves twice running: 5.3, applied to the polarized part of games (5.7).
pub type Banned = FromPolarized<ToPolarized<Initial<ModelProgram>>>;

/// Whether some position lets a player move twice running.
fn has_consecutive_moves(tools: &mut Tools, game: GameId) -> Result<bool, Refusal> {
    recurse(&mut FxHashMap::default(), game, |game, known| {
        let options = tools.options(game)?;
        let mut found = need!(known.all(options.left.iter().chain(&options.right).copied())).contains(&true);
        for owner in Player::BOTH {
            for &option in options.of(owner) {
                found |= tools.kernel.games().option_count(option, owner)? > 0;
            }
        }
        Ok(Some(found))
    })
}

impl Notation for Banned {
    fn write_object(&self, (left, right): &Self::Object) -> Result<String, Refusal> {
        let games = self.0.whole();
        games.write_object(&games.diproduct(&Options::new(left.clone(), right.clone()))?)
    }

    fn read_object(&self, text: &str) -> Result<Self::Object, Refusal> {
        let (game, games) = (self.0.whole().read_object(text)?, self.0.whole());
        games.0.with(|tools| {
            if has_consecutive_moves(tools, game)? {
                return Err(Refusal::undefined("in this game a player can move twice running"));
            }
            let Options { left, right } = tools.options(game)?;
            Ok((left, right))
        })
    }

    fn write_arrow(&self, (player, opponent): &Self::Arrow) -> Result<String, Refusal> {
        Ok(pair(&self.write_cross(player)?, &self.write_cross(opponent)?))
    }

    fn write_cross(&self, strategy: &Strategy) -> Result<String, Refusal> {
        self.0.whole().write_cross(strategy)
    }

    fn read_arrow(&self, text: &str, source: &Self::Object, target: &Self::Object) -> Result<Self::Arrow, Refusal> {
        let ([first, second], games, player, opponent) =
            (read_pair(text)?, self.0.whole(), self.0.player(), self.0.opponent());
        Ok((
            games.read_arrow(first, &player.embed(&source.0)?, &player.embed(&target.0)?)?,
            games.read_arrow(second, &opponent.embed(&source.1)?, &opponent.embed(&target.1)?)?,
        ))
    }

    fn read_cross(&self, text: &str, source: &Self::Object, target: &Self::Object) -> Result<Strategy, Refusal> {
        self.0.whole().read_cross(text, &self.0.opponent().embed(&source.1)?, &self.0.player().embed(&target.0)?)
    }
}
