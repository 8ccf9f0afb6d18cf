//! The rules that name no other proof.

use super::*;

#[test]
fn the_copycat_needs_one_form_and_an_arrow() {
    bench().expect(&[
        ("t(G) : G -> G := id", VALID),
        ("t(G) : G ~> G := id", Err(WrongKind)),
        ("t(G, H) : G -> H := id", Err(Differ)),
        ("t(m, n) if m = n : Twos(m) -> Twos(n) := id", VALID),
        ("t(m, n) if m <= n : Twos(m) -> Twos(n) := id", Err(Differ)),
    ]);
}

#[test]
fn a_move_is_an_option_of_its_owner_in_the_right_game() {
    bench().expect(&[
        ("t(n) if n > 0 : Int(n - 1) ~> Int(n) := sigma Int(n - 1) id", VALID),
        ("t(n) if n > 0 : Int(n - 1) -> Int(n) := sigma Int(n - 1) id", Err(WrongKind)),
        ("t(n) if n > 0 : Int(n) ~> Int(n - 1) := pi Int(n - 1) id", Err(NotAnOption)),
        ("t(n) if n > 0 : -Int(n) ~> -Int(n - 1) := pi -Int(n - 1) id", VALID),
        ("t(n) if n > 0 : -Int(n - 1) ~> -Int(n) := pi -Int(n - 1) id", Err(NotAnOption)),
        ("t(n) if n > 0 : 0 ~> Int(n) := sigma Int(n - 1) id", Err(Differ)),
        ("t(m, n) if m < n : Nim(m) ~> Nim(n) := sigma Nim(m) id", VALID),
        ("t(m, n) if m <= n : Nim(m) ~> Nim(n) := sigma Nim(m) id", Err(NotAnOption)),
        ("t(n) : 0 ~> {0 if n > 0 |} := sigma 0 id", Err(NotAnOption)),
        ("t(n) : 0 ~> {0 if n > 0, 0 if n = 0 |} := sigma 0 id", VALID),
        ("t(n) : 0 ~> Int(n) := sigma Int(n - 1) id", NO_VALUE),
    ]);
}

#[test]
fn a_move_in_a_variable_is_known_to_be_that_players_option_of_that_variable() {
    bench().expect(&[
        ("t(G) : G -> G := [ x for x in left G => sigma x id | y for y in right G => pi y id ]", VALID),
        ("t(G) : G -> G := [ x for x in left G => pi x id | y for y in right G => pi y id ]", Err(NotAnOption)),
        ("t(G, H) : G -> {x for x in left H |} := [ x for x in left G => sigma x id | ]", Err(NotAnOption)),
        ("t(G) : G -> {x for x in left G |} := [ x for x in left G => sigma x id | ]", VALID),
        ("t(G) : G -> {x for x in right G |} := [ x for x in left G => sigma x id | ]", Err(NotAnOption)),
        ("t(G) : 0 ~> {0 for x in left G |} := sigma 0 id", Err(NotAnOption)),
    ]);
}

#[test]
fn a_dituple_answers_exactly_the_clauses_of_its_goal() {
    let with = |reply: &str| format!("t(n) : {{Twos(k) for k < n |}} -> {{Twos(k) for k < n + 1 |}} := [ {reply} | ]");
    bench().expect(&[
        (&with("Twos(j) for j < n => sigma Twos(j) id"), VALID),
        (&with("Twos(j) for j < n => sigma Twos(j) id").replace("->", "~>"), Err(WrongKind)),
        (&with("Twos(j) for j < n => id"), Err(WrongKind)),
        (&with(""), Err(WrongClauses)),
        (&with("Twos(j) for j < n => sigma Twos(j) id, 0 => impossible"), Err(WrongClauses)),
        (&with("Twos(j) for j < n - 1 => sigma Twos(j) id"), Err(WrongClauses)),
        (&with("Twos(j) for j < n if j > 0 => sigma Twos(j) id"), Err(WrongClauses)),
        (&with("Twos(0) for j < n => sigma Twos(0) id"), Err(WrongClauses)),
        (&with("Twos(j) for j in [0] => sigma Twos(j) id"), Err(WrongClauses)),
        (&with("Twos(j) for j < n if j - 1 div 0 = 0 or 0 = 0 => sigma Twos(j) id"), NO_VALUE),
        ("t() : 0 -> -1 := [ | ]", Err(WrongClauses)),
        ("t() : 1 -> 0 := [ | 0 => impossible ]", Err(WrongClauses)),
        ("t() : -1 -> -1 := [ | 0 => pi 0 id ]", VALID),
    ]);
}

