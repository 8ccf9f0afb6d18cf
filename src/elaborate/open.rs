//! Open terms: those whose sequent is up to the goal. A proof with two parts is one, and so is a use without its games.

use std::mem::discriminant;
use std::rc::Rc;

use super::arguments::OpenUse;
use super::errors::{ClaimError, Conclusion, OpenError};
use super::infer::{End, Shown};
use super::pattern::{Ends, Pattern, Reading, best};
use super::terms::{Plan, Role, Stop, Task, TermElaborator};
use super::uses::{Referent, Source};
use crate::environment::DefId;
use crate::syntax::Relation;
use crate::syntax::tree::{TermRef, TermSyntax};
use crate::trusted::game::{GameError, GameId, Games};
use crate::trusted::kernel::{Combinator, Kind, Sequent, Term};

/// One thing that an open term may be.
#[derive(Clone)]
pub enum Candidate {
    /// Only games are left out, if anything is.
    Games(Head, Pattern),
    Theorem(Rc<OpenUse>),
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
    Dissect,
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
            CombinatorName::Dissect => Combinator::Dissect(games[0], games[1]),
        }
    }

    pub fn candidate(self, games: &Games, given: &[GameId]) -> Result<Candidate, GameError> {
        let (g, h) = (games.variable("G")?, games.variable("H")?);
        let conclusion = match self {
            CombinatorName::Swap => Sequent::arrow(games.sum(&[g, h])?, games.sum(&[h, g])?),
            CombinatorName::Unit => Sequent::arrow(GameId::ZERO, games.sum(&[g, games.negative(g)?])?),
            CombinatorName::Counit => Sequent::arrow(games.sum(&[games.negative(g)?, g])?, GameId::ZERO),
            CombinatorName::Regroup | CombinatorName::Dissect => Sequent::arrow(g, h),
        };
        let variables = [g, h][..self.game_count()].to_vec();
        let given = given.iter().map(|&game| vec![game]).collect();
        Ok(Candidate::Games(Head::Combinator(self), Pattern { variables, given, hypotheses: Vec::new(), conclusion }))
    }
}

impl Candidate {
    pub fn known(sequent: Sequent, source: Source) -> Candidate {
        Candidate::Games(Head::Known(source), Pattern::closed(sequent))
    }

    pub fn kind(&self) -> Kind {
        match self {
            Candidate::Games(_, pattern) => pattern.conclusion.kind,
            Candidate::Theorem(open) => open.statement.conclusion.kind,
        }
    }

    /// Its sequent, if nothing is left out.
    pub fn closed(&self) -> Option<Sequent> {
        match self {
            Candidate::Games(_, pattern) if pattern.variables.is_empty() => Some(pattern.conclusion),
            _ => None,
        }
    }

    /// Each variable whose game was written, with that game.
    fn given(&self) -> Vec<(GameId, Rc<[GameId]>)> {
        let Candidate::Games(_, pattern) = self else { return Vec::new() };
        pattern.variables.iter().zip(&pattern.given).map(|(&variable, games)| (variable, games[..].into())).collect()
    }

    pub fn conclusion(&self) -> Conclusion {
        match self {
            Candidate::Games(_, pattern) => Conclusion::Sequent(pattern.conclusion),
            Candidate::Theorem(open) => Conclusion::Theorem(open.part),
        }
    }

    /// The relation of each hypothesis that a proof is still to be matched with, as it is written.
    pub fn hypotheses(&self) -> Vec<Relation> {
        match self {
            Candidate::Games(_, pattern) => {
                pattern.hypotheses.iter().filter(|part| part.part == 0).map(|part| part.relation).collect()
            }
            Candidate::Theorem(open) => open.definition.hypotheses.iter().map(|&(_, relation)| relation).collect(),
        }
    }

    /// Whether it is this node's combinator, written with none of its games.
    pub fn may_be(&self, node: &Term) -> bool {
        let (Candidate::Games(Head::Combinator(name), pattern), Term::Combinator(combinator, _)) = (self, node) else {
            return false;
        };
        pattern.given.is_empty() && discriminant(&name.at(&[GameId::ZERO; 2])) == discriminant(&**combinator)
    }
}

/// A candidate, with what its arguments show of themselves.
pub struct Applied {
    pub candidate: Candidate,
    /// For each hypothesis, the ends that its argument may have.
    pub arguments: Vec<Vec<Ends>>,
}

impl Applied {
    pub fn without_arguments(candidate: Candidate) -> Applied {
        Applied { candidate, arguments: Vec::new() }
    }

    /// The best readings of its pattern that fit these ends and the arguments.
    fn readings(&self, games: &Games, pattern: &Pattern, ends: Ends) -> Result<Vec<Reading>, GameError> {
        let mut readings = pattern.readings(games, ends)?;
        for (hypothesis, choices) in pattern.hypotheses.iter().zip(&self.arguments) {
            let mut narrowed = Vec::new();
            for &ends in choices {
                narrowed.extend(pattern.narrow(games, readings.clone(), hypothesis.sequent, ends)?);
            }
            readings = narrowed;
        }
        Ok(best(readings))
    }

