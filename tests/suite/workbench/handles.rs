//! `cgtproof::games`.

use std::cmp::Ordering;

use cgtproof::{Convention, Engine, Limits, Player, Status};

use super::{assert_equal, random_braces, session};
use crate::model::for_seeds;
use crate::support::{accepts, ask};

#[test]
fn a_handle_answers_as_the_calculator_does_and_proves_it() {
    let (session, other) = (session(), session());
    for_seeds(40, |rng| {
        let [first, second] = [(); 2].map(|()| random_braces(rng, 2, &["0", "1", "*", "-1/2"]));
        let (g, h) = (session.game(&first).unwrap(), other.game(&second).unwrap());
        let relation = ask(cgtproof::Question::Compare(&first, &second));
        let order = [("<", Ordering::Less), ("=", Ordering::Equal), (">", Ordering::Greater)];
        assert_eq!(g.compare(&h).unwrap(), order.iter().find(|pair| pair.0 == relation).map(|pair| pair.1));
        for claimed in ["<", "=", ">", "||"] {
            let answer = g.prove(claimed, &h).unwrap();
            assert_eq!(answer.status == Status::Valid, claimed == relation, "{first} {claimed} {second}");
            accepts(&answer.proof.unwrap());
        }
        let same = other.game(&format!("{first} + {second} - {second}")).unwrap();
        assert_eq!(same.fingerprint().unwrap(), g.fingerprint().unwrap());
        assert_equal(&other.game(&g.canonical().unwrap().text().unwrap()).unwrap(), &g, &first);
    });
}

#[test]
fn a_session_outlives_a_mistake_and_a_limit() {
    let session = session();
    assert_eq!(session.game("{1|").err().unwrap().diagnostics[0].code, "E0004");
    assert!(session.apply("warm", &[]).is_err() && session.graph(&[[vec![1], vec![]]]).is_err());
    let board = session.game("domineering(3, 4)").unwrap();
    let mut limits = Limits::default();
    limits.search = 50;
    session.set_limits(&limits);
    assert_eq!(board.canonical().err().unwrap().status, Status::Incomplete);
    session.set_limits(&Limits::default());
    assert_eq!(board.as_number().unwrap(), Some((-3, 1)));
    assert_eq!(board.options(Player::Right).unwrap().len(), 9);
}

#[test]
fn games_of_two_conventions_do_not_mix() {
    let misere = Engine::new().convention(Convention::Misere).session("").unwrap();
    let pair = misere.game("*2 + *2").unwrap();
    assert_eq!(pair.compare(&misere.game("0").unwrap()).unwrap(), None);
    assert!(session().game("0").unwrap().plus(&pair).is_err() && pair.as_nimber().is_err());
}

#[test]
fn definitions_are_in_scope_and_travel_with_a_proof() {
    let own = Engine::new().session("family Take(n : nat) = { Take(n - k) for k in [1, 3, 4] if k <= n }").unwrap();
    let heap = own.game("Take(6)").unwrap();
    assert_eq!(heap.as_nimber().unwrap(), Some(2));
    let two = session().game("*2").unwrap();
    for answer in [heap.prove("=", &two), two.prove("=", &heap)] {
        accepts(&answer.unwrap().proof.unwrap());
    }
}
