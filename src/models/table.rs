//! Tabulates a model.

use std::collections::BTreeSet;

use indexmap::IndexSet;

use super::catalogue::build_model;
use super::categories::{
    Cause, ModelProblem, Options, Order, Polarized, Refusal, ToPolarized, check_laws, first_objects,
};
use super::interned::{Erased, Handle, Model};
use super::subject::{refuses_misere, reported};
use super::text::{Polarities, Table};
use crate::check::Finding;
use crate::diagnostics::Problem;
use crate::elaborate::Program;
use crate::engine::Engine;
use crate::trusted::budget::Resource;

/// A model with more objects is treated as infinite, since finding the order compares every pair.
const MOST_LISTED: usize = 2048;

/// What [`Engine::table`] is to hold besides the order.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct TableOptions {
    /// The objects to show. If there are none, all are shown, or for a large model the images of 1, *, 0 and -1.
    pub objects: Vec<String>,
    /// The tables of cross-arrows and diproducts, if there are no more objects than this. More make it incomplete.
    pub tables: Option<usize>,
    /// The objects of the polarized game category of Proposition 5.8.
    pub polarized: bool,
    /// Tests this many cases of each law.
    pub laws: Option<usize>,
}

impl Default for TableOptions {
    fn default() -> Self {
        TableOptions { objects: Vec::new(), tables: Some(100), polarized: false, laws: None }
    }
}

/// The objects to show, and whether they are all.
fn chosen_objects(model: &Erased, written: &[String]) -> Result<(IndexSet<Handle>, bool), Refusal> {
    if written.len() > MOST_LISTED {
        return Err(Refusal::too_large(format!("this passes the limit of {MOST_LISTED} objects")));
    } else if !written.is_empty() {
        return Ok((written.iter().map(|text| model.read_object(text)).collect::<Result<_, _>>()?, false));
    }
    Ok(match model.objects(MOST_LISTED)? {
        Some(all) => (all.into_iter().collect(), true),
        None => (first_objects(model)?.into_iter().collect(), false),
    })
}

/// Adds `{ | }`, and `{x | }` and `{ | x}` for each object. In a finite built-in model, longer lists give no more.
fn polarities(polarized: &ToPolarized<Erased>, objects: &mut IndexSet<Handle>) -> Result<Polarities, Refusal> {
    let lists: Vec<Vec<Handle>> = [Vec::new()].into_iter().chain(objects.iter().map(|&object| vec![object])).collect();
    let [opponent, player] = [polarized.opponent(), polarized.player()].map(|ends| {
        let places = lists.iter().map(|list| Ok(objects.insert_full(ends.embed(list)?).0));
        places.collect::<Result<BTreeSet<_>, Refusal>>()
    });
    Ok(Polarities { opponent: opponent?.into_iter().collect(), player: player?.into_iter().collect() })
}

fn tabulate(program: &mut Program, name: &str, model: Model, options: &TableOptions) -> Result<Table, Problem> {
    let (ends, budget) = (ToPolarized::new(model), program.kernel.budget().clone());
    let model = ends.whole();
    let (mut objects, complete) = chosen_objects(model, &options.objects)?;
    let polarized = options.polarized.then(|| polarities(&ends, &mut objects)).transpose()?;
    let objects: Vec<Handle> = objects.into_iter().collect();
    let write = |object: &Handle| {
        let text = model.write_object(object)?;
        budget.spend(Resource::Output, text.len() as u64)?;
        Ok::<_, Refusal>(text)
    };
    let laws = options.laws.map(|cases| check_laws(model, &objects, cases)).transpose().map_err(|violation| {
        if let Cause::Game(limit) = violation.reason.0 {
            Problem::from(limit)
        } else {
            ModelProblem::LawFails(violation).into()
        }
    })?;
    let Order { covers, equivalent } = Order::of(model, &objects)?;
    let (mut crosses, mut diproducts) = (None, None);
    if options.tables.is_some_and(|most| objects.len() > most) {
        program
            .diagnostics
            .mistakes
            .push(Problem::from(ModelProblem::TablesLeftOut { objects: objects.len() }).at(None));
    } else if options.tables.is_some() {
        crosses = Some(grid(&objects, |source, target| model.has_cross(source, target))?);
        let sides: Vec<Option<Handle>> = [None].into_iter().chain(objects.iter().copied().map(Some)).collect();
        diproducts = Some(grid(&sides, |&left, &right| write(&model.diproduct(&Options::new(left, right))?))?);
    }
    let (model, objects) = (name.trim().to_owned(), objects.iter().map(write).collect::<Result<_, _>>()?);
    Ok(Table { model, objects, complete, covers, equivalent, crosses, diproducts, polarized, laws })
}

fn grid<A, B>(heads: &[A], cell: impl Fn(&A, &A) -> Result<B, Refusal>) -> Result<Vec<Vec<B>>, Refusal> {
    heads.iter().map(|row| heads.iter().map(|column| cell(row, column)).collect()).collect()
}

pub fn table(engine: &Engine, model: &str, options: &TableOptions) -> Finding<Table> {
    let mut program = engine.program();
    if refuses_misere(&mut program) {
        return engine.conclude(program, None);
    }
    let table = build_model(engine, &mut program, model).and_then(|built| {
        let table = tabulate(&mut program, model, built, options);
        reported(&mut program, table.map_err(|problem| problem.at(None)))
    });
    engine.conclude(program, table)
}
