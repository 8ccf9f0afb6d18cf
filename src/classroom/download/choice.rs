//! Which of a student's files is the one to mark, and which file an import means once a platform has renamed them.

use std::path::PathBuf;

use super::entries::{Haul, file_name};
use crate::classroom::outline::{Outline, Role};
use crate::classroom::sheet::Sheet;
use crate::text::listed;

/// No more files than this are named in a message.
const MOST_NAMED: usize = 6;

pub struct Work<'a> {
    sheet: &'a Sheet,
    haul: &'a Haul,
}

/// A file's name without its case, its endings, and the `-1` or ` (1)` that a second upload or download adds.
fn stem(path: &str) -> String {
    let mut stem = file_name(path).to_lowercase();
    for ending in [".txt", ".cgp"] {
        stem.truncate(stem.trim_end_matches(ending).len());
        let (open, rest) = stem.strip_suffix(')').map_or(("-", &*stem), |rest| ("(", rest));
        let without_number = rest.trim_end_matches(|character: char| character.is_ascii_digit());
        if let Some(start) = without_number.strip_suffix(open).filter(|_| without_number.len() < rest.len()) {
            stem.truncate(start.trim_end().len());
        }
    }
    stem
}

fn named(paths: &[&str]) -> String {
    let mut names: Vec<String> = paths.iter().take(MOST_NAMED).map(|&path| path.to_owned()).collect();
    names.extend((paths.len() > MOST_NAMED).then(|| format!("{} more", paths.len() - MOST_NAMED)));
    listed(&names, "and")
}

/// The only item, if there is just one.
fn only<T>(mut items: impl Iterator<Item = T>) -> Option<T> {
    items.next().filter(|_| items.next().is_none())
}

impl<'a> Work<'a> {
    pub fn new(sheet: &'a Sheet, haul: &'a Haul) -> Self {
        Work { sheet, haul }
    }

    /// The teacher's copy of a file that came with the sheet.
    pub fn teachers(&self, written: &str) -> Option<PathBuf> {
        let wanted = file_name(&written.replace('\\', "/")).to_lowercase();
        let paths = self.sheet.bundle.members.iter().map(|member| &member.path);
        let mut alike =
            paths.filter(|path| path.file_name().is_some_and(|name| name.to_string_lossy().to_lowercase() == wanted));
        alike.clone().find(|path| path.ends_with(written)).or_else(|| alike.next()).cloned()
    }

    /// The student's file that an import in `folder` means: the one at that path, or else the one of that name.
    pub fn find(&self, folder: &str, written: &str) -> Option<&'a str> {
        let mut parts: Vec<&str> = Vec::new();
        for part in folder.split(['/', '\\']).chain(written.split(['/', '\\'])) {
            match part {
                "" | "." => {}
                ".." => drop(parts.pop()),
                _ => parts.push(part),
            }
        }
        let (wanted, paths) = (parts.join("/").to_lowercase(), self.haul.files.keys().map(String::as_str));
        (paths.clone().find(|path| path.to_lowercase() == wanted))
            .or_else(|| only(paths.clone().filter(|path| file_name(path).to_lowercase() == file_name(&wanted))))
            .or_else(|| only(paths.filter(|path| stem(path) == stem(&wanted))))
    }

    /// For each of a file's statements that is an exercise, whether it is still as it was handed out.
    fn exercises_in(&self, outline: &Outline) -> Vec<bool> {
        let is_proof = |&place: &usize| {
            let item = &outline.items[place];
            !matches!(item.role, Role::Game) && item.defines.iter().any(|name| self.sheet.has_exercise(name))
        };
        let reductions =
            outline.reduction_comments().into_iter().filter(|comment| self.sheet.has_exercise(comment.text));
        let places = (0..outline.items.len()).filter(is_proof).chain(reductions.map(|comment| comment.item));
        places
            .filter_map(|place| outline.items.get(place))
            .map(|item| self.sheet.hands_out(&outline.text[item.range.clone()]))
            .collect()
    }

    /// The path of the file to mark, or why there is none. What the teacher should know of the choice goes into `remarks`.
    pub fn choose(&self, remarks: &mut Vec<String>) -> Result<&'a str, String> {
        let (mut answers, mut untouched, mut imported) = (Vec::new(), Vec::new(), Vec::new());
        let mut unread = self.haul.refusals.clone();
        for (path, bytes) in &self.haul.files {
            let outline = match Outline::new(bytes) {
                Ok(outline) => outline,
                Err(reason) => {
                    unread.extend(path.to_lowercase().contains(".cgp").then(|| format!("{path}: {reason}")));
                    continue;
                }
            };
            let folder = &path[..path.len() - file_name(path).len()];
            let own = outline.imports.iter().filter(|import| self.teachers(&import.written).is_none());
            let own: Vec<&str> =
                own.filter_map(|import| self.find(folder, &import.written)).filter(|other| other != path).collect();
            let exercises = self.exercises_in(&outline);
            let is_copy = answers.iter().any(|&other: &&str| self.haul.files[other] == *bytes);
            if !is_copy && (exercises.contains(&false) || exercises.is_empty() && !own.is_empty()) {
                answers.push(path.as_str());
                imported.extend(own);
            } else if !is_copy && !exercises.is_empty() {
                untouched.push(path.as_str());
            }
        }
        if answers.iter().any(|path| !imported.contains(path)) {
            answers.retain(|path| !imported.contains(path));
        }
        let sheet = stem(&self.sheet.bundle.members[0].path.to_string_lossy().replace('\\', "/"));
        let chosen = only(answers.iter()).or_else(|| only(answers.iter().filter(|path| stem(path) == sheet)));
        if let Some(&chosen) = chosen {
            answers.retain(|&path| path != chosen);
            remarks.extend((!answers.is_empty()).then(|| format!("{chosen} was marked, and not {}", named(&answers))));
            remarks.extend(unread.drain(self.haul.refusals.len()..));
            return Ok(chosen);
        }
        let all: Vec<&str> = self.haul.files.keys().chain(&self.haul.others).map(String::as_str).collect();
        match untouched.first() {
            _ if !answers.is_empty() => {
                Err(format!("{} each have answers, so it is not clear which to mark", named(&answers)))
            }
            _ if !unread.is_empty() => Err(unread.join("; ")),
            // With other files beside it, the answers may be in those.
            Some(&sheet) if all.len() == untouched.len() || self.haul.others.is_empty() => Ok(sheet),
            _ if all.is_empty() => Err("no file was handed in".to_owned()),
            _ => Err(format!("no answer to an exercise was found in {}", named(&all))),
        }
    }
}
