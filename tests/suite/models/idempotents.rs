//! Section 6, against the naive account of strategies.

use cgtproof::{Engine, Limits, Question, Status};
use fastrand::Rng;

use super::{file, refused, valid};
use crate::model::{Game, Goal, Term, cut, for_seeds};
use crate::support::{accepts, answer_with, ask, canon, project, read};

/// Every strategy for a goal, with no `1` in it.
fn strategies(goal: &Goal) -> Vec<Term> {
    let Goal { source, target, .. } = goal;
    if !goal.holds() {
        return vec![];
    } else if goal.cross {
        let sigmas = target.left().iter().enumerate().map(|(k, h)| (true, k, Goal::new(false, source, h)));
        let pis = source.right().iter().enumerate().map(|(j, g)| (false, j, Goal::new(false, g, target)));
        let moves = |(sigma, index, after): (bool, usize, Goal)| {
            strategies(&after).into_iter().map(move |rest| Term::Move(sigma, index, Box::new(rest)))
        };
        return sigmas.chain(pis).flat_map(moves).collect();
    }
    let lines = source.left().iter().map(|g| Goal::new(true, g, target));
    let lists =
        lines.chain(target.right().iter().map(|h| Goal::new(true, source, h))).fold(vec![vec![]], |lists, line| {
            let replies = strategies(&line);
            lists
                .iter()
                .flat_map(|list| replies.iter().map(|reply| [&list[..], std::slice::from_ref(reply)].concat()))
                .collect()
        });
    let split = source.left().len();
    lists.into_iter().map(|list: Vec<Term>| Term::Dituple(list[..split].to_vec(), list[split..].to_vec())).collect()
}

/// 2.8, with the two options of 2.7 distinct.
fn is_canonical(game: &Game) -> bool {
    let has_pair =
        |side: &[Game]| (0..side.len()).any(|i| (0..side.len()).any(|j| i != j && side[i].at_most(&side[j])));
    !has_pair(game.left())
        && !has_pair(game.right())
        && !game.left().iter().flat_map(Game::right).any(|reverse| reverse.at_most(game))
        && !game.right().iter().flat_map(Game::left).any(|reverse| game.at_most(reverse))
        && game.left().iter().chain(game.right()).all(is_canonical)
}

/// A game with at most this many endomorphisms.
fn small_game(rng: &mut Rng, most: f64) -> (Game, Goal) {
    loop {
        let game = if rng.u32(0..4) == 0 { Game::random_all_small(rng, 3) } else { Game::random(rng, 3) };
        let goal = Goal::new(false, &game, &game);
        if goal.count() <= most {
            return (game, goal);
        }
    }
}

/// The listing splits each idempotent, and is valid only if the two maps compose to it and to the identity.
#[test]
fn every_idempotent_splits_and_only_a_canonical_game_has_just_one() {
    let (mut split, mut canonical) = (0, 0);
    for_seeds(2000, |rng| {
        let game = small_game(rng, 60.0).0;
        let listed = valid(Engine::new().idempotents(&game.to_string(), 1000, false));
        assert!(listed.complete);
        assert_eq!(listed.idempotents.len() == 1, is_canonical(&game), "{game}");
        split += listed.idempotents.len() - 1;
        canonical += usize::from(listed.idempotents.len() == 1);
    });
    assert!(split > 5000 && canonical > 200, "{split} idempotents, and {canonical} canonical games");
}

#[test]
fn the_search_finds_what_trying_every_endomorphism_does() {
    for_seeds(150, |rng| {
        let (game, goal) = small_game(rng, 200.0);
        let mut expected = strategies(&goal);
        expected.retain(|e| cut(e, &game, e).without_cuts() == *e);
        let listed = valid(Engine::new().idempotents(&game.to_string(), 1000, true));
        assert_eq!(listed.idempotents.len(), expected.len(), "{game}");
        let numbers = 1..=expected.len();
        let mut text =
            listed.output + &numbers.clone().map(|n| format!("assert e{n} ; e{n} = e{n}\n")).collect::<String>();
        text.extend(numbers.take(12).flat_map(|n| (1..n).map(move |m| format!("assert e{m} != e{n}\n"))));
        accepts(&text);
        let e = rng.choice(&expected).unwrap();
        accepts(&valid(Engine::new().split(&file(&format!("proof e : {goal} = {e}")), "e", false)).output);
    });
}

#[test]
fn the_idempotents_on_n_equal_options_are_those_on_a_set() {
    let count =
        |n| valid(Engine::new().idempotents(&format!("{{{} | }}", "0, ".repeat(n)), 2000, false)).idempotents.len();
    assert_eq!([1, 2, 3, 4, 5, 6].map(count), [1, 3, 10, 41, 196, 1057]);
}

