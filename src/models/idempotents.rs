//! Lists idempotents, splits them, and finds the one among the powers of an endomorphism.

use serde::Serialize;

use super::categories::idempotents::{self, Cycle, Splitter};
use super::categories::{ModelProblem, Strategy, Unsuitable};
use super::script::{Script, expect_equal};
use super::subject::{closed_arrow, on_game, tools, valid_strategy};
use crate::check::{Finding, Named};
use crate::diagnostics::{InternalError, Problem};
use crate::elaborate::Program;
use crate::engine::Engine;
use crate::equality::{Decider, Decision, Equation};
use crate::print::Style;
use crate::syntax::Input;
use crate::trusted::game::GameId;
use crate::trusted::kernel::Sequent;

/// An idempotent on a position whose options are canonical already. Each text is cut short if it is long.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct SplittingStep {
    /// The position.
    pub game: String,
    /// The idempotent.
    pub idempotent: String,
    /// The game that it splits through.
    pub retract: String,
}

/// The way to a canonical form by splitting.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Splittings {
    /// How many idempotents were split.
    pub count: usize,
    /// The last of them, which are the nearest to the top.
    pub steps: Vec<SplittingStep>,
}

/// One of the idempotents on a game.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Idempotent {
    /// Its name in the file.
    pub name: String,
    /// The game that it splits through, cut short if it is long.
    pub retract: String,
}

/// The idempotents on a game.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Idempotents {
    /// The identity is the first.
    pub idempotents: Vec<Idempotent>,
    /// Whether there are no others.
    pub complete: bool,
    /// A .cgp file with each of them.
    pub output: String,
}

/// An idempotent, split.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Split {
    /// The game that it splits through, cut short if it is long.
    pub retract: String,
    /// A .cgp file with that game, the two maps, and the two assertions that make them a splitting.
    pub output: String,
}

/// The powers of an endomorphism f.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Retraction {
    /// The least k with fᵏ = fᵏ⁺ʰ for some h > 0. It is 0 for an automorphism.
    pub start: usize,
    /// The least such h.
    pub period: usize,
    /// The least power of f that is its least central retractive inverse.
    pub inverse: usize,
    /// The least power of f that is its idempotent.
    pub idempotent: usize,
    /// A .cgp file with those two, and the assertions that they satisfy.
    pub output: String,
}

/// The normal form of a proof from a known game to itself, unless the proof has a mistake.
fn endomorphism(program: &mut Program, named: &Named) -> Result<Option<Strategy>, Problem> {
    let Some(strategy) = valid_strategy(program, named) else { return Ok(None) };
    let Strategy { term, sequent } = closed_arrow(program, &named.proof, strategy)?;
    if !program.kernel.games().same(sequent.source, sequent.target)? {
        return Err(Unsuitable::NoEndomorphism(sequent).into());
    } else if sequent.has_atom(program.kernel.games()) || program.kernel.terms().contents(term).assumption {
        return Err(Unsuitable::Generators.into());
    }
    Ok(Some(Strategy { term, sequent: Sequent::arrow(sequent.source, sequent.source) }))
}

/// Adds every idempotent to `found`, with its retract, or else says what stopped it.
fn list(program: &mut Program, game: GameId, most: usize, found: &mut Vec<(Strategy, GameId)>) -> Result<(), Problem> {
    let (mut search, mut splitter) = (idempotents::Idempotents::on(&mut tools(program), game)?, Splitter::default());
    while let Some(e) = search.next(&mut tools(program))? {
        if found.len() == most {
            return Err(ModelProblem::MoreIdempotents { shown: most }.into());
        }
        let e = tools(program).normal(e)?;
        let splitting = splitter.split(&mut tools(program), e)?;
        expect_equal(program, &[splitting.retraction, splitting.section], &[e])?;
        expect_equal(program, &[splitting.section, splitting.retraction], &[])?;
        found.push((e, splitting.retract));
    }
    Ok(())
}

