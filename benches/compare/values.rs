//! Canonical forms, beside the cgt crate.

use std::path::Path;
use std::process::Command;

use crate::process::{cgtproof, measure};

const BOARDS: [(&str, &str); 7] = [
    ("domineering", "......|......|......|......"),
    ("domineering", ".....|.....|.....|.....|....."),
    ("domineering", ".#.#..|......|#.....|#.....|#####.|..#.##"),
    ("domineering", "..#...|......|.#...#|....#.|#....."),
    ("toads_and_frogs", "TTTTT....FFFFF"),
    ("clobber", "XOXOX|OXOXO|XOXOX"),
    ("domineering", "......|......|......|......|......"),
];

/// The peer is given this many seconds.
const TIME_LIMIT: &str = "60";

fn build_driver(folder: &Path) -> Option<String> {
    let manifest = Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/cgt-driver/Cargo.toml");
    let mut build = Command::new(env!("CARGO"));
    build
        .args(["build", "--release", "--quiet", "--manifest-path"])
        .arg(manifest)
        .arg("--target-dir")
        .arg(folder.join("cgt"));
    build.status().ok()?.success().then(|| folder.join("cgt/release/cgt-driver").display().to_string())
}

pub fn table(folder: &Path, missing: &mut Vec<String>) {
    let driver = build_driver(folder);
    missing.extend(driver.is_none().then(|| "the cgt crate: benches/cgt-driver does not build".to_owned()));
    println!("| game | one core | cgt | against one core | two cores | gain |\n|---|---|---|---|---|---|");
    for (ruleset, board) in BOARDS {
        let game = format!("{ruleset}(\"{board}\")");
        let [one, two] = ["1", "2"].map(|jobs| cgtproof(folder, &["canon", &game, "--jobs", jobs]));
        assert!(one.code == Some(0) && one.output == two.output, "the number of jobs changes {game}");
        let peer =
            driver.as_ref().and_then(|driver| measure(folder, &["timeout", TIME_LIMIT, driver, ruleset, board]).ok());
        let peer = match peer {
            Some(peer) if peer.code == Some(0) => {
                let ask = |text: &str| {
                    cgtproof::Engine::new().answer(cgtproof::Question::Canon(text), &Default::default()).result
                };
                assert_eq!(ask(&peer.output).as_deref(), Some(one.output.trim()), "cgt disagrees on {game}");
                format!("{peer} | ×{:.1}", peer.seconds / one.seconds)
            }
            Some(peer) if peer.code == Some(124) => format!("over {TIME_LIMIT} s | "),
            _ => {
                missing.push(format!("the cgt crate: it did not run on {game}"));
                "missing | ".to_owned()
            }
        };
        println!("| `{}` | {one} | {peer} | {two} | ×{:.2} |", game.replace('|', "\\|"), one.seconds / two.seconds);
    }
}
