//! What the Lean export says and leaves out.

use cgtproof::{ExportFormat, Input, Status};

use super::{export, exported};

#[test]
fn a_shared_strategy_is_proved_once() {
    let lean = exported("proof p : 0 -> nim(6, 6) = auto", ExportFormat::Lean);
    // Of thousands of plays, there is one theorem for each pair of equal heaps.
    assert_eq!(lean.lines().filter(|line| line.starts_with("theorem s") && line.contains(":= dituple")).count(), 6);
    assert!(["sorry", "native_decide", "import", "axiom"].iter().all(|word| !lean.contains(word)));
}

#[test]
fn other_proofs_are_named_and_left_out() {
    let outcome = |text: &str| {
        let finding = export(&Input::text("test.cgp", text), ExportFormat::Lean);
        let codes: Vec<_> = finding.diagnostics.iter().map(|diagnostic| diagnostic.code).collect();
        (finding.status, codes, finding.result.map(|exported| exported.proofs.join(" ")))
    };
    let loopy = "proof p : 0 -> on = [ | ]";
    assert_eq!(outcome(loopy), (Status::Incomplete, vec!["E0904"], None));
    assert_eq!(outcome("convention misere  proof p : * -> * = 1"), (Status::Incomplete, vec!["E0904"], None));
    let through = "atom a, b  assume f : a -> on  assume g : on -> b  proof p : a -> b = f ; g";
    assert_eq!(outcome(through), (Status::Incomplete, vec!["E0904"], None));
    let regrouped = "proof p<a> : a + * -> * + a = regroup<a + *, * + a>";
    assert_eq!(outcome(regrouped), (Status::Incomplete, vec!["E0904"], None));
    let mixed = format!("{loopy}  proof q : 0 -> 1 = [ | ]");
    assert_eq!(outcome(&mixed), (Status::Incomplete, vec!["E0904"], Some("q".to_owned())));
    let list = "proof p<L..> : {L.. |} -> {L.. |} = 1";
    assert_eq!(outcome(list), (Status::Valid, vec!["W0905"], Some("p".to_owned())));
}

#[test]
fn a_statement_over_several_lines_stays_in_its_comment() {
    let lean = exported("proof p : 0 # -/ evil\n ->\n 1 = [ | ]", ExportFormat::Lean);
    assert!(lean.contains("\n-- p : 0 -> 1\ntheorem «p» : «0» ≤ «1» :=\n"), "{lean}");
}

#[test]
fn a_statement_reads_as_it_was_written() {
    let text = "game Hot = {3 | 1}\n\
        proof mix<h, g>(f : 0 -> g) : h -> h + g = auto\n\
        proof sum : Hot + 1 ~> 5 - * = auto\n\
        proof board : 0 ~> domineering(2, 3) = auto";
    let lean = exported(text, ExportFormat::Lean);
    for line in [
        "namespace Cgt.Test",
        "theorem «mix» (h g : Game) (f : «0» ≤ g) : h ≤ h + g :=",
        "theorem «sum» : Hot + «1» ⧏ «5» - «*» :=",
        "theorem «board» : «0» ⧏ domineering 2 3 :=",
    ] {
        assert!(lean.lines().any(|own| own == line), "{line}\n{lean}");
    }
}
