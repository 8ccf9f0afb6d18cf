//! Reads a normal form out of the e-graph, turning each spelled-out copycat into `1`.
//!
//! That step needs the games: `[|]` is the copycat on 0, and it also proves `-1 -> 1`.

use rustc_hash::FxHashMap;

use super::graph::{Class, Graph};
use crate::budget::Limit;
use crate::game::Player;
use crate::kernel::{self, Fault, Kernel, Sequent, Term, TermId};
use crate::walk::{Entered, Fold};

pub type Extracted = FxHashMap<(Class, Sequent), TermId>;

pub struct Extraction<'a> {
    pub graph: &'a Graph,
    pub kernel: &'a mut Kernel,
    pub hypotheses: &'a [Sequent],
    pub memo: &'a mut Extracted,
    pub premises: Vec<Sequent>,
}

impl Fold for Extraction<'_> {
    type Key = (Class, Sequent);
    type Plan = ();
    type Value = TermId;
    /// The rule of the logic that fails, and its goal.
    type Error = (Fault, Sequent);

    fn enter(&mut self, key: Self::Key, children: &mut Vec<Self::Key>) -> Result<Entered<Self>, Self::Error> {
        let (node, goal) = (&*self.graph.node(key.0), key.1);
        if !matches!(node, Term::Identity | Term::Move { .. })
            && let Some(&term) = self.memo.get(&key)
        {
            return Ok(Entered::Done(term));
        }
        let kind_of = |&child: &Class| self.graph.kind(child);
        kernel::premises(&mut self.kernel.games, node, kind_of, goal, self.hypotheses, &mut self.premises)
            .map_err(|fault| (fault, goal))?;
        children.extend(node.subterms().iter().copied().zip(self.premises.iter().copied()));
        Ok(if matches!(node, Term::Identity) { Entered::Done(TermId::IDENTITY) } else { Entered::Descend(()) })
    }

    fn leave(&mut self, key: Self::Key, (): (), subterms: &[TermId]) -> Result<TermId, Self::Error> {
        let (node, goal) = (self.graph.node(key.0).with_subterms(subterms), key.1);
        let is_move = matches!(node, Term::Move { .. });
        let term = match is_copycat(self.kernel, &node, goal) {
            Ok(true) => Ok(TermId::IDENTITY),
            Ok(false) => self.kernel.terms.add(node),
            Err(limit) => Err(limit),
        };
        let term = term.map_err(|limit| (limit.into(), goal))?;
        if !is_move {
            self.memo.insert(key, term);
        }
        Ok(term)
    }
}

/// Whether a valid node is `[σ₁·1, σ₂·1, … | π₁·1, π₂·1, …]` between games with no further options.
/// Its replies then show that the two games are the same form.
fn is_copycat(kernel: &mut Kernel, node: &Term, goal: Sequent) -> Result<bool, Limit> {
    let Term::Dituple { split, replies } = node else { return Ok(false) };
    let (left, right) = replies.split_at(*split as usize);
    let copies = |owner: Player, side: &[TermId]| {
        let copy = |index| Term::Move { owner, index, body: TermId::IDENTITY };
        (0..).zip(side).all(|(index, &reply)| *kernel.terms.get(reply) == copy(index))
    };
    Ok(copies(Player::Left, left)
        && copies(Player::Right, right)
        && kernel.games.option_counts(goal.source)? == kernel.games.option_counts(goal.target)?)
}
