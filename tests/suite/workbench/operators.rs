//! The operators, against their definitions and the laws that they obey.

use cgtproof::editor::Spelling;
use cgtproof::{Engine, Input, Question, Status};
use fastrand::Rng;

use super::{random_braces, same_value, session};
use crate::model::for_seeds;
use crate::support::{accepts, answer_with, canon, check, codes, normal, rendered};

const NUMBERS: [&str; 8] = ["0", "1", "-1", "2", "-3", "1/2", "5/2", "-3/4"];

fn number(rng: &mut Rng) -> (i64, i64) {
    (rng.i64(-5..6), 1 << rng.u32(0..3))
}

fn all_small(rng: &mut Rng) -> String {
    random_braces(rng, 3, &["0", "0", "*", "^", "v"])
}

#[test]
fn heating_undoes_cooling_below_the_temperature_of_every_position() {
    let session = session();
    for_seeds(60, |rng| {
        // Each of these moves gains at least 2, so no position freezes.
        let (low, middle, high) = (rng.i32(-9..0), rng.i32(4..9), rng.i32(21..30));
        let game = format!("{{{high} | {{{middle} | {low}}}}}");
        let by = rng.choice(["0", "1/4", "1", "3/2"]).unwrap();
        same_value(&session, &format!("heat(cool({game}, {by}), {by})"), &game);
    });
    // A number has forgotten what froze.
    same_value(&session, "heat(cool(±1, 2), 2)", "0");
}

#[test]
fn cooling_adds_and_keeps_the_mean() {
    let session = session();
    for_seeds(60, |rng| {
        let [g, h] = [(); 2].map(|()| random_braces(rng, 2, &NUMBERS));
        let [s, t] = [(); 2].map(|()| rng.choice(["1/4", "1/2", "1", "3/2"]).unwrap());
        same_value(&session, &format!("cool({g} + {h}, {t})"), &format!("cool({g}, {t}) + cool({h}, {t})"));
        same_value(&session, &format!("cool(cool({g}, {s}), {t})"), &format!("cool({g}, {s} + {t})"));
        same_value(&session, &format!("cool({g}, 20)"), &format!("mean({g})"));
        same_value(&session, &format!("left_stop(freeze({g}))"), &format!("mean({g})"));
        same_value(&session, &format!("left_stop(-{g})"), &format!("-right_stop({g})"));
    });
}

#[test]
fn atomic_weights_add() {
    let session = session();
    for_seeds(60, |rng| {
        let (g, h) = (all_small(rng), all_small(rng) + rng.choice(["", " + Tiny(1)", " + Miny(1/2)"]).unwrap());
        same_value(&session, &format!("atomic_weight({g} + {h})"), &format!("atomic_weight({g}) + atomic_weight({h})"));
    });
}

#[test]
fn a_norton_multiple_of_up_has_that_weight_and_such_multiples_add() {
    let session = session();
    for_seeds(30, |rng| {
        let [g, h] = [(); 2].map(|()| random_braces(rng, 1, &NUMBERS));
        same_value(&session, &format!("atomic_weight(norton_product({g}, ^))"), &g);
        let sum = format!("norton_product({g}, ^) + norton_product({h}, ^)");
        same_value(&session, &format!("norton_product({g} + {h}, ^)"), &sum);
    });
}

#[test]
fn the_conway_product_of_numbers_is_their_product() {
    let session = session();
    for_seeds(60, |rng| {
        let [(a, b), (c, d)] = [number(rng), number(rng)];
        same_value(&session, &format!("conway_product({a}/{b}, {c}/{d})"), &format!("{}/{}", a * c, b * d));
    });
    same_value(&session, "conway_product(*2, *3)", "*");
}

#[test]
fn a_reduced_form_differs_by_an_infinitesimal_and_ignores_one() {
    let session = session();
    for_seeds(60, |rng| {
        let (game, small) = (random_braces(rng, 3, &NUMBERS), all_small(rng));
        let reduced = format!("reduced_canonical_form({game})");
        same_value(&session, &format!("reduced_canonical_form({game} + {small})"), &reduced);
        for stop in ["left_stop", "right_stop"] {
            same_value(&session, &format!("{stop}({reduced} - {game})"), "0");
        }
    });
}

#[test]
fn the_families_of_the_library_are_the_same_forms() {
    for_seeds(12, |rng| {
        let [g, h] = [(); 2].map(|()| random_braces(rng, 1, &["0", "1", "-1", "*"]));
        let pairs = [
            ("Colon", "ordinal_sum"),
            ("ConjunctiveSum", "conjunctive_sum"),
            ("SelectiveSum", "selective_sum"),
            ("ConwayProduct", "conway_product"),
            ("OrdinalProduct", "ordinal_product"),
        ];
        let copycats =
            pairs.map(|(family, own)| format!("proof {own}_is : {family}({g}, {h}) -> {own}({g}, {h}) = 1\n"));
        let n = rng.u32(0..4);
        accepts(&format!(
            "import \"std/families\"\nimport \"std/operators\"\n{}\
             proof copies : Multiple({n}, {g}) = {n}·({g} + 0) := auto\n\
             proof sums : PowTo(*, {n}) = pow_to(^, {n}) := auto\n\
             proof powers : Pow(*, {n}) = pow(^, {n} + 1) := auto",
            copycats.concat()
        ));
    });
}

