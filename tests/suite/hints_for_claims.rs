//! Hints, the playground's goals and the other commands, on claims with two parts, calculations and reductions.

use cgtproof::tutor::Hint;
use cgtproof::{Engine, Input, Status};

use crate::support::{accepts, check, rendered, run};

fn hints(text: &str, name: Option<&str>) -> Vec<Hint> {
    let finding = Engine::new().hint(&Input::text("test.cgp", text), name, 4);
    assert_eq!(finding.status, Status::Valid, "{text}");
    finding.result.unwrap().hints
}

/// Follows the hint for the first hole until there is none, or it has no term.
fn followed(text: &str) -> String {
    let mut text = text.to_owned();
    while let Some(term) = hints(&text, None).first().and_then(|hint| hint.term.clone()) {
        text = text.replacen('?', &term, 1);
    }
    text
}

#[test]
fn what_a_hint_gives_fits_its_hole() {
    for text in [
        "proof p : * + * = 0 := ?",
        "proof p : ^ > 0 := ?",
        "proof p : * || 0 := (?, ?)",
        "proof p<a, b>(e : a = b) : b = a := ?",
        "proof p : * + * -> 1 := calc * + * = 0 by ? < 1 by ?",
        "proof p<a, b> : a + b -> b + a := calc a + b -> b + a by ?",
        "proof p(e : 0 -> 0) : 0 -> 0 := calc 0 -> 0 by ?",
        "proof l<a>(e : 0 < a) : 0 -> a := e  proof p : 0 -> ^ := l<^>(?)",
        "proof p : on = on + 1 := ?",
    ] {
        accepts(&followed(text));
    }
}

#[test]
fn a_hint_for_two_parts_names_the_false_one() {
    let hint = &hints("proof p : 0 = 1 := ?", Some("p"))[0];
    assert_eq!((hint.goal.as_str(), hint.holds, &hint.term), ("0 -> 1 and 1 -> 0", Some(false), &None));
    assert!(hint.truth.starts_with("For 1 -> 0: "), "{}", hint.truth);
}

#[test]
fn a_part_has_its_own_holes() {
    let goals = |name| {
        Vec::from_iter(hints("game g = 0  proof p : 0 < 1 := (?, ?)", Some(name)).into_iter().map(|hint| hint.goal))
    };
    assert_eq!([goals("p"), goals("p.1"), goals("p.2")].map(|goals| goals.len()), [2, 1, 1]);
    assert!(goals("p.1")[0].contains("->") && goals("p.2")[0].contains("~>"));
}

const EXCHANGE: &str = "game G = {0, 0 | 0}  proof ex : G -> G = [ σ₂·1, σ₁·1 | π₁·1 ]\n";

#[test]
fn hints_lead_through_a_reduction_one_line_at_a_time() {
    let text = followed(&format!("{EXCHANGE}assert ex ; ex => ? => [ σ₁·1, σ₂·1 | π₁·1 ]"));
    assert!(text.matches("=> [").count() == 5 && text.contains("σ₂·1 ; ex"), "{text}");
    accepts(&text);
}

#[test]
fn a_hint_says_why_there_is_no_next_line() {
    let truths = |chain: &str| {
        Vec::from_iter(hints(&format!("{EXCHANGE}assert {chain}"), None).into_iter().map(|hint| hint.truth))
    };
    assert!(truths("1 ; ex => ? => ex")[0].starts_with("The next line is already one step"));
    assert!(truths("ex => ?")[0].starts_with("No rule rewrites"));
    assert!(truths("ex ; ex => ? by id-left")[0].starts_with("The rule `id-left` does not"));
    assert!(truths("ex ; ex => ? => ?")[1].contains("Finish the lines before"));
}

#[test]
fn every_fill_of_the_playground_checks() {
    let given = "proof s : 0 < 1 := auto  proof z : 0 -> 0 := 1\n";
    for (statement, expected) in [
        ("proof p(e : 0 < 1) : 0 < 1 := ?", &["(?, ?)", "e", "s"][..]),
        ("proof p : 0 = 0 := ?", &["1", "(?, ?)"]),
        ("proof p : 0 < 1 := (s, ?)", &["σ<0>·?", "s.2"]),
        ("proof p : 0 -> 0 := calc 0 -> 0 by ?", &["1", "[ | ]", "z"]),
        ("assert 1 ; s.1 => ?", &["s.1"]),
    ] {
        let text = format!("{given}{statement}");
        let goal = Engine::new().goals(&Input::text("test.cgp", &*text)).result.unwrap().goals.remove(0);
        assert_eq!(Vec::from_iter(goal.fills.iter().map(|fill| &fill.text)), expected, "{statement}");
        for fill in goal.fills {
            let report = check(&text.replace('?', &fill.text));
            assert!(report.status <= Status::Incomplete, "{}", rendered(&report));
        }
    }
}

#[test]
fn a_verdict_lists_its_parts() {
    let report = check("proof p : 1 > 0 := auto  proof q : 1 >= 0 := p");
    assert_eq!(report.verdicts[0].parts, ["0 -> 1", "0 ~> 1"]);
    assert!(report.verdicts[1].parts.is_empty());
}

#[test]
fn a_command_for_one_strategy_takes_a_part() {
    let text = "proof s : * + * = 0 := (counit, unit)\nproof p : * + ^ + * = ^ := calc * + ^ + * = ^ by s";
    for command in ["steps", "tree", "egraph"] {
        let part = run(&[command, "-", "p.2"], text);
        assert_eq!(part.code, 0, "{command}: {}", part.err);
        let whole = run(&[command, "-", "p"], text);
        assert!(whole.code == 2 && whole.err.contains("name a part: `p.1`"), "{command}: {}", whole.err);
    }
    assert_eq!(run(&["why", "-", "s.2 ; s.1 = 1"], text).code, 0);
}

#[test]
fn a_file_that_is_made_from_a_part_checks() {
    let text = "game G = {0, 0 |}  proof e : G = G := ([ σ₂·1, σ₁·1 | ], [ σ₁·1, σ₁·1 | ])";
    for arguments in [&["retract", "-", "e.1"][..], &["split", "-", "e.2"], &["tensor", "-", "e.1", "e.2"]] {
        let made = run(arguments, text);
        assert_eq!(made.code, 0, "{}", made.err);
        accepts(&made.out);
    }
    assert_eq!(run(&["eval", "-", "e.2", "--model", "games"], text).code, 0);
    assert_eq!(run(&["eval", "-", "e", "--model", "games"], text).code, 2);
}
