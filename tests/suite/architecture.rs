//! Holds the code to what docs/architecture.md and docs/trust.md say of it.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use crate::documentation::all_codes;
use crate::support::{files_in, project, read};

/// A row of a table whose first column names some code.
struct Row {
    /// The paths in its first column, below `src/`.
    paths: Vec<String>,
    last_column: String,
}

impl Row {
    fn holds(&self, module: &str) -> bool {
        self.paths.iter().any(|path| path.trim_end_matches(".rs") == module)
    }

    fn names(&self, module: &str) -> bool {
        self.last_column.contains(&format!("`{module}`"))
    }
}

/// The rows of the table under a heading.
fn table(page: &str, heading: &str) -> Vec<Row> {
    let page = read(project(page));
    let section = page.split("\n## ").find(|section| section.starts_with(heading)).unwrap();
    let row = |line: &str| {
        let cells: Vec<&str> = line.split('|').collect();
        let paths = cells[1].split('`').filter_map(|quoted| quoted.strip_prefix("src/")).map(str::to_owned).collect();
        Row { paths, last_column: cells[3].trim().to_owned() }
    };
    section.lines().filter(|line| line.starts_with("| `src/")).map(row).collect()
}

fn in_src(path: &Path) -> &Path {
    path.strip_prefix(project("src")).unwrap()
}

/// The module at the top of the crate that a file belongs to.
fn module_of(path: &Path) -> &str {
    in_src(path).iter().next().unwrap().to_str().unwrap().trim_end_matches(".rs")
}

fn without_tests(folder: &str) -> Vec<PathBuf> {
    files_in(folder, "rs").into_iter().filter(|path| !in_src(path).to_str().unwrap().contains("tests")).collect()
}

/// The lines that are not blank or comments, as far as the unit tests at the end.
fn code_lines(source: &str) -> impl Iterator<Item = &str> {
    let code = source.split("#[cfg(test)]\nmod tests {").next().unwrap();
    code.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with("//"))
}

fn first_word(text: &str) -> String {
    text.trim_start().chars().take_while(|&c| c.is_alphanumeric() || c == '_').collect()
}

/// What a file names at the top of the crate. `depth` is how many times `super::` it takes to get there.
fn modules_used(source: &str, depth: usize) -> BTreeSet<String> {
    let code = code_lines(source).collect::<Vec<_>>().join(" ").replace(&"super::".repeat(depth), "crate::");
    let mut used = BTreeSet::new();
    for path in code.split("crate::").skip(1) {
        if !path.starts_with('{') {
            used.insert(first_word(path));
            continue;
        }
        let mut open_braces = 0;
        for (offset, character) in path.char_indices() {
            match character {
                '{' => open_braces += 1,
                '}' if open_braces == 1 => break,
                '}' => open_braces -= 1,
                _ => {}
            }
            if open_braces == 1 && matches!(character, '{' | ',') {
                used.insert(first_word(&path[offset + 1..]));
            }
        }
    }
    used.remove("");
    used
}

struct Layout {
    core: Vec<Row>,
    features: Vec<Row>,
}

impl Layout {
    fn read() -> Layout {
        let page = "docs/architecture.md";
        Layout { core: table(page, "The core"), features: table(page, "The features") }
    }

    fn allows(&self, module: &str, used: &str) -> bool {
        let level = |module: &str| self.core.iter().position(|row| row.holds(module));
        if let Some(own) = level(module) {
            return level(used).is_some_and(|other| other <= own) && !self.core[own].names(used);
        }
        match self.features.iter().find(|row| row.holds(module)) {
            Some(row) => used == module || used == "engine" || level(used).is_some() || row.names(used),
            // The command line is a crate of its own, so the compiler keeps it to the public API.
            None => matches!(module, "lib" | "engine" | "main" | "cli"),
        }
    }
}

#[test]
fn each_module_uses_only_what_the_tables_allow() {
    let layout = Layout::read();
    let mut breaches = Vec::new();
    for path in without_tests("src") {
        let (module, file) = (module_of(&path), in_src(&path));
        assert!(layout.allows(module, module), "docs/architecture.md has no row for `{module}`");
        let depth = file.iter().count() - usize::from(file.ends_with("mod.rs"));
        for used in modules_used(&read(&path), depth) {
            if !layout.allows(module, &used) {
                breaches.push(format!("{} uses `{used}`", file.display()));
            }
        }
    }
    assert!(breaches.is_empty(), "{breaches:#?}");
    for path in layout.core.iter().chain(&layout.features).flat_map(|row| &row.paths) {
        assert!(project("src").join(path).exists(), "there is no src/{path}");
    }
}

