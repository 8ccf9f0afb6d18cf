//! Operators, loopy values, the standard rulesets, and the handle on a game.

mod handles;
mod loopy_values;
mod operators;
mod rulesets;

use std::cmp::Ordering;

use cgtproof::Engine;
use cgtproof::games::{Game, Session};
use fastrand::Rng;

fn session() -> Session {
    Engine::new().session("").unwrap()
}

#[track_caller]
fn assert_equal(first: &Game, second: &Game, what: &str) {
    let texts = [first, second].map(|game| game.canonical().and_then(|value| value.text()).unwrap_or_default());
    assert_eq!(first.compare(second).unwrap(), Some(Ordering::Equal), "{what}: {texts:?}");
}

#[track_caller]
fn same_value(session: &Session, first: &str, second: &str) {
    let [one, other] = [first, second].map(|text| session.game(text).unwrap_or_else(|failure| panic!("{failure}")));
    assert_equal(&one, &other, &format!("{first} against {second}"));
}

/// Braces to this depth over some leaves. Each has one or two options on each side.
fn random_braces(rng: &mut Rng, depth: u32, leaves: &[&str]) -> String {
    if depth == 0 || rng.u32(0..5) == 0 {
        return (*rng.choice(leaves).unwrap()).to_owned();
    }
    let mut side = || Vec::from_iter((0..rng.u32(1..3)).map(|_| random_braces(rng, depth - 1, leaves))).join(",");
    format!("{{{}|{}}}", side(), side())
}
