//! Reads games that may hold variables.

use std::rc::Rc;

use super::errors::SymbolicError;
use super::expansion::{self, tiny};
use super::reader::{Call, Reader, Referent, bare, every};
use super::{Context, integer_game};
use crate::elaborate::errors::{self, ExpressionError, NameError};
use crate::elaborate::literal;
use crate::elaborate::operators::copies;
use crate::environment::{Builtin, DefId, Expr, GameOperator, Maker, Meaning, NamedFamily};
use crate::graph::walk::deeper;
use crate::strategy::variables::in_shape;
use crate::syntax::tree::{ArithmeticSyntax, GameRef, GameSyntax, Sign};
use crate::syntax::{Span, SyntaxErrorKind};
use crate::trusted::arithmetic::Number;
use crate::trusted::budget::Resource;
use crate::trusted::game::{Argument, GameId, Shape, Sort};

fn as_shape(argument: Argument) -> Option<Shape> {
    if let Argument::Game(shape) = argument { Some(shape) } else { None }
}

impl Reader<'_, '_> {
    pub fn shape(&mut self, node: GameRef, context: &Context) -> Option<Shape> {
        let shape = self.written_shape(node, context)?;
        let shape = expansion::folded(self.elaborator.program.kernel.games(), shape);
        self.made(self.elaborator.tree[node].span, shape)
    }

    /// The same, but braces around the whole keep their clauses even if they hold no variable.
    pub fn written_shape(&mut self, node: GameRef, context: &Context) -> Option<Shape> {
        let tree = self.elaborator.tree;
        let node = bare(tree, node);
        let span = tree[node].span;
        self.nested(span, |reader| match &tree[node].syntax {
            GameSyntax::Literal => reader.literal(span, node, false),
            GameSyntax::Translated { .. } => reader.translated(span, node, false, context),
            GameSyntax::Name if reader.elaborator.binders.used.contains_key(&node) => {
                reader.refuse(span, SymbolicError::NotOrdinary { is_loop: true })
            }
            GameSyntax::Name | GameSyntax::Call { .. } => reader.named_shape(Call::at(tree, node)?, context),
            GameSyntax::Braces([left, right]) => {
                let (left, right) = (reader.clauses(left, context), reader.clauses(right, context));
                Some(Shape::Braces(Rc::new([left?, right?])))
            }
            GameSyntax::Impartial(options) => {
                let clauses = reader.clauses(options, context)?;
                Some(Shape::Braces(Rc::new([clauses.clone(), clauses])))
            }
            &GameSyntax::Switch(operand) => reader.switch(operand, context),
            &GameSyntax::Arithmetic(ArithmeticSyntax::If { condition, branches }) => {
                reader.cases(condition, branches, context)
            }
            GameSyntax::Negative(_) | GameSyntax::Sum(_) if reader.is_only_a_number(node, context) == Some(true) => {
                reader.refuse(span, SymbolicError::NotAGame)
            }
            &GameSyntax::Negative(operand) => reader.negative(span, operand, context),
            GameSyntax::Sum(terms) => {
                Some(Shape::sum(&every(terms.iter().map(|&(sign, term)| reader.summand(sign, term, context)))?))
            }
            &GameSyntax::Read { is_plus, game } => {
                let builtin = reader.elaborator.program.builtin(if is_plus { "plus" } else { "minus" })?;
                reader.built_in(span, builtin, &[game], context)
            }
            GameSyntax::Loop { .. } | GameSyntax::Sided(_) => {
                reader.refuse(span, SymbolicError::NotOrdinary { is_loop: true })
            }
            GameSyntax::OrdinalSum(parts) => {
                let parts = every(parts.iter().map(|&part| reader.shape(part, context)))?;
                let (base, branches) = parts.split_first()?;
                let on_top =
                    |sum, branch: &Shape| reader.operation(span, GameOperator::OrdinalSum, vec![sum, branch.clone()]);
                branches.iter().try_fold(base.clone(), on_top)
            }
            GameSyntax::Arithmetic(_) if reader.is_multiple(node, context) => {
                let operands = reader.elaborator.multiple(node)?;
                reader.built_in(span, Builtin::operator(GameOperator::Multiple), &operands, context)
            }
            GameSyntax::Arithmetic(_) if reader.is_only_a_number(node, context).is_some() => {
                reader.refuse(span, SymbolicError::NotAGame)
            }
            GameSyntax::Arithmetic(_) => reader.refuse(span, SymbolicError::ArithmeticOnGames),
            GameSyntax::Clause { .. } => reader.refuse(span, SyntaxErrorKind::MisplacedClause),
            GameSyntax::String => reader.refuse(span, ExpressionError::MisplacedString),
            GameSyntax::List { .. } => reader.refuse(span, SymbolicError::ListVariable),
            GameSyntax::Group(items) => {
                reader.refuse(span, NameError::MisplacedList { sort: errors::Sort::Game, length: items.len() })
            }
        })
    }

