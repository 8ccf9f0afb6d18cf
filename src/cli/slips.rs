//! Tips for a command line that a shell or a word processor has changed.

use std::env::args_os;
use std::io::{Write, stderr};
use std::path::Path;
use std::process::exit;

use cgtproof::look_alike_in;

use super::summary::clipped;

const LONGEST_LINE: usize = 300;
const MOST_WORDS_IN_PATH: usize = 8;

fn words() -> Vec<String> {
    args_os().skip(1).map(|word| word.to_string_lossy().into_owned()).collect()
}

/// A tip, if some of the arguments are the pieces of one file's path.
pub fn unquoted_path() -> Option<String> {
    let words = words();
    let mut joined = (2..=MOST_WORDS_IN_PATH).flat_map(|count| words.windows(count)).map(|pieces| pieces.join(" "));
    let path = joined.find(|path| Path::new(path).is_file())?;
    Some(format!("help: put a path with spaces in quotes: {path:?}\n"))
}

/// Word processors set the two hyphens of a flag as dashes.
fn dashed_flag(word: &str) -> Option<String> {
    const DASHES: [char; 5] = ['‐', '‑', '–', '—', '−'];
    let flag = word.trim_start_matches(|character| character == '-' || DASHES.contains(&character));
    let dash = word[..word.len() - flag.len()].chars().find(|character| DASHES.contains(character))?;
    let is_flag = flag.len() > 2 && flag.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b'-');
    let flag = clipped(flag, LONGEST_LINE);
    is_flag
        .then(|| format!("a flag begins with two hyphens, not with `{dash}` (U+{:04X}): write `--{flag}`", dash as u32))
}

fn foreign_character() -> Option<String> {
    let advice = match args_os().position(|word| word.to_str().is_none()) {
        Some(place) => format!("argument {place} is in another encoding; write its symbols in ASCII, as `+-` for `±`"),
        None => words().iter().find_map(|word| dashed_flag(word).or_else(|| look_alike_in(word)))?,
    };
    Some(format!("help: {advice}\n"))
}

/// Ends the process as clap does, with short lines and any tip.
pub fn refuse(error: clap::Error) -> ! {
    let text = error.render().to_string();
    let is_usage = error.use_stderr();
    if is_usage && text.lines().any(|line| line.len() > 4 * LONGEST_LINE) {
        let _ = text.lines().try_for_each(|line| writeln!(stderr(), "{}", clipped(line, LONGEST_LINE)));
    } else {
        let _ = error.print();
    }
    if let Some(tip) = is_usage.then(|| unquoted_path().or_else(foreign_character)).flatten() {
        let _ = write!(stderr(), "{tip}");
    }
    exit(error.exit_code())
}
