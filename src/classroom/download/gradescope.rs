//! Gradescope's "Export Submissions": a folder `submission_123` for each, and a file that says whose they are.

use indexmap::IndexMap;
use rustc_hash::FxHashMap;
use unicode_normalization::UnicodeNormalization;
use yaml_rust2::ScanError;
use yaml_rust2::parser::{Event, Parser};

use super::Student;
use super::entries::{Archive, file_name};
use super::platforms::Roster;

pub const METADATA: &str = "submission_metadata.yml";
const LARGEST_METADATA: u64 = 64 << 20;

/// Such as `:name`, `:sid` and `:email`, with their values.
type Submitter = FxHashMap<String, String>;

/// A mapping or a list that is being read.
struct Level {
    is_mapping: bool,
    /// The key whose value comes next.
    key: Option<String>,
}

/// The `:submitters:` of each submission. It takes the parser's events, as a tree would copy each alias, and could be huge.
fn submitters(text: &str) -> Result<IndexMap<String, Vec<Submitter>>, ScanError> {
    let (mut parser, mut levels) = (Parser::new_from_str(text), Vec::<Level>::new());
    let mut submissions: IndexMap<String, Vec<Submitter>> = IndexMap::new();
    loop {
        let value = match parser.next_token()?.0 {
            Event::StreamEnd => return Ok(submissions),
            event @ (Event::MappingStart(..) | Event::SequenceStart(..)) => {
                levels.push(Level { is_mapping: matches!(event, Event::MappingStart(..)), key: None });
                if let Some(submission) = submission_of(&levels) {
                    submissions.entry(submission).or_default().push(Submitter::default());
                }
                continue;
            }
            Event::MappingEnd | Event::SequenceEnd => {
                levels.pop();
                String::new()
            }
            Event::Scalar(value, ..) => value.nfc().collect(),
            Event::Alias(_) => String::new(),
            _ => continue,
        };
        let submitter = submission_of(&levels).and_then(|submission| submissions.get_mut(&submission)?.last_mut());
        let Some(level) = levels.last_mut().filter(|level| level.is_mapping) else { continue };
        match (level.key.take(), submitter) {
            (None, _) => level.key = Some(value),
            (Some(key), Some(submitter)) if !matches!(&*value, "" | "~" | "null") => drop(submitter.insert(key, value)),
            (Some(_), _) => {}
        }
    }
}

/// The name of the submission, if these levels lead to one of its submitters.
fn submission_of(levels: &[Level]) -> Option<String> {
    let [top, submission, _list, _submitter] = levels else { return None };
    top.key.clone().filter(|_| submission.key.as_deref() == Some(":submitters"))
}

pub fn roster(archive: &mut Archive, paths: &[&str], metadata: usize) -> Result<Roster, String> {
    let unreadable = |reason: String| format!("its {METADATA} cannot be read: {reason}");
    let bytes = archive.read(metadata, LARGEST_METADATA).map_err(|error| unreadable(error.to_string()))?;
    let bytes = bytes.ok_or_else(|| unreadable(format!("it has more than {} MiB", LARGEST_METADATA >> 20)))?;
    let submissions =
        submitters(&encoding_rs::UTF_8.decode(&bytes).0).map_err(|error| unreadable(error.to_string()))?;
    if submissions.is_empty() {
        return Err(unreadable("it names no students".to_owned()));
    }
    let mut folders: IndexMap<&str, Vec<(usize, String)>> = IndexMap::new();
    for (entry, &path) in paths.iter().enumerate().filter(|&(entry, _)| entry != metadata) {
        let (folder, own) = path.split_once('/').unwrap_or((path, file_name(path)));
        folders.entry(folder).or_default().push((entry, own.to_owned()));
    }
    let mut students = Vec::new();
    for (folder, submitters) in submissions {
        let files = folders.swap_remove(folder.as_str()).unwrap_or_default();
        for submitter in submitters {
            let [name, id, email] = [":name", ":sid", ":email"].map(|key| submitter.get(key).cloned());
            let name = name.or(email.clone()).unwrap_or_else(|| folder.clone());
            students.push(Student { name, id: id.or(email), is_late: false, files: files.clone() });
        }
    }
    folders.sort_keys();
    Ok(Roster { platform: Some("Gradescope"), students, unclaimed: folders.into_keys().map(str::to_owned).collect() })
}
