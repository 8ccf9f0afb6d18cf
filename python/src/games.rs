//! Sessions, and handles on their games.

use cgtproof::games::{self, Game, GameFailure};
use cgtproof::pictures::{PictureFormat, TreeOptions};
use cgtproof::{Answer, AnswerOptions, Player};
use pyo3::prelude::*;

use crate::calls::{as_json, described, engine, failure, settings, watched};

fn run<T>(session: &games::Session, work: impl FnOnce() -> Result<T, GameFailure>) -> PyResult<T> {
    session.set_limits(&settings().limits);
    watched(|| work().map_err(|error| failure(error.status, &error.diagnostics)))
}

fn games<'a>(handles: &'a [PyRef<Handle>]) -> Vec<&'a Game> {
    handles.iter().map(|handle| &handle.0).collect()
}

fn handles(games: Vec<Game>) -> Vec<Handle> {
    games.into_iter().map(Handle).collect()
}

fn answered(answer: Answer) -> String {
    let mut object = as_json(&answer, &answer.diagnostics);
    object["thermograph"] = answer.thermograph.into();
    object.to_string()
}

#[pyclass(unsendable, module = "cgtproof._native")]
pub struct Session(games::Session);

#[pymethods]
impl Session {
    #[new]
    fn new(definitions: &str, convention: Option<&str>) -> PyResult<Self> {
        let engine = engine(convention)?;
        watched(|| engine.session(definitions).map(Session).map_err(|error| failure(error.status, &error.diagnostics)))
    }

    fn game(&self, text: &str) -> PyResult<Handle> {
        run(&self.0, || self.0.game(text).map(Handle))
    }

    fn braces(&self, left: Vec<PyRef<Handle>>, right: Vec<PyRef<Handle>>) -> PyResult<Handle> {
        run(&self.0, || self.0.braces(&games(&left), &games(&right)).map(Handle))
    }

    fn graph(&self, moves: Vec<[Vec<u32>; 2]>) -> PyResult<Vec<Handle>> {
        run(&self.0, || self.0.graph(&moves).map(handles))
    }

    fn apply(&self, name: &str, arguments: Vec<PyRef<Handle>>) -> PyResult<Handle> {
        run(&self.0, || self.0.apply(name, &games(&arguments)).map(Handle))
    }

    fn take_warnings(&self) -> String {
        described(&self.0.take_warnings()).to_string()
    }
}

#[pyclass(unsendable, module = "cgtproof._native")]
pub struct Handle(Game);

impl Handle {
    fn run<T>(&self, work: impl FnOnce(&Game) -> Result<T, GameFailure>) -> PyResult<T> {
        run(self.0.session(), || work(&self.0))
    }
}

#[pymethods]
impl Handle {
    fn text(&self) -> PyResult<String> {
        self.run(Game::text)
    }

    fn plus(&self, other: &Handle) -> PyResult<Handle> {
        self.run(|game| game.plus(&other.0).map(Handle))
    }

    fn negative(&self) -> PyResult<Handle> {
        self.run(Game::negative).map(Handle)
    }

    fn options(&self, is_left: bool) -> PyResult<Vec<Handle>> {
        self.run(|game| game.options(if is_left { Player::Left } else { Player::Right })).map(handles)
    }

    fn canonical(&self) -> PyResult<Handle> {
        self.run(Game::canonical).map(Handle)
    }

    fn at_most(&self, other: &Handle) -> PyResult<bool> {
        self.run(|game| game.at_most(&other.0))
    }

    fn fingerprint(&self) -> PyResult<u64> {
        self.run(Game::fingerprint)
    }

    fn outcome(&self) -> PyResult<String> {
        self.run(|game| game.outcome(&AnswerOptions::default())).map(|answer| answer.result.unwrap_or_default())
    }

    fn value(&self, details: bool, thermograph: bool) -> PyResult<String> {
        let mut options = AnswerOptions::default();
        (options.details, options.thermograph) = (details, thermograph);
        self.run(|game| game.value(&options)).map(answered)
    }

    fn prove(&self, relation: &str, other: &Handle) -> PyResult<String> {
        self.run(|game| game.prove(relation, &other.0)).map(answered)
    }

    fn has_loops(&self) -> PyResult<bool> {
        self.run(Game::has_loops)
    }

    fn is_stopper(&self) -> PyResult<bool> {
        self.run(Game::is_stopper)
    }

    fn is_all_small(&self) -> PyResult<bool> {
        self.run(Game::is_all_small)
    }

    fn as_number(&self) -> PyResult<Option<(i128, u32)>> {
        self.run(Game::as_number)
    }

    fn as_nimber(&self) -> PyResult<Option<u32>> {
        self.run(Game::as_nimber)
    }

    fn tree(&self, title: &str, depth: usize, max_nodes: usize) -> PyResult<String> {
        let mut options = TreeOptions::default();
        (options.format, options.depth, options.max_nodes) = (PictureFormat::Svg, depth, max_nodes);
        self.run(|game| game.tree(title, &options)).map(|drawing| drawing.output)
    }

    fn boards(&self, drawing: Option<&str>) -> PyResult<Option<String>> {
        Ok(self.run(|game| game.boards(drawing, PictureFormat::Svg))?.map(|drawing| drawing.output))
    }
}
