//! The tensor of 4.15, and the adjoints of 5.2.

use std::collections::{BTreeMap, BTreeSet};

use cgtproof::models::Adjoint;
use cgtproof::{Engine, Status};

use super::{file, refused, valid};
use crate::model::{Game, Goal, Term, for_seeds};
use crate::support::accepts;

fn tensor(text: &str, first: &str, second: &str) -> String {
    let output = valid(Engine::new().tensor(&file(text), [first, second], false)).output;
    accepts(&output);
    output
}

#[test]
fn without_atoms_the_tensor_is_the_sum() {
    for_seeds(40, |rng| {
        let [f, g] = ["f", "g"].map(|name| {
            let source = Game::random(rng, 2);
            let goal = Goal::new(false, &source, &source.random_above(rng));
            format!("proof {name} : {goal} = {}\n", Term::random(rng, &goal, 1))
        });
        accepts(&format!("{}{f}{g}assert tensor = f + g", tensor(&(f.clone() + &g), "f", "g")));
    });
}

#[test]
fn an_atom_has_no_moves_in_a_tensor() {
    let text = "atom a, b
        assume f : a -> b
        game Zero = 0
        proof g : {a | 1} -> {b | 1} = [ σ₁·f | π₁·1 ]";
    assert!(tensor(text, "a", "Zero").contains("game Source = 0\n"));
    assert!(tensor(text, "f", "g").contains("[ σ₁·(f + f) | π₁·1 ]"));
    assert!(tensor(text, "g", "g").contains("game Source = {{a + a | 1}, {a + a | 1} |"));
}

#[test]
fn the_tensor_takes_only_arrows_whose_moves_are_known() {
    let text = "assume f : 0 -> 1\nproof m : 0 ~> 1 = σ₁·1\nproof h : 0 -> ^ = [ | ? ]\ngame G = *";
    let with = |names| Engine::new().tensor(&file(text), names, false);
    refused(with(["f", "G"]), Status::Rejected, "E0707");
    refused(with(["G", "m"]), Status::Rejected, "E0707");
    refused(with(["G", "h"]), Status::Incomplete, "W0501");
}

fn adjoint(text: &str, functor: Adjoint, players: &[&str]) -> String {
    let players: Vec<String> = players.iter().map(|&atom| atom.to_owned()).collect();
    let output = valid(Engine::new().adjoint(&file(text), functor, &players)).output;
    accepts(&output);
    output
}

/// How many arrows and cross-arrows a printed presentation without cycles of arrows has, by source, kind and target.
fn hom_sizes(text: &str) -> BTreeMap<(String, bool, String), usize> {
    let after = |keyword| text.lines().filter_map(move |line| line.strip_prefix(keyword));
    let generators: Vec<Vec<&str>> = after("assume ").map(|line| line.split(' ').collect()).collect();
    let axioms = after("axiom ").map(|line| line.split(" = ").map(|side| side.split(" ; ").collect()).collect());
    let axioms: Vec<Vec<Vec<&str>>> = axioms.collect();
    let mut pending: Vec<_> = after("atom ").flat_map(|line| line.split(", ")).map(|a| (a, false, a, vec![])).collect();
    let mut classes = BTreeMap::<_, BTreeSet<_>>::new();
    while let Some((source, is_cross, target, path)) = pending.pop() {
        for step in generators.iter().filter(|step| step[2] == target && !(is_cross && step[3] == "~>")) {
            pending.push((source, is_cross || step[3] == "~>", step[4], [&path[..], &[step[0]]].concat()));
        }
        let (mut class, mut fresh) = (BTreeSet::new(), vec![path]);
        while let Some(path) = fresh.pop() {
            for [from, to] in axioms.iter().flat_map(|sides| [[&sides[0], &sides[1]], [&sides[1], &sides[0]]]) {
                let places = (0..path.len()).filter(|&at| !class.contains(&path) && path[at..].starts_with(from));
                fresh.extend(places.map(|at| [&path[..at], to, &path[at + from.len()..]].concat()));
            }
            class.insert(path);
        }
        classes.entry((source.to_owned(), is_cross, target.to_owned())).or_default().insert(class);
    }
    classes.into_iter().map(|(ends, classes)| (ends, classes.len())).collect()
}

const POLARIZED: &str = "atom x, y, p, q
assume g : x -> y
assume h : x -> y
assume m : y ~> p
assume n : x ~> q
assume e : p -> q
assume f : p -> q
axiom g ; m ; e = n
axiom m ; e = m ; f
";

#[test]
fn the_right_adjoint_has_the_hom_sets_of_the_product() {
    let (given, product) = (hom_sizes(POLARIZED), hom_sizes(&adjoint(POLARIZED, Adjoint::Right, &[])));
    let size = |sizes: &BTreeMap<_, usize>, a: &str, is_cross, b: &str| {
        sizes.get(&(a.to_owned(), is_cross, b.to_owned())).copied().unwrap_or(0)
    };
    assert_eq!(size(&given, "x", true, "q"), 2);
    let pairs = [["p", "x"], ["p", "y"], ["q", "x"], ["q", "y"]];
    for ([p, o], [p2, o2]) in pairs.iter().flat_map(|&first| pairs.map(|second| (first, second))) {
        let (source, target) = (format!("{p}_{o}"), format!("{p2}_{o2}"));
        assert_eq!(size(&product, &source, false, &target), size(&given, p, false, p2) * size(&given, o, false, o2));
        assert_eq!(size(&product, &source, true, &target), size(&given, o, true, p2), "{source} ~> {target}");
    }
}

#[test]
fn the_inclusion_and_its_left_adjoint_keep_hom_sets() {
    let given = hom_sizes(POLARIZED);
    assert_eq!(hom_sizes(&adjoint(POLARIZED, Adjoint::Left, &[])), given);
    let mut expected = BTreeMap::new();
    for ((source, is_cross, target), size) in given {
        for [from, to] in if is_cross { vec![["o", "p"]] } else { vec![["o", "o"], ["p", "p"]] } {
            expected.insert((format!("{source}_{from}"), is_cross, format!("{target}_{to}")), size);
        }
    }
    let included = adjoint(POLARIZED, Adjoint::Inclusion, &[]);
    assert_eq!(hom_sizes(&included), expected);
    adjoint(&included, Adjoint::Right, &[]);
}

#[test]
fn only_a_polarized_presentation_has_adjoints() {
    let of = |text: &str, players: &[String]| Engine::new().adjoint(&file(text), Adjoint::Right, players);
    refused(of("atom a\nassume m : a ~> a", &[]), Status::Rejected, "E0709");
    refused(of("atom a\nassume f : a -> {a | }", &[]), Status::Rejected, "E0709");
    refused(of(POLARIZED, &["x".to_owned()]), Status::Rejected, "E0709");
    refused(of(POLARIZED, &["z".to_owned()]), Status::Error, "E0703");
    assert!(adjoint("atom a, a_b, b_c, c", Adjoint::Right, &["a", "a_b"]).contains("atom a_b_c, a_c, a_b_b_c, a_b_c'"));
}
