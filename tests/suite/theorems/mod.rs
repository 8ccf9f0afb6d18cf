//! Numbers, families and theorems.

mod auto;
mod certificates;
mod everywhere;
mod families;
mod library;
mod messages;
mod printing;
mod syntax;
mod unrolling;
mod uses;
