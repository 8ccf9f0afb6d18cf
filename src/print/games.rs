//! Writes games: from their forms, or as the user spelled them.

use std::borrow::Cow;
use std::fmt::Write;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::loops::{self, Scope};
use super::notation::Notation;
use crate::environment::{Callee, Environment, Expr, ExprId, Spelled};
use crate::syntax::tree::Sign;
use crate::text::Full;
use crate::trusted::budget::Resource;
use crate::trusted::game::{
    Dyadic, FamilyId, Form, GameError, GameId, Games, Literal, Mark, Player, System, Target, Value,
};
use crate::trusted::kernel::{Kind, Sequent};

#[derive(Clone, Copy)]
pub enum Game {
    Form(GameId),
    /// A form, even if it has a name.
    Definition(GameId),
    Written(ExprId),
}

/// The expression to write for each of some forms.
pub type Spellings = FxHashMap<GameId, ExprId>;

/// What surrounds a game, which decides whether it needs parentheses.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Context {
    Free,
    Operand,
    /// After a prefix minus.
    Negated,
    /// After `±`, where `{A, B}` would be read as a list.
    Switched,
}

enum Piece<'a> {
    Text(Cow<'a, str>),
    Game(Game, Context),
    /// A node of a loop, inside some of its binders.
    Node(&'a Rc<System>, u32, Scope),
}

#[derive(Clone, Copy)]
pub struct GameWriter<'a> {
    pub env: &'a Environment,
    pub notation: &'a Notation,
    /// Those of the family whose body is being written.
    pub parameters: &'a [Rc<str>],
    /// With these, a game is echoed as the user spelled it, even where it is the same form as a literal.
    pub spellings: Option<&'a Spellings>,
}

impl<'a> GameWriter<'a> {
    pub fn new(env: &'a Environment, notation: &'a Notation) -> Self {
        GameWriter { env, notation, parameters: &[], spellings: None }
    }

    /// Appends to `out`, unless that makes it longer than `most` bytes.
    pub fn write(&self, out: &mut String, game: Game, most: usize) -> Result<(), Full> {
        let expand = |game, context, out: &mut Pieces<'_, 'a>| self.expand(game, context, out);
        self.form_writer().write_with(out, Piece::Game(game, Context::Free), most, expand)
    }

