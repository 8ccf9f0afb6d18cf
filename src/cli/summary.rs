//! Verdicts and statistics as plain text.

use std::fmt::Write;

use cgtproof::{ClaimKind, Outcome, Report, Statistics, Status, Verdict};

const OUTCOMES: [(Outcome, &str); 4] = [
    (Outcome::Valid, "valid"),
    (Outcome::Incomplete, "incomplete"),
    (Outcome::Blocked, "blocked"),
    (Outcome::Rejected, "rejected"),
];

const GROUNDS_SHOWN: usize = 12;
const LONGEST_NAME: usize = 200;

/// The first `most` characters, and `…` if there are more.
pub fn clipped(text: &str, most: usize) -> String {
    text.char_indices().nth(most).map_or_else(|| text.to_owned(), |(end, _)| format!("{}…", &text[..end]))
}

fn line(verdict: &Verdict) -> String {
    let word = OUTCOMES.iter().find(|(outcome, _)| *outcome == verdict.status).map_or("", |(_, word)| word);
    let cause = match (verdict.depends_on.as_ref().map(|name| clipped(name, LONGEST_NAME)), verdict.status) {
        (Some(cause), Outcome::Blocked) => format!("  (uses `{cause}`, which is broken)"),
        (Some(cause), _) => format!("  (uses `{cause}`, which is incomplete)"),
        (None, Outcome::Blocked) => "  (not checked, because of an error in an import or the convention)".to_owned(),
        (None, Outcome::Valid) if verdict.has_provisos => "  (if its provisos hold: each use is checked)".to_owned(),
        (None, _) => String::new(),
    };
    format!("{word:<10}  {}{cause}{}\n", verdict.statement, grounds(&verdict.rests_on))
}

/// The first few grounds, each cut short.
fn grounds(rests_on: &[String]) -> String {
    let shown = rests_on.iter().take(GROUNDS_SHOWN).map(|ground| format!("`{}`", clipped(ground, LONGEST_NAME)));
    let more = |_| format!("{} more that `--format json` lists", rests_on.len() - GROUNDS_SHOWN);
    resting_on(shown.chain(rests_on.get(GROUNDS_SHOWN).map(more)))
}

/// What to add to a line that rests on these, if there are any.
pub fn resting_on(grounds: impl Iterator<Item = String>) -> String {
    let grounds: Vec<String> = grounds.collect();
    if grounds.is_empty() { String::new() } else { format!("  (rests on {})", grounds.join(", ")) }
}

pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// A line for each proof and assertion, and one for the file.
pub fn verdicts(report: &Report) -> String {
    if report.status == Status::Error && report.verdicts.is_empty() {
        return String::new();
    }
    let mut text: String = report.verdicts.iter().map(line).collect();
    let assertions = report.verdicts.iter().filter(|verdict| verdict.kind == ClaimKind::Assertion).count();
    let mut total = counted(report.verdicts.len() - assertions, "proof");
    if assertions > 0 {
        let _ = write!(total, ", {}", counted(assertions, "assertion"));
    }
    let status = match report.status {
        Status::Valid => "valid",
        Status::Incomplete => "incomplete",
        Status::Rejected => "rejected",
        Status::Error => "not checked in full",
    };
    let _ = writeln!(text, "{}: {status} ({total})", report.file);
    text
}

/// What `normalize` adds to its diagnostics: the statements that only use a broken or unfinished one.
pub fn shortfalls(report: &Report) -> String {
    report
        .verdicts
        .iter()
        .filter(|verdict| verdict.depends_on.is_some() || verdict.status == Outcome::Blocked)
        .map(line)
        .collect()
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
