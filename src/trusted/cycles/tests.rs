//! Small random graphs, against brute force.

use fastrand::Rng;

use super::*;

const NODES: usize = 5;

fn graphs() -> impl Iterator<Item = Vec<Edge>> {
    let edge = |rng: &mut Rng| {
        let [from, to] = [(); 2].map(|()| rng.u32(..NODES as u32));
        Edge { from, to, priorities: [rng.u32(..4), rng.u32(..4)] }
    };
    (0..150).map(Rng::with_seed).map(move |mut rng| (0..rng.usize(..11)).map(|_| edge(&mut rng)).collect())
}

fn distances(edges: &[Edge]) -> [[Option<usize>; NODES]; NODES] {
    std::array::from_fn(|start| {
        let mut distance = [None; NODES];
        distance[start] = Some(0);
        for length in 0..NODES {
            for edge in edges {
                if distance[edge.from as usize] == Some(length) {
                    distance[edge.to as usize].get_or_insert(length + 1);
                }
            }
        }
        distance
    })
}

/// Where a walk ends, if each edge starts where the last one ended.
fn end_of(edges: &[Edge], start: u32, walk: &[usize]) -> Option<u32> {
    walk.iter().try_fold(start, |node, &edge| (edges[edge].from == node).then_some(edges[edge].to))
}

fn has_closed_walk(edges: &[Edge], highest: [u32; 2]) -> bool {
    let low: Vec<Edge> =
        edges.iter().copied().filter(|edge| (0..2).all(|game| edge.priorities[game] <= highest[game])).collect();
    let distance = distances(&low);
    let tops = |game: usize| low.iter().filter(move |edge| edge.priorities[game] == highest[game]);
    let leads = |a: &Edge, b: &Edge| distance[a.to as usize][b.from as usize].is_some();
    tops(0).any(|first| tops(1).any(|second| leads(first, second) && leads(second, first)))
}

#[test]
fn components_join_nodes_that_reach_each_other_and_are_numbered_from_the_sinks() {
    for edges in graphs() {
        let (component, distance) = (components(NODES, edges.iter().map(|e| (e.from, e.to))), distances(&edges));
        for (a, b) in (0..NODES).flat_map(|a| (0..NODES).map(move |b| (a, b))) {
            assert_eq!(component[a] == component[b], distance[a][b].and(distance[b][a]).is_some());
            assert!(distance[a][b].is_none() || component[a] >= component[b]);
        }
        assert!(component.iter().all(|&number| number == 0 || component.contains(&(number - 1))));
    }
}

#[test]
fn successors_keep_their_order() {
    let successors = Successors::new(3, [(2, 7), (0, 9), (2, 5)].into_iter());
    assert_eq!([0, 1, 2].map(|node| successors.of(node)), [&[9][..], &[], &[7, 5]]);
}

#[test]
fn a_shortest_path_is_a_walk_of_the_least_length_along_usable_edges() {
    for edges in graphs() {
        let usable: Vec<usize> = (0..edges.len() * 3 / 4).collect();
        for (to, distance) in (0..).zip(distances(&edges[..usable.len()])[1]) {
            let path = shortest_path(NODES, &edges, &usable, 1, to);
            assert_eq!(path.len(), distance.unwrap_or(0));
            assert_eq!(end_of(&edges, 1, &path), Some(distance.map_or(1, |_| to)));
        }
    }
}

#[test]
fn a_fitting_cycle_is_found_exactly_when_there_is_one() {
    let fits: [fn(u32) -> bool; 2] = [|priority| priority % 2 == 0, |priority| priority % 2 == 1];
    for edges in graphs() {
        let exists = [[0, 1], [0, 3], [2, 1], [2, 3]].into_iter().any(|highest| has_closed_walk(&edges, highest));
        let found = find_cycle(NODES, &edges, fits);
        assert_eq!(found.is_some(), exists);
        let Some(walk) = found else { continue };
        assert_eq!(end_of(&edges, edges[walk[0]].from, &walk), Some(edges[walk[0]].from));
        assert!((0..2).all(|game| fits[game](walk.iter().map(|&edge| edges[edge].priorities[game]).max().unwrap())));
    }
}
