//! Checking theorems, proving periods, and the values of large families.

use std::path::Path;

use crate::process::{cgtproof, write};

const FAMILIES: &str = "import \"std/integers\"
family Take(n : nat) = { Take(n - k) for k in [1, 3, 4] if k <= n }
family Two(a : nat, b : nat) =
  { Two(a - 1, b) if a > 0, Two(a, b - 2) if b > 1 | Two(a, b - 1) if b > 0, Two(a - 2, b) if a > 1 }
proof large : 1000000 + 1000000 = 2000000 := int_add<1000000, 1000000>
";

pub fn table(folder: &Path, _: &mut Vec<String>) {
    let case = |name: &str| format!("{}/tests/cases/theorems/accept/{name}.cgp", env!("CARGO_MANIFEST_DIR"));
    let families = write(folder, "families.cgp", FAMILIES);
    println!("| work | time |\n|---|---|");
    for (label, command) in [
        ("`check` of Bouton's theorem", &["check", &case("bouton")][..]),
        ("`check` of the period of Kayles", &["check", &case("kayles-is-periodic")]),
        ("`check` of `int_add<1000000, 1000000>`", &["check", &families]),
        ("`grundy` of a subtraction family at 100,000", &["grundy", "Take(100000)", "--with", &families]),
        ("`canon` of a partisan family of 100,000 positions", &["canon", "Two(316, 316)", "--with", &families]),
        ("`outcome 'Wythoff(316, 316)'`", &["outcome", "Wythoff(316, 316)", "--with", "std/families"]),
    ] {
        let answered = cgtproof(folder, command);
        assert_eq!(answered.code, Some(0), "{label}");
        println!("| {label} | {answered} |");
    }
    println!("\n| game | period | from | `table --proof` | checking the file |\n|---|---|---|---|---|");
    for (code, period, start) in [("0.77", 12, 71), ("0.07", 34, 53), ("0.045", 32, 189)] {
        let (game, range) = (format!("octal(\"{code}\", n)"), format!("n=0..{}", 2 * (period + start) + 10));
        let found = cgtproof(folder, &["table", &game, "--for", &range, "--proof"]);
        let checked = cgtproof(folder, &["check", &write(folder, "period.cgp", &found.output)]);
        assert!(found.code == Some(0) && checked.code == Some(0), "{code}");
        println!("| {code} | {period} | {start} | {found} | {checked} |");
    }
}
