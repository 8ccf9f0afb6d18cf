//! Groups the statements of a file that use one another, and says when each group can be elaborated.
//!
//! A `rec` statement, a family or a theorem may use a later one of its own kind, and then waits for it. In a file with
//! families or theorems, so does whatever uses a statement that waits.

use std::borrow::Cow;

use rustc_hash::{FxHashMap, FxHashSet};

use super::file::{File, defined_by};
use crate::syntax::Span;
use crate::syntax::tree::{GameRef, GameSyntax, Statement, StatementSyntax, TermRef, TermSyntax};
use crate::trusted::cycles::{Successors, components};

/// Of the statements in one cycle, the earlier kinds are elaborated first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    /// It uses only what is above it.
    Plain,
    Family,
    RecGame,
    RecProof,
    Theorem,
}

/// The places of some statements of one kind, in order.
pub struct Group {
    pub places: Vec<usize>,
    pub kind: Kind,
}

#[derive(Default)]
pub struct Schedule {
    has_induction: bool,
    /// For the place of a statement, the groups that wait for it, each after those that it uses.
    groups: FxHashMap<usize, Vec<Group>>,
}

impl Kind {
    pub fn of(file: &File, statement: &Statement) -> Kind {
        match statement.syntax {
            StatementSyntax::Family(_) => Kind::Family,
            StatementSyntax::Theorem(_) => Kind::Theorem,
            StatementSyntax::Broken { keyword, .. } if file.text(keyword) == "family" => Kind::Family,
            StatementSyntax::Broken { keyword, .. } if file.text(keyword) == "theorem" => Kind::Theorem,
            StatementSyntax::Game { .. } if statement.is_rec => Kind::RecGame,
            StatementSyntax::Proof(_) if statement.is_rec => Kind::RecProof,
            _ => Kind::Plain,
        }
    }

    /// Whether a statement of this kind may use one of that kind further down.
    pub fn sees_later(self, other: Kind) -> bool {
        match self {
            Kind::Plain => false,
            Kind::Family | Kind::Theorem => other == self,
            Kind::RecGame | Kind::RecProof => matches!(other, Kind::RecGame | Kind::RecProof),
        }
    }
}

/// The names that a statement defines, and whether they stand in terms.
fn defined_names<'s>(file: &File, statement: &'s Statement) -> (&'s [Span], bool) {
    let is_proof = match statement.syntax {
        StatementSyntax::Proof(_) | StatementSyntax::Theorem(_) | StatementSyntax::Assume { .. } => true,
        StatementSyntax::Broken { keyword, .. } => matches!(file.text(keyword), "proof" | "theorem" | "assume"),
        _ => false,
    };
    (defined_by(statement), is_proof)
}

/// The names that a statement binds anywhere in itself.
pub fn bound_names<'f>(file: &'f File, statement: &Statement) -> FxHashSet<Cow<'f, str>> {
    let mut names: Vec<Span> = match &statement.syntax {
        StatementSyntax::Game { parameters, .. } => parameters.clone(),
        StatementSyntax::Number(number) => number.parameters.clone(),
        StatementSyntax::Family(family) => family.parameters.iter().map(|parameter| parameter.name).collect(),
        StatementSyntax::Proof(proof) => {
            proof.variables.iter().copied().chain(proof.hypotheses.iter().map(|given| given.0)).collect()
        }
        StatementSyntax::Theorem(theorem) => {
            let parameters = theorem.parameters.iter().map(|parameter| parameter.name);
            parameters.chain(theorem.hypotheses.iter().map(|given| given.0)).collect()
        }
        _ => Vec::new(),
    };
    for game in statement.extent.games.clone() {
        if let GameSyntax::Clause { qualifiers, .. } = &file.tree[GameRef(game)].syntax {
            names.extend(qualifiers.iter().filter_map(|qualifier| qualifier.name()));
        }
    }
    for term in statement.extent.terms.clone() {
        if let TermSyntax::Match { branches, .. } = &file.tree[TermRef(term)].syntax {
            names.extend(branches.iter().map(|branch| branch.rest));
        }
    }
    names.into_iter().map(|name| file.name(name)).collect()
}

