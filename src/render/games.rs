//! Writes games: from their forms, or as the user spelled them.

use std::borrow::Cow;
use std::fmt::Write;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::text::Full;
use crate::elaborate::{Callee, DefId, Expr, ExprId, Meaning, Program, Spelled};
use crate::game::{Form, GameId, Literal};
use crate::kernel::{Kind, Sequent};
use crate::syntax::tree::Sign;

/// How games are to be written.
#[derive(Default)]
pub struct Notation {
    pub ascii: bool,
    /// Names to write in place of forms.
    pub names: FxHashMap<GameId, Rc<str>>,
    /// Definitions that cannot keep their own names.
    pub renamed: FxHashMap<DefId, Rc<str>>,
    /// For each expression, whether its value is written instead of it.
    by_value: Vec<bool>,
    /// For each expression, whether it needs a spelling that a printed file must not use.
    is_foreign: Vec<bool>,
    pub has_foreign: bool,
    /// Forms to write in place of others that are the same.
    pub respelled: FxHashMap<GameId, GameId>,
}

#[derive(Clone, Copy)]
pub enum Game {
    Form(GameId),
    /// A form, even if it has a name.
    Definition(GameId),
    Written(ExprId),
}

/// What a game must be parenthesized for.
#[derive(Clone, Copy, PartialEq)]
enum Position {
    Free,
    Operand,
    /// After a prefix minus.
    Negated,
    /// After `±`, where `{A, B}` would be read as a list.
    Switched,
}

enum Piece<'a> {
    Text(Cow<'a, str>),
    Game(Game, Position),
}

impl Notation {
    /// An expression that names nothing, and comes to a literal, is written as that literal.
    pub fn new(program: &Program, ascii: bool) -> Notation {
        let mut by_value: Vec<bool> = Vec::new();
        let is_literal =
            |value: Option<GameId>| value.is_some_and(|game| program.kernel.games.as_literal(game).is_some());
        for expression in program.expressions.iter() {
            by_value.push(match &expression.expr {
                Expr::Value => true,
                Expr::Parameter(_) | Expr::Named(_) | Expr::Call(Callee::Family(_), _) => false,
                expr => is_literal(expression.value) && expr.operands().iter().all(|operand| by_value[operand.index()]),
            });
        }
        Notation { ascii, by_value, ..Notation::default() }
    }

    /// The same for a printed file, which writes by value whatever another reader might order differently.
    pub fn portable(program: &Program, ascii: bool) -> Notation {
        let mut notation = Notation::new(program, ascii);
        for (place, expression) in program.expressions.iter().enumerate() {
            let is_foreign = match &expression.expr {
                Expr::Call(Callee::Builtin(builtin, _), _) => !builtin.is_portable(),
                Expr::Call(Callee::Family(family), _) => !notation.can_define(program, *family),
                _ => false,
            };
            let is_foreign =
                is_foreign || expression.expr.operands().iter().any(|operand| notation.is_foreign[operand.index()]);
            notation.is_foreign.push(is_foreign);
            notation.by_value[place] |= is_foreign;
            notation.has_foreign |= is_foreign;
        }
        notation
    }

    /// Whether a game's definition can be written: a family with a foreign spelling has no value to write instead.
    pub fn can_define(&self, program: &Program, game: DefId) -> bool {
        let Meaning::Game { body, .. } = program[game].meaning else { return false };
        !self.is_foreign[body.index()] || program.expressions[body].value.is_some()
    }

    /// The id under which a form is written and named.
    pub fn spelling(&self, game: GameId) -> GameId {
        self.respelled.get(&game).copied().unwrap_or(game)
    }

    /// The value to write for an expression, if it is not to be written as it was.
    pub fn value_for(&self, program: &Program, id: ExprId) -> Option<GameId> {
        program.expressions[id].value.filter(|_| self.by_value[id.index()])
    }

    pub fn name_of<'a>(&'a self, program: &'a Program, definition: DefId) -> &'a Rc<str> {
        self.renamed.get(&definition).unwrap_or(&program[definition].name)
    }
}

