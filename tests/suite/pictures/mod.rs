//! Derivations, strategies and e-graphs as pictures.
