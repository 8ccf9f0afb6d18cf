//! Other combinatorial game categories.
