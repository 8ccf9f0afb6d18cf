use super::{Folder, marks};

const SHEET: &str = "proof a : 0 -> ^ = ?\nproof b : 0 -> 1 = ?";
const SOLVED: &str = "proof a : 0 -> ^ = [ | σ₁·1 ]\nproof b : 0 -> 1 = [|]";

#[test]
fn one_broken_answer_leaves_the_others() {
    marks(
        SHEET,
        &[
            ("proof a : 0 -> ^ = [ | σ₁·\nproof b : 0 -> 1 = [|]", "wrong ok"),
            ("proof a : 0 -> ^ = [ | σ₂·1 ]\nproof b : 0 -> 1 = [|]", "wrong ok"),
            (&format!("Dear teacher,\ngame G = 1/3\nassert 1 = 2\n{SOLVED}"), "ok ok"),
            ("", "missing missing"),
        ],
    );
}

#[test]
fn an_endless_answer_costs_only_itself() {
    let sheet = "proof a : 0 -> ^ = ?  # grade: allow auto\nproof b : 0 -> nim(3, 5, 6) = ?  # grade: allow auto";
    let answer = |a: &str| format!("proof a : 0 -> ^ = {a}\nproof b : 0 -> nim(3, 5, 6) = auto");
    let endless = answer("auto ;<canonical(domineering(9, 9))> auto");
    let folder = Folder::with(&[("t/sheet.cgp", sheet), ("endless.cgp", &endless), ("good.cgp", &answer("auto"))]);
    for limit in [["--max-search", "20000"], ["--timeout", "2"]] {
        let grades = folder.grades(&[&["t/sheet.cgp", "endless.cgp", "good.cgp"], &limit[..]].concat());
        assert_eq!(grades, ["limit ok", "ok ok"]);
    }
}

#[test]
fn memory_that_one_answer_took_is_not_charged_to_the_next() {
    let doubling: String = (1..40).map(|n| format!("game G{n} = G{0} + G{0}\n", n - 1)).collect();
    let folder = Folder::with(&[
        ("t/sheet.cgp", "proof a : 0 -> ^ = ?"),
        ("hog.cgp", &format!("game G0 = *\n{doubling}proof a : 0 -> ^ = 1 ;<G39> 1")),
        ("long.cgp", &format!("proof a : 0 -> ^ = [ | σ₁·1 ]{}", " ; 1".repeat(5000))),
    ]);
    let grades = folder.grades(&["t/sheet.cgp", "hog.cgp", "long.cgp", "--max-memory", "60M", "--timeout", "100"]);
    assert_eq!(grades, ["limit", "ok"]);
}

#[test]
fn an_unreadable_submission_gets_a_row() {
    let folder = Folder::with(&[
        ("t/sheet.cgp", SHEET),
        ("huge.cgp", &" ".repeat(5 << 20)),
        ("imports.cgp", &"import \"x.cgp\"\n".repeat(1000)),
        ("empty/notes.txt", ""),
        ("two/x.cgp", SOLVED),
        ("two/y.cgp", SOLVED),
        ("one/answers.cgp", SOLVED),
        ("one/._answers.cgp", "\0"),
    ]);
    folder.write("binary.cgp", b"\x89PNG\0");
    let grades = folder.grades(&["t/sheet.cgp", "huge.cgp", "imports.cgp", "binary.cgp", "empty", "two", "one"]);
    assert_eq!(grades[..5], ["unreadable unreadable"; 5]);
    assert_eq!(grades[5], "ok ok");
    let run = folder.run(&["grade", "t/sheet.cgp", "lost.cgp", "one"]);
    assert!(run.code == 2 && run.out.contains("there is no such file") && run.out.contains("2/2"), "{}", run.out);
}

#[test]
fn a_reason_has_its_line_and_file() {
    let folder = Folder::with(&[
        ("t/sheet.cgp", SHEET),
        ("s/sheet.cgp", "import \"h.cgp\"\ngame G =\n 0\n\nproof a : 0 -> ^ =\n [ | σ₂·1 ]\nproof b : 0 -> 1 = h"),
        ("s/h.cgp", "\n\nproof h : 0 -> 1 = ?"),
    ]);
    let out = folder.run(&["grade", "t/sheet.cgp", "s"]).out;
    assert!(out.contains("a: line 6: ") && out.contains("[E0206]") && out.contains("b: line 3 of h.cgp: "), "{out}");
}

