use cgtproof::Status;
use fastrand::Rng;

use super::{STARS, says};
use crate::model::{Game, for_seeds};
use crate::support::{accepts, check, codes, normal, rendered};

/// A true chain of steps, each of which uses a fact on some summands, on their negatives, or beneath braces.
struct Chain {
    facts: String,
    /// The summands of each line.
    lines: Vec<Vec<String>>,
    /// The relation and the reason of each step.
    steps: Vec<(&'static str, String)>,
}

fn sum(summands: &[String]) -> String {
    if summands.is_empty() { "0".to_owned() } else { summands.join(" + ") }
}

impl Chain {
    fn random(rng: &mut Rng) -> Chain {
        let mut chain = Chain { facts: String::new(), lines: Vec::new(), steps: Vec::new() };
        let mut changes = Vec::new();
        while changes.len() < 3 {
            let sides = [(); 2].map(|()| (0..rng.usize(0..=2)).map(|_| Game::random(rng, 1)).collect::<Vec<_>>());
            let [g, h] = sides.each_ref().map(|side| side.iter().fold(Game::zero(), |total, game| total.plus(game)));
            let has_cross = chain.steps.iter().any(|step| step.0 == "~>");
            let relation = match (g.at_most(&h), h.at_most(&g)) {
                (true, true) => "=",
                (true, false) => "->",
                (false, false) if !has_cross => "~>",
                _ => continue,
            };
            let [mut before, mut after] = sides.map(|side| side.iter().map(Game::to_string).collect::<Vec<_>>());
            chain.facts += &format!("proof f{} : {} {relation} {} := auto\n", changes.len(), sum(&before), sum(&after));
            if rng.bool() {
                [before, after] = [after, before].map(|side| side.iter().map(|game| format!("(-{game})")).collect());
            }
            if relation == "=" && rng.bool() {
                std::mem::swap(&mut before, &mut after);
            }
            if relation != "~>" && rng.u8(..3) == 0 {
                before = vec![format!("{{{}, 5 |}}", sum(&before))];
                after = vec![format!("{{5, {} |}}", sum(&after))];
            }
            chain.steps.push((relation, format!("by f{}", changes.len())));
            changes.push([before, after]);
        }
        for done in 0..=changes.len() {
            let mut line: Vec<String> =
                (0..changes.len()).flat_map(|step| changes[step][usize::from(step < done)].clone()).collect();
            rng.shuffle(&mut line);
            chain.lines.push(line);
        }
        chain
    }