    fn is_multiple(&mut self, node: GameRef, context: &Context) -> bool {
        self.elaborator.multiple(node).is_some_and(|[_, unit]| self.is_only_a_number(unit, context) != Some(true))
    }

    /// `None` if this is written as no number, and false if it is a game as well, as `2 + 3` is.
    fn is_only_a_number(&mut self, node: GameRef, context: &Context) -> Option<bool> {
        let tree = self.elaborator.tree;
        let node = bare(tree, node);
        let mut any = |parts: Vec<GameRef>| {
            parts.into_iter().try_fold(false, |any, part| Some(any | deeper(|| self.is_only_a_number(part, context))?))
        };
        match &tree[node].syntax {
            GameSyntax::Literal => {
                literal::starts_with_number(self.elaborator.file.text(tree[node].span)).then_some(false)
            }
            syntax @ (GameSyntax::Negative(_) | GameSyntax::Sum(_)) => any(syntax.parts()),
            GameSyntax::Arithmetic(ArithmeticSyntax::Binary { operands, .. }) => any(operands.to_vec()).map(|_| true),
            GameSyntax::Arithmetic(ArithmeticSyntax::If { branches, .. }) => any(branches.to_vec()),
            GameSyntax::Arithmetic(_) => Some(true),
            _ => match self.look_up(Call::at(tree, node)?, context) {
                Referent::Bound(_, Argument::Number(_)) | Referent::Number(..) | Referent::Extreme(_) => Some(true),
                _ => None,
            },
        }
    }

    pub(super) fn closed_game(&mut self, span: Span, game: GameId) -> Option<Shape> {
        let shape = expansion::ordinary(self.elaborator.program.kernel.games(), game);
        self.made(span, shape)
    }

    /// The game that a shape is, where nothing else will do. `refusal` says why not.
    fn value(&mut self, span: Span, shape: &Shape, refusal: SymbolicError) -> Option<GameId> {
        let game = self.elaborator.program.kernel.games().closed(shape);
        self.made(span, game)?.or_else(|| self.refuse(span, refusal))
    }

    fn literal(&mut self, span: Span, node: GameRef, is_negative: bool) -> Option<Shape> {
        let literal = self.elaborator.literal(node, is_negative)?;
        self.closed_game(span, self.elaborator.program.expressions[literal].value?)
    }

    /// `2Tiny(2)` is a canonical form, so it takes no variable.
    fn translated(&mut self, span: Span, node: GameRef, is_negative: bool, context: &Context) -> Option<Shape> {
        let GameSyntax::Translated { arguments, .. } = &self.elaborator.tree[node].syntax else { return None };
        let operands = every(arguments.iter().map(|&argument| {
            let shape = self.shape(argument, context)?;
            let game = self.value(span, &shape, SymbolicError::BuiltinAtVariable("canonical".to_owned()))?;
            Some(self.elaborator.program.expressions.push(Expr::Value, Some(game)))
        }))?;
        let translated = self.elaborator.translated(node, is_negative, operands.into())?;
        self.closed_game(span, self.elaborator.program.expressions[translated].value?)
    }

