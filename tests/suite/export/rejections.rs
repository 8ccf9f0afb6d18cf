//! Certificates that must confirm nothing.

use cgtproof::Status;

use super::verify;

/// The games begin with 0 and 1, and the terms with `id`. The proof is of an arrow, by the last term.
fn certificate(games: &str, terms: &str, [source, target]: [usize; 2]) -> String {
    let (games, terms) = (
        format!("{{'left': [], 'right': []}}, {{'left': [0], 'right': []}} {games}"),
        format!("{{'op': 'id'}} {terms}"),
    );
    let last = terms.matches("'op'").count() - 1;
    let proof = format!("{{'name': 'p', 'kind': 'arrow', 'source': {source}, 'target': {target}, 'term': {last}}}");
    format!("{{'version': 1, 'games': [{games}], 'terms': [{terms}], 'proofs': [{proof}]}}").replace('\'', "\"")
}

#[track_caller]
pub fn expect(certificate: &str, code: &str, reason: &str) {
    let finding = verify(certificate);
    assert!(finding.status == Status::Rejected && finding.result.is_none(), "{certificate}");
    let [diagnostic] = &finding.diagnostics[..] else { panic!("{certificate}") };
    assert!(diagnostic.code == code && diagnostic.message.contains(reason), "{certificate}\n{diagnostic}");
}

#[test]
fn a_certificate_that_is_cut_off_anywhere() {
    let whole = certificate("", ", {'op': 'dituple', 's': [], 'r': []}", [0, 1]);
    assert_eq!(verify(&whole).status, Status::Valid);
    (0..whole.len()).for_each(|length| expect(&whole[..length], "E0902", "cut off"));
    expect(&format!("{whole}{whole}"), "E0902", "not JSON");
}