#[test]
fn the_idempotent_that_the_printed_recipe_misses_splits() {
    let split = valid(Engine::new().split(&file(&read(project("examples/idempotents.cgp"))), "e", false));
    assert_eq!(split.retract, "{{-1, 0 |} |}");
    assert_eq!(split.output.matches("assert ").count(), 2);
    accepts(&split.output);
}

#[test]
fn a_game_with_very_many_endomorphisms_gets_a_partial_list() {
    for game in [&format!("{{{} | }}", "0, ".repeat(40)), "nim(2, 3, 4)", "domineering(3, 4)"] {
        let finding = Engine::new().idempotents(game, 10, false);
        assert_eq!((finding.status, finding.diagnostics[0].code), (Status::Incomplete, "E0502"));
        let listed = finding.result.unwrap();
        assert_eq!((listed.idempotents.len(), listed.complete), (10, false));
        accepts(&listed.output);
    }
    let mut limits = Limits::default();
    limits.search = 2000;
    let finding = Engine::new().limits(limits).idempotents("{0, 0, 0, 0, 0, 0, 0 | }", 1000, false);
    assert!(finding.status == Status::Incomplete && (2..1000).contains(&finding.result.unwrap().idempotents.len()));
    assert!(valid(Engine::new().idempotents("{*100 | -1000}", 10, false)).complete);
}

#[test]
fn an_endomorphism_has_the_cycle_of_its_naive_powers() {
    for_seeds(100, |rng| {
        let twin = Game::random(rng, 2);
        let game = Game::new(vec![twin.clone(), twin.clone(), twin, Game::random(rng, 1)], vec![Game::random(rng, 2)]);
        let goal = Goal::new(false, &game, &game);
        let (f, mut powers) = (Term::random(rng, &goal, 0), vec![Term::Id]);
        let start = loop {
            let next = cut(powers.last().unwrap(), &game, &f).without_cuts().collapsed(&goal);
            match powers.iter().position(|power| *power == next) {
                Some(start) => break start,
                None => powers.push(next),
            }
        };
        let found = valid(Engine::new().retract(&file(&format!("proof f : {goal} = {f}")), "f", false));
        assert_eq!((found.start, found.period), (start, powers.len() - start));
        // The paper's formula: f to the 2mh - 1, where mh is past the start.
        let exponent = 2 * (start + 1).next_multiple_of(found.period) - 1;
        accepts(&format!("{}assert inverse = f{}", found.output, " ; f".repeat(exponent - 1)));
    });
}

#[test]
fn splitting_reaches_the_canonical_form() {
    let mut games =
        vec!["domineering(3, 3)".to_owned(), "nim(2, 3)".to_owned(), "toads_and_frogs(\"TT.FF\")".to_owned()];
    for_seeds(120, |rng| games.push(Game::random(rng, 4).to_string()));
    for game in &games {
        let answer = answer_with(Question::Canon(game), |options| (options.by_splitting, options.proof) = (true, true));
        assert_eq!((answer.status, answer.result), (Status::Valid, Some(canon(game))));
        let is_rigid = ask(Question::Count(&format!("{game} -> {game}"))) == "1";
        assert_eq!(answer.splittings.unwrap().count == 0, is_rigid, "{game}");
        accepts(&answer.proof.unwrap());
    }
}

#[test]
fn only_an_endomorphism_of_a_known_game_is_taken() {
    let text = "atom a
        assume loose : 1 -> 1
        proof up : 0 -> 1 = [ | ]
        proof first : 0 ~> 1 = σ₁·1
        proof lemma<x> : x -> x = 1
        proof on_atom : {a | } -> {a | } = 1
        proof turn : 1 + 1 -> {1, 1 | } = swap<1, 1>";
    for name in ["loose", "up", "first", "lemma", "on_atom"] {
        refused(Engine::new().split(&file(text), name, false), Status::Rejected, "E0707");
        refused(Engine::new().retract(&file(text), name, false), Status::Rejected, "E0707");
    }
    refused(Engine::new().split(&file(text), "turn", false), Status::Rejected, "E0708");
    accepts(&valid(Engine::new().retract(&file(text), "turn", false)).output);
}

#[test]
fn printed_names_keep_clear_of_the_files() {
    let text = "game R = {0, 0 | }\ngame inverse = R\nproof section : inverse -> R = [ σ₁·1, σ₁·1 | ]";
    accepts(&valid(Engine::new().split(&file(text), "section", false)).output);
    accepts(&valid(Engine::new().retract(&file(text), "section", false)).output);
}
