//! `--by-form`: moves by the game that they lead to, and on a board by name. The text must mean the same strategy.

use cgtproof::editor::Spelling;
use cgtproof::{Engine, Input, Question, Status};
use fastrand::Rng;

use crate::loopy_model::{Loopy, Match};
use crate::model::{Term, for_seeds, true_goal};
use crate::support::{answer_with, files_in, normal, normalize_with, read, rendered, run};

#[track_caller]
fn normal_by_form(text: &str) -> String {
    let report = normalize_with(text, |options| options.by_form = true);
    assert_eq!(report.status, Status::Valid, "{text}\n{}", rendered(&report));
    report.output.unwrap()
}

/// The normal form by form. It must be the same strategy, and normalize to the same bytes.
#[track_caller]
fn by_form(text: &str) -> String {
    let output = normal_by_form(text);
    assert_eq!(normal_by_form(&output), output, "{text}");
    assert_eq!(normal(&output), normal(text), "{output}");
    output
}

/// The file after `fmt --by-form`. It must have the same strategies, and format to the same bytes.
#[track_caller]
fn formatted(text: &str) -> String {
    let format = |text: &str| {
        let finding = Engine::new().format_by_form(&Input::text("test.cgp", text), Spelling::AsWritten);
        finding.result.unwrap_or_else(|| panic!("{text}\n{:?}", finding.diagnostics)).text
    };
    let output = format(text);
    assert_eq!(format(&output), output);
    assert_eq!(normalize_with(&output, |_| {}).output, normalize_with(text, |_| {}).output, "{output}");
    output
}

#[track_caller]
fn last_body(file: &str) -> String {
    let statement = &file[file.rfind("proof ").unwrap()..];
    let words: Vec<&str> = statement.split_whitespace().skip_while(|&word| word != "=").skip(1).collect();
    words.join(" ")
}

#[track_caller]
fn assert_body(text: &str, expected: &str) {
    assert_eq!(last_body(&by_form(text)), expected);
    assert_eq!(last_body(&formatted(text)), expected);
}

fn has_index(text: &str) -> bool {
    text.contains(|letter| ('₀'..='₉').contains(&letter))
}

#[test]
fn a_move_goes_by_the_game_that_it_leads_to() {
    assert_body("proof p : 0 -> 1/2 = [ | σ₁·1 ]", "[ | <1> => σ<0>·1 ]");
    assert_body("proof p : {|1, -1} ~> -1 = π₂·1", "π<-1>·1");
    assert_body("proof p : *7 ~> *4000000000 = σ8·1", "σ<*7>·1");
    assert_body("game h = {1 | *}  proof p : h ~> {0, h |} = σ₂·1", "σ<h>·1");
}

#[test]
fn a_key_that_would_mislead_or_be_long_gives_way_to_an_index() {
    // The second of two equal options, and equal options with different replies.
    assert_body("proof p : 0 ~> {0, 0 |} = σ₂·1", "σ₂·1");
    assert_body("proof p : 0 ~> {{1, 1 |}, 1 + 1 |} = σ₂·[ | ]", "σ₂·[ | ]");
    assert_body("proof p : {0, 0 |} -> {0, 1 |} = [ σ₁·1, σ₂·[ | ] | ]", "[ σ<0>·1, σ<1>·[ | ] | ]");
    assert_body("proof p : 0 ~> {{101, 102, 103, 104, 105, 106, 107, 108, 109 |} |} = σ₁·[ | ]", "σ₁·[ | ]");
    // The variable hides the atom.
    assert_body("atom a  game g = {a |}  assume f : 0 -> a  proof m<a> : 0 ~> g = σ₁·f", "σ₁·f");
}

#[test]
fn equal_options_with_one_reply_share_a_key() {
    let text = "proof p : {0, 0 |} -> 2 = [ σ₁·[ | ], σ₁·[ | ] | ]";
    assert_eq!(last_body(&by_form(text)), "[ <0> => σ<1>·[ | ] | ]");
    assert_eq!(last_body(&formatted(text)), "[ σ<1>·[ | ], σ<1>·[ | ] | ]");
}

#[test]
fn a_key_uses_only_the_names_that_are_in_scope() {
    let proof = "proof p : 0 ~> {{1 | 3} |} = σ₁·[ | σ₁·[ | ] ]";
    assert!(formatted(&format!("game h = {{1 | 3}}  {proof}")).contains("σ<h>·"));
    assert!(formatted(&format!("{proof}  game h = {{1 | 3}}")).contains("σ<{1 | 3}>·"));
    let hidden = "game h = {1 | 3}  proof p<h> : 0 ~> {{1 | 3} |} = σ₁·[ | σ₁·[ | ] ]";
    assert!(formatted(hidden).contains("σ<{1 | 3}>·"));
    let hints =
        Engine::new().hint(&Input::text("test.cgp", "proof p : 0 ~> {{1 | 3} |} = ?  game h = {1 | 3}"), None, 4);
    assert_eq!(hints.result.unwrap().hints[0].term.as_deref(), Some("σ<{1 | 3}>·[ | <3> => σ<2>·[ | ] ]"));
}

