//! The functor from games.

use cgtproof::models::Image;
use cgtproof::{Engine, Question, Status};

use super::{eval, file, image, model, models, refused, valid};
use crate::model::{Game, Goal, Term, for_seeds, true_goal};
use crate::support::{ask, normal};

#[test]
fn a_term_and_its_normal_form_evaluate_alike_in_every_model() {
    let (models, mut with_cuts) = (models().iter().map(|(name, _)| (name.clone(), model(name))).collect::<Vec<_>>(), 0);
    for_seeds(60, |rng| {
        let goal = true_goal(rng);
        let term = Term::random(rng, &goal, 3);
        with_cuts += u32::from(term.to_string().contains(';'));
        let written = format!("proof p : {goal} = {term}");
        let texts = [normal(&written), written];
        for (name, model) in &models {
            let [after, before] =
                texts.each_ref().map(|text| valid(Engine::new().interpret(&file(text), "p", &**model, &())));
            assert_eq!(before, after, "{name}: {}", texts[1]);
            assert_eq!(matches!(before, Image::Cross { .. }), goal.cross);
        }
    });
    assert!(with_cuts > 30, "only {with_cuts} terms had a cut");
}

#[test]
fn the_functor_into_the_outcome_lattice_is_the_outcome() {
    for_seeds(200, |rng| {
        let game = Game::random(rng, 4).to_string();
        let outcome = ask(Question::Outcome(&game));
        assert_eq!(image(&game, "outcome"), outcome, "{game}");
        let place = "RPNL".find(&outcome).unwrap();
        assert_eq!(image(&game, "draws"), ["RR", "RL", "LR", "LL"][place]);
    });
    assert_eq!(image("domineering(3, 3) + 1", "outcome"), ask(Question::Outcome("domineering(3, 3) + 1")));
}

#[test]
fn a_game_becomes_its_two_sets_of_winning_strategies() {
    for_seeds(100, |rng| {
        let game = Game::random(rng, 4);
        let [first, second] = [true, false].map(|cross| Goal::new(cross, &Game::zero(), &game).count());
        assert_eq!(image(&game.to_string(), "sets"), format!("({first}, {second})"));
    });
}

#[test]
fn the_functor_into_games_normalizes() {
    let text = "proof p : 1/2 + * -> * + 1 = swap<1/2, *> ; id<*> + ([ σ₁·1 | ] : 1/2 -> 1)";
    let printed = valid(eval(text, "p", "games", &[])).to_string();
    let (sequent, term) = printed.split_once('\n').unwrap();
    crate::support::accepts(&format!("{text}\nproof q : {sequent} = {term}\nassert p = q"));
    assert!(!term.contains([';', '+']), "{term}");
}

#[test]
fn the_ban_removes_second_moves_in_a_row() {
    assert_eq!(image("3", "ban"), "1");
    assert_eq!(image("{{1 | -2} | {5 | 1}}", "ban"), "{-1 | 1}");
}

#[test]
fn deep_and_shared_terms_are_evaluated() {
    let mut text = "game G = {0, 0, 0 | }\nproof p0 : G -> G = [ σ₂·1, σ₃·1, σ₁·1 | ]\n".to_owned();
    text.extend((1..=101).map(|n| format!("proof p{n} : G -> G = p{0} ; p{0}\n", n - 1)));
    assert_eq!(valid(eval(&text, "p101", "sets", &[])).to_string(), "(3, 1) -> (3, 1)\n([3, 1, 2], [1])\n");
    let chain = format!("proof p : 0 -> 0 = 1{}", " ; 1".repeat(20_000));
    assert_eq!(valid(eval(&chain, "p", "outcome", &[])).to_string(), "P -> P\n");
    assert_eq!(image("50000", "day(2)"), "2");
}

#[test]
fn a_set_that_is_too_large_is_a_limit() {
    let text = format!("game G = {{ | {}}}\nproof p : G -> G = 1", "{0, 0 | }, ".repeat(30));
    assert_eq!(valid(eval(&text, "G", "sets", &[])).to_string(), "(0, 1073741824)\n");
    refused(eval(&text, "p", "sets", &[]), Status::Incomplete, "E0502");
    refused(
        Engine::new().eval_game(&format!("{{ | {}}}", "{0, 0 | }, ".repeat(64)), "sets"),
        Status::Incomplete,
        "E0502",
    );
}

#[test]
fn a_proof_with_a_hole_or_a_mistake_has_no_image() {
    refused(eval("proof p : 0 -> ^ = [ | ? ]", "p", "outcome", &[]), Status::Incomplete, "W0501");
    refused(eval("proof p : 1 -> 0 = [ | ]", "p", "trivial", &[]), Status::Rejected, "E0203");
    refused(eval("proof p : 0 -> 0 = 1", "q", "trivial", &[]), Status::Error, "E0009");
}
