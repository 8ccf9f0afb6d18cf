//! The calculator answers every valid question, prints what reads back, and says what it did not use.

use std::path::PathBuf;

use cgtproof::{Answer, AnswerOptions, Convention, Engine, Question, Status};
use fastrand::Rng;

use crate::model::for_seeds;
use crate::support::{accepts, answer_with, ask, canon, check, codes, run};

fn warnings(answer: &Answer) -> Vec<&'static str> {
    assert_eq!(answer.status, Status::Valid, "{:?}", answer.diagnostics);
    answer.diagnostics.iter().map(|diagnostic| diagnostic.code).collect()
}

fn saved(name: &str, text: &str) -> PathBuf {
    let path = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join(format!("calculator-{name}.cgp"));
    std::fs::write(&path, text).unwrap();
    path
}

/// A game in which play may end, or go round a loop. `loops` of them enclose it.
pub fn loop_with_ends(rng: &mut Rng, labelled: bool, loops: usize) -> String {
    if loops == 2 || rng.u32(0..3) < 1 + loops as u32 / 2 {
        return rng.choice(["0", "0", "1", "-1", "*", "^", "{1|-1}"]).unwrap().to_owned();
    }
    let [left, right] = [(); 2].map(|()| {
        let count = rng.usize(0..3);
        let option = |_| match rng.bool() {
            true => format!("x{}", rng.usize(0..=loops)),
            false => loop_with_ends(rng, labelled, loops + 1),
        };
        (0..count).map(option).collect::<Vec<_>>().join(", ")
    });
    let binder = if labelled { format!("{}x{loops}.", rng.choice(["μ", "ν"]).unwrap()) } else { format!("x{loops}") };
    format!("{binder}{{{left} | {right}}}")
}

#[track_caller]
fn is_refuted(sequent: &str) {
    let answer = answer_with(Question::Prove(sequent), |_| {});
    let codes: Vec<_> = answer.diagnostics.iter().map(|diagnostic| diagnostic.code).collect();
    assert_eq!((answer.status, codes), (Status::Rejected, vec!["E0601"]), "{sequent}");
    let file = answer.proof.unwrap();
    // The refutation must be of the opposite sequent, under one reading of the loops.
    let (arrow, opposite) = if sequent.contains("->") { ("->", "~>") } else { ("~>", "->") };
    let (source, target) = sequent.split_once(arrow).unwrap();
    let fits = |reading| {
        let text = format!("{file}\nproof same : {reading}({target}) {opposite} {reading}({source}) = refutation");
        check(&text).status == Status::Valid
    };
    assert!(fits("plus") || fits("minus"), "{sequent}\n{file}");
}

#[test]
fn a_false_loopy_sequent_with_ends_has_a_refutation() {
    for sequent in ["over -> 0", "0 -> under", "{0|on} -> 0", "μX.{0,X|} -> 0", "1 -> over"] {
        is_refuted(sequent);
    }
    let mut refuted = 0;
    for_seeds(250, |rng| {
        let labelled = rng.bool();
        let [source, target] = [(); 2].map(|()| loop_with_ends(rng, labelled, 0));
        let sequent = format!("{source} {} {target}", rng.choice(["->", "~>"]).unwrap());
        if ask(Question::Prove(&sequent)) == "false" {
            is_refuted(&sequent);
            refuted += 1;
        } else {
            accepts(&answer_with(Question::Prove(&sequent), |_| {}).proof.unwrap());
        }
    });
    assert!(refuted > 60, "{refuted}");
}

#[test]
fn lines_that_are_each_a_game_are_joined_with_a_warning() {
    for joined in ["1\n-1\n", "1 # one\r\n\r\n- 1", "*\n±1", "{1|\n0}\n-1\n-2", "Tiny(1)\n+-1", "x\n{0|x}"] {
        assert_eq!(warnings(&answer_with(Question::Canon(joined), |_| {})), ["W0603"], "{joined}");
    }
    for one_game in ["1 -\n1", "1\n+ 1", "(1\n-1)", "{1\n-1 |}", "\n1 - 1\n", "Tiny(1\n-1)"] {
        assert!(warnings(&answer_with(Question::Canon(one_game), |_| {})).is_empty(), "{one_game}");
    }
    assert_eq!(warnings(&answer_with(Question::Prove("0 -> 2\n-1"), |_| {})), ["W0603"]);
    assert!(warnings(&answer_with(Question::Prove("-1 ->\n-1"), |_| {})).is_empty());
    let piped = run(&["canon", "-"], "1\n-1\n");
    assert_eq!((piped.code, &*piped.out), (0, "0\n"));
    assert!(piped.err.contains("W0603"), "{}", piped.err);
}

#[test]
fn a_literal_that_looks_like_arithmetic_is_explained() {
    for (game, reading) in
        [("1/2^10", "1/2 + ^10"), ("2*3", "2 + *3"), ("{1*2, 2*3 | 0}", "1 + *2"), ("2^3*", "2 + ^3*")]
    {
        let answer = answer_with(Question::Compare("0", game), |_| {});
        assert_eq!(warnings(&answer), ["W0604"], "{game}");
        assert!(answer.diagnostics[0].message.contains(reading), "{}", answer.diagnostics[0]);
    }
    for plain in ["*3", "^3", "2*", "2^", "2^*3", "2↑3", "2∗3", "2 + *3", "2v3", "1^[2]"] {
        assert!(warnings(&answer_with(Question::Outcome(plain), |_| {})).is_empty(), "{plain}");
    }
}

