//! The rules of the logic. Each takes a conclusion and gives its premises, or refuses.
//!
//! Throughout, G is `{G₁… | G¹…}` and H is `{H₁… | H¹…}`.

pub use super::combinators::{conclusion, diproduct, negative};
use super::error::KernelError;
use super::{Kind, Sequent};
use crate::trusted::game::{GameId, Games, Player};

/// ```text
/// ----------
/// 1 : G -> G
/// ```
pub fn identity(games: &Games, goal: Sequent) -> Result<(), KernelError> {
    expect_kind(goal, Kind::Arrow)?;
    expect_same(games, goal.source, goal.target)
}

/// ```text
///   f : G -> Hₖ         f : Gʲ -> H
/// -------------       -------------
/// σₖ·f : G ~> H       πⱼ·f : G ~> H
/// ```
#[inline]
pub fn first_move(games: &Games, owner: Player, index: u64, goal: Sequent) -> Result<Sequent, KernelError> {
    expect_kind(goal, Kind::Cross)?;
    let game = goal.left_moves_in(owner);
    expect_known(games, game)?;
    match games.option(game, owner, index)? {
        Some(option) => Ok(after_left_moves(goal, owner, option)),
        None => Err(KernelError::NoSuchOption { game, owner, count: games.option_count(game, owner)? }),
    }
}

/// What remains to prove once Left has taken `option`, one of `owner`'s.
pub fn after_left_moves(goal: Sequent, owner: Player, option: GameId) -> Sequent {
    match owner {
        Player::Left => Sequent::arrow(goal.source, option),
        Player::Right => Sequent::arrow(option, goal.target),
    }
}

/// ```text
/// each sᵢ : Gᵢ ~> H    each rₗ : G ~> Hˡ
/// --------------------------------------
///       [s₁, … | r₁, …] : G -> H
/// ```
pub fn dituple(
    games: &Games,
    replies: [usize; 2],
    goal: Sequent,
    premises: &mut Vec<Sequent>,
) -> Result<(), KernelError> {
    moves_second(games, goal)?;
    for owner in Player::BOTH {
        expect_count(games, goal.right_moves_in(owner), owner, replies[owner as usize])?;
        let options = games.options(goal.right_moves_in(owner), owner)?;
        premises.extend(options.iter().map(|&option| after_right_moves(goal, owner, option)));
    }
    Ok(())
}

/// What a dituple asks of its goal: an arrow, between games whose moves are known.
pub fn moves_second(games: &Games, goal: Sequent) -> Result<(), KernelError> {
    expect_kind(goal, Kind::Arrow)?;
    expect_known(games, goal.source)?;
    expect_known(games, goal.target)
}

/// What Left's reply must prove once Right has taken `option`, one of `owner`'s.
pub fn after_right_moves(goal: Sequent, owner: Player, option: GameId) -> Sequent {
    match owner {
        Player::Left => Sequent::cross(option, goal.target),
        Player::Right => Sequent::cross(goal.source, option),
    }
}

/// ```text
/// f : G -> H   g : H -> K      f : G ~> H   g : H -> K      f : G -> H   g : H ~> K
/// -----------------------      -----------------------      -----------------------
///     f ; g : G -> K               f ; g : G ~> K               f ; g : G ~> K
/// ```
pub fn cut(kinds: [Kind; 2], middle: GameId, goal: Sequent) -> Result<[Sequent; 2], KernelError> {
    expect_kind(goal, joint_kind(kinds)?)?;
    Ok([
        Sequent { kind: kinds[0], source: goal.source, target: middle },
        Sequent { kind: kinds[1], source: middle, target: goal.target },
    ])
}

/// A term that proves `stated` proves `goal` if they are the same sequent.
pub fn conversion(games: &Games, stated: Sequent, goal: Sequent) -> Result<(), KernelError> {
    expect_kind(goal, stated.kind)?;
    expect_same(games, goal.source, stated.source)?;
    expect_same(games, goal.target, stated.target)
}

/// Left can move first in one of two strategies, and not in both.
pub fn joint_kind(kinds: [Kind; 2]) -> Result<Kind, KernelError> {
    match kinds {
        [Kind::Arrow, Kind::Arrow] => Ok(Kind::Arrow),
        [Kind::Arrow, Kind::Cross] | [Kind::Cross, Kind::Arrow] => Ok(Kind::Cross),
        [Kind::Cross, Kind::Cross] => Err(KernelError::TwoCrosses),
    }
}

pub fn expect_kind(goal: Sequent, kind: Kind) -> Result<(), KernelError> {
    if goal.kind == kind { Ok(()) } else { Err(KernelError::WrongKind) }
}

pub fn expect_known(games: &Games, game: GameId) -> Result<(), KernelError> {
    if games.is_opaque(game) { Err(KernelError::Opaque(game)) } else { Ok(()) }
}

pub fn expect_same(games: &Games, expected: GameId, found: GameId) -> Result<(), KernelError> {
    if games.same(expected, found)? { Ok(()) } else { Err(KernelError::Differ { expected, found }) }
}

pub fn expect_count(games: &Games, game: GameId, owner: Player, found: usize) -> Result<(), KernelError> {
    let (count, found) = (games.option_count(game, owner)?, found as u64);
    if count == found { Ok(()) } else { Err(KernelError::WrongCount { game, owner, count, found }) }
}
