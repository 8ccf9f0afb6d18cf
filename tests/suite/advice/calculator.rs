//! What the calculator says besides its results.

use crate::support::{accepts, run};

#[test]
fn messages_and_comments_echo_the_question() {
    let refuted = run(&["prove", "{0|^} -> 0"], "");
    assert!(refuted.err.contains("{0 | ^} -> 0 is false") && !refuted.err.contains("^^*"), "{}", refuted.err);
    assert!(refuted.out.starts_with("# {0 | ^} -> 0 is false"), "{}", refuted.out);
    assert!(refuted.out.contains("proof refutation : 0 ~> ^^* ="), "{}", refuted.out);
    for claim in ["0 ~> upon", "0 -> ^[3]", "-(1^<2>) -> 0"] {
        assert!(run(&["prove", claim], "").out.starts_with(&format!("# {claim}\n")), "{claim}");
    }
    assert!(run(&["compare", "{0|^}", "^^*", "--proof"], "").out.starts_with("# {0 | ^} = ^^*\n"));
}

#[test]
fn winning_moves_are_echoed_in_text_but_not_in_json() {
    assert!(run(&["outcome", "{{0|^}|}", "--details"], "").out.contains("to {0 | ^}\n"));
    let json = run(&["outcome", "{{0|^}|}", "--details", "--format", "json"], "").json();
    assert_eq!(json["winning_moves"]["left"][0], "to ^^*");
}

#[test]
fn every_proof_can_go_by_form() {
    let questions: [&[&str]; 6] = [
        &["compare", "0", "1"],
        &["outcome", "1"],
        &["canon", "{0, -1 | 1}"],
        &["canon", "{0, -1 | 1}", "--by-splitting"],
        &["grundy", "* + *"],
        &["invertible", "*"],
    ];
    for question in questions {
        let proof = run(&[question, &["--proof", "--by-form"]].concat(), "").out;
        assert!(proof.contains("σ<") && !proof.contains("σ₁"), "{proof}");
        accepts(&proof);
        assert_eq!(run(&[question, &["--by-form"]].concat(), "").code, 2);
    }
}

#[test]
fn a_claim_about_atoms_is_sent_to_auto() {
    let (path, text) = (concat!(env!("CARGO_TARGET_TMPDIR"), "/advice-atoms.cgp"), "atom a, b  assume f : a -> b");
    std::fs::write(path, text).unwrap();
    let errors = run(&["prove", "a -> b", "--with", path], "").err;
    assert!(errors.contains("E0109") && errors.contains(":= auto`"), "{errors}");
    accepts(&format!("{text}  proof p : a -> b := auto"));
}

#[test]
fn the_help_lists_claims_that_prove_takes() {
    let help = run(&["prove", "--help"], "").out;
    for relation in ["->", "<=", "~>", ">=", "=", "<", ">", "||"] {
        assert!(help.contains(&format!("G {relation} H")), "{help}");
        assert!(run(&["prove", &format!("0 {relation} 1")], "").out.contains("proof "));
    }
}
