//! Makes the games of a certificate, and refuses a cycle whose winner is not defined.

use std::cell::{Cell, RefCell};

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::theory::Theory;
use super::words::{is_name, undefined};
use super::{CertificateError, GameEntry, Place};
use crate::trusted::cycles::{Successors, components};
use crate::trusted::game::{GameId, Games, LoopNode, Loops, Mark, Position, Target, on_cycles};

/// Looking for a cycle takes a pass for each priority.
const HIGHEST_PRIORITY: u32 = 4096;

const UNFIT_POSITION: &str = "this is no position of a built-in ruleset: it must be legal, within the limits on size, \
                              and spelled as `kayles(3, 8)` or `clobber(\"XO\")` is";

fn place(entry: u32) -> Place {
    Place::Entry("games", entry as usize)
}

/// Makes a position from an expression such as `clobber("XO")`. The caller gives it, as the rulesets lie outside src/trusted.
pub type BoardReader = fn(&str) -> Option<Position>;

/// Makes games only as they are asked for, since a game may be a member of a family that comes late in the theory.
pub struct Loader<'a> {
    entries: &'a [GameEntry],
    read_board: BoardReader,
    /// For each entry, its strongly connected component. These are made in order.
    component: Vec<u32>,
    members: Successors,
    components_made: Cell<u32>,
    made: RefCell<Vec<GameId>>,
    /// For each game that is made, the first entry that spells it.
    pub first_entry: RefCell<FxHashMap<GameId, u32>>,
}

impl<'a> Loader<'a> {
    pub fn new(entries: &'a [GameEntry], read_board: BoardReader) -> Result<Self, CertificateError> {
        let mut atoms = FxHashSet::default();
        for (number, entry) in (0..).zip(entries) {
            expect_shape(entry).map_err(|reason| place(number).malformed(reason))?;
            let end = if entry.is_marked() { entries.len() } else { number as usize };
            if let Some(part) = entry.parts().find(|&part| part as usize >= end) {
                let why = if (part as usize) < entries.len() { "does not come before it" } else { "does not exist" };
                return Err(place(number).malformed(format!("games[{number}] refers to games[{part}], which {why}")));
            } else if entry
                .atom
                .as_ref()
                .or(entry.variable.as_ref())
                .is_some_and(|name| !is_name(name) || !atoms.insert(name))
            {
                return Err(
                    place(number).malformed("an atom needs a name of its own, made of letters, digits, _ and '")
                );
            }
        }
        let edges = (0..).zip(entries).flat_map(|(from, entry)| entry.parts().map(move |to| (from, to)));
        let component = components(entries.len(), edges);
        let members = Successors::new(entries.len(), component.iter().copied().zip(0..));
        let (made, first_entry) = (RefCell::new(vec![GameId::ZERO; entries.len()]), RefCell::default());
        Ok(Loader { entries, read_board, component, members, components_made: Cell::new(0), made, first_entry })
    }

    /// The game of an entry, which is named at `from`.
    pub fn game(&self, theory: &Theory, wanted: u32, from: Place) -> Result<GameId, CertificateError> {
        let missing = || from.malformed(format!("games[{wanted}] does not exist"));
        let last = *self.component.get(wanted as usize).ok_or_else(missing)?;
        let (mut made, mut first_entry) = (self.made.borrow_mut(), self.first_entry.borrow_mut());
        for component in self.components_made.get()..=last {
            let members = self.members.of(component as usize);
            let (first, entry) = (members[0], &self.entries[members[0] as usize]);
            let new = if members.len() > 1 || entry.parts().any(|part| part == first) {
                cycle(theory.kernel.games(), self.entries, members, &made)
            } else {
                single(theory, entry, first, &made, self.read_board).map(|game| vec![game])
            };
            let new = new.map_err(|rejection| undefined(rejection, place(first)))?;
            for (&member, game) in members.iter().zip(new) {
                made[member as usize] = game;
                first_entry.entry(game).and_modify(|first| *first = member.min(*first)).or_insert(member);
            }
            self.components_made.set(component + 1);
        }
        Ok(made[wanted as usize])
    }
}

