//! Reads a question's arguments, and finds which kind of play they are about.

use super::dispatch::Calculator;
use crate::diagnostics::Problem;
use crate::elaborate::{Argument, ExpressionError, Loader};
use crate::environment::{ExprId, Spelled, Status};
use crate::syntax::{Content, Input, Relation};
use crate::trusted::game::GameId;
use crate::trusted::kernel::SideConditions;

/// What was read, by the kind of play.
pub enum Read<T> {
    /// Normal play, without loops.
    Finite(T),
    /// Normal play, with a loop in some game.
    Loopy(T),
    /// Misère play. Every game lies in the universe.
    Misere(T),
    /// An argument or a `--with` file has a mistake, which has been recorded.
    Mistake,
}

/// Whether an argument may be `onside & offside`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sides {
    Allowed,
    Refused,
}

impl Calculator<'_> {
    pub fn read_one_game(&mut self, text: &str, sides: Sides) -> Result<Read<ExprId>, Problem> {
        let [Some(Argument::Game(game))] = self.load([("<game>", text)], Content::Game, sides) else {
            return Ok(Read::Mistake);
        };
        self.classify(game, &[game])
    }

    pub fn read_two_games(&mut self, first: &str, second: &str, sides: Sides) -> Result<Read<[ExprId; 2]>, Problem> {
        let texts = [("<first game>", first), ("<second game>", second)];
        let [Some(Argument::Game(first)), Some(Argument::Game(second))] = self.load(texts, Content::Game, sides) else {
            return Ok(Read::Mistake);
        };
        self.classify([first, second], &[first, second])
    }

    /// A claim, as its first part. [`Spelled::claim`] gives all of them.
    pub fn read_claim(&mut self, text: &str) -> Result<Read<Spelled>, Problem> {
        let [Some(argument @ (Argument::Sequent(first) | Argument::Claim([first, _])))] =
            self.load([("<sequent>", text)], Content::Sequent, Sides::Refused)
        else {
            return Ok(Read::Mistake);
        };
        self.classify(first, argument.games())
    }

    /// A game that has been read or built already.
    pub fn read_form(&mut self, game: GameId) -> Result<Read<ExprId>, Problem> {
        let game = self.spell(game);
        self.classify(game, &[game])
    }

    /// The first part of a claim about two such games, and the kind of play that it is about.
    pub fn claim_about(&mut self, relation: Relation, forms: [GameId; 2]) -> Result<(Spelled, Read<()>), Problem> {
        let games = forms.map(|form| (self.spell(form), form));
        Ok((Spelled::parts(relation, games)[0], self.classify((), &games.map(|game| game.0))?))
    }

    /// Loads the `--with` files, and then each text under its name.
    fn load<const N: usize>(
        &mut self,
        texts: [(&str, &str); N],
        content: Content,
        sides: Sides,
    ) -> [Option<Argument>; N] {
        let mut loader = Loader::new(self.program, &*self.engine.files, &self.engine.preludes);
        loader.allow_sides(sides == Sides::Allowed);
        let arguments = texts.map(|(name, text)| loader.argument_with_warnings(&Input::text(name, text), content));
        // Only a file's definitions are wanted, so its holes do not count against the question.
        self.program.diagnostics.overlook_holes();
        arguments
    }

    pub fn classify<T>(&mut self, read: T, written: &[ExprId]) -> Result<Read<T>, Problem> {
        self.program.diagnostics.asked = written.first().zip(written.last()).map(|(&first, &last)| [first, last]);
        let games = self.program.kernel.games();
        let forms: Vec<_> = written.iter().filter_map(|&game| self.program.expressions[game].value).collect();
        if let Some(&form) = forms.iter().find(|&&form| games.has_atom(form)) {
            return Err(ExpressionError::AskedAboutAtom(form).into());
        }
        if self.program.status() != Status::Valid {
            return Ok(Read::Mistake);
        }
        if games.convention().is_misere() {
            for &form in &forms {
                SideConditions::new(games).member(form)?;
            }
            Ok(Read::Misere(read))
        } else if forms.iter().any(|&form| games.has_loops(form)) {
            Ok(Read::Loopy(read))
        } else {
            Ok(Read::Finite(read))
        }
    }
}
