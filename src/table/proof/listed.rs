//! Finitely many values of any kind, numbered so that they are one family, with tables of their order and sums.

use indexmap::IndexSet;

use super::scale::Needs;
use super::{functions, lemmas};
use crate::elaborate::Program;
use crate::solve::{Solver, ValueId};
use crate::trusted::game::{GameError, Player};

/// The table of their order has the square of this many entries.
pub const MOST_LISTED: usize = 100;

pub struct Listed {
    /// Each comes after its options.
    values: IndexSet<ValueId>,
    /// How many of them may be negated or be the second term of a sum.
    summands: usize,
    /// How many may be the first term of a sum.
    partial_sums: usize,
}

impl Listed {
    /// These values with their positions, and such sums and negatives as are needed, unless they are too many.
    pub fn new(solver: &mut Solver, values: &[ValueId], needs: Needs) -> Result<Option<Listed>, GameError> {
        let mut listed = Listed { values: IndexSet::from([ValueId::ZERO]), summands: 0, partial_sums: 0 };
        for &value in values {
            let negative = if needs.negatives { solver.values.negative(value)? } else { value };
            if !listed.include(solver, value)? || !listed.include(solver, negative)? {
                return Ok(None);
            }
        }
        // In this order a member has its options as a canonical form has them, so the two are the same form.
        let mut in_order: Vec<_> = listed.values.iter().map(|&value| (value, ())).collect();
        solver.values.sort_for_listing(&mut in_order)?;
        listed.values = in_order.into_iter().map(|(value, ())| value).collect();
        listed.summands = listed.values.len();
        for _ in 1..needs.most_summands {
            listed.partial_sums = listed.values.len();
            for first in 0..listed.partial_sums {
                for second in 0..listed.summands {
                    let sum = solver.values.add(listed.values[first], listed.values[second])?;
                    if !listed.include(solver, sum)? {
                        return Ok(None);
                    }
                }
            }
        }
        Ok(Some(listed))
    }

    /// Lists a value after its positions, if there is room.
    fn include(&mut self, solver: &mut Solver, value: ValueId) -> Result<bool, GameError> {
        if self.values.contains(&value) {
            return Ok(true);
        } else if solver.values.birthday(value) >= MOST_LISTED as u128 {
            return Ok(false);
        }
        for option in solver.values.ordered_options(value)?.concat() {
            if !self.include(solver, option)? {
                return Ok(false);
            }
        }
        self.values.insert(value);
        Ok(self.values.len() <= MOST_LISTED)
    }

    pub fn number_of(&self, value: ValueId) -> usize {
        self.values.get_index_of(&value).expect("every value in use is listed")
    }

    pub fn lemmas(&self, program: &mut Program, needs: Needs, ascii: bool) -> Result<Vec<String>, GameError> {
        let mut key = "# The values, by number:\n".to_owned();
        for (number, &value) in self.values.iter().enumerate() {
            let (env, scratch) = program.parts();
            key += &format!("#   {number} is {}\n", scratch.value_writer(env, ascii).brief(value)?);
        }
        let values = &mut program.scratch.solver.values;
        let (mut options, mut order) = ([Vec::new(), Vec::new()], Vec::new());
        for &value in &self.values {
            for player in Player::BOTH {
                let own = &values.ordered_options(value)?[player as usize];
                options[player as usize].push(own.iter().map(|&option| self.number_of(option)).collect());
            }
            let row = self.values.iter().map(|&other| values.at_most(value, other).map(usize::from));
            order.push(row.collect::<Result<_, _>>()?);
        }
        let mut statements = vec![
            key + "# Whether value j is an option of value i.\n" + &functions::relation("Left", &options[0]),
            functions::relation("Right", &options[1]),
            "# Whether value i is at most value j.\n".to_owned() + &functions::matrix("Order", &order, 2),
            lemmas::LISTED.to_owned(),
        ];
        let summands = || self.values.iter().take(self.summands);
        if needs.most_summands > 1 {
            let mut sums = Vec::new();
            for &first in self.values.iter().take(self.partial_sums) {
                let row = summands().map(|&second| values.add(first, second).map(|sum| self.number_of(sum)));
                sums.push(row.collect::<Result<_, _>>()?);
            }
            statements.push(functions::matrix("Sum", &sums, 0));
            statements.push(lemmas::listed_sums(self.partial_sums, self.summands));
        }
        if needs.negatives {
            let negatives = summands().map(|&value| values.negative(value).map(|minus| self.number_of(minus) as u128));
            statements.push(functions::periodic("Minus", 0, &negatives.collect::<Result<Vec<_>, _>>()?, &[0], 0));
            statements.push(lemmas::listed_negatives(self.summands));
        }
        Ok(statements)
    }
}
