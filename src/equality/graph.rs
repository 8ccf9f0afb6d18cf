//! An e-graph of typed terms that records why it merges them.
//!
//! Each of egg's ids stands for one concrete term, and each union for one law applied to one such term.

use std::mem::{Discriminant, discriminant};

use egg::{EGraph, Explanation, Id, Language};
use rustc_hash::FxHashMap;

use super::laws::Laws;
use crate::graph::walk::{need, recurse};
use crate::rewrite::{Law, RewriteError};
use crate::strategy::terms::subgoals;
use crate::trusted::budget::Limit;
use crate::trusted::game::GameError;
use crate::trusted::kernel::{Judgment, Sequent, Term, TermId};

/// Shortening an explanation takes quadratic time at worst.
const MOST_NODES_SHORTENED: usize = 5_000;

#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Typed {
    pub node: Term<Id>,
    /// Without it, `[|]` would be the copycat wherever it stood.
    pub goal: Sequent,
}

impl Language for Typed {
    type Discriminant = Discriminant<Term<Id>>;

    fn discriminant(&self) -> Self::Discriminant {
        discriminant(&self.node)
    }

    fn matches(&self, other: &Typed) -> bool {
        let childless = |typed: &Typed| typed.clone().map_children(|_| Id::default());
        childless(self) == childless(other)
    }

    fn children(&self) -> &[Id] {
        self.node.subterms()
    }

    fn children_mut(&mut self) -> &mut [Id] {
        match &mut self.node {
            Term::Move { body, .. } | Term::Stated { body, .. } => std::slice::from_mut(body),
            Term::Dituple { replies: children, .. } | Term::Combinator(_, children) => children,
            Term::Cut { halves, .. } => halves,
            _ => &mut [],
        }
    }
}

pub enum Stop {
    /// The e-graph has had its share of work.
    Full,
    Failed(RewriteError),
}

impl From<RewriteError> for Stop {
    fn from(failure: RewriteError) -> Stop {
        Stop::Failed(failure)
    }
}

impl From<Limit> for Stop {
    fn from(limit: Limit) -> Stop {
        GameError::from(limit).into()
    }
}

impl From<GameError> for Stop {
    fn from(error: GameError) -> Stop {
        Stop::Failed(error.into())
    }
}

pub struct Graph<'a> {
    pub laws: Laws<'a>,
    /// The laws that unions are for. A union's reason is a place here.
    pub reasons: Vec<Law>,
    pub egraph: EGraph<Typed, ()>,
    /// What each id stands for, in representatives.
    pub judgments: Vec<Judgment>,
    ids: FxHashMap<Judgment, Id>,
    normal: FxHashMap<Id, Id>,
}

impl<'a> Graph<'a> {
    pub fn new(laws: Laws<'a>) -> Self {
        let egraph = EGraph::default().with_explanations_enabled();
        Graph {
            laws,
            reasons: Vec::new(),
            egraph,
            judgments: Vec::new(),
            ids: FxHashMap::default(),
            normal: FxHashMap::default(),
        }
    }

    pub fn size(&self) -> usize {
        self.judgments.len()
    }

    /// Adds a valid judgment.
    pub fn add(&mut self, judgment: Judgment) -> Result<Id, Stop> {
        let (most, root) = (self.laws.kernel.budget().saturation, self.laws.represent(judgment)?);
        let Graph { laws, egraph, judgments, ids, .. } = self;
        recurse(ids, root, |judgment @ (term, goal), known| {
            let children = need!(known.all(Self::children(laws, judgment)?));
            if judgments.len() as u64 >= most {
                return Err(Stop::Full);
            }
            let id =
                egraph.add_uncanonical(Typed { node: laws.kernel.terms().get(term).with_subterms(&children), goal });
            assert_eq!(usize::from(id), judgments.len(), "with explanations, each new term gets a new id");
            judgments.push(judgment);
            Ok(Some(id))
        })
    }

