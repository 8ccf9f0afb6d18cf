//! Text as people save and paste it gives the clean text's result, or a message with the character and the fix.

use cgtproof::{BUILT_IN_RULES, Engine, Input, NormalizeOptions, Report, Status};

use crate::support::{binary, check, codes, finish, normalize_with, rendered, run};

const CLEAN: &str = "# Café
game Été = {0 | -1} +- 1
proof f' : 0 -> 1/2 = [ | σ₁·1 ]  // “quoted”
proof g : 1/2 -> 1 = [ σ₁·1 | ]
proof h : 0 -> 1 = f' ; g
proof same : Été -> Été = 1
";

fn utf16(text: &str, unit: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(unit).collect()
}

/// The same text, as editors save it.
fn saved(text: &str) -> Vec<Vec<u8>> {
    let marked = format!("\u{FEFF}{}", text.replace('\n', "\r\n"));
    let endings = ["\r\n", "\r", "\r\r\n", "\u{85}", "\u{2028}", " \t\n"].map(|ending| text.replace('\n', ending));
    let spaces = ["\u{A0}", "\u{202F}", "\u{2009}", "\u{3000}", "\t"].map(|space| text.replace(' ', space));
    let texts = endings.into_iter().chain(spaces).chain([text.trim_end().to_owned(), marked.clone()]);
    texts.map(String::into_bytes).chain([utf16(&marked, u16::to_le_bytes), utf16(&marked, u16::to_be_bytes)]).collect()
}

fn normalize(bytes: impl Into<Vec<u8>>) -> Report {
    Engine::new().normalize(&Input::text("test.cgp", bytes), &NormalizeOptions::default())
}

#[track_caller]
fn assert_says(message: &str, phrases: &[&str]) {
    assert!(phrases.iter().all(|phrase| message.contains(phrase)), "{phrases:?} are not all in\n{message}");
}

/// The first diagnostic of a text must name this character, and this fix.
#[track_caller]
fn assert_names(report: &Report, character: char, fix: &str) {
    assert_eq!(report.status, Status::Rejected, "{character}");
    assert_says(&report.diagnostics[0].render(false), &[&format!("U+{:04X}", character as u32), fix]);
}

#[test]
fn line_endings_marks_spaces_and_accents_change_nothing() {
    let clean = normalize(CLEAN).output.unwrap();
    let others = [
        CLEAN.replacen("Été", "E\u{301}te\u{301}", 2),
        CLEAN.replace("; ", ";\u{200B} "),
        CLEAN.replace("+-", "+\u{200B}-"),
        CLEAN.replace("\nproof", "\n\u{FEFF}proof"),
        CLEAN.replace("\nproof", "\n\u{C}proof"),
    ];
    for bytes in saved(CLEAN).into_iter().chain(others.map(String::into_bytes)) {
        let report = normalize(bytes);
        assert_eq!(report.output.as_ref(), Some(&clean), "{}", rendered(&report));
    }
    assert_eq!(codes(&check("convention mise\u{300}re  proof p : 0 -> 1 = [|]")), ["E0852"]);
}

#[test]
fn rules_files_and_standard_input_are_read_the_same_way() {
    let clean = normalize(CLEAN).output;
    for bytes in saved(BUILT_IN_RULES) {
        let report = normalize_with(CLEAN, |options| options.rules = Some(Input::text("test.rules", bytes)));
        assert_eq!(report.output, clean, "{}", rendered(&report));
    }
    for bytes in saved("{0 | 1} ± 1\n") {
        assert_eq!(finish(binary().args(["canon", "-"]), &bytes).out, "{3/2|-1/2}\n");
    }
}

#[test]
fn another_encoding_is_named_with_the_fix() {
    let utf32 = |unit: fn(u32) -> [u8; 4]| "\u{FEFF}game".chars().flat_map(|c| unit(c.into())).collect::<Vec<u8>>();
    for (bytes, cause) in [
        (b"proof p : 0 ~> * = sigma1\xB71".to_vec(), "0xB7, which is `·` in Windows-1252"),
        (b"proof p : 0 \x96> 1 = [|]".to_vec(), "0x96, which is `–` in Windows-1252"),
        (utf16(CLEAN, u16::to_le_bytes), "UTF-16 without a byte-order mark"),
        (utf16(CLEAN, u16::to_be_bytes), "UTF-16 without a byte-order mark"),
        (utf32(u32::to_le_bytes), "UTF-32"),
        (utf32(u32::to_be_bytes), "UTF-32"),
        (br"{\rtf1\ansi proof}".to_vec(), "not plain text"),
        (b"%PDF-1.7\n".to_vec(), "not plain text"),
        (b"PK\x03\x04".to_vec(), "not plain text"),
    ] {
        let report = normalize(bytes);
        assert_eq!(codes(&report), ["E0002"]);
        assert_says(&rendered(&report), &[cause, "save it as UTF-8"]);
    }
}

