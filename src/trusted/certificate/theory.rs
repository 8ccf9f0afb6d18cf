//! Gives the functions, families and theorems of a certificate to the kernel, in the order of their entries.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::words::{is_name, schema_error, without_part};
use super::{CertificateError, Place, TheoryEntry};
use crate::trusted::arithmetic::Function;
use crate::trusted::budget::{Limit, Resource};
use crate::trusted::game::{FamilyDefinition, FamilyId, GameId};
use crate::trusted::induction::{Statement, TheoremId};
use crate::trusted::kernel::{Kernel, Theorem};

/// What is built from entries is read, copied and dropped on the call stack, so they are nested no deeper than this.
const DEEPEST_ENTRY: u32 = 1000;

/// The kernel compares the names of variables, and does not pay for their length.
const LONGEST_NAME: usize = 400;

pub(super) type Read<T> = Result<T, CertificateError>;

/// What an entry stands for, if it is made once and not at each use.
pub enum Defined {
    Game(GameId),
    Function(Rc<Function>),
    Family(FamilyId),
    Theorem(TheoremId),
    Lemma(Rc<Theorem>),
}

pub struct Theory<'a> {
    pub kernel: &'a Kernel,
    pub entries: &'a [TheoryEntry],
    pub defined: BTreeMap<u32, Defined>,
    /// The position of each function and family.
    pub named: FxHashMap<&'a str, u32>,
    /// For each entry that has been admitted, how deep it is, and whether it has been read.
    admitted: Vec<(u32, Cell<bool>)>,
}

pub fn place(position: u32) -> Place {
    Place::Entry("theory", position as usize)
}

impl<'a> Theory<'a> {
    pub fn new(kernel: &'a Kernel, entries: &'a [TheoryEntry]) -> Self {
        Theory { kernel, entries, defined: BTreeMap::new(), named: FxHashMap::default(), admitted: Vec::new() }
    }

    /// Checks the keys of the next entry. From now on others may refer to it.
    pub fn admit(&mut self, position: u32) -> Read<()> {
        let TheoryEntry { op, name, value, entry, parts } = &self.entries[position as usize];
        let wanted = [
            matches!(&**op, "number" | "game" | "function" | "family" | "theorem"),
            matches!(&**op, "constant" | "integer" | "nimber" | "hypothesis"),
            matches!(&**op, "closed" | "lemma"),
        ];
        let is_fit = |name: &str| match &**op {
            "theorem" => is_name(without_part(name)),
            _ => is_name(name) && name.len() <= LONGEST_NAME,
        };
        if [name.is_some(), value.is_some(), entry.is_some()] != wanted {
            return Err(
                place(position).malformed("this entry lacks its `name`, `value` or `entry`, or has one too many")
            );
        } else if !name.as_deref().is_none_or(is_fit) {
            return Err(place(position).malformed("a name is made of letters, digits, _ and ', in 400 bytes at most"));
        }
        let mut depth = 1;
        for &part in parts {
            self.expect_admitted(part, place(position))?;
            depth = depth.max(self.admitted[part as usize].0 + 1);
        }
        self.admitted.push((depth, Cell::new(false)));
        if depth > DEEPEST_ENTRY { Err(Limit::TooDeep.into()) } else { Ok(()) }
    }

    pub fn expect_admitted(&self, position: u32, from: Place) -> Read<()> {
        let why = if (position as usize) < self.entries.len() { "does not come before it" } else { "does not exist" };
        let missing = || from.malformed(format!("this entry refers to theory[{position}], which {why}"));
        self.admitted.get(position as usize).map(drop).ok_or_else(missing)
    }

    /// The `op` and the parts of an admitted entry. An entry that is shared is paid for at each use.
    pub fn open(&self, position: u32) -> Read<(&'a str, &'a [u32])> {
        self.kernel.budget().spend(Resource::Steps, 1)?;
        self.admitted[position as usize].1.set(true);
        let entry = &self.entries[position as usize];
        Ok((&entry.op, &entry.parts))
    }

