//! Groups the `rec` statements of a file that use one another, and says when each group can be elaborated.

use rustc_hash::FxHashMap;

use super::file::File;
use crate::syntax::tree::{GameRef, GameSyntax, Statement, StatementSyntax, TermRef, TermSyntax};
use crate::trusted::cycles::{Successors, components};

/// The places of some statements, in order.
pub struct Group {
    pub places: Vec<usize>,
    /// False for a lone statement that does not use itself.
    pub is_recursive: bool,
}

/// For the place of a statement, the groups that wait for it, each after those that it uses.
pub fn schedule(file: &File) -> FxHashMap<usize, Vec<Group>> {
    let statements: Vec<(usize, &Statement)> =
        file.tree.statements.iter().enumerate().filter(|(_, statement)| statement.is_rec).collect();
    let mut numbers = FxHashMap::default();
    for (number, (_, statement)) in (0u32..).zip(&statements) {
        let (name, is_proof) = match &statement.syntax {
            StatementSyntax::Game { name, .. } => (*name, false),
            StatementSyntax::Proof(proof) => (proof.name, true),
            _ => continue,
        };
        numbers.entry((file.name(name), is_proof)).or_insert(number);
    }
    let mut edges = Vec::new();
    for (from, (_, Statement { extent, .. })) in (0u32..).zip(&statements) {
        let games = extent.games.clone().map(|game| &file.tree[GameRef(game)]).filter_map(|node| match node.syntax {
            GameSyntax::Name => Some((node.span, false)),
            GameSyntax::Call { name, .. } => Some((name, false)),
            _ => None,
        });
        let terms = extent.terms.clone().filter_map(|term| match &file.tree[TermRef(term)].syntax {
            TermSyntax::Use(used) => Some((used.name, true)),
            _ => None,
        });
        edges.extend(
            games.chain(terms).filter_map(|(name, is_proof)| Some((from, *numbers.get(&(file.name(name), is_proof))?))),
        );
    }
    let component = components(statements.len(), edges.iter().copied());
    let members = Successors::new(statements.len(), component.iter().copied().zip(0..));
    let uses = Successors::new(
        statements.len(),
        edges.iter().map(|&(from, to)| (component[from as usize], component[to as usize])),
    );
    // For each group, the place of the last statement that it needs. A group is numbered after those that it uses.
    let mut ready = Vec::new();
    let mut groups = FxHashMap::<usize, Vec<Group>>::default();
    for number in (0..statements.len()).take_while(|&number| !members.of(number).is_empty()) {
        let places: Vec<usize> = members.of(number).iter().map(|&member| statements[member as usize].0).collect();
        let used = uses.of(number).iter().filter_map(|&used| ready.get(used as usize));
        ready.push(used.chain(&places).copied().max().unwrap_or_default());
        groups
            .entry(ready[number])
            .or_default()
            .push(Group { places, is_recursive: uses.of(number).contains(&(number as u32)) });
    }
    groups
}
