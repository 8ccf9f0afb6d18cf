//! The files of a zip or a folder, and of the zips among them, read within limits.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, BufReader, Cursor, Read, Seek};
use std::path::{Path, PathBuf};

use unicode_normalization::UnicodeNormalization;
use walkdir::WalkDir;
use zip::ZipArchive;

use crate::classroom::bundle::MOST_MEBIBYTES;

const MOST_ENTRIES: usize = 200_000;

/// For one student: the files that are looked at, the bytes that are read, and how deep zips may lie in one another.
const MOST_FILES: usize = 2_000;
const MEBIBYTES_READ: u64 = 64;
const DEEPEST: usize = 3;

pub struct Entry {
    /// Composed, with `/` between its parts.
    pub path: String,
    /// Why it is not to be read.
    pub refusal: Option<&'static str>,
    index: usize,
}

trait Seekable: Read + Seek {}
impl<T: Read + Seek> Seekable for T {}

enum Source {
    Zip(ZipArchive<Box<dyn Seekable>>),
    Folder(Vec<PathBuf>),
}

pub struct Archive {
    /// Its files, without what operating systems leave behind.
    pub entries: Vec<Entry>,
    source: Source,
}

impl Entry {
    fn new(path: &str, index: usize, is_regular: bool) -> Option<Entry> {
        let path: String = path.nfc().map(|character| if character == '\\' { '/' } else { character }).collect();
        let parts: Vec<&str> = path.split('/').filter(|part| !matches!(*part, "" | ".")).collect();
        let is_litter = |part: &&str| {
            matches!(*part, "__MACOSX" | ".DS_Store" | ".git" | "Thumbs.db" | "desktop.ini") || part.starts_with("._")
        };
        let refusal = if path.starts_with('/') || parts.contains(&"..") {
            Some("its path leads out of its folder")
        } else {
            (!is_regular).then_some("it is a link, or no regular file")
        };
        (!parts.is_empty() && !parts.iter().any(is_litter)).then(|| Entry { path: parts.join("/"), refusal, index })
    }
}

impl Archive {
    pub fn open(path: &Path) -> Result<Archive, String> {
        if path.is_dir() {
            return Archive::of_folder(path);
        } else if path.metadata().is_ok_and(|metadata| !metadata.is_file()) {
            return Err("it is neither a zip nor a folder".to_owned());
        }
        Archive::of_zip(Box::new(BufReader::new(File::open(path).map_err(|error| error.to_string())?)))
    }

    fn of_folder(folder: &Path) -> Result<Archive, String> {
        let (mut entries, mut paths) = (Vec::new(), Vec::new());
        for (count, found) in WalkDir::new(folder).min_depth(1).sort_by_file_name().into_iter().enumerate() {
            let found = found.map_err(|error| error.to_string())?;
            if count == MOST_ENTRIES {
                return Err(format!("it has more than {MOST_ENTRIES} files"));
            } else if !found.file_type().is_dir() {
                let path = found.path().strip_prefix(folder).unwrap_or(found.path());
                entries.extend(Entry::new(&path.to_string_lossy(), paths.len(), found.file_type().is_file()));
                paths.push(found.into_path());
            }
        }
        Ok(Archive { entries, source: Source::Folder(paths) })
    }

    fn of_zip(reader: Box<dyn Seekable>) -> Result<Archive, String> {
        let unreadable = |error| format!("it cannot be read as a zip ({error})");
        let mut zip = ZipArchive::new(reader).map_err(unreadable)?;
        if zip.len() > MOST_ENTRIES {
            return Err(format!("it has more than {MOST_ENTRIES} files"));
        }
        let mut entries = Vec::new();
        for index in 0..zip.len() {
            let file = zip.by_index_raw(index).map_err(unreadable)?;
            if !file.is_dir() {
                entries.extend(Entry::new(&file.name().map_err(unreadable)?, index, !file.is_symlink()));
            }
        }
        Ok(Archive { entries, source: Source::Zip(zip) })
    }

    /// The entry at this place, unless it has more than `most` bytes. A zip's own word for its size is not believed.
    pub fn read(&mut self, entry: usize, most: u64) -> io::Result<Option<Vec<u8>>> {
        let Entry { index, refusal, .. } = self.entries[entry];
        refusal.map_or(Ok(()), |refusal| Err(io::Error::other(refusal)))?;
        let mut bytes = Vec::new();
        match &mut self.source {
            Source::Zip(zip) => zip.by_index(index)?.take(most + 1).read_to_end(&mut bytes)?,
            Source::Folder(paths) => File::open(&paths[index])?.take(most + 1).read_to_end(&mut bytes)?,
        };
        Ok((bytes.len() as u64 <= most).then_some(bytes))
    }
}

/// What has been read of one student's files.
#[derive(Default)]
pub struct Haul {
    /// Those that may be .cgp text, by their paths. A zip is a folder.
    pub files: BTreeMap<String, Vec<u8>>,
    /// The paths of the others.
    pub others: Vec<String>,
    /// A sentence for each file that was not read.
    pub refusals: Vec<String>,
    count: usize,
    bytes: u64,
}

pub fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

impl Haul {
    pub fn take(&mut self, archive: &mut Archive, entry: usize, path: &str) {
        self.take_at(archive, entry, path, 0);
    }

    fn take_at(&mut self, archive: &mut Archive, entry: usize, path: &str, depth: usize) {
        self.count += 1;
        if self.count == MOST_FILES + 1 {
            self.refusals.push(format!("only the first {MOST_FILES} files were looked at"));
        }
        let name = file_name(path).to_lowercase();
        let is_zip = name.ends_with(".zip");
        let is_text = name.ends_with(".cgp") || name.ends_with(".txt") || name.ends_with(".cpg") || !name.contains('.');
        if self.count > MOST_FILES {
            return;
        } else if !is_zip && !is_text {
            return self.others.push(path.to_owned());
        }
        let left = (MEBIBYTES_READ << 20).saturating_sub(self.bytes);
        let most = if is_zip { left } else { left.min((MOST_MEBIBYTES as u64) << 20) };
        let read = match archive.read(entry, most) {
            Err(error) => Err(error.to_string()),
            Ok(None) if most == left => Err(format!("the files have more than {MEBIBYTES_READ} MiB in all")),
            Ok(None) => Err(format!("it has more than {MOST_MEBIBYTES} MiB")),
            Ok(Some(_)) if is_zip && depth == DEEPEST => Err(format!("it lies inside {DEEPEST} other zips")),
            Ok(Some(bytes)) => Ok(bytes),
        };
        self.bytes += read.as_ref().map_or(most.min(left / 4), |bytes| bytes.len() as u64);
        let taken = read.and_then(|bytes| {
            if !is_zip {
                self.files.insert(path.to_owned(), bytes);
                return Ok(());
            }
            let mut inner = Archive::of_zip(Box::new(Cursor::new(bytes)))?;
            for entry in 0..inner.entries.len() {
                let inner_path = format!("{path}/{}", inner.entries[entry].path);
                self.take_at(&mut inner, entry, &inner_path, depth + 1);
            }
            Ok(())
        });
        self.refusals.extend(taken.err().map(|reason| format!("{path} was not read: {reason}")));
    }
}
