//! A member of a family is a game like any other, in every command.

use cgtproof::pictures::{EGraphOptions, PictureFormat, TreeOptions, View};
use cgtproof::tutor::{Ending, StepOptions};
use cgtproof::{Answer, AnswerOptions, Convention, Engine, Input, Question, Status};

use crate::support::accepts;

const CHOMP: &str = "import \"std/chomp\"\nproof found : 0 ~> Chomp(3, 3) = auto\n\
                     proof used : 0 ~> Chomp(3, 3) = chomp_first_wins<3, 3>\nproof open : 0 ~> Chomp(3, 3) = ?";

fn answer(convention: Convention, question: Question, adjust: impl FnOnce(&mut AnswerOptions)) -> Answer {
    let mut options = AnswerOptions::default();
    adjust(&mut options);
    Engine::new().convention(convention).with("std/families").answer(question, &options)
}

fn chomp() -> Input {
    Input::text("chomp.cgp", CHOMP)
}

#[test]
fn each_answer_comes_with_a_file_that_stands_alone() {
    for (question, result) in [
        (Question::Canon("Cutcake(2, 4)"), "1"),
        (Question::Canon("Colon(Half(1), -Up(1))"), "1/2v"),
        (Question::Compare("Colon(kayles(2), 1)", "0"), "||"),
        (Question::Compare("Wythoff(2, 2)", "Grundy(5)"), "||"),
        (Question::Outcome("Wythoff(3, 5)"), "P"),
        (Question::Prove("Chomp(3, 2) = 0"), "true"),
        (Question::Prove("Chomp(3, 3) -> 0"), "false"),
        (Question::Grundy("Grundy(8)"), "2"),
        (Question::Invertible("Chomp(2, 2)"), "true"),
    ] {
        for by_form in [false, true] {
            let answer =
                answer(Convention::Normal, question, |options| (options.proof, options.by_form) = (true, by_form));
            assert_eq!(answer.result.as_deref(), Some(result), "{question:?}");
            let proof = answer.proof.unwrap();
            assert!(proof.contains("\nfamily ") && !proof.contains("family Nim"), "{proof}");
            assert!(by_form || proof.lines().all(|line| line.starts_with('#') || !line.contains("kayles")), "{proof}");
            accepts(&proof);
        }
    }
}

#[test]
fn a_family_has_the_same_answers_as_its_members_in_braces() {
    let games = [("Chomp(2, 2)", "{*, {*, *}, *}"), ("Half(2)", "{0 | {0 | 1}}"), ("Up(2)", "^^")];
    for convention in [Convention::Normal, Convention::Misere, Convention::DeadEnding] {
        for (member, braces) in games {
            let result = |question| answer(convention, question, |_| {}).result.unwrap();
            assert_eq!(result(Question::Canon(member)), result(Question::Canon(braces)), "{member} {convention}");
            assert_eq!(result(Question::Outcome(member)), result(Question::Outcome(braces)));
            assert_eq!(result(Question::Compare(member, braces)), "=");
        }
    }
}

#[test]
fn a_misere_proof_keeps_its_convention_and_its_family() {
    let answer = answer(Convention::Dicot, Question::Prove("Wythoff(1, 1) -> Wythoff(1, 1)"), |_| {});
    let proof = answer.proof.unwrap();
    assert!(proof.contains("convention misere dicot") && proof.contains("family Wythoff"), "{proof}");
    accepts(&proof);
}

#[test]
fn winning_moves_are_members_of_the_family() {
    let answer = answer(Convention::Normal, Question::Outcome("Wythoff(4, 5)"), |options| options.details = true);
    let moves = answer.winning_moves.unwrap().left.join("; ");
    assert!(moves.contains("Wythoff(3, 5)") && moves.contains("Wythoff(1, 2)"), "{moves}");
}

#[test]
fn every_picture_names_the_members() {
    use PictureFormat::*;
    for format in [Text, Latex, Typst, Svg, Dot, Prose] {
        for (name, view) in [("found", View::Written), ("used", View::Written), ("used", View::Strategy)] {
            let mut options = TreeOptions::default();
            (options.format, options.view) = (format, view);
            let output = Engine::new().tree(&chomp(), name, &options).result.unwrap().output;
            assert!(output.matches("Chomp").count() > 1, "{output}");
        }
    }
    let drawn = Engine::new().egraph(&chomp(), "used", &EGraphOptions::default()).result.unwrap();
    assert!(drawn.output.contains("Chomp(3, 3)"), "{}", drawn.output);
}

#[test]
fn a_theorem_plays_to_the_end() {
    let mut game = Engine::new().play(&chomp(), "used").result.unwrap();
    let mut position = game.opening().unwrap().position.clone();
    assert_eq!(position.sequent, "0 -> Chomp(3, 2)");
    assert_eq!(game.table().result.unwrap().target.tree.options[1][0].game, "Chomp(3, 0)");
    while position.ending.is_none() {
        position = game.play(0).result.unwrap().position;
    }
    assert_eq!(position.ending, Some(Ending::RightCannotMove));
}

#[test]
fn strategies_on_members_are_compared_evaluated_and_offered() {
    let engine = Engine::new();
    assert!(engine.why(&chomp(), "found = used", &StepOptions::default(), 1000).result.is_some());
    assert!(engine.eval(&chomp(), "used", "outcome", &[]).result.is_some());
    assert_eq!(Engine::new().with("std/families").eval_game("Chomp(3, 2)", "outcome").status, Status::Valid);
    assert!(engine.derivation(&chomp(), "used", 20).result.is_some());
    let goals = engine.goals(&chomp()).result.unwrap().goals;
    assert!(goals[0].fills.iter().any(|fill| fill.leaves.as_deref() == Some("0 -> Chomp(3, 2)")));
}
