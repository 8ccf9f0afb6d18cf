//! The course, grading, and the pages that explain each diagnostic.

mod explain;
mod grade;
mod learn;

use cgtproof::Status;
use clap::Subcommand;

use super::console::Console;

#[derive(Subcommand)]
pub enum Command {
    /// Write the course's lessons into a folder, and show which exercises there are solved
    Learn(learn::Learn),
    /// Explain an error code, or a word of the glossary
    Explain {
        /// A code such as E0203, or a word as in `cgtproof explain dituple`. Without one, the codes are listed
        #[arg(value_name = "CODE_OR_WORD")]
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
