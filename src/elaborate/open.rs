//! Open terms: those whose sequent is up to the goal. A proof with two parts is one, and so is a use without its games.

use std::mem::discriminant;
use std::rc::Rc;

use super::errors::{ClaimError, OpenError};
use super::infer::{End, Shown};
use super::pattern::{Ends, Pattern, Reading, best};
use super::terms::{Plan, Role, Stop, Task, TermElaborator};
use super::uses::{Referent, Source};
use crate::environment::DefId;
use crate::syntax::tree::{TermRef, TermSyntax};
use crate::trusted::game::{GameError, GameId, Games};
use crate::trusted::kernel::{Combinator, Sequent, Term};

/// One thing that an open term may be.
#[derive(Clone)]
pub struct Candidate {
    pub head: Head,
    pub pattern: Pattern,
}

#[derive(Clone)]
pub enum Head {
    /// Its pattern has no variable.
    Known(Source),
    Lemma(DefId),
    Combinator(CombinatorName),
    /// One of the sequents that a `calc` gives.
    Calc,
}

/// The combinators that are written with games.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum CombinatorName {
    Swap,
    Unit,
    Counit,
    Regroup,
}

impl CombinatorName {
    pub fn game_count(self) -> usize {
        if matches!(self, CombinatorName::Unit | CombinatorName::Counit) { 1 } else { 2 }
    }

    pub fn at(self, games: &[GameId]) -> Combinator {
        match self {
            CombinatorName::Swap => Combinator::Swap(games[0], games[1]),
            CombinatorName::Unit => Combinator::Unit(games[0]),
            CombinatorName::Counit => Combinator::Counit(games[0]),
            CombinatorName::Regroup => Combinator::Regroup(games[0], games[1]),
        }
    }

    pub fn candidate(self, games: &Games, given: &[GameId]) -> Result<Candidate, GameError> {
        let (g, h) = (games.variable("G")?, games.variable("H")?);
        let conclusion = match self {
            CombinatorName::Swap => Sequent::arrow(games.sum(&[g, h])?, games.sum(&[h, g])?),
            CombinatorName::Unit => Sequent::arrow(GameId::ZERO, games.sum(&[g, games.negative(g)?])?),
            CombinatorName::Counit => Sequent::arrow(games.sum(&[games.negative(g)?, g])?, GameId::ZERO),
            CombinatorName::Regroup => Sequent::arrow(g, h),
        };
        let variables = [g, h][..self.game_count()].to_vec();
        let given = given.iter().map(|&game| vec![game]).collect();
        Ok(Candidate {
            head: Head::Combinator(self),
            pattern: Pattern { variables, given, hypotheses: Vec::new(), conclusion },
        })
    }
}

impl Candidate {
    pub fn known(sequent: Sequent, source: Source) -> Candidate {
        Candidate { head: Head::Known(source), pattern: Pattern::closed(sequent) }
    }

    /// Whether it is this node's combinator, written with none of its games.
    pub fn may_be(&self, node: &Term) -> bool {
        let (Head::Combinator(name), Term::Combinator(combinator, _)) = (&self.head, node) else { return false };
        self.pattern.given.is_empty() && discriminant(&name.at(&[GameId::ZERO; 2])) == discriminant(&**combinator)
    }
}

/// A candidate, with what its arguments show of themselves.
pub struct Applied {
    pub candidate: Candidate,
    /// For each hypothesis, the ends that its argument may have.
    arguments: Vec<Vec<Ends>>,
}

impl Applied {
    pub fn without_arguments(candidate: Candidate) -> Applied {
        Applied { candidate, arguments: Vec::new() }
    }

    fn fit_arguments(&self, games: &Games, mut readings: Vec<Reading>) -> Result<Vec<Reading>, GameError> {
        let pattern = &self.candidate.pattern;
        for (hypothesis, choices) in pattern.hypotheses.iter().zip(&self.arguments) {
            let mut narrowed = Vec::new();
            for &ends in choices {
                narrowed.extend(pattern.narrow(games, readings.clone(), hypothesis.sequent, ends)?);
            }
            readings = narrowed;
        }
        Ok(readings)
    }

    /// The best readings that fit these ends and the arguments.
    pub fn readings(&self, games: &Games, ends: Ends) -> Result<Vec<Reading>, GameError> {
        Ok(best(self.fit_arguments(games, self.candidate.pattern.readings(games, ends)?)?))
    }

    pub fn proves(&self, games: &Games, goal: Sequent) -> Result<bool, GameError> {
        let is_regroup = matches!(self.candidate.head, Head::Combinator(CombinatorName::Regroup));
        Ok(self.candidate.pattern.conclusion.kind == goal.kind
            && !self.readings(games, [Some(goal.source), Some(goal.target)])?.is_empty()
            && (!is_regroup || games.same_regions(goal.source, goal.target)?))
    }
}

