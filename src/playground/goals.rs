//! The holes of a file, and the rules that could go in each.

use serde::Serialize;

use super::theorem_goals::theorem_goal;
use crate::check::{self, Finding, Hole, Wanted};
use crate::diagnostics::{Location, Problem, Wording};
use crate::elaborate::Program;
use crate::engine::Engine;
use crate::environment::{Meaning, Proof, Spelled, Subject, whole_name};
use crate::strategy::Turn;
use crate::syntax::{Input, Span};
use crate::trusted::game::{GameError, Player};
use crate::trusted::kernel::{Kind, Sequent, Term, rules};
use crate::tutor::hint::hint;
use crate::tutor::hint_theorem::{TheoremHole, theorem_holes};

/// Nobody would choose among more moves, or answer more, by clicking.
const MOST_MOVES: u64 = 200;
const TERM_LEVEL: u8 = 4;
const MOST_GOALS: usize = 200;
/// Room for a dituple with a hole for each of those moves.
const LONGEST_FILL: usize = 8 * MOST_MOVES as usize;

/// A term to write in place of a hole. It has the right shape, but its own holes may have false goals.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Fill {
    /// The term.
    pub text: String,
    /// What it does in play.
    pub words: String,
    /// What is left to prove after a move of Left's.
    pub leaves: Option<String>,
}

/// A hole.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Goal {
    /// Where it is.
    #[serde(flatten)]
    pub location: Location,
    /// The proof that it is in.
    pub proof: Option<String>,
    /// What it must prove: a sequent, or two with `and` between them.
    pub sequent: String,
    /// Whether it is for both parts of a claim.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub has_two_parts: bool,
    /// In a theorem, the facts and the hypotheses that are known there, with formulas in backquotes.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub known: Vec<String>,
    /// In a theorem, Left's first moves that have a variable for her to choose, as in `σ<Nim(k) for k < n>`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub open_moves: Vec<String>,
    /// Each rule and move that fits, whether or not it wins.
    pub fills: Vec<Fill>,
}

/// The answer to [`Engine::goals`].
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Goals {
    /// The first 200, in the order of the file.
    pub goals: Vec<Goal>,
}

pub fn goals(engine: &Engine, input: &Input) -> Finding<Goals> {
    let mut program = engine.load(input);
    let (holes, mut goals) = (holes(&program), Vec::new());
    program.diagnostics.overlook_holes();
    for hole in holes.into_iter().take(MOST_GOALS) {
        let span = hole.span();
        if let Err(limit) = program.kernel.budget().poll() {
            program.diagnostics.mistakes.push(Problem::from(limit).at(span));
            break;
        }
        program.kernel.budget().renew();
        let found = match hole {
            AnyHole::InProof(hole) => goal(engine, &mut program, hole),
            AnyHole::InTheorem(hole) => theorem_goal(&program, &hole),
        };
        match found {
            Ok(goal) => goals.push(goal),
            Err(problem) => program.diagnostics.mistakes.push(problem.at(span)),
        }
    }
    engine.conclude(program, Some(Goals { goals }))
}

pub(super) enum AnyHole {
    InProof(Hole),
    InTheorem(Box<TheoremHole>),
}

impl AnyHole {
    pub fn span(&self) -> Span {
        match self {
            AnyHole::InProof(hole) => hole.span,
            AnyHole::InTheorem(hole) => hole.span,
        }
    }
}

/// The main file's holes, in order. One that answers several moves has the goal of the first.
pub(super) fn holes(program: &Program) -> Vec<AnyHole> {
    let mut holes: Vec<AnyHole> = check::holes(program).into_iter().map(AnyHole::InProof).collect();
    holes.extend(theorem_holes(program).into_iter().map(|hole| AnyHole::InTheorem(Box::new(hole))));
    holes.retain(|hole| Some(hole.span().file) == program.main_file);
    holes.sort_by_key(AnyHole::span);
    holes.dedup_by_key(|hole| hole.span());
    holes
}

