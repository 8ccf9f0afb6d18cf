//! Whether two games are the same form: the same options, in the same order, all the way down,
//! and the same winner on each infinite path.

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::{Form, GameId, Games, Mark, Player};
use crate::budget::{Limit, Resource};

use crate::cycles::{Edge, find_cycle};

type Pair = (GameId, GameId);

#[derive(Default)]
pub(super) struct Comparisons(FxHashMap<Pair, bool>);

/// A pair that is the same form exactly when the pairs in `rest` are.
struct Pending {
    pair: Pair,
    rest: std::vec::IntoIter<Pair>,
}

fn ordered((a, b): Pair) -> Pair {
    (a.min(b), a.max(b))
}

impl Games {
    #[inline]
    pub fn same(&mut self, a: GameId, b: GameId) -> Result<bool, Limit> {
        if a == b { Ok(true) } else { Ok(self.match_part_by_part(a, b)? || self.compare((a, b))?) }
    }

    /// Enough to make two sums the same form, and far cheaper than playing them out.
    fn match_part_by_part(&mut self, a: GameId, b: GameId) -> Result<bool, Limit> {
        if self.summands(&a).len().max(self.summands(&b).len()) < 2 {
            return Ok(false);
        }
        let (first, second) = (self.summands(&a).to_vec(), self.summands(&b).to_vec());
        self.budget.spend_on_list(Resource::Steps, (first.len() + second.len()) as u64)?;
        let (first, second) = (self.without_zeros(first)?, self.without_zeros(second)?);
        if first.len() != second.len() {
            return Ok(false);
        }
        for pair in first.into_iter().zip(second) {
            if !self.compare(pair)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn compare(&mut self, root: Pair) -> Result<bool, Limit> {
        if self.has_loops(root.0) || self.has_loops(root.1) {
            return self.compare_loopy(root);
        }
        let mut path: Vec<Pending> = Vec::new();
        let mut next = Some(root);
        loop {
            if let Some(pair) = next {
                self.budget.spend(Resource::Steps, 1)?;
                let known = self.known(pair);
                let rest = if known.is_none() { self.conditions(pair)? } else { None };
                if let Some(rest) = rest {
                    path.push(Pending { pair, rest: rest.into_iter() });
                } else if known != Some(true) {
                    self.comparisons.0.extend(path.iter().map(|above| (ordered(above.pair), false)));
                    return Ok(false);
                }
            }
            let Some(top) = path.last_mut() else { return Ok(true) };
            next = top.rest.next();
            if next.is_none() {
                self.comparisons.0.insert(ordered(top.pair), true);
                path.pop();
            }
        }
    }

    /// The two must unfold to one tree, and each infinite path must have one winner in both, under both readings.
    fn compare_loopy(&mut self, root: Pair) -> Result<bool, Limit> {
        let (mut pairs, mut edges): (IndexMap<Pair, usize, FxBuildHasher>, _) =
            ([(root, 0)].into_iter().collect(), Vec::new());
        let mut next = 0;
        while let Some((&pair, _)) = pairs.get_index(next) {
            self.budget.spend(Resource::Steps, 1)?;
            let is_short = !self.has_loops(pair.0) && !self.has_loops(pair.1);
            let known = if is_short { Some(self.same(pair.0, pair.1)?) } else { self.known(pair) };
            let Some(rest) = known.map_or_else(|| self.conditions(pair), |same| Ok(same.then(Vec::new)))? else {
                let ancestors = std::iter::successors(Some(next), |&place| (place > 0).then(|| pairs[place]));
                self.comparisons
                    .0
                    .extend(ancestors.filter_map(|place| Some((ordered(*pairs.get_index(place)?.0), false))));
                return Ok(false);
            };
            for below in rest {
                let entry = pairs.entry(below);
                edges.push((next as u32, entry.index() as u32, [self.mark(below.0), self.mark(below.1)]));
                entry.or_insert(next);
            }
            next += 1;
        }
        let [left, right]: [fn(u32) -> bool; 2] = [
            |priority| Mark::winner(priority) == Some(Player::Left),
            |priority| Mark::winner(priority) != Some(Player::Left),
        ];
        let same = Player::BOTH.into_iter().all(|winner| {
            let read = |&(from, to, marks): &(u32, u32, [Mark; 2])| Edge {
                from,
                to,
                priorities: marks.map(|mark| mark.priority(winner)),
            };
            let edges: Vec<Edge> = edges.iter().map(read).collect();
            [[left, right], [right, left]].into_iter().all(|fits| find_cycle(pairs.len(), &edges, fits).is_none())
        });
        self.comparisons
            .0
            .extend(pairs.keys().take(if same { usize::MAX } else { 1 }).map(|&pair| (ordered(pair), same)));
        Ok(same)
    }

    fn known(&self, (a, b): Pair) -> Option<bool> {
        if a == b || self.is_plain(a) && self.is_plain(b) {
            return Some(a == b);
        }
        self.comparisons.0.get(&ordered((a, b))).copied().or_else(|| self.have_same_parts(a, b).then_some(true))
    }

    /// Whether these are two sums whose parts are already known to match.
    fn have_same_parts(&self, a: GameId, b: GameId) -> bool {
        let (Form::Sum(first), Form::Sum(second)) = (self.form(a), self.form(b)) else { return false };
        first.len() == second.len() && first.iter().zip(second).all(|(&a, &b)| self.known((a, b)) == Some(true))
    }

    /// The smaller pairs that decide this one, or `None` if it differs at the top.
    fn conditions(&mut self, (a, b): Pair) -> Result<Option<Vec<Pair>>, Limit> {
        if self.is_opaque(a) || self.is_opaque(b) {
            return self.formal_conditions(a, b);
        }
        if self.option_counts(a)? != self.option_counts(b)? {
            return Ok(None);
        }
        let mut pairs = Vec::new();
        for player in Player::BOTH {
            let first = self.options(a, player)?.to_vec();
            pairs.extend(first.into_iter().zip(self.options(b, player)?.iter().copied()));
        }
        self.budget.spend_on_list(Resource::Steps, pairs.len() as u64)?;
        Ok(Some(pairs))
    }

    /// Formal sums match when their atoms do, in order, and so do the known games between them.
    fn formal_conditions(&mut self, a: GameId, b: GameId) -> Result<Option<Vec<Pair>>, Limit> {
        let is_sum = |game| matches!(self.form(game), Form::Sum(_));
        if !(is_sum(a) && is_sum(b)) {
            return Ok(None);
        }
        let ((atoms_a, between_a), (atoms_b, between_b)) = (self.split_at_atoms(a)?, self.split_at_atoms(b)?);
        Ok((atoms_a == atoms_b).then(|| between_a.into_iter().zip(between_b).collect()))
    }

    fn split_at_atoms(&mut self, sum: GameId) -> Result<(Vec<GameId>, Vec<GameId>), Limit> {
        let parts = self.summands(&sum).to_vec();
        let atoms = parts.iter().copied().filter(|&part| self.is_opaque(part)).collect();
        let runs: Vec<&[GameId]> = parts.split(|&part| self.is_opaque(part)).collect();
        Ok((atoms, runs.into_iter().map(|run| self.sum(run)).collect::<Result<_, _>>()?))
    }
}
