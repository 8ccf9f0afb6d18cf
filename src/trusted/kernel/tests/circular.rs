//! `rec` nodes, and the plays that Left must survive.

use super::*;

const LABELS: [Option<Player>; 3] = [Some(Left), Some(Right), None];

impl Bench {
    fn rec(&mut self, sequent: Sequent, body: impl FnOnce(&mut Bench, TermId) -> TermId) -> TermId {
        let rec = self.kernel.terms().reserve_rec(sequent).unwrap();
        let body = body(self, rec);
        self.kernel.terms().define(rec, body);
        rec
    }

    /// Answers the one move of `moved`'s with the first option of `owner`'s.
    fn reply(&mut self, moved: Player, owner: Player, body: TermId) -> TermId {
        let reply = [self.add(Term::Move { owner, index: 0, body })];
        if moved == Left { self.dituple(&reply, &[]) } else { self.dituple(&[], &reply) }
    }

    /// The play that Left loses, if the `rec` node is refused. Only an accepted `rec` node is evidence.
    #[track_caller]
    fn lost_play(&mut self, rec: TermId, goal: Sequent) -> Option<InfinitePlay> {
        assert_eq!(self.proves(rec, goal, &[]), Ok(false));
        let play = self.kernel.check_cycles(&[rec], &[]).err().map(|error| match error {
            CycleError::Loses(play) => play,
            other => panic!("{other:?}"),
        });
        assert_eq!(self.proves(rec, goal, &[]).unwrap(), play.is_none());
        play
    }
}