    fn form_writer(&self) -> FormWriter<'a> {
        FormWriter { games: self.env.kernel.games(), notation: self.notation }
    }

    pub fn sequent(&self, out: &mut String, kind: Kind, games: [Game; 2], most: usize) -> Result<(), Full> {
        self.write(out, games[0], most)?;
        let _ = write!(out, " {} ", arrow(kind));
        self.write(out, games[1], most)
    }

    pub fn forms(&self, out: &mut String, sequent: Sequent, most: usize) -> Result<(), Full> {
        self.sequent(out, sequent.kind, [sequent.source, sequent.target].map(Game::Form), most)
    }

    /// The claim that a sequent is a part of, or else the sequent.
    pub fn claim(&self, out: &mut String, spelled: Spelled, most: usize) -> Result<(), Full> {
        if !spelled.relation.has_two_parts() {
            return self.spelled(out, spelled, most);
        }
        let [(left, _), (right, _)] = spelled.written_games();
        self.write(out, Game::Written(left), most)?;
        let _ = write!(out, " {} ", spelled.relation.symbol());
        self.write(out, Game::Written(right), most)
    }

    pub fn spelled(&self, out: &mut String, spelled: Spelled, most: usize) -> Result<(), Full> {
        self.sequent(out, spelled.sequent.kind, spelled.games.map(Game::Written), most)
    }

    /// The user's own word for a game, if games are echoed.
    fn word(&self, id: ExprId) -> Option<&'a str> {
        let span = self.spellings.and(self.env.words.get(&id))?;
        Some(self.env.sources.text(*span)).filter(|word| word.is_ascii() || !self.notation.ascii)
    }

    fn expand(&self, game: Game, context: Context, out: &mut Pieces<'_, 'a>) {
        if let Game::Written(id) = game
            && let Some(word) = self.word(id)
        {
            // A sign before a number would be read as that number's.
            let is_signed =
                matches!(context, Context::Negated | Context::Switched) && word.starts_with(char::is_numeric);
            return if is_signed { out.text(format!("({word})")) } else { out.text(word) };
        }
        match game {
            Game::Form(game) => match self.spellings.and_then(|spellings| spellings.get(&game)) {
                Some(&written) => self.expand(Game::Written(written), context, out),
                None => self.form_writer().name_or_form(game, context, out),
            },
            Game::Definition(game) => match self.env.kernel.games().form(game) {
                Form::Loop(system, node) if self.notation.names.contains_key(&game) => {
                    self.form_writer().options(system, *node, None, out)
                }
                Form::Position(_) if self.env.kernel.games().has_loops(game) => {
                    let side = |player| {
                        self.env
                            .kernel
                            .games()
                            .expanded(game, player)
                            .unwrap_or_default()
                            .iter()
                            .copied()
                            .map(Game::Form)
                    };
                    out.braces(side(Player::Left), side(Player::Right));
                }
                _ => self.form_writer().form(game, context, out),
            },
            Game::Written(id) => match self.notation.value_for(self.env, id) {
                Some(value) if self.spellings.is_none() || matches!(self.env.expressions[id].expr, Expr::Value) => {
                    self.form_writer().name_or_form(value, context, out)
                }
                _ => self.expression(id, context, out),
            },
        }
    }

    fn expression(&self, id: ExprId, context: Context, out: &mut Pieces<'_, 'a>) {
        let written = |list: &'a [ExprId]| list.iter().copied().map(Game::Written);
        match &self.env.expressions[id].expr {
            Expr::Value => unreachable!("a literal or a variable is written by value"),
            Expr::Parameter(index) => out.text(&*self.parameters[*index as usize]),
            Expr::Bound(name) => out.text(&**name),
            Expr::Template(template, _) => out.text(self.env.sources.text(template.span).to_owned()),
            Expr::Sided(sides) => out.sided(sides.map(Game::Written)),
            &Expr::Loop(label, variable, body) => {
                if let Expr::Bound(name) = &self.env.expressions[variable].expr
                    && (label.is_some() || **name != *"pass")
                {
                    out.text(self.form_writer().binder(label, name));
                }
                let is_tight = !matches!(
                    self.env.expressions[body].expr,
                    Expr::Negative(_) | Expr::Switch(_) | Expr::Sum(..) | Expr::Value
                );
                out.enclosed(
                    if is_tight { "" } else { "(" },
                    [Game::Written(body)].into_iter(),
                    if is_tight { "" } else { ")" },
                );
            }
            Expr::Named(definition) => out.text(&**self.notation.name_of(self.env, *definition)),
            Expr::Call(Callee::Family(family), arguments) => {
                out.text(&**self.notation.name_of(self.env, *family));
                out.enclosed("(", written(arguments), ")");
            }
            Expr::Call(Callee::Builtin(builtin, _), operands) if builtin.name == "·" => {
                out.enclosed("", written(&operands[..1]), if self.notation.ascii { " . " } else { "·" });
                out.prefixed("", Game::Written(operands[1]), Context::Negated);
            }
            Expr::Call(Callee::Builtin(builtin, _), operands) if builtin.name == ":" => {
                out.enclosed("(", written(&operands[..1]), " : ");
                out.enclosed("", written(&operands[1..]), ")");
            }
            Expr::Call(Callee::Builtin(builtin, text), arguments) => {
                out.text(&*builtin.name);
                let separator = if arguments.is_empty() { "" } else { ", " };
                let open = text.as_ref().map_or("(".to_owned(), |text| format!("(\"{text}\"{separator}"));
                out.enclosed(open, written(arguments), ")");
            }
            Expr::Braces(split, options) => out.braces(written(&options[..*split]), written(&options[*split..])),
            Expr::Impartial(options) if context == Context::Switched => out.enclosed("({", written(options), "})"),
            Expr::Impartial(options) => out.enclosed("{", written(options), "}"),
            Expr::Negative(operand) => out.negative(Game::Written(*operand), context),
            Expr::Switch(options) if options.len() == 1 && !self.is_number_with_ups(options[0]) => {
                out.prefixed(self.form_writer().plus_minus(), Game::Written(options[0]), Context::Switched);
            }
            Expr::Switch(options) => {
                out.enclosed(format!("{}(", self.form_writer().plus_minus()), written(options), ")")
            }
            Expr::Sum(signs, terms) => out.sum(signs.iter().copied().zip(written(terms)), context),
        }
    }

    /// `±1^` would look like ±1 + ↑, which is another game.
    fn is_number_with_ups(&self, id: ExprId) -> bool {
        let literal = self.notation.value_for(self.env, id).and_then(|game| self.env.kernel.games().as_literal(game));
        literal.is_some_and(|literal| literal.number != Dyadic::ZERO && literal.ups != 0)
    }
}

