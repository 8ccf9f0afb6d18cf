use cgtproof::editor::Spelling;
use cgtproof::{Engine, Input, NormalizeOptions, Status};

use super::every_file;
use crate::support::{normalize_with, read};

const SPELLINGS: [Spelling; 3] = [Spelling::AsWritten, Spelling::Ascii, Spelling::Unicode];

/// `None` for a text with a syntax error.
#[track_caller]
pub fn attempt(text: &str, spelling: Spelling) -> Option<String> {
    let finding = Engine::new().format(&Input::text("test.cgp", text), spelling);
    assert_ne!(finding.status, Status::Error, "the formatter refuses its own result for\n{text}");
    finding.result.map(|formatted| formatted.text)
}

#[track_caller]
fn formatted(text: &str) -> String {
    attempt(text, Spelling::AsWritten).expect(text)
}

fn without_space(text: &str) -> String {
    text.split_whitespace().collect()
}

/// Numbers, families and theorems are printed as they stand, so their layout is the file's.
fn comparable(output: Option<String>) -> Option<String> {
    let is_copied = |line: &str| ["number", "family", "theorem"].iter().any(|word| line.starts_with(word));
    output.map(|output| if output.lines().any(is_copied) { without_space(&output) } else { output })
}

#[test]
fn every_file_keeps_its_tokens_and_its_normal_forms() {
    let mut compared = 0;
    for path in every_file() {
        let text = read(&path);
        let meaning = |text: &str| {
            // A theorem would otherwise keep its spelling.
            let mut options = NormalizeOptions::default();
            options.ascii = true;
            let report = Engine::new().normalize(&Input::text(&path, text), &options);
            let verdicts: Vec<_> = report.verdicts.iter().map(|verdict| verdict.status).collect();
            (report.status, verdicts, comparable(report.output))
        };
        let Some(plain) = attempt(&text, Spelling::AsWritten) else { continue };
        assert_eq!(without_space(&plain), without_space(&text));
        let expected = meaning(&text);
        for spelling in SPELLINGS {
            let once = attempt(&text, spelling).unwrap();
            assert_eq!(attempt(&once, spelling).unwrap(), once);
            assert_eq!(meaning(&once), expected, "{}:\n{once}", path.display());
        }
        compared += 1;
    }
    assert!(compared > 80, "{compared}");
}

/// The same tokens and comments with other white space between them, and some more comments.
fn relaid(text: &str, random: &mut fastrand::Rng) -> String {
    let gaps: &[&str] = match random.u8(..3) {
        0 => &[" "],
        1 => &[" ", " ", " ", " ", " ", " ", "   ", "\t", "\n"],
        _ => &[" ", "\u{a0}", "\n", "\n\n\n   ", " # σ₁ -> \"\n", "\n// [\n"],
    };
    let mut result = String::new();
    for line in text.lines() {
        let end = line.find(['#', '"']).into_iter().chain(line.find("//")).min().unwrap_or(line.len());
        for character in line[..end].chars() {
            let is_loose = character == ' ' || matches!(character, ',' | ';' | '(' | '·') && random.bool();
            result.extend((character != ' ').then_some(character));
            result.extend(is_loose.then(|| gaps[random.usize(..gaps.len())]));
        }
        result += &line[end..];
        result += if end < line.len() { "\n" } else { gaps[random.usize(..gaps.len())] };
    }
    result
}

#[test]
fn random_layouts_keep_their_meaning() {
    let (mut random, mut compared) = (fastrand::Rng::with_seed(9), 0);
    for path in every_file() {
        let normal = |text: &str| Engine::new().normalize(&Input::text(&path, text), &NormalizeOptions::default());
        for round in 0..12 {
            let (text, spelling) = (relaid(&read(&path), &mut random), SPELLINGS[round % 3]);
            let Some(once) = attempt(&text, spelling) else { continue };
            assert_eq!(attempt(&once, spelling).unwrap(), once);
            assert!(spelling != Spelling::AsWritten || without_space(&once) == without_space(&text));
            if round == 0 {
                let (before, after) = (normal(&text), normal(&once));
                assert_eq!(before.status, after.status, "{text}");
                assert_eq!(comparable(before.output), comparable(after.output), "{text}");
            }
            compared += 1;
        }
    }
    assert!(compared > 900, "{compared}");
}

#[test]
fn what_normalize_prints_is_formatted_already() {
    let text = "proof p : 0 -> nim(3, 3) = auto proof q : 0 -> domineering(3, 4) + 2 = auto";
    for expand in [false, true] {
        let printed = normalize_with(text, |options| options.expand = expand).output.unwrap();
        assert_eq!(formatted(&printed), printed);
    }
}

