//! The native part of the Python package: the public Rust API, with results as JSON. `cgtproof/_native.pyi` has its types.

mod calls;
mod files;
mod games;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use super::calls::{Failure, set_limit};
    #[pymodule_export]
    use super::files::{check, derivation, normalize};
    #[pymodule_export]
    use super::games::{Handle, Session};
}
