//! The functors of 5.2, applied to the atoms, assumptions and axioms of a file.

use rustc_hash::FxHashMap;
use serde::Serialize;

use super::categories::adjoints::{Generator, Presented, Relation};
use super::categories::{ModelProblem, Strategy};
use super::subject::{refuses_misere, reported, tools};
use super::text::presentation_text;
use crate::check::Finding;
use crate::diagnostics::{InternalError, Mistake, Problem, Suggestions};
use crate::elaborate::{Loader, Program};
use crate::engine::Engine;
use crate::environment::Status;
use crate::syntax::{Input, normalized};
use crate::trusted::budget::Resource;
use crate::trusted::game::GameError;
use crate::trusted::kernel::{Sequent, Term, TermId};

/// A functor between module categories and polarized categories.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Adjoint {
    /// From a module category to the polarized category with a copy of it on each side.
    Inclusion,
    /// Its left adjoint, which puts the two categories side by side.
    Left,
    /// Its right adjoint, whose objects are pairs.
    Right,
}

/// A category by generators and relations.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Presentation {
    /// The player's atoms, if the category is polarized.
    pub players: Option<Vec<String>>,
    /// A .cgp file of atoms, assumptions and axioms.
    pub output: String,
}

/// A composite of assumptions, as the list of their places.
fn path(program: &mut Program, side: Strategy, generators: &FxHashMap<TermId, usize>) -> Result<Vec<usize>, Problem> {
    let (mut pending, mut steps) = (vec![tools(program).normal(side)?.term], Vec::new());
    while let Some(term) = pending.pop() {
        program.kernel.budget().spend(Resource::Terms, 1)?;
        match program.kernel.terms().get(term) {
            Term::Identity => {}
            Term::Cut { halves, .. } => pending.extend(halves.iter().rev()),
            _ => steps.push(*generators.get(&term).ok_or(ModelProblem::BeyondAtoms)?),
        }
    }
    Ok(steps)
}

fn presented(program: &mut Program) -> Result<Presented, Box<Mistake>> {
    let atoms: FxHashMap<_, _> = program.presentation.atoms.iter().map(|atom| atom.1).zip(0..).collect();
    let ends = |sequent: Sequent| {
        let ends = atoms.get(&sequent.source).zip(atoms.get(&sequent.target));
        ends.map(|(&source, &target)| [source, target]).ok_or(Problem::from(ModelProblem::BeyondAtoms))
    };
    let objects = program.presentation.atoms.iter().map(|atom| program[atom.0].name.to_string()).collect();
    let (mut presented, mut places) = (Presented { objects, ..Presented::default() }, FxHashMap::default());
    for assumption in &program.presentation.assumptions {
        let (definition, sequent) = (&program[assumption.definition], assumption.statement.sequent);
        let ends = ends(sequent).map_err(|problem| problem.at(definition.span))?;
        places.insert(assumption.term, presented.generators.len());
        presented.generators.push(Generator { name: definition.name.to_string(), kind: sequent.kind, ends });
    }
    for (span, equation) in
        program.presentation.axioms.iter().map(|axiom| (axiom.span, axiom.equation)).collect::<Vec<_>>()
    {
        let mut relation = || {
            let equation = equation.ok_or(ModelProblem::AxiomUnusable)?;
            let [first, second] =
                equation.sides.map(|term| path(program, Strategy { term, sequent: equation.sequent }, &places));
            Ok::<_, Problem>(Relation { source: ends(equation.sequent)?[0], sides: [first?, second?] })
        };
        presented.relations.push(relation().map_err(|problem| problem.at(span))?);
    }
    Ok(presented)
}

fn applied(program: &mut Program, functor: Adjoint, players: &[String]) -> Result<Presentation, Box<Mistake>> {
    let given = presented(program)?;
    let place = |name: &String| {
        given.objects.iter().position(|atom| *atom == normalized(name)).ok_or_else(|| {
            let similar = Suggestions::default().nearest(name, given.objects.iter().map(String::as_str));
            Problem::from(ModelProblem::NoSuchGenerator { name: name.clone(), similar }).at(None).into()
        })
    };
    let players = players.iter().map(place).collect::<Result<Vec<_>, Box<Mistake>>>()?;
    if functor == Adjoint::Inclusion {
        let included = given.included();
        let (text, atoms) = presentation_text(&included.whole);
        let players =
            atoms.into_iter().zip(included.is_player).filter_map(|(atom, is_player)| is_player.then_some(atom));
        let heading = "# A polarized category: the opponent's atoms end in _o, and the player's in _p.\n";
        return Ok(Presentation { players: Some(players.collect()), output: heading.to_owned() + &text });
    }
    let polarized = given.polarized(&players).map_err(|atom| {
        let atom = &program[program.presentation.atoms[atom].0];
        Problem::from(ModelProblem::BothPolarities(atom.name.clone())).at(atom.span)
    })?;
    let (heading, result) = if functor == Adjoint::Left {
        ("# The opponent's category and the player's, side by side.\n", polarized.sum())
    } else {
        let product = polarized.product(program.kernel.budget()).map_err(|limit| Problem::from(limit).at(None))?;
        ("# The atom p_o is the pair of the player's p and the opponent's o.\n", product)
    };
    Ok(Presentation { players: None, output: heading.to_owned() + &presentation_text(&result).0 })
}

pub fn adjoint(engine: &Engine, input: &Input, functor: Adjoint, players: &[String]) -> Finding<Presentation> {
    let mut program = engine.load(input);
    if refuses_misere(&mut program) {
        return engine.conclude(program, None);
    }
    program.diagnostics.overlook_holes();
    let result = (program.status() < Status::Rejected).then(|| {
        let result = applied(&mut program, functor, players)?;
        check_output(engine, &program, &result.output).map_err(|problem| problem.at(None))?;
        Ok::<_, Box<Mistake>>(result)
    });
    let result = result.and_then(|result| reported(&mut program, result));
    engine.conclude(program, result)
}

/// The kernel checks both sides of each axiom.
fn check_output(engine: &Engine, program: &Program, output: &str) -> Result<(), Problem> {
    program.kernel.budget().spend(Resource::Output, output.len() as u64)?;
    let mut reread = engine.program();
    Loader::new(&mut reread, &*engine.files, &[]).file(&Input::text("<output>", output));
    let Some(mistake) = reread.diagnostics.mistakes.first() else { return Ok(()) };
    match mistake.problem.get::<GameError>() {
        Some(&error) => Err(error.into()),
        None => Err(InternalError::new("a printed presentation does not read back").into()),
    }
}
