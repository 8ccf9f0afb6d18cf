//! What is known at one place of a family or a theorem.

use super::SchemaError;
use crate::trusted::arithmetic::{Comparison, Formula, Variable};
use crate::trusted::game::{Player, Qualifier, Shape};
use crate::trusted::kernel::Kernel;

#[derive(Clone, Debug, Default)]
pub struct Facts {
    pub formulas: Vec<Formula>,
    /// The first variable is one of this player's options in the second.
    pub options: Vec<(Variable, Player, Variable)>,
}

impl Facts {
    /// What a copy of them costs.
    pub(super) fn count(&self) -> u64 {
        (self.formulas.len() + self.options.len()) as u64
    }

    pub fn and(&self, formula: Formula) -> Facts {
        let mut facts = self.clone();
        facts.formulas.push(formula);
        facts
    }

    /// With what is known inside some qualifiers. One that is not simple adds nothing.
    pub fn within(&self, qualifiers: &[Qualifier]) -> Facts {
        let mut facts = self.clone();
        for qualifier in qualifiers {
            match qualifier {
                Qualifier::Below(variable, bound) => {
                    facts.formulas.push(Formula::compare(&variable.into(), Comparison::Less, bound));
                }
                Qualifier::If(condition) => facts.formulas.push(condition.clone()),
                Qualifier::Options(option, player, Shape::Variable(parent)) => {
                    facts.options.push((option.clone(), *player, parent.clone()));
                }
                Qualifier::Options(..) | Qualifier::Among(..) => {}
            }
        }
        facts
    }
}

impl Kernel {
    pub(super) fn require(&self, facts: &Facts, formula: &Formula, error: SchemaError) -> Result<(), SchemaError> {
        if self.arithmetic().entails(&facts.formulas, formula)? { Ok(()) } else { Err(error) }
    }
}
