//! The fast paths give the answers of the plain ones.

use std::num::NonZeroUsize;

use cgtproof::{AnswerOptions, Engine, Question};
use fastrand::Rng;

use crate::model::for_seeds;
use crate::support::{accepts, answer_with, ask, canon, normal, proof_of, rejects};

fn random_board(rng: &mut Rng) -> String {
    let (ruleset, cells, rows, columns) =
        rng.choice([("domineering", "......#", 4, 4), ("clobber", "XOXO.", 2, 4)]).unwrap();
    let mut row = || (0..columns).map(|_| char::from(*rng.choice(cells.as_bytes()).unwrap())).collect::<String>();
    format!("{ruleset}(\"{}\")", (0..rows).map(|_| row()).collect::<Vec<_>>().join("|"))
}

#[test]
fn the_search_for_a_winner_agrees_with_canonical_forms() {
    for_seeds(60, |rng| {
        let small = rng.choice(["0", "*", "1/2", "-1", "^", "{1|-1}", "Tiny(1)"]).unwrap();
        let (first, second) = (
            format!("{} + {small}", random_board(rng)),
            format!("{}{}", rng.choice(["", "-"]).unwrap(), random_board(rng)),
        );
        let (first_value, second_value) = (canon(&first), canon(&second));
        assert_eq!(ask(Question::Compare(&first, &first_value)), "=", "{first}");
        assert_eq!(
            ask(Question::Compare(&first, &second)),
            ask(Question::Compare(&first_value, &second_value)),
            "{first} and {second}"
        );
    });
}

#[test]
fn the_second_player_wins_domineering_5_by_5_with_a_checked_proof() {
    accepts(&format!(
        "{}\nproof same : 0 -> domineering(5, 5) = goal",
        proof_of(Question::Prove("0 -> domineering(5, 5)"))
    ));
}

#[test]
fn the_number_of_threads_changes_no_answer() {
    let mut options = AnswerOptions::default();
    (options.steps, options.details) = (true, true);
    let [one, two, five] = [1, 2, 5].map(|jobs| {
        let engine = Engine::new().jobs(NonZeroUsize::new(jobs).unwrap());
        serde_json::to_string(&engine.answer(Question::Canon("domineering(4, 5)"), &options)).unwrap()
    });
    assert!(one.contains(r#""result":"1""#) && one == two && one == five);
}

#[test]
fn a_long_sum_is_proved_a_part_at_a_time() {
    let parts = [
        "17",
        "-9/4",
        "^5",
        "v3*",
        "*6",
        "1^",
        "{3|-1/2}",
        "{-2|5}",
        "-domineering(2, 2)",
        "domineering(2, 1)",
        "domineering(1, 1)",
    ];
    for_seeds(20, |rng| {
        let [source, target] =
            [10, 3].map(|count| (0..count).map(|_| *rng.choice(&parts).unwrap()).collect::<Vec<_>>().join(" + "));
        let answer = answer_with(Question::Prove(&format!("{source} -> {target}")), |_| {});
        let claim = match answer.result.as_deref() {
            Some("true") => format!("{source} -> {target} = goal"),
            _ => format!("{target} ~> {source} = refutation"),
        };
        let proof = answer.proof.unwrap();
        assert!(proof.len() < 1_000_000, "{claim}");
        accepts(&format!("{proof}\nproof same : {claim}"));
    });
}

#[test]
fn a_split_board_is_proved_region_by_region() {
    let board = format!("domineering(\"{}\")", ["...#...#...#..."; 3].join("|"));
    let proof = proof_of(Question::Prove(&format!("0 -> {board}")));
    assert!(proof.contains("regroup<") && proof.len() < 50_000, "{proof}");
    assert!(!proof_of(Question::Prove("0 -> domineering(\"..#..|..#..\")")).contains("regroup"));
}

#[test]
fn heaps_and_strips_are_proved_one_at_a_time() {
    for game in ["kayles(24)", "octal(\"0.07\", 9, 11, 13)", "toads_and_frogs(\"T.T.T.|T.T.TF|T..FTF|TF.FT.\")"] {
        assert!(proof_of(Question::Canon(game)).len() < 2_000_000, "{game}");
    }
}

/// Normalizing plays the law out, and the kernel checks the result without it.
#[test]
fn the_law_of_regions_holds_on_random_boards() {
    for_seeds(40, |rng| {
        let rows: Vec<String> =
            (0..3).map(|_| (0..4).map(|_| rng.choice(['.', '.', '#']).unwrap()).collect()).collect();
        let mirrored: Vec<String> =
            rows.iter().rev().map(|row| format!("#####{}", row.chars().rev().collect::<String>())).collect();
        let [board, image] = [rows, mirrored].map(|rows| format!("domineering(\"{}\")", rows.join("|")));
        let sign = rng.choice(["", "-"]).unwrap();
        let (source, target) = (format!("{sign}{board} + *"), format!("* + {sign}{image}"));
        let output = normal(&format!("proof p : {source} -> {target} = regroup<{source}, {target}>"));
        assert!(!output.contains("regroup"), "{output}");
        accepts(&format!("assert regroup<{source}, {target}> ; regroup<{target}, {source}> = 1"));
    });
}

#[test]
fn regroup_refuses_other_regions() {
    for (source, target) in [
        ("domineering(2, 1)", "domineering(1, 2)"),
        ("domineering(2, 1)", "-domineering(2, 1)"),
        ("domineering(2, 1) + domineering(2, 1)", "domineering(2, 1)"),
        ("domineering(2, 2)", "domineering(2, 1) + domineering(2, 1)"),
        ("1", "0"),
    ] {
        rejects(&format!("proof p : {source} -> {target} = regroup<{source}, {target}>"), "E0220");
    }
}
