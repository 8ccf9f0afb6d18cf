//! Messages about exports and certificates.

use crate::diagnostics::{Context, Explain, Message};
use crate::environment::Status;
use crate::text::clipped;
use crate::trusted::game::GameId;

/// Why a proof is not exported, or a certificate not confirmed.
#[derive(Clone, Debug)]
pub enum ExportError {
    /// The verifier has words of its own.
    MalformedCertificate(String),
    FalseCertificate(String),
    NotExported(Omission),
    /// A game is too large to be written out.
    TooManyPositions {
        game: GameId,
        limit: u64,
    },
}

/// Why a valid proof is left out of an export, or is there only in part.
#[derive(Clone, Copy, Debug)]
pub enum Omission {
    LoopsInLean,
    MisereInLean,
    RegroupInLean,
    TheoremInLean,
    OpenProvisos,
    LongerLists,
}

impl Explain for ExportError {
    fn status(&self) -> Status {
        match self {
            Self::NotExported(Omission::OpenProvisos | Omission::LongerLists | Omission::TheoremInLean) => {
                Status::Valid
            }
            Self::NotExported(_) | Self::TooManyPositions { .. } => Status::Incomplete,
            Self::MalformedCertificate(_) | Self::FalseCertificate(_) => Status::Rejected,
        }
    }

    fn message(&self, context: &Context) -> Message {
        let text = &context.quoted();
        match self {
            Self::MalformedCertificate(reason) => malformed(reason),
            Self::FalseCertificate(reason) => refused(reason),
            &Self::NotExported(omission) => omitted(text, omission),
            &Self::TooManyPositions { game, limit } => Message::new(
                "E0502",
                format!("this certificate would need more than the limit of {limit} game positions"),
            )
            .label(format!("it would list every position of {}", context.wording.game(game)))
            .note("the positions of a board are estimated from a sample of plays")
            .help("raise the limit with `--max-positions N`"),
        }
    }
}

/// A reason may quote a key or a name from the certificate, of any length.
const LONGEST_REASON: usize = 400;

fn malformed(reason: &str) -> Message {
    Message::new("E0902", format!("this is no certificate: {}", clipped(reason, LONGEST_REASON)))
        .note("nothing in it is confirmed")
        .help("`cgtproof export FILE --to certificate` writes one")
}

fn refused(reason: &str) -> Message {
    Message::new("E0903", format!("the certificate is rejected: {}", clipped(reason, LONGEST_REASON)))
        .note("nothing in it is confirmed")
}

fn omitted(name: &str, omission: Omission) -> Message {
    let in_lean = |why: &str| {
        Message::new("E0904", format!("{name} is not exported, as {why}"))
            .label("the Lean file has only finite games in normal play")
            .help("`--to certificate` takes every proof")
    };
    let in_part = |message: String| Message::new("W0905", message).label("each use of it is exported in full");
    match omission {
        Omission::LoopsInLean => in_lean("it is about loopy games"),
        Omission::MisereInLean => in_lean("it is in misère play"),
        Omission::RegroupInLean => Message::new("E0904", format!("{name} is not exported, as it regroups a variable"))
            .label("the Lean file has no law of regions")
            .help("reorder the parts with `swap`, or use `--to certificate`"),
        Omission::TheoremInLean => Message::new("W1070", format!("the theorem {name} is not exported to Lean"))
            .label("Lean gets the proofs that use it, each unrolled at its own arguments")
            .note("so Lean confirms those instances, and not the theorem")
            .help("`--to certificate` takes the theorem itself"),
        Omission::OpenProvisos => {
            in_part(format!("{name} is not exported, as a certificate cannot hold a misère lemma for all games"))
        }
        Omission::LongerLists => in_part(format!("{name} is exported with just one element in each list")),
    }
}
