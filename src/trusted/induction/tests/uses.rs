//! Uses of theorems and of lemmas, and induction.

use super::*;
use crate::trusted::game::{Convention, Position};
use crate::trusted::kernel::{Combinator, Sequent, Term, TermId};

const AT_MOST: &str = "at_most(m, n) if m <= n : Int(m) -> Int(n) :=
    [ Int(m - 1) if m > 0 => sigma Int(n - 1) at_most(m - 1, n - 1) | ] decreasing (m)";

impl Bench {
    pub(super) fn sequent(&self, text: &str) -> Sequent {
        let Goal { kind, source, target } = Reader::read(self, text, Reader::goal);
        let game = |shape| if let Shape::Closed(game) = shape { game } else { panic!("{text}") };
        Sequent { kind, source: game(source), target: game(target) }
    }

    pub(super) fn lemma(&mut self, name: &'static str, term: Term, sequent: Sequent, hypotheses: &[Sequent]) {
        let term = self.kernel.terms().add(term).unwrap();
        self.lemmas.insert(name, Rc::new(self.kernel.prove(term, sequent, hypotheses).unwrap().unwrap()));
    }
}

#[test]
fn a_theorem_is_used_at_its_own_claim_where_its_condition_holds() {
    let mut bench = bench();
    bench.declare_theorem("unproved() : 1 -> 0");
    bench.expect(&[
        (AT_MOST, VALID),
        ("t(n) : Int(n) -> Int(n + 1) := at_most(n, n + 1)", VALID),
        ("t(n) : Int(n) -> Int(n + 2) := at_most(n, n + 1)", Err(Differ)),
        ("t(n) : Int(n) ~> Int(n + 1) := at_most(n, n + 1)", Err(WrongKind)),
        ("t(n) : Int(n + 1) -> Int(n) := at_most(n + 1, n)", Err(ConditionFails)),
        ("t(n) : Int(n) -> Int(n) := at_most(n - 1, n)", NO_VALUE),
        ("t(n) : Int(n) -> Int(n) := at_most(n)", ILL_FORMED),
        ("t(n) : Int(n) -> Int(n) := at_most(n, @0)", ILL_FORMED),
        ("t(n) : Int(n) -> Int(n) := at_most(n, n) (id)", Err(NotAccepted)),
        ("t() : 1 -> 0 := unproved()", Err(NotAccepted)),
        ("turn(G, H) (G -> H) : -H -> -G := - hypothesis 0", VALID),
        ("t(n) : -Int(n + 1) -> -Int(n) := turn(Int(n), Int(n + 1)) (at_most(n, n + 1))", VALID),
        ("t(n) : -Int(n + 1) -> -Int(n) := turn(Int(n), Int(n + 1)) (id)", Err(Differ)),
        ("t(n) : -Int(n + 1) -> -Int(n) := turn(Int(n), Int(n + 1))", Err(NotAccepted)),
        ("forget(G) : 0 -> 0 := id", VALID),
        ("t(n) : 0 -> 0 := forget(Int(n - 1))", NO_VALUE),
    ]);
}

#[test]
fn each_use_in_a_cycle_makes_the_measure_fall_and_stay_above_nothing() {
    let with = |condition: &str, call: &str, measure: &str| {
        format!("t(m, n) : 0 -> 0 := if {condition} then t({call}) else id decreasing ({measure})")
    };
    bench().expect(&[
        ("t() : 1 -> 0 := t()", Err(NotSmaller)),
        (&with("m > 0", "m - 1, n", "m"), VALID),
        (&with("m > 0", "m - 1, n", "n"), Err(NotSmaller)),
        (&with("m > 0", "m - 1, n", ""), Err(NotSmaller)),
        (&with("m > 0", "m - 1, n", "n, m"), VALID),
        (&with("m > 0", "m - 1, n + 1", "m, n"), VALID),
        (&with("m > 0", "m - 1, n + 1", "n, m"), Err(NotSmaller)),
        (&with("m < 5", "m + 1, n", "5 - m"), VALID),
        (&with("m <= 5", "m + 1, n", "5 - m"), Err(NotSmaller)),
        (&with("m > 0", "m - 1, n", "[0, 1][m]"), Err(NotSmaller)),
        (&with("m > 0", "m - 1, n", "k"), ILL_FORMED),
        ("s(n) : 0 -> 0 := t(n) decreasing (2*n + 1); t(n) : 0 -> 0 := if n > 0 then s(n - 1) else id decreasing (2*n)", VALID),
        ("s(n) : 1 -> 0 := t(n) decreasing (1); t(n) : 1 -> 0 := s(n) decreasing (0)", Err(NotSmaller)),
        ("s() : 0 -> 0 := id; t() : 1 -> 0 := id", Err(Differ)),
    ]);
}

