//! The calculator's commands and their flags. Each command declares only the flags that it uses.

use std::path::PathBuf;

use clap::Subcommand;

use super::notation;
use crate::cli::flags::{AnswerFlags, expression};

const CLAIMS: &str = "\
Claims:
  G -> H, G <= H      Left wins H - G moving second
  G ~> H              Left wins H - G moving first
  G >= H              H -> G
  G = H               G -> H and H -> G
  G < H               G -> H and G ~> H
  G > H               H < G
  G || H              G ~> H and H ~> G: the games are confused";

#[derive(Subcommand)]
pub enum Command {
    /// Say how two games compare: <, =, > or || (confused)
    #[command(after_help = notation::help())]
    Compare {
        /// A game, such as "{1 | -1}" or "domineering(3, 3)"; `-` is standard input
        #[arg(value_name = "G", allow_hyphen_values = true, value_parser = expression)]
        first: String,
        /// The game to compare it with
        #[arg(value_name = "H", allow_hyphen_values = true, value_parser = expression)]
        second: String,
        /// Print a .cgp file instead, which proves or refutes each of G -> H and H -> G
        #[arg(long)]
        proof: bool,
        /// With --proof, write each move by the game that it leads to, and on a board by its name
        #[arg(long, requires = "proof")]
        by_form: bool,
        #[command(flatten)]
        flags: AnswerFlags,
    },
    /// Say who wins a game: L (Left), R (Right), N (the first player) or P (the second)
    #[command(after_help = notation::help())]
    Outcome {
        /// A game, such as "{1 | -1}" or "domineering(3, 3)"; `-` is standard input
        #[arg(allow_hyphen_values = true, value_parser = expression)]
        game: String,
        /// Print a .cgp file instead, with the winner's strategy when Left starts and when Right starts
        #[arg(long, conflicts_with = "details")]
        proof: bool,
        /// With --proof, write each move by the game that it leads to, and on a board by its name
        #[arg(long, requires = "proof")]
        by_form: bool,
        /// List each player's winning first moves, and in misère play the strong outcome
        #[arg(long)]
        details: bool,
        #[command(flatten)]
        flags: AnswerFlags,
    },
    /// Print a game's canonical form
    #[command(after_help = notation::help())]
    Canon {
        /// A game, such as "{1 | -1}" or "domineering(3, 3)"; `-` is standard input
        #[arg(allow_hyphen_values = true, value_parser = expression)]
        game: String,
        /// Print a .cgp file instead, which proves that the game equals its canonical form
        #[arg(long, conflicts_with_all = ["steps", "details"])]
        proof: bool,
        /// With --proof, write each move by the game that it leads to, and on a board by its name
        #[arg(long, requires = "proof")]
        by_form: bool,
        /// Show each dominated option removed and each reversible one bypassed
        #[arg(long)]
        steps: bool,
        /// Reach the canonical form by splitting idempotents, and show each one
        #[arg(long, conflicts_with = "steps")]
        by_splitting: bool,
        /// Print `game` statements, with a name for each large part that occurs more than once
        #[arg(long, conflicts_with_all = ["proof", "steps", "details", "by_splitting"])]
        shared: bool,
        /// Add the birthday, stops, mean, temperature, atomic weight, uptimal expansion and incentives
        #[arg(long)]
        details: bool,
        /// Draw the thermograph into this file: as TikZ if its name ends in .tex, and otherwise as SVG
        #[arg(long, value_name = "FILE")]
        thermograph: Option<PathBuf>,
        #[command(flatten)]
        flags: AnswerFlags,
    },
    /// Find a proof of a claim or a refutation of it, as a .cgp file
    #[command(after_help = format!("{CLAIMS}\n\n{}", notation::help()))]
    Prove {
        /// A claim about two games, such as "0 -> 1/2" or "* + * = 0"; `-` is standard input
        #[arg(allow_hyphen_values = true, value_parser = expression)]
        sequent: String,
        /// List every winning strategy
        #[arg(long)]
        all: bool,
        /// With --all, list no more than this many
        #[arg(long, value_name = "N", default_value_t = 1000, requires = "all")]
        max_strategies: u64,
        /// Write each move by the game that it leads to, as in `σ<0>·f`, and on a board by its name
        #[arg(long)]
        by_form: bool,
        #[command(flatten)]
        flags: AnswerFlags,
    },
    /// Count the winning strategies for a sequent
    #[command(after_help = notation::help())]
    Count {
        /// "G -> H" (Left wins H - G moving second) or "G ~> H" (moving first); `-` is standard input
        #[arg(allow_hyphen_values = true, value_parser = expression)]
        sequent: String,
        #[command(flatten)]
        flags: AnswerFlags,
    },
    /// Say whether G - G equals 0, which can fail in misère play
    #[command(after_help = notation::help())]
    Invertible {
        /// A game, such as "*" or "domineering(1, 6)"; `-` is standard input
        #[arg(allow_hyphen_values = true, value_parser = expression)]
        game: String,
        /// Print a .cgp file instead, with a proof that G - G equals 0 or a game that tells the two apart
        #[arg(long)]
        proof: bool,
        /// With --proof, write each move by the game that it leads to, and on a board by its name
        #[arg(long, requires = "proof")]
        by_form: bool,
        #[command(flatten)]
        flags: AnswerFlags,
    },
    /// Print the Grundy value of an impartial game
    #[command(after_help = notation::help())]
    Grundy {
        /// A game, such as "nim(3, 5)" or "kayles(12)"; `-` is standard input
        #[arg(allow_hyphen_values = true, value_parser = expression)]
        game: String,
        /// Print a .cgp file instead, which proves that the game equals that nimber
        #[arg(long)]
        proof: bool,
        /// With --proof, write each move by the game that it leads to, and on a board by its name
        #[arg(long, requires = "proof")]
        by_form: bool,
        #[command(flatten)]
        flags: AnswerFlags,
    },
}
