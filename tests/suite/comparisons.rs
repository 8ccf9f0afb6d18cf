//! `compare --proof` backs all that it says, and `prove` and `auto` agree with it on every claim.

use cgtproof::{Answer, AnswerOptions, Convention, Engine, Limits, Question, Status};

use crate::calculator_surprises::loop_with_ends;
use crate::model::{Game, for_seeds};
use crate::support::{accepts, answer_with, ask, check, codes, normal, run};

fn with_proof(engine: &Engine, question: Question) -> Answer {
    let mut options = AnswerOptions::default();
    options.proof = true;
    engine.answer(question, &options)
}

/// The name of each arrow of a comparison, its source and target, and whether the result says that it holds.
fn arrows<'a>(g: &'a str, relation: &str, h: &'a str) -> [(&'static str, &'a str, &'a str, bool); 2] {
    [("forth", g, h, matches!(relation, "<" | "=")), ("back", h, g, matches!(relation, ">" | "="))]
}

#[test]
fn a_comparison_proves_or_refutes_each_arrow() {
    for_seeds(100, |rng| {
        let [g, h] = [(); 2].map(|()| Game::random(rng, 3).to_string());
        let answer = with_proof(&Engine::new(), Question::Compare(&g, &h));
        let mut file = answer.proof.unwrap();
        for (name, source, target, holds) in arrows(&g, &answer.result.unwrap(), &h) {
            file += &match holds {
                true => format!("proof is_{name} : {source} -> {target} = {name}\n"),
                false => format!("proof is_{name} : {target} ~> {source} = not_{name}\n"),
            };
        }
        accepts(&file);
    });
}

#[test]
fn a_loopy_comparison_refutes_an_arrow_under_one_reading() {
    let mut refuted = 0;
    for_seeds(150, |rng| {
        let labelled = rng.bool();
        let [g, h] = [(); 2].map(|()| loop_with_ends(rng, labelled, 0));
        let answer = with_proof(&Engine::new(), Question::Compare(&g, &h));
        assert_eq!(answer.status, Status::Valid, "{g} and {h}: {:?}", answer.diagnostics);
        let file = answer.proof.unwrap();
        for (name, source, target, holds) in arrows(&g, &answer.result.unwrap(), &h) {
            assert_eq!(file.contains(&format!("proof {name}")), holds, "{file}");
            let fits = |reading| {
                let text = format!("{file}proof same : {reading}({target}) ~> {reading}({source}) = not_{name}");
                check(&text).status == Status::Valid
            };
            assert_eq!(fits("plus") || fits("minus"), !holds, "{file}");
            refuted += u32::from(!holds);
        }
    });
    assert!(refuted > 80, "{refuted}");
}

#[test]
fn a_misere_comparison_defines_a_witness_against_each_false_arrow() {
    let engine = Engine::new().convention(Convention::Misere);
    for_seeds(60, |rng| {
        let [g, h] = [(); 2].map(|()| Game::random(rng, 2).to_string());
        let answer = with_proof(&engine, Question::Compare(&g, &h));
        let file = answer.proof.unwrap();
        accepts(&file);
        for (name, source, target, holds) in arrows(&g, &answer.result.unwrap(), &h) {
            assert_eq!(file.contains(&format!("proof {name} ")), holds, "{file}");
            let witness = file.lines().find_map(|line| line.strip_prefix(&format!("game not_{name} = ")));
            assert_eq!(witness.is_none(), holds, "{file}");
            let Some(witness) = witness.filter(|witness| !witness.contains("not_")) else { continue };
            let outcome = |game| {
                let sum = format!("{game} + {witness}");
                engine.answer(Question::Outcome(&sum), &AnswerOptions::default()).result.unwrap()
            };
            let (lower, upper) = (outcome(source), outcome(target));
            assert!(lower != upper && lower != "R" && upper != "L", "{file}");
        }
    });
}

/// The answer under the greatest limit on search that leaves it with a diagnostic, found by bisection.
fn just_short_of_search(question: Question) -> Answer {
    let with_search = |search| {
        let mut limits = Limits::default();
        limits.search = search;
        with_proof(&Engine::new().limits(limits), question)
    };
    let (mut too_little, mut enough) = (0, 1 << 20);
    while too_little + 1 < enough {
        let middle = (too_little + enough) / 2;
        if with_search(middle).diagnostics.is_empty() { enough = middle } else { too_little = middle }
    }
    with_search(too_little)
}

#[test]
fn a_refutation_that_is_not_found_leaves_the_other_proof() {
    for (larger, status, code) in
        [("domineering(5, 2) + 3", Status::Incomplete, "E0502"), ("over + 1", Status::Valid, "W0606")]
    {
        let answer = just_short_of_search(Question::Compare("0", larger));
        assert_eq!((answer.status, answer.diagnostics[0].code), (status, code));
        let file = answer.proof.unwrap();
        assert!(file.contains("is missing") && file.contains("proof forth") && !file.contains("not_back"), "{file}");
        accepts(&file);
    }
}

/// The spellings of each claim, with the results of `compare` for which it is true.
const CLAIMS: [(&[&str], &[&str]); 7] = [
    (&["=", "==", "≅", "<->", "↔"], &["="]),
    (&["->", "<=", "≤"], &["<", "="]),
    (&[">=", "≥"], &[">", "="]),
    (&["<"], &["<"]),
    (&[">"], &[">"]),
    (&["||", "‖", "∥"], &["||"]),
    (&["~>", "⧏"], &["<", "||"]),
];