#[test]
fn text_that_an_encoding_has_damaged_is_recognized() {
    for (text, phrases) in [
        ("proof p : 0 â†’ 0 = 1", ["Windows-1252", "write `→`"]),
        ("proof p : 0 ~> * = Ïƒâ‚\u{81}Â·1", ["Windows-1252", "write `σ₁·`"]),
        ("ï»¿proof p : 0 -> 0 = 1", ["Windows-1252", "delete it"]),
        ("proof p : 0 ? 0 = 1", ["older encoding", "type this one again"]),
        ("proof p : 0 \u{FFFD} 0 = 1", ["U+FFFD", "type it again"]),
        ("proof p : 0 −→ 0 = 1", ["`−→`", "write `->`"]),
        ("proof p : 0 -&gt; 0 = 1", ["`&gt;`", "write `>`"]),
    ] {
        assert_says(&rendered(&check(text)), &phrases);
    }
}

#[test]
fn a_look_alike_is_named_with_what_to_write() {
    for (text, character, fix) in [
        ("proof p : 0 —> 1 = [|]", '—', "`-`"),
        ("proof f′ : 0 -> 0 = 1", '′', "`'`"),
        ("proof f″ : 0 -> 0 = 1", '″', "`''`"),
        ("import “other.cgp”", '“', "`\"`"),
        ("import \"other.cgp”", '”', "`\"`"),
        ("proof p : 0 ⩽ 1 = [|]", '⩽', "`->`"),
        ("game G = ⅜", '⅜', "`3/4`"),
        ("game G = ｛0｜1｝", '｛', "`{`"),
        ("game G = 𝟏", '𝟏', "`1`"),
        ("game G = ˆ", 'ˆ', "`^`"),
        ("game G = {Ø | 0}", 'Ø', "`∅`"),
        ("game G = µX.{X |}", 'µ', "`μ`"),
        ("game G = 𝜈𝑋.{𝑋 |}", '𝜈', "`ν`"),
        ("proof p : 0 ~> * = 𝜎₁·1", '𝜎', "`σ`"),
        ("proof p : 0 ~> * = σ１·1", '１', "`1`"),
        ("proof p : * ~> 0 = п₁·1", 'п', "`π`"),
        ("рrооf p : 0 -> 0 = 1", 'р', "`p`"),
        ("convention misеre", 'е', "`e`"),
        ("proof p : 0 -> 0 = аuto", 'а', "`a`"),
        ("game G = 1  proof p : 𝐺 -> G = 1", '𝐺', "`G`"),
        ("proof ﬁrst : 0 -> 0 = 1  assert first = 1", 'ﬁ', "`fi`"),
        ("proof f' : 0 -> 0 = 1  assert fʼ = 1", 'ʼ', "`'`"),
        ("game G = clobber(\"ХO|OX\")", 'Х', "`X`"),
        ("game G = domineering(\"..∣..\")", '∣', "`|`"),
        ("game G = domineering(\"…\")", '…', "`...`"),
        ("game G = octal(\"０.77\", 3)", '０', "`0`"),
    ] {
        assert_names(&check(text), character, fix);
    }
}

#[test]
fn an_invisible_character_is_named() {
    for (text, character) in [
        ("proof p : 0 -> 0 = au\u{AD}to", '\u{AD}'),
        ("proof p : 0 -> 0 = au\u{200B}to", '\u{200B}'),
        ("proof p : 0 -\u{200B}> 0 = 1", '\u{200B}'),
        ("proof f\u{200B}' : 0 -> 0 = 1", '\u{200B}'),
        ("proof p : \u{202E}0 -> 1\u{202C} = [|]", '\u{202E}'),
        ("proof p : 0 \u{200E}-> 0 = 1", '\u{200E}'),
        ("game G = ↑\u{FE0F}", '\u{FE0F}'),
        ("game G = 0\n\u{1A}", '\u{1A}'),
        ("game G = domineering(\"..\u{A0}|..\")", '\u{A0}'),
    ] {
        let report = check(text);
        assert_names(&report, character, "delete it");
        assert!(!rendered(&report).contains('\u{202E}'));
    }
}

