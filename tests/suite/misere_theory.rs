//! Misère play against its definition: outcomes of sums, played out by a model that shares no code with the product.

use std::collections::BTreeSet;

use cgtproof::{AnswerOptions, Convention, Engine, Question, Status};
use fastrand::Rng;

use crate::misere::{UNIVERSES, answer, ask};
use crate::model::{Game, for_seeds};
use crate::support::{accepts, ask as ask_normal, check, normal};

fn wins_first(game: &Game, is_left: bool) -> bool {
    wins_sum([game, &Game::zero()], is_left)
}

fn wins_sum([g, h]: [&Game; 2], is_left: bool) -> bool {
    let [in_g, in_h] = [g, h].map(|game| if is_left { game.left() } else { game.right() });
    in_g.is_empty() && in_h.is_empty()
        || in_g.iter().any(|g| !wins_sum([g, h], !is_left))
        || in_h.iter().any(|h| !wins_sum([g, h], !is_left))
}

fn letter(wins: impl Fn(bool) -> bool) -> &'static str {
    [["P", "R"], ["L", "N"]][usize::from(wins(true))][usize::from(wins(false))]
}

fn does_no_worse(lower: &Game, upper: &Game, beside: &Game) -> bool {
    (!wins_sum([lower, beside], true) || wins_sum([upper, beside], true))
        && (!wins_sum([upper, beside], false) || wins_sum([lower, beside], false))
}

fn is_member(game: &Game, universe: Convention) -> bool {
    let (left, right) = (game.left(), game.right());
    let own = match universe {
        Convention::Dicot => left.is_empty() == right.is_empty(),
        Convention::DeadEnding => {
            (!left.is_empty() || right.iter().all(|option| option.left().is_empty()))
                && (!right.is_empty() || left.iter().all(|option| option.right().is_empty()))
        }
        _ => true,
    };
    own && left.iter().chain(right).all(|option| is_member(option, universe))
}

fn subsets(games: &[Game]) -> Vec<Vec<Game>> {
    let chosen =
        |set: usize| (0..games.len()).filter(|place| set >> place & 1 == 1).map(|place| games[place].clone()).collect();
    (0..1 << games.len()).map(chosen).collect()
}

/// Every form of the universe that is born by this day.
fn forms(universe: Convention, day: u32) -> Vec<Game> {
    (0..day).fold(vec![Game::zero()], |earlier, _| {
        let sides = subsets(&earlier);
        let all = sides.iter().flat_map(|left| sides.iter().map(|right| Game::new(left.clone(), right.clone())));
        all.filter(|game| is_member(game, universe)).collect()
    })
}

fn random(rng: &mut Rng, universe: Convention, depth: u32) -> Game {
    loop {
        let mut side = || {
            let count = if depth == 0 { 0 } else { [0, 1, 1, 1, 2, 2, 3][rng.usize(..7)] };
            (0..count).map(|_| rng.u32(depth.saturating_sub(2)..depth)).collect::<Vec<_>>()
        };
        let [left, right] =
            [side(), side()].map(|side| side.into_iter().map(|depth| random(rng, universe, depth)).collect());
        let game = Game::new(left, right);
        if is_member(&game, universe) {
            return game;
        }
    }
}

fn canon(universe: Convention, game: &Game) -> String {
    ask(universe, Question::Canon(&game.to_string()))
}

#[test]
fn canonical_forms_give_the_published_counts_of_day_two() {
    for (universe, counts) in UNIVERSES.into_iter().zip([(256, 256), (10, 9), (232, 196)]) {
        let forms = forms(universe, 2);
        let values: BTreeSet<String> = forms.iter().map(|game| canon(universe, game)).collect();
        assert_eq!((forms.len(), values.len()), counts, "{universe}");
    }
}

