use cgtproof::{Engine, Input};

use super::{cursor_at, every_file, marked};
use crate::support::read;

pub fn hover(text: &str) -> String {
    let (text, cursor) = marked(text);
    let hover = Engine::new().analyze(&Input::text("test.cgp", text)).hover(cursor);
    hover.map(|hover| [hover.code, hover.notes].concat().join("\n")).unwrap_or_default()
}

#[test]
fn hover_gives_sequents_and_values() {
    for (text, expected) in [
        ("proof f : 0 -> 1/2 = [ | $σ₁·1 ]", "σ₁·1 : 0 ~> 1"),
        ("proof f : 0 -> 1/2 = [ | σ₁·$1 ]", "1 : 0 -> 0"),
        ("proof f : 0 -> *2 = [ _ => $? ]", "? : 0 ~> 0\n? : 0 ~> *"),
        ("proof f : 1 -> 1 = 1 proof g : 1 -> 1 = $f ; 1", "proof f : 1 -> 1\nf : 1 -> 1"),
        ("game g = * $+ *", "Value in normal play: 0, so the second player wins"),
        ("game g = $domineering(2, 2)", "Value in normal play: ±1, so the first player wins"),
        ("game $g = {-1, 0 | 1}", "game g = {-1, 0 | 1}\nValue in normal play: 1/2, so Left wins"),
        ("game g = $dud", "Value in normal play: on & off"),
        ("game F(x) = ${x | 0}", ""),
        ("atom a game g = ${a | 0}", ""),
        ("game g = 0 # $g", ""),
    ] {
        assert_eq!(hover(text), expected, "{text}");
    }
}

#[test]
fn a_name_leads_to_the_nearest_definition() {
    for (text, column) in [
        ("game a = 0 game b = $a", Some(6)),
        ("game a = 0 game F(a) = {a$ |}", Some(19)),
        ("game X = 0 game g = μX.{νX.{$X |} | X}", Some(26)),
        ("proof p<L..>(d : 0 -> 0) : {$L.. |} -> 0 = d", Some(9)),
        ("proof p<L..>(d : 0 -> 0) : 0 -> 0 = [ $d", Some(14)),
        ("game é = 0 game b = $e\u{301}", Some(6)),
        ("rec game a = {$b |} rec game b = {a |}", Some(29)),
        ("game a = $nim(1)", None),
    ] {
        let (text, cursor) = marked(text);
        let found = Engine::new().outline(&Input::text("test.cgp", &*text)).definition(cursor);
        assert_eq!(found.map(|location| location.column), column, "{text}");
    }
}

#[test]
fn completion_knows_its_context() {
    let labels = |text| {
        let (text, cursor) = marked(text);
        let completions = Engine::new().outline(&Input::text("test.cgp", text)).completions(cursor);
        completions.into_iter().flat_map(|found| found.items).map(|item| item.label).collect::<Vec<_>>()
    };
    let names = labels("import \"std\" game early = 0\nproof p<a>(d : a -> a) : a -> a = [ $\ngame late = 0");
    assert_eq!(names[..3], ["a", "d", "early"]);
    assert!(["dominated_left", "domineering", "auto", "proof"].iter().all(|name| names.contains(&name.to_string())));
    assert!(!names.contains(&"late".to_owned()));
    assert!(labels("proof p : 0 ~> 1 = \\si$").contains(&"\\sigma1".to_owned()));
    assert!(labels("import \"st$\"").contains(&"std/order".to_owned()));
    assert!(labels("# ga$").is_empty() && labels("game g = clobber(\"X$O\")").is_empty());
}

#[test]
fn a_half_typed_file_answers_every_question() {
    let (engine, mut random, mut answered) = (Engine::new(), fastrand::Rng::with_seed(4), 0);
    for path in every_file() {
        let whole = read(&path);
        let text: String = whole.chars().take(random.usize(..=whole.chars().count())).collect();
        let mut analysis = engine.analyze(&Input::text(&path, &*text));
        for (offset, _) in text.char_indices().filter(|_| random.u8(..20) == 0) {
            let cursor = cursor_at(&text, offset);
            let located = analysis.hover(cursor).map(|hover| hover.location);
            assert!(located.iter().all(|at| (at.line, at.column) <= (cursor.line, cursor.column)), "{text}");
            let typed = analysis.outline().completions(cursor).map(|found| found.typed);
            assert!(typed.iter().all(|at| (at.end_line, at.end_column) == (cursor.line, cursor.column)), "{text}");
            answered += located.or(analysis.outline().definition(cursor)).iter().count();
        }
    }
    assert!(answered > 50, "{answered}");
}
