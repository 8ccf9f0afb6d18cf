//! The same rules by equality saturation, with egg's stock `Runner` and `Extractor`.

use std::time::Duration;

use egg::{
    Applier, CostFunction, EGraph, Extractor, Id, Language, Pattern, PatternAst, Rewrite, Runner, SimpleScheduler,
    StopReason, Subst, Symbol, define_language,
};

use crate::floor::{Arena, Node};
use crate::workload::Workload;

pub const TIME_LIMIT: Duration = Duration::from_secs(30);

define_language! {
    enum Term {
        ";" = Cut([Id; 2]),
        "sigma" = Sigma([Id; 2]),
        "pi" = Pi([Id; 2]),
        // The first child is the number of replies before the bar.
        "dituple" = Dituple(Box<[Id]>),
        Number(u32),
    }
}

type Graph = EGraph<Term, ()>;

fn number(graph: &Graph, id: Id) -> usize {
    let Term::Number(number) = graph[id].nodes[0] else { unreachable!("an index is a number") };
    number as usize
}

/// The five rules that the workloads need. Patterns cannot match a list, so this applies them to any cut.
struct Eliminate;

impl Applier<Term, ()> for Eliminate {
    fn apply_one(
        &self,
        graph: &mut Graph,
        class: Id,
        found: &Subst,
        _: Option<&PatternAst<Term>>,
        _: Symbol,
    ) -> Vec<Id> {
        let [f, g] = ["?f", "?g"].map(|name| found[name.parse().expect("a variable")]);
        let head = |id: Id| graph[id].nodes.iter().find(|node| !matches!(node, Term::Cut(_))).cloned();
        let (first, second) = (head(f), head(g));
        let node = match (first, second) {
            (_, Some(Term::Sigma([index, body]))) => Term::Sigma([index, graph.add(Term::Cut([f, body]))]),
            (Some(Term::Pi([index, body])), _) => Term::Pi([index, graph.add(Term::Cut([body, g]))]),
            (Some(Term::Sigma([index, body])), Some(Term::Dituple(s))) => {
                Term::Cut([body, s[1 + number(graph, index)]])
            }
            (Some(Term::Dituple(r)), Some(Term::Pi([index, body]))) => {
                Term::Cut([r[1 + number(graph, r[0]) + number(graph, index)], body])
            }
            (Some(Term::Dituple(s)), Some(Term::Dituple(r))) => {
                let cuts = s[1..=number(graph, s[0])]
                    .iter()
                    .map(|&s| [s, g])
                    .chain(r[1 + number(graph, r[0])..].iter().map(|&r| [f, r]));
                Term::Dituple([s[0]].into_iter().chain(cuts.map(|halves| graph.add(Term::Cut(halves)))).collect())
            }
            _ => return Vec::new(),
        };
        let result = graph.add(node);
        if graph.union(class, result) { vec![class] } else { Vec::new() }
    }
}

struct CutFree;

impl CostFunction<Term> for CutFree {
    type Cost = u64;

    fn cost<C: FnMut(Id) -> u64>(&mut self, node: &Term, mut cost: C) -> u64 {
        node.fold(0, |most, child| most.max(cost(child))) + if matches!(node, Term::Cut(_)) { 1 << 20 } else { 1 }
    }
}

/// The normal form's digest, unless time ran out.
pub fn normalize(workload: &Workload) -> Option<u64> {
    let (mut graph, mut ids) = (Graph::default(), Vec::new());
    for node in &workload.arena.nodes {
        let (Node::Move(_, number, _) | Node::Dituple(number, _)) = *node;
        let number = graph.add(Term::Number(number));
        ids.push(graph.add(match node {
            &Node::Move(true, _, body) => Term::Sigma([number, ids[body as usize]]),
            &Node::Move(false, _, body) => Term::Pi([number, ids[body as usize]]),
            Node::Dituple(_, replies) => {
                Term::Dituple([number].into_iter().chain(replies.iter().map(|&reply| ids[reply as usize])).collect())
            }
        }));
    }
    let root =
        workload.factors.iter().map(|&factor| ids[factor as usize]).reduce(|f, g| graph.add(Term::Cut([f, g])))?;
    let rule = Rewrite::new("eliminate", "(; ?f ?g)".parse::<Pattern<Term>>().ok()?, Eliminate).ok()?;
    let runner = Runner::default().with_egraph(graph).with_scheduler(SimpleScheduler).with_time_limit(TIME_LIMIT);
    let runner = runner.with_iter_limit(usize::MAX).with_node_limit(usize::MAX).run([&rule]);
    let Some(StopReason::Saturated) = runner.stop_reason else { return None };

    let best = Extractor::new(&runner.egraph, CutFree).find_best(root).1;
    let (mut arena, mut ids) = (Arena::default(), Vec::<u32>::new());
    for term in &best {
        let children: Vec<u32> = term.children().iter().map(|&child| ids[usize::from(child)]).collect();
        ids.push(match term {
            Term::Number(number) => *number,
            Term::Sigma(_) | Term::Pi(_) => {
                arena.add(Node::Move(matches!(term, Term::Sigma(_)), children[0], children[1]))
            }
            Term::Dituple(_) => arena.add(Node::Dituple(children[0], children[1..].into())),
            Term::Cut(_) => unreachable!("a saturated class has a node that is no cut"),
        });
    }
    Some(arena.digest(*ids.last()?))
}