#[cfg(unix)]
#[test]
fn no_cell_is_a_formula_or_moves_the_cursor() {
    let names = ["=1+1.cgp", "@x.cgp", "+1.cgp", "-1.cgp", "\t=2.cgp", "a;=3,\"b\n.cgp", "\u{1B}[2J.cgp"];
    let folder = Folder::with(&[("t/sheet.cgp", SHEET)]);
    names.iter().for_each(|name| folder.write(name, "import \";=SUM(1)\u{1B}\""));
    let out = folder.run(&[&["grade", "--format", "csv", "--", "t/sheet.cgp"], &names[..]].concat()).out;
    let rows: Vec<_> = csv::Reader::from_reader(out.as_bytes()).into_records().map(Result::unwrap).collect();
    assert_eq!((rows.len(), &rows[0][0], &rows[0][1]), (names.len(), "'=1+1.cgp", "0"));
    for part in rows.iter().flatten().flat_map(|cell| cell.split(';')) {
        assert!(!part.trim_start().starts_with(['=', '+', '-', '@']) && !part.contains(char::is_control), "{part}");
    }
}

#[test]
fn a_faulty_sheet_is_refused() {
    for (sheet, code, phrase) in [
        (SOLVED, 1, "there are no exercises"),
        ("# solution\nproof p : 0 -> 1 = [ | ]", 1, "a `# solution` comment but no exercises"),
        ("proof p : 0 -> G = ?", 1, "E0101"),
        ("\n# grade: cutfre\nproof p : 0 -> 1 = ?", 1, "line 2: `cutfre` is not a demand"),
        ("# grade: cut-free\ngame G = 1\nproof p : 0 -> G = ?", 1, "must stand above a proof"),
        ("proof p : 0 -> 1 = ?\n# grade: cut-free", 1, "must stand above a proof"),
        ("# grade: normal form of 1\nproof p : 0 -> 1 = ?", 1, "E0202"),
        ("# grade: normal form of 1 game G = 0\nproof p : 0 -> 0 = ?", 1, "not one term"),
        ("proof q : 0 -> 1 = ?\n# grade: normal form of q\nproof p : 0 -> 1 = ?", 1, "W0501"),
        ("# grade: differs from 1\n# grade: differs from 1\nproof p : 0 -> 0 = ?", 1, "only one term"),
        ("# grade: differs from f\nproof p(f : 0 -> 1) : 0 -> 1 = ?", 1, "more than moves"),
        ("import \"lost.cgp\"\nproof p : 0 -> 1 = ?", 2, "E0001"),
    ] {
        let run = Folder::with(&[("sheet.cgp", sheet), ("s.cgp", SOLVED)]).run(&["grade", "sheet.cgp", "s.cgp"]);
        assert!(run.code == code && run.err.contains(phrase) && run.out.is_empty(), "{sheet}\n{}", run.err);
    }
}

#[test]
fn demands_are_read_after_a_board_and_with_any_line_ending() {
    marks(
        "proof p : 0 -> domineering(\".#|.#\") = ?  // grade: allow auto, cut-free\r\nproof q : 0 -> 1 = ?\r\n",
        &[
            ("proof p : 0 -> 1 = auto  proof q : 0 -> 1 = auto", "ok auto"),
            ("proof p : 0 -> 1 = auto ; 1", "cut missing"),
        ],
    );
}

#[test]
fn with_brings_definitions_to_both_sides() {
    let folder = Folder::with(&[
        ("games.cgp", "game G = ^"),
        ("t/sheet.cgp", "proof p : 0 -> G = ?"),
        ("s/sheet.cgp", "proof p : 0 -> G = [ | σ₁·1 ]"),
    ]);
    assert_eq!(folder.grades(&["t/sheet.cgp", "s", "--with", "games.cgp", "--with", "std"]), ["ok"]);
}

#[test]
fn a_class_of_two_hundred_keeps_its_order() {
    let folder = Folder::with(&[("t/sheet.cgp", SHEET)]);
    let names: Vec<String> = (0..200).map(|number| format!("class/{number}.cgp")).collect();
    names.iter().enumerate().for_each(|(number, name)| folder.write(name, [SOLVED, SHEET][number % 2]));
    let arguments: Vec<&str> = ["t/sheet.cgp"].into_iter().chain(names.iter().map(String::as_str)).collect();
    assert_eq!(folder.grades(&arguments), ["ok ok", "open open"].repeat(100));
}
