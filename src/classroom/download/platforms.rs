//! Whose each file of a download is.
//!
//! The layouts are those that Moodle's `mod/assign/classes/downloader.php` and Canvas's `lib/content_zipper.rb` write.

use indexmap::IndexMap;

use super::Student;
use super::entries::Archive;
use super::gradescope::{self, METADATA};

/// The files of a download, by whose they are.
pub struct Roster {
    pub platform: Option<&'static str>,
    pub students: Vec<Student>,
    /// The files that are nobody's.
    pub unclaimed: Vec<String>,
}

/// What the name of a file says.
struct Owner<'a> {
    name: String,
    id: Option<&'a str>,
    is_late: bool,
    /// As the student had it.
    path: &'a str,
}

type Layout = for<'a> fn(&'a str) -> Option<Owner<'a>>;

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// `Name_123_assignsubmission_file/path`, with or without `_` before the slash, or `Name_123_assignsubmission_file_name`.
fn moodle(path: &str) -> Option<Owner<'_>> {
    let (prefix, rest) = path.split_once("_assignsubmission_").filter(|(prefix, _)| !prefix.contains('/'))?;
    let (name, id) = prefix.rsplit_once('_').filter(|(_, id)| is_number(id)).unzip();
    let (_, path) = rest.split_once(['_', '/'])?;
    Some(Owner { name: name.unwrap_or(prefix).to_owned(), id, is_late: false, path: path.trim_start_matches('/') })
}

/// `name_LATE_123_456_file`, where 456 is the file's number, or `name_123_text.html`. For anonymous marking, `anon_Ab1cD`
/// stands for both the name and the ID.
fn canvas(path: &str) -> Option<Owner<'_>> {
    let words: Vec<&str> = path.split('/').next()?.split('_').collect();
    let is_page = |word: &str| matches!(word, "text.html" | "link.html");
    let is_id = |place: &usize| {
        (is_number(words[*place]) || words[*place - 1] == "anon")
            && words.get(place + 1).is_some_and(|&next| is_number(next) && place + 2 < words.len() || is_page(next))
    };
    let id = (1..words.len()).find(is_id)?;
    let skipped = if is_page(words[id + 1]) { id + 1 } else { id + 2 };
    let (late, name): (Vec<&str>, Vec<&str>) = words[..id].iter().partition(|word| word.eq_ignore_ascii_case("late"));
    let start: usize = words[..skipped].iter().map(|word| word.len() + 1).sum();
    Some(Owner { name: name.join("_"), id: Some(words[id]), is_late: !late.is_empty(), path: &path[start..] })
}

/// Each file or folder at the top is one student's, who is called after it.
fn plain(path: &str) -> Option<Owner<'_>> {
    let (name, own) = path.split_once('/').unwrap_or_else(|| (path.split('.').next().unwrap_or(path), path));
    Some(Owner { name: name.to_owned(), id: None, is_late: false, path: own })
}

pub fn sort_out(archive: &mut Archive) -> Result<Roster, String> {
    let whole: Vec<String> = archive.entries.iter().map(|entry| entry.path.clone()).collect();
    let mut paths: Vec<&str> = whole.iter().map(String::as_str).collect();
    // Unpacking a download, or packing it again, may put a folder around it.
    while let Some((top, _)) =
        paths.first().filter(|first| moodle(first).is_none()).and_then(|first| first.split_once('/'))
        && let Some(inner) =
            paths.iter().map(|path| path.strip_prefix(top)?.strip_prefix('/')).collect::<Option<Vec<_>>>()
    {
        paths = inner;
    }
    if paths.is_empty() {
        return Err("it has no files".to_owned());
    } else if let Some(metadata) = paths.iter().position(|&path| path == METADATA) {
        return gradescope::roster(archive, &paths, metadata);
    }
    let is_usual = |layout: Layout| 2 * paths.iter().filter(|path| layout(path).is_some()).count() >= paths.len();
    let known = [("Moodle", moodle as Layout), ("Canvas", canvas)].into_iter().find(|&(_, layout)| is_usual(layout));
    let (platform, layout) = known.unzip();
    let (mut students, mut unclaimed) = (IndexMap::new(), Vec::new());
    for (entry, &whole) in paths.iter().enumerate() {
        let Some(Owner { name, id, is_late, path }) = layout.unwrap_or(plain)(whole) else {
            unclaimed.push(whole.to_owned());
            continue;
        };
        let new = || Student { name: name.clone(), id: id.map(str::to_owned), is_late, files: Vec::new() };
        students.entry((name.clone(), id)).or_insert_with(new).files.push((entry, path.to_owned()));
    }
    Ok(Roster { platform, students: students.into_values().collect(), unclaimed })
}
