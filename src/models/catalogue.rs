//! The built-in models, by name.

use std::cell::RefCell;

use serde::Serialize;

use super::categories::{
    BornBy, FiniteLattice, FromPolarized, Initial, Interval, ModelProblem, Outcomes, Point, PointedSets, Pos, Product,
    Sets, Thin, ToPolarized, Trivial,
};
use super::game_models::ModelProgram;
use super::interned::{Model, interned};
use super::lattice_file::{read_lattice, span_of};
use super::subject::{refuses_misere, reported};
use super::text::{Notation, arguments};
use crate::check::Finding;
use crate::diagnostics::{Problem, Suggestions};
use crate::elaborate::Program;
use crate::engine::Engine;
use crate::syntax::{FileId, Input};
use crate::trusted::game::Convention;

/// The most models that one name may be built from.
const MOST_PARTS: usize = 32;

/// A built-in model, or a way to make one from others.
#[derive(Clone, Copy, Debug, Serialize)]
#[non_exhaustive]
pub struct ModelEntry {
    /// How it is written.
    pub usage: &'static str,
    /// Its number in the paper, or `talk`.
    pub source: &'static str,
    /// What it is.
    pub description: &'static str,
}

const fn entry(usage: &'static str, source: &'static str, description: &'static str) -> ModelEntry {
    ModelEntry { usage, source, description }
}

/// All that [`Engine::model`] knows.
pub const MODELS: &[ModelEntry] = &[
    entry("games", "4.6", "games, and strategies in normal form"),
    entry("outcome", "4.7", "the outcomes L, N, P and R"),
    entry("trivial", "4.8", "one object, one arrow and one cross-arrow"),
    entry("pointed", "4.8", "finite pointed sets, where every diproduct is the point"),
    entry("product(M, N)", "4.9", "pairs, from two models"),
    entry("pos(M)", "4.10", "a model with all parallel arrows identified"),
    entry("day(n)", "4.14", "the values born by day n, for n from 0 to 3"),
    entry("sets", "5.4", "pairs of finite sets, where proofs are functions"),
    entry("lattice(FILE)", "5.4", "pairs from the finite lattice in a file"),
    entry("chain(n)", "5.5", "pairs from 0 < 1 < … < n-1, for n from 1 to 128"),
    entry("draws", "5.6", "the nine outcomes with draws: pairs from R < D < L"),
    entry("ban", "5.7", "games in which nobody moves twice running"),
    entry("interval", "talk", "pairs of rationals from 0 to 1"),
];

impl ModelEntry {
    fn name(&self) -> &'static str {
        self.usage.split('(').next().unwrap_or_default()
    }
}

struct Builder<'a> {
    engine: &'a Engine,
    program: &'a mut Program,
    file: FileId,
    whole: &'a str,
    parts: usize,
}

impl Builder<'_> {
    /// `text` is a slice of the whole name. If there is no model, the program's mistakes say why.
    fn model(&mut self, text: &str) -> Option<Model> {
        let (name, rest) = text.split_at(text.find('(').unwrap_or(text.len()));
        let Some(entry) = MODELS.iter().find(|entry| entry.name() == name.trim_end()) else {
            let similar = Suggestions::default().nearest(name, MODELS.iter().map(|entry| entry.name()));
            return self.fail(name, ModelProblem::UnknownModel { similar });
        };
        self.parts += 1;
        if self.parts > MOST_PARTS {
            return self
                .fail(text, ModelProblem::MalformedModel { usage: format!("a model has {MOST_PARTS} parts at most") });
        }
        let given = if rest.is_empty() { Some(Vec::new()) } else { arguments(rest, ['(', ')']) };
        let number =
            given.as_ref().and_then(|given| if let [only] = given[..] { only.parse::<u8>().ok() } else { None });
        Some(match (entry.name(), given.as_deref(), number) {
            ("games", Some([]), _) => self.finish(Initial(self.model_program())),
            ("outcome", Some([]), _) => self.finish(Thin(Outcomes)),
            ("trivial", Some([]), _) => self.finish(Trivial(Point)),
            ("pointed", Some([]), _) => self.finish(Trivial(PointedSets)),
            ("product", Some([first, second]), _) => {
                let product = Product(self.model(first)?, self.model(second)?);
                self.finish(product)
            }
            ("pos", Some([inner]), _) => {
                let inner = self.model(inner)?;
                self.finish(Thin(Pos(inner)))
            }
            ("day", _, Some(day)) if day <= BornBy::<ModelProgram>::LAST_DAY => {
                let born = BornBy::new(self.model_program(), day).map_err(|refusal| Problem::from(refusal).at(None));
                let born = reported(self.program, born)?;
                self.finish(Thin(born))
            }
            ("sets", Some([]), _) => self.finish(FromPolarized(Sets)),
            ("lattice", Some([path]), _) => {
                let (input, span) = (Input::path(path.trim_matches('"')), span_of(self.file, self.whole, path));
                let file = self.program.read(&*self.engine.files, &input, Some(span)).ok()?;
                let lattice = read_lattice(file, &self.program.sources.get(file).text);
                let lattice = reported(self.program, lattice)?;
                self.pairs_from(lattice)
            }
            ("chain", _, Some(length)) if (1..=FiniteLattice::MOST_ELEMENTS).contains(&length.into()) => {
                self.pairs_from(FiniteLattice::chain((0..length).map(|number| number.to_string()).collect()))
            }
            ("draws", Some([]), _) => self.pairs_from(FiniteLattice::chain(["R", "D", "L"].map(String::from).into())),
            ("ban", Some([]), _) => {
                self.finish(FromPolarized(ToPolarized::new(Box::new(Initial(self.model_program())))))
            }
            ("interval", Some([]), _) => self.finish(Thin(Pos(Box::new(FromPolarized(Interval))))),
            _ => {
                let usage = format!("expected `{}`: {}", entry.usage, entry.description);
                return self.fail(text, ModelProblem::MalformedModel { usage });
            }
        })
    }

    fn fail(&mut self, text: &str, problem: ModelProblem) -> Option<Model> {
        reported(self.program, Err(Problem::from(problem).at(span_of(self.file, self.whole, text))))
    }

    fn model_program(&self) -> ModelProgram {
        let mut program = self.engine.program();
        program.options.convention = None;
        program.kernel.adopt(Convention::Normal);
        ModelProgram(RefCell::new(program))
    }

    fn finish(&self, model: impl Notation + 'static) -> Model {
        interned(model, self.program.kernel.budget())
    }

    /// As a [`Thin`] category, each arrow that is made is checked against the order.
    fn pairs_from(&self, lattice: FiniteLattice) -> Model {
        self.finish(Thin(Pos(Box::new(FromPolarized(lattice)))))
    }
}

pub fn model(engine: &Engine, name: &str) -> Finding<Model> {
    let mut program = engine.program();
    if refuses_misere(&mut program) {
        return engine.conclude(program, None);
    }
    let model = build_model(engine, &mut program, name);
    engine.conclude(program, model)
}

pub(super) fn build_model(engine: &Engine, program: &mut Program, name: &str) -> Option<Model> {
    let file = program.read(&*engine.files, &Input::text("<model>", name), None).ok()?;
    let whole = program.sources.get(file).text.clone();
    Builder { engine, program, file, whole: &whole, parts: 0 }.model(whole.trim())
}
