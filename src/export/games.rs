//! Numbers games as a certificate lists them.

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::expressions::spelled;
use crate::rulesets::{Domineering, read_position};
use crate::trusted::budget::Resource;
use crate::trusted::certificate::GameEntry;
use crate::trusted::cycles::{Successors, components};
use crate::trusted::game::{Form, GameError, GameId, Games, Mark, Player};

/// An integer or a nimber up to this size is always written out.
const SMALL: u128 = 16;

/// How a sum, a negative or a position of a built-in ruleset is written. A formal sum or negative is always kept.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Spelling {
    /// By its options, as any other game is.
    WrittenOut,
    /// As it was built. A member of a family is kept too, as a shape in the theory.
    KeepOperators,
    /// The same, and so is a large integer or nimber.
    KeepLiterals,
    /// The same, and a lemma's variable is no atom.
    InTheory,
}

type GameSet = IndexSet<GameId, FxBuildHasher>;

/// Finite games that are written out and are the same form have one entry.
#[derive(Default)]
pub struct GameTable {
    pub entries: Vec<GameEntry>,
    numbers: FxHashMap<(GameId, Spelling), u32>,
    /// The entries that lie on no cycle.
    shared: FxHashMap<GameEntry, u32>,
    atom_names: FxHashMap<(GameId, bool), Box<str>>,
    taken_names: FxHashSet<String>,
}

impl GameTable {
    /// The games that must have [`GameTable::add_shape`] before `root` can be numbered.
    pub fn shapes_needed(&self, games: &Games, root: GameId, spelling: Spelling) -> Result<Vec<GameId>, GameError> {
        if spelling == Spelling::WrittenOut || self.numbers.contains_key(&(root, spelling)) {
            return Ok(Vec::new());
        }
        let (unnumbered, _) = self.unnumbered(games, root, spelling)?;
        Ok(unnumbered.into_iter().filter(|&game| spelling.is_shape(games, game)).collect())
    }

    /// `game` is the entry of the theory at `position`.
    pub fn add_shape(&mut self, game: GameId, spelling: Spelling, position: u32) {
        self.add_entry(game, spelling, GameEntry { shape: Some(position), ..GameEntry::default() });
    }

    /// `root` and the games beneath it that have no entry yet, and which of them refers to which.
    fn unnumbered(
        &self,
        games: &Games,
        root: GameId,
        spelling: Spelling,
    ) -> Result<(GameSet, Vec<(u32, u32)>), GameError> {
        let mut unnumbered = GameSet::from_iter([root]);
        let mut edges = Vec::new();
        let mut next = 0;
        while let Some(&game) = unnumbered.get_index(next) {
            let parts = spelling.parts(games, game)?;
            games.budget().spend(Resource::Steps, 1 + parts.len() as u64)?;
            for part in parts {
                if !self.numbers.contains_key(&(part, spelling)) {
                    edges.push((next as u32, unnumbered.insert_full(part).0 as u32));
                }
            }
            next += 1;
        }
        Ok((unnumbered, edges))
    }

    /// Gives an entry to `root`, and first to all that it refers to.
    pub fn number(&mut self, games: &Games, root: GameId, spelling: Spelling) -> Result<u32, GameError> {
        if let Some(&number) = self.numbers.get(&(root, spelling)) {
            return Ok(number);
        }
        let (unnumbered, edges) = self.unnumbered(games, root, spelling)?;

        // One strongly connected component at a time, from the bottom up.
        let component = components(unnumbered.len(), edges.iter().copied());
        let mut is_cycle = vec![false; unnumbered.len()];
        for (from, to) in edges {
            if component[from as usize] == component[to as usize] {
                is_cycle[component[from as usize] as usize] = true;
            }
        }
        let members = Successors::new(unnumbered.len(), component.into_iter().zip(0..));
        for (number, is_cycle) in is_cycle.into_iter().enumerate() {
            let members: Vec<GameId> = members.of(number).iter().map(|&member| unnumbered[member as usize]).collect();
            if is_cycle {
                self.add_cycle(games, &members, spelling)?;
            } else if let [game] = members[..] {
                let entry = self.entry(games, game, spelling)?;
                self.add_entry(game, spelling, entry);
            }
        }
        Ok(self.numbers[&(root, spelling)])
    }

