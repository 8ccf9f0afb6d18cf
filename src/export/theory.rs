//! Writes the functions, families and theorems of a certificate, each after all that it uses.

use std::rc::Rc;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::certificate::{Context, Writer};
use crate::graph::walk::deeper;
use crate::trusted::arithmetic::{Function, Variable};
use crate::trusted::budget::Resource;
use crate::trusted::certificate::{TheoryEntry, is_name, without_part};
use crate::trusted::game::{FamilyId, GameError, Parameter, Sort, Undefined};
use crate::trusted::induction::TheoremId;
use crate::trusted::kernel::{Kind, Sequent, TermId, Theorem};

/// The position of an entry.
pub(super) type Written = Result<u32, GameError>;

/// This many characters, with a suffix, are well within the bytes that `verify` allows a name.
const LONGEST_NAME: usize = 80;

#[derive(Default)]
pub(super) struct Theory {
    pub entries: IndexSet<TheoryEntry, FxBuildHasher>,
    /// What each theorem is called in its file. One that is not there has the name in its statement.
    pub theorem_names: FxHashMap<TheoremId, Rc<str>>,
    /// The names that proofs and theorems have taken.
    pub claim_names: FxHashSet<Rc<str>>,
    definition_names: FxHashSet<Box<str>>,
    functions: FxHashMap<Rc<Function>, u32>,
    families: FxHashMap<FamilyId, u32>,
    theorems: FxHashMap<TheoremId, u32>,
    lemmas: FxHashMap<(TermId, Sequent, Vec<Sequent>), u32>,
    /// The variables that are bound here. No two get one name, since a certificate tells variables apart by name.
    scope: Vec<(Variable, Box<str>)>,
}

/// A name like `wanted` that is free.
fn free_name(wanted: &str, is_taken: impl Fn(&str) -> bool) -> Box<str> {
    let stem: String = if is_name(wanted) { wanted.chars().take(LONGEST_NAME).collect() } else { "x".to_owned() };
    let numbered = (2..).map(|number| format!("{stem}_{number}"));
    [stem.clone()].into_iter().chain(numbered).find(|name| !is_taken(name)).expect("the names never run out").into()
}

