//! `explain`: what an error code or a term of the glossary means.

use cgtproof::Status;
use cgtproof::classroom::{Definition, Explanation, define, explain, explanations, glossary};
use serde::Serialize;
use serde_json::json;

use crate::cli::console::Console;
use crate::cli::formats::Format;

pub fn run(console: &mut Console, query: Option<&str>) -> Status {
    match query {
        None => list_codes(console),
        Some(query) if query.trim().eq_ignore_ascii_case("glossary") => list_terms(console),
        Some(query) => match (explain(query), define(query)) {
            (Ok(page), _) => show(console, &page, &page.plain()),
            (_, Ok(entry)) => show(console, &entry, &entry.plain()),
            (Err(pages), Err(entries)) => return console.fail(&not_found(query, &pages, &entries)),
        },
    }
    Status::Valid
}

fn show(console: &mut Console, json: &impl Serialize, text: &str) {
    if console.format == Format::Json {
        console.json(json);
    } else {
        console.print(text);
    }
}

fn list_codes(console: &mut Console) {
    let pages = explanations();
    let text: String = pages.iter().map(|page| code_line(page) + "\n").collect();
    show(console, &json!({ "explanations": pages, "glossary": glossary() }), &text);
    if console.format != Format::Json {
        // On standard error, so that a script still reads one code from each line of the output.
        console.eprint("\nFor a word, try `cgtproof explain dituple`. `cgtproof explain glossary` lists the words.\n");
    }
}

fn list_terms(console: &mut Console) {
    let entries = glossary();
    let mut topics = Vec::new();
    for group in entries.chunk_by(|first, second| first.topic == second.topic) {
        let lines: String = group.iter().map(|entry| format!("  {}\n", term_line(entry))).collect();
        topics.push(format!("{}\n{lines}", group[0].topic));
    }
    show(console, &json!({ "glossary": entries }), &topics.join("\n"));
}

fn code_line(page: &Explanation) -> String {
    format!("{}  {}", page.code, page.title)
}

fn term_line(entry: &Definition) -> String {
    if entry.also.is_empty() { entry.term.to_owned() } else { format!("{}  ({})", entry.term, entry.also.join(", ")) }
}

fn not_found(query: &str, near_pages: &[Explanation], near_entries: &[Definition]) -> String {
    let (kind, where_to_look) = if query.contains(char::is_numeric) {
        ("code", "`cgtproof explain` lists them all")
    } else {
        ("code or term", "`cgtproof explain` lists the codes, and `cgtproof explain glossary` the terms")
    };
    let near: Vec<String> = near_entries.iter().map(term_line).chain(near_pages.iter().map(code_line)).collect();
    let advice = if near.is_empty() {
        where_to_look.to_owned()
    } else {
        format!("did you mean one of these?\n  {}", near.join("\n  "))
    };
    format!("there is no {kind} `{}`; {advice}", query.escape_debug())
}
