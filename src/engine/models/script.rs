//! A .cgp file that a command prints. The kernel checks each proof, and each assertion is decided, as it goes in.

use std::rc::Rc;

use super::subject::tools;
use crate::categories::Strategy;
use crate::elaborate::{DefId, Definition, Expr, ExprId, Meaning, Problem, Program, Spelled, Standing};
use crate::game::GameId;
use crate::kernel::{Fault, TermId};
use crate::render::{Entry, Style, print_file};
use crate::rewrite::Failure;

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

    /// An expression that is written as this form.
    pub fn form(&mut self, game: GameId) -> ExprId {
        self.program.expressions.push(Expr::Value, Some(game))
    }

    /// Defines a game, and gives an expression that is its name.
    pub fn game(&mut self, name: &str, body: ExprId) -> ExprId {
        let (id, name) = (DefId(self.program.definitions.len() as u32), self.fresh(name).into());
        let meaning = Meaning::Game { parameters: Vec::new(), body };
        self.program.definitions.push(Definition { name, span: None, standing: Standing::Valid, meaning, claim: None });
        self.program.expressions.push(Expr::Named(id), self.program.expressions[body].value)
    }

    /// Adds the normal form of a strategy, at the sequent between two expressions.
    pub fn proof(&mut self, name: &str, games: [ExprId; 2], strategy: Strategy) -> Result<Stated, Problem> {
        let mut sequent = strategy.sequent;
        [sequent.source, sequent.target] =
            games.map(|game| self.program.expressions[game].value.expect("only a family's body has parameters"));
        let term = tools(self.program).normal(strategy)?.term;
        let checked = self.program.kernel.check(term, sequent, &[]).map_err(|fault| Failure::from((fault, sequent)));
        let checked = checked?.ok_or(Problem::KernelRefuses(Fault::Malformed))?;
        self.entries.push(self.program.add_checked(name, Spelled { sequent, games }, checked));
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
        let text = print_file(self.program, &self.entries, style).map_err(|unprinted| unprinted.mistake().problem)?;
        let gap = if self.assertions.is_empty() { "" } else { "\n" };
        Ok(self.comments + &text + gap + &self.assertions)
    }
}

/// That two composites of normal forms are the same is a theorem, so anything else is a fault of ours.
pub fn expect_equal(program: &mut Program, first: &[Strategy], second: &[Strategy]) -> Result<(), Problem> {
    let mut composite = |side: &[Strategy]| match side {
        [] => Ok(TermId::IDENTITY),
        [first, rest @ ..] => Ok(rest.iter().try_fold(*first, |f, &g| tools(program).compose(f, g))?.term),
    };
    let sides: [Result<TermId, Problem>; 2] = [composite(first), composite(second)];
    let [first, second] = sides;
    if first? == second? { Ok(()) } else { Err(Problem::KernelRefuses(Fault::Malformed)) }
}
