//! Comparing two random loopy games with a checked proof, as they grow.

use std::fmt::Write;
use std::path::Path;

use fastrand::Rng;

use crate::process::{cgtproof, write};

/// A ring of positions with further moves at random, so that all of them lie on one cycle. `h` has some more for Left.
fn games(positions: usize) -> String {
    let (mut rng, mut text) = (Rng::with_seed(1), String::new());
    for place in 0..positions {
        let (next, [left, right, extra]) = ((place + 1) % positions, [(); 3].map(|()| rng.usize(..positions)));
        let end = *rng.choice(&[", 0", "", "", "", "", ""]).expect("there are choices");
        let _ = writeln!(text, "rec game g{place} = {{g{left}{end} | g{next}, g{right}}}");
        let _ = writeln!(text, "rec game h{place} = {{h{left}{end}, h{extra} | h{next}, h{right}}}");
    }
    text
}

pub fn table(folder: &Path, _: &mut Vec<String>) {
    println!("| positions in each game | `compare --proof` | the file | checking it |\n|---|---|---|---|");
    for positions in [250, 500, 1000, 2000] {
        let found = cgtproof(
            folder,
            &["compare", "g0", "h0", "--proof", "--with", &write(folder, "loopy.cgp", &games(positions))],
        );
        let checked = cgtproof(folder, &["check", &write(folder, "found.cgp", &found.output)]);
        assert!([found.code, checked.code] == [Some(0); 2] && found.output.contains("forth"), "{positions} positions");
        println!("| {positions} | {found} | {:.2} MB | {checked} |", found.output.len() as f64 / 1e6);
    }
}
