//! Shell completions and manual pages, made from the command line's own grammar.

use std::io;
use std::path::{Path, PathBuf};

use cgtproof::Status;
use clap::{Args, Command};
use clap_complete::Shell;
use serde_json::json;

use super::super::console::Console;
use super::super::formats::{Format, grammar};
use super::super::save::save;

#[derive(Args)]
pub struct Man {
    /// The command whose page to print [default: the page of cgtproof itself]
    command: Option<String>,
    /// Write every page into this folder instead
    #[arg(long, value_name = "FOLDER", conflicts_with = "command")]
    out: Option<PathBuf>,
}

pub fn completions(console: &mut Console, shell: Shell) -> Status {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut grammar(), env!("CARGO_BIN_NAME"), &mut script);
    print(console, &script)
}

pub fn man(console: &mut Console, arguments: &Man) -> Status {
    let mut root = grammar().disable_help_subcommand(true);
    root.build();
    if let Some(folder) = &arguments.out {
        return match write_all(&root, folder) {
            Ok(files) if console.format == Format::Json => {
                console.json(&json!({ "status": Status::Valid, "files": files }));
                Status::Valid
            }
            Ok(_) => Status::Valid,
            Err(error) => console.fail(&format!("cannot write to {}: {error}", folder.display())),
        };
    }
    match arguments.command.as_ref().map_or(Some(&root), |name| root.find_subcommand(name)).map(page) {
        Some(Ok((_, text))) => print(console, &text),
        Some(Err(error)) => console.fail(&error.to_string()),
        None => console.fail("there is no such command; `cgtproof --help` lists them"),
    }
}

/// A command's page, after its file's name.
fn page(command: &Command) -> io::Result<(String, Vec<u8>)> {
    let (man, mut text) = (clap_mangen::Man::new(command.clone()), Vec::new());
    let man = man.source(concat!(env!("CARGO_BIN_NAME"), " ", env!("CARGO_PKG_VERSION")));
    man.render(&mut text)?;
    Ok((man.get_filename(), text))
}

fn write_all(root: &Command, folder: &Path) -> io::Result<Vec<String>> {
    std::fs::create_dir_all(folder)?;
    let (mut pending, mut names) = (vec![root], Vec::new());
    while let Some(command) = pending.pop() {
        let (name, text) = page(command)?;
        save(&folder.join(&name), &text)?;
        names.push(name);
        pending.extend(command.get_subcommands());
    }
    names.sort();
    Ok(names)
}

fn print(console: &mut Console, text: &[u8]) -> Status {
    if console.format == Format::Json {
        console.json(&json!({ "status": Status::Valid, "output": String::from_utf8_lossy(text) }));
    } else {
        console.print_bytes(text);
    }
    Status::Valid
}
