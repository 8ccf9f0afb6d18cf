//! Numbers, `for` clauses and families in ordinary statements, whose other games are resolved from the leaves up.

use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::errors::SymbolicError;
use super::reader::{Call, Reader, bare, every};
use super::{Context, integer_game, integer_in};
use crate::diagnostics::Explain;
use crate::elaborate::literal;
use crate::elaborate::statement::Elaborator;
use crate::environment::{Annotation, CONSTANT_NAMES, Expr, ExprId, Meaning, NamedFamily, PROOF_NAMES, Template};
use crate::syntax::tree::{GameRef, GameSyntax, Sign, TermRef, TermSyntax, Tree};
use crate::syntax::{Span, factors};
use crate::trusted::arithmetic::Number;
use crate::trusted::budget::Resource;
use crate::trusted::game::{Argument, Clause, GameError, GameId, Parameter, Shape, Sort, Value, Values};

type Captures = Vec<(ExprId, Parameter)>;

impl Elaborator<'_> {
    /// The nodes of the statement that are read from the top down: its clauses, and what stands where a number belongs.
    pub fn find_symbolic(&self) -> FxHashSet<GameRef> {
        let (tree, mut symbolic) = (self.tree, FxHashSet::default());
        let (mut clauses, mut numbers) = (Vec::new(), Vec::new());
        for node in self.extent.games.clone().map(GameRef) {
            match &tree[node].syntax {
                GameSyntax::Clause { .. } => clauses.push(node),
                GameSyntax::Call { name, arguments } => numbers.extend(self.number_arguments(*name, arguments)),
                _ => {}
            }
        }
        for term in self.extent.terms.clone().map(TermRef) {
            if let TermSyntax::Use(used) = &tree[term].syntax
                && !used.games().is_empty()
            {
                numbers.extend(self.number_arguments(used.name, used.games()));
            }
        }
        while let Some(node) = clauses.pop() {
            if symbolic.insert(node) {
                clauses.extend(tree[node].syntax.parts());
            }
        }
        while let Some(node) = numbers.pop() {
            let may_be_number = match &tree[node].syntax {
                GameSyntax::Literal | GameSyntax::Group(_) | GameSyntax::Negative(_) | GameSyntax::Arithmetic(_) => {
                    true
                }
                GameSyntax::Sum(terms) => terms.iter().all(|term| matches!(term.0, Sign::Plus | Sign::Minus)),
                _ => Call::at(tree, node).is_some_and(|call| !self.names_a_game(call.name)),
            };
            if may_be_number && symbolic.insert(node) {
                numbers.extend(tree[node].syntax.parts());
            }
        }
        symbolic
    }

    fn names_a_game(&self, name: Span) -> bool {
        let name = self.file.name(name);
        let is_built_in = || self.program.builtin(&name).is_some() || CONSTANT_NAMES.contains(&&*name);
        let is_game = |id| matches!(self.program[id].meaning, Meaning::Game { .. } | Meaning::Family(_));
        self.locals.contains_key(&*name) || self.definition(&name).map_or_else(is_built_in, is_game)
    }

    /// Those arguments of a game or a proof that are read as numbers.
    fn number_arguments(&self, name: Span, arguments: &[GameRef]) -> Vec<GameRef> {
        let name = self.file.name(name);
        let parameters = match self.definition(&name).map(|id| &self.program[id].meaning) {
            Some(Meaning::Family(family)) => &family.parameters[..],
            Some(Meaning::Theorem(theorem)) => &self.program.kernel.statement(theorem.parts[0]).parameters,
            Some(Meaning::Number(_)) => return arguments.to_vec(),
            Some(Meaning::Unknown) => &[],
            Some(_) => return Vec::new(),
            None if self.program.builtin(&name).is_some_and(|builtin| !builtin.takes_numbers()) => return Vec::new(),
            None if PROOF_NAMES.contains(&&*name) => return Vec::new(),
            None => &[],
        };
        let is_number = |&(place, &node): &(usize, &GameRef)| match parameters.get(place) {
            Some(parameter) => parameter.sort == Sort::Number,
            None => self.needs_arithmetic(node),
        };
        arguments.iter().enumerate().filter(is_number).map(|(_, &node)| node).collect()
    }

    /// Whether this can only be an integer by arithmetic. A ruleset also takes any game that is an integer.
    fn needs_arithmetic(&self, mut node: GameRef) -> bool {
        while let GameSyntax::Negative(operand) = self.tree[bare(self.tree, node)].syntax {
            node = operand;
        }
        node = bare(self.tree, node);
        match self.tree[node].syntax {
            GameSyntax::Arithmetic(_) | GameSyntax::Sum(_) => true,
            GameSyntax::Literal => factors(self.file.text(self.tree[node].span))
                .is_some_and(|[_, star]| literal::digits::<u128>(star) != Ok(0)),
            _ => Call::at(self.tree, node).is_some_and(|call| {
                let name = self.file.name(call.name);
                match self.definition(&name) {
                    _ if self.locals.contains_key(&*name) => false,
                    Some(id) => matches!(self.program[id].meaning, Meaning::Number(_)),
                    None => call.arguments.is_some() && matches!(&*name, "min" | "max"),
                }
            }),
        }
    }

    pub fn is_resolved_as_game(&self, node: GameRef) -> bool {
        !self.binders.symbolic.contains(&node)
    }

    /// Reads something. Its numbers are checked at once, unless they depend on a parameter of a `game`.
    fn read_ordinary<T>(&mut self, read: impl Fn(&mut Reader, &Context) -> Option<T>) -> Option<(T, Captures)> {
        let mut reader = Reader { captures: Some(Vec::new()), ..Reader::unchecked(self) };
        let result = read(&mut reader, &Context::default())?;
        if reader.captures.as_ref().is_some_and(Vec::is_empty) {
            reader.checks = true;
            read(&mut reader, &Context::default())?;
        }
        Some((result, reader.captures?))
    }

    fn template(&mut self, span: Span, body: Argument, captures: Captures) -> ExprId {
        let (operands, parameters): (Vec<_>, _) = captures.into_iter().unzip();
        let template = Rc::new(Template { span, parameters, body });
        self.program.expressions.push(Expr::Template(template, operands.into()), None)
    }

    /// An argument that is a number, as an expression for the integer game.
    fn number_expression(&mut self, node: GameRef, is_for_ruleset: bool) -> Option<ExprId> {
        let span = self.tree[node].span;
        let has_arithmetic = |tree: &Tree| {
            let mut pending = vec![node];
            std::iter::from_fn(|| pending.pop().inspect(|&next| pending.extend(tree[next].syntax.parts())))
                .any(|next| matches!(tree[next].syntax, GameSyntax::Arithmetic(_)))
        };
        let keeps_zero_stars = is_for_ruleset && !has_arithmetic(self.tree);
        let (number, captures) = self.read_ordinary(|reader, context| {
            reader.keeps_zero_stars = keeps_zero_stars;
            reader.natural(node, None, context)
        })?;
        let expression = match (number, &captures[..]) {
            (Number::Variable(_), &[(parameter, _)]) => parameter,
            (number, []) => {
                let games = self.program.kernel.games();
                let game = games.evaluate_number(&number, &Values::default()).and_then(|it| integer_game(games, it));
                let game = self.within_limits(span, game)?;
                self.program.expressions.push(Expr::Value, Some(game))
            }
            (number, _) => self.template(span, Argument::Number(number), captures),
        };
        self.program.annotate(span, Annotation::Game(expression));
        Some(expression)
    }

    /// An argument of a built-in game.
    pub fn built_in_operand(&mut self, node: GameRef) -> Option<ExprId> {
        if self.is_resolved_as_game(node) { self.expression(node) } else { self.number_expression(node, true) }
    }

    /// An argument of a family or a theorem.
    fn operand(&mut self, node: GameRef, sort: Sort) -> Option<ExprId> {
        if sort == Sort::Number {
            return self.number_expression(node, false);
        }
        let (expression, span) = (self.expression(node)?, self.tree[node].span);
        if let Some(game) = self.program.expressions[expression].value {
            let checked = super::expect_ordinary(self.program.kernel.games(), game);
            checked.map_err(|problem| self.report(problem.at(span))).ok()?;
        }
        Some(expression)
    }

    /// What is given for a parameter of a theorem, in a statement whose games are resolved.
    pub fn closed_value(&mut self, node: GameRef, sort: Sort) -> Option<Value> {
        let operand = self.operand(node, sort)?;
        let game = self.program.expressions[operand].value?;
        match sort {
            Sort::Number => integer_in(self.program.kernel.games(), game).map(Value::Number),
            Sort::Game => Some(Value::Game(game)),
        }
    }

    /// The arguments of a family that is defined at `definition`.
    pub fn family_operands(
        &mut self,
        call: Call,
        family: &NamedFamily,
        definition: Option<Span>,
    ) -> Option<Box<[ExprId]>> {
        let (parameters, given) = (&family.parameters, call.given());
        if parameters.len() != given.len() {
            let (name, parameters, found) = (call.name, parameters.clone(), given.len());
            self.report(SymbolicError::WrongArity { name, parameters, found, definition }.at(call.whole));
            return None;
        }
        every(given.iter().zip(parameters).map(|(&node, parameter)| self.operand(node, parameter.sort))).map(Into::into)
    }

    /// The options that a clause gives, or one expression for them all if they depend on a parameter.
    pub fn clause_options(&mut self, node: GameRef) -> Option<Vec<ExprId>> {
        let span = self.tree[node].span;
        let (clauses, captures) = self.read_ordinary(|reader, context| reader.clauses(&[node], context))?;
        if !captures.is_empty() {
            let braces = Shape::Braces(Rc::new([clauses, Vec::new()]));
            return Some(vec![self.template(span, Argument::Game(braces), captures)]);
        }
        let options = self.listed_options(&clauses[0]);
        let options = self.within_limits(span, options)?.into_iter();
        Some(options.map(|option| self.program.expressions.push(Expr::Value, Some(option))).collect())
    }

    fn listed_options(&self, clause: &Clause) -> Result<Vec<GameId>, GameError> {
        let (games, mut options) = (self.program.kernel.games(), Vec::new());
        games.for_each_way(&clause.qualifiers, &mut Values::default(), &mut |values| {
            games.budget().spend(Resource::Positions, 1)?;
            options.push(games.evaluate(&clause.option, values)?);
            Ok(())
        })?;
        Ok(options)
    }
}