/// The names that a statement uses, each with whether it stands in a term.
fn used_names<'f>(file: &'f File, statement: &Statement) -> impl Iterator<Item = (Cow<'f, str>, bool)> {
    let bound = if statement.is_rec { FxHashSet::default() } else { bound_names(file, statement) };
    let games = statement.extent.games.clone().map(|game| &file.tree[GameRef(game)]);
    let games = games.filter_map(|node| match node.syntax {
        GameSyntax::Name => Some((node.span, true, false)),
        GameSyntax::Call { name, .. } => Some((name, false, false)),
        _ => None,
    });
    let terms = statement.extent.terms.clone().filter_map(|term| match &file.tree[TermRef(term)].syntax {
        TermSyntax::Use(used) => Some((used.name, used.games().is_empty(), true)),
        _ => None,
    });
    games.chain(terms).filter_map(move |(name, is_bare, is_proof)| {
        Some((file.name(name), is_proof)).filter(|used| !is_bare || !bound.contains(&used.0))
    })
}

impl Schedule {
    pub fn new(file: &File) -> Schedule {
        let all = &file.tree.statements;
        let has_induction = all.iter().any(|it| matches!(Kind::of(file, it), Kind::Family | Kind::Theorem));
        let mut schedule = Schedule { has_induction, groups: FxHashMap::default() };
        let places: Vec<usize> = (0..all.len()).filter(|&place| schedule.holds(&all[place])).collect();
        let edges = edges(file, &places);
        let component = components(places.len(), edges.iter().copied());
        let members = Successors::new(places.len(), component.iter().copied().zip(0..));
        let uses = Successors::new(
            places.len(),
            edges.iter().map(|&(from, to)| (component[from as usize], component[to as usize])),
        );
        // For each group, the place of the last statement that it needs. A group is numbered after those that it uses.
        let mut ready = Vec::new();
        for number in (0..places.len()).take_while(|&number| !members.of(number).is_empty()) {
            let own: Vec<usize> = members.of(number).iter().map(|&member| places[member as usize]).collect();
            let used = uses.of(number).iter().filter_map(|&used| ready.get(used as usize));
            ready.push(used.chain(&own).copied().max().unwrap_or_default());
            let is_cycle = uses.of(number).contains(&(number as u32));
            schedule.groups.entry(ready[number]).or_default().extend(by_kind(file, own, is_cycle));
        }
        schedule
    }

    /// Whether a statement is in one of the groups. Any other is elaborated where it stands.
    pub fn holds(&self, statement: &Statement) -> bool {
        use StatementSyntax::{Axiom, Convention, Import};
        statement.is_rec || self.has_induction && !matches!(statement.syntax, Import(_) | Convention(_) | Axiom(_))
    }

    /// The groups that can be elaborated once the statement at this place is reached.
    pub fn take(&mut self, place: usize) -> Vec<Group> {
        self.groups.remove(&place).unwrap_or_default()
    }
}

/// Which of the statements at these places uses which, by their numbers in the list.
fn edges(file: &File, places: &[usize]) -> Vec<(u32, u32)> {
    let statement = |number: u32| &file.tree.statements[places[number as usize]];
    let mut numbers = FxHashMap::default();
    for number in 0..places.len() as u32 {
        let (names, is_proof) = defined_names(file, statement(number));
        for &name in names {
            numbers.entry((file.name(name), is_proof)).or_insert(number);
        }
    }
    let mut edges = Vec::new();
    for from in 0..places.len() as u32 {
        let sees = |&to: &u32| to < from || Kind::of(file, statement(from)).sees_later(Kind::of(file, statement(to)));
        let used = used_names(file, statement(from)).filter_map(|name| numbers.get(&name).copied());
        edges.extend(used.filter(sees).map(|to| (from, to)));
    }
    edges
}

/// Statements of several kinds in one cycle are a mistake, which the first of them will meet.
fn by_kind(file: &File, mut places: Vec<usize>, is_cycle: bool) -> Vec<Group> {
    let kind = |&place: &usize| {
        let statement = &file.tree.statements[place];
        let is_alone = matches!(statement.syntax, StatementSyntax::Broken { .. }) || statement.is_rec && !is_cycle;
        if is_alone { Kind::Plain } else { Kind::of(file, statement) }
    };
    places.sort_by_key(|place| (kind(place), *place));
    let groups = places.chunk_by(|a, b| kind(a) == kind(b) && kind(a) != Kind::Plain);
    groups.map(|places| Group { places: places.to_vec(), kind: kind(&places[0]) }).collect()
}
