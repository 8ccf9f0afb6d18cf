//! The typing rules of Joyal's compact closed structure.

use super::error::KernelError;
use super::rules::{expect_count, joint_kind, moves_second};
use super::{Combinator, Sequent};
use crate::trusted::game::{GameError, GameId, Games, Player, Undefined};

/// What a combinator that carries all its games proves. The other two give `None`.
///
/// ```text
/// f : G -> H    g : G' -> H'
/// --------------------------    and likewise where one of f and g is a cross-arrow
///  f + g : G + G' -> H + H'
///
/// swap<G, H> : G + H -> H + G      unit<G> : 0 -> G - G      counit<G> : -G + G -> 0    where G has no loops
///
/// regroup<G, H> : G -> H    where G and H have the same regions
///
/// dissect<G, H> : G -> H    where G is H cut into parts at Left's cost, or H is G cut into parts at Right's
/// ```
pub fn conclusion(games: &Games, combinator: Combinator) -> Result<Option<Sequent>, KernelError> {
    Ok(Some(match combinator {
        Combinator::Sum([f, g]) => Sequent {
            kind: joint_kind([f.kind, g.kind])?,
            source: games.sum(&[f.source, g.source])?,
            target: games.sum(&[f.target, g.target])?,
        },
        Combinator::Swap(g, h) => Sequent::arrow(games.sum(&[g, h])?, games.sum(&[h, g])?),
        Combinator::Unit(g) => unit(games, g)?,
        Combinator::Counit(g) => counit(games, g)?,
        Combinator::Regroup(g, h) if games.same_regions(g, h)? => Sequent::arrow(g, h),
        Combinator::Regroup(g, h) => return Err(KernelError::OtherRegions([g, h])),
        Combinator::Dissect(g, h) if games.is_dissection(g, h)? => Sequent::arrow(g, h),
        Combinator::Dissect(g, h) => return Err(KernelError::NoDissection([g, h])),
        Combinator::Negative | Combinator::Diproduct { .. } => return Ok(None),
    }))
}

pub(super) fn unit(games: &Games, game: GameId) -> Result<Sequent, GameError> {
    Ok(Sequent::arrow(GameId::ZERO, games.sum(&[game, inverse(games, game)?])?))
}

pub(super) fn counit(games: &Games, game: GameId) -> Result<Sequent, GameError> {
    Ok(Sequent::arrow(games.sum(&[inverse(games, game)?, game])?, GameId::ZERO))
}

/// A loopy game has a negative but no inverse: `on - on` is a draw, and not 0.
fn inverse(games: &Games, game: GameId) -> Result<GameId, GameError> {
    if games.has_loops(game) { Err(Undefined::Inverse.into()) } else { games.negative(game) }
}

/// ```text
///   f : G -> H          f : G ~> H
/// -------------       -------------
/// -f : -H -> -G       -f : -H ~> -G
/// ```
pub fn negative(games: &Games, goal: Sequent) -> Result<Sequent, KernelError> {
    Ok(goal.negative(games)?)
}

/// ```text
/// each fᵢ : Gᵢ -> Hᵢ    each gⱼ : Gʲ -> Hʲ
/// ----------------------------------------
///        {f₁, … | g₁, …} : G -> H
/// ```
pub fn diproduct(
    games: &Games,
    arrows: [usize; 2],
    goal: Sequent,
    premises: &mut Vec<Sequent>,
) -> Result<(), KernelError> {
    moves_second(games, goal)?;
    for owner in Player::BOTH {
        expect_count(games, goal.source, owner, arrows[owner as usize])?;
        expect_count(games, goal.target, owner, arrows[owner as usize])?;
        let sources = games.options(goal.source, owner)?;
        let targets = games.options(goal.target, owner)?;
        premises.extend(sources.iter().zip(targets).map(|(&source, &target)| Sequent::arrow(source, target)));
    }
    Ok(())
}