impl Writer<'_> {
    pub fn add_entry(&mut self, entry: TheoryEntry) -> Written {
        self.kernel.budget().spend(Resource::Steps, 1 + entry.parts.len() as u64)?;
        Ok(self.theory.entries.insert_full(entry).0 as u32)
    }

    pub fn add(&mut self, op: &str, parts: impl Into<Vec<u32>>) -> Written {
        self.add_entry(TheoryEntry { op: op.into(), parts: parts.into(), ..TheoryEntry::default() })
    }

    fn add_named(&mut self, op: &str, name: Box<str>, parts: Vec<u32>) -> Written {
        self.add_entry(TheoryEntry { op: op.into(), name: Some(name), parts, ..TheoryEntry::default() })
    }

    pub fn each<T>(&mut self, items: &[T], write: fn(&mut Self, &T) -> Written) -> Result<Vec<u32>, GameError> {
        items.iter().map(|item| deeper(|| write(self, item))).collect()
    }

    pub fn list<T>(&mut self, items: &[T], write: fn(&mut Self, &T) -> Written) -> Written {
        let items = self.each(items, write)?;
        self.add("list", items)
    }

    /// What `write` binds is forgotten after it.
    pub fn scoped(&mut self, write: impl FnOnce(&mut Self) -> Written) -> Written {
        let outer = self.theory.scope.len();
        let written = write(self);
        self.theory.scope.truncate(outer);
        written
    }

    /// `write` sees only these parameters, and is given their entries.
    fn under(&mut self, parameters: &[Parameter], write: impl FnOnce(&mut Self, Vec<u32>) -> Written) -> Written {
        let outer = std::mem::take(&mut self.theory.scope);
        let parameters = self.each(parameters, |writer, own| writer.bind(&own.variable, own.sort))?;
        let written = deeper(|| write(self, parameters));
        self.theory.scope = outer;
        written
    }

    pub fn bind(&mut self, variable: &Variable, sort: Sort) -> Written {
        let scope = &mut self.theory.scope;
        self.kernel.budget().spend(Resource::Steps, scope.len() as u64)?;
        let taken: FxHashSet<&str> = scope.iter().map(|bound| &*bound.1).collect();
        let name = free_name(&variable.name, |name| taken.contains(name));
        scope.push((variable.clone(), name));
        self.variable(variable, sort)
    }

    pub fn variable(&mut self, variable: &Variable, sort: Sort) -> Written {
        let (_, name) = self.theory.scope.iter().rfind(|bound| bound.0 == *variable).ok_or(Undefined::IllFormed)?;
        self.add_named(if sort == Sort::Number { "number" } else { "game" }, name.clone(), Vec::new())
    }

    /// Two files may each have a function or a family of one name.
    fn definition_name(&mut self, wanted: &str) -> Box<str> {
        let name = free_name(wanted, |name| self.theory.definition_names.contains(name));
        self.theory.definition_names.insert(name.clone());
        name
    }

    pub fn function(&mut self, function: &Rc<Function>) -> Written {
        if let Some(&position) = self.theory.functions.get(function) {
            return Ok(position);
        }
        let as_number = |variable: &Variable| Parameter { variable: variable.clone(), sort: Sort::Number };
        let parameters: Vec<Parameter> = function.parameters().iter().map(as_number).collect();
        let position = self.under(&parameters, |writer, parameters| {
            let parts = vec![writer.add("list", parameters)?, writer.number(function.body())?];
            let name = writer.definition_name(function.name());
            writer.add_named("function", name, parts)
        })?;
        self.theory.functions.insert(function.clone(), position);
        Ok(position)
    }

    pub fn family(&mut self, wanted: FamilyId) -> Written {
        let games = self.kernel.games();
        if !self.theory.families.contains_key(&wanted) {
            let group = games.family(wanted).group();
            for &id in group {
                let name = self.definition_name(&games.family(id).name);
                let declare = |writer: &mut Self, parameters| writer.add_named("family", name, parameters);
                let position = self.under(&games.family(id).parameters, declare)?;
                self.theory.families.insert(id, position);
            }
            let definitions = self.each(group, Self::family_definition)?;
            self.add("define", definitions)?;
        }
        Ok(*self.theory.families.get(&wanted).ok_or(Undefined::IllFormed)?)
    }

    fn family_definition(&mut self, id: &FamilyId) -> Written {
        let family = self.kernel.games().family(*id);
        let definition = family.definition().ok_or(Undefined::IllFormed)?;
        self.under(&family.parameters, |writer, _| {
            let [left, right] = writer.sides(&definition.sides)?;
            let measure = writer.list(&definition.measure, Self::number)?;
            writer.add("definition", [writer.theory.families[id], left, right, measure])
        })
    }

    pub fn theorem(&mut self, wanted: TheoremId) -> Written {
        if !self.theory.theorems.contains_key(&wanted) {
            let group = self.kernel.general_theorem(wanted).ok_or(Undefined::IllFormed)?.group();
            let statements = self.each(group, Self::statement)?;
            self.theory.theorems.extend(group.iter().copied().zip(statements));
            let proofs = self.each(group, Self::proof)?;
            self.add("prove", proofs)?;
        }
        Ok(self.theory.theorems[&wanted])
    }

    /// A theorem of the library may have the name of one of the user's.
    fn theorem_name(&mut self, id: TheoremId) -> Rc<str> {
        let wanted = self.theory.theorem_names.get(&id).unwrap_or(&self.kernel.statement(id).name).clone();
        let (whole, part) = wanted.split_at(without_part(&wanted).len());
        let is_taken = |whole: &str| self.theory.claim_names.contains(&*format!("{whole}{part}"));
        let name: Rc<str> = if is_name(whole) && !is_taken(whole) {
            wanted.clone()
        } else {
            format!("{}{part}", free_name(whole, is_taken)).into()
        };
        self.theory.claim_names.insert(name.clone());
        name
    }

    fn statement(&mut self, id: &TheoremId) -> Written {
        let statement = self.kernel.statement(*id);
        let name = self.selected.get(id).cloned().unwrap_or_else(|| self.theorem_name(*id));
        self.under(&statement.parameters, |writer, parameters| {
            let parts = vec![
                writer.add("list", parameters)?,
                writer.formula(&statement.condition)?,
                writer.list(&statement.hypotheses, Self::goal)?,
                writer.goal(&statement.conclusion)?,
            ];
            writer.add_named("theorem", (*name).into(), parts)
        })
    }

    fn proof(&mut self, id: &TheoremId) -> Written {
        let proved = self.kernel.general_theorem(*id).ok_or(Undefined::IllFormed)?;
        self.under(&self.kernel.statement(*id).parameters, |writer, _| {
            let (proof, measure) = (writer.step(proved.proof())?, writer.list(proved.measure(), Self::number)?);
            writer.add("proof", [writer.theory.theorems[id], proof, measure])
        })
    }

    pub fn lemma(&mut self, lemma: &Theorem) -> Written {
        let key = (lemma.term(), lemma.sequent(), lemma.hypotheses().to_vec());
        if let Some(&position) = self.theory.lemmas.get(&key) {
            return Ok(position);
        }
        let parts = vec![self.list(lemma.hypotheses(), Self::sequent)?, self.sequent(&lemma.sequent())?];
        let term = deeper(|| self.term(&mut FxHashMap::default(), lemma.term(), Context::Lemma))?;
        let position =
            self.add_entry(TheoryEntry { op: "lemma".into(), entry: Some(term), parts, ..TheoryEntry::default() })?;
        self.theory.lemmas.insert(key, position);
        Ok(position)
    }

    fn sequent(&mut self, sequent: &Sequent) -> Written {
        let ends = [self.closed(sequent.source)?, self.closed(sequent.target)?];
        self.add(if sequent.kind == Kind::Arrow { "arrow" } else { "cross" }, ends)
    }
}
