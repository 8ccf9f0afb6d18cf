//! Walks over core terms that the kernel does not need.

use rustc_hash::FxHashMap;

use crate::graph::walk::{need, recurse};
use crate::trusted::game::{GameError, GameId, Games};
use crate::trusted::kernel::{self, Combinator, Judgment, Kernel, KernelError, Sequent, Term, TermId, Terms};

/// The subterms of a term that the kernel has accepted, each with its goal.
pub fn subgoals(kernel: &Kernel, (term, goal): Judgment, hypotheses: &[Sequent]) -> Result<Vec<Judgment>, GameError> {
    let (games, terms) = (kernel.games(), kernel.terms());
    let mut goals = Vec::new();
    let kind_of = |&subterm: &TermId| terms.contents(subterm).kind;
    match kernel::premises(games, terms.get(term), kind_of, goal, hypotheses, &mut goals) {
        Ok(()) => Ok(terms.get(term).subterms().iter().copied().zip(goals).collect()),
        Err(KernelError::Game(error)) => Err(error),
        Err(error) => unreachable!("the term has been checked, yet: {error:?}"),
    }
}

/// The same term with each named proof written out, and no sequent stated.
pub fn unstated(terms: &Terms, root: TermId) -> Result<TermId, GameError> {
    recurse(&mut FxHashMap::default(), root, |term, known| {
        let subterms = need!(known.all(terms.get(term).subterms().iter().copied()));
        match terms.get(term) {
            Term::Stated { .. } => Ok(Some(subterms[0])),
            node => terms.add(node.with_subterms(&subterms)).map(Some),
        }
    })
}

/// The terms on the way down `path`, from the root to the subterm at its end.
pub fn along(terms: &Terms, root: TermId, path: &[u32]) -> Vec<TermId> {
    let below = path.iter().scan(root, |term, &place| {
        *term = terms.get(*term).subterms()[place as usize];
        Some(*term)
    });
    std::iter::once(root).chain(below).collect()
}

/// `root`, with `new` in place of the one occurrence at the end of `path`.
pub fn replaced(terms: &Terms, root: TermId, path: &[u32], new: TermId) -> Result<TermId, GameError> {
    path.iter().zip(along(terms, root, path)).rev().try_fold(new, |below, (&place, parent)| {
        let mut subterms = terms.get(parent).subterms().to_vec();
        subterms[place as usize] = below;
        terms.add(terms.get(parent).with_subterms(&subterms))
    })
}

/// The paper's height: the occurrences of `σ`, `π` and dituples in a term, counted as a tree.
#[derive(Default)]
pub struct Heights(FxHashMap<TermId, u64>);

impl Heights {
    /// It is `u64::MAX` if it is that or more.
    pub fn of(&mut self, terms: &Terms, root: TermId) -> u64 {
        let Ok(height) = recurse(&mut self.0, root, |term, known| -> Result<_, std::convert::Infallible> {
            let node = terms.get(term);
            let own = u64::from(matches!(node, Term::Move { .. } | Term::Dituple { .. }));
            Ok(Some(need!(known.all(node.subterms().iter().copied())).into_iter().fold(own, u64::saturating_add)))
        });
        height
    }
}

/// Some strategies cut together from the left, if there are any.
pub fn compose(terms: &Terms, mut factors: impl Iterator<Item = Judgment>) -> Result<Option<Judgment>, GameError> {
    let Some(first) = factors.next() else { return Ok(None) };
    let cut = |(first, mut goal): Judgment, (second, next): Judgment| {
        (goal.kind, goal.target) = (goal.kind.max(next.kind), next.target);
        Ok((terms.add(Term::Cut { middle: next.source, halves: [first, second] })?, goal))
    };
    factors.try_fold(first, cut).map(Some)
}

/// Some strategies one after another, without the copycats.
pub fn in_sequence(terms: &Terms, factors: impl IntoIterator<Item = Judgment>) -> Result<TermId, GameError> {
    let factors = factors.into_iter().filter(|&(term, _)| term != TermId::IDENTITY);
    Ok(compose(terms, factors)?.map_or(TermId::IDENTITY, |(term, _)| term))
}

/// `f + g`. Two copycats become one, and a copycat on 0 is left out.
pub fn side_by_side(
    games: &Games,
    terms: &Terms,
    (f, first): Judgment,
    (g, second): Judgment,
) -> Result<Judgment, GameError> {
    let nothing = (TermId::IDENTITY, Sequent::arrow(GameId::ZERO, GameId::ZERO));
    if (f, first) == nothing {
        return Ok((g, second));
    } else if (g, second) == nothing {
        return Ok((f, first));
    }
    let sequent = Sequent {
        kind: first.kind.max(second.kind),
        source: games.sum(&[first.source, second.source])?,
        target: games.sum(&[first.target, second.target])?,
    };
    if [f, g] == [TermId::IDENTITY; 2] {
        return Ok((TermId::IDENTITY, sequent));
    }
    Ok((terms.add(Term::Combinator(Combinator::Sum([first, second]).into(), [f, g].into()))?, sequent))
}
