//! Turns the right side of a rule into a program. Types are not checked here: that is the kernel's job.

use super::pattern::{Binding, Pattern, named_operator};
use super::program::{Behaviour, Game, Instruction, List, Number, Operator, Part, Rule, SimpleCut};
use crate::syntax::rules::tree::{GameShape, Index, Item, RuleSyntax, Script, Shape, ShapeKind, Word};
use crate::syntax::{Span, SyntaxErrorKind};
use crate::trusted::game::Player;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RulesFileError {
    pub span: Span,
    pub kind: RulesFileErrorKind,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum RulesFileErrorKind {
    Syntax(SyntaxErrorKind),
    NamedTwice,
    NotARedex,
    PatternTooDeep,
    BoundTwice,
    Unbound,
    /// The variable is bound, but not as this: "a term", "a list", "an index" or "a game".
    NotA(&'static str),
    UnknownCombinator,
    GameNotCarried,
    NoRange,
    NestedRepetition,
    NotAResult,
}

impl RulesFileErrorKind {
    pub fn at(self, span: Span) -> RulesFileError {
        RulesFileError { span, kind: self }
    }
}

pub fn compile(syntax: &RuleSyntax) -> Result<Rule, RulesFileError> {
    let pattern = Pattern::compile(&syntax.pattern)?;
    let mut compiler = Compiler { pattern: &pattern, program: Vec::new(), repetition: None };
    compiler.term(&syntax.result)?;
    Ok(Rule {
        name: syntax.name.text.clone(),
        span: syntax.name.span.to(syntax.result.span),
        behaviour: Behaviour { operator: pattern.operator, heads: pattern.heads, program: compiler.program },
    })
}

/// A term's source and target, where the rule shows them.
type Ends = [Option<Game>; 2];

/// The `…` being compiled. Its index is the one that the pattern leaves unbound, and runs over what it first indexes.
#[derive(Default)]
struct Repetition {
    index: Option<String>,
    times: Option<Number>,
}

struct Compiler<'a> {
    pattern: &'a Pattern,
    program: Vec<Instruction>,
    repetition: Option<Repetition>,
}

impl Compiler<'_> {
    fn term(&mut self, shape: &Shape) -> Result<Ends, RulesFileError> {
        let (instruction, ends) = match &*shape.kind {
            ShapeKind::Number(one) if one.text == "1" => (Instruction::Identity, [None, None]),
            ShapeKind::Variable(name, index) => self.variable(name, index.as_ref())?,
            ShapeKind::Named(name, games) if name.text == "id" && games.len() == 1 => {
                let game = self.game(&games[0])?;
                (Instruction::Identity, [Some(game.clone()), Some(game)])
            }
            ShapeKind::Named(name, games) => {
                let operator = named_operator(name, games)?;
                let games = games.iter().map(|game| self.game(game)).collect::<Result<_, _>>()?;
                (Instruction::Apply(operator, games), [None, None])
            }
            ShapeKind::Move { sigma, index, body } => {
                let [source, target] = self.term(body)?;
                let (owner, ends) =
                    if *sigma { (Player::Left, [source, None]) } else { (Player::Right, [None, target]) };
                (Instruction::Move(owner, self.number(index)?), ends)
            }
            ShapeKind::Dituple(sides) => self.dituple(sides)?,
            ShapeKind::Cut([first, second]) => {
                let ([source, before], [after, target]) = (self.term(first)?, self.term(second)?);
                let middle = self.shown(before.or(after), Operator::Cut, 0, shape)?;
                (self.cut(middle), [source, target])
            }
            ShapeKind::Sum([first, second]) => {
                let ends = self.term(first)?.into_iter().chain(self.term(second)?).enumerate();
                let games = ends.map(|(slot, end)| self.shown(end, Operator::Sum, slot, shape));
                (Instruction::Apply(Operator::Sum, games.collect::<Result<_, _>>()?), [None, None])
            }
            ShapeKind::Negative(body) => {
                self.term(body)?;
                (Instruction::Apply(Operator::Negative, Vec::new()), [None, None])
            }
            ShapeKind::Number(_) | ShapeKind::Diproduct(_) | ShapeKind::Stated(..) => {
                return Err(RulesFileErrorKind::NotAResult.at(shape.span));
            }
        };
        self.program.push(instruction);
        Ok(ends)
    }

    /// The program is postfix, so if a term's last instruction is a `Part`, that is the whole term.
    fn cut(&mut self, middle: Game) -> Instruction {
        let [.., Instruction::Part(first), Instruction::Part(second)] = &self.program[..] else {
            return Instruction::Apply(Operator::Cut, vec![middle]);
        };
        let halves = [first.clone(), second.clone()];
        self.program.truncate(self.program.len() - 2);
        Instruction::Cut(SimpleCut { halves, middle })
    }

    /// Where its operands do not show a game, a new cut or sum keeps that of the one being rewritten.
    fn shown(
        &self,
        game: Option<Game>,
        operator: Operator,
        slot: usize,
        shape: &Shape,
    ) -> Result<Game, RulesFileError> {
        let kept = (self.pattern.operator == operator).then_some(Game::Carried(slot));
        game.or(kept).ok_or(RulesFileErrorKind::GameNotCarried.at(shape.span))
    }

    fn variable(&mut self, name: &Word, index: Option<&Index>) -> Result<(Instruction, Ends), RulesFileError> {
        let after_move = |mut ends: Ends, end: usize, owner, index: Number| {
            ends[end] = ends[end].take().map(|game| Game::Option(Box::new(game), owner, index));
            ends
        };
        match (self.binding(name)?, index) {
            (Binding::Operand(place), None) => Ok((Instruction::Part(Part::Operand(place)), self.pattern.ends(place))),
            (Binding::Body(place, owner), None) => {
                let end = owner.opponent() as usize;
                Ok((
                    Instruction::Part(Part::Body(place)),
                    after_move(self.pattern.ends(place), end, owner, Number::IndexOf(place)),
                ))
            }
            (Binding::Half(place, half), None) => {
                let mut ends = self.pattern.ends(place);
                ends[1 - half] = Some(Game::OfInnerCut(place));
                Ok((Instruction::Part(Part::Half(place, half)), ends))
            }
            (Binding::List(list), Some(index)) => {
                let index = self.ranging_over(index, Number::Length(list))?;
                let ends = list.operand.map_or([None, None], |place| self.pattern.ends(place));
                Ok((
                    Instruction::Part(Part::Item(list, index.clone())),
                    after_move(ends, list.side as usize, list.side, index),
                ))
            }
            (_, None) => Err(RulesFileErrorKind::NotA("a term").at(name.span)),
            (_, Some(_)) => Err(RulesFileErrorKind::NotA("a list").at(name.span)),
        }
    }

    fn dituple(&mut self, sides: &[Vec<Item>; 2]) -> Result<(Instruction, Ends), RulesFileError> {
        if let [Some(List { operand: Some(place), side: Player::Left }), Some(right)] = sides.each_ref().map(|side| {
            let [item] = &side[..] else { return None };
            self.whole_list(item)
        }) && right == (List { operand: Some(place), side: Player::Right })
        {
            return Ok((Instruction::Part(Part::Operand(place)), self.pattern.ends(place)));
        }
        for side in sides {
            self.program.push(Instruction::BeginSide);
            for item in side {
                self.item(item)?;
            }
        }
        Ok((Instruction::Dituple, [None, None]))
    }

    fn whole_list(&self, item: &Item) -> Option<List> {
        let ShapeKind::Variable(name, None) = &*item.shape.kind else { return None };
        let Ok(Binding::List(list)) = self.binding(name) else { return None };
        Some(list)
    }

    fn item(&mut self, item: &Item) -> Result<(), RulesFileError> {
        let list = self.whole_list(item);
        if list.is_none() && !item.repeated {
            return self.term(&item.shape).map(drop);
        }
        if self.repetition.replace(Repetition::default()).is_some() {
            return Err(RulesFileErrorKind::NestedRepetition.at(item.shape.span));
        }
        let start = self.program.len();
        match list {
            Some(list) => self.program.push(Instruction::Part(Part::Item(list, Number::Repetition))),
            None => {
                self.term(&item.shape)?;
            }
        }
        let times = self.repetition.take().and_then(|repetition| repetition.times).or(list.map(Number::Length));
        let times = times.ok_or(RulesFileErrorKind::NoRange.at(item.shape.span))?;
        self.program.insert(start, Instruction::Repeat { times, end: self.program.len() + 1 });
        self.program.push(Instruction::Next { start });
        Ok(())
    }

    fn game(&mut self, shape: &GameShape) -> Result<Game, RulesFileError> {
        let Binding::Game(game) = self.binding(&shape.name)? else {
            return Err(RulesFileErrorKind::NotA("a game").at(shape.name.span));
        };
        let Some((script, index)) = &shape.option else { return Ok(game) };
        let owner = if matches!(script, Script::Sub) { Player::Left } else { Player::Right };
        let index = self.ranging_over(index, Number::OptionCount(Box::new(game.clone()), owner))?;
        Ok(Game::Option(Box::new(game), owner, index))
    }

    /// An index into something of this `length`, which may settle the range of a `…`.
    fn ranging_over(&mut self, index: &Index, length: Number) -> Result<Number, RulesFileError> {
        let index = self.number(index)?;
        if let (Number::Repetition, Some(repetition)) = (&index, &mut self.repetition) {
            repetition.times.get_or_insert(length);
        }
        Ok(index)
    }

    fn number(&mut self, index: &Index) -> Result<Number, RulesFileError> {
        Ok(match index {
            Index::Number(number) => Number::Constant(*number),
            Index::Plus(parts) => Number::Plus(Box::new([self.number(&parts[0])?, self.number(&parts[1])?])),
            Index::Count(side, game) => Number::OptionCount(Box::new(self.game(game)?), owner(side)?),
            Index::Like(side, games) => {
                Number::OptionLike(Box::new([self.game(&games[0])?, self.game(&games[1])?]), owner(side)?)
            }
            Index::Variable(name) => match (self.binding(name), &mut self.repetition) {
                (Ok(Binding::Index(number)), _) => number,
                (Ok(_), _) => return Err(RulesFileErrorKind::NotA("an index").at(name.span)),
                (Err(unbound), None) => return Err(unbound),
                (Err(unbound), Some(repetition)) => {
                    if *repetition.index.get_or_insert_with(|| name.text.clone()) != name.text {
                        return Err(unbound);
                    }
                    Number::Repetition
                }
            },
        })
    }

    fn binding(&self, name: &Word) -> Result<Binding, RulesFileError> {
        self.pattern.bindings.get(&name.text).cloned().ok_or(RulesFileErrorKind::Unbound.at(name.span))
    }
}

fn owner(side: &Word) -> Result<Player, RulesFileError> {
    match side.text.as_str() {
        "left" => Ok(Player::Left),
        "right" => Ok(Player::Right),
        _ => Err(RulesFileErrorKind::NotA("`left` or `right`").at(side.span)),
    }
}
