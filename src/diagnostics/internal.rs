//! The errors of the engine's lower layers, as problems. Most of them can only come of a bug.

use super::message::Message;
use super::problem::{Context, Explain, Problem};
use crate::environment::Status;
use crate::print::{Obstacle, PrintError};
use crate::trusted::kernel::{KernelError, Refused};

/// Something that the tool should have made sure of, and did not.
pub struct InternalError(pub String);

impl InternalError {
    pub fn new(cause: &str) -> InternalError {
        InternalError(cause.to_owned())
    }
}

impl Explain for InternalError {
    fn message(&self, _: &Context) -> Message {
        Message::new("E0901", format!("internal error: {}", self.0))
            .label("not accepted")
            .note("this is a bug in cgtproof; please report it with this input")
    }
}

/// Elaboration reports a user's mistakes in a term itself, before the kernel sees it.
impl From<KernelError> for Problem {
    fn from(error: KernelError) -> Problem {
        match error {
            KernelError::Game(error) => error.into(),
            KernelError::Misere(error) => error.into(),
            _ => InternalError(format!("the kernel refuses a term in which no mistake was found ({error:?})")).into(),
        }
    }
}

impl From<Refused> for Problem {
    fn from(refused: Refused) -> Problem {
        refused.error.into()
    }
}

impl Explain for PrintError {
    fn status(&self) -> Status {
        match self {
            PrintError::Game(error) => error.status(),
            PrintError::Lemma(..) => Status::Incomplete,
        }
    }

    fn message(&self, context: &Context) -> Message {
        match self {
            PrintError::Game(error) => error.message(context),
            &PrintError::Lemma(_, obstacle) => unwritable_lemma(obstacle),
        }
    }
}

fn unwritable_lemma(obstacle: Obstacle) -> Message {
    const NUMBER: &str = "the number of an option that comes after a list";
    const NAME: &str = "an atom or an assumption that has the name of a parameter";
    const LEAVE_OUT: &str = "leave the lemma out with `--only`";
    let message = Message::new("E0505", "the normal form of a lemma cannot be written down");
    let rename = format!("rename the parameter, or {LEAVE_OUT}");
    match obstacle {
        Obstacle::NumberAfterList => message.note(format!("it needs {NUMBER}")).help(LEAVE_OUT),
        Obstacle::HiddenName => message.note(format!("it needs {NAME}")).help(rename),
        Obstacle::CircularWithLists => {
            message.note("it returns to itself, and a lemma with lists cannot be a `rec proof`").help(LEAVE_OUT)
        }
        Obstacle::Misread => message.note(format!("it needs {NUMBER}, or {NAME}")).help(rename),
    }
}