/// Those that have a meaning with loops and in misère play, and that `compare` speaks of there.
const ORDER_CLAIMS: usize = 3;

/// Checks `prove` on a claim, and gives its file.
#[track_caller]
fn proved(engine: &Engine, claim: &str, holds: bool) -> String {
    let answer = engine.answer(Question::Prove(claim), &AnswerOptions::default());
    let codes: Vec<_> = answer.diagnostics.iter().map(|diagnostic| diagnostic.code).collect();
    assert_eq!(codes, if holds { vec![] } else { vec!["E0601"] }, "{claim}");
    assert_eq!(answer.result, Some(holds.to_string()), "{claim}");
    let file = answer.proof.unwrap();
    assert_eq!(file.contains(" refutation "), !holds, "{file}");
    accepts(&file);
    file
}

#[test]
fn each_claim_is_provable_exactly_when_compare_says_so() {
    let mut true_ones = [0; CLAIMS.len()];
    for_seeds(120, |rng| {
        let convention = if rng.u32(0..3) == 0 { Convention::Misere } else { Convention::Normal };
        let (engine, is_normal) = (Engine::new().convention(convention), convention == Convention::Normal);
        let [g, h] = [(); 2].map(|()| Game::random(rng, 2).to_string());
        let relation = engine.answer(Question::Compare(&g, &h), &AnswerOptions::default()).result.unwrap();
        for (place, (spellings, results)) in CLAIMS.into_iter().enumerate() {
            let claim = format!("{g} {} {h}", rng.choice(spellings).unwrap());
            if !is_normal && place >= ORDER_CLAIMS {
                continue;
            }
            let holds = results.contains(&&*relation);
            let file = proved(&engine, &claim, holds);
            let by_auto = check(&format!("convention {convention}  proof p : {claim} := auto"));
            assert_eq!(by_auto.status, if holds { Status::Valid } else { Status::Rejected }, "{claim}");
            assert!(codes(&by_auto).iter().all(|&code| code == "E0218"), "{claim}");
            if holds {
                normal(&format!("{file}proof same : {claim} := goal"));
                true_ones[place] += 1;
            }
        }
    });
    assert!(true_ones.iter().all(|&count| count > 5), "{true_ones:?}");
}

#[test]
fn a_loopy_equation_is_provable_exactly_when_compare_says_so() {
    let mut equations = 0;
    for_seeds(120, |rng| {
        let labelled = rng.bool();
        let g = loop_with_ends(rng, labelled, 0);
        let h = if rng.bool() { format!("{g} + * + *") } else { loop_with_ends(rng, labelled, 0) };
        let relation = ask(Question::Compare(&g, &h));
        for (spellings, results) in &CLAIMS[..ORDER_CLAIMS] {
            let claim = format!("{g} {} {h}", spellings[0]);
            let file = proved(&Engine::new(), &claim, results.contains(&&*relation));
            // `auto` needs one strategy for both readings.
            let is_balanced = file.contains("proof goal ");
            assert_eq!(check(&format!("proof p : {claim} := auto")).status == Status::Valid, is_balanced, "{file}");
            if is_balanced {
                accepts(&format!("{file}proof same : {claim} := goal"));
            }
        }
        equations += u32::from(relation == "=");
    });
    assert!(equations > 40, "{equations}");
    let (g, h) = ("a{a, {0, a}}", "dud");
    let file = proved(&Engine::new(), &format!("{g} = {h}"), true);
    accepts(&format!(
        "{file}proof p : plus({g}) = plus({h}) := goal_plus  proof m : minus({g}) = minus({h}) := goal_minus"
    ));
}

#[test]
fn a_claim_without_a_meaning_is_refused() {
    for sign in ["<", ">", "||"] {
        let loopy = run(&["prove", &format!("0 {sign} on")], "");
        let misere = run(&["prove", &format!("0 {sign} *"), "--convention", "misere"], "");
        for refused in [loopy, misere] {
            assert!(refused.code == 1 && refused.out.is_empty() && refused.err.contains("E0223"), "{}", refused.err);
        }
    }
}

#[test]
fn the_proofs_of_a_claim_with_two_parts_are_pairs() {
    let (g, h) = ("{0, 0 |}", "{0, 0, 0 |}");
    assert_eq!(ask(Question::Count(&format!("{g} = {h}"))), (9 * 8).to_string());
    assert_eq!([ask(Question::Count("0 = 1")), ask(Question::Count("1 >= 0"))], ["0", "1"]);
    assert_eq!(ask(Question::Count("a{a, a |} = on")), "infinite");
    assert_eq!(ask(Question::Count("a{a, a |} = 1")), "0");
    let listing = answer_with(Question::Prove(&format!("{g} = {h}")), |options| options.all = Some(100)).proof.unwrap();
    accepts(&listing);
    let bodies: std::collections::BTreeSet<_> =
        listing.split("proof ").skip(1).map(|proof| proof.split_once(":=").unwrap().1.trim()).collect();
    assert_eq!(bodies.len(), 72, "{listing}");
}

#[test]
fn both_parts_and_a_refutation_can_be_written_by_form() {
    for claim in ["* + * = 0", "^ || *", "0 = ^", "over + over = over", "over = 0", "domineering(2, 3) > -1"] {
        let file = answer_with(Question::Prove(claim), |options| options.by_form = true).proof.unwrap();
        assert!(!file.contains('₁') && (file.contains("σ<") || file.contains("π<")), "{file}");
        accepts(&file);
    }
}
