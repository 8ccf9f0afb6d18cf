//! `table`: its entries, its formats, its periods and their proofs.

use cgtproof::table::{Axis, Certainty, Measure, Period, TabulateOptions, ValueTable};
use cgtproof::{Convention, Engine, Finding, Limits, Question, Status};

use crate::support::{accepts, answer_with, canon, run};

const TAKE: &str = "family Take(n : nat) = { Take(n - k) for k in [1, 3, 4] if k <= n }";

fn tabulate_in(
    engine: Engine,
    definitions: &str,
    game: &str,
    axes: &[Axis],
    options: &TabulateOptions,
) -> Finding<ValueTable> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("mine.cgp"), definitions).unwrap();
    engine.with(folder.path().join("mine.cgp")).tabulate(game, axes, options)
}

/// A table for n from 0 to `last`, with its period.
fn tabulate(
    definitions: &str,
    game: &str,
    last: u64,
    adjust: impl FnOnce(&mut TabulateOptions),
) -> Finding<ValueTable> {
    let mut options = TabulateOptions::default();
    options.period = true;
    adjust(&mut options);
    tabulate_in(Engine::new(), definitions, game, &[Axis::new("n", 0, last)], &options)
}

#[track_caller]
fn valid(finding: Finding<ValueTable>) -> ValueTable {
    assert_eq!(finding.status, Status::Valid, "{}", finding.diagnostics[0].render(false));
    finding.result.unwrap()
}

#[track_caller]
fn last_line(definitions: &str, game: &str, last: u64) -> String {
    valid(tabulate(definitions, game, last, |_| {})).conclusion.unwrap()
}

#[track_caller]
fn period(definitions: &str, game: &str, last: u64) -> Option<(u64, u64, Certainty)> {
    let Period { length, start, certainty, .. } = valid(tabulate(definitions, game, last, |_| {})).period?;
    Some((length, start, certainty))
}

/// The file, which must be valid by itself, and whose last theorem must agree with the table at a few numbers.
#[track_caller]
fn proof(definitions: &str, game: &str, last: u64) -> String {
    let table = valid(tabulate(definitions, game, last, |options| options.proof = true));
    let mut file = table.proof.unwrap();
    assert_eq!(table.period.unwrap().certainty, Certainty::Proved);
    assert!(!file.contains("auto") && !file.contains("import"), "{file}");
    accepts(&file);

    let theorem = file.rsplit("\ntheorem ").next().unwrap().split(":=").next().unwrap().to_owned();
    let n = theorem.split(['<', ' ']).nth(1).unwrap();
    let claim = theorem.rsplit(" : ").next().unwrap().split(" decreasing").next().unwrap();
    let sides = claim.split_once(" = ").unwrap();
    let whole = file.clone();
    file += &format!("\nfamily Stated({n} : nat) = {}\nfamily Claimed({n} : nat) = {}\n", sides.0, sides.1);
    for side in ["Stated(n)", "Claimed(n)"] {
        assert_eq!(valid(tabulate(&file, side, last, |_| {})).values, table.values, "{file}");
    }
    whole
}

/// The one diagnostic of a proof that cannot be given.
#[track_caller]
fn no_proof(definitions: &str, game: &str, last: u64, code: &str) -> String {
    let finding = tabulate(definitions, game, last, |options| options.proof = true);
    let text: String = finding.diagnostics.iter().map(|diagnostic| diagnostic.render(false)).collect();
    assert_eq!(Vec::from_iter(finding.diagnostics.iter().map(|diagnostic| diagnostic.code)), [code], "{text}");
    assert!(finding.status != Status::Valid && finding.result.is_none_or(|table| table.proof.is_none()));
    text
}

#[test]
fn each_entry_is_what_the_calculator_says() {
    for game in ["kayles(#)", "octal(\"4.12\", #)", "domineering(2, #)", "{# | -1}", "nim(#, 3)", "kayles(2 * # + 1)"] {
        for of in [Measure::Canon, Measure::Outcome] {
            let table = valid(tabulate("", &game.replace('#', "n"), 6, |options| options.of = of));
            for (n, value) in table.values.iter().enumerate() {
                let game = game.replace('#', &format!("({n})"));
                let question = if of == Measure::Canon { Question::Canon(&game) } else { Question::Outcome(&game) };
                assert_eq!(answer_with(question, |_| {}).result.as_ref(), Some(value), "{game}");
            }
        }
    }
    assert_eq!(
        valid(tabulate("", "kayles(n)", 5, |options| options.of = Measure::Grundy)).values.join(" "),
        "0 1 2 3 1 4"
    );
    assert_eq!(valid(tabulate("", "{n | pass}", 1, |_| {})).values, [canon("over"), canon("1over")]);
}

