//! Misère play as a user meets it: files, lemmas, imports and commands.

use cgtproof::{Answer, AnswerOptions, Convention, Engine, Question, Status};

use crate::support::{accepts, binary, check, codes, finish, normal, rejects, run};

pub const UNIVERSES: [Convention; 3] = [Convention::Misere, Convention::Dicot, Convention::DeadEnding];

pub fn answer(convention: Convention, question: Question, adjust: impl FnOnce(&mut AnswerOptions)) -> Answer {
    let mut options = AnswerOptions::default();
    adjust(&mut options);
    Engine::new().convention(convention).answer(question, &options)
}

#[track_caller]
pub fn ask(convention: Convention, question: Question) -> String {
    let answer = answer(convention, question, |_| {});
    answer.result.unwrap_or_else(|| panic!("{question:?}: {}", answer.diagnostics[0]))
}

#[test]
fn no_shortcut_of_normal_play_leaks_in() {
    let [all, dicot, dead] = UNIVERSES;
    for (universe, first, second, relation) in [
        (dead, "1 - 1", "0", "="),
        (dicot, "* + *", "0", "="),
        (dead, "* + *", "0", "||"),
        (all, "0", "1", "||"),
        (all, "1 - 1", "0", "||"),
        (dicot, "*2 + *2", "0", "||"),
        (dead, "100", "99", "||"),
    ] {
        assert_eq!(ask(universe, Question::Compare(first, second)), relation, "{first}, {second} in {universe}");
    }
    // The solver knows that integers are incomparable. The kernel's outcomes bear out a witness for each pair.
    for (lower, upper) in (-4..=4).flat_map(|lower| (-4..=4).map(move |upper| (lower, upper))) {
        let found = answer(dead, Question::Prove(&format!("{lower} -> {upper}")), |_| {});
        assert_eq!(found.witnesses.len(), usize::from(lower != upper), "{lower} -> {upper}");
    }
    assert_ne!(ask(dead, Question::Compare("1/2 + 1/2", "1")), "=");
    assert_eq!(ask(dicot, Question::Count("0 -> * + *")), "1");
    assert_eq!(ask(dead, Question::Count("0 -> * + *")), "0");
    rejects("convention misere dicot proof p : 0 -> *20 - *20 = auto", "E0218");
    accepts("convention misere proof p : 2Tiny(2) -> {2 || 2 | 0} = 1");
}

#[test]
fn every_game_must_lie_in_the_universe() {
    rejects("convention misere proof p : on -> on = 1", "E0851");
    rejects("convention misere proof p : misere(*) -> misere(*) = auto", "E0851");
    rejects("convention misere dicot proof p : 0 -> 0 = auto ;<1 - 1> auto", "E0851");
    rejects("convention misere dicot assume f : 0 -> 1", "E0851");
    rejects("convention misere dicot game G = canonical(1)", "E0851");
    rejects("convention misere dead_ending proof p : {* | {|1}} ~> {|1} = π₁·1", "E0851");
    assert_eq!(codes(&check("convention misere dicot assert id<1> = 1")), ["E0851"; 2]);
}

#[test]
fn a_failed_proviso_names_the_outcomes_and_the_end() {
    let message = rejects("convention misere dead_ending proof p : 0 -> * + * = [ | σ₁·1, σ₁·1 ]", "E0852");
    assert!(message.contains("of 0 is N, and of * + * is P") && message.contains("the end X = -1"), "{message}");
    let message = rejects("convention misere proof p : 0 -> 1 = [|]", "E0852");
    assert!(message.contains("0 has no Left option") && message.contains("the end X"), "{message}");
    rejects("convention misere dicot rec proof p : 0 -> ^ = [ | σ₁·1 ]", "E0852");
}

#[test]
fn a_lemma_has_its_provisos_checked_at_each_use() {
    for universe in UNIVERSES {
        let report =
            check(&format!("convention {universe} import \"std\" proof mine<a> : 0 -> a - a = inverse_back<a>"));
        assert!(report.status == Status::Valid && report.verdicts[0].has_provisos, "{universe}");
    }
    let file = |universe, claim| format!("convention misere {universe} import \"std\" proof p : {claim}");
    normal(&file("dicot", "0 -> * - * = inverse_back<*>"));
    rejects(&file("dicot", "0 -> *2 - *2 = inverse_back<*2>"), "E0852");
    normal(&file("", "{0 | 0} -> {0, * | 0} = more_left<0, *, 0>"));
    rejects(&file("", "0 -> 1 = more_left<(), 0, ()>"), "E0852");
    let detour = "proof detour<a> : 0 -> 0 = unit<a> ; counit<-a>";
    accepts(&format!("convention misere dead_ending {detour} proof p : 0 -> 0 = detour<1>"));
    rejects(&format!("convention misere dicot {detour} proof p : 0 -> 0 = detour<1>"), "E0851");
}

