//! Made-up downloads of a class, in each platform's layout.

use std::io::{Cursor, Write};

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::Folder;

const SHEET: &str = "\
game G = {0, 0 |}
# grade: 3 points
proof wins : 0 ~> G = ?
# grade: 1.5 points, cut-free
proof rise : 0 -> 1 = ?
";
const ANSWERS: &str = "proof wins : 0 ~> G = σ₂·1\nproof rise : 0 -> 1 = [ | ]\n";
const SOLVED: &str = "game G = {0, 0 |}\nproof wins : 0 ~> G = σ₂·1\nproof rise : 0 -> 1 = [ | ]\n";
const HALF: &str = "game G = {0, 0 |}\nproof wins : 0 ~> G = σ₃·1\nproof rise : 0 -> 1 = [ | ]\n";
const IMPORTING: &str = "import \"lib/mine.cgp\"\nproof wins : 0 ~> G = σ₂·1\nproof rise : 0 -> 1 = step\n";
const IMPORTED: &str = "game G = {0, 0 |}\nproof step : 0 -> 1 = [ | ]\n";

type Files = Vec<(String, Vec<u8>)>;

fn files(files: &[(&str, &[u8])]) -> Files {
    files.iter().map(|&(path, bytes)| (path.to_owned(), bytes.to_vec())).collect()
}

