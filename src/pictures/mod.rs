//! Derivations, strategies and e-graphs as pictures.
//!
//! ```
//! use cgtproof::pictures::{PictureFormat, TreeOptions};
//! use cgtproof::{Engine, Input};
//!
//! let mut options = TreeOptions::default();
//! options.format = PictureFormat::Prose;
//! let finding = Engine::new().tree(&Input::text("half.cgp", "proof f : 0 -> 1/2 = [ | σ₁·1 ]"), "f", &options);
//! assert!(finding.result.unwrap().output.contains("If Right moves to 1, Left answers"));
//! ```

mod draw;
mod errors;
mod names;
mod orders;
pub(crate) mod step;

use serde::Serialize;

use crate::check::{Finding, Named, examine};
use crate::diagnostics::Problem;
use crate::elaborate::{Argument, Loader, Program};
use crate::engine::Engine;
use crate::environment::{ExprId, Meaning};
use crate::equality::saturated;
use crate::normalize::read_rules;
use crate::rewrite::snapshot::Snapshot;
use crate::rewrite::{BUILT_IN_RULES, Orders};
use crate::strategy::terms::unstated;
use crate::syntax::{self, Content, Input, normalized};
use crate::trusted::budget::{Limit, Resource, Stage};
use crate::trusted::game::GameId;
use crate::trusted::kernel::{KernelError, TermId};
use draw::{EGraphPicture, Reached};

pub(crate) use draw::{Document, Part, Picture, Rule, Scope, Section, latex, style, subscript, warnings};
pub use draw::{PictureFormat, View};
pub(crate) use errors::PictureError;
pub(crate) use names::Names;
pub(crate) use orders::{OrdersPicture, Rewrite};

/// How many of the terms that rewriting reaches are looked up in a saturated e-graph.
const TERMS_LOOKED_UP: usize = 5_000;

/// What [`Engine::tree`] draws, and how.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct TreeOptions {
    /// The derivation, before or after normalizing, or the game tree.
    pub view: View,
    /// The language of the output.
    pub format: PictureFormat,
    /// For LaTeX, beamer and Typst, writes a part to go into a document of yours, and no whole one.
    pub fragment: bool,
    /// Writes out the named proofs that are used, and in a strategy the copycat's moves.
    pub expand: bool,
    /// The most nodes to draw. The root is always drawn.
    pub max_nodes: usize,
    /// The most steps from the root to a node.
    pub depth: usize,
}

impl Default for TreeOptions {
    fn default() -> Self {
        let (view, format) = (View::Written, PictureFormat::Text);
        TreeOptions { view, format, fragment: false, expand: false, max_nodes: 200, depth: 50 }
    }
}

/// What [`Engine::egraph`] draws, and how.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct EGraphOptions {
    /// The most e-nodes to draw. One is always drawn.
    pub max_nodes: usize,
    /// Applies the rules in every order, and not only in the one that `normalize` takes.
    pub saturate: bool,
    /// The language of the output. For text or prose it is DOT.
    pub format: PictureFormat,
    /// As for [`TreeOptions`].
    pub fragment: bool,
}

impl Default for EGraphOptions {
    fn default() -> Self {
        EGraphOptions { max_nodes: 60, saturate: false, format: PictureFormat::Dot, fragment: false }
    }
}

/// A picture. It serializes as what it shows, whatever its format.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Drawing {
    #[serde(flatten)]
    subject: Subject,
    /// A sentence for each way in which it is cut short. The output holds them too.
    pub cut_short: Vec<String>,
    /// The picture in its format.
    #[serde(skip)]
    pub output: String,
}

#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
pub(crate) enum Subject {
    Proof(Picture),
    EGraph(EGraphPicture),
    Orders(OrdersPicture),
    /// It has no form as data.
    Other {},
}

impl Drawing {
    /// It pays for its output.
    pub(crate) fn new(
        program: &Program,
        subject: Subject,
        cut_short: Vec<String>,
        output: String,
    ) -> Result<Drawing, Limit> {
        program.kernel.budget().spend(Resource::Output, output.len() as u64)?;
        Ok(Drawing { subject, cut_short, output })
    }
}