    /// The first step is on line 6.
    fn text(&self) -> String {
        let has = |relation| self.steps.iter().any(|step| step.0 == relation);
        let relation = ["~>", "->", "="].into_iter().find(|&relation| has(relation)).unwrap();
        let first = sum(&self.lines[0]);
        let mut text = format!(
            "{}proof p : {first} {relation} {} :=\n  calc {first}\n",
            self.facts,
            sum(&self.lines[self.steps.len()])
        );
        for ((relation, reason), line) in self.steps.iter().zip(&self.lines[1..]) {
            text += &format!("  {relation} {} {reason}\n", sum(line));
        }
        text
    }
}

#[test]
fn a_true_calculation_is_accepted_and_normalizes() {
    let mut normalized = 0;
    for_seeds(150, |rng| {
        let chain = Chain::random(rng);
        accepts(&chain.text());
        if chain.lines.iter().all(|line| line.len() <= 3) {
            assert!(!normal(&chain.text()).contains(';'));
            normalized += 1;
        }
    });
    assert!(normalized > 20, "{normalized}");
}

#[test]
fn a_calculation_with_a_slip_is_rejected_at_that_step() {
    for_seeds(60, |rng| {
        let mut chain = Chain::random(rng);
        let step = rng.usize(..chain.steps.len());
        for line in &mut chain.lines[step + 1..] {
            line.insert(rng.usize(..=line.len()), "(-30)".to_owned());
        }
        let report = check(&chain.text());
        let errors = report.diagnostics.iter().filter(|diagnostic| diagnostic.code != "W0228");
        let errors: Vec<_> = errors.map(|error| (error.code, error.location.as_ref().unwrap().line)).collect();
        assert_eq!((report.status, errors), (Status::Rejected, vec![("E0225", 6 + step)]), "{}", rendered(&report));
    });
}

#[test]
fn a_reason_is_used_wherever_it_fits() {
    for (claim, reason) in [
        ("* + ^ + * + * + * = ^", "stars"),
        ("{* + * | * + 1 + *} = {0 | 1}", "stars"),
        ("1 + {{* + * |} |} = {1 |} + 1", "stars"),
        ("1 - {0 | * + *} = 1 - *", "stars"),
        ("*2 + {*, 0, *2} = *2 + *2 + *", "stars"),
        ("* + v + 1 -> 1 + * + ^", "positive"),
        ("* + v + 1 ~> 1 + * + ^", "positive"),
        ("* + 1 < 1 + ^ + *", "positive"),
        ("1 + ^ + * > * + 1", "positive"),
        ("v + 1 + ^ -> 1", "inverse"),
        ("^ + 1 + v -> 1", "counit"),
        ("* + {0, 1 | 2} -> {1 | 2} + *", "dominated_left([ | ])"),
        ("* + * + 1 -> 1 + ^", "stars.1 ; positive.1"),
        ("1 + 2 -> 2 + 3", "(auto : 1 -> 3)"),
        ("1 + 1 = 2", "auto"),
        ("0 < 1", "([ | ], σ₁·1)"),
        ("^ || *", "auto"),
        ("* -> * + 1", "[ | ]"),
        ("{0 | 1} -> {1 | 1}", "([ | ] : 0 -> 1)"),
        ("1 + ^ + v = 1", "(counit, unit)"),
        ("* + 1 + * = 1", "(auto : * + * = 0)"),
        ("{0, 1 |} + * = * + 2", "(dominated_left([ | ]), dominated_left_back)"),
    ] {
        normal(&format!("import \"std\"\n{STARS}proof p : {claim} := calc {claim} by {reason}"));
    }
}

#[test]
fn a_step_without_a_reason_only_reorders() {
    for claim in [
        "1 + * + ^ = ^ + * + 1",
        "{0, * | 1, 2} = {*, 0 | 2, 1}",
        "{1 + *, 0 |} + ^ = ^ + {0, * + 1 |}",
        "{*, 0 | 0} = ^*",
        "1 - (* + ^) = v + 1 + *",
    ] {
        normal(&format!("proof p : {claim} := calc {claim}"));
    }
    for claim in ["1 + 1 = 2", "{0, 0 |} = 1", "0 -> 1", "0 ~> 1", "{0, 0, * |} = {0, *, * |}", "on = {on, on |}"] {
        says(&format!("proof p : {claim} := calc {claim}"), "E0225", &["needs a reason", "the step is true"]);
    }
}

#[test]
fn a_failed_step_says_what_differs_whether_it_is_true_and_what_would_fit() {
    let step = |claim: &str, reason: &str| format!("{STARS}proof p : {claim} := calc {claim} {reason}");
    says(
        &step("* + 1 + * = 1", "by positive"),
        "E0225",
        &["* + * is in the line before", "the step is true", "`by stars` would fit"],
    );
    says(&step("* + 1 = 1 + ^", "by stars"), "E0225", &["* in the line before has become ^", "the step is false"]);
    says(&step("1 = 1 + ^", "by positive"), "E0225", &["proves one part of this step", "the step is false"]);
    says("proof p<a, b>(f : a -> b) : a + 1 -> 1 + b := calc a + 1 -> 1 + b", "E0225", &["`by f` would fit"]);
    says("proof p<a, b> : a + 1 -> 1 + b := calc a + 1 -> 1 + b", "E0225", &["the step is false for a = "]);
}

#[test]
fn a_chain_gives_only_what_its_steps_do() {
    let calc = |claim: &str, chain: &str| format!("{STARS}proof p : {claim} := calc {chain}");
    for (claim, chain) in [
        ("0 = * + *", "* + * = 0 by stars"),
        ("* + * ~> ^", "* + * = 0 by stars < ^ by positive"),
        ("^ >= * + *", "* + * = 0 by stars -> ^ by positive"),
        ("v < ^", "v < 0 by positive < ^ by positive"),
        ("* + * || *", "* + * = 0 by stars || * by auto"),
    ] {
        normal(&calc(claim, chain));
    }
    for (claim, chain, code) in [
        ("* + * = 0", "* + * -> 0 by stars", "E0226"),
        ("0 -> ^", "0 ~> ^ by positive", "E0226"),
        ("0 < ^", "0 -> ^ by positive", "E0226"),
        ("^ -> 0", "0 -> ^ by positive", "E0226"),
        ("0 -> 1", "0 -> ^ by positive", "E0227"),
        ("v -> ^", "0 -> ^ by positive", "E0227"),
    ] {
        says(&calc(claim, chain), code, &[]);
    }
}

#[test]
fn a_step_may_hold_a_hole_and_a_reason_that_is_not_used_is_noticed() {
    let report = check("proof p : 1 + 1 + * = * + 2 := calc 1 + 1 + * = 2 + * by ? = * + 2");
    assert_eq!((report.status, codes(&report)), (Status::Incomplete, vec!["W0501"]));
    let report = check(&format!("{STARS}proof p : ^ + * = * + ^ := calc ^ + * = * + ^ by stars"));
    assert_eq!((report.status, codes(&report)), (Status::Valid, vec!["W0228"]));
}

#[test]
fn a_calculation_may_be_laid_out_freely_and_stand_inside_a_strategy() {
    let setting = format!("{STARS}game A = * + *\ngame B = 0\n");
    accepts(&format!(
        "{setting}proof p : A = B :=\n  calc\n    A =\n    B\n      by\n      stars\nproof q : A = B := p"
    ));
    accepts(&format!("{setting}proof p : A ~> 1 := σ<0>·(calc A = 0 by stars)"));
    accepts(&format!("{setting}proof p : {{A |}} -> 1 := [ <A> => calc A = 0 by stars ~> 1 by σ₁·1 | ]"));
    accepts(&format!("{setting}proof p : A -> ^ := (calc 0 = A by stars) ; positive"));
    accepts(&format!("{setting}proof p : A ~> 1 := σ<0>·calc A = 0 by stars"));
    accepts(&format!("{setting}proof p : A -> ^ := stars ; calc 0 < ^ by positive"));
    accepts(&format!("{setting}proof p : 0 -> ^ := calc B < ^ by positive"));
    says(&format!("{setting}proof p : 0 < 1 := calc B < 1 by auto >= 1 by 1"), "E0226", &[]);
    normal("proof p<L..> : {L.., 0, 0 |} = {0, L.., 0 |} := calc {L.., 0, 0 |} = {0, L.., 0 |}");
}

#[test]
fn a_calculation_where_it_cannot_stand_is_sent_into_parentheses() {
    says(&format!("{STARS}assert stars.1 = calc * + * = 0 by stars"), "E0004", &["parentheses"]);
    accepts(&format!("{STARS}assert stars.1 = (calc * + * = 0 by stars)"));
}
