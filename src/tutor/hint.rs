//! Help with a hole, a little more at each level.

use std::path::Path;
use std::rc::Rc;

use rustc_hash::FxHashMap;
use serde::Serialize;

use super::hint_theorem::theorem_holes;
use super::next_line;
use crate::check::{Finding, Hole, Wanted, find_definition, holes};
use crate::classroom::{Remarks, remarks_in};
use crate::diagnostics::{Location, Place, Problem};
use crate::elaborate::Program;
use crate::engine::Engine;
use crate::environment::{DefId, Meaning, Proof, Subject};
use crate::rewrite::RewriteError;
use crate::strategy::circuit::unwrapped;
use crate::syntax::tree::{StatementSyntax, TermSyntax};
use crate::syntax::{Content, Input, Span, parse};
use crate::trusted::kernel::{Sequent, TermId};

/// In place of a longer term, the hint is `auto` where that counts.
pub(super) const LONGEST_TERM: usize = 2_000;
const MOVES_SUGGESTED: usize = 4;

/// Help with one hole. A level that was not asked for, or that has nothing to say, is `None`.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Hint {
    /// Where the hole is.
    #[serde(flatten)]
    pub location: Location,
    /// The proof that it is in.
    pub proof: Option<String>,
    /// What it must prove: a sequent, or two with `and` between them.
    pub goal: String,
    /// Whether that is true, if it was settled.
    pub holds: Option<bool>,
    /// Level 1: the same in words.
    pub truth: String,
    /// Level 2: which rule applies.
    pub rule: Option<String>,
    /// Level 3: a winning move, or one for each of Right's; for a false goal, how Right wins.
    pub moves: Option<String>,
    /// Level 4: a term to put in the hole. It has been checked.
    pub term: Option<String>,
    /// What the hint does not take into account: the demands of an exercise, or assumptions.
    pub caution: Option<String>,
    /// The teacher's own hints for this exercise: one more at each level, and all at the last.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub from_teacher: Vec<String>,
}

/// The answer to [`Engine::hint`].
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Hints {
    /// One for each hole, in the order of the file.
    pub hints: Vec<Hint>,
}

pub fn hints(engine: &Engine, input: &Input, name: Option<&str>, level: u8) -> Finding<Hints> {
    let mut program = engine.load(input);
    let (mut holes, mut in_theorems) = (holes(&program), theorem_holes(&program));
    let mistakes = program.diagnostics.mistakes.iter().filter(|mistake| mistake.problem.is_hole());
    let places: FxHashMap<Span, Place> = mistakes.filter_map(|hole| Some((hole.span?, *hole.place.clone()?))).collect();
    let reduction = name.and_then(|name| reduction_named(&program, name));
    let whole = match name.filter(|_| reduction.is_none()).map(|name| find_definition(&mut program, name)) {
        None if reduction.is_some() => reduction,
        None => program.main_file.map(|file| Span::new(file, 0..program.sources.get(file).text.len())),
        Some(Some(id)) if !program.parts_of(id).is_empty() || matches!(program[id].meaning, Meaning::Theorem(_)) => {
            text_of(&program, id)
        }
        Some(_) => return engine.conclude(program, None),
    };
    holes.retain(|hole| whole.is_some_and(|whole| whole.holds(hole.span)));
    in_theorems.retain(|hole| whole.is_some_and(|whole| whole.holds(hole.span)));
    program.diagnostics.overlook_holes();
    let has_holes = !holes.is_empty() || !in_theorems.is_empty();
    let source = whole.filter(|_| has_holes).map(|whole| program.sources.get(whole.file));
    let remarks = source.map(|source| remarks_in(Path::new(&source.name), &source.text)).unwrap_or_default();
    let demands = |hole| remarks_at(&remarks, hole).filter(|_| level >= 2).map_or(&[][..], |own| &own.demands);
    let from_teacher = |hole| {
        let own = remarks_at(&remarks, hole).into_iter().flat_map(|own| &own.hints);
        own.take(if level < 4 { level.into() } else { usize::MAX }).cloned().collect()
    };
    let mut hints = Vec::new();
    for hole @ Hole { span, .. } in holes {
        // An easy hole spends almost nothing, so the budget would not ask the watch.
        if let Err(limit) = program.kernel.budget().poll() {
            program.diagnostics.mistakes.push(Problem::from(limit).at(span));
            break;
        }
        program.kernel.budget().renew();
        match hint(engine, &mut program, hole, level) {
            Ok(mut hint) => {
                if matches!(hole.wanted, Wanted::Strategy) {
                    hint = with_losing_move(&mut program, span, &places[&span], hint, level);
                }
                hints.push(Hint {
                    caution: caution(&program, hole, &hint, demands(span)),
                    from_teacher: from_teacher(span),
                    ..hint
                })
            }
            Err(problem) => program.diagnostics.mistakes.push(problem.at(span)),
        }
    }
    for hole in in_theorems {
        if let Err(limit) = program.kernel.budget().poll() {
            program.diagnostics.mistakes.push(Problem::from(limit).at(hole.span));
            break;
        }
        program.kernel.budget().renew();
        match hole.hint(engine, &mut program, level) {
            Ok(hint) => hints.push(Hint {
                caution: about_demands("winning", demands(hole.span)),
                from_teacher: from_teacher(hole.span),
                ..hint
            }),
            Err(problem) => program.diagnostics.mistakes.push(problem.at(hole.span)),
        }
    }
    hints.sort_by_key(|hint| (hint.location.line, hint.location.column));
    let hints = program.main_file.map(|_| Hints { hints });
    engine.conclude(program, hints)
}

