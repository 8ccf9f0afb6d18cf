//! `steps`, `why`, `play` and `hint`.

use cgtproof::tutor::{Ending, Order, StepOptions, Trace};
use cgtproof::{BUILT_IN_RULES, Engine, Finding, Input, Status};

use crate::model::{Term, for_seeds, true_goal};
use crate::support::{Run, accepts, normalize_with, run};

fn input(text: &str) -> Input {
    Input::text("test.cgp", text)
}

fn roomy() -> StepOptions {
    let mut options = StepOptions::default();
    options.room = 100_000;
    options
}

fn trace(text: &str, order: Order, options: &StepOptions) -> Finding<Trace> {
    Engine::new().steps(&input(text), "p", options).and_then(|mut stepping| stepping.run(order, 5_000))
}

fn normal_form(text: &str) -> String {
    let output =
        normalize_with(text, |options| (options.expand, options.only) = (true, vec!["p".to_owned()])).output.unwrap();
    output.rsplit_once(" =").unwrap().1.split_whitespace().collect()
}

/// Runs the binary on a file with this text, with these keys on standard input.
fn run_on(text: &str, command: &str, arguments: &[&str], keys: &str) -> Run {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("test.cgp");
    std::fs::write(&file, text).unwrap();
    run(&[&[command, file.to_str().unwrap()], arguments].concat(), keys)
}

#[test]
fn every_order_ends_at_the_normal_form_of_the_e_graph() {
    let mut steps = 0;
    for_seeds(120, |rng| {
        let goal = true_goal(rng);
        let text = format!("proof p : {goal} = {}", Term::random(rng, &goal, 2));
        for order in [Order::Innermost, Order::Outermost, Order::Random(rng.u64(..))] {
            let trace = trace(&text, order, &roomy()).result.unwrap();
            assert_eq!(trace.end.split_whitespace().collect::<String>(), normal_form(&text), "{order:?}: {text}");
            assert!(trace.steps.iter().all(|step| step.height.is_some() || step.rule == "copycat"), "{text}");
            if let Some(step) = rng.choice(&trace.steps) {
                accepts(&format!("{text}  assert p = {}", step.after.text));
            }
            steps += trace.steps.len();
        }
    });
    assert!(steps > 1000, "{steps}");
}

#[test]
fn combinators_and_assumptions_step_to_the_same_normal_form() {
    for text in [
        "game G = {1, * | 0}  proof p : G -> G = unit<G> + id<G> ; id<G> + counit<G>",
        "proof p : * + 1 -> * + 1 = swap<*, 1> ; -swap<*, -1> ; {1, 1 | 1}",
        "atom a  assume k : {a|} -> {a|}  assume f : a -> a  proof p : {a|} -> {a|} = k ; ({f|} ; (k ; {f|})) ; {f|}",
        "proof p<a>(f : {a|} -> {a|}) : {a|} -> {a|} = f ; [σ₁·1|] ; f",
    ] {
        for order in [Order::Innermost, Order::Outermost, Order::Random(1), Order::Random(2)] {
            let end = trace(text, order, &roomy()).result.unwrap().end;
            assert_eq!(end.split_whitespace().collect::<String>(), normal_form(text), "{order:?}: {text}");
        }
    }
}

const CHAIN: &str = "proof e : *2 -> *2 = [σ₁·1, σ₂·1 | π₁·1, π₂·1]  proof p : *2 -> *2 = e ; e ; e";

#[test]
fn a_step_picks_out_the_redex_and_the_game_of_its_cut() {
    let first = |order| {
        let before = trace(CHAIN, order, &roomy()).result.unwrap().steps.remove(0).before;
        let part =
            |range: std::ops::Range<usize>| before.text.chars().take(range.end).skip(range.start).collect::<String>();
        (part(before.subterm.clone()).matches(';').count(), part(before.cut_game.clone().unwrap()))
    };
    assert_eq!([first(Order::Innermost), first(Order::Outermost)], [(1, "*2".to_owned()), (1, "*2".to_owned())]);
    let rules = |order| trace(CHAIN, order, &roomy()).result.unwrap().steps.remove(1).rule;
    assert_eq!([rules(Order::Innermost), rules(Order::Outermost)], ["sigma-dituple", "dituple-dituple"]);
}

