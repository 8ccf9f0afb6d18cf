//! Reads a normal form out of the e-graph, turning each spelled-out copycat into `1`.
//!
//! That step needs the games: `[|]` is the copycat on 0, and it also proves `-1 -> 1`.

use super::graph::{Class, Graph};
use super::interpret::Store;
use crate::graph::walk::{Entered, Fold, NodeMemo};
use crate::trusted::game::{GameError, Player};
use crate::trusted::kernel::{self, Kernel, KernelError, Sequent, Term, TermId, rules};

pub type Extracted = NodeMemo<Sequent, TermId>;

pub struct Extraction<'a> {
    pub graph: &'a Graph,
    pub kernel: &'a Kernel,
    pub hypotheses: &'a [Sequent],
    pub memo: &'a mut Extracted,
    pub premises: Vec<Sequent>,
}

impl Fold for Extraction<'_> {
    type Key = (Class, Sequent);
    type Plan = ();
    type Value = TermId;
    /// The rule of the logic that fails, and its goal.
    type Error = (KernelError, Sequent);

    fn enter(&mut self, key: Self::Key, children: &mut Vec<Self::Key>) -> Result<Entered<Self>, Self::Error> {
        let (class, goal) = key;
        // Most nodes are moves to a strategy that has been read out already.
        if let Some((owner, index, body)) = self.graph.as_move(class) {
            let after = rules::first_move(self.kernel.games(), owner, index, goal).map_err(|error| (error, goal))?;
            if let Some(body) = self.known(body, after) {
                let term = self.kernel.terms().add(Term::Move { owner, index, body });
                return term.map(Entered::Done).map_err(|limit| (limit.into(), goal));
            }
            children.push((body, after));
            return Ok(Entered::Descend(()));
        } else if let Some(term) = self.known(class, goal) {
            return Ok(Entered::Done(term));
        }
        let (node, kind_of) = (&*self.graph.node(class), |&child: &Class| self.graph.kind(child));
        kernel::premises(self.kernel.games(), node, kind_of, goal, self.hypotheses, &mut self.premises)
            .map_err(|error| (error, goal))?;
        children.extend(node.subterms().iter().copied().zip(self.premises.iter().copied()));
        Ok(Entered::Descend(()))
    }

    fn leave(&mut self, (class, goal): Self::Key, (): (), subterms: &[TermId]) -> Result<TermId, Self::Error> {
        let node = self.graph.node(class).with_subterms(subterms);
        let term = match is_copycat(self.kernel, &node, goal) {
            Ok(true) => Ok(TermId::IDENTITY),
            Ok(false) => self.kernel.terms().add(node),
            Err(limit) => Err(limit),
        };
        let term = term.map_err(|limit| (limit.into(), goal))?;
        if let Some(number) = class.number() {
            self.memo.insert(number, goal, term);
        }
        Ok(term)
    }
}

impl Extraction<'_> {
    #[inline]
    fn known(&self, class: Class, goal: Sequent) -> Option<TermId> {
        self.memo.get(class.number()?, goal)
    }
}

/// Whether a valid node is `[σ₁·1, σ₂·1, … | π₁·1, π₂·1, …]` between games with no further options.
/// Its replies then show that the two games are the same form.
pub fn is_copycat(kernel: &Kernel, node: &Term, goal: Sequent) -> Result<bool, GameError> {
    let Term::Dituple { split, replies } = node else { return Ok(false) };
    let (left, right) = replies.split_at(*split as usize);
    let copies = |owner: Player, side: &[TermId]| {
        let copy = |index| Term::Move { owner, index, body: TermId::IDENTITY };
        (0..).zip(side).all(|(index, &reply)| *kernel.terms().get(reply) == copy(index))
    };
    Ok(copies(Player::Left, left)
        && copies(Player::Right, right)
        && kernel.games().option_counts(goal.source)? == kernel.games().option_counts(goal.target)?)
}