#[test]
fn a_theorem_speaks_of_an_operator_by_its_family() {
    let theorem = "theorem t<G> : conjunctive_sum(G, 0) -> 0 := [ | ]";
    normal(&format!("import \"std/operators\"\n{}", theorem.replace("conjunctive_sum", "ConjunctiveSum")));
    normal("theorem twice<G> : 2·G -> G + G := 1");
    assert!(rendered(&check(theorem)).contains("std/operators"), "{}", rendered(&check(theorem)));
    for untrue in ["theorem t<G> : cool(G, 1) -> G := 1", "proof p<g> : heat(g, 1) -> g = 1"] {
        assert_ne!(check(untrue).status, Status::Valid, "{untrue}");
    }
}

#[test]
fn multiples_and_ordinal_sums_have_signs_of_their_own() {
    let session = session();
    for (written, meant) in [
        ("3·^", "^ + ^ + ^"),
        ("-2·^ + 1", "1 + vv"),
        ("2·(1 + *)", "2"),
        ("(1 : -1)", "1/2"),
        ("(* : 1) + *", "^"),
        ("{(1 : 1) | 4·3/2}", "3"),
    ] {
        same_value(&session, written, meant);
    }
    let file = "game G = 3·^ + (* : 1)\nproof p : 0 ~> 2·1/2 = σ<1/2>·auto\n";
    accepts(file);
    accepts(&Engine::new().format(&Input::text("test.cgp", file), Spelling::Ascii).result.unwrap().text);
    assert_eq!(check("game Half = 0·5").status, Status::Rejected);
    assert_eq!(Engine::new().format(&Input::text("test.cgp", file), Spelling::default()).result.unwrap().text, file);
}

#[test]
fn a_files_own_name_hides_an_operator() {
    accepts("game heat = 1  game mean = {heat |}  proof p : heat -> mean = [ σ₁·[ | ] | ]");
    let report =
        check("game multiple(a, b) = 7  game ordinal_sum = 5  proof p : 2·^ -> (1 : 1) - 2·(1 + *) + 2 = auto");
    assert_eq!(report.verdicts[0].statement, "p : 2·^ -> (1 : 1) - 2·(1 + *) + 2");
    accepts("family cool(n : nat) = { cool(k) for k < n }  proof p : cool(2) -> *2 = 1");
}

#[test]
fn a_misused_operator_says_what_it_takes() {
    for (game, says) in [
        ("cool(1)", "`cool` takes a game, and a temperature"),
        ("cool(±1, -1)", "above -1"),
        ("cool(±1, *)", "which is a number"),
        ("multiple(1/2, ^)", "an integer and a game"),
        ("pow(1, 2)", "{0 | H}"),
        ("heat(over, 1)", "loops"),
        ("atomic_weight(1)", "atomic weight"),
        ("{3|1}.Cool(1)", "cool("),
    ] {
        let report = check(&format!("game G = {game}"));
        assert!(codes(&report).len() == 1 && rendered(&report).contains(says), "{game}: {}", rendered(&report));
    }
}

#[test]
fn details_give_incentives_and_the_uptimal_expansion() {
    let details = |game| answer_with(Question::Canon(game), |options| options.details = true).details.unwrap();
    let down_star = details("v*");
    assert_eq!(down_star.right_incentives.as_deref(), Some("v ; v*"));
    assert_eq!(down_star.incentives.as_deref(), Some("^*"));
    assert_eq!(details("5").right_incentives.as_deref(), Some("none"));
    assert_eq!(details("±1").uptimal_expansion, None);
    for_seeds(30, |rng| {
        let digits = [rng.i32(-2..3), rng.i32(-2..3), rng.i32(1..3)];
        let game = format!("1/2 + * + {}·^ + {}·^<2> + {}·^<3>", digits[0], digits[1], digits[2]).replace("+ -", "- ");
        let digits = digits.map(|digit| format!("{}{}", digit.abs(), if digit < 0 { "-" } else { "" }));
        let expansion = answer_with(Question::Canon(&game), |options| options.details = true).details.unwrap();
        assert_eq!(expansion.uptimal_expansion, Some(format!("1/2*.{}", digits.concat())), "{game}");
    });
    assert_eq!(canon("^ + ^<2> + ^<3> + ^<4>"), "^[4]");
}
