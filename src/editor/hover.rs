//! The sequent of a subterm, and the value of a game.

use super::{Analysis, Cursor};
use crate::diagnostics::Location;
use crate::environment::{Annotation, Meaning};
use crate::print::loopy_value;
use crate::solve::loopy::LoopyValue;
use crate::syntax::Span;
use crate::text::clipped;
use crate::trusted::game::{GameError, GameId};
use crate::trusted::kernel::Sequent;

const GOALS_SHOWN: usize = 8;
const LONGEST_TERM: usize = 40;
const LONGEST_VALUE: usize = 400;

/// What there is to say of the text at the cursor.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Hover {
    /// The innermost term, game or name there.
    pub location: Location,
    /// Lines in the language's notation: a name's statement, and a term with each sequent that it must prove.
    pub code: Vec<String>,
    /// Lines of plain text, such as a game's value.
    pub notes: Vec<String>,
}

impl Analysis<'_> {
    /// Describes the innermost term, game or name that holds the character after the cursor.
    pub fn hover(&mut self, cursor: Cursor) -> Option<Hover> {
        let offset = self.begin_at(cursor)?;
        let named = self.outline.resolve(offset).filter(|(name, _)| name.range().contains(&offset));
        let spans = self.annotations.iter().map(|&(span, _)| span).filter(|span| span.range().contains(&offset));
        let mut annotated = spans.min_by_key(|span| span.range().len());
        let (mut code, mut notes) = (Vec::new(), Vec::new());
        if let Some((name, entry)) = named {
            if entry.heading != entry.name {
                code.push(self.outline.symbol(entry).heading);
            }
            annotated = annotated.filter(|span| name != entry.name || span.range() == name.range());
        }
        let span = annotated.or(named.map(|(name, _)| self.own(name)))?;
        code.extend(self.judgments(span));
        if let Some(game) = self.game_at(span) {
            notes.push(self.value(game).unwrap_or_else(|_| "The value takes too long to find here.".to_owned()));
        }
        (!code.is_empty() || !notes.is_empty()).then(|| Hover { location: self.wording().locate(span), code, notes })
    }

    fn judgments(&mut self, span: Span) -> Vec<String> {
        let goals = self.goals_at(span);
        let wording = self.wording().within(span);
        let term = clipped(&wording.one_line(span), LONGEST_TERM);
        let line = |&goal: &Sequent| format!("{term} : {}", wording.sequent(goal));
        let more =
            goals.len().checked_sub(GOALS_SHOWN).filter(|&more| more > 0).map(|more| format!("# and {more} more"));
        goals.iter().take(GOALS_SHOWN).map(line).chain(more).collect()
    }

    /// The game that is written or defined at `span`, unless it depends on a variable.
    fn game_at(&self, span: Span) -> Option<GameId> {
        let written = self.annotations_at(span).find_map(|annotation| match annotation {
            Annotation::Game(expression) => Some(expression),
            _ => None,
        });
        let defined = || match self.program.definitions.iter().find(|found| found.span == Some(span))?.meaning {
            Meaning::Game { body, .. } => Some(body),
            _ => None,
        };
        let game = self.program.expressions[written.or_else(defined)?].value;
        game.filter(|&game| !self.program.kernel.games().has_atom(game))
    }

    fn value(&mut self, game: GameId) -> Result<String, GameError> {
        let (games, solver) = (self.program.kernel.games(), &mut self.program.scratch.solver);
        if games.has_loops(game) {
            let sides = match solver.loopy_value(games, game)? {
                LoopyValue::Stopper(form) => vec![form],
                LoopyValue::Sides([Some(on), Some(off)]) if on == off => vec![on.game],
                LoopyValue::Sides([Some(on), Some(off)]) => vec![on.game, off.game],
                _ => return Ok("A loopy game that equals no stopper.".to_owned()),
            };
            let sides = sides.into_iter().map(|side| self.stopper(side)).collect::<Result<Vec<_>, _>>()?;
            return Ok(format!("Value in normal play: {}", sides.join(" & ")));
        }
        let wins_second = [solver.at_most(games, GameId::ZERO, game)?, solver.at_most(games, game, GameId::ZERO)?];
        let winner = match wins_second {
            [true, true] => "the second player",
            [true, false] => "Left",
            [false, true] => "Right",
            [false, false] => "the first player",
        };
        Ok(format!("Value in normal play: {}, so {winner} wins", self.stopper(game)?))
    }

    /// The canonical form of a short game, or a loopy one as it is.
    fn stopper(&mut self, game: GameId) -> Result<String, GameError> {
        let program = &mut self.program;
        if program.kernel.games().has_loops(game) {
            return Ok(clipped(&loopy_value(program, game, false)?, LONGEST_VALUE));
        }
        let value = program.scratch.solver.value(program.kernel.games(), game)?;
        let (env, scratch) = program.parts();
        scratch.value_writer(env, false).clipped(value, LONGEST_VALUE)
    }
}
