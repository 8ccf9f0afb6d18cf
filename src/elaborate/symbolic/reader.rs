//! The state of one pass over a number, a condition or a shape, and what its names refer to.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::Context;
use super::errors::{Found, SymbolicError};
use crate::diagnostics::{Problem, Suggestions};
use crate::elaborate::errors::{self, Hint, NameError};
use crate::elaborate::statement::{Elaborator, Local};
use crate::environment::{Builtin, CONSTANT_NAMES, DefId, ExprId, Meaning, NamedFamily};
use crate::graph::walk::deeper;
use crate::syntax::Span;
use crate::syntax::tree::{GameRef, GameSyntax, StatementSyntax, Tree};
use crate::trusted::arithmetic::{Function, Number, Operator, Variable};
use crate::trusted::budget::{DEEPEST, Limit, Resource};
use crate::trusted::game::{Argument, Parameter, Shape, Sort};

/// Families that are being defined together, each with its name's place. One with a mistake has no meaning.
pub type Group = FxHashMap<Rc<str>, (Span, Option<Rc<NamedFamily>>)>;

pub struct Reader<'r, 'a> {
    pub elaborator: &'r mut Elaborator<'a>,
    /// Whether each number must have a value wherever it can be reached.
    pub checks: bool,
    /// In a key, the names so far that were not in scope.
    pub unknowns: Option<Vec<(Span, Parameter)>>,
    /// In an ordinary statement, a variable for each expression so far whose value is not known yet.
    pub captures: Option<Vec<(ExprId, Parameter)>>,
    /// Whether `2*0` is the game 2, as it is in the argument of a built-in ruleset.
    pub keeps_zero_stars: bool,
    pub group: Option<&'r Group>,
    /// Each checked use of a family of the group, with what it stands for.
    pub uses: Vec<(Span, Context, Shape)>,
    /// The variable of each `for k in […]` around this place, with the entry that is being checked.
    pub listed: Vec<(Variable, Option<Number>)>,
    pub depth: u32,
}

/// What a name refers to.
pub enum Referent {
    Bound(Span, Argument),
    /// A parameter of a `game`, or a variable of a lemma or a loop.
    Local(ExprId),
    Number(Option<Span>, Rc<Function>),
    Extreme(Operator),
    Family(Option<Span>, Rc<NamedFamily>),
    Game(DefId),
    Builtin(Rc<Builtin>),
    /// A built-in game with a loop.
    Loop,
    Proof(Option<Span>),
    /// Its statement has a mistake, which is reported there.
    Broken,
    Missing,
}

/// A name, with its arguments if it has parentheses.
#[derive(Clone, Copy)]
pub struct Call<'a> {
    pub whole: Span,
    pub name: Span,
    pub arguments: Option<&'a [GameRef]>,
}

impl<'a> Call<'a> {
    pub fn at(tree: &'a Tree, node: GameRef) -> Option<Call<'a>> {
        let whole = tree[node].span;
        match &tree[node].syntax {
            GameSyntax::Name => Some(Call { whole, name: whole, arguments: None }),
            GameSyntax::Call { name, arguments } => Some(Call { whole, name: *name, arguments: Some(arguments) }),
            _ => None,
        }
    }

    pub fn given(&self) -> &'a [GameRef] {
        self.arguments.unwrap_or_default()
    }
}

/// What stands inside any parentheses.
pub fn bare(tree: &Tree, mut node: GameRef) -> GameRef {
    while let GameSyntax::Group(items) = &tree[node].syntax
        && let [only] = **items
    {
        node = only;
    }
    node
}

/// All the results, or none. Every one is worked out, so that each mistake is reported.
pub fn every<T>(results: impl IntoIterator<Item = Option<T>>) -> Option<Vec<T>> {
    results.into_iter().collect::<Vec<_>>().into_iter().collect()
}

