//! Writes numbers, conditions and games that have variables, as families and theorems spell them.

mod arithmetic;
mod shapes;
#[cfg(test)]
mod tests;
mod tidy;

use std::rc::Rc;

use super::games::{Context, FormWriter};
use super::{Notation, arrow};
use crate::text::{Full, clipped};
use crate::trusted::arithmetic::{Formula, Number, Variable};
use crate::trusted::budget::{DEEPEST, Resource};
use crate::trusted::game::{Argument, Clause, Games, Shape};
use crate::trusted::induction::Goal;

/// What it writes reads back, unless it ends in `…` or has a quantifier.
#[derive(Clone)]
pub struct Symbolic<'a> {
    games: &'a Games,
    notation: Rc<Notation>,
    values: Vec<(Variable, i128)>,
    /// In characters.
    longest: Option<usize>,
}

impl<'a> Symbolic<'a> {
    pub fn new(games: &'a Games, ascii: bool) -> Self {
        let mut notation = Notation::default();
        notation.ascii = ascii;
        Symbolic::with_notation(games, Rc::new(notation))
    }

    /// Games without variables go by the names that the notation has for them.
    pub fn with_notation(games: &'a Games, notation: Rc<Notation>) -> Self {
        Symbolic { games, notation, values: Vec::new(), longest: None }
    }

    /// The same writer, with these numbers put in and worked out.
    pub fn at(&self, values: &[(Variable, i128)]) -> Self {
        Symbolic { values: [&self.values, values].concat(), ..self.clone() }
    }

    /// The same writer, which cuts a text short after `longest` characters.
    pub fn clipped(&self, longest: usize) -> Self {
        Symbolic { longest: Some(longest), ..self.clone() }
    }

    pub fn number(&self, number: &Number) -> String {
        self.text(|writer| writer.number(number))
    }

    pub fn formula(&self, formula: &Formula) -> String {
        self.text(|writer| writer.formula(formula))
    }

    pub fn shape(&self, shape: &Shape) -> String {
        self.text(|writer| writer.shape(shape, Context::Free))
    }

    pub fn clause(&self, clause: &Clause) -> String {
        self.text(|writer| writer.clause(clause))
    }

    /// With commas between them, and no brackets around them.
    pub fn arguments(&self, arguments: &[Argument]) -> String {
        self.text(|writer| writer.list(arguments, Writer::argument))
    }

    /// Each side is clipped by itself, so that the arrow is always there.
    pub fn goal(&self, goal: &Goal) -> String {
        let side = |shape| move |writer: &mut Writer| writer.shape(shape, Context::Free);
        let (source, target) = (side(&goal.source), side(&goal.target));
        let names = self.free_names(&[&source, &target]);
        format!("{} {} {}", self.write(&names, &source), arrow(goal.kind), self.write(&names, &target))
    }

    fn text(&self, write: impl Fn(&mut Writer) -> Written) -> String {
        self.write(&self.free_names(&[&write]), &write)
    }

    /// Writes the texts once, only to see which names are free in them.
    fn free_names(&self, texts: &[&dyn Fn(&mut Writer) -> Written]) -> Names {
        let mut writer = self.writer(Names::default());
        for write in texts {
            writer.out.clear();
            let _ = write(&mut writer);
        }
        let mut variables: Vec<Variable> = writer.names.free.drain(..).map(|entry| entry.0).collect();
        // Of two variables with one name, the older keeps it.
        variables.sort();
        for variable in &variables {
            writer.names.of(variable);
        }
        writer.names
    }

    fn write(&self, names: &Names, write: &dyn Fn(&mut Writer) -> Written) -> String {
        let mut writer = self.writer(names.clone());
        if write(&mut writer).is_err() {
            writer.out.push('…');
        }
        self.longest.map(|longest| clipped(&writer.out, longest)).unwrap_or(writer.out)
    }

    fn writer(&self, names: Names) -> Writer<'_> {
        let allowed = usize::try_from(self.games.budget().allowance(Resource::Output).0).unwrap_or(usize::MAX);
        Writer {
            forms: FormWriter { games: self.games, notation: &self.notation },
            values: &self.values,
            names,
            out: String::new(),
            most: self.longest.map_or(allowed, |longest| longest.saturating_mul(char::MAX.len_utf8())),
            depth: 0,
        }
    }
}

type Written = Result<(), Full>;

/// The names in one text. No two variables that can be seen from one place share a name.
#[derive(Clone, Default)]
struct Names {
    /// Those of families, functions and games.
    defined: Vec<Rc<str>>,
    free: Vec<(Variable, Rc<str>)>,
    /// The innermost is last.
    bound: Vec<(Variable, Rc<str>)>,
}

impl Names {
    fn of(&mut self, variable: &Variable) -> Rc<str> {
        if let Some((_, name)) = self.bound.iter().rev().chain(&self.free).find(|entry| entry.0 == *variable) {
            return name.clone();
        }
        let name = primed(&variable.name, |name| self.free.iter().any(|entry| *entry.1 == *name));
        self.free.push((variable.clone(), name.clone()));
        name
    }

    fn bind(&mut self, variable: &Variable) {
        let taken = || self.free.iter().chain(&self.bound).map(|entry| &entry.1).chain(&self.defined);
        let name = primed(&variable.name, |name| taken().any(|other| **other == *name));
        self.bound.push((variable.clone(), name));
    }

    fn note_defined(&mut self, name: &Rc<str>) {
        if !self.defined.contains(name) {
            self.defined.push(name.clone());
        }
    }
}

fn primed(name: &str, is_taken: impl Fn(&str) -> bool) -> Rc<str> {
    let mut name = name.to_owned();
    while is_taken(&name) {
        name.push('\'');
    }
    name.into()
}

struct Writer<'a> {
    forms: FormWriter<'a>,
    values: &'a [(Variable, i128)],
    names: Names,
    out: String,
    /// In bytes.
    most: usize,
    depth: u32,
}

impl Writer<'_> {
    fn put(&mut self, text: &str) -> Written {
        self.out.push_str(text);
        if self.out.len() > self.most { Err(Full) } else { Ok(()) }
    }

    fn variable(&mut self, variable: &Variable) -> Written {
        let name = self.names.of(variable);
        self.put(&name)
    }

    /// One more level of the recursion.
    fn nested(&mut self, in_parentheses: bool, write: impl FnOnce(&mut Self) -> Written) -> Written {
        if self.depth > DEEPEST {
            return Err(Full);
        }
        let (open, close) = if in_parentheses { ("(", ")") } else { ("", "") };
        self.depth += 1;
        let written = self.put(open).and_then(|()| write(self));
        self.depth -= 1;
        written.and_then(|()| self.put(close))
    }

    fn separated<T>(&mut self, items: &[T], separator: &str, write: impl Fn(&mut Self, &T) -> Written) -> Written {
        items.iter().enumerate().try_for_each(|(place, item)| {
            self.put(if place == 0 { "" } else { separator })?;
            write(self, item)
        })
    }

    fn list<T>(&mut self, items: &[T], write: impl Fn(&mut Self, &T) -> Written) -> Written {
        self.separated(items, ", ", write)
    }

    fn call<T>(&mut self, name: &Rc<str>, arguments: &[T], write: impl Fn(&mut Self, &T) -> Written) -> Written {
        self.names.note_defined(name);
        self.put(name)?;
        self.nested(!arguments.is_empty(), |writer| writer.list(arguments, write))
    }
}
