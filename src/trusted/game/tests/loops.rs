//! Who wins an infinite path, and when two loopy games are the same.

use super::*;
use crate::rulesets::FoxAndGeese;

const LABELS: [Option<Player>; 3] = [Some(Left), Some(Right), None];

/// Nested loops `label X.{A | B}`, outermost first. They all unfold to one tree, so only the winners can differ.
#[derive(Default)]
struct Nest {
    labels: Vec<Option<Player>>,
    options: Vec<[usize; 2]>,
}

impl Nest {
    fn random(games: &Games, rng: &mut Rng) -> (GameId, Nest) {
        let mut nest = Nest::default();
        (nest.grow(games, rng, &[]), nest)
    }

    fn grow(&mut self, games: &Games, rng: &mut Rng, outer: &[(usize, GameId)]) -> GameId {
        let (place, label) = (self.labels.len(), LABELS[rng.usize(..5) % 3]);
        self.labels.push(label);
        self.options.push([0; 2]);
        // No cycle may pass both a label and an unlabelled loop.
        let is_alike = outer.iter().all(|&(above, _)| self.labels[above].is_some() == label.is_some());
        let body = |games: &Games, variable| {
            let scope = [if is_alike { outer } else { &[] }, &[(place, variable)]].concat();
            let [left, right] = [0, 1].map(|side| {
                let (to, game) = match self.labels.len() {
                    next @ ..4 if rng.bool() => (next, self.grow(games, rng, &scope)),
                    _ => scope[rng.usize(..scope.len())],
                };
                self.options[place][side] = to;
                game
            });
            games.braces(&[left], &[right])
        };
        fix(games, label, body).unwrap()
    }

    fn winner(&self, turns: &[Player], draws: Player) -> Player {
        let passed = for_ever(0, turns, |place, player| self.options[place][player as usize]);
        self.labels[passed.into_iter().min().unwrap()].unwrap_or(draws)
    }

    /// Whether some closed walk of both has outermost loops with different winners.
    fn differs_from(&self, other: &Nest) -> bool {
        let after = |start: [usize; 2], outermost: [usize; 2]| {
            let (mut pending, mut seen) = (vec![start], Vec::new());
            while let Some([a, b]) = pending.pop() {
                for next in [0, 1].map(|side| [self.options[a][side], other.options[b][side]]) {
                    if next[0] >= outermost[0] && next[1] >= outermost[1] && !seen.contains(&next) {
                        seen.push(next);
                        pending.push(next);
                    }
                }
            }
            seen
        };
        let pairs = [after([0, 0], [0, 0]), vec![[0, 0]]].concat();
        pairs.iter().flat_map(|first| pairs.iter().map(move |second| (*first, *second))).any(|(first, second)| {
            let outermost = [first[0], second[1]];
            self.labels[outermost[0]] != other.labels[outermost[1]]
                && after(first, outermost).contains(&second)
                && after(second, outermost).contains(&first)
        })
    }
}

/// The positions that are passed for ever when the players take these turns over and over.
fn for_ever<T: Copy>(mut position: T, turns: &[Player], mut option: impl FnMut(T, Player) -> T) -> Vec<T> {
    let path = turns.iter().cycle().take(10 * turns.len()).map(|&player| {
        position = option(position, player);
        position
    });
    path.skip(5 * turns.len()).collect()
}

/// The winner by the marks, when each move is to the first option.
fn winner(games: &Games, game: GameId, turns: &[Player], draws: Player) -> Player {
    let passed = for_ever(game, turns, |game, player| games.options(game, player).unwrap()[0]);
    Mark::winner(passed.into_iter().map(|game| games.mark(game).priority(draws)).max().unwrap()).unwrap()
}

#[test]
fn the_outermost_label_that_is_passed_for_ever_wins() {
    let (games, rng) = (&mut games(), &mut Rng::with_seed(4));
    let star = nimber(games, 1);
    for _ in 0..120 {
        let (game, nest) = Nest::random(games, rng);
        let turns: Vec<Player> = (0..rng.usize(1..5)).map(|_| Player::BOTH[rng.usize(..2)]).collect();
        let swapped: Vec<Player> = turns.iter().map(|player| player.opponent()).collect();
        let draws = Player::BOTH[rng.usize(..2)];
        let (expected, other) = (nest.winner(&turns, draws), draws.opponent());
        let (negative, sum) = (games.negative(game).unwrap(), games.sum(&[game, star]).unwrap());
        for (game, turns, draws, expected) in [
            (game, &turns, draws, expected),
            (sum, &turns, draws, expected),
            (negative, &swapped, other, expected.opponent()),
        ] {
            let read = games.read(draws, game).unwrap();
            assert_eq!(
                [winner(games, game, turns, draws), winner(games, read, turns, draws.opponent())],
                [expected; 2]
            );
        }
    }
}

