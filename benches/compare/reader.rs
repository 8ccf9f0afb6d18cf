//! Reads cgtproof's output back, spelling its copycats out, so that it can be compared with the peers' results.

use rustc_hash::FxHashMap;

use crate::floor::{Arena, Id, Node};
use crate::workload::{Heaps, Workload, options};

struct Reader<'a> {
    bodies: FxHashMap<&'a str, &'a str>,
    arena: Arena,
    memo: FxHashMap<(&'a str, Heaps, Heaps), Id>,
}

pub fn digest(output: &str, workload: &Workload) -> u64 {
    let statements = output.split("proof ").skip(1);
    let bodies =
        statements.filter_map(|statement| Some((statement.split_once(' ')?.0, statement.split_once('=')?.1))).collect();
    let mut reader = Reader { bodies, arena: Arena::default(), memo: FxHashMap::default() };
    let goal = reader.arrow(&mut "goal", &workload.source, &workload.target);
    reader.arena.digest(goal)
}

fn skip(text: &mut &str, marks: &[char]) {
    *text = text.trim_start_matches(|c: char| c.is_whitespace() || marks.contains(&c));
}

impl<'a> Reader<'a> {
    fn arrow(&mut self, text: &mut &'a str, source: &Heaps, target: &Heaps) -> Id {
        skip(text, &[]);
        let name = &text[..text.find(|c: char| !c.is_ascii_alphanumeric() && c != '_').unwrap_or(text.len())];
        *text = &text[name.len().max(1)..];
        if name.is_empty() {
            let in_source = options(source).into_iter().map(|option| (option, target.clone()));
            let goals = in_source.chain(options(target).into_iter().map(|option| (source.clone(), option)));
            let replies = goals.map(|(g, h)| self.cross(text, &g, &h)).collect();
            skip(text, &['|']);
            *text = text.strip_prefix(']').expect("a dituple ends");
            return self.arena.add(Node::Dituple(options(source).len() as u32, replies));
        }
        let key = (name, source.clone(), target.clone());
        if let Some(&known) = self.memo.get(&key) {
            return known;
        }
        let term =
            if name == "1" { self.copycat(source) } else { self.arrow(&mut { self.bodies[name] }, source, target) };
        self.memo.insert(key, term);
        term
    }

    fn cross(&mut self, text: &mut &'a str, source: &Heaps, target: &Heaps) -> Id {
        skip(text, &[',', '|']);
        let (head, rest) = text.split_once('·').expect("a move has a dot");
        let index = head.chars().skip(1).fold(0, |number, digit| 10 * number + digit as usize - '₀' as usize) - 1;
        let sigma = head.starts_with('σ');
        *text = rest;
        let body = if sigma {
            self.arrow(text, source, &options(target)[index])
        } else {
            self.arrow(text, &options(source)[index], target)
        };
        self.arena.add(Node::Move(sigma, index as u32, body))
    }

    fn copycat(&mut self, game: &Heaps) -> Id {
        let bodies: Vec<Id> = options(game).iter().map(|option| self.arrow(&mut "1", option, option)).collect();
        let moves = [true, false]
            .into_iter()
            .flat_map(|sigma| (0..).zip(&bodies).map(move |(index, &body)| Node::Move(sigma, index, body)));
        let replies = moves.map(|node| self.arena.add(node)).collect();
        self.arena.add(Node::Dituple(bodies.len() as u32, replies))
    }
}
