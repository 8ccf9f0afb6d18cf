//! Knots, and the plays that Left must survive.

use super::*;

const LABELS: [Option<Player>; 3] = [Some(Left), Some(Right), None];

impl Bench {
    fn knot(&mut self, sequent: Sequent, body: impl FnOnce(&mut Bench, TermId) -> TermId) -> TermId {
        let knot = self.kernel.terms.reserve(sequent).unwrap();
        let body = body(self, knot);
        self.kernel.terms.define(knot, body);
        knot
    }

    /// Answers the one move of `moved`'s with the first option of `owner`'s.
    fn reply(&mut self, moved: Player, owner: Player, body: TermId) -> TermId {
        let reply = [self.add(Term::Move { owner, index: 0, body })];
        if moved == Left { self.dituple(&reply, &[]) } else { self.dituple(&[], &reply) }
    }

    /// The play that Left loses, if the knot cannot be tied. Only a tied knot is evidence.
    #[track_caller]
    fn lost_play(&mut self, knot: TermId, goal: Sequent) -> Option<InfinitePlay> {
        assert_eq!(self.kernel.check(knot, goal, &[]), Ok(None));
        let play = self.kernel.tie(&[knot], &[]).err().map(|loose| match loose {
            Loose::Loses(play) => play,
            other => panic!("{other:?}"),
        });
        assert_eq!(self.kernel.check(knot, goal, &[]).unwrap().is_some(), play.is_none());
        play
    }
}

#[test]
fn a_play_in_one_game_needs_nu_in_the_target_or_mu_in_the_source() {
    for (label, owner) in LABELS.into_iter().flat_map(|label| [(label, Left), (label, Right)]) {
        let mut b = bench();
        let game = b.circle(label, &Player::BOTH);
        let goal = if owner == Left { Sequent::arrow(ZERO, game) } else { Sequent::arrow(game, ZERO) };
        let knot = b.knot(goal, |b, knot| b.reply(owner.opponent(), owner, knot));
        match b.lost_play(knot, goal) {
            None => assert!(label == Some(owner) && b.kernel.wins_every_play(knot, goal).unwrap()),
            Some(play) => {
                assert!(label != Some(owner) && play.lead_in.is_empty());
                assert_eq!(
                    play.cycle,
                    [(goal, owner.opponent(), 0), (Sequent { kind: Kind::Cross, ..goal }, owner, 0)]
                );
                assert_eq!(play.reading, label.is_none().then_some(owner.opponent()));
            }
        }
    }
}

#[test]
fn a_play_in_both_games_is_survived_by_either_and_won_by_both() {
    let cases = LABELS.into_iter().flat_map(|source| LABELS.map(|target| (source, target)));
    for ((source, target), mover) in cases.flat_map(|labels| [(labels, Left), (labels, Right)]) {
        let mut b = bench();
        let goal = Sequent::arrow(b.circle(source, &[mover]), b.circle(target, &[mover]));
        let knot = b.knot(goal, |b, knot| b.reply(mover, mover, knot));
        let survives =
            Player::BOTH.iter().all(|&draw| source.unwrap_or(draw) == Right || target.unwrap_or(draw) == Left);
        assert_eq!(b.lost_play(knot, goal).is_none(), survives);
        if survives {
            let stated = b.add(Term::Stated { sequent: goal, body: knot });
            assert_eq!(b.kernel.wins_every_play(stated, goal).unwrap(), (source, target) == (Some(Right), Some(Left)));
        }
    }
}

#[test]
fn a_lost_play_is_told_move_by_move() {
    let mut b = bench();
    let lost = b.circle(Some(Right), &Player::BOTH);
    let (inner, half) = (Sequent::arrow(ZERO, lost), b.braces(&[b.minus_one], &[ZERO]));
    let reached = b.knot(inner, |b, knot| b.reply(Right, Left, knot));
    // Of Right's three moves, only the last leads to the loop.
    let goal = Sequent::arrow(half, b.braces(&[], &[ZERO, lost]));
    let others = [Sequent::cross(b.minus_one, goal.target), Sequent::cross(half, ZERO)]
        .map(|sequent| b.add(Term::Assumption { name: "f".into(), sequent }));
    let last = b.add(Term::Move { owner: Right, index: 0, body: reached });
    let root = b.knot(goal, |b, _| b.dituple(&others[..1], &[others[1], last]));
    let Err(Loose::Loses(play)) = b.kernel.tie(&[root], &[]) else { panic!("Left loses") };
    assert_eq!(play.lead_in, [(goal, Right, 1), (Sequent::cross(half, lost), Right, 0)]);
    assert_eq!(play.cycle, [(inner, Right, 0), (Sequent::cross(ZERO, lost), Left, 0)]);
}

#[test]
fn an_inner_mu_loses_inside_a_nu_and_is_told_before_a_play_of_a_later_root() {
    let mut b = bench();
    // νX.μY.{Y, X | Y, X}
    let games = &mut b.kernel.games;
    let [x, y] = [(); 2].map(|()| games.bound().unwrap());
    let body = games.braces(&[y, x], &[y, x]).unwrap();
    let body = games.tie(&[Binder { variable: y, label: Some(Right), body }]).unwrap()[0];
    let goal = Sequent::arrow(ZERO, games.tie(&[Binder { variable: x, label: Some(Left), body }]).unwrap()[0]);
    let inner = Sequent::arrow(ZERO, games.options(goal.target, Left).unwrap()[0]);
    let [outer_knot, inner_knot] = [goal, inner].map(|sequent| b.kernel.terms.reserve(sequent).unwrap());
    let copies = [(0, inner_knot), (1, outer_knot)].map(|(index, body)| b.add(Term::Move { owner: Left, index, body }));
    let body = b.dituple(&[], &copies);
    b.kernel.terms.define(outer_knot, body);
    b.kernel.terms.define(inner_knot, body);
    let idle = b.knot(Sequent::arrow(ZERO, ZERO), |_, knot| knot);
    let Err(Loose::Loses(play)) = b.kernel.tie(&[outer_knot, idle], &[]) else { panic!("Left loses") };
    assert!(play.cycle.len() == 2 && play.cycle.iter().all(|(goal, ..)| goal.target == inner.target));
}

