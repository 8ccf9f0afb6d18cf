//! Strategies with their sequents, to be built and taken apart.

use rustc_hash::FxHashMap;

use super::category::Options;
use crate::rewrite::{Normalizer, RewriteError};
use crate::solve::{Search, Solver};
use crate::trusted::budget::Resource;
use crate::trusted::game::{GameError, GameId, Player};
use crate::trusted::kernel::{Kernel, Kind, Sequent, Term, TermId, rules};

/// A term, and the sequent that it is to prove. The kernel checks it whenever it is normalized.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Strategy {
    pub term: TermId,
    pub sequent: Sequent,
}

impl Strategy {
    pub fn identity(game: GameId) -> Strategy {
        Strategy { term: TermId::IDENTITY, sequent: Sequent::arrow(game, game) }
    }

    pub fn is_identity(self) -> bool {
        self.term == TermId::IDENTITY
    }
}

/// Left's first move in a cross-arrow, and her strategy after it.
#[derive(Clone, Copy)]
pub struct Opening {
    pub owner: Player,
    pub index: u64,
    pub rest: Strategy,
}

pub struct Tools<'a> {
    pub kernel: &'a Kernel,
    pub normalizer: &'a mut Normalizer,
    pub solver: &'a mut Solver,
}

impl Tools<'_> {
    pub fn spend(&self, resource: Resource, amount: usize) -> Result<(), GameError> {
        Ok(self.kernel.budget().spend(resource, amount as u64)?)
    }

    pub fn options(&mut self, game: GameId) -> Result<Options<GameId>, GameError> {
        let games = self.kernel.games();
        let left = games.options(game, Player::Left)?.to_vec();
        let options = Options { left, right: games.options(game, Player::Right)?.to_vec() };
        self.spend(Resource::Steps, 1 + (options.left.len() + options.right.len()) / 4)?;
        Ok(options)
    }

    pub fn braces(&mut self, options: &Options<GameId>) -> Result<GameId, GameError> {
        self.kernel.games().braces(&options.left, &options.right)
    }

    pub fn holds(&mut self, goal: Sequent) -> Result<bool, GameError> {
        self.solver.holds(self.kernel.games(), goal)
    }

    /// Some strategy for a true sequent without atoms.
    pub fn find(&mut self, sequent: Sequent) -> Result<Strategy, RewriteError> {
        let found = Search::new(self.kernel, self.solver, &mut FxHashMap::default(), &[]).run(sequent)?;
        self.normal(Strategy {
            term: found.ok_or(RewriteError::Internal("no strategy was found for a true sequent"))?,
            sequent,
        })
    }

    pub fn normal(&mut self, Strategy { term, sequent }: Strategy) -> Result<Strategy, RewriteError> {
        Ok(Strategy { term: self.normalizer.normalize(self.kernel, term, sequent, &[])?, sequent })
    }

    pub fn node(&mut self, node: Term, sequent: Sequent) -> Result<Strategy, GameError> {
        Ok(Strategy { term: self.kernel.terms().add(node)?, sequent })
    }

    /// `f ; g`, with the cut left in.
    pub fn cut(&mut self, f: Strategy, g: Strategy) -> Result<Strategy, GameError> {
        let kind = f.sequent.kind.max(g.sequent.kind);
        let sequent = Sequent { kind, source: f.sequent.source, target: g.sequent.target };
        self.node(Term::Cut { middle: f.sequent.target, halves: [f.term, g.term] }, sequent)
    }

    /// The normal form of `f ; g`.
    pub fn compose(&mut self, f: Strategy, g: Strategy) -> Result<Strategy, RewriteError> {
        let cut = self.cut(f, g)?;
        self.normal(cut)
    }

    /// `σ·rest` or `π·rest`, where the move is made in `game`.
    pub fn open(&mut self, game: GameId, Opening { owner, index, rest }: Opening) -> Result<Strategy, GameError> {
        let sequent = Sequent { kind: Kind::Cross, ..rules::after_left_moves(rest.sequent, owner, game) };
        self.node(Term::Move { owner, index, body: rest.term }, sequent)
    }

    pub fn dituple(
        &mut self,
        source: GameId,
        target: GameId,
        replies: &Options<Strategy>,
    ) -> Result<Strategy, GameError> {
        let terms = replies.left.iter().chain(&replies.right).map(|reply| reply.term).collect();
        self.node(Term::Dituple { split: replies.left.len() as u32, replies: terms }, Sequent::arrow(source, target))
    }

    /// The first move of a cross-arrow, unless its head is no move.
    pub fn opening(&mut self, Strategy { term, sequent }: Strategy) -> Result<Option<Opening>, RewriteError> {
        let &Term::Move { owner, index, body } = self.kernel.terms().get(term) else { return Ok(None) };
        let after = rules::first_move(self.kernel.games(), owner, index, sequent).map_err(|error| (error, sequent))?;
        Ok(Some(Opening { owner, index, rest: Strategy { term: body, sequent: after } }))
    }

    /// The replies of a dituple, or of a copycat between games with known moves.
    pub fn replies(&mut self, Strategy { term, sequent }: Strategy) -> Result<Option<Options<Strategy>>, GameError> {
        let written = match self.kernel.terms().get(term) {
            Term::Dituple { replies, .. } => Some(replies.clone()),
            Term::Identity if !self.kernel.games().is_opaque(sequent.source) => None,
            _ => return Ok(None),
        };
        let (mut sides, mut place) = ([Vec::new(), Vec::new()], 0);
        for owner in Player::BOTH {
            for (index, &option) in (0..).zip(self.options(sequent.right_moves_in(owner))?.of(owner)) {
                let term = match &written {
                    Some(replies) => replies[place],
                    None => self.kernel.terms().add(Term::Move { owner, index, body: TermId::IDENTITY })?,
                };
                sides[owner as usize]
                    .push(Strategy { term, sequent: rules::after_right_moves(sequent, owner, option) });
                place += 1;
            }
        }
        let [left, right] = sides;
        Ok(Some(Options { left, right }))
    }
}