#[test]
fn a_bound_variable_captures_nothing_and_its_facts_stay_in_its_reply() {
    bench().expect(&[
        // The inner `n` hides the parameter, and is not below itself.
        ("t(n) : {0 for k < n |} -> 0 := [ 0 for n < n => impossible | ]", Err(Reachable)),
        ("t(n) : {0 for k < n |} -> {0 if n > 0 |} := [ 0 for n < n => sigma 0 id | ]", VALID),
        ("t(n) : {0 if n < 0, 0 |} -> 0 := [ 0 if n < 0 => impossible, 0 => impossible | ]", Err(Reachable)),
        ("t(n) : {0 if n < 0 |} -> 0 := [ 0 if n < 0 => impossible | ]", VALID),
        ("t(n) : {0 for k < n, 0 |} -> 1 := [ 0 for k < n => sigma 0 id, 0 => sigma Int(k) id | ]", ILL_FORMED),
        ("t(n) if exists n {n > 0} : 0 ~> {0 if n > 0 |} := sigma 0 id", Err(NotAnOption)),
        ("t(n, n) if n > 0 : 0 ~> {0 if n > 0 |} := sigma 0 id", VALID),
    ]);
}

#[test]
fn a_cut_has_at_most_one_cross_arrow_and_an_ordinary_middle() {
    let with = |claim: &str, proof: &str| format!("t(G, H, K) (G -> H, H -> K, G ~> H, H ~> K) : {claim} := {proof}");
    bench().expect(&[
        (&with("G -> K", "(hypothesis 0 -> H -> hypothesis 1)"), VALID),
        (&with("G ~> K", "(hypothesis 2 ~> H -> hypothesis 1)"), VALID),
        (&with("G ~> K", "(hypothesis 0 -> H ~> hypothesis 3)"), VALID),
        (&with("G ~> K", "(hypothesis 2 ~> H ~> hypothesis 3)"), Err(WrongKind)),
        (&with("G ~> K", "(hypothesis 0 -> H -> hypothesis 1)"), Err(WrongKind)),
        (&with("G -> K", "(hypothesis 2 -> H -> hypothesis 1)"), Err(WrongKind)),
        (&with("G -> K", "(hypothesis 0 -> G -> hypothesis 1)"), Err(Differ)),
        (&with("G -> K", "(hypothesis 0 -> H -> id)"), Err(Differ)),
        (&with("G -> K", "(id -> H -> hypothesis 1)"), Err(Differ)),
        (&with("G -> K", "hypothesis 1"), Err(Differ)),
        (&with("G -> K", "hypothesis 4"), Err(NotAccepted)),
        (&with("G -> K", "(id -> on -> id)"), LOOP_OR_ATOM),
        (&with("G -> K", "(id -> {G | atom} -> id)"), LOOP_OR_ATOM),
    ]);
}

#[test]
fn sums_negatives_and_copying_strategies_prove_just_their_own_sequents() {
    let with = |claim: &str, proof: &str| format!("t(G, H, K) (G -> H, H ~> K) : {claim} := {proof}");
    bench().expect(&[
        (&with("G + K -> H + K", "sum(hypothesis 0 : G -> H, id : K -> K)"), VALID),
        (&with("G + K -> K + H", "sum(hypothesis 0 : G -> H, id : K -> K)"), Err(Differ)),
        (&with("K + G -> H + K", "sum(hypothesis 0 : G -> H, id : K -> K)"), Err(Differ)),
        (&with("G + K -> H + K", "sum(id : G -> H, id : K -> K)"), Err(Differ)),
        (&with("K + G -> K + H", "sum(id : K -> K, id : G -> H)"), Err(Differ)),
        (&with("G + H ~> H + K", "sum(hypothesis 0 : G -> H, hypothesis 1 : H ~> K)"), VALID),
        (&with("G + H -> H + K", "sum(hypothesis 0 : G -> H, hypothesis 1 : H ~> K)"), Err(WrongKind)),
        (&with("H + H ~> K + K", "sum(hypothesis 1 : H ~> K, hypothesis 1 : H ~> K)"), Err(WrongKind)),
        (&with("-H -> -G", "- hypothesis 0"), VALID),
        (&with("-K ~> -H", "- hypothesis 1"), VALID),
        (&with("-G -> -H", "- hypothesis 0"), Err(Differ)),
        (&with("G + H -> H + G", "swap G H"), VALID),
        (&with("G + H -> H + G", "swap H G"), Err(Differ)),
        (&with("G + H ~> H + G", "swap G H"), Err(WrongKind)),
        (&with("0 -> G + H - G - H", "unit (G + H)"), VALID),
        (&with("0 -> -G + G", "unit G"), Err(Differ)),
        (&with("-G + G -> 0", "counit G"), VALID),
        (&with("G - G -> 0", "counit G"), Err(Differ)),
        (&with("0 -> 0", "unit on"), LOOP_OR_ATOM),
    ]);
}

