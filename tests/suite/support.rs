use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use cgtproof::{Answer, AnswerOptions, Engine, Input, NormalizeOptions, Question, Report, Status};

pub fn project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// The files beneath a folder of the project that end in `extension`. There must be some.
pub fn files_in(folder: &str, extension: &str) -> Vec<PathBuf> {
    let (mut pending, mut files) = (vec![project(folder)], Vec::new());
    while let Some(path) = pending.pop() {
        if path.is_dir() {
            pending.extend(path.read_dir().unwrap().map(|entry| entry.unwrap().path()));
        } else if path.extension().is_some_and(|found| found == extension) {
            files.push(path);
        }
    }
    assert!(!files.is_empty(), "no .{extension} file in {folder}");
    files.sort();
    files
}

pub fn read(path: impl AsRef<Path>) -> String {
    std::fs::read_to_string(path).unwrap().replace("\r\n", "\n")
}

pub fn check(text: &str) -> Report {
    Engine::new().check(&Input::text("test.cgp", text))
}

pub fn normalize_with(text: &str, adjust: impl FnOnce(&mut NormalizeOptions)) -> Report {
    let mut options = NormalizeOptions::default();
    adjust(&mut options);
    Engine::new().normalize(&Input::text("test.cgp", text), &options)
}

pub fn rendered(report: &Report) -> String {
    report.diagnostics.iter().map(|diagnostic| diagnostic.render(false)).collect()
}

pub fn codes(report: &Report) -> Vec<&'static str> {
    report.diagnostics.iter().map(|diagnostic| diagnostic.code).collect()
}

#[track_caller]
pub fn accepts(text: &str) {
    let report = check(text);
    assert_eq!(report.status, Status::Valid, "{text}\n{}", rendered(&report));
}

/// Expects exactly one diagnostic, and gives its text.
#[track_caller]
pub fn rejects(text: &str, code: &str) -> String {
    let report = check(text);
    assert_eq!((report.status, codes(&report)), (Status::Rejected, vec![code]), "{text}\n{}", rendered(&report));
    rendered(&report)
}

/// The output of a valid file, which must be valid in turn and normalize to itself.
#[track_caller]
pub fn fixed_point(report: Report) -> String {
    assert_eq!(report.status, Status::Valid, "{}", rendered(&report));
    let output = report.output.unwrap();
    let again = normalize_with(&output, |_| {});
    assert_eq!(again.status, Status::Valid, "{output}\n{}", rendered(&again));
    assert!(again.output.as_ref() == Some(&output), "{output}\nbecomes\n{}", again.output.unwrap());
    output
}

#[track_caller]
pub fn normal(text: &str) -> String {
    fixed_point(normalize_with(text, |_| {}))
}

pub fn answer_with(question: Question, adjust: impl FnOnce(&mut AnswerOptions)) -> Answer {
    let mut options = AnswerOptions::default();
    adjust(&mut options);
    Engine::new().answer(question, &options)
}

#[track_caller]
pub fn ask(question: Question) -> String {
    let answer = answer_with(question, |_| {});
    answer.result.unwrap_or_else(|| panic!("{question:?}: {}", answer.diagnostics[0]))
}

#[track_caller]
pub fn canon(game: &str) -> String {
    ask(Question::Canon(game))
}

/// The file that comes with an answer, which must be valid.
#[track_caller]
pub fn proof_of(question: Question) -> String {
    let proof = answer_with(question, |options| options.proof = true).proof.unwrap();
    accepts(&proof);
    proof
}

pub struct Run {
    pub code: i32,
    pub out: String,
    pub err: String,
}

impl Run {
    pub fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.out).unwrap()
    }
}

pub fn binary() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_cgtproof"));
    command.current_dir(project("")).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

pub fn finish(command: &mut Command, input: &[u8]) -> Run {
    let mut child = command.spawn().unwrap();
    // A command that takes no input may have exited already.
    let _ = child.stdin.take().unwrap().write_all(input);
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run { code: output.status.code().expect("killed by a signal"), out: text(output.stdout), err: text(output.stderr) }
}

pub fn run(arguments: &[&str], input: &str) -> Run {
    finish(binary().args(arguments), input.as_bytes())
}

/// Runs a command with `--with` a file that has this text.
pub fn run_with(arguments: &[&str], definitions: &str) -> Run {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("definitions.cgp");
    std::fs::write(&path, definitions).unwrap();
    run(&[arguments, &["--with", path.to_str().unwrap()]].concat(), "")
}
