use cgtproof::editor::{Action, ActionKind};
use cgtproof::{Engine, Input, NormalizeOptions, Status};

use super::{cursor_at, marked};
use crate::support::{check, files_in, read, rendered};

fn applied(text: &str, action: &Action) -> String {
    let offset = |line: usize, column: usize| {
        let start: usize = text.split_inclusive('\n').take(line - 1).map(str::len).sum();
        start + text[start..].chars().take(column - 1).map(char::len_utf8).sum::<usize>()
    };
    let at = &action.location;
    [&text[..offset(at.line, at.column)], &action.text, &text[offset(at.end_line, at.end_column)..]].concat()
}

/// What the actions of one kind put in. Each result must check.
#[track_caller]
pub fn offered(kind: ActionKind, text: &str) -> Vec<String> {
    let (text, cursor) = marked(text);
    let actions = Engine::new().analyze(&Input::text("test.cgp", &*text)).actions(cursor);
    for action in &actions {
        let report = check(&applied(&text, action));
        assert!(report.status <= Status::Incomplete, "{}", rendered(&report));
    }
    actions.into_iter().filter(|action| action.kind == kind).map(|action| action.text).collect()
}

#[test]
fn a_hole_is_filled_only_with_what_checks() {
    let filled = |text| offered(ActionKind::Fill, text);
    assert_eq!(filled("proof p : 0 -> 1/2 = $?"), ["[ | <1> => σ<0>·1 ]"]);
    assert_eq!(filled("proof p<a, b>(d : a -> b) : a ~> {b |} = σ₁·?x$"), ["d"]);
    assert_eq!(filled("proof p : 0 -> {| 1, {-1, 0 |}} = [ _ => $? ]"), ["σ<0>·1"]);
    assert_eq!(filled("proof p : 0 -> {| 1, 3} = [ _ => $? ]"), ["auto"]);
    assert_eq!(filled("proof p : 0 -> nim(6, 6) = $?"), ["auto"]);
    assert!(filled("proof p : 1 -> 0 = $?").is_empty());
    assert!(filled("proof p : 0 ~> 1 = $? assert p != σ₁·1").is_empty());
}

#[test]
fn a_hole_is_refined_by_one_rule() {
    assert_eq!(offered(ActionKind::Refine, "proof p : * -> *2 = $?"), ["[ <0> => ? | <0> => ?, <*> => ? ]"]);
    assert_eq!(offered(ActionKind::Refine, "proof p : * ~> *2 = $?"), ["σ<0>·?", "σ<*>·?", "π<0>·?"]);
    assert_eq!(offered(ActionKind::Refine, "proof p : 0 ~> domineering(2, 2) = $?"), [r#"σ<"a1">·?"#, r#"σ<"b1">·?"#]);
    assert!(offered(ActionKind::Refine, "proof p<a> : a -> a = $?").is_empty());
}

#[test]
fn missing_replies_go_in_their_places() {
    for (written, expected) in [
        ("[ | ]", "[ <0> => ?, <*> => ? | <0> => ?, <*> => ? ]"),
        ("[]", "[ ?, ?, ?, ?]"),
        ("[ . | ∅ ]", "[ <0> => ?, <*> => ? | <0> => ?, <*> => ? ]"),
        ("[ σ₂·1 # kept\n | π₁·1, ]", "[ ?, σ₂·1 # kept\n | π₁·1, ?, ]"),
        ("[ σ₂·1, π₂·1 ]", "[ ?, σ₂·1, ?, π₂·1 ]"),
        ("[ (σ₁·1, σ₂·1), () ]", "[ (σ₁·1, σ₂·1), ( ?, ?) ]"),
        ("[ <*> => σ₂·1 | _ => auto ]", "[ <*> => σ₂·1, <0> => ? | _ => auto ]"),
    ] {
        assert_eq!(offered(ActionKind::AddReplies, &format!("proof p : *2 -> *2 = ${written}")), [expected]);
    }
    assert_eq!(offered(ActionKind::AddReplies, "proof p : 0 -> *500 = $[ | ]"), ["[ | _ => ? ]"]);
}

#[test]
fn a_term_is_replaced_by_its_normal_form() {
    let both = "proof f : 0 -> 1/2 = [ | σ₁·1 ] proof g : 1/2 -> 1 = [ σ₁·1 | ]";
    let normal = |text| offered(ActionKind::Normalize, &format!("{both} {text}"));
    assert_eq!(normal("proof h : 0 -> 1 = f $; g"), ["[ | ]"]);
    assert_eq!(normal("proof h : 0 -> 1 = (f $; g) ; [ σ₁·1 | ]"), ["([ | ] : 0 -> 1)", "[ | ]"]);
    assert!(normal("proof h : 0 -> 1 = $[ | ]").is_empty());
    assert!(normal("proof h : 0 -> 1 = f # why\n $; g").is_empty());
}

#[test]
fn every_action_in_the_examples_and_the_course_checks() {
    let (engine, mut count) = (Engine::new(), 0);
    for path in files_in("examples", "cgp").into_iter().chain(files_in("course", "cgp")) {
        let text = read(&path);
        let normal = |text: &str| engine.normalize(&Input::text(&path, text), &NormalizeOptions::default());
        let (before, mut analysis) = (normal(&text), engine.analyze(&Input::text(&path, &*text)));
        for (offset, _) in text.match_indices(['?', ';']) {
            for action in analysis.actions(cursor_at(&text, offset)) {
                let after = normal(&applied(&text, &action));
                assert!(after.status <= before.status, "{}: {action:?}\n{}", path.display(), rendered(&after));
                let is_in_proof = !text[..offset].rsplit('\n').next().unwrap().starts_with("axiom");
                if action.kind == ActionKind::Normalize && is_in_proof {
                    assert_eq!(after.output, before.output, "{action:?}");
                }
                count += 1;
            }
        }
    }
    assert!(count > 50, "{count}");
}
