use super::only_diagnostic;
use crate::support::{check, files_in, read, rendered, run};

fn speaks_of_source_or_target(text: &str) -> bool {
    ["the source", "the target", "its source", "its target"].iter().any(|words| text.contains(words))
}

#[test]
fn a_move_is_told_by_where_it_leads_in_the_difference() {
    for (text, moves) in [
        ("proof p : 0 -> 1/2 = [ | ? ]", "after Right moves to 1"),
        ("proof p : 1/2 -> 1 = [ ? | ]", "after Right moves to 1 - 0"),
        ("proof p : -2 ~> 0 = π₁·?", "after Left moves to 0 - (-1)"),
        ("proof p : * + ^ ~> 2 = σ₁·?", "after Left moves to 1 - (* + ^)"),
        ("proof p : 0 ~> {1, 1 |} = σ₂·?", "after Left moves to 1 (by the 2nd Left option of {1, 1 |})"),
    ] {
        assert_eq!(only_diagnostic(text).moves, [moves]);
    }
}

#[test]
fn nothing_speaks_of_source_and_target() {
    for path in files_in("tests/cases", "cgp").into_iter().filter(|path| path.parent().unwrap().ends_with("reject")) {
        for diagnostic in check(&read(&path)).diagnostics {
            let labels = diagnostic.labels.into_iter().map(|label| label.message).collect();
            let words = [vec![diagnostic.message], labels, diagnostic.moves, diagnostic.notes].concat().join("\n");
            assert!(!speaks_of_source_or_target(&words), "{words}");
        }
    }
    for path in files_in("explanations", "md") {
        assert!(!speaks_of_source_or_target(&read(&path)), "{}", path.display());
    }
    let text =
        "proof f : 1/4 -> 1/2 = auto\nproof g : 1/2 -> 1 = auto\nproof p : -1 -> -1/4 = -(f ; g)\nproof q : * -> 1 = ?";
    for command in [
        &["steps", "-", "p"][..],
        &["tree", "-", "p", "--format", "prose"],
        &["tree", "-", "f", "--strategy"],
        &["hint", "-", "--level", "4"],
    ] {
        let result = run(command, text);
        assert!(!result.out.is_empty() && !speaks_of_source_or_target(&result.out), "{}", result.out);
    }
}

#[test]
fn an_explanation_is_printed_once_in_a_run() {
    const BACKGROUND: &str = "are about the game H - G";
    let text = "proof p : * -> 1 = [|]\nproof q : * -> 1 = [|]";
    let printed = run(&["check", "-"], text).err;
    assert_eq!((printed.matches(BACKGROUND).count(), printed.matches("missing before the bar").count()), (1, 2));
    // An editor shows each diagnostic on its own.
    assert_eq!(rendered(&check(text)).matches(BACKGROUND).count(), 2);

    let prose = run(&["tree", "-", "p", "--format", "prose"], "proof p : * -> * = id<*> ; id<*> ; id<*>").out;
    assert_eq!((prose.matches("there is a CUT").count(), prose.matches("private copy").count()), (2, 1));
}

#[test]
fn a_word_is_defined_before_it_is_used() {
    for format in ["text", "latex", "typst"] {
        let trace = run(&["steps", "-", "p", "--format", format], "proof p : * -> * = [σ₁·1 | π₁·1] ; 1").out;
        let position = |words: &str| trace.find(words).unwrap_or_else(|| panic!("no {words:?} in {trace}"));
        assert_eq!(position("redex"), position("redex is a part"));
        assert!(position("height is the number") < position(", height 3"));
    }
    const SWITCH: &str = "note: ±G is short for the game {G | -G}\n";
    let canon = run(&["canon", "{1 | -1}"], "");
    assert_eq!((canon.err.as_str(), canon.out.lines().next()), (SWITCH, Some("±1")));
    let text = "game F(x) = {{x | -x} |}\nproof p : 0 ~> F(1) = ?\nproof q : 0 ~> F(2) = ?";
    let printed = run(&["check", "-"], text).err;
    assert!(printed.starts_with(SWITCH) && printed.matches(SWITCH).count() == 1, "{printed}");
    assert_eq!(run(&["canon", "{1 | -1}", "--format", "json"], "").err, "");
}