#[test]
fn the_formatter_keeps_comments_holes_cuts_and_ascii() {
    let text =
        "proof p : 0 -> 1/2 = [ | sigma1.? ]  # half\nproof q : 0 ~> 1 = (sigma1.1 : 0 ~> 1/2) ; [ sigma1.1 | ]\n";
    let expected = "proof p : 0 -> 1/2 = [ | <1> => sigma<0>.? ]  # half\n\
                    proof q : 0 ~> 1   = (sigma<0>.1 : 0 ~> 1/2) ; [ <0> => sigma<0>.1 | ]\n";
    let words = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
    assert_eq!(words(&run(&["fmt", "--by-form", "-"], text).out), words(expected));
    let wrong = run(&["fmt", "--by-form", "-"], "proof p : 0 ~> 0 = σ₁·1");
    assert!(wrong.code == 1 && wrong.out.is_empty() && wrong.err.contains("error"));
}

#[test]
fn both_parts_of_a_claim_go_by_form() {
    let text = "proof p : 1/2 < 1 := ([ σ₁·1 | ], π₁·1)";
    for output in [by_form(text), formatted(text)] {
        assert!(output.ends_with(":= ([ <0> => σ<0>·1 | ], π<1>·1)\n"), "{output}");
    }
}

#[test]
fn the_commands_take_the_flag() {
    assert!(run(&["prove", "0 -> 1/2", "--by-form", "--ascii"], "").out.ends_with("[ | <1> => sigma<0>.1 ]\n"));
    assert!(run(&["normalize", "-", "--by-form"], "proof p : 0 ~> 1 = σ₁·1").out.ends_with("= σ<0>·1\n"));
}

#[test]
fn random_strategies_read_back_as_they_were() {
    let mut without_index = 0;
    for_seeds(100, |rng| {
        let goal = true_goal(rng);
        let text = format!("proof p : {goal} = {}", Term::random(rng, &goal, 2));
        without_index += usize::from(!has_index(&by_form(&text)));
        formatted(&text);
    });
    assert!(without_index > 30, "{without_index}");
}

#[test]
fn random_circular_strategies_read_back_as_they_were() {
    for_seeds(60, |rng| {
        let labelled = rng.bool();
        let games = [Loopy::random(rng, labelled), Loopy::random(rng, labelled)];
        if let Some((text, true)) = Match([&games[0], &games[1]]).random_strategy(rng) {
            by_form(&text);
            formatted(&text);
        }
    });
}

#[test]
fn the_examples_read_back_as_they_were() {
    for path in files_in("examples", "cgp") {
        let text = read(path);
        let report = normalize_with(&text, |_| {});
        if report.output.is_some_and(|output| output.len() < 20_000) && report.status == Status::Valid {
            by_form(&text);
            formatted(&text);
        }
    }
}

fn random_board(rng: &mut Rng) -> String {
    let mut cells = |letters: &str, count| -> String {
        (0..count).map(|_| rng.choice(letters.chars().collect::<Vec<_>>()).unwrap()).collect()
    };
    let boards = [
        format!(r#"domineering("{}|{}")"#, cells("...#", 3), cells("...#", 3)),
        format!(r#"clobber("{}")"#, cells("XO", 4)),
        format!(r#"toads_and_frogs("T{}F")"#, cells("TF..", 3)),
        format!(r#"hackenbush("{}")"#, cells("LRE", 3)),
        format!(r#"nogo("{}")"#, cells(".", 3)),
        format!("kayles({})", cells("234", 1)),
    ];
    format!("{}{}", rng.choice(["", "-"]).unwrap(), rng.choice(boards).unwrap())
}

#[test]
fn a_move_on_a_board_goes_by_its_name() {
    assert_body("proof p : 0 ~> domineering(2, 2) = σ₂·[ | ]", r#"σ<"b1">·[ | ]"#);
    assert_body(r#"proof p : clobber("OX") -> 1 = [ σ₁·1 | ]"#, r#"[ <"b1-a1"> => σ<0>·1 | ]"#);
    assert_body("proof p : 1 ~> domineering(2, 1) + domineering(2, 1) = σ₂·1", r#"σ<"a1, in part 2">·1"#);
    let fox = normal_by_form(r#"proof p : 0 ~> fox_and_geese("...|...|G..") = auto"#);
    assert!(fox.contains(r#"σ<"a3-b2">·"#) && normal_by_form(&fox) == fox, "{fox}");

    for_seeds(30, |rng| {
        let game = format!("{} + {}", random_board(rng), random_board(rng));
        let prove = |sequent: &str| answer_with(Question::Prove(sequent), |options| options.by_form = true).proof;
        let proof = prove(&format!("0 -> {game}")).or_else(|| prove(&format!("{game} ~> 0"))).unwrap();
        let output = by_form(&proof);
        assert!(!has_index(&output), "{output}");
    });
}

#[test]
fn the_playground_offers_moves_by_form() {
    let fills = |term: &str| -> Vec<String> {
        let text = format!("proof p : 0 -> {{ | *, {{-1, ^ | }}}} = {term}");
        let goals = Engine::new().goals(&Input::text("test.cgp", text)).result.unwrap().goals;
        goals.last().unwrap().fills.iter().map(|fill| fill.text.clone()).collect()
    };
    assert_eq!(fills("?"), ["[ | <*> => ?, <{-1, ^ |}> => ? ]"]);
    assert_eq!(fills("[ | ?, ? ]"), ["σ<-1>·?", "σ<^>·?"]);
    assert_eq!(fills("[ | ?, σ<^>·? ]"), ["[ | <*> => ? ]"]);
}
