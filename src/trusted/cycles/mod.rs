//! Cycles in finite graphs.

use std::collections::VecDeque;

/// For each node, the number of its strongly connected component. An edge never leads to a higher number.
pub fn components(nodes: usize, edges: impl Iterator<Item = (u32, u32)>) -> Vec<u32> {
    const NONE: u32 = u32::MAX;
    /// A node on the path of the depth-first search.
    struct Visit<'a> {
        node: usize,
        place_on_stack: usize,
        unread_edges: &'a [u32],
    }
    // Tarjan's algorithm. `stack` has the nodes that are seen and in no component yet, and `lowest` the earliest place
    // on it that each can reach.
    let successors = Successors::new(nodes, edges);
    let mut component = vec![NONE; nodes];
    let mut lowest = vec![NONE; nodes];
    let mut stack = Vec::new();
    let mut path = Vec::new();
    let mut count = 0;
    for root in 0..nodes {
        let mut entering = if lowest[root] == NONE { Some(root) } else { None };
        loop {
            if let Some(node) = entering.take() {
                lowest[node] = stack.len() as u32;
                path.push(Visit { node, place_on_stack: stack.len(), unread_edges: successors.of(node) });
                stack.push(node);
            }
            let Some(visit) = path.last_mut() else { break };
            match visit.unread_edges.first().map(|&to| to as usize) {
                // The edge stays unread, and is looked at again on the way back.
                Some(to) if lowest[to] == NONE => entering = Some(to),
                Some(to) => {
                    if component[to] == NONE {
                        lowest[visit.node] = lowest[visit.node].min(lowest[to]);
                    }
                    visit.unread_edges = &visit.unread_edges[1..];
                }
                None => {
                    if lowest[visit.node] as usize == visit.place_on_stack {
                        for member in stack.drain(visit.place_on_stack..) {
                            component[member] = count;
                        }
                        count += 1;
                    }
                    path.pop();
                }
            }
        }
    }
    component
}

/// A list of numbers for each node, side by side.
pub struct Successors {
    starts: Vec<usize>,
    items: Vec<u32>,
}

impl Successors {
    pub fn new(nodes: usize, pairs: impl Iterator<Item = (u32, u32)>) -> Successors {
        // A counting sort: `starts` has each list's length, then its end, and at last its start.
        let pairs: Vec<_> = pairs.collect();
        let mut starts = vec![0; nodes + 1];
        for &(node, _) in &pairs {
            starts[node as usize] += 1;
        }
        for node in 0..nodes {
            starts[node + 1] += starts[node];
        }
        let mut items = vec![0; pairs.len()];
        for &(node, item) in pairs.iter().rev() {
            starts[node as usize] -= 1;
            items[starts[node as usize]] = item;
        }
        Successors { starts, items }
    }

    pub fn of(&self, node: usize) -> &[u32] {
        &self.items[self.starts[node]..self.starts[node + 1]]
    }
}

/// A move in one or both of two games. A priority of 0 is no label, or no move in that game.
#[derive(Clone, Copy)]
pub struct Edge {
    pub from: u32,
    pub to: u32,
    pub priorities: [u32; 2],
}

/// The edges of a closed walk whose highest priority in each of the two games `fits`, if there is one.
/// It takes a pass over the graph for each distinct priority.
pub fn find_cycle(nodes: usize, edges: &[Edge], fits: [fn(u32) -> bool; 2]) -> Option<Vec<usize>> {
    let mut candidates: Vec<usize> = (0..edges.len()).collect();
    while !candidates.is_empty() {
        let component = components(nodes, candidates.iter().map(|&edge| (edges[edge].from, edges[edge].to)));
        let component_of = |edge: usize| component[edges[edge].from as usize] as usize;
        candidates.retain(|&edge| component_of(edge) == component[edges[edge].to as usize] as usize);
        let mut highest = vec![[0; 2]; nodes];
        for &edge in &candidates {
            highest[component_of(edge)] =
                [0, 1].map(|game| edges[edge].priorities[game].max(highest[component_of(edge)][game]));
        }
        let is_highest = |edge: usize, game: usize| edges[edge].priorities[game] == highest[component_of(edge)][game];
        let misfit = |edge: usize, game: usize| !fits[game](highest[component_of(edge)][game]);
        if let Some(&found) = candidates.iter().find(|&&edge| !misfit(edge, 0) && !misfit(edge, 1)) {
            candidates.retain(|&edge| component_of(edge) == component_of(found));
            let [first, second] = [0, 1].map(|game| candidates.iter().copied().find(|&edge| is_highest(edge, game)));
            return Some(tour(nodes, edges, &candidates, [first?, second?]));
        }
        // No wanted cycle passes a highest priority that does not fit.
        candidates.retain(|&edge| !(0..2).any(|game| misfit(edge, game) && is_highest(edge, game)));
    }
    None
}

/// A closed walk through two edges of one component.
fn tour(nodes: usize, edges: &[Edge], component: &[usize], [first, second]: [usize; 2]) -> Vec<usize> {
    let between =
        |after: usize, before: usize| shortest_path(nodes, edges, component, edges[after].to, edges[before].from);
    let round = [vec![first], between(first, first)].concat();
    if round.contains(&second) {
        return round;
    }
    [vec![first], between(first, second), vec![second], between(second, first)].concat()
}

/// The edges of a shortest walk along the `usable` ones, or none if there is no such walk.
pub fn shortest_path(nodes: usize, edges: &[Edge], usable: &[usize], from: u32, to: u32) -> Vec<usize> {
    let leaving = Successors::new(nodes, usable.iter().map(|&edge| (edges[edge].from, edge as u32)));
    let mut reached_by = vec![None; nodes];
    let mut queue = VecDeque::from([from]);
    while let Some(node) = queue.pop_front()
        && node != to
    {
        for &edge in leaving.of(node as usize) {
            let next = edges[edge as usize].to;
            if next != from && reached_by[next as usize].is_none() {
                reached_by[next as usize] = Some(edge as usize);
                queue.push_back(next);
            }
        }
    }
    let mut path: Vec<usize> =
        std::iter::successors(reached_by[to as usize], |&edge| reached_by[edges[edge].from as usize]).collect();
    path.reverse();
    path
}

#[cfg(test)]
mod tests;
