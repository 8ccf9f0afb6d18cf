//! Comparing two random loopy games with a checked proof, as they grow.

use std::fmt::Write;
use std::path::Path;

use fastrand::Rng;

use crate::process::{cgtproof, write};

#[derive(Clone, Copy, PartialEq)]
enum Pair {
    /// `h` is `g` with more moves for Left, and with Right's options in another order.
    Variant,
    /// No position has an end among its options, so the two are equal.
    Endless,
    /// The two have nothing to do with each other, and come from this seed.
    Unrelated(u64),
}

/// Rings of positions with further moves at random, so that all of a game's positions lie on one cycle.
fn games(positions: usize, pair: Pair) -> String {
    let (mut rng, mut text) = (Rng::with_seed(if let Pair::Unrelated(seed) = pair { seed } else { 1 }), String::new());
    for place in 0..positions {
        let mut side = || {
            let mut options: Vec<String> =
                (0..rng.usize(1..=5)).map(|_| format!("g{}", rng.usize(..positions))).collect();
            let end = ["0", "*", "1", "-1"][rng.usize(..4)];
            options.extend((pair != Pair::Endless && rng.u8(..5) == 0).then(|| end.to_owned()));
            options
        };
        let [left, mut right, mut other_left, mut other_right] = [(); 4].map(|()| side());
        [&mut right, &mut other_right].into_iter().for_each(|side| side.push(format!("g{}", (place + 1) % positions)));
        if pair == Pair::Variant {
            other_left = [&left, &other_left[..1]].concat();
            other_right = right.iter().rev().cloned().collect();
        }
        let [g, h] =
            [[left, right], [other_left, other_right]].map(|sides| sides.map(|side| side.join(", ")).join(" | "));
        let _ = writeln!(text, "rec game g{place} = {{{g}}}\nrec game h{place} = {{{}}}", h.replace('g', "h"));
    }
    text
}

pub fn table(folder: &Path, _: &mut Vec<String>) {
    println!("| games | positions in each | result | `compare` | with `--proof` | the file | checking it |");
    println!("|---|---|---|---|---|---|---|");
    let rows: [(_, _, &[usize]); 5] = [
        ("a game and a variant", Pair::Variant, &[250, 1000, 4000]),
        ("without ends", Pair::Endless, &[1000]),
        ("unrelated, seed 7", Pair::Unrelated(7), &[1000]),
        ("unrelated, seed 2", Pair::Unrelated(2), &[1000]),
        ("unrelated, seed 1", Pair::Unrelated(1), &[1000]),
    ];
    for (name, pair, positions) in
        rows.into_iter().flat_map(|(name, pair, sizes)| sizes.iter().map(move |&size| (name, pair, size)))
    {
        let file = write(folder, "loopy.cgp", &games(positions, pair));
        let compared = cgtproof(folder, &["compare", "g0", "h0", "--with", &file]);
        let found = cgtproof(folder, &["compare", "g0", "h0", "--proof", "--with", &file]);
        let result = compared.output.trim().replace('|', "\\|");
        print!("| {name} | {positions} | {result} | {compared} | {found} | ");
        if found.code == Some(3) {
            println!("none: a limit is reached | |");
            continue;
        }
        let checked = cgtproof(folder, &["check", &write(folder, "found.cgp", &found.output)]);
        assert!([compared.code, found.code, checked.code] == [Some(0); 3], "{name}, {positions} positions");
        println!("{:.2} MB | {checked} |", found.output.len() as f64 / 1e6);
    }
}
