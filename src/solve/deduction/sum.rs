//! Changes one game of a sequent a few summands at a time, and gives the term that justifies the change.

use std::ops::Range;

use crate::strategy::terms::side_by_side;
use crate::trusted::game::{GameError, GameId, Games};
use crate::trusted::kernel::{Combinator, Judgment, Kernel, Kind, Sequent, Term, TermId};

/// One of the two games of a sequent.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Side {
    Source,
    Target,
}

impl Side {
    pub const BOTH: [Side; 2] = [Side::Source, Side::Target];

    pub fn other(self) -> Side {
        if self == Side::Source { Side::Target } else { Side::Source }
    }

    pub fn of(self, sequent: Sequent) -> GameId {
        if self == Side::Source { sequent.source } else { sequent.target }
    }

    /// The sequent that has `own` on this side.
    pub fn sequent(self, kind: Kind, own: GameId, other: GameId) -> Sequent {
        match self {
            Side::Source => Sequent { kind, source: own, target: other },
            Side::Target => Sequent { kind, source: other, target: own },
        }
    }
}

/// Why some summands may take the place of others.
enum Reason {
    Proof(TermId, Kind),
    /// The first so many summands change places with the rest.
    Swap(usize),
    /// This game and its negative appear or disappear.
    Inverse(GameId),
}

struct Edit {
    /// All the summands, before the edit.
    parts: Vec<GameId>,
    range: Range<usize>,
    new: Vec<GameId>,
    reason: Reason,
}

/// A sum that grows if it is a source, and shrinks if it is a target. Most are thrown away, so terms are made only at
/// the end.
pub struct EditedSum {
    side: Side,
    parts: Vec<GameId>,
    edits: Vec<Edit>,
}

impl EditedSum {
    pub fn new(games: &Games, goal: Sequent, side: Side) -> EditedSum {
        EditedSum { side, parts: games.summands(&side.of(goal)).to_vec(), edits: Vec::new() }
    }

    pub fn parts(&self) -> &[GameId] {
        &self.parts
    }

    /// How many summands have been copied so far.
    pub fn cost(&self) -> usize {
        (1 + self.edits.len()) * (1 + self.parts.len())
    }

    fn edit(&mut self, range: Range<usize>, new: Vec<GameId>, reason: Reason) {
        let parts = self.parts.clone();
        self.parts.splice(range.clone(), new.iter().copied());
        self.edits.push(Edit { parts, range, new, reason });
    }

    /// Puts the summands in a new order, which lists their present places.
    pub fn arrange(&mut self, order: &[usize]) {
        let mut present: Vec<usize> = (0..self.parts.len()).collect();
        for place in 0..order.len() {
            let from = present.iter().position(|&old| old == order[place]).expect("the order lists each place");
            if from == place {
                continue;
            }
            let run = present[from..].iter().zip(&order[place..]).take_while(|(old, wanted)| old == wanted).count();
            let end = from + run;
            present[place..end].rotate_right(run);
            let swapped = [&self.parts[from..end], &self.parts[place..from]].concat();
            self.edit(place..end, swapped, Reason::Swap(from - place));
        }
    }

    /// Brings the summands at these places together, in this order, and gives their new places.
    fn gather(&mut self, places: &[usize]) -> Range<usize> {
        let start = places.iter().copied().min().unwrap_or(self.parts.len());
        let later = (start..self.parts.len()).filter(|place| !places.contains(place));
        let order: Vec<usize> = (0..start).chain(places.iter().copied()).chain(later).collect();
        self.arrange(&order);
        start..start + places.len()
    }

    /// Replaces the summands at `places`. `term` proves the sequent that has their sum on this side, and the sum of
    /// `new` on the other.
    pub fn replace(&mut self, places: &[usize], new: &[GameId], term: TermId, kind: Kind) {
        let range = self.gather(places);
        self.edit(range, new.to_vec(), Reason::Proof(term, kind));
    }

    /// Appends a game and its negative, and gives the game's place.
    pub fn add_with_negative(&mut self, games: &Games, game: GameId) -> Result<usize, GameError> {
        let end = self.parts.len();
        self.edit(end..end, vec![game, games.negative(game)?], Reason::Inverse(game));
        Ok(end)
    }

    /// Removes a summand and its negative.
    pub fn cancel(&mut self, places: [usize; 2]) {
        let game = self.parts[places[0]];
        let range = self.gather(&places);
        self.edit(range, Vec::new(), Reason::Inverse(game));
    }

    /// What is left to prove of `goal` after the edits. One that holds Left's first move leaves an arrow.
    pub fn remaining(&self, games: &Games, goal: Sequent) -> Result<Sequent, GameError> {
        let has_moved = self.edits.iter().any(|edit| matches!(edit.reason, Reason::Proof(_, Kind::Cross)));
        let kind = if has_moved { Kind::Arrow } else { goal.kind };
        Ok(self.side.sequent(kind, games.sum(&self.parts)?, self.side.other().of(goal)))
    }

    /// The proof of the goal, given one of what remains of it.
    pub fn proof(&self, kernel: &Kernel, remaining: TermId) -> Result<TermId, GameError> {
        let mut proof = remaining;
        for edit in self.edits.iter().rev() {
            let (term, sequent) = self.step(kernel, edit)?;
            let halves = if self.side == Side::Source { [term, proof] } else { [proof, term] };
            proof = match halves {
                [TermId::IDENTITY, other] | [other, TermId::IDENTITY] => other,
                _ => kernel.terms().add(Term::Cut { middle: self.side.other().of(sequent), halves })?,
            };
        }
        Ok(proof)
    }

    /// `1 + t + 1`, where t is an edit's reason.
    fn step(&self, kernel: &Kernel, edit: &Edit) -> Result<Judgment, GameError> {
        let games = kernel.games();
        let old = &edit.parts[edit.range.clone()];
        let kind = if let Reason::Proof(_, kind) = edit.reason { kind } else { Kind::Arrow };
        let sequent = self.side.sequent(kind, games.sum(old)?, games.sum(&edit.new)?);
        let combinator = |combinator: Combinator| kernel.terms().add(Term::Combinator(combinator.into(), [].into()));
        let term = match edit.reason {
            Reason::Proof(term, _) => term,
            Reason::Swap(split) => {
                let (first, second) = (games.sum(&old[..split])?, games.sum(&old[split..])?);
                match self.side {
                    Side::Source => combinator(Combinator::Swap(first, second))?,
                    Side::Target => combinator(Combinator::Swap(second, first))?,
                }
            }
            Reason::Inverse(game) if sequent.source == GameId::ZERO => combinator(Combinator::Unit(game))?,
            Reason::Inverse(game) => combinator(Combinator::Counit(games.negative(game)?))?,
        };
        let copycat = |parts: &[GameId]| games.sum(parts).map(|game| (TermId::IDENTITY, Sequent::arrow(game, game)));
        let with_earlier =
            side_by_side(games, kernel.terms(), copycat(&edit.parts[..edit.range.start])?, (term, sequent))?;
        side_by_side(games, kernel.terms(), with_earlier, copycat(&edit.parts[edit.range.end..])?)
    }
}
