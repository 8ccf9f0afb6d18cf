//! The library's theorems for found proofs. A module is checked when a proof first needs it.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use super::dispatch::Calculator;
use crate::elaborate::{Loader, Program};
use crate::engine::Engine;
use crate::environment::{Citation, Meaning};
use crate::solve::{Search, THEOREMS};
use crate::syntax::{Input, NoFiles};
use crate::trusted::game::{GameError, Undefined};
use crate::trusted::induction::TheoremId;
use crate::trusted::kernel::{Kernel, Sequent, TermId};

/// Checks a module in a program of its own, so that none of its names comes into the user's view.
fn cite_module(
    engine: &Engine,
    kernel: &Rc<Kernel>,
    module: &'static str,
) -> Result<Vec<(TheoremId, Citation)>, GameError> {
    let mut program: Program = engine.program_in(kernel.clone());
    Loader::new(&mut program, &NoFiles, &[]).file(&Input::text("<library>", format!("import \"{module}\"")));
    if let Some(&limit) = program.diagnostics.mistakes.iter().find_map(|mistake| mistake.problem.get::<GameError>()) {
        return Err(limit);
    }
    let mut citations = Vec::new();
    for (_, definition) in program.defined() {
        let wanted = THEOREMS.into_iter().find(|&theorem| theorem == (module, &*definition.name));
        if let (Some((_, name)), Meaning::Theorem(theorem)) = (wanted, &definition.meaning) {
            let part = |place| (theorem.parts.len() > 1).then_some(place);
            citations.extend(
                (0..).zip(&theorem.parts).map(|(place, &id)| (id, Citation { module, name, part: part(place) })),
            );
        }
    }
    Ok(citations)
}

impl Calculator<'_> {
    /// A strategy for a true goal. It uses the library where playing out would be long.
    pub fn find_strategy(&mut self, goal: Sequent) -> Result<Option<TermId>, GameError> {
        let (engine, kernel) = (self.engine, self.program.kernel.clone());
        // The printed file may define the user's games, but has none of the user's proofs.
        let is_hidden = |&(_, name): &(&str, &str)| {
            self.program.definitions.iter().any(|own| *own.name == *name && own.meaning.is_game_or_number())
        };
        let may_cite = !kernel.games().convention().is_misere() && !THEOREMS.iter().any(is_hidden);
        let (env, scratch) = self.program.parts();
        let citations: &RefCell<BTreeMap<_, _>> = &env.citations;
        let find = |name: &str, part: usize| {
            let is_it = |citation: &Citation| citation.name == name && citation.part.unwrap_or(0) == part;
            citations.borrow().iter().find(|(_, citation)| is_it(citation)).map(|(&id, _)| id)
        };
        let library = |name: &str, part: usize| {
            if let Some((module, _)) =
                THEOREMS.into_iter().find(|theorem| theorem.1 == name && find(name, part).is_none())
            {
                citations.borrow_mut().extend(cite_module(engine, &kernel, module)?);
            }
            Ok(find(name, part).ok_or(Undefined::IllFormed)?)
        };
        let mut search = Search::new(&kernel, &mut scratch.solver, &mut scratch.proved, &[]);
        search.library = if may_cite { Some(&library) } else { None };
        search.run_with_facts(goal, &scratch.about_atoms)
    }

    /// The `import` statements for the theorems that the found proofs cite.
    pub fn imports(&self) -> String {
        let mut modules: Vec<&str> = self.program.citations.borrow().values().map(|citation| citation.module).collect();
        modules.sort_unstable();
        modules.dedup();
        modules.into_iter().map(|module| format!("import \"{module}\"\n")).collect()
    }
}
