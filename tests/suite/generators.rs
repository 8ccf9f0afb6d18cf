//! Atoms, assumptions and axioms.

use cgtproof::{AnswerOptions, Engine, Input, Limits, Outcome, Question, Status};
use fastrand::Rng;

use crate::model::for_seeds;
use crate::support::{accepts, check, codes, normal, normalize_with, rejects, rendered};

const LOOPS: &str = "atom a  assume f : a -> a  assume g : a -> a  assume h : a -> a\n";

/// The verdict on `assert equation`, within a small limit.
fn verdict(presentation: &str, equation: &str) -> Outcome {
    let mut limits = Limits::default();
    limits.saturation = 2_000;
    let report =
        Engine::new().limits(limits).check(&Input::text("test.cgp", format!("{presentation}\nassert {equation}")));
    assert!(codes(&report).iter().all(|code| ["E0302", "E0303", "E0506"].contains(code)), "{}", rendered(&report));
    report.verdicts.last().unwrap().status
}

#[test]
fn the_braid_axiom_alone_does_not_make_two_generators_commute() {
    let report = check(&format!("{LOOPS} axiom f ; g ; f = g ; f ; g  assert f ; g = g ; f"));
    assert_eq!(codes(&report), ["E0302"]);
    assert!(rendered(&report).contains("these functions satisfy the axioms"));
}

#[test]
fn a_left_and_a_right_inverse_are_equal_wherever_the_axioms_stand() {
    let axioms = "axiom f ; g = 1  axiom g ; h = 1";
    accepts(&format!("{LOOPS} {axioms}  assert f = h"));
    rejects(&format!("{LOOPS} {axioms}  assert f != h"), "E0303");
    rejects(&format!("{LOOPS} assert f != h  {axioms}"), "E0303");
}

#[test]
fn an_axiom_from_a_later_import_counts() {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in [("base.cgp", LOOPS), ("laws.cgp", "import \"base.cgp\"  axiom f = g")] {
        std::fs::write(folder.path().join(name), text).unwrap();
    }
    let text = "import \"base.cgp\"  assert f != g  import \"laws.cgp\"";
    assert_eq!(codes(&Engine::new().check(&Input::text(folder.path().join("main.cgp"), text))), ["E0303"]);
}

#[test]
fn different_normal_forms_refute_only_in_a_free_category_on_atoms() {
    let two = "game G = {0, 0|}  proof p : 0 ~> G = σ₁·1  proof q : 0 ~> G = σ₂·1";
    for (presentation, equation) in [
        ("atom a  assume k : {a|} -> {a|}", "k != 1"),
        ("assume k : 0 -> 0  assume l : 0 -> 0", "k != l"),
        ("atom a  assume f : a -> a", "f + id<a> ; id<a> + f != f + f"),
        ("atom a", "swap<a, a> ; swap<a, a> != 1"),
        (&format!("{two}  axiom p = q"), "(σ₁·p' : 0 ~> {{0|G}|}) != σ₁·q'"),
        (&format!("{two}  axiom p = q"), "p != q"),
    ] {
        let equation = equation.replace("p'", "[|σ₁·1]").replace("q'", "[|σ₂·1]");
        assert_ne!(verdict(presentation, &equation), Outcome::Valid, "{equation}");
    }
}

#[test]
fn an_assumed_arrow_between_diproducts_is_the_dituple_of_its_components() {
    accepts("atom a  assume k : {a|a} -> {a|a}  assert k = [σ₁·1 ; k | k ; π₁·1]");
    accepts("assume k : 0 -> 0  assert k = 1");
    accepts("atom a  assume f : a -> a  assume g : a -> a  axiom {f|} = {g|}  assert (σ₁·f : a ~> {a|}) = σ₁·g");
}

#[test]
fn a_broken_axiom_keeps_an_assertion_from_being_refuted() {
    for axiom in ["axiom f = ", "axiom f = nothing", "axiom f = ?"] {
        let report = check(&format!("{LOOPS}{axiom}\nassert f != g"));
        assert_eq!(report.verdicts[0].status, Outcome::Incomplete, "{axiom}");
    }
}

fn word(rng: &mut Rng, longest: usize) -> Vec<usize> {
    (0..rng.usize(0..=longest)).map(|_| rng.usize(0..3)).collect()
}

fn term(word: &[usize]) -> String {
    word.iter().fold("id<a>".to_owned(), |term, &letter| format!("{term} ; {}", ["f", "g", "h"][letter]))
}

fn with_axioms(axioms: &[[Vec<usize>; 2]]) -> String {
    axioms
        .iter()
        .fold(LOOPS.to_owned(), |text, [left, right]| format!("{text}axiom {} = {}\n", term(left), term(right)))
}

