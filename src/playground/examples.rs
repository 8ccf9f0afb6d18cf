//! Terms to look at and play against: instances of a true theorem, and Right's way to win where a claim is false.

use serde::Serialize;

use crate::check::Finding;
use crate::diagnostics::Mistake;
use crate::elaborate::{ClaimTruth, InFalseClaim, Program, TheoremError};
use crate::engine::Engine;
use crate::environment::{Status, Subject, TheoremDefinition};
use crate::solve::least;
use crate::syntax::Input;
use crate::trusted::arithmetic::{Formula, Number, Variable};
use crate::trusted::game::{Shape, Sort, Value, Values};
use crate::trusted::induction::Goal;
use crate::trusted::kernel::{Kind, Sequent};

/// Each may take a short search.
const MOST_SUSPECTS: usize = 40;
const MOST_THEOREMS: usize = 100;
/// In characters. A game that is longer has no counterexample.
const LONGEST_GAME: usize = 2_000;

/// A valid theorem at small arguments.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Instance {
    /// The theorem's name.
    pub theorem: String,
    /// Such as `add<2, 2>`. The numbers meet the condition, each game is `*`, and each hypothesis is left to `auto`.
    pub term: String,
}

/// A false sequent of normal play without loops, which a proof or a theorem claims or relies on.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Counterexample {
    /// The name of that proof or theorem.
    pub proof: String,
    /// The values of its variables, as in `m = 1, n = 0`. A proof has none.
    pub values: String,
    /// The false sequent at those values.
    pub sequent: String,
    /// A term that proves the opposite sequent. Whoever plays against it has Left's moves of the false one.
    pub term: String,
}

/// The answer to [`Engine::examples`].
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Examples {
    /// One for each part of each of the first 100 theorems that are valid.
    pub instances: Vec<Instance>,
    /// Those that a short search finds.
    pub counterexamples: Vec<Counterexample>,
}

/// A sequent that may be false.
struct Suspect {
    proof: String,
    values: Vec<(Variable, Value)>,
    sequent: Sequent,
}

pub fn examples(engine: &Engine, input: &Input) -> Finding<Examples> {
    let mut program = engine.load(input);
    let own = program.claims.iter().filter(|claim| Some(claim.span.file) == program.main_file);
    let theorems = own.filter_map(|claim| match &claim.subject {
        Subject::Theorem { name, definition: Some(theorem), .. } if program.evidence(claim).is_ok() => {
            Some((name, theorem))
        }
        _ => None,
    });
    let instances =
        theorems.take(MOST_THEOREMS).flat_map(|(name, theorem)| instances(&program, name, theorem)).collect();
    let mistakes = program.diagnostics.mistakes.iter();
    let suspects: Vec<Suspect> = mistakes.flat_map(|mistake| suspects(&program, mistake)).take(MOST_SUSPECTS).collect();
    let mut counterexamples = Vec::new();
    for suspect in suspects {
        program.kernel.budget().renew();
        if let Some(found) = counterexample(&mut program, suspect).filter(|found| !counterexamples.contains(found)) {
            counterexamples.push(found);
        }
    }
    // `check` has said all that is wrong, and putting it into words again would search again.
    engine.dispose(program);
    Finding::of(Examples { instances, counterexamples })
}

fn instances(program: &Program, name: &str, theorem: &TheoremDefinition) -> Vec<Instance> {
    let statement = program.kernel.statement(theorem.parts[0]);
    let numbers = statement.parameters.iter().filter(|parameter| parameter.sort == Sort::Number);
    let numbers: Vec<Variable> = numbers.map(|parameter| parameter.variable.clone()).collect();
    // At 0 and 1 there is seldom anything to see.
    let is_large = |number: &Variable| {
        Formula::all([0, 1].map(|small| Formula::equal(&number.into(), &Number::Constant(small)).negated()))
    };
    let formulas = [statement.condition.clone(), Formula::all(numbers.iter().map(is_large))];
    program.kernel.budget().renew();
    let meeting = |formulas: &[Formula]| least(program.kernel.arithmetic(), &numbers, formulas).ok().flatten();
    let Some(values) = meeting(&formulas).or_else(|| meeting(&formulas[..1])) else { return Vec::new() };
    let mut values = values.into_iter();
    let arguments = statement.parameters.iter().filter_map(|parameter| match parameter.sort {
        Sort::Number => values.next().map(|value| value.to_string()),
        Sort::Game => Some("*".to_owned()),
    });
    let mut term = name.to_owned();
    if !statement.parameters.is_empty() {
        term += &format!("<{}>", arguments.collect::<Vec<_>>().join(", "));
    }
    if !theorem.hypotheses.is_empty() {
        term += &format!("({})", vec!["auto"; theorem.hypotheses.len()].join(", "));
    }
    let parts: &[&str] = if theorem.parts.len() == 1 { &[""] } else { &[".1", ".2"] };
    parts.iter().map(|part| Instance { theorem: name.to_owned(), term: format!("{term}{part}") }).collect()
}

