//! Cycles in finite graphs. The kernel trusts this module.

use std::collections::VecDeque;

/// For each node, the number of its strongly connected component. An edge never leads to a higher number.
pub fn components(nodes: usize, edges: impl Iterator<Item = (u32, u32)>) -> Vec<u32> {
    const UNSEEN: u32 = u32::MAX;
    let successors = Successors::new(nodes, edges);
    // Tarjan's algorithm, with a stack of each open node, its place in `open`, and its edges that are still unread.
    let (mut component, mut lowest) = (vec![UNSEEN; nodes], vec![UNSEEN; nodes]);
    let (mut open, mut path, mut count) = (Vec::new(), Vec::new(), 0);
    for root in 0..nodes {
        let mut next = Some(root).filter(|&root| lowest[root] == UNSEEN);
        while next.is_some() || !path.is_empty() {
            if let Some(node) = next.take() {
                lowest[node] = open.len() as u32;
                path.push((node, open.len(), successors.of(node)));
                open.push(node);
            }
            let Some((node, place, unread)) = path.last_mut() else { break };
            match unread.first().map(|&to| to as usize) {
                Some(to) if lowest[to] == UNSEEN => next = Some(to),
                Some(to) => {
                    lowest[*node] = lowest[*node].min(if component[to] == UNSEEN { lowest[to] } else { UNSEEN });
                    *unread = &unread[1..];
                }
                None => {
                    if lowest[*node] as usize == *place {
                        open.drain(*place..).for_each(|member| component[member] = count);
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
        let (pairs, mut starts): (Vec<_>, _) = (pairs.collect(), vec![0; nodes + 1]);
        pairs.iter().for_each(|&(node, _)| starts[node as usize] += 1);
        (0..nodes).for_each(|node| starts[node + 1] += starts[node]);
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
    let mut alive: Vec<usize> = (0..edges.len()).collect();
    while !alive.is_empty() {
        let component = components(nodes, alive.iter().map(|&edge| (edges[edge].from, edges[edge].to)));
        let home = |edge: usize| component[edges[edge].from as usize] as usize;
        alive.retain(|&edge| home(edge) == component[edges[edge].to as usize] as usize);
        let mut highest = vec![[0; 2]; nodes];
        for &edge in &alive {
            highest[home(edge)] = [0, 1].map(|game| edges[edge].priorities[game].max(highest[home(edge)][game]));
        }
        let is_highest = |edge: usize, game: usize| edges[edge].priorities[game] == highest[home(edge)][game];
        let misfit = |edge: usize, game: usize| !fits[game](highest[home(edge)][game]);
        if let Some(&found) = alive.iter().find(|&&edge| !misfit(edge, 0) && !misfit(edge, 1)) {
            alive.retain(|&edge| home(edge) == home(found));
            let [first, second] = [0, 1].map(|game| alive.iter().copied().find(|&edge| is_highest(edge, game)));
            return Some(tour(nodes, edges, &alive, [first?, second?]));
        }
        // No wanted cycle passes a highest priority that does not fit.
        alive.retain(|&edge| !(0..2).any(|game| misfit(edge, game) && is_highest(edge, game)));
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
    let (mut reached_by, mut queue) = (vec![None; nodes], VecDeque::from([from]));
    while let Some(node) = queue.pop_front().filter(|&node| node != to) {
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
