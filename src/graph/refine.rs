//! Finds the nodes of a graph that unfold to the same tree.

use std::hash::Hash;

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::trusted::budget::{Budget, Resource};
use crate::trusted::cycles::Successors;
use crate::trusted::game::GameError;

/// A class for each node: two share one exactly when their labels agree, and so do their children's classes, in order.
pub fn unfoldings<'a, L: Hash + Eq>(
    labels: impl Iterator<Item = L>,
    children: impl Fn(usize) -> &'a [u32],
    budget: &Budget,
) -> Result<Vec<u32>, GameError> {
    let (mut numbers, mut sizes) = (FxHashMap::default(), Vec::new());
    let number = |label| {
        let next = numbers.len();
        let class = *numbers.entry(label).or_insert(next);
        sizes.resize(numbers.len(), 0);
        sizes[class] += 1;
        class as u32
    };
    let mut classes: Vec<u32> = labels.map(number).collect();
    let edges = (0..classes.len()).flat_map(|node| children(node).iter().map(move |&child| (child, node as u32)));
    let (parents, mut stale): (_, Vec<u32>) =
        (Successors::new(classes.len(), edges), (0..classes.len() as u32).collect());
    // A node whose child has got a new class differs from those of its class whose children have not.
    while !stale.is_empty() {
        budget.spend(Resource::Steps, stale.len() as u64)?;
        let mut groups = IndexMap::<(u32, Vec<u32>), Vec<u32>, FxBuildHasher>::default();
        for node in stale.drain(..) {
            let below = children(node as usize).iter().map(|&child| classes[child as usize]).collect();
            groups.entry((classes[node as usize], below)).or_default().push(node);
        }
        // The largest group goes last, so that it keeps the class if nothing else is left in it.
        groups.sort_by(|_, first, _, second| first.len().cmp(&second.len()));
        for ((class, _), members) in groups {
            if sizes[class as usize] > members.len() {
                sizes[class as usize] -= members.len();
                members.iter().for_each(|&node| classes[node as usize] = sizes.len() as u32);
                sizes.push(members.len());
                stale.extend(members.iter().flat_map(|&node| parents.of(node as usize)));
            }
        }
        stale.sort_unstable();
        stale.dedup();
    }
    Ok(classes)
}
