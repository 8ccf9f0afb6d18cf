//! Why two strategies are the same, or are not.

use serde::Serialize;

use super::StepOptions;
use super::focus::Highlighted;
use crate::check::Finding;
use crate::diagnostics::{Problem, Wording};
use crate::elaborate::{Argument, AssertionError, Loader, Program};
use crate::engine::Engine;
use crate::environment::{Grounds, Status};
use crate::equality::{Chain, Decision, Equation, Refutation};
use crate::strategy::terms::unstated;
use crate::syntax::{Content, FileId, Input};

/// One law, used once.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Rewrite {
    /// A rule's name, or `axiom`, `copycat` or `components`.
    pub rule: String,
    /// The law as it is written.
    pub rule_text: String,
    /// Whether it is used from right to left.
    pub backwards: bool,
    /// The whole term before, with the part that changes picked out.
    pub before: Highlighted,
    /// The whole term after it.
    pub after: Highlighted,
}

/// The answer to [`Engine::why`].
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Explanation {
    /// Whether the two are the same strategy.
    pub equal: bool,
    /// Whether they are even one term, once named proofs are written out.
    pub is_one_term: bool,
    /// What both prove.
    pub sequent: String,
    /// The first rewrites of a chain from one to the other. All of it has been replayed against the laws.
    pub chain: Vec<Rewrite>,
    /// The length of that chain. It is 0 if the two are one term, or if only their normal forms were compared.
    pub length: u64,
    /// The assumptions and the axioms that the answer rests on.
    pub rests_on: Vec<String>,
    /// The shortest play after which the two differ.
    pub play: Vec<String>,
    /// What each of them does then, and the model that keeps them apart.
    pub difference: Vec<String>,
}

pub fn why(engine: &Engine, input: &Input, equation: &str, options: &StepOptions, most: usize) -> Finding<Explanation> {
    let mut program = engine.program();
    let mut loader = Loader::new(&mut program, &*engine.files, &engine.preludes);
    loader.file(input);
    let argument = loader.argument(&Input::text("<equation>", equation), Content::Equation);
    let says_equal = matches!(argument, Some(Argument::Equation(_, true)));
    let explanation = match (argument, program.main_file) {
        (Some(Argument::Equation(equation, _)), Some(_)) => {
            program.diagnostics.overlook_holes();
            let file = program.sources.last();
            explain(&mut program, (equation, file), options, most)
                .map_err(|problem| program.diagnostics.mistakes.push(problem.at(None)))
                .ok()
        }
        _ => None,
    };
    let is_false = explanation.as_ref().is_some_and(|explanation| explanation.equal != says_equal);
    let mut finding = engine.conclude(program, explanation);
    finding.status = finding.status.max(if is_false { Status::Rejected } else { Status::Valid });
    finding
}

fn explain(
    program: &mut Program,
    (equation, file): (Equation, FileId),
    options: &StepOptions,
    most: usize,
) -> Result<Explanation, Problem> {
    let mut grounds = Grounds::default();
    for side in equation.sides {
        grounds.assumptions.extend(program.kernel.assumptions_in(side)?.iter());
    }
    let mut explanation = match program.decide(equation, file, most.max(1))? {
        Decision::Proved(chain) => {
            grounds.axioms.clone_from(&chain.axioms);
            proved(program, &chain, options)
        }
        Decision::Refuted(refutation) => refuted(&program.wording(options.ascii), &refutation),
        Decision::Undecided { is_saturated, obstacle } => {
            return Err(AssertionError::Undecided { is_saturated, obstacle }.into());
        }
    };
    let [first, second] = equation.sides.map(|side| unstated(program.kernel.terms(), side));
    explanation.is_one_term = first? == second?;
    let wording = program.wording(options.ascii);
    (explanation.sequent, explanation.rests_on) = (wording.sequent(equation.sequent), wording.grounds(&grounds));
    Ok(explanation)
}

fn proved(program: &mut Program, chain: &Chain, options: &StepOptions) -> Explanation {
    let wording = program.wording(options.ascii);
    let rewrites = chain.links.iter().map(|link| {
        let (rule, rule_text) = wording.law(link.law, &program.scratch.normalizer.rules);
        let [before, after] = link.terms.map(|term| wording.highlighted(term, &link.path, &[], options.room));
        Rewrite { rule, rule_text, backwards: link.backwards, before, after }
    });
    Explanation { equal: true, chain: rewrites.collect(), length: chain.length, ..Explanation::default() }
}

fn refuted(wording: &Wording, refutation: &Refutation) -> Explanation {
    let play = refutation.play.iter().map(|&turn| wording.turn(turn)).collect();
    Explanation { play, difference: wording.where_strategies_differ(refutation), ..Explanation::default() }
}
