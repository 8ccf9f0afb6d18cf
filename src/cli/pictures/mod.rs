//! Derivations, strategies and e-graphs as pictures.

use std::path::PathBuf;

use cgtproof::pictures::{Drawing, EGraphOptions, PictureFormat, TreeOptions, View};
use cgtproof::{Engine, Finding, Input, Status};
use clap::builder::RangedU64ValueParser;
use clap::{Args, Subcommand};

use super::console::Console;
use super::flags::EngineFlags;
use super::formats::Format;
use super::input;
use super::session::Session;

#[derive(Subcommand)]
pub enum Command {
    /// Draw a proof as a derivation, or as a game tree
    Tree(Tree),
    /// Draw the e-graph that normalizes a proof, for Graphviz
    Egraph {
        /// Draw no more e-nodes than this
        #[arg(long, value_name = "N", value_parser = at_least_one(), default_value_t = EGraphOptions::default().max_nodes)]
        max_nodes: usize,
        #[command(flatten)]
        proof: NamedProof,
    },
}

#[derive(Args)]
pub struct Tree {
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
    proof: NamedProof,
}

#[derive(Args)]
pub struct NamedProof {
    /// A .cgp file; `-` is standard input
    file: PathBuf,
    /// The name of a proof in it
    name: String,
    #[command(flatten)]
    engine: EngineFlags,
}

fn at_least_one() -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(1..)
}

pub fn run(console: &mut Console, command: &Command) -> Status {
    match command {
        Command::Tree(tree) => {
            let options = tree.options(console.format);
            tree.proof.draw(console, |engine, input, name| engine.tree(input, name, &options))
        }
        Command::Egraph { max_nodes, proof } => {
            let mut options = EGraphOptions::default();
            options.max_nodes = *max_nodes;
            proof.draw(console, |engine, input, name| engine.egraph(input, name, &options))
        }
    }
}

impl Tree {
    fn options(&self, format: Format) -> TreeOptions {
        let mut options = TreeOptions::default();
        options.expand = self.expand;
        options.max_nodes = self.max_nodes;
        options.depth = self.depth;
        options.view = if self.strategy {
            View::Strategy
        } else if self.normal {
            View::Normal
        } else {
            View::Written
        };
        options.format = match format {
            Format::Latex => PictureFormat::Latex,
            Format::Typst => PictureFormat::Typst,
            Format::Svg => PictureFormat::Svg,
            Format::Dot => PictureFormat::Dot,
            Format::Prose => PictureFormat::Prose,
            _ => PictureFormat::Text,
        };
        options
    }
}

impl NamedProof {
    fn draw(&self, console: &mut Console, work: impl FnOnce(&Engine, &Input, &str) -> Finding<Drawing>) -> Status {
        let session = Session::new(&self.engine);
        let finding = session.run_last(|engine| work(engine, &input::file(&self.file), &self.name));
        let status = console.finding(&finding, |drawing| drawing.output.clone());
        for notice in finding.result.iter().flat_map(|drawing| &drawing.cut_short) {
            console.eprint(&format!("note: {notice}\n"));
        }
        status
    }
}
