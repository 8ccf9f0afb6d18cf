//! The course, grading, and the pages that explain each diagnostic.

mod explain;
mod grade;
mod learn;

use cgtproof::Status;
use clap::Subcommand;

use super::console::Console;

#[derive(Subcommand)]
pub enum Command {
    /// Write the course into a folder, and show how far its exercises are solved
    Learn(learn::Learn),
    /// Explain a diagnostic, with a wrong example and a right one
    Explain {
        /// A code such as E0203; without one, all are listed
        code: Option<String>,
    },
    /// Mark submissions against a file of exercises
    #[command(after_help = grade::HELP)]
    Grade(grade::Grade),
}

pub fn run(console: &mut Console, command: &Command) -> Status {
    match command {
        Command::Learn(arguments) => learn::run(console, arguments),
        Command::Explain { code } => explain::run(console, code.as_deref()),
        Command::Grade(arguments) => grade::run(console, arguments),
    }
}
