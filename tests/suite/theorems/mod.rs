//! Numbers, families and theorems.

mod certificates;
mod everywhere;
mod families;
mod library;
mod printing;
mod syntax;
mod unrolling;
mod uses;
