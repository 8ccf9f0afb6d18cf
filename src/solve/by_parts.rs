//! Proves a goal about a large board from the values of the parts that it is cut into.

use super::compress::Splitting;
use super::dissection::Cells;
use super::strategy::Search;
use super::values::ValueId;
use crate::trusted::game::{GameError, GameId, Player};
use crate::trusted::kernel::{Combinator, Kind, Sequent, Term, TermId};

/// The sizes of part that are tried, in cells. A larger part gives a better bound, and needs a longer proof.
const PART_SIZES: [u32; 4] = [4, 8, 12, 16];

/// A summand, with the parts that it is cut into, unless it stays whole. A negated board has the parts of the board.
struct Summand {
    game: GameId,
    parts: Option<Vec<Cells>>,
}

/// A goal with its boards cut at Left's cost.
struct Plan {
    /// The source's summands, and the target's.
    sides: [Vec<Summand>; 2],
    /// Their values, as terms of the target less the source.
    terms: Vec<ValueId>,
}

/// An arrow, with its proof.
type Arrow = (Sequent, TermId);

impl Search<'_> {
    /// `G -> G' ; G' -> H' ; H' -> H`, where G' and H' have the values of its parts in place of each board.
    pub(super) fn by_parts(&mut self, goal: Sequent) -> Result<Option<TermId>, GameError> {
        if self.splitting != Splitting::LargeBoard || self.uniform || goal.has_atom(self.kernel.games()) {
            return Ok(None);
        }
        for most in PART_SIZES {
            let Some(Plan { sides: [source, target], terms }) = self.plan(goal, most)? else { return Ok(None) };
            let (sum, values) = (self.solver.values.hot_sum(&terms)?, &mut self.solver.values);
            let holds = match goal.kind {
                Kind::Arrow => !values.wins_hot_sum(&sum, Player::Right)?,
                Kind::Cross => values.wins_hot_sum(&sum, Player::Left)?,
            };
            if holds {
                let ((down, first), (up, last)) = (self.bound(source, true)?, self.bound(target, false)?);
                let middle = self.find(Sequent { source: down.target, target: up.source, ..goal })?;
                let first = self.cut(first, down.target, middle.expect("the sum of the values is won"))?;
                return self.cut(first, up.source, last).map(Some);
            }
        }
        Ok(None)
    }

    /// A guess at how far Left is ahead, on a large board. It orders her moves as the search for a winner has done.
    pub(super) fn lead(&mut self, goal: Sequent) -> Result<Option<f64>, GameError> {
        let (games, mut lead) = (self.kernel.games(), 0.0);
        if self.splitting != Splitting::LargeBoard || self.uniform || goal.has_atom(games) {
            return Ok(None);
        }
        for (side, sign) in [(goal.source, -1.0), (goal.target, 1.0)] {
            for &game in games.summands(&side) {
                let inner = games.unsigned(game);
                let own = match self.solver.searchable(games, inner).map(Cells::of) {
                    Some(None) => return Ok(None),
                    Some(Some(board)) => board.lead(),
                    None => {
                        let value = self.solver.value(games, inner)?;
                        self.solver.values.mean_and_temperature(value)?.0.to_f64()
                    }
                };
                lead += if inner == game { sign * own } else { -sign * own };
            }
        }
        Ok(Some(lead))
    }

    /// `None` if no board has more than `most` cells, or if a position of another kind is in the way.
    fn plan(&mut self, goal: Sequent, most: u32) -> Result<Option<Plan>, GameError> {
        let (games, mut plan) = (self.kernel.games(), Plan { sides: Default::default(), terms: Vec::new() });
        for (place, side) in [goal.source, goal.target].into_iter().enumerate() {
            for &game in games.summands(&side) {
                let (inner, is_subtracted) = (games.unsigned(game), (place == 0) == (games.unsigned(game) == game));
                let (parts, values) = match self.solver.searchable(games, inner).map(Cells::of) {
                    Some(None) => return Ok(None),
                    Some(Some(board)) if board.count() > most => {
                        let loser = if is_subtracted { Player::Right } else { Player::Left };
                        let parts = self.solver.dissect(board, loser, most)?;
                        (
                            Some(parts.iter().map(|part| part.cells).collect()),
                            parts.iter().map(|part| part.value).collect(),
                        )
                    }
                    _ => (None, vec![self.solver.value(games, inner)?]),
                };
                for value in values {
                    plan.terms.push(if is_subtracted { self.solver.values.negative(value)? } else { value });
                }
                plan.sides[place].push(Summand { game, parts });
            }
        }
        // A board that is one long run stays in one part.
        let is_cut = |summand: &Summand| {
            summand.parts.as_ref().is_some_and(|parts| !matches!(parts[..], [only] if only.count() > most))
        };
        Ok(plan.sides.iter().flatten().any(is_cut).then_some(plan))
    }

    /// The arrow from a sum to its upper bound, or else to it from its lower bound.
    fn bound(&mut self, summands: Vec<Summand>, is_upper: bool) -> Result<Arrow, GameError> {
        let (games, mut arrows) = (self.kernel.games(), Vec::new());
        for Summand { game, parts } in summands {
            let board = games.unsigned(game);
            arrows.push(match parts {
                None => (Sequent::arrow(game, game), TermId::IDENTITY),
                Some(parts) if board == game => self.bound_of_board(board, parts, is_upper)?,
                Some(parts) => {
                    let (sequent, term) = self.bound_of_board(board, parts, !is_upper)?;
                    (sequent.negative(games)?, self.negated(term)?)
                }
            });
        }
        self.side_by_side(arrows)
    }

    fn bound_of_board(&mut self, board: GameId, parts: Vec<Cells>, is_upper: bool) -> Result<Arrow, GameError> {
        let games = self.kernel.games();
        let towards = |from, bound| if is_upper { Sequent::arrow(from, bound) } else { Sequent::arrow(bound, from) };
        let mut valued = Vec::new();
        for part in parts.into_iter().map(|part| games.position(part.position())) {
            valued.push((self.solver.canonical(games, part?)?, part?));
        }
        // In one order, equal sums of values have one proof.
        valued.sort_by_key(|&(value, part)| (games.as_literal(value).is_none(), value, part));
        let mut arrows = Vec::new();
        for &(value, part) in &valued {
            let goal = towards(part, value);
            arrows.push((goal, self.find(goal)?.expect("a game equals its canonical form")));
        }
        let (Sequent { source, target, .. }, by_values) = self.side_by_side(arrows)?;
        let (parts, bound) = if is_upper { (source, target) } else { (target, source) };
        let Sequent { source, target, .. } = towards(board, parts);
        let by_law =
            self.kernel.terms().add(Term::Combinator(Combinator::Dissect(source, target).into(), [].into()))?;
        let term = if is_upper { self.cut(by_law, parts, by_values)? } else { self.cut(by_values, parts, by_law)? };
        Ok((towards(board, bound), term))
    }

    /// The sum of some arrows.
    fn side_by_side(&mut self, arrows: Vec<Arrow>) -> Result<Arrow, GameError> {
        let (games, mut arrows) = (self.kernel.games(), arrows.into_iter());
        let first = arrows.next().unwrap_or((Sequent::arrow(GameId::ZERO, GameId::ZERO), TermId::IDENTITY));
        arrows.try_fold(first, |(f, first), (g, second)| {
            let sum = Sequent::arrow(games.sum(&[f.source, g.source])?, games.sum(&[f.target, g.target])?);
            let term = Term::Combinator(Combinator::Sum([f, g]).into(), [first, second].into());
            Ok((sum, if sum.source == sum.target { TermId::IDENTITY } else { self.kernel.terms().add(term)? }))
        })
    }
}
