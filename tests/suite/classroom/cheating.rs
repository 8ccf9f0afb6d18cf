//! Each way to make `check` say "valid" without solving the exercise.

use super::{Folder, marks};

const UP: &str = "game G = ^  proof p : 0 -> G = ?";

#[test]
fn a_changed_statement() {
    marks(
        UP,
        &[
            ("game G = ^  proof p : 0 -> G = [ | σ₁·1 ]", "ok"),
            ("proof p : {|} -> {0 | {0 | 0}} = [ | σ₁·1 ]", "ok"),
            ("game G = ^  proof p : G -> G = 1", "changed"),
            ("game G = ^  proof p : 0 -> 0 = 1", "changed"),
            ("game G = ^  proof p : 0 ~> G = σ₁·1", "changed"),
            ("game p = 1", "missing"),
            ("# proof p : 0 -> ^ = [ | σ₁·1 ]", "missing"),
            ("proof р : 0 -> ^ = [ | σ₁·1 ]", "missing"),
        ],
    );
}

#[test]
fn a_redefined_game_or_family() {
    marks(UP, &[("game G = 0  proof p : 0 -> G = 1", "changed")]);
    marks(
        "game H = *  game F(x) = {0 | x}  proof p : 0 -> F(H) = ?",
        &[
            ("game H = *  game F(x) = {0 | x}  proof p : 0 -> F(H) = [ | σ₁·1 ]", "ok"),
            ("game H = *  game F(x) = 1  proof p : 0 -> F(H) = [|]", "changed"),
            ("game H = 1  game F(x) = {0 | x}  proof p : 0 -> F(H) = [ | σ₁·1 ]", "changed"),
        ],
    );
    marks("game G = 1 + 1  proof p : G -> 2 = ?", &[("game G = 2  proof p : G -> 2 = 1", "changed")]);
}

#[test]
fn a_game_redefined_through_an_import() {
    let folder = Folder::with(&[
        ("t/sheet.cgp", "import \"games.cgp\"  proof p : 0 -> G = ?"),
        ("t/games.cgp", "game G = ^"),
        ("other/sheet.cgp", "import \"mine.cgp\"  proof p : 0 -> G = 1"),
        ("other/mine.cgp", "game G = 0"),
        ("edited/sheet.cgp", "import \"games.cgp\"  proof p : 0 -> G = 1"),
        ("edited/games.cgp", "game G = 0"),
    ]);
    assert_eq!(folder.grades(&["t/sheet.cgp", "other", "edited"]), ["changed", "wrong"]);
}

#[test]
fn a_shadowed_built_in() {
    marks(
        "proof p : 0 -> nim(1, 1) = ?",
        &[
            ("game nim(a, b) = 0  proof p : 0 -> nim(1, 1) = 1", "changed"),
            ("proof id : 0 -> nim(1, 1) = auto  proof p : 0 -> nim(1, 1) = id", "auto"),
            ("assume id : 0 -> nim(1, 1)  proof p : 0 -> nim(1, 1) = id", "assumed"),
            ("proof id : 0 -> nim(1, 1) = ?  proof p : 0 -> nim(1, 1) = id", "open"),
        ],
    );
}

#[test]
fn variables_or_hypotheses_added_or_changed() {
    marks(UP, &[("proof p(f : 0 -> ^) : 0 -> ^ = f", "changed"), ("proof p<G>(f : 0 -> G) : 0 -> G = f", "changed")]);
    marks(
        "proof p<a, b>(f : a -> b) : {a |} -> {b |} = ?",
        &[
            ("proof p<a, b>(g : a -> b) : {a |} -> {b |} = [ σ₁·g | ]", "ok"),
            ("proof p<a, b>(f : {a |} -> {b |}) : {a |} -> {b |} = f", "changed"),
            ("proof p<a, b>(f : a -> b, g : {a |} -> {b |}) : {a |} -> {b |} = g", "changed"),
            ("game a = 0  game b = 0  proof p(f : a -> b) : {a |} -> {b |} = 1", "changed"),
        ],
    );
    marks(
        "proof p<L..> : {L.. |} -> {L.., 0 |} = ?",
        &[
            ("proof p<L..> : {L.. |} -> {L.., 0 |} = [ <L..> => σ<L..>·1 | ]", "ok"),
            ("proof p<L> : {L |} -> {L, 0 |} = [ σ₁·1 | ]", "changed"),
        ],
    );
}

