//! What editors need: formatting, and the language server.

use cgtproof::Status;
use clap::Subcommand;

use super::console::Console;

#[derive(Subcommand)]
pub enum Command {}

pub fn run(_: &mut Console, command: &Command) -> Status {
    match *command {}
}
