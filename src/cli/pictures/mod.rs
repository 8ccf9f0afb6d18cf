//! Derivations, strategies and e-graphs as pictures.

use std::ffi::OsString;
use std::path::PathBuf;

use cgtproof::Status;
use cgtproof::pictures::{EGraphOptions, TreeOptions, View};
use clap::builder::{OsStringValueParser, RangedU64ValueParser, TypedValueParser};
use clap::{Args, Subcommand};

use super::console::Console;
use super::flags::{EngineFlags, expression};
use super::formats::Format;
use super::input;
use super::session::Session;

#[derive(Subcommand)]
pub enum Command {
    /// Draw a proof as a derivation or as a game tree, or draw a game
    Tree(Tree),
    /// Draw the e-graph that normalizes a proof; as text, that is a graph for Graphviz
    Egraph(EGraph),
}

#[derive(Args)]
pub struct EGraph {
    /// A .cgp file; `-` is standard input
    file: PathBuf,
    /// The name of a proof in it, or a term such as "f ; g"
    #[arg(allow_hyphen_values = true, value_parser = expression)]
    name: String,
    /// Apply the rules in every order, and show that all the results fall into one class
    #[arg(long)]
    saturate: bool,
    /// Draw no more e-nodes than this
    #[arg(long, value_name = "N", value_parser = at_least_one(), default_value_t = EGraphOptions::default().max_nodes)]
    max_nodes: usize,
    #[command(flatten)]
    engine: EngineFlags,
}

#[derive(Args)]
pub struct Tree {
    /// A .cgp file, where `-` is standard input; or, with nothing after it, a game such as "domineering(2, 2)"
    #[arg(value_name = "FILE_OR_GAME", allow_hyphen_values = true, value_parser = OsStringValueParser::new().try_map(not_a_flag))]
    file: PathBuf,
    /// The name of a proof or a game in the file, or a term such as "f ; g"
    #[arg(allow_hyphen_values = true, value_parser = expression)]
    name: Option<String>,
    /// Draw the normal form, and not the proof as it is written
    #[arg(long, visible_alias = "normalized", alias = "normalised")]
    normal: bool,
    /// Draw the normal form as a game tree
    #[arg(long)]
    strategy: bool,
    /// Draw the named proofs that it uses too; with --strategy, draw the moves of the copycat strategy
    #[arg(long)]
    expand: bool,
    /// Draw no more nodes than this
    #[arg(long, value_name = "N", value_parser = at_least_one(), default_value_t = TreeOptions::default().max_nodes)]
    max_nodes: usize,
    /// Draw no more levels than this below the root
    #[arg(long, value_name = "N", default_value_t = TreeOptions::default().depth)]
    depth: usize,
    #[command(flatten)]
    engine: EngineFlags,
}

pub fn at_least_one() -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(1..)
}

fn not_a_flag(argument: OsString) -> Result<PathBuf, &'static str> {
    argument.to_str().map(expression).transpose()?;
    Ok(argument.into())
}

pub fn run(console: &mut Console, command: &Command) -> Status {
    match command {
        Command::Tree(arguments) => tree(console, arguments),
        Command::Egraph(EGraph { file, name, saturate, max_nodes, engine }) => {
            let mut options = EGraphOptions::default();
            (options.max_nodes, options.saturate) = (*max_nodes, *saturate);
            (options.format, options.fragment) = (console.format.of_pictures(), console.fragment);
            console.drawing(&Session::new(engine).run_last(|engine| engine.egraph(&input::file(file), name, &options)))
        }
    }
}

fn tree(console: &mut Console, arguments: &Tree) -> Status {
    let Tree { file, name, normal, strategy, expand, max_nodes, depth, engine } = arguments;
    let mut options = TreeOptions::default();
    (options.expand, options.max_nodes, options.depth) = (*expand, *max_nodes, *depth);
    (options.format, options.fragment) = (console.format.of_pictures(), console.fragment);
    options.view = match (strategy, normal) {
        (true, _) => View::Strategy,
        (_, true) => View::Normal,
        _ => View::Written,
    };
    let session = Session::new(engine);
    if let Some(name) = name {
        return console.drawing(&session.run_last(|engine| engine.tree(&input::file(file), name, &options)));
    }
    let is_file =
        input::is_stdin(file) || file.extension().is_some_and(|end| end.eq_ignore_ascii_case("cgp")) || file.is_file();
    match file.to_str().filter(|_| !is_file) {
        None => console.fail("say what to draw of this file: the name of a proof or a game, or a term in quotes"),
        Some(_) if *normal || *strategy || *expand || console.format == Format::Prose => console
            .fail("`--normal`, `--strategy`, `--expand` and prose are for a proof; give a file, and a name after it"),
        Some(game) => console.drawing(&session.run_last(|engine| engine.game_tree(game, &options))),
    }
}
