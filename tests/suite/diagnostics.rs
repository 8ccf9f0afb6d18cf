use cgtproof::{Outcome, Status};

use crate::model::for_seeds;
use crate::support::{check, codes, files_in, normalize_with, read, rejects, rendered};

#[track_caller]
fn says(text: &str, code: &str, phrases: &[&str]) {
    let message = rejects(text, code);
    for phrase in phrases {
        assert!(message.contains(phrase), "{phrase:?} is not in\n{message}");
    }
}

#[test]
fn a_mistake_has_its_goal_and_the_moves_that_lead_there() {
    let report = check("proof p : 0 -> {| {^ |}} = [ | σ₁·[ | π₁·1 ] ]");
    let diagnostic = &report.diagnostics[0];
    assert_eq!(diagnostic.goal.as_deref(), Some("0 ~> *"));
    let moves = ["after Right moves to {^ |}", "then Left moves to ^", "then Right moves to *"];
    assert_eq!(diagnostic.moves, moves);
    let location = diagnostic.location.as_ref().unwrap();
    assert_eq!((location.line, location.column, location.end_column), (1, 39, 41));
}

#[test]
fn the_move_without_a_reply_is_named_even_if_it_is_not_the_last() {
    says(
        "proof p : {0, 1, 2 |} -> {0, 1, 2 |} = [ σ₁·1, σ₃·1 | ]",
        "E0203",
        &["before the bar: a reply to Right's move to {0, 1, 2 |} - 1. It must prove 1 ~> {0, 1, 2 |}"],
    );
    says("proof p : *2 -> *2 = [ σ₁·1, σ₂·1, π₂·1 ]", "E0203", &["after the bar: a reply to Right's move to 0 - *2"]);
    let report = check("proof p : {0, 1 |} -> {0, 1 |} = [ σ₁·1, σ₁·1, σ₂·1 | ]");
    assert_eq!((codes(&report), report.diagnostics[0].location.as_ref().unwrap().column), (vec!["E0204"], 42));
}

#[test]
fn options_are_listed_and_near_names_suggested() {
    says("proof p : 0 ~> {1, * |} = σ₃·1", "E0206", &["1. `σ<1>` goes to 1", "2. `σ<*>` goes to *"]);
    says("game Half = 1/2  game G = half", "E0101", &["did you mean `Half`?"]);
    says("game G = dominering(2, 2)", "E0101", &["did you mean `domineering`?"]);
    says("proof p(given : 0 -> 1) : 0 -> 1 = gievn", "E0101", &["did you mean `given`?"]);
    says("proof p : 0 -> 1 = q  proof q : 0 -> 1 = [|]", "E0101", &["used before it is defined"]);
    says("game G = 1  proof p : 0 -> 1 = G", "E0103", &["`G` is a game, not a proof"]);
    says("prooof p : 0 -> 0 = 1", "E0004", &["did you mean `proof`?"]);
    assert!(!rejects("proof f : 0 -> 0 = 1  proof p : 0 -> 0 = g", "E0101").contains("did you mean"));
}

#[test]
fn different_games_show_the_first_place_where_they_differ() {
    says(
        "proof p : {0 | {1, * | 2}} -> {0 | {1, ^ | 3}} = 1",
        "E0202",
        &["1st Right option, in its 2nd Left option: one has * where the other has ^"],
    );
}

#[test]
fn look_alike_characters_are_named_with_their_fix() {
    says("proof p : 0 –> 1 = [|]", "E0003", &["U+2013", "write a minus as `-`"]);
    says("proof f’ : 0 -> 1 = [|]", "E0003", &["write a prime as `'`"]);
    says("game G = 0.5", "E0105", &["`1/2`"]);
    says("proof p : 0 -> ^ = [ | σ₁·1\nproof q : 0 -> ^ = p", "E0004", &["`[` is never closed"]);
    says("game G = domineering(\"..|.x\")", "E0106", &["test.cgp:1:27"]);
}

#[test]
fn independent_mistakes_are_each_reported_once() {
    let report = check(
        "game G = {1/3 | nothing}
         proof a : * -> * = [ σ₂·1 | π₂·1 ]
         proof b : 0 -> = 1
         proof c : * -> * = a ; a
         proof d : 0 -> 0 = b
         proof e : G -> G = 1
         assert c = 1
         proof f : 0 -> 0 = a
         proof g : 0 -> * + * + * = [ _ => σ₉·1 ]
         proof ok : 0 -> 0 = 1",
    );
    assert_eq!(codes(&report), ["E0105", "E0101", "E0206", "E0206", "E0004", "E0209", "E0206"]);
    let verdicts: Vec<_> =
        report.verdicts.iter().map(|verdict| (verdict.status, verdict.depends_on.as_deref())).collect();
    let (rejected, uses) = ((Outcome::Rejected, None), |name| (Outcome::Blocked, Some(name)));
    assert_eq!(
        verdicts,
        [rejected, rejected, uses("a"), uses("b"), uses("G"), uses("c"), rejected, rejected, (Outcome::Valid, None)]
    );
}

