//! The preorder on some objects of a category, as its Hasse diagram needs it.

use super::category::{Category, Refusal};

pub struct Order {
    /// `[lower, upper]`, with nothing strictly between.
    pub covers: Vec<[usize; 2]>,
    /// An object, and the first earlier one with arrows both to it and from it.
    pub equivalent: Vec<[usize; 2]>,
}

impl Order {
    pub fn of<C: Category + ?Sized>(category: &C, objects: &[C::Object]) -> Result<Order, Refusal> {
        let row = |a| objects.iter().map(|b| category.has_arrow(a, b)).collect::<Result<Vec<_>, _>>();
        let at_most = objects.iter().map(row).collect::<Result<Vec<_>, _>>()?;
        let is_below = |a: usize, b: usize| at_most[a][b] && !at_most[b][a];
        // The more objects lie above one, the lower it is.
        let mut rising: Vec<usize> = (0..objects.len()).collect();
        rising.sort_by_cached_key(|&a| std::cmp::Reverse(at_most[a].iter().filter(|&&holds| holds).count()));

        let mut order = Order { covers: Vec::new(), equivalent: Vec::new() };
        for (a, above) in at_most.iter().enumerate() {
            order.equivalent.extend((0..a).find(|&b| above[b] && at_most[b][a]).map(|b| [a, b]));
            let mut least = Vec::new();
            for &b in &rising {
                if is_below(a, b) && !least.iter().any(|&between| is_below(between, b)) {
                    least.push(b);
                }
            }
            least.sort_unstable();
            order.covers.extend(least.into_iter().map(|b| [a, b]));
        }
        Ok(order)
    }
}
