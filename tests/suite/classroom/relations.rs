//! Exercises with claims of two parts, calculations and reductions.

use super::{Folder, marks};

#[test]
fn both_parts_must_be_as_set_and_proved() {
    marks(
        "proof p : 0 < ^ := ?",
        &[
            ("proof p : 0 < ^ := ([ | σ₁·1 ], σ₁·1)", "ok"),
            ("proof p : ^ > 0 := ([ | σ₁·1 ], σ₁·1)", "ok"),
            ("proof p : 0 -> ^ := [ | σ₁·1 ]", "changed"),
            ("proof p : 0 < 1 := ([|], σ₁·1)", "changed"),
            ("proof p : 0 = ^ := ([ | σ₁·1 ], ?)", "changed"),
            ("proof p : 0 < ^ := ?", "open"),
            ("proof p : 0 < ^ := ([ | σ₁·1 ], ?)", "open"),
            ("proof p : 0 < ^ := ([ | σ₁·1 ], 1)", "wrong"),
            ("proof p : 0 < ^ := ([ | σ₁·1 ], auto)", "auto"),
            ("assume a : 0 ~> ^  proof p : 0 < ^ := ([ | σ₁·1 ], a)", "assumed"),
        ],
    );
    marks("proof p : 0 -> ^ := ?", &[("proof p : 0 < ^ := ([ | σ₁·1 ], σ₁·1)", "changed")]);
}

#[test]
fn hypotheses_with_two_parts() {
    marks(
        "proof p<a, b>(e : a = b) : b -> a := ?",
        &[
            ("proof p<a, b>(f : a = b) : b -> a := f.2", "ok"),
            ("proof p<a, b>(e : a -> b, f : b -> a) : b -> a := f", "changed"),
            ("proof p<a, b>(e : b < a) : b -> a := e", "changed"),
        ],
    );
}

#[test]
fn a_given_proof_with_two_parts_must_stay_as_given() {
    let (given, answer) = ("proof g : * + * = 0 := auto", "proof p : 0 -> * + * :=");
    marks(
        &format!("{given}  {answer} ?"),
        &[
            (&format!("{given}  {answer} g"), "ok"),
            (&format!("proof g : 0 = * + * := auto  {answer} g"), "auto"),
            (&format!("proof g : 0 -> * + * := auto  {answer} g"), "auto"),
        ],
    );
}

#[test]
fn the_part_of_a_step_that_the_goal_does_not_use_is_marked_too() {
    let calc = |second: &str| format!("proof p : 0 -> 1 := calc 0 < 1 by ([|], {second})");
    marks(
        "# grade: cut-free, no library\nproof p : 0 -> 1 := ?",
        &[
            (&calc("σ₁·1"), "ok"),
            (&calc("?"), "open"),
            (&calc("auto"), "auto"),
            (&calc("σ₁·(1 ; 1)"), "cut"),
            (&format!("assume a : 0 ~> 1  {}", calc("a")), "assumed"),
            (&format!("import \"std\"  {}", calc("σ₁·transitive<0, 0, 0>(1, 1)")), "library"),
            ("assume a : 0 -> 0  proof h : 0 < 1 := ([|], σ₁·a)  proof p : 0 -> 1 := calc 0 < 1 by h", "assumed"),
        ],
    );
}

#[test]
fn demands_cover_both_parts() {
    let with =
        |body: &str| format!("game G = {{0, 0 |}}  proof ex : G -> G := [ σ₂·1, σ₁·1 | ]\nproof p : G = G := {body}");
    let sheet = |demand: &str| with(&format!("? # grade: {demand}"));
    marks(&sheet("cut-free"), &[(&with("(ex, 1)"), "ok"), (&with("(1, ex ; ex)"), "cut")]);
    marks(&sheet("with a cut"), &[(&with("(ex ; ex, ex ; ex ; ex)"), "ok"), (&with("(ex ; ex, 1)"), "cut")]);
    marks(&sheet("normal form of (ex ; ex, ex)"), &[(&with("(1, ex)"), "ok"), (&with("(1, 1)"), "strategy")]);
    marks(&sheet("differs from 1"), &[(&with("(1, ex)"), "ok"), (&with("(1, ex ; ex)"), "strategy")]);
}