#[test]
fn what_follows_from_the_axioms_is_never_refuted() {
    let mut proved = 0;
    for_seeds(60, |rng| {
        let axioms: Vec<_> = (0..rng.usize(1..4)).map(|_| [word(rng, 3), word(rng, 3)]).collect();
        let start = word(rng, 5);
        let mut end = start.clone();
        for _ in 0..12 {
            let (sides, from, place) = (rng.choice(&axioms).unwrap(), rng.usize(0..2), rng.usize(0..=end.len()));
            if end[place..].starts_with(&sides[from]) && end.len() < 9 {
                end.splice(place..place + sides[from].len(), sides[1 - from].clone());
            }
        }
        let outcome = verdict(&with_axioms(&axioms), &format!("{} = {}", term(&start), term(&end)));
        assert_ne!(outcome, Outcome::Rejected, "{axioms:?}: {start:?} = {end:?}");
        proved += u32::from(outcome == Outcome::Valid && start != end);
    });
    assert!(proved > 25, "{proved}");
}

#[test]
fn what_fails_in_a_model_is_never_proved() {
    let mut refuted = 0;
    for_seeds(60, |rng| {
        let functions: [[usize; 3]; 3] = std::array::from_fn(|_| std::array::from_fn(|_| rng.usize(0..3)));
        let value = |word: &Vec<usize>| {
            [0, 1, 2].map(|point| word.iter().fold(point, |point, &letter| functions[letter][point]))
        };
        let pairs: Vec<_> = (0..60).map(|_| [word(rng, 3), word(rng, 4)]).collect();
        let (true_ones, false_ones): (Vec<_>, Vec<_>) =
            pairs.into_iter().partition(|[left, right]| value(left) == value(right));
        let [left, right] = &false_ones[0];
        let outcome =
            verdict(&with_axioms(&true_ones[..true_ones.len().min(4)]), &format!("{} = {}", term(left), term(right)));
        assert_ne!(outcome, Outcome::Valid, "{true_ones:?}: {left:?} = {right:?}");
        refuted += u32::from(outcome == Outcome::Rejected);
    });
    assert!(refuted > 50, "{refuted}");
}

#[test]
fn each_result_lists_what_it_rests_on() {
    let report = check(&format!(
        "{LOOPS} axiom f ; f = 1  axiom h = g
         proof p : a -> a = f ; f  proof q : a -> a = p ; g  proof r : a -> a = 1  assert q = g"
    ));
    let grounds: Vec<String> = report.verdicts.iter().map(|verdict| verdict.rests_on.join(", ")).collect();
    assert_eq!(grounds, ["f", "f, g", "", "f, g, axiom f ; f = 1"]);
}

#[test]
fn a_variable_is_not_the_atom_of_its_name() {
    rejects("atom a  assume f : 0 -> a  proof l<a> : 0 -> a = f", "E0209");
    accepts("atom a, b  assume f : a -> b  proof l<a>(g : a -> b) : a -> b = g  proof p : a -> b = l<a>(f)");
}

#[test]
fn auto_takes_no_atom_for_zero_and_no_assumption_between_known_games() {
    rejects("atom a  proof p : 0 -> a = auto", "E0218");
    rejects("assume wrong : 1 -> 0  proof p : 1 -> 0 = wrong  proof q : 1 -> 0 = auto", "E0218");
    accepts("atom a, b  assume f : a -> b  proof p : {a|} -> {b|} = auto");
}

#[test]
fn the_calculator_refuses_an_atom() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("atoms.cgp"), LOOPS).unwrap();
    let engine = Engine::new().with(folder.path().join("atoms.cgp"));
    for question in
        [Question::Canon("{a|}"), Question::Compare("0", "a"), Question::Count("a -> a"), Question::Prove("0 -> -a")]
    {
        assert_eq!(engine.answer(question, &AnswerOptions::default()).diagnostics[0].code, "E0109");
    }
}

#[test]
fn stuck_cuts_are_grouped_to_the_left_and_regrouped_to_meet_a_redex() {
    let output = normal(&format!(
        "{LOOPS} assume k : {{a|}} -> {{a|}}
         axiom {{f|}} ; k = k
         proof p : a -> a = f ; (g ; (h ; f))
         proof q : {{a|}} -> {{a|}} = k ; {{f|}} ; {{g|}}"
    ));
    assert!(output.contains("= f ; g ; h ; f\n") && output.contains("= k ; [ σ₁·(f ; g) | ]\n"), "{output}");
    assert!(output.starts_with("atom a\n") && output.contains("axiom"), "{output}");
}

#[test]
fn a_lemma_that_hides_an_assumption_is_not_printed_with_another_meaning() {
    let report = normalize_with(&format!("{LOOPS} proof p : a -> a = f  proof l(f : a -> a) : a -> a = f ; p"), |_| {});
    assert_eq!((report.status, codes(&report), report.output), (Status::Incomplete, vec!["E0505"], None));
}
