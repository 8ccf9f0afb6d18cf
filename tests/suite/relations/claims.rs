use cgtproof::{Engine, ExportOptions, Input, Outcome, Status};

use super::{STARS, says};
use crate::model::{Game, for_seeds};
use crate::support::{accepts, check, codes, fixed_point, normal, normalize_with, run};

#[test]
fn a_claim_is_provable_exactly_when_the_naive_order_says_so() {
    let mut counts = [0; 2];
    for_seeds(120, |rng| {
        let (g, h) = (Game::random(rng, 2), Game::random(rng, 2));
        let (below, above) = (g.at_most(&h), h.at_most(&g));
        for (spellings, holds) in [
            (&["=", "==", "≅", "<->", "↔"][..], below && above),
            (&["<"], below && !above),
            (&[">"], above && !below),
            (&[">=", "≥"], above),
            (&["||", "‖", "∥"], !below && !above),
        ] {
            let text =
                format!("proof p : {g} {} {h} {} auto", rng.choice(spellings).unwrap(), ["=", ":="][rng.usize(..2)]);
            assert_eq!(check(&text).status, if holds { Status::Valid } else { Status::Rejected }, "{text}");
            counts[usize::from(holds)] += 1;
            if holds {
                normal(&text);
            }
        }
    });
    assert!(counts.iter().all(|&count| count > 100), "{counts:?}");
}

#[test]
fn the_parts_come_in_the_stated_order() {
    for (claim, first, second) in [
        ("1 + 1 = 2", "1 + 1 -> 2", "2 -> 1 + 1"),
        ("0 < 1", "0 -> 1", "0 ~> 1"),
        ("1 > 0", "0 -> 1", "0 ~> 1"),
        ("^ || *", "^ ~> *", "* ~> ^"),
    ] {
        let setting = format!("proof p : {claim} := auto\n");
        accepts(&format!(
            "{setting}proof a : {first} = p.1  proof b : {second} = p.2  proof c : {second} = p  proof q : {claim} := (a, b)"
        ));
        says(&format!("{setting}proof a : {first} = p.2"), "E0209", &[]);
    }
}

#[test]
fn a_proof_of_the_same_claim_keeps_both_parts_even_between_equal_games() {
    let setting = "game G = {0, 0 | 0}\nproof p : G = G := (1, [σ₂·1, σ₁·1 | π₁·1])\nproof q : G = G := p\n";
    accepts(&format!("{setting}assert q.1 = p.1  assert q.2 = p.2  assert q.1 != q.2"));
}

#[test]
fn one_term_proves_both_parts_only_where_it_goes_both_ways() {
    for (claim, term) in [
        ("* + 0 = *", "1"),
        ("* + ^ = ^ + *", "swap"),
        ("* + ^ = ^ + *", "swap<*, ^>"),
        ("* + ^ + 1 = 1 + ^ + *", "regroup"),
        ("0 = * + *", "stars"),
        ("^ + * + * = ^", "1 + stars"),
        ("{* + * | 1} = {0 | 1}", "{stars | 1}"),
        ("v < 0", "-positive"),
    ] {
        normal(&format!("{STARS}proof p : {claim} := {term}"));
    }
    says("proof p : 0 = 0 + 1 := [ | ]", "E0221", &["(t, u)", "the claim is false, because"]);
    says("proof f : 0 -> 1 = [ | ]  proof p : 0 = 1 := f", "E0221", &[]);
    says("proof p : 0 -> 1 := ([ | ], [ | ])", "E0221", &["square brackets"]);
    says("proof p : 0 = * - * := unit", "E0209", &[]);
    says("proof p : * < * := 1", "E0201", &[]);
}

#[test]
fn a_claim_is_valid_only_if_both_parts_are() {
    let report = check("proof p : 0 = 1 := ([ | ], ?)\nproof q : 0 -> 1 = p.1");
    assert_eq!(report.verdicts.iter().map(|verdict| verdict.status).collect::<Vec<_>>(), [Outcome::Incomplete; 2]);
    assert_eq!(report.verdicts[0].sequent.as_deref(), Some("0 = 1"));
    let report = check("atom a\nassume f : a -> 0\nassume g : 0 -> a\nproof p : a = 0 := (f, g)");
    assert_eq!(report.verdicts[0].rests_on, ["f", "g"]);
    assert_eq!(codes(&check("proof p : * + * = 0 := ?")), ["W0501"]);
}

