//! How numbers, families and theorems are read, and what is said of the usual slips.

use crate::support::{accepts, check, codes, rejects, rendered};

const NIM: &str = "family Nim(n : nat) = { Nim(k) for k < n }\n";

/// Expects `number`, with k = 3 and n = 7, to be `value`.
#[track_caller]
fn is_worth(number: &str, value: u32) {
    accepts(&format!(
        "{NIM}number K(n) = n + 1\nfamily F(k : nat, n : nat) = {{ Nim({number}) if n > k | }}\nproof p : F(3, 7) -> {{*{value} | }} := 1"
    ));
}

#[test]
fn products_may_be_written_in_many_ways() {
    for product in
        ["2n", "2 n", "2*n", "2 * n", "2* n", "2 *n", "n*2", "n * 2", "2·n", "n·2", "2×n", "2(n)", "2*7", "2 * 7"]
    {
        is_worth(product, 14);
    }
    for product in ["k*k", "k * k", "k·k", "k × k", "(k)(k)", "3(k + 1) - k"] {
        is_worth(product, 9);
    }
    is_worth("2K(n)", 16);
    is_worth("2*3*k", 18);
    is_worth("k*2*k", 18);
    accepts(&format!("{NIM}number value(n) = n\nproof p : Nim(2value(3)) -> *6 := 1"));
}

#[test]
fn operators_bind_as_the_reference_says() {
    for (number, value) in [
        ("2n div 4", 3),
        ("n div 2*3", 9),
        ("n div 2 * 3", 9),
        ("n mod 4 div 2", 1),
        ("1 + n mod 4", 4),
        ("n - k - 1", 3),
        ("n xor k + 1", 3),
        ("k + 1 xor n", 3),
        ("[4, 5, 6][n mod 3] + 1", 6),
        ("if k < n then 1 else 2 + 3", 1),
        ("if k = 3 or k = 4 and n = 0 then 1 else 0", 1),
        ("if (k = 3 or k = 4) and n = 0 then 1 else 0", 0),
        ("if not k = 3 and n = 0 then 1 else 0", 0),
        ("if (k + 4) == n then 1 else 0", 1),
        ("if 0 < k <= 3 ≤ n then 1 else 0", 1),
        ("if 0 < n < k then 1 else 0", 0),
        ("if n >= 7 and n ≥ k and n > k and n != k and n ≠ 0 then 1 else 0", 1),
    ] {
        is_worth(number, value);
    }
}

#[test]
fn a_star_is_still_a_game_where_a_game_belongs() {
    accepts("family F(n : nat) = { 2*3, 2*, *2, * if n > 0 | } proof p : F(1) -> {2*3, 2*, *2, * | } := 1");
    accepts("theorem p<n : nat> : 2* -> 2* := calc 2* = 2* by 1");
}

#[test]
fn no_new_word_is_reserved() {
    let words =
        "number family theorem nat decreasing if then else for in choose where match with not and or div mod xor";
    for word in words.split(' ') {
        accepts(&format!("game {word} = 1\ngame G = {{{word},\n{word} | }} +\n{word} proof p : {word} -> {word} = 1"));
        accepts(&format!("game {word}(x) = x\ngame G = {word}(1) + {word} (-1)"));
        accepts(&format!("proof {word}<a> : a -> a = 1\nproof p : 1 -> 1 = {word}<1> ;\n{word}"));
        accepts(&format!("game {word} = 1 proof p : 1 = 1 := calc {word} = {word} by 1 =\n{word} by 1"));
    }
    accepts(
        "number mod(number) = number mod 2 number div = 4 family F(theorem : nat) = { 0 if theorem mod 2 = mod(div) }",
    );
}

#[test]
fn layout_is_free() {
    let text = format!(
        "{NIM} number K(a) = if a = 0 then a else a div 2 \
         theorem differ<m : nat, n : nat> if m > n or n > m : Nim(m) ~> Nim(n) decreasing m , n := \
           if m < n then choose a , b where a = m and b = a in σ<Nim(b)>·1 else π<Nim(n)>·1 \
         theorem same<G>(f : 0 ~> G) : 0 ~> G = match f with [ σ<x>·g => σ<x>·g ] \
         theorem again : Nim(1) ~> 0 := differ<1, 0> \
         family F = {{ 0 | }} proof p : *2 ~> *3 := differ<2, 3>"
    );
    for gap in [" ", "\n"] {
        accepts(&text.split_whitespace().collect::<Vec<_>>().join(gap));
    }
}

#[test]
fn a_comparison_in_a_calculation_is_no_bracket() {
    accepts(&format!(
        "{NIM}theorem same<n : nat> : Nim(n) = Nim(n) := 1
         theorem p<n : nat> : Nim(n) = Nim(n) :=
           if n > 9 then calc Nim(n) = Nim(n) by same<if n < 2 then n else n>
           else if n < 3 then 1 else (1 : Nim(n) = Nim(n))"
    ));
}

