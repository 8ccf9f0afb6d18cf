//! Numbers, families and theorems in the formatter and the language server.

use cgtproof::editor::{Spelling, SymbolKind};
use cgtproof::{Engine, Input};

use super::format::attempt;
use super::marked;
use super::queries::hover;

const NIM: &str = "family Nim(n : nat) = { Nim(k) for k < n }\n";

#[test]
fn numbers_are_spaced_as_arithmetic() {
    for (written, expected) in [
        ("number K(n)=[ 1,2 ] [n mod 2]+2n-2( n+1 )*n", "number K(n) = [1, 2][n mod 2] + 2n - 2(n + 1) * n"),
        (
            "number K(n)=if not(n>=1)and n<2 then 2*3 else n*2",
            "number K(n) = if not (n >= 1) and n < 2 then 2*3 else n * 2",
        ),
        (
            "family F(n:nat)={F(k)for k<n for j in[ 1 ]if j>k|}",
            "family F(n : nat) = { F(k) for k < n for j in [1] if j > k | }",
        ),
        ("game G=nim(2value(1),2 over) number N=1", "game G = nim(2value(1), 2 over)\nnumber N = 1"),
        (
            "theorem p<n:nat>if n>0:0->0:=choose a,b where a=b in[<x>=>match f with[σ<_>·g=>g]|]",
            "theorem p<n : nat> if n > 0 : 0 -> 0 := choose a, b where a = b in [ <x> => match f with [ σ<_>·g => g ] | ]",
        ),
    ] {
        let formatted = attempt(written, Spelling::AsWritten).expect(written);
        assert!(formatted.split_whitespace().eq(expected.split_whitespace()), "{formatted}");
    }
}

#[test]
fn comparisons_and_products_are_respelled() {
    let text = "number K(n) = if n ≥ 1 and n <= 2 or n == 3 or n ≠ 4 then n·2 else n×n\n";
    let ascii = "number K(n) = if n >= 1 and n <= 2 or n == 3 or n != 4 then n * 2 else n * n\n";
    let unicode = "number K(n) = if n ≥ 1 and n ≤ 2 or n == 3 or n ≠ 4 then n · 2 else n × n\n";
    assert_eq!(attempt(text, Spelling::Ascii).unwrap(), ascii);
    assert_eq!(attempt(text, Spelling::Unicode).unwrap(), unicode);
}

#[test]
fn cases_are_indented_by_their_keywords() {
    let text = "\
number K(n) =
  if n < 2 then
    # the first two
    [0,
     1][n]
  else if n < 4 then 2
  else
    3

theorem p<m : nat, n : nat>
    if m < n
    : F(m) -> F(n)
    decreasing n :=
  [ <F(k)> => if k = 0 then if m = 0 then 1
                            else 1
              else 1
  | <F(k)> => choose a, b where a + b = k in
              match c with
                [ σ<x>·g => g ] ]
";
    let flush: String = text.lines().map(|line| line.trim_start().to_owned() + "\n").collect();
    assert_eq!(attempt(&flush, Spelling::AsWritten).unwrap(), text);
}

#[test]
fn a_bound_name_leads_to_its_binder() {
    // `@` marks the binder.
    for text in [
        "number K(@n) = 2$n",
        "number @K(n) = n family F(n : nat) = { 0 if $K(n) > 0 }",
        "family F(k : nat) = { F($k) for @k < k }",
        "family F(@k : nat) = { F(k) for k < $k }",
        "family F(n : nat) = { F(j) for @k < n for j < $k }",
        "theorem p : 0 -> 0 := $q theorem @q : 0 -> 0 := 1",
        "theorem p<@n : nat> : F(n) -> 0 := [ <F($n)> => 1 | ]",
        "theorem p<n : nat> : F(n) -> 0 := [ <F(k)> => 1, <F(@k)> => σ<0>·[ <F(k)> => p<$k> | ] | ]",
        "game @x = 0 theorem p<G> : G -> G := [ <x> => σ<$x>·1 | ]",
        "theorem p<a : nat> : 0 -> 0 := choose @a where a = 1 in p<$a>",
        "theorem p<G>(g : 0 ~> G) : 0 ~> G := match g with [ σ<x>·@g => σ<x>·$g ]",
        "theorem p<G>(g : 0 ~> G) : 0 ~> G := match g with [ σ<@x>·h => σ<$x>·h ]",
    ] {
        let column = text.replace('$', "").chars().position(|character| character == '@').map(|place| place + 1);
        let (plain, cursor) = marked(&text.replace('@', ""));
        let found = Engine::new().outline(&Input::text("test.cgp", plain)).definition(cursor);
        assert_eq!(found.map(|location| location.column), column, "{text}");
    }
    let (text, cursor) = marked("game mod = 0 number K(n) = n $mod 2");
    assert!(Engine::new().outline(&Input::text("test.cgp", text)).definition(cursor).is_none());
}

#[test]
fn the_new_statements_are_symbols_and_completions() {
    let (text, cursor) = marked(&format!(
        "{NIM}number K = 1 theorem p<n : nat> if n > 0 : Nim(n) -> 0 := [ <Nim(j)> => $? | ] theorem later : 0 -> 0 := ("
    ));
    let mut outline = Engine::new().outline(&Input::text("test.cgp", text));
    let symbols: Vec<_> = outline.symbols().into_iter().map(|symbol| (symbol.kind, symbol.heading)).collect();
    let expected = [
        (SymbolKind::Game, NIM.trim()),
        (SymbolKind::Number, "number K = 1"),
        (SymbolKind::Proof, "theorem p<n : nat> if n > 0 : Nim(n) -> 0"),
        (SymbolKind::Proof, "later"),
    ];
    assert_eq!(symbols, expected.map(|(kind, heading)| (kind, heading.to_owned())));
    let labels: Vec<String> = outline.completions(cursor).unwrap().items.into_iter().map(|item| item.label).collect();
    assert_eq!(labels[..6], ["j", "n", "Nim", "K", "p", "later"]);
    assert!(["theorem", "choose", "xor"].iter().all(|word| labels.contains(&word.to_string())));
    assert!(hover(&format!("{NIM}theorem p<n : nat> : $Nim(n) -> Nim(n) := 1")).starts_with(NIM.trim()));
}

#[test]
fn a_hole_in_a_theorem_can_be_refined() {
    for (claim, expected) in
        [("Nim(n) -> -Nim(n)", "[ <Nim(k)> => ? | <-Nim(k)> => ? ]"), ("Nim(n) = Nim(n)", "(?, ?)")]
    {
        let (text, cursor) = marked(&format!("{NIM}theorem p<n : nat> : {claim} := $?"));
        let actions = Engine::new().analyze(&Input::text("test.cgp", text)).actions(cursor);
        assert_eq!(actions.last().unwrap().text, expected);
    }
}

#[test]
fn what_auto_finds_can_replace_it_or_a_hole() {
    for term in ["auto", "?"] {
        let (text, cursor) = marked(&format!("{NIM}theorem p<n : nat> if n > 0 : 0 ~> Nim(n) := ${term}"));
        let actions = Engine::new().analyze(&Input::text("test.cgp", text)).actions(cursor);
        assert!(actions[0].title.ends_with("the proof that `auto` finds"), "{}", actions[0].title);
        assert_eq!(actions[0].text.trim(), "σ<Nim(0)>·1");
    }
}
