//! The names in a printed file, and new ones that clash with none of them.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::Entry;
use crate::environment::{Callee, DefId, Environment, Expr, Maker, Meaning, whole_name};
use crate::print::notation::Notation;
use crate::syntax::is_reserved;
use crate::trusted::game::Form;

pub struct Names {
    global: FxHashSet<Rc<str>>,
    /// Parameters, variables and hypotheses. Where one is bound, it hides any definition of its name.
    local: FxHashSet<Rc<str>>,
    last_numbers: FxHashMap<String, u64>,
}

impl Names {
    /// Also renames each game that has a found proof's name, or that would hide a built-in one which the file uses.
    pub fn new(env: &Environment, entries: &[Entry], games: &[DefId], notation: &mut Notation) -> Names {
        let assumptions = env.presentation.assumptions.iter().map(|assumption| assumption.definition);
        let defined = games.iter().copied().chain(assumptions).map(|id| &env[id].name);
        let global =
            entries.iter().map(|entry| &entry.name).chain(defined).map(|name| whole_name(name).into()).collect();
        let mut names = Names { global, local: FxHashSet::default(), last_numbers: FxHashMap::default() };
        for Entry { proof, .. } in entries {
            names.local.extend(proof.written_hypotheses().map(|(name, _)| name.into()));
            names.local.extend(proof.variables.iter().filter_map(
                |&variable| match env.kernel.games().form(variable) {
                    Form::Variable { name, .. } => Some(name.clone()),
                    _ => None,
                },
            ));
        }
        for &game in games {
            if let Meaning::Game { parameters, .. } = &env[game].meaning {
                names.local.extend(parameters.iter().cloned());
            }
        }
        let proofs: FxHashSet<&Rc<str>> = entries.iter().map(|entry| &entry.name).collect();
        for &game in games {
            let name = &env[game].name;
            let calls_it =
                |expr: &Expr| matches!(expr, Expr::Call(Callee::Builtin(called, _), _) if *called.name == **name);
            let hides = env.builtin(name).is_some_and(|builtin| {
                // A board may be written under another name than was called, as `octal("0.77", 3)` is `kayles(3)`.
                let may_be_written = notation.keeps_boards && matches!(builtin.maker, Maker::Position(_));
                may_be_written || env.expressions.iter().any(|expression| calls_it(&expression.expr))
            });
            if (hides || proofs.contains(name)) && !env.is_atom(game) {
                notation.renamed.insert(game, names.fresh(name));
            }
        }
        names
    }

    pub fn is_local(&self, name: &str) -> bool {
        self.local.contains(name)
    }

    pub fn is_taken(&self, name: &str) -> bool {
        self.global.contains(name) || self.is_local(name)
    }

    /// Takes a name, and says whether it was free.
    pub fn reserve(&mut self, name: &Rc<str>) -> bool {
        self.global.insert(name.clone())
    }

    /// `stem` with the next free number.
    pub fn fresh(&mut self, stem: &str) -> Rc<str> {
        let mut number = self.last_numbers.get(stem).copied().unwrap_or(0);
        let name: Rc<str> = loop {
            number += 1;
            let name = format!("{stem}{number}");
            if !self.is_taken(&name) && !is_reserved(&name) {
                break name.into();
            }
        };
        self.last_numbers.insert(stem.to_owned(), number);
        self.global.insert(name.clone());
        name
    }
}
