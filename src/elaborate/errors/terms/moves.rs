//! Messages about whose turn it is, and about moves that do not exist.

use super::{TermShape, statement};
use crate::diagnostics::{Context, DIFFERENCE_GAME, Message, Wording, head, options, player};
use crate::strategy::Turn;
use crate::text::{listed, ordinal};
use crate::trusted::game::{GameId, Player};
use crate::trusted::kernel::Kind;

pub const BEGIN_WITH_A_MOVE: &str = "begin with Left's move. For `G ~> H`, write `σ<A>·…` to take the Left option A of H, \
                                     or `π<A>·…` to take the Right option A of G";

pub fn not_a_term(text: &str, context: &Context) -> Message {
    let game = text.trim_matches('`');
    let left = format!("a move to {game} is written `σ<{game}>·?` in H, and `π<{game}>·?` in G");
    let right = "answer each of his moves in a dituple, which is `[ | ]` if he has none";
    let help = match kind_needed(context) {
        Some(Kind::Cross) => format!("it is Left's turn in H - G: {left}"),
        Some(Kind::Arrow) => format!("it is Right's turn: {right}"),
        None => format!("write `?` here to see whose turn it is. On Right's turn, {right}"),
    };
    Message::new("E0216", format!("{text} is a game, not a strategy"))
        .label("a strategy is needed here")
        .background("`1` is the only number that is a strategy: it is the copycat")
        .help(help)
}

/// Whose turn it is at a term, where the text just before it tells. A term is resolved before it has a goal.
fn kind_needed(context: &Context) -> Option<Kind> {
    let span = context.span?;
    let before = context.wording.env.sources.get(span.file).text[..span.range().start].trim_end();
    if before.ends_with(['.', '·']) {
        return Some(Kind::Arrow);
    }
    if before.ends_with("=>") || before.ends_with(['⇒', '[']) {
        return Some(Kind::Cross);
    }
    let statement = context.wording.proof_at(span)?.statement;
    (before.ends_with('=') && !statement.relation.has_two_parts()).then_some(statement.sequent.kind)
}

pub fn wrong_kind(shape: TermShape, goal: Kind, context: &Context) -> Message {
    let what = match shape {
        TermShape::Identity => "the copycat",
        TermShape::Move => "a move",
        TermShape::Dituple => "a dituple",
        TermShape::Diproduct => "a diproduct",
        TermShape::CutOfArrows => "a cut of two arrows",
    };
    if goal == Kind::Cross {
        return Message::new("E0201", "it is Left's turn here, but this strategy waits for Right")
            .label(format!("{what} moves second"))
            .related(statement(context.place), "`~>` says that Left moves first")
            .help(BEGIN_WITH_A_MOVE);
    }
    let dituple = context.place.and_then(|place| context.wording.dituple_of_holes(place.goal));
    let help = match dituple.as_deref() {
        Some("[ | ]") => "Right has no move here, so the dituple of Left's replies is empty: `[ | ]`".to_owned(),
        dituple => format!("answer each of Right's moves in a dituple: `{}`", dituple.unwrap_or("[… | …]")),
    };
    Message::new("E0201", "it is Right's turn here, but this strategy moves first")
        .label(format!("{what} by Left"))
        .related(statement(context.place), "`->` says that Left moves second")
        .help(help)
}

pub fn opaque(game: GameId, wording: &Wording) -> Message {
    Message::new("E0210", format!("the moves of {} are not known", wording.game(game)))
        .label("this needs its options")
        .background("an atom or a lemma's variable may stand for any game, so a proof cannot look inside it")
        .help("use the copycat `1` on it, or a hypothesis or an assumption about it")
}

pub fn numbered_past_list() -> Message {
    Message::new("E0219", "an option in a list, or after one, has no number, as the list's length is not known")
        .label("this goes by number")
        .help("name the option by its form: `σ<a>·f`, `<a> => t`, or `<L..> => t` for each element of a list")
}

/// `index` counts from 1. The other of σ and π has `other_count` options to take.
pub fn no_such_option(game: GameId, owner: Player, index: Option<u64>, other_count: u64, context: &Context) -> Message {
    let (wording, goal) = (context.wording, context.place.map(|place| place.goal));
    let games = wording.env.kernel.games();
    let count = games.option_count(game, owner).unwrap_or_default();
    let letter = head(owner);
    let headline = match index {
        Some(0) => "options are counted from 1".to_owned(),
        Some(index) if count > 0 => format!("Left has no {} move with {letter}", ordinal(index - 1)),
        _ if count > 0 => format!("Left has no such move with {letter}"),
        _ => format!("Left has no move with {letter}"),
    };
    let message = Message::new("E0206", headline)
        .label(format!("{} has {}", wording.side(game, owner == Player::Right), options(count, owner)))
        .notes(goal.and_then(|goal| wording.move_list(goal, owner)));
    let other_index = index.filter(|index| (1..=other_count).contains(index));
    let other =
        goal.zip(other_index).and_then(|(goal, index)| Turn::at(games, goal, owner.opponent(), index - 1).ok()?);
    let message = message.background((owner == Player::Right || other.is_some()).then_some(DIFFERENCE_GAME));
    match other {
        Some(turn) => message.help(move_in_other_game(turn, wording)),
        None => message,
    }
}

fn move_in_other_game(turn: Turn, wording: &Wording) -> String {
    format!("did you mean `{}`? That goes to {}", wording.written_move(turn), wording.position_after(turn))
}

/// `among` are the games that were looked in, each with the player whose options were looked at.
pub fn no_option_of_form(form: GameId, among: &[(GameId, Player)], mover: Player, context: &Context) -> Message {
    let (wording, goal) = (context.wording, context.place.map(|place| place.goal));
    let places: Vec<String> = among
        .iter()
        .map(|&(game, owner)| format!("a {} option of {}", player(owner), wording.side(game, owner != mover)))
        .collect();
    let mut message = Message::new("E0207", format!("{} has no move to {}", player(mover), wording.game(form)))
        .label(format!("not {}", listed(&places, "or")));
    let Some(goal) = goal else { return message };
    for &(_, owner) in among {
        message = message.notes(wording.move_list(goal, owner));
    }
    let other = match *among {
        [(_, owner)] => wording.first_turns(goal, owner.opponent()).into_iter().find(|turn| turn.to == form),
        _ => None,
    };
    match other {
        Some(turn) if mover == Player::Left => {
            message.background(DIFFERENCE_GAME).help(move_in_other_game(turn, wording))
        }
        Some(_) => message.background(DIFFERENCE_GAME).help("put this reply on the other side of the bar"),
        None => message,
    }
}
