//! What a submission may import.

use super::Folder;

const SOLVED: &str = "proof p : 0 -> ^ = [ | σ₁·1 ]";

fn importing(path: impl std::fmt::Display) -> String {
    format!("import \"{path}\"")
}

#[test]
fn its_own_files_and_those_that_the_sheet_imports() {
    let folder = Folder::with(&[
        ("t/sheet.cgp", "import \"lib/games.cgp\"  proof p : 0 -> G = ?"),
        ("t/lib/games.cgp", "import \"star.cgp\"  game G = {0 | S}"),
        ("t/lib/star.cgp", "game S = *"),
        ("alone.cgp", "import \"lib/games.cgp\"  proof p : 0 -> G = [ | σ₁·1 ]"),
        ("t/class/a/sheet.cgp", "import \"parts/one.cgp\"  proof p : 0 -> G = [ | one ]"),
        ("t/class/a/parts/one.cgp", "import \"../../../lib/games.cgp\"  proof one : 0 ~> S = σ₁·1"),
        ("unused/me.cgp", &format!("import \"lost.cgp\"  import \"me.cgp\"  {SOLVED}")),
    ]);
    assert_eq!(folder.grades(&["t/sheet.cgp", "alone.cgp", "t/class/a/sheet.cgp", "unused"]), ["ok"; 3]);
}

#[test]
fn nothing_outside_its_folder() {
    let folder =
        Folder::with(&[("t/sheet.cgp", "proof p : 0 -> ^ = ?"), ("elsewhere.cgp", SOLVED), ("s2/x.cgp", SOLVED)]);
    let absolute = folder.path("elsewhere.cgp").display().to_string();
    for path in ["../elsewhere.cgp", "..\\elsewhere.cgp", "./../s2/x.cgp", "none/../../elsewhere.cgp", &absolute] {
        folder.write("s/sheet.cgp", importing(path));
        assert_eq!(folder.grades(&["t/sheet.cgp", "s"]), ["import"], "{path}");
    }
}

#[test]
fn not_the_teachers_solutions_wherever_the_submission_lies() {
    let folder = Folder::with(&[("t/sheet.cgp", "proof p : 0 -> ^ = ?"), ("t/solutions.cgp", SOLVED)]);
    for (file, path) in [
        ("s/a.cgp", "solutions.cgp"),
        ("s/a.cgp", "../t/solutions.cgp"),
        ("t/a.cgp", "solutions.cgp"),
        ("t/class/a.cgp", "../solutions.cgp"),
        ("a.cgp", "t/solutions.cgp"),
    ] {
        folder.write(file, importing(path));
        assert_eq!(folder.grades(&["t/sheet.cgp", file]), ["import"], "{file}: {path}");
    }
}

#[test]
fn not_a_classmates_answer() {
    let folder = Folder::with(&[
        ("t/sheet.cgp", "proof p : 0 -> ^ = ?"),
        ("class/a.cgp", SOLVED),
        ("class/b.cgp", &importing("a.cgp")),
        ("class/c/sheet.cgp", &importing("part.cgp")),
        ("class/c/part.cgp", SOLVED),
        ("class/d.cgp", &importing("c/part.cgp")),
    ]);
    let grades = folder.grades(&["t/sheet.cgp", "class/a.cgp", "class/b.cgp", "class/c", "class/d.cgp"]);
    assert_eq!(grades, ["ok", "import", "ok", "import"]);
}

#[cfg(unix)]
#[test]
fn links_lead_nowhere() {
    let folder = Folder::with(&[
        ("t/sheet.cgp", "proof p : 0 -> ^ = ?"),
        ("t/key/sheet.cgp", SOLVED),
        ("file/sheet.cgp", &importing("link.cgp")),
        ("through/sheet.cgp", &importing("link/sheet.cgp")),
        ("main/other.txt", ""),
        ("honest/sheet.cgp", &importing("part.cgp")),
        ("honest/part.cgp", SOLVED),
    ]);
    for (target, link) in [
        ("t/key/sheet.cgp", "file/link.cgp"),
        ("t/key", "through/link"),
        ("t/key/sheet.cgp", "main/sheet.cgp"),
        ("t/key", "whole"),
        ("honest/part.cgp", "spite.cgp"),
    ] {
        std::os::unix::fs::symlink(folder.path(target), folder.path(link)).unwrap();
    }
    let grades = folder.grades(&["t/sheet.cgp", "file", "through", "main", "whole/", "spite.cgp", "honest"]);
    assert_eq!(grades, ["import", "import", "unreadable", "unreadable", "unreadable", "ok"]);
}
