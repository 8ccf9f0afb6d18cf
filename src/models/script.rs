//! A .cgp file that a command prints. The kernel checks each proof, and each assertion is decided, as it goes in.

use std::rc::Rc;

use super::categories::Strategy;
use super::subject::tools;
use crate::diagnostics::{InternalError, Problem};
use crate::elaborate::Program;
use crate::environment::{DefId, Expr, ExprId, whole_name};
use crate::print::{Entry, Style, print_file};
use crate::trusted::game::GameId;
use crate::trusted::kernel::TermId;

/// A proof of the file.
#[derive(Clone)]
pub struct Stated {
    pub name: Rc<str>,
    strategy: Strategy,
}

pub struct Script<'a> {
    pub program: &'a mut Program,
    comments: String,
    entries: Vec<Entry>,
    assertions: String,
}

impl<'a> Script<'a> {
    pub fn new(program: &'a mut Program) -> Self {
        Script { program, comments: String::new(), entries: Vec::new(), assertions: String::new() }
    }

    pub fn comment(&mut self, comment: &str) {
        self.comments.extend(comment.lines().map(|line| format!("# {line}\n")));
    }

    /// `name`, with primes until nothing else has it.
    pub fn fresh(&self, name: &str) -> String {
        let mut name = name.to_owned();
        while self.program.definitions.iter().any(|definition| *definition.name == name) {
            name.push('\'');
        }
        name
    }

    /// What a proof of the user's is called in this file. A part, `p.1`, stands alone here, and so is `p_1`.
    pub fn name_for(&self, proof: DefId) -> String {
        let name = &*self.program[proof].name;
        if whole_name(name) == name { name.to_owned() } else { self.fresh(&name.replace('.', "_")) }
    }

    /// An expression that is written as this form.
    pub fn form(&mut self, game: GameId) -> ExprId {
        self.program.expressions.push(Expr::Value, Some(game))
    }

    /// Defines a game, and gives an expression that is its name.
    pub fn game(&mut self, name: &str, body: ExprId) -> ExprId {
        let name = self.fresh(name).into();
        let id = self.program.name_game(name, body);
        self.program.expressions.push(Expr::Named(id), self.program.expressions[body].value)
    }

    /// Adds the normal form of a strategy, at the sequent between two expressions.
    pub fn proof(&mut self, name: &str, games: [ExprId; 2], strategy: Strategy) -> Result<Stated, Problem> {
        let mut sequent = strategy.sequent;
        [sequent.source, sequent.target] =
            games.map(|game| self.program.expressions[game].value.expect("only a family's body has parameters"));
        let term = tools(self.program).normal(strategy)?.term;
        let theorem = self.program.theorem(term, sequent)?;
        self.entries.push(Entry::found(name, games, &theorem));
        Ok(Stated { name: name.into(), strategy: Strategy { term, sequent } })
    }

    /// Each side is the cut of some proofs, and `1` if there are none.
    pub fn assert(&mut self, first: &[&Stated], second: &[&Stated]) -> Result<(), Problem> {
        let [first_text, second_text] = [first, second].map(|side| {
            let names: Vec<&str> = side.iter().map(|proof| &*proof.name).collect();
            if names.is_empty() { "1".to_owned() } else { names.join(" ; ") }
        });
        let [first, second] = [first, second].map(|side| side.iter().map(|proof| proof.strategy).collect::<Vec<_>>());
        expect_equal(self.program, &first, &second)?;
        self.assertions += &format!("assert {first_text} = {second_text}\n");
        Ok(())
    }

    pub fn print(self, style: Style) -> Result<String, Problem> {
        let axioms = if style.presentation { self.program.normal_axioms()? } else { Vec::new() };
        let text = print_file(self.program, &self.entries, &axioms, style)?;
        let gap = if self.assertions.is_empty() { "" } else { "\n" };
        Ok(self.comments + &text + gap + &self.assertions)
    }
}

/// Confirms that two composites have one normal form. The paper proves that they do, so a failure is an internal error.
pub fn expect_equal(program: &mut Program, first: &[Strategy], second: &[Strategy]) -> Result<(), Problem> {
    let mut composite = |side: &[Strategy]| match side {
        [] => Ok(TermId::IDENTITY),
        [first, rest @ ..] => Ok(rest.iter().try_fold(*first, |f, &g| tools(program).compose(f, g))?.term),
    };
    let sides: [Result<TermId, Problem>; 2] = [composite(first), composite(second)];
    let [first, second] = sides;
    if first? == second? {
        Ok(())
    } else {
        Err(Problem::from(InternalError::new("an equation that was to be printed does not hold")))
    }
}