#[test]
fn knots_that_are_tied_together_keep_their_own_kinds() {
    let mut b = bench();
    let arrow = b.knot(Sequent::arrow(ZERO, ZERO), |_, _| ID);
    let cross = b.knot(Sequent::cross(ZERO, b.one), |b, _| b.first(Left, 0));
    b.kernel.tie(&[arrow, cross], &[]).unwrap();
    assert_eq!([arrow, cross].map(|knot| b.kernel.terms.contents(knot).kind), [Kind::Arrow, Kind::Cross]);
}

#[test]
fn a_knot_needs_a_valid_body_that_moves() {
    let (mut b, goal) = (bench(), Sequent::arrow(ZERO, ZERO));
    let bodiless = b.kernel.terms.reserve(goal).unwrap();
    assert!(matches!(b.kernel.tie(&[bodiless], &[]), Err(Loose::Rule(Fault::Malformed))));
    let idle = b.knot(goal, |_, knot| knot);
    assert!(b.lost_play(idle, goal).unwrap().cycle.is_empty());
    let invalid = b.knot(Sequent::arrow(b.one, ZERO), |_, _| ID);
    let outer = b.knot(Sequent::arrow(b.one, ZERO), |_, _| invalid);
    assert!(matches!(b.kernel.tie(&[outer], &[]), Err(Loose::Rule(Fault::Differ { .. }))));
}

#[test]
fn a_tied_knot_keeps_its_body_and_its_sequent() {
    let (mut b, goal) = (bench(), Sequent::arrow(ZERO, ZERO));
    let (knot, other) = (b.knot(goal, |_, _| ID), b.knot(goal, |_, knot| knot));
    let [above, above_other] = [knot, other].map(|body| b.add(Term::Stated { sequent: goal, body }));
    assert!(b.lost_play(knot, goal).is_none());
    b.kernel.terms.define(knot, other);
    assert_eq!(b.kernel.terms.below(knot), [ID]);
    b.accepts(above, goal);
    assert_eq!(b.kernel.check(above_other, goal, &[]), Ok(None));
    assert!(matches!(b.fault(knot, Sequent::arrow(b.one, ZERO)), Fault::Differ { .. }));
}

#[test]
fn a_tied_knot_still_rests_on_its_holes_and_hypotheses() {
    let mut b = bench();
    let absurd = Sequent::cross(ZERO, ZERO);
    let holed = b.knot(absurd, |b, _| b.add(Term::Hole { name: "?".into(), sequent: absurd }));
    b.kernel.tie(&[holed], &[]).unwrap();
    assert_eq!(b.kernel.check(holed, absurd, &[]), Ok(None));

    let supposed = b.knot(absurd, |b, _| b.add(Term::Hypothesis { index: 0, kind: Kind::Cross }));
    let above = b.add(Term::Stated { sequent: absurd, body: supposed });
    assert_eq!(b.kernel.check(above, absurd, &[]), Ok(None));
    b.kernel.tie(&[supposed], &[absurd]).unwrap();
    assert_eq!(b.fault(above, absurd), Fault::Malformed);
    assert!(b.kernel.check(above, absurd, &[absurd]).unwrap().is_some());
    assert_eq!(b.fault(above, absurd), Fault::Malformed);
}

#[test]
fn a_cycle_through_a_cut_must_survive_by_the_game_that_it_keeps() {
    for (source, target) in [(Left, Left), (Left, Right), (Right, Left), (Right, Right)] {
        for (half, survives) in [(0, source == Right), (1, target == Left)] {
            let mut b = bench();
            let goal = Sequent::arrow(b.circle(Some(source), &[Left]), b.circle(Some(target), &[Left]));
            let knot = b.knot(goal, |b, knot| {
                let (middle, halves) = [(goal.target, [knot, ID]), (goal.source, [ID, knot])][half];
                let cut = b.add(Term::Cut { middle, halves });
                b.reply(Left, Left, cut)
            });
            assert!(matches!(b.kernel.tie(&[knot], &[]), Err(Loose::BeneathOperator)));
            assert_eq!(b.kernel.tie_through_cuts(&[knot], &[]).is_ok(), survives);
        }
    }
}

#[test]
fn no_cycle_passes_a_combinator() {
    let (mut b, goal) = (bench(), Sequent::arrow(ZERO, ZERO));
    let knot = b.knot(goal, |b, knot| b.combinator(Combinator::Negative, &[knot]));
    assert!(matches!(b.kernel.tie_through_cuts(&[knot], &[]), Err(Loose::BeneathOperator)));
}

#[test]
fn a_copycat_or_a_cut_may_hide_a_play_that_right_survives() {
    let mut b = bench();
    let on = b.circle(Some(Left), &[Left]);
    let (goal, empty) = (Sequent::arrow(on, on), b.dituple(&[], &[]));
    let cut = b.add(Term::Cut { middle: on, halves: [ID, ID] });
    for body in [ID, cut] {
        let term = b.add(Term::Stated { sequent: goal, body });
        assert!(matches!(b.kernel.wins_every_play(term, goal), Err(Loose::BeneathOperator)));
    }
    let finite = b.add(Term::Move { owner: Left, index: 0, body: empty });
    assert!(b.kernel.wins_every_play(finite, Sequent::cross(ZERO, on)).unwrap());
}
