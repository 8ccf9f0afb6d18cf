//! Moves on boards by name, as in `σ<"b1">`.
#![allow(dead_code)]

use crate::trusted::budget::Resource;
use crate::trusted::game::{Form, GameError, GameId, Games, Player, Position};

/// A summand of a game that is a position of some ruleset.
struct Board<'a> {
    position: &'a Position,
    /// Whose moves on the board these are. In its negative, they are the other player's.
    player: Player,
    /// Which summand it is, counted from 1.
    part: usize,
    /// Where its moves start among the whole game's options, and how many there are.
    first: u64,
    count: u64,
}

/// The short name of `owner`'s option at `index`, counted from 0, if it has one that no other option shares.
pub fn move_name(games: &Games, game: GameId, owner: Player, index: u64) -> Result<Option<String>, GameError> {
    let names = short_names(games, &boards(games, game, owner)?)?;
    let Some((_, name)) = names.iter().find(|(named, _)| *named == index) else { return Ok(None) };
    let namesakes = names.iter().filter(|(_, other)| is_same_name(name, other));
    Ok((namesakes.count() == 1).then(|| name.clone()))
}

/// The indices, counted from 0, of all of `owner`'s options that are called `name`. That is a short name, such as
/// "b1", or a move in the words of a message: "upright domino at b1", or "upright domino at b1, in part 2".
pub fn moves_named(games: &Games, game: GameId, owner: Player, name: &str) -> Result<Vec<u64>, GameError> {
    let mut boards = boards(games, game, owner)?;
    let mut name = name;
    if let Some((words, part)) = name.rsplit_once(", in part ")
        && let Ok(part) = part.trim().parse::<usize>()
    {
        boards.retain(|board| board.part == part);
        name = words;
    }

    let names = short_names(games, &boards)?;
    let mut found: Vec<u64> =
        names.iter().filter(|(_, other)| is_same_name(name, other)).map(|&(index, _)| index).collect();
    if !found.is_empty() {
        return Ok(found);
    }
    for board in &boards {
        for index in 0..board.count {
            // A ruleset lists its moves up to this one in order to describe it.
            games.budget().spend_on_list(Resource::Steps, index)?;
            let words = board.position.hints().describe_move(board.player, index as usize);
            if words.is_some_and(|words| is_same_name(name, &words)) {
                found.push(board.first + index);
            }
        }
    }
    Ok(found)
}

/// Case and spaces do not count.
fn is_same_name(a: &str, b: &str) -> bool {
    fn letters(name: &str) -> impl Iterator<Item = char> {
        name.chars().filter(|letter| !letter.is_whitespace()).flat_map(char::to_lowercase)
    }
    letters(a).eq(letters(b))
}

/// Each option that has a short name, by its index in the whole game.
fn short_names(games: &Games, boards: &[Board]) -> Result<Vec<(u64, String)>, GameError> {
    let mut names = Vec::new();
    for board in boards {
        games.budget().spend_on_list(Resource::Steps, board.count)?;
        let indices = board.first..board.first + board.count;
        names.extend(indices.zip(board.position.hints().move_names(board.player).unwrap_or_default()));
    }
    Ok(names)
}

fn boards(games: &Games, game: GameId, owner: Player) -> Result<Vec<Board<'_>>, GameError> {
    let mut boards = Vec::new();
    // This fails if the options are too many to count, so the sums below cannot overflow.
    if games.option_count(game, owner)? == 0 {
        return Ok(boards);
    }
    let mut first = 0;
    for (part, &summand) in (1..).zip(games.summands(&game)) {
        let count = games.option_count(summand, owner)?;
        if let Some((position, player)) = position_in(games, summand, owner) {
            boards.push(Board { position, player, part, first, count });
        }
        first += count;
    }
    Ok(boards)
}

/// The position whose moves are `player`'s moves in `game`, and who makes them there.
fn position_in(games: &Games, mut game: GameId, mut player: Player) -> Option<(&Position, Player)> {
    loop {
        match games.form(game) {
            Form::Position(position) => return Some((position, player)),
            &Form::Negative(inner) => (game, player) = (inner, player.opponent()),
            &Form::Read(_, inner) => game = inner,
            _ => return None,
        }
    }
}
