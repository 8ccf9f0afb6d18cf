//! Takes a game that depends on a number apart into its summands.

use super::errors::{Obstacle, TableError};
use super::series::{Section, Series};
use crate::diagnostics::Problem;
use crate::elaborate::Program;
use crate::environment::{Builtin, Callee, Expr, ExprId, Maker, Meaning};
use crate::graph::walk::deeper;
use crate::print::symbolic::Symbolic;
use crate::rulesets::{Domineering, Octal};
use crate::strategy::variables;
use crate::syntax::tree::Sign;
use crate::trusted::arithmetic::Number;
use crate::trusted::budget::Resource;
use crate::trusted::game::{Argument, FamilyId, GameError, GameId, Games, Literal, Player, Shape, Sort, Values};
use crate::trusted::induction::Substitution;

/// A game with more summands than this is not taken apart.
const MOST_PIECES: usize = 64;

pub enum Piece {
    Member {
        series: Series,
        argument: Number,
        is_negated: bool,
    },
    /// It is not 0, unless it is the only summand.
    Constant(GameId),
}

/// The pieces of an option of some member of `parent`.
pub fn of_option(program: &Program, shape: &Shape, parent: &Section) -> Result<Vec<Piece>, Problem> {
    let mut splitter = Splitter { program, games: program.kernel.games(), parent: Some(parent), pieces: Vec::new() };
    if splitter.shape(shape)? {
        return Ok(splitter.finish());
    }
    Err(TableError::Unprovable(Obstacle::Summand(Symbolic::new(splitter.games, false).shape(shape))).into())
}

/// The pieces of an expression with these numbers for its parameters, if every summand is one.
pub fn of_expression(program: &Program, game: ExprId, parameters: &[Number]) -> Result<Option<Vec<Piece>>, GameError> {
    let mut splitter = Splitter { program, games: program.kernel.games(), parent: None, pieces: Vec::new() };
    Ok(splitter.expression(game, parameters, false)?.then(|| splitter.finish()))
}

/// Each method adds some pieces, and says whether all that it was given is pieces.
struct Splitter<'a> {
    program: &'a Program,
    games: &'a Games,
    parent: Option<&'a Section>,
    pieces: Vec<Piece>,
}