impl TermElaborator<'_, '_> {
    /// The candidates of an open term. Any other term has none.
    pub fn applied(&mut self, term: TermRef) -> Result<Rc<[Applied]>, GameError> {
        let Referent::Open(candidates) = self.subterm(term).referent.clone() else { return Ok(Rc::default()) };
        if let Some(known) = self.inference.applied.get(&term) {
            return Ok(known.clone());
        }
        let mut all = Vec::new();
        for candidate in candidates.iter() {
            let written = if let TermSyntax::Use(syntax) = &self.node(term).syntax { syntax.proofs() } else { &[] };
            let mut arguments = Vec::new();
            for (hypothesis, whole) in super::claims::with_arguments(&candidate.pattern.hypotheses, written) {
                arguments.push(match self.pair(whole) {
                    Some(pair) if hypothesis.relation.has_two_parts() => self.possible_ends(pair[hypothesis.part])?,
                    // One term for both parts has said all that it can of the first.
                    _ if hypothesis.part > 0 => vec![[None; 2]],
                    _ => self.possible_ends(whole)?,
                });
            }
            all.push(Applied { candidate: candidate.clone(), arguments });
        }
        Ok(self.inference.applied.entry(term).or_insert(all.into()).clone())
    }

    fn possible_ends(&mut self, term: TermRef) -> Result<Vec<Ends>, GameError> {
        let term = self.elaborator.tree.bare(term);
        if let Referent::Open(candidates) = &self.subterm(term).referent
            && candidates.iter().all(|candidate| candidate.pattern.variables.is_empty())
        {
            let sequents = candidates.iter().map(|candidate| candidate.pattern.conclusion);
            return Ok(sequents.map(|sequent| [Some(sequent.source), Some(sequent.target)]).collect());
        }
        Ok(vec![[self.infer(term, End::Source, None)?.game(), self.infer(term, End::Target, None)?.game()]])
    }

    /// One end of an open term, if all its readings agree on it.
    pub fn open_end(&mut self, term: TermRef, end: End, other: Option<GameId>) -> Result<Shown, GameError> {
        let (applied, games) = (self.applied(term)?, self.games());
        let mut found = None;
        for applied in applied.iter() {
            let Pattern { conclusion, .. } = applied.candidate.pattern;
            let (wanted, ends) = if end == End::Source {
                (conclusion.source, [None, other])
            } else {
                (conclusion.target, [other, None])
            };
            for reading in applied.readings(games, ends)? {
                match applied.candidate.pattern.instance(games, wanted, &reading)? {
                    Some(game) if games.same(*found.get_or_insert(game), game)? => {}
                    _ => return Ok(Shown::Nothing),
                }
            }
        }
        Ok(found.map_or(Shown::Nothing, Shown::Game))
    }

    /// Plans an open term as the one thing that fits its goal.
    pub fn open(&mut self, task: Task, children: &mut Vec<Task>) -> Result<Plan, Stop> {
        let (goal, span, all) = (task.goal, self.node(task.term).span, self.applied(task.term)?);
        let mut order: Vec<&Applied> =
            all.iter().filter(|applied| applied.candidate.pattern.conclusion.kind == goal.kind).collect();
        if task.role == Role::SecondPart {
            order.reverse();
        }
        let ends = [Some(goal.source), Some(goal.target)];
        if let [first, second] = order[..]
            && self.compares_strategies
            && task.role == Role::Whole
            && first.proves(self.games(), goal)?
            && second.proves(self.games(), goal)?
        {
            return self.fail(span, ClaimError::EitherPart, goal);
        }
        let mut chosen = None;
        for applied in order {
            let readings = applied.readings(self.games(), ends)?;
            if !readings.is_empty() {
                chosen = Some((&applied.candidate, readings));
                break;
            }
            // If the goal alone settles it, the mistake is in an argument and is best told there.
            let by_goal = best(applied.candidate.pattern.readings(self.games(), ends)?);
            if chosen.is_none() && matches!(&by_goal[..], [only] if only.is_complete()) {
                chosen = Some((&applied.candidate, by_goal));
            }
        }
        let Some((Candidate { head, pattern }, mut readings)) = chosen else {
            let patterns = all.iter().map(|applied| &applied.candidate.pattern);
            let sequents = patterns.clone().map(|pattern| pattern.conclusion).collect();
            let has_variables = patterns.clone().any(|pattern| !pattern.variables.is_empty());
            let has_arguments = patterns.clone().any(|pattern| !pattern.hypotheses.is_empty());
            return self.fail(span, OpenError::NoFit { sequents, has_variables, has_arguments }, goal);
        };
        // Swapping with 0 is the copycat, on whichever side the 0 stands.
        let has_zero = |reading: &Reading| reading.games.iter().flatten().any(|games| **games == [GameId::ZERO]);
        if matches!(head, Head::Combinator(CombinatorName::Swap)) && readings.iter().all(has_zero) {
            readings.truncate(1);
        }
        let given = match &readings[..] {
            [only] => match only.games.iter().position(Option::is_none) {
                Some(place) => {
                    return self.fail(span, OpenError::Unsettled { variables: pattern.variables.clone(), place }, goal);
                }
                None => only.games.iter().flatten().map(|games| games.to_vec()).collect::<Vec<_>>(),
            },
            _ => {
                let readings = [&readings[0], &readings[1]].map(|reading| reading.games.clone());
                return self.fail(
                    span,
                    OpenError::TwoReadings { variables: pattern.variables.clone(), readings },
                    goal,
                );
            }
        };
        let referent = match head {
            Head::Known(source) => Referent::Shown(pattern.conclusion, source.clone()),
            &Head::Lemma(id) => self.elaborator.lemma_use(span, id, given)?,
            Head::Combinator(name) => self.elaborator.combinator(span, name.at(&given.concat())),
            Head::Calc => unreachable!("a calculation is planned by itself"),
        };
        match referent {
            Referent::Shown(sequent, source) => self.shown(task, sequent, source, children),
            _ => Ok(Plan::Fail),
        }
    }
}
