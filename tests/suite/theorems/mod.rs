//! Numbers, families and theorems.

mod syntax;
