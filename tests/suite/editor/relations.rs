//! The formatter and the editor's questions, on claims with two parts, calculations and reductions.

use cgtproof::editor::{ActionKind, Spelling};
use cgtproof::{Engine, Input};

use super::actions::offered;
use super::format::attempt;
use super::marked;
use super::queries::hover;

#[track_caller]
fn lays_out(written: &str, expected: &str) {
    for text in [written, expected] {
        assert_eq!(attempt(text, Spelling::AsWritten).expect(text).trim_end(), expected);
    }
}

#[test]
fn relations_and_parts_are_spaced() {
    lays_out(
        "proof p<a>(f:a<-1,g:a> =-1):a||*:=(f . 1,l<a>(g) . 2)",
        "proof p<a>(f : a < -1, g : a >= -1) : a || * := (f.1, l<a>(g).2)",
    );
    lays_out("proof p:a>b=calc(a)>-b by-f<c by(g)", "proof p : a > b = calc (a) > -b by -f < c by (g)");
    lays_out("assert f=>g by sigma - dituple=1", "assert f => g by sigma-dituple = 1");
    lays_out("proof by:calc-1->by(1)=calc (by);id<G>", "proof by : calc - 1 -> by(1) = calc(by) ; id<G>");
    lays_out("assert id<G>=[<0>=>by|]", "assert id<G> = [ <0> => by | ]");
}

#[test]
fn steps_and_their_reasons_stand_in_columns() {
    lays_out(
        "proof p : a -> d :=\ncalc * + ^ + *\n= ^ + * + * # none\n= ^ by stars\n-> 1\nby f\nproof q : a = a\n:= 1",
        "proof p : a -> d :=\n  calc * + ^ + *\n     = ^ + * + *  # none\n     = ^           by stars\n    -> 1\n         by f\n\
         proof q : a = a\n  := 1",
    );
    lays_out(
        "assert ex ; ex\n=> [ 1 ; f | ] by dituple-dituple\n=> [ f | ] by id-left\n= 1",
        "assert ex ; ex\n  => [ 1 ; f | ]   by dituple-dituple\n  => [ f | ]       by id-left\n  =  1",
    );
    lays_out(
        "proof p : a = b := (calc a\n-> b by f,\ng)",
        "proof p : a = b := (calc a\n                      -> b   by f,\n                    g)",
    );
    lays_out("proof p : a = b  := f\nproof q : aa < b = g", "proof p : a = b  := f\nproof q : aa < b = g");
}

#[test]
fn a_long_calculation_is_broken_between_steps() {
    let steps = " = a + b + c + d + e by some_lemma".repeat(4);
    let text = attempt(&format!("proof p : a = b := calc a{steps}"), Spelling::AsWritten).unwrap();
    let starts: Vec<&str> = text.lines().map(|line| &line[..6]).collect();
    assert_eq!(starts, ["proof ", "  calc", "     ="], "{text}");
}

#[test]
fn the_new_symbols_go_to_ascii_and_back() {
    let unicode = "proof p(f : a ≥ b, g : a ‖ {b || c | d}, h : a ↔ b) : a ≅ b := σ₁·l<a>.1\n\
                   assert [ ∅, (f) ] => g by sigma-pi\n";
    let ascii = "proof p(f : a >= b, g : a || {b || c | d}, h : a <-> b) : a == b := sigma1.l<a>.1\n\
                 assert [ ∅, (f) ] => g by sigma-pi\n";
    assert_eq!(attempt(unicode, Spelling::Ascii).unwrap(), ascii);
    assert_eq!(attempt(ascii, Spelling::Unicode).unwrap(), unicode.replace("=>", "⇒"));
}

#[test]
fn holes_take_pairs_reasons_and_next_lines() {
    assert_eq!(offered(ActionKind::Fill, "proof p : 0 < 1 := $?"), ["([ | ], σ<0>·1)"]);
    assert_eq!(offered(ActionKind::Refine, "proof p : * = * := $?"), ["(?, ?)"]);
    assert_eq!(offered(ActionKind::Fill, "proof p : 0 -> 1 := calc 0 < 1 by $?"), ["([ | ], σ<0>·1)"]);
    let reduction = "proof f : 0 ~> 1 := σ₁·1  assert 1 ; (1 ; f) => $?";
    assert_eq!(offered(ActionKind::Fill, reduction).len(), 1);
    assert!(offered(ActionKind::Refine, reduction).is_empty());
}

#[test]
fn hover_shows_each_part() {
    assert_eq!(hover("proof p : 0 < 1 := $?"), "? : 0 -> 1\n? : 0 ~> 1");
    assert_eq!(hover("proof p : 0 < 1 := auto  proof q : 0 ~> 1 := $p.2"), "proof p : 0 < 1\np.2 : 0 ~> 1");
}

#[test]
fn keywords_and_rules_are_not_names() {
    for (text, column) in [
        ("proof by : 0 < 1 := auto  proof q : 0 -> 1 := calc 0 < 1 by $by", Some(7)),
        ("proof by : 0 < 1 := auto  proof q : 0 -> 1 := calc 0 < 1 $by by", None),
        ("proof left : 0 -> 1 := auto  assert 1 ; left => left by id-$left", None),
        ("proof p(e : 0 < 1) : 0 -> 1 := $e.1", Some(9)),
        ("proof p(e : 0 < 1, f : 1 > 0) : 0 -> 1 := [ $f", Some(20)),
    ] {
        let (text, cursor) = marked(text);
        let found = Engine::new().outline(&Input::text("test.cgp", &*text)).definition(cursor);
        assert_eq!(found.map(|location| location.column), column, "{text}");
    }
}

#[test]
fn completion_knows_the_new_words_and_the_rules() {
    let offers = |text: &str, label: &str| {
        let (text, cursor) = marked(text);
        let found = Engine::new().outline(&Input::text("test.cgp", text)).completions(cursor).unwrap();
        found.items.iter().any(|item| item.label == label).then_some(found.typed.column)
    };
    assert_eq!(offers("proof p : 0 = 0 := ca$", "calc"), Some(20));
    assert_eq!(offers("assert f => g by id-l$", "id-left"), Some(18));
    assert_eq!(offers("assert f => g by $", "id-left"), Some(18));
    assert_eq!(offers("proof p : 0 = 0 := calc 0 = 0 by $", "id-left"), None);
    assert_eq!(offers("proof p : 0 \\g$", "\\ge"), Some(13));
}