#[derive(Clone, Copy)]
pub struct GameWriter<'a> {
    pub program: &'a Program,
    pub notation: &'a Notation,
    /// Those of the family whose body is being written.
    pub parameters: &'a [Rc<str>],
}

impl<'a> GameWriter<'a> {
    pub fn new(program: &'a Program, notation: &'a Notation) -> Self {
        GameWriter { program, notation, parameters: &[] }
    }

    /// Appends to `out`, unless that makes it longer than `most` bytes.
    pub fn write(&self, out: &mut String, game: Game, most: usize) -> Result<(), Full> {
        let mut pieces = vec![Piece::Game(game, Position::Free)];
        while let Some(piece) = pieces.pop() {
            match piece {
                Piece::Text(text) if out.len() + text.len() > most => {
                    out.extend(text.chars().take(most.saturating_sub(out.len())));
                    return Err(Full);
                }
                Piece::Text(text) => out.push_str(&text),
                Piece::Game(game, position) => {
                    let start = pieces.len();
                    let mut builder = Pieces { pieces: &mut pieces, room: most.saturating_sub(out.len()) };
                    self.expand(game, position, &mut builder);
                    pieces[start..].reverse();
                }
            }
        }
        Ok(())
    }

    pub fn sequent(&self, out: &mut String, kind: Kind, games: [Game; 2], most: usize) -> Result<(), Full> {
        self.write(out, games[0], most)?;
        let _ = write!(out, " {} ", arrow(kind));
        self.write(out, games[1], most)
    }

    pub fn forms(&self, out: &mut String, sequent: Sequent, most: usize) -> Result<(), Full> {
        self.sequent(out, sequent.kind, [sequent.source, sequent.target].map(Game::Form), most)
    }

    pub fn spelled(&self, out: &mut String, spelled: Spelled, most: usize) -> Result<(), Full> {
        self.sequent(out, spelled.sequent.kind, spelled.games.map(Game::Written), most)
    }

    fn expand(&self, game: Game, position: Position, out: &mut Pieces<'_, 'a>) {
        match game {
            Game::Form(game) => match self.notation.names.get(&self.notation.spelling(game)) {
                Some(name) => out.text(&**name),
                None => self.form(self.notation.spelling(game), position, out),
            },
            Game::Definition(game) => self.form(game, position, out),
            Game::Written(id) => match self.notation.value_for(self.program, id) {
                Some(value) => self.expand(Game::Form(value), position, out),
                None => self.expression(id, position, out),
            },
        }
    }

