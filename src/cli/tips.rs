//! Tips for a command line that a shell or a word processor has changed.

use std::env::args_os;
use std::io::{Write, stderr};
use std::path::Path;
use std::process::exit;

use cgtproof::look_alike_in;
use clap::error::{ContextKind, ErrorKind};

use super::flags::looks_like_flag_name;
use super::summary::clipped;

/// clap quotes a bad argument in full. If a line of its message has more bytes than this, the lines are shortened.
const MAX_LINE_BYTES: usize = 1200;
const SHORTENED_LINE: usize = 300;
const MAX_WORDS_IN_PATH: usize = 8;

/// Prints clap's help or error, adds a tip if there is one, and exits as clap would.
pub fn exit_with(error: &clap::Error) -> ! {
    let is_mistake = error.use_stderr();
    let message = error.render().to_string();
    if is_mistake && message.lines().any(|line| line.len() > MAX_LINE_BYTES) {
        for line in message.lines() {
            let _ = writeln!(stderr(), "{}", clipped(line, SHORTENED_LINE));
        }
    } else {
        let _ = error.print();
    }
    if is_mistake && let Some(tip) = unquoted_path().or_else(unexpected_character).or_else(|| swallowed_flag(error)) {
        let _ = writeln!(stderr(), "help: {tip}");
    }
    exit(error.exit_code())
}

fn arguments() -> Vec<String> {
    args_os().skip(1).map(|argument| argument.to_string_lossy().into_owned()).collect()
}

/// A tip, if neighbouring arguments are the pieces of one file's path.
pub fn unquoted_path() -> Option<String> {
    let arguments = arguments();
    let runs = (2..=MAX_WORDS_IN_PATH).flat_map(|count| arguments.windows(count));
    let path = runs.map(|pieces| pieces.join(" ")).find(|path| Path::new(path).is_file())?;
    Some(format!("put a path with spaces in quotes: {path:?}"))
}

fn unexpected_character() -> Option<String> {
    if let Some(number) = args_os().position(|argument| argument.to_str().is_none()) {
        return Some(format!("argument {number} is in another encoding; write its symbols in ASCII, as `+-` for `±`"));
    }
    arguments().iter().find_map(|argument| flag_with_dash(argument).or_else(|| look_alike_in(argument)))
}

/// A game may begin with a minus, so clap takes an unknown flag for the game, and then blames the real one.
fn swallowed_flag(error: &clap::Error) -> Option<String> {
    let arguments = arguments();
    let blamed = error.get(ContextKind::InvalidArg).filter(|_| error.kind() == ErrorKind::UnknownArgument)?.to_string();
    let mut grammar = super::arguments::grammar();
    grammar.build();
    let command = arguments.iter().find_map(|argument| grammar.find_subcommand(argument))?;
    let is_known = |name: &str| command.get_arguments().any(|flag| flag.get_long() == Some(name));
    let mut flags = arguments.iter().take_while(|&argument| *argument != blamed).filter_map(|a| a.strip_prefix("--"));
    let unknown = flags.find(|name| looks_like_flag_name(name) && !is_known(name))?;
    Some(format!("`{}` has no flag `--{}`", command.get_name(), clipped(unknown, SHORTENED_LINE)))
}

/// Word processors turn the two hyphens of a flag into a dash.
fn flag_with_dash(argument: &str) -> Option<String> {
    const DASHES: [char; 5] = ['‐', '‑', '–', '—', '−'];
    let name = argument.trim_start_matches(|character| character == '-' || DASHES.contains(&character));
    let dash = argument.strip_suffix(name)?.chars().find(|character| DASHES.contains(character))?;
    if !looks_like_flag_name(name) {
        return None;
    }
    let name = clipped(name, SHORTENED_LINE);
    Some(format!("a flag begins with two hyphens, not with `{dash}` (U+{:04X}): write `--{name}`", u32::from(dash)))
}
