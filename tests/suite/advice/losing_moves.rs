use cgtproof::{Diagnostic, Label, Status};

use super::{hint, only_diagnostic, quoted};
use crate::support::{accepts, check, rendered};

const CHOICE: &str = "proof p : 0 ~> {-1, *, 1 |} = ";

fn text_of(line: &str, label: &Label) -> String {
    line.chars().take(label.location.end_column - 1).skip(label.location.column - 1).collect()
}

#[track_caller]
fn blames(line: &str, written: &str) -> Diagnostic {
    let diagnostic = only_diagnostic(line);
    assert_eq!(diagnostic.message, "this move loses", "{line}");
    assert_eq!(text_of(line, &diagnostic.labels[0]), written);
    assert_eq!(diagnostic.claim_holds, Some(true));
    diagnostic
}

#[test]
fn any_mistake_after_a_losing_move_is_blamed_on_that_move() {
    for (rest, code) in
        [("[|]", "E0203"), ("1", "E0202"), ("σ₁·1", "E0201"), ("auto", "E0218"), ("[ | σ₁·1 ]", "E0206")]
    {
        for written in ["σ₁", "sigma1", "σ<-1>", "σ⟨ -1 ⟩"] {
            let diagnostic = blames(&format!("{CHOICE}{written}·{rest}"), written);
            assert_eq!((diagnostic.code, diagnostic.goal.as_deref()), (code, Some("0 ~> {-1, *, 1 |}")));
            // Which move wins is the exercise.
            assert!(!diagnostic.render(false).contains("σ<1>"));
        }
    }
    blames("proof p : {| 1, -1} ~> 0 = π₁·[|]", "π₁");
}

#[test]
fn the_move_that_is_blamed_is_the_last_from_a_true_goal() {
    // The first move is good, the second loses, and the third has no better choice.
    let line = "proof p : 0 ~> {{| {{| {-1 |}}, 0 |}} |} = σ₁·[ | σ1·[ | σ_1·[|] ] ]";
    let diagnostic = blames(line, "σ1");
    assert_eq!(diagnostic.moves.len(), 2);

    // It is found beyond the steps that a message shows.
    let game = (0..10).fold("-1".to_owned(), |game, _| format!("{{| {{{game} |}}}}"));
    let term = (0..10).fold("[|]".to_owned(), |term, _| format!("[ | σ₁·{term} ]"));
    blames(&format!("proof p : 0 ~> {{0, {game} |}} = σ₂·{term}"), "σ₂");
}

#[test]
fn no_move_is_blamed_in_a_false_claim_or_at_a_true_goal() {
    for line in [
        "proof p : 0 ~> {-1, * |} = σ₁·[|]",
        "proof p : 0 -> {| {-1, 0 |}, -1} = [ | σ₁·[|], ? ]",
        "proof p : 0 ~> {1/2 |} = σ₁·[|]",
        "assume wrong : 0 -> -1  proof p : 0 ~> {-1, 0 |} = σ₁·?",
        "proof p(d : 0 -> -1) : 0 ~> {-1, 0 |} = σ₁·?",
    ] {
        assert!(!rendered(&check(line)).contains("this move loses"), "{line}");
    }
}

#[test]
fn a_hole_at_a_false_goal_says_so_and_stays_a_hole() {
    let line = format!("{CHOICE}σ₁·?");
    let diagnostic = only_diagnostic(&line);
    assert_eq!((diagnostic.code, check(&line).status), ("W0501", Status::Incomplete));
    assert!(diagnostic.message.starts_with("this hole cannot be filled"));
    assert_eq!([0, 1].map(|label| text_of(&line, &diagnostic.labels[label])), ["?", "σ₁"]);

    let bad_cut = only_diagnostic("proof p : 0 -> 1 = auto ;<2> ?");
    assert!(bad_cut.message.contains("cannot be filled") && bad_cut.labels.len() == 1);
    assert!(only_diagnostic(&format!("{CHOICE}σ₃·?")).message.contains("must prove 0 -> 1"));
}

#[test]
fn only_a_hint_of_level_three_says_which_moves_win() {
    let line = format!("{CHOICE}σ₁·?");
    assert_eq!(quoted(&hint(&line, 1).truth), ["σ₁"]);
    assert_eq!(hint(&line, 2).moves, None);
    let moves = hint(&line, 3).moves.unwrap();
    assert_eq!(quoted(&moves), ["σ<1>"]);
    accepts(&format!("{CHOICE}σ<1>·auto"));
}