#[test]
fn a_hypothesis_may_have_two_parts() {
    let lemma = "proof turn<a, b>(e : a = b, f : b < 1) : a < 1 := (e.1 ; f.1, e ; f)\n";
    let output = normal(&format!("{STARS}{lemma}proof p : * + * < 1 := turn(stars, ([ | ], σ₁·1))"));
    assert!(output.contains("turn<a, b>(e : a = b, f : b < 1) : a < 1 :="), "{output}");
    says(&format!("{STARS}{lemma}proof p : * + * < 1 := turn<* + *, 0>(stars.1, auto)"), "E0221", &[]);
    says("assume e : 0 = 1", "E0221", &["each part"]);
}

#[test]
fn a_lemma_lists_the_games_that_must_have_no_loops() {
    let lemmas = "proof inner<a>(f : 0 < a) : 0 -> a := f\nproof outer<b, c>(f : 0 -> b, g : 0 ~> b) : 0 -> b := inner((f, g))\n";
    let report = check(lemmas);
    assert_eq!(
        [&report.verdicts[0].conditions[..], &report.verdicts[1].conditions[..]],
        [["a has no loops"], ["b has no loops"]]
    );
    accepts(&format!("{lemmas}proof p : 0 -> 1 := outer<1, on>(auto, auto)"));
    says(&format!("{lemmas}proof p : 0 -> on := outer<on, 1>(auto, auto)"), "E0223", &["without loops for b"]);
}

#[test]
fn circular_proofs_and_lemmas_with_lists_may_have_two_parts() {
    normal("rec proof p : on = on + 1 := ([ σ₁·p | ], [ σ₁·p.2, σ₁·1 | ])\nproof q : on + 1 -> on = p");
    let lemma = "proof twice<a, L.., R..> : {a, a, L.. | R..} = {a, L.. | R..} :=
        ([ _ => σ<a>·1, <L..> => σ<L..>·1 | <R..> => π<R..>·1 ], [ <a> => σ<a>·1, <L..> => σ<L..>·1 | <R..> => π<R..>·1 ])\n";
    normal(&format!(
        "{lemma}proof p : {{0, 0 |}} = 1 := twice\nproof q : {{*, 1, 2 | 3}} -> {{*, *, 1, 2 | 3}} := twice.2"
    ));
}

#[test]
fn only_prints_a_claim_whole_and_a_certificate_holds_both_parts() {
    for name in ["stars", "stars.2"] {
        let output = fixed_point(normalize_with(STARS, |options| options.only.push(name.to_owned())));
        assert_eq!(output, "proof stars : * + * = 0 := ([ π₁·1, π₁·1 | ], [ | σ₁·1, σ₁·1 ])\n");
    }
    assert_eq!(codes(&normalize_with(STARS, |options| options.only.push("stars.3".to_owned()))), ["E0009"]);
    let text = format!("{STARS}proof back<a, b>(e : a = b) : b = a := e");
    let exported = Engine::new().export(&Input::text("test.cgp", text), &ExportOptions::default()).result.unwrap();
    assert_eq!(exported.proofs, ["stars.1", "stars.2", "positive.1", "positive.2", "back.1", "back.2"]);
    assert_eq!(Engine::new().verify(&Input::text("test.json", exported.output)).status, Status::Valid);
}

#[test]
fn check_lists_open_conditions_and_the_law_of_regions() {
    let text = "convention misere\nproof p<a> : 0 -> a - a = unit\nproof q<a> : a -> a = 1";
    let output = run(&["check", "-"], text).out;
    assert!(
        output.contains("0 -> a - a  (provided that a and each of its positions cancel their negatives)\n"),
        "{output}"
    );
    assert!(output.contains("q<a> : a -> a\n"), "{output}");
    let text = r#"proof p : domineering("..#..") -> domineering(1, 2) + domineering(1, 2) = regroup"#;
    assert!(run(&["check", "-"], text).out.contains("(by the law of regions)"));
    assert_eq!(
        run(&["check", "-", "--format", "json"], text).json()["files"][0]["results"][0]["laws"][0],
        "the law of regions"
    );
}