fn expect_shape(entry: &GameEntry) -> Result<(), &'static str> {
    let GameEntry { left, right, priority, draw, atom, sum, negative, domineering, variable, shape, position } = entry;
    let texts = [atom, domineering, variable, position].map(Option::is_some);
    let others = texts.into_iter().chain([sum.is_some(), negative.is_some(), shape.is_some()]);
    match (left.is_some(), right.is_some(), others.filter(|&is_there| is_there).count()) {
        (true, true, 0) if *draw == Some(false) => Err("`draw` is `true`, or is left out"),
        (true, true, 0) if draw.is_some() && priority.is_some() => Err("a game has `priority` or `draw`, not both"),
        (true, true, 0) if *priority > Some(HIGHEST_PRIORITY) => Err("a priority is at most 4096"),
        (true, true, 0) => Ok(()),
        (false, false, 1) if !entry.is_marked() => Ok(()),
        _ => Err("a game has `left` and `right`, or else just one other key, such as `atom`, `sum` or `negative`"),
    }
}

/// A game on no cycle.
fn single(
    theory: &Theory,
    entry: &GameEntry,
    number: u32,
    made: &[GameId],
    read_board: BoardReader,
) -> Result<GameId, CertificateError> {
    let games = theory.kernel.games();
    let parts: Vec<GameId> = entry.parts().map(|part| made[part as usize]).collect();
    Ok(match entry {
        _ if entry.is_marked() => return Err(place(number).malformed("this game has a mark, but lies on no cycle")),
        GameEntry { left: Some(left), .. } => games.braces(&parts[..left.len()], &parts[left.len()..])?,
        GameEntry { atom: Some(name), .. } => games.atom(name)?,
        GameEntry { variable: Some(name), .. } => games.variable(name)?,
        GameEntry { shape: Some(shape), .. } => theory.game(*shape, place(number))?,
        GameEntry { negative: Some(_), .. } => games.negative(parts[0])?,
        GameEntry { domineering: Some(board), .. } => {
            let unfit =
                || place(number).malformed("a board is rows of `.` and `#` between bars, of 1600 cells at most");
            games.position(read_board(&format!("domineering(\"{board}\")")).ok_or_else(unfit)?)?
        }
        GameEntry { position: Some(expression), .. } => {
            let unfit = || place(number).malformed(UNFIT_POSITION);
            games.position(read_board(expression).ok_or_else(unfit)?)?
        }
        _ => games.sum(&parts)?,
    })
}

/// The games of a set of entries that all lead to one another, given in ascending order.
fn cycle(
    games: &Games,
    entries: &[GameEntry],
    members: &[u32],
    made: &[GameId],
) -> Result<Vec<GameId>, CertificateError> {
    let mut exits = IndexSet::<GameId, FxBuildHasher>::default();
    let mut nodes = Vec::new();
    let mut loops = Loops::NONE;
    for &member in members {
        let entry = &entries[member as usize];
        if !entry.is_marked() {
            return Err(place(member).malformed("this game lies on a cycle, so it needs `priority` or `draw`"));
        } else if entry.draw != entries[members[0] as usize].draw {
            return Err(place(member).malformed("a cycle passes both a `draw` and a `priority`"));
        }
        let mut target = |option: &u32| match members.binary_search(option) {
            Ok(node) => Target::Inside(node as u32),
            Err(_) => Target::Exit(exits.insert_full(made[*option as usize]).0 as u32),
        };
        let options = [&entry.left, &entry.right].map(|side| side.iter().flatten().map(&mut target).collect());
        let mark = entry.priority.map_or(Mark::Draw, Mark::Priority);
        loops = loops.and(match entry.priority {
            None => Loops::DRAW,
            Some(priority) => Mark::winner(priority).map_or(Loops::NONE, Loops::won_by),
        });
        nodes.push(LoopNode { options, mark, is_binder: mark != Mark::NONE });
    }
    if let Some(node) = on_cycles(&nodes, |node| node.mark == Mark::NONE).next() {
        return Err(place(members[node as usize]).malformed("a cycle through this game has no priority above 0"));
    }
    Ok(games.system(nodes.into(), exits.into_iter().collect(), loops)?)
}
