//! Resolves the games of one statement, in a single pass from the leaves up.

use std::rc::Rc;

use super::errors::{ExpressionError, NameError, RecursionError, Sort};
use super::literal;
use super::statement::{Elaborator, Local};
use super::symbolic::Call;
use super::symbolic::errors::SymbolicError;
use crate::diagnostics::{Explain, Problem};
use crate::environment::{Annotation, Builtin, Callee, Expr, ExprId, GameOperator, Meaning, constant};
use crate::rulesets::BoardError;
use crate::syntax::tree::{GameRef, GameSyntax, Sign};
use crate::syntax::{Span, SyntaxErrorKind};
use crate::trusted::game::{GameId, Literal, Player};

impl Elaborator<'_> {
    pub fn resolve_games(&mut self) {
        let binders = self.find_binders();
        let Some(binders) = self.within_limits(self.extent.span, binders) else {
            // Without its binders, a loop's variable would seem to be an unknown name.
            self.resolved.extend(self.extent.games.clone().map(|_| None));
            return;
        };
        self.binders = binders;
        for game in self.extent.games.clone().map(GameRef) {
            let resolved = if self.is_resolved_as_game(game) { self.resolve(game) } else { None };
            if let Some(resolved) = resolved {
                self.program.annotate(self.tree[game].span, Annotation::Game(resolved));
            }
            self.resolved.push(resolved);
        }
    }

    /// A game where one is needed. Strings and lists get their error here, as only their place makes them wrong.
    pub fn expression(&mut self, mut game: GameRef) -> Option<ExprId> {
        while let GameSyntax::Group(items) = &self.tree[game].syntax
            && let [only] = **items
        {
            game = only;
        }
        let node = &self.tree[game];
        let problem: Problem = match &node.syntax {
            GameSyntax::String => ExpressionError::MisplacedString.into(),
            GameSyntax::Arithmetic(_) if self.multiple(game).is_none() => SyntaxErrorKind::MisplacedArithmetic.into(),
            GameSyntax::Clause { .. } => SyntaxErrorKind::MisplacedClause.into(),
            GameSyntax::Group(items) => NameError::MisplacedList { sort: Sort::Game, length: items.len() }.into(),
            &GameSyntax::List { in_hand } => match (self.elements(node.span)?, in_hand) {
                (elements, Some(element)) => return Some(elements[element as usize]),
                (_, None) => ExpressionError::NotInHand.into(),
            },
            _ => return self.resolved[(game.0 - self.extent.games.start) as usize],
        };
        self.report(problem.at(node.span));
        None
    }

    fn elements(&mut self, list: Span) -> Option<Vec<ExprId>> {
        let Some(&(_, Local::List(first, length))) = self.locals.get(&*self.file.name(list)) else {
            self.unknown(list, Sort::Game);
            return None;
        };
        Some((0..length).map(|element| first.plus(element)).collect())
    }

    /// Games where options are listed, so that a list variable stands for all its elements.
    fn options(&mut self, games: &[GameRef]) -> Option<Vec<ExprId>> {
        let (mut options, mut is_whole) = (Vec::with_capacity(games.len()), true);
        for &game in games {
            is_whole &= match self.tree[game].syntax {
                GameSyntax::List { .. } => {
                    self.elements(self.tree[game].span).map(|elements| options.extend(elements)).is_some()
                }
                GameSyntax::Clause { .. } => self.clause_options(game).map(|given| options.extend(given)).is_some(),
                _ => self.expression(game).map(|option| options.push(option)).is_some(),
            };
        }
        is_whole.then_some(options)
    }

    /// What is given for a lemma's list variable: `(A, B)`, `()` or another list.
    pub fn list_argument(&mut self, game: GameRef) -> Option<Vec<GameId>> {
        let options = match &self.tree[game].syntax {
            GameSyntax::Group(items) => self.options(items),
            _ => self.options(&[game]),
        };
        options?.into_iter().map(|option| self.program.expressions[option].value).collect()
    }

    /// The value of a game outside any family's body.
    pub fn game(&mut self, game: GameRef) -> Option<GameId> {
        let expression = self.expression(game)?;
        self.program.expressions[expression].value
    }

    fn expressions(&mut self, games: impl IntoIterator<Item = GameRef>) -> Option<Box<[ExprId]>> {
        let all: Vec<Option<ExprId>> = games.into_iter().map(|game| self.expression(game)).collect();
        all.into_iter().collect()
    }

    fn resolve(&mut self, game: GameRef) -> Option<ExprId> {
        let tree = self.tree;
        let span = tree[game].span;
        let expr = match &tree[game].syntax {
            GameSyntax::String | GameSyntax::Group(_) | GameSyntax::List { .. } => return None,
            GameSyntax::Clause { .. } => return None,
            GameSyntax::Arithmetic(_) => {
                let operands = self.expressions(self.multiple(game)?)?;
                Expr::Call(Callee::Builtin(Builtin::sign(GameOperator::Multiple), None), operands)
            }
            GameSyntax::OrdinalSum(parts) => {
                let (parts, builtin) =
                    (self.expressions(parts.iter().copied())?, Builtin::sign(GameOperator::OrdinalSum));
                let (&base, branches) = parts.split_first()?;
                let on_top = |sum, &branch| self.built_in_at(span, builtin.clone(), None, [sum, branch].into());
                return branches.iter().try_fold(base, on_top);
            }
            GameSyntax::Literal | GameSyntax::Translated { .. } => return self.literal(game, false),
            GameSyntax::Name => match (self.binders.used.get(&game), self.binders.families.get(&game)) {
                (Some(&variable), _) => return Some(variable),
                (_, Some(&variable)) => return self.family_at(span, variable),
                _ => return self.named_game(span, span, None),
            },
            &GameSyntax::Loop { is_nu, body, .. } => {
                let label = is_nu.map(|is_nu| if is_nu { Player::Left } else { Player::Right });
                Expr::Loop(label, *self.binders.own.get(&game)?, self.expression(body)?)
            }
            &GameSyntax::Read { is_plus, game } => {
                return self.built_in(span, self.program.builtin(if is_plus { "plus" } else { "minus" })?, &[game]);
            }
            GameSyntax::Sided(_) if !self.program.options.values_only => {
                self.report(ExpressionError::MisplacedSides.at(span));
                return None;
            }
            GameSyntax::Sided(sides) => Expr::Sided((*self.expressions(*sides)?).try_into().ok()?),
            GameSyntax::Call { name, arguments } => return self.named_game(span, *name, Some(arguments)),
            GameSyntax::Braces([left, right]) => {
                let (left, right) = (self.options(left), self.options(right));
                let (left, right) = (left?, right?);
                Expr::Braces(left.len(), [left, right].concat().into())
            }
            GameSyntax::Impartial(options) => Expr::Impartial(self.options(options)?.into()),
            &GameSyntax::Negative(operand) => {
                let negated = self.expression(operand)?;
                let is_literal = matches!(tree[operand].syntax, GameSyntax::Literal | GameSyntax::Translated { .. });
                if is_literal && literal::starts_with_number(self.file.text(tree[operand].span)) {
                    return self.literal(operand, true);
                }
                Expr::Negative(negated)
            }
            &GameSyntax::Switch(operand) => return self.switch(operand),
            GameSyntax::Sum(terms) => {
                let operands = terms.iter().map(|&(sign, term)| match sign {
                    Sign::PlusMinus => self.switch(term),
                    Sign::Oplus => {
                        let operand = self.expression(term)?;
                        self.build(
                            tree[term].span,
                            Expr::Call(Callee::Builtin(Builtin::misere(), None), [operand].into()),
                        )
                    }
                    Sign::Plus | Sign::Minus => self.expression(term),
                });
                let operands = operands.collect::<Vec<_>>().into_iter().collect::<Option<_>>()?;
                Expr::Sum(terms.iter().map(|&(sign, _)| sign).collect(), operands)
            }
        };
        let is_loop = matches!(expr, Expr::Loop(..));
        let built = self.build(span, expr)?;
        match self.binders.own.get(&game).filter(|_| !is_loop) {
            Some(&pass) => self.build(span, Expr::Loop(None, pass, built)),
            None => Some(built),
        }
    }

    pub fn multiple(&self, node: GameRef) -> Option<[GameRef; 2]> {
        crate::syntax::multiple(self.tree, node, |span| self.file.text(span))
    }

    /// The `F` of `fold<F>`, called at a loop's variable.
    fn family_at(&mut self, span: Span, variable: ExprId) -> Option<ExprId> {
        let Some(id) = self.definition(&self.file.name(span)) else { return self.named_game(span, span, None) };
        self.depend_on(id);
        match &self.program[id].meaning {
            Meaning::Unknown => None,
            Meaning::Game { parameters, .. } if parameters.len() == 1 => {
                self.build(span, Expr::Call(Callee::Family(id), [variable].into()))
            }
            _ => {
                self.report(RecursionError::NotAFunctor.at(span));
                None
            }
        }
    }

    /// A literal or a `2Tiny(2)`, perhaps with a minus that belongs to its number.
    pub fn literal(&mut self, game: GameRef, is_negative: bool) -> Option<ExprId> {
        let node = &self.tree[game];
        match &node.syntax {
            GameSyntax::Translated { arguments, .. } => {
                let operands = self.expressions(arguments.iter().copied())?;
                self.translated(game, is_negative, operands)
            }
            _ => self.literal_in(node.span, self.file.text(node.span), is_negative),
        }
    }

    fn literal_in(&mut self, span: Span, text: &str, is_negative: bool) -> Option<ExprId> {
        let value = literal::read(text).and_then(|(literal, rest)| {
            let literal = if is_negative { Literal { number: -literal.number, ..literal } } else { literal };
            self.program.literal(literal, rest)
        });
        let value = value.map_err(|problem| self.report(problem.at(span))).ok()?;
        let literal = self.program.expressions.push(Expr::Value, Some(value));
        if !is_negative && text.contains([']', '>', '⟩']) {
            self.program.env.words.insert(literal, span);
        }
        Some(literal)
    }

    /// `2Tiny(2)`, given what is in its parentheses.
    pub fn translated(&mut self, game: GameRef, is_negative: bool, operands: Box<[ExprId]>) -> Option<ExprId> {
        let node = &self.tree[game];
        let GameSyntax::Translated { head, .. } = node.syntax else { return None };
        let (number, name) = self.file.text(head).split_at(head.range().len() - "Tiny".len());
        let number = self.literal_in(node.span, number, is_negative)?;
        let tiny = self.built_in_at(node.span, self.program.builtin(name)?, None, operands)?;
        let sum = self.build(node.span, Expr::Sum([Sign::Plus; 2].into(), [number, tiny].into()))?;
        self.build(node.span, Expr::Call(Callee::Builtin(Builtin::normal_value(), None), [sum].into()))
    }

    fn switch(&mut self, operand: GameRef) -> Option<ExprId> {
        let node = &self.tree[operand];
        let options = match &node.syntax {
            GameSyntax::Group(options) | GameSyntax::Impartial(options) => self.options(options),
            _ => self.options(&[operand]),
        };
        self.build(node.span, Expr::Switch(options?.into()))
    }

    fn named_game(&mut self, whole: Span, span: Span, arguments: Option<&[GameRef]>) -> Option<ExprId> {
        let name = self.file.name(span);
        let arity = |expected, definition| {
            let found = arguments.map_or(0, <[_]>::len);
            NameError::WrongArity { name: span, sort: Sort::Game, in_angles: false, expected, found, definition }
                .at(whole)
        };
        // A parameter takes no arguments, so with them the name can only be the built-in one.
        let is_built_in = arguments.is_some() && self.program.builtin(&name).is_some();
        if let Some(&(bound_at, Local::Game(local))) = self.locals.get(&*name).filter(|_| !is_built_in) {
            if arguments.is_some() {
                self.report(arity(0, Some(bound_at)));
            }
            return Some(local).filter(|_| arguments.is_none());
        }
        let definition = self.definition(&name).map(|id| (id, &self.program[id]));
        match (
            definition.map(|(id, definition)| (id, definition.span, &definition.meaning)),
            self.program.builtin(&name),
        ) {
            (Some((id, _, Meaning::Unknown)), _) => self.depend_on(id),
            (Some((id, defined_at, Meaning::Game { parameters, .. })), _) => {
                let (expected, arguments) = (parameters.len(), arguments.unwrap_or_default());
                self.depend_on(id);
                if expected == arguments.len() {
                    let operands = self.expressions(arguments.iter().copied())?;
                    let expr = if expected == 0 { Expr::Named(id) } else { Expr::Call(Callee::Family(id), operands) };
                    return self.build(whole, expr);
                }
                self.report(arity(expected, defined_at));
            }
            (Some((id, defined_at, Meaning::Family(family))), _) => {
                let family = family.clone();
                self.depend_on(id);
                let operands = self.family_operands(Call { whole, name: span, arguments }, &family, defined_at)?;
                let expr = if operands.is_empty() { Expr::Named(id) } else { Expr::Call(Callee::Family(id), operands) };
                return self.build(whole, expr);
            }
            (Some((_, _, Meaning::Number(_))), _) => self.report(SymbolicError::NotAGame.at(whole)),
            (_, Some(builtin)) => match arguments {
                Some(arguments) => return self.built_in(whole, builtin, arguments),
                None => self.report(builtin.misused().at(whole)),
            },
            (_, None) => {
                let constant = constant(self.program.kernel.games(), &name);
                match self.within_limits(span, constant)? {
                    Some(game) if arguments.is_none() => {
                        let word = self.program.expressions.push(Expr::Value, Some(game));
                        self.program.env.words.insert(word, span);
                        return Some(word);
                    }
                    Some(_) => self.report(arity(0, None)),
                    None => self.unknown(span, Sort::Game),
                }
            }
        }
        None
    }

    fn built_in(&mut self, whole: Span, builtin: Rc<Builtin>, arguments: &[GameRef]) -> Option<ExprId> {
        let (string, arguments) = self.split_string(arguments);
        let operands: Vec<Option<ExprId>> = arguments.iter().map(|&argument| self.built_in_operand(argument)).collect();
        self.built_in_at(whole, builtin, string, operands.into_iter().collect::<Option<_>>()?)
    }

    /// The first argument of a built-in game if that is a string, and the rest.
    pub fn split_string<'n>(&self, arguments: &'n [GameRef]) -> (Option<Span>, &'n [GameRef]) {
        match *arguments {
            [first, ref rest @ ..] if matches!(self.tree[first].syntax, GameSyntax::String) => {
                (Some(self.tree[first].span), rest)
            }
            _ => (None, arguments),
        }
    }

    pub fn built_in_at(
        &mut self,
        whole: Span,
        builtin: Rc<Builtin>,
        string: Option<Span>,
        operands: Box<[ExprId]>,
    ) -> Option<ExprId> {
        let expr = Expr::Call(Callee::Builtin(builtin, string.map(|span| self.file.string(span).into())), operands);
        self.try_build(expr)
            .map_err(|problem| {
                let span = match (problem.get(), string) {
                    (Some(&BoardError::UnknownCell { cell, offset, .. }), Some(string)) => {
                        string.slice(offset + 1..offset + 1 + cell.len_utf8())
                    }
                    (Some(_), Some(string)) => string,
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