fn goal(engine: &Engine, program: &mut Program, hole: Hole) -> Result<Goal, Problem> {
    let Hole { span, goal, wanted } = hole;
    let line = if let Wanted::Line(_) = wanted { hint(engine, program, hole, TERM_LEVEL)?.term } else { None };
    let wording = program.wording(false).within(span);
    let (name, proof) = match wording.claim_at(span).map(|claim| &claim.subject) {
        Some(Subject::Proof { name, proof, .. }) => (Some(name.to_string()), proof.clone()),
        _ => (None, None),
    };
    let parts = if let Wanted::Pair(parts) = wanted { parts.to_vec() } else { vec![goal] };
    let mut fills = match wanted {
        Wanted::Line(_) => Vec::from_iter(line.map(|line| Fill::new(line, "Write the next line"))),
        Wanted::Pair(_) => vec![Fill::new("(?, ?)", "Prove each part by itself")],
        // Numbers cannot name the options of a game with a list in it.
        Wanted::Strategy if proof.as_ref().is_some_and(|proof| proof.has_lists) => Vec::new(),
        Wanted::Strategy if goal.kind == Kind::Arrow => Vec::from_iter(replies(&wording, span, goal)?),
        Wanted::Strategy => moves(&wording, goal)?,
    };
    if !matches!(wanted, Wanted::Line(_)) {
        if parts.iter().all(|&part| rules::identity(program.kernel.games(), part).is_ok()) {
            fills.insert(0, Fill::new("1", "Copy each of Right's moves"));
        }
        fills.extend(given(program, proof.as_deref(), span, &parts));
    }
    let sequent = parts.iter().map(|&part| wording.sequent(part)).collect::<Vec<_>>().join(" and ");
    Ok(Goal {
        location: wording.locate(span),
        proof: name,
        sequent,
        has_two_parts: parts.len() == 2,
        known: Vec::new(),
        open_moves: Vec::new(),
        fills,
    })
}

impl Fill {
    pub(super) fn new(text: impl Into<String>, words: impl Into<String>) -> Fill {
        Fill { text: text.into(), words: words.into(), leaves: None }
    }
}

/// The dituple with a hole for each of Right's moves.
fn replies(wording: &Wording, hole: Span, goal: Sequent) -> Result<Option<Fill>, GameError> {
    let (games, terms) = (wording.env.kernel.games(), wording.env.kernel.terms());
    if rules::moves_second(games, goal).is_err() || Turn::count_of_right(games, goal)? > MOST_MOVES {
        return Ok(None);
    }
    let turns = Turn::all(games, goal)?;
    let split = turns.iter().filter(|(turn, _)| turn.is_in_source()).count() as u32;
    let holes = turns.iter().map(|&(_, sequent)| terms.add(Term::Hole { name: "?".into(), sequent }));
    let term = terms.add(Term::Dituple { split, replies: holes.collect::<Result<_, _>>()? })?;
    let words = match turns.len() {
        0 => "Right has no move to answer".to_owned(),
        1 => "Answer Right's only move".to_owned(),
        count => format!("Answer each of Right's {count} moves"),
    };
    Ok(wording.term_by_form((term, goal), &[], hole, LONGEST_FILL).map(|text| Fill::new(text, words)))
}

/// Left's first moves in each game.
fn moves(wording: &Wording, goal: Sequent) -> Result<Vec<Fill>, GameError> {
    let mut fills = Vec::new();
    for owner in Player::BOTH {
        for index in 0..MOST_MOVES {
            let Some(turn) = Turn::at(wording.env.kernel.games(), goal, owner, index)? else { break };
            let text = format!("{}·?", wording.written_move(turn));
            fills.push(Fill { text, words: wording.turn(turn), leaves: Some(wording.sequent(turn.after())) });
        }
    }
    Ok(fills)
}

/// The hypotheses that state these parts, and the file's earlier proofs and assumptions that do.
fn given(program: &Program, proof: Option<&Proof>, hole: Span, parts: &[Sequent]) -> Vec<Fill> {
    // A claim with two parts is found by its first.
    let name_for = |name: &str, stated: Spelled| match parts {
        [only] => (stated.sequent == *only).then(|| name.to_owned()),
        _ => (stated.part == 0 && stated.claim().iter().map(|part| &part.sequent).eq(parts))
            .then(|| whole_name(name).to_owned()),
    };
    let hypotheses = proof.into_iter().flat_map(|proof| &proof.hypotheses);
    let hypotheses = hypotheses.filter_map(|(name, stated)| name_for(name, *stated));
    let earlier = program.definitions.iter().filter_map(|definition| {
        let Meaning::Proof(other) = &definition.meaning else { return None };
        let is_usable = definition.span.is_some_and(|span| span.file == hole.file && span < hole)
            && !definition.claim.is_some_and(|claim| program.claims[claim].span.holds(hole))
            && other.used_as.is_some();
        name_for(&definition.name, other.statement).filter(|_| is_usable)
    });
    let hypotheses = hypotheses.map(|name| Fill::new(name, "Use this hypothesis"));
    hypotheses.chain(earlier.map(|name| Fill::new(name, "Use this earlier result"))).collect()
}
