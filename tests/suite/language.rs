//! Spellings, inference, lemmas, holes and encodings.

use cgtproof::{Engine, Input, Outcome, Status};

use crate::support::{accepts, check, codes, normal, rejects};

#[test]
fn every_way_to_write_a_dituple() {
    let setting = "game G = {0, 0, -1 | 1}  proof p : G -> G = [ σ₁·1, σ₁·1, σ₃·1 | π₁·1 ]";
    for dituple in [
        "[ σ₁·1, σ₁·1, σ₃·1, π₁·1 ]",
        "[ (σ₁·1, σ₁·1, σ₃·1,), (π₁·1), ]",
        "[ (σ₁·1, σ₁·1, σ₃·1), (π₁·1 : G ~> 1) ]",
        "[ <-1> => σ<-1>·1, <0> => σ<0>·1 | <1> => π<1>·1 ]",
        "[ _ => σ₁·1, ⟨{|0}⟩ ⇒ σ₃·1 | _ => π₁·1 ]",
        "[ σ₁·1, <-1> => σ₃·1, _ => σ₁·1 | π₁·1 ]",
        "[ <1> => π₁·1, <-1> => σ₃·1, _ => σ₁·1 ]",
    ] {
        accepts(&format!("{setting}  assert p = {dituple}"));
    }
    accepts("proof p : 0 -> * + * = [ (σ₁·1), (σ₁·1) ]  proof q : * -> * = [ (σ₁·1), (π₁·1) ]");
    accepts("proof p : 0 -> 1 = []  proof q : 0 -> 1 = [(), ()]  proof r : * + * -> 0 = [ _ => π<0>·1 ]");
    rejects("proof p : 0 -> * + * = [ (σ₁·1, σ₁·1), () ]", "E0205");
    rejects("proof p : 0 -> * + * = [ | <*> => σ₁·1, <*> => σ₁·1 ]", "E0208");
    rejects("proof p : 0 -> * + * = [ | _ => σ₁·1, σ₁·1 ]", "E0208");
}

