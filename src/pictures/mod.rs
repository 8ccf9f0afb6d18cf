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

use serde::Serialize;

use crate::check::{Finding, Named};
use crate::diagnostics::Problem;
use crate::elaborate::Program;
use crate::engine::Engine;
use crate::rewrite::snapshot::Snapshot;
use crate::syntax::Input;
use crate::trusted::budget::{Resource, Stage};
use crate::trusted::kernel::KernelError;
use draw::EGraphPicture;

pub(crate) use draw::{Picture, Rule, Scope, latex, typst};
pub use draw::{PictureFormat, View};

/// What [`Engine::tree`] draws, and how.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct TreeOptions {
    /// The derivation, before or after normalizing, or the game tree.
    pub view: View,
    /// The language of the output.
    pub format: PictureFormat,
    /// Writes out the named proofs that are used, and in a strategy the copycat's moves.
    pub expand: bool,
    /// The most nodes to draw. The root is always drawn.
    pub max_nodes: usize,
    /// The most steps from the root to a node.
    pub depth: usize,
}

impl Default for TreeOptions {
    fn default() -> Self {
        TreeOptions { view: View::Written, format: PictureFormat::Text, expand: false, max_nodes: 200, depth: 50 }
    }
}

/// How much [`Engine::egraph`] draws.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct EGraphOptions {
    /// The most e-nodes to draw. One is always drawn.
    pub max_nodes: usize,
}

impl Default for EGraphOptions {
    fn default() -> Self {
        EGraphOptions { max_nodes: 60 }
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
enum Subject {
    Proof(Picture),
    EGraph(EGraphPicture),
}

pub(crate) fn tree(engine: &Engine, input: &Input, name: &str, options: &TreeOptions) -> Finding<Drawing> {
    let &TreeOptions { view, format, expand, max_nodes, depth } = options;
    engine.examine(input, name, |program, Named { id, proof }| {
        let Some(mut term) = proof.term else { return Ok(None) };
        if view != View::Written {
            let (goal, hypotheses) = (proof.statement.sequent, proof.hypothesis_sequents());
            term = program.scratch.normalizer.normalize(&program.kernel, term, goal, &hypotheses)?;
        }
        program.kernel.budget().enter(Stage::Print);
        let scope = Scope { view, expand, cites: true, max_nodes, depth };
        let picture = Picture::new(program, *id, proof, term, &scope).map_err(refused)?;
        let (output, cut_short) = (picture.written_as(format, program.kernel.budget())?, picture.notices.clone());
        within_limits(program, Drawing { subject: Subject::Proof(picture), cut_short, output })
    })
}

pub(crate) fn egraph(engine: &Engine, input: &Input, name: &str, options: &EGraphOptions) -> Finding<Drawing> {
    engine.examine(input, name, |program, Named { id, proof }| {
        let Some(term) = proof.term else { return Ok(None) };
        let (rules, judgment) = (program.built_in_rules(), (term, proof.statement.sequent));
        let mut snapshot = Snapshot::new(rules, &program.kernel, judgment, &proof.hypothesis_sequents())?;
        program.kernel.budget().enter(Stage::Print);
        let picture = EGraphPicture::new(program, *id, proof, &mut snapshot, options.max_nodes)?;
        let (output, cut_short) = (picture.dot(program.kernel.budget())?, picture.notices.clone());
        within_limits(program, Drawing { subject: Subject::EGraph(picture), cut_short, output })
    })
}

fn within_limits(program: &Program, drawing: Drawing) -> Result<Option<Drawing>, Problem> {
    program.kernel.budget().spend(Resource::Output, drawing.output.len() as u64)?;
    Ok(Some(drawing))
}

pub(super) fn refused(error: KernelError) -> Problem {
    if let KernelError::Game(limit) = error { Problem::from(limit) } else { Problem::from(error) }
}
