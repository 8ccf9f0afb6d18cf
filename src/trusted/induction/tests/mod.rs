//! Each rule and each guard, tried on data that no elaborator has looked at: a case that passes, and its near misses.

mod families;
mod instances;
mod limits;
mod members;
mod notation;
mod rules;
mod same;
mod uses;

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::SchemaError::*;
use super::*;
use crate::trusted::arithmetic::{Formula, Function, Number, Variable};
use crate::trusted::budget::{Budget, Limit, Limits};
use crate::trusted::game::Player::{self, Left, Right};
use crate::trusted::game::{Argument, Binder, FamilyDefinition, FamilyId, GameError, GameId, Games, Shape};
use crate::trusted::game::{Undefined, Value, Values};
use crate::trusted::kernel::{Kernel, Kind, Theorem};
use notation::{Reader, variable};

type Verdict = Result<(), SchemaError>;

const VALID: Verdict = Ok(());
const NO_VALUE: Verdict = Err(Game(GameError::Undefined(Undefined::NoValue)));
const ILL_FORMED: Verdict = Err(Game(GameError::Undefined(Undefined::IllFormed)));
const LOOP_OR_ATOM: Verdict = Err(Game(GameError::Undefined(Undefined::LoopOrAtom)));
const TOO_DEEP: Verdict = Err(Game(GameError::Limit(Limit::TooDeep)));

/// A kernel, and what the names of the notation stand for in it.
struct Bench {
    kernel: Kernel,
    closed: FxHashMap<&'static str, GameId>,
    functions: FxHashMap<String, Rc<Function>>,
    families: FxHashMap<String, FamilyId>,
    theorems: FxHashMap<String, TheoremId>,
    lemmas: FxHashMap<&'static str, Rc<Theorem>>,
}

/// It knows the integers and the nimbers as families, and `Twos`, whose members are no literals.
fn bench() -> Bench {
    let mut bench = Bench::new(&Limits { steps: 2_000_000, positions: 20_000, ..Limits::default() });
    bench.define("Int(n) := { Int(n - 1) if n > 0 | } decreasing (n)").unwrap();
    bench.define("Nim(n) := { Nim(k) for k < n | Nim(k) for k < n } decreasing (n)").unwrap();
    bench.define("Twos(n) := { Twos(n - 1) if n > 0, Twos(n - 1) if n > 0 | } decreasing (n)").unwrap();
    bench
}

/// The heading and the body of each definition in a group, which has `;` between them.
fn members(group: &str) -> Vec<(&str, &str)> {
    group.split(';').map(|member| member.split_once(":=").unwrap()).collect()
}

impl Bench {
    /// `atom` and `on` are games that no family takes, and `a` and `b` are a lemma's variables.
    fn new(limits: &Limits) -> Bench {
        let kernel = Kernel::new(Rc::new(Budget::new(limits, None)));
        let games = kernel.games();
        let variable = games.bound().unwrap();
        let body = games.braces(&[variable], &[]).unwrap();
        let closed = FxHashMap::from_iter([
            ("on", games.close_loops(&[Binder { variable, label: None, body }]).unwrap()[0]),
            ("atom", games.atom("atom").unwrap()),
            ("a", games.variable("a").unwrap()),
            ("b", games.variable("b").unwrap()),
        ]);
        let (functions, families, theorems, lemmas) = Default::default();
        Bench { kernel, closed, functions, families, theorems, lemmas }
    }

    fn games(&self) -> &Games {
        self.kernel.games()
    }

    /// A shape in normal form. It may have free variables.
    fn shape(&self, text: &str) -> Shape {
        Substitution::partial(self.games()).shape(&Reader::read(self, text, Reader::shape)).unwrap()
    }

    fn evaluate(&self, text: &str) -> Result<GameId, GameError> {
        self.games().evaluate(&Reader::read(self, text, Reader::shape), &mut Values::default())
    }

    fn game(&self, text: &str) -> GameId {
        self.evaluate(text).unwrap()
    }

    fn function(&mut self, text: &str) -> Verdict {
        let (name, parameters, body) =
            Reader::read(self, text, |reader| (reader.next(), reader.parameters(), reader.after(":=", Reader::number)));
        let variables: Vec<Variable> = parameters.into_iter().map(|parameter| parameter.variable).collect();
        let (name, function) = (name.to_owned(), self.kernel.define_function(name.into(), &variables, &body)?);
        self.functions.insert(name, function);
        VALID
    }

    fn declare_family(&mut self, heading: &str) -> FamilyId {
        let (name, parameters) = Reader::read(self, heading, |reader| (reader.next().to_owned(), reader.parameters()));
        let family = self.games().declare_family((*name).into(), parameters);
        self.families.insert(name, family);
        family
    }

    fn family_definition(&self, body: &str) -> FamilyDefinition {
        Reader::read(self, body, |reader| FamilyDefinition {
            sides: reader.after("{", Reader::sides),
            measure: reader.measure(),
        })
    }

    fn define(&mut self, group: &str) -> Verdict {
        let ids: Vec<FamilyId> = members(group).iter().map(|(heading, _)| self.declare_family(heading)).collect();
        let definitions = members(group).into_iter().map(|(_, body)| self.family_definition(body));
        let verdict = self.kernel.define_families(&ids.iter().copied().zip(definitions).collect::<Vec<_>>());
        assert!(ids.iter().all(|&id| self.games().family(id).definition().is_some() == verdict.is_ok()), "{group}");
        assert_eq!(self.games().family(ids[0]).group() == ids, verdict.is_ok());
        verdict
    }

    fn declare_theorem(&mut self, heading: &str) -> TheoremId {
        let statement = Reader::read(self, heading, Reader::statement);
        let (name, theorem) = (statement.name.to_string(), self.kernel.declare_theorem(statement));
        self.theorems.insert(name, theorem);
        theorem
    }

    fn proof(&self, theorem: TheoremId, body: &str) -> (TheoremId, Schema, Vec<Number>) {
        Reader::read(self, body, |reader| (theorem, reader.schema(), reader.measure()))
    }

    fn prove(&mut self, group: &str) -> Verdict {
        let ids: Vec<TheoremId> = members(group).iter().map(|(heading, _)| self.declare_theorem(heading)).collect();
        let proofs = ids.iter().zip(members(group)).map(|(&id, (_, body))| self.proof(id, body));
        let verdict = self.kernel.prove_theorems(&proofs.collect::<Vec<_>>());
        for &id in &ids {
            assert_eq!(self.kernel.general_theorem(id).map(GeneralTheorem::group), verdict.ok().map(|()| &ids[..]));
        }
        verdict
    }

    #[track_caller]
    fn expect_families(&mut self, cases: &[(&str, Verdict)]) {
        for &(group, verdict) in cases {
            assert_eq!(self.define(group), verdict, "{group}");
        }
    }

    #[track_caller]
    fn expect(&mut self, cases: &[(&str, Verdict)]) {
        for &(group, verdict) in cases {
            assert_eq!(self.prove(group), verdict, "{group}");
        }
    }
}
