//! Certificates of version 2 that no exporter wrote.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::rejections::expect;
use super::verify;
use crate::support::run;

/// The entries of `(op part part…)`. `op=text` gives the one other key, and `@text` is the latest entry with it.
fn theory(text: &str) -> Vec<Value> {
    let (mut entries, mut named) = (Vec::new(), BTreeMap::new());
    let mut open = vec![("", Vec::new())];
    let spaced = text.replace('(', " (").replace(')', " ) ");
    for word in spaced.split_whitespace() {
        let (head, parts) = match word.split_at(1) {
            ("(", head) => {
                open.push((head, Vec::new()));
                continue;
            }
            ("@", name) => {
                open.last_mut().unwrap().1.push(named[name]);
                continue;
            }
            (")", _) => open.pop().unwrap(),
            _ => (word, Vec::new()),
        };
        let mut entry = json!({"op": head.split('=').next(), "parts": parts});
        match head.split_once('=') {
            Some(("constant" | "integer" | "nimber" | "hypothesis", value)) => entry["value"] = json!(value),
            Some(("closed" | "lemma", position)) => entry["entry"] = json!(position.parse::<u32>().unwrap()),
            Some((_, name)) => entry["name"] = json!(name),
            None => {}
        }
        named.insert(head.rsplit('=').next().unwrap(), entries.len());
        open.last_mut().unwrap().1.push(entries.len());
        entries.push(entry);
    }
    entries
}

fn certificate(text: &str, games: Value, terms: Value, proofs: Value) -> String {
    json!({"version": 2, "theory": theory(text), "games": games, "terms": terms, "proofs": proofs}).to_string()
}

fn alone(text: &str) -> String {
    certificate(text, json!([]), json!([]), json!([]))
}

/// A theorem `t` with no condition, hypothesis or measure.
fn theorem(parameters: &str, goal: &str, step: &str) -> String {
    format!("(theorem=t (list {parameters}) and list {goal}) (prove (proof @t {step} list))")
}

const TWOS: &str = "(family=Twos number=n) (define (definition @Twos
    (list (clause (member @Twos number=k) (below number=k number=n) (among number=j constant=1 constant=-1)))
    list (list number=n)))";

#[track_caller]
fn printed(certificate: &str) -> String {
    let run = run(&["verify", "-"], certificate);
    assert_eq!(run.code, 0, "{}", run.err);
    run.out
}

#[test]
fn a_statement_is_printed_with_the_definitions_that_it_speaks_of_and_no_others() {
    let text = format!(
        "(function=half (list number=n) (div number=n constant=2))
         (function=unused list constant=0)
         (function=K (list number=n) (if (less number=n constant=2) (table number=n constant=4 constant=5)
            (minus (call @half number=n) (minus number=n number=n))))
         {TWOS} {}",
        theorem(
            "number=n game=G",
            "(arrow (sum (member @Twos (call @K number=n)) (negative game=G)) \
            (sum (member @Twos (call @K number=n)) (negative game=G)))",
            "id"
        )
    );
    assert_eq!(
        printed(&alone(&text)),
        "defined     number half(n) = n div 2
defined     number K(n) = if n < 2 then [4, 5][n] else (half(n) - (n - n))
defined     family Twos(n : nat) = {Twos(k) for k < n for j in [1, -1] | }
confirmed   theorem t<n : nat, G> : Twos(K(n)) + -G -> Twos(K(n)) + -G
<stdin>: valid (1 theorem, in normal play)
"
    );
}

#[test]
fn a_name_cannot_pass_for_a_literal_or_a_word() {
    for name in ["v", "vv2", "xor", "games", "Ga\u{301}", "\u{3164}"] {
        let text = theorem(&format!("game={name}"), &format!("(arrow game={name} game={name})"), "id");
        let statement = &verify(&alone(&text)).result.unwrap().theorems[0].statement;
        assert_eq!(*statement, format!("t<‹{name}›> : ‹{name}› -> ‹{name}›"));
    }
}

