//! The names in a printed file, and new ones that clash with none of them.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::Entry;
use crate::environment::{Callee, DefId, Environment, Expr, Maker, Meaning, PROOF_NAMES, Referent};
use crate::environment::{part_name, whole_name};
use crate::print::notation::Notation;
use crate::syntax::{is_reserved, normalized};
use crate::trusted::game::Form;

#[derive(Default)]
pub struct Names {
    global: FxHashSet<Rc<str>>,
    /// Parameters, variables and hypotheses. Where one is bound, it hides any definition of its name.
    local: FxHashSet<Rc<str>>,
    /// The names in the statements that are copied, and those of them that are built in.
    copied: FxHashSet<Rc<str>>,
    built_in: FxHashSet<Rc<str>>,
    last_numbers: FxHashMap<String, u64>,
}

impl Names {
    /// Also renames each definition that has a found proof's name, or that would hide a built-in one which the file
    /// uses, and each of the library's that has a name of the user's. `printed` are those that are no entries.
    pub fn new(env: &Environment, entries: &mut [Entry], printed: &[DefId], notation: &mut Notation) -> Names {
        let mut names = Names::default();
        names.collect_locals(env, entries, printed, notation);
        let assumptions = env.presentation.assumptions.iter().map(|assumption| assumption.definition);
        let is_library = |entry: &Entry| entry.span.is_some_and(|span| env.library_files.contains(&span.file));
        let defined = printed.iter().copied().chain(assumptions).map(|id| (&env[id].name, env.is_from_library(id)));
        let mut own = FxHashSet::<Rc<str>>::default();
        for (name, is_library) in entries.iter().map(|entry| (&entry.name, is_library(entry))).chain(defined) {
            names.global.insert(whole_name(name).into());
            own.extend((!is_library).then(|| whole_name(name).into()));
        }
        let proofs: FxHashSet<&str> = entries.iter().map(|entry| whole_name(&entry.name)).collect();
        let has_operator = entries.iter().any(|entry| env.kernel.terms().contents(entry.term).operator);
        for &id in printed.iter().filter(|&&id| !env.is_atom(id)) {
            let name = &env[id].name;
            // A member of a family is written by the family's name wherever it turns up.
            let is_hidden = matches!(env[id].meaning, Meaning::Family(_)) && names.is_local(name);
            let is_copied = !matches!(env[id].meaning, Meaning::Game { .. });
            let hides = names.built_in.contains(name)
                || hides_ruleset(env, notation, name)
                || is_copied && has_operator && PROOF_NAMES.contains(&&**name);
            if hides || is_hidden || proofs.contains(&**name) || env.is_from_library(id) && own.contains(name) {
                notation.rename(env, id, names.fresh(name));
            }
        }
        for entry in entries.iter_mut().filter(|entry| is_library(entry) && own.contains(whole_name(&entry.name))) {
            names.rename_proof(env, entry, notation);
        }
        names
    }

    fn collect_locals(&mut self, env: &Environment, entries: &[Entry], printed: &[DefId], notation: &Notation) {
        for Entry { proof, .. } in entries {
            self.local.extend(proof.written_hypotheses().map(|(name, _)| name.into()));
            self.local.extend(proof.variables.iter().filter_map(|&variable| match env.kernel.games().form(variable) {
                Form::Variable { name, .. } => Some(name.clone()),
                _ => None,
            }));
        }
        for &id in printed {
            match &env[id].meaning {
                Meaning::Game { parameters, .. } if notation.can_define(env, id) => {
                    self.local.extend(parameters.iter().cloned());
                }
                _ => {
                    for &(span, referent) in env.verbatim.get(&id).into_iter().flat_map(|verbatim| &verbatim.names) {
                        let name: Rc<str> = normalized(env.sources.text(span)).into();
                        self.built_in.extend((referent == Referent::BuiltIn).then(|| name.clone()));
                        self.copied.extend((!matches!(referent, Referent::Definition(_))).then_some(name));
                    }
                }
            }
        }
    }

    /// Both parts of a claim get the same new name.
    fn rename_proof(&mut self, env: &Environment, entry: &mut Entry, notation: &mut Notation) {
        let name = whole_name(&entry.name);
        let Some((id, _)) = env.defined().find(|(_, whole)| whole.span == entry.span && *whole.name == *name) else {
            return;
        };
        let name = notation.renamed.entry(id).or_insert_with(|| self.fresh(name));
        entry.name = if entry.is_part() { part_name(name, entry.proof.statement.part) } else { name.clone() };
    }

    pub fn is_local(&self, name: &str) -> bool {
        self.local.contains(name)
    }

    pub fn is_taken(&self, name: &str) -> bool {
        self.global.contains(name) || self.is_local(name)
    }

    /// Takes a name, and says whether it was free.
    pub fn reserve(&mut self, name: &Rc<str>) -> bool {
        !self.copied.contains(name) && self.global.insert(name.clone())
    }

    /// `stem` with the next free number.
    pub fn fresh(&mut self, stem: &str) -> Rc<str> {
        let mut number = self.last_numbers.get(stem).copied().unwrap_or(0);
        let name: Rc<str> = loop {
            number += 1;
            let name = format!("{stem}{number}");
            if !self.is_taken(&name) && !self.copied.contains(&*name) && !is_reserved(&name) {
                break name.into();
            }
        };
        self.last_numbers.insert(stem.to_owned(), number);
        self.global.insert(name.clone());
        name
    }
}

/// Whether a definition of this name would hide a built-in game that the file may write.
fn hides_ruleset(env: &Environment, notation: &Notation, name: &str) -> bool {
    let calls_it = |expr: &Expr| matches!(expr, Expr::Call(Callee::Builtin(called, _), _) if *called.name == *name);
    env.builtin(name).is_some_and(|builtin| {
        // A board may be written under another name than was called, as `octal("0.77", 3)` is `kayles(3)`.
        let may_be_written = notation.keeps_boards && matches!(builtin.maker, Maker::Position(_));
        may_be_written || env.expressions.iter().any(|expression| calls_it(&expression.expr))
    })
}