/// A proof's statement or, for a part that is written as half of a pair, that half.
fn text_of(program: &Program, id: DefId) -> Option<Span> {
    let whole = program.claims[program[id].claim?].span;
    let half = || {
        let Meaning::Proof(proof) = &program[id].meaning else { return None };
        let part = proof.statement.relation.has_two_parts().then_some(proof.statement.part)?;
        let (tree, _) = parse(whole.file, program.sources.text(whole), Content::Statements);
        let StatementSyntax::Proof(syntax) = &tree.statements.first()?.syntax else { return None };
        let TermSyntax::Group(halves) = &tree[tree.bare(syntax.body)].syntax else { return None };
        Some(whole.slice(tree[*halves.get(part)?].span.range()))
    };
    Some(half().unwrap_or(whole))
}

pub(crate) fn enclosing(program: &Program, hole: Span) -> Option<(Rc<str>, Rc<Proof>)> {
    match &program.wording(false).claim_at(hole)?.subject {
        Subject::Proof { name, proof, .. } => Some((name.clone(), proof.clone()?)),
        Subject::Theorem { .. } | Subject::Assertion(_) => None,
    }
}

pub(crate) fn hint(engine: &Engine, program: &mut Program, hole: Hole, level: u8) -> Result<Hint, Problem> {
    let mut for_goal = |goal| for_strategy(program, hole.span, goal, level);
    match hole.wanted {
        Wanted::Strategy => for_goal(hole.goal),
        Wanted::Pair([first, second]) => Ok(for_pair(for_goal(first)?, for_goal(second)?)),
        Wanted::Line(step) => next_line::hint(engine, program, step, hole.goal, level),
    }
}

/// One hint from those for the two parts of a claim. If a part is false, only that part is worth more words.
fn for_pair(first: Hint, second: Hint) -> Hint {
    let holds = match (first.holds, second.holds) {
        (Some(false), _) | (_, Some(false)) => Some(false),
        (Some(true), Some(true)) => Some(true),
        _ => None,
    };
    let about = |part: &Hint, words: &str| format!("For {}: {words}", part.goal);
    let each = |words: fn(&Hint) -> Option<&str>| {
        let parts = [&first, &second].into_iter().filter(|part| holds != Some(false) || part.holds == holds);
        let said: Vec<String> = parts.filter_map(|part| Some(about(part, words(part)?))).collect();
        (!said.is_empty()).then(|| said.join("\n"))
    };
    let rules = each(|part| part.rule.as_deref());
    Hint {
        goal: format!("{} and {}", first.goal, second.goal),
        holds,
        truth: each(|part| Some(&part.truth)).unwrap_or_default(),
        rule: rules.map(|rules| format!("Give a strategy for each part, as a pair: `(?, ?)`.\n{rules}")),
        moves: each(|part| part.moves.as_deref()),
        term: first.term.as_ref().zip(second.term.as_ref()).map(|(first, second)| format!("({first}, {second})")),
        ..first
    }
}

