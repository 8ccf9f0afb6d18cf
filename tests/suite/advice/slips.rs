use super::{help, only_diagnostic, quoted};
use crate::support::{accepts, check, rendered};

const PRELUDE: &str = "game G = {1 | *}
proof f : 0 -> 1/2 = [ | σ₁·1 ]
proof g : 1/2 -> 1 = [ σ₁·1 | ]
proof h : 1 -> 2 = [ σ₁·[|] | ]
";

/// Does to the last line just what the help says, and expects a valid file.
#[track_caller]
fn follow(line: &str) -> String {
    let diagnostic = only_diagnostic(&format!("{PRELUDE}{line}"));
    let mut edits: Vec<(&str, &str)> = Vec::new();
    let parts: Vec<&str> = help(&diagnostic).split('`').collect();
    for (index, words) in parts.iter().enumerate().step_by(2) {
        match words.trim_start_matches("; ") {
            "write " => edits.push((parts[index + 3], parts[index + 1])),
            "delete " => edits.push((parts[index + 1], "")),
            " in place of " | "" => {}
            _ => panic!("this is no edit: {}", diagnostic.render(false)),
        }
    }
    // `\left` comes before `\le`.
    edits.sort_by_key(|(old, _)| std::cmp::Reverse(old.len()));
    let mut fixed = line.to_owned();
    for (old, new) in edits {
        fixed = match fixed.strip_suffix(old) {
            Some(start) if new.is_empty() && old != "$" => start.to_owned(),
            _ => fixed.replace(old, new),
        };
    }
    accepts(&format!("{PRELUDE}{fixed}"));
    fixed
}

#[test]
fn composition_is_turned_round() {
    for sign in ["∘", "○", "◦", r"\circ", "o", "·", "."] {
        assert_eq!(follow(&format!("proof p : 0 -> 1 = g {sign} f")), "proof p : 0 -> 1 = f ; g");
    }
    assert_eq!(follow("proof p : 0 -> 2 = h∘g∘f # all three"), "proof p : 0 -> 2 = f ; g ; h # all three");
    assert_eq!(follow("proof p : 0 -> 2 = (g ; h) ∘ f"), "proof p : 0 -> 2 = f ; (g ; h)");
    assert_eq!(follow("proof p : 0 ~> 2 = σ₁·(g ∘ f)"), "proof p : 0 ~> 2 = σ₁·(f ; g)");
    assert_eq!(follow("assert g ∘ f = [ | ]"), "assert f ; g = [ | ]");
    assert_eq!(follow("proof p : 0 ~> 1 = σ₁∘1"), "proof p : 0 ~> 1 = σ₁·1");
    assert!(!rendered(&check("proof p : 0 -> 1 = q.first")).contains("composed"));
}

#[test]
fn latex_is_translated() {
    assert_eq!(follow(r"proof p : 0 \to \frac{1}{2} = f"), "proof p : 0 -> 1/2 = f");
    for line in [
        r"proof p : $0 \rightarrow \tfrac12$ = f",
        r"proof p : 0 \leq \left\{ 0 \mid 1 \right\} = f",
        r"proof p : 0 \vdash \uparrow = [ \emptyset | \sigma_1 \cdot 1 ]",
        r"proof p : 0 \leadsto \ast = \sigma_{1}\cdot\mathrm{id}",
        r"proof p : \downarrow \lhd \Uparrow\ast = auto",
        r"proof p : -1 \rightsquigarrow 0 = \pi\langle 0 \rangle.1",
        r"game H = \pm 1 \oplus \nu X.\{X \mid\}",
        r"assert (f : 0 -> 1/2) \, ; g = [|]",
    ] {
        follow(line);
    }
    assert!(help(&only_diagnostic(r"game G = \aleph")).contains("LaTeX"));
}

#[test]
fn other_arrows_are_replaced() {
    for arrow in ["⊢", "⊨", "⊑", "|-", "-->", "- >", "~~>", "~ >", "⊲"] {
        follow(&format!("proof p : 0 {arrow} 1 = auto"));
    }
}

#[test]
fn a_misspelt_move_is_corrected() {
    for head in
        ["s1", "S1", "s_1", "s₁", "Sigma1", "SIGMA1", "sig1", "simga1", "Σ₁", "sigma 1", "sigma(1)", "σ[1]", "Sigma<1>"]
    {
        for rest in ["[|]", "(f ; g)"] {
            follow(&format!("proof p : 0 ~> 2 = {head}.{rest}"));
        }
    }
    assert_eq!(follow("proof q : 0 ~> 1 = s1.1"), "proof q : 0 ~> 1 = sigma1.1");
    assert_eq!(follow("proof q : 0 ~> 1 = sigma 1.1"), "proof q : 0 ~> 1 = sigma1.1");
    assert_eq!(follow("proof q : 0 ~> {1/2 |} = Sigma1.f"), "proof q : 0 ~> {1/2 |} = sigma1.f");
    for head in ["p1", "Pi1", "Π₁", "pi 1"] {
        follow(&format!("proof q : -1 ~> 0 = {head}.1"));
    }
}

