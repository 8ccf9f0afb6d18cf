//! `number` and `family` statements, and their uses in ordinary statements and on the command line.

use cgtproof::{AnswerOptions, Convention, Engine, Input, Question, Status};
use fastrand::Rng;

use crate::support::{accepts, canon, check, codes, normal, rejects, rendered};

const NIM: &str = "family Nim(n : nat) = { Nim(k) for k < n }\n";
const INT: &str = "family Int(n : nat) = { Int(n - 1) if n > 0 | }\n";
const DIFFER: &str = "theorem differ<m : nat, n : nat> if m != n : Nim(m) ~> Nim(n) :=
  if m < n then σ<Nim(m)>·1 else π<Nim(n)>·1\n";

/// The canonical form of each game, with these definitions in scope.
#[track_caller]
fn values(definitions: &str, games: &[&str]) -> Vec<String> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("definitions.cgp");
    std::fs::write(&path, definitions).unwrap();
    let value = |game: &&str| {
        let answer = Engine::new().with(&path).answer(Question::Canon(game), &AnswerOptions::default());
        assert!(answer.diagnostics.is_empty(), "{definitions}\n{game}: {}", answer.diagnostics[0]);
        answer.result.unwrap()
    };
    games.iter().map(value).collect()
}

#[track_caller]
fn says(text: &str, code: &str, phrase: &str) {
    let message = rejects(text, code);
    assert!(message.contains(phrase), "{phrase:?} is not in\n{message}");
}

#[test]
fn a_number_out_of_range_is_shown_at_its_least_values() {
    says("family F(n : nat) = { F(n - 1) | }", "E1001", "at n = 0, `n - 1` is -1");
    says("family F(n : nat) = { F(n - k) for k in [1, 2] if n > 0 }", "E1001", "at n = 1, k = 2, `n - k` is -1");
    says("family F(n : nat) = { F(n*n - 2) if n < 2 }", "E1001", "at n = 0, `n*n - 2` is -2");
    says("number K(n) = if n > 9 then (20 - n) xor 1 else 0", "E1001", "at n = 21");
    says("number K(n) = [1, 2, 3][n]", "E1002", "at n = 3");
    says("number K(n) = if [1, 0][n] = 1 and n < 2 then 1 else 0", "E1002", "at n = 2");
    says("game g = { 0 for k < 3 if [1, 0][k] = 1 }", "E1002", "at k = 2");
    accepts("number K(n) = if n < 2 and [1, 0][n] = 1 or n < 3 or (n - 3) mod 2 = 0 then 1 else 0");
    accepts("number K(n) = if n < 2 then [0, (n - 1) div 2][n] else 0");
}

#[test]
fn each_slip_has_one_message() {
    for (text, code, phrase) in [
        ("number K(n, m) = n mod m", "E1003", "must be a constant"),
        ("number K(n) = n div (1 - 1)", "E1003", "this is 0"),
        ("number K(n) = if n = 0 then 0 else K(n - 1)", "E1008", "no recursion"),
        ("number N = 5  game g = {N | 0}", "E1004", "`Int(N)`"),
        ("number N = 5  proof p : 0 -> 0 := N", "E0103", "is a number, not a proof"),
        ("game N = 5  number M = N", "E1004", "`number N = 5`"),
        ("family F(n) = { F(k) for k < n }", "E1004", "`n : nat`"),
        ("family F(n : nat) = { n - 1 if n > 0 | }", "E1004", "`Int(n - 1)`"),
        ("family F(n : nat) = { 2 * F(n - 1) if n > 0 | }", "E1004", "`G + G`"),
        ("family F(n : nat) = { nim(k) for k < n }", "E1006", "family Nim"),
        ("family F(n : nat) = { on | }", "E1005", "has a loop"),
        ("family F(G) = { G | }  game g = x{ F(x) | }", "E1005", "has a loop"),
        ("atom A  family F(n : nat) = { A | }", "E1005", "an atom"),
        ("family F(n : nat) = { F(n, 1) | }", "E0104", "takes 1 number"),
        ("family F(size : nat) = { F(k) for k < sise }", "E0101", "did you mean `size`"),
        ("family F(n : nat) = F(n) + 1", "E1008", "without a move"),
        ("family A(n : nat) = B(n)  family B(n : nat) = -A(n)", "E1008", "without a move"),
        ("family F(n : nat) = { x if n > 0 for x in left(F(n - 1)) }", "E1008", "not known yet"),
        ("game S(n) = { S(n - 1) | }", "E0101", "family S(n : nat)"),
        ("game K(x) = kayles(x)  family F(n : nat) = K(n)", "E1004", "define it with `family`"),
    ] {
        says(text, code, phrase);
    }
}

