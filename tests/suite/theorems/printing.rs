//! Printed files hold the numbers, families and theorems that they need, and read back.

use cgtproof::{Engine, Input, NormalizeOptions};

use crate::support::{accepts, files_in, fixed_point, normal, normalize_with, read};

const INT: &str = "family Int(n : nat) = { Int(n - 1) if n > 0 | }\n";
const TAKE: &str = "family Take(n : nat) = { Take(n - k) for k in [1, 2] if k <= n }\n";

fn only(text: &str, name: &str) -> String {
    let printed = normalize_with(text, |options| options.only = vec![name.to_owned()]).output.unwrap();
    accepts(&printed);
    printed
}

fn names_of(keyword: &str, text: &str) -> Vec<String> {
    let rests = text.lines().filter_map(|line| line.strip_prefix(keyword)?.strip_prefix(' '));
    rests.map(|rest| rest.split(['<', '(', ' ']).next().unwrap().to_owned()).collect()
}

#[test]
fn statements_keep_their_layout_and_lose_their_comments() {
    let text = "number K(n) = [0,  1][n mod 2]\r\nfamily F(n : nat) =   # heaps\r\n\r\n    { F(k) for k < K(n) if k < n }\r\n\
                theorem same<n : nat> : F(n) → F(n) := 1";
    let printed = "number K(n) = [0,  1][n mod 2]\n\nfamily F(n : nat) =\n    { F(k) for k < K(n) if k < n }\n\n\
                   theorem same<n : nat> : F(n) → F(n) := 1\n";
    assert_eq!(normal(text), printed);
}

#[test]
fn ascii_respells_products_and_arrows() {
    let text = "family F(n : nat) = { ↑ if 2·3 ≤ n × 2 | }\ntheorem t<n : nat> if n ≥ 3 : ↑ ⇸ F(n) := σ⟨↑⟩·1";
    let printed = fixed_point(normalize_with(text, |options| options.ascii = true));
    assert!(printed.is_ascii() && printed.contains("2*3 <= n * 2") && printed.contains("sigma<^>.1"), "{printed}");
}

#[test]
fn every_style_of_the_library_reads_back() {
    for path in files_in("library", "cgp").iter().filter(|path| read(path).contains("\ntheorem ")) {
        let styled =
            |options: &mut NormalizeOptions| (options.ascii, options.by_form, options.expand) = (true, true, true);
        let printed = normalize_with(&read(path), styled).output.unwrap();
        assert!(printed.is_ascii() && !printed.contains("import"), "{printed}");
        assert_eq!(normalize_with(&printed, styled).output, Some(printed));
    }
}

#[test]
fn a_use_is_unrolled_and_needs_only_the_families_in_its_claim() {
    let printed = normal("import \"std/nim\"\nproof p : Nim(1) + Nim(2) -> Nim(3) := bouton<1, 2>");
    assert_eq!((names_of("family", &printed), names_of("theorem", &printed)), (vec!["Nim".to_owned()], vec![]));
}

#[test]
fn a_theorem_brings_what_it_names_and_no_more() {
    let text = format!(
        "import \"std\"\n{INT}{TAKE}game Top = {{0 | 0}}\ngame Other = 5\nproof start : 0 ~> Top = σ₁·1 ; 1\n\
         proof spare : 0 -> 0 = 1\ntheorem below<n : nat> : 0 ~> Top + Int(n) := cross_sum(start, above<n>)\n\
         theorem above<n : nat> : 0 -> Int(n) := [ | ]\ntheorem unused<n : nat> : Take(n) -> Take(n) := 1"
    );
    let printed = only(&text, "below");
    let names = ["family", "game", "proof", "theorem"].map(|keyword| names_of(keyword, &printed).join(" "));
    assert_eq!(names, ["Int", "Top", "cross_sum start", "above below"], "{printed}");
    assert_eq!(names_of("theorem", &normal(&text)).len(), 3);
}

#[test]
fn the_librarys_names_give_way_to_the_users() {
    let printed = normal(
        "import \"std/integers\"\ngame Int = *\nproof int_add : Int -> Int = 1\nproof self_difference : 0 -> 0 = 1\n\
         theorem t<n : nat> : 3 - 1 = 2 := int_subtract<3, 1>",
    );
    assert!(printed.contains("game Int = *") && printed.contains("family Int1(n : nat) = { Int1(n - 1)"), "{printed}");
    assert_eq!(names_of("theorem", &printed), ["int_add1", "int_subtract", "t"]);
    assert_eq!(names_of("proof", &printed), ["self_difference1", "int_add", "self_difference"]);
}

#[test]
fn a_game_that_is_printed_earlier_captures_no_key() {
    let printed =
        normal("theorem copy<G> : G -> G := [ <x> => σ<x>·copy<x> | <y> => π<y>·copy<y> ]\ngame x = 1\ngame G = 2");
    assert!(printed.contains("theorem copy<G> : G -> G := [ <x1> => σ<x1>·copy<x1> | <y> =>"), "{printed}");
}

#[test]
fn a_definition_hides_nothing_that_is_built_in() {
    normal("family F(n : nat) = { F(k) for k < min(n, 2) }\ngame min = 1\nproof p : F(1) -> * = auto");
    normal("theorem t<n : nat> : nim(2) -> *2 := 1\ngame nim = 1");
    normal("proof swap : 0 -> 0 = 1\nimport \"std/group\"\ntheorem t<G, H> : G + H -> H + G := commutative<G, H>");
    normal("theorem swap<G> : G -> G := 1\nimport \"std/group\"\nproof p<a, b> : a + b -> b + a = commutative<a, b>");
}

#[test]
fn a_lemmas_variable_hides_no_family() {
    let text = format!(
        "{TAKE}game Heap = Take(4)\nproof p<Take> : {{Take | 0}} -> {{Take | 0}} + Heap - Heap = id + unit<Heap>"
    );
    let printed = normalize_with(&text, |options| options.by_form = true).output.unwrap();
    accepts(&printed);
}

#[test]
fn a_game_that_is_written_by_value_brings_its_families() {
    let text = format!("{TAKE}game Next(n) = Take(n + 1) + kayles(1)\nproof p : Next(3) -> 0 = auto");
    assert_eq!(names_of("family", &only(&text, "p")), ["Take"]);
}

#[test]
fn a_family_keeps_a_game_that_could_not_be_printed_otherwise() {
    let printed =
        normal("game Row(n) = kayles(n)\nfamily F(n : nat) = { Row(2) if n > 0 | }\nproof p : 0 ~> F(1) + 1 = auto");
    assert!(printed.starts_with("game Row(n) = kayles(n)\n"), "{printed}");
}

#[test]
fn an_imported_file_does_not_see_the_names_beside_it() {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in [
        ("games.cgp", "game x = 1"),
        ("copy.cgp", "theorem copy<G> : G -> G := [ <x> => σ<x>·copy<x> | <y> => π<y>·copy<y> ]"),
        ("main.cgp", "import \"games.cgp\"\nimport \"copy.cgp\"\nproof p : x -> x = copy<x>"),
    ] {
        std::fs::write(folder.path().join(name), text).unwrap();
    }
    fixed_point(Engine::new().normalize(&Input::path(folder.path().join("main.cgp")), &NormalizeOptions::default()));
}