#[test]
fn a_play_in_one_game_needs_nu_in_the_target_or_mu_in_the_source() {
    for (label, owner) in LABELS.into_iter().flat_map(|label| [(label, Left), (label, Right)]) {
        let mut b = bench();
        let game = b.circle(label, &Player::BOTH);
        let goal = if owner == Left { Sequent::arrow(ZERO, game) } else { Sequent::arrow(game, ZERO) };
        let rec = b.rec(goal, |b, rec| b.reply(owner.opponent(), owner, rec));
        match b.lost_play(rec, goal) {
            None => assert!(label == Some(owner) && b.kernel.wins_every_play(rec, goal).unwrap()),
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
        let rec = b.rec(goal, |b, rec| b.reply(mover, mover, rec));
        let survives =
            Player::BOTH.iter().all(|&draw| source.unwrap_or(draw) == Right || target.unwrap_or(draw) == Left);
        assert_eq!(b.lost_play(rec, goal).is_none(), survives);
        if survives {
            let stated = b.add(Term::Stated { sequent: goal, body: rec });
            assert_eq!(b.kernel.wins_every_play(stated, goal).unwrap(), (source, target) == (Some(Right), Some(Left)));
        }
    }
}

#[test]
fn a_lost_play_is_told_move_by_move() {
    let mut b = bench();
    let lost = b.circle(Some(Right), &Player::BOTH);
    let (inner, half) = (Sequent::arrow(ZERO, lost), b.braces(&[b.minus_one], &[ZERO]));
    let reached = b.rec(inner, |b, rec| b.reply(Right, Left, rec));
    // Of Right's three moves, only the last leads to the loop.
    let goal = Sequent::arrow(half, b.braces(&[], &[ZERO, lost]));
    let others = [Sequent::cross(b.minus_one, goal.target), Sequent::cross(half, ZERO)]
        .map(|sequent| b.add(Term::Assumption { name: "f".into(), sequent }));
    let last = b.add(Term::Move { owner: Right, index: 0, body: reached });
    let root = b.rec(goal, |b, _| b.dituple(&others[..1], &[others[1], last]));
    let Err(CycleError::Loses(play)) = b.kernel.check_cycles(&[root], &[]) else { panic!("Left loses") };
    assert_eq!(play.lead_in, [(goal, Right, 1), (Sequent::cross(half, lost), Right, 0)]);
    assert_eq!(play.cycle, [(inner, Right, 0), (Sequent::cross(ZERO, lost), Left, 0)]);
}

#[test]
fn an_inner_mu_loses_inside_a_nu_and_is_told_before_a_play_of_a_later_root() {
    let mut b = bench();
    // νX.μY.{Y, X | Y, X}
    let games = b.kernel.games();
    let [x, y] = [(); 2].map(|()| games.bound().unwrap());
    let body = games.braces(&[y, x], &[y, x]).unwrap();
    let body = games.close_loops(&[Binder { variable: y, label: Some(Right), body }]).unwrap()[0];
    let goal = Sequent::arrow(ZERO, games.close_loops(&[Binder { variable: x, label: Some(Left), body }]).unwrap()[0]);
    let inner = Sequent::arrow(ZERO, games.options(goal.target, Left).unwrap()[0]);
    let [outer_rec, inner_rec] = [goal, inner].map(|sequent| b.kernel.terms().reserve_rec(sequent).unwrap());
    let copies = [(0, inner_rec), (1, outer_rec)].map(|(index, body)| b.add(Term::Move { owner: Left, index, body }));
    let body = b.dituple(&[], &copies);
    b.kernel.terms().define(outer_rec, body);
    b.kernel.terms().define(inner_rec, body);
    let idle = b.rec(Sequent::arrow(ZERO, ZERO), |_, rec| rec);
    let Err(CycleError::Loses(play)) = b.kernel.check_cycles(&[outer_rec, idle], &[]) else { panic!("Left loses") };
    assert!(play.cycle.len() == 2 && play.cycle.iter().all(|(goal, ..)| goal.target == inner.target));
}

#[test]
fn recs_that_are_accepted_together_keep_their_own_kinds() {
    let mut b = bench();
    let arrow = b.rec(Sequent::arrow(ZERO, ZERO), |_, _| ID);
    let cross = b.rec(Sequent::cross(ZERO, b.one), |b, _| b.first(Left, 0));
    b.kernel.check_cycles(&[arrow, cross], &[]).unwrap();
    assert_eq!([arrow, cross].map(|rec| b.kernel.terms().contents(rec).kind), [Kind::Arrow, Kind::Cross]);
}

#[test]
fn a_rec_needs_a_valid_body_that_moves() {
    let (mut b, goal) = (bench(), Sequent::arrow(ZERO, ZERO));
    let bodiless = b.kernel.terms().reserve_rec(goal).unwrap();
    assert!(matches!(b.kernel.check_cycles(&[bodiless], &[]), Err(CycleError::NoBody)));
    let idle = b.rec(goal, |_, rec| rec);
    assert!(b.lost_play(idle, goal).unwrap().cycle.is_empty());
    let invalid = b.rec(Sequent::arrow(b.one, ZERO), |_, _| ID);
    let outer = b.rec(Sequent::arrow(b.one, ZERO), |_, _| invalid);
    assert!(matches!(
        b.kernel.check_cycles(&[outer], &[]),
        Err(CycleError::Refused(Refused { error: KernelError::Differ { .. }, .. }))
    ));
}

#[test]
fn an_accepted_rec_keeps_its_body_and_its_sequent() {
    let (mut b, goal) = (bench(), Sequent::arrow(ZERO, ZERO));
    let (rec, other) = (b.rec(goal, |_, _| ID), b.rec(goal, |_, rec| rec));
    let [above, above_other] = [rec, other].map(|body| b.add(Term::Stated { sequent: goal, body }));
    assert!(b.lost_play(rec, goal).is_none());
    b.kernel.terms().define(rec, other);
    assert_eq!(b.kernel.terms().below(rec), [ID]);
    b.accepts(above, goal);
    assert_eq!(b.proves(above_other, goal, &[]), Ok(false));
    assert!(matches!(b.error(rec, Sequent::arrow(b.one, ZERO)), KernelError::Differ { .. }));
}

#[test]
fn an_accepted_rec_still_rests_on_its_holes_and_hypotheses() {
    let mut b = bench();
    let absurd = Sequent::cross(ZERO, ZERO);
    let holed = b.rec(absurd, |b, _| b.add(Term::Hole { name: "?".into(), sequent: absurd }));
    b.kernel.check_cycles(&[holed], &[]).unwrap();
    assert_eq!(b.proves(holed, absurd, &[]), Ok(false));

    let supposed = b.rec(absurd, |b, _| b.add(Term::Hypothesis { index: 0, kind: Kind::Cross }));
    let above = b.add(Term::Stated { sequent: absurd, body: supposed });
    assert_eq!(b.proves(above, absurd, &[]), Ok(false));
    b.kernel.check_cycles(&[supposed], &[absurd]).unwrap();
    assert_eq!(b.error(above, absurd), KernelError::NoSuchHypothesis(0));
    assert!(b.proves(above, absurd, &[absurd]).unwrap());
    assert_eq!(b.error(above, absurd), KernelError::NoSuchHypothesis(0));
}

#[test]
fn a_cycle_through_a_cut_must_survive_by_the_game_that_it_keeps() {
    for (source, target) in [(Left, Left), (Left, Right), (Right, Left), (Right, Right)] {
        for (half, survives) in [(0, source == Right), (1, target == Left)] {
            let mut b = bench();
            let goal = Sequent::arrow(b.circle(Some(source), &[Left]), b.circle(Some(target), &[Left]));
            let rec = b.rec(goal, |b, rec| {
                let (middle, halves) = [(goal.target, [rec, ID]), (goal.source, [ID, rec])][half];
                let cut = b.add(Term::Cut { middle, halves });
                b.reply(Left, Left, cut)
            });
            assert!(matches!(b.kernel.check_cycles(&[rec], &[]), Err(CycleError::BeneathOperator)));
            assert_eq!(b.kernel.check_cycles_through_cuts(&[rec], &[]).is_ok(), survives);
        }
    }
}

#[test]
fn no_cycle_passes_a_combinator() {
    let (mut b, goal) = (bench(), Sequent::arrow(ZERO, ZERO));
    let rec = b.rec(goal, |b, rec| b.combinator(Combinator::Negative, &[rec]));
    assert!(matches!(b.kernel.check_cycles_through_cuts(&[rec], &[]), Err(CycleError::BeneathOperator)));
}

#[test]
fn a_copycat_or_a_cut_may_hide_a_play_that_right_survives() {
    let mut b = bench();
    let on = b.circle(Some(Left), &[Left]);
    let (goal, empty) = (Sequent::arrow(on, on), b.dituple(&[], &[]));
    let cut = b.add(Term::Cut { middle: on, halves: [ID, ID] });
    for body in [ID, cut] {
        let term = b.add(Term::Stated { sequent: goal, body });
        assert!(matches!(b.kernel.wins_every_play(term, goal), Err(CycleError::BeneathOperator)));
    }
    let finite = b.add(Term::Move { owner: Left, index: 0, body: empty });
    assert!(b.kernel.wins_every_play(finite, Sequent::cross(ZERO, on)).unwrap());

    // Beneath a move, the copycat is harmless exactly where the loops are left behind.
    let copy = b.add(Term::Move { owner: Left, index: 0, body: ID });
    let zero_or_on = b.kernel.games().braces(&[ZERO, on], &[]).unwrap();
    assert!(b.kernel.wins_every_play(copy, Sequent::cross(ZERO, zero_or_on)).unwrap());
    let beneath = b.add(Term::Stated { sequent: Sequent::cross(on, on), body: copy });
    assert!(matches!(b.kernel.wins_every_play(beneath, Sequent::cross(on, on)), Err(CycleError::BeneathOperator)));
}