#[test]
fn a_false_theorem_or_a_family_without_end() {
    let one_to_zero = "(arrow integer=1 integer=0)";
    for (text, reason) in [
        (theorem("", one_to_zero, "id"), "`t` fails: two games need not be the same form"),
        (theorem("", one_to_zero, "(use @t list)"), "need not make the measure smaller"),
        (theorem("", one_to_zero, "impossible"), "can be reached"),
        (theorem("", one_to_zero, "(dituple list list)"), "not one for each clause"),
        (theorem("", one_to_zero, "hypothesis=1"), "not accepted"),
        (theorem("", "(cross integer=0 integer=0)", "(sigma integer=0 id)"), "need not be an option"),
        (theorem("", one_to_zero, "(choose (list number=k) or impossible)"), "need not exist"),
        (theorem("", "(arrow game=G game=G)", "id"), "not bound"),
        (theorem("number=G", "(arrow game=G game=G)", "id"), "not bound"),
        (TWOS.replace("@Twos number=k", "@Twos number=n"), "`Twos` fails: a use within a cycle"),
        (TWOS.replace("@Twos number=k", "@Twos number=j"), "may be negative"),
        ("(function=f (list number=n) (table number=n))".to_owned(), "outside its table"),
    ] {
        expect(&alone(&text), "E0903", reason);
    }
    let misere =
        alone(&theorem("", "(arrow integer=0 integer=0)", "id")).replacen('{', r#"{"convention":"misere","#, 1);
    expect(&misere, "E0903", "normal play");
}

#[test]
fn a_malformed_theory() {
    let zero = "(arrow integer=0 integer=0)";
    let valid = theorem("", zero, "id");
    for (text, reason) in [
        ("(theorem=t list and list (arrow integer=1 integer=0))".to_owned(), "never proved"),
        ("family=F".to_owned(), "never defined"),
        (format!("{valid} id"), "nothing uses"),
        (format!("{valid} trusted"), "nothing uses"),
        (format!("{valid} {valid}"), "a theorem needs a name of its own"),
        (format!("{TWOS} (function=Twos list constant=0)"), "a name of its own"),
        (theorem("", zero, "trusted"), "read as a step"),
        (theorem("", zero, "(id id)"), "read as a step"),
        (theorem("", zero, "id=x"), "one too many"),
        (theorem("", zero, "hypothesis"), "lacks"),
        (theorem("", zero, "hypothesis=0"), "count from 1"),
        (theorem("", zero, "(use @t (list constant=0))"), "one argument for each"),
        (theorem("", "(arrow constant=0 constant=0)", "id"), "read as a shape"),
        (theorem("", "(arrow nimber=-1 integer=0)", "id"), "read as a shape"),
        (theorem("", "(arrow integer=+0 integer=0)", "id"), "plain decimal"),
        (theorem("", "(arrow closed=0 integer=0)", "id"), "games[0] does not exist"),
        (theorem("game=a,b", zero, "id"), "a name is made of"),
        (theorem(&format!("game={}", "G".repeat(401)), zero, "id"), "400 bytes"),
        ("(function=f (list game=G) constant=0)".to_owned(), "other sort"),
        ("define".to_owned(), "read as a `define`"),
        ("(prove id)".to_owned(), "read as a `proof`"),
    ] {
        expect(&alone(&text), "E0902", reason);
    }
    let whole = alone(&valid);
    for (old, new, reason) in [
        (r#""version":2"#, r#""version":1"#, "need version 2"),
        (r#""op":"id""#, r#""op":"id","note":0"#, "unknown key `note`"),
        (r#""op":"id""#, r#""op":"id","name":null"#, "null"),
        (r#""op":"and","parts":[]"#, r#""op":"and","parts":[1]"#, "theory[1], which does not come before it"),
        (r#""op":"and","parts":[]"#, r#""op":"and","parts":[99]"#, "theory[99], which does not exist"),
    ] {
        expect(&whole.replace(old, new), "E0902", reason);
    }
    for (version, games, terms, reason) in [
        (1, json!([{"position": "kayles(3)"}]), json!([]), "need version 2"),
        (1, json!([{"domineering": ".|."}]), json!([{"op": "dissect", "games": [0, 0]}]), "need version 2"),
        (2, json!([{"position": "kayles(3) + 1"}]), json!([]), "no position of a built-in ruleset"),
        (2, json!([{"position": "nogo(\"XO\")"}]), json!([]), "no position of a built-in ruleset"),
        (2, json!([{"domineering": "..\", 3"}]), json!([]), "a board is rows"),
        (1, json!([{"variable": "a"}]), json!([]), "need version 2"),
        (1, json!([]), json!([{"op": "hypothesis", "index": 1, "kind": "arrow"}]), "need version 2"),
        (1, json!([{"shape": 0}]), json!([]), "theory[0], which does not exist"),
        (1, json!([]), json!([{"op": "use", "theorem": 0, "arguments": [], "parts": []}]), "does not exist"),
    ] {
        expect(&json!({"version": version, "games": games, "terms": terms, "proofs": []}).to_string(), "E0902", reason);
    }
}

#[test]
fn a_lemma_and_its_theorem_cannot_prove_each_other() {
    let text = "(theorem=t list and list (arrow integer=1 integer=0))
        (lemma=0 list (arrow closed=1 closed=0)) (prove (proof @t (apply @0 list) list))";
    let position = theory(text).iter().position(|entry| entry["op"] == "theorem");
    let games = json!([{"left": [], "right": []}, {"left": [0], "right": []}]);
    let circular = json!([{"op": "use", "theorem": position, "arguments": [], "parts": []}]);
    expect(&certificate(text, games.clone(), circular, json!([])), "E0903", "not accepted yet");

    let assumed = json!([{"op": "assume", "name": "f", "sequent": {"kind": "arrow", "source": 1, "target": 0}}]);
    assert!(printed(&certificate(text, games, assumed, json!([]))).contains("t : 1 -> 0  (rests on `f : 1 -> 0`)"));
}

#[test]
fn a_variable_is_in_no_sequent_that_a_verdict_shows() {
    let (games, sequent) = (json!([{"variable": "a"}]), json!({"kind": "arrow", "source": 0, "target": 0}));
    let assumed = json!([{"op": "assume", "name": "f", "sequent": sequent}]);
    expect(&certificate("", games.clone(), assumed, json!([])), "E0902", "only a lemma's statement");
    let proofs = json!([{"name": "p", "kind": "arrow", "source": 0, "target": 0, "term": 0}]);
    expect(&certificate("", games, json!([{"op": "id"}]), proofs), "E0902", "only a lemma's statement");
}

#[test]
fn a_game_may_be_a_member_of_a_family_only_once_that_is_defined() {
    let member = "(member @Twos constant=1000000000000)";
    let with = |text: String| {
        let position = theory(&text).iter().rposition(|entry| entry["value"] == "1000000000000").unwrap() + 1;
        let proofs = json!([{"name": "p", "kind": "arrow", "source": 0, "target": 0, "term": 0}]);
        certificate(&text, json!([{"shape": position}]), json!([{"op": "id"}]), proofs)
    };
    let lines = printed(&with(format!("{TWOS} {member}")));
    assert!(lines.starts_with("defined     family Twos(") && lines.contains("p : Twos(1000000000000) ->"), "{lines}");
    expect(&with(format!("{TWOS} closed=0 {member}")), "E0902", "does not come before it");
    let own = format!("(family=Twos number=n) {member} (define (definition @Twos (list (clause closed=0)) list list))");
    expect(&with(own), "E0903", "not defined yet");
}

#[test]
fn a_very_deep_or_very_shared_theory_ends_at_a_limit() {
    let nested = |open: &str, inner: &str, depth| format!("{}{inner}{}", open.repeat(depth), ")".repeat(depth));
    let zero = "(arrow integer=0 integer=0)";
    let code = |text: &str| run(&["verify", "-", "--max-steps", "1000000"], &alone(text)).code;
    assert_eq!(code(&theorem("", zero, &nested("(negate ", "id", 990))), 0);
    assert_eq!(code(&theorem("", zero, &nested("(use @t list ", "id", 990))), 1);
    assert_eq!(code(&theorem("", zero, &nested("(negate ", "id", 50_000))), 3);
    assert_eq!(code(&theorem("", &format!("(arrow {} integer=0)", nested("(sum ", "integer=0", 990)), "id")), 3);
    assert_eq!(code(&format!("(function=f list {})", nested("(plus constant=0 ", "constant=0", 990))), 3);
    let calls: String = (0..5000).map(|number| format!("(function=f{} list (call @f{number}))", number + 1)).collect();
    assert_eq!(code(&format!("(function=f0 list constant=0) {calls}")), 3);

    let mut entries = theory("constant=1");
    entries.extend((0..100).map(|position| json!({"op": "plus", "parts": [position, position]})));
    entries.extend([json!({"op": "list"}), json!({"op": "function", "name": "f", "parts": [101, 100]})]);
    let doubled = json!({"version": 2, "theory": entries, "games": [], "terms": [], "proofs": []});
    assert_eq!(run(&["verify", "-", "--max-steps", "100000"], &doubled.to_string()).code, 3);
}
