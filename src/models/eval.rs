//! The image of a game or a proof in a built-in model, with values given and returned as text.

use std::fmt;

use rustc_hash::FxHashMap;
use serde::Serialize;

use super::catalogue::build_model;
use super::categories::{Functor, ModelProblem, Morphism, Refusal};
use super::interned::{Erased, Handle};
use super::interpret::{Image, ImageIn, Interpreter, MorphismIn, Valuation, generators};
use super::subject::{Subject, on_game, refuses_misere, reported, tools};
use super::text::ONLY_ONE;
use crate::check::Finding;
use crate::diagnostics::{Problem, Suggestions};
use crate::elaborate::Program;
use crate::engine::Engine;
use crate::environment::DefId;
use crate::syntax::{Input, normalized};

/// What a definition is in a built-in model. Displayed, it is the text that `cgtproof eval` prints.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
#[non_exhaustive]
pub enum Evaluation {
    /// The image of a game.
    Object {
        /// Its image.
        object: String,
    },
    /// The image of a proof of `G -> H`.
    Arrow {
        /// The image of G.
        source: String,
        /// The image of H.
        target: String,
        /// The image of the proof. In a lattice it is `_`.
        value: String,
    },
    /// The image of a proof of `G ~> H`.
    Cross {
        /// The image of G.
        source: String,
        /// The image of H.
        target: String,
        /// The image of the proof. In a lattice it is `_`.
        value: String,
    },
}

impl fmt::Display for Evaluation {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (source, arrow, target, value) = match self {
            Evaluation::Object { object } => return writeln!(f, "{object}"),
            Evaluation::Arrow { source, target, value } => (source, "->", target, value),
            Evaluation::Cross { source, target, value } => (source, "~>", target, value),
        };
        writeln!(f, "{source} {arrow} {target}")?;
        if value == ONLY_ONE { Ok(()) } else { writeln!(f, "{value}") }
    }
}

struct Written<'a> {
    model: &'a Erased,
    values: FxHashMap<String, &'a str>,
}

impl Valuation<Erased> for Written<'_> {
    fn atom(&self, name: &str) -> Result<Option<Handle>, Refusal> {
        self.values.get(name).map(|text| self.model.read_object(text)).transpose()
    }

    fn arrow(&self, name: &str, source: &Handle, target: &Handle) -> Result<Option<Handle>, Refusal> {
        self.values.get(name).map(|text| self.model.read_arrow(text, source, target)).transpose()
    }

    fn cross(&self, name: &str, source: &Handle, target: &Handle) -> Result<Option<Handle>, Refusal> {
        self.values.get(name).map(|text| self.model.read_cross(text, source, target)).transpose()
    }
}

fn by_name<'a>(known: &[&str], values: &'a [(String, String)]) -> Result<FxHashMap<String, &'a str>, ModelProblem> {
    let mut by_name = FxHashMap::default();
    for (name, value) in values {
        let name = normalized(name).into_owned();
        if !known.contains(&&*name) {
            let similar = Suggestions::default().nearest(&name, known.iter().copied());
            return Err(ModelProblem::NoSuchGenerator { name, similar });
        } else if by_name.insert(name.clone(), &**value).is_some() {
            return Err(ModelProblem::ValuedTwice { name });
        }
    }
    Ok(by_name)
}

fn written(model: &Erased, image: &ImageIn<Erased>) -> Result<Evaluation, Refusal> {
    let text = |object| model.write_object(object);
    Ok(match image {
        Image::Object(object) => Evaluation::Object { object: text(object)? },
        Image::Arrow { source, target, arrow } => {
            Evaluation::Arrow { source: text(source)?, target: text(target)?, value: model.write_arrow(arrow)? }
        }
        Image::Cross { source, target, cross } => {
            Evaluation::Cross { source: text(source)?, target: text(target)?, value: model.write_cross(cross)? }
        }
    })
}

fn evaluate(
    program: &mut Program,
    (id, subject): (DefId, Subject),
    model: &Erased,
    values: &[(String, String)],
) -> Option<Evaluation> {
    let generators = generators(program, id, &subject);
    let known: Vec<&str> = generators.iter().map(|generator| &*generator.name).collect();
    let values = reported(program, by_name(&known, values).map_err(|problem| Problem::from(problem).at(None)))?;
    let or_reason = |text: Result<String, Refusal>| text.unwrap_or_else(|refusal| format!("({refusal})"));
    let object_text = &|object: &Handle| or_reason(model.write_object(object));
    let morphism_text = &|morphism: &MorphismIn<Erased>| match morphism {
        Morphism::Arrow(arrow) => or_reason(model.write_arrow(arrow)),
        Morphism::Cross(cross) => or_reason(model.write_cross(cross)),
    };
    let interpreter = Interpreter { model, valuation: &Written { model, values }, object_text, morphism_text };
    let image = interpreter.image(program, id, &subject)?;
    let evaluation = written(model, &image).map_err(|refusal| Problem::from(refusal).at(program[id].span));
    reported(program, evaluation)
}

pub fn eval(
    engine: &Engine,
    input: &Input,
    name: &str,
    model: &str,
    values: &[(String, String)],
) -> Finding<Evaluation> {
    let mut program = engine.load(input);
    if refuses_misere(&mut program) {
        return engine.conclude(program, None);
    }
    let found = Subject::find(&mut program, name).zip(build_model(engine, &mut program, model));
    let evaluation = found.and_then(|(subject, model)| evaluate(&mut program, subject, &*model, values));
    engine.conclude(program, evaluation)
}

pub fn eval_game(engine: &Engine, game: &str, model: &str) -> Finding<Evaluation> {
    on_game(engine, game, |program, _, game| {
        let Some(model) = build_model(engine, program, model) else { return Ok(None) };
        let object = Functor::new(&*model, Vec::new()).object(&mut tools(program), game)?;
        Ok(Some(written(&*model, &Image::Object(object))?))
    })
}
