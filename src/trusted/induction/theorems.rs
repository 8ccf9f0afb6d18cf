//! The kernel's evidence that a statement holds for all values of its parameters.

use std::cell::OnceCell;
use std::collections::BTreeSet;
use std::rc::Rc;

use super::rules::{Checker, Place};
use super::{Facts, Goal, Schema, SchemaError, Statement};
use crate::trusted::arithmetic::Number;
use crate::trusted::budget::Resource;
use crate::trusted::game::{Convention, Value, Values};
use crate::trusted::kernel::{Grounds, Kernel, Sequent, TermId, TrustedLaw};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct TheoremId(usize);

/// A statement, which may be proved later.
pub struct Declared {
    statement: Statement,
    proved: OnceCell<GeneralTheorem>,
}

/// Each instance of the statement holds in normal play, given the assumptions and the trusted laws.
///
/// Only [`Kernel::prove_theorems`] makes one, and nothing changes one.
pub struct GeneralTheorem {
    proof: Schema,
    measure: Vec<Number>,
    group: Rc<[TheoremId]>,
    pub(in crate::trusted) grounds: Grounds,
}

impl GeneralTheorem {
    pub fn proof(&self) -> &Schema {
        &self.proof
    }

    pub fn measure(&self) -> &[Number] {
        &self.measure
    }

    /// The theorems that were proved together with it, itself included.
    pub fn group(&self) -> &[TheoremId] {
        &self.group
    }

    pub fn assumptions(&self) -> &BTreeSet<TermId> {
        &self.grounds.assumptions
    }

    pub fn laws(&self) -> &BTreeSet<TrustedLaw> {
        &self.grounds.laws
    }
}

impl Kernel {
    /// This proves nothing. It gives the statement a name, so that proofs can use one another.
    pub fn declare_theorem(&self, statement: Statement) -> TheoremId {
        TheoremId(self.theorems.push(Declared { statement, proved: OnceCell::new() }))
    }

    pub fn statement(&self, theorem: TheoremId) -> &Statement {
        &self.theorems[theorem.0].statement
    }

    pub fn general_theorem(&self, theorem: TheoremId) -> Option<&GeneralTheorem> {
        self.theorems[theorem.0].proved.get()
    }

    /// Proves some theorems, each with its proof and its measure. They may use one another, if every such use makes the
    /// measure smaller.
    pub fn prove_theorems(&self, group: &[(TheoremId, Schema, Vec<Number>)]) -> Result<(), SchemaError> {
        let games = self.games();
        if games.convention() != Convention::Normal {
            return Err(SchemaError::NotNormalPlay);
        }
        let mut grounds = Grounds::default();
        for (id, proof, measure) in group {
            let parameters = &self.statement(*id).parameters;
            let (substitution, own) = self.arbitrary(parameters);
            let Statement { condition, hypotheses, conclusion, .. } = substitution.statement(self.statement(*id))?;
            self.require_defined(&Facts::default(), &condition.defined())?;
            let facts = Facts::default().and(condition);
            for goal in hypotheses.iter().chain([&conclusion]) {
                self.check_shape(&facts, &goal.source)?;
                self.check_shape(&facts, &goal.target)?;
            }
            let mut checker = Checker { kernel: self, grounds: &mut grounds, pending_uses: Vec::new() };
            checker.check(Place { substitution, facts, hypotheses }, proof, conclusion)?;
            let before = games.measure_at(measure, parameters, &own)?;
            for (facts, used, arguments) in checker.pending_uses {
                self.budget().spend_on_list(Resource::Steps, group.len() as u64)?;
                // If a theorem is in the group twice, its first proof is the one that counts, here and below.
                let (_, _, measure) = group.iter().find(|member| member.0 == used).ok_or(SchemaError::NotAccepted)?;
                let after = games.measure_at(measure, &self.statement(used).parameters, &arguments)?;
                if !self.is_smaller(&facts, &after, &before)? {
                    return Err(SchemaError::NotSmaller);
                }
            }
        }
        let members: Rc<[TheoremId]> = group.iter().map(|member| member.0).collect();
        for (id, proof, measure) in group.iter().cloned() {
            let proved = GeneralTheorem { proof, measure, group: members.clone(), grounds: grounds.clone() };
            self.theorems[id.0].proved.get_or_init(|| proved);
        }
        Ok(())
    }

    /// The hypotheses and the conclusion of a proved theorem, at arguments that meet its condition.
    pub fn theorem_at(&self, theorem: TheoremId, arguments: &[Value]) -> Result<(Vec<Sequent>, Sequent), SchemaError> {
        let (games, statement) = (self.games(), self.statement(theorem));
        self.general_theorem(theorem).ok_or(SchemaError::NotAccepted)?;
        if games.convention() != Convention::Normal {
            return Err(SchemaError::NotNormalPlay);
        }
        let mut values = games.bind(&statement.parameters, arguments)?;
        if !statement.condition.holds(&values.numbers, self.budget())? {
            return Err(SchemaError::ConditionFails);
        }
        let hypotheses = statement.hypotheses.iter().map(|goal| self.sequent_at(goal, &mut values));
        Ok((hypotheses.collect::<Result<_, _>>()?, self.sequent_at(&statement.conclusion, &mut values)?))
    }

    pub fn sequent_at(&self, goal: &Goal, values: &mut Values) -> Result<Sequent, SchemaError> {
        let (source, target) =
            (self.games().evaluate(&goal.source, values)?, self.games().evaluate(&goal.target, values)?);
        Ok(Sequent { kind: goal.kind, source, target })
    }
}
