//! Exact fractions, against floating point where that is exact too.

use super::*;

const MOST: i128 = 1 << 120;

fn dyadic(numerator: i128, exponent: u32) -> Dyadic {
    Dyadic::new(numerator, exponent).unwrap()
}

#[test]
fn small_fractions_agree_with_floating_point() {
    let samples = || (-7..=7).flat_map(|p| (0..4).map(move |k| (dyadic(p, k), p as f64 / f64::from(1 << k))));
    for (a, x) in samples() {
        assert_eq!((a.to_f64(), (-a).to_f64(), a.is_positive()), (x, -x, x > 0.0));
        assert_eq!(a.as_integer(), (x.fract() == 0.0).then_some(x as i128));
        assert_eq!(Some(a.exponent()), (0..4).find(|k| (x * f64::from(1 << k)).fract() == 0.0));
        for k in 0..5 {
            assert_eq!(a.floor_over(k), Some((x * f64::from(1 << k)).floor() as i128));
        }
        for (b, y) in samples() {
            assert_eq!((a.partial_cmp(&b), a == b), (x.partial_cmp(&y), x == y));
            assert_eq!([a.checked_add(b), a.midpoint(b)].map(|sum| sum.unwrap().to_f64()), [x + y, (x + y) / 2.0]);
        }
    }
}

#[test]
fn a_number_is_exact_or_refused() {
    assert_eq!([Dyadic::new(MOST + 1, 0), Dyadic::new(-MOST - 1, 0), Dyadic::new(1, 121)], [None; 3]);
    assert_eq!([dyadic(0, 500), dyadic(2, 121)], [Dyadic::ZERO, dyadic(1, 120)]);
    let (huge, tiny) = (dyadic(MOST, 0), dyadic(1, 120));
    assert_eq!([huge.checked_add(huge), huge.checked_add(tiny), tiny.midpoint(Dyadic::ZERO)], [None; 3]);
    assert!([-huge, -tiny, tiny, dyadic(1, 1), dyadic(MOST - 1, 120), huge].is_sorted_by(|a, b| a < b));
    let one = Dyadic::integer(1);
    assert_eq!([126, 127, 128].map(|exponent| one.floor_over(exponent)), [Some(1 << 126), None, None]);
    assert_eq!(huge.floor_over(7), None);
}
