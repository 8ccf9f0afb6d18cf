//! `f + g` where an operand does not show its games. They are found by cutting the goal's summands in two.

use super::infer::{End, Shown};
use super::terms::TermElaborator;
use super::uses::Referent;
use crate::graph::walk::deeper;
use crate::syntax::tree::{TermRef, TermSyntax};
use crate::trusted::budget::Resource;
use crate::trusted::game::{GameError, GameId};

/// The source and the target of each operand.
pub type Split = [[GameId; 2]; 2];

impl TermElaborator<'_, '_> {
    /// Each way to write a game as a first run of its summands plus the rest.
    fn halves(&self, game: GameId) -> Result<Vec<[GameId; 2]>, GameError> {
        let games = self.games();
        let summands = games.summands(&game);
        (0..=summands.len())
            .map(|length| Ok([games.sum(&summands[..length])?, games.sum(&summands[length..])?]))
            .collect()
    }

    /// The splits of a source and a target that the operands do not rule out. One that leaves an operand nothing to
    /// do counts only if there is no other.
    pub fn splits(&mut self, operands: [TermRef; 2], [source, target]: [GameId; 2]) -> Result<Vec<Split>, GameError> {
        let mut splits = Vec::new();
        let targets = self.halves(target)?;
        for sources in self.halves(source)? {
            for targets in &targets {
                let split = [[sources[0], targets[0]], [sources[1], targets[1]]];
                // Sums group to the left, so the second operand is the quicker to ask.
                if self.admits(operands[1], split[1])? && self.admits(operands[0], split[0])? {
                    splits.push(split);
                }
            }
        }
        let is_busy = |split: &Split| !split.contains(&[GameId::ZERO; 2]);
        if splits.iter().any(is_busy) {
            splits.retain(is_busy);
        }
        Ok(splits)
    }

    /// Whether a term may go between these games, for all that it shows of itself.
    pub fn admits(&mut self, term: TermRef, ends: [GameId; 2]) -> Result<bool, GameError> {
        self.games().budget().spend(Resource::Steps, 1)?;
        let term = self.elaborator.tree.bare(term);
        if let Some(&known) = self.inference.admitted.get(&(term, ends)) {
            return Ok(known);
        }
        let admits = deeper(|| match (&self.subterm(term).referent, &self.node(term).syntax) {
            (Referent::Open(_), _) => {
                for applied in self.applied(term)?.iter() {
                    if !applied.ends(self.games(), ends.map(Some))?.is_empty() {
                        return Ok(true);
                    }
                }
                Ok(false)
            }
            (_, &TermSyntax::Sum(operands)) => Ok(!self.splits(operands, ends)?.is_empty()),
            (_, &TermSyntax::Negative(body)) => {
                let negated = [self.games().negative(ends[1])?, self.games().negative(ends[0])?];
                self.admits(body, negated)
            }
            _ => Ok::<_, GameError>(
                self.may_have(term, End::Source, ends[0], None)?
                    && self.may_have(term, End::Target, ends[1], Some(ends[0]))?,
            ),
        })?;
        self.inference.admitted.insert((term, ends), admits);
        Ok(admits)
    }

    /// False if the term shows another game at this end.
    fn may_have(&mut self, term: TermRef, end: End, game: GameId, other: Option<GameId>) -> Result<bool, GameError> {
        match self.infer(term, end, other)? {
            Shown::Game(shown) => self.games().same(shown, game),
            _ => Ok(true),
        }
    }

    /// One end of a sum, if every split of the other end gives the same.
    pub fn sum_end(&mut self, operands: [TermRef; 2], end: End, other: GameId) -> Result<Option<GameId>, GameError> {
        // Each result, and whether it leaves both operands something to do.
        let mut results = Vec::new();
        'splits: for halves in self.halves(other)? {
            let (mut parts, mut is_busy) = (Vec::new(), true);
            for (operand, half) in operands.into_iter().zip(halves) {
                let Shown::Game(part) = self.infer(operand, end, Some(half))? else { continue 'splits };
                if !self.admits(operand, if end == End::Source { [part, half] } else { [half, part] })? {
                    continue 'splits;
                }
                is_busy &= [part, half] != [GameId::ZERO; 2];
                parts.push(part);
            }
            results.push((self.games().sum(&parts)?, is_busy));
        }
        if results.iter().any(|&(_, is_busy)| is_busy) {
            results.retain(|&(_, is_busy)| is_busy);
        }
        for &(result, _) in &results {
            if !self.games().same(result, results[0].0)? {
                return Ok(None);
            }
        }
        Ok(results.first().map(|&(result, _)| result))
    }
}
