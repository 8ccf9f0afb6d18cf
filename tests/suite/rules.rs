//! The written rule is the one that fires.

use cgtproof::{BUILT_IN_RULES, Input, Report, Status, built_in_rules};

use crate::support::{accepts, codes, normalize_with, project, read, rendered, run};

fn with_rules(text: &str, rules: &str) -> Report {
    normalize_with(text, |options| options.rules = Some(Input::text("my.rules", rules)))
}

fn edited(old: &str, new: &str) -> String {
    assert!(BUILT_IN_RULES.contains(old));
    BUILT_IN_RULES.replace(old, new)
}

#[test]
fn without_any_one_of_the_seven_its_cut_stays_and_the_exit_code_is_3() {
    let folder = tempfile::tempdir().unwrap();
    let (path, file) = (folder.path().join("six.rules"), "tests/cases/core/accept/seven-rules.cgp");
    for (rule, stays) in [
        ("id-right", "[ | σ₁·1 ] ;<1/2> 1"),
        ("id-left", "1 ;<0> [ | σ₁·1 ]"),
        ("cut-sigma", "[ | ] ;<0> σ₁·1"),
        ("pi-cut", "π₁·1 ;<0> [ | σ₁·1 ]"),
        ("sigma-dituple", "σ₁·1 ;<1/2> [ σ₁·1 | ]"),
        ("dituple-pi", "[ | σ₁·1 ] ;<1/2> π₁·1"),
        ("dituple-dituple", "[ | σ₁·1 ] ;<1/2> [ σ₁·1 | ]"),
    ] {
        let printed = run(&["rules"], "").out;
        let kept: Vec<&str> = printed.lines().filter(|line| !line.starts_with(rule)).collect();
        std::fs::write(&path, kept.join("\n")).unwrap();
        let result =
            run(&["normalize", file, "--rules", path.to_str().unwrap(), "--only", &rule.replace('-', "_")], "");
        assert_eq!(result.code, 3, "{rule}: {}", result.err);
        assert!(result.out.ends_with(&format!(" = {stays}\n")), "{rule}: {}", result.out);
        assert!(result.err.contains(&format!("the built-in rule `{rule}`")), "{}", result.err);
        accepts(&result.out);
    }
}

#[test]
fn every_built_in_rule_is_needed() {
    let text = read(project("tests/cases/core/accept/seven-rules.cgp"))
        + "game G = {0, 0 | *}
           proof e : G -> G = [σ₂·1, σ₁·1 | π₁·1]
           proof s : (G + G) + G -> G + (G + G) = e + id<G> + id<G> ; id<G> + (id<G> + e) ; e + e + e ; swap<G + G, G>
           proof i : G + G -> G + G = id<G> + id<G>
           proof m : -G -> -G = -e
           proof d : {G | G} -> {G | G} = {e | e}
           proof u : 0 -> G - G = unit<G>
           proof c : -G + G -> 0 = counit<G>
           proof r : G + * -> * + G = regroup<G + *, * + G>
           proof b : domineering(2, 1) -> domineering(3, 1) = dissect";
    let rules = built_in_rules();
    for (missing, _) in &rules {
        let others: String =
            rules.iter().filter(|(name, _)| name != missing).map(|(name, rule)| format!("{name}: {rule}\n")).collect();
        let report = with_rules(&text, &others);
        assert_eq!(report.status, Status::Incomplete, "{missing}");
        accepts(report.output.as_ref().unwrap_or_else(|| panic!("{missing}: {}", rendered(&report))));
    }
}

#[test]
fn rules_can_be_written_in_ascii() {
    let ascii = "a: f ; 1 => f\nb: 1 ; f => f\nc: f ; sigma_k.g => sigma_k.(f ; g)\nd: pi_j.f ; g => pi_j.(f ; g)
e: sigma_i.f ; [s | r] => f ; s_i\nf: [s | r] ; pi_l.f => r_l ; f
g: [s | r] ; [t | u] =>\n  [s_i ; [t | u], ... | [s | r] ; u_n, ...]";
    let text = read(project("tests/cases/core/accept/dominated-and-reversible.cgp"));
    assert_eq!(with_rules(&text, ascii).output.unwrap(), normalize_with(&text, |_| {}).output.unwrap());
}

#[test]
fn the_kernel_catches_a_rule_that_breaks_a_type() {
    let text = read(project("tests/cases/core/accept/seven-rules.cgp"));
    for (old, new) in
        [("πⱼ·(f ; g)", "σⱼ·(f ; f)"), ("σₖ·(f ; g)", "σ_{k + 1}·(f ; g)"), ("f ; sᵢ", "f ; rᵢ"), ("⇒  rₗ ; f", "⇒  1")]
    {
        let report = with_rules(&text, &edited(old, new));
        assert_eq!((report.status, &report.output), (Status::Rejected, &None), "{new}");
        assert!(
            codes(&report).iter().all(|&code| code == "E0403") && rendered(&report).contains(new),
            "{}",
            rendered(&report)
        );
    }
}

#[test]
fn a_rule_that_keeps_types_and_changes_the_strategy_fires_but_decides_no_assertion() {
    let setting = "proof x : {0, 0 |} -> {0, 0 |} = [σ₂·1, σ₁·1 |]  proof p : {0, 0 |} -> {0, 0 |} = x ; x ; x\n";
    let report = with_rules(setting, "forget: f ; g ⇒ 1");
    assert_eq!((report.status, codes(&report)), (Status::Valid, vec!["W0405"]));
    assert!(report.output.unwrap().ends_with(" = 1\n"));
    assert_eq!(codes(&with_rules(&format!("{setting}assert p = 1"), "forget: f ; g ⇒ 1")), ["E0302"]);
}

#[test]
fn a_rule_that_loops_is_stopped() {
    let report = with_rules("proof p : 0 -> 1 = [|] ; 1", "again: f ; g ⇒ f ; g");
    assert_eq!((report.status, codes(&report)), (Status::Incomplete, vec!["E0404"]));
}

#[test]
fn a_malformed_rule_is_reported_at_its_place() {
    for (rule, code, column) in [
        ("r: f ; 1 ⇒ g", "E0401", 12),
        ("r: f ⇒ f", "E0401", 4),
        ("r: f ; f ⇒ f", "E0401", 8),
        ("r: σₖ·πⱼ·f ; g ⇒ f", "E0401", 7),
        ("r: [s | r] ; g ⇒ s", "E0401", 18),
        ("r: [s | r] ; g ⇒ [g, … | ]", "E0401", 19),
        ("r: [s | r] ; g ⇒ sᵢ", "E0401", 19),
        ("r: f ; ⇒ f", "E0004", 8),
    ] {
        let report = with_rules("proof p : 0 -> 0 = 1", rule);
        assert_eq!((report.status, codes(&report), &report.output), (Status::Rejected, vec![code], &None), "{rule}");
        assert_eq!(report.diagnostics[0].location.as_ref().unwrap().column, column, "{rule}");
    }
    assert_eq!(codes(&with_rules("", &format!("r: f ; g ⇒ {}f", "-".repeat(100_000)))), ["E0401"]);
}
