//! What is in scope at one place of a theorem's body, and the way there.

use std::ops::Range;
use std::rc::Rc;

use crate::elaborate::symbolic::Context;
use crate::syntax::Span;
use crate::trusted::arithmetic::{Formula, Variable};
use crate::trusted::game::{Argument, Parameter, Player, Qualifier, Shape, Sort};
use crate::trusted::induction::Goal;

#[derive(Clone, Default)]
pub struct Place {
    pub context: Context,
    /// The theorem's hypotheses, and then the rest of each cross-arrow that a `match` has taken apart.
    pub hypotheses: Vec<Goal>,
    pub proofs: Vec<LocalProof>,
    pub moves: Vec<Move>,
}

/// The name of one or two of [`Place::hypotheses`].
#[derive(Clone)]
pub struct LocalProof {
    pub name: Rc<str>,
    pub span: Span,
    pub parts: Range<usize>,
}

/// A move in H - G, to one of `owner`'s options in G or in H.
#[derive(Clone, Debug)]
pub struct Move {
    pub mover: Player,
    pub owner: Player,
    pub from: Shape,
    pub to: Shape,
}

impl Context {
    /// The context inside the qualifiers of a simple clause.
    pub(super) fn within(&self, qualifiers: &[Qualifier]) -> Context {
        let bound = qualifiers.iter().filter_map(|qualifier| match qualifier {
            Qualifier::Below(variable, _) | Qualifier::Among(variable, _) => Some((variable, Sort::Number)),
            Qualifier::Options(variable, ..) => Some((variable, Sort::Game)),
            Qualifier::If(_) => None,
        });
        let mut inner = Context { facts: self.facts.within(qualifiers), ..self.clone() };
        inner.variables.extend(bound.map(|(variable, sort)| Parameter { variable: variable.clone(), sort }));
        inner
    }

    /// The context after numbers are chosen that meet a condition.
    pub(super) fn choosing(&self, numbers: &[Variable], condition: &Formula) -> Context {
        let mut inner = self.given(condition.clone());
        inner
            .variables
            .extend(numbers.iter().map(|variable| Parameter { variable: variable.clone(), sort: Sort::Number }));
        inner
    }
}

impl Place {
    pub fn with_context(&self, context: Context) -> Place {
        Place { context, hypotheses: self.hypotheses.clone(), proofs: self.proofs.clone(), moves: self.moves.clone() }
    }

    pub fn knowing(&self, fact: &Formula) -> Place {
        self.with_context(self.context.given(fact.clone()))
    }

    pub fn after(&self, played: Move) -> Place {
        let mut inner = self.clone();
        inner.moves.push(played);
        inner
    }

    pub fn proof(&self, name: &str) -> Option<&LocalProof> {
        self.proofs.iter().rfind(|proof| *proof.name == *name)
    }

    pub fn bind(&mut self, name: Rc<str>, span: Span, meaning: Argument) {
        self.context.names.push((name, span, meaning));
    }

    /// The name, with as many primes as make it differ from every variable's here.
    pub fn unused_name(&self, name: &str, taken: &[Rc<str>]) -> Rc<str> {
        let mut name = name.to_owned();
        let variables = self.context.variables.iter().map(|parameter| &parameter.variable.name);
        let in_use: Vec<&Rc<str>> =
            variables.chain(self.context.names.iter().map(|known| &known.0)).chain(taken).collect();
        while in_use.iter().any(|known| ***known == *name) {
            name.push('\'');
        }
        name.into()
    }
}
