//! What each instruction of a rule does, whether terms are kept in the e-graph or in the kernel's arena.

use std::borrow::Cow;

use super::normalizer::RewriteError;
use super::program::{Game, Head, Instruction, List, Number, Operator, Part, SimpleCut, carried_game};
use crate::trusted::budget::Resource;
use crate::trusted::game::{GameId, Games, Player};
use crate::trusted::kernel::{Combinator, Kind, Sequent, Term, TermId, Terms};

/// A place where terms are kept.
pub trait Store {
    type Ref: Copy;

    fn node(&self, term: Self::Ref) -> Cow<'_, Term<Self::Ref>>;
    fn kind(&self, term: Self::Ref) -> Kind;
    fn head(&self, term: Self::Ref) -> Head;
    fn as_move(&self, term: Self::Ref) -> Option<(Player, u64, Self::Ref)>;
    /// One side of a dituple.
    fn replies(&self, dituple: Self::Ref, side: Player) -> &[Self::Ref];
}

impl Store for Terms {
    type Ref = TermId;

    fn node(&self, term: TermId) -> Cow<'_, Term> {
        Cow::Borrowed(self.get(term))
    }

    fn kind(&self, term: TermId) -> Kind {
        self.contents(term).kind
    }

    fn head(&self, term: TermId) -> Head {
        Head::of(self.get(term))
    }

    fn as_move(&self, term: TermId) -> Option<(Player, u64, TermId)> {
        if let Term::Move { owner, index, body } = *self.get(term) { Some((owner, index, body)) } else { None }
    }

    fn replies(&self, dituple: TermId, side: Player) -> &[TermId] {
        side_of(self.get(dituple), side)
    }
}

fn side_of<R>(node: &Term<R>, side: Player) -> &[R] {
    let (left, right) = node.subterms().split_at(node.split());
    if side == Player::Left { left } else { right }
}

/// A place in the program of a rule that is at work on a redex.
pub struct Cursor<R> {
    pub redex: Term<R>,
    pub next: usize,
    /// The index of the current `…`, and its last value.
    repetition: (u64, u64),
}

/// The terms that a program has built and not yet used.
pub struct Operands<R> {
    pub values: Vec<R>,
    /// Where each unfinished side of a dituple starts in `values`.
    pub sides: Vec<usize>,
}

impl<R> Default for Operands<R> {
    fn default() -> Self {
        Operands { values: Vec::new(), sides: Vec::new() }
    }
}

impl<R: Copy> Cursor<R> {
    pub fn new(redex: Term<R>) -> Self {
        Cursor { redex, next: 0, repetition: (0, 0) }
    }

    /// Runs the instruction at the cursor. If it makes a node, the caller stores that and pushes it.
    #[inline(always)]
    pub fn advance(
        &mut self,
        instruction: &Instruction,
        Operands { values, sides }: &mut Operands<R>,
        store: &impl Store<Ref = R>,
        games: &Games,
    ) -> Result<Option<Term<R>>, RewriteError> {
        let mut scope = Scope { redex: &self.redex, repetition: self.repetition.0, store, games };
        self.next += 1;
        match instruction {
            Instruction::Identity => return Ok(Some(Term::Identity)),
            Instruction::Part(part) => values.push(scope.part(part)?),
            Instruction::Cut(cut) => return scope.cut(cut).map(Some),
            Instruction::Apply(operator, games) => return scope.redex(*operator, games, values).map(Some),
            &Instruction::Move(owner, ref index) => {
                let (index, [body]) = (scope.index(index)?, pop(values));
                return Ok(Some(Term::Move { owner, index, body }));
            }
            Instruction::BeginSide => sides.push(values.len()),
            Instruction::Dituple => {
                let [start, bar] = pop(sides);
                let replies = values.drain(start..).collect();
                return Ok(Some(Term::Dituple { split: (bar - start) as u32, replies }));
            }
            Instruction::Repeat { times, end } => {
                self.repetition = (1, scope.number(times)?);
                games.budget().spend_on_list(Resource::Steps, 4u64.saturating_mul(self.repetition.1))?;
                if self.repetition.1 == 0 {
                    self.next = end + 1;
                }
            }
            Instruction::Next { start } => {
                self.repetition.0 += 1;
                if self.repetition.0 <= self.repetition.1 {
                    self.next = start + 1;
                }
            }
        }
        Ok(None)
    }
}

/// The last `N` entries of a stack. A compiled program has always pushed them.
pub fn pop<T: Copy, const N: usize>(stack: &mut Vec<T>) -> [T; N] {
    let start = stack.len() - N;
    let popped = std::array::from_fn(|place| stack[start + place]);
    stack.truncate(start);
    popped
}

/// The values of a rule's variables.
pub struct Scope<'a, S: Store> {
    pub redex: &'a Term<S::Ref>,
    pub repetition: u64,
    pub store: &'a S,
    pub games: &'a Games,
}

impl<'a, S: Store> Scope<'a, S> {
    #[inline]
    fn first_move(&self, place: usize) -> Result<(Player, u64, S::Ref), RewriteError> {
        self.store.as_move(self.redex.subterms()[place]).ok_or(RewriteError::IndexOutOfRange)
    }