#[test]
fn a_game_is_measured_by_its_birthday() {
    // `given` only makes room for a dituple, inside which x is an option of G.
    let with = |call: &str, measure: &str| {
        let reply = format!("x for x in left G => sigma x sum(id : x -> x, t({call}) : 0 -> 0)");
        format!("t(G, H) : 0 -> 0 := given(G) ([ {reply} | ]) decreasing ({measure})")
    };
    let mut bench = bench();
    bench.expect(&[
        ("given(G) (G -> {x for x in left G |}) : 0 -> 0 := id", VALID),
        (&with("x, H", "G"), VALID),
        (&with("G, H", "G"), Err(NotSmaller)),
        (&with("x, H", "H"), Err(NotSmaller)),
        (&with("H, x", "G + H"), VALID),
        (&with("-x, H", "G"), VALID),
        (&with("0, H", "G"), VALID),
        (&with("1, H", "G"), Err(NotSmaller)),
        (&with("{x |}, H", "G"), Err(NotSmaller)),
        (&with("Int(0), H", "G"), Err(NotSmaller)),
        (&with("x + 0, H", "G"), VALID),
        (&with("x + x, H", "G"), Err(NotSmaller)),
        (&with("0 + x + H, 0", "G + H"), VALID),
        (&with("x + H, H", "G + H"), Err(NotSmaller)),
    ]);
}

#[test]
fn a_second_proof_in_a_group_lends_the_first_no_measure() {
    let mut bench = bench();
    let theorem = bench.declare_theorem("t() : 1 -> 0");
    let group = ["t() decreasing (1)", "t() decreasing (0)"].map(|body| bench.proof(theorem, body));
    assert_eq!(bench.kernel.prove_theorems(&group), Err(NotSmaller));
}

#[test]
fn a_proved_theorem_gives_its_instances_in_normal_play() {
    let mut bench = bench();
    bench.expect(&[(
        "t(n, G) (G -> Int(n)) if n > 0 : G ~> Int(n + 1) := sigma Int(n) hypothesis 0 decreasing (7)",
        VALID,
    )]);
    let (theorem, unproved) = (bench.theorems["t"], bench.declare_theorem("s(n, G) : 1 -> 0"));
    let proved = bench.kernel.general_theorem(theorem).unwrap();
    assert!(matches!(proved.proof(), Schema::Move { .. }) && proved.measure() == [Number::Constant(7)]);
    let at = |theorem, n, game| bench.kernel.theorem_at(theorem, &[Value::Number(n), Value::Game(game)]);
    let star = bench.game("*1");
    assert_eq!(at(theorem, 1, star), Ok((vec![bench.sequent("*1 -> 1")], bench.sequent("*1 ~> 2"))));
    assert_eq!(at(theorem, 0, star), Err(ConditionFails));
    assert_eq!(at(theorem, -1, star).map(drop), NO_VALUE);
    assert_eq!(at(theorem, 1, bench.closed["on"]).map(drop), LOOP_OR_ATOM);
    assert_eq!(at(unproved, 1, star), Err(NotAccepted));
    bench.kernel.adopt(Convention::Misere);
    assert_eq!(at(theorem, 1, star), Err(NotNormalPlay));
    assert_eq!(bench.prove("t() : 0 -> 0 := id"), Err(NotNormalPlay));
}

