//! One id for each form, so that equal e-nodes are equal as data.

use rustc_hash::FxHashMap;

use crate::graph::walk::{need, recurse};
use crate::trusted::game::{GameError, GameId, Games};
use crate::trusted::kernel::{Combinator, Kernel, Sequent, Term, TermId};

#[derive(Default)]
pub struct Representatives {
    games: Forms,
    terms: FxHashMap<TermId, TermId>,
}

#[derive(Default)]
struct Forms {
    chosen: FxHashMap<GameId, GameId>,
    /// By their numbers of options: the representatives that are plain, and the others.
    candidates: FxHashMap<[u64; 2], [Vec<GameId>; 2]>,
}

impl Forms {
    fn game(&mut self, games: &Games, game: GameId) -> Result<GameId, GameError> {
        if let Some(&chosen) = self.chosen.get(&game) {
            return Ok(chosen);
        }
        let ([plain, others], is_plain) =
            (self.candidates.entry(games.option_counts(game)?).or_default(), games.is_plain(game));
        for &candidate in others.iter().chain(if is_plain { &[] } else { &plain[..] }) {
            if games.same(game, candidate)? {
                self.chosen.insert(game, candidate);
                return Ok(candidate);
            }
        }
        if is_plain { plain } else { others }.push(game);
        self.chosen.insert(game, game);
        Ok(game)
    }

    fn sequent(&mut self, games: &Games, sequent: Sequent) -> Result<Sequent, GameError> {
        Ok(Sequent { source: self.game(games, sequent.source)?, target: self.game(games, sequent.target)?, ..sequent })
    }
}

impl Representatives {
    pub fn sequent(&mut self, games: &Games, sequent: Sequent) -> Result<Sequent, GameError> {
        self.games.sequent(games, sequent)
    }

    /// The same term with no sequent stated, and with representatives as the games of its cuts and sums.
    pub fn term(&mut self, kernel: &Kernel, root: TermId) -> Result<TermId, GameError> {
        let (games, terms) = (kernel.games(), kernel.terms());
        recurse(&mut self.terms, root, |term, known| {
            let subterms = need!(known.all(terms.get(term).subterms().iter().copied()));
            let mut node = terms.get(term).with_subterms(&subterms);
            match &mut node {
                Term::Stated { body, .. } => return Ok(Some(*body)),
                Term::Cut { middle, .. } => *middle = self.games.game(games, *middle)?,
                Term::Combinator(combinator, _) => {
                    if let Combinator::Sum([f, g]) = &mut **combinator {
                        (*f, *g) = (self.games.sequent(games, *f)?, self.games.sequent(games, *g)?);
                    }
                }
                _ => {}
            }
            terms.add(node).map(Some)
        })
    }
}
