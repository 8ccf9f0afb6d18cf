//! Proves a long sum, or a split board, equal to its value a part at a time, which takes far less than playing it out.

use super::chain::Chain;
use super::numbers::birthday;
use super::strategy::Search;
use crate::trusted::game::{Dyadic, GameError, GameId, Player};
use crate::trusted::kernel::{Combinator, Sequent, Term, TermId};

/// A sum with about this many positions is no longer played out.
const MOST_PLAYED_OUT: u128 = 2_000;

/// A split board is played out for longer, since the alternative rests on a law.
const MOST_WITHOUT_LAW: u128 = 20_000;

/// A board with more moves than this is too large to play out without splitting it on the way.
const MOST_MOVES_UNSPLIT: u64 = 60;

/// The class of the positions that stay as they are, since their values would cost more than a win beside them.
const LARGE: u8 = 3;

/// Whether a proof may rest on the law of regions. Those that are small without it do not.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Splitting {
    Never,
    /// The goal has a board that is split already.
    SplitBoard,
    LargeBoard,
}

impl Splitting {
    /// A large board sheds a great many regions, and few of the larger ones come twice.
    fn most_moves_replaced(self) -> u64 {
        if self == Splitting::LargeBoard { 12 } else { 30 }
    }
}

impl Search<'_> {
    pub(super) fn splitting_for(&mut self, game: GameId) -> Result<Splitting, GameError> {
        let parts = self.kernel.games().summands(&game).to_vec();
        for &part in &parts {
            if self.kernel.games().has_regions(part) && self.moves(part)? > MOST_MOVES_UNSPLIT {
                let is_whole = self.kernel.games().regions(part)?.len() == 1;
                return Ok(if is_whole { Splitting::LargeBoard } else { Splitting::SplitBoard });
            }
        }
        let regions = self.kernel.games().regions(game)?;
        Ok(if regions.len() > parts.len() && self.positions(&regions)? > MOST_WITHOUT_LAW {
            Splitting::SplitBoard
        } else {
            Splitting::Never
        })
    }

    /// `regroup<G, G'> ; G' -> H' ; regroup<H', H>`, where G' and H' are the sums of the regions.
    pub(super) fn by_regions(&mut self, goal: Sequent) -> Result<Option<TermId>, GameError> {
        if self.splitting == Splitting::Never || self.uniform || goal.has_atom(self.kernel.games()) {
            return Ok(None);
        }
        let (source, target) = (self.regrouped(goal.source)?, self.regrouped(goal.target)?);
        if (source, target) == (goal.source, goal.target) {
            return Ok(None);
        }
        let Some(middle) = self.find(Sequent { source, target, ..goal })? else { return Ok(None) };
        let (down, up) = (self.regroup(goal.source, source)?, self.regroup(target, goal.target)?);
        let first = self.cut(down, source, middle)?;
        self.cut(first, target, up).map(Some)
    }

    /// The sum of a game's regions, in the order of their classes.
    fn regrouped(&mut self, game: GameId) -> Result<GameId, GameError> {
        let mut classed = Vec::new();
        for region in self.kernel.games().regions(game)? {
            classed.push((self.class(region)?, region));
        }
        classed.sort_by_key(|&(class, _)| class);
        self.kernel.games().sum(&classed.into_iter().map(|(_, region)| region).collect::<Vec<_>>())
    }

    /// `G -> G' ; G' -> H' ; H' -> H`, where G' and H' are sums of few canonical forms and of large positions.
    pub(super) fn by_values(&mut self, goal: Sequent) -> Result<Option<TermId>, GameError> {
        let [sources, targets] = [goal.source, goal.target].map(|game| self.kernel.games().summands(&game).to_vec());
        if self.uniform
            || self.positions(&sources)?.max(self.positions(&targets)?) <= MOST_PLAYED_OUT
            || goal.has_atom(self.kernel.games())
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

    fn moves(&mut self, game: GameId) -> Result<u64, GameError> {
        Ok(self.mobility(game, Player::Left)?.saturating_add(self.mobility(game, Player::Right)?))
    }

    /// Roughly how many positions a sum has, if it has more than one part.
    fn positions(&mut self, parts: &[GameId]) -> Result<u128, GameError> {
        let mut positions = 1u128;
        for &part in parts.iter().filter(|_| parts.len() > 1) {
            let (moves, literal) = (u128::from(self.moves(part)?), self.kernel.games().as_literal(part));
            let by_moves = (moves + 1).saturating_pow(2).min(1 << moves.min(64));
            positions = positions.saturating_mul(literal.map_or(by_moves, |literal| birthday(literal) + 1));
        }
        Ok(positions)
    }

    /// Numbers add most cheaply to numbers, and ups and stars to their like.
    fn class(&mut self, part: GameId) -> Result<u8, GameError> {
        Ok(match self.kernel.games().as_literal(part) {
            Some(literal) if literal.as_number().is_some() => 0,
            Some(literal) if literal.number == Dyadic::ZERO => 1,
            None if self.solver.searchable(self.kernel.games(), part).is_some()
                && self.moves(part)? > self.splitting.most_moves_replaced() =>
            {
                LARGE
            }
            _ => 2,
        })
    }

    fn classes(&mut self, parts: &[GameId]) -> Result<Vec<u8>, GameError> {
        parts.iter().map(|&part| self.class(part)).collect()
    }

    fn simplify(&mut self, game: GameId, forwards: bool) -> Result<(TermId, GameId), GameError> {
        let mut chain = Chain::new(self.kernel.games(), game, forwards);
        if chain.parts.len() < 2 {
            return Ok((TermId::IDENTITY, game));
        }
        for place in (0..chain.parts.len()).rev() {
            if self.class(chain.parts[place])? != LARGE {
                self.replace_by_value(&mut chain, place..place + 1)?;
            }
        }
        for place in 1..chain.parts.len() {
            let classes = self.classes(&chain.parts[..=place])?;
            let home = classes[..place].partition_point(|&earlier| earlier <= classes[place]);
            if home < place && chain.parts.len() > 2 {
                let (passed, part) = (self.kernel.games().sum(&chain.parts[home..place])?, chain.parts[place]);
                let swap = if forwards { Combinator::Swap(passed, part) } else { Combinator::Swap(part, passed) };
                let (term, turned) = (
                    self.kernel.terms().add(Term::Combinator(swap.into(), [].into()))?,
                    self.kernel.games().sum(&[part, passed])?,
                );
                self.replace(&mut chain, home..place + 1, turned, term)?;
            }
        }
        while chain.parts.len() > 2 {
            let classes = self.classes(&chain.parts)?;
            let pairs = || (0..classes.len() - 1).filter(|&place| classes[place + 1] != LARGE);
            let Some(place) = pairs().find(|&place| classes[place] == classes[place + 1]).or(pairs().next()) else {
                break;
            };
            self.replace_by_value(&mut chain, place..place + 2)?;
        }
        Ok((chain.term, self.kernel.games().sum(&chain.parts)?))
    }

    fn replace_by_value(&mut self, chain: &mut Chain, range: std::ops::Range<usize>) -> Result<(), GameError> {
        let old = self.kernel.games().sum(&chain.parts[range.clone()])?;
        let new = self.solver.canonical(self.kernel.games(), old)?;
        let term = self.find(chain.step(old, new))?;
        self.replace(chain, range, new, term.expect("a game equals its canonical form"))
    }
}
