use std::io::{BufRead, BufReader};
use std::process::Child;
use std::sync::mpsc;
use std::time::Duration;

use super::Folder;
use crate::support::binary;

/// Only a hang takes this long.
const PATIENCE: Duration = Duration::from_secs(120);

struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

#[test]
fn each_save_of_a_file_or_its_import_is_checked() {
    let folder = Folder::with(&[("p.cgp", "proof p : 0 -> 1 = ?")]);
    let mut running =
        Running(binary().args(["check", "--watch", "p.cgp"]).current_dir(folder.path("")).spawn().unwrap());
    let (out, (sender, lines)) = (BufReader::new(running.0.stdout.take().unwrap()), mpsc::channel());
    std::thread::spawn(move || out.lines().map_while(Result::ok).try_for_each(|line| sender.send(line)));
    let wait_for =
        |status: &str| while !lines.recv_timeout(PATIENCE).unwrap().starts_with(&format!("p.cgp: {status}")) {};

    wait_for("incomplete");
    folder.write("p.cgp", "import \"g.cgp\"  proof p : 0 -> G = [|]");
    wait_for("not checked in full");
    folder.write("g.cgp", "game G = 1");
    wait_for("valid");
    // As editors save: another file takes this one's name.
    folder.write("g.new", "game G = -1");
    std::fs::rename(folder.path("g.new"), folder.path("g.cgp")).unwrap();
    wait_for("rejected");
}

#[test]
fn only_files_can_be_watched() {
    for path in ["-", "."] {
        let run = Folder::with(&[]).run(&["check", "--watch", path]);
        assert!(run.code == 2 && run.err.contains("cannot watch"), "{}", run.err);
    }
}
