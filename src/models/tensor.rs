//! The tensor of two arrows of a file (4.15).

use serde::Serialize;

use super::categories::{FunctorError, Strategy, Tensor, Unsuitable};
use super::script::Script;
use super::subject::{Subject, closed_arrow, refuses_misere, reported, tools};
use crate::check::Finding;
use crate::diagnostics::Problem;
use crate::elaborate::Program;
use crate::engine::Engine;
use crate::environment::Defect;
use crate::print::Style;
use crate::syntax::Input;

/// The tensor of two arrows.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Tensored {
    /// A .cgp file with the generators, the two games `Source` and `Target`, and the proof `tensor` between them.
    pub output: String,
}

fn arrow_named(program: &mut Program, name: &str) -> Option<Strategy> {
    match Subject::find(program, name)? {
        (_, Subject::Game(game)) => Some(Strategy::identity(game)),
        (id, Subject::Proof(proof, strategy)) => {
            let arrow = closed_arrow(program, &proof, strategy).map_err(|problem| problem.at(program[id].span));
            reported(program, arrow)
        }
    }
}

fn tensored(program: &mut Program, names: [&str; 2], arrows: [Strategy; 2], ascii: bool) -> Result<Tensored, Problem> {
    let tensor = Tensor::default().arrow(&mut tools(program), arrows).map_err(|stuck| match stuck {
        FunctorError::Term(term) => Unsuitable::Unplayable(term).into(),
        other => Problem::from(other),
    })?;
    let mut script = Script::new(program);
    script.comment(&names.join(if ascii { " (x) " } else { " ⊗ " }));
    let games = [("Source", tensor.sequent.source), ("Target", tensor.sequent.target)].map(|(name, game)| {
        let form = script.form(game);
        script.game(name, form)
    });
    script.proof(&script.fresh("tensor"), games, tensor)?;
    Ok(Tensored { output: script.print(Style { ascii, presentation: true, ..Style::default() })? })
}

pub fn tensor(engine: &Engine, input: &Input, names: [&str; 2], ascii: bool) -> Finding<Tensored> {
    let mut program = engine.load(input);
    if refuses_misere(&mut program) {
        return engine.conclude(program, None);
    }
    // Finding one proof forgets the holes of the other, so an incomplete one is looked at first.
    let mut order = [0, 1];
    order.sort_by_key(|&place| {
        !program.definitions.iter().any(|proof| *proof.name == *names[place] && proof.defect != Defect::None)
    });
    let first = arrow_named(&mut program, names[order[0]]);
    let arrows = first.and_then(|first| Some([first, arrow_named(&mut program, names[order[1]])?]));
    let result = arrows.and_then(|arrows| {
        let result = tensored(&mut program, names, order.map(|place| arrows[place]), ascii);
        reported(&mut program, result.map_err(|problem| problem.at(None)))
    });
    engine.conclude(program, result)
}
