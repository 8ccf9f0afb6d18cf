//! Moves in words. A sequent `G -> H` is a claim about the game H - G, and a move is told by where it leads in that.

use super::phrases::player;
use super::problem::{Place, Step};
use super::wording::Wording;
use crate::strategy::Turn;
use crate::text::{counted, ordinal};
use crate::trusted::game::{GameId, Player};
use crate::trusted::kernel::{Kind, Sequent};

const OPTIONS_SHOWN: u64 = 8;

/// Of the steps that lead to a mistake, only the last are told.
const STEPS_SHOWN: usize = 8;

/// The background to every message about a move in the subtracted game.
pub const DIFFERENCE_GAME: &str =
    "`G -> H` and `G ~> H` are about the game H - G. In -G, each player moves to the other player's options of G";

/// The letter of Left's move to an option of `owner`'s.
pub fn head(owner: Player) -> &'static str {
    if owner == Player::Left { "σ" } else { "π" }
}

/// Whether a game must be in parentheses to be subtracted: it has a sign of its own, or is a sum.
fn needs_parentheses(game: &str) -> bool {
    let mut depth = 0;
    let is_sum = game.chars().any(|character| {
        match character {
            '(' | '{' => depth += 1,
            ')' | '}' => depth -= 1,
            _ => {}
        }
        character == ' ' && depth == 0
    });
    is_sum || game.starts_with(['-', '+', '±'])
}

/// H - G, from the two games as text.
pub fn minus(target: &str, source: &str) -> String {
    if needs_parentheses(source) { format!("{target} - ({source})") } else { format!("{target} - {source}") }
}

impl Wording<'_> {
    /// H - G, or just H if G is 0.
    pub fn game_played(&self, goal: Sequent) -> String {
        let [source, target] = self.sides(goal);
        if goal.source == GameId::ZERO { target } else { minus(&target, &source) }
    }

    /// The position that a move leads to. A move that takes G to 0 shows that 0, or it would look like a move in H.
    pub fn position_after(&self, turn: Turn) -> String {
        let [source, target] = self.sides(turn.after());
        if turn.is_in_source() { minus(&target, &source) } else { self.game_played(turn.after()) }
    }

    /// What follows "Right moves": `to 1 - 0`, with the ruleset's words for the move, or else with the option's number
    /// if another option is the same.
    pub fn destination(&self, turn: Turn) -> String {
        let position = self.position_after(turn);
        match self.move_words(turn.from, turn.owner, turn.index) {
            Some(words) if position.contains('…') => {
                let game = if turn.is_in_source() { "in the subtracted game" } else { "on the board" };
                format!("{game} ({words})")
            }
            Some(words) => format!("to {position} ({words})"),
            None if self.is_ambiguous(turn) => {
                let from = self.side(turn.from, turn.is_in_source());
                format!("to {position} (by the {} {} option of {from})", ordinal(turn.index), player(turn.owner))
            }
            None => format!("to {position}"),
        }
    }

    /// Whether the position after a move does not tell which move it was.
    pub fn is_ambiguous(&self, turn: Turn) -> bool {
        let first = self.first_turns(turn.before(), turn.owner);
        first.iter().filter(|other| other.to == turn.to).count() != 1
    }

    pub fn turn(&self, turn: Turn) -> String {
        format!("{} moves {}", player(turn.mover), self.destination(turn))
    }

    pub fn step(&self, step: Step) -> String {
        let which = |second| if second { "second" } else { "first" };
        match step {
            Step::Turn(turn) | Step::Move { turn, .. } => self.turn(turn),
            Step::CutHalf { second, middle } => {
                format!("in the {} half of the cut at {}", which(second), self.game(middle))
            }
            Step::Argument { index, lemma } => {
                format!("in the {} proof given to {}", ordinal(index as u64), self.quote(lemma))
            }
            Step::Summand { second } => format!("in the {} part of a sum", which(second)),
            Step::Negated => "beneath a minus, which negates the two games and exchanges them".to_owned(),
            Step::Component { owner, index } => {
                format!("at the {} {} option of a diproduct", ordinal(index), player(owner))
            }
        }
    }

    /// The last steps to a place, each as a part of one sentence.
    pub fn way_to(&self, place: &Place) -> Vec<String> {
        let hidden = place.steps.len().saturating_sub(STEPS_SHOWN);
        let skipped = place.skipped + hidden;
        let mut way = Vec::new();
        if skipped > 0 {
            way.push(format!("after {}", counted(skipped, "earlier step", "earlier steps")));
        }
        let mut follows_a_move = skipped > 0;
        for &step in &place.steps[hidden..] {
            let is_move = matches!(step, Step::Turn(_) | Step::Move { .. });
            way.push(match (is_move, follows_a_move) {
                (true, true) => format!("then {}", self.step(step)),
                (true, false) => format!("after {}", self.step(step)),
                (false, _) => self.step(step),
            });
            follows_a_move = is_move;
        }
        way
    }

    /// The first moves to options of `owner`'s, by the player whose turn it is.
    pub fn first_turns(&self, goal: Sequent, owner: Player) -> Vec<Turn> {
        let games = self.env.kernel.games();
        (0..OPTIONS_SHOWN).map_while(|index| Turn::at(games, goal, owner, index).ok().flatten()).collect()
    }

    /// A note that lists the moves to options of `owner`'s, each with the way to write it. There is none without a move.
    pub fn move_list(&self, goal: Sequent, owner: Player) -> Option<String> {
        let turns = self.first_turns(goal, owner);
        let count = self.env.kernel.games().option_count(turns.first()?.from, owner).ok()?;
        let game = self.game_played(goal);
        let mut list = match (goal.kind, owner) {
            (Kind::Arrow, Player::Left) => {
                format!("before the bar go the replies to these moves of Right's in {game}:")
            }
            (Kind::Arrow, Player::Right) => {
                format!("after the bar go the replies to these moves of Right's in {game}:")
            }
            (Kind::Cross, _) => format!("Left's moves with {} in {game}:", head(owner)),
        };
        let keys = if goal.kind == Kind::Arrow { self.reply_keys(goal, owner).unwrap_or_default() } else { Vec::new() };
        for &turn in &turns {
            let words = self.move_words(turn.from, owner, turn.index);
            let words = words.map(|words| format!(" ({words})")).unwrap_or_default();
            let destination = format!("to {}{words}", self.position_after(turn));
            let line = match (goal.kind, keys.get(turn.index as usize)) {
                (Kind::Arrow, Some(key)) => format!("{destination}, answered by `<{key}> => …`"),
                (Kind::Arrow, None) => destination,
                (Kind::Cross, _) => format!("`{}` goes {destination}", self.written_move(turn)),
            };
            list += &format!("\n  {}. {line}", turn.index + 1);
        }
        if count > OPTIONS_SHOWN {
            list += &format!("\n  and {} more", count - OPTIONS_SHOWN);
        }
        Some(list)
    }
}
