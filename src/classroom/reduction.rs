//! Exercises that are reductions: an `assert` with a `=>`, which a comment `# reduction: NAME` names.
//!
//! The student's chain is checked in the teacher's file, so its names mean what the teacher made them mean. A copy of it
//! that has the teacher's first and last lines is checked too, and the two must have the same terms at their ends.

use std::collections::BTreeMap;

use super::bundle::Bundle;
use super::judge::worst_mistake;
use super::mark::{Grade, Mark};
use super::outline::{Chain, Item, Role};
use super::sheet::{Exercise, Flaw, without_spaces};
use super::slice::{Slice, describe};
use crate::elaborate::Program;
use crate::engine::Engine;
use crate::environment::{Claim, Subject};
use crate::strategy::terms::unstated;
use crate::syntax::tree::Link;
use crate::trusted::kernel::{Sequent, TermId};

pub const NEEDS_NAME: &str = "to set this reduction, name it in a comment above it: `# reduction: NAME`";

/// The name of each reduction that a teacher sets, by its place among the statements.
pub fn names(bundle: &Bundle) -> (BTreeMap<usize, &str>, Vec<Flaw>) {
    let outline = bundle.main();
    let (mut names, mut flaws) = (BTreeMap::new(), Vec::new());
    for comment in outline.reductions() {
        let name = comment.text;
        let slice = Slice::around(bundle, [(0, comment.item)], []);
        let open = slice.items().find(|(_, item)| matches!(item.role, Role::Proof { has_hole: true, .. }));
        let reason = if name.is_empty() || name.contains(char::is_whitespace) {
            "the name of a reduction must be one word".to_owned()
        } else if !bundle.definitions_of(name).is_empty() || names.values().any(|&other| other == name) {
            format!("the name `{name}` is taken")
        } else if outline.chain(comment.item).is_some_and(|chain| chain.first.has_hole) {
            "the first line of a reduction must have no hole".to_owned()
        } else if let Some((_, item)) = open {
            format!("a reduction cannot use `{}`, which has a hole", item.defines[0])
        } else if names.insert(comment.item, name).is_some() {
            "this reduction has a name already".to_owned()
        } else {
            continue;
        };
        flaws.push(Flaw { line: comment.line, reason });
    }
    let is_open = |place| outline.chain(place).is_some_and(|chain| chain.is_reduction() && chain.has_hole);
    let unnamed = (0..outline.items.len()).filter(|&place| is_open(place) && !names.contains_key(&place));
    flaws.extend(unnamed.map(|place| Flaw { line: outline.items[place].lines[0], reason: NEEDS_NAME.to_owned() }));
    (names, flaws)
}

/// Marks a submission's answer to a reduction of the teacher's file.
pub fn judge(engine: &Engine, exercise: &Exercise, submission: &Bundle) -> Result<(), Mark> {
    let (place, (item, chain)) = (exercise.place, answer(engine, exercise, submission)?);
    let (teacher, text) = (exercise.bundle.main(), &submission.main().text);
    let set = teacher.chain(place).expect("a reduction is an assertion");
    let line = submission.line(0, item.lines[0]);
    if item.mentions.contains("auto") && !teacher.items[place].mentions.contains("auto") {
        return Err(Grade::Auto.because(format!("{line}: `{}` uses `auto`", exercise.name())));
    }
    let written = &text[item.range.clone()];
    let last = if set.last.has_hole { &text[chain.last.range.clone()] } else { &teacher.text[set.last.range.clone()] };
    let between = &text[chain.first.range.end..chain.last.range.start];
    let rule = &text[chain.last.range.end..item.range.end];
    let first = &teacher.text[set.first.range.clone()];
    let both = format!("{written}\nassert {first} {between} {last} {rule}");
    let changed = || Grade::Changed.because("its first or its last line is not the one that was set");
    let bundle = exercise.bundle.with_statements(place, &both, 2).ok_or_else(changed)?;

    let axioms = bundle.items().filter(|(_, item)| matches!(item.role, Role::Axiom)).map(|(place, _)| place);
    let mut program = engine.program();
    Slice::around(&bundle, axioms.chain([(0, place), (0, place + 1)]), []).load(&mut program);
    let mut assertions = program.claims.iter().filter(|claim| is_own_assertion(&program, claim));
    let [own, as_set] = [(); 2].map(|()| assertions.next().and_then(|claim| ends(&program, claim)));
    let Some(own) = own else {
        let [start, end] = bundle.main().items[place].lines;
        let copy = program.claims.iter().filter(|claim| is_own_assertion(&program, claim)).nth(1).map(|copy| copy.span);
        let is_in_copy = |span| copy.zip(span).is_some_and(|(copy, span)| copy.holds(span));
        program.diagnostics.mistakes.retain(|mistake| !is_in_copy(mistake.span));
        let (grade, mistake) = worst_mistake(&program).ok_or_else(changed)?;
        return Err(grade.because(describe(&bundle, &mut program, mistake, |member, line| {
            (member == 0 && (start..=end).contains(&line)).then(|| submission.line(0, item.lines[0] + line - start))
        })));
    };
    if as_set != Some(own) {
        return Err(match worst_mistake(&program) {
            Some((Grade::Limit, mistake)) => {
                Grade::Limit.because(describe(&bundle, &mut program, mistake, |_, _| None))
            }
            _ => changed(),
        });
    }
    check_links(set, chain)?;
    if exercise.demands.cut_free && program.kernel.terms().contents(own.last).operator {
        return Err(Grade::Cut.because("its last line holds a cut or a combinator, and should not"));
    }
    if exercise.demands.names_rules && chain.links.iter().any(|link| matches!(link, Link::Rewrites(None))) {
        return Err(Grade::Open.because("a step does not name its rule with `by`"));
    }
    Ok(())
}