#[test]
fn the_convention_applies() {
    let mut options = TabulateOptions::default();
    options.of = Measure::Outcome;
    let misere = || Engine::new().convention(Convention::Misere);
    let outcomes = |game| valid(tabulate_in(misere(), TAKE, game, &[Axis::new("n", 0, 9)], &options)).values.concat();
    assert_eq!([outcomes("kayles(n)"), outcomes("Take(n)")], ["NPNNPNNNNP", "NPNPNNNNPN"]);
    for (of, proof) in [(Measure::Grundy, false), (Measure::Canon, true)] {
        (options.of, options.proof) = (of, proof);
        let finding = tabulate_in(misere(), "", "kayles(n)", &[Axis::new("n", 0, 3)], &options);
        assert!(finding.result.is_none() && finding.diagnostics[0].message.contains("normal play"));
    }
}

#[test]
fn a_grid_has_each_format() {
    let grid = |format| run(&["table", "{m | n, *}", "--for", "m=0..1", "--for", "n=1..2", "--format", format], "");
    let entries = [[0, 1], [0, 2], [1, 1], [1, 2]].map(|[m, n]| canon(&format!("{{{m} | {n}, *}}")));
    assert_eq!(grid("json").json()["values"], serde_json::json!(entries));
    assert_eq!(grid("text").out, "m\\n  1      2\n0    ^      ^\n1    {1|*}  {1|*}\n");
    assert_eq!(grid("csv").out, "m\\n,1,2\n0,^,^\n1,{1|*},{1|*}\n");
    assert!(grid("latex").out.contains("$0$ & ${\\uparrow}$ & ${\\uparrow}$ \\\\\n"));
    let with_comma = run(&["table", "{0, * | -n}", "--for", "n=1..1", "--format", "csv", "--period"], "");
    assert_eq!(with_comma.out, "n,canon\n1,\"{0,*|-1}\"\nno period is seen up to n = 1,\n");
}

#[test]
fn the_users_text_stays_text() {
    let game = "-nim(n_1) # =cmd \\input{x} \u{1b}[31m\n + 0";
    let output = |flags: &[&str]| run(&[&["table", game, "--for", "n_1=0..9", "--period"], flags].concat(), "").out;
    for text in [output(&[]), output(&["--format", "csv"]), output(&["--format", "latex"]), output(&["--proof"])] {
        assert!(
            text.contains("period 1") && !["cmd", "input", "\u{1b}"].iter().any(|bad| text.contains(bad)),
            "{text}"
        );
    }
    assert!(output(&["--format", "latex"]).contains("from n\\_1 = 0"));
}

#[test]
fn a_long_or_wide_table_is_set_in_pieces() {
    let latex = run(&["table", "nim(m, n)", "--for", "m=0..100", "--for", "n=0..40", "--format", "latex"], "").out;
    assert_eq!(latex.matches("\\begin{tabular}[b]").count(), 4);
    assert_eq!(latex.matches(" & ").count(), (101 + 2) * 41);
}

#[test]
fn wrong_usage_is_refused() {
    let cases: [(&[&str], &str); 10] = [
        (&["--for", "n=5..3"], "E1301"),
        (&["--for", "v=0..3"], "E1301"),
        (&["--for", "n+1=0..3"], "E1301"),
        (&["--for", "n=0..3", "--for", "n=0..3"], "E1301"),
        (&["--for", "n=0..3", "--for", "m=0..3", "--for", "k=0..3"], "E1301"),
        (&["--for", "n=0..3", "--for", "m=0..3", "--period"], "E1302"),
        (&["--for", "n=0..3", "--of", "outcome", "--proof"], "E1302"),
        (&["--for", "n=0..3", "--proof", "--format", "csv"], "no CSV"),
        (&["--for", "n=-1..3"], "whole numbers"),
        (&["--for", "n"], "such as n=0..96"),
    ];
    for (flags, expected) in cases {
        let result = run(&[&["table", "kayles(n)"], flags].concat(), "");
        assert!(
            result.code == 2 && result.out.is_empty() && result.err.contains(expected),
            "{flags:?}: {}",
            result.err
        );
    }
    let unused = run(&["table", "kayles(3)", "--for", "n=0..1"], "");
    assert!(unused.code == 0 && unused.err.contains("W1303"));
}

