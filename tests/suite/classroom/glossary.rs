//! The glossary, and `explain WORD`. The examples in its entries run with those of the other pages.

use cgtproof::classroom::{define, explain, explanations, glossary};

use crate::support::{project, read, run};

#[track_caller]
fn term(typed: &str) -> &'static str {
    define(typed).unwrap_or_else(|_| panic!("no entry for {typed:?}")).term
}

#[track_caller]
fn suggestions(typed: &str) -> Vec<&'static str> {
    define(typed).unwrap_err().iter().map(|entry| entry.term).collect()
}

#[test]
fn each_heading_of_the_page_is_an_entry() {
    let page = read(project("docs/glossary.md"));
    let headings: Vec<_> = page.lines().filter_map(|line| line.strip_prefix("### ")).collect();
    assert!(headings.contains(&"dituple"));
    assert_eq!(glossary().iter().map(|entry| entry.term).collect::<Vec<_>>(), headings);
}

#[test]
fn each_entry_can_be_read_alone_in_a_terminal() {
    for entry in glossary() {
        let text = entry.plain();
        assert!(text.starts_with(&format!("{}\n\n", entry.term)), "{text}");
        assert!(text.contains('.'), "no sentence: {text}");
        assert!(!text.contains("](") && !text.contains("```"), "a link or a fence: {text}");
        assert!(!entry.markdown.contains("\n#"), "it runs into the next heading: {text}");
    }
}

#[test]
fn each_name_leads_to_its_own_entry_and_to_no_code() {
    for entry in glossary() {
        for name in [entry.term].iter().chain(&entry.also) {
            assert_eq!(term(name), entry.term, "two entries have the name {name}");
            assert_eq!(term(&name.to_uppercase()), entry.term, "{name} in upper case");
            assert!(explain(name).is_err(), "{name} is taken for a code");
        }
    }
}

#[test]
fn a_term_may_be_spelled_in_other_ways() {
    let spellings: [(&str, &[&str]); 10] = [
        ("dituple", &["Dituples", " dituple ", "`dituple`", "di-tuple", "replies"]),
        ("cross-arrow", &["cross arrow", "crossarrow", "Cross_Arrows", "~>"]),
        ("arrow", &["arrows", "->", "`->`"]),
        ("strategy", &["strategies"]),
        ("redex", &["redexes"]),
        ("hypothesis", &["hypotheses"]),
        ("e-graph", &["egraph", "E graphs"]),
        ("misère play", &["misere", "MISÈRE", "mise\u{300}re"]),
        ("normal form", &["normal-forms", "normalise"]),
        ("pass", &["pass", "passes"]),
    ];
    for (expected, spellings) in spellings {
        for typed in spellings {
            assert_eq!(term(typed), expected, "{typed}");
        }
    }
}

#[test]
fn a_near_miss_gets_suggestions_and_nonsense_gets_none() {
    assert_eq!(suggestions("ditupel")[0], "dituple");
    assert_eq!(suggestions("sequant")[0], "sequent");
    assert_eq!(suggestions("copy")[0], "copycat");
    assert!(suggestions("normal").contains(&"normal form"));
    for nonsense in ["", " ", "s", "-", "zzzzzz", "E0300"] {
        assert!(suggestions(nonsense).is_empty(), "{nonsense:?}");
    }
}

#[test]
fn the_command_prints_an_entry_as_text_or_json() {
    let text = run(&["explain", "Dituples"], "");
    assert_eq!((text.code, text.err.as_str()), (0, ""));
    assert!(text.out.starts_with("dituple\n\nAlso: reply\n\nThe strategy for Right's turn"), "{}", text.out);
    assert!(text.out.ends_with("\n\n    proof p : * -> * = [ σ₁·1 | π₁·1 ]\n"), "{}", text.out);

    let json = run(&["explain", "dituple", "--format", "json"], "").json();
    assert_eq!(json["term"], "dituple");
    assert_eq!(json["also"], serde_json::json!(["reply"]));
    assert_eq!(json["topic"], "Claims and strategies");
    assert!(json["markdown"].as_str().unwrap().starts_with("### dituple"));
}

#[test]
fn an_unknown_word_is_wrong_usage_and_gets_advice() {
    let near = run(&["explain", "ditupel"], "");
    assert_eq!((near.code, near.out.as_str()), (2, ""));
    assert!(near.err.contains("did you mean one of these?\n  dituple"), "{}", near.err);

    let in_a_title = run(&["explain", "twice"], "");
    assert!(in_a_title.code == 2 && in_a_title.err.contains("E0102"), "{}", in_a_title.err);

    let far = run(&["explain", "zzzzzz", "--format", "json"], "");
    assert_eq!(far.code, 2);
    assert!(far.json()["error"].as_str().unwrap().contains("`cgtproof explain glossary`"), "{}", far.out);
}

#[test]
fn the_list_of_codes_leads_to_the_list_of_terms() {
    let codes = run(&["explain"], "");
    assert_eq!(codes.out.lines().count(), explanations().len());
    assert!(codes.err.contains("`cgtproof explain glossary`"), "{}", codes.err);

    let terms = run(&["explain", "glossary"], "");
    assert_eq!(terms.out.lines().filter(|line| line.starts_with("  ")).count(), glossary().len());
    assert!(terms.out.contains("\n\nLoopy games\n  loopy game"), "{}", terms.out);

    for arguments in [&["explain", "--format", "json"][..], &["explain", "glossary", "--format", "json"]] {
        assert_eq!(run(arguments, "").json()["glossary"].as_array().unwrap().len(), glossary().len());
    }
}
