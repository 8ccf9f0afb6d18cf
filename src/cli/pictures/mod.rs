//! Derivations, strategies and e-graphs as pictures.

use std::path::PathBuf;

use cgtproof::pictures::{Drawing, EGraphOptions, PictureFormat, TreeOptions, View};
use cgtproof::{Engine, Finding, Input, Limits, Status};
use clap::builder::RangedU64ValueParser;
use clap::{Args, Subcommand};

use super::arguments::{Context, EXIT_CODES};
use super::console::Console;
use super::formats::Format;
use super::input;
use super::session::Session;

#[derive(Subcommand)]
pub enum Command {
    /// Draw a proof as a derivation, or as a game tree
    #[command(after_help = EXIT_CODES)]
    Tree(Tree),
    /// Draw the e-graph that normalizes a proof, for Graphviz
    #[command(after_help = EXIT_CODES)]
    Egraph {
        /// Draw no more e-nodes than this
        #[arg(long, value_name = "N", value_parser = at_least_one(), default_value_t = EGraphOptions::default().max_nodes)]
        max_nodes: usize,
        #[command(flatten)]
        subject: Subject,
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
    /// Write out the named proofs that it uses; with --strategy, the copycat's moves
    #[arg(long)]
    expand: bool,
    /// Draw no more nodes than this
    #[arg(long, value_name = "N", value_parser = at_least_one(), default_value_t = TreeOptions::default().max_nodes)]
    max_nodes: usize,
    /// Draw nothing further than this from the root
    #[arg(long, value_name = "N", default_value_t = TreeOptions::default().depth)]
    depth: usize,
    #[command(flatten)]
    subject: Subject,
}

#[derive(Args)]
pub struct Subject {
    /// A .cgp file; `-` is standard input
    file: PathBuf,
    /// The name of a proof in it
    name: String,
    #[command(flatten)]
    context: Context,
}

fn at_least_one() -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(1..)
}

pub fn run(console: &mut Console, command: &Command) -> Status {
    match command {
        Command::Tree(tree) => {
            let options = tree.options(console.format);
            tree.subject.draw(console, |engine, input, name| engine.tree(input, name, &options))
        }
        Command::Egraph { max_nodes, subject } => {
            let mut options = EGraphOptions::default();
            options.max_nodes = *max_nodes;
            subject.draw(console, |engine, input, name| engine.egraph(input, name, &options))
        }
    }
}

impl Tree {
    fn options(&self, format: Format) -> TreeOptions {
        let mut options = TreeOptions::default();
        (options.expand, options.max_nodes, options.depth) = (self.expand, self.max_nodes, self.depth);
        options.view = match (self.strategy, self.normal) {
            (true, _) => View::Strategy,
            (_, true) => View::Normal,
            _ => View::Written,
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

impl Subject {
    fn draw(&self, console: &mut Console, work: impl FnOnce(&Engine, &Input, &str) -> Finding<Drawing>) -> Status {
        let session = Session::new(&self.context, Limits::default().search);
        let finding = session.run_last(|engine| work(engine, &input(&self.file), &self.name));
        let status = console.finding(&finding, |drawing| drawing.output.clone());
        for notice in finding.result.iter().flat_map(|drawing| &drawing.cut_short) {
            console.remark(&format!("note: {notice}\n"));
        }
        status
    }
}
