//! Messages about files, conventions and limits.

use crate::diagnostics::characters::first_in;
use crate::diagnostics::{Context, Explain, Message, look_alike_in};
use crate::environment::Status;
use crate::syntax::{LIBRARY, Span};
use crate::text::{clipped, listed};
use crate::trusted::game::Convention;

const LONGEST_PATH: usize = 300;

/// Why a file cannot be read, or under which convention.
#[derive(Clone, Debug)]
pub enum FileError {
    Unreadable {
        path: String,
        reason: String,
    },
    FileTooLarge {
        path: String,
        most: u64,
    },
    TooManyTokens {
        most: u64,
    },
    TooManyFiles {
        most: u64,
    },
    ImportCycle {
        files: Vec<String>,
    },
    UnknownConvention,
    /// `other` is stated `at` an earlier place, or else is the caller's.
    ConventionsClash {
        stated: Convention,
        other: Convention,
        at: Option<Span>,
    },
    /// This is asked for in misère play.
    NormalPlayOnly(&'static str),
}

impl Explain for FileError {
    fn status(&self) -> Status {
        match self {
            Self::Unreadable { .. } | Self::NormalPlayOnly(_) => Status::Error,
            Self::FileTooLarge { .. } | Self::TooManyTokens { .. } | Self::TooManyFiles { .. } => Status::Incomplete,
            Self::ImportCycle { .. } | Self::UnknownConvention | Self::ConventionsClash { .. } => Status::Rejected,
        }
    }

    fn misreading(&self, context: &Context) -> Option<String> {
        matches!(self, Self::UnknownConvention).then(|| first_in(context.source_text()))?
    }

    fn message(&self, context: &Context) -> Message {
        match self {
            Self::Unreadable { path, reason } => unreadable(path, reason, context.span.is_some()),
            Self::FileTooLarge { path, most } => too_large(path, *most),
            &Self::TooManyTokens { most } => too_many_tokens(most),
            &Self::TooManyFiles { most } => too_many_imports(most),
            Self::ImportCycle { files } => cycle(files),
            Self::UnknownConvention => unknown_convention(),
            &Self::ConventionsClash { stated, other, at } => clash(stated, other, at),
            Self::NormalPlayOnly(what) => normal_play_only(what),
        }
    }
}

fn unreadable(path: &str, reason: &str, imported: bool) -> Message {
    let message = Message::new("E0001", format!("cannot read {}: {reason}", clipped(path, LONGEST_PATH)));
    let message = message.notes(look_alike_in(path).map(|advice| format!("help: {advice}")));
    let message =
        message.notes((path.trim() != path).then(|| "help: this path begins or ends with a space".to_owned()));
    if path.contains("std/") {
        let modules: Vec<String> = LIBRARY.iter().map(|(name, _)| format!("\"{name}\"")).collect();
        return message.help(format!("the built-in library's modules are {}", listed(&modules, "and")));
    }
    if imported {
        message.label("imported here").background("a path is relative to the file that imports it")
    } else {
        message
    }
}

fn too_large(path: &str, most: u64) -> Message {
    let size = if most.is_multiple_of(1 << 20) { format!("{} MiB", most >> 20) } else { format!("{most} bytes") };
    Message::new("E0502", format!("{} is larger than the limit of {size}", clipped(path, LONGEST_PATH)))
        .help("raise the limit with `--max-file-size SIZE`")
}

fn too_many_tokens(most: u64) -> Message {
    Message::new("E0502", format!("this file has more than the limit of {most} tokens"))
        .label("the first that is too many; nothing in the file is checked")
        .help("raise the limit with `--max-tokens N`")
}

fn too_many_imports(most: u64) -> Message {
    Message::new("E0502", format!("this exceeds the limit of {most} imported files"))
        .label("not read")
        .help("raise the limit with `--max-imports N`")
}

fn cycle(files: &[String]) -> Message {
    Message::new("E0007", "these files import each other in a cycle")
        .label("this import closes the cycle")
        .note(clipped(&files.join("\n  imports "), 4 * LONGEST_PATH))
        .help("move what they share into a third file")
}

fn unknown_convention() -> Message {
    Message::new("E0008", "there is no such convention")
        .label("nothing in this file is checked until this is corrected")
        .help("write `convention normal`, `convention misere`, `convention misere dicot` or `convention misere dead_ending`")
}

fn clash(stated: Convention, other: Convention, at: Option<Span>) -> Message {
    let message = Message::new("E0853", format!("the convention cannot be both `{stated}` and `{other}`"));
    match at {
        Some(at) => message.label("stated again here").related(at, "first stated here").help("keep one of the two"),
        None => {
            message.label(format!("`--convention` asks for `{other}`")).help("leave out the flag, or this statement")
        }
    }
}

fn normal_play_only(what: &str) -> Message {
    Message::new("E0854", format!("{what} belongs to normal play, and the convention is misère"))
        .note("in normal play, `misere(G)` is a loopy game whose outcome is the misère outcome of G")
}
