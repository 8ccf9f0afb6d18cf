use cgtproof::Engine;
use cgtproof::pictures::EGraphOptions;
use serde_json::Value;

use super::{GALLERY, doubling, input};
use crate::model::{Term, for_seeds, true_goal};
use crate::support::{normalize_with, project, read};

/// The picture's JSON, and its DOT.
fn egraph(text: &str, name: &str, max_nodes: usize) -> (Value, String) {
    let mut options = EGraphOptions::default();
    options.max_nodes = max_nodes;
    let drawing = Engine::new().egraph(&input(text), name, &options).result.unwrap();
    (serde_json::to_value(&drawing).unwrap(), drawing.output)
}

fn nodes(picture: &Value) -> impl Iterator<Item = &Value> {
    picture["classes"].as_array().unwrap().iter().flat_map(|class| class["nodes"].as_array().unwrap())
}

#[test]
fn each_of_the_seven_rules_shows_in_the_class_of_its_result() {
    let text = read(project("examples/table-3.cgp"));
    for rule in ["id-right", "id-left", "cut-sigma", "pi-cut", "sigma-dituple", "dituple-pi", "dituple-dituple"] {
        let name = rule.replace('-', "_");
        let (picture, _) = egraph(&text, &name, 100);
        let own = &picture["classes"][0];
        assert!(own["nodes"].as_array().unwrap().iter().any(|node| node["rule"] == rule), "{picture:#}");
        let normal =
            normalize_with(&text, |options| (options.only, options.expand) = (vec![name], true)).output.unwrap();
        assert_eq!(own["normal_form"], normal.trim_end().rsplit_once(" = ").unwrap().1);
    }
}

/// Whether the first e-nodes of the classes from this one on spell a cut-free term.
fn spells(picture: &Value, class: usize, term: &Term) -> bool {
    let node = &picture["classes"][class]["nodes"][0];
    let (head, subterms): (_, Vec<&Term>) = match term {
        Term::Id => ('1', Vec::new()),
        Term::Move(sigma, _, body) => (if *sigma { 'σ' } else { 'π' }, vec![body]),
        Term::Dituple(left, right) => ('[', left.iter().chain(right).collect()),
        Term::Cut(..) => return false,
    };
    let children = node["children"].as_array().unwrap();
    node["term"].as_str().unwrap().starts_with(head)
        && children.len() == subterms.len()
        && children.iter().zip(subterms).all(|(child, term)| spells(picture, child.as_u64().unwrap() as usize, term))
}

#[test]
fn each_class_has_one_normal_form_and_the_first_is_the_proofs() {
    let mut redexes = 0;
    for_seeds(100, |rng| {
        let goal = true_goal(rng);
        let term = Term::random(rng, &goal, 2);
        let (picture, _) = egraph(&format!("proof p : {goal} = {term}"), "p", usize::MAX);
        assert!(spells(&picture, 0, &term.clone().without_cuts()), "{goal} = {term}");
        for class in picture["classes"].as_array().unwrap() {
            for (place, node) in class["nodes"].as_array().unwrap().iter().enumerate() {
                assert_eq!([node["rule"].is_string(), node["term"].as_str().unwrap().contains(';')], [place > 0; 2]);
                redexes += usize::from(place > 0);
            }
        }
    });
    assert!(redexes > 200, "only {redexes} redexes");
}

#[test]
fn other_statements_leave_no_trace() {
    let alone = egraph(&doubling(1), "p1", 100).1;
    assert_eq!(egraph(&(doubling(3) + "assert p3 = p2"), "p1", 100).1, alone);
}

#[test]
fn a_large_e_graph_is_cut_short_and_says_so() {
    for most in [1, 2, 7, 40] {
        let (picture, dot) = egraph(GALLERY, "sums", most);
        assert_eq!(nodes(&picture).count(), most);
        assert!(dot.contains(&format!("Cut short at {most} of ")));
        let classes = picture["classes"].as_array().unwrap().len();
        assert_eq!(dot.matches("subgraph cluster").count(), classes);
        let mut children = nodes(&picture).flat_map(|node| node["children"].as_array().unwrap());
        assert!(children.all(|child| child.as_u64().is_none_or(|child| child < classes as u64)));
    }
}