/// The claim that a mistake is in, and the goal at which it is.
fn suspects(program: &Program, mistake: &Mistake) -> Vec<Suspect> {
    let span = mistake.span.filter(|span| Some(span.file) == program.main_file);
    let wording = program.wording(false);
    match span.and_then(|span| wording.claim_at(span)).map(|claim| &claim.subject) {
        Some(Subject::Proof { name, proof: Some(proof), .. }) if mistake.problem.status() == Status::Rejected => {
            let claimed = proof.statement.claim().into_iter().map(|part| part.sequent);
            let sequents = claimed.chain(mistake.place.as_ref().map(|place| place.goal));
            sequents.map(|sequent| Suspect { proof: name.to_string(), values: Vec::new(), sequent }).collect()
        }
        Some(Subject::Theorem { name, definition: Some(theorem), .. }) => {
            let site = mistake.problem.get().map(|error: &TheoremError| &error.site);
            let claim_is_false_at = match site.and_then(|site| site.claim.as_ref()) {
                Some(ClaimTruth::FalseAt(values)) => Some(values),
                _ => mistake.problem.get().map(|InFalseClaim(_, values)| values),
            };
            let at = |goal: &Goal, values: Option<&Vec<(Variable, Value)>>| {
                let sequent = program.kernel.sequent_at(goal, &mut by_sort(values?)).ok()?;
                Some(Suspect { proof: name.to_string(), values: values?.clone(), sequent })
            };
            let claimed = theorem.parts.iter().map(|&part| program.kernel.statement(part).conclusion.clone());
            let at_site = site.and_then(|site| at(&site.goal, site.goal_is_false_at.as_ref()));
            claimed.filter_map(|goal| at(&goal, claim_is_false_at)).chain(at_site).collect()
        }
        _ => Vec::new(),
    }
}

fn by_sort(values: &[(Variable, Value)]) -> Values {
    let (mut numbers, mut games) = (Vec::new(), Vec::new());
    for (variable, value) in values {
        match *value {
            Value::Number(number) => numbers.push((variable.clone(), number)),
            Value::Game(game) => games.push((variable.clone(), game)),
        }
    }
    Values { numbers, games }
}

fn counterexample(program: &mut Program, Suspect { proof, values, sequent }: Suspect) -> Option<Counterexample> {
    // In other kinds of play, a false sequent need not have a true opposite.
    let is_plain = !program.convention().is_misere() && !sequent.has_loops(program.kernel.games());
    if !is_plain || program.advisor().is_true(sequent) != Some(false) {
        return None;
    }
    let wording = program.wording(false);
    let symbolic = wording.symbolic().clipped(LONGEST_GAME);
    let written = |game| symbolic.shape(&Shape::Closed(game));
    let [source, target] = [sequent.source, sequent.target].map(written);
    if source.ends_with('…') || target.ends_with('…') {
        return None;
    }
    let values = values.iter().map(|(variable, value)| match *value {
        Value::Number(number) => format!("{} = {number}", variable.name),
        Value::Game(game) => format!("{} = {}", variable.name, written(game)),
    });
    let (arrow, opposite) = if sequent.kind == Kind::Arrow { ("->", "~>") } else { ("~>", "->") };
    Some(Counterexample {
        proof,
        values: values.collect::<Vec<_>>().join(", "),
        sequent: format!("{source} {arrow} {target}"),
        term: format!("(auto : {target} {opposite} {source})"),
    })
}