#[test]
fn membership_and_outcomes_follow_their_definitions() {
    for game in forms(Convention::Misere, 2) {
        for universe in UNIVERSES {
            let expected = is_member(&game, universe).then(|| letter(|is_left| wins_first(&game, is_left)));
            assert_eq!(
                answer(universe, Question::Outcome(&game.to_string()), |_| {}).result.as_deref(),
                expected,
                "{game}"
            );
        }
    }
}

#[test]
fn a_strong_outcome_is_the_worst_beside_any_dead_end() {
    let left_ends = (0..3).fold(vec![Game::zero()], |earlier, _| {
        subsets(&earlier).into_iter().map(|right| Game::new(vec![], right)).collect()
    });
    for_seeds(200, |rng| {
        let game = random(rng, Convention::DeadEnding, 3);
        let wins = |is_left| {
            left_ends.iter().all(|end| wins_sum([&game, &if is_left { end.clone() } else { end.negative() }], is_left))
        };
        let found =
            answer(Convention::DeadEnding, Question::Outcome(&game.to_string()), |options| options.details = true);
        assert_eq!(found.strong_outcome, Some(letter(wins)), "{game}");
    });
}

#[test]
fn a_true_arrow_holds_beside_every_small_game_and_a_false_sequent_has_a_witness() {
    for universe in UNIVERSES {
        let (small, mut counts) = (forms(universe, 2), [0; 2]);
        for_seeds(250, |rng| {
            let (source, extra) = (random(rng, universe, 3), random(rng, universe, 2));
            // Left is given an option, and Right may lose one.
            let right = source.right().iter().skip(rng.usize(0..2)).cloned().collect();
            let near = Game::new([source.left(), &[extra]].concat(), right);
            let target = if rng.bool() && is_member(&near, universe) { near } else { random(rng, universe, 3) };
            let is_cross = rng.u32(0..4) == 0;
            let sequent = format!("{source} {} {target}", if is_cross { "~>" } else { "->" });
            let found = answer(universe, Question::Prove(&sequent), |_| {});
            let file = found.proof.unwrap_or_else(|| panic!("{sequent}: {}", found.diagnostics[0]));
            accepts(&file);
            counts[usize::from(found.status == Status::Valid)] += 1;
            if found.status == Status::Valid {
                assert!(is_cross || small.iter().all(|x| does_no_worse(&source, &target, x)), "{sequent}");
                return;
            }
            // Read back from the file, X lies in the universe and gives the outcomes that were reported.
            let (witness, folder) = (&found.witnesses[0], tempfile::tempdir().unwrap());
            std::fs::write(folder.path().join("x.cgp"), &file).unwrap();
            let engine = Engine::new().convention(universe).with(folder.path().join("x.cgp"));
            let [lower, upper] = [&source, &target].map(|game| {
                engine
                    .answer(Question::Outcome(&format!("{game} + refutation")), &AnswerOptions::default())
                    .result
                    .unwrap()
            });
            assert_eq!([&*lower, &*upper], [witness.source_outcome, witness.target_outcome]);
            let (first, second) = (|outcome: &str| "LN".contains(outcome), |outcome: &str| "LP".contains(outcome));
            let differ = first(&lower) && !first(&upper) || second(&lower) && !second(&upper);
            assert!(if is_cross { second(&lower) && !first(&upper) } else { differ }, "{sequent}");
        });
        assert!(counts.iter().all(|&count| count > 40), "{universe}: {counts:?}");
    }
}

