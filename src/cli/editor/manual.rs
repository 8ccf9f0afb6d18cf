//! Shell completions and manual pages, made from the command line's own grammar.

use std::io;
use std::path::{Path, PathBuf};

use cgtproof::Status;
use clap::{Args, Command};
use clap_complete::Shell;
use serde_json::json;

use crate::cli::arguments::grammar;
use crate::cli::console::Console;
use crate::cli::formats::Format;
use crate::cli::save::save;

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
    let command = match &arguments.command {
        Some(name) => root.find_subcommand(name),
        None => Some(&root),
    };
    let Some(command) = command else { return console.fail("there is no such command; `cgtproof --help` lists them") };
    match Page::of(command) {
        Ok(page) => print(console, &page.text),
        Err(error) => console.fail(&error.to_string()),
    }
}

struct Page {
    file_name: String,
    text: Vec<u8>,
}

impl Page {
    fn of(command: &Command) -> io::Result<Page> {
        let man = clap_mangen::Man::new(command.clone()).source(concat!(
            env!("CARGO_BIN_NAME"),
            " ",
            env!("CARGO_PKG_VERSION")
        ));
        let mut text = Vec::new();
        man.render(&mut text)?;
        Ok(Page { file_name: man.get_filename(), text })
    }
}

/// Returns the names of the files.
fn write_all(root: &Command, folder: &Path) -> io::Result<Vec<String>> {
    std::fs::create_dir_all(folder)?;
    let mut names = Vec::new();
    for command in std::iter::once(root).chain(root.get_subcommands()) {
        let page = Page::of(command)?;
        save(&folder.join(&page.file_name), &page.text)?;
        names.push(page.file_name);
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