#[test]
fn an_unused_convention_is_reported_unless_one_is_asked_for() {
    let outcome = |engine: Engine| engine.answer(Question::Outcome("G"), &AnswerOptions::default());
    for (stated, flag) in [("misere", "misere"), ("misere dicot", "dicot"), ("misere dead_ending", "dead_ending")] {
        let file = saved(flag, &format!("game G = *\nconvention {stated}"));
        let answer = outcome(Engine::new().with(&file));
        assert_eq!((warnings(&answer), answer.result.as_deref()), (vec!["W0605"], Some("N")));
        assert!(answer.diagnostics[0].render(false).contains(&format!("--convention {flag}`")));
        for (convention, result) in [(Convention::Normal, "N"), (Convention::Misere, "P")] {
            let answer = outcome(Engine::new().with(&file).convention(convention));
            assert_eq!((warnings(&answer), answer.result.as_deref()), (vec![], Some(result)));
        }
    }
    assert!(warnings(&outcome(Engine::new().with(saved("normal", "convention normal game G = *")))).is_empty());
}

#[test]
fn a_flag_on_a_loopy_game_has_an_effect_or_a_warning() {
    for game in ["over", "dud", "WIN"] {
        let detailed = answer_with(Question::Canon(game), |options| options.details = true);
        assert!(detailed.stops.is_some() != (warnings(&detailed) == ["W0606"]), "{game}");
        assert_eq!(warnings(&answer_with(Question::Canon(game), |options| options.by_splitting = true)), ["W0606"]);
    }
    let short = answer_with(Question::Canon("{2, off | -2}"), |options| options.details = true);
    assert!(warnings(&short).is_empty());
    assert_eq!(short.details.unwrap().temperature, "2");
}

#[test]
fn a_switch_is_parenthesized_where_it_would_read_as_another_sum() {
    for (option, value) in [
        ("1^", "±(1^)"),
        ("1/2v*", "±(1/2v*)"),
        ("1 + Tiny(1/2)", "±(1Tiny(1/2))"),
        ("1 + Miny(1/2)", "±(1Miny(1/2))"),
        ("1", "±1"),
        ("1*", "±1*"),
    ] {
        assert_eq!(canon(&format!("{{{option} | -({option})}}")), value);
        assert_eq!(canon(value), value);
    }
    assert_eq!(canon("±1 + *"), "±1*");
    assert!(answer_with(Question::Prove("0 ~> ±(1^)"), |_| {}).proof.unwrap().contains("goal : 0 ~> ±(1^)"));
}

#[test]
fn a_value_is_written_without_the_names_that_a_file_hides() {
    let names = "game Tiny(x) = x  game Miny(x) = x  game plus(x) = 0  game minus(x) = 0  game over = 0  game dud = 0";
    let file = saved("hiding", names);
    let ask = |question: Question| Engine::new().with(&file).answer(question, &AnswerOptions::default());
    for game in ["{0||0|-2}", "{2|0||0}", "{5 | {0||0|-2}}", "{0|pass}", "νX.{0|X}", "μX.{X|0}"] {
        let value = ask(Question::Canon(game)).result.unwrap();
        assert_eq!(ask(Question::Compare(game, &value)).result.unwrap(), "=", "{game} is not {value}");
        let mut with_proof = AnswerOptions::default();
        with_proof.proof = true;
        accepts(&Engine::new().with(&file).answer(Question::Canon(game), &with_proof).proof.unwrap());
    }
    let remark = ask(Question::Grundy("{pass, 0}")).remarks.remove(0);
    let hypergame = remark.strip_prefix("canonical hypergame: ").unwrap();
    assert_eq!(ask(Question::Grundy(hypergame)).result.unwrap(), "inf{0}");
}

#[test]
fn canonical_is_the_game_that_canon_prints() {
    let mut labelled_values = 0;
    for_seeds(150, |rng| {
        let labelled = rng.bool();
        let game = loop_with_ends(rng, labelled, 0);
        let Some(value) = answer_with(Question::Canon(&game), |_| {}).result else { return };
        if value.contains('&') || value == "dud" {
            assert_eq!(codes(&check(&format!("game G = canonical({game})"))), ["E0508"]);
        } else {
            accepts(&format!("proof same : canonical({game}) -> {value} = 1"));
            labelled_values += u32::from(value.starts_with("plus") || value.starts_with("minus"));
        }
    });
    assert!(labelled_values > 5, "{labelled_values}");
    accepts("proof win : canonical(WIN) -> WIN = 1  proof side : canonical(plus(dud)) -> WIN = 1");
}

#[test]
fn an_unknown_flag_before_the_game_is_named() {
    let refusal = crate::support::run(&["outcome", "--details", "--json", "1"], "");
    assert!(refusal.code == 2 && refusal.err.contains("`outcome` has no flag `--json`"), "{}", refusal.err);
}
