//! `auto` on goals with variables and atoms, where it has to build on hypotheses and assumptions.

use cgtproof::{Engine, Input, Limits, Status};
use fastrand::Rng;

use crate::model::for_seeds;
use crate::support::{accepts, check, codes, files_in, normal, read, rejects, rendered};

/// A lemma about the variables a, b, c, d, g and h.
fn lemma(hypotheses: &[impl AsRef<str>], claim: &str, body: &str) -> String {
    let named: Vec<_> = hypotheses.iter().enumerate().map(|(n, fact)| format!("f{n} : {}", fact.as_ref())).collect();
    let parameters = if named.is_empty() { String::new() } else { format!("({})", named.join(", ")) };
    format!("proof p<a, b, c, d, g, h>{parameters} : {claim} = {body}\n")
}

/// These need no inverses, so they hold for loopy games too, and in misère play.
const MONOTONE: &[(&[&str], &str)] = &[
    (&["a -> b", "b -> c"], "a -> c"),
    (&["c -> d", "b ~> c", "a -> b"], "a ~> d"),
    (&["a -> b", "b -> a", "a -> d", "b -> c"], "a -> c"),
    (&["0 -> g"], "-g -> 0"),
    (&["a ~> b"], "-b ~> -a"),
    (&["0 -> g", "0 -> h"], "0 -> g + h + g"),
    (&["a -> b", "c -> d"], "a + c -> d + b"),
    (&["a ~> b", "c -> d"], "c + g + a ~> b + d + g"),
    (&["a -> b", "c -> d"], "a - d -> b - c"),
    (&["a + c -> b + c"], "c + a -> c + b"),
    (&["a + g -> d", "b -> g"], "a + b -> d"),
    (&[], "a + b + c + d -> d + b + a + c"),
    (&[], "a + b ~> b + {a |}"),
    (&["a -> b", "b -> c"], "{a | {0 | a}} -> {c | {0 | b}}"),
    (&["a -> b"], "Tiny(b) -> Tiny(a)"),
    (&["a -> b"], "{a | c} + d -> d + {b | c}"),
    (&["{a | b} -> c", "c -> d"], "a ~> d"),
    (&["0 -> g"], "Tiny(g) -> ^"),
];

const WITH_INVERSES: &[(&[&str], &str)] = &[
    (&[], "g + h - g -> h"),
    (&[], "h -> -g + h + g"),
    (&[], "(a - b) + (b - c) -> a - c"),
    (&["a + c -> b + c"], "a -> b"),
    (&["c + a ~> b + c"], "a ~> b"),
    (&["a -> b"], "0 -> b - a"),
    (&["a -> b"], "a - b -> 0"),
    (&["0 -> b - a"], "a -> b"),
    (&["a + b -> c"], "a -> c - b"),
    (&["a - b -> c - d"], "a + d -> c + b"),
    (&["0 -> g"], "{h - h | -g} -> *"),
    (&[], "a ~> {a + b |} - b"),
];

const WITH_KNOWN_GAMES: &[(&[&str], &str)] = &[
    (&["a -> 1/2"], "a -> 1"),
    (&["a + 1 -> b"], "a -> b - 1/2"),
    (&["a -> 0", "^ -> b"], "a ~> b"),
    (&["a -> *", "b -> *"], "a + b -> 0"),
    (&["a -> b"], "1 + a + * -> * + b + 2"),
    (&["a -> over", "on -> b"], "a -> b"),
    (&["Miny(a) -> b"], "-Tiny(a) -> b"),
    (&["1 -> a", "a -> 0"], "1 -> 0"),
];

#[test]
fn auto_chains_adds_negates_and_cancels() {
    for (hypotheses, claim) in [MONOTONE, WITH_INVERSES, WITH_KNOWN_GAMES].concat() {
        normal(&lemma(hypotheses, claim, "auto"));
    }
    accepts(&format!(
        "{} proof f : 0 -> 1/2 = auto  proof k : 1/2 -> 1 = auto  assert p<0, 1/2, 1, 0, 0, 0>(f, k) = f ; k",
        lemma(&["a -> b", "b -> c"], "a -> c", "auto")
    ));
}

#[test]
fn auto_needs_no_inverse_where_there_is_a_proof_without_one() {
    for &(hypotheses, claim) in MONOTONE {
        let report = check(&lemma(hypotheses, claim, "auto"));
        assert!(report.verdicts[0].conditions.is_empty(), "{claim}");
        accepts(&format!("convention misere\n{}", lemma(hypotheses, claim, "auto")));
    }
    let chain = lemma(&["a -> b", "b -> c"], "a -> c", "auto");
    accepts(&format!("{chain} proof q : off -> on = p<off, over, on, 0, 0, 0>(auto, auto)"));
}

