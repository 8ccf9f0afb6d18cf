//! Questions and tables, which may name the games of the open file.

use cgtproof::table::{Axis, Measure, TabulateOptions};
use cgtproof::{AnswerOptions, Convention, Engine, Limits, Question};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::source::Source;

/// As on the command line: here the search is what the user asked for, so it may take minutes.
const MOST_SEARCH: u64 = 1_000_000_000;

#[derive(Deserialize)]
pub struct Context {
    /// A file of definitions.
    source: Source,
    convention: Play,
}

#[derive(Clone, Copy, Deserialize)]
enum Play {
    #[serde(rename = "normal")]
    Normal,
    #[serde(rename = "misere")]
    Misere,
    #[serde(rename = "misere dicot")]
    Dicot,
    #[serde(rename = "misere dead_ending")]
    DeadEnding,
}

#[derive(Deserialize)]
pub struct Query {
    question: Asked,
    first: String,
    second: String,
    wanted: Wanted,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Asked {
    Compare,
    Canon,
    Outcome,
    Grundy,
    Invertible,
    Prove,
    Count,
}

/// Each of the others may take far longer than the answer.
#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Wanted {
    Answer,
    Details,
    Thermograph,
    Steps,
    Proof,
}

#[derive(Deserialize)]
pub struct TableQuery {
    game: String,
    axes: Vec<(String, u64, u64)>,
    of: Entry,
    period: bool,
    proof: bool,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Entry {
    Canon,
    Outcome,
    Grundy,
}

impl Context {
    fn engine(&self) -> Engine {
        let mut limits = Limits::default();
        limits.search = MOST_SEARCH;
        let convention = match self.convention {
            Play::Normal => Convention::Normal,
            Play::Misere => Convention::Misere,
            Play::Dicot => Convention::Dicot,
            Play::DeadEnding => Convention::DeadEnding,
        };
        self.source.engine().limits(limits).convention(convention).with(&self.source.file)
    }
}

pub fn calculate(context: &Context, Query { question, first, second, wanted }: &Query) -> Value {
    let question = match question {
        Asked::Compare => Question::Compare(first, second),
        Asked::Canon => Question::Canon(first),
        Asked::Outcome => Question::Outcome(first),
        Asked::Grundy => Question::Grundy(first),
        Asked::Invertible => Question::Invertible(first),
        Asked::Prove => Question::Prove(first),
        Asked::Count => Question::Count(first),
    };
    let mut options = AnswerOptions::default();
    options.as_spelled = true;
    match wanted {
        Wanted::Answer => {}
        Wanted::Details => options.details = true,
        Wanted::Thermograph => options.thermograph = true,
        Wanted::Steps => options.steps = true,
        Wanted::Proof => options.proof = true,
    }
    let answer = context.engine().answer(question, &options);
    json!({
        "answer": answer,
        "measures": answer.measures().collect::<Vec<_>>(),
        "thermograph": answer.thermograph,
        "about_steps": answer.steps.as_ref().and_then(|steps| steps.remark()),
    })
}

pub fn tabulate(context: &Context, query: &TableQuery) -> Value {
    let axes: Vec<Axis> = query.axes.iter().map(|(name, first, last)| Axis::new(name, *first, *last)).collect();
    let mut options = TabulateOptions::default();
    (options.period, options.proof) = (query.period, query.proof);
    options.of = match query.of {
        Entry::Canon => Measure::Canon,
        Entry::Outcome => Measure::Outcome,
        Entry::Grundy => Measure::Grundy,
    };
    let finding = context.engine().tabulate(&query.game, &axes, &options);
    json!(finding.map(|table| json!({ "csv": table.csv(), "latex": table.latex(), "table": table })))
}
