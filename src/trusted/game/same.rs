//! Whether two games are the same form: the same options, in the same order, all the way down,
//! and the same winner on each infinite path. docs/soundness.md says why the test for loopy games is right.

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::error::GameError;
use super::{Form, GameId, Games, Mark, Player};
use crate::trusted::budget::Resource;
use crate::trusted::cycles::{Edge, find_cycle};

type Pair = (GameId, GameId);

/// The pairs that have been compared, with the smaller id first.
pub(super) type Comparisons = FxHashMap<Pair, bool>;

/// A pair that is the same form exactly when the pairs in `rest` are.
struct Pending {
    pair: Pair,
    rest: std::vec::IntoIter<Pair>,
}

fn ordered((a, b): Pair) -> Pair {
    (a.min(b), a.max(b))
}

/// Whether some cycle of moves is won by Left in one game and not in the other, with unlabelled loops read as wins
/// for `reading`. Each move has the marks of the two positions that it enters.
fn winners_differ(pairs: usize, moves: &[(u32, u32, [Mark; 2])], reading: Player) -> bool {
    let edge = |&(from, to, marks): &(u32, u32, [Mark; 2])| Edge {
        from,
        to,
        priorities: marks.map(|mark| mark.priority(reading)),
    };
    let edges: Vec<Edge> = moves.iter().map(edge).collect();
    let left_wins = |priority| Mark::winner(priority) == Some(Player::Left);
    let left_does_not = |priority| Mark::winner(priority) != Some(Player::Left);
    find_cycle(pairs, &edges, [left_wins, left_does_not]).is_some()
        || find_cycle(pairs, &edges, [left_does_not, left_wins]).is_some()
}

impl Games {
    #[inline]
    pub fn same(&self, a: GameId, b: GameId) -> Result<bool, GameError> {
        Ok(a == b || self.match_part_by_part(a, b)? || self.compare((a, b))?)
    }

