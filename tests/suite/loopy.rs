//! Loopy games and circular proofs.

use std::collections::BTreeMap;

use cgtproof::tutor::{Order, StepOptions};
use cgtproof::{Engine, Input, Limits, Outcome, Question, Report, Status};

use crate::loopy_model::{Loopy, Match};
use crate::model::for_seeds;
use crate::support::{
    accepts, answer_with, ask, canon, check, codes, normal, normalize_with, proof_of, rejects, rendered, run, run_with,
};

/// Gives up early on a proof that does not close.
fn normalize_briefly(text: &str) -> Report {
    let mut limits = Limits::default();
    limits.saturation = 500;
    Engine::new().limits(limits).normalize(&Input::text("test.cgp", text), &Default::default())
}

#[test]
fn a_circular_proof_is_accepted_exactly_when_left_survives_by_it() {
    let mut verdicts = [0; 2];
    for_seeds(1200, |rng| {
        let labelled = rng.u32(0..3) > 0;
        let games = [Loopy::random(rng, labelled), Loopy::random(rng, labelled || rng.clone().bool())];
        let Some((text, survives)) = Match([&games[0], &games[1]]).random_strategy(rng) else { return };
        let report = check(&text);
        assert_eq!(
            report.status,
            if survives { Status::Valid } else { Status::Rejected },
            "{text}{}",
            rendered(&report)
        );
        assert!(codes(&report).iter().all(|&code| code == "E0807"), "{text}{}", rendered(&report));
        verdicts[usize::from(survives)] += 1;
    });
    assert!(verdicts[0] > 100 && verdicts[1] > 100, "{verdicts:?}");
}

#[test]
fn prove_succeeds_exactly_when_brute_force_finds_that_left_survives() {
    let mut verdicts = [0; 2];
    for_seeds(300, |rng| {
        let (games, is_cross) =
            ([(); 2].map(|()| rng.u32(0..3) > 0).map(|labelled| Loopy::random(rng, labelled)), rng.bool());
        let survives =
            |reading| Match([&games[0], &games[1]]).survives((is_cross, [0, 0]), reading, &mut BTreeMap::new());
        let (holds, sequent) = (
            survives(true) && survives(false),
            format!("{} {} {}", games[0].text, if is_cross { "~>" } else { "->" }, games[1].text),
        );
        let answer = answer_with(Question::Prove(&sequent), |_| {});
        assert_eq!(answer.result, Some(holds.to_string()), "{sequent}");
        let proof = answer.proof.unwrap_or_else(|| panic!("{sequent}: {}", answer.diagnostics[0]));
        assert_eq!(proof.contains("refutation :"), !holds, "{proof}");
        normal(&proof);
        verdicts[usize::from(holds)] += 1;
    });
    assert!(verdicts[0] > 60 && verdicts[1] > 60, "{verdicts:?}");
}

#[test]
fn valid_proofs_compose_to_valid_proofs_and_the_copycat_is_neutral() {
    let mut circular = 0;
    for_seeds(900, |rng| {
        let labelled = rng.u32(0..3) > 0;
        let games = [(); 3].map(|()| Loopy::random(rng, labelled));
        let mut valid =
            |pair: [&Loopy; 2]| (0..6).filter_map(|_| Match(pair).random_strategy(rng)).find(|strategy| strategy.1);
        let (Some((f, _)), Some((g, _))) = (valid([&games[0], &games[1]]), valid([&games[1], &games[2]])) else {
            return;
        };
        let [a, b, c] = games.each_ref().map(|game| &game.text);
        let text = format!("{f}{}proof h : {a} -> {c} = s0 ; t0  proof one : {b} -> {b} = 1", g.replace('s', "t"));
        let output = normal(&text);
        circular += u32::from(output.contains("rec proof h"));
        assert!(!output.contains(';'), "{output}");
        accepts(&format!("{output}\nassert h = s0 ; t0  assert h = s0 ; one ; t0  assert -(-h) = h"));
        let mut stepping =
            Engine::new().steps(&Input::text("test.cgp", text), "h", &StepOptions::default()).result.unwrap();
        assert_eq!(stepping.run(Order::Innermost, 5_000).status, Status::Valid);
    });
    assert!(circular > 15, "{circular}");
}

