//! Games as the user wrote them, in Lean, each with a proof that it is the form that the strategies are about.

use std::collections::BTreeSet;
use std::fmt::Write;

use rustc_hash::FxHashMap;

use super::games::Definitions;
use super::names::identifier;
use crate::environment::{Callee, DefId, Environment, Expr, ExprId, Meaning};
use crate::graph::walk::{deeper, need, recurse};
use crate::print::{Game, GameWriter, Notation};
use crate::rulesets::Domineering;
use crate::syntax::tree::Sign;
use crate::trusted::budget::Resource;
use crate::trusted::game::{Form, GameError, GameId, Games, Player};

/// A longer expression is no good as the name of a definition.
const LONGEST_NAME: usize = 80;

type Proved = Result<String, GameError>;

/// A game in a statement.
#[derive(Clone)]
pub struct Written {
    pub text: String,
    /// What needs parentheses around it.
    level: Level,
    pub form: GameId,
    /// If it has no variables, a proof that it equals the definition of its form. Without one, `rfl` will do.
    pub equals: Option<String>,
    /// The definitions and lemmas that write it out, and the forms that are left then.
    pub unfolded: BTreeSet<String>,
    pub forms: BTreeSet<u32>,
}

#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Level {
    Sum,
    Negative,
    Application,
    Atom,
}

impl Written {
    fn at(&self, level: Level) -> String {
        if self.level < level { format!("({})", self.text) } else { self.text.clone() }
    }

    pub fn proof(&self) -> &str {
        self.equals.as_deref().unwrap_or("rfl")
    }

    fn of(text: String, level: Level, form: GameId, parts: &[Written]) -> Written {
        let unfolded = parts.iter().flat_map(|part| part.unfolded.iter().cloned()).collect();
        let forms = parts.iter().flat_map(|part| part.forms.iter().copied()).collect();
        Written { text, level, form, equals: None, unfolded, forms }
    }
}

/// What an equation between a game and the definition of its form is about.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Operation {
    Sum(GameId, GameId),
    Negative(GameId),
    Board(GameId),
}

/// What the statements need besides the definitions of the forms.
#[derive(Default)]
pub struct Glossary {
    /// The equations, and then the user's definitions.
    pub equations: String,
    pub definitions: String,
    pub has_sums: bool,
    pub has_boards: bool,
    proved: FxHashMap<Operation, usize>,
    stated: FxHashMap<String, usize>,
    named: FxHashMap<String, Written>,
}

pub struct Speller<'a, 'b> {
    pub env: &'a Environment,
    pub forms: &'a mut Definitions<'b>,
    pub glossary: &'a mut Glossary,
    /// What the statement calls each atom.
    pub atoms: &'a FxHashMap<u32, String>,
}

fn free_cells(games: &Games, game: GameId) -> Option<(Vec<String>, [usize; 2])> {
    let Form::Position(position) = games.form(game) else { return None };
    let rows = position.of_ruleset::<Domineering>()?.rows();
    let cells = rows
        .split('|')
        .enumerate()
        .flat_map(|(row, cells)| cells.match_indices('.').map(move |(column, _)| format!("({row}, {column})")));
    Some((cells.collect(), [rows.split('|').count(), rows.split('|').next().map_or(0, str::len)]))
}

/// A proof of `Maps f xs ys`, from one of each equation.
fn maps(equations: impl DoubleEndedIterator<Item = String>) -> String {
    equations.rfold(".nil".to_owned(), |rest, equation| format!("(.cons {equation} {rest})"))
}