    /// Acts on an entry that defines, states or proves something. Any other is read when it is used.
    pub fn define(&mut self, position: u32) -> Read<()> {
        let (kernel, entry) = (self.kernel, &self.entries[position as usize]);
        let name = entry.name.as_deref().unwrap_or_default();
        if !matches!(&*entry.op, "function" | "family" | "theorem" | "define" | "prove") {
            return Ok(());
        } else if matches!(&*entry.op, "function" | "family") && self.named.insert(name, position).is_some() {
            return Err(place(position).malformed("a function or a family needs a name of its own"));
        }
        let refused = |what: &str, error| schema_error(error, what, place(position));
        let defined = match self.open(position)? {
            ("function", &[parameters, body]) => {
                let parameters = self.list(parameters, Self::number_variable)?;
                let function = kernel.define_function(name.into(), &parameters, &self.number(body)?);
                Defined::Function(function.map_err(|error| refused(&format!("`{name}`"), error))?)
            }
            ("family", parameters) => {
                Defined::Family(kernel.games().declare_family(name.into(), self.each(parameters, Self::parameter)?))
            }
            ("theorem", &[parameters, condition, hypotheses, conclusion]) => {
                Defined::Theorem(kernel.declare_theorem(Statement {
                    name: name.into(),
                    parameters: self.list(parameters, Self::parameter)?,
                    condition: self.formula(condition)?,
                    hypotheses: self.list(hypotheses, Self::goal)?,
                    conclusion: self.goal(conclusion)?,
                }))
            }
            ("define", members @ [_, ..]) => {
                let group = self.each(members, Self::family_definition)?;
                let what = in_words(&kernel.games().family(group[0].0).name, group.len());
                return kernel.define_families(&group).map_err(|error| refused(&what, error));
            }
            ("prove", members @ [_, ..]) => {
                let group = self.each(members, |theory, member| match theory.open(member)? {
                    ("proof", &[theorem, proof, measure]) => {
                        Ok((theory.theorem(theorem)?, theory.step(proof)?, theory.list(measure, Self::number)?))
                    }
                    _ => Err(unfit(member, "a `proof`")),
                })?;
                let what = in_words(&kernel.statement(group[0].0).name, group.len());
                return kernel.prove_theorems(&group).map_err(|error| refused(&what, error));
            }
            (op, _) => return Err(unfit(position, &format!("a `{op}`"))),
        };
        self.defined.insert(position, defined);
        Ok(())
    }

    fn family_definition(&self, position: u32) -> Read<(FamilyId, FamilyDefinition)> {
        let ("definition", &[family, left, right, measure]) = self.open(position)? else {
            return Err(unfit(position, "a `definition`"));
        };
        let sides = [self.list(left, Self::clause)?, self.list(right, Self::clause)?];
        Ok((self.family(family)?, FamilyDefinition { sides, measure: self.list(measure, Self::number)? }))
    }

    /// Nothing may lie in a certificate unchecked.
    pub fn expect_complete(&self) -> Read<()> {
        for (position, (_, is_read)) in (0..).zip(&self.admitted) {
            let reason = match self.defined.get(&position) {
                Some(&Defined::Family(id)) if self.kernel.games().family(id).definition().is_none() => {
                    "this family is never defined"
                }
                Some(&Defined::Theorem(id)) if self.kernel.general_theorem(id).is_none() => {
                    "this theorem is never proved"
                }
                _ if !is_read.get() => "nothing uses this entry",
                _ => continue,
            };
            return Err(place(position).malformed(reason));
        }
        Ok(())
    }
}

pub fn unfit(position: u32, wanted: &str) -> CertificateError {
    place(position).malformed(format!("this entry is read as {wanted}, but its `op` or its `parts` do not fit"))
}

/// The kernel accepts a group as a whole, so it is named by its first member.
fn in_words(first: &str, members: usize) -> String {
    if members == 1 { format!("`{first}`") } else { format!("the group of `{first}`") }
}
