//! What is exported is confirmed, as what it was.

use cgtproof::ExportFormat::{Certificate, CertificateWithCuts};
use cgtproof::{Question, Status};
use serde_json::{Value, json};

use super::{exported, verify};
use crate::support::{accepts, proof_of, run};

#[track_caller]
fn confirmed(certificate: &str) -> Vec<String> {
    let finding = verify(certificate);
    let proofs = finding.result.unwrap_or_else(|| panic!("{certificate}\n{}", finding.diagnostics[0])).proofs;
    proofs.into_iter().map(|proof| [vec![proof.sequent], proof.rests_on].concat().join(" if ")).collect()
}

#[test]
fn a_finite_proof_has_just_the_plain_keys_and_each_form_once() {
    let text = r#"rec proof p : 0 ~> domineering("..|.#") + 0 = σ₁·(1 ; 1)  proof q : * -> * = -id<*>"#;
    let expected = json!({
        "version": 1,
        "games": [{"left": [], "right": []}, {"left": [0], "right": [0]}],
        "terms": [{"op": "id"}, {"op": "sigma", "index": 1, "body": 0}],
        "proofs": [
            {"name": "p", "kind": "cross", "source": 0, "target": 1, "term": 1},
            {"name": "q", "kind": "arrow", "source": 1, "target": 1, "term": 0},
        ],
    });
    assert_eq!(serde_json::from_str::<Value>(&exported(text, Certificate)).unwrap(), expected);
}

#[test]
fn sequents_are_written_from_the_certificate_with_all_that_they_rest_on() {
    let text = "atom a, v2'  assume f : a -> 1
        proof p : {a |} -> 2 = [ σ₁·f | ]
        proof q<a>(d : 1 -> a) : 1 + v2' -> a + v2' = d + id<v2'>
        proof r : 0 -> νX.{X |} = [ | ]
        proof s : over -> over = 1
        proof t : νX.{μY.{X | Y} |} -> νX.{μY.{X | Y} |} = 1";
    let lines = confirmed(&exported(text, Certificate));
    let expected =
        ["{a|} -> 2 if f : a -> 1", "1 + ‹v2'› -> a' + ‹v2'› if d : 1 -> a'", "0 -> νX0.{X0|}", "X0{0|X0} -> X0{0|X0}"];
    assert_eq!(lines[..4], expected);
    assert!(lines[4].starts_with("games["), "{}", lines[4]);
}

#[test]
fn an_atom_cannot_pass_for_a_value_or_a_built_in_game() {
    for name in ["v2", "dud", "X0", "O", "\u{3164}"] {
        let certificate = json!({"version": 1, "games": [{"atom": name}], "terms": [{"op": "id"}],
            "proofs": [{"name": "p", "kind": "arrow", "source": 0, "target": 0, "term": 0}]});
        assert_eq!(confirmed(&certificate.to_string()), [format!("‹{name}› -> ‹{name}›")]);
    }
}

#[test]
fn no_assumption_is_left_unprinted() {
    let names: Vec<String> = (0..20).map(|number| format!("f{number}")).collect();
    let assumed: String = names.iter().map(|name| format!("assume {name} : a -> a\n")).collect();
    let text = format!("atom a\n{assumed}proof p : a -> a = {}", names.join(" ; "));
    assert_eq!(run(&["verify", "-"], &exported(&text, Certificate)).out.matches(" : a -> a`").count(), 20);
}

#[test]
fn proofs_on_one_cycle_share_it() {
    let position = |place: usize| {
        let (next, end) = ((place + 1) % 50, if place == 0 { "0" } else { "" });
        format!("rec game g{place} = {{g{next} | {end}}}  rec proof p{place} : g{place} -> on = [ σ₁·p{next} | ]\n")
    };
    let certificate = exported(&(0..50).map(position).collect::<String>(), Certificate);
    assert_eq!((certificate.matches("\"rec\"").count(), confirmed(&certificate).len()), (50, 50));
}

#[test]
fn only_kept_cuts_rest_on_the_law_of_regions() {
    let text = r#"proof p : domineering(".#.|.#.") -> domineering(2, 1) + domineering(2, 1) =
        regroup<domineering(".#.|.#."), domineering(2, 1) + domineering(2, 1)>"#;
    assert_eq!(confirmed(&exported(text, Certificate)), ["{1, 1|} -> {1, 1|}"]);
    assert!(confirmed(&exported(text, CertificateWithCuts))[0].ends_with(" if the law of regions"));
}

#[test]
fn found_proofs_are_confirmed() {
    let questions = [
        Question::Canon("domineering(3, 3)"),
        Question::Compare("upon", "over"),
        Question::Outcome("nim(3, 5, 6) + ^"),
    ];
    for (question, format) in
        questions.into_iter().flat_map(|question| [(question, Certificate), (question, CertificateWithCuts)])
    {
        assert!(!confirmed(&exported(&proof_of(question), format)).is_empty());
    }
}

#[test]
fn depth_is_no_limit() {
    assert_eq!(confirmed(&exported("proof p : 30000 -> 30001 = auto", Certificate)), ["30000 -> 30001"]);
}

