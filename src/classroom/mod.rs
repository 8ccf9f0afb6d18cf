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
mod course;
mod demands;
mod explain;
mod glossary;
mod gradebook;
mod judge;
mod mark;
mod outline;
mod reduction;
mod screen;
mod sheet;
mod slice;
mod submission;
mod theorems;

pub use course::{COURSE_GUIDE, Hints, Lesson, lessons};
pub use explain::{Explanation, explain, explanations};
pub use glossary::{Definition, define, glossary};
pub use gradebook::Gradebook;
pub(crate) use judge::mark;
pub use mark::{Grade, Mark};
pub(super) use outline::demands_in;
pub(crate) use sheet::sheet;
pub use sheet::{Exercise, Sheet, SheetError};
pub use submission::Submission;
pub(crate) use submission::submission;
