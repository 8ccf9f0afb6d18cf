//! Derivations, strategies and e-graphs as pictures. `.ci/pictures` compiles and renders them.

mod egraph;
mod lecture;
mod tree;

use cgtproof::Input;

const GALLERY: &str = include_str!("gallery.cgp");

fn input(text: &str) -> Input {
    Input::text("test.cgp", text)
}

/// `p0` to `pN`, each the cut of the one before with itself.
fn doubling(levels: usize) -> String {
    let cuts = (1..=levels).map(|level| format!("proof p{level} : T -> T = p{0} ; p{0}\n", level - 1));
    "game T = {0, 0 |}\nproof p0 : T -> T = [ σ₂·1, σ₁·1 | ]\n".to_owned() + &cuts.collect::<String>()
}