#[test]
fn loopy_games_are_the_same_when_every_path_has_one_winner() {
    let (games, rng) = (&mut games(), &mut Rng::with_seed(5));
    let nests: Vec<_> = (0..16).map(|_| Nest::random(games, rng)).collect();
    for (place, (a, first)) in nests.iter().enumerate() {
        for (b, second) in &nests[..place] {
            let expected = Ok(!first.differs_from(second));
            assert_eq!([games.same(*a, *b), games.same(*b, *a)], [expected; 2]);
        }
    }
}

#[test]
fn loopy_games_that_differ_leave_their_options_to_be_compared() {
    let games = &mut games();
    let (one, edge, won, lost) =
        (integer(games, 1), string(games, "L"), dud(games, Some(Left)), dud(games, Some(Right)));
    let [over, also_over, other_over] =
        [one, edge, ZERO].map(|exit| fix(games, None, |games, x| games.braces(&[exit], &[x])).unwrap());
    assert_eq!([games.same(one, over), games.same(also_over, one)], [Ok(false); 2]);
    let first = games.braces(&[over], &[won]).unwrap();
    for unlike in [lost, over, ZERO] {
        let second = games.braces(&[also_over], &[unlike]).unwrap();
        assert_eq!([games.same(first, second), games.same(second, first)], [Ok(false); 2]);
    }
    assert_eq!([games.same(over, also_over), games.same(over, other_over)], [Ok(true), Ok(false)]);
}

#[test]
fn two_loopy_games_add_only_if_their_loops_are_of_one_kind() {
    let games = &mut games();
    let duds = LABELS.map(|label| dud(games, label));
    for (a, mark) in duds.into_iter().zip([Mark::won_by(Left), Mark::won_by(Right), Mark::Draw]) {
        for b in duds {
            let sum = games.sum(&[a, b]).map(|sum| games.mark(sum));
            assert_eq!(sum, if a == b { Ok(mark) } else { undefined(Undefined::Sum) });
        }
    }
    let (mixed, star) = (games.braces(&duds[..1], &duds[1..]).unwrap(), nimber(games, 1));
    assert_eq!(games.sum(&[mixed, mixed]), undefined(Undefined::Sum));
    assert_eq!(games.sum(&[star, mixed]).map(|sum| games.mark(sum)), Ok(Mark::NONE));
}

#[test]
fn a_game_knows_the_kinds_of_its_loops() {
    let games = &mut games();
    let duds = LABELS.map(|label| dud(games, label));
    let kinds = [Loops::won_by(Left), Loops::won_by(Right), Loops::DRAW];
    for set in (0..8).map(|bits: u8| [1, 2, 4].map(|bit| bits & bit != 0)) {
        let options: Vec<GameId> = (0..3).filter(|&kind| set[kind]).map(|kind| duds[kind]).collect();
        let (game, [nu, mu, draw]) = (games.braces(&options, &options).unwrap(), set);
        let built = [Ok(game), games.negative(game), games.read(Left, game), games.read(Right, game)];
        let found = built.map(|game| kinds.map(|kind| games.loops(game.unwrap()).has(kind)));
        assert_eq!(found, [set, [mu, nu, draw], [nu || draw, mu, false], [nu, mu || draw, false]]);
    }
    assert!(games.has_any_loop());
    assert_eq!([games.mark(ZERO), Mark::NONE].map(|mark| Mark::winner(mark.priority(Left))), [None; 2]);
}

#[test]
fn a_name_that_is_not_used_makes_no_loop() {
    let games = &mut games();
    let star = nimber(games, 1);
    assert_eq!(fix(games, Some(Left), |_, _| Ok(star)), Ok(star));
    let won = fix(games, Some(Left), |games, x| fix(games, Some(Right), |games, _| games.braces(&[x], &[x]))).unwrap();
    assert_eq!(games.loops(won), Loops::won_by(Left));
}

#[test]
fn a_name_stands_only_as_an_option_and_no_cycle_mixes_kinds() {
    let games = &mut games();
    assert_eq!(fix(games, None, |_, x| Ok(x)), undefined(Undefined::UnguardedLoop));
    let variable = games.bound().unwrap();
    let open = games.braces(&[variable], &[]).unwrap();
    let results = [games.sum(&[open, open]), games.negative(open), games.read(Left, open)];
    assert_eq!(results, [undefined(Undefined::LoopUnderOperator); 3]);
    for (outer, inner) in LABELS.into_iter().flat_map(|outer| LABELS.map(|inner| (outer, inner))) {
        let nested = fix(games, outer, |games, x| {
            fix(games, inner, |games, y| {
                let between = games.braces(&[x], &[y])?;
                games.braces(&[between], &[])
            })
        });
        assert_eq!(
            nested.err(),
            (outer.is_some() != inner.is_some()).then_some(GameError::Undefined(Undefined::MixedLoop))
        );
    }
    let atom = games.variable("a").unwrap();
    assert_eq!(games.read(Left, atom), undefined(Undefined::LoopsOfAtom));
}