#[test]
fn steps_use_the_rules_that_they_are_given() {
    let with = |old: &str, new: &str| {
        let mut options = roomy();
        options.rules = Some(Input::text("test.rules", BUILT_IN_RULES.replace(old, new)));
        trace(
            "proof e : {0, 0|} -> {0, 0|} = [σ₂·1, σ₁·1 |]  proof p : {0, 0|} -> {0, 0|} = e ; e",
            Order::Innermost,
            &options,
        )
    };
    assert!(with("sigma-dituple:", "swivel:").result.unwrap().steps.iter().any(|step| step.rule == "swivel"));
    assert_eq!(with("sigma-dituple:", "# ").diagnostics[0].code, "E0402");
    assert_eq!(with("⇒  f ; sᵢ", "⇒  f").diagnostics[0].code, "E0403");
}

#[test]
fn a_long_trace_is_cut_short_and_a_long_term_elided() {
    let text = "proof p : nim(3, 4, 5) -> nim(3, 4, 5) = auto ;<nim(5, 3, 4)> auto ;<nim(4, 5, 3)> auto";
    let result = run_on(text, "steps", &["p", "--limit", "5"], "");
    assert_eq!(result.code, 3);
    assert!(result.out.contains("Cut short after 5 rewrites") && result.out.contains('…') && result.out.len() < 20_000);
    assert!(result.err.contains("--limit"), "{}", result.err);
}

#[test]
fn interactive_steps_undo_redo_and_survive_wrong_keys() {
    let result = run_on(CHAIN, "steps", &["p", "--interactive"], "u\n1\n99\n\u{1b}[A\n2\nu\nr\nr\na\n1\n");
    assert_eq!((result.code, result.out.matches("\n2. ").count()), (0, 2), "{}", result.out);
    for expected in
        ["nothing to undo", "no choice `99`", "no choice `?[a`", "nothing to redo", "No redex is left:\n  1\n"]
    {
        assert!(result.out.contains(expected), "{expected}: {}", result.out);
    }
}

#[test]
fn why_gives_a_chain_of_valid_terms_from_one_side_to_the_other() {
    for_seeds(60, |rng| {
        let goal = true_goal(rng);
        let term = Term::random(rng, &goal, 2);
        let text =
            format!("proof p : {goal} = {term}  proof q : {goal} = {}", term.clone().without_cuts().collapsed(&goal));
        let explanation = Engine::new().why(&input(&text), "p = q", &roomy(), 10_000).result.unwrap();
        assert!(explanation.equal && explanation.length == explanation.chain.len() as u64);
        assert!(!term.to_string().contains(';') || explanation.length > 0);
        let assertions: String =
            explanation.chain.iter().take(8).map(|link| format!("\nassert q = {}", link.after.text)).collect();
        accepts(&(text + &assertions));
    });
}

#[test]
fn why_gives_the_shortest_play_for_unequal_strategies() {
    let text =
        "game G = {{0, 0 | 0, 0} | {0, 0 |}}  proof p : G -> G = [σ₁·[σ₂·1, σ₂·1 | π₁·1, π₂·1] | π₁·[σ₁·1, σ₁·1|]]
                proof q : 0 -> {| {0, 0|}} = [|σ₁·1]  proof r : 0 -> {| {0, 0|}} = [|σ₂·1]";
    let result = run_on(text, "why", &["q = r", "--format", "json"], "");
    assert_eq!((result.code, result.json()["play"].as_array().unwrap().len()), (1, 1));
    assert_eq!(run_on(text, "why", &["p = 1", "--format", "json"], "").json()["play"].as_array().unwrap().len(), 3);
    assert_eq!(["p = q", "q != r", "q != q"].map(|equation| run_on(text, "why", &[equation], "").code), [1, 0, 1]);
    assert_eq!(run_on("atom a  assume k : {a|} -> {a|}", "why", &["k = 1"], "").code, 3);
}

