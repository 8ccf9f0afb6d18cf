//! A graph on numbered vertices, as it is written after a colon: `path`, `cycle` or `0-1 1-2`.

use std::fmt;

use super::grid::{BoardError, MOST_CELLS};

const MOST_EDGES: usize = 4 * MOST_CELLS;

/// Each vertex's neighbours, in order.
#[derive(Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Graph(Vec<Vec<usize>>);

impl Graph {
    pub fn new(size: usize, edges: impl IntoIterator<Item = [usize; 2]>) -> Graph {
        let mut neighbours = vec![Vec::new(); size];
        for [first, second] in edges {
            neighbours[first].push(second);
            neighbours[second].push(first);
        }
        for own in &mut neighbours {
            own.sort_unstable();
            own.dedup();
        }
        Graph(neighbours)
    }

    fn path(size: usize) -> Graph {
        Graph::new(size, (1..size).map(|vertex| [vertex - 1, vertex]))
    }

    /// Of one or two vertices, it is the path.
    fn cycle(size: usize) -> Graph {
        Graph::new(size, Graph::path(size).edges().chain((size > 2).then(|| [0, size - 1])))
    }

    pub fn parse(text: &str, size: usize) -> Result<Graph, BoardError> {
        let edge = |word: &str| {
            let ends =
                word.split_once('-').and_then(|(first, second)| Some([first.parse().ok()?, second.parse().ok()?]));
            match ends {
                None => Err(format!("`{word}` is no edge; write `path`, `cycle`, or edges such as `0-1 1-2`")),
                Some([first, second]) if first == second => Err(format!("`{word}` joins a vertex to itself")),
                Some(ends) if ends.iter().any(|&end| end >= size) => {
                    Err(format!("`{word}` needs more than the {size} vertices that there are; they count from 0"))
                }
                Some(ends) => Ok(ends),
            }
        };
        let words: Vec<&str> = text.split([' ', '\t', ',']).filter(|word| !word.is_empty()).collect();
        match words[..] {
            [word] if word.eq_ignore_ascii_case("path") => Ok(Graph::path(size)),
            [word] if word.eq_ignore_ascii_case("cycle") => Ok(Graph::cycle(size)),
            _ if words.len() > MOST_EDGES => Err(BoardError::TooLarge),
            _ => {
                let edges: Result<Vec<[usize; 2]>, String> = words.into_iter().map(edge).collect();
                Ok(Graph::new(size, edges.map_err(BoardError::Illegal)?))
            }
        }
    }

    pub fn neighbours(&self, vertex: usize) -> &[usize] {
        &self.0[vertex]
    }

    /// Each once, with its lower end first.
    pub fn edges(&self) -> impl Iterator<Item = [usize; 2]> {
        let from =
            |first: usize| self.0[first].iter().filter(move |&&next| first < next).map(move |&next| [first, next]);
        (0..self.0.len()).flat_map(from)
    }

    /// The vertices that are connected to one, depth first. Along a path from its end, they come in order.
    pub fn connected_to(&self, start: usize) -> Vec<usize> {
        let (mut order, mut pending, mut is_seen) = (Vec::new(), vec![start], vec![false; self.0.len()]);
        while let Some(vertex) = pending.pop() {
            if !std::mem::replace(&mut is_seen[vertex], true) {
                order.push(vertex);
                pending.extend(&self.0[vertex]);
            }
        }
        order
    }

    /// The graph on some connected part, numbered in this order.
    pub fn on(&self, vertices: &[usize]) -> Graph {
        let mut numbers = vec![0; self.0.len()];
        vertices.iter().enumerate().for_each(|(number, &vertex)| numbers[vertex] = number);
        let edges = vertices.iter().flat_map(|&vertex| self.0[vertex].iter().map(move |&next| [vertex, next]));
        Graph::new(vertices.len(), edges.map(|ends| ends.map(|end| numbers[end])))
    }
}

impl fmt::Display for Graph {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if *self == Graph::path(self.0.len()) {
            f.write_str("path")
        } else if *self == Graph::cycle(self.0.len()) {
            f.write_str("cycle")
        } else {
            f.write_str(&self.edges().map(|[first, second]| format!("{first}-{second}")).collect::<Vec<_>>().join(" "))
        }
    }
}