#[test]
fn a_dependency_that_points_the_wrong_way_is_noticed() {
    let source = "use crate::a::X;\nuse crate::{b::{Y, Z},\n c};\n// crate::d\nuse super::e;\nsuper::super::f::g();";
    assert_eq!(Vec::from_iter(modules_used(source, 2)), ["a", "b", "c", "f"]);
    let layout = Layout::read();
    for (module, used) in [
        ("trusted", "solve"),
        ("print", "solve"),
        ("elaborate", "engine"),
        ("elaborate", "check"),
        ("models", "calculator"),
        ("unlisted", "text"),
    ] {
        assert!(!layout.allows(module, used), "{module} may use {used}");
    }
}

#[test]
fn only_the_engine_defines_its_methods() {
    for path in without_tests("src") {
        assert_eq!(read(&path).contains("impl Engine"), module_of(&path) == "engine", "{}", path.display());
    }
}

#[test]
fn each_error_code_is_worded_in_one_folder() {
    // Any feature can reach a limit. The parser finds that a rule is too long, and `normalize` all else that is wrong with one.
    const SHARED: [&str; 2] = ["E0502", "E0401"];
    let mut folders = BTreeMap::<String, BTreeSet<String>>::new();
    let codes = all_codes();
    for path in without_tests("src") {
        let folder = match module_of(&path) {
            // It only looks for codes in what the library reports.
            "cli" => continue,
            // It has the words for the kernel's errors, which it is the elaborator's job to report.
            "diagnostics" => "elaborate",
            module => module,
        };
        let source = read(&path);
        for literal in code_lines(&source).flat_map(|line| line.split('"')).filter(|&literal| codes.contains(literal)) {
            folders.entry(literal.to_owned()).or_default().insert(folder.to_owned());
        }
    }
    assert_eq!(Vec::from_iter(folders.keys()), Vec::from_iter(&codes));
    folders.retain(|code, folders| folders.len() > 1 && !SHARED.contains(&code.as_str()));
    assert!(folders.is_empty(), "{folders:#?}");
}

#[test]
fn the_trusted_code_has_no_e_graph_parser_or_io() {
    const CRATES: [&str; 7] =
        ["hashbrown", "indexmap", "rustc_hash", "smallvec", "serde", "serde_json", "unicode_normalization"];
    const INPUT_AND_OUTPUT: [&str; 7] =
        ["std::io", "std::fs", "std::env", "std::net", "std::process", "print!", "println!"];
    let manifest = read(project("Cargo.toml"));
    let sections = manifest.split("\n[").filter(|section| section.lines().next().unwrap().ends_with("dependencies]"));
    let entries = sections.flat_map(str::lines).filter_map(|line| line.split_once(" = "));
    let crates = entries.map(|(name, _)| name.replace('-', "_")).filter(|name| !CRATES.contains(&name.as_str()));
    let banned: Vec<String> = crates.map(|name| name + "::").chain(INPUT_AND_OUTPUT.map(String::from)).collect();
    assert!(banned.contains(&"egg::".to_owned()));
    for path in [without_tests("src/trusted"), without_tests("src/rulesets")].concat() {
        for line in code_lines(&read(&path)) {
            assert!(!banned.iter().any(|name| line.contains(name)), "{} has `{line}`", path.display());
        }
    }
}

#[test]
fn the_page_on_trust_has_the_size_of_all_the_trusted_code() {
    let mut unlisted = without_tests("src/trusted");
    unlisted.retain(|path| *path != project("src/trusted/mod.rs"));
    for row in table("docs/trust.md", "The trusted code") {
        let files = without_tests(&format!("src/{}", row.paths[0]));
        unlisted.retain(|path| !files.contains(path));
        let lines: usize = files.iter().map(|path| code_lines(&read(path)).count()).sum();
        let stated: usize = row.last_column.replace(',', "").parse().unwrap();
        assert!(lines.abs_diff(stated) <= lines / 10, "src/{} has {lines} lines", row.paths[0]);
    }
    assert!(unlisted.is_empty(), "docs/trust.md leaves out {unlisted:?}");
}
