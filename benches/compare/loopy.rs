//! Comparing two random loopy games with a checked proof, as they grow.

use std::fmt::Write;
use std::path::Path;

use fastrand::Rng;

use crate::process::{cgtproof, write};

/// A ring of positions with further moves at random, so that all of them lie on one cycle. `h` has some more for Left.
/// If Right's options come in another order there, copying loses the thread, and play reaches most pairs of positions.
fn games(positions: usize, reordered: bool) -> String {
    let (mut rng, mut text) = (Rng::with_seed(1), String::new());
    for place in 0..positions {
        let (next, [left, right, extra]) = ((place + 1) % positions, [(); 3].map(|()| rng.usize(..positions)));
        let end = *rng.choice(&[", 0", "", "", "", "", ""]).expect("there are choices");
        let _ = writeln!(text, "rec game g{place} = {{g{left}{end} | g{next}, g{right}}}");
        let (first, second) = if reordered { (right, next) } else { (next, right) };
        let _ = writeln!(text, "rec game h{place} = {{h{left}{end}, h{extra} | h{first}, h{second}}}");
    }
    text
}

pub fn table(folder: &Path, _: &mut Vec<String>) {
    println!(
        "| options | positions in each game | `compare --proof` | the file | checking it |\n|---|---|---|---|---|"
    );
    for (reordered, positions) in [(false, 250), (false, 1000), (true, 125), (true, 250)] {
        let found = cgtproof(
            folder,
            &["compare", "g0", "h0", "--proof", "--with", &write(folder, "loopy.cgp", &games(positions, reordered))],
        );
        let checked = cgtproof(folder, &["check", &write(folder, "found.cgp", &found.output)]);
        assert!([found.code, checked.code] == [Some(0); 2] && found.output.contains("forth"), "{positions} positions");
        let order = if reordered { "reordered" } else { "in one order" };
        println!("| {order} | {positions} | {found} | {:.2} MB | {checked} |", found.output.len() as f64 / 1e6);
    }
}
