//! The rules of the logic. Each takes a conclusion and gives its premises, or refuses.
//!
//! Throughout, G is `{G₁… | G¹…}` and H is `{H₁… | H¹…}`.

pub use super::combinators::{conclusion, diproduct, negative};
use super::{Breach, Kind, Sequent};
use crate::budget::Limit;
use crate::game::{GameId, Games, Player};

/// Why a rule does not apply.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    /// The term proves the other kind of sequent.
    WrongKind,
    /// Two games that had to be the same form are not.
    Differ {
        expected: GameId,
        found: GameId,
    },
    /// The rule needs the moves of an atom.
    Opaque(GameId),
    NoSuchOption {
        game: GameId,
        owner: Player,
        count: u64,
    },
    /// `game` has `count` options of this owner, and the term has `found` entries for them.
    WrongCount {
        game: GameId,
        owner: Player,
        count: u64,
        found: u64,
    },
    /// The games of a `regroup` do not have the same regions.
    OtherRegions([GameId; 2]),
    /// A cut or a sum of two cross-arrows.
    TwoCrosses,
    Misere(Breach),
    /// A hypothesis out of scope, or a node with the wrong number of subterms.
    Malformed,
    Limit(Limit),
}

impl From<Limit> for Fault {
    fn from(limit: Limit) -> Fault {
        Fault::Limit(limit)
    }
}

/// ```text
/// ----------
/// 1 : G -> G
/// ```
pub fn identity(games: &mut Games, goal: Sequent) -> Result<(), Fault> {
    expect_kind(goal, Kind::Arrow)?;
    expect_same(games, goal.source, goal.target)
}

/// ```text
///   f : G -> Hₖ         f : Gʲ -> H
/// -------------       -------------
/// σₖ·f : G ~> H       πⱼ·f : G ~> H
/// ```
#[inline]
pub fn first_move(games: &mut Games, owner: Player, index: u64, goal: Sequent) -> Result<Sequent, Fault> {
    expect_kind(goal, Kind::Cross)?;
    let game = goal.left_moves_in(owner);
    expect_known(games, game)?;
    match games.option(game, owner, index)? {
        Some(option) => Ok(after_left_moves(goal, owner, option)),
        None => Err(Fault::NoSuchOption { game, owner, count: games.option_count(game, owner)? }),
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
    games: &mut Games,
    replies: [usize; 2],
    goal: Sequent,
    premises: &mut Vec<Sequent>,
) -> Result<(), Fault> {
    moves_second(games, goal)?;
    for owner in Player::BOTH {
        expect_count(games, goal.right_moves_in(owner), owner, replies[owner as usize])?;
        let options = games.options(goal.right_moves_in(owner), owner)?;
        premises.extend(options.iter().map(|&option| after_right_moves(goal, owner, option)));
    }
    Ok(())
}

/// What a dituple asks of its goal: an arrow, between games whose moves are known.
pub fn moves_second(games: &Games, goal: Sequent) -> Result<(), Fault> {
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
pub fn cut(kinds: [Kind; 2], middle: GameId, goal: Sequent) -> Result<[Sequent; 2], Fault> {
    expect_kind(goal, joint_kind(kinds)?)?;
    Ok([
        Sequent { kind: kinds[0], source: goal.source, target: middle },
        Sequent { kind: kinds[1], source: middle, target: goal.target },
    ])
}

/// A term that proves `stated` proves `goal` if they are the same sequent.
pub fn conversion(games: &mut Games, stated: Sequent, goal: Sequent) -> Result<(), Fault> {
    expect_kind(goal, stated.kind)?;
    expect_same(games, goal.source, stated.source)?;
    expect_same(games, goal.target, stated.target)
}

/// Left can move first in one of two strategies, and not in both.
pub fn joint_kind(kinds: [Kind; 2]) -> Result<Kind, Fault> {
    match kinds {
        [Kind::Arrow, Kind::Arrow] => Ok(Kind::Arrow),
        [Kind::Arrow, Kind::Cross] | [Kind::Cross, Kind::Arrow] => Ok(Kind::Cross),
        [Kind::Cross, Kind::Cross] => Err(Fault::TwoCrosses),
    }
}

pub fn expect_kind(goal: Sequent, kind: Kind) -> Result<(), Fault> {
    if goal.kind == kind { Ok(()) } else { Err(Fault::WrongKind) }
}

pub fn expect_known(games: &Games, game: GameId) -> Result<(), Fault> {
    if games.is_opaque(game) { Err(Fault::Opaque(game)) } else { Ok(()) }
}

pub fn expect_same(games: &mut Games, expected: GameId, found: GameId) -> Result<(), Fault> {
    if games.same(expected, found)? { Ok(()) } else { Err(Fault::Differ { expected, found }) }
}

pub fn expect_count(games: &mut Games, game: GameId, owner: Player, found: usize) -> Result<(), Fault> {
    let (count, found) = (games.option_count(game, owner)?, found as u64);
    if count == found { Ok(()) } else { Err(Fault::WrongCount { game, owner, count, found }) }
}
