//! Each limit names itself and its flag, and hostile input ends cleanly. benches/compare/limits.rs has the full sizes.

use cgtproof::{Engine, Input, Limits, Status};

use crate::support::{Run, binary, check, finish, project, read, rendered, run};

const SHORT_MESSAGE: usize = 2_500;

#[track_caller]
fn assert_stopped(result: &Run, limit: &str, flag: &str) {
    let is_named = result.err.contains("E0502") && result.err.contains(limit) && result.err.contains(flag);
    assert!(result.code == 3 && is_named, "{flag}: exit {}\n{}", result.code, result.err);
}

/// Forty statements after the first, each made by `next` from the numbers of the one before and of itself.
fn forty(first: &str, next: impl Fn(usize, usize) -> String) -> String {
    (0..40).fold(format!("{first}\n"), |text, last| text + &next(last, last + 1) + "\n")
}

fn doubling_terms() -> String {
    forty("game G0 = 0  game H0 = 1  proof l0 : G0 -> H0 = [|]", |k, n| {
        format!("game G{n} = {{G{k}|G{k}}}  game H{n} = {{H{k}|H{k}}}  proof l{n} : G{n} -> H{n} = [σ₁·l{k} | π₁·l{k}]")
    })
}

#[test]
fn each_limit_names_itself_and_the_flag_that_raises_it() {
    let file = "import \"examples/half.cgp\"  import \"examples/nim.cgp\"
                proof wide : 0 -> *3 - *3 = unit<*3>  proof found : 0 ~> domineering(3, 3) = auto";
    for (flag, low, high, limit) in [
        ("--max-file-size", "0.1K", "1G", "limit of 102 bytes"),
        ("--max-tokens", "20", "2000", "limit of 20 tokens"),
        ("--max-imports", "1", "5", "limit of 1 imported files"),
        ("--max-positions", "5", "100000", "limit of 5 game positions"),
        ("--max-terms", "5", "100000", "limit of 5 terms"),
        ("--max-steps", "5", "1000000", "limit of 5 steps"),
        ("--max-rewrites", "1", "100000", "limit of 1 rewrites"),
        ("--max-search", "1", "1000000", "limit of 1 steps of search"),
        ("--max-output", "9", "1000000", "limit of 9 bytes of output"),
        ("--timeout", "0", "1h", "timeout of 0 s"),
    ] {
        assert_stopped(&run(&["normalize", "-", flag, low], file), limit, flag);
        assert_eq!(run(&["normalize", "-", flag, high], file).code, 0, "{flag}");
    }
    assert_stopped(&run(&["canon", "domineering(7, 7)", "--max-memory", "1M"], ""), "1 MiB", "--max-memory");
}

#[test]
fn the_page_lists_every_flag_with_the_default_of_the_library() {
    let (page, help) = (read(project("docs/limits.md")), run(&["check", "--help"], "").out);
    for flag in help.split_whitespace().filter(|word| word.starts_with("--max-")) {
        assert!(page.contains(&format!("`{flag}")), "{flag}");
    }
    let limits = Limits::default();
    for (flag, default) in [
        ("tokens", limits.tokens),
        ("imports", limits.imports),
        ("diagnostics", limits.diagnostics),
        ("positions", limits.positions),
        ("terms", limits.terms),
        ("steps", limits.steps),
        ("rewrites", limits.rewrites),
        ("search", limits.search),
        ("saturation", limits.saturation),
    ] {
        let row = page.lines().find(|line| line.contains(&format!("| `--max-{flag}"))).unwrap();
        assert!(row.replace(',', "").contains(&format!("| {default}")), "{row}");
    }
}

