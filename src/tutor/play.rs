//! A strategy plays Left against the user.

use serde::Serialize;

use super::breaking_line::breaking_line;
use super::origins::Origins;
use crate::check::{Finding, Named, Opened};
use crate::diagnostics::{Problem, Wording};
use crate::elaborate::Program;
use crate::engine::Engine;
use crate::pictures::Names;
use crate::rewrite::{Event, RewriteError, head_form};
use crate::strategy::Turn;
use crate::strategy::terms::{subgoals, unstated};
use crate::syntax::Input;
use crate::trusted::game::Player;
use crate::trusted::kernel::{Judgment, Kind, Sequent, Term, TermId, rules};

const MOVES_LISTED: u64 = 200;
const HIDDEN_MOVES_LISTED: usize = 24;

/// Why a play is over.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Ending {
    /// It is Right's turn and he has no move, so Left has won.
    RightCannotMove,
    /// In misère play, Right has no move left to answer. That wins nothing: the proviso settles the position.
    NothingToAnswer,
    /// The strategy has a hole here.
    Hole,
    /// An atom, an assumption or a hypothesis hides the next move.
    Unknown,
}

/// A move in the sequent's difference of games.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Move {
    /// Where it goes, such as "to * - 0".
    pub words: String,
    /// The sequent after it.
    pub sequent: String,
}

/// Where a play stands when Right is to move, or when it is over.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Position {
    /// What remains to be played.
    pub sequent: String,
    /// The same as one game: H - G, for the sequent `G -> H`.
    pub game: String,
    /// Drawings of its boards, each under a heading.
    pub boards: Vec<String>,
    /// How many moves Right has.
    pub move_count: u64,
    /// The first of them.
    pub moves: Vec<Move>,
    /// Why the play is over, if it is.
    pub ending: Option<Ending>,
}

/// Right's move and Left's answer.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Exchange {
    /// Right's move. There is none at the start.
    pub right: Option<Move>,
    /// The first of the moves that the two halves of a cut make against each other, before Left answers.
    pub hidden: Vec<String>,
    /// How many of those there are in all.
    pub hidden_count: usize,
    /// Left's move, if she has made one.
    pub left: Option<Move>,
    /// If the play has come back to an earlier position, who wins by going round for ever, and why.
    pub repetition: Option<String>,
    /// The position after both.
    pub position: Position,
}

/// A play of a strategy against the user.
pub struct Match {
    opened: Opened,
    origins: Origins,
    /// The strategy at each of Right's turns so far. Empty for a proof with a mistake.
    history: Vec<Judgment>,
    /// The moves of each exchange since the first of those.
    turns: Vec<Vec<Turn>>,
    opening: Option<Exchange>,
    breaking_line: Vec<String>,
    promise: Option<String>,
}

pub fn play(engine: &Engine, input: &Input, name: &str) -> Finding<Match> {
    let opened = engine.open(input, name, |program, named| {
        let Some(term) = named.proof.term else {
            return Ok(Some((Origins::default(), Vec::new(), None, breaking_line(program, &named.proof), None)));
        };
        let start = (unstated(program.kernel.terms(), term)?, named.proof.statement.sequent);
        let mut origins = Origins::new(program, &named.proof, &Names::used_by(program, named.id, &named.proof)?)?;
        let (here, _, opening) = answer(program, named, &mut origins, start, None)?;
        Ok(Some((
            origins,
            vec![here],
            Some(opening),
            Vec::new(),
            program.wording(false).within_proof(named.id).promise(start.1),
        )))
    });
    opened.map(|(opened, (origins, history, opening, breaking_line, promise))| Match {
        opened,
        origins,
        history,
        turns: Vec::new(),
        opening,
        breaking_line,
        promise,
    })
}

impl Match {
    /// The start, with Left's move if she moves first. There is none if the proof has a mistake.
    pub fn opening(&self) -> Option<&Exchange> {
        self.opening.as_ref()
    }

    /// In misère play, what the strategy promises in place of a win.
    pub fn promise(&self) -> Option<&str> {
        self.promise.as_deref()
    }

    /// For a proof with a mistake, the line of play that breaks it, if there is one.
    pub fn breaking_line(&self) -> &[String] {
        &self.breaking_line
    }

