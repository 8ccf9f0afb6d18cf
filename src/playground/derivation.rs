//! Derivations whose holes and redexes can be clicked on.

use serde::Serialize;

use super::goals::{AnyHole, holes};
use crate::check::{Finding, Named};
use crate::diagnostics::Problem;
use crate::elaborate::Program;
use crate::engine::Engine;
use crate::pictures::{Drawing, Picture, PictureFormat, Rule, Scope, Subject, View, refused};
use crate::syntax::Input;
use crate::trusted::kernel::TermId;
use crate::tutor::Stepping;

/// What a node of a derivation stands for.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
#[non_exhaustive]
pub enum Handle {
    /// A hole in the text.
    Goal {
        /// The node's place in the tree.
        node: usize,
        /// The hole's place in [`Goals::goals`](super::Goals::goals).
        goal: usize,
    },
    /// A cut, or something else that a rule rewrites.
    Redex {
        /// The node's place in the tree.
        node: usize,
        /// What to give to [`Stepping::rewrite`].
        choice: u64,
        /// The rule's name.
        rule: String,
    },
}

/// A tree to click on. It serializes as [`Drawing`](crate::pictures::Drawing) does, with these fields besides.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Derivation {
    #[serde(flatten)]
    picture: Picture,
    /// The nodes that a click would do something with.
    pub handles: Vec<Handle>,
}

pub fn derivation(engine: &Engine, input: &Input, name: &str, max_nodes: usize) -> Finding<Derivation> {
    // Equal holes with equal goals are one term, so a copy of the file is drawn in which each has its number.
    let program = engine.load(input);
    let spans: Vec<_> = holes(&program).iter().map(AnyHole::span).collect();
    let names: Vec<String> = spans.iter().map(|&span| program.sources.text(span).to_owned()).collect();
    let numbered = program.main_file.map(|file| {
        let (original, mut text, mut copied) = (&program.sources.get(file).text, String::new(), 0);
        for (number, span) in spans.iter().enumerate() {
            text += &format!("{}?{number}", &original[copied..span.range().start]);
            copied = span.range().end;
        }
        Input::text(&input.path, text + &original[copied..])
    });
    let diagnostics = engine.conclude(program, Some(())).diagnostics;
    let mut finding = engine.examine(numbered.as_ref().unwrap_or(input), name, |program, named| {
        let Some(term) = named.proof.term else { return Ok(None) };
        let (mut picture, mut handles) = (picture(program, named, term, max_nodes)?, Vec::new());
        for (node, drawn) in picture.nodes.iter_mut().enumerate() {
            if let Rule::Hole { name } = &mut drawn.rule
                && let Ok(goal) = name.trim_start_matches('?').parse::<usize>()
                && let Some(written) = names.get(goal)
            {
                name.clone_from(written);
                handles.push(Handle::Goal { node, goal });
            }
        }
        Ok(Some(Derivation { picture, handles }))
    });
    if !spans.is_empty() {
        // Those of the copy have its columns.
        finding.diagnostics = diagnostics;
    }
    finding
}

impl Stepping {
    /// Up to `max_nodes` nodes of the current term, with a handle on each of its first `max_nodes` redexes that is drawn.
    pub fn derivation(&mut self, max_nodes: usize) -> Finding<Derivation> {
        self.inspect(max_nodes as u64, |program, named, term, redexes| {
            let picture = picture(program, named, term, max_nodes)?;
            let premise = |node: usize, &place: &u32| picture.nodes[node].premises.get(place as usize).copied();
            let handles = (0..).zip(redexes).filter_map(|(choice, (path, rule))| {
                Some(Handle::Redex { node: path.iter().try_fold(0, premise)?, choice, rule })
            });
            Ok(Derivation { handles: handles.collect(), picture })
        })
    }

    /// Draws up to `max_nodes` nodes of the current term.
    pub fn drawing(&mut self, format: PictureFormat, max_nodes: usize) -> Finding<Drawing> {
        self.inspect(0, |program, named, term, _| {
            let picture = picture(program, named, term, max_nodes)?;
            let output = picture.written_as(format, false, program.kernel.budget())?;
            let notices = picture.notices.clone();
            Ok(Drawing::new(program, Subject::Proof(picture), notices, output)?)
        })
    }

    /// What to give to [`Stepping::rewrite`] for the leftmost redex that has none inside it.
    pub fn innermost(&mut self) -> Finding<u64> {
        // Redexes are numbered from the outside in, so this is the first that does not hold the next.
        let mut most = 4;
        loop {
            let finding = self.inspect(most, |_, _, _, redexes| {
                let nested = redexes.windows(2).take_while(|pair| pair[1].0.starts_with(&pair[0].0));
                Ok(nested.count() as u64)
            });
            if finding.result != Some(most - 1) {
                return finding;
            }
            most *= 4;
        }
    }
}

fn picture(program: &mut Program, named: &Named, term: TermId, max_nodes: usize) -> Result<Picture, Problem> {
    let scope = Scope { view: View::Written, expand: false, cites: false, max_nodes, depth: max_nodes };
    Picture::new(program, named.id, &named.proof, term, &scope).map_err(refused)
}
