//! The library's families against known values, and its theorems at small arguments.

use cgtproof::{AnswerOptions, Convention, Engine, Input, LIBRARY, Question, Status};

use crate::support::{accepts, normal, project, read, rejects};

fn ask(question: Question) -> String {
    let answer = Engine::new().with("std/families").answer(question, &AnswerOptions::default());
    answer.result.unwrap_or_else(|| panic!("{question:?}: {}", answer.diagnostics[0]))
}

#[test]
fn the_families_of_values_are_the_canonical_forms() {
    let forms = [
        ("Int(3)", "3"),
        ("Half(0)", "1"),
        ("Half(3)", "1/8"),
        ("Nim(5)", "*5"),
        ("Up(0)", "0"),
        ("Up(1)", "^"),
        ("Up(4)", "^4"),
        ("UpStar(0)", "*"),
        ("UpStar(1)", "^*"),
        ("UpStar(4)", "^4*"),
    ];
    // The identity needs the same form on both sides.
    for (member, literal) in forms {
        accepts(&format!("import \"std/families\"\nproof same : {member} -> {literal} = 1"));
    }
}

#[test]
fn ordinal_sums_are_the_values_of_hackenbush_stalks() {
    for (stalk, value) in [("Colon(1, -1)", "1/2"), ("Colon(1, Colon(-1, 1))", "3/4"), ("Colon(*, 1)", "^*")] {
        assert_eq!(ask(Question::Canon(stalk)), value);
    }
}

#[test]
fn wythoffs_game_is_lost_at_the_multiples_of_the_golden_ratio() {
    let pairs = (0..=13).flat_map(|b| (0..=b).map(move |a| (a, b)));
    let lost: Vec<_> = pairs.filter(|(a, b)| ask(Question::Outcome(&format!("Wythoff({a}, {b})"))) == "P").collect();
    assert_eq!(lost, [(0, 0), (1, 2), (3, 5), (4, 7), (6, 10), (8, 13)]);
}

#[test]
fn grundys_game_has_its_published_values() {
    let values: Vec<_> = (0..=20).map(|n| ask(Question::Grundy(&format!("Grundy({n})")))).collect();
    assert_eq!(values.concat(), "000102102102132132430");
}

#[test]
fn cutcake_halves_both_sides_until_one_is_a_strip() {
    for (rows, columns) in (1..=9).flat_map(|rows| (1..=9).map(move |columns| (rows, columns))) {
        let halvings = i32::min(rows, columns).ilog2();
        let value = (columns >> halvings) - (rows >> halvings);
        assert_eq!(ask(Question::Canon(&format!("Cutcake({rows}, {columns})"))), value.to_string());
    }
}

#[test]
fn chomp_is_lost_where_the_lower_row_is_one_longer() {
    for (a, b) in (1..=6).flat_map(|a| (0..=a).map(move |b| (a, b))) {
        assert_eq!(ask(Question::Outcome(&format!("Chomp({a}, {b})"))), if a == b + 1 { "P" } else { "N" });
    }
}

#[test]
fn the_theorems_apply_to_the_literals() {
    for (module, claim, term) in [
        ("integers", "2 < 5", "int_less<2, 5>"),
        ("integers", "5 - 2 = 3", "int_subtract<5, 2>"),
        ("halves", "1/8 + 1/8 = 1/4", "half_double<2>"),
        ("halves", "1/8 < 1/2", "half_less<3, 1>"),
        ("nim", "*1 + *2 + *7 = *4", "nim_three<1, 2, 7>"),
        ("nim", "*2 || *3", "nim_differ<2, 3>"),
        ("ups", "^^ + ^3 = ^5", "up_add<2, 3>"),
        ("ups", "^^ + * = ^^*", "up_add_star<2>"),
        ("ups", "^ < ^3", "up_less<1, 3>"),
        ("ups", "^3 -> 1/4", "up_infinitesimal<3, 2>"),
        ("ordinal", "Colon(^, * + *) = Colon(^, 0)", "colon_principle<^, * + *, 0>(auto)"),
        ("ordinal", "Colon(*2, *3) = *5", "colon_nim<2, 3>"),
        ("chomp", "Chomp(4, 3) = 0", "chomp_second_wins<4, 3>"),
    ] {
        normal(&format!("import \"std/{module}\"\nproof p : {claim} := {term}"));
    }
}

#[test]
fn std_and_the_families_can_be_imported_under_every_convention() {
    let text = "import \"std\"\nimport \"std/families\"\nproof p : Nim(2) -> Nim(2) = reflexive";
    for convention in [Convention::Normal, Convention::Misere, Convention::DeadEnding, Convention::Dicot] {
        let report = Engine::new().convention(convention).check(&Input::text("test.cgp", text));
        assert_eq!(report.status, Status::Valid, "{convention}");
    }
}

#[test]
fn an_unknown_name_is_traced_to_its_module() {
    assert!(rejects("proof p : Wythoff(1, 2) -> 0 = auto", "E0101").contains("import \"std/families\""));
    assert!(rejects("proof p : * + *2 -> *3 = bouton<1, 2>", "E0101").contains("import \"std/nim\""));
    assert!(!rejects("proof p : bouton -> 0 = auto", "E0101").contains("import"));
}

#[test]
fn the_manual_lists_every_family_and_theorem() {
    let page = read(project("docs/library.md"));
    let lines = LIBRARY.iter().flat_map(|(_, text)| text.lines());
    for rest in lines.filter_map(|line| line.strip_prefix("family ").or(line.strip_prefix("theorem "))) {
        let name = rest.split(['<', '(']).next().unwrap();
        assert!(["`", "<", "("].iter().any(|next| page.contains(&format!("`{name}{next}"))), "{name}");
    }
}
