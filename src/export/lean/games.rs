//! Games as Lean definitions.

use std::collections::BTreeSet;
use std::fmt::Write;

use super::names::{Globals, quoted};
use crate::export::games::{GameTable, Spelling};
use crate::trusted::budget::Resource;
use crate::trusted::certificate::{GameEntry, KindName, SequentEntry};
use crate::trusted::game::{GameError, GameId, Games, Literal};
use crate::trusted::kernel::Sequent;

pub(super) struct Definitions<'a> {
    pub globals: Globals<'a>,
    pub text: String,
    table: GameTable,
    /// For each entry of the table that has been defined, the atoms in it, and the literal that it is.
    atoms: Vec<BTreeSet<u32>>,
    literals: Vec<Option<Literal>>,
}

impl<'a> Definitions<'a> {
    pub fn new(globals: Globals<'a>) -> Self {
        Definitions {
            globals,
            text: String::new(),
            table: GameTable::default(),
            atoms: Vec::new(),
            literals: Vec::new(),
        }
    }

    pub fn number(&mut self, games: &Games, game: GameId) -> Result<u32, GameError> {
        let number = self.table.number(games, game, Spelling::WrittenOut)?;
        while self.atoms.len() < self.table.entries.len() {
            let before = self.text.len();
            self.define(self.atoms.len() as u32);
            games.budget().spend(Resource::Output, (self.text.len() - before) as u64)?;
        }
        Ok(number)
    }

    pub fn sequent(&mut self, games: &Games, sequent: Sequent) -> Result<SequentEntry, GameError> {
        let (source, target) = (self.number(games, sequent.source)?, self.number(games, sequent.target)?);
        Ok(SequentEntry { kind: sequent.kind.into(), source, target })
    }

    fn define(&mut self, number: u32) {
        let entry = &self.table.entries[number as usize];
        let below = entry.parts().flat_map(|part| &self.atoms[part as usize]).copied();
        self.atoms.push(below.chain(entry.atom.as_ref().map(|_| number)).collect());
        let literals = |side: &Option<Box<[u32]>>| {
            side.as_ref()?.iter().map(|&option| self.literals[option as usize]).collect::<Option<Vec<_>>>()
        };
        let literal = literals(&entry.left).and_then(|left| Literal::with_options(&left, &literals(&entry.right)?));
        self.literals.push(literal);
        let list = |games: &[u32], between| games.iter().map(|&game| self.game(game)).collect::<Vec<_>>().join(between);
        let body = match entry {
            GameEntry { left: Some(left), right: Some(right), .. } => {
                format!("mk [{}] [{}]", list(left, ", "), list(right, ", "))
            }
            GameEntry { sum: Some(parts), .. } => list(parts, " + "),
            GameEntry { negative: Some(inner), .. } => format!("-{}", self.game(*inner)),
            _ => return,
        };
        let parameters = self.parameters(&self.atoms[number as usize]);
        let _ = writeln!(self.text, "def {}{parameters} : Game := {body}", self.own_name(number));
    }

    /// A literal is called by its text, which no name of the user's can be.
    fn own_name(&self, number: u32) -> String {
        self.literals[number as usize].map_or_else(|| format!("g{number}"), |literal| quoted(&literal.to_string()))
    }

    pub fn has_operators(&self) -> bool {
        self.table.entries.iter().any(|entry| entry.sum.is_some() || entry.negative.is_some())
    }

    pub fn atoms_in(&self, games: &[u32]) -> impl Iterator<Item = u32> {
        games.iter().flat_map(|&game| &self.atoms[game as usize]).copied()
    }

    /// A one-letter name can hide nothing that the file needs.
    pub fn atom(&self, atom: u32) -> String {
        match self.table.entries[atom as usize].atom.as_deref() {
            Some(name) if name.len() == 1 && name != "_" => name.to_owned(),
            _ => format!("x{atom}"),
        }
    }

    pub fn parameters(&self, atoms: &BTreeSet<u32>) -> String {
        let names: Vec<String> = atoms.iter().map(|&atom| self.atom(atom)).collect();
        if names.is_empty() {
            String::new()
        } else {
            format!(" ({} : {})", names.join(" "), self.globals.name("Game".to_owned()))
        }
    }

    pub fn game(&self, number: u32) -> String {
        self.game_with(number, |atom| self.atom(atom))
    }

    /// The same, with other names for the atoms.
    pub fn game_with(&self, number: u32, atom: impl Fn(u32) -> String) -> String {
        if self.table.entries[number as usize].atom.is_some() {
            return atom(number);
        }
        applied(self.globals.name(self.own_name(number)), self.atoms[number as usize].iter().copied().map(atom))
    }

    pub fn statement(&self, SequentEntry { kind, source, target }: SequentEntry) -> String {
        format!("{} {} {}", self.game(source), if kind == KindName::Arrow { "≤" } else { "⧏" }, self.game(target))
    }

    /// The names of the definitions that some games are made of.
    pub fn beneath(&self, mut pending: Vec<u32>) -> Vec<String> {
        let mut reached = BTreeSet::new();
        while let Some(number) = pending.pop() {
            let entry = &self.table.entries[number as usize];
            if entry.atom.is_none() && reached.insert(number) {
                pending.extend(entry.parts());
            }
        }
        reached.into_iter().map(|number| self.globals.name(self.own_name(number))).collect()
    }
}

/// A name with its arguments, in parentheses if there are any.
pub fn applied(name: String, arguments: impl Iterator<Item = String>) -> String {
    let arguments: String = arguments.map(|argument| format!(" {argument}")).collect();
    if arguments.is_empty() { name } else { format!("({name}{arguments})") }
}
