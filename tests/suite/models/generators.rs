//! Values for atoms and assumptions.

use cgtproof::models::{Handle, Model, Refusal, Valuation};
use cgtproof::{Engine, Status};

use super::{eval, file, model, refused, valid};

const BRAID: &str = "atom a
    assume f : a -> a
    assume g : a -> a
    axiom f ; f = 1
    axiom f ; g ; f = g ; f ; g
    proof p : a -> a = f ; g";

#[test]
fn values_are_checked_against_each_axiom() {
    let with = |f, g| eval(BRAID, "p", "pointed", &[("a", "3"), ("f", f), ("g", g)]);
    assert_eq!(valid(with("[2, 1, 3]", "[1, 3, 2]")).to_string(), "3 -> 3\n[3, 1, 2]\n");
    assert!(refused(with("[2, 3, 1]", "[2, 3, 1]"), Status::Rejected, "E0705").contains("`axiom f ; f = 1`"));
    let second = refused(with("[2, 1, 3]", "[1, 2, 3]"), Status::Rejected, "E0705");
    assert!(second.contains("`axiom f ; g ; f = g ; f ; g`") && second.contains("[2, 1, 3]"), "{second}");
}

#[test]
fn values_are_checked_against_their_sequents() {
    let text = "atom a, b\nassume f : a -> b\nassume m : b ~> a";
    assert_eq!(valid(eval(text, "m", "outcome", &[("a", "N"), ("b", "L")])).to_string(), "L ~> N\n");
    let missing = refused(eval(text, "f", "outcome", &[("a", "P"), ("b", "L")]), Status::Rejected, "E0704");
    assert!(missing.contains("no cross-arrow L ~> P"), "{missing}");
    let with = |f| eval(text, "f", "sets", &[("a", "(1, 2)"), ("b", "(2, 2)"), ("f", f)]);
    assert_eq!(valid(with("([2], [1, 1,])")).to_string(), "(1, 2) -> (2, 2)\n([2], [1, 1])\n");
    for wrong in ["([3], [1, 1])", "([0], [1, 1])", "([1], [1])", "[1]", "_", "", "([1], [1, 1], [1])", "((("] {
        refused(with(wrong), Status::Rejected, "E0704");
    }
}

#[test]
fn strategies_are_values_in_the_models_made_of_games() {
    let text = "atom a\nassume f : a -> a\naxiom f ; f = 1";
    let with = |model, a, f| eval(text, "f", model, &[("a", a), ("f", f)]);
    assert!(valid(with("games", "1 + 1", "swap<1, 1>")).to_string().ends_with("[ σ₂·1, σ₁·1 | ]\n"));
    assert!(valid(with("ban", "{0, 0 | 0}", "([σ2.1, σ1.1 | ], 1)")).to_string().ends_with("([ σ₂·1, σ₁·1 | ], 1)\n"));
    valid(with("product(day(2), games)", "(^, {0, 0 | })", "(_, [σ2.1, σ1.1 | ])"));
    refused(with("games", "1 + 1", "[σ1.1, σ1.1 | ]"), Status::Rejected, "E0705");
    for wrong in ["[ | ]", "?", "1) proof q : 0 -> 0 = (1", "1) import \"x\" assert 1 = (1"] {
        refused(with("games", "1 + 1", wrong), Status::Rejected, "E0704");
    }
    refused(with("ban", "2", "_"), Status::Rejected, "E0704");
    refused(with("day(1)", "2", "_"), Status::Rejected, "E0704");
    refused(with("interval", "(0.5, 1.5)", "_"), Status::Rejected, "E0704");
    refused(with("interval", "(0/0, 1)", "_"), Status::Rejected, "E0704");
}

#[test]
fn each_generator_needs_one_value() {
    refused(eval(BRAID, "p", "outcome", &[]), Status::Error, "E0703");
    assert!(
        refused(eval(BRAID, "p", "pointed", &[("a", "2"), ("f", "[2, 1]")]), Status::Error, "E0703").contains("`g`")
    );
    refused(eval(BRAID, "p", "outcome", &[("a", "L"), ("a", "R")]), Status::Error, "E0703");
    refused(eval(BRAID, "p", "outcome", &[("a", "L"), ("b", "R")]), Status::Error, "E0703");
}

#[test]
fn a_lemma_takes_values_for_its_parameters() {
    let text = "proof lift<a, b>(f : a -> b) : {a | } -> {b | } = [ σ₁·f | ]";
    let values = [("a", "(0, 1)"), ("b", "(0, 2)"), ("f", "([], [2])")];
    assert_eq!(valid(eval(text, "lift", "sets", &values)).to_string(), "(1, 1) -> (2, 1)\n([2], [1])\n");
}

#[test]
fn formal_sums_and_stuck_combinators_are_refused() {
    refused(
        eval("atom a\nproof p : a + 1 -> 1 + a = swap<a, 1>", "p", "outcome", &[("a", "L")]),
        Status::Rejected,
        "E0706",
    );
    let stuck = "assume f : 0 -> 1\nproof p : * -> 1 + * = f + id<*>";
    refused(eval(stuck, "p", "outcome", &[]), Status::Rejected, "E0706");
}

#[test]
fn an_unfinished_axiom_is_not_passed_over() {
    let text = "proof p : 0 -> 1 = [ | ]\naxiom p = ?";
    refused(eval(text, "p", "outcome", &[]), Status::Incomplete, "E0705");
}

/// Gives every assumption the identity of `(2, 2)`, whatever its sequent.
struct Careless<'a>(&'a Model);

impl<C: cgtproof::models::GameCategory<Object = Handle, Arrow = Handle> + ?Sized> Valuation<C> for Careless<'_> {
    fn atom(&self, _: &str) -> Result<Option<Handle>, Refusal> {
        self.0.read_object("(3, 3)").map(Some)
    }

    fn arrow(&self, _: &str, _: &Handle, _: &Handle) -> Result<Option<Handle>, Refusal> {
        self.0.identity(&self.0.read_object("(2, 2)")?).map(Some)
    }
}

#[test]
fn a_typed_value_between_other_objects_is_refused() {
    let sets = model("sets");
    let finding = Engine::new().interpret(&file("atom a\nassume f : a -> a"), "f", &*sets, &Careless(&sets));
    refused(finding, Status::Rejected, "E0704");
}
