//! The tutor's errors.

use crate::diagnostics::{Context, Explain, Message};
use crate::environment::Status;

/// Why a trace is not whole.
#[derive(Clone, Debug)]
pub enum TutorError {
    MoreSteps { shown: usize },
}

impl Explain for TutorError {
    fn status(&self) -> Status {
        Status::Incomplete
    }

    fn message(&self, _: &Context) -> Message {
        match self {
            &Self::MoreSteps { shown } => {
                Message::new("E0502", format!("the trace is cut short at the limit of {shown} rewrites"))
                    .help("show more with `--limit N`; `cgtproof normalize` goes straight to the end")
            }
        }
    }
}