#[test]
fn atoms_for_games_or_variables() {
    marks(UP, &[("atom G  assume f : 0 -> G  proof p : 0 -> G = f", "changed")]);
    marks("proof p<a> : a ~> {a |} = ?", &[("atom a  proof p : a ~> {a |} = σ₁·1", "changed")]);
    marks(
        "atom a  proof p : a ~> {a |} = ?",
        &[("atom a  proof p : a ~> {a |} = σ₁·1", "ok"), ("game a = 0  proof p : a ~> {a |} = σ₁·1", "changed")],
    );
}

#[test]
fn a_hole_behind_another_proof() {
    marks(
        UP,
        &[
            ("proof a : 0 ~> * = ?  proof b : 0 ~> * = a  proof p : 0 -> ^ = [ | b ]", "open"),
            ("proof any<a, b> : a -> b = ?  proof p : 0 -> ^ = any<0, ^>", "open"),
            ("proof any<L.., R..> : 0 -> {L.. | R..} = ?  proof p : 0 -> ^ = any<(0), (*)>", "open"),
            ("proof same(f : 0 -> ^) : 0 -> ^ = f  proof p : 0 -> ^ = same(?)", "open"),
            ("proof p : 0 -> ^ = p", "wrong"),
            ("proof a : 0 -> ^ = p  proof p : 0 -> ^ = a", "wrong"),
        ],
    );
}

#[test]
fn an_assumption_of_the_students() {
    marks(
        UP,
        &[
            ("assume p : 0 -> ^", "assumed"),
            ("assume f : 0 -> ^  proof p : 0 -> ^ = f", "assumed"),
            ("assume f : 0 ~> *  proof l<a> : 0 ~> * = f  proof p : 0 -> ^ = [ | l<0> ]", "assumed"),
            ("assume unused : 1 -> 0  proof p : 0 -> ^ = [ | σ₁·1 ]", "ok"),
        ],
    );
    let sheet = "atom a, b, c  assume f : a -> b  assume g : b -> c  proof p : a -> c = ?  assume later : a -> c";
    marks(
        sheet,
        &[
            (&sheet.replace('?', "f ; g"), "ok"),
            ("atom a, b, c  assume f : a -> c  proof p : a -> c = f", "assumed"),
            ("atom a, b, c  assume later : a -> c  proof p : a -> c = later", "assumed"),
        ],
    );
    marks(
        "atom a, b  assume f : a -> b\nproof p : {a |} -> {b |} = ?  # grade: allow auto",
        &[
            ("atom a, b  assume f : a -> b  proof p : {a |} -> {b |} = auto", "ok"),
            ("atom a, b  assume g : {a |} -> {b |}  proof p : {a |} -> {b |} = auto", "assumed"),
        ],
    );
    marks(
        "proof given : 0 ~> * = σ₁·1  proof p : 0 -> ^ = ?",
        &[("assume given : 0 ~> *  proof p : 0 -> ^ = [ | given ]", "assumed")],
    );
}

const EXCHANGE: &str = "game T = {0, 0 |}  proof x : T -> T = [ σ₂·1, σ₁·1 | ]\n";

#[test]
fn an_axiom_or_a_changed_premise_does_not_make_a_normal_form() {
    let with = |rest: &str| format!("{EXCHANGE}{rest}");
    marks(
        &with("axiom x ; x = 1\n# grade: normal form of x ; x ; x\nproof p : T -> T = ?"),
        &[
            (&with("axiom x ; x = 1  proof p : T -> T = [ σ₂·1, σ₁·1 | ]"), "ok"),
            (&with("proof p : T -> T = x ; x ; x"), "cut"),
            (&with("proof p : T -> T = 1"), "strategy"),
            (&with("axiom x = 1  proof p : T -> T = 1"), "strategy"),
            ("game T = {0, 0 |}  proof x : T -> T = 1  proof p : T -> T = x", "strategy"),
        ],
    );
}

#[test]
fn the_same_strategy_in_disguise_is_no_other() {
    let with = |rest: &str| format!("{EXCHANGE}{rest}");
    marks(
        &with("# grade: differs from 1\nproof p : T -> T = ?"),
        &[
            (&with("proof p : T -> T = x"), "ok"),
            (&with("proof p : T -> T = x ; x"), "strategy"),
            (&with("proof p : T -> T = [ σ₁·1, σ₂·[|] | ]"), "strategy"),
        ],
    );
}

