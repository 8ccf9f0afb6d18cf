//! Wildcards in file arguments.
//!
//! A shell on Windows leaves `*.cgp` for the program to expand. `wild` does that, but for every argument, and `*` and
//! `*2` are also games. So its result is used only if it changed nothing but file arguments.

use std::ffi::OsString;

use clap::{ArgMatches, Command, ValueHint};

/// Parses a command line, given as it was typed and with all its wildcards expanded. Outside Windows the two are equal.
pub fn parse(grammar: &mut Command, typed: &[OsString], expanded: &[OsString]) -> Result<ArgMatches, clap::Error> {
    let as_typed = grammar.try_get_matches_from_mut(typed)?;
    if typed == expanded {
        return Ok(as_typed);
    }
    let must_stay = values_other_than_files(grammar, &as_typed);
    match grammar.try_get_matches_from_mut(expanded) {
        Ok(matches) if values_other_than_files(grammar, &matches) == must_stay => Ok(matches),
        // A pattern matched several files where the command takes one.
        Err(error) if !must_stay.iter().any(has_wildcard) => Err(error),
        _ => Ok(as_typed),
    }
}

fn has_wildcard(value: &OsString) -> bool {
    value.to_string_lossy().contains(['*', '?', '['])
}

fn values_other_than_files(grammar: &Command, matches: &ArgMatches) -> Vec<OsString> {
    let Some((name, matches)) = matches.subcommand() else { return Vec::new() };
    let Some(command) = grammar.find_subcommand(name) else { return Vec::new() };
    let mut values = Vec::new();
    for argument in command.get_arguments().filter(|argument| argument.get_value_hint() != ValueHint::AnyPath) {
        if let Ok(Some(given)) = matches.try_get_raw(argument.get_id().as_str()) {
            values.extend(given.map(OsString::from));
        }
    }
    values
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cli::arguments::grammar;

    /// The values of one argument, or `None` if the command line is refused.
    fn values(typed: &str, expanded: &str, argument: &str) -> Option<String> {
        let words = |line: &str| format!("cgtproof {line}").split(' ').map(OsString::from).collect::<Vec<_>>();
        let matches = parse(&mut grammar(), &words(typed), &words(expanded)).ok()?;
        let values = matches.subcommand().unwrap().1.get_raw(argument).unwrap();
        Some(values.map(|value| value.to_str().unwrap()).collect::<Vec<_>>().join(" "))
    }

    #[test]
    fn file_arguments_are_expanded() {
        for (typed, expanded, argument, expected) in [
            ("check *.cgp", "check a.cgp b.cgp", "files", "a.cgp b.cgp"),
            ("--format json fmt --check ?.cgp", "--format json fmt --check a.cgp b.cgp", "files", "a.cgp b.cgp"),
            ("grade sheet.cgp class/*", "grade sheet.cgp class/a class/b", "submissions", "class/a class/b"),
            ("normalise a* --only f", "normalise a.cgp --only f", "file", "a.cgp"),
            ("canon *2 --with a*", "canon *2 --with a.cgp", "with", "a.cgp"),
        ] {
            assert_eq!(values(typed, expanded, argument).as_deref(), Some(expected), "{typed}");
        }
    }

    #[test]
    fn games_and_terms_are_never_expanded() {
        for (typed, expanded, argument, expected) in [
            ("canon *", "canon a.cgp", "game", "*"),
            ("canon *", "canon a.cgp b.cgp", "game", "*"),
            ("grundy *2", "grundy week2", "game", "*2"),
            ("compare 0 *", "compare 0 a.cgp", "second", "*"),
            ("outcome * --with a*", "outcome a.cgp --with a.cgp", "game", "*"),
            ("model outcome --at *", "model outcome --at a.cgp", "at", "*"),
            ("why a.cgp f=[ab]", "why a.cgp f=a", "equation", "f=[ab]"),
        ] {
            assert_eq!(values(typed, expanded, argument).as_deref(), Some(expected), "{typed}");
        }
    }

    #[test]
    fn several_files_in_the_place_of_one_are_refused() {
        assert_eq!(values("normalize *.cgp", "normalize a.cgp b.cgp", "file"), None);
    }
}