#[test]
fn a_malformed_whole() {
    let whole = certificate("", "", [0, 0]);
    for (old, new, reason) in [
        (r#""version": 1"#, r#""version": 3, "novelty": 0"#, "it has version 3"),
        (r#""version": 1,"#, "", "missing key `version`"),
        (r#""version": 1"#, r#""version": 1, "trusted": true"#, "unknown key `trusted`"),
        (r#""version": 1"#, r#""version": 1, "games": []"#, "duplicate key `games`"),
        (r#""version": 1"#, r#""version": 1, "convention": null"#, "null"),
        (r#""version": 1"#, r#""version": 1, "convention": "misère""#, "`convention` is"),
        (r#""name": "p""#, r#""name": "p : 1 -> 0\nconfirmed q""#, "a name of its own"),
        (r#""name": "p""#, r#""name": "p", "note": """#, "unknown key `note`"),
        (r#""arrow""#, r#""Arrow""#, "a `kind` is"),
        (r#""term": 0"#, r#""term": 1"#, "terms[1] does not exist"),
        (r#""term": 0"#, r#""term": -1"#, "a position from 0"),
        (r#""source": 0"#, r#""source": 0.0"#, "a position from 0"),
        (r#""source": 0"#, r#""source": 4294967296"#, "a position from 0"),
        (r#""target": 0"#, r#""target": 2"#, "games[2] does not exist"),
        (
            r#""proofs": ["#,
            r#""proofs": [{"name": "p", "kind": "arrow", "source": 1, "target": 1, "term": 0}, "#,
            "of its own",
        ),
    ] {
        expect(&whole.replace(old, new), "E0902", reason);
    }
    expect("[1, [], [], []]", "E0902", "an object");
    expect(&format!(r#"{{"version": 1, "games": {}"#, "[".repeat(100_000)), "E0902", "cut off");
}

#[test]
fn a_malformed_game_even_if_nothing_uses_it() {
    for (game, reason) in [
        ("{'left': [2], 'right': []}", "games[2], which does not come before it"),
        ("{'left': [], 'right': [3]}", "games[3], which does not exist"),
        ("{'left': []}", "`left` and `right`"),
        ("{'left': [], 'right': [], 'atom': 'a'}", "`left` and `right`"),
        ("{'left': [], 'right': [], 'middle': []}", "unknown key `middle`"),
        ("{'left': [], 'right': [], 'left': [0]}", "duplicate key `left`"),
        ("[[], []]", "an object"),
        ("{'atom': '1'}", "a name of its own"),
        ("{'atom': 'a'}, {'atom': 'a'}", "a name of its own"),
        ("{'sum': [2], 'priority': 2}", "`left` and `right`"),
        ("{'domineering': '..|.'}", "a board is"),
        ("{'left': [2], 'right': [], 'priority': 0}", "no priority above 0"),
        (
            "{'left': [3], 'right': [], 'priority': 2}, {'left': [2, 3], 'right': [], 'priority': 0}",
            "no priority above 0",
        ),
        ("{'left': [3], 'right': [], 'priority': 2}, {'left': [2], 'right': [], 'draw': true}", "both a `draw`"),
        ("{'left': [3], 'right': [], 'priority': 2}, {'negative': 2}", "needs `priority` or `draw`"),
        ("{'left': [2], 'right': [], 'priority': 2, 'draw': true}", "not both"),
        ("{'left': [2], 'right': [], 'draw': false}", "`draw` is `true`"),
        ("{'left': [2], 'right': [], 'priority': 4294967295}", "at most 4096"),
        ("{'left': [0], 'right': [], 'priority': 2}", "on no cycle"),
    ] {
        expect(&certificate(&format!(", {game}"), "", [0, 0]), "E0902", reason);
    }
}

#[test]
fn a_malformed_term_even_if_nothing_uses_it() {
    for (term, reason) in [
        ("{'op': 'sigma', 'index': 0, 'body': 0}", "counts from 1"),
        ("{'op': 'sigma', 'index': 1, 'body': 1}", "terms[1], which does not come before it"),
        ("{'op': 'dituple', 's': [7], 'r': []}", "terms[7], which does not exist"),
        ("{'op': 'dituple', 's': []}", "missing key `r`"),
        ("{'op': 'id', 'body': 0}", "unknown key `body`"),
        ("{'op': 'hole'}", "unknown op `hole`"),
        ("{'op': 'unit', 'game': 5}", "games[5] does not exist"),
        ("{'op': 'rec', 'sequent': ['arrow', 0, 0], 'body': 0}", "an object"),
        ("{'op': 'assume', 'name': '', 'sequent': {'kind': 'arrow', 'source': 0, 'target': 0}}", "name"),
    ] {
        expect(&certificate("", &format!(", {term}, {{'op': 'id'}}"), [0, 0]), "E0902", reason);
    }
}

#[test]
fn one_is_not_at_most_zero() {
    let rec = |source, target, body| {
        format!(
            ", {{'op': 'rec', 'sequent': {{'kind': 'arrow', 'source': {source}, 'target': {target}}}, 'body': {body}}}"
        )
    };
    let (win, lose) = (", {'left': [2], 'right': [], 'priority': 2}", ", {'left': [], 'right': [3], 'priority': 1}");
    let dituple = ", {'op': 'dituple', 's': [], 'r': []}";
    for (games, terms, reason) in [
        ("", String::new(), "1 is not the same form as 0"),
        ("", dituple.to_owned(), "Left's options in 1 number 1"),
        ("", ", {'op': 'dituple', 's': [0], 'r': []}".to_owned(), "at 0 ~> 0: this term proves the other kind"),
        (
            "",
            ", {'op': 'pi', 'index': 1, 'body': 0}, {'op': 'dituple', 's': [1], 'r': []}".to_owned(),
            "no such option",
        ),
        ("", rec(1, 0, 1), "infinite play"),
        ("", rec(1, 0, 2) + ", {'op': 'cut', 'middle': 0, 'parts': [1, 0]}", "infinite play"),
        ("", rec(1, 0, 3) + ", {'op': 'negative', 'body': 1}, {'op': 'negative', 'body': 2}", "passes a combinator"),
        ("", rec(0, 0, 0), "1 is not the same form as 0"),
        (
            ", {'atom': 'a'}",
            format!("{dituple}, {{'op': 'cut', 'middle': 2, 'parts': [0, 1]}}"),
            "moves of a are unknown",
        ),
        (win, ", {'op': 'counit', 'game': 2}".to_owned(), "without loops"),
        (&format!("{win}{lose}, {{'sum': [2, 3]}}"), String::new(), "may be added only if"),
        ("", ", {'op': 'regroup', 'games': [1, 0]}".to_owned(), "different regions"),
    ] {
        expect(&certificate(games, &terms, [1, 0]), "E0903", reason);
    }
}

#[test]
fn a_rejection_points_at_its_entry() {
    let text = certificate("", ",\n  {'op': 'dituple', 's': [], 'r': []}", [1, 0]);
    let location = verify(&text).diagnostics[0].location.clone().unwrap();
    assert_eq!((location.line, location.column), (2, 3));
}