    /// The ends that it has under each of the best readings that fit the `known` ones, and the arguments.
    pub fn ends(&self, games: &Games, known: Ends) -> Result<Vec<Ends>, GameError> {
        match &self.candidate {
            Candidate::Games(_, pattern) => {
                let Sequent { source, target, .. } = pattern.conclusion;
                let end = |game, known: Option<GameId>, reading: &Reading| {
                    if known.is_some() { Ok(known) } else { pattern.instance(games, game, reading) }
                };
                let ends = |reading| Ok([end(source, known[0], reading)?, end(target, known[1], reading)?]);
                self.readings(games, pattern, known)?.iter().map(ends).collect()
            }
            Candidate::Theorem(open) => {
                let readings = open.readings(games, known, &self.arguments)?;
                readings.iter().map(|reading| open.ends_at(games, reading)).collect()
            }
        }
    }

    pub fn proves(&self, games: &Games, goal: Sequent) -> Result<bool, GameError> {
        let ends = [Some(goal.source), Some(goal.target)];
        match &self.candidate {
            _ if self.candidate.kind() != goal.kind => Ok(false),
            Candidate::Games(_, pattern) if self.readings(games, pattern, ends)?.is_empty() => Ok(false),
            Candidate::Games(Head::Combinator(CombinatorName::Regroup), _) => {
                games.same_regions(goal.source, goal.target)
            }
            Candidate::Games(Head::Combinator(CombinatorName::Dissect), _) => {
                games.is_dissection(goal.source, goal.target)
            }
            Candidate::Games(..) => Ok(true),
            Candidate::Theorem(open) => {
                Ok(open.readings(games, ends, &self.arguments)?.iter().any(|reading| !reading.fails_condition))
            }
        }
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
            for (relation, &whole) in candidate.hypotheses().into_iter().zip(written) {
                for part in 0..relation.parts().len() {
                    arguments.push(match self.pair(whole) {
                        Some(pair) if relation.has_two_parts() => self.possible_ends(pair[part])?,
                        // One term for both parts has said all that it can of the first.
                        _ if part > 0 => vec![[None; 2]],
                        _ => self.possible_ends(whole)?,
                    });
                }
            }
            all.push(Applied { candidate: candidate.clone(), arguments });
        }
        Ok(self.inference.applied.entry(term).or_insert(all.into()).clone())
    }

    fn possible_ends(&mut self, term: TermRef) -> Result<Vec<Ends>, GameError> {
        let term = self.elaborator.tree.bare(term);
        if let Referent::Open(candidates) = &self.subterm(term).referent
            && let Some(sequents) = candidates.iter().map(Candidate::closed).collect::<Option<Vec<_>>>()
        {
            return Ok(sequents.iter().map(|sequent| [Some(sequent.source), Some(sequent.target)]).collect());
        }
        Ok(vec![[self.infer(term, End::Source, None)?.game(), self.infer(term, End::Target, None)?.game()]])
    }

    /// One end of an open term, if all its readings agree on it.
    pub fn open_end(&mut self, term: TermRef, end: End, other: Option<GameId>) -> Result<Shown, GameError> {
        let (applied, games) = (self.applied(term)?, self.games());
        let mut found = None;
        for applied in applied.iter() {
            let (wanted, known) = if end == End::Source { (0, [None, other]) } else { (1, [other, None]) };
            for ends in applied.ends(games, known)? {
                match ends[wanted] {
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
        let mut order: Vec<&Applied> = all.iter().filter(|applied| applied.candidate.kind() == goal.kind).collect();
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
        if all.iter().any(|applied| matches!(applied.candidate, Candidate::Theorem(_))) {
            return self.open_theorem(task, &order, &all, children);
        }
        let mut chosen = None;
        for applied in order {
            let Candidate::Games(head, pattern) = &applied.candidate else { continue };
            let readings = applied.readings(self.games(), pattern, ends)?;
            if !readings.is_empty() {
                chosen = Some((head, pattern, readings));
                break;
            }
            // If the goal alone settles it, the mistake is in an argument and is best told there.
            let by_goal = best(pattern.readings(self.games(), ends)?);
            if chosen.is_none() && matches!(&by_goal[..], [only] if only.is_complete()) {
                chosen = Some((head, pattern, by_goal));
            }
        }
        let Some((head, pattern, mut readings)) = chosen else {
            let proves = all.iter().map(|applied| applied.candidate.conclusion()).collect();
            let has_variables = all.iter().any(|applied| applied.candidate.closed().is_none());
            let has_arguments = all.iter().any(|applied| !applied.candidate.hypotheses().is_empty());
            let given = all.first().map(|applied| applied.candidate.given()).unwrap_or_default();
            return self.fail(span, OpenError::NoFit { proves, given, has_variables, has_arguments }, goal);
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
