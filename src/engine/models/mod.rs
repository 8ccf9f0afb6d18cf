//! Other combinatorial game categories, and the splitting of idempotents.
//!
//! Games and strategies are the initial [`GameCategory`], so every game and proof has an image in any other:
//! [`Engine::interpret`](super::Engine::interpret) computes it. [`Engine::model`](super::Engine::model) gives the
//! built-in models, and [`check_laws`] tests any model. Numbers such as 4.3 are those of Cockett, Cruttwell and Saff,
//! "Combinatorial Game Categories".
//!
//! # A model of your own
//!
//! Here an object is a pair of scores from 0 to 10: what Left gets if she starts, and if Right does. Who cannot move
//! gets the worst score. There is one arrow at most between two objects, so [`GameLattice`] is all that it takes.
//!
//! ```
//! use cgtproof::models::{GameLattice, Image, Options, Refusal, Thin, Valuation, check_laws};
//! use cgtproof::{Engine, Input};
//!
//! struct Scores;
//!
//! impl GameLattice for Scores {
//!     type Element = (u8, u8);
//!
//!     fn at_most(&self, a: &(u8, u8), b: &(u8, u8)) -> Result<bool, Refusal> {
//!         Ok(a.0 <= b.0 && a.1 <= b.1)
//!     }
//!
//!     fn crosses_to(&self, a: &(u8, u8), b: &(u8, u8)) -> Result<bool, Refusal> {
//!         Ok(a.1 <= b.0)
//!     }
//!
//!     fn braces(&self, options: &Options<(u8, u8)>) -> Result<(u8, u8), Refusal> {
//!         let best = options.left.iter().map(|option| option.1).max();
//!         let worst = options.right.iter().map(|option| option.0).min();
//!         Ok((best.unwrap_or(0), worst.unwrap_or(10)))
//!     }
//! }
//!
//! let model = Thin(Scores);
//! let laws = check_laws(&model, &[(3, 3), (7, 2), (4, 9)], 50)?;
//! assert!(laws.iter().all(|law| law.cases == 50));
//!
//! // An atom needs a value. An assumption that has only one to choose from does not.
//! struct Prizes;
//!
//! impl Valuation<Thin<Scores>> for Prizes {
//!     fn atom(&self, name: &str) -> Result<Option<(u8, u8)>, Refusal> {
//!         Ok(Some(if name == "small" { (3, 3) } else { (7, 7) }))
//!     }
//! }
//!
//! let file = Input::text(
//!     "prizes.cgp",
//!     "atom small, large
//!      assume more : small -> large
//!      proof p : {small | } -> {large | } = [ σ₁·more | ]",
//! );
//! let image = Engine::new().interpret(&file, "p", &model, &Prizes).result;
//! assert!(matches!(image, Some(Image::Arrow { source: (3, 10), target: (7, 10), .. })));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod adjoint;
mod catalogue;
mod eval;
mod idempotents;
mod interned;
mod interpret;
mod lattice_file;
mod script;
mod splittings;
mod subject;
mod table;
mod tensor;
mod workshop;

pub use adjoint::{Adjoint, Presentation};
pub use catalogue::{MODELS, ModelEntry};
pub use eval::Evaluation;
pub use idempotents::{Idempotent, Idempotents, Retraction, Split};
pub use interned::{Handle, Model};
pub use interpret::{Image, Valuation};
pub use splittings::{SplittingStep, Splittings};
pub use table::TableOptions;
pub use tensor::Tensored;

pub use crate::categories::{
    Bicartesian, Category, Ends, FromPolarized, GameCategory, GameLattice, LawCount, Options, Pointed, Polarized, Pos,
    Product, Refusal, Thin, ToPolarized, Trivial, Value, Violation, check_laws,
};
pub use crate::render::models::{Notation, Polarities, Table};
