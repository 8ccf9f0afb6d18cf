//! Onsides and offsides, and the names of values.

use cgtproof::{Player, Question};

use super::{assert_equal, same_value, session};
use crate::model::for_seeds;
use crate::support::{accepts, canon, run};

const CAROUSEL: &str = "a{0,{1|1,{*,{1*|1*,a}|*}}|0}";

#[test]
fn sidling_finds_the_sides_of_bachs_carousel() {
    let session = session();
    same_value(&session, &format!("onside({CAROUSEL})"), "a{1|1,{1*|a||*}||0}");
    same_value(&session, &format!("offside({CAROUSEL})"), "a{0,{1|||1*|a||*}|0}");
    assert!(canon(CAROUSEL).contains(" & "));
}

/// A side is defined by its comparisons: a short game is below the onside just when Left survives the difference.
#[test]
fn the_sides_of_a_random_graph_compare_as_the_game_does() {
    let session = session();
    let probes = ["0", "*", "1", "-1", "1/2", "^", "v", "±1", "2", "-2"].map(|text| session.game(text).unwrap());
    let mut found = 0;
    for_seeds(150, |rng| {
        let size = rng.u32(2..6);
        let mut side = || Vec::from_iter((0..rng.u32(0..3)).map(|_| rng.u32(0..size)));
        let game = session.graph(&Vec::from_iter((0..size).map(|_| [side(), side()]))).unwrap().swap_remove(0);
        let (Ok(onside), Ok(offside)) = (session.apply("onside", &[&game]), session.apply("offside", &[&game])) else {
            return;
        };
        found += 1;
        for probe in &probes {
            let winner = |game: &cgtproof::games::Game| {
                let difference = game.plus(&probe.negative().unwrap()).unwrap();
                let outcome = difference.outcome(&Default::default()).unwrap().result.unwrap();
                let long =
                    [("L", "LL"), ("R", "RR"), ("N", "LR"), ("P", "RL")].into_iter().find(|pair| pair.0 == outcome);
                long.map_or(outcome, |pair| pair.1.to_owned())
            };
            let text = game.text().unwrap();
            assert_eq!(winner(&game).replace('D', "L"), winner(&onside).replace('D', "L"), "{text}");
            assert_eq!(winner(&game).replace('D', "R"), winner(&offside).replace('D', "R"), "{text}");
        }
        let copy = session.game(&game.text().unwrap()).unwrap();
        assert_equal(&copy, &game, "read back");
        assert_eq!(copy.options(Player::Left).unwrap().len(), game.options(Player::Left).unwrap().len());
    });
    assert!(found > 140, "{found}");
}

#[test]
fn a_value_is_printed_by_the_name_that_is_read() {
    for (form, name) in [
        ("{{{^|*}|*}|*}", "^[4]"),
        ("{0|v*}", "^<2>"),
        ("-{0|v*}", "v<2>"),
        ("{pass|*}", "upon"),
        ("{0||0|off}", "Tiny(on)"),
        ("{pass|pass}", "dud"),
        ("on + off", "dud"),
    ] {
        assert_eq!((canon(form).as_str(), canon(name).as_str()), (name, name), "{form}");
    }
}

#[test]
fn details_give_the_stops_of_a_loopy_game() {
    let out = run(&["canon", "±(5over)", "--details"], "").out;
    assert!(out.contains("left stop: 5over") && out.contains("right stop: -5under"), "{out}");
    assert_eq!(crate::support::ask(Question::Compare("degree(over)", "over")), "=");
}

#[test]
fn a_large_value_is_printed_with_names_for_its_shared_parts() {
    let whole = run(&["canon", "kayles(7)", "--convention", "misere"], "");
    let shared = run(&["canon", "kayles(7)", "--convention", "misere", "--shared"], "");
    assert!(whole.err.contains("--shared") && shared.out.len() * 4 < whole.out.len(), "{}", shared.out);
    accepts(&format!("{}\nproof same : value -> {} = 1", shared.out, whole.out.trim()));
}

#[test]
fn a_number_is_added_without_playing_it_out() {
    let session = session();
    for_seeds(150, |rng| {
        let (size, number) = (rng.u32(2..6), *rng.choice(&["1", "-3", "3/4"]).unwrap());
        let mut side = || Vec::from_iter((0..rng.u32(0..3)).map(|_| rng.u32(0..size)));
        let game = session.graph(&Vec::from_iter((0..size).map(|_| [side(), side()]))).unwrap().swap_remove(0);
        let sum = game.plus(&session.game(number).unwrap()).unwrap();
        if game.is_stopper().unwrap() {
            assert_equal(&sum.canonical().unwrap(), &sum, &sum.text().unwrap());
            let text = sum.canonical().unwrap().text().unwrap();
            assert_eq!(canon(&text), text);
        }
    });
    assert_eq!((canon("over + 300").as_str(), canon("300over").as_str()), ("300over", "300over"));
}