    fn negative(&mut self, span: Span, operand: GameRef, context: &Context) -> Option<Shape> {
        let node = &self.elaborator.tree[operand];
        let has_number = || literal::starts_with_number(self.elaborator.file.text(node.span));
        match node.syntax {
            GameSyntax::Literal if has_number() => self.literal(span, operand, true),
            GameSyntax::Translated { .. } if has_number() => self.translated(span, operand, true, context),
            _ => self.summand(Sign::Minus, operand, context),
        }
    }

    fn summand(&mut self, sign: Sign, node: GameRef, context: &Context) -> Option<Shape> {
        let span = self.elaborator.tree[node].span;
        let shape = match sign {
            Sign::Plus => return self.shape(node, context),
            Sign::Oplus => return self.built_in(span, Builtin::misere(), &[node], context),
            Sign::Minus => {
                let operand = self.shape(node, context)?;
                self.elaborator.program.kernel.games().negated(&operand)
            }
            Sign::PlusMinus => {
                let switch = self.switch(node, context)?;
                expansion::folded(self.elaborator.program.kernel.games(), switch)
            }
        };
        self.made(span, shape)
    }

    fn switch(&mut self, operand: GameRef, context: &Context) -> Option<Shape> {
        let node = &self.elaborator.tree[operand];
        let clauses = match &node.syntax {
            GameSyntax::Group(options) | GameSyntax::Impartial(options) => self.clauses(options, context),
            _ => self.clauses(&[operand], context),
        };
        let switch = expansion::switch(self.elaborator.program.kernel.games(), clauses?);
        self.made(node.span, switch)
    }

    fn named_shape(&mut self, call: Call, context: &Context) -> Option<Shape> {
        match (self.look_up(call, context), call.arguments) {
            (Referent::Bound(_, Argument::Game(shape)), None) => Some(shape),
            (Referent::Local(local), None) => as_shape(self.capture(call.whole, local, Sort::Game)?),
            (Referent::Bound(span, Argument::Game(_)), _) => self.wrong_arity(call, 0, Some(span)),
            (Referent::Local(_), _) => self.wrong_arity(call, 0, None),
            (Referent::Bound(..) | Referent::Number(..) | Referent::Extreme(_), _) => {
                self.refuse(call.whole, SymbolicError::NotAGame)
            }
            (Referent::Family(definition, family), _) => self.member(call, &family, definition, context),
            (Referent::Game(id), _) => self.defined_game(call, id, context),
            (Referent::Builtin(builtin), Some(arguments)) => self.built_in(call.whole, builtin, arguments, context),
            (Referent::Builtin(builtin), None) => self.refuse(call.whole, builtin.misused()),
            (Referent::Loop, _) => self.refuse(call.whole, SymbolicError::NotOrdinary { is_loop: true }),
            (Referent::Proof(definition), _) => {
                self.refuse(call.name, NameError::WrongSort { wanted: errors::Sort::Game, definition })
            }
            (Referent::Missing, _) => as_shape(self.missing(call, Sort::Game, context)?),
            (Referent::Broken, _) => None,
        }
    }

    fn wrong_arity(&mut self, call: Call, expected: usize, definition: Option<Span>) -> Option<Shape> {
        let (name, sort, found) = (call.name, errors::Sort::Game, call.given().len());
        self.refuse(call.whole, NameError::WrongArity { name, sort, in_angles: false, expected, found, definition })
    }

    fn member(&mut self, call: Call, family: &NamedFamily, at: Option<Span>, context: &Context) -> Option<Shape> {
        let arguments = self.arguments(call, (&family.parameters, at), context)?;
        let shape = expansion::of_family(self.elaborator.program.kernel.games(), family, arguments);
        let shape = self.made(call.whole, shape)?;
        if self.checks && self.group.is_some_and(|group| group.contains_key(&*self.elaborator.file.name(call.name))) {
            self.uses.push((call.whole, context.clone(), shape.clone()));
        }
        Some(shape)
    }