#[test]
fn a_loop_is_the_same_form_as_its_unfolding_and_as_nothing_with_another_winner() {
    for (first, second) in [
        ("νX.{X|}", "{{νX.{X|}|}|}"),
        ("νX.{X|}", "νX.{μY.{X|}|}"),
        ("νX.μY.{X|Y}", "{νX.μY.{X|Y} | μY.{νX.μY.{X|Y} | Y}}"),
        ("-νX.{0|X}", "μX.{X|0}"),
        ("plus(on)", "WIN"),
        ("off⁻", "LOSE"),
        ("minus(-dud)", "-dud⁺"),
        ("{0 | pass}", "x{0 | {0 | x}}"),
        ("{0||0|0,pass}", "uponth"),
        ("on + off", "dud"),
        ("5over", "{5|pass}"),
        ("mu X.{0|}", "1"),
    ] {
        accepts(&format!("proof p : {first} -> {second} = 1"));
    }
    for (first, second) in
        [("on", "WIN"), ("on", "μX.{X|}"), ("νX.μY.{X|Y}", "μY.νX.{X|Y}"), ("WIN + 1", "WIN"), ("on", "{{{|}|}|}")]
    {
        rejects(&format!("proof p : {first} -> {second} = 1"), "E0202");
    }
}

#[test]
fn games_that_are_not_defined_are_refused() {
    for (text, code) in [
        ("game G = WIN + LOSE", "E0801"),
        ("game G = on + WIN", "E0801"),
        ("game G = {WIN | dud} + dud", "E0801"),
        ("proof l<a, b> : a + b -> b + a = swap<a, b>  proof p : 0 -> 0 = l<WIN, LOSE>", "E0801"),
        ("game G = νX.{X + 1|}", "E0802"),
        ("game G = νX.X", "E0802"),
        ("game F(x) = {-x|}  game G = νX.F(X)", "E0802"),
        ("game G = νX.{Tiny(X)|}", "E0802"),
        ("rec game a = b  rec game b = a", "E0802"),
        ("rec game g = νX.{X | g}", "E0803"),
        ("game G = νX.{a{a | X}|}", "E0803"),
        ("proof l<a> : 0 -> a - a = unit<a>  proof p : 0 -> on - on = l<on>", "E0804"),
        ("rec game F(x) = {F(x)|}", "E0806"),
        ("game G = 1 & 0", "E0809"),
    ] {
        rejects(text, code);
    }
    accepts("game A = WIN + WIN + 3  game B = {WIN | LOSE} + *  rec game c = {d + 1 | c}  rec game d = {d|}");
}

#[test]
fn a_rejection_shows_the_lead_in_and_the_cycle() {
    let text = rejects(
        "game G = νX.{| {μY.{| {Y|}, {X|}}|}}
         rec proof p : 0 -> G = [|σ₁·q]
         rec proof q : 0 -> μY.{| {Y|}, {G|}} = [|σ₁·q, σ₁·p]",
        "E0807",
    );
    let (lead_in, cycle) = text.split_once("for ever:").unwrap();
    assert_eq!([lead_in, cycle].map(|part| part.matches(" moves to ").count()), [2, 2], "{text}");
    assert!(cycle.contains("outermost label is μ"), "{text}");
    assert!(rejects("rec proof q : 0 -> dud = [|σ₁·q]", "E0807").contains("read as wins for Right"));
}

#[test]
fn a_mistake_or_a_hole_in_one_proof_of_a_group_spoils_the_others() {
    for (second, outcomes) in
        [("[σ₂·p|]", [Outcome::Blocked, Outcome::Rejected]), ("[σ₁·(p ; ?)|]", [Outcome::Incomplete; 2])]
    {
        let report = check(&format!("rec proof p : on -> on = [σ₁·q|]  rec proof q : on -> on = {second}"));
        assert_eq!(
            report.verdicts.iter().map(|verdict| verdict.status).collect::<Vec<_>>(),
            outcomes,
            "{}",
            rendered(&report)
        );
    }
}

#[test]
fn a_proof_that_uses_itself_beneath_a_cut_counts_only_through_its_cut_free_form() {
    assert!(normal("rec proof p : μX.{X|} -> WIN = [σ₁·(p ; 1)|]").contains("= [ σ₁·p | ]"));
    rejects("rec proof p : νX.{X|X} -> μX.{X|X} = [σ₁·(1 ; p) | π₁·p]", "E0807");
    rejects("rec proof p : 1 -> 0 = p ; 1", "E0808");
    rejects("proof l<a, b>(f : a -> b) : a -> b = f  rec proof p : 1 -> 0 = l<1, 0>(p)", "E0808");
    for term in ["-(-p)", "p + id<0>"] {
        rejects(&format!("rec proof p : 1 -> 0 = {term}"), "E0808");
        accepts(&format!("rec proof p : on -> on = [σ₁·({term})|]  assert p = 1"));
    }
    accepts("rec proof p : dud -> dud = [σ₁·-p | π₁·-p]  assert p = 1");
}