    /// Makes Right's move with this number, from 0, and Left's answer. There is no result if he has no such move.
    pub fn play(&mut self, number: u64) -> Finding<Exchange> {
        self.opened.work(|program, named| {
            let Some(&(term, goal)) = self.history.last() else { return Ok(None) };
            let Some((turn, after)) = Turn::of_right(program.kernel.games(), goal, number)? else { return Ok(None) };
            let reply = match program.kernel.terms().get(term) {
                Term::Dituple { replies, .. } => replies[number as usize],
                Term::Identity => program.kernel.terms().add(Term::Move {
                    owner: turn.owner,
                    index: turn.index,
                    body: TermId::IDENTITY,
                })?,
                _ => return Ok(None),
            };
            let right = worded(&program.wording(false).within_proof(named.id), turn, after);
            let (here, left, mut exchange) = answer(program, named, &mut self.origins, (reply, after), Some(right))?;
            self.turns.push([turn].into_iter().chain(left).collect());
            if let Some(earlier) = self.history.iter().rposition(|&earlier| earlier == here) {
                exchange.repetition =
                    Some(program.wording(false).within_proof(named.id).repetition(&self.turns[earlier..].concat()));
            }
            self.history.push(here);
            Ok(Some(exchange))
        })
    }

    /// Runs `work` on the sequent at each of Right's turns so far, and the moves of each exchange between them.
    pub(crate) fn inspect<T>(
        &mut self,
        work: impl FnOnce(&mut Program, &Named, &[Judgment], &[Vec<Turn>]) -> Result<Option<T>, Problem>,
    ) -> Finding<T> {
        self.opened.work(|program, named| work(program, named, &self.history, &self.turns))
    }

    /// Takes Right's last move back, and gives the position before it. There is no result at the start.
    pub fn undo(&mut self) -> Finding<Position> {
        self.opened.work(|program, named| {
            let [.., before, _] = self.history[..] else { return Ok(None) };
            self.history.pop();
            self.turns.pop();
            position(program, named, before).map(Some)
        })
    }
}

fn worded(wording: &Wording, turn: Turn, after: Sequent) -> Move {
    Move { words: wording.destination(turn), sequent: wording.sequent(after) }
}

/// Lets Left move if it is her turn.
fn answer(
    program: &mut Program,
    named: &Named,
    origins: &mut Origins,
    (term, goal): Judgment,
    right: Option<Move>,
) -> Result<(Judgment, Option<Turn>, Exchange), Problem> {
    let (mut hidden, mut hidden_count) = (Vec::new(), 0);
    let mut note = |event| match event {
        Event::Becomes(earlier, later) => origins.pass_on(earlier, later),
        Event::Hidden(cut, seen) => {
            if hidden.len() < HIDDEN_MOVES_LISTED {
                hidden.push((seen, origins.of(cut)));
            }
            hidden_count += 1;
        }
    };
    let (kernel, rules) = (&program.kernel, &program.scratch.normalizer.rules);
    let (mut here, mut left) = ((head_form(kernel, rules, term, &mut note)?, goal), None);
    if let Term::Move { owner, index, .. } = *kernel.terms().get(here.0) {
        let hypotheses = named.proof.hypothesis_sequents();
        kernel.check(here.0, goal, &hypotheses).map_err(RewriteError::from)?;
        let (body, after) = subgoals(kernel, here, &hypotheses)?[0];
        left = Some((Turn::new(Player::Left, owner, index, goal, after), after));
        here = (head_form(kernel, rules, body, &mut note)?, after);
    }
    let (position, wording) = (position(program, named, here)?, program.wording(false).within_proof(named.id));
    let hidden = hidden.into_iter().map(|(seen, names)| wording.hidden_move(seen, names)).collect();
    let (turn, left) = left.map(|(turn, after)| (turn, worded(&wording, turn, after))).unzip();
    Ok((here, turn, Exchange { right, hidden, hidden_count, left, repetition: None, position }))
}

fn position(program: &Program, named: &Named, (term, goal): Judgment) -> Result<Position, Problem> {
    let (games, terms) = (program.kernel.games(), program.kernel.terms());
    let is_known = rules::moves_second(games, goal).is_ok();
    let is_playable = is_known && matches!(terms.get(term), Term::Identity | Term::Dituple { .. });
    let count = if goal.kind == Kind::Arrow { Turn::count_of_right(games, goal)? } else { 0 };
    let ending = match (is_known && count == 0, is_playable) {
        (true, _) if games.convention().is_misere() => Some(Ending::NothingToAnswer),
        (true, _) => Some(Ending::RightCannotMove),
        (_, true) => None,
        _ => Some(if terms.contents(term).hole { Ending::Hole } else { Ending::Unknown }),
    };
    let move_count = if ending.is_some() { 0 } else { count };
    let turns = (0..move_count.min(MOVES_LISTED)).filter_map(|number| Turn::of_right(games, goal, number).transpose());
    let turns = turns.collect::<Result<Vec<_>, _>>()?;
    let wording = program.wording(false).within_proof(named.id);
    let moves = turns.into_iter().map(|(turn, after)| worded(&wording, turn, after)).collect();
    Ok(Position {
        sequent: wording.sequent(goal),
        game: wording.game_played(goal),
        boards: wording.goal_boards(goal),
        move_count,
        moves,
        ending,
    })
}
