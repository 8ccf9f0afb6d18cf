//! The law of dissection, and the searches and proofs that cut a board into parts.

use std::num::NonZeroUsize;

use cgtproof::{AnswerOptions, Engine, Question};
use fastrand::Rng;

use crate::model::for_seeds;
use crate::support::{accepts, answer_with, ask, canon, check, normal, proof_of, rejects};

fn board(rng: &mut Rng, ruleset: &str, cells: &str, [rows, columns]: [usize; 2]) -> String {
    let mut row = || (0..columns).map(|_| char::from(*rng.choice(cells.as_bytes()).unwrap())).collect::<String>();
    format!("{ruleset}(\"{}\")", (0..rows).map(|_| row()).collect::<Vec<_>>().join("|"))
}

#[test]
fn the_first_player_wins_domineering_7_by_7_by_the_law() {
    let proof = answer_with(Question::Prove("0 ~> domineering(7, 7)"), |_| {}).proof.unwrap();
    let report = check(&format!("{proof}\nproof same : 0 ~> domineering(7, 7) = goal"));
    assert_eq!(report.status, cgtproof::Status::Valid);
    assert!(report.verdicts.last().unwrap().laws.contains(&"the law of dissection".to_owned()));
}

#[test]
fn a_large_board_is_cut_on_either_side_and_under_a_minus() {
    for claim in [
        "0 -> domineering(6, 7)",
        "domineering(7, 8) -> 0",
        "-domineering(6, 7) -> *2 + 1",
        "-1 ~> -domineering(7, 8) + domineering(2, 2)",
        "domineering(7, 8) -> domineering(6, 7)",
    ] {
        let proof = proof_of(Question::Prove(claim));
        assert!(proof.contains("dissect<") && proof.contains("proof goal"), "{claim}");
    }
}

#[test]
fn normalizing_plays_the_law_out() {
    for claim in [
        "domineering(2, 3) + domineering(1, 3) -> domineering(3, 3)",
        "domineering(3, 3) -> domineering(3, 2) + domineering(3, 1)",
        r#"domineering(".#|..") + domineering(1, 3) -> domineering("...|#..|#.#")"#,
    ] {
        let text = format!("proof p : {claim} = dissect");
        assert_eq!(check(&text).verdicts[0].laws, ["the law of dissection"]);
        assert!(check(&normal(&text)).verdicts.iter().all(|verdict| verdict.laws.is_empty()));
    }
    accepts(
        "proof p : domineering(2, 2) + domineering(2, 2) + 1 -> domineering(4, 2) + 1 :=
           calc domineering(2, 2) + domineering(2, 2) + 1 -> domineering(4, 2) + 1
             by dissect<domineering(2, 2) + domineering(2, 2), domineering(4, 2)>",
    );
}

#[test]
fn a_refused_dissection_says_why() {
    for (text, reason) in [
        ("proof p : domineering(4, 3) -> domineering(2, 3) + domineering(2, 3) = dissect", "it goes the other way"),
        ("proof p : domineering(2, 2) -> domineering(2, 4) = dissect", "each of Right's flat dominoes"),
        ("proof p : domineering(3, 3) -> domineering(2, 1) + domineering(2, 1) = dissect", "Left's upright dominoes"),
        ("proof p : 1 -> domineering(2, 1) = dissect", "must be a Domineering board"),
        ("proof p<a> : a -> domineering(2, 1) = dissect", "must be a Domineering board"),
        ("convention misere\nproof p : 0 -> domineering(2, 1) = dissect", "in misère play"),
    ] {
        assert!(rejects(text, "E0229").contains(reason), "{text}");
    }
}

#[test]
fn dissect_is_no_reserved_word() {
    accepts("game dissect = 1\nproof p : 0 -> dissect = [ | ]");
    accepts("proof dissect : 0 -> 1 = [ | ]\nproof p : 0 -> 1 = dissect");
}

#[test]
fn the_search_with_bounds_agrees_with_canonical_forms() {
    for_seeds(25, |rng| {
        let game = match rng.u8(..5) {
            0 => board(rng, "clobber", "XOXOXO.", [3, 4]),
            _ => board(rng, "domineering", "....#", [5, 5]),
        };
        let value = canon(&game);
        for other in ["0", "*", "1", "-1/2", "{2|-1}", &value] {
            assert_eq!(ask(Question::Compare(&game, other)), ask(Question::Compare(&value, other)), "{game}, {other}");
        }
    });
}

#[test]
fn the_number_of_threads_changes_no_winner_and_no_proof() {
    for question in
        [Question::Outcome("clobber(\"XOXOX|OXOXO|XOXOX|OXOXO\")"), Question::Prove("0 ~> domineering(7, 7)")]
    {
        let [one, three] = [1, 3].map(|jobs| {
            let answer =
                Engine::new().jobs(NonZeroUsize::new(jobs).unwrap()).answer(question, &AnswerOptions::default());
            (answer.result.unwrap(), answer.proof)
        });
        assert!(one == three, "{question:?}");
    }
}
