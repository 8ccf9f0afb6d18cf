//! `rules` and `library`, which print what is built into the program.

use std::path::PathBuf;

use cgtproof::{BUILT_IN_RULES, Engine, LIBRARY, Status, built_in_rules};
use clap::Args;
use serde_json::json;

use super::console::Console;
use super::formats::Format;
use super::input;

#[derive(Args)]
pub struct Rules {
    /// Draw each rule for cuts as tree ⇒ tree. Every format but text and JSON does so
    #[arg(long)]
    tree: bool,
    /// Draw the rules in this file, and not the built-in ones. It implies --tree
    #[arg(long, value_name = "FILE")]
    rules: Option<PathBuf>,
}

pub fn rules(console: &mut Console, Rules { tree, rules }: &Rules) -> Status {
    if *tree || rules.is_some() || !matches!(console.format, Format::Text | Format::Short | Format::Json) {
        if console.format == Format::Json {
            return console.fail("the trees of the rules have no JSON");
        }
        let (rules, format) = (rules.as_deref().map(input::file), console.format.of_pictures());
        return console.drawing(&Engine::new().rule_trees(rules.as_ref(), format, console.fragment));
    }
    if console.format == Format::Json {
        let rules: Vec<_> =
            built_in_rules().into_iter().map(|(name, rule)| json!({ "name": name, "rule": rule })).collect();
        console.json(&json!({ "rules": rules, "text": BUILT_IN_RULES }));
    } else {
        console.print(BUILT_IN_RULES);
    }
    Status::Valid
}

pub fn library(console: &mut Console) -> Status {
    // `std` itself only imports the modules `std/…`.
    let modules = LIBRARY.iter().filter(|(name, _)| name.contains('/'));
    if console.format == Format::Json {
        let modules: Vec<_> = modules.map(|(name, text)| json!({ "name": name, "text": text })).collect();
        console.json(&json!({ "modules": modules }));
    } else {
        let texts: Vec<_> = modules.map(|(name, text)| format!("### import \"{name}\"\n{text}")).collect();
        console.print(&texts.join("\n"));
    }
    Status::Valid
}
