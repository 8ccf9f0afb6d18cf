//! Each way to write a game gives exactly the form that the language reference says.

use cgtproof::Status;
use fastrand::Rng;

use crate::model::{Game, for_seeds};
use crate::support::{accepts, check, normal, rejects};

fn number(numerator: i64, exponent: u32) -> Game {
    match (numerator, exponent) {
        (_, 1..) if numerator % 2 == 0 => number(numerator / 2, exponent - 1),
        (0, 0) => Game::zero(),
        (1.., 0) => Game::new(vec![number(numerator - 1, 0)], vec![]),
        (_, 0) => number(-numerator, 0).negative(),
        _ => Game::new(vec![number(numerator - 1, exponent)], vec![number(numerator + 1, exponent)]),
    }
}

fn literal(x: &Game, ups: i64, star: u32) -> Game {
    let stars = |count| (0..count).map(|star| literal(x, 0, star)).collect::<Vec<_>>();
    match (ups, star) {
        (..0, _) => literal(&x.negative(), -ups, star).negative(),
        (0, 0) => x.clone(),
        (0, _) => Game::new(stars(star), stars(star)),
        (1, 1) => Game::new(stars(2), stars(1)),
        _ => Game::new(stars(1), vec![literal(x, ups - 1, star ^ 1)]),
    }
}

fn domineering(free: &[Vec<bool>]) -> Game {
    let moves = |(down, across): (usize, usize)| {
        let cells = (0..free.len()).flat_map(|row| (0..free[0].len()).map(move |column| (row, column)));
        let fits =
            cells.filter(|&(r, c)| free[r][c] && free.get(r + down).and_then(|row| row.get(c + across)) == Some(&true));
        fits.map(|(r, c)| {
            let mut rest = free.to_vec();
            (rest[r][c], rest[r + down][c + across]) = (false, false);
            domineering(&rest)
        })
        .collect()
    };
    Game::new(moves((1, 0)), moves((0, 1)))
}

fn random_expression(rng: &mut Rng, depth: u32) -> (String, Game) {
    if depth == 0 && rng.u32(0..4) == 0 {
        let free: Vec<Vec<bool>> = (0..2).map(|_| (0..3).map(|_| rng.u32(0..3) > 0).collect()).collect();
        let rows: Vec<String> =
            free.iter().map(|row| row.iter().map(|&free| if free { '.' } else { '#' }).collect()).collect();
        return (format!("domineering(\"{}\")", rows.join("|")), domineering(&free));
    } else if depth == 0 {
        let (text, game) =
            [("0", 0, 0, 0), ("1", 1, 0, 0), ("-1", -1, 0, 0), ("*", 0, 0, 1), ("^", 0, 1, 0), ("v*", 0, -1, 1)]
                .map(|(text, x, ups, star)| (text, literal(&number(x, 0), ups, star)))[rng.usize(0..6)]
            .clone();
        return (text.to_owned(), game);
    }
    let ((a, g), (b, h)) = (random_expression(rng, depth - 1), random_expression(rng, 0));
    match rng.u32(0..8) {
        0 => (format!("({a} + {b})"), g.plus(&h)),
        1 => (format!("({b} - {a})"), h.plus(&g.negative())),
        2 => (format!("-({a})"), g.negative()),
        3 => (format!("{{{a}, {b}}}"), Game::new(vec![g.clone(), h.clone()], vec![g, h])),
        4 => (format!("±({a}, {b})"), Game::new(vec![g.clone(), h.clone()], vec![g.negative(), h.negative()])),
        5 => (format!("{{{a} || {b} |}}"), Game::new(vec![g], vec![Game::new(vec![h], vec![])])),
        6 => (
            format!("Tiny({a})"),
            Game::new(vec![Game::zero()], vec![Game::new(vec![Game::zero()], vec![g.negative()])]),
        ),
        _ => (format!("{{{a} | {b}}}"), Game::new(vec![g], vec![h])),
    }
}