#[test]
fn cases_stand_only_in_a_theorem() {
    for term in ["if 0 < 1 then 1 else 1", "choose a where a = 1 in 1", "[ _ => match f with [ ] ]"] {
        rejects(&format!("proof p : 0 -> 0 := {term}"), "E0010");
    }
}

#[test]
fn a_broken_statement_keeps_its_name_and_spares_the_next() {
    for (broken, user) in [
        ("number K(n) = (n +", "family F(n : nat) = { 0 if K(n) > 0 }"),
        ("family G(n : nat) = { G(k) for", "theorem p<n : nat> : G(n) -> G(n) := 1"),
        ("theorem t<n : nat> : 0 -> 0 := [ if n >", "theorem p : 0 -> 0 := t<1>"),
    ] {
        for gap in [" ", "\n"] {
            let report = check(&format!("{broken}{gap}{user}"));
            let errors: Vec<_> =
                codes(&report).into_iter().filter(|code| code.starts_with("E0") && *code < "E05").collect();
            assert_eq!(errors, ["E0004"], "{}", rendered(&report));
        }
    }
}

#[test]
fn the_advice_on_a_slip_mends_it() {
    for text in [
        "number H(n) = n / 2",
        "number H(n) = (n+1)/2",
        "number H(n) =\n  n % 2",
        "number N = 8 game G = nim(N / 2)",
        "number H(n) = if n > 0 && n < 5 then 1 else 0",
        "number H(n) = if n = 0 || n = 5 then 1 else 0",
        "number H(n) = if !(n = 0) then 1 else 0",
        "number H(n) = if n <> 0 then 1 else 0",
        "family F(n : int) = { F(k) for k < n }",
        "family F(n : Nat) = { F(k) for k < n }",
        "family F(G : game) = { G }",
        "family F<n : nat> = { F(k) for k < n }",
        "family F(n : nat) = { F(k) for k in 0..n }",
        "family F(n : nat) = { F(k) for k in range(n) }",
        "family F(n : nat) = { F(n - k) for k = 1 to n }",
        "family F(n : nat) = { F(n - k) for k in [1..n] | }",
        "family F(n : nat) = { F(n - k) for 1 <= k <= n }",
        "family F(n : nat) = { F(k) + F(j) for k < n, j < n }",
        "family F(n : nat) = { F(k) | k < n }",
        "rec family F(n : nat) = { F(k) for k < n }",
        "game F(n : nat) = { F(k) for k < n }",
        "proof p<n : nat> : 0 -> 0 := 1",
        "lemma p<n : nat> : 0 -> 0 := 1",
        "theorem p : 1 -> 1 := [ <_> => σ<0>·1 | ]",
        "theorem p(n : nat) : 0 -> 0 := 1",
        "theorem p<n : nat> where n > 0 : 0 -> 0 := 1",
    ] {
        let report = check(text);
        let help = report.diagnostics[0].notes.iter().find_map(|note| note.strip_prefix("help: "));
        let fixed = match help.unwrap_or_default().split('`').collect::<Vec<_>>()[..] {
            ["write ", new, " in place of ", old, ""] => text.replacen(old, new, 1),
            ["delete ", old, ""] => text.replacen(old, "", 1),
            _ => panic!("there is no edit in\n{}", rendered(&report)),
        };
        accepts(&fixed);
    }
}

#[test]
fn other_slips_are_named() {
    for (text, words) in [
        ("number H(n) = n ^ 2", "numbers have no powers"),
        ("number H(n) = 2^n", "numbers have no powers"),
        ("number H(n) = if n then 1 else 0", "a condition compares numbers"),
        ("number H(n) = if n -> 0 then 1 else 0", "this compares games"),
        ("number H(n) = if n > 0 then 1", "every `if` has an `else`"),
        ("number H(n) = [1, 2]", "a table is followed by its index"),
        ("number H(n) = 1 + if n > 0 then 1 else 0", "in parentheses"),
        ("number H(n) = if 0 < (if 0 < n < 2 then 0 else 1) < 2 then 0 else 1", "in the middle of another"),
        ("number H(n) = n mod )", "expected a number, found `)`"),
        ("family F(n : nat) = F(k) for k < n", "`for` follows an option in braces"),
        ("family F(n : nat) = { F(k) for k < n", "`{` is never closed"),
        ("theorem p : forall n, 0 -> 0 := 1", "needs no quantifier"),
        ("theorem p<n : nat> : 0 -> 0 if n > 0 := 1", "condition comes before its claim"),
        ("theorem p<n : nat> : 0 -> 0 := [ <x> => if n > 0 then 1 | ]", "every `if` has an `else`"),
        ("theorem p<n : nat> : 0 -> 0 := match f with σ<x>·g => g", "match c with ["),
        ("theorm p<n : nat> : 0 -> 0 := 1", "did you mean `theorem`?"),
    ] {
        let said = rendered(&check(text));
        assert!(said.contains(words), "{said}");
    }
}