/// Writes games from their forms alone.
#[derive(Clone, Copy)]
pub(super) struct FormWriter<'a> {
    pub games: &'a Games,
    pub notation: &'a Notation,
}

impl<'a> FormWriter<'a> {
    pub fn write(&self, out: &mut String, game: GameId, context: Context, most: usize) -> Result<(), Full> {
        self.write_with(out, Piece::Game(Game::Form(game), context), most, |game, context, out| {
            if let Game::Form(game) = game {
                self.name_or_form(game, context, out);
            }
        })
    }

    pub fn family_name(&self, family: FamilyId) -> &'a Rc<str> {
        self.notation.families.get(&family).unwrap_or(&self.games.family(family).name)
    }

    fn write_with(
        &self,
        out: &mut String,
        first: Piece<'a>,
        most: usize,
        expand: impl Fn(Game, Context, &mut Pieces<'_, 'a>),
    ) -> Result<(), Full> {
        let mut pieces = vec![first];
        while let Some(piece) = pieces.pop() {
            match piece {
                Piece::Text(text) if out.len() + text.len() > most => {
                    out.extend(text.chars().take(most.saturating_sub(out.len())));
                    return Err(Full);
                }
                Piece::Text(text) => out.push_str(&text),
                piece => {
                    let start = pieces.len();
                    let mut builder = Pieces { pieces: &mut pieces, room: most.saturating_sub(out.len()) };
                    match piece {
                        Piece::Game(game, context) => expand(game, context, &mut builder),
                        Piece::Node(system, node, scope) => self.node(system, node, scope, &mut builder),
                        Piece::Text(_) => {}
                    }
                    pieces[start..].reverse();
                }
            }
        }
        Ok(())
    }

    fn name_or_form(&self, game: GameId, context: Context, out: &mut Pieces<'_, 'a>) {
        match self.notation.names.get(&self.notation.spelling(game)) {
            Some(name) => out.text(&**name),
            None => self.form(self.notation.spelling(game), context, out),
        }
    }

    fn binder(&self, label: Option<Player>, name: &str) -> String {
        let labels = if self.notation.ascii { ["nu ", "mu "] } else { ["ν", "μ"] };
        label.map_or(name.to_owned(), |winner| format!("{}{name}.", labels[winner as usize]))
    }

    fn node(&self, system: &'a Rc<System>, node: u32, mut scope: Scope, out: &mut Pieces<'_, 'a>) {
        let own = &system.nodes[node as usize];
        let named = self.games.find(&Form::Loop(system.clone(), node)).and_then(|game| self.notation.names.get(&game));
        if let Some(name) = loops::bound_name(&scope, node) {
            return out.text(name.to_owned());
        } else if let Some(name) =
            named.filter(|_| own.mark == Mark::Draw && self.notation.is_portable || scope.is_none())
        {
            return out.text(&**name);
        } else if own.is_binder {
            let binding = loops::bind(&scope, node, own.mark, &self.notation.names_in_use);
            let label = Mark::winner(own.mark.priority(Player::Left)).filter(|_| own.mark != Mark::Draw);
            out.text(self.binder(label, &binding.name));
            scope = Some(binding);
        }
        self.options(system, node, scope, out);
    }

    fn options(&self, system: &'a Rc<System>, node: u32, scope: Scope, out: &mut Pieces<'_, 'a>) {
        let [left, right] = &system.nodes[node as usize].options;
        let bar = if left.is_empty() { "|" } else { " |" };
        for (side, opening, before_first) in [(left, "{", ""), (right, bar, " ")] {
            out.text(opening);
            for (place, &target) in side.iter().enumerate() {
                out.text(if place == 0 { before_first } else { ", " });
                out.pieces.push(match target {
                    Target::Inside(node) => Piece::Node(system, node, scope.clone()),
                    Target::Exit(exit) => Piece::Game(Game::Form(system.exits[exit as usize]), Context::Free),
                });
            }
        }
        out.text("}");
    }

    fn plus_minus(&self) -> &'static str {
        if self.notation.ascii { "+-" } else { "±" }
    }

    fn form(&self, game: GameId, context: Context, out: &mut Pieces<'_, 'a>) {
        let games = self.games;
        let forms = |list: &'a [GameId]| list.iter().copied().map(Game::Form);
        match games.form(game) {
            Form::Literal(literal) => out.text(literal.to_string()),
            Form::Position(position) => out.text(position.to_string()),
            Form::Variable { name, .. } | Form::Atom(name) => out.text(&**name),
            Form::Bound(_) => out.text("X"),
            Form::Instance(family, arguments) => {
                out.text(&**self.family_name(*family));
                out.text(if arguments.is_empty() { "" } else { "(" });
                for (place, argument) in arguments.iter().enumerate() {
                    out.text(if place == 0 { "" } else { ", " });
                    match *argument {
                        Value::Number(number) => out.text(number.to_string()),
                        Value::Game(game) => out.pieces.push(Piece::Game(Game::Form(game), Context::Free)),
                    }
                }
                out.text(if arguments.is_empty() { "" } else { ")" });
            }
            Form::Loop(system, node) => match self.notation.built_in_name(games, game) {
                Some(name) if context == Context::Negated && !name.starts_with(char::is_alphabetic) => {
                    out.text(format!("({name})"))
                }
                Some(name) => out.text(name),
                None => self.node(system, *node, None, out),
            },
            &Form::Read(winner, inner) => {
                let (name, raised) = if winner == Player::Left { ("plus", ")⁺") } else { ("minus", ")⁻") };
                let operand = [Game::Form(inner)].into_iter();
                // A printed file renames a definition that would hide the built-in name.
                if !self.notation.is_portable && self.notation.names_in_use.contains(name) {
                    out.enclosed("(", operand, raised);
                } else {
                    out.enclosed(format!("{name}("), operand, ")");
                }
            }
            Form::Sided(sides) => out.sided(sides.map(Game::Form)),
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
            &Form::Negative(inner) => out.negative(Game::Form(inner), context),
            Form::Sum(parts) => {
                let signed = parts.iter().enumerate().map(|(place, &part)| match *games.form(part) {
                    Form::Negative(inner) if place > 0 && !self.notation.names.contains_key(&part) => {
                        (Sign::Minus, inner)
                    }
                    _ => (Sign::Plus, part),
                });
                out.sum(signed.map(|(sign, part)| (sign, Game::Form(part))), context);
            }
        }
    }
}

