//! The floor: plain memoized recursion over an arena, with no types, no rules file and no checking.

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

pub type Id = u32;

/// The workloads spell every copycat out, so there is no `1`.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Node {
    /// σ if true, and π if false.
    Move(bool, u32, Id),
    Dituple(u32, Box<[Id]>),
}

#[derive(Default)]
pub struct Arena {
    pub nodes: IndexSet<Node, FxBuildHasher>,
    pub cuts: FxHashMap<(Id, Id), Id>,
}

impl Arena {
    pub fn add(&mut self, node: Node) -> Id {
        self.nodes.insert_full(node).0 as Id
    }

    fn reply(&self, dituple: Id, place: u32) -> Id {
        let Node::Dituple(_, replies) = &self.nodes[dituple as usize] else { unreachable!("a reply of a move") };
        replies[place as usize]
    }

    pub fn cut(&mut self, f: Id, g: Id) -> Id {
        let node = match (&self.nodes[f as usize], &self.nodes[g as usize]) {
            (_, &Node::Move(true, index, body)) => Node::Move(true, index, self.cut(f, body)),
            (&Node::Move(false, index, body), _) => Node::Move(false, index, self.cut(body, g)),
            (&Node::Move(true, index, body), _) => return self.cut(body, self.reply(g, index)),
            (&Node::Dituple(split, _), &Node::Move(false, index, body)) => {
                return self.cut(self.reply(f, split + index), body);
            }
            (&Node::Dituple(split, _), &Node::Dituple(bar, ref replies)) => {
                if let Some(&known) = self.cuts.get(&(f, g)) {
                    return known;
                }
                let (in_target, mut replies) =
                    (bar..replies.len() as u32, Vec::with_capacity(split as usize + replies.len() - bar as usize));
                replies.extend((0..split).map(|place| self.cut(self.reply(f, place), g)));
                replies.extend(in_target.map(|place| self.cut(f, self.reply(g, place))));
                let result = self.add(Node::Dituple(split, replies.into()));
                self.cuts.insert((f, g), result);
                return result;
            }
        };
        self.add(node)
    }

    /// The structural hash that cgc.maude defines.
    pub fn digest(&self, term: Id) -> u64 {
        let mix = |state: u64, word: u64| {
            let product = (state ^ word).wrapping_mul(11400714819323198485);
            product ^ (product >> 29)
        };
        let mut digests: Vec<u64> = Vec::new();
        for node in self.nodes.iter().take(term as usize + 1) {
            digests.push(match node {
                &Node::Move(sigma, index, body) => {
                    mix(mix(mix(0, if sigma { 2 } else { 3 }), u64::from(index) + 16), digests[body as usize])
                }
                Node::Dituple(split, replies) => replies
                    .iter()
                    .fold(mix(mix(0, 4), (*split).into()), |state, &reply| mix(state, digests[reply as usize])),
            });
        }
        digests[term as usize]
    }
}