#[test]
fn the_copycat_gets_its_angle_brackets() {
    for copycat in ["1_G", "1_{G}", "1_(G)", "id_G", "id_{G}", "Id_G", "1<G>"] {
        assert_eq!(follow(&format!("proof p : G -> G = {copycat}")), "proof p : G -> G = id<G>");
    }
    follow("proof p : G + * -> G + * = 1_{G + *}");
    follow("proof p : G -> G = 1_{1 | *}");
    follow("proof p : * -> * = 1_*");
    follow("proof p : * -> * = copycat");
}

#[test]
fn a_mark_at_the_end_is_deleted() {
    for statement in [
        "proof p : 0 -> 1 = [ | ]",
        "proof p : 0 ~> 1 = σ₁·1",
        "proof p : 0 -> 1/2 = f",
        "proof p : G -> G = id<G>",
        "game H = 1",
    ] {
        for mark in [".", ";", " qed", " ∎"] {
            assert_eq!(follow(&format!("{statement}{mark}")).trim_end(), statement);
        }
    }
    // Here the dot is right, and something is missing after it.
    for unfinished in ["proof p : 0 ~> 1 = σ₁.", "proof p : 0 ~> 1 = σ<0>.", "game H = mu X."] {
        assert!(!rendered(&check(unfinished)).contains("delete"), "{unfinished}");
    }
}

#[test]
fn a_key_gets_its_angle_brackets() {
    assert_eq!(follow("proof p : 0 -> ^ = [ | * => σ<0>·1 ]"), "proof p : 0 -> ^ = [ | <*> => σ<0>·1 ]");
    for key in ["* ->", "* :", "<*> ->", "{0 | 0} =>", "±0 =>", "* + 0 =>"] {
        follow(&format!("proof p : 0 -> ^ = [ | {key} σ<0>·1 ]"));
    }
    follow("proof p : 0 -> {| G} = [\n  | G => σ<1>·[|]\n]");
}

#[test]
fn the_copycat_is_told_from_the_game_one() {
    let diagnostic = only_diagnostic("proof p : 0 ~> 2 = σ₁·1");
    assert_eq!(diagnostic.message, "`1` here is the copycat, not the game 1");
    assert_eq!(help(&diagnostic), "Right has no move, so write `[ | ]`");
    accepts("proof p : 0 ~> 2 = σ₁·[ | ]");

    // Where Right has moves, the advice has a hole for each, and the holes are all that is left.
    for claim in ["1/2 -> 1", "1 + 1 -> 2", "{0, * |} -> {*, 0 |}"] {
        let diagnostic = only_diagnostic(&format!("proof p : {claim} = 1"));
        accepts(&format!("proof p : {claim} = {}", quoted(help(&diagnostic))[0].replace('?', "auto")));
    }
    // In misère play the empty dituple has a proviso, which fails here.
    assert!(!rendered(&check("convention misere\nproof p : 0 -> 1 = 1")).contains("so write"));
}

#[test]
fn a_game_in_place_of_a_strategy_becomes_a_move() {
    let diagnostic = only_diagnostic("proof p : 0 ~> 3 = 2");
    let advice = quoted(help(&diagnostic));
    accepts(&format!("proof p : 0 ~> 3 = {}", advice[0].replace('?', "[ | ]")));
}

#[test]
fn a_move_in_the_wrong_game_is_redirected() {
    for wrong in ["σ₁", "σ<0>"] {
        let diagnostic = only_diagnostic(&format!("proof p : -1 ~> 0 = {wrong}·1"));
        accepts(&format!("proof p : -1 ~> 0 = {}·1", quoted(help(&diagnostic))[0]));
    }
}

#[test]
fn what_is_expected_is_said_in_few_words() {
    for (text, expected) in [
        ("proof p : 0 1 = 1", "expected a relation (such as `->`, `~>` or `=`), found `1`"),
        ("proof p : 0 -> 1 [|]", "expected `=`, found `[`"),
        ("proof p : 0 -> 1 = )", "expected a strategy, found `)`"),
        ("proof p : 0 -> 1 = f g", "expected `;`, found `g`"),
        ("proof p : 0 = 0 := calc 0 ]", "expected a relation (such as `->`, `~>` or `=`), found `]`"),
    ] {
        assert_eq!(only_diagnostic(text).message, expected);
    }
}
