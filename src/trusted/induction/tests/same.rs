//! When two shapes are known to be the same form.

use super::*;

/// Each pair is known to be the same form exactly where its condition holds.
#[track_caller]
fn expect_same(cases: &[(&str, &str, &str)]) {
    let mut bench = bench();
    bench.expect_families(&[
        ("Count(n) := { Count(n - 1) if n != 0 | } decreasing (n)", VALID),
        ("Other(n) := { Other(n - 1) if n > 0 | 0 } decreasing (n)", VALID),
        ("Pair(G, n) := { G | Twos(n) }", VALID),
        ("Box(G) := { G | }", VALID),
    ]);
    for &(a, b, condition) in cases {
        let condition = match condition {
            "always" | "never" => Formula::constant(condition == "always"),
            _ => Reader::read(&bench, condition, Reader::formula),
        };
        for (a, b) in [(a, b), (b, a)] {
            let same = bench.games().same_shapes(&bench.shape(a), &bench.shape(b)).unwrap();
            let entails = |a: &Formula, b| bench.kernel.arithmetic().entails(std::slice::from_ref(a), b);
            assert_eq!([entails(&same, &condition), entails(&condition, &same)], [Ok(true); 2], "{a} and {b}");
        }
    }
}

#[test]
fn members_of_families() {
    expect_same(&[
        ("Twos(m)", "Twos(n)", "m = n"),
        ("Twos(m)", "Other(n)", "never"),
        ("Twos(m)", "Int(n)", "never"),
        ("Count(m)", "Int(n)", "m = n"),
        ("Nim(m)", "Int(n)", "never"),
        ("Pair(Twos(m), n)", "Pair(Twos(1), 2)", "m = 1 and n = 2"),
        ("Pair(G, n)", "Pair(H, n)", "never"),
        ("-Twos(m)", "-Twos(n)", "m = n"),
        ("-Twos(m)", "Twos(m)", "never"),
        ("-G", "G", "never"),
        ("G", "Twos(n)", "never"),
    ]);
}

#[test]
fn games_without_variables() {
    expect_same(&[
        ("1 + 1", "{ 1, 1 | }", "always"),
        ("1 + 1", "2", "never"),
        ("Nim(0)", "Twos(0)", "always"),
        ("Int(n)", "100", "n = 100"),
        ("-Int(n)", "-100", "n = 100"),
        ("Nim(n)", "*100", "n = 100"),
        ("Nim(n)", "0", "n = 0"),
        ("Int(n)", "*1", "never"),
        ("Nim(n)", "1", "never"),
        ("Twos(n)", "0", "n = 0"),
        ("Twos(n)", "{ 0, 0 | }", "n = 1"),
        ("Nim(4294967296)", "Nim(n)", "n = 4294967296"),
        ("Twos(0 - 1)", "Twos(n)", "never"),
    ]);
}

#[test]
fn sums_are_compared_part_by_part_but_for_zeros() {
    expect_same(&[
        ("G + H", "H + G", "never"),
        ("G + 0 + H", "0 + G + H", "always"),
        ("G + 0", "G", "always"),
        ("G + Twos(0)", "G", "always"),
        ("G + 1", "G", "never"),
        ("G - 1", "G", "never"),
        ("G + H", "G", "never"),
        ("Twos(m) + Twos(n)", "Twos(1) + Twos(2)", "m = 1 and n = 2"),
        ("Twos(m) + Twos(n)", "Twos(3)", "{m = 3 and n = 0} or {m = 0 and n = 3}"),
        ("Nim(m) + G - Int(n)", "G", "m = 0 and n = 0"),
        ("G + { 0 for k in [m, n] if k > 1 | }", "G", "m <= 1 and n <= 1"),
        ("G + { 0 for k < n if k > 1 | }", "G", "n <= 2"),
        ("G + { | x for x in left H if n > 1 }", "G", "n <= 1"),
    ]);
}

#[test]
fn braces_are_compared_clause_by_clause() {
    expect_same(&[
        ("{ Twos(m) | Twos(n) }", "{ Twos(1) | Twos(2) }", "m = 1 and n = 2"),
        ("{ G | Twos(m) }", "Pair(G, n)", "m = n"),
        ("{ G, H | }", "{ H, G | }", "never"),
        ("{ G if m > 0, H | }", "{ H | }", "m = 0"),
        ("{ G if m > 0 | }", "{ G if n > 0 | }", "{m > 0 and n > 0} or {m = 0 and n = 0}"),
        ("{ G if m > 0 if n > 0 | }", "{ H if m > 0 and n > 0 | }", "m = 0 or n = 0"),
        ("{ G for j < m | }", "{ G for k < n | }", "m = n"),
        ("{ Twos(j) for j < n | }", "{ Twos(k mod 3) for k < n | }", "n <= 3"),
        ("{ G for j < n | }", "{ G | }", "never"),
        ("{ G for j in [m, 2] | }", "{ G for k in [1, n] | }", "m = 1 and n = 2"),
        ("{ Twos(j) for j in [m, n] | }", "{ Twos(3) for k in [m, n] | }", "m = 3 and n = 3"),
        ("{ G for j in [m, n] | }", "{ G for k in [m] | }", "never"),
        ("{ x for x in left G | y for y in right G }", "G", "always"),
        ("{ x for x in left G | }", "{ y for y in right G | }", "never"),
        ("{ x for x in left G | }", "{ y for y in left H | }", "never"),
        ("{ x for x in left G | }", "{ G for y in left G | }", "never"),
    ]);
}

#[test]
fn braces_are_followed_to_their_end_and_families_for_six_moves() {
    let nested = |depth, open: &str, inner: &str, close: &str| open.repeat(depth) + inner + &close.repeat(depth);
    let [braces, boxes] =
        [("{", "|}"), ("Box(", ")")].map(|(open, close)| move |depth, inner| nested(depth, open, inner, close));
    expect_same(&[
        (&braces(9, "Twos(m)"), &braces(9, "Twos(n)"), "m = n"),
        (&braces(6, "G"), &boxes(6, "G"), "always"),
        (&braces(7, "G"), &boxes(7, "G"), "never"),
    ]);
}
