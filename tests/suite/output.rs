//! What `normalize` prints.

use cgtproof::Status;

use crate::model::{Goal, Term, for_seeds, true_goal};
use crate::support::{accepts, codes, fixed_point, normal, normalize_with};

const SWAP: &str = "game A = *2 + *  proof p : A + *3 -> *3 + A = swap<A, *3>";

#[test]
fn games_keep_their_names_and_literals_replace_braces() {
    let output = normal(
        "game G = {{0|1}, {0|*} | ±1}  game F(x) = x + G  proof p : F({|}) -> G = 1  proof q : nim(1, 2) -> * + *2 = 1",
    );
    assert_eq!(
        output,
        "game G = {1/2, ^ | ±1}\ngame F(x) = x + G\n\nproof p : F(0) -> G = 1\nproof q : nim(1, 2) -> * + *2 = 1\n"
    );
}

#[test]
fn a_subterm_is_named_only_where_that_pays() {
    assert_eq!(normal("proof p : 0 -> * + * = [ _ => σ₁·1 ]"), "proof p : 0 -> * + * = [ | σ₁·1, σ₁·1 ]\n");
    let (shared, expanded) = (normal(SWAP), normalize_with(SWAP, |options| options.expand = true).output.unwrap());
    assert!(shared.contains("proof p_1 ") && shared.len() * 4 < expanded.len());
    assert_eq!(expanded.matches("proof").count(), 1);
    assert_eq!(normal(&expanded), shared);
    assert!(shared.lines().chain(expanded.lines()).all(|line| line.chars().count() <= 110));
}

#[test]
fn new_names_avoid_the_users() {
    let output = normal(&format!("proof p_1 : 0 -> 0 = 1  game p_2 = 0  {SWAP}  proof p_4 : 0 -> 0 = 1"));
    accepts(&format!("{output} assert p_1 = p_4  assert p = swap<A, *3>"));
}

#[test]
fn a_game_that_would_be_repeated_at_length_is_named() {
    let doubling: String = (0..30).map(|n| format!("game F{}(x) = {{F{n}(x), F{n}(x) |}}\n", n + 1)).collect();
    let proofs: String =
        (0..30).map(|n| format!("proof p{} : F{0}(0) -> F{0}(1) = [_ => σ₁·p{n} |]\n", n + 1)).collect();
    let text = format!("game F0(x) = x\n{doubling}proof p0 : 0 -> 1 = [|]\n{proofs}");
    let output = fixed_point(normalize_with(&text, |options| options.only = vec!["p30".into()]));
    assert!(output.contains("game G1 = ") && output.len() < 10_000, "{output}");
    let refused = normalize_with(&text, |options| options.expand = true);
    assert_eq!((refused.status, codes(&refused), refused.output), (Status::Incomplete, vec!["E0502"], None));
}

#[test]
fn only_prints_a_proof_with_the_games_that_it_needs() {
    let text = "game A = 1  game B = {A |}  game C = *  proof f : 0 -> B = [|]  proof g : C -> C = 1";
    let output = fixed_point(normalize_with(text, |options| options.only = vec!["f".into()]));
    assert_eq!(output, "game A = 1\ngame B = {A |}\n\nproof f : 0 -> B = [ | ]\n");
    let report = normalize_with(text, |options| options.only = vec!["A".into()]);
    assert_eq!((report.status, codes(&report)), (Status::Error, vec!["E0009"]));
}

#[test]
fn ascii_output_is_ascii_and_means_the_same() {
    let text = "proof p : ±1 + ↓ ⇸ ±1 + ↓ + ∗ = σ₃·1";
    let output = normalize_with(text, |options| options.ascii = true).output.unwrap();
    assert_eq!(output, "proof p : +-1 + v ~> +-1 + v + * = sigma3.1\n");
    assert_eq!(normal(&output), normal(text));
}

#[test]
fn a_lemma_keeps_only_the_cuts_that_touch_its_hypotheses() {
    for (heading, term, expected) in [
        ("<a, b, c>(f : a -> b, g : b -> c) : a -> c", "1 ; f ; (g ; 1)", "f ; g"),
        ("<a, b>(f : a -> b) : a ~> {b |}", "f ; σ₁·1", "σ₁·f"),
        ("<a>(f : a -> *) : a -> *", "f ; [σ₁·1 | π₁·1]", "f"),
        ("<a, b>(f : a -> b) : a + 1 -> b + 1", "f + id<1>", "f + id<1>"),
        ("<a> : 0 -> {a |} - {a |}", "unit<{a |}>", "unit<{a |}>"),
    ] {
        assert_eq!(normal(&format!("proof l{heading} = {term}")), format!("proof l{heading} = {expected}\n"));
    }
}

#[test]
fn a_lemma_shares_its_subterms_too() {
    let lemmas: String =
        (0..40).map(|n| format!("proof l{}<a>(f : a -> a) : a -> a = l{n}<a>(f) ; l{n}<a>(f)\n", n + 1)).collect();
    let text = format!("proof l0<a>(f : a -> a) : a -> a = f\n{lemmas}");
    assert!(fixed_point(normalize_with(&text, |options| options.only = vec!["l40".into()])).len() < 5_000);
}

#[test]
fn holes_stay_in_the_output() {
    let report = normalize_with("proof p : 0 -> ^ = [ | σ₁·?rest ] ; 1", |_| {});
    assert_eq!(
        (report.status, report.output.unwrap().as_str()),
        (Status::Incomplete, "proof p : 0 -> ^ = [ | σ₁·?rest ]\n")
    );
}

#[test]
fn a_hole_keeps_its_goal() {
    let output = normalize_with("proof p : 0 ~> 1 = (?a : 0 -> 0) ; (?b : 0 ~> 1)", |_| {}).output.unwrap();
    assert_eq!(output, "proof p : 0 ~> 1 = ?a ;<0> (?b : 0 ~> 1)\n");
}

#[test]
fn no_name_hides_a_built_in_one_that_the_output_needs() {
    let lemmas = "proof s<a, b> : a + b -> b + a = swap<a, b>
                  proof u<a> : 0 -> a - a = unit<a>
                  proof d<a>(f : a -> a) : a + domineering(1, 2) -> a + domineering(1, 2) = f + id<domineering(1, 2)>";
    for user in [
        "proof swap : 0 -> 0 = 1  proof q<a, b> : a + b -> b + a = s<a, b>",
        "proof q<a>(unit : a -> a) : 0 -> a - a = u<a>",
        "proof q<unit> : 0 -> unit - unit = u<unit>",
        "proof q<domineering>(f : domineering -> domineering) : domineering + -1 -> domineering + -1 = d<domineering>(f)",
        "proof q<a>(f : a -> a) : a -> a = f + counit<domineering(1, 1)>",
    ] {
        normal(&format!("{lemmas}\n{user}"));
    }
}

#[test]
fn files_of_many_overlapping_proofs_and_lemmas_are_fixed_points() {
    for_seeds(60, |rng| {
        let goal = Goal { cross: false, ..true_goal(rng) };
        let Goal { source, target, .. } = &goal;
        let mut statements = Vec::new();
        for number in (0..3).filter(|_| goal.holds()) {
            let term = Term::random(rng, &goal, 1);
            statements.push(format!("proof p{number} : {goal} = {term}"));
            statements.push(format!("proof q{number} : {source} + *2 -> {target} + *2 = ({term} : {goal}) + id<*2>"));
            statements.push(format!("proof l{number}<a>(f : a -> {source}) : a -> {target} = f ; {term}"));
        }
        rng.shuffle(&mut statements);
        normal(&statements.join("\n"));
    });
}
