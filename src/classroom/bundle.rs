//! A file with all that it imports, read once and outlined.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::outline::{Item, Outline, Role};
use crate::engine::Engine;
use crate::syntax::{Files, Input, LIBRARY};

const MOST_MEBIBYTES: usize = 4;
const MOST_IMPORTS: usize = 256;

/// A file of a bundle, and a statement of that file.
pub type Place = (usize, usize);

#[derive(Clone)]
pub struct Bundle {
    /// The first imports the others.
    pub members: Vec<Member>,
    /// What `--with` brings into scope.
    pub preludes: Vec<Imported>,
    /// The first import that was left out, and why.
    pub refusal: Option<String>,
    definitions: FxHashMap<String, Vec<Place>>,
}

#[derive(Clone)]
pub struct Member {
    /// As [`Files::identify`] gives it.
    pub path: PathBuf,
    pub outline: Rc<Outline>,
    /// What each import leads to, by its place among the statements.
    pub imports: FxHashMap<usize, Imported>,
}

#[derive(Clone, Copy)]
pub enum Imported {
    Library(&'static str),
    Member(usize),
}

/// The folder that a file's imports are relative to.
pub fn folder_of(files: &dyn Files, file: &Path) -> PathBuf {
    files.identify(file.parent().filter(|parent| *parent != Path::new("")).unwrap_or(Path::new(".")))
}

fn library(name: &str) -> Option<Imported> {
    LIBRARY.iter().find(|module| module.0 == name).map(|module| Imported::Library(module.0))
}

struct Reader<'a> {
    files: &'a dyn Files,
    members: Vec<Member>,
    /// Each member's folder.
    folders: Vec<PathBuf>,
    bytes: usize,
}

impl Reader<'_> {
    fn open(&mut self, input: &Input) -> Result<Imported, String> {
        let path = self.files.identify(&input.path);
        if let Some(known) = self.members.iter().position(|member| member.path == path) {
            return Ok(Imported::Member(known));
        }
        let too_large = || format!("there may be no more than {MOST_MEBIBYTES} MiB of text");
        if self.bytes > MOST_MEBIBYTES << 20 {
            return Err(too_large());
        }
        let bytes = input.read(self.files, (MOST_MEBIBYTES << 20) as u64).map_err(|error| match error.kind() {
            std::io::ErrorKind::FileTooLarge => too_large(),
            std::io::ErrorKind::NotFound => "there is no such file".to_owned(),
            _ => error.to_string(),
        })?;
        self.bytes += bytes.len();
        if self.bytes > MOST_MEBIBYTES << 20 {
            return Err(too_large());
        }
        let outline = Outline::new(&bytes).ok_or("it is not UTF-8 text")?;
        self.members.push(Member { path, outline: outline.into(), imports: FxHashMap::default() });
        self.folders.push(folder_of(self.files, &input.path));
        Ok(Imported::Member(self.members.len() - 1))
    }
}

impl Bundle {
    /// `resolve` says which file an import means, from the importer's folder and the path as written, or why none.
    pub fn read(
        engine: &Engine,
        input: &Input,
        resolve: impl Fn(&Path, &str) -> Result<PathBuf, String>,
    ) -> Result<Bundle, String> {
        let mut reader = Reader { files: &*engine.files, members: Vec::new(), folders: Vec::new(), bytes: 0 };
        reader.open(input)?;
        let preludes = engine.preludes.iter().map(|path| match path.to_str().and_then(library) {
            Some(module) => Ok(module),
            None => reader.open(&Input::path(path)),
        });
        let preludes = preludes.collect::<Result<_, _>>()?;
        let (mut refusal, mut imports, mut importer) = (None, 0, 0);
        while let Some(outline) = reader.members.get(importer).map(|member| member.outline.clone()) {
            for (place, item) in outline.items.iter().enumerate() {
                let Role::Import(written) = &item.role else { continue };
                imports += 1;
                if imports > MOST_IMPORTS {
                    return Err(format!("there may be no more than {MOST_IMPORTS} imports"));
                }
                let imported = match library(written) {
                    Some(module) => Ok(module),
                    None => {
                        resolve(&reader.folders[importer], written).and_then(|path| reader.open(&Input::path(path)))
                    }
                };
                match imported {
                    Ok(imported) => drop(reader.members[importer].imports.insert(place, imported)),
                    Err(reason) => refusal = refusal.or(Some(format!("cannot import \"{written}\": {reason}"))),
                }
            }
            importer += 1;
        }
        let mut bundle = Bundle { members: reader.members, preludes, refusal, definitions: FxHashMap::default() };
        bundle.index();
        Ok(bundle)
    }

    fn index(&mut self) {
        let mut definitions = FxHashMap::<String, Vec<Place>>::default();
        for (place, item) in self.items() {
            item.defines.iter().for_each(|name| definitions.entry(name.clone()).or_default().push(place));
        }
        self.definitions = definitions;
    }

    /// The same bundle, with other statements in its first file. Its imports must keep their places.
    pub fn with_main(&self, outline: Outline) -> Bundle {
        let mut bundle = self.clone();
        bundle.members[0].outline = outline.into();
        bundle.index();
        bundle
    }

    pub fn main(&self) -> &Outline {
        &self.members[0].outline
    }

    pub fn item(&self, (member, item): Place) -> &Item {
        &self.members[member].outline.items[item]
    }

    pub fn items(&self) -> impl Iterator<Item = (Place, &Item)> {
        self.members.iter().enumerate().flat_map(|(member, Member { outline, .. })| {
            outline.items.iter().enumerate().map(move |(place, item)| ((member, place), item))
        })
    }

    pub fn definitions_of(&self, name: &str) -> &[Place] {
        self.definitions.get(name).map_or(&[], Vec::as_slice)
    }

    /// `line 3`, or `line 3 of helper.cgp`, for a line counted from 0.
    pub fn line(&self, member: usize, line: usize) -> String {
        match self.members[member].path.file_name().filter(|_| member > 0) {
            Some(file) => format!("line {} of {}", line + 1, file.display()),
            None => format!("line {}", line + 1),
        }
    }
}
