//! What editors and shells need: formatting, the language server, completions and manual pages.

mod fmt;
mod manual;
mod server;

use cgtproof::Status;
use clap::Subcommand;

use super::console::Console;

#[derive(Subcommand)]
pub enum Command {
    /// Format .cgp files, keeping their comments and meaning
    #[command(after_help = fmt::EXIT_CODES)]
    Fmt(fmt::Fmt),
    /// Run the language server for an editor, on standard input and output
    #[command(after_help = server::NOTES)]
    Lsp(server::Settings),
    /// Print a script for a shell's tab completion
    Completions {
        /// The shell to write it for
        shell: clap_complete::Shell,
    },
    /// Print a manual page, or write them all
    Man(manual::Man),
}

pub fn run(console: &mut Console, command: &Command) -> Status {
    match command {
        Command::Fmt(arguments) => fmt::run(console, arguments),
        Command::Lsp(settings) => server::run(console, settings),
        Command::Completions { shell } => manual::completions(console, *shell),
        Command::Man(arguments) => manual::man(console, arguments),
    }
}
