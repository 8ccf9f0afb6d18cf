//! Why rewriting cannot be shown in the way that was asked for.

use crate::diagnostics::{Context, Explain, Message};
use crate::environment::Status;

#[derive(Clone, Debug)]
pub enum PictureError {
    /// What the flag would show has no end.
    Circular {
        flag: &'static str,
    },
    /// The flag needs a strategy without hypotheses.
    Lemma {
        flag: &'static str,
    },
    TooManyTerms {
        most: usize,
    },
    TooManyENodes,
}

impl Explain for PictureError {
    fn status(&self) -> Status {
        if matches!(self, Self::TooManyTerms { .. } | Self::TooManyENodes) { Status::Incomplete } else { Status::Error }
    }

    fn message(&self, _: &Context) -> Message {
        match self {
            Self::Circular { flag } => Message::new("E1401", format!("`{flag}` cannot show a circular proof"))
                .label("its rewriting goes on for ever")
                .help("`cgtproof steps` without that flag stops wherever play comes round again"),
            Self::Lemma { flag } => Message::new("E1401", format!("`{flag}` cannot show a lemma"))
                .label("this has parameters")
                .help("give a use of it in quotes, with its games and proofs, as in 'name<0, 1>([ | ])'"),
            Self::TooManyENodes => Message::new("E0502", "the saturated e-graph needs more than the limit on e-nodes")
                .help("take a smaller term, or raise the limit with `--max-saturation N`"),
            Self::TooManyTerms { most } => {
                Message::new("E0502", format!("the orders of rewriting reach more than the limit of {most} terms"))
                    .note("cuts side by side multiply: five that take two rewrites each give 243 terms")
                    .help("take a smaller term, or raise the limit with `--max-nodes N`. `egraph --saturate` shares what the terms have in common")
            }
        }
    }
}
