use std::fs;

use crate::support::run;

const UNTIDY: &str = "game g={0|1}\n";
const TIDY: &str = "game g = {0 | 1}\n";

#[test]
fn check_lists_files_and_a_syntax_error_holds_back_only_its_own() {
    let folder = tempfile::tempdir().unwrap();
    let [broken, untidy] = [("broken.cgp", "game  g={0|"), ("untidy.cgp", UNTIDY)].map(|(name, text)| {
        fs::write(folder.path().join(name), text).unwrap();
        folder.path().join(name).display().to_string()
    });
    let listed = run(&["fmt", "--check", &untidy], "");
    assert_eq!((listed.code, listed.out), (1, format!("{untidy}\n")));
    assert_eq!(fs::read_to_string(&untidy).unwrap(), UNTIDY);

    let both = run(&["fmt", &broken, &untidy, "--format", "json"], "");
    let files = &both.json()["files"];
    assert_eq!((both.code, &files[0]["status"], &files[1]["changed"]), (1, &"rejected".into(), &true.into()));
    assert_eq!([&broken, &untidy].map(|file| fs::read_to_string(file).unwrap()), ["game  g={0|", TIDY]);
    assert_eq!(run(&["fmt", "--check", &untidy], "").code, 0);
    assert_eq!(folder.path().read_dir().unwrap().count(), 2);
}

#[test]
fn a_pipe_is_printed_and_wrong_usage_is_refused() {
    assert_eq!(run(&["fmt", "-"], UNTIDY).out, TIDY);
    assert_eq!(run(&["fmt", "-", "--format", "json"], UNTIDY).json()["files"][0]["output"], TIDY);
    let broken = run(&["fmt", "-"], "game g = {");
    assert_eq!((broken.code, &*broken.out, broken.err.contains("<stdin>:1")), (1, "", true));
    for arguments in [&["fmt", "no-such.cgp"][..], &["fmt", "docs"], &["fmt", "--ascii", "--unicode", "-"]] {
        assert_eq!(run(arguments, "").code, 2, "{arguments:?}");
    }
}

#[test]
fn encodings_and_line_endings_are_kept() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.cgp");
    let encodings: [fn(&str) -> Vec<u8>; 5] = [
        |text| text.replace('\n', "\r\n").into(),
        |text| text.replace('\n', "\r").into(),
        |text| format!("\u{FEFF}{text}").into(),
        |text| format!("\u{FEFF}{text}").replace('\n', "\r\n").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ];
    for encode in encodings {
        fs::write(&path, encode(&format!("# 𝔭\n{UNTIDY}"))).unwrap();
        assert_eq!(run(&["fmt", path.to_str().unwrap()], "").code, 0);
        assert_eq!(fs::read(&path).unwrap(), encode(&format!("# 𝔭\n{TIDY}")));
    }
    fs::write(&path, b"game g=0 # \xFF").unwrap();
    assert_eq!(run(&["fmt", path.to_str().unwrap()], "").code, 0);
    assert_eq!(fs::read(&path).unwrap(), b"game g = 0  # \xFF\n");
    fs::write(&path, b"game g=\xFF").unwrap();
    assert_ne!(run(&["fmt", path.to_str().unwrap()], "").code, 0);
    assert_eq!(fs::read(&path).unwrap(), b"game g=\xFF");
}

#[cfg(unix)]
#[test]
fn permissions_and_links_are_kept() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = tempfile::tempdir().unwrap();
    let [file, link] = ["file.cgp", "link.cgp"].map(|name| folder.path().join(name));
    fs::write(&file, UNTIDY).unwrap();
    symlink("file.cgp", &link).unwrap();
    for (mode, code, text) in [(0o444, 2, UNTIDY), (0o750, 0, TIDY)] {
        fs::set_permissions(&file, fs::Permissions::from_mode(mode)).unwrap();
        assert_eq!(run(&["fmt", link.to_str().unwrap()], "").code, code);
        assert_eq!(fs::read_to_string(&file).unwrap(), text);
        assert_eq!(file.metadata().unwrap().permissions().mode() & 0o777, mode);
        assert!(link.is_symlink());
    }
}