#[test]
fn a_rejected_proof_is_told_whether_its_claim_is_true() {
    for (text, holds, phrase) in [
        ("proof p : 0 -> ^ = [|]", Some(true), "the claim itself is true"),
        ("proof p : 0 ~> {-1, 0 |} = σ₁·[|]", Some(true), "this move loses"),
        ("proof p : * + * ~> 0 = π₁·1", Some(false), "Right moves to 0 - 0\n      Left has no move"),
        ("proof p<a, b> : a -> b = 1", Some(false), "false for a = 1 and b = 0"),
        ("proof p<a, b> : a + b -> b + a = 1", Some(true), "`auto` finds a strategy"),
        ("proof p : 0 ~> domineering(40, 40) = 1", None, "did not settle"),
    ] {
        let report = check(text);
        assert_eq!((report.status, report.diagnostics[0].claim_holds), (Status::Rejected, holds), "{text}");
        assert!(rendered(&report).contains(phrase), "{}", rendered(&report));
    }
}

#[test]
fn games_that_are_equal_only_in_value_come_with_a_fix_that_works() {
    let setting = "proof f : 1 -> 1 + 1 = auto  proof g : 2 -> 3 = auto\n";
    for (sequent, wrong, code, fix, right) in [
        ("1 + 1 -> 2", "1", "E0202", "write `auto`", "auto"),
        ("1 -> 3", "f ; g", "E0212", "`; auto ;`", "f ; auto ; g"),
        ("1 -> 2", "f", "E0209", "`; auto` after", "(f ; auto)"),
        ("1 + 1 -> 3", "g", "E0209", "`auto ;` before", "(auto ; g)"),
    ] {
        says(&format!("{setting}proof p : {sequent} = {wrong}"), code, &["equal in value but not in form", fix]);
        assert_eq!(check(&format!("{setting}proof p : {sequent} = {right}")).status, Status::Valid);
    }
}

#[test]
fn boards_are_drawn_and_moves_have_their_own_words() {
    says("proof p : 0 -> domineering(2, 2) = [|]", "E0203", &["flat domino at a2", "a b\n      1 . .\n      2 . ."]);
    says(
        "proof p : 0 ~> 1 - clobber(\"XO\") = σ₃·1",
        "E0206",
        &["b1 clobbers a1, in part 2", "the board, part 2, negated:"],
    );
    says("proof p : 0 ~> nim(1, 2) = σ₄·1", "E0206", &["take 1 from the heap of 2"]);
}

#[test]
fn one_slip_is_one_diagnostic() {
    let setting = "proof f : 0 -> 1 = [|]  proof g : 1 -> 2 = [σ₁·f |]\n";
    says(&format!("{setting}proof h : 0 -> 2 = g ; f"), "E0212", &["the other way round"]);
    says(&format!("{setting}proof f : 0 -> 2 = [|]  proof h : 0 -> 2 = f"), "E0102", &[]);
    says("import lib.cgp\nproof p : G -> G = f", "E0004", &["double quotes"]);
    let report = check("game G = 1\nlemma p : 0 -> G = [|]\nproof q : G -> 0 = 1\nproof r : 0 -> 1 = p");
    assert_eq!(codes(&report), ["E0004", "E0202"]);
    assert!(rendered(&report).contains("did you mean `proof`?"));
}

#[test]
fn a_message_stays_short_and_inert_whatever_the_line() {
    let long = format!(
        "proof p : {{{} |}} -> 0 = {} # \u{1B}[31m{}",
        "0, ".repeat(50_000),
        "n".repeat(100_000),
        "x".repeat(100_000)
    );
    assert!(rejects(&long, "E0101").len() < 800);
    assert!(!rejects("proof p : 1 -> 0 = 1 # \u{1B}[2J", "E0202").contains('\u{1B}'));
}

#[test]
fn damaged_files_never_panic_and_never_reach_the_kernel_unnoticed() {
    let texts: Vec<Vec<char>> =
        files_in("tests/cases", "cgp").iter().map(|path| read(path).chars().collect()).collect();
    let noise: Vec<char> = "[]{}()<>|,;:·_?=-+±*^v01 \nσπ₂\"é\u{301}".chars().collect();
    for_seeds(2000, |rng| {
        let mut text = rng.choice(&texts).unwrap().clone();
        for _ in 0..rng.u32(1..4) {
            let (place, other) = (rng.usize(0..text.len()), rng.usize(0..text.len()));
            match rng.u32(0..3) {
                0 => drop(text.remove(place)),
                1 => text.insert(place, *rng.choice(&noise).unwrap()),
                _ => text.swap(place, other),
            }
        }
        let text: String = text.into_iter().collect();
        let report = normalize_with(&text, |_| {});
        assert!(!rendered(&report).contains("E0901"), "{text}");
        assert!(report.status == Status::Valid || !report.diagnostics.is_empty(), "{text}");
    });
}
