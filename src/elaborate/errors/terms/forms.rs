//! Messages about two games that should be the same form.

use super::moves::BEGIN_WITH_A_MOVE;
use crate::diagnostics::{Context, Message, Wording};
use crate::syntax::Span;
use crate::trusted::game::GameId;
use crate::trusted::kernel::{KernelError, Kind, Sequent};

const SAME_FORM: &str =
    "games match only if they are the same form, with the same options in the same order; equal values are not enough";

/// Says where two games differ, and gives `fix` if they are equal in value all the same. Each game has its own wording.
pub fn differing(
    message: Message,
    games: [GameId; 2],
    wordings: [&Wording; 2],
    fix: &str,
    context: &Context,
) -> Message {
    let wording = context.wording;
    let message = message.notes(wordings[0].difference(wordings[1], games));
    if context.advice.equal_in_value {
        let [first, second] = [0, 1].map(|side| wordings[side].game(games[side]));
        let note = format!(
            "{first} and {second} are equal in value but not in form, so it takes a strategy to get from one to the other"
        );
        return message.note(note).help(fix);
    }
    let are_literals = games.iter().all(|&game| wording.env.kernel.games().as_literal(game).is_some());
    message.background((!are_literals).then_some(SAME_FORM))
}

pub fn not_copycat(goal: Sequent, context: &Context) -> Message {
    let wording = context.wording;
    let [source, target] = wording.sides(goal);
    // In `0 ~> 2 = σ₁·1`, the `1` was most likely meant as the game that Left moves to.
    let is_taken_for_a_game = context.source_text() == "1" && (source == "1" || target == "1");
    let message = if is_taken_for_a_game {
        Message::new("E0202", "`1` here is the copycat, not the game 1")
            .label(format!("the copycat needs the same game on both sides, and {source} is not {target}"))
    } else {
        Message::new("E0202", "the copycat needs the same game on both sides")
            .label(format!("{source} is not the same form as {target}"))
    };
    if context.advice.is_won {
        return message.help("Right has no move, so write `[ | ]`");
    }
    let dituple = wording.dituple_of_holes(goal).unwrap_or_else(|| "[… | …]".to_owned());
    let answer = format!("answer each of Right's moves in a dituple: `{dituple}`");
    let wordings = [&wording.on_side(true), &wording.on_side(false)];
    let fix = if wording.may_offer_auto() { format!("{answer}, or write `auto`") } else { answer.clone() };
    let message = differing(message, [goal.source, goal.target], wordings, &fix, context);
    if is_taken_for_a_game && !context.advice.equal_in_value { message.help(answer) } else { message }
}

pub fn wrong_sequent(
    proves: Sequent,
    goal: Sequent,
    error: KernelError,
    definition: Option<Span>,
    context: &Context,
) -> Message {
    let wording = context.wording;
    let as_stated = wording.within(definition.or(context.span));
    let headline = format!("this proves {}, but {} is needed", as_stated.sequent(proves), wording.sequent(goal));
    let message = Message::new("E0209", headline).related(definition, "stated here");
    let KernelError::Differ { expected, found } = error else {
        return match goal.kind {
            Kind::Cross => message.label("it moves second, and it is Left's turn").help(BEGIN_WITH_A_MOVE),
            Kind::Arrow => message.label("it moves first, and it is Right's turn"),
        };
    };
    if (proves.source, proves.target) == (goal.target, goal.source) {
        return message.label("it goes the other way");
    }
    let is_source = (expected, found) == (goal.source, proves.source);
    let (verb, fix) = if is_source {
        ("starts", format!("put `{} ;` before this term, and both in parentheses", wording.filler()))
    } else {
        ("ends", format!("put `; {}` after this term, and both in parentheses", wording.filler()))
    };
    let label =
        format!("it {verb} at {}, not at {}", as_stated.side(found, is_source), wording.side(expected, is_source));
    let wordings = [&as_stated.on_side(is_source), &wording.on_side(is_source)];
    differing(message.label(label), [found, expected], wordings, &fix, context)
}

pub fn other_regions(pair: [GameId; 2], wording: &Wording) -> Message {
    let games = wording.env.kernel.games();
    let notes = pair.map(|game| {
        let sum = games.sum(&games.regions(game).ok()?).ok()?;
        Some(format!("{} splits into {}", wording.game(game), wording.game(sum)))
    });
    Message::new("E0220", "these two games do not have the same regions")
        .label("`regroup` only moves, mirrors and reorders the parts of a game")
        .notes(notes.into_iter().flatten())
}

pub fn no_dissection([source, target]: [GameId; 2], wording: &Wording) -> Message {
    let games = wording.env.kernel.games();
    let message = Message::new("E0229", "the law of dissection does not give this arrow");
    let is_board = |game| games.has_regions(game) && games.unsigned(game) == game;
    let is_of_boards = |game| games.summands(&game).iter().all(|&part| is_board(part));
    if games.convention().is_misere() {
        return message.label("in misère play it may help to lose a move, so the law is false there");
    } else if !(is_board(source) && is_of_boards(target) || is_board(target) && is_of_boards(source)) {
        return message
            .label("one game must be a Domineering board, and the other a sum of such boards")
            .help("beside another game write `dissect<G, H> + 1`, and for negated boards `-dissect<G, H>`");
    } else if games.is_dissection(target, source) == Ok(true) {
        let (source, target) = (wording.game(source), wording.game(target));
        return message.label(format!("it goes the other way: {target} -> {source}"));
    }
    let is_whole_first = is_board(source) && !is_board(target);
    let (board, kept) = if is_whole_first { (source, "Left's upright") } else { (target, "Right's flat") };
    message.label(format!(
        "the parts do not fit on {} so that each of {kept} dominoes lies within one of them",
        wording.game(board)
    ))
}