impl<'r, 'a> Reader<'r, 'a> {
    pub fn unchecked(elaborator: &'r mut Elaborator<'a>) -> Self {
        Reader {
            elaborator,
            checks: false,
            unknowns: None,
            captures: None,
            keeps_zero_stars: false,
            group: None,
            uses: Vec::new(),
            listed: Vec::new(),
            depth: 0,
        }
    }

    pub fn checking(elaborator: &'r mut Elaborator<'a>) -> Self {
        Reader { checks: true, ..Reader::unchecked(elaborator) }
    }

    pub(super) fn refuse<T>(&mut self, span: Span, problem: impl Into<Problem>) -> Option<T> {
        self.elaborator.report(problem.into().at(span));
        None
    }

    pub(super) fn made<T>(&mut self, span: Span, result: Result<T, impl Into<Problem>>) -> Option<T> {
        result.map_or_else(|problem| self.refuse(span, problem), Some)
    }

    /// Reads one level further in, as far as the kernel would follow.
    pub(super) fn nested<T>(&mut self, span: Span, level: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let spent = self.elaborator.program.kernel.budget().spend(Resource::Steps, 1);
        self.made(span, if self.depth < DEEPEST { spent } else { Err(Limit::TooDeep) })?;
        self.depth += 1;
        let result = deeper(|| level(self));
        self.depth -= 1;
        result
    }

    pub fn argument(&mut self, node: GameRef, sort: Sort, context: &Context) -> Option<Argument> {
        match sort {
            Sort::Number => self.natural(node, None, context).map(Argument::Number),
            Sort::Game => self.shape(node, context).map(Argument::Game),
        }
    }

    /// The arguments of a function or a family, which is defined at `definition`.
    pub(super) fn arguments(
        &mut self,
        call: Call,
        (parameters, definition): (&[Parameter], Option<Span>),
        context: &Context,
    ) -> Option<Vec<Argument>> {
        if call.given().len() != parameters.len() {
            let (parameters, found) = (parameters.to_vec(), call.given().len());
            return self
                .refuse(call.whole, SymbolicError::WrongArity { name: call.name, parameters, found, definition });
        }
        every(call.given().iter().zip(parameters).map(|(&node, wanted)| self.argument(node, wanted.sort, context)))
    }

    pub(super) fn look_up(&mut self, call: Call, context: &Context) -> Referent {
        let elaborator = &mut *self.elaborator;
        let name = elaborator.file.name(call.name);
        let builtin = elaborator.program.builtin(&name);
        // A parameter takes no arguments, so with them the name can only be the built-in one.
        if call.arguments.is_none() || builtin.is_none() {
            if let Some((_, span, argument)) = context.names.iter().rfind(|entry| *entry.0 == *name) {
                return Referent::Bound(*span, argument.clone());
            } else if let Some((span, unknown)) = self.unknowns.iter().flatten().find(|it| *it.1.variable.name == *name)
            {
                return Referent::Bound(*span, unknown.argument());
            }
            match elaborator.locals.get(&*name) {
                Some(&(_, Local::Game(local))) => return Referent::Local(local),
                Some(&(span, _)) => return Referent::Proof(Some(span)),
                None => {}
            }
        }
        if let Some((span, member)) = self.group.and_then(|group| group.get(&*name)) {
            return member.clone().map_or(Referent::Broken, |member| Referent::Family(Some(*span), member));
        }
        // Which theorems of the file are defined by now must not change what a key binds.
        let is_bindable = self.unknowns.is_some() && call.arguments.is_none();
        let is_below = |span: Span| span.file == call.name.file && span > call.name;
        let definition = elaborator.definition(&name);
        let Some(id) = definition.filter(|&id| !is_bindable || !elaborator.program[id].span.is_some_and(is_below))
        else {
            return match (builtin, &*name) {
                (Some(builtin), _) if !is_bindable => Referent::Builtin(builtin),
                (_, "min") if call.arguments.is_some() => Referent::Extreme(Operator::Min),
                (_, "max") if call.arguments.is_some() => Referent::Extreme(Operator::Max),
                (_, name) if name == "pass" || CONSTANT_NAMES.contains(&name) => Referent::Loop,
                _ => Referent::Missing,
            };
        };
        let span = elaborator.program[id].span;
        let referent = match &elaborator.program[id].meaning {
            Meaning::Game { .. } => Referent::Game(id),
            Meaning::Number(function) => Referent::Number(span, function.clone()),
            Meaning::Family(family) => Referent::Family(span, family.clone()),
            Meaning::Unknown => Referent::Broken,
            _ => return Referent::Proof(span),
        };
        elaborator.depend_on(id);
        referent
    }

