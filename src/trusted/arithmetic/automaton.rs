//! Automata that read the binary digits of several natural numbers at once, highest digit first.

use std::collections::BTreeSet;
use std::hash::Hash;
use std::rc::Rc;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use crate::trusted::budget::{Budget, Limit};

/// A natural number that is not known.
pub type Track = usize;

pub type Tracks = BTreeSet<Track>;

type State = u32;

/// What keeping one state counts as, in transitions.
const STATE_COST: usize = 16;

/// A set of values of some tracks. A letter has one digit of each, with that of the least track in its lowest bit.
///
/// It starts in state 0, can reach every state, and has as few as possible. Leading zeros change no answer.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Automaton {
    pub tracks: Tracks,
    /// A row for each state, and a column for each letter.
    next: Rc<[State]>,
    accepts: Rc<[bool]>,
}

/// For each letter over `tracks`, the letter that has just the digits of `chosen`, in that order.
pub fn letters(tracks: &Tracks, chosen: impl IntoIterator<Item = Track>, budget: &Budget) -> Result<Vec<usize>, Limit> {
    let count = 2usize.saturating_pow(tracks.len() as u32);
    budget.spend_transitions(count.saturating_mul(tracks.len()))?;
    let mut letters = vec![0; count];
    for (to, track) in chosen.into_iter().enumerate() {
        let from = tracks.range(..track).count();
        for (letter, part) in letters.iter_mut().enumerate() {
            *part += (letter >> from & 1) << to;
        }
    }
    Ok(letters)
}

impl Automaton {
    pub fn constant(truth: bool) -> Automaton {
        Automaton { tracks: Tracks::new(), next: Rc::new([0]), accepts: Rc::new([truth]) }
    }

    /// The automaton whose states are all that `step` reaches from `start`.
    pub fn explore<S: Clone + Eq + Hash>(
        tracks: Tracks,
        start: S,
        mut step: impl FnMut(&S, usize) -> Result<S, Limit>,
        accepts: impl Fn(&S) -> bool,
        budget: &Budget,
    ) -> Result<Automaton, Limit> {
        let width = 1 << tracks.len();
        let mut states = IndexSet::<S, FxBuildHasher>::from_iter([start]);
        let mut next = Vec::new();
        while let Some(state) = states.get_index(next.len() / width).cloned() {
            budget.spend_transitions(width + STATE_COST)?;
            for letter in 0..width {
                let (target, _) = states.insert_full(step(&state, letter)?);
                next.push(State::try_from(target).map_err(|_| Limit::NumberTooLarge)?);
            }
        }
        let accepts: Vec<bool> = states.into_iter().map(|state| accepts(&state)).collect();
        Automaton::minimal(tracks, &next, &accepts, budget)
    }

    /// Moore's algorithm: split classes of states until each letter takes a whole class into one class.
    fn minimal(tracks: Tracks, next: &[State], accepts: &[bool], budget: &Budget) -> Result<Automaton, Limit> {
        let width = 1 << tracks.len();
        let mut classes: Vec<State> = accepts.iter().map(|&accepts| State::from(accepts)).collect();
        loop {
            budget.spend_transitions(next.len() / 8 + classes.len())?;
            let rows: Vec<State> = next.iter().map(|&target| classes[target as usize]).collect();
            let mut kinds = IndexSet::<(bool, &[State]), FxBuildHasher>::default();
            let states = accepts.iter().copied().zip(rows.chunks(width));
            let finer: Vec<State> = states.map(|kind| kinds.insert_full(kind).0 as State).collect();
            if finer == classes {
                let next = kinds.iter().flat_map(|kind| kind.1).copied().collect();
                return Ok(Automaton { tracks, next, accepts: kinds.iter().map(|kind| kind.0).collect() });
            }
            classes = finer;
        }
    }

    pub fn transitions(&self) -> usize {
        self.next.len()
    }

    pub fn states(&self) -> usize {
        self.accepts.len()
    }

    pub fn is_empty(&self) -> bool {
        !self.accepts.contains(&true)
    }

    fn step(&self, state: State, letter: usize) -> State {
        self.next[((state as usize) << self.tracks.len()) + letter]
    }

    /// The state from which nothing is accepted, if there is one.
    fn dead(&self) -> Option<State> {
        let stays = |state| (0..1 << self.tracks.len()).all(|letter| self.step(state, letter) == state);
        (0..self.states() as State).find(|&state| !self.accepts[state as usize] && stays(state))
    }

    pub fn complement(self) -> Automaton {
        Automaton { accepts: self.accepts.iter().map(|accepts| !accepts).collect(), ..self }
    }

    /// Reads `names[t]` in place of each track `t`. Several may get one name.
    pub fn renamed(&self, names: &[Track], budget: &Budget) -> Result<Automaton, Limit> {
        let renamed = self.tracks.iter().map(|&track| names[track]);
        let tracks = renamed.clone().collect();
        let letters = letters(&tracks, renamed, budget)?;
        let step = |&state: &State, letter: usize| Ok(self.step(state, letters[letter]));
        Automaton::explore(tracks, 0, step, |&state| self.accepts[state as usize], budget)
    }

    /// Runs both side by side, until one is dead.
    pub fn and(&self, other: &Automaton, budget: &Budget) -> Result<Automaton, Limit> {
        let tracks = &self.tracks | &other.tracks;
        let own_letters = letters(&tracks, self.tracks.clone(), budget)?;
        let other_letters = letters(&tracks, other.tracks.clone(), budget)?;
        let (own_dead, other_dead) = (self.dead(), other.dead());
        let step = |pair: &Option<(State, State)>, letter: usize| {
            let pair = pair.map(|(a, b)| (self.step(a, own_letters[letter]), other.step(b, other_letters[letter])));
            Ok(pair.filter(|&(a, b)| Some(a) != own_dead && Some(b) != other_dead))
        };
        let accepts = |pair: &Option<(State, State)>| {
            pair.is_some_and(|(a, b)| self.accepts[a as usize] && other.accepts[b as usize])
        };
        Automaton::explore(tracks, Some((0, 0)), step, accepts, budget)
    }

    /// Accepts where some values of `hidden` make this accept. Its state is the set of those that this could be in.
    pub fn erased(&self, hidden: &Tracks, budget: &Budget) -> Result<Automaton, Limit> {
        let tracks = &self.tracks - hidden;
        let mut guesses = vec![Vec::new(); 1 << tracks.len()];
        for (whole, letter) in letters(&self.tracks, tracks.clone(), budget)?.into_iter().enumerate() {
            guesses[letter].push(whole);
        }
        let dead = self.dead();
        let step = |states: &Vec<State>, letter: usize| {
            budget.spend_transitions(states.len() * guesses[letter].len())?;
            let targets = states.iter().flat_map(|&state| guesses[letter].iter().map(move |&it| self.step(state, it)));
            let mut targets: Vec<State> = targets.filter(|&target| Some(target) != dead).collect();
            targets.sort_unstable();
            targets.dedup();
            Ok(targets)
        };
        // The hidden numbers may be longer than the others, which then have leading zeros.
        let mut start = vec![0];
        loop {
            let longer = step(&start, 0)?;
            if longer == start {
                break;
            }
            start = longer;
        }
        let accepts = |states: &Vec<State>| states.iter().any(|&state| self.accepts[state as usize]);
        Automaton::explore(tracks, start, step, accepts, budget)
    }
}