    #[inline(always)]
    fn list(&self, list: List) -> &'a [S::Ref] {
        match list.operand {
            Some(place) => self.store.replies(self.redex.subterms()[place], list.side),
            None => side_of(self.redex, list.side),
        }
    }

    /// The game and the halves of an operand that is a cut.
    fn inner_cut(&self, place: usize) -> Result<(GameId, [S::Ref; 2]), RewriteError> {
        match *self.store.node(self.redex.subterms()[place]) {
            Term::Cut { middle, halves } => Ok((middle, halves)),
            _ => Err(RewriteError::IndexOutOfRange),
        }
    }

    #[inline(always)]
    fn part(&mut self, part: &Part) -> Result<S::Ref, RewriteError> {
        match part {
            &Part::Operand(place) => Ok(self.redex.subterms()[place]),
            &Part::Body(place) => Ok(self.first_move(place)?.2),
            &Part::Half(place, half) => Ok(self.inner_cut(place)?.1[half]),
            Part::Item(list, index) => {
                let index = usize::try_from(self.index(index)?).ok();
                index.and_then(|index| self.list(*list).get(index)).copied().ok_or(RewriteError::IndexOutOfRange)
            }
        }
    }

    #[inline(always)]
    pub fn cut(&mut self, cut: &SimpleCut) -> Result<Term<S::Ref>, RewriteError> {
        let halves = [self.part(&cut.halves[0])?, self.part(&cut.halves[1])?];
        Ok(Term::Cut { middle: self.game(&cut.middle)?, halves })
    }

    /// An index as the kernel counts it, from 0.
    #[inline(always)]
    pub fn index(&mut self, index: &Number) -> Result<u64, RewriteError> {
        self.number(index)?.checked_sub(1).ok_or(RewriteError::IndexOutOfRange)
    }

    /// The cases that the seven rules use are kept apart from the recursive ones, so that they can be inlined.
    #[inline(always)]
    fn number(&mut self, number: &Number) -> Result<u64, RewriteError> {
        match number {
            Number::IndexOf(place) => Ok(self.first_move(*place)?.1 + 1),
            Number::Repetition => Ok(self.repetition),
            _ => self.computed_number(number),
        }
    }

    fn computed_number(&mut self, number: &Number) -> Result<u64, RewriteError> {
        Ok(match number {
            Number::Constant(constant) => *constant,
            Number::IndexOf(_) | Number::Repetition => self.number(number)?,
            Number::Length(list) => self.list(*list).len() as u64,
            Number::OptionCount(game, owner) => {
                let game = self.game(game)?;
                self.games.option_count(game, *owner)?
            }
            Number::OptionLike(games, owner) => {
                let (game, model) = (self.game(&games[0])?, self.game(&games[1])?);
                if Operator::of(self.redex) == Some(Operator::Dissect) {
                    return self.copying_move(game, *owner, model);
                }
                // Options with the same regions are matched in order, so that the matching is one to one.
                let mut rank = 0;
                if let Game::Option(parent, owner, index) = &games[1] {
                    let (parent, index) = (self.game(parent)?, self.index(index)?);
                    rank = self.games.options_like(parent, *owner, model)?.partition_point(|&place| place < index);
                }
                self.games.options_like(game, *owner, model)?.get(rank).ok_or(RewriteError::IndexOutOfRange)? + 1
            }
            Number::Plus(parts) => {
                self.number(&parts[0])?.checked_add(self.number(&parts[1])?).ok_or(RewriteError::IndexOutOfRange)?
            }
        })
    }

    /// The first of `owner`'s options in `game` with which a dissection holds again, after Right has moved to `model`.
    fn copying_move(&self, game: GameId, owner: Player, model: GameId) -> Result<u64, RewriteError> {
        for (number, &option) in (1..).zip(self.games.options(game, owner)?) {
            let (source, target) = if owner == Player::Left { (model, option) } else { (option, model) };
            if self.games.is_dissection(source, target)? {
                return Ok(number);
            }
        }
        Err(RewriteError::IndexOutOfRange)
    }

    #[inline(always)]
    fn game(&mut self, game: &Game) -> Result<GameId, RewriteError> {
        match game {
            Game::Carried(slot) => carried_game(self.redex, *slot).ok_or(RewriteError::IndexOutOfRange),
            &Game::OfInnerCut(place) => Ok(self.inner_cut(place)?.0),
            Game::Option(game, owner, index) => self.option(game, *owner, index),
        }
    }

    fn option(&mut self, game: &Game, owner: Player, index: &Number) -> Result<GameId, RewriteError> {
        let (game, index) = (self.game(game)?, self.index(index)?);
        self.games.option(game, owner, index)?.ok_or(RewriteError::IndexOutOfRange)
    }

    /// A cut or a combinator over the last of `values`.
    #[inline]
    fn redex(
        &mut self,
        operator: Operator,
        games: &[Game],
        values: &mut Vec<S::Ref>,
    ) -> Result<Term<S::Ref>, RewriteError> {
        let store = self.store;
        let mut game = |slot: usize| self.game(&games[slot]);
        let (combinator, operands): (_, Box<[S::Ref]>) = match operator {
            Operator::Cut => return Ok(Term::Cut { middle: game(0)?, halves: pop(values) }),
            Operator::Sum => {
                let [f, g] = pop(values);
                let first = Sequent { kind: store.kind(f), source: game(0)?, target: game(1)? };
                let second = Sequent { kind: store.kind(g), source: game(2)?, target: game(3)? };
                (Combinator::Sum([first, second]), [f, g].into())
            }
            Operator::Negative => (Combinator::Negative, pop::<_, 1>(values).into()),
            Operator::Swap => (Combinator::Swap(game(0)?, game(1)?), [].into()),
            Operator::Unit => (Combinator::Unit(game(0)?), [].into()),
            Operator::Counit => (Combinator::Counit(game(0)?), [].into()),
            Operator::Regroup => (Combinator::Regroup(game(0)?, game(1)?), [].into()),
            Operator::Dissect => (Combinator::Dissect(game(0)?, game(1)?), [].into()),
            Operator::Diproduct => unreachable!("a rule's result holds no diproduct"),
        };
        Ok(Term::Combinator(Box::new(combinator), operands))
    }
}