#[test]
fn auto_cancels_nothing_that_has_no_inverse() {
    for &(hypotheses, claim) in WITH_INVERSES {
        for convention in ["misere", "misere dicot", "misere dead_ending"] {
            let report = check(&format!("convention {convention}\n{}", lemma(hypotheses, claim, "auto")));
            assert_ne!(report.status, Status::Valid, "{claim}");
            assert!(!codes(&report).contains(&"E0901"), "{}", rendered(&report));
        }
    }
    rejects("proof p<a, b>(f : a + on -> b + on) : a -> b = auto", "E0218");
    rejects("proof p<a> : a + dud - dud -> a = auto", "E0218");
    let cancel = "proof p<g, h> : g + h - g -> h = auto";
    assert_eq!(check(&format!("{cancel} proof q : on - on -> 0 = p<on, 0>")).status, Status::Rejected);
    // Going through b would add two loops that have no sum.
    let report = check("proof p<a, b>(f : a -> WIN, k : WIN -> b) : a + LOSE -> b + LOSE = auto");
    assert_eq!(report.status, Status::Valid, "{}", rendered(&report));
}

#[test]
fn auto_proves_each_law_of_the_library() {
    let mut laws = 0;
    for file in files_in("library", "cgp") {
        for proof in read(file).split("\nproof ").skip(1) {
            let equals = || proof.find(" = ").into_iter().chain(proof.find(" =\n")).min();
            let statement = &proof[..proof.find(" :=").or_else(equals).unwrap()];
            accepts(&format!("proof {statement} := auto"));
            laws += 1;
        }
    }
    assert!(laws > 30, "{laws}");
}

#[test]
fn auto_builds_on_assumptions_only_where_the_goal_has_an_atom() {
    let given = "atom a, b, c  assume f : a -> b  assume g : b -> c  assume unused : c -> a + 1";
    accepts(&format!("{given}  proof p : a -> c = auto  assert p = f ; g"));
    accepts(&format!("{given}  proof p<x>(k : x -> a) : {{x | a - c}} -> {{c | 0}} = auto"));
    accepts(&format!("{given}  proof p<L..> : {{L.., a |}} -> {{c, L.. |}} = auto"));
    let absurd = check("atom a  assume f : 1 -> a  assume g : a -> 0  proof p : 1 -> 0 = auto");
    assert_eq!(codes(&absurd), ["E0218"]);
}

#[test]
fn auto_builds_on_both_parts_of_a_hypothesis() {
    for (hypotheses, claim) in [
        (&["a = b", "c = b"][..], "a = c"),
        (&["0 < g"], "-g < 0"),
        (&["a < b", "c < d"], "a + c < d + b"),
        (&["a || b"], "a + c || c + b"),
        (&[], "g + h - g = h"),
    ] {
        normal(&lemma(hypotheses, claim, "auto"));
    }
}

#[test]
fn either_half_of_a_cut_may_need_a_chain() {
    accepts(&lemma(&["a -> b", "b ~> c", "c -> d"], "a ~> d", "auto ;<c> auto"));
    accepts(&lemma(&["a -> b", "b ~> c", "c -> d"], "a ~> d", "auto ;<b> auto"));
    // The first half could hold the move too, but then the second would be no arrow.
    accepts(&lemma(&["a -> b", "a ~> c", "c -> b", "b ~> d"], "a ~> d", "auto ;<b> auto"));
}

#[test]
fn a_lemma_with_lists_is_the_same_strategy_at_each_length() {
    let lemmas = "
        proof found<a, b, c, L.., R..>(f : a -> b, g : b -> c) : {L.., a | R..} -> {c, L.. | R..} = auto
        proof written<a, b, c, L.., R..>(f : a -> b, g : b -> c) : {L.., a | R..} -> {c, L.. | R..} =
          [ <L..> => σ<L..>·1, <a> => σ<c>·(f ; g) | <R..> => π<R..>·1 ]
        proof f : 0 -> ^ = auto  proof g : ^ -> 1 = auto";
    for length in [0, 1, 2, 3, 60] {
        let list = ["*", "0", "1"].into_iter().cycle().take(length).collect::<Vec<_>>().join(", ");
        let arguments = format!("<0, ^, 1, ({list}), ({list})>(f, g)");
        accepts(&format!("{lemmas}\nassert found{arguments} = written{arguments}"));
    }
    // Each is false where the list is empty.
    for false_one in [
        "proof p<a, L..> : 0 ~> {L.. + a - L.. - a |} = auto",
        "proof p<a, b, L..>(f : a -> b) : a ~> {L.. + b - L.. |} = auto",
    ] {
        assert_ne!(check(false_one).status, Status::Valid, "{false_one}");
    }
}

