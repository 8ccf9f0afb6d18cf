use std::collections::BTreeSet;

use cgtproof::Engine;
use cgtproof::pictures::{Drawing, PictureFormat, TreeOptions, View};
use serde_json::Value;

use super::{GALLERY, doubling, input};
use crate::model::{Term, for_seeds, true_goal};
use crate::support::run;

const FORMATS: [PictureFormat; 6] = {
    use PictureFormat::*;
    [Text, Latex, Typst, Svg, Dot, Prose]
};

#[track_caller]
fn draw(text: &str, name: &str, adjust: impl FnOnce(&mut TreeOptions)) -> Drawing {
    let mut options = TreeOptions::default();
    adjust(&mut options);
    let finding = Engine::new().tree(&input(text), name, &options);
    finding.result.unwrap_or_else(|| panic!("{}", finding.diagnostics[0]))
}

#[track_caller]
fn nodes(text: &str, name: &str, adjust: impl FnOnce(&mut TreeOptions)) -> Vec<Value> {
    serde_json::to_value(draw(text, name, adjust)).unwrap()["nodes"].as_array().unwrap().clone()
}

/// Each node's rule, with its name if it has one.
fn rules(nodes: &[Value]) -> Vec<String> {
    let name = |node: &Value| node["name"].as_str().map_or(String::new(), |name| format!(" {name}"));
    nodes.iter().map(|node| node["rule"].as_str().unwrap().to_owned() + &name(node)).collect()
}

/// Whether the picture, with its references followed, is this term.
fn shows(nodes: &[Value], node: &Value, term: &Term) -> bool {
    let at = |number: &Value| &nodes[number.as_u64().unwrap() as usize];
    let node = if node["rule"] == "reference" { at(&node["node"]) } else { node };
    let (rule, subterms): (_, Vec<&Term>) = match term {
        Term::Id => ("identity", Vec::new()),
        Term::Move(_, index, _) if node["index"] != index + 1 => return false,
        Term::Move(sigma, _, body) => (if *sigma { "sigma" } else { "pi" }, vec![body]),
        Term::Dituple(left, right) => ("dituple", left.iter().chain(right).collect()),
        Term::Cut(first, _, second) => ("cut", vec![first, second]),
    };
    let premises = node["premises"].as_array().unwrap();
    node["rule"] == rule
        && premises.len() == subterms.len()
        && premises.iter().zip(subterms).all(|(premise, subterm)| shows(nodes, at(premise), subterm))
}

#[test]
fn the_picture_is_the_term_before_and_after_normalizing() {
    let mut references = 0;
    for_seeds(100, |rng| {
        let goal = true_goal(rng);
        let term = Term::random(rng, &goal, 2);
        let text = format!("proof p : {goal} = {term}");
        for (view, expected) in [(View::Written, term.clone()), (View::Normal, term.without_cuts().collapsed(&goal))] {
            let nodes = nodes(&text, "p", |options| (options.view, options.max_nodes) = (view, usize::MAX));
            assert!(shows(&nodes, &nodes[0], &expected), "{text}");
            references += nodes.iter().filter(|node| node["rule"] == "reference").count();
        }
    });
    assert!(references > 10, "only {references} references");
}

#[test]
fn text_has_a_bar_for_each_rule_and_a_figure_for_each_reference() {
    let mut split = 0;
    for_seeds(100, |rng| {
        let goal = true_goal(rng);
        let text = format!("proof p : {goal} = {}", Term::random(rng, &goal, 2));
        let drawing = draw(&text, "p", |_| {});
        let drawn = rules(&nodes(&text, "p", |_| {})).into_iter().filter(|rule| rule != "reference").count();
        let bars = drawing.output.split_whitespace().filter(|word| word.starts_with(['─', '═'])).count();
        assert_eq!(bars, drawn, "{}", drawing.output);

        let number = |word: &str| word.strip_prefix('(')?.strip_suffix(')')?.parse::<usize>().ok();
        let headings: Vec<usize> =
            drawing.output.split("\n\n").filter_map(|figure| number(figure.lines().next()?)).collect();
        let mentioned: BTreeSet<usize> = drawing.output.split_whitespace().filter_map(number).collect();
        assert!(
            headings.iter().copied().eq(1..=headings.len()) && mentioned.iter().eq(&headings),
            "{}",
            drawing.output
        );
        split += usize::from(headings.len() > 1);
    });
    assert!(split > 10, "only {split} pictures were split");
}

#[test]
fn every_kind_of_step_has_its_rule() {
    let expected: [(&str, &[&str]); 8] = [
        ("sums", &["sum", "negative", "swap", "proof g"]),
        ("duals", &["cut", "unit", "counit"]),
        ("product", &["diproduct", "proof f", "proof g"]),
        ("regions", &["regroup"]),
        ("lemma", &["sigma", "cut", "hypothesis d", "hypothesis e"]),
        ("used", &["proof lemma", "proof f", "dituple", "sigma", "identity"]),
        ("assumed", &["dituple", "sigma", "assumption given"]),
        ("unfinished", &["dituple", "sigma", "hole ?second", "identity"]),
    ];
    for (name, expected) in expected {
        assert_eq!(rules(&nodes(GALLERY, name, |_| {})), expected);
    }
    let expanded = nodes(GALLERY, "used", |options| options.expand = true);
    assert_eq!(rules(&expanded)[..4], ["sigma", "cut", "dituple", "dituple"]);
    assert_eq!([&expanded[0]["expands"], &expanded[2]["expands"]], ["lemma", "f"]);
}

