//! `auto` in theorems, and the proofs that it writes out.

use cgtproof::Status;

use crate::support::{accepts, check, codes, files_in, normalize_with, read, rejects, rendered};

const FAMILIES: &str = "
family Nim(n : nat) = { Nim(k) for k < n }
family Int(n : nat) = { Int(n - 1) if n > 0 | }
family Take(n : nat) = { Take(n - k) for k in [1, 2] if k <= n }
";

fn written_out(text: &str) -> String {
    let report = normalize_with(text, |options| options.expand_auto = true);
    assert_eq!(report.status, Status::Valid, "{}", rendered(&report));
    let output = report.output.unwrap();
    assert!(!output.contains("auto"), "{output}");
    accepts(&output);
    output
}

#[test]
fn what_it_finds_reads_as_a_person_would_write_it() {
    let output = written_out(&format!(
        "{FAMILIES}
theorem differ<m : nat, n : nat> if m != n : Nim(m) ~> Nim(n) := auto
theorem bouton<a : nat, b : nat> : Nim(a) + Nim(b) -> Nim(a xor b) := auto
theorem take<n : nat> : Take(n) = Nim(n mod 3) := auto
theorem add<m : nat, n : nat> : Int(m) + Int(n) = Int(m + n) := auto"
    ));
    for line in [
        "if m < n then σ<Nim(m)>·1 else π<Nim(n)>·1",
        "<Nim(x) + Nim(y)> => bouton<x, y> ; differ<x xor y, a xor b>",
        "if k xor b < a then π<Nim(k xor b) + Nim(b)>·bouton<k xor b, b>",
        "<Take(k)> => take<k>.1 ; differ<k mod 3, n mod 3>",
    ] {
        assert!(output.contains(line), "{line}\n{output}");
    }
}

#[test]
fn it_proves_the_accepted_cases_without_their_proofs() {
    let mut replaced = 0;
    for path in files_in("tests/cases/theorems/accept", "cgp") {
        let mut text = String::new();
        let mut is_in_theorem = false;
        for line in read(&path).lines() {
            // `split` uses a later theorem, which `auto` does not look at.
            let is_replaced = line.starts_with("theorem") && !line.starts_with("theorem split<");
            is_in_theorem = is_replaced || is_in_theorem && line.starts_with(' ');
            match line.split_once(":=") {
                Some((heading, _)) if is_in_theorem => {
                    replaced += 1;
                    text += &format!("{heading}:= auto\n");
                }
                None if is_in_theorem && line.starts_with(' ') => {}
                _ => text += &format!("{line}\n"),
            }
        }
        written_out(&text);
    }
    assert!(replaced > 20, "{replaced}");
}

#[test]
fn a_false_claim_is_refuted_at_its_least_numbers() {
    let message = rejects(&format!("{FAMILIES}theorem p<n : nat> if n > 1 : Take(n) -> 0 := auto"), "E0218");
    assert!(message.contains("Take(n) -> 0 is false at n = 2"), "{message}");
}

#[test]
fn a_true_claim_that_it_cannot_prove_is_incomplete() {
    let report = check("import \"std/families\"\ntheorem p<n : nat> : Up(n) + Up(n) -> Half(n) := auto");
    assert_eq!((report.status, codes(&report)), (Status::Incomplete, vec!["E1060"]));
    assert!(rendered(&report).contains("it has no reply to the Right option Half(n - 1) of Half(n)"));
}

#[test]
fn keys_on_options_of_games_are_written_in_an_order_that_reads_back() {
    written_out(
        "import \"std/families\"
theorem neg<G, H> : -Colon(G, H) -> Colon(-G, -H) := auto
theorem assoc<G, H, K> : Colon(Colon(G, H), K) = Colon(G, Colon(H, K)) := auto",
    );
}
