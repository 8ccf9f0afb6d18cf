//! For teaching: the course, the marking of exercises, and a page for each diagnostic.
//!
//! ```
//! use cgtproof::classroom::{Grade, lessons};
//! use cgtproof::{Engine, Input};
//!
//! let (engine, lesson) = (Engine::new(), &lessons()[0]);
//! let sheet = engine.sheet(&Input::text(lesson.file, lesson.text)).unwrap();
//! let submission = engine.submission(&sheet, &Input::text("mine.cgp", lesson.solution), &[]);
//! for exercise in sheet.exercises() {
//!     assert_eq!(engine.mark(exercise, &submission).grade, Grade::Ok);
//! }
//! ```

mod bundle;
mod comments;
mod completion;
mod course;
mod demands;
#[cfg(not(target_family = "wasm"))]
mod download;
mod explain;
mod feedback;
mod glossary;
mod gradebook;
mod handout;
mod instances;
mod judge;
mod mark;
mod outline;
mod own_copy;
mod points;
mod reduction;
mod screen;
mod sheet;
mod slice;
mod submission;
mod theorems;
mod working;

pub use course::{COURSE_GUIDE, Hints, Lesson, lessons};
#[cfg(not(target_family = "wasm"))]
pub(crate) use download::handed_in;
#[cfg(not(target_family = "wasm"))]
pub use download::{Download, Student};
pub use explain::{Explanation, explain, explanations};
pub(crate) use feedback::diagnostics;
pub use glossary::{Definition, define, glossary};
pub use gradebook::Gradebook;
pub use handout::Handout;
pub(crate) use judge::mark;
pub use mark::{Grade, Mark};
pub(crate) use own_copy::{Remarks, limit_advice, own_copy, remarks_in, review};
pub use sheet::{Exercise, Sheet, SheetError};
pub(crate) use sheet::{checked_handout, sheet};
pub use submission::Submission;
pub(crate) use submission::submission;