#[test]
fn left_wins_every_play_and_answers_as_the_normal_form_does() {
    let mut hidden = 0;
    for_seeds(200, |rng| {
        let goal = true_goal(rng);
        let term = Term::random(rng, &goal, 3);
        let text = format!("proof p : {goal} = {term}  proof q : {goal} = {}", term.clone().without_cuts());
        let mut games = ["p", "q"].map(|name| Engine::new().play(&input(&text), name).result.unwrap());
        let mut exchanges = games.each_ref().map(|game| game.opening().unwrap().clone());
        loop {
            let [with_cuts, without] =
                exchanges.each_ref().map(|exchange| exchange.left.as_ref().map(|left| &left.words));
            assert_eq!((with_cuts, exchanges[1].hidden_count), (without, 0), "{text}");
            hidden += exchanges[0].hidden_count;
            if exchanges[0].position.ending.is_some() {
                break;
            }
            let number = rng.u64(..exchanges[0].position.move_count);
            exchanges = games.each_mut().map(|game| game.play(number).result.unwrap());
        }
        assert_eq!(exchanges[0].position.ending, Some(Ending::RightCannotMove));
    });
    assert!(hidden > 30, "{hidden}");
}

#[test]
fn play_shows_boards_and_ends_cleanly() {
    let text = "proof p : 0 ~> domineering(3, 3) = auto  proof open : 0 -> * + * = [| ?, σ₁·1]
                proof wide : *4000000000 -> *4000000000 = 1";
    let result = run_on(text, "play", &["p"], "x 0 1 1 1 1\n");
    assert!(result.code == 0 && result.out.contains("a b c") && result.out.ends_with("Left wins.\n"), "{}", result.out);
    assert!(result.out.contains("no move `x`") && result.out.contains("no move `0`"));
    assert!(run_on(text, "play", &["p"], "").out.ends_with("unfinished.\n"));
    assert_eq!(run_on(text, "play", &["open"], "1").code, 3);
    let wide = run_on(text, "play", &["wide", "--format", "json"], "3999999999 u 1").json();
    assert_eq!(wide["exchanges"][1]["position"]["ending"], "right_cannot_move");
}

#[test]
fn play_offers_the_line_that_breaks_a_rejected_proof() {
    let result = run_on("proof p : 0 -> *2 + *2 = [| σ₁·1, σ₁·1, σ₁·1, σ₂·auto]", "play", &["p"], "");
    assert!(
        result.code == 1 && result.out.contains("breaks the strategy") && result.out.contains("is false"),
        "{}",
        result.out
    );
}

#[test]
fn a_hint_says_what_it_leaves_aside() {
    for (text, expected) in [
        ("# grade: differs from 1\nproof p : {0, 0|} -> {0, 0|} = ?", "also demands: differs from 1"),
        ("assume wrong : 1 -> 0  proof p : 1 -> 0 = ?", "leaves the assumptions aside"),
    ] {
        assert!(run_on(text, "hint", &["--level", "4"], "").out.contains(expected), "{text}");
    }
    assert!(
        run_on("assume wrong : 1 -> 0  proof p : 1 -> 0 = wrong ; 1", "steps", &["p"], "")
            .out
            .contains("rests on `wrong`")
    );
}

#[test]
fn each_level_of_a_hint_says_more_and_the_last_fills_the_hole() {
    for_seeds(40, |rng| {
        let goal = true_goal(rng);
        let hint = |level| {
            Engine::new().hint(&input(&format!("proof p : {goal} = ?")), None, level).result.unwrap().hints.remove(0)
        };
        assert!(hint(1).holds == Some(true) && hint(1).rule.is_none() && hint(2).rule.is_some());
        assert!(hint(2).moves.is_none() && hint(3).term.is_none());
        accepts(&format!("proof p : {goal} = {}", hint(4).term.unwrap()));
    });
    let text = "proof p : 0 ~> {-1, 0|} = σ₁·?  proof l<a, b>(f : a -> b) : {a|} -> {b|} = ?";
    let finding = Engine::new().hint(&input(text), None, 4);
    let hints: Vec<_> = finding.result.unwrap().hints.into_iter().map(|hint| (hint.holds, hint.term)).collect();
    assert_eq!(
        (finding.status, hints),
        (Status::Valid, vec![(Some(false), None), (Some(true), Some("[ <a> => σ<b>·f | ]".to_owned()))])
    );
}
