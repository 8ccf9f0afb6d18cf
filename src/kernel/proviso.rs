//! What misère play adds to the rules: each game lies in the universe, and each dituple meets its proviso.
//!
//! Under these conditions `G -> H` is derivable exactly when H is at least G in the universe. That order is
//! transitive, and is kept by sums, negatives and reordering of options. So each dituple in the cut-free form of `1`,
//! `;`, `+`, `-`, `swap` or `regroup` stands at a true sequent, and meets its proviso unasked. `unit` and `counit` are
//! the only combinators that can claim something false.

use rustc_hash::FxHashSet;

use super::{Combinator, Fault, Sequent, Term, rules};
use crate::budget::Resource;
use crate::game::{Convention, Flaw, GameId, Games, MisereOutcome, Player};

/// A side condition of misère play that fails, or that an atom leaves open.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Breach {
    Outside {
        game: GameId,
        flaw: Flaw,
    },
    /// Left does better in the source than in the target when `first` starts. Among all games no outcomes are compared.
    Proviso {
        goal: Sequent,
        first: Player,
        outcomes: Option<[MisereOutcome; 2]>,
    },
    /// The proviso at this goal depends on a declared atom.
    Undecided(Sequent),
}

/// The conditions on one node. Those on games with a lemma's variable wait for the lemma's uses, which hold none.
#[inline]
pub fn side_conditions<T>(games: &mut Games, node: &Term<T>, goal: Sequent) -> Result<(), Fault> {
    if !games.convention().is_misere() {
        return Ok(());
    }
    in_universe(games, goal)?;
    match node {
        &Term::Cut { middle, .. } => member(games, middle),
        Term::Dituple { .. } => proviso_at_use(games, goal),
        Term::Combinator(combinator, _) => match **combinator {
            Combinator::Diproduct { .. } => proviso_at_use(games, goal),
            Combinator::Unit(game) => in_each_position(games, game, Combinator::Unit),
            Combinator::Counit(game) => in_each_position(games, game, Combinator::Counit),
            Combinator::Sum(_) | Combinator::Negative | Combinator::Swap(..) | Combinator::Regroup(..) => Ok(()),
        },
        _ => Ok(()),
    }
}

pub fn in_universe(games: &mut Games, goal: Sequent) -> Result<(), Fault> {
    member(games, goal.source)?;
    member(games, goal.target)
}

pub fn member(games: &mut Games, game: GameId) -> Result<(), Fault> {
    if games.has_variable(game) && !games.has_loops(game) {
        return Ok(());
    }
    games.flaw(game, games.convention())?.map_or(Ok(()), |flaw| Err(Fault::Misere(Breach::Outside { game, flaw })))
}

fn proviso_at_use(games: &mut Games, goal: Sequent) -> Result<(), Fault> {
    if goal.has_variable(games) { Ok(()) } else { proviso(games, goal) }
}

/// The proviso of a dituple at `goal`.
///
/// Outcomes cannot be found beside atoms. There the proviso for all games is asked for: with the dituple's premises,
/// it implies that of each smaller universe.
pub fn proviso(games: &mut Games, goal: Sequent) -> Result<(), Fault> {
    let (Sequent { source, target, .. }, has_atom) = (goal, goal.has_atom(games));
    let outcomes = match games.convention() {
        Convention::Normal => return Ok(()),
        _ if games.is_opaque(source) || games.is_opaque(target) => return Err(Fault::Misere(Breach::Undecided(goal))),
        Convention::Dicot if !has_atom => Some([games.misere_outcome(source)?, games.misere_outcome(target)?]),
        Convention::DeadEnding if !has_atom => Some([games.strong_outcome(source)?, games.strong_outcome(target)?]),
        _ => None,
    };
    // Among all games, a player is sure to win beside an end of their own only where they cannot move.
    let mut stuck = |game| games.option_counts(game).map(|counts| MisereOutcome(counts.map(|count| count == 0)));
    let [lower, upper] = match outcomes {
        Some(outcomes) => outcomes,
        None => [stuck(source)?, stuck(target)?],
    };
    match lower.exceeds(upper) {
        None => Ok(()),
        Some(_) if has_atom && games.convention() != Convention::Misere => Err(Fault::Misere(Breach::Undecided(goal))),
        Some(first) => Err(Fault::Misere(Breach::Proviso { goal, first, outcomes })),
    }
}

/// The cut-free form of `unit<G>` or `counit<G>` has one dituple for each position of G.
fn in_each_position(games: &mut Games, game: GameId, copy: fn(GameId) -> Combinator) -> Result<(), Fault> {
    let (mut pending, mut seen) = (vec![game], FxHashSet::default());
    while let Some(position) = pending.pop() {
        games.budget.spend(Resource::Steps, 1)?;
        if seen.insert(position) {
            let goal = rules::conclusion(games, copy(position))?.ok_or(Fault::Malformed)?;
            proviso_at_use(games, goal)?;
            pending.extend(games.sides(position)?.concat());
        }
    }
    Ok(())
}
