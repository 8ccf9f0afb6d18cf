//! Copies a game form from one store into another, which may lack the first one's families.

use rustc_hash::FxHashMap;

use crate::diagnostics::Problem;
use crate::graph::walk::{need, recurse};
use crate::trusted::budget::Resource;
use crate::trusted::game::{Form, GameId, Games};

pub fn copied(from: &Games, root: GameId, to: &Games) -> Result<GameId, Problem> {
    recurse(&mut FxHashMap::default(), root, |game, known| {
        to.budget().spend(Resource::Steps, 1)?;
        Ok(Some(match from.form(game) {
            &Form::Literal(literal) => to.literal(literal)?,
            Form::Position(position) => to.position(position.clone())?,
            Form::Sum(parts) => to.sum(&need!(known.all(parts.iter().copied())))?,
            &Form::Negative(inner) => to.negative(need!(known.get(inner)))?,
            &Form::Read(winner, inner) => to.read(winner, need!(known.get(inner)))?,
            &Form::Sided(sides) => need!(known.all(sides).map(|sides| to.sided(sides[0], sides[1])))?,
            Form::Loop(system, node) => {
                let exits = need!(known.all(system.exits.iter().copied()));
                to.system(system.nodes.clone(), exits.into(), from.loops(game))?[*node as usize]
            }
            _ => {
                let [left, right] = from.sides(game)?.map(|side| known.all(side));
                to.braces(&need!(left), &need!(right))?
            }
        }))
    })
}