    /// These entries refer to one another, so they all get their numbers first.
    fn add_cycle(&mut self, games: &Games, members: &[GameId], spelling: Spelling) -> Result<(), GameError> {
        for (number, &game) in (self.entries.len() as u32..).zip(members) {
            self.numbers.insert((game, spelling), number);
        }
        for &game in members {
            let entry = self.entry(games, game, spelling)?;
            self.entries.push(match games.mark(game) {
                Mark::Draw => GameEntry { draw: Some(true), ..entry },
                Mark::Priority(priority) => GameEntry { priority: Some(priority), ..entry },
            });
        }
        Ok(())
    }

    /// For a game on no cycle.
    fn add_entry(&mut self, game: GameId, spelling: Spelling, entry: GameEntry) {
        let number = self.shared.entry(entry).or_insert_with_key(|entry| {
            self.entries.push(entry.clone());
            self.entries.len() as u32 - 1
        });
        self.numbers.insert((game, spelling), *number);
    }

    /// The entry of a game whose parts have their numbers.
    fn entry(&mut self, games: &Games, game: GameId, spelling: Spelling) -> Result<GameEntry, GameError> {
        let number = |&part: &GameId| self.numbers[&(part, spelling)];
        let mut entry = GameEntry::default();
        match games.form(game) {
            _ if spelling.writes_out(games, game) => {
                entry.left = Some(games.options(game, Player::Left)?.iter().map(number).collect());
                entry.right = Some(games.options(game, Player::Right)?.iter().map(number).collect());
            }
            Form::Sum(parts) => entry.sum = Some(parts.iter().map(number).collect()),
            Form::Negative(inner) => entry.negative = Some(number(inner)),
            Form::Variable { name, .. } if spelling == Spelling::InTheory => {
                entry.variable = Some(self.atom_name(game, true, name))
            }
            Form::Variable { name, .. } | Form::Atom(name) => entry.atom = Some(self.atom_name(game, false, name)),
            Form::Position(position) => match position.of_ruleset::<Domineering>() {
                Some(board) => entry.domineering = Some(board.rows().into()),
                None => entry.position = Some(position.to_string().into()),
            },
            _ => unreachable!("any other game is written out, or is a shape"),
        }
        Ok(entry)
    }

    /// A lemma's variable and a declared atom may have one name, so the later one gets a prime.
    fn atom_name(&mut self, atom: GameId, is_variable: bool, written: &str) -> Box<str> {
        let name = self.atom_names.entry((atom, is_variable)).or_insert_with(|| {
            let mut name = written.trim_end_matches('.').to_owned();
            // A verdict shows atoms and never variables, so the plain name is left for an atom.
            if is_variable {
                name.push('_');
            }
            while !self.taken_names.insert(name.clone()) {
                name.push('\'');
            }
            name.into()
        });
        name.clone()
    }
}

impl Spelling {
    fn writes_out(self, games: &Games, game: GameId) -> bool {
        let is_kept = self != Spelling::WrittenOut
            && (matches!(games.form(game), Form::Sum(_) | Form::Negative(_)) || has_name(games, game));
        !games.is_opaque(game) && !is_kept && !self.is_shape(games, game)
    }

    fn is_shape(self, games: &Games, game: GameId) -> bool {
        match (self, games.form(game)) {
            (Spelling::WrittenOut, _) => false,
            (_, Form::Instance(..)) => true,
            (Spelling::KeepLiterals | Spelling::InTheory, &Form::Literal(literal)) => {
                spelled(literal).is_some_and(|(_, value)| value.unsigned_abs() > SMALL)
            }
            _ => false,
        }
    }

    /// The games that the entry of `game` refers to.
    fn parts(self, games: &Games, game: GameId) -> Result<Vec<GameId>, GameError> {
        Ok(if self.writes_out(games, game) { games.sides(game)?.concat() } else { games.form(game).parts().collect() })
    }
}

/// Whether `verify` would read a position back. It knows no ruleset of a program's own, and a board needs a cell.
fn has_name(games: &Games, game: GameId) -> bool {
    let Form::Position(position) = games.form(game) else { return false };
    match position.of_ruleset::<Domineering>() {
        Some(board) => Domineering::parse(&board.rows()).as_ref() == Ok(board),
        None => read_position(&position.to_string()).as_ref() == Some(position),
    }
}
