//! Finding proofs, and checking them.

use std::path::Path;

use crate::process::{cgtproof, write};

const TWENTY_TERMS: &str = "^11 + *5 + 23 + v6 + {-5/4|7} + *3 + 2 + v9* + {9/2|11/8} + -19 + ^2 + ^5* + {3|-3/8} + -7/4 + *9 \
                            + 15/2 + {1/4|-2} + v4* + {5|1} + -16";

const THREE_REGIONS: &str = "0 -> domineering(\"....#....#....|....#....#....|....#....#....|....#....#....\")";

pub fn table(folder: &Path, _: &mut Vec<String>) {
    println!("| command | finding | the file | checking it |\n|---|---|---|---|");
    for (label, command) in [
        ("canon 'domineering(4,4)' --proof", &["canon", "domineering(4,4)", "--proof"][..]),
        ("prove '0 -> domineering(5,5)'", &["prove", "0 -> domineering(5,5)"]),
        ("prove '0 ~> domineering(6,6)'", &["prove", "0 ~> domineering(6,6)"]),
        ("prove '0 ~> domineering(7,7)'", &["prove", "0 ~> domineering(7,7)"]),
        ("prove '1000 + 1000 -> 2000'", &["prove", "1000 + 1000 -> 2000"]),
        ("prove 'nim(100,57,23) = *74'", &["prove", "nim(100,57,23) = *74"]),
        ("prove '0 -> domineering(three regions of 4×4)'", &["prove", THREE_REGIONS]),
        ("outcome (a sum of twenty terms) --proof", &["outcome", TWENTY_TERMS, "--proof"]),
    ] {
        let found = cgtproof(folder, command);
        let checked = cgtproof(folder, &["check", &write(folder, "found.cgp", &found.output)]);
        assert!(matches!(found.code, Some(0 | 1)) && checked.code == Some(0) && !found.output.is_empty(), "{label}");
        println!("| `{label}` | {found} | {:.2} MB | {checked} |", found.output.len() as f64 / 1e6);
    }
    println!("\n| command | time |\n|---|---|");
    let example = format!("{}/examples/simplifying.cgp", env!("CARGO_MANIFEST_DIR"));
    for (label, command) in [
        ("normalize examples/simplifying.cgp", ["normalize", &example]),
        ("outcome (a sum of twenty terms)", ["outcome", TWENTY_TERMS]),
    ] {
        let answered = cgtproof(folder, &command);
        assert_eq!(answered.code, Some(0), "{label}");
        println!("| `{label}` | {answered} |");
    }
    certificates(folder);
}

fn certificates(folder: &Path) {
    println!("\n| proof | plain `export` | with `--keep-cuts` | the certificate | `verify` |\n|---|---|---|---|---|");
    let copycat = "game G = clobber(\"XOXO|OXOX|XOXO|OXOX\")\nproof copy : G -> G = 1\n".to_owned();
    let won = |board: &str| cgtproof(folder, &["prove", &format!("0 ~> domineering({board})")]).output;
    for (label, text) in [("`G -> G` for Clobber 4×4", copycat), ("Domineering 6×6", won("6,6")), ("7×7", won("7,7"))]
    {
        let export = ["export", &write(folder, "exported.cgp", &text), "--to", "certificate", "--keep-cuts"];
        let plain = cgtproof(folder, &[&export[..4], &["--timeout", "10"]].concat());
        let kept = cgtproof(folder, &export);
        let verified = cgtproof(folder, &["verify", &write(folder, "exported.json", &kept.output)]);
        assert_eq!([plain.code, kept.code, verified.code], [Some(3), Some(0), Some(0)], "{label}");
        println!("| {label} | stops after {plain} | {kept} | {:.2} MB | {verified} |", kept.output.len() as f64 / 1e6);
    }
}
