//! Beside a variable, a combinator stays in the normal form, and the export must spell its games so that it still applies.

use cgtproof::ExportFormat::{Certificate, CertificateWithCuts, Lean};
use cgtproof::{Input, Status};
use fastrand::Rng;

use super::{export, exported, verify};

const OPEN: [&str; 6] = ["a", "-b", "{a|}", "{0|b + 1}", "-{a + *|b}", "{{a|} + 1|}"];

/// Each with the regions that may stand for it.
const CLOSED: [(&str, &str); 9] = [
    ("1", "1"),
    ("*", "*"),
    ("-{1|0}", "-{1|0}"),
    ("kayles(2, 1)", "kayles(1) + kayles(2)"),
    (r#"-hackenbush("LR")"#, r#"-hackenbush("LR")"#),
    (r#"clobber("..")"#, r#"clobber("..")"#),
    ("domineering(0, 2)", "0"),
    (r#"domineering(".#..|.###")"#, "domineering(1, 2) + domineering(2, 1)"),
    (r#"-domineering("..|#.")"#, r#"-domineering(".#|..")"#),
];

/// A sum with a variable in it, and its regions in another order.
fn random_sums(rng: &mut Rng) -> (String, String) {
    let open = rng.choice(OPEN).unwrap();
    let mut parts = vec![(open, open)];
    parts.extend((0..rng.usize(1..=2)).map(|_| rng.choice(CLOSED).unwrap()));
    rng.shuffle(&mut parts);
    let sum = parts.iter().map(|part| part.0).collect::<Vec<_>>().join(" + ");
    rng.shuffle(&mut parts);
    (sum, parts.iter().map(|part| part.1).collect::<Vec<_>>().join(" + "))
}

fn random_lemma(rng: &mut Rng) -> String {
    let (g, h) = random_sums(rng);
    let k = rng.choice(["1", "b", "{|a}", "* + 1"]).unwrap();
    let rest = match rng.u8(..8) {
        0 => format!(": {g} -> {h} = regroup<{g}, {h}>"),
        1 => format!(": -({h}) -> -({g}) = -regroup<{g}, {h}>"),
        2 => format!(": {g} + {k} -> {h} + {k} = regroup<{g}, {h}> + id<{k}>"),
        3 => format!("(f : {h} -> {k}) : {g} -> {k} = regroup<{g}, {h}> ; f"),
        4 => format!(": {{{g} | {k}}} -> {{{h} | {k}}} = {{regroup<{g}, {h}> | id<{k}>}}"),
        5 => format!(": {g} + {k} -> {k} + {g} = swap<{g}, {k}>"),
        6 => format!("(f : {g} -> {h}) : {g} + {k} -> {h} + {k} = f + id<{k}>"),
        _ => format!(": 0 -> {k} - ({k}) = unit<{k}>"),
    };
    format!("proof l<a, b>{rest}")
}

#[test]
fn every_certificate_of_a_lemma_is_confirmed() {
    let mut rng = Rng::with_seed(13);
    let reported = "proof l<a> : {a|} + 1 -> 1 + {a|} = regroup<{a|} + 1, 1 + {a|}>".to_owned();
    let loopy = "proof l<a> : {a|} + on -> on + {a|} = regroup<{a|} + on, on + {a|}>".to_owned();
    for text in [reported, loopy].into_iter().chain((0..120).map(|_| random_lemma(&mut rng))) {
        for format in [Certificate, CertificateWithCuts] {
            let finding = verify(&exported(&text, format));
            assert!(finding.result.is_some(), "{text}\n{}", finding.diagnostics[0]);
        }
    }
}

#[test]
fn lean_gets_a_lemma_or_is_told_that_it_regroups() {
    let mut rng = Rng::with_seed(14);
    for text in (0..60).map(|_| random_lemma(&mut rng)) {
        let finding = export(&Input::text("test.cgp", text.as_str()), Lean);
        if finding.status == Status::Valid {
            assert_eq!(finding.result.unwrap().proofs, ["l"], "{text}");
        } else {
            assert!(text.contains("regroup") && finding.diagnostics[0].code == "E0904", "{text}");
        }
    }
}