#[test]
fn a_proof_that_does_not_close_is_incomplete_and_shown_to_a_depth() {
    let text = "game G = νX.{X, X|}
                rec proof flip : G -> G = [σ₂·id<G>, σ₁·flip|]
                rec proof p : G -> G = [σ₁·(p ; flip), σ₂·(p ; p ; flip)|]";
    let report = normalize_briefly(text);
    assert_eq!((report.status, codes(&report)), (Status::Incomplete, vec!["E0507"]), "{}", rendered(&report));
    assert!(report.output.unwrap().contains('?'));
}

#[test]
fn a_recursive_lemma_is_judged_again_at_each_use() {
    let lemma = "rec proof l<a, b>(f : a -> b) : μX.{a | X} -> μX.{b | X} = [σ₁·f | π₁·l<a, b>(f)]";
    let output = normal(&format!("{lemma}  proof p : μX.{{0 | X}} -> μX.{{1 | X}} = l<0, 1>([|])"));
    assert!(output.contains("π₁·l<a, b>(f)") && output.contains("π₁·p"), "{output}");
    rejects("rec proof l<a>(f : a -> a) : μX.{a | X} -> μX.{a | X} = [σ₁·f | π₁·l<a>(f ; f)]", "E0806");
}

#[test]
fn combinators_on_loopy_games_normalize_to_cycles() {
    let output = normal(
        "proof s : on + over -> over + on = swap<on, over>  proof t : on + 0 -> on + 1 = id<on> + ([|] : 0 -> 1)",
    );
    assert!(output.contains("rec proof s") && !output.contains("swap"), "{output}");
    accepts("assert swap<on, over> ; swap<over, on> = 1");
    assert!(rejects("assert swap<dud, dud> = 1", "E0302").contains("they part"));
}

/// Proposition 7.18: `fold(f)` is the one arrow h with `h = F(h) ; f`, and `unfold(f)` the one with `h = f ; F(h)`.
#[test]
fn fold_and_unfold_satisfy_their_equations() {
    let mut tested = 0;
    for (body, action) in
        [("{x|}", "{h|}"), ("{0|x}", "{id<0>|h}"), ("{x|x}", "{h|h}"), ("{{x|0},x|*}", "{{h|id<0>},h|id<*>}")]
    {
        for other in ["0", "2", "-1", "*", "{1|-1}", "on", "WIN", "LOSE", "over", "dud", "μX.{X|X}"] {
            for (premise, statement, equation) in [
                (format!("F({other}) -> {other}"), format!("μX.F(X) -> {other} = fold<F>(f)"), format!("{action} ; f")),
                (
                    format!("{other} -> F({other})"),
                    format!("{other} -> νX.F(X) = unfold<F>(f)"),
                    format!("f ; {action}"),
                ),
            ] {
                let start = format!("game F(x) = {body}  proof f : {premise} = auto");
                if check(&start).status == Status::Valid {
                    normal(&format!("{start}  proof h : {statement}  assert h = {equation}"));
                    tested += 1;
                }
            }
        }
        accepts(&format!("game F(x) = {body}  assert fold<F>(id<μX.F(X)>) = 1  assert unfold<F>(id<νX.F(X)>) = 1"));
    }
    assert!(tested > 30, "{tested}");
    normal("game F(x) = μY.{x | Y}  proof h : μX.F(X) -> WIN = fold<F>(auto)");
}

#[test]
fn a_fold_of_a_hypothesis_is_valid_but_has_no_cut_free_form() {
    let lemma = "game F(x) = {x|}  proof l<a>(d : F(a) -> a) : μX.F(X) -> a = fold<F>(d)";
    let text = format!("{lemma}  proof p : minus(on) -> on = l<on>(1)");
    accepts(&text);
    accepts("game F(x) = {0|x}  atom a  assume d : a -> F(a)  proof p : a -> νX.F(X) = unfold<F>(d)");
    assert_eq!(codes(&normalize_briefly(&text)), ["E0507"]);
    rejects("game F(x) = {x|}  proof l<a>(d : F(a) -> a) : νX.F(X) -> a = fold<F>(d)", "E0209");
}

