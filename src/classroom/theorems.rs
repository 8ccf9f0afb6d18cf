//! What marking asks about theorems: whether two state the same, and what a proof is made of.
//!
//! The teacher's families and numbers are not the student's, even where their text is. So statements are compared
//! part by part, up to the names of variables, and so are the definitions that they lead to.

use std::collections::BTreeSet;
use std::rc::Rc;

use rustc_hash::FxHashSet;

use crate::elaborate::Program;
use crate::environment::{DefId, Meaning, TheoremDefinition};
use crate::trusted::arithmetic::{Formula, Function, Number, Variable};
use crate::trusted::budget::Resource;
use crate::trusted::game::{Argument, Clause, FamilyId, GameError, Games, Parameter, Qualifier, Shape};
use crate::trusted::induction::{Goal, Schema, Statement, TheoremId};
use crate::trusted::kernel::Kernel;

/// The user's theorem of this name, if its statement could be read.
pub fn theorem_named(program: &Program, name: &str) -> Option<(DefId, Rc<TheoremDefinition>)> {
    let (id, found) = program.defined().find(|&(id, found)| *found.name == *name && !program.is_from_library(id))?;
    if let Meaning::Theorem(theorem) = &found.meaning { Some((id, theorem.clone())) } else { None }
}

/// How a theorem's statement differs from the teacher's, if it does. Its measure is the student's to choose.
pub fn difference(
    kernel: &Kernel,
    set: &TheoremDefinition,
    written: &TheoremDefinition,
) -> Result<Option<String>, GameError> {
    if set.parts.len() != written.parts.len() {
        return Ok(Some("its relation is not the one that was set".to_owned()));
    }
    let mut comparison = Comparison::new(kernel.games());
    for (&set, &written) in set.parts.iter().zip(&written.parts) {
        if let Some(part) = comparison.differing_part(kernel.statement(set), kernel.statement(written))? {
            return Ok(Some(part.to_owned()));
        }
    }
    Ok(comparison.differing_definition()?.map(|name| format!("`{name}` is not defined as it was set")))
}

/// The teacher's definition and the student's, which stand at the same place.
enum Definitions {
    Families(FamilyId, FamilyId),
    Functions(Rc<Function>, Rc<Function>),
}

type Answer = Result<bool, GameError>;

struct Comparison<'a> {
    games: &'a Games,
    /// The variables that are bound alike, the innermost last.
    bound: Vec<(Variable, Variable)>,
    /// A pair of definitions is taken to agree where it is met, and is compared later, once.
    pending: Vec<Definitions>,
    families: FxHashSet<(FamilyId, FamilyId)>,
    functions: FxHashSet<(*const Function, *const Function)>,
}

impl<'a> Comparison<'a> {
    fn new(games: &'a Games) -> Self {
        Comparison {
            games,
            bound: Vec::new(),
            pending: Vec::new(),
            families: FxHashSet::default(),
            functions: FxHashSet::default(),
        }
    }