impl Splitter<'_> {
    fn finish(self) -> Vec<Piece> {
        if self.pieces.is_empty() { vec![Piece::Constant(GameId::ZERO)] } else { self.pieces }
    }

    fn add(&mut self, piece: Piece) -> bool {
        if !matches!(piece, Piece::Constant(GameId::ZERO)) {
            self.pieces.push(piece);
        }
        self.pieces.len() <= MOST_PIECES
    }

    fn shape(&mut self, shape: &Shape) -> Result<bool, GameError> {
        for summand in shape.summands() {
            // A game without variables may still be a sum, or a member of a family.
            let opened = if let &Shape::Closed(game) = summand { &self.games.shape_of(game, &[])? } else { summand };
            for part in opened.summands() {
                let (unsigned, is_negated) =
                    if let Shape::Negative(inner) = part { (&**inner, true) } else { (part, false) };
                let piece = if let Shape::Call(family, arguments) = unsigned
                    && let Some((section, argument)) = self.section(*family, arguments)?
                {
                    Piece::Member { series: Series::Family(section), argument, is_negated }
                } else if variables::in_shape(part).is_empty() {
                    Piece::Constant(self.games.evaluate(part, &mut Values::default())?)
                } else {
                    return Ok(false);
                };
                if !self.add(piece) {
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }

    /// The section that a member of a family is in, and its argument there.
    fn section(&self, family: FamilyId, arguments: &[Argument]) -> Result<Option<(Section, Number)>, GameError> {
        let mut numbers = Vec::new();
        for argument in arguments {
            let Argument::Number(number) = argument else { return Ok(None) };
            numbers.push(number);
        }
        let varying = numbers.iter().position(|number| !variables::in_number(number).is_empty());
        let as_in_parent = self.parent.filter(|parent| parent.family == family).map(|parent| parent.fixed[0].len());
        let Some(place) = varying.or(as_in_parent).or((numbers.len() == 1).then_some(0)) else { return Ok(None) };
        let mut fixed = [Vec::new(), Vec::new()];
        for (other, number) in numbers.iter().enumerate().filter(|&(other, _)| other != place) {
            let is_fixed = variables::in_number(number).is_empty();
            let Some(value) = number.value(&[], self.games.budget())?.filter(|&value| is_fixed && value >= 0) else {
                return Ok(None);
            };
            fixed[usize::from(other > place)].push(value);
        }
        Ok(Some((Section { family, fixed }, numbers[place].clone())))
    }

    fn signed_shape(&mut self, shape: &Shape, is_negated: bool) -> Result<bool, GameError> {
        if is_negated { self.shape(&self.games.negated(shape)?) } else { self.shape(shape) }
    }

    fn expression(&mut self, game: ExprId, parameters: &[Number], is_negated: bool) -> Result<bool, GameError> {
        self.games.budget().spend(Resource::Steps, 1)?;
        let expression = &self.program.expressions[game];
        deeper(|| match (&expression.expr, expression.value) {
            (Expr::Sum(signs, terms), _) => {
                for (&sign, &term) in signs.iter().zip(terms) {
                    if !self.expression(term, parameters, is_negated != (sign == Sign::Minus))? {
                        return Ok(false);
                    }
                }
                Ok(true)
            }
            (&Expr::Negative(inner), _) => self.expression(inner, parameters, !is_negated),
            (Expr::Call(callee, operands), value) if value.is_none() || matches!(callee, Callee::Builtin(..)) => {
                let is_split = match self.numbers(operands, parameters)? {
                    Some(numbers) => self.call(callee, numbers, is_negated)?,
                    None => false,
                };
                match value {
                    Some(value) if !is_split => self.signed_shape(&Shape::Closed(value), is_negated),
                    _ => Ok(is_split),
                }
            }
            (_, Some(value)) => self.signed_shape(&Shape::Closed(value), is_negated),
            (_, None) => Ok(false),
        })
    }

    fn call(&mut self, callee: &Callee, numbers: Vec<Number>, is_negated: bool) -> Result<bool, GameError> {
        match callee {
            Callee::Builtin(builtin, text) => {
                let Some((series, arguments)) = ruleset(builtin, text.as_deref(), numbers) else { return Ok(false) };
                let member = |argument| Piece::Member { series: series.clone(), argument, is_negated };
                Ok(arguments.into_iter().all(|argument| self.add(member(argument))))
            }
            &Callee::Family(definition) => match &self.program[definition].meaning {
                &Meaning::Game { body, .. } => self.expression(body, &numbers, is_negated),
                Meaning::Family(family) if family.parameters.iter().all(|parameter| parameter.sort == Sort::Number) => {
                    let arguments: Vec<Argument> = numbers.into_iter().map(Argument::Number).collect();
                    let shape = Substitution::of(self.games, &family.parameters, &arguments)?.shape(&family.shape)?;
                    self.signed_shape(&shape, is_negated)
                }
                _ => Ok(false),
            },
        }
    }

    /// The operands as numbers, if that is what they all are.
    fn numbers(&self, operands: &[ExprId], parameters: &[Number]) -> Result<Option<Vec<Number>>, GameError> {
        operands.iter().map(|&operand| deeper(|| self.number(operand, parameters))).collect()
    }

    fn number(&self, operand: ExprId, parameters: &[Number]) -> Result<Option<Number>, GameError> {
        let expression = &self.program.expressions[operand];
        match (&expression.expr, expression.value) {
            (_, Some(value)) => {
                let integer = self.games.as_literal(value).and_then(Literal::as_number).and_then(|it| it.as_integer());
                Ok(integer.map(Number::Constant))
            }
            (&Expr::Parameter(index), _) => Ok(parameters.get(index as usize).cloned()),
            (Expr::Template(template, operands), _) => {
                let (Argument::Number(body), Some(numbers)) = (&template.body, self.numbers(operands, parameters)?)
                else {
                    return Ok(None);
                };
                let arguments: Vec<Argument> = numbers.into_iter().map(Argument::Number).collect();
                Substitution::of(self.games, &template.parameters, &arguments)?.number(body).map(Some)
            }
            _ => Ok(None),
        }
    }
}

/// The series that a built-in name makes its position of, with the argument of each summand.
fn ruleset(builtin: &Builtin, text: Option<&str>, numbers: Vec<Number>) -> Option<(Series, Vec<Number>)> {
    let constructor = match &builtin.maker {
        Maker::Nim if text.is_none() => return Some((Series::Nim, numbers)),
        Maker::Position(constructor) => constructor,
        _ => return None,
    };
    let sample = (constructor.read)(text, &vec![1; numbers.len()])?.ok()?;
    match &numbers[..] {
        [Number::Constant(1), cells] if sample.of_ruleset::<Domineering>().is_some() => {
            Some((Series::Line(Player::Right), vec![cells.clone()]))
        }
        [cells, Number::Constant(1)] if sample.of_ruleset::<Domineering>().is_some() => {
            Some((Series::Line(Player::Left), vec![cells.clone()]))
        }
        _ => Some((Series::Octal(sample.of_ruleset::<Octal>()?.code.clone()), numbers)),
    }
}
