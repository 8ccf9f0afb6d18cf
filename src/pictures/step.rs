//! The derivation of a term on its way to normal form, with as much of it around the redex as a slide has room for.

use rustc_hash::FxHashMap;

use super::draw::{Picture, Scope, View};
use super::names::Names;
use crate::check::Named;
use crate::environment::Environment;
use crate::graph::walk::{need, recurse};
use crate::trusted::game::GameError;
use crate::trusted::kernel::{Judgment, KernelError, Term, TermId, Terms};

/// The columns and the lines that can be read on a slide.
const ROOM: [usize; 2] = [112, 20];

const MOST_NODES: usize = 120;

/// How many levels are drawn.
struct Detail {
    /// Between the root of the picture and the redex.
    below: usize,
    /// Of each premise beside that path, and of the redex itself.
    aside: usize,
    inside: usize,
}

/// Each is tried in turn, until one fits.
const DETAILS: [Detail; 6] = [
    Detail { below: 9, aside: 9, inside: 9 },
    Detail { below: 9, aside: 0, inside: 9 },
    Detail { below: 4, aside: 0, inside: 3 },
    Detail { below: 1, aside: 0, inside: 3 },
    Detail { below: 0, aside: 0, inside: 3 },
    Detail { below: 0, aside: 0, inside: 2 },
];

/// The part of a term that is about to be rewritten.
pub struct Focus<'a> {
    pub path: &'a [u32],
    /// Which of its operands the rule looks inside.
    pub opens: [bool; 2],
}

/// The picture, and whether it begins above the root of the term.
pub fn picture(
    env: &Environment,
    named: &Named,
    names: &Names,
    root: Judgment,
    focus: Option<Focus>,
) -> Result<(Picture, bool), KernelError> {
    let (kernel, terms) = (&*env.kernel, env.kernel.terms());
    let path = focus.as_ref().map_or(&[][..], |focus| focus.path);
    let judgments = names.along(kernel, root, path)?;
    let redex = match &focus {
        None => root.0,
        Some(Focus { opens, .. }) => {
            let redex = judgments[path.len()];
            let mut operands = Vec::new();
            for (place, operand) in names.below(kernel, redex)?.into_iter().enumerate() {
                let is_opened = opens.get(place) == Some(&true);
                operands.push(if is_opened {
                    names.folded_beneath(kernel, operand)?
                } else {
                    names.folded(kernel, operand)?
                });
            }
            terms.add(terms.get(redex.0).with_subterms(&operands))?
        }
    };
    let scope = Scope { view: View::Written, expand: false, cites: false, max_nodes: MOST_NODES, depth: MOST_NODES };
    let mut pruner = Pruner { terms, elided: names.entries.len() as u32, known: FxHashMap::default() };
    let mut draw = |detail: &Detail| -> Result<(Picture, bool), KernelError> {
        let start = path.len().saturating_sub(detail.below);
        let (base, end) = (judgments[start], pruner.pruned(redex, detail.inside)?);
        let term =
            names.folded_around(kernel, (base, &path[start..]), end, |term| pruner.pruned(term, detail.aside))?;
        let mut picture = Picture::of_judgment(env, (named.id, &named.proof), (term, base.1), &scope, Some(names))?;
        picture.highlight(focus.as_ref().map(|_| &path[start..]));
        // They name flags that a step does not have. The gaps are marked in the tree.
        picture.notices.clear();
        Ok((picture, start > 0))
    };
    let [detailed @ .., least] = &DETAILS;
    for detail in detailed {
        let drawn = draw(detail)?;
        let [columns, lines] = drawn.0.size(kernel.budget()).map_err(GameError::from)?;
        if columns <= ROOM[0] && lines <= ROOM[1] && drawn.0.nodes.len() < MOST_NODES {
            return Ok(drawn);
        }
    }
    draw(least)
}

struct Pruner<'a> {
    terms: &'a Terms,
    /// The hypothesis that stands for whatever is left out. No name has it.
    elided: u32,
    known: FxHashMap<(TermId, usize), TermId>,
}

impl Pruner<'_> {
    /// The first levels of a term. A leaf takes no more room than the mark for a gap, so it stays.
    fn pruned(&mut self, root: TermId, levels: usize) -> Result<TermId, GameError> {
        let (terms, index) = (self.terms, self.elided);
        recurse(&mut self.known, (root, levels), |(term, levels), known| {
            let node = terms.get(term);
            if levels == 0 && !node.subterms().is_empty() {
                return terms.add(Term::Hypothesis { index, kind: terms.contents(term).kind }).map(Some);
            }
            let subterms = need!(known.all(node.subterms().iter().map(|&below| (below, levels - 1))));
            terms.add(node.with_subterms(&subterms)).map(Some)
        })
    }
}

impl Picture {
    /// Highlights only the node at the end of a path, if there is one.
    fn highlight(&mut self, path: Option<&[u32]>) {
        let premise = |node: usize, &place: &u32| self.nodes[node].premises.get(place as usize).copied();
        let focus = path.and_then(|path| path.iter().try_fold(0, premise));
        let premises = focus.map(|focus| self.nodes[focus].premises.clone()).unwrap_or_default();
        for (number, node) in self.nodes.iter_mut().enumerate() {
            node.is_highlighted = Some(number) == focus;
            node.cut_end = node.cut_end.filter(|_| premises.contains(&number));
        }
    }
}
