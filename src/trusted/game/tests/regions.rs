//! The law of regions.

use super::*;

#[test]
fn a_board_has_the_regions_of_its_parts_moved_or_mirrored_but_not_turned() {
    let games = &mut games();
    let [whole, bent, upright, flat] = ["..#.#.|.##.##", "#.|..", ".|.", ".."].map(|text| board(games, text));
    let star = nimber(games, 1);
    let [game, parts, turned, repeated] =
        [&[whole, star][..], &[star, upright, bent], &[star, flat, bent], &[star, upright, bent, bent]]
            .map(|parts| games.sum(parts).unwrap());
    let [minus_game, minus_parts] = [game, parts].map(|game| games.negative(game).unwrap());
    let alike = [parts, turned, repeated, whole, minus_parts].map(|other| games.same_regions(game, other).unwrap());
    assert_eq!(alike, [true, false, false, false, false]);
    assert_eq!(games.same_regions(minus_game, minus_parts), Ok(true));
}

#[test]
fn only_domineering_has_the_law() {
    let games = &mut games();
    let clobber = games.position(Position::new(crate::rulesets::Clobber::parse("XO.XO").unwrap())).unwrap();
    let flat = board(games, "..");
    let negative = games.negative(flat).unwrap();
    assert_eq!([flat, negative, clobber, ZERO].map(|game| games.has_regions(game)), [true, true, false, false]);
    assert_eq!(games.regions(clobber), Ok(vec![clobber]));
}

#[test]
fn options_are_found_by_their_regions() {
    let games = &mut games();
    let (strip, rest) = (board(games, "...."), board(games, ".."));
    assert_eq!(games.options_like(strip, Right, rest), Ok(vec![0, 2]));
    assert_eq!(games.options_like(strip, Right, ZERO), Ok(vec![1]));
}
