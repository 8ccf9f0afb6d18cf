//! Tries the theorems and the families of a loaded file at small arguments.

use std::rc::Rc;

use super::sources;
use crate::elaborate::Program;
use crate::engine::Engine;
use crate::environment::Meaning;
use crate::rewrite::RewriteError;
use crate::strategy::least;
use crate::trusted::game::{FamilyId, GameError, GameId, Games, Parameter, Shape, Sort, Value};
use crate::trusted::induction::{SchemaError, TheoremId};
use crate::trusted::kernel::{Instance, KernelError, Term};

/// What has been tried.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tally {
    pub theorems: usize,
    /// Instances that were unrolled, and passed the kernel and the solver.
    pub instances: usize,
    /// Instances that were given up at a limit.
    pub too_large: usize,
}

/// How hard to try each theorem.
#[derive(Clone, Copy)]
pub struct Effort {
    /// The most lists of arguments.
    pub choices: usize,
    /// The most work for one of them.
    pub work: u64,
}

enum Failure {
    Limit,
    Wrong(String),
}

impl From<GameError> for Failure {
    fn from(error: GameError) -> Failure {
        if let GameError::Limit(_) = error { Failure::Limit } else { Failure::Wrong(format!("{error:?}")) }
    }
}

/// Among them are games with equal options, with dominated ones, and a sum.
fn small_games(games: &Games) -> Result<Vec<GameId>, GameError> {
    let zero = GameId::ZERO;
    let (one, star) = (games.braces(&[zero], &[])?, games.braces(&[zero], &[zero])?);
    let minus_one = games.negative(one)?;
    Ok(vec![
        zero,
        one,
        star,
        minus_one,
        games.braces(&[zero], &[star])?,
        games.braces(&[one, zero, one], &[minus_one, star])?,
        games.sum(&[star, one])?,
    ])
}

/// Every list of the first few values for each parameter, with as many values as keep them within `most` lists.
fn small_arguments(games: &Games, parameters: &[Parameter], most: usize) -> Vec<Vec<Value>> {
    let samples = small_games(games).unwrap();
    let fits = |count: &usize| count.checked_pow(parameters.len() as u32).is_some_and(|lists| lists <= most);
    let count = (2..=10).take_while(fits).last().unwrap_or(1);
    parameters.iter().fold(vec![Vec::new()], |lists, parameter| {
        let values: Vec<Value> = match parameter.sort {
            Sort::Number => (0..count as i128).map(Value::Number).collect(),
            Sort::Game => samples.iter().copied().take(count).map(Value::Game).collect(),
        };
        lists.iter().flat_map(|list| values.iter().map(move |&value| [&list[..], &[value]].concat())).collect()
    })
}

/// The least numbers that meet a theorem's condition, which may lie beyond the small ones.
fn least_arguments(program: &Program, theorem: TheoremId) -> Option<Vec<Value>> {
    let statement = program.kernel.statement(theorem);
    let numbers = statement.parameters.iter().filter(|parameter| parameter.sort == Sort::Number);
    let variables: Vec<_> = numbers.map(|parameter| parameter.variable.clone()).collect();
    let condition = std::slice::from_ref(&statement.condition);
    let mut found = least(program.kernel.arithmetic(), &variables, condition).ok()??.into_iter();
    let value = |parameter: &Parameter| match parameter.sort {
        Sort::Number => found.next().map(Value::Number),
        Sort::Game => Some(Value::Game(GameId::ZERO)),
    };
    statement.parameters.iter().map(value).collect()
}

/// Whether there is such an instance, with true hypotheses. If so it has passed.
fn try_instance(program: &mut Program, theorem: TheoremId, arguments: &[Value]) -> Result<bool, Failure> {
    let kernel = program.kernel.clone();
    let (hypotheses, sequent) = match kernel.theorem_at(theorem, arguments) {
        Ok(sequents) => sequents,
        Err(SchemaError::ConditionFails) => return Ok(false),
        Err(SchemaError::Game(error)) => return Err(error.into()),
        Err(error) => return Err(Failure::Wrong(format!("{error:?}"))),
    };
    let mut proofs = Vec::new();
    for &hypothesis in &hypotheses {
        let Some(proof) = program.find_strategy(hypothesis, &[])? else { return Ok(false) };
        proofs.push(proof);
    }
    let assumes = !kernel.general_theorem(theorem).unwrap().assumptions().is_empty();
    if !assumes && !program.scratch.solver.holds(kernel.games(), sequent)? {
        return Err(Failure::Wrong("the solver finds it false".to_owned()));
    }
    let instance = Instance { theorem, arguments: arguments.into(), hypotheses: hypotheses.into(), sequent };
    let term = kernel.terms().add(Term::Instance(instance.into(), proofs.into()))?;
    let unrolled = match program.scratch.normalizer.unroll(&kernel, (term, sequent), &[]) {
        Ok(unrolled) => unrolled,
        Err(RewriteError::TooLargeToUnroll(_)) => return Err(Failure::Limit),
        Err(RewriteError::NoFirstMove(_)) if assumes => return Ok(false),
        Err(error) => return Err(Failure::Wrong(format!("it does not unroll: {error:?}"))),
    };
    match kernel.prove(unrolled, sequent, &[]) {
        Ok(Some(_)) if !kernel.terms().contents(unrolled).instance => Ok(true),
        Err(refused) if matches!(refused.error, KernelError::Game(GameError::Limit(_))) => Err(Failure::Limit),
        verdict => Err(Failure::Wrong(format!("the finite rules give {verdict:?}"))),
    }
}