#[test]
fn a_measure_is_found_for_each_kind_of_cycle() {
    for text in [
        "family A(m : nat, n : nat) = { A(m - 1, 2n + 2) if m > 0, A(m, n - 1) if n > 0 | }",
        "family A(m : nat, n : nat) = { A(2m + 2, n - 1) if n > 0, A(m - 1, n) if m > 0 | }",
        "family A(m : nat, n : nat) = { A(n, m - 1) if m > 0 }",
        "family A(G, n : nat) = { A(x, n + 7) for x in left(G) | A(G, n - 1) if n > 0 }",
        "family A(n : nat) = { B(n) | }  family B(n : nat) = { | A(n - 1) if n > 0 }",
        "family A(n : nat) = { B(5n, n) | }  family B(k : nat, n : nat) = { B(k - 1, n) if k > 0 | A(n - 1) if n > 0 }",
        "family A(n : nat) decreasing 10 - n = { A(n + 1) if n < 10 | }",
        "family A(m : nat, n : nat) decreasing m, 3 - n = { A(m, n + 1) if n < 3 | A(m - 1, 0) if m > 0 }",
        "family A(n : nat) = { A(n - k*k) for k <= n if k > 0 and k*k <= n }",
    ] {
        accepts(text);
    }
}

#[test]
fn a_cycle_that_need_not_end_is_blamed_on_its_use() {
    says("family F(n : nat) = { F(n - 1) if n > 0, F(n + 1) if n = 7 }", "E1007", "at n = 7, `n` goes from 7 to 8");
    says("family F(n : nat) = { F(k) for k <= n }", "E1007", "`n` stays 0");
    says("family A(n : nat) = { B(n) | }  family B(n : nat) = { | A(n) }", "E1007", "leads back to `A`");
    says(
        "family F(m : nat, n : nat) = { F(m - 1, n + 1) if m > 0, F(m + 1, n - 1) if n > 0 }",
        "E1007",
        "no one measure",
    );
    says("family F(n : nat) decreasing 5 - n = { F(n + 1) if n < 10 }", "E1007", "from 0 to -1");
    says("family F(G) = { F(x + G) for x in left(G) | }", "E1007", "no game");
    says("family F = { F | }", "E1007", "nothing is known to fall");
}

#[test]
fn a_statement_waits_for_what_it_uses_and_sees_no_more() {
    let (even, odd) =
        ("family E(n : nat) = { O(n - 1) if n > 0 | }\n", "family O(n : nat) = { | E(n - 1) if n > 0 }\n");
    accepts(&format!("{even}game g = E(1)\nproof p : g -> 1 := 1\n{odd}"));
    says(&format!("{even}game g = E(1) + h\ngame h = 0\n{odd}"), "E0101", "used before it is defined");
    says(&format!("{even}game g = E(1)\nfamily O(n : nat) = {{ g | }}"), "E0101", "`E` cannot be used here");
    let early = "theorem early<n : nat> : Nim(n) ~> Nim(n + 1) := differ<n, n + 1>\n";
    accepts(&format!("{NIM}{early}proof p : *6 ~> *7 := early<2*3>\n{DIFFER}"));
    assert_eq!(codes(&check(&format!("{even}family O(n : nat) = {{ | "))).len(), 1);
}

#[test]
fn arithmetic_stands_wherever_a_number_belongs() {
    let definitions = format!(
        "{NIM}{INT}number K(n) = if n < 2 then n else [1, 2, 4][n mod 3]
         game F(n) = Nim(2n + 1)  game Below(n) = {{ -5, Int(k) for k < n | }}  game Row(n) = kayles(n + 1)"
    );
    let games = ["Nim(K(7))", "{Nim(k) for k < 5}", "F(3)", "Below(4)", "Row(2)", "nim(5 xor 3, min(4, 9))"];
    assert_eq!(values(&definitions, &games), ["*2", "*5", "*7", "4", "*3", "*2"]);
    assert_eq!(values("", &["octal(\"0.07\", 3*4 - 1)", "nim(2*3)"]), [&canon("octal(\"0.07\", 11)"), "*6"]);
    accepts(&format!("{NIM}proof lemma<G> : {{ G, Nim(k) for k < 2 | }} + Nim(2*1) -> {{ G, 0, * | }} + *2 := 1"));
    says(&format!("{NIM}game F(n) = Nim(n - 1)  game g = F(0)"), "E1001", "`Nim` is given -1");
    normal(&format!("{definitions}\nproof p : F(1) + Below(2) -> Nim(3) + {{ -5, 0, 1 | }} := 1"));
}

#[test]
fn a_ruleset_still_takes_any_game_that_is_an_integer() {
    for argument in ["{1|}", "2*0", "0 + 2*0", "-(-2)", "canonical(1 + 1)", "0 + {1|}", "(2)", "4/2", "4/2 - *0"] {
        assert_eq!(canon(&format!("nim({argument})")), "*2", "{argument}");
    }
}

#[test]
fn a_family_is_an_ordinary_game_under_any_convention() {
    for convention in [Convention::Normal, Convention::Misere, Convention::Dicot, Convention::DeadEnding] {
        let text = "family Take(n : nat) = { Take(n - k) for k in [1, 2] if k <= n }  proof p : Take(2) -> {*, 0} := 1";
        let report = Engine::new().convention(convention).check(&Input::text("test.cgp", text));
        assert_eq!(report.status, Status::Valid, "{}", rendered(&report));
    }
}

