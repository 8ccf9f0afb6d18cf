//! The e-graph in which the rules have been applied to one term in every order, to be looked at.

use egg::{Id, Language};
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::graph::{Graph, Stop};
use super::laws::Laws;
use super::saturation::{Using, classes, saturate};
use crate::rewrite::{Operator, RewriteError, RuleSet};
use crate::trusted::kernel::{Judgment, Kernel, Term, TermId};

pub struct Saturated {
    /// Breadth first, from the class of the term itself.
    pub classes: Vec<SaturatedClass>,
    /// Whether that class holds each of the terms that were asked about.
    pub holds_all: bool,
}

pub struct SaturatedClass {
    /// One of its terms.
    pub judgment: Judgment,
    /// Its e-nodes over the places of classes, each with the law that rewrites it. Those that none rewrites come first.
    pub nodes: Vec<(Term<usize>, Option<String>)>,
}

/// The term has no hypothesis and is not circular. There is no result if the e-graph outgrows the limit on saturation.
pub fn saturated(
    kernel: &Kernel,
    rules: &RuleSet,
    judgment: Judgment,
    others: impl Iterator<Item = TermId>,
) -> Result<Option<Saturated>, RewriteError> {
    let mut graph = Graph::new(Laws { kernel, rules, axioms: &[], representatives: Default::default() });
    let grown = graph.add(judgment).and_then(|root| saturate(&mut graph, Using::Rules, None).map(|_| root));
    let root = match grown {
        Ok(root) => graph.egraph.find(root),
        Err(Stop::Full) => return Ok(None),
        Err(Stop::Failed(error)) => return Err(error),
    };
    let mut holds_all = true;
    for term in others {
        let judgment = graph.laws.represent((term, judgment.1))?;
        holds_all &= graph.class_of(judgment)? == Some(root);
    }
    let members = classes(&graph);
    let is_operator = |id: Id| Operator::of(&graph.egraph.id_to_node(id).node).is_some();
    // A rule matches an e-node by what its operands' classes come to.
    let simplest = |id: Id| members[&graph.egraph.find(id)].iter().copied().min_by_key(|&member| is_operator(member));
    let (mut order, mut classes) = (IndexSet::<Id, FxBuildHasher>::from_iter([root]), Vec::new());
    while let Some(&class) = order.get_index(classes.len()) {
        let has_copycat = members[&class].iter().any(|&id| graph.egraph.id_to_node(id).node == Term::Identity);
        let mut nodes = Vec::new();
        for &id in &members[&class] {
            let typed = graph.egraph.id_to_node(id);
            let operands = typed.children().iter().filter_map(|&child| simplest(child));
            let operands: Vec<TermId> = operands.map(|operand| graph.judgments[usize::from(operand)].0).collect();
            let rule = match rules.find_written(kernel.games(), &typed.node.with_subterms(&operands), kernel.terms()) {
                Some(rule) => Some(rules.rules[rule].name.clone()),
                None => (has_copycat && matches!(typed.node, Term::Dituple { .. })).then(|| "copycat".to_owned()),
            };
            let children: Vec<usize> =
                typed.children().iter().map(|&child| order.insert_full(graph.egraph.find(child)).0).collect();
            nodes.push((typed.node.with_subterms(&children), rule));
        }
        nodes.sort_by_key(|(_, rule)| rule.is_some());
        classes.push(SaturatedClass { judgment: graph.judgments[usize::from(members[&class][0])], nodes });
    }
    Ok(Some(Saturated { classes, holds_all }))
}
