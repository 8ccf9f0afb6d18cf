//! Which functions and families are accepted.

use super::*;
use crate::trusted::game::Literals;

#[test]
fn a_function_has_a_value_at_all_natural_numbers() {
    let mut bench = bench();
    bench.function("f(n) := n - 5").unwrap();
    for (body, verdict) in [
        ("n + m * 2 - 7", VALID),
        ("k", ILL_FORMED),
        ("n div 2 + n mod 3", VALID),
        ("(n - 1) div 2", NO_VALUE),
        ("(n - 1) mod 2", NO_VALUE),
        ("n div 0", NO_VALUE),
        ("1 + n div -1", NO_VALUE),
        ("n xor m", VALID),
        ("n xor (m - 1)", NO_VALUE),
        ("(m - 1) xor n", NO_VALUE),
        ("if n > 0 then (n - 1) div 2 else (0 - n) div 2", VALID),
        ("if n > 0 then (n - 2) div 2 else 0", NO_VALUE),
        ("if n > 0 then 0 else (n - 1) div 2", NO_VALUE),
        ("if n div 0 = 0 then 0 else 0", NO_VALUE),
        ("[4, 5][n mod 2]", VALID),
        ("[4, 5][n mod 3]", NO_VALUE),
        ("[4, 5][n mod 2 - 1]", NO_VALUE),
        ("[][0]", NO_VALUE),
        ("[0, (n - 1) div 1][n mod 2]", VALID),
        ("[(n - 1) div 1, 0][n mod 2]", NO_VALUE),
        ("f(f(n + 5))", VALID),
        ("f(f(n + 4))", NO_VALUE),
        ("f(n, m)", ILL_FORMED),
        ("f()", ILL_FORMED),
    ] {
        assert_eq!(bench.function(&format!("g(m, n) := {body}")), verdict, "{body}");
    }
}

#[test]
fn a_condition_is_read_from_the_left() {
    let mut bench = bench();
    for (condition, verdict) in [
        ("n < 2 and [0, 1][n] = 1", VALID),
        ("[0, 1][n] = 1 and n < 2", NO_VALUE),
        ("n < 3 and 1 = [0, 1][n]", NO_VALUE),
        ("n > 1 or [0, 1][n] = 1", VALID),
        ("n < 2 or [0, 1][n] = 1", NO_VALUE),
        ("not [0, 1][n] = 1", NO_VALUE),
        ("exists k {k < 2 and [0, 1][k] = n}", VALID),
        ("exists k {[0, 1][k] = n}", NO_VALUE),
    ] {
        assert_eq!(bench.define(&format!("F(n) := {{ 0 if {condition} | }}")), verdict, "{condition}");
    }
}

#[test]
fn each_option_has_a_meaning_where_its_qualifiers_lead() {
    let mut bench = bench();
    bench.declare_family("Later(n)");
    bench.expect_families(&[
        ("Box(G) := { G | }", VALID),
        ("F(n) := { Int(n - 1) for k < n | }", VALID),
        ("F(n) := { Int(n - 2) for k < n | }", NO_VALUE),
        ("F(n) := { | Int(n - 2) if n > 0 }", NO_VALUE),
        ("F(n) := { 0 for k < n - 5 | }", VALID),
        ("F(n) := { 0 for k < n div 0 | }", NO_VALUE),
        ("F(n) := { Int(k) for k in [n, 1] | }", VALID),
        ("F(n) := { Int(k) for k in [1, n - 1] | }", NO_VALUE),
        ("F(n) := { Int(k) for k in [1, n - 1] if 0 <= k | }", VALID),
        ("F(n) := { 0 for k in [n div 0] | }", NO_VALUE),
        ("F(n) := { x for x in left Int(n - 1) | }", NO_VALUE),
        ("F(n) := { Box(Int(n - 1)) | }", NO_VALUE),
        ("F(n) := { 0 + -{ | Int(n - 1) } | }", NO_VALUE),
        ("F(n) := { -Int(n - 1) | }", NO_VALUE),
        ("F(n) := { Int(k) | 0 for k < n }", ILL_FORMED),
        ("F(n) := { 0 for k < k | }", ILL_FORMED),
        ("F(n) := { n for n < 1 | }", ILL_FORMED),
        ("F(n) := { Int(n) for n in left 1 | }", ILL_FORMED),
        ("F(n) := { on | }", LOOP_OR_ATOM),
        ("F(n) := { Later(n) | }", Err(NotAccepted)),
    ]);
}

#[test]
fn a_family_ends() {
    bench().expect_families(&[
        ("F(n) := { F(k) for k < n | } decreasing (n)", VALID),
        ("F(n) := { F(k) for k < n + 1 | } decreasing (n)", Err(NotSmaller)),
        ("F(n) := { F(k) for k < n | }", Err(NotSmaller)),
        ("F(n) := { | 1 + -{ Int(0), F(n) | } } decreasing (n)", Err(NotSmaller)),
        ("F(n) := { F(n - k) for k in [1, 0] if k <= n | } decreasing (n)", Err(NotSmaller)),
        ("F(G) := { F(x) for x in left G | F(y) for y in right G } decreasing (G)", VALID),
        ("F(G) := { F(x) for x in left (G + G) | } decreasing (G)", Err(NotSmaller)),
        ("F(G, H) := { F(x, H) for x in left H | } decreasing (G)", Err(NotSmaller)),
        ("F(n, G) := { F(n - 1, F(n - 1, G)) if n > 0 | } decreasing (n)", VALID),
        ("F(n, G) := { F(n - 1, F(n, G)) if n > 0 | } decreasing (n)", Err(NotSmaller)),
        ("F(n) := { x if n > 0 for x in left F(n - 1) | } decreasing (n)", Err(NotAccepted)),
        ("A(n) := { B(n) | } decreasing (n, 1); B(n) := { | A(k) for k < n } decreasing (n, 0)", VALID),
        ("A(n) := { B(n) | } decreasing (n, 1); B(n) := { | A(n) } decreasing (n, 0)", Err(NotSmaller)),
    ]);
}

#[test]
fn a_family_keeps_its_first_definition() {
    let mut bench = bench();
    let family = bench.declare_family("F()");
    let define = |bodies: &[&str]| {
        let group: Vec<_> = bodies.iter().map(|body| (family, bench.family_definition(body))).collect();
        bench.kernel.define_families(&group)
    };
    assert_eq!(define(&["{ F() | } decreasing (1)", "{ | } decreasing (0)"]), Err(NotSmaller));
    assert_eq!((define(&["{ 0 | }", "{ | 0 }"]), define(&["{ F() | F() }"])), (VALID, VALID));
    assert_eq!(bench.games().same(bench.game("F()"), bench.game("1")), Ok(true));
}

#[test]
fn only_the_recurrences_of_the_integers_and_the_nimbers_make_literals() {
    let mut bench = bench();
    for (sides, literals) in [
        ("F(n - 1) if n != 0 |", Some(Literals::Integers)),
        ("F(n - 1) if n > 1 |", None),
        ("| F(n - 1) if n > 0", None),
        ("F(n - 1) if n > 0 | 0 if n = 9", None),
        ("F(n - 1) if n > 0 and exists k {k * n = n} |", None),
        ("F(j) for j < n | F(j) for j < n", Some(Literals::Nimbers)),
        ("F(j) for j < n |", None),
        ("F(n - 1 - j) for j < n | F(j) for j < n", None),
    ] {
        bench.define(&format!("F(n) := {{ {sides} }} decreasing (n)")).unwrap();
        assert_eq!(bench.games().family(bench.families["F"]).literals(), literals, "{sides}");
    }
}