/// The assertion that a student's file names so.
fn answer<'a>(engine: &Engine, exercise: &Exercise, submission: &'a Bundle) -> Result<(&'a Item, &'a Chain), Mark> {
    let (outline, name) = (submission.main(), exercise.name());
    let missing = || Grade::Missing.because(format!("no `assert` has the comment `# reduction: {name}`"));
    let mut comments = outline.reduction_comments();
    comments.retain(|comment| comment.text == name);
    // The answer may stand below an untouched copy of the sheet.
    let set = without_spaces(exercise.bundle.text((0, exercise.place)));
    let is_untouched = |place: usize| place < outline.items.len() && without_spaces(submission.text((0, place))) == set;
    if !comments.iter().all(|comment| is_untouched(comment.item)) {
        comments.retain(|comment| !is_untouched(comment.item));
    }
    let mut comments = comments.into_iter();
    let place = comments.next().ok_or_else(missing)?.item;
    if let Some(again) = comments.next() {
        return Err(
            Grade::Wrong.because(format!("{}: two reductions are called `{name}`", submission.line(0, again.line)))
        );
    }
    let item = outline.items.get(place).ok_or_else(missing)?;
    match &item.role {
        Role::Assertion(chain) => Ok((item, chain)),
        Role::Broken => {
            let (slice, mut program) = (Slice::around(submission, [(0, place)], []), engine.program());
            slice.load(&mut program);
            let (grade, mistake) = worst_mistake(&program).ok_or_else(missing)?;
            Err(grade.because(slice.describe(&mut program, mistake)))
        }
        _ => Err(missing()),
    }
}

pub fn is_own_assertion(program: &Program, claim: &Claim) -> bool {
    matches!(claim.subject, Subject::Assertion(_)) && Some(claim.span.file) == program.main_file
}

#[derive(Clone, Copy, PartialEq)]
struct Ends {
    sequent: Sequent,
    first: TermId,
    last: TermId,
}

/// The ends of an assertion, if it holds.
fn ends(program: &Program, claim: &Claim) -> Option<Ends> {
    let evidence = program.evidence(claim).ok()?;
    let (first, last) = (evidence.theorems().first()?, evidence.theorems().last()?);
    let bare = |term| unstated(program.kernel.terms(), term).ok();
    Some(Ends { sequent: first.sequent(), first: bare(first.term())?, last: bare(last.term())? })
}

/// An answer has the teacher's links, but may have more steps in each run of `=>`.
fn check_links(set: &Chain, answer: &Chain) -> Result<(), Mark> {
    let are_steps = |first: &Link, second: &Link| matches!((first, second), (Link::Rewrites(_), Link::Rewrites(_)));
    let [set, answer] = [set, answer].map(|chain| chain.links.chunk_by(are_steps).collect::<Vec<_>>());
    let fits = |(set, answer): (&&[Link], &&[Link])| {
        std::mem::discriminant(&set[0]) == std::mem::discriminant(&answer[0]) && set.len() <= answer.len()
    };
    if set.len() == answer.len() && set.iter().zip(&answer).all(fits) {
        return Ok(());
    }
    Err(Grade::Changed
        .because("it must keep each `=>` and `=` that was set, and may add only steps with `=>` beside those"))
}