#[test]
fn a_mistake_or_a_limit_says_at_which_entry() {
    let finding = tabulate("", "domineering(2, n)", 5, |options| options.of = Measure::Grundy);
    assert!(finding.result.is_none() && finding.diagnostics[0].message.starts_with("at n = 1: "));

    let mut limits = Limits::default();
    limits.search = 20_000;
    let mut options = TabulateOptions::default();
    options.period = true;
    let finding = Engine::new().limits(limits).tabulate("domineering(3, n)", &[Axis::new("n", 0, 30)], &options);
    let table = finding.result.unwrap();
    assert_eq!((finding.status, table.conclusion), (Status::Incomplete, None));
    assert!(finding.diagnostics[0].message.starts_with(&format!("at n = {}: ", table.values.len())));

    for range in ["n=0..18446744073709551615", "n=18446744073709551614..18446744073709551615"] {
        for game in ["nim(n)", "octal(\"0.6\", n)"] {
            assert_eq!(run(&["table", game, "--for", range, "--period", "--max-search", "100000"], "").code, 3);
        }
    }
}

#[test]
fn a_period_is_certain_once_the_table_is_long_enough() {
    assert_eq!(period("", "kayles(n)", 93), None);
    assert_eq!(
        last_line("", "kayles(n)", 96),
        "period 12 from n = 71: only observed, up to n = 96; a table up to 167 would settle it"
    );
    assert_eq!(period("", "kayles(n)", 166), Some((12, 71, Certainty::Observed)));
    assert_eq!(period("", "kayles(n)", 167), Some((12, 71, Certainty::PeriodicityTheorem)));
    assert_eq!(period(TAKE, "Take(n)", 11), Some((7, 0, Certainty::PeriodicityTheorem)));

    let mut options = TabulateOptions::default();
    options.period = true;
    let far = valid(Engine::new().tabulate("kayles(n)", &[Axis::new("n", 1_000_000, 1_000_030)], &options));
    assert_eq!((far.values[0].as_str(), far.period.unwrap().start), ("*", 1_000_000));
}

#[test]
fn a_period_that_is_called_certain_is_the_real_one() {
    let mut random = fastrand::Rng::with_seed(4);
    let mut certain = 0;
    for _ in 0..150 {
        let digits: String = (0..random.usize(1..5)).map(|_| random.char('0'..='7')).collect();
        let game = format!("octal(\"{}.{digits}\", n)", [0, 0, 0, 4][random.usize(..4)]);
        let found = period("", &game, random.u64(..40));
        if found.is_some_and(|found| found.2 == Certainty::PeriodicityTheorem) {
            assert_eq!(found, period("", &game, 400), "{game}");
            certain += 1;
        }
    }
    assert!(certain > 15, "{certain}");
}

#[test]
fn only_a_true_octal_game_is_taken_for_one() {
    let kayles = "family F(n : nat) = { F(n - k - a) + F(a) for k in [2, 1] for a <= n - k }";
    assert_eq!(period(kayles, "F(n)", 170), Some((12, 71, Certainty::PeriodicityTheorem)));
    for body in [
        "F(n - 1) if n > 0, F(0) if n = 5000",
        "F(n - 1) if n > 0 and n != 5000",
        "F(n - 1) if n > 0, F(n - 1000) if n >= 1000",
        "F(n - 1) if n > 0, 0 if n = 0",
    ] {
        let found = period(&format!("family F(n : nat) = {{ {body} }}"), "F(n)", 30);
        assert_eq!(found, Some((2, 0, Certainty::Observed)), "{body}");
    }
    let outcomes = valid(tabulate("", "kayles(n)", 200, |options| options.of = Measure::Outcome));
    assert_eq!(outcomes.conclusion.unwrap(), "period 1 from n = 1: only observed, up to n = 200");
}

