//! One solved sheet gives the handout, the hints and the marks.

use super::Folder;

const SOLVED: &str = "\
# Week 3
game G = {0, 0 |}
proof flip : G -> G = [ σ₂·1, σ₁·1 | ]

# solution
proof secret : 1 -> 2 = [ σ₁·[ | ] | ]   # the hard part

# grade: 2 points, cut on 1
# hint: Go through 1.
# hint: First prove
#   1 -> 2.
# solution: most will forget
# the middle game
proof two : 0 -> 2 =   # grade: no library
  [ | ] ; secret   # through 1
  # and on to 2

# grade: normal form of flip ; flip, one rule a step
proof back : G -> G = 1
assert flip ; flip
  => [ σ₂·1 ; flip, σ₁·1 ; flip | ]
  => [ 1 ; σ₁·1, 1 ; σ₂·1 | ]
  => [ σ₁·1, σ₂·1 | ]

# reduction: swivel
# hint: Look the move up.
assert (σ₁·1 : 0 ~> G) ; flip => 1 ; σ₂·1 => σ₂·1
";

const HANDOUT: &str = "\
# Week 3
game G = {0, 0 |}
proof flip : G -> G = [ σ₂·1, σ₁·1 | ]


# grade: 2 points, cut on 1
# grade: no library
proof two : 0 -> 2 = ?

# grade: normal form of flip ; flip, one rule a step
proof back : G -> G = ?

# reduction: swivel
assert (σ₁·1 : 0 ~> G) ; flip
  => ?
  => σ₂·1


# The rest of this file is hints. `cgtproof hint` shows them one at a time, so you need not read on.

# hint for two: Go through 1.
# hint for two: First prove 1 -> 2.
# hint for swivel: Look the move up.
";

#[test]
fn the_handout_has_no_solution() {
    for text in [SOLVED.to_owned(), SOLVED.replace('\n', "\r\n"), HANDOUT.to_owned()] {
        let run = Folder::with(&[("solved.cgp", &text)]).run(&["grade", "solved.cgp", "--handout"]);
        assert_eq!((run.out.replace('\r', "").as_str(), &*run.err), (HANDOUT, ""));
    }
}

#[test]
fn either_file_marks_the_class_alike() {
    let folder = Folder::with(&[
        ("solved.cgp", SOLVED),
        ("handout.cgp", HANDOUT),
        ("a/hw.cgp", SOLVED),
        ("b/hw.cgp", HANDOUT),
        ("c/hw.cgp", "proof two : 0 -> 2 = [ | ] ; secret"),
        ("d/hw.cgp", "proof secret : 0 -> 1 = [ | ]  proof two : 0 -> 2 = secret ; [ σ₁·secret | ]"),
    ]);
    for sheet in ["solved.cgp", "handout.cgp"] {
        let expected = ["ok ok ok", "open open open", "wrong missing missing", "ok missing missing"];
        assert_eq!(folder.grades(&[sheet, "a", "b", "c", "d"]), expected, "{sheet}");
    }
}

#[test]
fn learn_and_hint_work_in_a_folder_of_sheets() {
    let folder = Folder::with(&[("week3.cgp", HANDOUT)]);
    let run = folder.run(&["learn"]);
    assert!(run.out.contains("week3.cgp  0/3  Week 3") && run.out.contains("Next is `two`"), "{}", run.out);
    assert_eq!(folder.path("").read_dir().unwrap().count(), 1);
    for command in [&["learn", "--hint", "two"][..], &["hint", "week3.cgp", "two"]] {
        let [first, second] = ["1", "2"].map(|level| folder.run(&[command, &["--level", level]].concat()).out);
        assert!(first.contains("Go through 1.") && !first.contains("First prove"), "{first}");
        assert!(second.contains("First prove 1 -> 2."), "{second}");
    }
    folder.write("week3.cgp", HANDOUT.replace("0 -> 2 = ?", "0 -> 2 = [ | ] ;<1> [ σ₁·[ | ] | ]"));
    assert!(folder.run(&["learn"]).out.contains("1/3"));
}

#[test]
fn a_solution_is_withheld_however_it_is_labelled() {
    let handout = |above: &str| {
        let text = format!(
            "{above}\nproof secret : 0 -> 1 = [ | ]\n# hints: Look.\nproof p : 0 -> 2 = [ | ]\nassert p = [ | ]"
        );
        Folder::with(&[("solved.cgp", &text)]).run(&["grade", "solved.cgp", "--handout"])
    };
    for comment in ["# solution for p", "# Solution - helper", "# Solution.", "# solution (hidden)", "# solutions"] {
        let run = handout(comment);
        assert!(run.out.starts_with("# grade: 1 point\nproof p : 0 -> 2 = ?\n"), "{comment}: {}", run.out);
        assert!(run.err.contains("line 3 of the handout asserts something of `p`"), "{}", run.err);
    }
    for comment in ["# Solutions must be short.", "# Solutions\n"] {
        assert!(handout(comment).out.contains("secret"), "{comment}");
    }
    assert_eq!(handout("# solution\nassume a : 1 -> 0").code, 1);
}

#[test]
fn answers_may_import_their_own_copy_of_the_handout() {
    let answers = "import \"week3.cgp\"\nproof two : 0 -> 2 = [ | ] ;<1> [ σ₁·[ | ] | ]";
    let folder = Folder::with(&[
        ("t/solved.cgp", SOLVED),
        ("class/ann/week3.cgp", HANDOUT),
        ("class/ann/mine.cgp", answers),
        ("class/bob/mine.cgp", &SOLVED.replace('|', "¦")),
    ]);
    assert_eq!(folder.grades(&["t/solved.cgp", "--class", "class"])[0], "ok missing missing");
    let table = folder.run(&["grade", "t/solved.cgp", "--class", "class"]).out;
    assert!(table.contains("bob: 2 answers have syntax errors"), "{table}");
    assert!(folder.run(&["hint", "class/ann/week3.cgp", "swivel"]).out.contains("Look the move up."));
}
