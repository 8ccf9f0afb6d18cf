use super::{STARS, says};
use crate::support::{accepts, normal};

#[test]
fn a_term_is_the_same_strategy_with_its_games_left_out() {
    for (sequent, short, long) in [
        ("* + ^ + 1 -> 1 + * + ^", "swap", "swap<* + ^, 1>"),
        ("* + * + * -> * + * + *", "swap<*>", "swap<*, * + *>"),
        ("0 -> 1 + * - 1 - *", "unit", "unit<1 + *>"),
        ("* -> *", "swap", "id<*>"),
        ("v + ^ -> 0", "counit", "counit<^>"),
        ("^ + * + * -> ^", "1 + stars", "id<^> + stars.1"),
        ("1 + 2 ~> 1 + ^ + 2", "id + positive + 1", "id<1> + positive.2 + id<2>"),
        ("* + 0 -> * + 1", "1 + [ | ]", "id<*> + ([ | ] : 0 -> 1)"),
        ("^ -> * + ^ + *", "unit<*> + 1 ; 1 + swap", "unit<*> + id<^> ; id<*> + swap<*, ^>"),
        ("* + * -> ^", "transitive(stars, positive)", "transitive<* + *, 0, ^>(stars.1, positive.1)"),
        ("v -> 0", "antitone(positive)", "antitone<0, ^>(positive.1)"),
        ("0 -> ^", "cancel(positive + id<*>)", "cancel<0, ^, *>(positive.1 + id<*>)"),
        ("{0, 1, * | 2} -> {1, * | 2}", "dominated_left([ | ])", "dominated_left<0, 1, (*), (2)>([ | ])"),
        ("{1, 0, 2 |} -> {1, ^, 2 |}", "monotone_left(positive)", "monotone_left<0, ^, (1), (2), ()>(positive.1)"),
        ("* + ^ -> ^ + * + 1", "commutative ; 1 + [ | ]", "swap<*, ^> ; id<^ + *> + ([ | ] : 0 -> 1)"),
    ] {
        accepts(&format!("import \"std\"\n{STARS}proof p : {sequent} := {short}\nassert p = {long}"));
    }
}

#[test]
fn a_lemma_may_use_one_whose_variables_have_the_same_names() {
    normal("import \"std\"\nproof p<b, a>(f : b -> a) : -a + b -> -b + b := antitone(f) + 1");
    normal(
        "import \"std\"\nproof p<a, R.., L..> : {R.., a | L..} -> {a, R.. | L..} := rotate_left\nproof q : {1, 2, 0 |} -> {0, 1, 2 |} := p",
    );
}

#[test]
fn two_readings_are_both_shown() {
    says("proof p : * + * + * -> * + * + * := swap", "E0224", &["`swap<*, * + *>`", "`swap<* + *, *>`"]);
    says("proof p : 1 + 2 + 3 -> 1 + 2 + 3 := 1 + 1", "E0214", &["from 1 to 1", "from 3 to 3"]);
}

#[test]
fn games_that_cannot_be_found_are_asked_for() {
    says(
        "import \"std\"\nproof p : 0 -> 2 := transitive([ | ], [ σ₁·1 | ])",
        "E0224",
        &["which game b is", "transitive<a, b, c>"],
    );
    says("proof p : * + ^ -> * + ^ + 1 := swap", "E0209", &["G + H -> H + G"]);
    says("proof p : * + ^ -> ^ + * := swap<^>", "E0209", &["with ^ as G, no games for its other variables"]);
    says(&format!("{STARS}proof p : * + ^ + * -> ^ := 1 + stars"), "E0214", &["calc"]);
    says("proof p : 0 -> on - on := unit", "E0804", &[]);
}

#[test]
fn a_variable_never_takes_an_element_of_a_list_that_may_be_empty() {
    let lemma = "proof has<a, L..> : -1 -> {a, L.. |} = [ | ]\n";
    says(&format!("{lemma}proof p<L..> : -1 -> {{L.. |}} := has"), "E0209", &[]);
}

#[test]
fn a_move_on_a_board_may_be_named() {
    let setting = "game B = domineering(2, 3)\n";
    accepts(&format!("{setting}proof p : 0 ~> B := σ<\"b1\">·[ | ]\nassert p = σ₂·[ | ]"));
    accepts(&format!("{setting}proof p : 0 ~> 1 + B := σ<\"b1\">·[ | ]\nassert p = σ₃·[ | ]"));
    accepts("proof p : domineering(2, 2) ~> 0 := π<\"a1\">·[ | ]");
    accepts("proof p : domineering(2, 2) -> 2 := [ <\"b1\"> => σ₁·auto, <\"a1\"> => σ₁·auto | ]");
    says(&format!("{setting}proof p : 0 ~> B := σ<\"b2\">·[ | ]"), "E0207", &["\"a1\", \"b1\" and \"c1\""]);
    says("proof p : 0 ~> 1 := σ<\"a1\">·1", "E0207", &["only moves on boards"]);
    says(
        &format!("{setting}proof p : 0 ~> B + domineering(2, 1) := σ<\"a1\">·auto"),
        "E0207",
        &["more than one board"],
    );
}

#[test]
fn an_empty_side_may_be_written_as_in_the_paper() {
    accepts("proof p : 0 -> 1/2 = [∅, (σ₁·1)]  proof q : 1/2 -> 1 = [(σ₁·1), ∅]  proof r : 0 -> 1 = [∅, ∅]");
    says("proof p : 0 -> 1/2 = [(σ₁·1), ∅]", "E0205", &[]);
}