    fn differing_part(&mut self, a: &Statement, b: &Statement) -> Result<Option<&'static str>, GameError> {
        Ok(if !self.enter(&a.parameters, &b.parameters) {
            Some("its parameters are not those that were set")
        } else if !self.formula(&a.condition, &b.condition)? {
            Some("its condition is not the one that was set")
        } else if !self.all(&a.hypotheses, &b.hypotheses, Self::goal)? {
            Some("its hypotheses are not those that were set")
        } else if !self.goal(&a.conclusion, &b.conclusion)? {
            Some("its claim is not the one that was set")
        } else {
            None
        })
    }

    /// The student's name for a family or a number that differs.
    fn differing_definition(&mut self) -> Result<Option<Rc<str>>, GameError> {
        let games = self.games;
        while let Some(definitions) = self.pending.pop() {
            let (name, is_same) = match definitions {
                Definitions::Families(a, b) => {
                    let (a, b) = (games.family(a), games.family(b));
                    let is_same = match a.definition().zip(b.definition()) {
                        Some((first, second)) => {
                            self.enter(&a.parameters, &b.parameters) && self.sides(&first.sides, &second.sides)?
                        }
                        None => false,
                    };
                    (b.name.clone(), is_same)
                }
                Definitions::Functions(a, b) => {
                    self.bound = a.parameters().iter().cloned().zip(b.parameters().iter().cloned()).collect();
                    (b.name().clone(), self.number(a.body(), b.body())?)
                }
            };
            if !is_same {
                return Ok(Some(name));
            }
        }
        Ok(None)
    }

    /// Binds these parameters, and nothing else. They must be of the same sorts.
    fn enter(&mut self, a: &[Parameter], b: &[Parameter]) -> bool {
        self.bound = a.iter().zip(b).map(|(a, b)| (a.variable.clone(), b.variable.clone())).collect();
        a.iter().map(|a| a.sort).eq(b.iter().map(|b| b.sort))
    }

    fn variable(&self, a: &Variable, b: &Variable) -> bool {
        let binder = self.bound.iter().rfind(|pair| pair.0 == *a || pair.1 == *b);
        binder.is_some_and(|pair| pair.0 == *a && pair.1 == *b)
    }

    /// Pays for one node, and unbinds whatever is bound inside it.
    fn node(&mut self, compare: impl FnOnce(&mut Self) -> Answer) -> Answer {
        let (budget, outer) = (self.games.budget(), self.bound.len());
        budget.spend(Resource::Steps, 1)?;
        let answer = budget.nested(|| compare(self));
        self.bound.truncate(outer);
        answer
    }

    fn all<T>(&mut self, a: &[T], b: &[T], same: impl Fn(&mut Self, &T, &T) -> Answer) -> Answer {
        for (a, b) in a.iter().zip(b) {
            if !same(self, a, b)? {
                return Ok(false);
            }
        }
        Ok(a.len() == b.len())
    }

    fn goal(&mut self, a: &Goal, b: &Goal) -> Answer {
        Ok(a.kind == b.kind && self.shape(&a.source, &b.source)? && self.shape(&a.target, &b.target)?)
    }

    fn shape(&mut self, a: &Shape, b: &Shape) -> Answer {
        self.node(|this| match (a, b) {
            (Shape::Variable(a), Shape::Variable(b)) => Ok(this.variable(a, b)),
            (&Shape::Call(first, ref a), &Shape::Call(second, ref b)) => {
                if this.families.insert((first, second)) {
                    this.pending.push(Definitions::Families(first, second));
                }
                this.all(a, b, Self::argument)
            }
            (Shape::Braces(a), Shape::Braces(b)) => this.sides(a, b),
            (Shape::Negative(a), Shape::Negative(b)) => this.shape(a, b),
            (Shape::Sum(a), Shape::Sum(b)) => this.all(a, b, Self::shape),
            _ => match this.games.closed(a)?.zip(this.games.closed(b)?) {
                Some((a, b)) => this.games.same(a, b),
                None => Ok(false),
            },
        })
    }

    fn argument(&mut self, a: &Argument, b: &Argument) -> Answer {
        match (a, b) {
            (Argument::Number(a), Argument::Number(b)) => self.number(a, b),
            (Argument::Game(a), Argument::Game(b)) => self.shape(a, b),
            _ => Ok(false),
        }
    }

    fn sides(&mut self, a: &[Vec<Clause>; 2], b: &[Vec<Clause>; 2]) -> Answer {
        self.all(a, b, |this, a, b| this.all(a, b, Self::clause))
    }

    fn clause(&mut self, a: &Clause, b: &Clause) -> Answer {
        self.node(|this| {
            Ok(this.all(&a.qualifiers, &b.qualifiers, Self::qualifier)? && this.shape(&a.option, &b.option)?)
        })
    }

    /// Their variables stay bound, for the rest of the clause.
    fn qualifier(&mut self, a: &Qualifier, b: &Qualifier) -> Answer {
        let (x, y, is_same) = match (a, b) {
            (Qualifier::If(a), Qualifier::If(b)) => return self.formula(a, b),
            (Qualifier::Below(x, a), Qualifier::Below(y, b)) => (x, y, self.number(a, b)?),
            (Qualifier::Among(x, a), Qualifier::Among(y, b)) => (x, y, self.all(a, b, Self::number)?),
            (Qualifier::Options(x, p, a), Qualifier::Options(y, q, b)) => (x, y, p == q && self.shape(a, b)?),
            _ => return Ok(false),
        };
        self.bound.push((x.clone(), y.clone()));
        Ok(is_same)
    }

    fn number(&mut self, a: &Number, b: &Number) -> Answer {
        self.node(|this| {
            Ok(match (a, b) {
                (Number::Constant(a), Number::Constant(b)) => a == b,
                (Number::Variable(a), Number::Variable(b)) => this.variable(a, b),
                (Number::Binary(p, a), Number::Binary(q, b)) => p == q && this.all(&**a, &**b, Self::number)?,
                (Number::If(p, a), Number::If(q, b)) => this.formula(p, q)? && this.all(&**a, &**b, Self::number)?,
                (Number::Table(a, j), Number::Table(b, k)) => this.all(a, b, Self::number)? && this.number(j, k)?,
                (Number::Call(first, a), Number::Call(second, b)) => {
                    if this.functions.insert((Rc::as_ptr(first), Rc::as_ptr(second))) {
                        this.pending.push(Definitions::Functions(first.clone(), second.clone()));
                    }
                    this.all(a, b, Self::number)?
                }
                _ => false,
            })
        })
    }

    fn formula(&mut self, a: &Formula, b: &Formula) -> Answer {
        self.node(|this| match (a, b) {
            (Formula::Compare(p, a), Formula::Compare(q, b)) => Ok(p == q && this.all(&**a, &**b, Self::number)?),
            (Formula::Not(a), Formula::Not(b)) => this.formula(a, b),
            (Formula::And(a), Formula::And(b)) | (Formula::Or(a), Formula::Or(b)) => this.all(a, b, Self::formula),
            (Formula::Exists(x, a), Formula::Exists(y, b)) => {
                this.bound.push((x.clone(), y.clone()));
                this.formula(a, b)
            }
            _ => Ok(false),
        })
    }
}