#[test]
fn a_reply_by_form_is_checked_against_every_move_that_it_answers() {
    rejects("proof p : {0, 1 |} -> 1 = [ _ => σ₁·[|] | ]", "E0203");
    rejects("proof p : 0 -> {| *, -1} = [ | <*> => σ₁·1 ]", "E0203");
    accepts(r#"proof p : 0 -> {| *, domineering("..|.#"), -{0|0}} = [ | <*> => σ<0>·1 ]"#);
}

#[test]
fn the_game_of_a_cut_comes_from_either_neighbour() {
    let setting = "proof f : 0 -> 1 = [|]  proof n : -1 -> 0 = [|]";
    for (sequent, term) in [
        ("0 -> 1", "1 ; [|]"),
        ("0 -> 1", "[|] ; 1 ; (1 ; 1)"),
        ("-1 ~> 1", "[|] ; σ₁·1"),
        ("-1 ~> 1", "π₁·1 ; [|]"),
        ("-1 ~> 2", "[|] ; σ₁·f"),
        ("-1 ~> 1", "π<0>·1 ; [|]"),
        ("-1 -> 1", "(n ; 1) ; [|]"),
        ("-1 -> 1", "-f ; [|]"),
        ("-1 -> 1", "[|] ; id<0> ; [|]"),
        ("-1 -> 1 + 1", "[|] ; f + f"),
        ("0 -> 2", "[|] ; {f |}"),
        ("0 -> 2", "[|] ; {1 |}"),
    ] {
        accepts(&format!("{setting}  proof p : {sequent} = {term}"));
    }
    rejects("proof p : 0 ~> 2 = σ₁·1 ; [σ₁·[|] |]", "E0211");
    rejects("proof p : -1 ~> 1 = [|] ; σ₂·1", "E0206");
    rejects("proof f : 0 -> 1 = [|]  proof p : 0 -> 2 = f + 1", "E0214");
}

#[test]
fn an_assertion_takes_its_sequent_from_both_sides() {
    accepts("proof f : 0 -> 0 = 1  assert σ₁·(1 : * -> *) != π₁·([| σ₁·1] : 0 -> {* | *})");
    accepts("assert ([|] : 0 -> 0) = 1");
    rejects("assert ([|] : -1 -> 1) = 1", "E0202");
    rejects("assert 1 = 1", "E0301");
    rejects("proof f : 0 -> 1 = [|]  proof g : 0 -> 2 = [|]  assert f = g", "E0209");
    rejects("proof f : 0 -> 1 = [|]  proof g : 0 -> 2 = [|]  assert f != g", "E0209");
}

#[test]
fn a_lemma_cannot_leak_its_hypotheses_or_confuse_its_variables() {
    let absurd = "proof absurd(f : 1 -> 0) : 1 -> 0 = f ; 1\n";
    accepts(absurd);
    rejects(&format!("{absurd}proof p : 1 -> 0 = absurd"), "E0104");
    rejects(&format!("{absurd}proof p : 1 -> 0 = f"), "E0101");
    rejects(&format!("{absurd}proof p : 1 -> 0 = absurd(1)"), "E0202");
    rejects("proof drop(f : 1 -> 0) : 0 -> 0 = 1  proof p : 0 -> 0 = drop([|])", "E0203");
    rejects("proof p<a, a> : a -> a = 1", "E0102");
    rejects("game a = 0  proof p<a> : 0 -> a = 1", "E0202");
    let turned = "proof l<a, b>(f : a -> b) : {a |} -> {b |} = [σ₁·f |]
                  proof m<a, b>(f : b -> a) : {b |} -> {a |} = l<b, a>(f)\n";
    accepts(&format!("{turned}proof p : 1 -> 2 = m<1, 0>([|])"));
    rejects(&format!("{turned}proof p : 2 -> 1 = m<1, 0>([|])"), "E0209");
}

#[test]
fn options_named_by_form_are_resolved_in_the_lemma() {
    let output = normal("proof second<a, b> : b ~> {a, b |} = σ<b>·1  proof p : 0 ~> {0, 0 |} = second<0, 0>");
    assert!(output.ends_with("proof p : 0 ~> {0, 0 |} = σ₂·1\n"), "{output}");
}

#[test]
fn a_hole_anywhere_leaves_the_proof_and_its_users_incomplete() {
    for text in [
        "proof p : 1 -> 0 = ?",
        "proof p : 0 ~> 2 = σ₁·1 ;<{0, 1 |}> [σ₁·[|], ?unused |]",
        "proof p : 0 -> 1 = [_ => ?]",
        "proof drop(f : 1 -> 0) : 0 -> 0 = 1  proof p : 0 -> 0 = drop(?)",
        "proof f : 0 -> 1 = [|]  assert f = ?",
        "proof p : 0 ~> 0 = ? ;<*> ?",
    ] {
        assert_eq!(check(text).status, Status::Incomplete, "{text}");
    }
    let report = check("proof p : 1 -> 0 = ?  proof q : 1 -> 0 = p  assert p = q  proof r : 0 -> 0 = 1");
    let outcomes: Vec<_> =
        report.verdicts.iter().map(|verdict| (verdict.status, verdict.depends_on.as_deref())).collect();
    let uses_p = (Outcome::Incomplete, Some("p"));
    assert_eq!(outcomes, [(Outcome::Incomplete, None), uses_p, uses_p, (Outcome::Valid, None)]);
    assert_eq!(check("proof p : 1 -> 0 = ?  proof q : 1 -> 0 = 1").status, Status::Rejected);
}

#[test]
fn families_and_shadowing() {
    accepts("game F(x, y) = {x | y + 1}  game G(x) = F(x, -x)  proof p : G(1) -> {1 | -1 + 1} = 1");
    accepts("game Heaps(n) = nim(n, n)  proof p : Heaps(2) -> *2 + *2 = 1");
    accepts("game nim = 1  proof id : 0 -> nim = [|]  proof p : 0 -> 1 = id");
    rejects("game Heaps(n) = nim(n, n)  game G = Heaps(1/2)", "E0107");
    rejects("game F(x) = {x | y}", "E0101");
    rejects("game F(x) = F(x)", "E0101");
    rejects("game f = 0  proof f : 0 -> 0 = 1", "E0102");
}

#[test]
fn reserved_words_are_no_names() {
    for word in [
        "game", "proof", "assert", "import", "atom", "rec", "mu", "ν", "_", "v", "vv", "v3", "σ", "pi", "π₂", "sigma_1",
    ] {
        assert!(rejects(&format!("game {word} = 1"), "E0005").contains("reserved"));
        rejects(&format!("proof {word} : 0 -> 0 = 1"), "E0005");
        rejects(&format!("proof p<{word}> : 0 -> 0 = 1"), "E0005");
    }
    for name in ["v_", "via", "v3x", "pi_cut", "sigma1'", "games", "_x", "aμ", "局面", "f₁'"] {
        accepts(&format!("proof {name} : 0 -> 0 = 1 assert {name} = 1"));
    }
}

#[test]
fn files_as_people_save_them() {
    let text = "# é\nproof é : 0 -> 1 = [|] // 1\nproof q : 0 ↛ 1 = σ₁·1\nproof r : 0 -> 0 = é\n";
    let utf16 =
        |bytes: fn(u16) -> [u8; 2]| format!("\u{FEFF}{text}").encode_utf16().flat_map(bytes).collect::<Vec<u8>>();
    let decomposed = text.replacen("proof é", "proof e\u{301}", 1).replace('↛', "→\u{338}");
    let variants = [
        format!("\u{FEFF}{text}"),
        text.replace('\n', "\r\n"),
        text.replace('\n', "\r"),
        text.replace(' ', "\u{A0}"),
        decomposed,
    ];
    for bytes in variants.map(String::into_bytes).into_iter().chain([utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)])
    {
        let report = Engine::new().check(&Input::text("t.cgp", bytes));
        let lines: Vec<String> = report.diagnostics.iter().map(ToString::to_string).collect();
        assert_eq!(lines, ["t.cgp:4:20: error[E0209]: this proves 0 -> 1, but 0 -> 0 is needed"]);
    }
    for bytes in [&b"proof p : 0 -> 0 = caf\xE9"[..], b"p\0r\0o\0", b"\xFF\xFEp"] {
        let report = Engine::new().check(&Input::text("t.cgp", bytes));
        assert_eq!((report.status, codes(&report)), (Status::Rejected, vec!["E0002"]));
    }
}

#[test]
fn a_convention_holds_for_what_comes_before_it() {
    accepts("convention normal proof p : 0 -> 1 = [|]");
    for (convention, status) in
        [("misere", Status::Rejected), ("misere dicot", Status::Rejected), ("miser", Status::Rejected)]
    {
        let report = check(&format!("proof p : 0 -> 1 = [|]  convention {convention}"));
        assert_eq!(report.status, status);
        assert_ne!(report.verdicts[0].status, Outcome::Valid);
    }
}

#[test]
fn a_statement_in_one_line_keeps_the_hashes_of_its_strings() {
    let report = check("assert id<domineering(\"..|.#\")> # the copycat\n  = 1");
    assert_eq!(report.verdicts[0].statement, "assert id<domineering(\"..|.#\")> = 1");
}