impl TreeOptions {
    fn scope(&self) -> Scope {
        Scope { view: self.view, expand: self.expand, cites: true, max_nodes: self.max_nodes, depth: self.depth }
    }

    fn drawing(&self, program: &Program, picture: Picture) -> Result<Drawing, Problem> {
        let output = picture.written_as(self.format, self.fragment, program.kernel.budget())?;
        let notices = picture.notices.clone();
        Ok(Drawing::new(program, Subject::Proof(picture), notices, output)?)
    }
}

pub(crate) fn tree(engine: &Engine, input: &Input, name: &str, options: &TreeOptions) -> Finding<Drawing> {
    let program = engine.load(input);
    let own = program.defined().filter(|(_, definition)| *definition.name == *normalized(name));
    let game = match own.min_by_key(|&(id, _)| program.is_from_library(id)).map(|(_, definition)| &definition.meaning) {
        Some(Meaning::Game { parameters, body }) if parameters.is_empty() => Some(*body),
        _ => None,
    };
    if let Some(game) = game {
        return tree_of(engine, program, Some(game), name, options);
    }
    let view = if options.view == View::Game { View::Strategy } else { options.view };
    examine(engine, program, name, |program, Named { id, proof }| {
        let Some(mut term) = proof.term else { return Ok(None) };
        if view != View::Written {
            let (goal, hypotheses) = (proof.statement.sequent, proof.hypothesis_sequents());
            term = program.scratch.normalizer.normalize(&program.kernel, term, goal, &hypotheses)?;
        }
        program.kernel.budget().enter(Stage::Print);
        let picture = Picture::new(program, *id, proof, term, &Scope { view, ..options.scope() }).map_err(refused)?;
        options.drawing(program, picture).map(Some)
    })
}

pub(crate) fn game_tree(engine: &Engine, game: &str, options: &TreeOptions) -> Finding<Drawing> {
    let mut program = engine.program();
    let mut loader = Loader::new(&mut program, &*engine.files, &engine.preludes);
    let read = loader.argument_with_warnings(&Input::text("<game>", game), Content::Game);
    tree_of(engine, program, read.as_ref().map(Argument::games).and_then(|games| games.first().copied()), "", options)
}

/// The tree of a game. Without a name it is headed by its expression.
fn tree_of(
    engine: &Engine,
    mut program: Program,
    game: Option<ExprId>,
    name: &str,
    options: &TreeOptions,
) -> Finding<Drawing> {
    program.diagnostics.overlook_holes();
    program.kernel.budget().enter(Stage::Print);
    let drawn = game.and_then(|game| Some((game, program.expressions[game].value?))).map(|(game, value)| {
        let wording = program.wording(false).echoing([game; 2]);
        let title =
            if name.is_empty() { wording.expression(game) } else { format!("{name} = {}", wording.expression(game)) };
        options.drawing(&program, Picture::of_game(wording, title, value, &options.scope())?)
    });
    let drawing = drawn.and_then(|drawn| program.diagnostics.ok(drawn.map_err(|problem| problem.at(None))));
    engine.conclude(program, drawing)
}

/// The tree of a game that a program has built. It gives no advice on flags.
pub(crate) fn form_tree(
    program: &Program,
    game: GameId,
    title: &str,
    options: &TreeOptions,
) -> Result<Drawing, Problem> {
    let picture = Picture::of_game(program.wording(false), title.to_owned(), game, &options.scope())?;
    options.drawing(program, Picture { notices: Vec::new(), ..picture })
}

/// The boards of such a game, or `drawing` in their place.
pub(crate) fn form_boards(
    program: &Program,
    game: GameId,
    drawing: Option<&str>,
    format: PictureFormat,
) -> Result<Option<Drawing>, Problem> {
    let options = TreeOptions { format, depth: 0, ..TreeOptions::default() };
    let picture = Picture::of_game(program.wording(false), String::new(), game, &options.scope())?;
    picture.boards_alone(drawing).map(|picture| options.drawing(program, picture)).transpose()
}