    fn defined_game(&mut self, call: Call, id: DefId, context: &Context) -> Option<Shape> {
        let definition = &self.elaborator.program[id];
        let (Meaning::Game { parameters, body }, defined_at) = (&definition.meaning, definition.span) else {
            return None;
        };
        let (expected, body) = (parameters.len(), *body);
        if expected != call.given().len() {
            return self.wrong_arity(call, expected, defined_at);
        }
        let arguments = every(call.given().iter().map(|&node| {
            if self.is_only_a_number(node, context) != Some(true) {
                return self.shape(node, context);
            }
            let span = self.elaborator.tree[node].span;
            self.refuse(span, SymbolicError::NumberForGameParameter { name: call.name, definition: defined_at })
        }))?;
        let shape = self.elaborator.program.expand(body, &arguments);
        self.made(call.whole, shape)
    }

    /// At a variable, only a multiple has a meaning: it is a sum.
    fn operation(&mut self, span: Span, operator: GameOperator, operands: Vec<Shape>) -> Option<Shape> {
        let kernel = self.elaborator.program.kernel.clone();
        let refusal = || SymbolicError::BuiltinAtVariable(operator.name().to_owned());
        let is_open =
            operands.len() == operator.arity() && operands.iter().any(|operand| !in_shape(operand).is_empty());
        if is_open && operator == GameOperator::Multiple {
            let count = self.value(span, &operands[0], refusal())?;
            let (count, is_negative) =
                self.made(span, copies(kernel.games(), count))?.or_else(|| self.refuse(span, refusal()))?;
            let unit =
                if is_negative { self.made(span, kernel.games().negated(&operands[1]))? } else { operands[1].clone() };
            self.made(span, kernel.budget().spend(Resource::Steps, (count * unit.summands().len()) as u64))?;
            return Some(Shape::sum(&vec![unit; count]));
        }
        let operands = every(operands.iter().map(|operand| {
            let game = self.value(span, operand, if is_open { refusal() } else { SymbolicError::NotDefinedYet })?;
            Some(self.elaborator.program.expressions.push(Expr::Value, Some(game)))
        }))?;
        let call = self.elaborator.built_in_at(span, Builtin::operator(operator), None, operands.into())?;
        self.closed_game(span, self.elaborator.program.expressions[call].value?)
    }

    fn built_in(&mut self, span: Span, builtin: Rc<Builtin>, nodes: &[GameRef], context: &Context) -> Option<Shape> {
        if let (Maker::Tiny | Maker::Miny, &[node]) = (&builtin.maker, nodes) {
            let operand = self.shape(node, context)?;
            let shape = tiny(self.elaborator.program.kernel.games(), &operand, matches!(builtin.maker, Maker::Miny));
            return self.made(span, shape);
        }
        if let Maker::Operator(operator) = builtin.maker {
            if nodes.iter().any(|&node| self.is_only_a_number(node, context) == Some(true)) {
                return self.refuse(span, SymbolicError::BuiltinAtVariable(builtin.name.clone()));
            }
            let operands = every(nodes.iter().map(|&node| self.shape(node, context)))?;
            return self.operation(span, operator, operands);
        }
        let (string, nodes) = self.elaborator.split_string(nodes);
        let refusal = || SymbolicError::BuiltinAtVariable(builtin.name.clone());
        let operands = every(nodes.iter().map(|&node| {
            let game = if builtin.takes_numbers() {
                let Number::Constant(number) = self.number(node, context)? else { return self.refuse(span, refusal()) };
                let game = integer_game(self.elaborator.program.kernel.games(), number);
                self.made(span, game)?
            } else {
                let shape = self.shape(node, context)?;
                let is_open = !in_shape(&shape).is_empty();
                self.value(span, &shape, if is_open { refusal() } else { SymbolicError::NotDefinedYet })?
            };
            Some(self.elaborator.program.expressions.push(Expr::Value, Some(game)))
        }))?;
        let call = self.elaborator.built_in_at(span, builtin, string, operands.into())?;
        self.closed_game(span, self.elaborator.program.expressions[call].value?)
    }
}
