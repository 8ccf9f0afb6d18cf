//! Large inputs, on a small stack. Growth is held by the limits on work; benches/scaling.rs has the times.

use cgtproof::{Engine, Input, Limits, NormalizeOptions, Report, Status};

use crate::support::{codes, rendered};

/// Normalizes with `work` for each kind of work, on a stack that no recursion over the input would fit.
fn within(work: u64, text: String) -> Report {
    let job = move || {
        let mut limits = Limits::default();
        (limits.positions, limits.terms, limits.steps, limits.rewrites, limits.output) =
            (work, work, work, work, 10 * work);
        Engine::new().limits(limits).normalize(&Input::text("large.cgp", text), &NormalizeOptions::default())
    };
    std::thread::Builder::new().stack_size(512 << 10).spawn(job).unwrap().join().unwrap()
}

#[track_caller]
fn output(report: Report) -> String {
    assert_eq!(report.status, Status::Valid, "{}", rendered(&report));
    report.output.unwrap()
}

#[test]
fn a_proof_20000_moves_deep_takes_linear_work() {
    let n = 20_000;
    let deep = format!("{}[|]{}", "[σ₁·".repeat(n), "|]".repeat(n));
    let text = format!("proof f : {n} -> {} = {deep}\nproof h : {n} -> {} = f ; [σ₁·f |]", n + 1, n + 2);
    assert_eq!(output(within(40 * n as u64, text)).matches("σ₁·").count(), 2 * n);
}

#[test]
fn a_chain_of_100000_cuts_takes_linear_work() {
    let n = 100_000;
    let setting = "game G = {0, 0, 0 |}  proof turn : G -> G = [σ₂·1, σ₃·1, σ₁·1 |]\n";
    let chain = format!("{setting}proof p : G -> G = turn{}", " ; turn".repeat(n));
    assert!(output(within(12 * n as u64, chain)).ends_with("proof p : G -> G = [ σ₃·1, σ₁·1, σ₂·1 | ]\n"));
    let nested = format!("proof p : * -> * = {}1{}", "(1 ; ".repeat(n / 5), ")".repeat(n / 5));
    assert_eq!(output(within(3 * n as u64, nested)), "proof p : * -> * = 1\n");
}

#[test]
fn deep_games_are_read_compared_and_printed() {
    let n = 20_000;
    let tower = |base| format!("{}{base}{}", "{".repeat(n), "|}".repeat(n));
    output(within(20 * n as u64, format!("proof p : {} -> {} = 1", tower("-{*|*}"), tower("{*|*}"))));
    let report = within(20 * n as u64, format!("proof p : {} -> {} = 1", tower("-{*|0}"), tower("{*|*}")));
    assert!(rendered(&report).contains("levels further down"));
}

#[test]
fn the_solver_follows_deep_games_too() {
    let tower = format!("{}*{}", "{0|".repeat(5_000), "}".repeat(5_000));
    let proofs = format!("proof p : 10000 -> 10001 = auto  proof q : canonical({tower}) -> ^5000* = 1");
    assert_eq!(output(within(1_000_000, proofs)).matches("σ₁·").count(), 10_000);
}

#[test]
fn games_are_expanded_only_as_far_as_the_proof_looks() {
    output(within(10, "proof p : 1000000 -> 1000000 = 1".into()));
    output(within(50, "proof p : 0 ~> *4000000000 = σ₁·1  proof q : *7 ~> *4000000000 = σ<*7>·1".into()));
    output(within(100, "proof p : 1000000 + {* | *} + domineering(1, 1) -> 1000000 - {* | *} = 1".into()));
    let after = format!("#........|#........{}", "|.........".repeat(7));
    output(within(100, format!("proof p : domineering(\"{after}\") ~> domineering(9, 9) = σ₁·1")));
}

#[test]
fn runaway_input_reaches_a_limit_and_a_later_mistake_still_counts() {
    let repeat =
        |first: &str, next: &dyn Fn(usize) -> String| first.to_owned() + &(0..40).map(next).collect::<String>();
    for text in [
        repeat("game G0 = 1\n", &|n| format!("game G{} = G{n} + G{n}\n", n + 1)),
        repeat("game F0(x) = {x, x |}\n", &|n| format!("game F{}(x) = F{n}(F{n}(x))\n", n + 1)) + "game G = F40(0)",
        repeat("proof l0(f : * -> *) : * -> * = f ; f\n", &|n| {
            format!("proof l{}(f : * -> *) : * -> * = l{n}(l{n}(f))\n", n + 1)
        }),
        "proof p : *4000000000 -> 1 = [_ => σ₁·1]".to_owned(),
        "proof p : {1000000 + {* | *} |} -> {1000000 - {* | *} |} = 1".to_owned(),
        "proof p : 0 -> domineering(8, 8) - domineering(8, 8) = unit<domineering(8, 8)>".to_owned(),
    ] {
        let report = within(20_000, text.clone());
        assert!(report.status == Status::Incomplete && codes(&report).contains(&"E0502"), "{text}");
        assert_eq!(within(20_000, text + "\nproof wrong : 7 -> 5 = [|]").status, Status::Rejected);
    }
}

#[test]
fn what_has_a_cheap_value_needs_little_search() {
    let stalk = format!("hackenbush(\"{}\")", "L".repeat(500));
    for (arguments, expected) in [
        (&["compare", &stalk, "499"][..], ">"),
        (&["compare", "domineering(1, 100)", "-50"], "="),
        (&["canon", "domineering(1, 300)"], "-150"),
        (&["outcome", "kayles(25)", "--convention", "misere", "--max-steps", "2000000"], "N"),
    ] {
        let answer = crate::support::run(&[arguments, &["--max-search", "20000000"]].concat(), "");
        assert_eq!(answer.out.trim(), expected, "{}", answer.err);
    }
}

#[test]
fn a_file_that_is_read_in_halves_gives_the_same_report() {
    let proofs = |names: std::ops::Range<usize>| -> String {
        names.map(|name| format!("proof p{name} : 0 -> 1/2 + {name} = auto ;<{name} + 1/2> swap\n")).collect()
    };
    let (first, second) = (proofs(0..3), proofs(3..6));
    let padding = format!("# {}\n", "-".repeat(40_000));
    for middle in ["", "rec\n", "game broken = {\n", "theorem t<n : nat> : 0 -> 0 := 1\n"] {
        for end in ["", "proof wrong : 1 -> 0 = [ σ₁·p1 | ]\n", "proof cut_off : 0 ->\n"] {
            let text = format!("{first}{padding}#{}\n{middle}{second}{padding}{end}", "-".repeat(200));
            let [one, two] = [1, 2].map(|jobs| {
                let engine = Engine::new().jobs(std::num::NonZeroUsize::new(jobs).unwrap());
                serde_json::to_string(&engine.check(&Input::text("halves.cgp", &*text))).unwrap()
            });
            assert!(one == two && one.contains("p5"), "{middle}{end}");
        }
    }
}
