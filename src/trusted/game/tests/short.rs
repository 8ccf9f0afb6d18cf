//! Sums, negatives and sameness of games without loops or atoms.

use super::*;

fn random_game(games: &Games, rng: &mut Rng, operators: u32) -> (GameId, Tree) {
    let game = match rng.u32(..if operators == 0 { 3 } else { 7 }) {
        0 => string(games, ["", "L", "R", "E", "LR"][rng.usize(..5)]),
        1 => board(games, [".", "..", ".|."][rng.usize(..3)]),
        2 => {
            let tree = Tree::random(rng, 1);
            return (tree.build(games), tree);
        }
        3 => {
            let (game, tree) = random_game(games, rng, operators - 1);
            return (games.negative(game).unwrap(), tree.negative());
        }
        choice => {
            let [(a, first), (b, second)] = [operators - 1, 0].map(|operators| random_game(games, rng, operators));
            return match choice {
                4 => (games.braces_for(Right, &[b], &[a]).unwrap(), Tree([vec![first], vec![second]])),
                _ => (games.sum(&[a, b]).unwrap(), first.plus(&second)),
            };
        }
    };
    (game, Tree::of(games, game))
}

#[test]
fn games_have_the_options_of_their_definitions_and_are_the_same_when_their_trees_are() {
    let (games, rng) = (&mut games(), &mut Rng::with_seed(1));
    let samples: Vec<_> = (0..60).map(|_| random_game(games, rng, 2)).collect();
    for (game, tree) in &samples {
        assert_eq!(Tree::of(games, *game), *tree);
        for (other, other_tree) in &samples {
            assert_eq!(games.same(*game, *other), Ok(tree == other_tree));
        }
        assert_eq!(games.mark(*game), Mark::NONE);
        assert_eq!(games.find(games.form(*game)), Some(*game));
        let plain = tree.build(games);
        assert_eq!((games.same(plain, *game), games.is_plain(*game)), (Ok(true), plain == *game));
        let parts: Vec<GameId> = games.form(*game).parts().collect();
        assert_eq!(games.rebuild(*game, &parts), Ok(*game));
    }
    assert!(!games.has_any_loop());
}

#[test]
fn sums_are_flat_with_unit_zero_and_negation_undoes_itself() {
    let games = &mut games();
    let (a, b, one) = (string(games, "LR"), nimber(games, 1), integer(games, 1));
    let inner = games.sum(&[a, ZERO, b]).unwrap();
    let outer = games.sum(&[inner, one]).unwrap();
    assert_eq!(games.summands(&outer), [a, b, one]);
    assert_eq!([games.sum(&[]), games.sum(&[ZERO, a])], [Ok(ZERO), Ok(a)]);
    assert_eq!(games.negative(one), Ok(integer(games, -1)));
    let negatives = games.negatives(&[outer, a]).unwrap();
    assert_eq!(games.summands(&negatives[0]).len(), 3);
    assert_eq!(games.negatives(&negatives), Ok(vec![outer, a]));
    assert_eq!([games.braces_for(Left, &[ZERO], &[]), games.braces(&[ZERO], &[ZERO])], [Ok(one), Ok(b)]);
}

#[test]
fn a_sum_is_not_the_same_as_one_that_begins_with_it() {
    let games = &mut games();
    let (edge, one) = (string(games, "L"), integer(games, 1));
    let [two, three] = [&[edge, one][..], &[one, edge, one]].map(|parts| games.sum(parts).unwrap());
    assert_eq!([games.same(edge, one), games.same(two, three)], [Ok(true), Ok(false)]);
}

#[test]
fn one_of_many_options_is_made_alone() {
    let games = &mut games();
    let [few, many, star] = [64, 65, 1].map(|star| nimber(games, star));
    assert_eq!([games.option(few, Left, 1), games.option(many, Left, 1)], [Ok(Some(star)); 2]);
    assert_eq!([few, many].map(|game| games.expanded(game, Left).is_some()), [true, false]);

    let long = string(games, &"R".repeat(70));
    let negative = games.negative(long).unwrap();
    let sum = games.sum(&[many, negative, star]).unwrap();
    let alone = [0, 64, 65, 134, 135, 136].map(|index| games.option(sum, Left, index).unwrap());
    assert_eq!(games.expanded(sum, Left), None);
    let together = games.options(sum, Left).unwrap();
    assert_eq!(alone, [0, 64, 65, 134, 135, 136].map(|index| together.get(index).copied()));
    assert_eq!(together.len(), 136);
    let long = string(games, &"L".repeat(70));
    assert_eq!(games.option(long, Left, 1), Ok(Some(string(games, "L"))));
}