pub fn idempotents(engine: &Engine, game: &str, most: usize, ascii: bool) -> Finding<Idempotents> {
    on_game(engine, game, |program, written, game| {
        let mut found = Vec::new();
        let shortfall = list(program, game, most, &mut found).err();
        let complete = shortfall.is_none();
        program.diagnostics.mistakes.extend(shortfall.map(|problem| problem.at(None)));
        if found.is_empty() {
            return Ok(None);
        }
        let wording = program.wording(ascii);
        let entry = |(number, &(_, retract))| Idempotent { name: format!("e{number}"), retract: wording.game(retract) };
        let idempotents: Vec<Idempotent> = (1..).zip(&found).map(entry).collect();
        let heading = match (complete, found.len(), wording.expression(written)) {
            (true, 1, game) => format!("The identity is the only idempotent on {game}, so it is canonical."),
            (true, count, game) => format!("Every idempotent on {game}, {count} in all."),
            (false, count, game) => format!("The first {count} idempotents on {game}."),
        };
        let mut script = Script::new(program);
        script.comment(&heading);
        let game = script.game("G", written);
        for (Idempotent { name, retract }, &(e, _)) in idempotents.iter().zip(&found) {
            if !e.is_identity() {
                script.comment(&format!("{name} splits through {retract}"));
            }
            script.proof(name, [game; 2], e)?;
        }
        Ok(Some(Idempotents { idempotents, complete, output: script.print(Style { ascii, ..Style::default() })? }))
    })
}

pub fn split(engine: &Engine, input: &Input, name: &str, ascii: bool) -> Finding<Split> {
    engine.examine(input, name, |program, named| {
        program.expect_normal_play("splitting an idempotent")?;
        let Some(e) = endomorphism(program, named)? else { return Ok(None) };
        let twice = tools(program).compose(e, e)?;
        if twice != e {
            let mut decider = Decider {
                kernel: &program.kernel,
                normalizer: &mut program.scratch.normalizer,
                axioms: &[],
                most_links: 0,
            };
            return Err(match decider.decide(Equation { sides: [twice.term, e.term], sequent: e.sequent })? {
                Decision::Refuted(refutation) => ModelProblem::NotIdempotent(Box::new(refutation)).into(),
                _ => Problem::from(InternalError::new("a listed idempotent is not one")),
            });
        }
        let splitting = Splitter::default().split(&mut tools(program), e)?;
        let retract = program.wording(ascii).game(splitting.retract);
        let mut script = Script::new(program);
        let name = script.name_for(named.id);
        script.comment(&format!("{name} splits through {retract}."));
        let (form, games) = (script.form(splitting.retract), named.proof.statement.games);
        let (small, e) = (script.game("R", form), script.proof(&name, games, e)?);
        let retraction = script.proof(&script.fresh("retraction"), [games[0], small], splitting.retraction)?;
        let section = script.proof(&script.fresh("section"), [small, games[1]], splitting.section)?;
        script.assert(&[&retraction, &section], &[&e])?;
        script.assert(&[&section, &retraction], &[])?;
        Ok(Some(Split { retract, output: script.print(Style { ascii, ..Style::default() })? }))
    })
}

pub fn retract(engine: &Engine, input: &Input, name: &str, ascii: bool) -> Finding<Retraction> {
    engine.examine(input, name, |program, named| {
        program.expect_normal_play("splitting an idempotent")?;
        let Some(f) = endomorphism(program, named)? else { return Ok(None) };
        let cycle = Cycle::of(&mut tools(program), f)?;
        let (start, period, inverse, idempotent) = (cycle.start, cycle.period, cycle.inverse(), cycle.idempotent());
        let mut script = Script::new(program);
        let (name, games) = (script.name_for(named.id), named.proof.statement.games);
        script.comment(&format!("{name}^{start} = {name}^{}: a cycle of length {period}.", start + period));
        script.comment(&format!("Its least central retractive inverse is {name}^{inverse}."));
        script.comment(&format!("Its idempotent is {name}^{idempotent}."));
        let f = script.proof(&name, games, f)?;
        let r = script.proof(&script.fresh("inverse"), games, cycle.power(inverse))?;
        let e = script.proof(&script.fresh("idempotent"), games, cycle.power(idempotent))?;
        script.assert(&[&r, &f, &r], &[&r])?;
        script.assert(&[&f, &r], &[&e])?;
        script.assert(&[&r, &f], &[&e])?;
        script.assert(&[&e, &e], &[&e])?;
        let output = script.print(Style { ascii, ..Style::default() })?;
        Ok(Some(Retraction { start, period, inverse, idempotent, output }))
    })
}
