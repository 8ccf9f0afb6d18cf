//! Other combinatorial game categories, and idempotents.

mod commands;
mod constructions;
mod functor;
mod generators;
mod idempotents;
mod instances;
mod laws;

use cgtproof::models::{Evaluation, Model, Table, TableOptions};
use cgtproof::{Engine, Finding, Input, Status};

use crate::support::project;

/// Every kind of built-in model, each with some objects that no game has as its image, where there are any.
fn models() -> Vec<(String, Vec<&'static str>)> {
    let pentagon = format!("lattice(\"{}\")", project("examples/pentagon.lattice").display());
    let models: [(&str, &[&str]); 16] = [
        ("games", &["{0, 0 | }", "{0, * | 1, 1}", "^"]),
        ("outcome", &[]),
        ("trivial", &[]),
        ("pointed", &["1", "2", "3"]),
        ("product(outcome, sets)", &["(L, (2, 1))", "(N, (2, 3))"]),
        ("pos(games)", &["1/2", "{0, * | 1, 1}"]),
        ("day(0)", &[]),
        ("day(1)", &[]),
        ("day(2)", &["^", "±1", "1/2", "*2", "-2", "{0 | -1}"]),
        ("day(3)", &["^^*", "±2", "1/4", "*3", "{0 || 0 | -1}", "-3"]),
        ("sets", &["(2, 1)", "(2, 3)", "(1, 2)"]),
        (&pentagon, &["(bronze, prize)", "(prize, silver)", "(silver, bronze)"]),
        ("chain(4)", &["(1, 2)", "(2, 1)"]),
        ("draws", &["DD", "LD", "DR"]),
        ("ban", &["{0, 0 | 1}", "{-1, 0 | 0, 0}"]),
        ("interval", &["(1/3, 0.5)", "(0.9, 1/7)"]),
    ];
    models.map(|(name, objects)| (name.to_owned(), objects.to_vec())).into()
}

fn file(text: &str) -> Input {
    Input::text("test.cgp", text)
}

#[track_caller]
fn valid<T>(finding: Finding<T>) -> T {
    let diagnostics: String = finding.diagnostics.iter().map(|diagnostic| diagnostic.render(false)).collect();
    assert_eq!(finding.status, Status::Valid, "{diagnostics}");
    finding.result.unwrap()
}

/// Expects no result and one diagnostic, and gives its text.
#[track_caller]
fn refused<T>(finding: Finding<T>, status: Status, code: &str) -> String {
    let text: String = finding.diagnostics.iter().map(|diagnostic| diagnostic.render(false)).collect();
    let codes: Vec<_> = finding.diagnostics.iter().map(|diagnostic| diagnostic.code).collect();
    assert_eq!((finding.status, codes, finding.result.is_none()), (status, vec![code], true), "{text}");
    text
}

fn model(name: &str) -> Model {
    valid(Engine::new().model(name))
}

fn table(name: &str) -> Table {
    valid(Engine::new().table(name, &TableOptions::default()))
}

fn eval(text: &str, name: &str, model: &str, values: &[(&str, &str)]) -> Finding<Evaluation> {
    let values: Vec<_> = values.iter().map(|&(name, value)| (name.to_owned(), value.to_owned())).collect();
    Engine::new().eval(&file(text), name, model, &values)
}

#[track_caller]
fn image(game: &str, model: &str) -> String {
    valid(Engine::new().eval_game(game, model)).to_string().trim_end().to_owned()
}
