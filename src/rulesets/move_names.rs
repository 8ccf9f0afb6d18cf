//! Moves on boards by name, as in `σ<"b1">`.

use rustc_hash::FxHashMap;

use crate::trusted::budget::Resource;
use crate::trusted::game::{Form, GameError, GameId, Games, Player, Position};

const IN_PART: &str = ", in part ";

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

struct NamedMove {
    /// Among the whole game's options.
    index: u64,
    part: usize,
    name: String,
}

/// The name of `owner`'s option at `index`, counted from 0, if it has one that picks it out.
pub fn move_name(games: &Games, game: GameId, owner: Player, index: u64) -> Result<Option<String>, GameError> {
    Ok(move_names(games, game, owner)?.remove(&index))
}

/// The same for all of `owner`'s options, by index. A name that two boards of a sum share gets its part, as in
/// "b1, in part 2".
pub fn move_names(games: &Games, game: GameId, owner: Player) -> Result<FxHashMap<u64, String>, GameError> {
    let moves = short_names(games, &boards(games, game, owner)?)?;
    // For each name, the parts that have a move of that name, once for each such move.
    let mut parts: FxHashMap<String, Vec<usize>> = FxHashMap::default();
    for named in &moves {
        parts.entry(letters(&named.name).collect()).or_default().push(named.part);
    }
    let mut names = FxHashMap::default();
    for NamedMove { index, part, name } in moves {
        let namesakes = &parts[&letters(&name).collect::<String>()];
        if without_part(&name).1.is_some() || namesakes.iter().filter(|&&other| other == part).count() > 1 {
            continue;
        }
        names.insert(index, if namesakes.len() == 1 { name } else { format!("{name}{IN_PART}{part}") });
    }
    Ok(names)
}

/// The indices, counted from 0, of all of `owner`'s options that are called `name`. That is a short name, such as
/// "b1", or a move in the words of a message: "upright domino at b1", or "upright domino at b1, in part 2".
pub fn moves_named(games: &Games, game: GameId, owner: Player, name: &str) -> Result<Vec<u64>, GameError> {
    let mut boards = boards(games, game, owner)?;
    let (name, part) = without_part(name);
    boards.retain(|board| part.is_none_or(|part| board.part == part));

    let names = short_names(games, &boards)?;
    let mut found: Vec<u64> =
        names.iter().filter(|named| is_same_name(&name, &named.name)).map(|named| named.index).collect();
    if !found.is_empty() {
        return Ok(found);
    }
    for board in &boards {
        for index in 0..board.count {
            // A ruleset lists its moves up to this one in order to describe it.
            games.budget().spend_on_list(Resource::Steps, index)?;
            let words = board.position.hints().describe_move(board.player, index as usize);
            if words.is_some_and(|words| is_same_name(&name, &words)) {
                found.push(board.first + index);
            }
        }
    }
    Ok(found)
}

/// Case and spaces do not count in a name.
fn letters(name: &str) -> impl Iterator<Item = char> {
    name.chars().filter(|letter| !letter.is_whitespace()).flat_map(char::to_lowercase)
}

/// The letters of a name up to ", in part 2", and that number if it is there.
fn without_part(name: &str) -> (String, Option<usize>) {
    let name: String = letters(name).collect();
    if let Some((words, part)) = name.rsplit_once(&letters(IN_PART).collect::<String>())
        && let Ok(part) = part.parse()
    {
        return (words.to_owned(), Some(part));
    }
    (name, None)
}

fn is_same_name(a: &str, b: &str) -> bool {
    letters(a).eq(letters(b))
}

fn short_names(games: &Games, boards: &[Board]) -> Result<Vec<NamedMove>, GameError> {
    let mut moves = Vec::new();
    for board in boards {
        games.budget().spend_on_list(Resource::Steps, board.count)?;
        let names = board.position.hints().move_names(board.player).unwrap_or_default();
        for (index, name) in (board.first..board.first + board.count).zip(names) {
            moves.push(NamedMove { index, part: board.part, name });
        }
    }
    Ok(moves)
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
