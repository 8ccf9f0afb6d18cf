//! A file with all that it imports, read once and outlined.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::outline::{Item, Outline};
use crate::engine::Engine;
use crate::syntax::imports::{FileReader, Import, ImportGraph, NewFile};
use crate::syntax::{Files, Input};

pub const MOST_MEBIBYTES: usize = 4;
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
    /// If the first file was put together from the student's and the sheet, the student's line that each line is.
    pub written_lines: Option<Rc<[Option<usize>]>>,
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

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Imported {
    Library(&'static str),
    Member(usize),
}

/// The folder that a file's imports are relative to.
pub fn folder_of(files: &dyn Files, file: &Path) -> PathBuf {
    files.identify(file.parent().filter(|parent| *parent != Path::new("")).unwrap_or(Path::new(".")))
}

struct BundleReader<'a> {
    files: &'a dyn Files,
    resolve: &'a dyn Fn(&Path, &str) -> Result<PathBuf, String>,
    members: Vec<Member>,
    /// The size of all the members, and the number of their `import` statements.
    bytes: usize,
    imports: usize,
}

impl BundleReader<'_> {
    fn check_import_count(&self) -> Result<(), String> {
        if self.imports > MOST_IMPORTS {
            return Err(format!("there may be no more than {MOST_IMPORTS} imports"));
        }
        Ok(())
    }
}

impl FileReader for BundleReader<'_> {
    type File = Imported;
    type Error = String;

    fn locate(&mut self, importer: &Path, written: &str) -> Result<PathBuf, String> {
        self.check_import_count()?;
        (self.resolve)(&folder_of(self.files, importer), written)
    }

    fn read(&mut self, file: &NewFile) -> Result<(Imported, Vec<Import>), String> {
        if let Some(name) = file.module {
            return Ok((Imported::Library(name), Vec::new()));
        }
        let too_large = || format!("there may be no more than {MOST_MEBIBYTES} MiB of text");
        if self.bytes > MOST_MEBIBYTES << 20 {
            return Err(too_large());
        }
        let bytes = file.input.read(self.files, (MOST_MEBIBYTES << 20) as u64).map_err(|error| match error.kind() {
            std::io::ErrorKind::FileTooLarge => too_large(),
            std::io::ErrorKind::NotFound => "there is no such file".to_owned(),
            _ => error.to_string(),
        })?;
        self.bytes += bytes.len();
        if self.bytes > MOST_MEBIBYTES << 20 {
            return Err(too_large());
        }
        let outline = Outline::new(&bytes)?;
        let imports = outline.imports.clone();
        self.imports += imports.len();
        let path = file.identity.to_owned();
        self.members.push(Member { path, outline: outline.into(), imports: FxHashMap::default() });
        Ok((Imported::Member(self.members.len() - 1), imports))
    }
}

impl Bundle {
    /// `resolve` says which file an import means, from the importer's folder and the path as written, or why none.
    pub fn read(
        engine: &Engine,
        files: &dyn Files,
        input: &Input,
        resolve: impl Fn(&Path, &str) -> Result<PathBuf, String>,
    ) -> Result<Bundle, String> {
        let mut reader = BundleReader { files, resolve: &resolve, members: Vec::new(), bytes: 0, imports: 0 };
        let mut graph = ImportGraph::new(files);
        let main = graph.add(&mut reader, input)?.file();
        let mut preludes = Vec::new();
        for path in &engine.preludes {
            preludes.push(graph.add_prelude(&mut reader, path)?.file());
        }
        for &root in [main].iter().chain(&preludes) {
            graph.follow_all(&mut reader, root);
        }
        reader.check_import_count()?;

        let mut refusal = None;
        for (index, member) in reader.members.iter_mut().enumerate() {
            for (import, target) in graph.edges(Imported::Member(index)) {
                match target {
                    Ok(imported) => {
                        member.imports.insert(import.statement, *imported);
                    }
                    Err(reason) => {
                        refusal.get_or_insert_with(|| format!("cannot import \"{}\": {reason}", import.written));
                    }
                }
            }
        }
        let mut bundle = Bundle {
            members: reader.members,
            preludes,
            refusal,
            written_lines: None,
            definitions: FxHashMap::default(),
        };
        bundle.index();
        Ok(bundle)
    }

    fn index(&mut self) {
        let mut definitions = FxHashMap::<String, Vec<Place>>::default();
        for (place, item) in self.items() {
            for name in &item.defines {
                definitions.entry(name.clone()).or_default().push(place);
            }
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

    /// The same bundle with `text` in place of a statement of its first file, unless that is not `count` statements.
    pub fn with_statements(&self, place: usize, text: &str, count: usize) -> Option<Bundle> {
        let (old, range) = (self.main(), &self.main().items[place].range);
        let text = [&old.text[..range.start], text, "\n", &old.text[range.end..]].concat();
        let outline =
            Outline::new(text.as_bytes()).ok().filter(|new| new.items.len() + 1 == old.items.len() + count)?;
        let mut bundle = self.with_main(outline);
        let moved = |(&at, &imported): (&usize, &Imported)| (if at > place { at + count - 1 } else { at }, imported);
        bundle.members[0].imports = self.members[0].imports.iter().map(moved).collect();
        Some(bundle)
    }

    pub fn main(&self) -> &Outline {
        &self.members[0].outline
    }

    pub fn item(&self, (member, item): Place) -> &Item {
        &self.members[member].outline.items[item]
    }

    pub fn text(&self, place: Place) -> &str {
        &self.members[place.0].outline.text[self.item(place).range.clone()]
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
            None => match self.written_lines.as_ref().map_or(Some(line), |lines| *lines.get(line)?) {
                Some(line) => format!("line {}", line + 1),
                None => "in the sheet".to_owned(),
            },
        }
    }

    /// What a file is called in a slice. No two have one name, and none leads to any other file.
    pub fn name(&self, imported: Imported) -> String {
        let index = match imported {
            Imported::Library(name) => return name.to_owned(),
            Imported::Member(index) => index,
        };
        let own = self.members[index].path.file_name();
        let is_plain = |character: char| character.is_alphanumeric() || " ._-()".contains(character);
        let name: String =
            own.unwrap_or_default().to_string_lossy().chars().filter(|&character| is_plain(character)).collect();
        let is_first = self.members[..index].iter().all(|other| other.path.file_name() != own);
        let is_whole = own.is_some_and(|own| *own == *name) && name.len() > 2 && name.contains('.');
        if is_first && is_whole { name } else { format!("{name}#{index}") }
    }

    pub fn member_named(&self, name: &str) -> Option<usize> {
        (0..self.members.len()).find(|&index| self.name(Imported::Member(index)) == name)
    }
}
