//! Numbers, families and theorems.

mod certificates;
mod everywhere;
mod library;
mod printing;
mod syntax;
