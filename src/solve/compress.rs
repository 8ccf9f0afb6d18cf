//! Proves a long sum equal to its value a part at a time, which takes far less than playing it out.

use super::numbers::birthday;
use super::strategy::Search;
use crate::budget::Limit;
use crate::game::{Dyadic, GameId, Player};
use crate::kernel::{Combinator, Sequent, Term, TermId};

/// A sum with about this many positions is no longer played out.
const MOST_PLAYED_OUT: u128 = 2_000;

/// A strategy from a sum to a simpler one, or back, that is built one step at a time.
struct Chain {
    parts: Vec<GameId>,
    /// Whether it runs towards the simpler sum.
    forwards: bool,
    term: TermId,
}

impl Search<'_> {
    /// `G -> G' ; G' -> H' ; H' -> H`, where G' and H' are sums of at most two canonical forms.
    pub(super) fn by_values(&mut self, goal: Sequent) -> Result<Option<TermId>, Limit> {
        if self.uniform
            || !(self.is_long(goal.source)? || self.is_long(goal.target)?)
            || goal.has_atom(&self.kernel.games)
        {
            return Ok(None);
        }
        let ((down, source), (up, target)) = (self.simplify(goal.source, true)?, self.simplify(goal.target, false)?);
        if (source, target) == (goal.source, goal.target) {
            return Ok(None);
        }
        let Some(middle) = self.find(Sequent { source, target, ..goal })? else { return Ok(None) };
        let first = self.cut(down, source, middle)?;
        self.cut(first, target, up).map(Some)
    }

    fn is_long(&mut self, game: GameId) -> Result<bool, Limit> {
        let (parts, mut positions) = (self.kernel.games.summands(&game).to_vec(), 1u128);
        for &part in parts.iter().filter(|_| parts.len() > 1) {
            let moves =
                u128::from(self.mobility(part, Player::Left)?) + u128::from(self.mobility(part, Player::Right)?);
            let literal = self.kernel.games.as_literal(part);
            positions = positions.saturating_mul(literal.map_or((moves + 1).pow(2), |literal| birthday(literal) + 1));
        }
        Ok(positions > MOST_PLAYED_OUT)
    }

    fn cut(&mut self, first: TermId, middle: GameId, second: TermId) -> Result<TermId, Limit> {
        match (first, second) {
            (TermId::IDENTITY, other) | (other, TermId::IDENTITY) => Ok(other),
            _ => self.kernel.terms.add(Term::Cut { middle, halves: [first, second] }),
        }
    }

    /// Numbers add most cheaply to numbers, and ups and stars to their like.
    fn class(&self, part: GameId) -> u8 {
        match self.kernel.games.as_literal(part) {
            Some(literal) if literal.as_number().is_some() => 0,
            Some(literal) if literal.number == Dyadic::ZERO => 1,
            _ => 2,
        }
    }

    fn simplify(&mut self, game: GameId, forwards: bool) -> Result<(TermId, GameId), Limit> {
        let mut chain = Chain { parts: self.kernel.games.summands(&game).to_vec(), forwards, term: TermId::IDENTITY };
        if chain.parts.len() < 2 {
            return Ok((TermId::IDENTITY, game));
        }
        for place in (0..chain.parts.len()).rev() {
            self.replace_by_value(&mut chain, place..place + 1)?;
        }
        for place in 1..chain.parts.len() {
            let home =
                chain.parts[..place].partition_point(|&earlier| self.class(earlier) <= self.class(chain.parts[place]));
            if home < place && chain.parts.len() > 2 {
                let (passed, part) = (self.kernel.games.sum(&chain.parts[home..place])?, chain.parts[place]);
                let swap = if forwards { Combinator::Swap(passed, part) } else { Combinator::Swap(part, passed) };
                let (term, turned) = (
                    self.kernel.terms.add(Term::Combinator(swap.into(), [].into()))?,
                    self.kernel.games.sum(&[part, passed])?,
                );
                self.replace(&mut chain, home..place + 1, turned, term)?;
            }
        }
        while chain.parts.len() > 2 {
            let is_mixed = |&place: &usize| self.class(chain.parts[place]) != self.class(chain.parts[place + 1]);
            let place = (0..chain.parts.len() - 1).find(|place| !is_mixed(place)).unwrap_or(0);
            self.replace_by_value(&mut chain, place..place + 2)?;
        }
        Ok((chain.term, self.kernel.games.sum(&chain.parts)?))
    }

    fn replace_by_value(&mut self, chain: &mut Chain, range: std::ops::Range<usize>) -> Result<(), Limit> {
        let old = self.kernel.games.sum(&chain.parts[range.clone()])?;
        let new = self.solver.canonical(&mut self.kernel.games, old)?;
        let term = self.find(if chain.forwards { Sequent::arrow(old, new) } else { Sequent::arrow(new, old) })?;
        self.replace(chain, range, new, term.expect("a game equals its canonical form"))
    }

    /// Extends the chain by `1 + term + 1`, where `term` goes between some of its parts and `new`.
    fn replace(
        &mut self,
        chain: &mut Chain,
        range: std::ops::Range<usize>,
        new: GameId,
        mut term: TermId,
    ) -> Result<(), Limit> {
        let games = &mut self.kernel.games;
        let (whole, old) = (games.sum(&chain.parts)?, games.sum(&chain.parts[range.clone()])?);
        if old == new {
            return Ok(());
        }
        let mut step = if chain.forwards { Sequent::arrow(old, new) } else { Sequent::arrow(new, old) };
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
            term = self.kernel.terms.add(Term::Combinator(Combinator::Sum(sequents).into(), terms.into()))?;
        }
        chain.parts.splice(range, games.summands(&new).iter().copied());
        chain.term =
            if chain.forwards { self.cut(chain.term, whole, term)? } else { self.cut(term, whole, chain.term)? };
        Ok(())
    }
}
