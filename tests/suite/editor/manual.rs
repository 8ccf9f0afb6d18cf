use crate::support::{project, read, run};

#[test]
fn each_shell_is_told_of_commands_and_flags() {
    for shell in ["bash", "zsh", "fish", "elvish", "powershell"] {
        let script = run(&["completions", shell], "");
        assert_eq!(script.code, 0, "{}", script.err);
        assert!(["normalize", "max-search", "unicode"].iter().all(|word| script.out.contains(word)), "{shell}");
    }
}

#[test]
fn every_command_that_the_manual_names_has_a_page() {
    let folder = tempfile::tempdir().unwrap();
    assert_eq!(run(&["man", "--out", folder.path().to_str().unwrap()], "").code, 0);
    let main = run(&["man"], "").out.replace("\\-", "-");
    let pages: Vec<&str> = main.lines().filter_map(|line| line.strip_suffix("(1)")).collect();
    assert!(pages.contains(&"cgtproof-check"), "{main}");
    for page in pages {
        assert!(read(folder.path().join(format!("{page}.1"))).contains(".SH SYNOPSIS"));
    }
    assert_eq!(run(&["man", "fmt"], "").out, read(folder.path().join("cgtproof-fmt.1")));
    assert!(run(&["man", "check"], "").out.contains("cgtproof check examples/half.cgp"));
    assert_eq!(run(&["man", "nothing"], "").code, 2);
}

#[test]
fn the_page_shows_the_set_up_files_as_they_are() {
    for file in ["editors/neovim/cgtproof.lua", "editors/helix/languages.toml"] {
        assert!(read(project("docs/editors.md")).contains(&read(project(file))), "{file}");
    }
}
