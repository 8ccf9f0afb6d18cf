//! A theorem means its instances. These tests hold the symbolic check to that, by the finite rules and the solver.

mod changes;
mod instances;

use std::path::{Path, PathBuf};

use crate::syntax::Input;

/// A file of the project that has a theorem or a family.
struct Source {
    path: PathBuf,
    text: String,
}

impl Source {
    fn input(&self) -> Input {
        Input::text(&self.path, self.text.clone())
    }
}

fn sources() -> Vec<Source> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let mut pending =
        ["tests/cases", "library", "examples", "course/solutions"].map(|folder| root.join(folder)).to_vec();
    let mut sources = Vec::new();
    while let Some(path) = pending.pop() {
        if path.is_dir() {
            pending.extend(path.read_dir().unwrap().map(|entry| entry.unwrap().path()));
        } else if path.extension().is_some_and(|extension| extension == "cgp")
            && let Ok(text) = std::fs::read_to_string(&path)
            && text.lines().any(|line| line.starts_with("theorem ") || line.starts_with("family "))
        {
            sources.push(Source { path, text: text.replace("\r\n", "\n") });
        }
    }
    sources.sort_by(|first, second| first.path.cmp(&second.path));
    sources
}
