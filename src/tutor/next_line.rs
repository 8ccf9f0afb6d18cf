//! Help with a hole in a reduction. It takes the next line, and not any winning strategy.

use rustc_hash::FxHashSet;

use super::hint::{Hint, LONGEST_TERM};
use crate::diagnostics::Problem;
use crate::elaborate::{Program, rewritten_everywhere};
use crate::engine::Engine;
use crate::environment::{Meaning, OpenStep, Status, whole_name};
use crate::pictures::Names;
use crate::strategy::terms::unstated;
use crate::syntax::{Input, Span, lexemes, normalized};
use crate::trusted::game::GameError;
use crate::trusted::kernel::Sequent;

/// A rule that rewrites a line, and the result, unless that is too long to write.
struct Candidate {
    rule: String,
    line: Option<String>,
}

pub(super) fn hint(
    engine: &Engine,
    program: &Program,
    step: OpenStep,
    goal: Sequent,
    level: u8,
) -> Result<Hint, Problem> {
    let wording = program.wording(false).within(step.hole);
    let plain = |truth: &str, holds| Hint {
        location: wording.locate(step.hole),
        proof: None,
        goal: wording.sequent(goal),
        holds,
        truth: truth.to_owned(),
        rule: None,
        moves: None,
        term: None,
        caution: None,
        from_teacher: Vec::new(),
    };
    let Some(before) = step.before else {
        return Ok(plain("This is a line of a reduction. Finish the lines before it first.", None));
    };
    let (kernel, rules) = (&program.kernel, &program.scratch.normalizer.rules);
    let before = unstated(kernel.terms(), before)?;
    let names = names_in_statement(program, step.hole)?;
    let mut candidates = Vec::new();
    for (place, rule) in rules.rules.iter().enumerate() {
        let after = rewritten_everywhere(kernel, rules, place, before)?;
        if after != before {
            let after = names.folded(kernel, (after, goal))?;
            let line = wording.term_by_form((after, goal), &names.entries, step.hole, LONGEST_TERM);
            candidates.push(Candidate { rule: rule.name.clone(), line });
        }
    }
    if candidates.is_empty() {
        return Ok(plain(
            "No rule rewrites the line before, so the reduction ends there. Delete this step.",
            Some(false),
        ));
    }
    if step.is_followed && fits(engine, program, step.whole, "") {
        return Ok(plain("The next line is already one step from the line before. Delete this step.", Some(false)));
    }
    if let Some(span) = step.rule {
        let named: String = program.sources.text(span).replace('−', "-").split_whitespace().collect();
        candidates.retain(|candidate| candidate.rule == named);
        if candidates.is_empty() {
            return Ok(plain(&format!("The rule `{named}` does not rewrite the line before."), Some(false)));
        }
    }
    let mut hint = plain("This is a line of a reduction: one rule must rewrite the line before to it.", Some(true));
    if level < 2 {
        return Ok(hint);
    }
    let written = || candidates.iter().filter_map(|candidate| Some((&candidate.rule, candidate.line.as_ref()?)));
    let alone = written().map(|(rule, line)| (rule, line.clone()));
    // If the next line is further away, a new hole keeps the place of the steps to it.
    let with_hole = written().filter(|_| step.is_followed && step.rule.is_none());
    let with_hole = with_hole.map(|(rule, line)| (rule, format!("{line} by {rule} => ?")));
    let (rule, line) = alone.chain(with_hole).find(|(_, text)| fits(engine, program, step.hole, text)).unzip();
    hint.rule = Some(format!("The rule `{}` applies.", rule.unwrap_or(&candidates[0].rule)));
    hint.moves = (level >= 3).then(|| "Apply it at each outermost place where it fits, and copy the rest.".to_owned());
    hint.term = line.filter(|_| level >= 4);
    Ok(hint)
}

/// Whether the file that holds `span` has no more mistakes with `text` there than it has now.
fn fits(engine: &Engine, program: &Program, span: Span, text: &str) -> bool {
    let source = program.sources.get(span.file);
    let mut edited = source.text.to_string();
    edited.replace_range(span.range(), text);
    let count = |program: &Program| {
        program.diagnostics.mistakes.iter().filter(|mistake| mistake.problem.status() >= Status::Rejected).count()
    };
    count(&engine.load(&Input::text(&source.name, edited))) <= count(program)
}

/// The proofs that a reduction names. A new line keeps each name for as long as no rule has changed its body.
fn names_in_statement(program: &Program, hole: Span) -> Result<Names, GameError> {
    let text = program.wording(false).claim_at(hole).map_or("", |claim| program.sources.text(claim.span));
    let words: FxHashSet<_> = lexemes(text).into_iter().map(|lexeme| normalized(&text[lexeme.range])).collect();
    let mut names = Names::default();
    for definition in program.definitions.iter().filter(|found| words.contains(whole_name(&found.name))) {
        if let Meaning::Proof(proof) = &definition.meaning
            && let Some(used_as) = proof.used_as
        {
            names.add(&program.kernel, definition.name.clone(), proof.statement, used_as)?;
        }
    }
    Ok(names)
}