#[test]
fn games_may_name_one_another() {
    let games = &mut games();
    let ([a, b, c], star) = ([(); 3].map(|()| games.bound().unwrap()), nimber(games, 1));
    let (between, won) = (games.braces(&[b], &[]).unwrap(), dud(games, Some(Left)));
    let bodies = [(a, games.braces(&[between], &[star]).unwrap()), (b, games.braces(&[c], &[a]).unwrap()), (c, won)];
    let tied = games.close_loops(&bodies.map(|(variable, body)| Binder { variable, label: None, body })).unwrap();
    let between = games.options(tied[0], Left).unwrap()[0];
    let sides = [tied[0], between, tied[1]].map(|game| games.sides(game).unwrap());
    assert_eq!(sides, [[vec![between], vec![star]], [vec![tied[1]], vec![]], [vec![tied[2]], vec![tied[0]]]]);
    assert_eq!(games.same(tied[2], won), Ok(true));
    let Form::Loop(system, _) = games.form(tied[0]) else { panic!("it is a loop") };
    assert_eq!(Vec::from_iter(system.nodes.iter().map(|node| node.is_binder)), [true, true, true, false]);
    assert_eq!(*system.exits, [star, won]);
}

#[test]
fn a_sided_value_has_two_readings_and_no_moves() {
    let games = &mut games();
    let (draw, one, atom) = (dud(games, None), integer(games, 1), games.variable("a").unwrap());
    let sided = games.sided(draw, one).unwrap();
    assert_eq!([games.read(Left, sided), games.read(Right, sided)], [games.read(Left, draw), Ok(one)]);
    assert_eq!(games.sides(sided), undefined(Undefined::NotShort));
    let (negative, doubled) = (games.negative(sided).unwrap(), games.sum(&[sided, sided]).unwrap());
    assert_eq!(games.read(Left, negative), games.negative(one));
    assert_eq!(games.read(Right, doubled), games.sum(&[one, one]));
    let [sum, formal] = [draw, atom].map(|other| games.sum(&[sided, other]).unwrap());
    assert_eq!((games.mark(sum), games.summands(&formal)), (Mark::Draw, &[sided, atom][..]));
    assert_eq!(games.same(formal, atom), Ok(false));
}

#[test]
fn a_ruleset_that_may_repeat_has_unlabelled_loops() {
    let games = &mut games();
    let fox = games.position(Position::new(FoxAndGeese::parse("F.|..").unwrap())).unwrap();
    let same = LABELS.map(|label| {
        let off = fix(games, label, |games, x| games.braces(&[], &[x])).unwrap();
        games.same(fox, off).unwrap()
    });
    assert_eq!(same, [false, false, true]);
}

#[test]
fn an_inner_loop_keeps_its_name_when_it_is_tied_again() {
    let games = &mut games();
    let nested = fix(games, None, |games, x| {
        let inner = fix(games, None, |games, y| games.braces(&[x], &[y]))?;
        games.braces(&[inner], &[])
    });
    let Form::Loop(system, _) = games.form(nested.unwrap()) else { panic!("it is a loop") };
    assert_eq!(Vec::from_iter(system.nodes.iter().map(|node| node.is_binder)), [true, true]);
}

#[test]
fn a_table_may_not_mix_draws_with_labels_or_outrank_a_cut() {
    let games = games();
    let kinds = Loops::DRAW.and(Loops::won_by(Player::Left));
    let ring = |marks: [Mark; 2]| {
        let node = |place: usize| LoopNode {
            options: [[Target::Inside(1 - place as u32)].into(), [].into()],
            mark: marks[place],
            is_binder: true,
        };
        games.system([node(0), node(1)].into(), [].into(), kinds).map(drop)
    };
    let [low, high] = [2, u32::MAX - 1].map(Mark::Priority);
    assert_eq!([ring([Mark::Draw; 2]), ring([low; 2])], [Ok(()); 2]);
    assert_eq!(ring([Mark::Draw, low]), Err(Undefined::MixedLoop.into()));
    assert_eq!(ring([low, high]), Err(crate::trusted::budget::Limit::NumberTooLarge.into()));
}