#[test]
fn the_limits_on_a_file_hold_for_every_way_of_reading_one() {
    let text = format!("{}0", " ".repeat(2000));
    for command in [&["check", "-"][..], &["fmt", "-"], &["canon", "-"], &["idempotents", "-"], &["hint", "-"]] {
        assert_stopped(&run(&[command, &["--max-file-size", "1K"]].concat(), &text), "1024 bytes", "--max-file-size");
        assert_stopped(&run(&[command, &["--max-tokens", "2"]].concat(), "{0|1}"), "2 tokens", "--max-tokens");
    }
    for command in [&["tree", "-", "p"][..], &["normalize", "-", "--only", "p"]] {
        let result = run(&[command, &["--max-tokens", "2"]].concat(), "proof p : 0 -> 0 = 1");
        assert_stopped(&result, "2 tokens", "--max-tokens");
        assert_eq!(result.out, "");
    }
    let imports = "import \"examples/nim.cgp\"  proof p : 0 -> 0 = from_there";
    assert_stopped(&run(&["check", "-", "--max-file-size", "0.1K"], imports), "nim.cgp", "--max-file-size");
    assert_eq!(run(&["canon", "-", "--max-tokens", "5"], "{0|1}").out, "1/2\n");
    assert_eq!(run(&["check", "-", "--max-file-size", "3G"], "").code, 2);
}

#[test]
fn a_number_past_its_limit_is_refused_and_never_wraps() {
    for game in ["1329227995784915872903807060280344577", "*4294967296", "^1152921504606846977", "nim(4294967296)"] {
        assert_stopped(&run(&["canon", game], ""), "too large", "2^120");
    }
    assert_stopped(&run(&["canon", "domineering(41, 40)"], ""), "1600 cells", "");
}

#[test]
fn open_and_nested_brackets_end_cleanly_in_every_command() {
    let deep = |text: &str| text.repeat(5_000);
    let game = |start, end| format!("game G = {}*{}  proof p : G -> G = 1", deep(start), deep(end));
    let term = |start, end| format!("proof p : 5000 -> 5000 = {}1{}", deep(start), deep(end));
    let valid = [game("(", ")"), game("{", "|}"), game("-{", "}"), term("(", ")"), term("{", "|}"), term("[σ₁·", "|]")];
    let unclosed = ["(", "{", "[", "<"].into_iter().flat_map(|bracket| [game(bracket, ""), term(bracket, "")]);
    for (text, is_valid) in valid.into_iter().map(|text| (text, true)).chain(unclosed.map(|text| (text, false))) {
        for command in [&["normalize", "-"][..], &["fmt", "-"], &["hint", "-"], &["tree", "-", "p"]] {
            let result = run(command, &text);
            assert_eq!(result.code, i32::from(!is_valid), "{command:?} {}\n{}", &text[..40], result.err);
            assert!(result.err.len() < SHORT_MESSAGE);
        }
    }
}

#[test]
fn each_rewrite_that_is_shown_pays_for_its_depth() {
    let deep = format!("proof p : 0 -> 0 = {}1", "-".repeat(2_000));
    assert_stopped(&run(&["steps", "-", "p", "--max-steps", "100000"], &deep), "100000 steps", "--max-steps");
}

#[test]
fn a_huge_nimber_is_never_listed() {
    for term in ["auto", "[_ => σ₁·auto]"] {
        let result = run(&["check", "-"], &format!("proof p : *4000000000 -> 1 = {term}"));
        assert_stopped(&result, "4000000 game positions", "--max-positions");
    }
    for command in ["prove", "count"] {
        assert_stopped(&run(&[command, "*4000000000 -> {1|0} + 1"], ""), "4000000 game positions", "--max-positions");
    }
    assert_eq!(run(&["grundy", "*4000000000 + *1"], "").out, "4000000001\n");
}

#[test]
fn a_search_deep_in_a_large_board_stops_at_the_default_limit() {
    for convention in ["normal", "dead_ending"] {
        let result = run(&["check", "-", "--convention", convention], "game G = canonical(domineering(40, 40))");
        assert_stopped(&result, "50000000 steps of search", "--max-search");
    }
    assert_stopped(&run(&["canon", "domineering(40, 40)"], ""), "1000000000 steps of search", "--max-search");
    let auto = run(&["check", "-", "--max-search", "1000000"], "proof p : 0 ~> domineering(40, 40) = auto");
    assert_stopped(&auto, "steps of search", "--max-search");
}

