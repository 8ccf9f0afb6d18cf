//! Resolves the games of one statement, in a single pass from the leaves up.

use super::builtins::Builtin;
use super::expression::{Callee, Expr, ExprId};
use super::literal;
use super::mistake::{Problem, Sort};
use super::program::{Meaning, Spelled};
use super::statement::{Elaborator, Local};
use crate::game::rulesets::BoardError;
use crate::game::{GameId, Literal};
use crate::kernel::{Kind, Sequent};
use crate::syntax::Span;
use crate::syntax::tree::{GameRef, GameSyntax, SequentSyntax, Sign};

impl Elaborator<'_> {
    pub fn resolve_games(&mut self) {
        for game in self.statement.games.clone().map(GameRef) {
            let resolved = self.resolve(game);
            self.resolved.push(resolved);
        }
    }

    /// A game where one is needed. Strings and lists get their error here, as only their place makes them wrong.
    pub fn expression(&mut self, game: GameRef) -> Option<ExprId> {
        let node = &self.file.tree[game];
        match &node.syntax {
            GameSyntax::String => self.report(Problem::MisplacedString.at(node.span)),
            GameSyntax::Group(items) if items.len() != 1 => {
                self.report(Problem::MisplacedList { sort: Sort::Game, length: items.len() }.at(node.span));
            }
            _ => {}
        }
        self.resolved[(game.0 - self.statement.games.start) as usize]
    }

    /// The value of a game outside any family's body.
    pub fn game(&mut self, game: GameRef) -> Option<GameId> {
        let expression = self.expression(game)?;
        self.program.expressions[expression].value
    }

    pub fn sequent(&mut self, syntax: SequentSyntax) -> Option<Spelled> {
        let (source, target) = (self.expression(syntax.source), self.expression(syntax.target));
        let games = [source?, target?];
        let [source, target] = games.map(|game| self.program.expressions[game].value);
        let kind = if syntax.cross { Kind::Cross } else { Kind::Arrow };
        Some(Spelled { sequent: Sequent { kind, source: source?, target: target? }, games })
    }

    fn expressions(&mut self, games: impl IntoIterator<Item = GameRef>) -> Option<Box<[ExprId]>> {
        let all: Vec<Option<ExprId>> = games.into_iter().map(|game| self.expression(game)).collect();
        all.into_iter().collect()
    }

    fn resolve(&mut self, game: GameRef) -> Option<ExprId> {
        let tree = &self.file.tree;
        let span = tree[game].span;
        let expr = match &tree[game].syntax {
            GameSyntax::String => return None,
            GameSyntax::Group(items) => return if let [only] = **items { self.expression(only) } else { None },
            GameSyntax::Literal => return self.literal(span, literal::read(self.file.text(span))),
            GameSyntax::Name => return self.named_game(span, span, None),
            GameSyntax::Call { name, arguments } => return self.named_game(span, *name, Some(arguments)),
            GameSyntax::Braces([left, right]) => {
                Expr::Braces(left.len(), self.expressions(left.iter().chain(right).copied())?)
            }
            GameSyntax::Impartial(options) => Expr::Impartial(self.expressions(options.iter().copied())?),
            &GameSyntax::Negative(operand) => {
                let (negated, text) = (self.expression(operand)?, self.file.text(tree[operand].span));
                if matches!(tree[operand].syntax, GameSyntax::Literal) && literal::starts_with_number(text) {
                    let signed = literal::read(text).map(|literal| Literal { number: -literal.number, ..literal });
                    return self.literal(span, signed);
                }
                Expr::Negative(negated)
            }
            &GameSyntax::Switch(operand) => return self.switch(operand),
            GameSyntax::Sum(terms) => {
                let operands = terms.iter().map(|&(sign, term)| match sign {
                    Sign::PlusMinus => self.switch(term),
                    Sign::Plus | Sign::Minus => self.expression(term),
                });
                let operands = operands.collect::<Vec<_>>().into_iter().collect::<Option<_>>()?;
                Expr::Sum(terms.iter().map(|&(sign, _)| sign).collect(), operands)
            }
        };
        self.build(span, expr)
    }

    fn literal(&mut self, span: Span, literal: Result<Literal, Problem>) -> Option<ExprId> {
        let value = literal.and_then(|literal| Ok(self.program.kernel.games.literal(literal)?));
        let value = value.map_err(|problem| self.report(problem.at(span))).ok()?;
        Some(self.program.expressions.push(Expr::Value, Some(value)))
    }

    fn switch(&mut self, operand: GameRef) -> Option<ExprId> {
        let node = &self.file.tree[operand];
        let options = match &node.syntax {
            GameSyntax::Group(options) | GameSyntax::Impartial(options) => self.expressions(options.iter().copied()),
            _ => self.expressions([operand]),
        };
        self.build(node.span, Expr::Switch(options?))
    }

    fn named_game(&mut self, whole: Span, span: Span, arguments: Option<&[GameRef]>) -> Option<ExprId> {
        let name = self.file.name(span);
        let arity = |expected, definition| {
            let found = arguments.map_or(0, <[_]>::len);
            Problem::WrongArity { name: span, sort: Sort::Game, in_angles: false, expected, found, definition }
                .at(whole)
        };
        // A parameter takes no arguments, so with them the name can only be the built-in one.
        let is_built_in = arguments.is_some() && Builtin::named(&name).is_some();
        if let Some(&(bound_at, Local::Game(local))) = self.locals.get(&*name).filter(|_| !is_built_in) {
            if arguments.is_some() {
                self.report(arity(0, Some(bound_at)));
            }
            return Some(local).filter(|_| arguments.is_none());
        }
        let definition = self.definition(&name).map(|id| (id, &self.program[id]));
        match (definition.map(|(id, definition)| (id, definition.span, &definition.meaning)), Builtin::named(&name)) {
            (Some((id, _, Meaning::Unknown)), _) => self.depend_on(id),
            (Some((id, defined_at, Meaning::Game { parameters, .. })), _) => {
                let (expected, arguments) = (parameters.len(), arguments.unwrap_or_default());
                self.depend_on(id);
                if expected == arguments.len() {
                    let operands = self.expressions(arguments.iter().copied())?;
                    let expr = if expected == 0 { Expr::Named(id) } else { Expr::Call(Callee::Family(id), operands) };
                    return self.build(whole, expr);
                }
                self.report(arity(expected, Some(defined_at)));
            }
            (_, Some(builtin)) => match arguments {
                Some(arguments) => return self.built_in(whole, builtin, arguments),
                None => self.report(Problem::BadArguments { usage: builtin.usage() }.at(whole)),
            },
            (_, None) => self.unknown(span, Sort::Game),
        }
        None
    }

    fn built_in(&mut self, whole: Span, builtin: Builtin, arguments: &[GameRef]) -> Option<ExprId> {
        let first = arguments.first().map(|&first| &self.file.tree[first]);
        let string = first.filter(|first| matches!(first.syntax, GameSyntax::String)).map(|first| first.span);
        let operands = self.expressions(arguments[usize::from(string.is_some())..].iter().copied())?;
        let expr = Expr::Call(Callee::Builtin(builtin, string.map(|span| self.file.string(span).into())), operands);
        self.try_build(expr)
            .map_err(|problem| {
                let span = match (&problem, string) {
                    (&Problem::Board(BoardError::UnknownCell { cell, offset, .. }), Some(string)) => {
                        string.slice(offset + 1..offset + 1 + cell.len_utf8())
                    }
                    (Problem::Board(_), Some(string)) => string,
                    _ => whole,
                };
                self.report(problem.at(span));
            })
            .ok()
    }

    fn build(&mut self, span: Span, expr: Expr) -> Option<ExprId> {
        self.try_build(expr).map_err(|problem| self.report(problem.at(span))).ok()
    }

    /// Adds an expression, with its value unless a parameter is beneath it.
    fn try_build(&mut self, expr: Expr) -> Result<ExprId, Problem> {
        let values: Option<Vec<GameId>> =
            expr.operands().iter().map(|&operand| self.program.expressions[operand].value).collect();
        let value = values.map(|values| self.program.apply(&expr, &values)).transpose()?;
        Ok(self.program.expressions.push(expr, value))
    }
}