    fn plus_minus(&self) -> &'static str {
        if self.notation.ascii { "+-" } else { "±" }
    }

    fn form(&self, game: GameId, position: Position, out: &mut Pieces<'_, 'a>) {
        let games = &self.program.kernel.games;
        let forms = |list: &'a [GameId]| list.iter().copied().map(Game::Form);
        match games.form(game) {
            Form::Literal(literal) => out.text(literal.to_string()),
            Form::Position(position) => out.text(position.to_string()),
            Form::Atom(name) | Form::Generator(name) => out.text(&**name),
            Form::Braces([left, right]) => {
                let number = |side: &[GameId]| match *side {
                    [only] => games.as_literal(only).and_then(Literal::as_number),
                    _ => None,
                };
                match (number(left), number(right)) {
                    (Some(hot), Some(cold)) if hot.is_positive() && cold == -hot => {
                        out.text(format!("{}{hot}", self.plus_minus()));
                    }
                    _ => out.braces(forms(left), forms(right)),
                }
            }
            &Form::Negative(inner) => out.negative(Game::Form(inner), position),
            Form::Sum(parts) => {
                let signed = parts.iter().enumerate().map(|(place, &part)| match *games.form(part) {
                    Form::Negative(inner) if place > 0 && !self.notation.names.contains_key(&part) => {
                        (Sign::Minus, inner)
                    }
                    _ => (Sign::Plus, part),
                });
                out.sum(signed.map(|(sign, part)| (sign, Game::Form(part))), position);
            }
        }
    }

    fn expression(&self, id: ExprId, position: Position, out: &mut Pieces<'_, 'a>) {
        let written = |list: &'a [ExprId]| list.iter().copied().map(Game::Written);
        match &self.program.expressions[id].expr {
            Expr::Value => unreachable!("a literal or a variable is written by value"),
            Expr::Parameter(index) => out.text(&*self.parameters[*index as usize]),
            Expr::Named(definition) => out.text(&**self.notation.name_of(self.program, *definition)),
            Expr::Call(Callee::Family(family), arguments) => {
                out.text(&**self.notation.name_of(self.program, *family));
                out.enclosed("(", written(arguments), ")");
            }
            Expr::Call(Callee::Builtin(builtin, text), arguments) => {
                out.text(&*builtin.name);
                let separator = if arguments.is_empty() { "" } else { ", " };
                let open = text.as_ref().map_or("(".to_owned(), |text| format!("(\"{text}\"{separator}"));
                out.enclosed(open, written(arguments), ")");
            }
            Expr::Braces(split, options) => out.braces(written(&options[..*split]), written(&options[*split..])),
            Expr::Impartial(options) if position == Position::Switched => out.enclosed("({", written(options), "})"),
            Expr::Impartial(options) => out.enclosed("{", written(options), "}"),
            Expr::Negative(operand) => out.negative(Game::Written(*operand), position),
            Expr::Switch(options) if options.len() == 1 => {
                out.prefixed(self.plus_minus(), Game::Written(options[0]), Position::Switched);
            }
            Expr::Switch(options) => out.enclosed(format!("{}(", self.plus_minus()), written(options), ")"),
            Expr::Sum(signs, terms) => out.sum(signs.iter().copied().zip(written(terms)), position),
        }
    }
}

pub fn arrow(kind: Kind) -> &'static str {
    if kind == Kind::Arrow { "->" } else { "~>" }
}

struct Pieces<'p, 'a> {
    pieces: &'p mut Vec<Piece<'a>>,
    /// No more items than this can be written, so no more are prepared.
    room: usize,
}

impl<'a> Pieces<'_, 'a> {
    fn text(&mut self, text: impl Into<Cow<'a, str>>) {
        self.pieces.push(Piece::Text(text.into()));
    }

    fn prefixed(&mut self, prefix: &'a str, game: Game, position: Position) {
        self.text(prefix);
        self.pieces.push(Piece::Game(game, position));
    }

    fn negative(&mut self, game: Game, position: Position) {
        let (open, close) = if position == Position::Negated { ("(-", ")") } else { ("-", "") };
        self.prefixed(open, game, Position::Negated);
        self.text(close);
    }

    fn enclosed(&mut self, open: impl Into<Cow<'a, str>>, games: impl Iterator<Item = Game>, close: &'a str) {
        self.text(open);
        for (place, game) in games.take(self.room.saturating_add(1)).enumerate() {
            self.prefixed(if place == 0 { "" } else { ", " }, game, Position::Free);
        }
        self.text(close);
    }

    fn braces(&mut self, left: impl ExactSizeIterator<Item = Game>, right: impl ExactSizeIterator<Item = Game>) {
        let (bar, gap) = (if left.len() == 0 { "|" } else { " |" }, if right.len() == 0 { "" } else { " " });
        self.enclosed("{", left, bar);
        self.enclosed(gap, right, "}");
    }

    fn sum(&mut self, terms: impl Iterator<Item = (Sign, Game)>, position: Position) {
        let (open, close) = if position == Position::Free { ("", "") } else { ("(", ")") };
        for (place, (sign, term)) in terms.take(self.room.saturating_add(1)).enumerate() {
            let prefix = match sign {
                _ if place == 0 => open,
                Sign::Minus => " - ",
                Sign::Plus | Sign::PlusMinus => " + ",
            };
            self.prefixed(prefix, term, Position::Operand);
        }
        self.text(close);
    }
}
