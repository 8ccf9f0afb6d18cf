//! The grammar of the commands about models and idempotents.

use std::path::PathBuf;

use clap::{Args, Subcommand, ValueEnum};

use crate::cli::calculator::notation;
use crate::cli::flags::{AnswerFlags, EngineFlags, expression};

#[derive(Subcommand)]
pub enum Command {
    /// Evaluate a proof or a game in another combinatorial game category
    Eval {
        #[command(flatten)]
        definition: Definition,
        /// The model, such as outcome, sets or "day(2)"; `cgtproof model` lists them
        #[arg(long, value_name = "M")]
        model: String,
        /// The value of an atom or an assumption; may be repeated
        #[arg(long = "set", value_name = "NAME=VALUE", value_parser = assignment)]
        values: Vec<(String, String)>,
        #[command(flatten)]
        engine: EngineFlags,
    },
    /// Print a model's order, cross-arrows and diproducts, or draw its Hasse diagram
    Model(Model),
    /// Print a .cgp file with the idempotents on a game
    #[command(after_help = notation::help())]
    Idempotents {
        /// A game, such as "{-1, 0 | 1}"; `-` is standard input
        #[arg(allow_hyphen_values = true, value_parser = expression)]
        game: String,
        /// List no more than this many
        #[arg(long, value_name = "N", default_value_t = 1000, value_parser = clap::value_parser!(u32).range(1..))]
        max_idempotents: u32,
        #[command(flatten)]
        flags: AnswerFlags,
    },
    /// Print a .cgp file that splits an idempotent
    Split {
        #[command(flatten)]
        definition: Definition,
        #[command(flatten)]
        flags: AnswerFlags,
    },
    /// Find the idempotent among the powers of a proof of G -> G, and its retractive inverse
    Retract {
        #[command(flatten)]
        definition: Definition,
        #[command(flatten)]
        flags: AnswerFlags,
    },
    /// Print the tensor of two proofs: their sum, with atoms taken to have no moves
    Tensor {
        /// The .cgp file; `-` is standard input
        file: PathBuf,
        /// The name of a proof, or of a game for its identity
        first: String,
        /// The name of the second proof or game
        second: String,
        #[command(flatten)]
        flags: AnswerFlags,
    },
    /// Turn a file's generators and axioms into a polarized category, or back
    Adjoint {
        /// Which functor to apply
        functor: Functor,
        /// The .cgp file; `-` is standard input
        file: PathBuf,
        /// Put this atom on the player's side, if no cross-arrow decides its side; may be repeated
        #[arg(long = "player", value_name = "ATOM")]
        players: Vec<String>,
        #[command(flatten)]
        engine: EngineFlags,
    },
}

#[derive(Args)]
pub struct Definition {
    /// The .cgp file; `-` is standard input
    pub file: PathBuf,
    /// The name of a definition in it
    pub name: String,
}

#[derive(Args)]
pub struct Model {
    /// The model, such as outcome or "day(2)". Without it, the models are listed
    #[arg(value_name = "M")]
    pub name: Option<String>,
    /// Print only the value of this game in the model
    #[arg(long, value_name = "G", allow_hyphen_values = true, value_parser = expression, requires = "name")]
    #[arg(conflicts_with_all = ["objects", "polarized", "laws"])]
    pub at: Option<String>,
    /// Show only these objects; may be repeated
    #[arg(long = "object", value_name = "X", allow_hyphen_values = true, requires = "name")]
    pub objects: Vec<String>,
    /// Print its polarized game category: the objects in which only one player moves
    #[arg(long, requires = "name", conflicts_with = "laws")]
    pub polarized: bool,
    /// Test the laws of a combinatorial game category
    #[arg(long, requires = "name")]
    pub laws: bool,
    /// With --laws, test this many cases of each law
    #[arg(long, value_name = "N", default_value_t = 100, requires = "laws")]
    pub cases: usize,
    /// Leave the tables out if there are more objects than this
    #[arg(long, value_name = "N", default_value_t = 100)]
    pub max_objects: usize,
    #[command(flatten)]
    pub engine: EngineFlags,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Functor {
    /// From a module category to a polarized one, with a copy on each side
    Inclusion,
    /// The left adjoint of the inclusion: the two sides in one category
    Left,
    /// The right adjoint of the inclusion: pairs of a player's and an opponent's atom
    Right,
}

fn assignment(text: &str) -> Result<(String, String), &'static str> {
    let (name, value) = text.split_once('=').ok_or("expected a name, `=` and a value")?;
    Ok((name.trim().to_owned(), value.to_owned()))
}