fn for_strategy(program: &mut Program, span: Span, goal: Sequent, level: u8) -> Result<Hint, Problem> {
    let (name, proof) = enclosing(program, span).unzip();
    let (variables, named) =
        proof.as_ref().map_or((&[][..], &[][..]), |proof| (&proof.variables[..], &proof.hypotheses[..]));
    let hypotheses: Vec<Sequent> = named.iter().map(|(_, hypothesis)| hypothesis.sequent).collect();
    let found =
        program.find_strategy(goal, &hypotheses)?.map(|term| checked(program, term, goal, &hypotheses)).transpose()?;
    let counterexample = if found.is_none() { program.counterexample(variables, &hypotheses, goal)? } else { None };
    let holds = if found.is_some() { Some(true) } else { counterexample.as_ref().map(|_| false) };
    let is_circular = found.is_some_and(|term| program.kernel.terms().contents(term).circular);
    let found = found.map(|term| unwrapped(&program.kernel, (term, goal)).0);
    let right_wins = if level >= 3 && counterexample.is_some() { program.advisor().how_right_wins(goal) } else { None };
    let wording = program.wording(false).within(span);
    let rule = found.filter(|_| level >= 2).map(|term| wording.rule_for(term, goal, named));
    let moves = match found {
        _ if level < 3 => None,
        Some(term) => wording.winning_moves(term, goal)?,
        None => wording.how_right_wins(&right_wins),
    };
    // Numbers cannot name the options of a game with a list in it, and a cycle needs statements of its own.
    let has_lists = proof.as_ref().is_some_and(|proof| proof.has_lists);
    let written = |term| {
        wording
            .term_by_form((term, goal), named, span, LONGEST_TERM)
            .filter(|_| !has_lists && !is_circular)
            .or_else(|| wording.may_offer_auto().then(|| "auto".to_owned()))
    };
    Ok(Hint {
        location: wording.locate(span),
        proof: name.map(|name| name.to_string()),
        goal: wording.sequent(goal),
        holds,
        truth: wording.truth(goal, found.is_some(), counterexample.as_deref()),
        rule,
        moves,
        term: found.filter(|_| level >= 4).and_then(written),
        caution: None,
        from_teacher: Vec::new(),
    })
}

/// If the hole's goal is false because of an earlier move, names that move, and at level 3 the moves that win.
fn with_losing_move(program: &mut Program, hole: Span, place: &Place, mut hint: Hint, level: u8) -> Hint {
    if hint.holds != Some(false) {
        return hint;
    }
    let proof = enclosing(program, hole).map(|(_, proof)| proof);
    let mut advisor = program.advisor();
    let Some(losing) = advisor.dead_end(place, proof.as_deref()).and_then(|dead_end| dead_end.losing_move) else {
        return hint;
    };
    let better = if level >= 3 { advisor.winning_moves(losing.turn.before(), MOVES_SUGGESTED) } else { Vec::new() };
    let wording = program.wording(false).within(hole);
    hint.truth = wording.blame(losing);
    let paragraphs: Vec<String> = hint.moves.take().into_iter().chain(wording.better_moves(&better)).collect();
    hint.moves = (!paragraphs.is_empty()).then(|| paragraphs.join("\n"));
    hint
}

/// What the sheet says of the statement that holds a hole.
/// The statement that a comment `# reduction: NAME` names.
fn reduction_named(program: &Program, name: &str) -> Option<Span> {
    let (file, source) = program.main_file.map(|file| (file, program.sources.get(file)))?;
    let mut remarks = remarks_in(Path::new(&source.name), &source.text).into_iter();
    remarks.find(|own| own.reduction.as_deref() == Some(name)).map(|own| Span::new(file, own.range))
}

fn remarks_at(remarks: &[Remarks], hole: Span) -> Option<&Remarks> {
    let offset = hole.range().start;
    remarks.get(remarks.partition_point(|own| own.range.end <= offset)).filter(|own| own.range.contains(&offset))
}

fn caution(program: &Program, hole: Hole, hint: &Hint, demands: &[String]) -> Option<String> {
    if hint.holds == Some(false)
        && !matches!(hole.wanted, Wanted::Line(_))
        && !program.presentation.assumptions.is_empty()
    {
        return Some("This hint leaves the assumptions aside. A term that uses one may still fit.".to_owned());
    }
    about_demands(if matches!(hole.wanted, Wanted::Line(_)) { "the next step" } else { "winning" }, demands)
}

fn about_demands(subject: &str, demands: &[String]) -> Option<String> {
    let caution = || format!("This hint is only about {subject}. The exercise also demands: {}.", demands.join(", "));
    (!demands.is_empty()).then(caution)
}

/// A found strategy, in normal form if that is small: a student knows moves and dituples first.
fn checked(program: &mut Program, term: TermId, goal: Sequent, hypotheses: &[Sequent]) -> Result<TermId, Problem> {
    const MOST_WORK: u64 = 50_000;
    let budget = program.kernel.budget().clone();
    let kernel = &program.kernel;
    kernel.check(term, goal, hypotheses).map_err(RewriteError::from)?;
    let (normal, _) = budget.capped(MOST_WORK, || program.scratch.normalizer.normalize(kernel, term, goal, hypotheses));
    Ok(normal.unwrap_or(term))
}
