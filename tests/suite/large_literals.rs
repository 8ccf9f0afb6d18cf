//! Easy facts about large numbers, ups and nimbers get small proofs, and long sums of switches quick answers.

use cgtproof::{Question, Status};
use fastrand::Rng;

use crate::model::for_seeds;
use crate::support::{accepts, answer_with, ask, canon, proof_of, run, run_with};

#[test]
fn a_sum_of_any_size_takes_a_few_lines() {
    for claim in [
        "1000 + 1000 -> 2000",
        "1000000000000 + -3000000000000 = -2000000000000",
        "nim(100, 57, 23) = *74",
        "0 ~> nim(4000000000, 57, 23)",
        "*1000000 || *999999",
        "999999 < 1000000",
        "^5000 + v7000 = v2000",
        "^300 + * = ^300*",
        "1/1152921504606846976 + 1/1152921504606846976 = 1/576460752303423488",
        "v900 + *4000 + 1/2 > 0",
        "*4000 + 70000 + ^100 + -70000 + *77 > 0",
    ] {
        let proof = proof_of(Question::Prove(claim));
        assert!(proof.contains("proof goal") && proof.lines().count() < 70, "{proof}");
    }
    let proof = proof_of(Question::Prove("1000 + 1000 -> 2000"));
    assert!(proof.ends_with("import \"std/integers\"\nproof goal : 1000 + 1000 -> 2000 = int_add<1000, 1000>.1\n"));
}

fn literal(rng: &mut Rng) -> String {
    let (large, sign) = (rng.u32(51..54), rng.choice(["", "-"]).unwrap());
    let literal = match rng.u8(..9) {
        0 | 1 => format!("{large}"),
        2 => format!("^{large}"),
        3 => format!("*{}", large - 28),
        4 => format!("{large}{}", rng.choice(["*", "^", "v*", "*2"]).unwrap()),
        5 => format!("{}/2", 2 * large + 1),
        6 => format!("^{large}*"),
        _ => rng.choice(["1", "1/2", "3/4", "^", "*", "*2", "^*"]).unwrap().to_owned(),
    };
    format!("({sign}{literal})")
}

#[test]
fn every_claim_about_large_literals_is_proved_or_refuted() {
    for_seeds(40, |rng| {
        let source = (0..rng.usize(1..4)).map(|_| literal(rng)).collect::<Vec<_>>().join(" + ");
        let target = match rng.u8(..3) {
            0 => format!("{} + {}", literal(rng), literal(rng)),
            _ => format!("{} + {}", canon(&source), rng.choice(["0", "0", "*", "^", "v", "1/8", "*30"]).unwrap()),
        };
        let answer = answer_with(Question::Compare(&source, &target), |options| options.proof = true);
        assert_eq!(answer.status, Status::Valid, "{source} and {target}");
        accepts(&answer.proof.unwrap());
    });
}

#[test]
fn a_name_of_the_users_hides_no_theorem_that_a_proof_cites() {
    let proof = run_with(&["prove", "int_add + 60 -> 120"], "game int_add = 60").out;
    assert!(proof.contains("proof goal") && !proof.contains("import"));
    accepts(&proof);
    let proof = run_with(&["prove", "60 + 60 -> 120"], "proof int_add : 0 -> 0 = 1").out;
    assert!(proof.contains("int_add<60, 60>"));
    accepts(&proof);
    let proof = run(&["prove", "Nim(100) + *57 = *93", "--with", "std/nim"], "").out;
    assert!(proof.contains("bouton<100, 57>"));
    accepts(&proof);
}

fn switches(count: u32) -> String {
    (1..=count).map(|size| format!("±{size}")).collect::<Vec<_>>().join(" + ")
}

#[test]
fn a_long_sum_of_switches_is_compared_and_its_form_refused() {
    let sum = switches(199);
    assert_eq!(["0", "100", "101", "-101"].map(|other| ask(Question::Compare(&sum, other))), ["||", "||", "<", ">"]);
    let answer = answer_with(Question::Canon(&sum), |_| {});
    assert!(answer.status == Status::Incomplete && answer.diagnostics[0].to_string().contains("bytes of output"));
    assert_eq!(canon(&format!("{} + {}", switches(70), switches(69))), "±70");
}

#[test]
fn the_search_in_a_hot_sum_agrees_with_its_canonical_form() {
    let terms = ["±1", "{3|0}", "{2|1||-1}", "{1|0||0}", "{4||0|-3}", "{1*|-1}", "{2|^}", "*", "-1", "1/2", "Tiny(1)"];
    let switches = ["±1", "{3|0}", "{2|1}", "{5/2|-1}", "{1|1/2}", "-1", "1/2"];
    for_seeds(300, |rng| {
        let terms = if rng.bool() { &terms[..] } else { &switches };
        let sum = (0..6).map(|_| *rng.choice(terms).unwrap()).collect::<Vec<_>>().join(" + ");
        let (value, number) = (canon(&sum), format!("{}/2", rng.i32(-4..12)));
        assert_eq!(ask(Question::Compare(&sum, &number)), ask(Question::Compare(&value, &number)), "{sum}, {number}");
    });
}
