use cgtproof::editor::Cursor;
use cgtproof::pictures::TreeOptions;
use cgtproof::{Engine, Input};

use super::{hint, only_diagnostic};
use crate::support::{accepts, check, rendered, run};

#[test]
fn no_command_gives_away_the_value_of_a_game_that_is_spelled_out() {
    for text in [
        "proof p : {0 | ^} -> ^ + ^ + * = ?",
        "proof p : {0 | ^} -> 0 = 1",
        "proof p : 0 ~> {{0 | ^}, -1 |} = ?",
        "proof p : 0 ~> {{0 | ^}, -1 |} = σ₁·?",
        "proof p : 0 -> {| {0 | ^} + 1} = [|]",
        "proof p : {0 | ^} = ^ + ^ + * := (?, ?)",
        "game G = {{0 | ^} |}  proof p : 0 ~> G = σ₁·?",
        "proof p : 0 -> 1 = ? ;<{0 | ^}> ?",
        "rec proof p : {0 | ^} -> on = [ σ₁·?, | ]",
    ] {
        let mut output = String::new();
        for command in [&["check", "-"][..], &["hint", "-", "--level", "4"], &["tree", "-", "p"], &["steps", "-", "p"]]
        {
            let result = run(command, text);
            output += &(result.out + &result.err);
        }
        let input = Input::text("test.cgp", text);
        output += &format!("{:?}", Engine::new().goals(&input).result);
        output += &format!("{:?}", Engine::new().tree(&input, "p", &TreeOptions::default()).result);
        assert!(!output.contains("^^*") && !output.contains("^2*"), "{output}");
    }
}

#[test]
fn each_side_keeps_its_own_spelling() {
    for claim in ["{0 | ^} -> ^^*", "^^* -> {0 | ^}", "{0 |} -> 1", "nim(2, 3) -> *2 + *3", "0 -> domineering(2, 2)"] {
        let text = format!("proof other : {{|}} -> {{{{|}} |}} = [|]\nproof p : {claim} = ?");
        let claim = claim.replace("^^*", &crate::support::canon("^^*"));
        assert_eq!(only_diagnostic(&text).goal.unwrap(), claim);
        assert_eq!(hint(&text, 1).goal, claim);
    }
    // The 1 that is an option of 2 was not written as `{0 |}`.
    assert_eq!(only_diagnostic("proof p : {0 |} ~> 2 = σ₁·?").goal.unwrap(), "{0 |} -> 1");
}

#[test]
fn a_proof_that_is_used_is_shown_as_it_was_stated() {
    let report = check("proof f : 0 -> {0 | ^} = auto\nproof p : 0 -> 1 = f");
    assert!(rendered(&report).contains("this proves 0 -> {0 | ^}, but"), "{}", rendered(&report));
}

#[test]
fn a_hover_echoes_an_option() {
    let text = "proof p : 0 ~> {{0 | ^} |} = σ₁·?";
    let engine = Engine::new();
    let hover =
        engine.analyze(&Input::text("test.cgp", text)).hover(Cursor { line: 1, column: text.chars().count() }).unwrap();
    assert_eq!(hover.code, ["? : 0 -> {0 | ^}"]);
}

#[test]
fn suggested_terms_go_by_form_and_are_right() {
    assert_eq!(hint("proof p : 0 -> ^ = ?", 4).term.unwrap(), "[ | <*> => σ<0>·1 ]");
    assert_eq!(hint("proof p : 0 ~> domineering(2, 1) = ?", 4).term.unwrap(), "σ<\"a1\">·1");
    for claim in [
        "domineering(2, 2) + * -> 2",
        "domineering(2, 3) -> 3",
        "{0 | ^} -> ^ + ^ + *",
        "* + * -> 0",
        "*2 + *3 ~> 1",
        "{*, {0 | 0} |} -> 1",
        "0 ~> domineering(2, 3)",
        "{1 | -1} -> {1 | 0}",
    ] {
        let text = format!("proof p : {claim} = ?");
        accepts(&text.replace('?', &hint(&text, 4).term.unwrap()));
        for fill in &Engine::new().goals(&Input::text("test.cgp", &*text)).result.unwrap().goals[0].fills {
            let report = check(&text.replace('?', &fill.text));
            assert!(report.diagnostics.iter().all(|found| found.code == "W0501"), "{}", rendered(&report));
        }
    }
}
