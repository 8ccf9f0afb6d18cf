//! Builds a strategy between two sums a step at a time, each on a few of the summands.

use super::strategy::Search;
use crate::trusted::game::{GameError, GameId, Games};
use crate::trusted::kernel::{Combinator, Sequent, Term, TermId};

/// A strategy from a sum to a simpler one, or back.
pub(super) struct Chain {
    /// The summands of the simpler sum.
    pub parts: Vec<GameId>,
    /// Whether it runs towards the simpler sum.
    pub forwards: bool,
    pub term: TermId,
}

impl Chain {
    pub fn new(games: &Games, game: GameId, forwards: bool) -> Chain {
        Chain { parts: games.summands(&game).to_vec(), forwards, term: TermId::IDENTITY }
    }

    /// What a step must prove, to put `new` in place of `old`.
    pub fn step(&self, old: GameId, new: GameId) -> Sequent {
        if self.forwards { Sequent::arrow(old, new) } else { Sequent::arrow(new, old) }
    }
}

impl Search<'_> {
    pub(super) fn cut(&mut self, first: TermId, middle: GameId, second: TermId) -> Result<TermId, GameError> {
        match (first, second) {
            (TermId::IDENTITY, other) | (other, TermId::IDENTITY) => Ok(other),
            _ => self.kernel.terms().add(Term::Cut { middle, halves: [first, second] }),
        }
    }

    pub(super) fn regroup(&mut self, source: GameId, target: GameId) -> Result<TermId, GameError> {
        if source == target {
            return Ok(TermId::IDENTITY);
        }
        self.kernel.terms().add(Term::Combinator(Combinator::Regroup(source, target).into(), [].into()))
    }

    pub(super) fn negated(&mut self, term: TermId) -> Result<TermId, GameError> {
        self.kernel.terms().add(Term::Combinator(Combinator::Negative.into(), [term].into()))
    }

    /// Extends the chain by `1 + term + 1`, where `term` goes between some of its parts and `new`.
    pub(super) fn replace(
        &mut self,
        chain: &mut Chain,
        range: std::ops::Range<usize>,
        new: GameId,
        mut term: TermId,
    ) -> Result<(), GameError> {
        let games = self.kernel.games();
        let (whole, old) = (games.sum(&chain.parts)?, games.sum(&chain.parts[range.clone()])?);
        if old == new {
            return Ok(());
        }
        let mut step = chain.step(old, new);
        for (beside, is_before) in
            [(games.sum(&chain.parts[..range.start])?, true), (games.sum(&chain.parts[range.end..])?, false)]
        {
            let (mut sequents, mut terms) = ([Sequent::arrow(beside, beside), step], [TermId::IDENTITY, term]);
            if beside == GameId::ZERO {
                continue;
            } else if !is_before {
                sequents.reverse();
                terms.reverse();
            }
            step = Sequent::arrow(
                games.sum(&sequents.map(|part| part.source))?,
                games.sum(&sequents.map(|part| part.target))?,
            );
            term = self.kernel.terms().add(Term::Combinator(Combinator::Sum(sequents).into(), terms.into()))?;
        }
        chain.parts.splice(range, games.summands(&new).iter().copied());
        chain.term =
            if chain.forwards { self.cut(chain.term, whole, term)? } else { self.cut(term, whole, chain.term)? };
        Ok(())
    }
}
