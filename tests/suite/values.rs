//! Canonical forms and their measures.

use std::collections::BTreeSet;

use cgtproof::{Details, Question};
use fastrand::Rng;

use crate::model::{Game, for_seeds};
use crate::support::{accepts, answer_with, ask, canon, proof_of};

fn details(game: &str) -> Details {
    answer_with(Question::Canon(game), |options| options.details = true).details.unwrap()
}

fn number(text: &str) -> f64 {
    let (numerator, denominator) = text.split_once('/').unwrap_or((text, "1"));
    numerator.parse::<f64>().unwrap() / denominator.parse::<f64>().unwrap()
}

/// Braces over numbers, ups and stars, which are hotter than the model's games.
fn random_hot(rng: &mut Rng, depth: u32) -> String {
    if depth == 0 || rng.u32(0..4) == 0 {
        return format!(
            "{}/{}{}",
            rng.i32(-9..9),
            1 << rng.u32(0..2),
            rng.choice(["", "", "", "*", "^", "v*2"]).unwrap()
        );
    }
    let mut side = |shift| {
        (0..rng.u32(1..3)).map(|_| format!("{} + {shift}", random_hot(rng, depth - 1))).collect::<Vec<_>>().join(",")
    };
    format!("{{{}|{}}}", side(2), side(-2))
}

fn subsets<T: Clone>(items: &[T], allowed: impl Fn(&T, &T) -> bool) -> Vec<Vec<T>> {
    let mut subsets: Vec<Vec<T>> = vec![vec![]];
    for item in items {
        let fitting = subsets.iter().filter(|subset| subset.iter().all(|other| allowed(item, other)));
        subsets.extend(fitting.map(|subset| [&subset[..], std::slice::from_ref(item)].concat()).collect::<Vec<_>>());
    }
    subsets
}

#[test]
fn there_are_22_values_born_by_day_2_and_1474_by_day_3() {
    let born = |sides: &[Vec<String>]| -> Vec<String> {
        let forms = sides
            .iter()
            .flat_map(|left| sides.iter().map(move |right| format!("{{{}|{}}}", left.join(","), right.join(","))));
        forms.map(|form| canon(&form)).collect()
    };
    let forms = born(&subsets(&["0", "1", "-1", "*"].map(String::from), |_, _| true));
    let day_2: Vec<String> = BTreeSet::from_iter(forms.clone()).into_iter().collect();
    assert_eq!((forms.len(), day_2.len()), (256, 22));

    // A dominated option changes no value, so it is enough to try the antichains.
    let pairs = day_2.iter().flat_map(|a| day_2.iter().map(move |b| (a, b)));
    let confused: BTreeSet<_> = pairs.filter(|(a, b)| ask(Question::Compare(a, b)) == "||").collect();
    let antichains = subsets(&day_2, |a, b| confused.contains(&(a, b)));
    assert_eq!(BTreeSet::from_iter(born(&antichains)).len(), 1474);
}

#[test]
fn equal_games_and_only_those_have_identical_canonical_forms() {
    let mut equal = 0;
    for_seeds(300, |rng| {
        let (g, other) = (Game::random(rng, 3), Game::random(rng, 2));
        let h = if rng.bool() { other } else { other.plus(&g).plus(&other.negative()) };
        let is_equal = h.to_string().len() > 200 || g.at_most(&h) && h.at_most(&g);
        if h.to_string().len() < 5_000 {
            assert_eq!(canon(&g.to_string()) == canon(&h.to_string()), is_equal, "{g} and {h}");
            if is_equal {
                accepts(&format!("proof p : canonical({h}) -> canonical({g}) = 1"));
                equal += 1;
            }
        }
    });
    assert!(equal > 50, "{equal}");
}

#[test]
fn a_canonical_form_is_a_retract_with_one_strategy_to_itself() {
    for_seeds(100, |rng| {
        let game = if rng.bool() { Game::random(rng, 4).to_string() } else { random_hot(rng, 2) };
        accepts(&format!("{}\nassert back ; forth = 1", proof_of(Question::Canon(&game))));
        assert_eq!(ask(Question::Count(&format!("canonical({game}) -> canonical({game})"))), "1");
    });
}

#[test]
fn each_printed_value_reads_back_as_itself() {
    for_seeds(300, |rng| {
        let game = match rng.u32(0..4) {
            0 => Game::random(rng, 4).to_string(),
            1 => format!("{} + {}({})", random_hot(rng, 0), rng.choice(["Tiny", "Miny"]).unwrap(), random_hot(rng, 1)),
            2 => format!("±({}, {})", random_hot(rng, 1), random_hot(rng, 1)),
            _ => random_hot(rng, 3),
        };
        let printed = answer_with(Question::Canon(&game), |options| options.ascii = rng.bool()).result.unwrap();
        accepts(&format!("proof p : canonical({game}) -> canonical({printed}) = 1"));
    });
}