#[test]
fn names_in_other_alphabets_are_left_alone() {
    assert_eq!(check("game а = 0  game a = 1  game Øst = а  proof ход : Øst -> a = [|]").status, Status::Valid);
    for text in ["proof p : 0 -> 0 = ход", "game игра = {0 | 1 ]", "game G = Øst", "import \"Søren/игра.cgp\""]
    {
        assert!(!rendered(&check(text)).contains("U+"), "{text}");
    }
}

#[test]
fn a_look_alike_in_a_rules_file_is_named() {
    for (rule, character, fix) in [
        ("r: f ; 𝜎ₖ·g ⇒ σₖ·(f ; g)", '𝜎', "`σ`"),
        ("id–right: f ; 1 ⇒ f", '–', "`-`"),
        ("r: f’ ; 1 ⇒ f’", '’', "`'`"),
        ("r: f ; 1 ⟹ f", '⟹', "`=>`"),
        ("r: ｆ ; 1 ⇒ f", 'ｆ', "`f`"),
        ("r: f ;\u{200B} 1 ⇒ f", '\u{200B}', "delete it"),
    ] {
        assert_names(&normalize_with("", |options| options.rules = Some(Input::text("t.rules", rule))), character, fix);
    }
}

#[test]
fn a_look_alike_on_the_command_line_is_named() {
    assert_eq!(run(&["canon", "\u{A0}−1\u{A0}", "--convention", "mise\u{300}re"], "").out, "-1\n");
    for (arguments, phrases) in [
        (&["canon", "–1"][..], ["U+2013", "`-`"]),
        (&["canon", "‘1’"], ["U+2018", "straight quotes"]),
        (&["canon", "1", "—proof"], ["U+2014", "write `--proof`"]),
        (&["canon", "1", "−−proof"], ["U+2212", "write `--proof`"]),
        (&["canon", "1\u{A0}--proof"], ["U+00A0", "plain space"]),
        (&["canon\u{A0}1"], ["U+00A0", "plain space"]),
        (&["canon", "1", "--timeout", "５"], ["U+FF15", "`5`"]),
        (&["check", "“a.cgp”"], ["U+201C", "`\"`"]),
        (&["tree", "-", "f’"], ["U+2019", "`'`"]),
    ] {
        let result = run(arguments, CLEAN);
        assert_ne!(result.code, 0);
        assert_says(&result.err, &phrases);
    }
}

#[test]
fn paths_may_hold_spaces_and_accents_in_either_form() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("mes e\u{301}tudes")).unwrap();
    std::fs::write(folder.path().join("mes e\u{301}tudes/jeu à deux.cgp"), "game  G = 1").unwrap();
    std::fs::write(folder.path().join("my game.cgp"), "").unwrap();
    let run = |arguments: &[&str], text: &str| finish(binary().current_dir(&folder).args(arguments), text.as_bytes());
    let (composed, decomposed) = ("mes études/jeu à deux.cgp", "mes e\u{301}tudes/jeu a\u{300} deux.cgp");
    let both = format!("import \"{composed}\"  import \"{decomposed}\"  proof p : 0 -> G = [|]");
    assert_eq!(run(&["check", "-"], &both).code, 0);
    assert_eq!(run(&["canon", "G", "--with", composed], "").out, "1\n");
    assert_eq!((run(&["fmt", decomposed], "").code, run(&["fmt", "--check", composed], "").code), (0, 0));
    assert_says(&run(&["check", "-"], "import \"my\u{A0}game.cgp\"").err, &["U+00A0", "plain space"]);
    assert_says(&run(&["check", "-"], "import \"my game.cgp \"").err, &["ends with a space"]);
    for command in ["check", "normalize"] {
        assert_says(&run(&[command, "my", "game.cgp"], "").err, &["in quotes: \"my game.cgp\""]);
    }
}
