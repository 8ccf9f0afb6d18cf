//! Generators and equations: `atom`, `assume` and `axiom`.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::expression::Expr;
use super::mistake::Problem;
use super::program::{DefId, Meaning, Program, Proof, Spelled, Standing};
use super::statement::Elaborator;
use super::terms::judged;
use crate::budget::{Limit, Resource};
use crate::equality::Equation;
use crate::game::GameId;
use crate::kernel::{Term, TermId, proviso};
use crate::syntax::Span;
use crate::syntax::tree::{SequentSyntax, TermRef};

#[derive(Default)]
pub struct Presentation {
    pub atoms: Vec<(DefId, GameId)>,
    pub assumptions: Vec<Assumption>,
    pub axioms: Vec<Axiom>,
    /// The assumptions in each term that has been asked about.
    grounds: FxHashMap<TermId, Rc<[TermId]>>,
}

pub struct Assumption {
    pub definition: DefId,
    pub term: TermId,
    pub statement: Spelled,
}

pub struct Axiom {
    pub span: Span,
    /// There is one exactly when the axiom is valid.
    pub equation: Option<Equation>,
}

impl Presentation {
    pub fn is_empty(&self) -> bool {
        self.atoms.is_empty() && self.assumptions.is_empty() && self.axioms.is_empty()
    }
}

impl Program {
    /// The assumptions that a term holds, in the order of their statements.
    pub fn assumptions_in(&mut self, root: TermId) -> Result<Rc<[TermId]>, Limit> {
        let (terms, known) = (&self.kernel.terms, &mut self.presentation.grounds);
        if !terms.contents(root).assumption {
            return Ok([].into());
        }
        let (mut pending, mut seen, mut found) = (vec![root], FxHashSet::default(), Vec::new());
        while let Some(term) = pending.pop() {
            self.kernel.games.budget.spend(Resource::Steps, 1)?;
            match (terms.get(term), known.get(&term)) {
                _ if !terms.contents(term).assumption || !seen.insert(term) => {}
                (Term::Assumption { .. }, _) => found.push(term),
                (_, Some(grounds)) => pending.extend(grounds.iter()),
                (_, None) => pending.extend(terms.below(term)),
            }
        }
        found.sort_unstable();
        Ok(known.entry(root).insert_entry(found.into()).get().clone())
    }

    pub fn is_atom(&self, definition: DefId) -> bool {
        self.presentation.atoms.binary_search_by_key(&definition, |atom| atom.0).is_ok()
    }

    pub fn is_assumption(&self, definition: DefId) -> bool {
        self.presentation.assumptions.binary_search_by_key(&definition, |assumption| assumption.definition).is_ok()
    }
}

impl Elaborator<'_> {
    pub fn atom(&mut self, name: Span) -> Result<(), Limit> {
        self.claim_name(name);
        let atom = self.program.kernel.games.generator(&self.file.name(name))?;
        let body = self.program.expressions.push(Expr::Value, Some(atom));
        let definition = self.define(name, Meaning::Game { parameters: Vec::new(), body });
        self.program.presentation.atoms.extend(definition.map(|definition| (definition, atom)));
        Ok(())
    }

    pub fn assumption(&mut self, name: Span, sequent: SequentSyntax) -> Result<(), Limit> {
        self.claim_name(name);
        self.resolve_games();
        let Some(statement) = self.sequent(sequent) else {
            self.define(name, Meaning::Unknown);
            return Ok(());
        };
        if let Err(fault) = judged(proviso::in_universe(&mut self.program.kernel.games, statement.sequent))? {
            self.report(Problem::KernelRefuses(fault).at(self.tree.sequent_span(sequent)));
            self.define(name, Meaning::Unknown);
            return Ok(());
        }
        let node = Term::Assumption { name: self.file.name(name).into(), sequent: statement.sequent };
        let term = self.program.kernel.terms.add(node)?;
        let proof = Proof { used_as: Some(term), ..Proof::closed(statement, term) };
        if let Some(definition) = self.define(name, Meaning::Proof(Rc::new(proof))) {
            self.program.definitions[definition.0 as usize].claim = None;
            self.program.presentation.assumptions.push(Assumption { definition, term, statement });
            if self.standing == Standing::Valid {
                self.program.remember(statement.sequent, term);
            }
        }
        Ok(())
    }

    /// Without `sides`, it has a syntax error.
    pub fn axiom(&mut self, sides: Option<[TermRef; 2]>) {
        let equation = sides.and_then(|sides| {
            self.resolve_games();
            let equation = self.equation(sides);
            self.within_limits(self.extent.span, equation).flatten()
        });
        self.program.presentation.axioms.push(Axiom { span: self.extent.span, equation });
    }
}
