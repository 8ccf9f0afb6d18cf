//! The two games of a play as they stand, with Right's moves placed on them.

use serde::Serialize;

use super::board::{Board, mark_changes};
use crate::check::Finding;
use crate::elaborate::Program;
use crate::strategy::Turn;
use crate::trusted::game::{GameError, GameId, Player};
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

/// A move that was made, as its mover and the sequent's games before and after it.
type Made = (Player, [[GameId; 2]; 2]);

impl Match {
    /// The games as they stand. There is no result for a proof with a mistake.
    pub fn table(&mut self) -> Finding<Table> {
        self.inspect(|program, named, history, exchanges| {
            let (Some(&(_, first)), Some(&(_, goal))) = (history.first(), history.last()) else { return Ok(None) };
            let made = moves_made(named.proof.statement.sequent, first, exchanges);
            let [source, target] = Player::BOTH.map(|owner| side(program, goal, owner, &made));
            let movers = made.iter().map(|&(mover, _)| if mover == Player::Left { "Left" } else { "Right" }).collect();
            Ok(Some(Table { source: source?, target: target?, movers }))
        })
    }
}

fn moves_made(start: Sequent, first: Sequent, exchanges: &[Vec<Turn>]) -> Vec<Made> {
    let opening = (Player::Left, [[start.source, first.source], [start.target, first.target]]);
    let later = exchanges.iter().flatten().map(|turn| {
        let mut games = [[turn.from; 2]; 2];
        games[usize::from(turn.mover == turn.owner)][1] = turn.to;
        (turn.mover, games)
    });
    (start != first).then_some(opening).into_iter().chain(later).collect()
}

/// The game in which Right takes `owner`'s options.
fn side(program: &mut Program, goal: Sequent, owner: Player, made: &[Made]) -> Result<Side, GameError> {
    let (game, games) = (goal.right_moves_in(owner), program.kernel.games());
    let first_number = if owner == Player::Left { 0 } else { games.option_count(goal.source, Player::Left)? };
    let count = if goal.kind == Kind::Arrow { games.option_count(game, owner)? } else { 0 };
    let (mut tree, options) =
        (tree(program, game, &OPTIONS_DRAWN)?, options(program, game, owner, count.min(MOVES_PLACED))?);
    for (index, option) in (0..count).zip(&mut tree.options[owner as usize]) {
        option.number = first_number.checked_add(index);
    }
    let wording = program.wording(false);
    let mut boards = Board::all(&wording, game);
    for (place, (_, games)) in made.iter().enumerate() {
        mark_changes(&wording, games[owner as usize], &mut boards, |square| square.changed_by = Some(place));
    }
    for (index, option) in (0..).zip(options) {
        mark_changes(&wording, [game, option], &mut boards, |square| {
            square.moves.extend(first_number.checked_add(index))
        });
    }
    Ok(Side { tree, boards })
}

fn options(program: &mut Program, game: GameId, owner: Player, most: u64) -> Result<Vec<GameId>, GameError> {
    (0..most).map_while(|index| program.kernel.games().option(game, owner, index).transpose()).collect()
}

/// It recurses once for each of `widths`.
fn tree(program: &mut Program, game: GameId, widths: &[u64]) -> Result<GameTree, GameError> {
    let (&width, below) = widths.split_first().unwrap_or((&0, &[]));
    let (words, counts) = (program.wording(false).game(game), program.kernel.games().option_counts(game)?);
    let [left, right] = Player::BOTH.map(|owner| -> Result<Vec<GameTree>, GameError> {
        options(program, game, owner, width)?.into_iter().map(|option| tree(program, option, below)).collect()
    });
    let omitted = counts.map(|count| count.saturating_sub(width));
    Ok(GameTree { game: words, number: None, options: [left?, right?], omitted })
}
