//! Verdicts and statistics as plain text.

use std::fmt::Write;

use cgtproof::{ClaimKind, Outcome, Report, Statistics, Status, Verdict};

const ITEMS_SHOWN: usize = 12;
const LONGEST_NAME: usize = 200;

/// The first `length` characters, and `…` if there are more.
pub fn clipped(text: &str, length: usize) -> String {
    match text.char_indices().nth(length) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

/// Such as "1 proof" or "2 proofs".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Each line of `text`, after `indent` spaces.
pub fn indented(text: &str, indent: usize) -> String {
    text.lines().map(|line| format!("{:indent$}{line}\n", "")).collect()
}

/// The verdict, the statement, and each note about it in parentheses.
fn line(verdict: &Verdict) -> String {
    let word = match verdict.status {
        Outcome::Valid => "valid",
        Outcome::Incomplete => "incomplete",
        Outcome::Blocked => "blocked",
        _ => "rejected",
    };
    let mut line = format!("{word:<10}  {}", verdict.statement);
    for note in notes(verdict) {
        let _ = write!(line, "  ({note})");
    }
    line + "\n"
}

fn notes(verdict: &Verdict) -> Vec<String> {
    let mut notes = Vec::new();
    if let Some(name) = &verdict.depends_on {
        let state = if verdict.status == Outcome::Blocked { "broken" } else { "incomplete" };
        notes.push(format!("uses `{}`, which is {state}", clipped(name, LONGEST_NAME)));
    } else if verdict.status == Outcome::Blocked {
        notes.push("not checked, because of an error in an import or the convention".to_owned());
    } else if !verdict.conditions.is_empty() {
        notes.push(format!("provided that {}", first_few(&verdict.conditions, "")));
    }
    notes.extend(verdict.laws.iter().map(|law| format!("by {law}")));
    if !verdict.rests_on.is_empty() {
        notes.push(format!("rests on {}", first_few(&verdict.rests_on, "`")));
    }
    notes
}

/// Each item stands between two of `quote`.
fn first_few(items: &[String], quote: &str) -> String {
    let quoted = |item: &String| format!("{quote}{}{quote}", clipped(item, LONGEST_NAME));
    let mut shown: Vec<String> = items.iter().take(ITEMS_SHOWN).map(quoted).collect();
    if items.len() > ITEMS_SHOWN {
        shown.push(format!("{} more that `--format json` lists", items.len() - ITEMS_SHOWN));
    }
    shown.join(", ")
}

/// A line for each proof, theorem and assertion, and one for the file.
pub fn verdicts(report: &Report) -> String {
    if report.status == Status::Error && report.verdicts.is_empty() {
        return String::new();
    }
    let mut text: String = report.verdicts.iter().map(line).collect();
    let status = match report.status {
        Status::Valid => "valid",
        Status::Incomplete => "incomplete",
        Status::Rejected => "rejected",
        Status::Error => "not checked in full",
    };
    let _ = writeln!(text, "{}: {status} ({})", report.file, total(&report.verdicts));
    text
}

/// Such as "2 theorems, 1 proof". Proofs are counted even if there are none, unless there is a theorem.
fn total(verdicts: &[Verdict]) -> String {
    let count = |kind| verdicts.iter().filter(|verdict| verdict.kind == kind).count();
    let (theorems, assertions) = (count(ClaimKind::Theorem), count(ClaimKind::Assertion));
    let counts = [(theorems, "theorem"), (verdicts.len() - theorems - assertions, "proof"), (assertions, "assertion")];
    let shown = counts.into_iter().filter(|&(count, noun)| count > 0 || (noun == "proof" && theorems == 0));
    shown.map(|(count, noun)| counted(count, noun)).collect::<Vec<_>>().join(", ")
}

/// A line for each statement that fails only because of another. No diagnostic mentions these.
pub fn indirect_failures(report: &Report) -> String {
    let is_indirect = |verdict: &&Verdict| verdict.depends_on.is_some() || verdict.status == Outcome::Blocked;
    report.verdicts.iter().filter(is_indirect).map(line).collect()
}

pub fn statistics(statistics: &Statistics) -> String {
    let Statistics { proofs, nodes_before, cuts_before, nodes_after, cuts_after, e_nodes, e_classes, .. } = statistics;
    let total: u64 = statistics.rewrites.iter().map(|rule| rule.count).sum();
    let mut text = format!(
        "proofs    {proofs}\n\
         nodes     {nodes_before} before, {nodes_after} after\n\
         cuts      {cuts_before} before, {cuts_after} after\n\
         e-graph   {e_nodes} e-nodes in {e_classes} classes\n\
         rewrites  {total}\n"
    );
    for rule in statistics.rewrites.iter().filter(|rule| rule.count > 0) {
        let _ = writeln!(text, "  {:<16} {}", rule.rule, rule.count);
    }
    text
}
