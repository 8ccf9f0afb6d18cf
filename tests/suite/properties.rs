//! Laws of the logic, on seeded random games and strategies.

use cgtproof::{BUILT_IN_RULES, Input, Status};

use crate::model::{Game, Goal, Term, cut, for_seeds, true_goal};
use crate::support::{accepts, check, normal, normalize_with, rendered};

/// The product's normal form, spelled as the model spells terms.
fn normal_form(goal: &Goal, term: &Term, rules: Option<String>) -> String {
    let report = normalize_with(&format!("proof p : {goal} = {term}"), |options| {
        (options.ascii, options.expand) = (true, true);
        options.rules = rules.map(|rules| Input::text("test.rules", rules));
    });
    assert_eq!(report.status, Status::Valid, "{}", rendered(&report));
    report.output.unwrap().split_once('=').unwrap().1.split_whitespace().collect()
}

#[test]
fn a_normal_form_is_cut_free_has_the_same_sequent_and_is_a_fixed_point() {
    for_seeds(200, |rng| {
        let goal = true_goal(rng);
        let term = Term::random(rng, &goal, 3);
        let output = normal(&format!("proof p : {goal} = {term}"));
        assert!(!output.contains(';'), "{output}");
        accepts(&format!("{output}\nproof same_sequent : {goal} = p\nassert p = {term}"));
    });
}

#[test]
fn the_e_graph_agrees_with_the_recursive_normalizer() {
    let mut rewritten = 0;
    for_seeds(400, |rng| {
        let goal = true_goal(rng);
        let term = Term::random(rng, &goal, 3);
        rewritten += u32::from(term.to_string().contains(';'));
        assert_eq!(
            normal_form(&goal, &term, None),
            term.clone().without_cuts().collapsed(&goal).to_string(),
            "{goal} = {term}"
        );
    });
    assert!(rewritten > 200, "only {rewritten} terms had a cut");
}

#[test]
fn every_order_of_rewriting_gives_the_same_result() {
    for_seeds(120, |rng| {
        let goal = true_goal(rng);
        let mut term = Term::random(rng, &goal, 2);
        let expected = normal_form(&goal, &term, None);

        let mut seven: Vec<&str> = BUILT_IN_RULES.lines().filter(|line| line.contains(" ; ")).collect();
        assert_eq!(seven.len(), 7);
        rng.shuffle(&mut seven);
        assert_eq!(normal_form(&goal, &term, Some(seven.join("\n"))), expected);

        while term.step(rng) {
            if rng.u32(0..8) == 0 {
                assert_eq!(normal_form(&goal, &term, None), expected, "{goal} = {term}");
            }
        }
        assert_eq!(term.collapsed(&goal).to_string(), expected);
    });
}

#[test]
fn cuts_associate() {
    for_seeds(200, |rng| {
        let mut games = vec![Game::random(rng, 3)];
        (0..3).for_each(|place| games.push(games[place].random_above(rng)));
        let cross = rng.usize(0..5);
        let cross = Some(cross).filter(|&place| place < 3 && Goal::new(true, &games[place], &games[place + 1]).holds());
        let [f, g, h] = [0, 1, 2]
            .map(|place| Term::random(rng, &Goal::new(cross == Some(place), &games[place], &games[place + 1]), 1));
        let goal = Goal::new(cross.is_some(), &games[0], &games[3]);
        let (left, right) = (cut(&cut(&f, &games[1], &g), &games[2], &h), cut(&f, &games[1], &cut(&g, &games[2], &h)));
        assert_eq!(normal_form(&goal, &left, None), normal_form(&goal, &right, None));
    });
}

#[test]
fn a_term_is_accepted_exactly_when_it_wins_against_every_line() {
    let mut outcomes = [0, 0];
    for_seeds(1500, |rng| {
        let mut goal = true_goal(rng);
        let cuts = rng.u32(0..3);
        let mut term = Term::random(rng, &goal, cuts);
        match rng.u32(0..8) {
            0 => goal.target = Game::random(rng, 2),
            1 => goal.cross = !goal.cross,
            2 => {}
            _ => term.mutate(rng),
        }
        let (report, wins) = (check(&format!("proof p : {goal} = {term}")), term.wins(&goal));
        assert_eq!(
            report.status,
            if wins { Status::Valid } else { Status::Rejected },
            "{goal} = {term}\n{}",
            rendered(&report)
        );
        assert!(!wins || goal.holds());
        assert!(report.diagnostics.iter().all(|diagnostic| diagnostic.code != "E0901"), "{}", rendered(&report));
        outcomes[usize::from(wins)] += 1;
    });
    assert!(outcomes.iter().all(|&count| count > 300), "{outcomes:?}");
}

#[test]
fn an_assertion_holds_exactly_when_the_normal_forms_agree() {
    let mut outcomes = [0, 0];
    for_seeds(300, |rng| {
        let goal = true_goal(rng);
        let [t, u] = [0, 0].map(|_| Term::random(rng, &goal, 2));
        let equal = t.clone().without_cuts().collapsed(&goal) == u.clone().without_cuts().collapsed(&goal);
        for (relation, holds) in [("=", equal), ("!=", !equal)] {
            assert_eq!(
                check(&format!("assert ({t} : {goal}) {relation} {u}")).status == Status::Valid,
                holds,
                "{goal}: {t} {relation} {u}"
            );
        }
        outcomes[usize::from(equal)] += 1;
    });
    assert!(outcomes.iter().all(|&count| count > 40), "{outcomes:?}");
}

#[test]
fn sums_and_negatives_are_functors_and_the_structure_is_compact_closed() {
    for_seeds(40, |rng| {
        let mut text = String::new();
        for (games, [first, second]) in [("ABC", ["f", "g"]), ("XYZ", ["h", "k"])] {
            let a = Game::random(rng, 2);
            let b = std::iter::repeat_with(|| Game::random(rng, 2)).find(|b| a.at_most(b)).unwrap();
            let c = std::iter::repeat_with(|| Game::random(rng, 2)).find(|c| b.at_most(c)).unwrap();
            let [f, g] =
                [(&a, &b), (&b, &c)].map(|(source, target)| Term::random(rng, &Goal::new(false, source, target), 0));
            let [p, q, r] = [0, 1, 2].map(|place| &games[place..=place]);
            text += &format!("game {p} = {a} game {q} = {b} game {r} = {c}\n");
            text += &format!("proof {first} : {p} -> {q} = {f}\nproof {second} : {q} -> {r} = {g}\n");
        }
        normal(&format!(
            "{text}
            proof sum : A + X -> C + Z = (f ; g) + (h ; k)
            assert sum = f + h ; g + k
            assert id<A> + id<X> = 1
            assert -(f ; g) = -g ; -f
            assert -(f + h) = -f + -h
            assert {{f | h}} ; {{g | k}} = {{f ; g | h ; k}}
            assert swap<A, X> ; swap<X, A> = 1
            assert f + h ; swap<B, Y> = swap<A, X> ; h + f
            assert swap<A, X> + id<B> ; id<X> + swap<A, B> = swap<A, X + B>
            assert unit<A> + id<A> ; id<A> + counit<A> = 1
            assert id<-A> + unit<A> ; counit<A> + id<-A> = 1"
        ));
    });
}