#[test]
fn equivalent_games_have_one_canonical_form_and_it_is_proved() {
    for universe in UNIVERSES {
        for_seeds(150, |rng| {
            let depth = rng.u32(2..=4);
            let (game, other) = (random(rng, universe, depth), random(rng, universe, 2));
            let form = canon(universe, &game);
            assert_eq!(ask(universe, Question::Canon(&form)), form);
            // The kernel accepts both arrows.
            let proof =
                answer(universe, Question::Canon(&game.to_string()), |options| options.proof = true).proof.unwrap();
            assert!(proof.contains("proof forth") && proof.contains("proof back"), "{game}");
            // Played out in braces, a sum reaches its form by another road.
            let sum = ask(universe, Question::Canon(&format!("{other} + {game}")));
            assert_eq!(canon(universe, &game.plus(&other)), sum, "{game} + {other}");
            // The order finds two forms equal only if they are one, though it tries their options if they are two.
            let near = Game::new([game.left(), &[other]].concat(), game.right().to_vec());
            if is_member(&near, universe) {
                let is_equal = ask(universe, Question::Compare(&game.to_string(), &near.to_string())) == "=";
                assert_eq!(is_equal, canon(universe, &near) == form, "{game} and {near}");
            }
        });
    }
}

#[test]
fn the_only_inverse_is_the_conjugate() {
    for universe in [Convention::Dicot, Convention::DeadEnding] {
        // A game that cancels has outcome N beside its inverse, and does as 0 does beside every small game.
        let (mut games, mut values, mut pairs) = (forms(universe, 2), BTreeSet::new(), 0);
        games.retain(|game| values.insert(canon(universe, game)));
        let mut tests = forms(universe, 1);
        tests.extend(games.iter().filter(|game| game.left().is_empty() || game.right().is_empty()).cloned());
        // Each dicot, and every sixteenth dead-ending game, is tried against all the others.
        for g in games.iter().step_by(if universe == Convention::Dicot { 1 } else { 16 }) {
            for h in games.iter().filter(|h| wins_sum([g, h], true) && wins_sum([g, h], false)) {
                let (sum, zero) = (g.plus(h), Game::zero());
                if tests.iter().all(|x| does_no_worse(&sum, &zero, x) && does_no_worse(&zero, &sum, x))
                    && ask(universe, Question::Canon(&format!("{g} + {h}"))) == "0"
                {
                    assert_eq!(canon(universe, h), canon(universe, &g.negative()), "{g} + {h}");
                    pairs += 1;
                }
            }
        }
        assert!(pairs > 1, "{universe}: {pairs}");
    }
}

#[test]
fn cut_elimination_keeps_every_proviso_and_unit_is_accepted_as_its_normal_form_is() {
    for universe in UNIVERSES {
        let mut counts = [0; 2];
        for_seeds(60, |rng| {
            let [g, h] = [(); 2].map(|()| random(rng, universe, 2));
            normal(&format!(
                "convention {universe}  game G = {g}  game H = {h}  game C = canonical(G + H)
                 proof f : G + H -> C = auto  proof b : C -> H + G = auto
                 proof cut : G + H -> G + H = f ; b ; swap<H, G>
                 proof negative : -(G + H) -> -(G + H) = -cut
                 proof both : {{G + H | C}} -> {{C | H + G}} = {{f | b}}
                 proof sum : G + H + * ~> C + 0 = f + (π₁·1 : * ~> 0)"
            ));
            for claim in [format!("0 -> {g} - {g} = unit<{g}>"), format!("-{g} + {g} -> 0 = counit<{g}>")] {
                let text = format!("proof p : {claim}\n");
                let [written, spelled_out] =
                    [text.clone(), normal(&text)].map(|text| check(&format!("convention {universe} {text}")));
                assert_eq!(written.status, spelled_out.status, "{universe}: {claim}");
                counts[usize::from(written.status == Status::Valid)] += 1;
            }
        });
        assert!(counts.iter().all(|&count| count > 0), "{universe}: {counts:?}");
    }
}

#[test]
fn the_normal_outcome_of_the_encoding_is_the_misere_outcome() {
    for_seeds(150, |rng| {
        let game = Game::random(rng, 4);
        assert_eq!(
            ask_normal(Question::Outcome(&format!("misere({game})"))),
            letter(|is_left| wins_first(&game, is_left)),
            "{game}"
        );
    });
}