/// A loopy canonical form in full, as compactly as a short value is written.
pub fn loopy_value(env: &Environment, form: GameId, ascii: bool) -> Result<String, GameError> {
    let (most, too_long) = env.kernel.budget().allowance(Resource::Output);
    let mut text = String::new();
    let notation = Notation::new(env, ascii);
    GameWriter::new(env, &notation)
        .write(&mut text, Game::Form(form), usize::try_from(most).unwrap_or(usize::MAX))
        .map_err(|Full| too_long)?;
    Ok(text.replace(' ', ""))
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

    fn prefixed(&mut self, prefix: &'a str, game: Game, context: Context) {
        self.text(prefix);
        self.pieces.push(Piece::Game(game, context));
    }

    fn sided(&mut self, [onside, offside]: [Game; 2]) {
        self.prefixed("(", onside, Context::Free);
        self.prefixed(" & ", offside, Context::Free);
        self.text(")");
    }

    fn negative(&mut self, game: Game, context: Context) {
        let (open, close) = if context == Context::Negated { ("(-", ")") } else { ("-", "") };
        self.prefixed(open, game, Context::Negated);
        self.text(close);
    }

    fn enclosed(&mut self, open: impl Into<Cow<'a, str>>, games: impl Iterator<Item = Game>, close: &'a str) {
        self.text(open);
        for (place, game) in games.take(self.room.saturating_add(1)).enumerate() {
            self.prefixed(if place == 0 { "" } else { ", " }, game, Context::Free);
        }
        self.text(close);
    }

    fn braces(&mut self, left: impl ExactSizeIterator<Item = Game>, right: impl ExactSizeIterator<Item = Game>) {
        let (bar, gap) = (if left.len() == 0 { "|" } else { " |" }, if right.len() == 0 { "" } else { " " });
        self.enclosed("{", left, bar);
        self.enclosed(gap, right, "}");
    }

    fn sum(&mut self, terms: impl Iterator<Item = (Sign, Game)>, context: Context) {
        let (open, close) = if context == Context::Free { ("", "") } else { ("(", ")") };
        for (place, (sign, term)) in terms.take(self.room.saturating_add(1)).enumerate() {
            let prefix = match sign {
                _ if place == 0 => open,
                Sign::Minus => " - ",
                Sign::Plus | Sign::PlusMinus | Sign::Oplus => " + ",
            };
            self.prefixed(prefix, term, Context::Operand);
        }
        self.text(close);
    }
}