#[test]
fn spacing_follows_the_language() {
    for (written, expected) in [
        ("game g={ 1,-1|| *|.}+-{|}- - 2", "game g = {1, -1 || * | .} +- {|} - -2"),
        ("game g=μ X . { X|nu Y.{Y|} } ⁺&x {x|}", "game g = μX.{X | nu Y.{Y |}}⁺ & x{x |}"),
        ("game F ( x,y, )=2Tiny ( x )±± y", "game F(x, y,) = 2Tiny(x) ± ±y"),
        ("game g=σ_ {1}", "game g = σ_ {1}"),
        ("proof p < a,L.. > ( d:a->a ):a~>a=σ < a > · - d", "proof p<a, L..>(d : a -> a) : a ~> a = σ<a>·-d"),
        ("assert f; <0>(g);<1>-h+-k!=[<0>=>?,_=>[]|∅]", "assert f ;<0> (g) ;<1> -h +- k != [ <0> => ?, _ => [] | ∅ ]"),
        ("atom a,b rec  game g={g|}import\"x\"", "atom a, b\nrec game g = {g |}\nimport \"x\""),
        ("\n\n  # a\n\n\n\n game g=0# b  \n\n", "# a\n\ngame g = 0  # b"),
    ] {
        assert_eq!(formatted(written), format!("{expected}\n"));
    }
    assert_eq!(formatted(" \n"), "");
}

#[test]
fn line_breaks_and_columns_are_kept() {
    let text = "\
proof f      : 0 -> 1/2 = [ | σ₁·1 ]  # one
proof longer : 0 -> 1   = f ; g       # two

proof block : 0 -> nim(2, 2) = [
  | <nim(2)> => σ<0>·1,
    # the rest
    _        => σ<nim(1, 1)>·two_tokens
]
proof hanging<a>(d : a -> a)
    : {a, a | a} -> {a, a | a} =
  [ σ₁·d,
    σ₂·d
  | π₁·d ]
";
    let flush: String = text.lines().map(|line| line.trim_start().replace("     ", "  ") + "\n").collect();
    assert_eq!(formatted(&flush), text);
}

#[test]
fn long_lines_are_broken_at_the_outermost_place() {
    let replies = ["σ₁·[ a, b | c ]"; 7].join(", ");
    let lines = formatted(&format!("proof p : 0 -> 0 = [ {replies} | x ]"));
    let (five, two) = (["σ₁·[ a, b | c ]"; 5].join(", "), ["σ₁·[ a, b | c ]"; 2].join(", "));
    assert_eq!(lines, format!("proof p : 0 -> 0 =\n  [ {five},\n    {two} | x ]\n"));
}

#[test]
fn spellings_leave_names_strings_and_comments_alone() {
    let rest = "import \"σ₁→v^.cgp\"  # σ₁·f -> ↑ ^\n";
    let mixed = "assert σ_{12}⋅pi2.σ⟨⇑∗₂ − ±v3⟩∙vσ₁ ≠ ([ _ => ?é ] : νX.{X | ∅} ⧏ 5over + ↓[2])\n".to_owned();
    let respelled = |spelling| attempt(&(mixed.clone() + rest), spelling).unwrap();
    let ascii = "assert sigma12.pi2.sigma<^^*2 - +-v3>.vσ₁ != ([ _ => ?é ] : nu X.{X | .} ~> 5over + v[2])\n";
    let unicode = "assert σ₁₂·π₂·σ⟨⇑∗₂ − ±↓3⟩·vσ₁ ≠ ([ _ ⇒ ?é ] : νX.{X | ∅} ⇸ 5over + ↓[2])\n";
    assert_eq!(respelled(Spelling::Ascii), ascii.to_owned() + rest);
    assert_eq!(respelled(Spelling::Unicode), unicode.to_owned() + rest);
}

#[test]
fn deep_terms_take_linear_space() {
    const DEPTH: usize = 100_000;
    for [open, close] in [["[|σ₁·", "]"], ["(\n", "\n)"]] {
        let text = format!("assert {}1{} = 1", open.repeat(DEPTH), close.repeat(DEPTH));
        let result = formatted(&text);
        assert!(result.len() < 100 * DEPTH, "{}", result.len());
        assert!(result.lines().all(|line| line.chars().count() <= 100));
    }
}

#[test]
fn a_comment_after_a_link_is_not_aligned_as_its_term() {
    let text = formatted("assert [] # a\n=> [] => [] # b\n= # c\n1");
    assert!(text.contains("=  # c\n"), "{text}");
}