#[test]
fn values_print_as_the_field_writes_them() {
    for (game, printed) in [
        ("{0 | 1}", "1/2"),
        ("{0, * | 0}", "^*"),
        ("* + *2", "*3"),
        ("{1 | -1}", "±1"),
        ("{0 || 0 | -2}", "Tiny(2)"),
        ("{1 | -1 || -1}", "-1Miny(2)"),
        ("{5 | {1 | -5}}", "{5||1|-5}"),
        ("clobber(\"XOXO\")", "±(*,^)"),
        ("{0,^*|0}", "^[2]*"),
        ("{0|v*}", "^<2>"),
        ("{-1*|-1v}", "-1v[2]"),
        ("^[0] + ^<1>", "^"),
        ("1000000000000 + ^1000000000 + *4000000000 - 1/2 + *", "1999999999999/2^1000000000*4000000001"),
        ("{-1000000000 | 1000000000} + {*4000000000 |}", "0"),
    ] {
        assert_eq!(canon(game), printed);
    }
}

#[test]
fn steps_end_at_the_canonical_form_and_each_reason_is_true() {
    let mut kinds = BTreeSet::new();
    for_seeds(80, |rng| {
        let game = Game::random(rng, 3).to_string();
        let answer = answer_with(Question::Canon(&game), |options| options.steps = true);
        let positions = answer.steps.unwrap().positions;
        assert!(positions.last().is_none_or(|last| Some(&last.value) == answer.result.as_ref()));
        for position in &positions {
            assert_eq!(canon(&position.options), position.value);
            for change in &position.changes {
                let (worse, better) = if change.kind == "dominated" {
                    (&change.option, &change.by)
                } else {
                    (&change.by, &position.value)
                };
                let relation = ask(Question::Compare(worse, better));
                assert!(
                    relation == "=" || relation == if change.player == "Left" { "<" } else { ">" },
                    "{}",
                    change.reason
                );
                kinds.insert((change.kind, change.player));
            }
        }
    });
    assert_eq!(kinds.len(), 4);
}

#[test]
fn known_measures() {
    for (game, expected) in [
        ("3/8", "4 3/8 3/8 3/8 -1/8 -"),
        ("-2", "2 -2 -2 -2 -1 -"),
        ("1*", "2 1 1 1 0 -"),
        ("{3 | -1}", "4 3 -1 1 2 -"),
        ("{2 || -1 | -3}", "5 2 -1 0 2 -"),
        ("{10 | 0 || -1}", "12 0 -1 0 1 -"),
        ("Tiny(1)", "3 0 0 0 0 0"),
        ("^^ + Tiny(1)", "6 0 0 0 0 2"),
        ("^3*", "4 0 0 0 0 3"),
        ("^<2>", "3 0 0 0 0 0"),
        ("^[3]", "4 0 0 0 0 1"),
        ("{^^ | vv}", "4 0 0 0 0 *"),
        ("{^3 | vv}", "5 0 0 0 0 {1|0}"),
    ] {
        let Details { birthday, left_stop, right_stop, mean, temperature, atomic_weight, .. } = details(game);
        let measured =
            [birthday, left_stop, right_stop, mean, temperature, atomic_weight.unwrap_or("-".into())].join(" ");
        assert_eq!(measured, expected, "{game}");
    }
}

#[test]
fn means_add_and_stops_bound_them() {
    for_seeds(150, |rng| {
        let (g, h) = (random_hot(rng, 2), random_hot(rng, 2));
        let [first, second, sum] = [&g, &h, &format!("{g} + {h}")].map(|game| details(game));
        assert_eq!(number(&sum.mean), number(&first.mean) + number(&second.mean), "{g} + {h}");
        assert!(number(&sum.temperature) <= number(&first.temperature).max(number(&second.temperature)));
        assert!(number(&first.left_stop) >= number(&first.mean) && number(&first.mean) >= number(&first.right_stop));
        assert_eq!(ask(Question::Compare(&g, &format!("{} + 1/1024", first.left_stop))), "<");
        assert_ne!(ask(Question::Compare(&g, &format!("{} - 1/1024", first.left_stop))), "<");
    });
}

#[test]
fn atomic_weights_add() {
    let weight = |game: &str| details(game).atomic_weight.unwrap();
    for_seeds(150, |rng| {
        let [g, h] = [4, 3].map(|depth| Game::random_all_small(rng, depth));
        assert_eq!(
            weight(&format!("{g} + {h}")),
            canon(&format!("{} + {}", weight(&g.to_string()), weight(&h.to_string()))),
            "{g} + {h}"
        );
    });
}
