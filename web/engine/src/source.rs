//! A file of the page's, and the others that it may import. The page has no folders, so a name alone finds a file.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use cgtproof::{Engine, Files, Input};
use serde::Deserialize;

/// The folder in which each file is as it was handed out, so that an edit cannot change what a sheet asks.
const HANDED_OUT: &str = "<sheet>";

type Texts = BTreeMap<String, String>;

#[derive(Clone, PartialEq, Deserialize)]
pub struct Source {
    pub file: String,
    pub text: String,
    /// The text as it was handed out, if it was.
    pub original: Option<String>,
    pub others: Texts,
    /// The first texts of those of the others that have been edited since.
    pub originals: Texts,
}

/// The names of the other files that an engine has read.
pub type Imports = Rc<RefCell<BTreeSet<String>>>;

impl Source {
    pub fn input(&self) -> Input {
        Input::text(&self.file, &*self.text)
    }

    pub fn sheet(&self) -> Option<Input> {
        Some(Input::text(Path::new(HANDED_OUT).join(&self.file), self.original.as_deref()?))
    }

    pub fn engine(&self) -> Engine {
        self.engine_noting(Imports::default())
    }

    pub fn engine_noting(&self, imports: Imports) -> Engine {
        Engine::new().files(PageFiles { source: self.clone(), imports })
    }
}

struct PageFiles {
    source: Source,
    imports: Imports,
}

impl Files for PageFiles {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        let Source { file, text, others, originals, .. } = &self.source;
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        if name == *file {
            return Ok(text.clone().into_bytes());
        }
        let found = originals.get(&*name).filter(|_| path.starts_with(HANDED_OUT)).or(others.get(&*name));
        let found = found.ok_or_else(|| io::Error::other("the page has no file of that name, so open it first"))?;
        self.imports.borrow_mut().insert(name.into_owned());
        Ok(found.clone().into_bytes())
    }

    fn identify(&self, path: &Path) -> PathBuf {
        let name = path.file_name().unwrap_or_default();
        if path.starts_with(HANDED_OUT) && name != HANDED_OUT { Path::new(HANDED_OUT).join(name) } else { name.into() }
    }
}