impl<'a> Speller<'a, '_> {
    fn games(&self) -> &'a Games {
        self.env.kernel.games()
    }

    /// A game of a statement. Its form is what counts, should the expression be for another.
    pub fn spell(&mut self, expression: ExprId, form: GameId) -> Result<Written, GameError> {
        match self.env.expressions[expression].value == Some(form) {
            true => self.expression(expression),
            false => self.form(form),
        }
    }

    fn expression(&mut self, id: ExprId) -> Result<Written, GameError> {
        let (env, games) = (self.env, self.games());
        let form = env.expressions[id].value.expect("a statement has no parameters");
        games.budget().spend(Resource::Steps, 1)?;
        let mut all =
            |ids: &[ExprId]| deeper(|| ids.iter().map(|&id| self.expression(id)).collect::<Result<Vec<_>, _>>());
        let is_listed = |options: &[ExprId]| options.iter().all(|&option| !env.expressions[option].expr.is_clause());
        match &env.expressions[id].expr {
            _ if games.has_loops(form) => self.form(form),
            Expr::Braces(split, options) if is_listed(options) => {
                let options = all(options)?;
                self.braces(form, options.split_at(*split))
            }
            Expr::Impartial(options) if is_listed(options) => {
                let options = all(options)?;
                self.braces(form, (&options, &options))
            }
            &Expr::Negative(operand) => all(&[operand]).and_then(|operand| self.negative(&operand[0])),
            Expr::Sum(signs, terms) => {
                let terms = all(terms)?;
                let mut rest = signs.iter().zip(&terms).skip(1);
                rest.try_fold(terms[0].clone(), |sum, (&sign, term)| self.sum(&sum, sign == Sign::Minus, term))
            }
            &Expr::Named(definition) => self.definition(definition, form),
            Expr::Call(Callee::Builtin(..), _) if free_cells(games, form).is_some() => self.form(form),
            Expr::Call(..) | Expr::Switch(_) if !games.has_atom(form) => {
                let (mut text, notation) = (String::new(), Notation::new(env, false));
                let is_short =
                    GameWriter::new(env, &notation).write(&mut text, Game::Written(id), LONGEST_NAME).is_ok();
                let body = self.form(form)?;
                if is_short && games.as_literal(form).is_none_or(|literal| literal.to_string() != text) {
                    self.named(&text, body)
                } else {
                    Ok(body)
                }
            }
            _ => self.form(form),
        }
    }

    /// By its sums, negatives and boards, and beneath those by the definitions of forms.
    fn form(&mut self, game: GameId) -> Result<Written, GameError> {
        let games = self.games();
        games.budget().spend(Resource::Steps, 1)?;
        let mut all = |ids: &[GameId]| deeper(|| ids.iter().map(|&id| self.form(id)).collect::<Result<Vec<_>, _>>());
        match (games.form(game), free_cells(games, game)) {
            (Form::Sum(parts), _) => {
                let parts = all(parts)?;
                parts[1..].iter().try_fold(parts[0].clone(), |sum, part| self.sum(&sum, false, part))
            }
            (&Form::Negative(inner), _) => all(&[inner]).and_then(|inner| self.negative(&inner[0])),
            (Form::Braces([left, right]), _) if games.has_atom(game) => {
                let (left, right) = (all(left)?, all(right)?);
                self.braces(game, (&left, &right))
            }
            (_, Some((cells, [rows, columns]))) => self.board(game, cells, [rows, columns]),
            _ => {
                let number = self.forms.number(games, game)?;
                let text = self.forms.game_with(number, |atom| self.atoms[&atom].clone());
                Ok(Written { forms: [number].into(), ..Written::of(text, Level::Atom, game, &[]) })
            }
        }
    }

    fn board(&mut self, game: GameId, cells: Vec<String>, [rows, columns]: [usize; 2]) -> Result<Written, GameError> {
        self.glossary.has_boards = true;
        let text = match cells.len() == rows * columns {
            true => format!("{} {rows} {columns}", self.forms.globals.of_game("domineering")),
            false => format!("{} [{}]", self.forms.globals.of_game("board"), cells.join(", ")),
        };
        let (number, proof) = (self.forms.number(self.games(), game)?, self.equation(Operation::Board(game))?);
        // `simp` needs the equation with just this left side.
        let cells = self.forms.globals.of_game("board") + &format!(" [{}]", cells.join(", "));
        let proof =
            format!("(congrArg {} (by decide) : {text} = {cells}).trans {proof}", self.forms.globals.of_game("board"));
        let equation = self.state(format!("{text} = {}", self.forms.game(number)), &proof)?;
        let equation = self.forms.globals.name(format!("e{equation}"));
        let written = Written::of(text, Level::Application, game, &[]);
        Ok(Written { unfolded: [equation.clone()].into(), forms: [number].into(), equals: Some(equation), ..written })
    }

    fn braces(&mut self, form: GameId, (left, right): (&[Written], &[Written])) -> Result<Written, GameError> {
        let list = |side: &[Written]| side.iter().map(|option| &*option.text).collect::<Vec<_>>().join(", ");
        let text = format!("{} [{}] [{}]", self.forms.globals.of_game("mk"), list(left), list(right));
        self.games().budget().spend(Resource::Output, text.len() as u64)?;
        let mut written = Written::of(text, Level::Application, form, &[left, right].concat());
        if left.iter().chain(right).any(|option| option.equals.is_some()) && !self.games().has_atom(form) {
            let [left, right] = [left, right].map(|side| maps(side.iter().map(|option| option.proof().to_owned())));
            let (lemma, number) = (self.forms.globals.of_game("braces_of"), self.forms.number(self.games(), form)?);
            written.equals = Some(format!("({lemma} {} {left} {right} rfl)", self.forms.game(number)));
        }
        Ok(written)
    }

    fn negative(&mut self, inner: &Written) -> Result<Written, GameError> {
        let form = self.games().negative(inner.form)?;
        let mut written = Written::of(
            format!("-{}", inner.at(Level::Application)),
            Level::Negative,
            form,
            std::slice::from_ref(inner),
        );
        self.glossary.has_sums = true;
        if !self.games().has_atom(form) {
            let equation = self.equation(Operation::Negative(inner.form))?;
            written.equals = Some(format!("({} {equation} {})", self.forms.globals.of_game("neg_of"), inner.proof()));
        }
        Ok(written)
    }

    fn sum(&mut self, first: &Written, is_minus: bool, second: &Written) -> Result<Written, GameError> {
        let text = format!("{} {} {}", first.text, if is_minus { '-' } else { '+' }, second.at(Level::Negative));
        self.games().budget().spend(Resource::Output, text.len() as u64)?;
        let second = if is_minus { self.negative(second)? } else { second.clone() };
        let form = self.games().sum(&[first.form, second.form])?;
        let mut written = Written::of(text, Level::Sum, form, &[first.clone(), second.clone()]);
        self.glossary.has_sums = true;
        if !self.games().has_atom(form) {
            let (lemma, equation) =
                (self.forms.globals.of_game("add_of"), self.equation(Operation::Sum(first.form, second.form))?);
            written.equals = Some(format!("({lemma} {equation} {} {})", first.proof(), second.proof()));
        }
        Ok(written)
    }

    fn definition(&mut self, id: DefId, form: GameId) -> Result<Written, GameError> {
        let name = self.env[id].name.clone();
        if let Some(known) = self.glossary.named.get(&*name).filter(|known| known.form == form) {
            return Ok(known.clone());
        }
        let body = match self.env[id].meaning {
            Meaning::Game { body, .. } => deeper(|| self.spell(body, form))?,
            _ => self.form(form)?,
        };
        if self.games().has_atom(form) { Ok(body) } else { self.named(&name, body) }
    }

    /// Defines a name for a game without variables, unless another game has it.
    fn named(&mut self, name: &str, body: Written) -> Result<Written, GameError> {
        match self.glossary.named.get(name) {
            Some(known) if known.form == body.form => return Ok(known.clone()),
            None if !self.forms.globals.is_a_theorem(name) && !name.contains(['«', '»']) => {}
            _ => return Ok(body),
        }
        let name_in_lean = identifier(name);
        let _ = writeln!(
            self.glossary.definitions,
            "def {name_in_lean} : {} := {}",
            self.forms.globals.name("Game".to_owned()),
            body.text
        );
        let mut written = Written { text: name_in_lean.clone(), level: Level::Atom, ..body };
        if let Some(proof) = written.equals.take() {
            // Its proof would otherwise be repeated at each use.
            let (lemma, number) = (identifier(&format!("{name} is")), self.forms.number(self.games(), written.form)?);
            let _ = writeln!(
                self.glossary.definitions,
                "theorem {lemma} : {name_in_lean} = {} := {proof}",
                self.forms.game(number)
            );
            written.equals = Some(lemma);
        }
        written.unfolded.insert(name_in_lean);
        self.glossary.named.insert(name.to_owned(), written.clone());
        Ok(written)
    }

    /// The number of the theorem with this statement.
    fn state(&mut self, statement: String, proof: &str) -> Result<usize, GameError> {
        let number = self.glossary.stated.len();
        if let Some(&known) = self.glossary.stated.get(&statement) {
            return Ok(known);
        }
        self.games().budget().spend(Resource::Output, (statement.len() + proof.len()) as u64)?;
        let _ = writeln!(self.glossary.equations, "theorem e{number} : {statement} := {proof}");
        self.glossary.stated.insert(statement, number);
        Ok(number)
    }

    /// Proves that an operation on forms gives the form that it does, from the same for its options.
    fn equation(&mut self, root: Operation) -> Proved {
        let (games, mut proved) = (self.games(), std::mem::take(&mut self.glossary.proved));
        let number = recurse(&mut proved, root, |operation, known| {
            let mut lists: Vec<Vec<Operation>> = Vec::new();
            for player in Player::BOTH {
                let of = |game, player, each: &dyn Fn(GameId) -> Operation| {
                    Ok::<_, GameError>(games.options(game, player)?.iter().copied().map(each).collect())
                };
                match operation {
                    Operation::Sum(g, h) => lists
                        .extend([of(g, player, &|x| Operation::Sum(x, h))?, of(h, player, &|y| Operation::Sum(g, y))?]),
                    Operation::Negative(g) => lists.push(of(g, player.opponent(), &Operation::Negative)?),
                    Operation::Board(g) => lists.push(of(g, player, &Operation::Board)?),
                }
            }
            let lists: Vec<Option<Vec<usize>>> = lists.into_iter().map(|list| known.all(list)).collect();
            let lists: Vec<Vec<usize>> = need!(lists.into_iter().collect::<Option<_>>());
            let globals = &self.forms.globals;
            let premises: Vec<String> =
                lists.iter().map(|list| maps(list.iter().map(|number| globals.name(format!("e{number}"))))).collect();
            let board = globals.of_game("board");
            let mut defined = |game| self.forms.number(games, game).map(|number| self.forms.game(number));
            let (left_side, form, lemma, rest) = match operation {
                Operation::Sum(g, h) => {
                    (format!("{} + {}", defined(g)?, defined(h)?), games.sum(&[g, h])?, "add_is", "rfl")
                }
                Operation::Negative(g) => (format!("-{}", defined(g)?), games.negative(g)?, "neg_is", "rfl"),
                Operation::Board(g) => {
                    let cells = free_cells(games, g).map(|(cells, _)| cells.join(", ")).unwrap_or_default();
                    (format!("{board} [{cells}]"), g, "board_is", "(by decide) rfl")
                }
            };
            let statement = format!("{left_side} = {}", defined(form)?);
            self.state(statement, &format!("Game.{lemma} {} {rest}", premises.join(" "))).map(Some)
        });
        self.glossary.proved = proved;
        Ok(self.forms.globals.name(format!("e{}", number?)))
    }
}