#[test]
fn a_declared_atom_has_no_use_to_wait_for() {
    accepts("convention misere dicot atom a proof p : {a | a} -> {a, 0 | a} = auto");
    rejects("convention misere atom a proof p : {|a} -> {a|a} = [ | π₁·1 ]", "E0852");
    for text in ["misere atom a proof p : 0 -> a - a = unit<a>", "misere dead_ending atom a proof p : {a|} -> {a|} = 1"]
    {
        let report = check(&format!("convention {text}"));
        assert_eq!((report.status, codes(&report)), (Status::Incomplete, vec!["E0855"]), "{text}");
    }
}

#[test]
fn other_files_are_checked_under_the_main_files_convention() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, text: &str| std::fs::write(folder.path().join(name), text).unwrap();
    write("lib.cgp", "convention normal proof up : 0 -> 1 = [|]");
    write("imports.cgp", "import \"lib.cgp\" proof p : 0 -> 1 = up  convention misere");
    write("uses.cgp", "proof p : 0 -> 1 = up  convention misere");
    write("plain.cgp", "proof p : 0 -> 1 = [|]");
    for (arguments, code) in [
        ("imports.cgp", "E0852"),
        ("uses.cgp --with lib.cgp", "E0852"),
        ("plain.cgp --convention misere", "E0852"),
        ("lib.cgp --convention dicot", "E0853"),
    ] {
        let result = finish(binary().current_dir(folder.path()).arg("check").args(arguments.split(' ')), b"");
        assert!(result.code == 1 && result.err.contains(code), "{arguments}: {}", result.err);
    }
    rejects("convention misere convention normal proof p : 0 -> 1 = [|]", "E0853");
}

#[test]
fn invertible_gives_both_proofs_or_a_witness() {
    let proof =
        answer(Convention::DeadEnding, Question::Invertible("domineering(1, 6)"), |options| options.proof = true);
    assert_eq!(check(&proof.proof.unwrap()).verdicts.len(), 2);
    let refuted = answer(Convention::Dicot, Question::Invertible("*2"), |_| {});
    assert_eq!(
        (refuted.result.as_deref(), refuted.status, refuted.witnesses.len()),
        (Some("false"), Status::Rejected, 1)
    );
    assert_eq!(ask(Convention::Normal, Question::Invertible("*2")), "true");
}

#[test]
fn the_tutors_commands_do_not_promise_a_win() {
    let file = "tests/cases/misere/accept/dead-ending.cgp";
    for (arguments, expected) in [
        (&["play", file, "cancels"][..], "does not promise a win"),
        (&["steps", file, "round_trip"], "dituple-dituple"),
        (&["tree", file, "cancels", "--format", "prose"], "proviso"),
    ] {
        let result = run(arguments, "1\n1\n");
        assert!(
            result.code == 0 && result.out.contains(expected) && !result.out.contains("so Left wins"),
            "{}",
            result.out
        );
    }
}

#[test]
fn what_belongs_to_normal_play_is_refused() {
    for arguments in
        [&["grundy", "*2"][..], &["canon", "*", "--by-splitting"], &["outcome", "*", "--proof"], &["idempotents", "*"]]
    {
        let result = run(&[arguments, &["--convention", "dicot"]].concat(), "");
        assert!(result.code == 2 && result.err.contains("E0854"), "{arguments:?}: {}", result.err);
    }
}

#[test]
fn deep_games_need_no_call_stack() {
    accepts("convention misere dead_ending game M = murder(50000) proof p : {|M, 0} -> {|M} = [ | π₁·1 ]");
    assert_eq!(
        ask(Convention::Misere, Question::Outcome(&format!("{}0{}", "{".repeat(20001), "}".repeat(20001)))),
        "P"
    );
}

#[test]
fn a_closed_sequent_is_not_valid_on_a_condition_whatever_its_hypotheses_mention() {
    for convention in ["misere", "misere dicot", "misere dead_ending"] {
        let text = format!("convention {convention}\nproof p<a>(f : a - a -> *) : 0 -> * = unit<a> ; f");
        let report = check(&text);
        assert_eq!((report.status, codes(&report)), (Status::Incomplete, vec!["E0855"]), "{text}");
    }
    // In normal play the condition is that the game has no loops, and the verdict lists it.
    accepts("proof p<a>(f : a - a -> *) : 0 -> * = unit<a> ; f");
}

#[test]
fn a_dead_end_decides_a_proviso_whatever_lies_beneath_it() {
    for (sequent, term) in [("0 -> {a |}", "[ | ]"), ("{| a} -> 0", "[ | ]"), ("0 -> {a - a, b |}", "[ | ]")] {
        rejects(&format!("convention misere dead_ending\nproof p<a, b> : {sequent} = {term}"), "E0852");
    }
    accepts(
        "convention misere dead_ending\nproof p<a, b> : {a |} -> {a, b |} = [ σ₁·1 | ]\nproof q : 1 -> {0, 1 |} = p",
    );
}
