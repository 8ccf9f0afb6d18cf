//! A subtraction game in which Left takes 1 or 2 tokens, and Right 1 or 3.

use std::fmt;

use cgtproof::{AnswerOptions, Engine, Input, Player, Question, Ruleset, Status};

#[derive(PartialEq, Eq, Hash)]
struct Take(u32);

impl Ruleset for Take {
    fn moves(&self, player: Player) -> Vec<Take> {
        let amounts = if player == Player::Left { [1, 2] } else { [1, 3] };
        amounts.into_iter().filter_map(|amount| self.0.checked_sub(amount)).map(Take).collect()
    }
}

impl fmt::Display for Take {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "take(\"{}\")", self.0)
    }
}

fn main() {
    let read = |text: &str| text.parse().map(Take).map_err(|_| "expected a number".to_owned());
    let engine = Engine::new().ruleset("take", read);

    let answer = engine.answer(Question::Canon("take(\"2\")"), &AnswerOptions::default());
    assert_eq!(answer.result.as_deref(), Some("^"));

    // The proof is printed in braces, so an engine without the ruleset can check it.
    let proof = engine.answer(Question::Prove("0 -> take(\"5\")"), &AnswerOptions::default()).proof.unwrap_or_default();
    let report = Engine::new().check(&Input::text("found.cgp", &*proof));
    assert!(report.status == Status::Valid && !report.verdicts.is_empty());
    print!("{proof}");
}