#[test]
fn values_may_rise() {
    let begins = |definitions, game, expected: &str| {
        let line = last_line(definitions, game, 20);
        assert!(line.starts_with(expected), "{line}");
    };
    begins("", "nim(n)", "period 1 from n = 0, the nimber rising by 1 each time: only observed");
    begins("", "domineering(1, n)", "period 2 from n = 0, changing by -1 each time:");
    begins("", "{n + 2 | n}", "period 1 from n = 0, rising by 1 each time:");
    begins(
        "family Ups(n : nat) = { 0 | Ups(n - 1) if n > 0, * if n = 0 }",
        "Ups(n)",
        "period 2 from n = 0, rising by ^^",
    );
    begins("", "nim(20 - n)", "no period");
    begins("", "nim(n * n)", "no period");
}

#[test]
fn the_family_in_a_proof_is_the_same_form_as_the_ruleset() {
    let mut games = ["kayles(n)", "domineering(1, n)", "domineering(n, 1)", "nim(n)"].map(str::to_owned).to_vec();
    for code in ["0.0", "0.1", "0.12", "0.3033", "0.5", "0.26", "0.71", "0.34", "4.3", "0.15", "0.7", "0.176"] {
        games.push(format!("octal(\"{code}\", n)"));
    }
    for game in games {
        let mut file = proof("", &game, if game == "kayles(n)" { 96 } else { 70 });
        let family = file.split("\nfamily ").nth(1).unwrap().split('(').next().unwrap().to_owned();
        assert!(file.contains(&format!("built-in {game}")), "{file}");
        for n in 0..9 {
            let position = game.replace("(n", &format!("({n}")).replace(" n)", &format!(" {n})"));
            file += &format!("proof same{n} : {family}({n}) -> {position} := 1\n");
        }
        accepts(&file);
    }
}

#[test]
fn impartial_families_are_proved() {
    for definitions in [
        "family F(n : nat) = { F(n - k) for k in [2, 5, 7] if k <= n }",
        "family F(n : nat) = { F(k) for k < n, F(a) + F(n - a) for a < n if a > 0 }",
        "family F(n : nat) = { F(n - k) for k < 4 if k > 0 and k <= n and (n mod 2 = 0 or k = 1) }",
        "family F(n : nat) = { F(k) for k in [n - 1, n - 4] if k >= 0, 0 if n = 2, *2 if n > 6 }",
        "family F(n : nat) = { F(n - 2) + * if n > 1, -F(n - 3) if n > 2 }",
        "family F(n : nat) = { F(a) + F(b) + F(n - 1 - a - b) for a < n for b < n - a }",
        "family F(n : nat) = { G(n - 1) if n > 0 }  family G(n : nat) = { F(n - 2) if n > 1, G(n - 1) + F(1) if n > 2 }",
        "family F(n : nat) decreasing 2n + 1 = { G(n) }  family G(n : nat) decreasing 2n = { F(n - 3) if n > 2 }",
        "number most(n) = 2 + n mod 2  family F(n : nat) = { F(n - 1 - k) for k < min(n, most(n)) }",
        "family Pair(n : nat) = Twos(n) + Twos(1)  family Twos(n : nat) = { Twos(n - 2) if n > 1 }\n\
         family F(n : nat) = { Pair(n - 1) if n > 0 }",
    ] {
        proof(definitions, "F(n)", 24);
    }
}

#[test]
fn partisan_families_are_proved() {
    for (definitions, scale) in [
        ("family F(n : nat) = { | F(a) + F(n - 3 - a) for a < n - 2 }", "= -Int("),
        ("family F(n : nat) = { F(n - 2) if n > 6 | }", "= Int("),
        ("family F(n : nat) = { F(n - 1) if n > 4 | F(n - 1) if n > 0 and n <= 2 }", "= Number("),
        ("family F(n : nat) = { F(n - 1) if n mod 2 = 1, F(n - 2) if n > 1 | F(n - 1) if n = 2 }", "= Number("),
        ("family F(n : nat) = { F(a) + F(n - 2 - a) for a < n - 1 | F(0) if n = 1 }", "= Number("),
        ("family F(n : nat) = { F(n - 2) if n >= 2 | F(n - 3) if n >= 3 }", "= Value("),
        ("family F(n : nat) = { {1 | 0}, F(n - 1) if n mod 2 = 1 | -1 }", "= Value("),
        (
            "family F(n : nat) = { F(n - k) for k in [1, 2] if k <= n | F(n - k) for k in [1, 2] if k <= n, 1 }",
            "= Value(",
        ),
        ("family F(n : nat) = { F(n - 1) if n mod 2 = 1 | -F(n - 1) + * if n mod 2 = 1 }", "= Value("),
    ] {
        let file = proof(definitions, "F(n)", 30);
        assert!(file.rsplit("\ntheorem ").next().unwrap().contains(scale), "{file}");
    }
}