/// What the proof of a theorem holds, with those of the theorems that it uses.
pub struct Ingredients {
    /// A cut or a combinator.
    pub has_operator: bool,
    /// A cut of which neither half is `1`.
    pub has_cut: bool,
    pub has_match: bool,
    /// The theorem itself is one of them.
    pub theorems: BTreeSet<TheoremId>,
}

pub fn ingredients(kernel: &Kernel, theorem: TheoremId) -> Ingredients {
    let mut found = Ingredients { has_operator: false, has_cut: false, has_match: false, theorems: [theorem].into() };
    let proof_of = |theorem| kernel.general_theorem(theorem).map(|proved| proved.proof());
    let (mut pending, mut seen) = (Vec::from_iter(proof_of(theorem)), FxHashSet::default());
    while let Some(schema) = pending.pop() {
        if !seen.insert(std::ptr::from_ref(schema)) {
            continue;
        }
        found.has_operator |= match schema {
            Schema::Cut { .. } | Schema::Sum(_) | Schema::Negative(_) => true,
            Schema::Swap(..) | Schema::Unit(_) | Schema::Counit(_) => true,
            Schema::Lemma { lemma, .. } => kernel.terms().contents(lemma.term()).operator,
            _ => false,
        };
        found.has_cut |=
            matches!(schema, Schema::Cut { halves, .. } if !halves.iter().any(|half| matches!(half, Schema::Identity)));
        match schema {
            Schema::Identity | Schema::Hypothesis(_) | Schema::Impossible => {}
            Schema::Swap(..) | Schema::Unit(_) | Schema::Counit(_) => {}
            Schema::Move { body, .. } | Schema::Negative(body) | Schema::Choose(_, _, body) => pending.push(body),
            Schema::Dituple(sides) => pending.extend(sides.iter().flatten().map(|reply| &reply.body)),
            Schema::Cut { halves, .. } | Schema::If(_, halves) => pending.extend(halves.iter()),
            Schema::Sum(summands) => pending.extend(summands.iter().map(|(summand, _)| summand)),
            Schema::Match { subject, branches, .. } => {
                found.has_match = true;
                pending.push(subject);
                pending.extend(branches.iter().flatten().map(|branch| &branch.body));
            }
            Schema::Theorem { theorem, proofs, .. } => {
                found.theorems.insert(*theorem);
                pending.extend(proofs.iter().chain(proof_of(*theorem)));
            }
            Schema::Lemma { proofs, .. } => pending.extend(proofs),
        }
    }
    found
}
