//! Cuts of random strategies between reorderings of a game of Nim.

use std::fmt::Write;

use fastrand::Rng;
use rustc_hash::FxHashMap;

use crate::floor::{Arena, Id, Node};

/// The sizes of the heaps, empty ones left out.
pub type Heaps = Vec<u8>;

pub fn options(heaps: &Heaps) -> Vec<Heaps> {
    let reduce = |place: usize, size| {
        let mut after = heaps.clone();
        after[place] = size;
        after.retain(|&heap| heap > 0);
        after
    };
    (0..heaps.len())
        .flat_map(|place| (0..heaps[place]).map(move |size| (place, size)))
        .map(|(p, s)| reduce(p, s))
        .collect()
}

fn value(heaps: &Heaps) -> u8 {
    heaps.iter().fold(0, |sum, heap| sum ^ heap)
}

pub struct Workload {
    pub arena: Arena,
    /// The strategies to cut together, from the first to the last.
    pub factors: Vec<Id>,
    pub source: Heaps,
    pub target: Heaps,
    /// The same as a .cgp file, whose last proof is `goal`.
    pub text: String,
    names: FxHashMap<(Id, Heaps, Heaps), usize>,
}

impl Workload {
    pub fn named(name: &str) -> Workload {
        let (source, count) = if name == "wide" { (vec![3, 4, 5], 3) } else { (vec![2, 2, 3], 500) };
        let (arena, factors, text, names) = Default::default();
        let mut workload = Workload { arena, factors, target: source.clone(), source, text, names };
        let (mut rng, mut factors) = (Rng::with_seed(1), Vec::new());
        for _ in 0..count {
            let source = workload.target.clone();
            workload.target.rotate_left(1);
            let (term, name) =
                workload.strategy(&mut rng, &mut FxHashMap::default(), &source, &workload.target.clone());
            workload.factors.push(term);
            factors.push(format!("t{name}"));
        }
        let goal = sequent(&workload.source, &workload.target);
        let _ = writeln!(workload.text, "proof goal : {goal} = {}", factors.join(" ; "));
        workload
    }

    /// One random winning reply for each position, and the number of the proof that says so.
    fn strategy(
        &mut self,
        rng: &mut Rng,
        memo: &mut FxHashMap<(Heaps, Heaps), (Id, usize)>,
        source: &Heaps,
        target: &Heaps,
    ) -> (Id, usize) {
        if let Some(&known) = memo.get(&(source.clone(), target.clone())) {
            return known;
        }
        let in_source = options(source).into_iter().map(|option| (option, target.clone()));
        let (mut replies, mut words) = (Vec::new(), Vec::new());
        for (g, h) in in_source.chain(options(target).into_iter().map(|option| (source.clone(), option))) {
            let sigmas = options(&h).into_iter().enumerate().map(|(index, option)| (true, index, g.clone(), option));
            let pis = options(&g).into_iter().enumerate().map(|(index, option)| (false, index, option, h.clone()));
            let winning: Vec<_> = sigmas.chain(pis).filter(|(_, _, g, h)| value(g) == value(h)).collect();
            let (sigma, index, g, h) = rng.choice(winning).expect("the position is balanced before Right's move");
            let (body, name) = self.strategy(rng, memo, &g, &h);
            replies.push(self.arena.add(Node::Move(sigma, index as u32, body)));
            words.push(format!("{}{}.t{name}", if sigma { "sigma" } else { "pi" }, index + 1));
        }
        let (split, fresh) = (options(source).len(), self.names.len());
        let term = self.arena.add(Node::Dituple(split as u32, replies.into()));
        let name = *self.names.entry((term, source.clone(), target.clone())).or_insert(fresh);
        if name == fresh {
            let (before, after) = (words[..split].join(", "), words[split..].join(", "));
            let _ = writeln!(self.text, "proof t{name} : {} = [{before} | {after}]", sequent(source, target));
        }
        memo.insert((source.clone(), target.clone()), (term, name));
        (term, name)
    }
}

fn sequent(source: &Heaps, target: &Heaps) -> String {
    let [source, target] = [source, target].map(|heaps| heaps.iter().map(u8::to_string).collect::<Vec<_>>().join(", "));
    format!("nim({source}) -> nim({target})")
}