#[test]
fn literals_are_their_definitions_and_print_as_themselves() {
    for (x, numerator, exponent) in [("", 0, 0), ("2", 2, 0), ("-1", -1, 0), ("3/8", 3, 3), ("-5/4", -5, 2)] {
        for (arrows, ups) in [("", 0), ("^", 1), ("^^", 2), ("^3", 3), ("v", -1), ("vv", -2), ("v4", -4)] {
            for (stars, star) in [("", 0), ("*", 1), ("*2", 2), ("*3", 3)] {
                let text = Some(format!("{x}{arrows}{stars}")).filter(|text| !text.is_empty()).unwrap_or("0".into());
                let form = literal(&number(numerator, exponent), ups, star);
                assert_eq!(
                    normal(&format!("proof p : {text} -> {form} = 1")),
                    format!("proof p : {text} -> {text} = 1\n")
                );
            }
        }
    }
}

#[test]
fn an_expression_is_the_same_form_as_its_expansion_and_as_nothing_else() {
    let mut matches = 0;
    for_seeds(300, |rng| {
        let depths = [rng.u32(0..3), rng.u32(0..2)];
        let [(text, game), (other_text, other)] = depths.map(|depth| random_expression(rng, depth));
        let output = normal(&format!("proof p : {text} -> {game} = 1"));
        accepts(&format!("{output}\nproof q : {text} -> {text} = p"));
        assert_eq!(
            check(&format!("proof p : {text} -> {other_text} = 1")).status == Status::Valid,
            game == other,
            "{text}, {other_text}"
        );
        matches += u32::from(game == other);
    });
    assert!(matches > 0);
}

#[test]
fn signs_and_switches() {
    for (written, form) in [
        ("-1^", "{-1 | -1*}"),
        ("0 - 1^", "-1v"),
        ("-(1^)", "-1v"),
        ("-^", "v"),
        ("3-2", "3 + -2"),
        ("3+-1", "3 + {1 | -1}"),
        ("3 + -1", "3 + {|0}"),
        ("±{1, *}", "{1, * | -1, *}"),
        ("±({1, *})", "{{1, * | 1, *} | {-1, * | -1, *}}"),
        ("±{1 | *}", "{{1 | *} | {* | -1}}"),
        ("Miny(1)", "{1 | 0 || 0}"),
        ("{0 | * || * ||| * |||| *}", "{{{{0 | *} | *} | *} | *}"),
        ("{1 ||| 2 | 3 || 4 | 5}", "{1 | {{2 | 3} | {4 | 5}}}"),
        ("3/6", "1/2"),
        ("₁₂*₂", "12*2"),
        ("⇓∗", "vv*"),
        ("nim()", "0"),
        ("nim(0, 2)", "*2"),
    ] {
        accepts(&format!("proof p : {written} -> {form} = 1"));
    }
}

#[test]
fn formal_sums_obey_their_four_laws_and_no_more() {
    for (one, other) in [
        ("(a + b) + 1", "a + (b + 1)"),
        ("a + 0", "a"),
        ("a + domineering(1, 1)", "a"),
        ("-(-a)", "a"),
        ("-(a + b)", "-a + -b"),
        ("-{a | b}", "{-b | -a}"),
        ("a + 1 + 1 + b", "a + {1, 1 |} + b"),
        ("{a |} + 1", "{a + 1, {a |} |}"),
    ] {
        accepts(&format!("proof p<a, b> : {one} -> {other} = 1"));
    }
    for (one, other) in
        [("a + b", "b + a"), ("a - a", "0"), ("a + 1", "1 + a"), ("-a", "a"), ("a + 1", "a + 2"), ("a", "0")]
    {
        rejects(&format!("proof p<a, b> : {one} -> {other} = 1"), "E0202");
    }
}

#[test]
fn numbers_are_exact_or_refused() {
    let big = "1329227995784915872903807060280344576";
    accepts(&format!("proof p : 1/{big} -> {{0 | 2/{big}}} = 1  proof q : 0 ~> {big} = σ₁·[|]"));
    rejects("proof p : 18446744073709551616 -> 0 = 1", "E0202");
    rejects("proof p : 0 ~> 1 = σ18446744073709551617·1", "E0206");
    for too_large in
        [&format!("{big}0"), &format!("1/{big}000000"), "*4294967296", "^18446744073709551616", "nim(4294967296)"]
    {
        assert_eq!(check(&format!("proof p : {too_large} -> 0 = 1")).status, Status::Incomplete, "{too_large}");
    }
}
