use cgtproof::Question;

use crate::model::for_seeds;
use crate::support::{accepts, answer_with, ask, canon, normal, proof_of, rejects};

#[test]
fn options_come_in_the_documented_order() {
    for (position, options) in [
        (r#"toads_and_frogs("T.TF.F")"#, r#"@(".TTF.F"), @("T..FTF") | @("TFT..F"), @("T.TFF.")"#),
        (
            r#"clobber("OXO|.O.")"#,
            r#"@("X.O|.O."), @("O.X|.O."), @("O.O|.X.") | @(".OO|.O."), @("OO.|.O."), @("OOO|...")"#,
        ),
        (r#"nogo("X..")"#, r#"@("XX."), @("X.X") | @("X.O")"#),
        (r#"hackenbush("LRE")"#, r#"@(""), @("LR") | @("L"), @("LR")"#),
        ("kayles(4)", "@(3), @(1, 2), @(2), @(1, 1)"),
        (r#"octal("4.12", 3, 1)"#, r#"@("4.12", 1, 2, 1), @("4.12", 1, 1), @("4.12", 3)"#),
    ] {
        accepts(&format!(
            "proof p : {position} -> {{{}}} = 1",
            options.replace('@', position.split('(').next().unwrap())
        ));
    }
}

#[test]
fn splitting_and_mirroring_keep_every_value() {
    for_seeds(160, |rng| {
        let (ruleset, cells, rows, columns) = rng
            .choice([
                ("domineering", "..#", 3, 4),
                ("clobber", ".XO", 2, 4),
                ("toads_and_frogs", ".TF", 2, 4),
                ("toads_and_frogs", ".TTFF", 1, 12),
                ("domineering", "..#", 2, 9),
                ("clobber", "..XO", 9, 2),
                ("domineering", "..#", 2, 8),
                ("nogo", "....XO", 2, 3),
            ])
            .unwrap();
        let mut row = || {
            (0..columns)
                .map(|_| rng.choice(cells.as_bytes()).map(|&cell| char::from(cell)).unwrap())
                .collect::<String>()
        };
        let game = format!("{ruleset}(\"{}\")", (0..rows).map(|_| row()).collect::<Vec<_>>().join("|"));
        if answer_with(Question::Canon(&game), |_| {}).diagnostics.iter().all(|diagnostic| diagnostic.code != "E0106") {
            // The kernel plays the whole board out, with no shortcut of the solver's.
            accepts(&format!("proof forth : {game} -> {0} = auto  proof back : {0} -> {game} = auto", canon(&game)));
        }
    });
}

#[test]
fn nim_sequences_agree_with_play_and_keep_their_periods() {
    for code in ["0.77", "0.07", "0.137", "4.3", "0.6", "0.1"] {
        proof_of(Question::Grundy(&format!("octal(\"{code}\", 9, 4)")));
    }
    let grundy = |code: &str, heap: u32| ask(Question::Grundy(&format!("octal(\"{code}\", {heap})")));
    assert_eq!([70, 82, 70 + 12 * 8000].map(|heap| grundy("0.77", heap)), ["6", "2", "2"]);
    (53..87).for_each(|heap| assert_eq!(grundy("0.07", heap), grundy("0.07", heap + 34 * 2000)));
}

#[test]
fn a_printed_file_spells_out_what_another_reader_might_order_differently() {
    let output = normal(
        r#"game T = toads_and_frogs("TT.FF")
           game Unused = clobber("XOXOXO|OXOXOX|XOXOXO|OXOXOX")
           game Simple(x) = canonical(x)
           proof a : T + kayles(3) -> Simple(T + *3) = auto
           proof b : -hackenbush("LR") -> {-toads_and_frogs("T.") | 0} = auto
           proof c : 2Tiny(2) -> 2 + ^[2] = auto
           proof d<x>(f : x -> x) : x + nogo("..") -> x + nogo("..") = f + id<nogo("..")>"#,
    );
    for spelling in ["toads", "clobber", "kayles", "hackenbush", "nogo", "canonical", "Tiny", "^["] {
        assert!(!output.contains(spelling), "{output}");
    }
    accepts(&format!(r#"{output} proof same : toads_and_frogs("TT.FF") + kayles(3) -> *2 = a"#));
}

#[test]
fn positions_that_the_rules_forbid() {
    for game in [
        r#"nogo("XO")"#,
        r#"clobber("XO|X")"#,
        r#"hackenbush("LG")"#,
        r#"octal("0.8", 3)"#,
        r#"octal("1.7", 3)"#,
        r#"toads_and_frogs("TX")"#,
    ] {
        rejects(&format!("game G = {game}"), "E0106");
    }
    for game in ["kayles(-1)", "kayles()", "octal(3)", "clobber(2, 2)", "canonical(1, 2)", "^<0>"] {
        rejects(&format!("game G = {game}"), "E0107");
    }
}