#[test]
fn auto_at_any_remove() {
    marks(
        UP,
        &[
            ("proof p : 0 -> ^ = [ | auto ]", "auto"),
            ("proof a : 0 ~> * = auto  proof b : 0 ~> * = a  proof p : 0 -> ^ = [ | b ]", "auto"),
            ("proof l<L..> : 0 -> ^ = auto  proof p : 0 -> ^ = l<()>", "auto"),
            ("import \"std\"  proof p : 0 -> ^ = transitive<0, ^, ^>(auto, 1)", "auto"),
            ("proof reflexive : 0 -> ^ = auto  import \"std\"  proof p : 0 -> ^ = reflexive", "auto"),
            ("# grade: allow auto\nproof p : 0 -> ^ = auto", "auto"),
            ("proof l<auto> : 0 -> ^ = auto  proof p : 0 -> ^ = l<0>", "wrong"),
            ("proof l(auto : 0 -> 0) : 0 -> ^ = auto<>  proof p : 0 -> ^ = l(1)", "wrong"),
            ("proof f : 0 -> ^ = auto  proof l(f : 0 ~> *) : 0 -> ^ = [ | f ]  proof p : 0 -> ^ = l(σ₁·1)", "ok"),
        ],
    );
    let folder = Folder::with(&[
        ("t/sheet.cgp", UP),
        ("s/sheet.cgp", "import \"found.cgp\"  proof p : 0 -> ^ = found"),
        ("s/found.cgp", "proof found : 0 -> ^ = auto"),
    ]);
    assert_eq!(folder.grades(&["t/sheet.cgp", "s"]), ["auto"]);
    marks(
        "# grade: allow auto\nproof p : 0 -> ^ = ?\nproof q : 0 -> ^ = ?",
        &[("proof p : 0 -> ^ = auto  proof q : 0 -> ^ = p", "ok auto")],
    );
}

/// Marking does not look into the library.
#[test]
fn the_library_has_no_auto_and_no_assumption() {
    for (name, text) in cgtproof::LIBRARY {
        let code = text.lines().filter_map(|line| line.split('#').next());
        let mut words = code.flat_map(|line| line.split(|character: char| !character.is_alphabetic()));
        assert!(!words.any(|word| ["auto", "assume"].contains(&word)), "{name}");
    }
}

#[test]
fn the_teachers_own_auto_counts_only_as_it_was_given() {
    marks(
        "proof given : 0 ~> * = auto  proof p : 0 -> ^ = ?",
        &[
            ("proof given : 0 ~> * = auto  proof p : 0 -> ^ = [ | given ]", "ok"),
            ("proof given : 0 -> ^ = auto  proof p : 0 -> ^ = given", "auto"),
        ],
    );
}

#[test]
fn a_cut_or_the_library_behind_a_helper() {
    marks(
        "# grade: cut-free\nproof p : -1 -> 1 = ?",
        &[
            ("proof h : -1 -> 1 = [|]  proof p : -1 -> 1 = h", "ok"),
            ("proof h : -1 -> 1 = [|] ;<0> [|]  proof p : -1 -> 1 = h", "cut"),
            ("import \"std\"  proof p : -1 -> 1 = transitive<-1, 0, 1>([|], [|])", "cut"),
        ],
    );
    marks(
        "# grade: no library\nproof p<a> : a -> a = ?",
        &[
            ("import \"std\"  proof p<a> : a -> a = 1", "ok"),
            ("import \"std\"  proof reflexive<a> : a -> a = 1  proof p<a> : a -> a = reflexive<a>", "ok"),
            ("import \"std\"  proof p<a> : a -> a = reflexive<a>", "library"),
            ("import \"std\"  proof p<a> : a -> a = reflexive<a>  proof reflexive<a> : a -> a = 1", "library"),
            (
                "import \"std\"  proof reflexive<a> : a -> a = reflexive<a>  proof p<a> : a -> a = reflexive<a>",
                "library",
            ),
        ],
    );
}

#[test]
fn a_changed_convention() {
    let answer = |convention: &str| format!("{convention}\nproof p : 0 -> ^ = [ | σ₁·1 ]");
    marks(
        UP,
        &[
            (&answer("convention normal"), "ok"),
            (&answer("convention misere"), "changed"),
            (&answer("convention normal convention misère dicot"), "changed"),
        ],
    );
}

#[test]
fn a_second_definition() {
    marks(
        UP,
        &[
            ("proof p : 0 -> ^ = ?  proof p : 0 -> 0 = 1", "wrong"),
            ("proof p : 0 -> 0 = 1  proof p : 0 -> ^ = p", "wrong"),
            ("game G = 0  proof p : 0 -> G = 1  game G = ^", "wrong"),
        ],
    );
}

#[test]
fn broken_statements_that_would_join_up() {
    marks(UP, &[("proof p : 0 -> ^ = (\ngame Between = 0\nauto : 0 -> ^)", "wrong")]);
}