    /// Enough to make two sums the same form, and far cheaper than playing them out.
    fn match_part_by_part(&self, a: GameId, b: GameId) -> Result<bool, GameError> {
        if self.summands(&a).len().max(self.summands(&b).len()) < 2 {
            return Ok(false);
        }
        let (first, second) = (self.summands(&a).to_vec(), self.summands(&b).to_vec());
        self.budget().spend_on_list(Resource::Steps, (first.len() + second.len()) as u64)?;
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

    /// Walks the two trees side by side, depth first.
    fn compare(&self, root: Pair) -> Result<bool, GameError> {
        if self.has_loops(root.0) || self.has_loops(root.1) {
            return self.compare_loopy(root);
        }
        let mut path: Vec<Pending> = Vec::new();
        let mut next = Some(root);
        loop {
            if let Some(pair) = next {
                self.budget().spend(Resource::Steps, 1)?;
                let known = self.known(pair);
                let rest = if known.is_none() { self.pairs_beneath(pair)? } else { None };
                if let Some(rest) = rest {
                    path.push(Pending { pair, rest: rest.into_iter() });
                } else if known != Some(true) {
                    for above in &path {
                        self.remember(above.pair, false);
                    }
                    return Ok(false);
                }
            }
            let Some(top) = path.last_mut() else { return Ok(true) };
            next = top.rest.next();
            if next.is_none() {
                self.remember(top.pair, true);
                path.pop();
            }
        }
    }

    /// The two must unfold to one tree, and each infinite path must have one winner in both, under both readings.
    fn compare_loopy(&self, root: Pair) -> Result<bool, GameError> {
        // Each pair of positions that the same moves lead to, with the place of the pair that first led to it.
        let mut pairs: IndexMap<Pair, usize, FxBuildHasher> = [(root, 0)].into_iter().collect();
        let mut moves = Vec::new();
        let mut next = 0;
        while let Some((&pair, _)) = pairs.get_index(next) {
            self.budget().spend(Resource::Steps, 1)?;
            let is_short = !self.has_loops(pair.0) && !self.has_loops(pair.1);
            let known = if is_short { Some(self.same(pair.0, pair.1)?) } else { self.known(pair) };
            let beneath = match known {
                Some(true) => Some(Vec::new()),
                Some(false) => None,
                None => self.pairs_beneath(pair)?,
            };
            let Some(beneath) = beneath else {
                // This pair differs, and so does each on the way to it.
                while next > 0 {
                    let (&pair, &parent) = pairs.get_index(next).expect("a parent is an earlier pair");
                    self.remember(pair, false);
                    next = parent;
                }
                self.remember(root, false);
                return Ok(false);
            };
            for below in beneath {
                let entry = pairs.entry(below);
                moves.push((next as u32, entry.index() as u32, [self.mark(below.0), self.mark(below.1)]));
                entry.or_insert(next);
            }
            next += 1;
        }
        if Player::BOTH.into_iter().any(|reading| winners_differ(pairs.len(), &moves, reading)) {
            self.remember(root, false);
            return Ok(false);
        }
        for &pair in pairs.keys() {
            self.remember(pair, true);
        }
        Ok(true)
    }

    fn remember(&self, pair: Pair, is_same: bool) {
        self.comparisons.borrow_mut().insert(ordered(pair), is_same);
    }

    fn known(&self, (a, b): Pair) -> Option<bool> {
        if a == b || self.is_plain(a) && self.is_plain(b) {
            return Some(a == b);
        }
        let compared = self.comparisons.borrow().get(&ordered((a, b))).copied();
        compared.or_else(|| self.have_same_parts(a, b).then_some(true))
    }

    /// Whether these are two sums whose parts are already known to match.
    fn have_same_parts(&self, a: GameId, b: GameId) -> bool {
        let (Form::Sum(first), Form::Sum(second)) = (self.form(a), self.form(b)) else { return false };
        first.len() == second.len() && first.iter().zip(second).all(|(&a, &b)| self.known((a, b)) == Some(true))
    }

    /// The smaller pairs that decide this one, or `None` if it differs at the top.
    fn pairs_beneath(&self, (a, b): Pair) -> Result<Option<Vec<Pair>>, GameError> {
        if self.is_opaque(a) || self.is_opaque(b) {
            return self.pairs_beneath_formal(a, b);
        }
        if self.option_counts(a)? != self.option_counts(b)? {
            return Ok(None);
        }
        let mut pairs = Vec::new();
        for player in Player::BOTH {
            pairs.extend(self.options(a, player)?.iter().copied().zip(self.options(b, player)?.iter().copied()));
        }
        self.budget().spend_on_list(Resource::Steps, pairs.len() as u64)?;
        Ok(Some(pairs))
    }

    /// Formal sums match when their atoms do, in order, and so do the known games between them.
    fn pairs_beneath_formal(&self, a: GameId, b: GameId) -> Result<Option<Vec<Pair>>, GameError> {
        let is_sum = |game| matches!(self.form(game), Form::Sum(_));
        if !(is_sum(a) && is_sum(b)) {
            return Ok(None);
        }
        let ((atoms_a, between_a), (atoms_b, between_b)) = (self.split_at_atoms(a)?, self.split_at_atoms(b)?);
        Ok((atoms_a == atoms_b).then(|| between_a.into_iter().zip(between_b).collect()))
    }

    fn split_at_atoms(&self, sum: GameId) -> Result<(Vec<GameId>, Vec<GameId>), GameError> {
        let parts = self.summands(&sum).to_vec();
        let atoms = parts.iter().copied().filter(|&part| self.is_opaque(part)).collect();
        let runs: Vec<&[GameId]> = parts.split(|&part| self.is_opaque(part)).collect();
        Ok((atoms, runs.into_iter().map(|run| self.sum(run)).collect::<Result<_, _>>()?))
    }
}