#[test]
fn what_abbreviates_a_shape_is_written_out() {
    let definitions = format!(
        "{INT}game Threat(x) = {{ x | 0 }}
         family Pair(n : nat) = Int(n) + Int(n)
         family Mixed(n : nat) = {{ Threat(Pair(n)) | Tiny(Int(n)), Miny(Int(n)) ± Int(n) || -1 }}
         family Tail(n : nat) = {{ Tail(n - 1) if n > 0 | }} + 1
         family Cases(n : nat) = if n = 0 then * else {{ Cases(n - 1) | if n = 1 then 0 else -1 }}"
    );
    let expected = ["{{4 | 0} | Tiny(2), Miny(2) ± 2 || -1}", "{{1 |} + 1 |} + 1", "{{* | 0} | -1}"].map(canon);
    assert_eq!(values(&definitions, &["Mixed(2)", "Tail(2)", "Cases(2)"]), expected);
}

#[test]
fn long_definitions_work_and_deep_ones_stop() {
    let terms = vec!["n"; 2000].join(" + ");
    let cases: String = (0..100).map(|n| format!("if n = {n} then {} else ", 2 * n)).collect();
    let definitions = format!("{NIM}number Sum(n) = {terms}\nnumber Cases(n) = {cases}(n - 100) div 2");
    assert_eq!(values(&definitions, &["Nim(Sum(2))", "Nim(Cases(99))", "Nim(Cases(104))"]), ["*4000", "*198", "*2"]);
    let chain: String = (1..500).map(|k| format!("number f{k}(n) = f{}(n)\n", k - 1)).collect();
    let doubling: String = (1..40).map(|k| format!("game D{k}(x) = D{0}(D{0}(x))\n", k - 1)).collect();
    for text in [
        format!("number f0(n) = n\n{chain}"),
        format!("game D0(x) = {{x | x}}\n{doubling}family F(G) = D39(G)"),
        format!("family F(G) = {}G{}", "{".repeat(5000), "|}".repeat(5000)),
    ] {
        let report = check(&text);
        assert_eq!((report.status, codes(&report)), (Status::Incomplete, vec!["E0502"]));
    }
}

#[test]
fn large_families_have_their_known_values() {
    let definitions = "family Take(n : nat) = { Take(n - k) for k in [1, 2] if k <= n }
        family Near(n : nat) = { Near(k) for k < n if n - k <= 3 }
        family Kayles(n : nat) = { Kayles(a) + Kayles(n - 1 - a) for a < n, Kayles(a) + Kayles(n - 2 - a) for a < n - 1 }
        family Queen(a : nat, b : nat) =
          { Queen(k, b) for k < a, Queen(a, k) for k < b, Queen(a - k - 1, b - k - 1) for k < min(a, b) }
        family Halve(n : nat) = { Halve(n div 2) if n > 0 | }";
    let games = [
        "Take(100000)",
        "Near(20003)",
        "Kayles(300)",
        "Queen(21, 34) + Queen(16, 26)",
        "Halve(1000000000000000000000)",
    ];
    assert_eq!(values(definitions, &games), ["*", "*3", &canon("kayles(300)"), "0", "70"]);
}

/// One clause of a family `F(n, m)`, with `$` where a further argument may go.
fn random_clause(rng: &mut Rng) -> String {
    let mut pick = |choices: &[&'static str]| choices[rng.usize(..choices.len())];
    let number =
        ["k", "j", "n", "m", "3", "2k", "k*k", "k*j", "n - k", "k*m + j", "k div 2", "k mod 3", "min(j, 4 - k)"];
    let mut condition = || {
        let comparison = format!("{} {} {}", pick(&number), pick(&["<", "<=", "=", "!=", ">"]), pick(&number));
        format!("{}{comparison}", pick(&["", "", "not "]))
    };
    let conditions = [condition(), condition()];
    let option = pick(&["F(k, m$)", "F(k, 1$) + F(n - k - 1, m$)", "-F(k, m$)", "{ F(k, 0$) | * }", "1/2", "Nim(k)"]);
    let inner = pick(&["for j < 3", "for j <= k", "for j in [-1, m]"]);
    let loops = if pick(&["outer", "inner"]) == "outer" || inner.contains('k') {
        format!("for k < n {inner}")
    } else {
        format!("{inner} for k < n")
    };
    format!("{option} {loops} if {}", conditions.join(pick(&[" and ", " and ", " or "])))
}

/// A family that also takes a game is evaluated as a form, by the kernel's own account of its options.
#[test]
fn tables_of_values_agree_with_forms() {
    let mut rng = Rng::with_seed(15);
    for _ in 0..150 {
        let left = format!("{}, {}", random_clause(&mut rng), random_clause(&mut rng));
        let body = if rng.bool() { left } else { format!("{left} | {}", random_clause(&mut rng)) };
        let quick = format!("{NIM}family F(n : nat, m : nat) = {{ {} }}", body.replace('$', ""));
        let slow = format!("{NIM}family F(n : nat, m : nat, G) = {{ {} }}", body.replace('$', ", G"));
        assert_eq!(values(&quick, &["F(4, 2)"]), values(&slow, &["F(4, 2, 0)"]), "{quick}");
    }
}