#[test]
fn each_case_knows_its_own_condition() {
    let with = |proof: &str| format!("t(m, n) if m != n : Nim(m) ~> Nim(n) := {proof}");
    bench().expect(&[
        (&with("if m < n then sigma Nim(m) id else pi Nim(n) id"), VALID),
        (&with("if m < n then sigma Nim(m) id else sigma Nim(m) id"), Err(NotAnOption)),
        (&with("if m < n then pi Nim(n) id else pi Nim(n) id"), Err(NotAnOption)),
        (&with("if m < n then sigma Nim(m) id else if m = n then impossible else pi Nim(n) id"), VALID),
        (&with("if m < n then sigma Nim(m) id else impossible"), Err(Reachable)),
        (&with("if (m - n) div 1 < 0 then sigma Nim(m) id else pi Nim(n) id"), NO_VALUE),
    ]);
}

#[test]
fn what_is_chosen_exists_and_only_its_condition_is_known_of_it() {
    let with = |choice: &str| format!("t(n) if n > 0 : 0 ~> {{0 if n > 0 |}} := choose {choice} in sigma 0 id");
    bench().expect(&[
        (&with("k where k + 1 = n"), VALID),
        (&with("k where k + 2 = n"), Err(NothingToChoose)),
        (&with("j, k where j < k and k <= n"), VALID),
        (&with("j, k where j < k and k < n"), Err(NothingToChoose)),
        (&with("n where n = 0"), VALID),
        (&with("k where (k - 1) div 1 = 0"), NO_VALUE),
        ("t(n) : 0 ~> Nim(n + 1) := choose k where k = 0 in sigma Nim(k) id", VALID),
        ("t(n) : 0 ~> Nim(n + 1) := choose k where k <= n in sigma Nim(k) id", Err(Differ)),
    ]);
}

#[test]
fn a_match_has_a_branch_for_each_first_move_which_knows_the_rest() {
    let with = |subject: &str, left: &str, right: &str| {
        format!("t(G, H) (G ~> H, G -> H) : G ~> H := match {subject} [ {left} | {right} ]")
    };
    let (subject, left) = ("hypothesis 0 : G ~> H", "x for x in left H => sigma x hypothesis 2");
    let right = "y for y in right G => pi y hypothesis 2";
    bench().expect(&[
        (&with(subject, left, right), VALID),
        (&with(subject, left, ""), Err(WrongClauses)),
        (&with(subject, "", right), Err(WrongClauses)),
        (&with(subject, "x for x in left G => impossible", right), Err(WrongClauses)),
        (&with(subject, "x for x in right H => impossible", right), Err(WrongClauses)),
        (&with(subject, left, "y for y in right G => pi y hypothesis 3"), Err(NotAccepted)),
        (&with(subject, "x for x in left H => sigma x id", right), Err(Differ)),
        (&with("hypothesis 1 : G -> H", left, right), Err(WrongKind)),
        (&with("hypothesis 1 : G ~> H", left, right), Err(WrongKind)),
        ("t() (0 ~> 0) : 1 -> 0 := match hypothesis 0 : 0 ~> 0 [ | ]", VALID),
        ("t() : 1 -> 0 := match hypothesis 0 : 0 ~> 0 [ | ]", Err(NotAccepted)),
    ]);
}

#[test]
fn a_statement_has_a_meaning_wherever_its_condition_holds() {
    let mut bench = bench();
    bench.declare_family("Later(n)");
    bench.expect(&[
        ("t(n) if n > 0 : Int(n - 1) -> Int(n - 1) := id", VALID),
        ("t(n) : Int(n - 1) -> 0 := id", NO_VALUE),
        ("t(n) : 0 -> Int(n - 1) := id", NO_VALUE),
        ("t(n) (0 -> Int(n - 1)) : 0 -> 0 := id", NO_VALUE),
        ("t(n) if [0][n] = 0 : 0 -> 0 := id", NO_VALUE),
        ("t(n) : Later(n) -> Later(n) := id", Err(NotAccepted)),
        ("t(n) : on -> on := id", LOOP_OR_ATOM),
        ("t(n) : atom -> atom := id", LOOP_OR_ATOM),
        ("t(n) : a -> a := id", LOOP_OR_ATOM),
        ("t(n) : G -> G := id", ILL_FORMED),
        ("t(n) : n -> n := id", ILL_FORMED),
        ("t(G) : Int(G) -> Int(G) := id", ILL_FORMED),
        ("t(G) : Int(@G) -> Int(@G) := id", ILL_FORMED),
        ("t(n) : Int(n, n) -> Int(n, n) := id", ILL_FORMED),
        ("t(n) : Int() -> Int() := id", ILL_FORMED),
    ]);
}