/// A member must have the options that its clauses list, even if it is taken for a literal, and its plays must end.
fn try_member(program: &mut Program, id: FamilyId, arguments: &[Value]) -> Result<bool, Failure> {
    let kernel = program.kernel.clone();
    let (games, family) = (kernel.games(), kernel.games().family(id));
    let Some(definition) = family.definition() else { return Ok(false) };
    let (member, braces) = (games.instance(id, arguments)?, Shape::Braces(Rc::new(definition.sides.clone())));
    if !games.same(member, games.evaluate(&braces, &mut games.bind(&family.parameters, arguments)?)?)? {
        return Err(Failure::Wrong("it is not the form that its clauses give".to_owned()));
    }
    program.scratch.solver.value(games, member)?;
    Ok(true)
}

/// Tries each valid theorem and family of the main file. It gives the names of the theorems of which no instance
/// passed, or else the first thing that is wrong.
pub fn try_all(program: &mut Program, effort: Effort, tally: &mut Tally) -> Result<Vec<Rc<str>>, String> {
    let kernel = program.kernel.clone();
    let is_own = |id: &_| program[*id].span.map(|span| span.file) == program.main_file;
    let own: Vec<_> = program.defined().map(|(id, _)| id).filter(is_own).collect();
    let mut untried = Vec::new();
    for id in own {
        let name = program[id].name.clone();
        let wrong = |arguments: &[Value], reason| format!("`{name}` at {arguments:?}: {reason}");
        match &program[id].meaning {
            Meaning::Family(named) => {
                let Some(family) = named.id else { continue };
                for arguments in small_arguments(kernel.games(), &named.parameters.clone(), effort.choices.min(16)) {
                    match kernel.budget().capped(effort.work, || try_member(program, family, &arguments)).0 {
                        Ok(_) => {}
                        Err(Failure::Limit) => {
                            tally.too_large += 1;
                            break;
                        }
                        Err(Failure::Wrong(reason)) => return Err(wrong(&arguments, reason)),
                    }
                }
            }
            Meaning::Theorem(definition) if program.is_valid(id) => {
                let (parts, before) = (definition.parts.clone(), tally.instances);
                let mut choices =
                    small_arguments(kernel.games(), &kernel.statement(parts[0]).parameters, effort.choices);
                choices.extend(least_arguments(program, parts[0]).filter(|least| !choices.contains(least)));
                for (arguments, &part) in
                    choices.iter().flat_map(|arguments| parts.iter().map(move |part| (arguments, part)))
                {
                    match kernel.budget().capped(effort.work, || try_instance(program, part, arguments)).0 {
                        Ok(has_passed) => tally.instances += usize::from(has_passed),
                        Err(Failure::Limit) => tally.too_large += 1,
                        Err(Failure::Wrong(reason)) => return Err(wrong(arguments, reason)),
                    }
                }
                tally.theorems += 1;
                if tally.instances == before {
                    untried.push(name);
                }
            }
            _ => {}
        }
    }
    Ok(untried)
}

#[test]
fn every_theorem_in_the_project_holds_at_small_arguments() {
    let (mut tally, mut untried) = (Tally::default(), Vec::new());
    for source in sources() {
        let mut program = Engine::new().load(&source.input());
        let path = source.path.display();
        let names = try_all(&mut program, Effort { choices: 100, work: 2_000_000 }, &mut tally);
        let names = names.unwrap_or_else(|reason| panic!("{path}: {reason}"));
        // A trap may well have a theorem without any instance.
        if !source.path.iter().any(|folder| folder == "traps" || folder == "reject") {
            untried.extend(names.iter().map(|name| format!("{path}: {name}")));
        }
    }
    println!("{tally:?}");
    assert!(untried.is_empty(), "no instance of these was tried: {untried:#?}");
    assert!(tally.theorems >= 20 && tally.too_large * 20 < tally.instances, "{tally:?}");
}
