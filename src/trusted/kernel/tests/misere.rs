//! Membership and provisos.

use super::*;
use crate::trusted::game::Convention::{DeadEnding, Dicot, Misere, Normal};
use crate::trusted::game::{MisereOutcome, UniverseError};

fn bench_under(convention: Convention) -> Bench {
    let b = bench();
    b.kernel.adopt(convention);
    b
}

fn proviso_error(b: &mut Bench, source: GameId, target: GameId) -> Option<MisereError> {
    SideConditions::new(b.kernel.games()).proviso(Sequent::arrow(source, target)).err().map(|error| match error {
        KernelError::Misere(proviso_error) => proviso_error,
        other => panic!("{other:?}"),
    })
}

#[test]
fn what_normal_play_accepted_is_checked_again() {
    let mut b = bench();
    let empty = b.dituple(&[], &[]);
    for (goal, first) in [(Sequent::arrow(ZERO, b.one), Left), (Sequent::arrow(b.minus_one, ZERO), Right)] {
        b.kernel.adopt(Normal);
        b.accepts(empty, goal);
        assert_eq!(proviso_error(&mut b, goal.source, goal.target), None);
        b.kernel.adopt(Misere);
        assert_eq!(b.error(empty, goal), KernelError::Misere(MisereError::Proviso { goal, first, outcomes: None }));
    }
    b.accepts(empty, Sequent::arrow(ZERO, ZERO));
}

#[test]
fn both_games_of_a_goal_and_the_game_of_a_cut_lie_in_the_universe() {
    let mut b = bench_under(Dicot);
    let outside = KernelError::Misere(MisereError::Outside {
        game: b.one,
        reason: UniverseError::OneSided { end: b.one, player: Right },
    });
    for sequent in [Sequent::arrow(b.one, ZERO), Sequent::arrow(ZERO, b.one)] {
        let assumed = b.add(Term::Assumption { name: "f".into(), sequent });
        assert_eq!(b.error(assumed, sequent), outside);
    }
    let cut = Term::Cut { middle: b.one, halves: [ID, ID] };
    assert_eq!(SideConditions::new(b.kernel.games()).check(&cut, Sequent::arrow(ZERO, ZERO)), Err(outside));
}

#[test]
fn a_variable_does_not_hide_what_the_shape_decides() {
    let mut b = bench_under(Dicot);
    let (one_sided, on) = (b.braces(&[b.atom], &[]), b.circle(None, &[Left]));
    let reason = UniverseError::OneSided { end: one_sided, player: Right };
    assert_eq!(
        b.error(ID, Sequent::arrow(one_sided, one_sided)),
        MisereError::Outside { game: one_sided, reason }.into()
    );
    let game = b.braces(&[b.atom], &[on]);
    assert_eq!(
        b.error(ID, Sequent::arrow(game, game)),
        MisereError::Outside { game, reason: UniverseError::Loop }.into()
    );

    b.kernel.adopt(Misere);
    let (empty, goal) = (b.dituple(&[], &[]), Sequent::arrow(ZERO, one_sided));
    assert_eq!(b.error(empty, goal), MisereError::Proviso { goal, first: Left, outcomes: None }.into());
}

#[test]
fn a_list_may_be_empty_so_it_leaves_a_condition_open() {
    let mut b = bench_under(Misere);
    let element = b.kernel.games().list_element("x").unwrap();
    let (empty, listed) = (b.dituple(&[], &[]), b.braces(&[element], &[]));
    let goal = Sequent::arrow(ZERO, listed);
    assert_eq!(b.accepts(empty, goal).conditions(), [Condition::Proviso(goal)]);
    b.kernel.adopt(Dicot);
    assert_eq!(b.accepts(ID, Sequent::arrow(listed, listed)).conditions(), [Condition::InUniverse(listed)]);
}

#[test]
fn dicots_compare_outcomes_and_dead_ending_games_strong_outcomes() {
    let mut b = bench_under(Dicot);
    let (next, previous) = (MisereOutcome([true; 2]), MisereOutcome([false; 2]));
    let failure = |source, target, first, outcomes| {
        Some(MisereError::Proviso { goal: Sequent::arrow(source, target), first, outcomes })
    };
    let (star, two_stars) = (b.star, b.braces(&[b.star], &[b.star]));
    assert_eq!(proviso_error(&mut b, ZERO, two_stars), None);
    assert_eq!(proviso_error(&mut b, ZERO, star), failure(ZERO, star, Left, Some([next, previous])));
    assert_eq!(proviso_error(&mut b, star, ZERO), failure(star, ZERO, Right, Some([previous, next])));
    b.kernel.adopt(Misere);
    assert_eq!(proviso_error(&mut b, ZERO, two_stars), failure(ZERO, two_stars, Left, None));
    b.kernel.adopt(DeadEnding);
    assert_eq!(proviso_error(&mut b, ZERO, two_stars), failure(ZERO, two_stars, Left, Some([next, previous])));
    let balanced = b.braces(&[b.minus_one], &[b.one]);
    assert_eq!(proviso_error(&mut b, ZERO, balanced), None);
}

