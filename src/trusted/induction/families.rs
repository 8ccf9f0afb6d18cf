//! Accepts `number` and `family` definitions.

use std::rc::Rc;

use super::{Facts, SchemaError, Substitution};
use crate::trusted::arithmetic::{Comparison, Formula, Function, Number, Operator, Variable};
use crate::trusted::budget::{Limit, Resource};
use crate::trusted::game::{Argument, Clause, FamilyDefinition, FamilyId, GameError, Literals, Parameter, Qualifier};
use crate::trusted::game::{Shape, Sort};
use crate::trusted::kernel::Kernel;

impl Kernel {
    /// A substitution of fresh variables for the parameters, and those variables as arguments.
    pub(super) fn arbitrary(&self, parameters: &[Parameter]) -> (Substitution<'_>, Vec<Argument>) {
        let mut substitution = Substitution::total(self.games());
        let fresh = |parameter: &Parameter| substitution.rename(&parameter.variable, parameter.sort).argument();
        let arguments = parameters.iter().map(fresh).collect();
        (substitution, arguments)
    }

    pub fn define_function(
        &self,
        name: Rc<str>,
        parameters: &[Variable],
        body: &Number,
    ) -> Result<Rc<Function>, SchemaError> {
        let mut substitution = Substitution::total(self.games());
        let parameters =
            parameters.iter().map(|variable| substitution.rename(variable, Sort::Number).variable).collect();
        let body = substitution.number(body)?;
        self.require_defined(&Facts::default(), &body.defined())?;
        Ok(Function::new(name, parameters, body))
    }

    /// Accepts some families, which may use one another, if every such use makes the measure smaller.
    pub fn define_families(&self, group: &[(FamilyId, FamilyDefinition)]) -> Result<(), SchemaError> {
        let games = self.games();
        // If a family is in the group twice, its first definition is the one that counts, here and below.
        let definition_of = |family| group.iter().find(|member| member.0 == family).map(|member| &member.1);
        for (id, definition) in group {
            let parameters = &games.family(*id).parameters;
            let (substitution, own) = self.arbitrary(parameters);
            let before = games.measure_at(&definition.measure, parameters, &own)?;
            let mut calls = Vec::new();
            let body = substitution.shape(&Shape::Braces(Rc::new(definition.sides.clone())))?;
            self.walk_shape(&Facts::default(), &body, &mut calls)?;
            for (facts, used, arguments) in calls {
                self.budget().spend_on_list(Resource::Steps, group.len() as u64)?;
                let measure = &definition_of(used).ok_or(SchemaError::NotAccepted)?.measure;
                let after = games.measure_at(measure, &games.family(used).parameters, &arguments)?;
                if !self.is_smaller(&facts, &after, &before)? {
                    return Err(SchemaError::NotSmaller);
                }
            }
        }
        let members: Rc<[FamilyId]> = group.iter().map(|member| member.0).collect();
        for (id, definition) in group {
            games.family(*id).definition.get_or_init(|| definition.clone());
            games.family(*id).group.get_or_init(|| members.clone());
        }
        for &(id, _) in group {
            if let Some(literals) = self.literals_of(id)? {
                games.family(id).literals.get_or_init(|| literals);
            }
        }
        Ok(())
    }

    /// A family that has the recurrence of the integers, or that of the nimbers, is those by induction.
    fn literals_of(&self, family: FamilyId) -> Result<Option<Literals>, GameError> {
        let games = self.games();
        let [Parameter { sort: Sort::Number, variable }] = &games.family(family).parameters[..] else {
            return Ok(None);
        };
        let (n, k) = (Number::from(&games.fresh_variable(&variable.name)), games.fresh_variable(&variable.name));
        let member = |number: Number| Shape::Call(family, Rc::new([Argument::Number(number)]));
        let one_less = Clause {
            qualifiers: vec![Qualifier::If(Formula::compare(&Number::ZERO, Comparison::Less, &n))],
            option: member(Number::binary(Operator::Minus, n.clone(), Number::Constant(1))),
        };
        let any_less = Clause { qualifiers: vec![Qualifier::Below(k.clone(), n.clone())], option: member((&k).into()) };
        for (literals, sides) in [
            (Literals::Integers, [vec![one_less], Vec::new()]),
            (Literals::Nimbers, [vec![any_less.clone()], vec![any_less]]),
        ] {
            let same = games.same_shapes(&member(n.clone()), &Shape::Braces(Rc::new(sides)))?;
            match self.arithmetic().entails(&[], &same) {
                Ok(true) => return Ok(Some(literals)),
                Ok(false) | Err(Limit::Undecidable) => {}
                Err(limit) => return Err(limit.into()),
            }
        }
        Ok(None)
    }
}