    fn children(laws: &mut Laws, judgment: Judgment) -> Result<Vec<Judgment>, RewriteError> {
        subgoals(laws.kernel, judgment, &[])?.into_iter().map(|below| laws.represent(below)).collect()
    }

    /// The class that a judgment is in already. All but a few of its nodes must have been added.
    pub fn class_of(&mut self, judgment @ (term, goal): Judgment) -> Result<Option<Id>, RewriteError> {
        if let Some(&id) = self.ids.get(&judgment) {
            return Ok(Some(self.egraph.find(id)));
        }
        let mut children = Vec::new();
        for below in Self::children(&mut self.laws, judgment)? {
            children.push(need!(self.class_of(below)?));
        }
        Ok(self.egraph.lookup(Typed { node: self.laws.kernel.terms().get(term).with_subterms(&children), goal }))
    }

    pub fn merge(&mut self, from: Judgment, to: TermId, law: Law) -> Result<Id, Stop> {
        let (from, to) = (self.add(from)?, self.add((to, from.1))?);
        let reason = self.reasons.iter().position(|&known| known == law).unwrap_or_else(|| {
            self.reasons.push(law);
            self.reasons.len() - 1
        });
        self.egraph.union_trusted(from, to, reason.to_string());
        Ok(to)
    }

    /// Adds both sides of each axiom, merged, with their normal forms.
    pub fn assume_axioms(&mut self) -> Result<(), Stop> {
        for (place, axiom) in self.laws.axioms.iter().enumerate() {
            let first = self.laws.represent((axiom.sides[0], axiom.sequent))?;
            self.merge(first, axiom.sides[1], Law::Axiom(place))?;
            for side in axiom.sides {
                self.normalize((side, axiom.sequent))?;
            }
        }
        Ok(())
    }

    pub fn with_operands(&mut self, id: Id, operands: &[Id]) -> Result<Judgment, GameError> {
        let (term, goal) = self.judgments[usize::from(id)];
        let subterms: Vec<TermId> = operands.iter().map(|&operand| self.judgments[usize::from(operand)].0).collect();
        let terms = self.laws.kernel.terms();
        Ok((terms.add(terms.get(term).with_subterms(&subterms))?, goal))
    }

    /// Adds a valid judgment with each term on one way to its normal form, which takes no search. Gives its id.
    pub fn normalize(&mut self, judgment: Judgment) -> Result<Id, Stop> {
        let (root, mut normal) = (self.add(judgment)?, std::mem::take(&mut self.normal));
        let result = recurse(&mut normal, root, |id, known| {
            let operands = need!(known.all(self.egraph.id_to_node(id).children().iter().copied()));
            let judgment = self.with_operands(id, &operands)?;
            let (inner, Laws { kernel, rules, .. }) = (self.add(judgment)?, &self.laws);
            if inner != id {
                return Ok(known.get(inner));
            }
            let rule = rules.find(kernel.games(), kernel.terms().get(judgment.0), kernel.terms());
            let law = rule.map_or(Law::Copycat, Law::Rule);
            let Some(result) = self.laws.apply(law, judgment)? else { return Ok::<_, Stop>(Some(id)) };
            Ok(known.get(self.merge(judgment, result, law)?))
        });
        self.normal = normal;
        result.map(|_| root)
    }

    pub fn are_merged(&mut self, [first, second]: [Id; 2]) -> bool {
        self.egraph.rebuild();
        self.egraph.find(first) == self.egraph.find(second)
    }

    /// egg's reasons for merging two ids. It recurses as deep as the e-graph is large.
    pub fn explain(&mut self, [first, second]: [Id; 2]) -> Explanation<Typed> {
        if self.size() > MOST_NODES_SHORTENED {
            self.egraph = std::mem::take(&mut self.egraph).without_explanation_length_optimization();
        }
        self.egraph.explain_id_equivalence(first, second)
    }
}