#[test]
fn long_chains_and_sums_are_found() {
    let atoms = |letter: char, count: usize| (0..count).map(|n| format!("{letter}{n}")).collect::<Vec<_>>();
    let links: String = (0..200).rev().map(|n| format!("assume f{n} : x{n} -> x{}\n", n + 1)).collect();
    accepts(&format!("atom {}\n{links}proof p : x0 -> x200 = auto", atoms('x', 201).join(", ")));
    let (sources, mut targets) = (atoms('x', 20), atoms('y', 20));
    targets.reverse();
    let pairs: String = (0..20).map(|n| format!("atom x{n}, y{n}  assume f{n} : x{n} -> y{n}\n")).collect();
    accepts(&format!("{pairs}proof p : {} -> {} = auto", sources.join(" + "), targets.join(" + ")));
}

#[test]
fn a_hopeless_search_ends_and_is_charged() {
    let growing = ["a -> a + b", "b -> b + c", "c -> c + a", "a + b -> c + c", "0 -> a", "0 -> b", "0 -> c"];
    let text = lemma(&growing, "a + b + c -> 100", "auto");
    assert_eq!(codes(&check(&text)), ["E0504"]);
    let mut limits = Limits::default();
    limits.search = 5_000;
    assert_eq!(codes(&Engine::new().limits(limits).check(&Input::text("test.cgp", text))), ["E0502"]);
    rejects("proof p<a, b> : a + *4000000000 ~> b = auto", "E0218");
}

fn summands(rng: &mut Rng, most: usize) -> Vec<String> {
    let summand = |rng: &mut Rng| {
        let game = rng.choice(["a", "b", "c", "d", "a", "b", "c", "d", "{a | b}", "{c |}", "*"]).unwrap();
        if rng.u32(0..4) == 0 { format!("(-{game})") } else { game.to_owned() }
    };
    (0..rng.usize(0..=most)).map(|_| summand(rng)).collect()
}

fn sequent(sides: &[Vec<String>; 2], is_cross: bool) -> String {
    let [source, target] = sides.each_ref().map(|side| if side.is_empty() { "0".to_owned() } else { side.join(" + ") });
    format!("{source} {} {target}", if is_cross { "~>" } else { "->" })
}

#[test]
fn auto_finds_any_shuffled_sum_of_its_hypotheses() {
    for_seeds(150, |rng| {
        let shared = summands(rng, 1);
        let (mut goal, mut hypotheses) = ([shared.clone(), shared], Vec::new());
        let is_cross = rng.bool();
        for number in 0..rng.usize(1..=3) {
            let variable = |rng: &mut Rng| vec![rng.choice(["a", "b", "c", "d", "g", "h"]).unwrap().to_owned()];
            let mut fact = [summands(rng, 2), summands(rng, 1)];
            fact[rng.usize(0..2)].extend(variable(rng));
            hypotheses.push(sequent(&fact, is_cross && number == 0));
            for (side, parts) in fact.into_iter().enumerate() {
                for part in parts {
                    if rng.u32(0..4) == 0 { goal[1 - side].push(format!("(-{part})")) } else { goal[side].push(part) }
                }
            }
        }
        goal.iter_mut().for_each(|side| rng.shuffle(side));
        accepts(&lemma(&hypotheses, &sequent(&goal, is_cross), "auto"));
    });
}

#[test]
fn whatever_auto_finds_the_kernel_accepts() {
    let mut found = 0;
    for_seeds(200, |rng| {
        let convention = rng.choice(["normal", "normal", "misere", "misere dicot", "misere dead_ending"]).unwrap();
        let random = |rng: &mut Rng| {
            let mut sides = [summands(rng, 2), summands(rng, 2)];
            if convention == "normal" && rng.u32(0..3) == 0 {
                sides[rng.usize(0..2)].push(rng.choice(["on", "WIN", "LOSE", "x{a | x}"]).unwrap().to_owned());
            }
            sequent(&sides, rng.bool())
        };
        let hypotheses = [random(rng), random(rng)];
        let text = format!("convention {convention}\n{}", lemma(&hypotheses, &random(rng), "auto"));
        let report = check(&text);
        // A game may lie outside the universe, and that is the only fault beside those of `auto`.
        let is_expected = |code: &&str| ["E0218", "E0504", "E0851"].contains(code);
        assert!(codes(&report).iter().all(is_expected), "{text}\n{}", rendered(&report));
        found += u32::from(report.status == Status::Valid);
    });
    assert!(found > 15, "{found}");
}
