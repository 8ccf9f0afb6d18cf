//! Infers the source or the target of a term, perhaps from the other one.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::errors::TermError;
use super::forms::FormIndex;
use super::moves::MoveTarget;
use super::open::Applied;
use super::terms::TermElaborator;
use super::uses::Referent;
use crate::diagnostics::Problem;
use crate::graph::walk::{Known, deeper, need, recurse};
use crate::syntax::Span;
use crate::syntax::tree::{TermRef, TermSyntax};
use crate::trusted::budget::Resource;
use crate::trusted::game::{GameError, GameId, Player};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum End {
    Source,
    Target,
}

impl End {
    fn other(self) -> End {
        if self == End::Source { End::Target } else { End::Source }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shown {
    Game(GameId),
    /// A mistake is in the way, at this position of [`Inference::mistakes`]. It is not reported yet.
    Wrong(usize),
    /// A mistake that is reported already is in the way.
    Broken,
    Nothing,
}

impl Shown {
    /// The more informative of the two.
    pub fn or(self, other: Shown) -> Shown {
        match (self, other) {
            (Shown::Game(_), _) | (Shown::Wrong(_), Shown::Wrong(_) | Shown::Broken) | (_, Shown::Nothing) => self,
            _ => other,
        }
    }

    pub fn game(self) -> Option<GameId> {
        if let Shown::Game(game) = self { Some(game) } else { None }
    }
}

/// A term, the end that is wanted, and the other end if it is known.
type Question = (TermRef, End, Option<GameId>);

#[derive(Default)]
pub struct Inference {
    answers: FxHashMap<Question, Shown>,
    pub mistakes: Vec<(Span, Problem)>,
    pub forms: FormIndex,
    /// The candidates of each open term.
    pub applied: FxHashMap<TermRef, Rc<[Applied]>>,
    /// Whether an operand of a sum may go between two games.
    pub admitted: FxHashMap<(TermRef, [GameId; 2]), bool>,
    /// The answers that take a search of their own, which may ask further questions while `answers` is in use.
    searched: FxHashMap<Question, Shown>,
}

/// The games of all the parts, or why one is missing.
fn all_games(parts: &[Shown]) -> Result<Vec<GameId>, Shown> {
    let missing = || parts.iter().copied().filter(|part| part.game().is_none()).fold(Shown::Nothing, Shown::or);
    parts.iter().map(|part| part.game()).collect::<Option<_>>().ok_or_else(missing)
}

impl TermElaborator<'_, '_> {
    pub fn infer(&mut self, term: TermRef, end: End, given: Option<GameId>) -> Result<Shown, GameError> {
        if let Some(shown) = self.at_once((term, end, given)) {
            return Ok(shown);
        }
        let mut answers = std::mem::take(&mut self.inference.answers);
        let shown = recurse(&mut answers, (term, end, given), |question, known| self.infer_step(question, known));
        self.inference.answers = answers;
        shown
    }

    /// The source and the target, if the term shows both without a goal.
    pub fn infer_both(&mut self, term: TermRef) -> Result<Option<[GameId; 2]>, GameError> {
        let (source, target) = (self.infer(term, End::Source, None)?, self.infer(term, End::Target, None)?);
        Ok(source.game().zip(target.game()).map(Into::into))
    }

    /// Whether a mistake that is reported already keeps a term from showing its games.
    pub fn is_broken(&mut self, term: TermRef) -> Result<bool, GameError> {
        Ok(self.infer(term, End::Source, None)? == Shown::Broken
            || self.infer(term, End::Target, None)? == Shown::Broken)
    }

    fn at_once(&self, (term, end, given): Question) -> Option<Shown> {
        match self.subterm(term).referent {
            Referent::Nothing | Referent::Open(_) => None,
            Referent::Folding(folding) if (folding.label == Player::Right) == (end == End::Source) => {
                Some(Shown::Game(folding.fixed_point))
            }
            Referent::Folding(_) => None,
            Referent::Auto => Some(Shown::Nothing),
            Referent::Broken => Some(Shown::Broken),
            Referent::Identity => Some(given.map_or(Shown::Nothing, Shown::Game)),
            Referent::Shown(sequent, _) => {
                Some(Shown::Game(if end == End::Source { sequent.source } else { sequent.target }))
            }
        }
    }

    /// Leaves are answered directly, which keeps them out of the memo.
    fn ask(&self, known: &mut Known<Question, Shown>, question: Question) -> Option<Shown> {
        self.at_once(question).or_else(|| known.get(question))
    }

    fn wrong(&mut self, span: Span, problem: Problem) -> Shown {
        self.inference.mistakes.push((span, problem));
        Shown::Wrong(self.inference.mistakes.len() - 1)
    }

    fn search_once(
        &mut self,
        question: Question,
        search: impl FnOnce(&mut Self) -> Result<Shown, GameError>,
    ) -> Result<Shown, GameError> {
        if let Some(&shown) = self.inference.searched.get(&question) {
            return Ok(shown);
        }
        let shown = deeper(|| search(self))?;
        self.inference.searched.insert(question, shown);
        Ok(shown)
    }

    fn infer_step(
        &mut self,
        question: Question,
        known: &mut Known<Question, Shown>,
    ) -> Result<Option<Shown>, GameError> {
        if let Some(shown) = self.at_once(question) {
            return Ok(Some(shown));
        }
        self.games().budget().spend(Resource::Steps, 1)?;
        let (term, end, given) = question;
        if let Referent::Open(_) = self.subterm(term).referent {
            return self.search_once(question, |terms| terms.open_end(term, end, given)).map(Some);
        }
        Ok(Some(match &self.node(term).syntax {
            TermSyntax::Group(items) if items.len() == 1 => need!(self.ask(known, (items[0], end, given))),
            // Only the far end of a fold or an unfold is asked here, and that is its argument's.
            TermSyntax::Use(syntax) => need!(self.ask(known, (syntax.proofs()[0], end, None))),
            // σ leaves the source as it is, and π the target.
            &TermSyntax::Move { sigma, head, form, body } if sigma == (end == End::Source) => {
                let owner = if sigma { Player::Left } else { Player::Right };
                let option = match (form, given) {
                    (Some(form), _) if self.elaborator.move_name(form).is_none() => self.elaborator.game(form),
                    (_, None) => None,
                    (_, Some(game)) => match self.option_index(game, owner, head, form)? {
                        MoveTarget::Option(index) => self.games().option(game, owner, index)?,
                        MoveTarget::Wrong(span, error) => return Ok(Some(self.wrong(span, error))),
                    },
                };
                need!(self.ask(known, (body, end, option)))
            }
            &TermSyntax::Cut { halves: [first, second], game, .. } => {
                let (near, far) = if end == End::Source { (first, second) } else { (second, first) };
                let own = need!(self.ask(known, (near, end, None)));
                if matches!(own, Shown::Game(_) | Shown::Broken) {
                    return Ok(Some(own));
                }
                match game
                    .and_then(|game| self.elaborator.game(game))
                    .map(Shown::Game)
                    .or_else(|| self.ask(known, (far, end, given)))
                {
                    Some(Shown::Game(middle)) => need!(self.ask(known, (near, end, Some(middle)))).or(own),
                    other => own.or(need!(other)),
                }
            }
            &TermSyntax::Negative(body) => {
                let given = given.map(|game| self.games().negative(game)).transpose()?;
                match need!(self.ask(known, (body, end.other(), given))) {
                    Shown::Game(game) => Shown::Game(self.games().negative(game)?),
                    other => other,
                }
            }
            TermSyntax::Sum(summands) => {
                let parts = need!(known.all(summands.map(|summand| (summand, end, None))));
                if let Some(other) = given
                    && all_games(&parts).is_err_and(|missing| missing != Shown::Broken)
                {
                    let found = self.search_once(question, |terms| {
                        Ok(terms.sum_end(*summands, end, other)?.map_or(Shown::Nothing, Shown::Game))
                    })?;
                    if found != Shown::Nothing {
                        return Ok(Some(found));
                    }
                }
                match (all_games(&parts), parts.iter().position(|&part| part == Shown::Nothing)) {
                    (Ok(games), _) => Shown::Game(self.games().sum(&games)?),
                    (Err(Shown::Nothing), Some(place)) => {
                        self.wrong(self.node(summands[place]).span, TermError::SummandUnknown.into())
                    }
                    (Err(shown), _) => shown,
                }
            }
            TermSyntax::Diproduct { arrows, split } => {
                let split = *split as usize;
                let options = self.options_if_counted(given, [split, arrows.len() - split])?;
                let questions =
                    arrows.iter().enumerate().map(|(place, &arrow)| (arrow, end, options.get(place).copied()));
                match all_games(&need!(known.all(questions))) {
                    Ok(games) => Shown::Game(self.games().braces(&games[..split], &games[split..])?),
                    Err(shown) => shown,
                }
            }
            _ => Shown::Nothing,
        }))
    }

    /// Left's options and then Right's, if there are just so many; otherwise none.
    fn options_if_counted(&mut self, game: Option<GameId>, counts: [usize; 2]) -> Result<Vec<GameId>, GameError> {
        let mut options = Vec::new();
        if let Some(game) = game
            && self.games().option_counts(game)? == counts.map(|count| count as u64)
        {
            for owner in Player::BOTH {
                options.extend(self.games().options(game, owner)?);
            }
        }
        Ok(options)
    }
}