#[test]
fn a_leaf_has_the_name_that_was_written() {
    let text = "import \"std\"
                proof one : 1 -> 1 = 1  proof other : 1 -> 1 = 1
                proof p : 1 -> 1 = other ; other
                proof q : 1 -> 1 = id<1>
                proof r : 0 ~> {0, 1, 2 |} = left_option<0, (1, 2), ()>";
    assert_eq!(rules(&nodes(text, "p", |_| {})), ["cut", "proof other", "proof other"]);
    assert_eq!(rules(&nodes(text, "q", |_| {})), ["identity"]);
    assert_eq!(rules(&nodes(text, "r", |_| {})), ["proof left_option"]);
}

#[test]
fn every_format_says_what_is_unproved_or_left_out() {
    let text = format!("{GALLERY} proof leans : 0 -> * + * = unfinished");
    for (format, view) in FORMATS.into_iter().flat_map(|format| [(format, View::Written), (format, View::Strategy)]) {
        let output = |name, max_nodes, depth| {
            let adjust = |options: &mut TreeOptions| {
                (options.format, options.view, options.max_nodes, options.depth) = (format, view, max_nodes, depth);
            };
            draw(&text, name, adjust).output
        };
        assert!(output("leans", 9, 9).contains("This proof is unfinished"));
        assert!(output("assumed", 9, 9).contains("Assumed without proof: given"));
        assert!(output("deep", 5, 9).contains("Cut short at 5 nodes"));
        assert!(output("deep", 9, 0).contains("Cut short at depth 0"));
        assert!(!output("f", 3, 2).contains("Cut short"));
    }
}

#[test]
fn a_proof_that_is_huge_as_a_tree_is_drawn_whole() {
    let drawing = draw(&doubling(40), "p40", |options| options.expand = true);
    assert!(drawing.cut_short.is_empty());
    assert_eq!(drawing.output.matches("CUT on T").count(), 40);
}

#[test]
fn a_deep_proof_is_drawn_in_linear_space() {
    for format in FORMATS {
        let drawing = draw("proof p : 3000 -> 3001 = auto", "p", |options| {
            (options.format, options.max_nodes, options.depth) = (format, usize::MAX, usize::MAX);
        });
        assert!(drawing.cut_short.is_empty() && (100_000..3_000_000).contains(&drawing.output.len()), "{format:?}");
    }
}

#[test]
fn a_long_game_gets_a_name_that_is_not_taken() {
    let long = format!("{{{} |}}", ["0"; 20].join(", "));
    let drawing = draw(&format!("game G₁ = ±1  proof p : G₁ + {long} -> G₁ + {long} = 1"), "p", |_| {});
    assert!(drawing.output.ends_with(&format!("G₂ -> G₂\n\nG₂ = G₁ + {long}\n")), "{}", drawing.output);

    let endless = format!("{{{} |}}", ["0"; 500].join(", "));
    assert_eq!(draw(&format!("proof p : 0 ~> {endless} = σ₁·1"), "p", |_| {}).cut_short.len(), 1);
}

#[test]
fn a_strategy_has_boards_and_alternating_moves() {
    let nodes = nodes(GALLERY, "board", |options| options.view = View::Strategy);
    assert_eq!(nodes[0]["boards"][0]["drawing"], "  a b c\n1 . . .\n2 . . .\n3 . . .");
    for node in &nodes[1..] {
        let (player, domino) = if node["sequent"]["kind"] == "arrow" { ("Left", "upright") } else { ("Right", "flat") };
        assert!(node["move"]["player"] == player && node["move"]["words"].as_str().unwrap().starts_with(domino));
        assert_eq!(node["won"], node["premises"].as_array().unwrap().is_empty());
    }
}

#[test]
fn an_expanded_strategy_plays_the_copycat_out() {
    let nodes =
        nodes("proof p : ±1 -> ±1 = 1", "p", |options| (options.view, options.expand) = (View::Strategy, true));
    assert_eq!(rules(&nodes), ["dituple", "sigma", "pi", "dituple", "dituple", "sigma", "pi", "dituple", "dituple"]);
}

#[test]
fn the_command_has_the_usual_exit_codes() {
    let text = "proof good : 0 -> 0 = 1  proof open : 0 -> 1 = ?";
    for (name, code, is_drawn) in [("good", 0, true), ("open", 3, true), ("god", 2, false)] {
        for command in ["tree", "egraph"] {
            let result = run(&[command, "-", name], text);
            assert_eq!((result.code, !result.out.is_empty()), (code, is_drawn), "{command} {name}: {}", result.err);
        }
    }
    let wrong = run(&["tree", "-", "p"], "proof p : 1 -> 0 = 1");
    assert_eq!((wrong.code, &*wrong.out), (1, ""));
    let too_long = run(&["tree", "-", "good", "--max-output", "5"], text);
    assert_eq!((too_long.code, &*too_long.out), (3, ""));
    assert_eq!(run(&["tree", "-", "good", "--max-nodes", "0"], text).code, 2);

    let short = run(&["tree", "examples/half.cgp", "h", "--depth", "0", "--format", "json"], "");
    assert!(short.code == 0 && short.err.contains("Cut short") && short.json()["cut_short"][0].is_string());
    assert_eq!(
        run(&["tree", "examples/half.cgp", "h", "--normalized", "--format", "json"], "").json()["view"],
        "normal"
    );
}

#[test]
fn the_image_in_the_docs_is_current() {
    let result = run(&["tree", "examples/domineering.cgp", "back", "--strategy", "--format", "svg"], "");
    assert_eq!(result.out, crate::support::read(crate::support::project("docs/strategy.svg")));
}