fn zipped(files: &Files) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (path, bytes) in files {
        zip.start_file(path, SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// Each student's name and files, and the score that they earn.
fn class() -> Vec<(&'static str, Files, &'static str)> {
    let [solved, half, sheet] = [SOLVED, HALF, SHEET].map(str::as_bytes);
    let wide: Vec<u8> = "\u{FEFF}".encode_utf16().chain(SOLVED.encode_utf16()).flat_map(u16::to_le_bytes).collect();
    let inner = zipped(&files(&[("work/hw.cgp", solved), ("__MACOSX/work/._hw.cgp", b"\0\x05")]));
    vec![
        ("Alone", files(&[("answers.cgp", ANSWERS.as_bytes())]), "4.5"),
        ("Below", files(&[("hw.cgp", format!("{SHEET}\n{ANSWERS}").as_bytes())]), "4.5"),
        ("Capitals", files(&[("HW.CGP", solved)]), "4.5"),
        ("Deep", files(&[("week 3/final/hw.cgp", solved), ("week 3/notes.pdf", b"%PDF")]), "4.5"),
        ("Empty", files(&[("hw.cgp", sheet)]), "0"),
        ("Half", files(&[("hw.cgp", half)]), "1.5"),
        ("Imports", files(&[("hw.cgp", IMPORTING.as_bytes()), ("lib/mine.cgp", IMPORTED.as_bytes())]), "4.5"),
        ("Kept", files(&[("hw.cgp", sheet), ("mine.cgp", solved)]), "4.5"),
        ("Notepad", files(&[("hw.cgp.txt", &wide)]), "4.5"),
        ("Photo", files(&[("scan.jpg", b"\xFF\xD8\xFF")]), "null"),
        ("Two", files(&[("draft.cgp", half), ("final.cgp", solved)]), "null"),
        ("Zipped", files(&[("hw.zip", &zipped(&files(&[("again.zip", &inner)])))]), "4.5"),
        ("Éclair", files(&[("hw.cgp", solved)]), "4.5"),
    ]
}

/// `place` gives a file's path in the download, from its student's name and number, and its own path.
fn laid_out(place: impl Fn(&str, usize, &str) -> String) -> Files {
    let mut download = Files::new();
    for (number, (name, own, _)) in (100..).zip(class()) {
        download.extend(own.into_iter().map(|(path, bytes)| (place(name, number, &path), bytes)));
    }
    download
}

fn with_download(download: &Files) -> Folder {
    let folder = Folder::with(&[("hw.cgp", SHEET)]);
    folder.write("class.zip", zipped(download));
    folder
}

/// The ID, name and score of each row.
fn rows(folder: &Folder, download: &str) -> Vec<String> {
    let run = folder.run(&["grade", "hw.cgp", "--class", download, "--format", "json"]);
    assert_eq!(run.code, 0, "{}{}", run.out, run.err);
    let row = |row: &serde_json::Value| {
        format!("{} {} {}", row["id"].as_str().unwrap_or("-"), row["name"].as_str().unwrap(), row["score"])
    };
    run.json()["submissions"].as_array().unwrap().iter().map(row).collect()
}

/// As a zip, unpacked, and with a folder around it.
#[track_caller]
fn is_marked_rightly(download: &Files) {
    let folder = with_download(download);
    download.iter().for_each(|(path, bytes)| folder.write(&format!("around/class/{path}"), bytes));
    let expected: Vec<String> =
        (100..).zip(class()).map(|(id, (name, _, score))| format!("{id} {name} {score}")).collect();
    for path in ["class.zip", "around/class", "around"] {
        assert_eq!(rows(&folder, path), expected, "{path}");
        let without_flag = folder.run(&["grade", "hw.cgp", path]);
        assert_eq!((without_flag.code, &*without_flag.out), (2, ""), "{path}");
        assert!(without_flag.err.contains("--class"), "{}", without_flag.err);
    }
}

fn moodle() -> Files {
    laid_out(|name, id, path| format!("{name}_{id}_assignsubmission_file/{path}"))
}

fn last_part(path: &str) -> &str {
    path.rsplit('/').next().unwrap()
}

#[test]
fn moodle_in_folders_and_flat() {
    is_marked_rightly(&moodle());
    is_marked_rightly(&laid_out(|name, id, path| format!("{name}_{id}_assignsubmission_file_/{path}")));
    is_marked_rightly(&laid_out(|name, id, path| format!("{name}_{id}_assignsubmission_file_{}", last_part(path))));
}

#[test]
fn canvas_with_late_work_and_second_uploads() {
    is_marked_rightly(&laid_out(|name, id, path| {
        let (late, file) = (if id % 3 == 0 { "_LATE" } else { "" }, last_part(path).replace("mine.cgp", "mine-1.cgp"));
        format!("{name}{late}_{id}_{}_{file}", 7000 + path.len())
    }));
}

#[test]
fn gradescope_by_its_metadata() {
    let mut download = laid_out(|_, id, path| format!("submission_9{id}/{path}"));
    let entry = |(id, (name, ..)): (usize, (&str, Files, &str))| {
        format!(
            "submission_9{id}:\n  :submitters:\n  - :name: {name}\n    :sid: '{id}'\n    :email: s{id}@example.org\n  \
             :created_at: &{id} 2026-01-01 10:00:00.000000000 Z\n  :history:\n  - :submitters:\n    - :name: Earlier\n    :at: *{id}\n"
        )
    };
    let metadata = "---\n".to_owned() + &(100..).zip(class()).map(entry).collect::<String>();
    download.push(("submission_metadata.yml".to_owned(), metadata.into_bytes()));
    is_marked_rightly(&download);
}

#[test]
fn each_member_of_a_group_gets_a_row_and_aliases_are_not_expanded() {
    let group = "submission_1:\n  :submitters:\n  - :name: A\n    :sid: 007\n  - :name: B\n    :sid:\n    :email: b@example.org\n";
    let doubling: String = (1..60).map(|level| format!("l{level}: &l{level} [*l{0}, *l{0}]\n", level - 1)).collect();
    let metadata = format!("{group}l0: &l0 x\n{doubling}");
    let download =
        [("submission_metadata.yml", &*metadata), ("submission_1/hw.cgp", SOLVED), ("submission_2/hw.cgp", SOLVED)];
    let folder = with_download(&files(&download.map(|(path, text)| (path, text.as_bytes()))));
    assert_eq!(rows(&folder, "class.zip"), ["007 A 4.5", "b@example.org B 4.5"]);
    let table = folder.run(&["grade", "hw.cgp", "--class", "class.zip"]).out;
    assert!(table.ends_with("submission_2: this is in the download, and belongs to no student\n"), "{table}");
}

#[test]
fn the_gradebook_the_feedback_and_what_needs_the_teacher() {
    let folder = with_download(&moodle());
    let run = folder.run(&["grade", "hw.cgp", "--class", "class.zip", "--gradebook", "book.csv", "--feedback", "told"]);
    let needs = run.out.split_once("These need the teacher:\n").unwrap().1;
    assert_eq!(needs.lines().count(), 2, "{needs}");
    assert!(needs.contains("Two (110): no score: draft.cgp and final.cgp") && needs.contains("scan.jpg"), "{needs}");

    let book = std::fs::read_to_string(folder.path("book.csv")).unwrap();
    assert!(book.starts_with("\u{FEFF}\"name\",\"ID\",\"points\",\"out of\",\"wins\",\"rise\""), "{book}");
    for row in
        ["\"Éclair\",112,4.5,4.5,3,1.5,\"\"\r\n", "\"Half\",105,1.5,4.5,0,1.5,", "\"Two\",110,\"\",4.5,\"\",\"\","]
    {
        assert!(book.contains(row), "{book}");
    }
    assert_eq!(folder.path("told").read_dir().unwrap().count(), class().len());
    let told = std::fs::read_to_string(folder.path("told/Half_105.feedback.txt")).unwrap();
    assert!(told.contains("1.5 of 4.5 points") && told.contains("error[") && told.contains("σ₃·1"), "{told}");
}

#[test]
fn limits_and_paths_hold_inside_archives() {
    let solved = files(&[("hw.cgp", SOLVED.as_bytes())]);
    let nested = (0..4).fold(solved.clone(), |inner, _| files(&[("more.zip", &zipped(&inner))]));
    let padded = SOLVED.to_owned() + &" ".repeat(5 << 20);
    let importing = |path: &str| format!("import \"{path}\"\nproof wins : 0 ~> G = σ₂·1\nproof rise : 0 -> 1 = step\n");
    let own = [
        ("Broken", files(&[("hw.zip", b"PK\x03\x04")])),
        ("Copier", files(&[("hw.cgp", importing("../Source_6_assignsubmission_file/lib.cgp").as_bytes())])),
        ("Disk", files(&[("hw.cgp", importing("secret.cgp").as_bytes())])),
        ("Large", files(&[("hw.zip", &zipped(&files(&[("hw.cgp", padded.as_bytes())])))])),
        ("Nested", nested),
        ("Outside", files(&[("hw.zip", &zipped(&files(&[("../../hw.cgp", SOLVED.as_bytes())])))])),
        ("Source", [solved, files(&[("lib.cgp", IMPORTED.as_bytes())])].concat()),
    ];
    let mut download = Files::new();
    for (id, (name, own)) in own.into_iter().enumerate() {
        download
            .extend(own.into_iter().map(|(path, bytes)| (format!("{name}_{id}_assignsubmission_file/{path}"), bytes)));
    }
    let folder = with_download(&download);
    folder.write("secret.cgp", IMPORTED);
    let grades = folder.grades(&["hw.cgp", "--class", "class.zip"]);
    let last: Vec<&str> = grades.iter().map(|row| row.split_once(' ').unwrap().1).collect();
    assert_eq!(last, ["unreadable", "import", "import", "unreadable", "unreadable", "unreadable", "ok"]);
    assert_eq!(std::fs::read_to_string(folder.path("hw.cgp")).unwrap(), SHEET);
}

#[test]
fn the_teachers_files_are_never_overwritten() {
    let folder = with_download(&moodle());
    for book in ["hw.cgp", "class.zip", "marks.xlsx", "nowhere/book.csv"] {
        assert_eq!(folder.run(&["grade", "hw.cgp", "--class", "class.zip", "--gradebook", book]).code, 2, "{book}");
    }
    assert_eq!(rows(&folder, "class.zip").len(), class().len());
}
