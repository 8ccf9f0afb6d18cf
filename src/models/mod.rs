//! Other combinatorial game categories, and the splitting of idempotents.
//!
//! Games and strategies are the initial [`GameCategory`], so every game and proof has an image in any other:
//! [`Engine::interpret`](crate::Engine::interpret) computes it. [`Engine::model`](crate::Engine::model) gives the
//! built-in models, and [`check_laws`] tests any model. Numbers such as 4.3 are those of Cockett, Cruttwell and Saff,
//! "Combinatorial Game Categories".
//!
//! # A model of your own
//!
//! ```

#![doc = include_str!("../../examples/custom_model.rs")]
//! ```

mod adjoint;
mod catalogue;
mod categories;
mod errors;
mod eval;
mod game_models;
mod idempotents;
mod interned;
mod interpret;
mod lattice_file;
mod script;
mod subject;
mod table;
mod tensor;
mod text;

pub(crate) use adjoint::adjoint;
pub use adjoint::{Adjoint, Presentation};
pub(crate) use catalogue::model;
pub use catalogue::{MODELS, ModelEntry};
pub(crate) use categories::idempotents::{Reducer, Reduction, Splitting};
pub use categories::{
    Bicartesian, Category, Ends, FromPolarized, GameCategory, GameLattice, LawCount, Options, Pointed, Polarized, Pos,
    Product, Refusal, Thin, ToPolarized, Trivial, Value, Violation, check_laws,
};
pub use eval::Evaluation;
pub(crate) use eval::{eval, eval_game};
pub use idempotents::{Idempotent, Idempotents, Retraction, Split, SplittingStep, Splittings};
pub(crate) use idempotents::{idempotents, retract, split};
pub use interned::{Handle, Model};
pub(crate) use interpret::interpret;
pub use interpret::{Image, Valuation};
pub(crate) use script::{Script, expect_equal};
pub(crate) use subject::tools;
pub use table::TableOptions;
pub(crate) use table::table;
pub use tensor::Tensored;
pub(crate) use tensor::tensor;
pub use text::{Notation, Polarities, Table};