#[test]
fn a_lemma_is_used_with_a_shape_for_each_variable() {
    let mut bench = bench();
    let [a, b] = ["a", "b"].map(|name| bench.closed[name]);
    let games = bench.games();
    let [minus_a, around_a, around_b] =
        [games.negative(a), games.braces(&[a], &[]), games.braces(&[b], &[])].map(Result::unwrap);
    let unit = Sequent::arrow(GameId::ZERO, games.sum(&[a, minus_a]).unwrap());
    let hypothesis = bench.kernel.terms().add(Term::Hypothesis { index: 0, kind: Kind::Arrow }).unwrap();
    let lift = Term::Combinator(Combinator::Diproduct { split: 1 }.into(), [hypothesis].into());
    bench.lemma("lift", lift, Sequent::arrow(around_a, around_b), &[Sequent::arrow(a, b)]);
    bench.lemma("cancel", Term::Combinator(Combinator::Unit(a).into(), [].into()), unit, &[]);
    bench.lemma("loopy", Term::Identity, bench.sequent("on -> on"), &[]);
    bench.lemma("atomic", Term::Identity, bench.sequent("atom -> atom"), &[]);
    let with = |proof: &str| format!("t(G, n) (G -> Int(n)) : {{G |}} -> {{Int(n) |}} := {proof}");
    bench.expect(&[
        (&with("lift(a = G, b = Int(n)) (hypothesis 0)"), VALID),
        (&with("lift(a = G, b = Int(n)) (id)"), Err(Differ)),
        (&with("lift(a = G, b = Int(n))"), Err(NotAccepted)),
        (&with("lift(a = G, b = G) (id)"), Err(Differ)),
        (&with("lift(a = G) (hypothesis 0)"), LOOP_OR_ATOM),
        (&with("lift(a = G, b = Int(n - 1)) (hypothesis 0)"), NO_VALUE),
        (&with("loopy()"), LOOP_OR_ATOM),
        (&with("atomic()"), LOOP_OR_ATOM),
        ("t(G, H) : 0 -> G + H - G - H := cancel(a = G + H)", VALID),
    ]);
}

#[test]
fn a_lemma_of_another_kernel_or_convention_is_refused() {
    let (mut bench, mut other) = (bench(), bench());
    other.lemma("foreign", Term::Identity, other.sequent("0 -> 0"), &[]);
    bench.lemmas = other.lemmas;
    bench.kernel.adopt(Convention::Misere);
    bench.lemma("misere", Term::Identity, bench.sequent("0 -> 0"), &[]);
    bench.kernel.adopt(Convention::Normal);
    bench.expect(&[("t() : 0 -> 0 := foreign()", Err(NotAccepted)), ("t() : 0 -> 0 := misere()", Err(NotAccepted))]);
}

#[test]
fn a_theorem_rests_on_all_that_its_lemmas_and_theorems_do() {
    let mut bench = bench();
    let sequent = bench.sequent("1 -> 0");
    bench.lemma("assumed", Term::Assumption { name: "f".into(), sequent }, sequent, &[]);
    let board = Position::new(crate::rulesets::Domineering::parse(".#.|.#.").unwrap());
    let board = bench.games().position(board).unwrap();
    bench.closed.insert("board", board);
    let regroup = Term::Combinator(Combinator::Regroup(board, board).into(), [].into());
    bench.lemma("regrouped", regroup, Sequent::arrow(board, board), &[]);
    let assumption = bench.lemmas["assumed"].term();
    let mut grounds = |theorem: &str| -> (Vec<TermId>, bool) {
        bench.prove(theorem).unwrap();
        let proved = bench.kernel.general_theorem(bench.theorems[&theorem[..1]]).unwrap();
        (proved.assumptions().iter().copied().collect(), !proved.laws().is_empty())
    };
    assert_eq!(grounds("p() : 0 -> 0 := id"), (vec![], false));
    assert_eq!(grounds("q() : 1 -> 0 := assumed()"), (vec![assumption], false));
    assert_eq!(grounds("r() : board -> board := regrouped()"), (vec![], true));
    assert_eq!(
        grounds("s() : 1 + board -> board := sum(q() : 1 -> 0, r() : board -> board)"),
        (vec![assumption], true)
    );
    assert_eq!(
        grounds("t() : board + 1 -> board := sum(r() : board -> board, q() : 1 -> 0)"),
        (vec![assumption], true)
    );
}
