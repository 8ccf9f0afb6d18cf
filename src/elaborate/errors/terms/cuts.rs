//! Messages about cuts and sums of strategies.

use super::forms::differing;
use crate::diagnostics::{Context, Message};
use crate::syntax::Span;
use crate::trusted::game::GameId;

pub fn game_unknown() -> Message {
    Message::new("E0211", "cannot tell which game this cut goes through")
        .label("neither half shows the game between them")
        .help("name it, as in `f ;<H> g`, or state a half's sequent, as in `(f : G -> H) ; g`")
}

pub fn games_differ(games: [GameId; 2], halves: [Span; 2], reversed: bool, context: &Context) -> Message {
    let [ends, starts] = games.map(|game| context.wording.game(game));
    let message = Message::new("E0212", format!("the halves of this cut do not meet: {ends} is not {starts}"))
        .related(halves[0], format!("this ends at {ends}"))
        .related(halves[1], format!("this starts at {starts}"));
    if reversed {
        return message.help("they meet the other way round: `f ; g` is f first, and then g");
    }
    differing(
        message,
        games,
        [context.wording; 2],
        &format!("join the halves with `; {} ;`", context.wording.filler()),
        context,
    )
}

pub fn two_crosses(in_sum: bool, halves: [Span; 2]) -> Message {
    let (headline, why) = if in_sum {
        ("two cross-arrows cannot be added", "Left has one first move: she wins * moving first, and yet loses * + *")
    } else {
        ("two cross-arrows cannot be cut together", "`0 ~> *` and `* ~> 0` both hold, and yet `0 ~> 0` does not")
    };
    Message::new("E0213", headline)
        .related(halves[0], "Left moves first here")
        .related(halves[1], "and here too")
        .background(why)
}

pub fn summand_unknown() -> Message {
    Message::new("E0214", "cannot tell which games this part of a sum is about")
        .label("its sequent is not known")
        .help("write `id<G>` for the copycat, and `(f : G -> H)` for another strategy")
}
