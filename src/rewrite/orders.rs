//! Every term that the rules reach from one, in any order.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::normalizer::RewriteError;
use super::rule_set::RuleSet;
use super::step::{Law, Order, Stepper, contract};
use crate::strategy::terms::replaced;
use crate::trusted::budget::Resource;
use crate::trusted::kernel::{Judgment, Kernel, Sequent, TermId};

pub struct Orders {
    /// Breadth first, from the term itself.
    pub terms: IndexSet<TermId, FxBuildHasher>,
    /// From a term to a term, in the order of the first.
    pub rewrites: Vec<(usize, usize, Law)>,
    /// False if more terms can be reached than were asked for.
    pub is_whole: bool,
}

impl Orders {
    /// The term must be accepted by the kernel, state no sequent, and not be circular. Each other term is checked.
    pub fn new(
        kernel: &Kernel,
        rules: &RuleSet,
        (root, goal): Judgment,
        hypotheses: &[Sequent],
        most: usize,
    ) -> Result<Orders, RewriteError> {
        let mut orders = Orders { terms: IndexSet::from_iter([root]), rewrites: Vec::new(), is_whole: false };
        let (mut stepper, mut from) = (Stepper::new(hypotheses.to_vec()), 0);
        while let Some(&term) = orders.terms.get_index(from) {
            let first = orders.rewrites.len();
            for number in 0..stepper.count(kernel, rules, (term, goal))? {
                let Some(redex) = stepper.nth(kernel, rules, (term, goal), (Order::OuterFirst, number))? else { break };
                kernel.budget().spend(Resource::Steps, 1 + redex.path.len() as u64)?;
                let result = match redex.law {
                    Law::Rule(rule) => contract(kernel, rules, rule, redex.term)?.result,
                    _ => TermId::IDENTITY,
                };
                let after = replaced(kernel.terms(), term, &redex.path, result)?;
                if orders.terms.len() >= most && !orders.terms.contains(&after) {
                    return Ok(orders);
                }
                kernel.check(after, goal, hypotheses)?;
                let rewrite = (from, orders.terms.insert_full(after).0, redex.law);
                if !orders.rewrites[first..].contains(&rewrite) {
                    orders.rewrites.push(rewrite);
                }
            }
            from += 1;
        }
        Ok(Orders { is_whole: true, ..orders })
    }

    /// The ways from the first term to one without a redex, up to `u64::MAX`. A way that comes round again is not counted.
    pub fn count(&self) -> u64 {
        let (mut ways, mut waiting) = (vec![0u64; self.terms.len()], vec![0; self.terms.len()]);
        self.rewrites.iter().for_each(|&(_, to, _)| waiting[to] += 1);
        let (mut ready, mut total) = (Vec::from_iter((waiting[0] == 0).then_some(0)), 0u64);
        ways[0] = 1;
        while let Some(term) = ready.pop() {
            let start = self.rewrites.partition_point(|rewrite| rewrite.0 < term);
            let own = &self.rewrites[start..self.rewrites.partition_point(|rewrite| rewrite.0 <= term)];
            if own.is_empty() {
                total = total.saturating_add(ways[term]);
            }
            for &(_, to, _) in own {
                ways[to] = ways[to].saturating_add(ways[term]);
                waiting[to] -= 1;
                if waiting[to] == 0 {
                    ready.push(to);
                }
            }
        }
        total
    }
}