#[test]
fn other_numbers_may_be_fixed() {
    let take = "family Take(n : nat, most : nat) = { Take(n - 1 - k, most) for k < most if k < n }";
    assert_eq!(period(take, "Take(n, 3)", 20), Some((4, 0, Certainty::PeriodicityTheorem)));
    assert!(proof(take, "Take(n, 3)", 20).contains("Take(n, 3) = Nim(K(n))"));
    let cutcake = "family Cake(m : nat, n : nat) =
      { Cake(m, k) + Cake(m, n - k) for k < n if k > 0 | Cake(k, n) + Cake(m - k, n) for k < m if k > 0 }";
    assert!(proof(cutcake, "Cake(2, n)", 20).contains("period 2 from n = 0, rising by 1"));
}

#[test]
fn sums_and_other_arguments_are_proved() {
    for game in ["Take(2n + 1)", "Take(n) + octal(\"0.33\", n) + *2", "-domineering(1, n) + 1/2", "Named(n)", "*"] {
        proof(&format!("{TAKE}\ngame Named(x) = Take(x + 1)"), game, 50);
    }
    let mut options = TabulateOptions::default();
    (options.proof, options.ascii) = (true, true);
    let file =
        valid(tabulate_in(Engine::new(), TAKE, "Take(m - 5)", &[Axis::new("m", 5, 40)], &options)).proof.unwrap();
    assert!(file.is_ascii() && file.contains("theorem value<n : nat> if n >= 5 : Take(n - 5)"), "{file}");
    accepts(&file);
}

#[test]
fn the_users_names_are_kept() {
    let definitions = "number K(x) = 2  number n(x) = x  number j(x) = 1  number value(x) = x
                       family a(x : nat) = { a(k) for k < j(x) if x > 0 }
                       family Nim(x : nat) = { Nim(n(x) - K(x)) + a(value(x)) if x > 1 }";
    let file = proof(definitions, "Nim(n)", 20);
    assert!(file.contains("theorem value'<n' : nat> : Nim(n') = Nim'(K'(n'))"), "{file}");
}

#[test]
fn a_proof_looks_beyond_a_table_that_shows_no_period() {
    let table = valid(tabulate(TAKE, "Take(n)", 3, |options| options.proof = true));
    assert_eq!(table.conclusion.unwrap(), "period 7 from n = 0: certain, by a proof that the kernel has checked");
}

#[test]
fn a_false_period_is_refuted_at_its_least_number() {
    let late = |n: u64| format!("family F(n : nat) = {{ F(n - 1) if n > 0, F(n - 2) if n = {n} or n = {} }}", 3 * n);
    for n in [40, 1001, 10_000_000_000] {
        assert!(no_proof(&late(n), "F(n)", 20, "E1305").contains(&format!("fails at n = {n}\n")));
    }
    let text = no_proof("", "octal(\"0.0000000000003\", n)", 10, "E1305");
    assert!(text.contains("fails at n = 13\n") && text.contains("shows period 26 from n = 0"), "{text}");
}

#[test]
fn what_cannot_be_proved_is_said() {
    no_proof("family F(n : nat) = { F(k) for k < n if 2k >= n }", "F(n)", 20, "E1304");
    no_proof("", "domineering(2, n)", 4, "E1306");
    no_proof("family F(m : nat, n : nat) = { F(m, n - 1) if n > 0 }", "F(n, n)", 20, "E1306");
    no_proof("family F(n : nat) = { {F(n - 1) | 0} if n > 0 | }", "F(n)", 20, "E1306");
    no_proof("family F(n : nat) = { F(n - 1) + {0, 0} if n > 0 }", "F(n)", 20, "E1306");
    no_proof("family F(n : nat) = { 0 | F(n - 1) if n > 0, * if n = 0 }", "F(n)", 20, "E1306");
}

#[test]
fn a_constant_option_at_one_number_is_proved() {
    let file = proof("family F(n : nat) = { F(n - 3) if n >= 3, * if n = 3 | F(n - 4) if n >= 4 }", "F(n)", 20);
    assert!(file.contains("period 7 from n = 0"), "{file}");
}