const GIVEN: &str = "game G = {0, 0 |}\nproof ex : G -> G := [ σ₂·1, σ₁·1 | ]\n";
const FIRST_STEPS: &str = "ex ; ex => [ σ₂·1 ; ex, σ₁·1 ; ex | ] by dituple-dituple => [ 1 ; σ₁·1, 1 ; σ₂·1 | ]";

fn reduction(chain: &str) -> String {
    format!("{GIVEN}# reduction: twice\nassert {chain}\nimport \"std\"")
}

#[test]
fn a_reduction_keeps_its_ends_and_its_steps() {
    let solution = reduction(&format!("{FIRST_STEPS} => [ σ₁·1, σ₂·1 | ]"));
    marks(
        &reduction("ex ; ex => ? => [ σ₁·1, σ₂·1 | ]"),
        &[
            (&solution, "ok"),
            (&solution.replace("σ₁", "sigma1"), "ok"),
            (&solution.replace("# reduction: twice", ""), "missing"),
            (&solution.replace("dituple-dituple", "id-left"), "wrong"),
            (&reduction("ex ; ex => ? => [ σ₁·1, σ₂·1 | ]"), "open"),
            (&reduction("ex ; ex => ["), "wrong"),
            (&reduction("ex ; ex => [ σ₁·1, σ₂·1 | ]"), "wrong"),
            (&reduction("ex ; ex = [ σ₁·1, σ₂·1 | ]"), "changed"),
            (&reduction(FIRST_STEPS), "changed"),
            (&reduction(&format!("{FIRST_STEPS} = [ σ₁·1, σ₂·1 | ]")), "changed"),
            (&reduction(&format!("{FIRST_STEPS} => auto")), "auto"),
            (&reduction("1 ; (1 ; (1 ; ex)) => 1 ; (1 ; ex) => 1 ; ex"), "changed"),
            (&reduction("ex ; ex => ex").replace("[ σ₂·1, σ₁·1 | ]", "1"), "wrong"),
        ],
    );
}

#[test]
fn demands_on_a_reduction() {
    let sheet = reduction("ex ; ex => ? # grade: cut-free, name the rules");
    let steps = format!("{FIRST_STEPS} by sigma-dituple");
    marks(
        &sheet,
        &[
            (&reduction(&format!("{steps} => [ σ₁·1, σ₂·1 | ] by id-left")), "ok"),
            (&reduction(&format!("{steps} => [ σ₁·1, σ₂·1 | ]")), "open"),
            (&reduction(&steps), "cut"),
        ],
    );
}

#[test]
fn a_mistake_in_a_reduction_is_told_at_the_students_line() {
    let answer = format!("\n\n{}", reduction("ex ; ex\n  => 1"));
    let folder = Folder::with(&[("t/s.cgp", &reduction("ex ; ex => ?")), ("a/s.cgp", &answer)]);
    let run = folder.run(&["grade", "t/s.cgp", "a"]);
    assert!(run.out.contains("twice: line 7: "), "{}", run.out);
}

#[test]
fn a_reduction_that_cannot_be_marked_is_refused() {
    for (sheet, reason) in [
        (format!("{GIVEN}assert ex ; ex => ?"), "# reduction: NAME"),
        (reduction("ex ; ex => ?").replace("twice", "ex"), "is taken"),
        (reduction("ex ; ex => ?").replace("twice", "two words"), "one word"),
        (reduction("ex ; ex => ?").replace("σ₂·1", "?"), "which has a hole"),
        (reduction("ex ; ex => ? # grade: with a cut"), "not a demand on a reduction"),
    ] {
        let run = Folder::with(&[("s.cgp", &sheet)]).run(&["grade", "s.cgp", "s.cgp"]);
        assert!(run.code == 1 && run.err.contains(reason), "{sheet}\n{}", run.err);
    }
    // Without a `=>`, an assertion is no exercise.
    let sheet = format!("{GIVEN}# reduction: old\nassert ex = ?\nproof p : 0 -> 0 = ?");
    marks(&sheet, &[("proof p : 0 -> 0 = 1", "ok")]);
}
