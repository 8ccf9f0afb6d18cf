//! A Hackenbush picture as a graph, and its text.
//!
//! Each letter is an edge from the vertex reached so far to a new one. `(A;B)` are branches from one vertex. `:a` names the
//! vertex reached, and a name that is used again is the same vertex.

use rustc_hash::FxHashMap;

use crate::rulesets::grid::{BoardError, MOST_CELLS};

const EDGES: &str = "LRE";
const GROUND: usize = 0;

/// For the edges of a picture with branches or cycles. This bounds the depth of the walks below.
const MOST_EDGES: usize = 200;

pub struct Edge {
    pub colour: char,
    ends: [usize; 2],
}

pub struct Picture {
    /// In the order of the text.
    pub edges: Vec<Edge>,
    vertex_count: usize,
}

/// An edge, as a walk from the ground first meets it.
struct Branch {
    edge: usize,
    to: usize,
    /// What grows from there. There is no list if the walk has been there before, so that the edge closes a cycle.
    above: Option<Vec<Branch>>,
}

fn illegal(reason: &str) -> BoardError {
    BoardError::Illegal(reason.to_owned())
}

impl Picture {
    pub fn parse(text: &str) -> Result<Picture, BoardError> {
        let (mut edges, mut names) = (Vec::<Edge>::new(), FxHashMap::default());
        // The vertex reached, and the one at which each open parenthesis began.
        let (mut at, mut forks) = (GROUND, Vec::new());
        let (mut letters, mut previous) = (text.char_indices(), ' ');
        while let Some((offset, letter)) = letters.next() {
            match letter.to_ascii_uppercase() {
                '(' => forks.push(at),
                ';' => at = forks.last().copied().unwrap_or(GROUND),
                ')' => at = forks.pop().ok_or(illegal("a `)` closes no branch"))?,
                ':' => {
                    let name = letters.next().map(|(_, name)| name).filter(|name| name.is_alphanumeric());
                    let named =
                        *names.entry(name.ok_or(illegal("a letter or a digit must follow each `:`"))?).or_insert(at);
                    match edges.last_mut().filter(|_| EDGES.contains(previous)) {
                        Some(edge) => (edge.ends[1], at) = (named, named),
                        None if named == at => {}
                        None => return Err(illegal("a name that is used again must follow an edge")),
                    }
                }
                colour if EDGES.contains(colour) => {
                    edges.push(Edge { colour, ends: [at, edges.len() + 1] });
                    at = edges.len();
                }
                _ => return Err(BoardError::UnknownCell { cell: letter, offset, alphabet: EDGES }),
            }
            previous = letter.to_ascii_uppercase();
        }
        if !forks.is_empty() {
            Err(illegal("a `(` is not closed"))
        } else if edges.len() > MOST_CELLS {
            Err(BoardError::TooLarge)
        } else if edges.len() > MOST_EDGES && edges.len() < text.len() {
            Err(BoardError::Illegal(format!("a picture with branches or cycles has at most {MOST_EDGES} edges")))
        } else {
            Ok(Picture { vertex_count: edges.len() + 1, edges })
        }
    }

    /// What grows from the ground once an edge is cut, depth first.
    fn walk(&self, cut: Option<usize>) -> Vec<Branch> {
        let mut touching = vec![Vec::new(); self.vertex_count];
        for (place, edge) in self.edges.iter().enumerate().filter(|&(place, _)| Some(place) != cut) {
            edge.ends.iter().for_each(|&end| touching[end].push(place));
        }
        self.branches(GROUND, &touching, &mut vec![false; self.edges.len()], &mut vec![false; self.vertex_count])
    }

    fn branches(
        &self,
        vertex: usize,
        touching: &[Vec<usize>],
        is_walked: &mut [bool],
        is_met: &mut [bool],
    ) -> Vec<Branch> {
        is_met[vertex] = true;
        let mut branches = Vec::new();
        for &edge in &touching[vertex] {
            if !std::mem::replace(&mut is_walked[edge], true) {
                let [first, second] = self.edges[edge].ends;
                let to = if first == vertex { second } else { first };
                let above = (!is_met[to]).then(|| self.branches(to, touching, is_walked, is_met));
                branches.push(Branch { edge, to, above });
            }
        }
        branches
    }

    pub fn text_without(&self, cut: usize) -> String {
        Writer::new(self, &self.walk(Some(cut)), false).text()
    }

    /// The text of each part that stands on the ground alone. Trees that differ only in the order of branches get one text.
    pub fn parts(&self) -> Vec<String> {
        self.walk(None).chunks(1).map(|part| Writer::new(self, part, true).text()).collect()
    }

    /// A line for each edge, with its number, beneath the one that it grows from.
    pub fn draw(&self) -> String {
        let branches = self.walk(None);
        let writer = Writer::new(self, &branches, false);
        let mut drawing = format!("ground{}", writer.name(GROUND));
        writer.draw(&branches, "", &mut drawing);
        drawing
    }
}

struct Writer<'a> {
    picture: &'a Picture,
    branches: &'a [Branch],
    /// The vertices at which a cycle closes.
    named: Vec<usize>,
    sorts: bool,
}

impl<'a> Writer<'a> {
    fn new(picture: &'a Picture, branches: &'a [Branch], may_sort: bool) -> Self {
        let (mut named, mut pending) = (Vec::new(), Vec::from_iter(branches));
        while let Some(branch) = pending.pop() {
            match &branch.above {
                Some(above) => pending.extend(above),
                None if named.contains(&branch.to) => {}
                None => named.push(branch.to),
            }
        }
        // A name must come first at its own vertex.
        Writer { picture, branches, sorts: may_sort && named.is_empty(), named }
    }

    fn name(&self, vertex: usize) -> String {
        let mut letters = ('a'..).filter(|letter: &char| letter.is_lowercase());
        let letter = self.named.iter().position(|&named| named == vertex).and_then(|place| letters.nth(place));
        letter.map_or(String::new(), |letter| format!(":{letter}"))
    }

    fn text(&self) -> String {
        self.name(GROUND) + &self.fork(self.branches)
    }

    fn fork(&self, branches: &[Branch]) -> String {
        let written = |branch: &Branch| {
            let above = branch.above.as_deref().map(|above| self.fork(above)).unwrap_or_default();
            format!("{}{}{above}", self.picture.edges[branch.edge].colour, self.name(branch.to))
        };
        let mut texts: Vec<String> = branches.iter().map(written).collect();
        if self.sorts {
            texts.sort_unstable();
        }
        if texts.len() > 1 { format!("({})", texts.join(";")) } else { texts.concat() }
    }

    fn draw(&self, branches: &[Branch], margin: &str, drawing: &mut String) {
        for (place, branch) in branches.iter().enumerate() {
            let (colour, number) = (self.picture.edges[branch.edge].colour, branch.edge + 1);
            let end = if branch.above.is_some() { "o" } else { "back to " };
            *drawing += &format!("\n{margin}+-{colour}{number}- {end}{}", self.name(branch.to));
            let rail = if place + 1 < branches.len() { '|' } else { ' ' };
            let width = number.to_string().len() + 5;
            self.draw(branch.above.as_deref().unwrap_or_default(), &format!("{margin}{rail:<width$}"), drawing);
        }
    }
}
