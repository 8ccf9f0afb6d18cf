//! `compare --proof` backs all that it says, and `prove` and `auto` agree with it on every claim.

use cgtproof::{Answer, AnswerOptions, Convention, Engine, Limits, Question, Status};

use crate::calculator_surprises::loop_with_ends;
use crate::model::{Game, for_seeds};
use crate::support::{accepts, check};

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
