//! Other combinatorial game categories, the functor into them, and the idempotents of games.
//!
//! Numbers such as 4.3 are those of Cockett, Cruttwell and Saff, "Combinatorial Game Categories".

pub mod adjoints;
mod bicartesian;
mod category;
mod days;
mod ends;
mod functor;
pub mod idempotents;
mod initial;
mod lattices;
mod laws;
mod order;
mod outcomes;
mod polarized;
mod problem;
mod product;
mod random;
mod sets;
mod strategies;
mod tensor;
mod thin;
mod trial;
mod trivial;

pub use bicartesian::Bicartesian;
pub use category::{Category, GameCategory, Morphism, Options, Refusal, Value};
pub use days::BornBy;
pub use ends::{Ends, ToPolarized};
pub use functor::{Functor, FunctorError};
pub use initial::{Initial, Workspace};
pub use lattices::{FiniteLattice, Fraction, Interval, NoLattice, Point};
pub use laws::{LawCount, Violation, check_laws, first_objects};
pub use order::Order;
pub use outcomes::{OutcomeClass, Outcomes};
pub use polarized::{FromPolarized, Polarized};
pub use problem::{Cause, ModelProblem, Unsuitable};
pub use product::Product;
pub use sets::{Function, PointedSets, Sets};
pub use strategies::{Strategy, Tools};
pub use tensor::Tensor;
pub use thin::{GameLattice, Pos, Thin};
pub use trivial::{Pointed, Trivial};