#[test]
fn conway_s_order_may_need_a_strategy_for_each_reading() {
    let game = "a{a, {0, a}}";
    assert!(proof_of(Question::Compare(game, "dud")).contains("forth_minus"));
    assert_eq!(check(&format!("proof p : {game} -> dud = auto")).status, Status::Rejected);
    for (sequent, names) in [
        ("dud -> dud + dud", &["goal :"][..]),
        ("a{a, {0, a}} -> dud", &["goal_plus :", "goal_minus :"]),
        ("0 -> dud", &["refutation : minus(dud) ~> 0"]),
    ] {
        let proof = answer_with(Question::Prove(sequent), |_| {}).proof.unwrap();
        assert!(names.iter().all(|name| proof.contains(name)), "{proof}");
    }
}

#[test]
fn canonical_forms_and_sides_read_back_as_the_same_value() {
    let mut sided = 0;
    for_seeds(200, |rng| {
        let game = format!("{} + {}", Loopy::random(rng, false).text, rng.choice(["0", "*", "1", "^"]).unwrap());
        let Some(value) = answer_with(Question::Canon(&game), |_| {}).result else { return };
        assert_eq!((ask(Question::Compare(&game, &value)), canon(&value)), ("=".to_owned(), value.clone()), "{game}");
        assert_eq!(canon(&format!("{game} + * + *")), value, "{game}");
        sided += u32::from(value.contains('&'));
    });
    assert!(sided > 20, "{sided}");
    for (game, value) in [
        ("dud", "on & off"),
        ("over + 5", "5over"),
        ("{on, 3|}", "on"),
        ("νX.{0|X}", "plus(over)"),
        ("{over|over}", "{over|over}"),
    ] {
        assert_eq!(ask(Question::Compare(&canon(game), value)), "=");
        proof_of(Question::Canon(game));
    }
    assert_eq!([run(&["canon", "{WIN | LOSE}"], "").code, run(&["canon", "0 & 1"], "").code], [3, 1]);
}

#[test]
fn outcomes_have_nine_classes() {
    let outcomes = ["on", "off", "{on|off}", "{off|on}", "dud", "{0|dud}", "{dud|0}", "{dud|}", "{|dud}"]
        .map(|game| ask(Question::Outcome(game)));
    assert_eq!(outcomes, ["L", "R", "N", "P", "DD", "LD", "DR", "DL", "RD"]);
    assert_eq!(["νX.{X|X}", "μX.{X|X}"].map(|game| ask(Question::Outcome(game))), ["L", "R"]);
}

#[test]
fn hypergames_have_extended_grundy_values() {
    let values = ["dud", "{dud, 0, *2}", "{dud, 0, *2} + *3", "{dud, 0} + {dud, *}", "a{{a, 0}}", "{{dud, 0}}"]
        .map(|game| ask(Question::Grundy(game)));
    assert_eq!(values, ["inf{}", "inf{0,2}", "inf{1,3}", "inf{}", "0", "0"]);
    assert_eq!(run(&["grundy", "over"], "").code, 1);
}

#[test]
fn a_choice_on_a_cycle_makes_the_count_infinite() {
    let counts = ["on -> on", "on + 1 -> on", "WIN -> νX.{X, X|}", "0 -> dud", "1 -> νX.{X, X|}"]
        .map(|sequent| ask(Question::Count(sequent)));
    assert_eq!(counts, ["1", "1", "infinite", "0", "2"]);
}

#[test]
fn fox_and_geese_is_a_stopper_with_checked_proofs() {
    let game = "fox_and_geese(\".F..|....|....|G.G.\")";
    let answer = answer_with(Question::Canon(game), |options| options.proof = true);
    assert_eq!(answer.remarks, ["It is a stopper."]);
    normal(&answer.proof.unwrap());
}

#[test]
fn printed_loops_read_back() {
    for text in [
        "rec game a = {b, 0|}  rec game b = {a | {a | b}}  game c = a  proof p : a + 1 -> c + 1 = 1  proof q : b ~> on = auto",
        "game X = 1  game G = νY.{X, μZ.{Y|Z} | 0}  proof p : G -> {G, X, μZ.{G|Z} | 0} = auto",
        "game D = dud⁺  rec proof a : D -> D = [σ₁·c|π₁·b]  rec proof b : D -> D = [σ₁·a|σ₁·a]
         rec proof c : D -> D = [σ₁·c|σ₁·c]  proof n : -D -> -D = -a",
        "game on = 3  proof p : {pass|} + 1 -> {pass|} = auto",
        "proof p<a> : x{a | x} -> x{a | x} = 1  proof q : upon -> 2over = auto",
        "game F(x) = {x | pass}  proof p : F(0) -> F(hackenbush(\"LR\")) = auto",
    ] {
        normal(text);
        normal(&normalize_with(text, |options| options.ascii = true).output.unwrap());
    }
}

