//! Numbers games as a certificate lists them.

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use crate::rulesets::Domineering;
use crate::trusted::budget::Resource;
use crate::trusted::certificate::{GameEntry, SequentEntry};
use crate::trusted::cycles::{Successors, components};
use crate::trusted::game::{Form, GameError, GameId, Games, Mark};
use crate::trusted::kernel::Sequent;

/// Finite games that are written out and are the same form have one entry.
#[derive(Default)]
pub struct GameTable {
    pub entries: Vec<GameEntry>,
    /// Whether sums, negatives and Domineering boards stay as they are. Formal sums and negatives always do.
    keeps_operators: bool,
    numbers: FxHashMap<GameId, u32>,
    shared: FxHashMap<GameEntry, u32>,
    atom_names: FxHashSet<String>,
}

impl GameTable {
    pub fn new(keeps_operators: bool) -> GameTable {
        GameTable { keeps_operators, ..GameTable::default() }
    }

    pub fn sequent(&mut self, games: &Games, sequent: Sequent) -> Result<SequentEntry, GameError> {
        let (source, target) = (self.number(games, sequent.source)?, self.number(games, sequent.target)?);
        Ok(SequentEntry { kind: sequent.kind.into(), source, target })
    }

    pub fn number(&mut self, games: &Games, root: GameId) -> Result<u32, GameError> {
        if let Some(&number) = self.numbers.get(&root) {
            return Ok(number);
        }
        let (mut new, mut edges, mut next): (IndexSet<GameId, FxBuildHasher>, _, _) =
            ([root].into_iter().collect(), Vec::new(), 0);
        while let Some(&game) = new.get_index(next) {
            let parts = self.parts(games, game)?;
            games.budget().spend(Resource::Steps, 1 + parts.len() as u64)?;
            let unnumbered = parts.into_iter().filter(|part| !self.numbers.contains_key(part));
            edges.extend(unnumbered.map(|part| (next as u32, new.insert_full(part).0 as u32)));
            next += 1;
        }
        let component = components(new.len(), edges.iter().copied());
        let mut is_cycle = vec![false; new.len()];
        for (from, to) in edges {
            is_cycle[component[from as usize] as usize] |= component[from as usize] == component[to as usize];
        }
        let members = Successors::new(new.len(), component.into_iter().zip(0..));
        for (number, is_cycle) in is_cycle.into_iter().enumerate() {
            let members = members.of(number).iter().map(|&member| new[member as usize]);
            if is_cycle {
                self.numbers.extend(members.clone().zip(self.entries.len() as u32..));
            }
            for game in members {
                let entry = self.entry(games, game)?;
                if is_cycle { self.push_marked(entry, games.mark(game)) } else { self.share(entry, game) }
            }
        }
        Ok(self.numbers[&root])
    }

    fn push_marked(&mut self, entry: GameEntry, mark: Mark) {
        self.entries.push(match mark {
            Mark::Draw => GameEntry { draw: Some(true), ..entry },
            Mark::Priority(priority) => GameEntry { priority: Some(priority), ..entry },
        });
    }

    fn share(&mut self, entry: GameEntry, game: GameId) {
        let number = self.shared.entry(entry).or_insert_with_key(|entry| {
            self.entries.push(entry.clone());
            self.entries.len() as u32 - 1
        });
        self.numbers.insert(game, *number);
    }

    fn board(&self, games: &Games, game: GameId) -> Option<String> {
        let Form::Position(position) = games.form(game) else { return None };
        let domineering = position.of_ruleset::<Domineering>().filter(|_| self.keeps_operators)?;
        // A board without cells has no text.
        Some(domineering.board()).filter(|board| Domineering::parse(board).is_ok_and(|read| read == *domineering))
    }

    fn is_written_out(&self, games: &Games, game: GameId) -> bool {
        let is_kept = self.keeps_operators && matches!(games.form(game), Form::Sum(_) | Form::Negative(_));
        !(games.is_opaque(game) || is_kept || self.board(games, game).is_some())
    }

    fn parts(&self, games: &Games, game: GameId) -> Result<Vec<GameId>, GameError> {
        Ok(if self.is_written_out(games, game) {
            games.sides(game)?.concat()
        } else {
            games.form(game).parts().collect()
        })
    }

    /// The entry of a game whose parts have their numbers.
    fn entry(&mut self, games: &Games, game: GameId) -> Result<GameEntry, GameError> {
        let numbers = |parts: &[GameId]| Some(parts.iter().map(|part| self.numbers[part]).collect());
        let mut entry = GameEntry::default();
        match games.form(game) {
            _ if self.is_written_out(games, game) => {
                [entry.left, entry.right] = games.sides(game)?.map(|side| numbers(&side))
            }
            Form::Sum(parts) => entry.sum = numbers(parts),
            Form::Negative(inner) => entry.negative = Some(self.numbers[inner]),
            Form::Variable { name, .. } | Form::Atom(name) => {
                // A lemma's variable and a declared atom may have one name.
                let mut name = name.trim_end_matches('.').to_owned();
                while !self.atom_names.insert(name.clone()) {
                    name.push('\'');
                }
                entry.atom = Some(name.into());
            }
            _ => entry.domineering = self.board(games, game).map(Into::into),
        }
        Ok(entry)
    }
}
