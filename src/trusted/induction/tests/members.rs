//! The game that a shape is, and the clauses that list its options.

use super::*;
use crate::trusted::game::Clause;

/// With families that use each kind of qualifier.
fn bench_with_families() -> Bench {
    let mut bench = bench();
    bench.expect_families(&[
        ("Pairs(n) := { Int(j) + Nim(k) for j < n for k < j if j != 2 | -Int(k + 1) for k in [n, -1, 0] }", VALID),
        ("Turn(G, n) := { y + Int(n) for y in right G | x for x in left (G + Int(n)) }", VALID),
        ("Hide(n, G) := { Int(n) for n < n, Int(n), G for G in left G, G | Int(n) for n in [7], Int(n) }", VALID),
    ]);
    bench
}

#[test]
fn a_member_has_its_options_in_the_order_of_the_clauses() {
    let bench = bench_with_families();
    for (member, written_out) in [
        ("Pairs(4)", "{ 1, 3, 3 + *1, 3 + *2 | -5, 0, -1 }"),
        ("Turn({1, 2 | 3, *2}, 1)", "{ 3 + 1, *2 + 1 | 1 + 1, 2 + 1, {1, 2 | 3, *2} }"),
        ("Hide(2, 5)", "{ 0, 1, 2, 4, 5 | 7, 2 }"),
        ("-Twos(1)", "{ | 0, 0 }"),
    ] {
        let (member, written_out) = (bench.game(member), bench.game(written_out));
        assert_eq!(bench.games().same(member, written_out), Ok(true), "{member:?}");
    }
    assert_eq!([bench.game("Int(1000000)"), bench.game("Nim(9)")], [bench.game("1000000"), bench.game("*9")]);
}

#[test]
fn a_member_needs_arguments_that_fit() {
    let mut bench = bench_with_families();
    bench.declare_family("Later(n)");
    for (member, verdict) in [
        ("Pairs(0)", VALID),
        ("Pairs(-1)", NO_VALUE),
        ("Pairs(1 div 0)", NO_VALUE),
        ("Pairs()", ILL_FORMED),
        ("Pairs(0, 0)", ILL_FORMED),
        ("Pairs(@0)", ILL_FORMED),
        ("Turn(G, 0)", ILL_FORMED),
        ("Later(0)", ILL_FORMED),
        ("{ on | }", LOOP_OR_ATOM),
        ("atom", LOOP_OR_ATOM),
        ("Nim(4294967296)", Err(Limit::NumberTooLarge.into())),
    ] {
        assert_eq!(bench.evaluate(member).map(drop).map_err(Game), verdict, "{member}");
    }
    for (game, verdict) in [(Value::Game(bench.closed["on"]), LOOP_OR_ATOM), (Value::Number(0), ILL_FORMED)] {
        let member = bench.games().instance(bench.families["Turn"], &[game, Value::Number(0)]);
        assert_eq!(member.map(drop).map_err(Game), verdict);
    }
}

#[test]
fn clauses_list_the_options_that_a_shape_has_at_any_values() {
    let bench = bench_with_families();
    let games = bench.games();
    let values = &mut Values {
        numbers: vec![(variable("n"), 9), (variable("m"), 1), (variable("n"), 4)],
        games: vec![(variable("G"), bench.game("{ 1, *2 | -1, 0, Twos(1) }")), (variable("H"), bench.game("*1"))],
    };
    for text in [
        "G",
        "-G",
        "{ 1 + *1 | -Twos(2) }",
        "G + Nim(m) - H + 0 + 2",
        "-(Pairs(n) + { G | H, 1 })",
        "- -Turn(G - H, n)",
        "Hide(n, Turn(G, m))",
        "{ Int(i) + x + Int(j) + Int(k) for i < 2 for x in right Pairs(i) for j in [1, 2] for k < j | }",
    ] {
        let (shape, game) = (bench.shape(text), games.evaluate(&Reader::read(&bench, text, Reader::shape), values));
        for player in Player::BOTH {
            let mut listed = |clauses: Result<Vec<Clause>, GameError>| {
                let mut options = Vec::new();
                for Clause { qualifiers, option } in clauses.unwrap() {
                    let add = &mut |values: &mut Values| games.evaluate(&option, values).map(|game| options.push(game));
                    games.for_each_way(&qualifiers, values, add).unwrap();
                }
                options
            };
            let (in_order, mut simple) =
                (listed(games.clauses(&shape, player)), listed(games.simple_clauses(&shape, player)));
            let options = [&in_order, games.options(game.unwrap(), player).unwrap()];
            let [ours, theirs] = options.map(|options| games.braces(options, &[]).unwrap());
            assert_eq!(games.same(ours, theirs), Ok(true), "{text}");
            let mut sorted = in_order;
            sorted.sort();
            simple.sort();
            assert_eq!(simple, sorted, "{text}");
        }
    }
}

#[test]
fn simple_clauses_come_in_the_order_in_which_they_are_written() {
    let bench = bench_with_families();
    let shape = bench.shape("{ 5, Int(k) for k in [1, 2], x for x in left { 3, 4 | } | }");
    let expected = ["5", "Int(1)", "Int(2)", "3", "4"].map(|option| Clause::plain(bench.shape(option)));
    assert_eq!(bench.games().simple_clauses(&shape, Left), Ok(expected.to_vec()));
}

#[test]
fn a_game_shows_its_summands_and_its_families() {
    let bench = bench_with_families();
    for text in ["Twos(2) - Turn(1 + Twos(3), 4) + *1", "0"] {
        assert_eq!(bench.games().shape_of(bench.game(text), &[]), Ok(bench.shape(text)));
    }
    let braces = bench.game("{ 1 | 0 }");
    assert_eq!(bench.games().shape_of(braces, &[]), Ok(Shape::Closed(braces)));
    assert_eq!([Shape::sum([]), Shape::sum([&bench.shape("G")])], [Shape::ZERO, bench.shape("G")]);
    assert_eq!(bench.shape("(G + 0) + -(H + -G)").summands(), ["G", "0", "-H", "G"].map(|part| bench.shape(part)));
}
