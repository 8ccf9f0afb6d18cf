//! The options and the spelling of a number plus ups plus a nimber.

use super::*;

/// `eighths/8 + ups·↑ + *star`
fn literal(eighths: i128, ups: i64, star: u32) -> Literal {
    Literal { number: Dyadic::new(eighths, 3).unwrap(), ups, star }
}

fn defined_options(x: i128, ups: i64, star: u32) -> [Vec<Literal>; 2] {
    let number = |eighths| vec![literal(eighths, 0, 0)];
    match (ups, star) {
        (..0, _) => {
            let [left, right] = defined_options(-x, -ups, star);
            [right, left].map(|side| side.into_iter().map(|option| -option).collect())
        }
        (0, 0) if x % 8 == 0 => {
            [if x > 0 { number(x - 8) } else { vec![] }, if x < 0 { number(x + 8) } else { vec![] }]
        }
        (0, 0) => [number(x - (1 << x.trailing_zeros())), number(x + (1 << x.trailing_zeros()))],
        (0, _) => [(); 2].map(|()| (0..star).map(|smaller| literal(x, 0, smaller)).collect()),
        (1, 1) => [vec![literal(x, 0, 0), literal(x, 0, 1)], number(x)],
        _ => [number(x), vec![literal(x, ups - 1, star ^ 1)]],
    }
}

#[test]
fn a_literal_has_the_options_of_its_definition_and_is_known_by_them() {
    for x in [-16, -8, -3, 0, 4, 6, 8, 13, 24] {
        for (ups, star) in (-3..=3).flat_map(|ups| (0..4).map(move |star| (ups, star))) {
            let (game, [left, right]) = (literal(x, ups, star), defined_options(x, ups, star));
            for (player, side) in [(Left, &left), (Right, &right)] {
                assert_eq!(game.option_count(player), side.len() as u64);
                assert_eq!(Vec::from_iter((0..5).filter_map(|index| game.option(player, index))), *side);
            }
            assert_eq!(Literal::with_options(&left, &right), Some(game));
            assert_eq!(-game, literal(-x, -ups, star));
            assert_eq!(game.as_number(), ((ups, star) == (0, 0)).then_some(game.number));
        }
    }
}

#[test]
fn other_lists_of_options_are_no_literal() {
    let [zero, star, one, two] = [literal(0, 0, 0), literal(0, 0, 1), literal(8, 0, 0), literal(16, 0, 0)];
    let lists: [(&[Literal], &[Literal]); 7] = [
        (&[star, zero], &[star, zero]),
        (&[zero, star], &[zero, zero]),
        (&[zero, zero], &[zero, star]),
        (&[one, one], &[]),
        (&[zero], &[two]),
        (&[star], &[]),
        (&[], &[one]),
    ];
    for (left, right) in lists {
        assert_eq!(Literal::with_options(left, right), None);
    }
    let above = |ups| Literal::with_options(&[zero], &[literal(0, ups, 1)]);
    assert_eq!([above((1 << 60) - 1), above(1 << 60)], [Some(literal(0, 1 << 60, 0)), None]);
}

#[test]
fn a_literal_is_spelled_as_it_is_read() {
    let literals = [(0, 0, 0), (-16, 0, 0), (3, 0, 1), (0, 0, 2), (0, 1, 0), (0, -1, 1), (-8, 2, 0), (4, -3, 5)];
    let spelled = literals.map(|(x, ups, star)| literal(x, ups, star).to_string());
    assert_eq!(spelled, ["0", "-2", "3/8*", "*2", "^", "v*", "-1^^", "1/2v3*5"]);
}
