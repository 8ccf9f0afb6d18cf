//! Recursion on the heap, for graphs as deep as the input.

use std::hash::Hash;

use rustc_hash::FxHashMap;

/// The results that one step of a recursion may ask for.
pub struct Known<'a, K, V> {
    memo: &'a FxHashMap<K, V>,
    pending: &'a mut Vec<K>,
}

impl<K: Copy + Eq + Hash, V: Copy> Known<'_, K, V> {
    /// The result for `key`. If it is not known yet it is scheduled, and the step must give up.
    pub fn get(&mut self, key: K) -> Option<V> {
        let value = self.memo.get(&key).copied();
        if value.is_none() {
            self.pending.push(key);
        }
        value
    }

    /// The results for all of `keys`, scheduling the missing ones together, first to last.
    pub fn all(&mut self, keys: impl IntoIterator<Item = K>) -> Option<Vec<V>> {
        let scheduled = self.pending.len();
        let values: Vec<V> = keys.into_iter().filter_map(|key| self.get(key)).collect();
        self.pending[scheduled..].reverse();
        (self.pending.len() == scheduled).then_some(values)
    }
}

/// Takes a result from [`Known`], or leaves the step to be run again once it is there.
macro_rules! need {
    ($result:expr) => {
        match $result {
            Some(value) => value,
            None => return Ok(None),
        }
    };
}
pub(crate) use need;

/// Computes `root` by running `step`, which is run again on a key after all that it asked for.
/// The recursion must be well founded, or `step` must spend a budget.
pub fn recurse<K: Copy + Eq + Hash, V: Copy, E>(
    memo: &mut FxHashMap<K, V>,
    root: K,
    mut step: impl FnMut(K, &mut Known<K, V>) -> Result<Option<V>, E>,
) -> Result<V, E> {
    if let Some(&value) = memo.get(&root) {
        return Ok(value);
    }
    let mut pending = vec![root];
    while let Some(&key) = pending.last() {
        let height = pending.len() - 1;
        if !memo.contains_key(&key) {
            let Some(value) = step(key, &mut Known { memo, pending: &mut pending })? else {
                continue;
            };
            memo.insert(key, value);
        }
        pending.truncate(height);
    }
    Ok(memo[&root])
}

/// A depth-first computation whose children are known on the way down. It keeps its own memo.
pub trait Fold {
    type Key: Copy;
    /// What `enter` hands to `leave`.
    type Plan;
    type Value: Copy;
    type Error;

    /// Gives the value at once, or pushes the children that it is made from.
    fn enter(&mut self, key: Self::Key, children: &mut Vec<Self::Key>) -> Result<Entered<Self>, Self::Error>;

    fn leave(&mut self, key: Self::Key, plan: Self::Plan, values: &[Self::Value]) -> Result<Self::Value, Self::Error>;

    fn fold(&mut self, root: Self::Key) -> Result<Self::Value, Self::Error> {
        // Each open key, with the heights of the two stacks beneath its children.
        let (mut open, mut keys, mut values) = (Vec::with_capacity(8), Vec::with_capacity(24), Vec::with_capacity(24));
        keys.push(root);
        while let Some(key) = keys.pop() {
            let height = keys.len();
            match self.enter(key, &mut keys)? {
                Entered::Done(value) => values.push(value),
                Entered::Descend(plan) => open.push((key, plan, height, values.len())),
            }
            keys[height..].reverse();
            while let Some((key, plan, _, first)) = open.pop_if(|(_, _, height, _)| *height == keys.len()) {
                let value = self.leave(key, plan, &values[first..])?;
                values.truncate(first);
                values.push(value);
            }
        }
        Ok(values[0])
    }
}

pub enum Entered<F: Fold + ?Sized> {
    Done(F::Value),
    Descend(F::Plan),
}

/// Runs one level of a plain recursion, on a new segment of stack if this one is nearly used up.
/// It is for searches that stop at the first answer, which the two schemes above make awkward.
#[inline]
pub fn deeper<T>(level: impl FnOnce() -> T) -> T {
    stacker::maybe_grow(128 << 10, 4 << 20, level)
}

/// A memo by node and context, for densely numbered nodes that are mostly met in one context.
pub struct NodeMemo<C, V> {
    first: Vec<Option<(C, V)>>,
    others: FxHashMap<(usize, C), V>,
}

impl<C, V> Default for NodeMemo<C, V> {
    fn default() -> Self {
        NodeMemo { first: Vec::new(), others: FxHashMap::default() }
    }
}

impl<C: Copy + Eq + Hash, V: Copy> NodeMemo<C, V> {
    #[inline]
    pub fn get(&self, node: usize, context: C) -> Option<V> {
        let (first, value) = (*self.first.get(node)?)?;
        if first == context { Some(value) } else { self.others.get(&(node, context)).copied() }
    }

    pub fn insert(&mut self, node: usize, context: C, value: V) {
        self.first.resize(self.first.len().max(node + 1), None);
        if self.first[node].get_or_insert((context, value)).0 != context {
            self.others.insert((node, context), value);
        }
    }
}