#[test]
fn calc_and_by_are_still_names() {
    accepts("game calc = 1  game by = 0\nproof p : by -> calc = [ | ]\nproof q : by -> calc := calc by -> calc by p");
    accepts(
        "proof by : 0 -> 1 = [ | ]\nproof calc(f : 0 -> 1) : 0 -> 1 = 1 ;<0> f\nproof p : 0 -> 1 = 1 ;<0> by\nproof q : 0 -> 1 = calc(by)",
    );
    accepts("proof by : 0 -> 1 = [ | ]\nproof p : 0 -> 1 := calc (0) -> 1 by by");
}

#[test]
fn an_assertion_about_games_is_sent_to_proof() {
    for (claim, code) in [
        ("* + * = 0", "E0216"),
        ("{0 | 0} = *", "E0216"),
        ("G = over", "E0216"),
        ("1 - 1 = 0", "E0004"),
        ("0 < 1", "E0004"),
    ] {
        says(
            &format!("game G = over\nassert {claim}"),
            code,
            &["compares strategies", &format!("`proof p : {claim} := auto`")],
        );
        accepts(&format!("game G = over\nproof p : {claim} := auto"));
    }
}

#[test]
fn a_stated_claim_is_checked_in_both_parts() {
    normal("proof p : 0 -> * + * := (auto : * + * = 0)");
    says("proof p : 0 -> 1 := (([ | ], [ | ]) : 0 = 1)", "E0203", &[]);
}

#[test]
fn an_assertion_never_picks_a_part_in_silence() {
    let strict = "proof p : 0 < {0, 0 |} := ([ | ], σ₁·1)\nproof q : 0 < {0, 0 |} := ([ | ], σ₂·1)\n";
    let equal = "proof p : * + * = * + * := (1, 1)\nproof q : * + * = * + * := (1, swap)\n";
    for setting in [strict, equal] {
        accepts(&format!("{setting}assert p.1 = q.1  assert p.2 != q.2"));
        for claim in ["p = q.2 ; q", "p = q", "-p != -q"] {
            assert_ne!(check(&format!("{setting}assert {claim}")).status, Status::Valid, "{setting}{claim}");
        }
        assert_eq!(codes(&check(&format!("{setting}assert p = q")))[0], "E0222");
    }
    says(&format!("{STARS}assert stars = stars"), "E0222", &["`.1` or `.2`"]);
    accepts(&format!("{STARS}assert stars = counit<*>  assert positive = σ₁·1"));
}

#[test]
fn a_combinator_acts_on_each_part_by_itself() {
    let setting = "game G = {0, 0 | 0}\nproof q : G = G := (1, [σ₂·1, σ₁·1 | π₁·1])\n";
    for (claim, term) in [("G + 1 = G + 1", "q + id<1>"), ("-G = -G", "-q"), ("{G |} = {G |}", "{q |}")] {
        let [first, second] = ["q.1", "q.2"].map(|part| term.replace('q', part));
        accepts(&format!("{setting}proof p : {claim} := {term}\nassert p.1 = {first}  assert p.2 = {second}"));
    }
    normal("proof t<a, b, c>(f : a < b, g : b < c) : a < c := f ; g");
}

#[test]
fn a_pair_in_the_wrong_order_is_told_so() {
    says("proof p : 0 < 1 := (σ₁·1, [ | ])", "E0221", &["wrong order"]);
    says("proof p : * + * = 0 := (unit, counit)", "E0221", &["wrong order"]);
}

#[test]
fn nested_uses_with_two_parts_take_few_steps() {
    let mut limits = cgtproof::Limits::default();
    limits.steps = 100_000;
    let text = format!(
        "{STARS}proof turn<a, b>(h : a = b) : b = a := h\nproof p : * + * = 0 := {}stars{}",
        "turn(".repeat(40),
        ")".repeat(40)
    );
    assert_eq!(Engine::new().limits(limits).check(&Input::text("test.cgp", text)).status, Status::Valid);
}

#[test]
fn the_picture_of_a_part_is_headed_by_it_and_cites_parts_by_name() {
    let text = format!("{STARS}proof p : * + * + 1 = 1 := calc * + * + 1 = 1 by stars");
    let picture = run(&["tree", "-", "p.2"], &text).out;
    assert!(picture.starts_with("p.2 : 1 -> * + * + 1\n"), "{picture}");
    assert!(picture.contains("stars.2") && !picture.contains("unit"), "{picture}");
}
