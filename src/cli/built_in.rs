//! `rules` and `library`, which print what is built into the program.

use cgtproof::{BUILT_IN_RULES, LIBRARY, Status, built_in_rules};
use serde_json::json;

use super::console::Console;
use super::formats::Format;

pub fn rules(console: &mut Console) -> Status {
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