#[test]
fn beside_a_declared_atom_only_the_proviso_for_all_games_is_decided() {
    for convention in [Misere, Dicot, DeadEnding] {
        let mut b = bench_under(convention);
        let (star, atom) = (b.star, b.kernel.games().atom("a").unwrap());
        let holder = b.braces(&[atom], &[atom]);
        for (source, target) in [(atom, ZERO), (ZERO, atom)] {
            assert_eq!(
                proviso_error(&mut b, source, target),
                Some(MisereError::Undecided(Sequent::arrow(source, target)))
            );
        }
        assert_eq!([proviso_error(&mut b, holder, star), proviso_error(&mut b, star, holder)], [None; 2]);
        // With 0 for the atom this is `{-1 | 1}`, whose outcomes would meet the proviso.
        let above = b.braces(&[atom], &[]);
        let holder = b.braces(&[b.minus_one], &[above]);
        let goal = Sequent::arrow(ZERO, holder);
        let expected = match convention {
            Misere => MisereError::Proviso { goal, first: Left, outcomes: None },
            _ => MisereError::Undecided(goal),
        };
        assert_eq!(proviso_error(&mut b, ZERO, holder), Some(expected));
    }
}

#[test]
fn a_diproduct_meets_the_proviso() {
    let mut b = bench_under(Dicot);
    let two_stars = b.braces(&[b.star], &[b.star]);
    let node = Term::Combinator(Combinator::Diproduct { split: 1 }.into(), [ID, ID].into());
    let result = SideConditions::new(b.kernel.games()).check(&node, Sequent::arrow(two_stars, b.star));
    assert!(matches!(result, Err(KernelError::Misere(MisereError::Proviso { .. }))));
}

#[test]
fn unit_and_counit_meet_the_proviso_at_every_position() {
    let mut b = bench_under(Dicot);
    // `*2 + *2` is a misère P-position, so the proviso fails at `*2`, and not at the game above it.
    let star_two = b.braces(&[ZERO, b.star], &[ZERO, b.star]);
    let above = b.braces(&[ZERO, star_two], &[ZERO]);
    for copy in [Combinator::Unit, Combinator::Counit] {
        let [valid, failing, root] = [b.star, star_two, above]
            .map(|game| crate::trusted::kernel::rules::conclusion(b.kernel.games(), copy(game)).unwrap().unwrap());
        let [of_star, of_above] = [b.star, above].map(|game| b.combinator(copy(game), &[]));
        b.accepts(of_star, valid);
        assert_eq!(proviso_error(&mut b, root.source, root.target), None);
        assert!(
            matches!(b.error(of_above, root), KernelError::Misere(MisereError::Proviso { goal, .. }) if goal == failing)
        );
    }
}

#[test]
fn an_open_condition_shows_in_every_theorem_that_rests_on_it() {
    for convention in [Normal, Misere] {
        let mut b = bench_under(convention);
        let unit = Combinator::Unit(b.atom);
        let goal = crate::trusted::kernel::rules::conclusion(b.kernel.games(), unit).unwrap().unwrap();
        let (unit, rec) = (b.combinator(unit, &[]), b.kernel.terms().reserve_rec(goal).unwrap());
        b.kernel.terms().define(rec, unit);
        b.kernel.check_cycles(&[rec], &[]).unwrap();
        let condition = if convention == Normal { Condition::NoLoops(b.atom) } else { Condition::Invertible(b.atom) };
        for term in [unit, unit, rec] {
            assert_eq!(b.accepts(term, goal).conditions(), [condition]);
        }
        assert_eq!(b.accepts(ID, Sequent::arrow(b.atom, b.atom)).conditions(), []);
    }
}

#[test]
fn a_statement_without_variables_is_never_proved_on_a_condition() {
    let mut b = bench_under(Misere);
    let unit = Combinator::Unit(b.atom);
    let middle = crate::trusted::kernel::rules::conclusion(b.kernel.games(), unit).unwrap().unwrap().target;
    let rest = b.add(Term::Assumption { name: "f".into(), sequent: Sequent::arrow(middle, b.one) });
    let halves = [b.combinator(unit, &[]), rest];
    let cut = b.add(Term::Cut { middle, halves });
    assert_eq!(
        b.error(cut, Sequent::arrow(ZERO, b.one)),
        KernelError::ConditionOnClosedStatement(Condition::Invertible(b.atom))
    );
}
