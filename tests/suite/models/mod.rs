//! Other combinatorial game categories, and the splitting of idempotents.
