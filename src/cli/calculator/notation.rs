//! The summary of game notation in the help of each command that takes a game.

const NOTATION: &str = "\
Writing games (put each in quotes, so that the shell leaves it alone):
  {A, B | C}          Left may move to A or B, and Right to C
  {5 || 1 | -5}       {5 | {1 | -5}}: the longest run of bars splits first
  0, -2, 3/8          numbers; a denominator must be a power of 2
  *, *3, ^, v, 1^*    star, a nimber, up, down, and 1 + up + star
  G + H, G - H, -G    sum, difference and negative
  +-G                 the switch {G | -G}
  on, off, over, dud  loopy games
  cool(G, 1), 3·^     operators; docs/operators.md has them all";

const RULESETS: &str = r#"Some positions of rulesets (| ends a row; put single quotes around a game that has double ones):
  nim(3, 5)  kayles(12)  octal("0.07", 12)
  domineering(2, 3)  domineering("..#|...")  clobber("XO|OX")  nogo("X..|..O")
  hackenbush("LRE")  toads_and_frogs("TT.FF")  fox_and_geese(".F..|....|G.G.")
  amazons("X..|..O")  konane(".OX.")  cram(3, 4)  elephants_and_rhinos("XX..O")
  toppling_dominoes("LRRE")  col("L..R: path")  snort("....: 0-1 0-2 0-3")"#;

const FURTHER_READING: &str =
    "The source code has the whole notation in docs/language.md, and every ruleset's moves in docs/rulesets.md.";

pub fn help() -> String {
    format!("{NOTATION}\n\n{RULESETS}\n\n{FURTHER_READING}")
}