#[test]
fn play_notices_a_loop_and_tree_draws_a_back_edge() {
    let input =
        || Input::text("test.cgp", "rec proof p : μX.{X|} -> WIN = [σ₁·p|]  rec proof q : dud -> dud = [σ₁·q | π₁·q]");
    for (name, result) in [("p", "a win for Left"), ("q", "a draw")] {
        let repetition = Engine::new().play(&input(), name).result.unwrap().play(0).result.unwrap().repetition;
        assert!(repetition.unwrap().contains(result));
    }
    let tree = Engine::new().tree(&input(), "p", &Default::default()).result.unwrap();
    assert!(tree.cut_short.is_empty() && serde_json::to_string(&tree).unwrap().contains("reference"));
}

#[test]
fn a_large_game_is_compared_with_a_variant_of_itself_by_copying() {
    let (mut rng, mut text, positions) = (fastrand::Rng::with_seed(1), String::new(), 300);
    for place in 0..positions {
        let (next, [left, right, extra]) = ((place + 1) % positions, [(); 3].map(|()| rng.usize(..positions)));
        let end = if rng.u32(0..6) == 0 { ", 0" } else { "" };
        text += &format!("rec game g{place} = {{g{left}{end} | g{next}, g{right}}}\n");
        text += &format!("rec game h{place} = {{h{left}{end}, h{extra} | h{next}, h{right}}}\n");
    }
    let output = normal(&(text + "proof p : g0 -> h0 = auto"));
    assert!(output.matches('σ').count() <= 4 * positions, "{} moves", output.matches('σ').count());
}

#[test]
fn large_games_are_compared_by_a_proof_that_does_not_visit_every_pair() {
    let ring = |name: &str, options: &dyn Fn(usize) -> [Vec<usize>; 2], end: &str| -> String {
        let side = |places: &[usize]| {
            places.iter().map(|place| format!("{name}{}", place % 131)).collect::<Vec<_>>().join(", ")
        };
        let position = |place| {
            let ([left, right], end) = (options(place), if place % 7 == 0 { end } else { "" });
            format!("rec game {name}{place} = {{{}{end} | {}}}\n", side(&left), side(&right))
        };
        (0..131).map(position).collect()
    };
    // A variant with its options in another order, and a stranger that is equal since neither game can end.
    let variant = ring("g", &|n| [vec![5 * n + 2], vec![n + 1, n * n]], ", 0")
        + &ring("h", &|n| [vec![3 * n, 5 * n + 2], vec![n * n, n + 1]], ", 0");
    let stranger =
        ring("g", &|n| [vec![n + 1], vec![n * n]], ", g3") + &ring("h", &|n| [vec![7 * n], vec![n + 1]], ", h5");
    for (games, has_cut) in [(variant, false), (stranger, true)] {
        let text = format!("{games}proof p : g0 -> h0 = auto");
        let mut options = cgtproof::ExportOptions::default();
        options.format = cgtproof::ExportFormat::CertificateWithCuts;
        let certificate =
            cgtproof::Engine::new().export(&cgtproof::Input::text("test.cgp", text), &options).result.unwrap().output;
        assert!(
            certificate.lines().count() < 4000 && certificate.contains("\"cut\"") == has_cut,
            "{}",
            certificate.lines().count()
        );
    }
}

/// Two unrelated rings, in which Right can always get to the exit. Their onsides and their offsides are small games.
#[test]
fn large_equal_games_are_proved_through_a_small_one() {
    let (mut rng, mut text, size) = (fastrand::Rng::with_seed(1), String::new(), 400);
    for (name, place) in ["g", "h"].into_iter().flat_map(|name| (0..size).map(move |place| (name, place))) {
        let mut some = || format!("{name}{}, {name}{}", rng.usize(..size), rng.usize(..size));
        text += &format!("rec game {name}{place} = {{{} | {}, {name}{}, -1}}\n", some(), some(), (place + 1) % size);
    }
    let run = run_with(&["compare", "g0", "h0", "--proof"], &text);
    assert!(run.code == 0 && run.out.starts_with("# g0 = h0") && run.out.len() < 1_000_000, "{}", run.err);
    accepts(&run.out);
}
