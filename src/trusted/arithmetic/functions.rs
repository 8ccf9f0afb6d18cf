//! Calls of functions, each of which is made into an automaton once.

use std::rc::Rc;

use super::automaton::{Automaton, Tracks};
use super::condition::Condition;
use super::linear::Linear;
use super::translate::{Translation, integer};
use super::{Arithmetic, Function, Number};
use crate::trusted::budget::Limit;

/// It accepts a function's arguments, followed by the tracks of its value as an [`integer`].
#[derive(Clone)]
pub struct Graph {
    automaton: Automaton,
    signed: bool,
}

impl Translation<'_> {
    pub fn call(
        &mut self,
        function: &Rc<Function>,
        arguments: &[Number],
        needs: &mut Vec<Condition>,
    ) -> Result<Linear, Limit> {
        let mut parameters = Vec::new();
        for (parameter, argument) in function.parameters().iter().zip(arguments) {
            let sum = self.number(argument, needs)?;
            needs.push(Condition::at_most(&Linear::ZERO, &sum)?);
            parameters.push((parameter.clone(), sum));
        }
        if parameters.iter().any(|(_, sum)| sum.as_constant().is_none())
            && parameters.len() == function.parameters().len()
            && let Some(graph) = self.arithmetic.graph(function)?
        {
            let tracks = parameters.iter().map(|(_, sum)| self.natural(sum, &mut Vec::new()));
            let tracks = tracks.collect::<Result<Vec<_>, _>>()?;
            let names = |result| [&tracks[..], &[result, result + 1]].concat();
            let result = self.define(|result| Ok(Condition::Accepts(graph.automaton.clone(), names(result))))?;
            return integer(result, graph.signed);
        }
        self.body(function.body(), parameters, needs)
    }
}

impl Arithmetic {
    fn graph(&self, function: &Rc<Function>) -> Result<Option<Graph>, Limit> {
        if let Some(known) = self.graphs.borrow().get(function) {
            return Ok(known.clone());
        }
        let graph = self.budget.nested(|| self.new_graph(function))?;
        self.graphs.borrow_mut().insert(function.clone(), graph.clone());
        Ok(graph)
    }

    /// None if the body is to be written out at each call: it is linear, or has a product, or may have no value.
    fn new_graph(&self, function: &Function) -> Result<Option<Graph>, Limit> {
        let (mut translation, mut needs) = (Translation::new(self), Vec::new());
        let result = function.parameters().len();
        translation.fresh(result + 2, 0);
        let parameters = function.parameters().iter().cloned().zip((0..result).map(Linear::track)).collect();
        let value = translation.body(function.body(), parameters, &mut needs)?;
        let mut parts = translation.definitions.remove(0);
        let undefined = [&parts[..], &[Condition::all(needs).negated()]].concat();
        if parts.is_empty() || !translation.products.is_empty() || self.can_hold(undefined)? {
            return Ok(None);
        }
        let signed = value.can_be_negative();
        parts.push(Condition::equal(&integer(result, signed)?, &value)?);
        let hidden: Tracks = (result + 2..translation.fresh(0, 0)).collect();
        Ok(Some(Graph { automaton: self.automaton(&Condition::Exists(hidden, parts))?, signed }))
    }
}
