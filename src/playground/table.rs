//! The two games of a play as they stand, with Right's moves placed on them.

use serde::Serialize;

use super::board::{Board, MOST_PARTS, mark_changes};
use crate::check::Finding;
use crate::diagnostics::{Wording, player};
use crate::strategy::Turn;
use crate::trusted::game::{GameError, GameId, Games, Player};
use crate::trusted::kernel::{Kind, Sequent};
use crate::tutor::Match;

/// How many options of each player's a tree shows, at each level below its root.
const OPTIONS_DRAWN: [u64; 2] = [6, 2];
const MOVES_PLACED: u64 = 600;

/// The top of a game.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct GameTree {
    /// The game, cut short if it is long.
    pub game: String,
    /// The number for [`Match::play`], if Right can move here.
    pub number: Option<u64>,
    /// Left's first options, and then Right's.
    pub options: [Vec<GameTree>; 2],
    /// How many more each of them has.
    pub omitted: [u64; 2],
}

/// The source or the target.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Side {
    /// Its first moves.
    pub tree: GameTree,
    /// Its boards, if it has any.
    pub boards: Vec<Board>,
    /// If it is a sum, those of its first parts that have no board.
    pub parts: Vec<Part>,
    /// How many parts come after those that are drawn.
    pub omitted_parts: usize,
}

/// One part of a sum.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Part {
    /// Such as "part 2".
    pub place: String,
    /// Its first moves.
    pub tree: GameTree,
}

/// Where a play stands.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Table {
    /// G in `G -> H`. Right takes its Left options.
    pub source: Side,
    /// H in `G -> H`. Right takes its Right options.
    pub target: Side,
    /// Who made each move so far: `Left` or `Right`.
    pub movers: Vec<&'static str>,
}

/// A move that has been made.
struct PastMove {
    mover: Player,
    /// G before and after the move, and then H. One of the two has not changed.
    games: [[GameId; 2]; 2],
}

impl Match {
    /// The games as they stand. There is no result for a proof with a mistake.
    pub fn table(&mut self) -> Finding<Table> {
        self.inspect(|program, named, history, exchanges| {
            let (Some(&(_, first)), Some(&(_, goal))) = (history.first(), history.last()) else { return Ok(None) };
            let wording = program.wording(false).within_proof(named.id);
            let made = moves_made(named.proof.statement.sequent, first, exchanges);
            let [source, target] = Player::BOTH.map(|owner| side(&wording, goal, owner, &made));
            let movers = made.iter().map(|made| player(made.mover)).collect();
            Ok(Some(Table { source: source?, target: target?, movers }))
        })
    }
}

/// `start` is the proof's sequent, and `first` the one at Right's first turn.
fn moves_made(start: Sequent, first: Sequent, exchanges: &[Vec<Turn>]) -> Vec<PastMove> {
    let past_move = |mover, before: Sequent, after: Sequent| PastMove {
        mover,
        games: [[before.source, after.source], [before.target, after.target]],
    };
    let mut made = Vec::new();
    if start != first {
        made.push(past_move(Player::Left, start, first));
    }
    made.extend(exchanges.iter().flatten().map(|turn| past_move(turn.mover, turn.before(), turn.after())));
    made
}

/// The game in which Right takes `owner`'s options.
fn side(wording: &Wording, goal: Sequent, owner: Player, made: &[PastMove]) -> Result<Side, GameError> {
    let (game, games) = (goal.right_moves_in(owner), wording.env.kernel.games());
    let first_number = if owner == Player::Left { 0 } else { games.option_count(goal.source, Player::Left)? };
    let count = if goal.kind == Kind::Arrow { games.option_count(game, owner)? } else { 0 };
    let mut tree = tree(wording, game, owner == Player::Left, &OPTIONS_DRAWN)?;
    for (index, option) in (0..count).zip(&mut tree.options[owner as usize]) {
        option.number = first_number.checked_add(index);
    }
    let mut boards = Board::all(wording, game);
    for (place, past) in made.iter().enumerate() {
        mark_changes(wording, past.games[owner as usize], &mut boards, |square| square.changed_by = Some(place));
    }
    for (index, option) in (0..).zip(options(games, game, owner, count.min(MOVES_PLACED))?) {
        mark_changes(wording, [game, option], &mut boards, |square| {
            square.moves.extend(first_number.checked_add(index))
        });
    }
    let parts = parts(wording, game, owner, (count > 0).then_some(first_number))?;
    Ok(Side { tree, boards, parts, omitted_parts: games.summands(&game).len().saturating_sub(MOST_PARTS) })
}

/// A sum's options are those of each part in turn. `next_number` is that of Right's first move in it, if he has one.
fn parts(wording: &Wording, game: GameId, owner: Player, mut next_number: Option<u64>) -> Result<Vec<Part>, GameError> {
    let games = wording.env.kernel.games();
    let (summands, mut parts) = (games.summands(&game), Vec::new());
    if summands.len() < 2 {
        return Ok(parts);
    }
    for (number, &part) in (1..).zip(summands).take(MOST_PARTS) {
        if wording.boards(part).is_empty() {
            let mut tree = tree(wording, part, owner == Player::Left, &OPTIONS_DRAWN[..1])?;
            for (index, option) in (0..).zip(&mut tree.options[owner as usize]) {
                option.number = next_number.and_then(|first| first.checked_add(index));
            }
            parts.push(Part { place: format!("part {number}"), tree });
        }
        let count = games.option_count(part, owner)?;
        next_number = next_number.and_then(|first| first.checked_add(count));
    }
    Ok(parts)
}

fn options(games: &Games, game: GameId, owner: Player, most: u64) -> Result<Vec<GameId>, GameError> {
    (0..most).map_while(|index| games.option(game, owner, index).transpose()).collect()
}

/// It recurses once for each of `widths`.
fn tree(wording: &Wording, game: GameId, is_source: bool, widths: &[u64]) -> Result<GameTree, GameError> {
    let games = wording.env.kernel.games();
    let (&width, below) = widths.split_first().unwrap_or((&0, &[]));
    let mut subtrees = [Vec::new(), Vec::new()];
    for owner in Player::BOTH {
        for option in options(games, game, owner, width)? {
            subtrees[owner as usize].push(tree(wording, option, is_source, below)?);
        }
    }
    let omitted = games.option_counts(game)?.map(|count| count.saturating_sub(width));
    Ok(GameTree { game: wording.side(game, is_source), number: None, options: subtrees, omitted })
}
