//! Hostile input at full size, with 4 GiB of address space and 20 s of processor time. Each must end by itself.

use std::path::Path;

use crate::process::measure_once;

const MILLION: usize = 1_000_000;

/// Takes the file for messages, and then the command.
const CAPPED: &str = r#"ulimit -v 4194304; ulimit -t 20; exec "$@" 2> "$0""#;

const LONGEST_MESSAGES: usize = 16 << 10;

/// Stands for the input's file in a command.
const FILE: &str = "FILE";

fn nested(open: &str, middle: &str, close: &str) -> String {
    format!("{}{middle}{}", open.repeat(MILLION), close.repeat(MILLION))
}

/// Forty statements after the first, each made by `next` from the numbers of the one before and of itself.
fn forty(first: &str, next: impl Fn(usize, usize) -> String) -> String {
    (0..40).fold(format!("{first}\n"), |text, last| text + &next(last, last + 1) + "\n")
}

fn noise() -> Vec<u8> {
    let mut bytes = vec![0; 8 << 20];
    fastrand::Rng::with_seed(1).fill(&mut bytes);
    bytes
}

/// What an input is, its bytes, and the commands that it is given to.
type Case = (&'static str, Vec<u8>, &'static [&'static [&'static str]]);

fn cases() -> Vec<Case> {
    const CHECK: &[&str] = &["check", FILE];
    const NORMALIZE: &[&str] = &["normalize", FILE];
    const EXPAND: &[&str] = &["normalize", FILE, "--expand"];
    const FORMAT: &[&str] = &["fmt", FILE, "--check"];
    const BOARD: &str = "domineering(40, 40)";
    let game = |game: String| format!("game G = {game}  proof p : G -> G = 1").into_bytes();
    let term = |term: String| format!("proof p : {MILLION} -> {MILLION} = {term}").into_bytes();
    let terms = forty("game G0 = 0  game H0 = 1  proof l0 : G0 -> H0 = [|]", |k, n| {
        format!("game G{n} = {{G{k}|G{k}}}  game H{n} = {{H{k}|H{k}}}  proof l{n} : G{n} -> H{n} = [σ₁·l{k} | π₁·l{k}]")
    });
    let hypotheses = forty("proof l0(f : * -> *) : * -> * = f ; f", |k, n| {
        format!("proof l{n}(f : * -> *) : * -> * = l{k}(l{k}(f))")
    });
    let assumptions = forty("atom a  assume l0 : a -> a", |k, n| format!("proof l{n} : a -> a = l{k} ; l{k}"));
    let families = forty("game F0(x) = {x, x |}", |k, n| format!("game F{n}(x) = F{k}(F{k}(x))")) + "game G = F40(0)";
    let sums = forty("game G0 = *  proof l0 : G0 -> G0 = [σ₁·1 | π₁·1]", |k, n| {
        format!("game G{n} = G{k} + G{k}  proof l{n} : G{n} -> G{n} = l{k} + l{k}")
    });
    vec![
        ("a million open `{` in a game", game(nested("{", "", "")), &[CHECK]),
        ("a million open `[` in a term", term(nested("[", "", "")), &[CHECK]),
        ("15 million open `(`", game("(".repeat(15 * MILLION)), &[CHECK]),
        ("250 million open `(`", game("(".repeat(250 * MILLION)), &[CHECK]),
        ("a million nested `{` in a game", game(nested("{", "*", "|}")), &[NORMALIZE, FORMAT]),
        ("a million nested `(` in a term", term(nested("(", "1", ")")), &[NORMALIZE]),
        ("a million nested `[` in a term", term(nested("[σ₁·", "1", "|]")), &[NORMALIZE, FORMAT]),
        (
            "a million nested `{` in a term",
            term(nested("{", "1", "|}")),
            &[&["tree", FILE, "p"], &["steps", FILE, "p"]],
        ),
        ("`*4000000000` with `auto`", "proof p : *4000000000 -> 1 = auto".into(), &[CHECK]),
        ("`domineering(40, 40)` with `auto`", format!("proof p : 0 ~> {BOARD} = auto").into(), &[CHECK]),
        ("`domineering(40, 40)` with a hole", format!("proof p : 0 ~> {BOARD} = ?").into(), &[&["hint", FILE]]),
        ("`domineering(40, 40)`", Vec::new(), &[&["canon", BOARD], &["prove", "0 ~> domineering(40, 40)"]]),
        ("`domineering(40, 40)` in misère play", Vec::new(), &[&["outcome", BOARD, "--convention=misere"]]),
        ("`domineering(40, 40)` beside a loop", Vec::new(), &[&["compare", "domineering(40, 40) + over", "0"]]),
        ("`unit` of that board", format!("proof p : 0 -> {BOARD} - {BOARD} = unit<{BOARD}>").into(), &[NORMALIZE]),
        (
            "`unit<*100000>` among dicots",
            "convention misere dicot  proof p : 0 -> *100000 + *100000 = unit<*100000>".into(),
            &[CHECK],
        ),
        (
            "80 million entries of a certificate",
            format!(r#"{{"version": 1, "games": [{}{{}}]}}"#, "{},".repeat(80 * MILLION)).into(),
            &[&["verify", FILE]],
        ),
        ("forty lemmas that double a term", terms.into(), &[NORMALIZE, EXPAND]),
        ("forty that double a hypothesis", hypotheses.into(), &[NORMALIZE]),
        ("forty that double an assumption", assumptions.into(), &[NORMALIZE]),
        ("forty that double a sum", sums.into(), &[NORMALIZE]),
        ("forty families that double a game", families.into(), &[NORMALIZE]),
        ("8 MiB of binary noise", noise(), &[CHECK]),
        ("an unknown name a megabyte long", term("x".repeat(1 << 20)), &[CHECK]),
    ]
}

/// The limit that the messages name, by its flag.
fn flag_in(messages: &str) -> &str {
    let from_flag = messages.find("`--max-").map_or("", |start| &messages[start + 1..]);
    from_flag.split([' ', '`']).next().unwrap_or_default()
}

pub fn table(folder: &Path, _: &mut Vec<String>) {
    println!("| input | command | exit | limit | processor time | peak memory |\n|---|---|---|---|---|---|");
    let [file, messages] = ["hostile.cgp", "messages"].map(|name| folder.join(name).display().to_string());
    for (input, bytes, commands) in cases() {
        std::fs::write(&file, bytes).expect("the folder is writable");
        for command in commands {
            let mut line = vec!["sh", "-c", CAPPED, &messages, env!("CARGO_BIN_EXE_cgtproof")];
            line.extend(command.iter().map(|&word| if word == FILE { &file } else { word }));
            let run = measure_once(folder, &line).expect("the shell runs");
            let said = std::fs::read_to_string(&messages).expect("messages are text");
            let shown: Vec<&str> =
                command.iter().copied().filter(|word| *word == command[0] || word.starts_with("--")).collect();
            let (shown, flag) = (shown.join(" "), flag_in(&said));
            let code = run.code.filter(|code| (0..=3).contains(code));
            let code = code.unwrap_or_else(|| panic!("`{shown}` does not end by itself on {input}"));
            assert!(said.len() <= LONGEST_MESSAGES, "`{shown}` says too much on {input}");
            let flag = if flag.is_empty() { String::new() } else { format!("`{flag}`") };
            println!(
                "| {input} | `{shown}` | {code} | {flag} | {:.1} s | {:.0} MiB |",
                run.processor_seconds, run.mebibytes
            );
        }
    }
}