#[test]
fn a_file_that_is_not_valid_gives_no_certificate() {
    let export = |text, only: &[&str]| run(&[&["export", "-", "--to", "certificate"], only].concat(), text);
    let unfinished = "proof p : 0 -> 1 = [ | ]  proof q : 0 -> ^ = [ | ? ]";
    for (text, code) in
        [("proof p : 1 -> 0 = [ | ]", 1), (unfinished, 3), ("proof p : *4000000000 -> *4000000000 = 1", 3)]
    {
        let run = export(text, &[]);
        assert_eq!((run.code, &*run.out), (code, ""), "{text}");
    }
    assert_eq!(confirmed(&export(unfinished, &["--only", "p"]).out), ["0 -> 1"]);
    assert_eq!(export(unfinished, &["--only", "q"]).code, 3);
    assert_eq!(export(unfinished, &["--only", "r"]).code, 2);
}

#[test]
fn the_convention_is_part_of_the_verdict() {
    let certificate = exported("convention misere dicot  proof p : * + * -> 0 = counit<*>", Certificate);
    assert!(run(&["verify", "-"], &certificate).out.ends_with("valid (1 proof, in misère play among dicot games)\n"));
    assert_eq!(run(&["verify", "-", "--convention", "dicot"], &certificate).code, 0);
    assert_eq!(run(&["verify", "-", "--convention", "misere"], &certificate).code, 1);
    assert_eq!(verify(&certificate.replace("dicot", "misere")).status, Status::Rejected);
}

#[test]
fn kept_cuts_name_a_position_of_every_ruleset() {
    for game in [
        r#"clobber("XOXO|OXOX|XOXO|OXOX")"#,
        "kayles(90)",
        r#"octal("0.07", 50)"#,
        r#"toads_and_frogs("TTTT....FFFF")"#,
        r#"nogo("....|....")"#,
        r#"hackenbush("LRLRE")"#,
        r#"amazons("X...|O...")"#,
        r#"konane("XO.O|.X..")"#,
        "cram(6, 6)",
        r#"elephants_and_rhinos("X..X..O.O")"#,
        r#"toppling_dominoes("LRLLR")"#,
        r#"col(".....: path")"#,
        r#"snort("L...L: path")"#,
        r#"fox_and_geese(".F..|....|G.G.")"#,
    ] {
        let certificate = exported(&format!("proof p : {game} -> {game} = 1"), CertificateWithCuts);
        let sequent = confirmed(&certificate).remove(0);
        let name = game.split('(').next().unwrap();
        assert!(certificate.starts_with("{\"version\": 2") && certificate.contains("\"position\""), "{certificate}");
        assert!(sequent.starts_with(name), "{sequent}");
        // What the verdict shows is the game that was meant, and no family could be shown so.
        accepts(&format!("proof p : {game} -> {} = 1", sequent.split(" -> ").next().unwrap()));
        let posing = exported(
            &format!("family {name}(n : nat) = {{ 0 | }}\nproof p : 0 -> {name}(3) = [ | ]"),
            CertificateWithCuts,
        );
        assert_eq!(confirmed(&posing), [format!("0 -> ‹{name}›(3)")]);
    }
}

#[test]
fn only_kept_cuts_rest_on_the_law_of_dissection() {
    let text = "proof p : domineering(2, 2) + domineering(1, 2) -> domineering(3, 2) = dissect";
    assert!(!confirmed(&exported(text, Certificate))[0].contains("law"));
    let certificate = exported(text, CertificateWithCuts);
    assert!(confirmed(&certificate)[0].ends_with(" if the law of dissection"));
    for (old, new) in [("..|..|..", "...|..."), ("\"version\": 2", "\"version\": 2, \"convention\": \"dead_ending\"")] {
        assert!(verify(&certificate.replace(old, new)).diagnostics[0].to_string().contains("law of dissection"));
    }
}

#[test]
fn the_sample_with_boards_is_still_confirmed() {
    let sequents = confirmed(include_str!("../../compatibility/2/boards/dissection.json"));
    assert_eq!(sequents[1], "domineering(2, 3) -> domineering(2, 2) + domineering(2, 1) if the law of dissection");
    assert_eq!(sequents[4], r#"clobber("XO") + kayles(2) -> kayles(2) + clobber("XO")"#);
}

#[test]
fn a_game_too_large_to_write_out_is_refused_before_the_work() {
    for game in ["domineering(6, 6)", "nim(200, 300, 400)", "cram(6, 6) + 1"] {
        let run = run(&["export", "-", "--to", "certificate"], &format!("proof p : {game} -> {game} = 1"));
        assert!(run.code == 3 && run.err.contains("it would list every position of"), "{}", run.err);
        assert!(run.err.contains("--keep-cuts"));
    }
    // This board has 5,700 positions.
    let text = "proof p : domineering(4, 4) -> domineering(4, 4) = 1";
    assert_eq!(run(&["export", "-", "--to", "certificate", "--max-positions", "7000"], text).code, 0);
}