pub(crate) fn egraph(engine: &Engine, input: &Input, name: &str, options: &EGraphOptions) -> Finding<Drawing> {
    engine.examine(input, name, |program, named @ Named { id, proof }| {
        let Some(term) = proof.term else { return Ok(None) };
        let picture = if options.saturate {
            saturated_picture(program, named, term, options.max_nodes)?
        } else {
            let (rules, judgment) = (program.built_in_rules(), (term, proof.statement.sequent));
            let mut snapshot = Snapshot::new(rules, &program.kernel, judgment, &proof.hypothesis_sequents())?;
            program.kernel.budget().enter(Stage::Print);
            EGraphPicture::new(program, *id, proof, &mut snapshot, options.max_nodes)?
        };
        let output = match options.format {
            PictureFormat::Dot | PictureFormat::Text | PictureFormat::Prose => picture.dot(program.kernel.budget())?,
            format => picture.document(program.kernel.budget())?.written_as(format, options.fragment),
        };
        let notices = picture.notices.clone();
        Ok(Some(Drawing::new(program, Subject::EGraph(picture), notices, output)?))
    })
}

fn saturated_picture(
    program: &mut Program,
    named: &Named,
    term: TermId,
    max_nodes: usize,
) -> Result<EGraphPicture, Problem> {
    const FLAG: &str = "--saturate";
    let (kernel, rules) = (program.kernel.clone(), program.built_in_rules());
    if !named.proof.hypotheses.is_empty() {
        return Err(PictureError::Lemma { flag: FLAG }.into());
    } else if kernel.terms().contents(term).circular {
        return Err(PictureError::Circular { flag: FLAG }.into());
    }
    let judgment = (unstated(kernel.terms(), term)?, named.proof.statement.sequent);
    let orders = Orders::new(&kernel, &rules, judgment, &[], TERMS_LOOKED_UP)?;
    let saturated =
        saturated(&kernel, &rules, judgment, orders.terms.iter().copied())?.ok_or(PictureError::TooManyENodes)?;
    let mut normal_forms = Vec::new();
    for class in saturated.classes.iter().take(max_nodes.max(1)) {
        normal_forms.push(program.scratch.normalizer.normalize(&kernel, class.judgment.0, class.judgment.1, &[])?);
    }
    // Cuts that are stuck on assumptions are also regrouped, which this e-graph does not do.
    let reached = saturated.holds_all.then_some(Reached { count: orders.terms.len(), is_whole: orders.is_whole });
    let classes = (&saturated.classes[..], &normal_forms[..]);
    Ok(EGraphPicture::of_saturated(program, (named.id, &named.proof), classes, reached, max_nodes)?)
}

pub(crate) fn rule_trees(
    engine: &Engine,
    rules: Option<&Input>,
    format: PictureFormat,
    fragment: bool,
) -> Finding<Drawing> {
    let (mut program, built_in) = (engine.program(), Input::text("<built-in rules>", BUILT_IN_RULES));
    let drawn = read_rules(engine, &mut program, rules.unwrap_or(&built_in)).map(|set| {
        let parsed = set.written().iter().filter_map(|rule| {
            let (mut parsed, _) = syntax::rules::parse(rule.span.file, program.sources.text(rule.span));
            Some((parsed.pop()?, rule.text(&program.sources)))
        });
        let (document, notice) = draw::rules::document(&parsed.collect::<Vec<_>>());
        // That the built-in rules for sums are left out is no news.
        let notices = Vec::from_iter(notice.filter(|_| rules.is_some()));
        Drawing::new(&program, Subject::Other {}, notices, document.written_as(format, fragment))
    });
    let drawing = drawn.and_then(|drawn| program.diagnostics.ok(drawn.map_err(|limit| Problem::from(limit).at(None))));
    engine.conclude(program, drawing)
}

pub(super) fn refused(error: KernelError) -> Problem {
    if let KernelError::Game(limit) = error { Problem::from(limit) } else { Problem::from(error) }
}
