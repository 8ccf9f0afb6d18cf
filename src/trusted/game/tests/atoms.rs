//! Games whose moves are unknown, and their formal sums.

use super::*;

#[test]
fn only_an_operator_passes_on_unknown_moves() {
    let (games, [t, f]) = (&mut games(), [true, false]);
    let (star, atoms) = (nimber(games, 1), [games.variable("a"), games.atom("a"), games.bound()].map(Result::unwrap));
    for (atom, kind) in [(star, [f, f, f]), (atoms[0], [t, t, f]), (atoms[1], [t, f, f]), (atoms[2], [t, f, t])] {
        let holder = games.braces(&[ZERO, atom, ZERO], &[]).unwrap();
        let mut built = vec![(atom, kind[0]), (holder, f)];
        for (game, is_opaque) in built.clone().into_iter().filter(|_| atom != atoms[2]) {
            built.extend([games.sum(&[star, game]), games.negative(game)].map(|game| (game.unwrap(), is_opaque)));
        }
        for (game, is_opaque) in built {
            assert_eq!([games.has_atom(game), games.has_variable(game), games.is_open(game)], kind);
            assert_eq!(games.is_opaque(game), is_opaque);
            assert_eq!(games.option_counts(game) == Ok([0, 0]), is_opaque);
            assert_eq!(games.sides(game) == Ok([vec![], vec![]]), is_opaque);
        }
        assert!(games.is_plain(atom) && games.is_plain(holder));
    }
}

#[test]
fn formal_sums_match_atom_by_atom_and_by_the_games_between() {
    let games = &mut games();
    let [a, b, declared] = [games.variable("a"), games.variable("b"), games.atom("a")].map(Result::unwrap);
    let (one, edge, nothing) = (integer(games, 1), string(games, "L"), string(games, ""));
    let (minus_a, doubled) = (games.negative(a).unwrap(), games.braces(&[one, one], &[]).unwrap());
    let classes: [&[&[GameId]]; 11] = [
        &[&[], &[nothing], &[nothing, nothing]],
        &[&[a], &[a, nothing]],
        &[&[declared]],
        &[&[minus_a]],
        &[&[a, b], &[a, nothing, b]],
        &[&[b, a]],
        &[&[a, one], &[a, edge]],
        &[&[one, a]],
        &[&[one, one], &[doubled]],
        &[&[a, one, edge, b], &[a, doubled, b]],
        &[&[a, one, b]],
    ];
    let mut sums = Vec::new();
    for (class, spellings) in classes.into_iter().enumerate() {
        sums.extend(spellings.iter().map(|parts| (class, games.sum(parts).unwrap())));
    }
    for &(class, sum) in &sums {
        for &(other_class, other) in &sums {
            assert_eq!(games.same(sum, other), Ok(class == other_class));
        }
    }
}

#[test]
fn rebuilding_substitutes_the_parts() {
    type Shape = fn(&Games, GameId) -> Result<GameId, GameError>;
    let shapes: [Shape; 4] = [
        |games, part| games.braces(&[ZERO], &[part, ZERO]),
        |games, part| games.sum(&[part, part]),
        |games, part| games.negative(part),
        |games, part| fix(games, Some(Left), |games, x| games.braces(&[x], &[part])),
    ];
    let games = &mut games();
    let (atom, star) = (games.variable("a").unwrap(), nimber(games, 1));
    for shape in shapes {
        let game = shape(games, atom).unwrap();
        let parts: Vec<GameId> = games.form(game).parts().map(|part| if part == atom { star } else { part }).collect();
        assert_eq!(games.rebuild(game, &parts), shape(games, star));
    }
}

#[test]
fn a_formal_negative_is_the_same_as_itself_beneath_braces() {
    let games = &mut games();
    let negative = games.variable("a").and_then(|atom| games.negative(atom)).unwrap();
    let [a, b] = [integer(games, 1), string(games, "L")].map(|one| games.braces(&[negative], &[one]).unwrap());
    assert_eq!(games.same(a, b), Ok(true));
}
