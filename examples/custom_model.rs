//! A model in which an object is a pair of scores from 0 to 10: what Left gets if she starts, and if Right does. Who cannot move
//! gets the worst score. There is one arrow at most between two objects, so `GameLattice` is all that it takes.

use cgtproof::models::{GameLattice, Image, Options, Refusal, Thin, Valuation, check_laws};
use cgtproof::{Engine, Input};

struct Scores;

impl GameLattice for Scores {
    type Element = (u8, u8);

    fn at_most(&self, a: &(u8, u8), b: &(u8, u8)) -> Result<bool, Refusal> {
        Ok(a.0 <= b.0 && a.1 <= b.1)
    }

    fn crosses_to(&self, a: &(u8, u8), b: &(u8, u8)) -> Result<bool, Refusal> {
        Ok(a.1 <= b.0)
    }

    fn braces(&self, options: &Options<(u8, u8)>) -> Result<(u8, u8), Refusal> {
        let best = options.left.iter().map(|option| option.1).max();
        let worst = options.right.iter().map(|option| option.0).min();
        Ok((best.unwrap_or(0), worst.unwrap_or(10)))
    }
}

/// An atom needs a value. An assumption that has only one to choose from does not.
struct Prizes;

impl Valuation<Thin<Scores>> for Prizes {
    fn atom(&self, name: &str) -> Result<Option<(u8, u8)>, Refusal> {
        Ok(Some(if name == "small" { (3, 3) } else { (7, 7) }))
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let model = Thin(Scores);
    let laws = check_laws(&model, &[(3, 3), (7, 2), (4, 9)], 50)?;
    assert!(laws.iter().all(|law| law.cases == 50));

    let file = Input::text(
        "prizes.cgp",
        "atom small, large
     assume more : small -> large
     proof p : {small | } -> {large | } = [ σ₁·more | ]",
    );
    let image = Engine::new().interpret(&file, "p", &model, &Prizes).result;
    assert!(matches!(image, Some(Image::Arrow { source: (3, 10), target: (7, 10), .. })));
    println!("{} laws hold, and `p` goes from (3, 10) to (7, 10)", laws.len());
    Ok(())
}