    /// A name that is not in scope: an unknown of a key, or else a mistake.
    pub(super) fn missing(&mut self, call: Call, sort: Sort, context: &Context) -> Option<Argument> {
        if let Some(unknowns) = self.unknowns.as_mut().filter(|_| call.arguments.is_none()) {
            let unknown = self.elaborator.fresh_parameter(call.name, sort);
            unknowns.push((call.name, unknown.clone()));
            return Some(unknown.argument());
        }
        let name = self.elaborator.file.name(call.name);
        let in_scope = context.names.iter().map(|entry| &*entry.0).filter(|_| call.arguments.is_none());
        let in_group = self.group.into_iter().flat_map(|group| group.keys().map(|name| &**name));
        let near = Suggestions::default().nearest(&name, in_scope.chain(in_group).take(64));
        let hint = self.elaborator.why_unknown(call.name, errors::Sort::Game)?;
        let hint = match (hint, near) {
            (Hint::None | Hint::Similar(_), Some(near)) => Hint::Similar(near),
            (hint, _) => hint,
        };
        match (sort, hint) {
            (_, Hint::Itself) => match self.elaborator.file.statement_at(call.name).map(|it| &it.syntax) {
                Some(StatementSyntax::Number(_)) => self.refuse(call.name, SymbolicError::RecursiveNumber),
                Some(StatementSyntax::Theorem(_) | StatementSyntax::Proof(_)) if sort == Sort::Number => {
                    self.refuse(call.name, SymbolicError::NotANumber { found: Found::Proof, definition: None })
                }
                Some(StatementSyntax::Theorem(_)) => {
                    self.refuse(call.name, NameError::WrongSort { wanted: errors::Sort::Game, definition: None })
                }
                _ => self.refuse(call.name, NameError::UnknownName { sort: errors::Sort::Game, hint: Hint::Itself }),
            },
            (Sort::Number, hint @ (Hint::None | Hint::Similar(_) | Hint::InLibrary(_))) => {
                let similar = if let Hint::Similar(similar) = hint { Some(similar) } else { None };
                self.refuse(call.name, SymbolicError::UnknownNumber { similar, is_call: call.arguments.is_some() })
            }
            (_, hint) => self.refuse(call.name, NameError::UnknownName { sort: errors::Sort::Game, hint }),
        }
    }

    /// An expression of an ordinary statement, as its value if that is known.
    pub(super) fn capture(&mut self, span: Span, expression: ExprId, sort: Sort) -> Option<Argument> {
        let program = &*self.elaborator.program;
        let games = program.kernel.games();
        match (program.expressions[expression].value, sort) {
            (Some(game), Sort::Game) => self.closed_game(span, game).map(Argument::Game),
            (Some(game), Sort::Number) => match super::integer_in(games, game) {
                Some(number) => Some(Argument::Number(Number::Constant(number))),
                None => self.refuse(span, SymbolicError::NotANumber { found: Found::Game, definition: None }),
            },
            (None, _) => {
                let captures = self.captures.get_or_insert_default();
                let place = captures.iter().position(|known| known.0 == expression && known.1.sort == sort);
                let place = place.unwrap_or_else(|| {
                    captures.push((expression, self.elaborator.fresh_parameter(span, sort)));
                    captures.len() - 1
                });
                Some(captures[place].1.argument())
            }
        }
    }
}
