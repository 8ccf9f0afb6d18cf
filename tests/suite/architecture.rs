//! Holds the table of dependencies in docs/architecture.md.

use std::path::PathBuf;

use crate::support::{files_in, project, read};

/// The first word of each path that begins with `prefix`, as in `crate::game` or `crate::{game, kernel}`.
fn modules_after(source: &str, prefix: &str) -> Vec<String> {
    let word = |text: &str| text.chars().take_while(|c| c.is_alphanumeric() || *c == '_').collect::<String>();
    let code = source.lines().filter(|line| !line.trim_start().starts_with("//"));
    code.flat_map(|line| line.split(prefix).skip(1)).map(word).collect()
}

#[test]
fn each_module_uses_only_what_the_table_allows() {
    let page = read(project("docs/architecture.md"));
    let rows: Vec<Vec<&str>> =
        page.lines().filter(|line| line.starts_with("| `src/")).map(|line| line.split('|').collect()).collect();
    for path in files_in("src", "rs") {
        let relative = path.strip_prefix(project("src")).unwrap();
        let module = relative.iter().next().unwrap().to_str().unwrap().trim_end_matches(".rs");
        if matches!(module, "lib" | "main") {
            continue;
        }
        let place = |module: &str| {
            let row = rows.iter().position(|row| row[1].contains(&format!("`src/{module}")));
            row.unwrap_or_else(|| panic!("no row for {module}"))
        };
        for used in modules_after(&read(&path), "crate::").into_iter().filter(|used| used != module) {
            let is_allowed = place(&used) < place(module) && !rows[place(module)][3].contains(&format!("`{used}`"));
            assert!(is_allowed && module != "cli", "{} uses `crate::{used}`", relative.display());
        }
    }
}

#[test]
fn the_trusted_modules_have_no_e_graph_parser_or_io() {
    for path in ["src/kernel", "src/game", "src/certificate"].into_iter().flat_map(|folder| files_in(folder, "rs")) {
        for banned in ["egg::", "logos", "lalrpop", "std::io", "std::fs", "std::env", "std::process"] {
            assert!(!read(&path).contains(banned), "{} mentions {banned}", path.display());
        }
    }
}

#[test]
fn the_page_on_trust_has_the_size_of_each_trusted_module() {
    let page = read(project("docs/trust.md"));
    let rows: Vec<Vec<&str>> =
        page.lines().filter(|line| line.starts_with("| `src/")).map(|line| line.split('|').collect()).collect();
    assert_eq!(rows.len(), 5);
    for row in rows {
        let files = files_in(row[1].trim().trim_matches('`'), "rs");
        let is_test = |path: &&PathBuf| path.strip_prefix(project("src")).unwrap().to_str().unwrap().contains("tests");
        let text: String = files.iter().filter(|path| !is_test(path)).map(read).collect();
        let lines = text.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with("//")).count();
        let stated: usize = row[3].trim().replace(',', "").parse().unwrap();
        assert!(lines.abs_diff(stated) <= lines / 20, "{} has {lines} lines", row[1]);
    }
}
