//! Numbers, families and theorems.

mod certificates;
mod syntax;
