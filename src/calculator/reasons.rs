//! The reasons behind a calculator's answer: steps to a canonical form, and winning moves.

use serde::Serialize;

use super::question::AnswerOptions;
use crate::diagnostics::{Wording, player};
use crate::elaborate::Program;
use crate::solve::{Reduction, Simplification, ValueId, ValueWriter};
use crate::text::listed;
use crate::trusted::game::{GameError, GameId, Player};

/// How one position gets to its canonical form, once its options have theirs.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Simplified {
    /// The position, cut short if it is long.
    pub position: String,
    /// Drawings of its boards.
    pub boards: Vec<String>,
    /// The position with each option in canonical form.
    pub options: String,
    /// What is done to those options, in order.
    pub changes: Vec<Change>,
    /// The canonical form.
    pub value: String,
}

/// The removal of a dominated option, or the bypassing of a reversible one.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Change {
    /// `dominated` or `reversible`, or in misère play `end-reversible`.
    pub kind: &'static str,
    /// Whose option it is: `Left` or `Right`.
    pub player: &'static str,
    /// The option.
    pub option: String,
    /// The option that dominates it, or the answer that reverses it.
    pub by: String,
    /// The options that take its place.
    pub replacements: Vec<String>,
    /// The same in a sentence.
    pub reason: String,
}

/// Words the steps to a canonical form. Naming a value may make its options, so it needs the solver.
pub struct Reasons<'a> {
    wording: Wording<'a>,
    writer: ValueWriter<'a>,
}

impl<'a> Reasons<'a> {
    pub fn new(program: &'a mut Program, options: &AnswerOptions) -> Self {
        let (ascii, asked) = (options.ascii, program.diagnostics.asked.filter(|_| options.as_spelled));
        let (env, scratch) = program.parts();
        let wording = Wording::new(env, ascii);
        let wording = asked.map(|games| wording.echoing(games)).unwrap_or(wording);
        Reasons { wording, writer: scratch.value_writer(env, ascii) }
    }

    fn value(&mut self, value: ValueId) -> Result<String, GameError> {
        self.writer.brief(value)
    }

    fn values(&mut self, values: &[ValueId]) -> Result<Vec<String>, GameError> {
        values.iter().map(|&value| self.value(value)).collect()
    }

    pub fn simplified(&mut self, game: GameId, simplification: &Simplification) -> Result<Simplified, GameError> {
        let Simplification { options, reductions, value } = simplification;
        let sides = [self.values(&options[0])?.join(", "), self.values(&options[1])?.join(", ")];
        Ok(Simplified {
            position: self.wording.game(game),
            boards: self.wording.boards(game).into_iter().map(|(_, drawing)| drawing).collect(),
            options: format!("{{{}}}", sides.join(" | ").trim()),
            changes: reductions
                .iter()
                .map(|reduction| self.change(game, options, reduction))
                .collect::<Result<_, _>>()?,
            value: self.value(*value)?,
        })
    }

    fn change(
        &mut self,
        game: GameId,
        options: &[Vec<ValueId>; 2],
        reduction: &Reduction,
    ) -> Result<Change, GameError> {
        let (kind, owner, value, by, replacements) = match *reduction {
            Reduction::Repeated { player, option, .. } => ("dominated", player, option, option, &[][..]),
            Reduction::Dominated { player, option, by } => ("dominated", player, option, by, &[][..]),
            Reduction::Reversible { player, option, through, ref replacements } => {
                ("reversible", player, option, through, &replacements[..])
            }
        };
        let is_repeat = value == by;
        let index = options[owner as usize].iter().position(|&option| option == value).filter(|_| !is_repeat);
        let words = index
            .and_then(|index| self.wording.move_words(game, owner, index as u64))
            .map_or(String::new(), |words| format!(" ({words})"));
        let (option, by, replacements) = (self.value(value)?, self.value(by)?, self.values(replacements)?);
        let name = player(owner);
        let worse = self.wording.no_better_for(owner);
        let why = match kind {
            _ if is_repeat => {
                let copies = if let Reduction::Repeated { copies, .. } = *reduction { copies } else { 2 };
                format!("occurs {copies} times, and each copy is dominated by the others. Keep one")
            }
            "dominated" => format!("is dominated by {by}, since {option} {worse} {by}. Remove it"),
            _ => {
                let answer = format!(
                    "is reversible: {} answers with {by}, and {by} {worse} this position",
                    player(owner.opponent())
                );
                match &replacements[..] {
                    [] => format!("{answer}. Remove it, as {by} has no {name} option"),
                    [only] => format!("{answer}. Bypass it, to {only}, the {name} option of {by}"),
                    all => format!("{answer}. Bypass it, to {}, the {name} options of {by}", listed(all, "and")),
                }
            }
        };
        Ok(Change {
            kind,
            player: name,
            reason: format!("{name}'s option {option}{words} {why}."),
            option,
            by,
            replacements,
        })
    }
}

impl Wording<'_> {
    /// The sign between two games of which the first is no better for `player`.
    pub(super) fn no_better_for(&self, player: Player) -> &'static str {
        match (player, self.notation.ascii) {
            (Player::Left, false) => "≤",
            (Player::Left, true) => "<=",
            (Player::Right, false) => "≥",
            (Player::Right, true) => ">=",
        }
    }

    /// A move in a game that is played by itself, in its ruleset's words if it has any.
    pub fn first_move(&self, game: GameId, mover: Player, index: u64, to: GameId) -> String {
        self.move_words(game, mover, index).unwrap_or_else(|| format!("to {}", self.game(to)))
    }
}
