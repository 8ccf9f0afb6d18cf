//! Messages about exports and certificates.

use super::Draft;
use crate::elaborate::Omission;
use crate::render::text::clipped;

/// A reason may quote a key or a name from the certificate, of any length.
const LONGEST_REASON: usize = 400;

pub fn malformed(reason: &str) -> Draft {
    Draft::new("E0902", format!("this is no certificate: {}", clipped(reason, LONGEST_REASON)))
        .note("nothing in it is confirmed")
        .help("`cgtproof export FILE --to certificate` writes one")
}

pub fn refused(reason: &str) -> Draft {
    Draft::new("E0903", format!("the certificate is rejected: {}", clipped(reason, LONGEST_REASON)))
        .note("nothing in it is confirmed")
}

pub fn omitted(name: &str, omission: Omission) -> Draft {
    let in_lean = |why: &str| {
        Draft::new("E0904", format!("{name} is not exported, as {why}"))
            .label("the Lean file has only finite games in normal play")
            .help("`--to certificate` takes every proof")
    };
    let in_part = |message: String| Draft::new("W0905", message).label("each use of it is exported in full");
    match omission {
        Omission::LoopsInLean => in_lean("it is about loopy games"),
        Omission::MisereInLean => in_lean("it is in misère play"),
        Omission::RegroupInLean => Draft::new("E0904", format!("{name} is not exported, as it regroups a variable"))
            .label("the Lean file has no law of regions")
            .help("reorder the parts with `swap`, or use `--to certificate`"),
        Omission::OpenProvisos => in_part(format!("{name} is not exported, as its provisos depend on its variables")),
        Omission::LongerLists => in_part(format!("{name} is exported with just one element in each list")),
    }
}