#[test]
fn forty_doublings_stay_shared_or_reach_a_limit() {
    let shared = forty("proof l0(f : * -> *) : * -> * = f ; f", |k, n| {
        format!("proof l{n}(f : * -> *) : * -> * = l{k}(f) ; l{k}(f)")
    });
    for text in [doubling_terms(), shared] {
        assert_eq!(run(&["normalize", "-"], &text).code, 0);
        assert_stopped(&run(&["normalize", "-", "--expand"], &text), "268435456 bytes of output", "--max-output");
    }
    for text in [
        forty("proof l0(f : * -> *) : * -> * = f ; f", |k, n| {
            format!("proof l{n}(f : * -> *) : * -> * = l{k}(l{k}(f))")
        }),
        forty("game F0(x) = {x, x |}", |k, n| format!("game F{n}(x) = F{k}(F{k}(x))")) + "game G = F40(0)",
        forty("atom a  assume l0 : a -> a", |k, n| format!("proof l{n} : a -> a = l{k} ; l{k}")),
    ] {
        assert_stopped(&run(&["normalize", "-", "--max-steps", "200000"], &text), "200000 steps", "--max-steps");
    }
}

#[test]
fn noise_gets_a_short_answer() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut noise = |most: u8| (0..50_000).map(|_| random.u8(1..=most)).collect::<Vec<u8>>();
    for bytes in [noise(255), noise(127), [&b"\xFF\xFE"[..], &noise(255)].concat()] {
        for command in ["check", "fmt"] {
            let result = finish(binary().args([command, "-"]), &bytes);
            assert!(result.code == 1 && result.err.len() < 4 * SHORT_MESSAGE, "{}", result.err);
            assert!(!result.err.contains('\u{1B}'));
        }
    }
}

#[test]
fn a_message_stays_short_when_its_line_is_a_megabyte_long() {
    let long = |text: &str| text.repeat(1 << 20);
    let name = long("x");
    for text in [
        format!("proof p : 0 -> 0 = {name}"),
        format!("proof {name} : 1 -> 0 = 1  proof p : 1 -> 0 = {name}"),
        format!("proof p : 0 -> {} = 1", long("9")),
        format!("game G = domineering(\"{}\u{A0}\")", long(".")),
        format!("import \"{name}’\""),
        format!("game G = {} $", long(" ")),
        format!("game G = {{0{0}0{0}0}}", long("|")),
    ] {
        let result = run(&["normalize", "-"], &text);
        assert!(result.code != 0 && result.err.len() < SHORT_MESSAGE, "{}", &text[..20]);
    }
    assert!(run(&["canon", "0", &name[..20_000]], "").err.len() < SHORT_MESSAGE);
}

#[test]
fn past_the_limit_on_diagnostics_the_gravest_are_shown() {
    let holes: String = (0..5).map(|number| format!("proof p{number} : 0 -> 1 = ?\n")).collect();
    let mut limits = Limits::default();
    limits.diagnostics = 2;
    let report = Engine::new().limits(limits).check(&Input::text("t.cgp", holes + "proof wrong : 1 -> 0 = 1"));
    let codes: Vec<&str> = report.diagnostics.iter().map(|diagnostic| diagnostic.code).collect();
    assert_eq!((report.status, codes, report.verdicts.len()), (Status::Rejected, vec!["W0501", "E0202", "E0502"], 6));
    assert!(rendered(&report).contains("out of 6") && rendered(&report).contains("--max-diagnostics"));
}

#[test]
fn a_file_of_syntax_errors_is_not_read_to_its_end() {
    let report = check(&"game $\n".repeat(2_000));
    assert_eq!((report.status, report.diagnostics.len()), (Status::Rejected, 501));
    assert_eq!(report.diagnostics[500].message, "this file has more than 500 syntax errors");
}

#[test]
fn statements_that_do_no_work_are_interrupted_too_and_settle_no_assertion() {
    let text = format!("atom a  assume f : a -> a  assert f != 1  {}  axiom f = 1", "convention normal ".repeat(5_000));
    let result = run(&["check", "-", "--timeout", "0"], &text);
    assert_stopped(&result, "timeout", "--timeout");
    assert!(result.out.starts_with("incomplete  assert"), "{}", result.out);
}
