//! Cut elimination as it is shown to a class: on a board, as trees, and in every order at once.

use crate::model::{Term, for_seeds, true_goal};
use crate::support::{Run, accepts, project, read, run};

const LECTURE: &str = include_str!("../../../examples/lecture/lecture.cgp");

/// Runs a command on some text, which is its file.
#[track_caller]
fn on(text: &str, command: &str, arguments: &[&str]) -> Run {
    run(&[&[command, "-"], arguments].concat(), text)
}

#[track_caller]
fn shown(text: &str, command: &str, arguments: &[&str]) -> String {
    let run = on(text, command, arguments);
    assert_eq!(run.code, 0, "{arguments:?}: {}\n{text}", run.err);
    run.out
}

fn without_spaces(text: &str) -> String {
    text.split_whitespace().collect()
}

#[test]
fn the_worked_example_fits_a_board() {
    let board = shown(&read(project("course/lessons/04-seven-rules.cgp")), "steps", &["worked"]);
    assert!(board.lines().count() < 50, "{board}");
    assert!(board.contains("    turn ; squash\n") && board.contains("In reply 2:  σ₃·1 ; squash"), "{board}");
    for option in ["2nd Left", "3rd Left", "1st Left"] {
        assert_eq!(board.matches(&format!("`turn` moves G to 0, its {option} option")).count(), 1, "{board}");
    }
}

#[test]
fn a_name_is_kept_only_where_it_was_written() {
    let board = shown(LECTURE, "steps", &["enter ; flip ; flip"]);
    assert!(board.contains("enter ; flip") && board.contains("flip = [ σ₂·1, σ₁·1 | π₁·1 ]"), "{board}");
    assert!(!board.contains("; enter") && !board.contains("⇒ enter"), "{board}");
}

#[test]
fn steps_end_at_what_normalize_prints() {
    let lists = "proof p<h, L.., R..> : {L.. | R..} -> {h, L.. | R..} = 1 ; [ <L..> => σ<L..>·1 | <R..> => π<R..>·1 ]";
    let loops = read(project("examples/loops.cgp")).replace("twice", "p");
    let hole = "proof p : 0 -> ^ = [ | ? ] ; 1";
    for text in [lists, &loops, hole] {
        let end = on(text, "steps", &["p", "--format", "json"]).json()["end"].as_str().unwrap().to_owned();
        let printed = on(text, "normalize", &["--only", "p"]);
        assert!(without_spaces(&printed.out).ends_with(&without_spaces(&end)), "{end}\n{}{}", printed.out, printed.err);
    }
}

#[test]
fn on_random_terms_the_reduction_is_accepted_and_every_order_meets() {
    let mut forks = 0;
    for_seeds(40, |rng| {
        let goal = true_goal(rng);
        let text = format!("proof p : {goal} = {}\n", Term::random(rng, &goal, 1));
        let order = *rng.choice(&["innermost", "outermost", "random"]).unwrap();
        accepts(&(text.clone() + &shown(&text, "steps", &["p", "--reduction", "--order", order])));

        let graph = on(&text, "steps", &["p", "--graph", "--max-nodes", "300", "--format", "json"]);
        if graph.code == 3 {
            return;
        }
        let graph = graph.json();
        let (terms, rewrites) = (graph["terms"].as_array().unwrap().len(), graph["rewrites"].as_array().unwrap());
        let ends = (0..terms).filter(|&term| rewrites.iter().all(|rewrite| rewrite["from"] != term));
        assert_eq!(ends.count(), 1, "{text}");
        forks += usize::from(graph["orders"] != 1);
        let reached = &on(&text, "egraph", &["p", "--saturate", "--format", "json"]).json()["reached"];
        assert!(reached["count"].as_u64().is_some_and(|count| count >= 1), "{text}");
    });
    assert!(forks >= 3, "{forks}");
}

#[test]
fn the_graph_and_the_e_graph_count_the_same_terms() {
    assert!(
        shown(LECTURE, "steps", &["fork", "--graph"]).contains("(6) π₁·[ | ]\n    no redex is left\n\nBoth orders")
    );
    let svg = shown(LECTURE, "egraph", &["fork", "--saturate", "--format", "svg"]);
    assert!(svg.starts_with("<svg") && svg.contains("All 6 terms"), "{svg}");
    let refused = on(LECTURE, "steps", &["twice", "--graph", "--max-nodes", "5"]);
    assert!(refused.code == 3 && refused.out.is_empty() && refused.err.contains("--max-nodes"));
}

#[test]
fn there_is_a_tree_or_a_frame_for_each_rewrite() {
    assert_eq!(shown(LECTURE, "steps", &["through", "--tree"]).matches("═ CUT on").count(), 2);
    let frames = shown(LECTURE, "steps", &["through", "--format", "beamer"]);
    assert_eq!((frames.matches(r"\begin{frame}").count(), frames.matches("rule style=double").count()), (3, 2));
}

#[test]
fn rules_are_drawn_from_their_text() {
    assert_eq!(run(&["rules", "--format", "beamer"], "").out.matches(r"\begin{frame}").count(), 7);
    let own = run(&["rules", "--rules", "-"], "mine: πₘ·a ; b => πₘ·(a ; b)\nother: -1 => 1\n");
    assert!(own.out.starts_with("mine\n") && own.out.contains("Gᵐ -> H") && own.out.contains("── πₘ"), "{}", own.out);
    assert!(own.err.contains("not the 1 other"), "{}", own.err);
}

#[test]
fn a_fragment_is_no_document_and_defines_only_prefixed_names() {
    let commands: [&[&str]; 10] = [
        &["tree", "-", "flip"],
        &["tree", "-", "flip", "--strategy"],
        &["tree", "domineering(2, 2)"],
        &["steps", "-", "twice"],
        &["steps", "-", "twice", "--tree"],
        &["steps", "-", "fork", "--graph"],
        &["egraph", "-", "fork"],
        &["why", "-", "twice = 1"],
        &["canon", "{3|1} + ^"],
        &["compare", "^", "*"],
    ];
    for command in commands {
        let written = |format| run(&[command, &["--fragment", "--format", format]].concat(), LECTURE);
        let [latex, typst, text] = ["latex", "typst", "text"].map(written);
        assert_eq!((latex.code, typst.code, text.code), (0, 0, 2), "{command:?}: {}", latex.err);
        assert!(!latex.out.contains(r"\documentclass") && !latex.out.contains(r"\newcommand"), "{command:?}");
        assert!(latex.out.split(r"\definecolor{").skip(1).all(|rest| rest.starts_with("cgt")), "{command:?}");
        assert!(typst.out.starts_with("#[") && !typst.out.contains("#set page"), "{command:?}");
        assert!(typst.out.split("\n#let ").skip(1).all(|rest| rest.starts_with("cgt-")), "{command:?}");
    }
}

#[test]
fn a_term_serves_as_a_name() {
    for command in ["steps", "tree", "egraph"] {
        assert!(shown(LECTURE, command, &["enter ; flip"]).contains("enter ; flip"), "{command}");
        assert_eq!(on(LECTURE, command, &["flip ; enter"]).code, 1, "{command}");
    }
    let played = run(&["play", project("examples/lecture/lecture.cgp").to_str().unwrap(), "enter ; flip"], "q\n").out;
    assert!(played.contains("hidden: `enter` moves G to 0, its 1st Left option"), "{played}");
}
