//! Messages about dituples that do not have one reply for each of Right's moves.

use super::statement;
use crate::diagnostics::{Context, DIFFERENCE_GAME, Message, Wording, options};
use crate::strategy::Turn;
use crate::syntax::Span;
use crate::text::counted;
use crate::trusted::game::{GameId, Player};

const SIDES_OF_THE_BAR: &str =
    "`G -> H` is about the game H - G. Replies to Right's moves in -G go before the bar, and to those in H after it";

fn moves(count: u64) -> String {
    counted(count, "move", "moves")
}

fn replies(count: usize) -> String {
    counted(count, "reply", "replies")
}

/// Where the replies to Right's moves to options of `owner`'s go.
fn side_of_bar(owner: Player) -> &'static str {
    if owner == Player::Left { "before the bar" } else { "after the bar" }
}

/// `first` are the first of the `count` moves without a reply. Right has `total` moves, and there are `written` replies.
pub fn missing(first: &[Turn], count: u64, total: u64, written: usize, context: &Context) -> Message {
    let wording = context.wording;
    let how_many = if count == 1 { "a move".to_owned() } else { moves(count) };
    let label = match written {
        0 => "no reply".to_owned(),
        _ if written as u64 + count == total => format!("only {}", replies(written)),
        _ => format!("{} missing", counted(count, "reply is", "replies are")),
    };
    let mut message = Message::new("E0203", format!("Right has {how_many} that this strategy does not answer"))
        .label(label)
        .related(statement(context.place), format!("Right has {} here", moves(total)));
    for &turn in first {
        message = message.note(format!(
            "missing {}: a reply to Right's move {}. It must prove {}",
            side_of_bar(turn.owner),
            wording.destination(turn),
            wording.sequent(turn.after())
        ));
    }
    if count > first.len() as u64 {
        message = message.note(format!("and {} more", count - first.len() as u64));
    }
    message.background(first.iter().any(|turn| turn.is_in_source()).then_some(DIFFERENCE_GAME))
}

/// With a `side`, the replies are those to moves to that player's options.
pub fn extra(count: u64, written: usize, side: Option<Player>, context: &Context) -> Message {
    let written = replies(written);
    let headline = match (side.map(side_of_bar), count) {
        (Some(side), 0) => format!("{written} {side}, but Right has no move to answer there"),
        (Some(side), _) => format!("{written} {side}, but Right has only {} to answer there", moves(count)),
        (None, 0) => format!("{written}, but Right has no move here"),
        (None, _) => format!("{written}, but Right has only {} here", moves(count)),
    };
    let mut message = Message::new("E0204", headline).label("this reply answers no move");
    for owner in Player::BOTH.into_iter().filter(|&owner| side.is_none_or(|side| side == owner)) {
        message = message.notes(context.place.and_then(|place| context.wording.move_list(place.goal, owner)));
    }
    message.background(side.map(|_| SIDES_OF_THE_BAR))
}

pub fn wrong_side(counts: [u64; 2], written: [usize; 2]) -> Message {
    Message::new("E0205", "a reply is on the wrong side of the bar")
        .label(format!("{} before the bar and {} after it", replies(written[0]), replies(written[1])))
        .note(format!("Right has {} to answer before the bar, and {} after it", moves(counts[0]), moves(counts[1])))
        .background(SIDES_OF_THE_BAR)
}

pub fn answered_twice(first: Span) -> Message {
    Message::new("E0208", "these moves have a reply already")
        .label("answered again here")
        .related(first, "first answered here")
        .background(
            "a reply by form answers every option of that form; to tell equal options apart, give the replies in order",
        )
}

pub fn positional_after_keyed() -> Message {
    Message::new("E0208", "this reply does not say which move it answers")
        .label("it follows a reply by form")
        .help("write `<A> => …` or `_ => …`, or put the replies that go in order first")
}

pub fn unused() -> Message {
    Message::new("W0217", "this reply answers no move, so it is not checked").label("Right has no other move here")
}

pub fn diproduct_count(game: GameId, owner: Player, count: u64, found: u64, wording: &Wording) -> Message {
    let (arrows, options) = (counted(found, "arrow", "arrows"), options(count, owner));
    Message::new("E0215", "a diproduct needs one arrow for each option, in both of its games")
        .label(format!("{arrows} {}, and {} has {options}", side_of_bar(owner), wording.game(game)))
        .help("replies to Right's moves go in square brackets, `[… | …]`")
}
