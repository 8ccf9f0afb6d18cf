//! The typing rules of Joyal's compact closed structure.

use super::rules::{Fault, expect_count, joint_kind, moves_second};
use super::{Combinator, Sequent};
use crate::budget::{Limit, Undefined};
use crate::game::{GameId, Games, Player};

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
/// ```
pub fn conclusion(games: &mut Games, combinator: Combinator) -> Result<Option<Sequent>, Fault> {
    Ok(Some(match combinator {
        Combinator::Sum([f, g]) => Sequent {
            kind: joint_kind([f.kind, g.kind])?,
            source: games.sum(&[f.source, g.source])?,
            target: games.sum(&[f.target, g.target])?,
        },
        Combinator::Swap(g, h) => Sequent::arrow(games.sum(&[g, h])?, games.sum(&[h, g])?),
        Combinator::Unit(g) | Combinator::Counit(g) if games.has_loops(g) => {
            return Err(Fault::Limit(Limit::Undefined(Undefined::Inverse)));
        }
        Combinator::Unit(g) => {
            let negative = games.negative(g)?;
            Sequent::arrow(GameId::ZERO, games.sum(&[g, negative])?)
        }
        Combinator::Counit(g) => {
            let negative = games.negative(g)?;
            Sequent::arrow(games.sum(&[negative, g])?, GameId::ZERO)
        }
        Combinator::Regroup(g, h) if games.same_regions(g, h)? => Sequent::arrow(g, h),
        Combinator::Regroup(g, h) => return Err(Fault::OtherRegions([g, h])),
        Combinator::Negative | Combinator::Diproduct { .. } => return Ok(None),
    }))
}

/// ```text
///   f : G -> H          f : G ~> H
/// -------------       -------------
/// -f : -H -> -G       -f : -H ~> -G
/// ```
pub fn negative(games: &mut Games, goal: Sequent) -> Result<Sequent, Fault> {
    Ok(Sequent { kind: goal.kind, source: games.negative(goal.target)?, target: games.negative(goal.source)? })
}

/// ```text
/// each fᵢ : Gᵢ -> Hᵢ    each gⱼ : Gʲ -> Hʲ
/// ----------------------------------------
///        {f₁, … | g₁, …} : G -> H
/// ```
pub fn diproduct(
    games: &mut Games,
    arrows: [usize; 2],
    goal: Sequent,
    premises: &mut Vec<Sequent>,
) -> Result<(), Fault> {
    moves_second(games, goal)?;
    for owner in Player::BOTH {
        expect_count(games, goal.source, owner, arrows[owner as usize])?;
        expect_count(games, goal.target, owner, arrows[owner as usize])?;
        let sources = games.options(goal.source, owner)?.to_vec();
        let targets = games.options(goal.target, owner)?;
        premises.extend(sources.into_iter().zip(targets).map(|(source, &target)| Sequent::arrow(source, target)));
    }
    Ok(())
}
