//! The course, grading, and the pages that explain each diagnostic.
