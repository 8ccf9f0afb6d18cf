//! Game forms, against naive models of the language's definitions.

mod atoms;
mod costs;
mod dissection;
mod dyadic;
mod literals;
mod loops;
mod misere;
mod regions;
mod short;

use std::rc::Rc;

use fastrand::Rng;

use super::Player::{Left, Right};
use super::error::{GameError, Undefined};
use crate::rulesets::{Domineering, Hackenbush};
use crate::trusted::budget::{Budget, Limits, Resource};

use super::*;

const ZERO: GameId = GameId::ZERO;

fn games() -> Games {
    Games::new(Rc::new(Budget::new(&Limits { positions: 20_000, steps: 100_000, ..Limits::default() }, None)))
}

fn undefined<T>(reason: Undefined) -> Result<T, GameError> {
    Err(GameError::Undefined(reason))
}

fn nimber(games: &Games, star: u32) -> GameId {
    games.literal(Literal { star, ..Literal::ZERO }).unwrap()
}

fn integer(games: &Games, value: i64) -> GameId {
    games.literal(Literal::number(Dyadic::integer(value))).unwrap()
}

fn board(games: &Games, text: &str) -> GameId {
    games.position(Position::new(Domineering::parse(text).unwrap())).unwrap()
}

fn string(games: &Games, edges: &str) -> GameId {
    games.position(Position::new(Hackenbush::parse(edges).unwrap())).unwrap()
}

/// A loop whose body is made from its variable.
fn fix(
    games: &Games,
    label: Option<Player>,
    body: impl FnOnce(&Games, GameId) -> Result<GameId, GameError>,
) -> Result<GameId, GameError> {
    let variable = games.bound()?;
    let body = body(games, variable)?;
    Ok(games.close_loops(&[Binder { variable, label, body }])?[0])
}

/// `{pass | pass}`, with this label.
fn dud(games: &Games, label: Option<Player>) -> GameId {
    fix(games, label, |games, x| games.braces(&[x], &[x])).unwrap()
}

/// A short game, written out in full.
#[derive(Clone, Debug, Default, PartialEq)]
struct Tree([Vec<Tree>; 2]);

impl Tree {
    fn random(rng: &mut Rng, depth: u32) -> Tree {
        Tree([(); 2].map(|()| (0..rng.u32(..=depth.min(2))).map(|_| Tree::random(rng, depth - 1)).collect()))
    }

    fn of(games: &Games, game: GameId) -> Tree {
        let counts = games.option_counts(game).unwrap();
        let sides = games.sides(game).unwrap();
        assert_eq!(counts, sides.each_ref().map(|side| side.len() as u64));
        Tree(sides.map(|side| side.into_iter().map(|option| Tree::of(games, option)).collect()))
    }

    fn build(&self, games: &Games) -> GameId {
        let [left, right] = self.0.each_ref().map(|side| Vec::from_iter(side.iter().map(|tree| tree.build(games))));
        games.braces(&left, &right).unwrap()
    }

    fn negative(&self) -> Tree {
        Tree([1, 0].map(|side| self.0[side].iter().map(Tree::negative).collect()))
    }

    fn plus(&self, other: &Tree) -> Tree {
        Tree([0, 1].map(|side| {
            let in_first = self.0[side].iter().map(|option| option.plus(other));
            in_first.chain(other.0[side].iter().map(|option| self.plus(option))).collect()
        }))
    }
}
