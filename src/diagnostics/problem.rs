//! What can be reported. Each feature has its own error type, and implements [`Explain`] beside it.

use std::any::Any;
use std::rc::Rc;

use super::advice::{Advice, Advisor};
use super::message::Message;
use super::wording::Wording;
use crate::environment::{Proof, Status};
use crate::strategy::Turn;
use crate::syntax::Span;
use crate::trusted::game::{GameId, Player};
use crate::trusted::kernel::Sequent;

/// An error that can be told to a user. Only [`advice`](Explain::advice) may search, and it runs first.
pub trait Explain: Any {
    /// The best status that a file with this problem can have. A mere warning has [`Status::Valid`].
    fn status(&self) -> Status {
        Status::Rejected
    }

    /// Commands that want only some definitions of a file overlook its holes.
    fn is_hole(&self) -> bool {
        false
    }

    /// Whether this is a term that falls short of its goal. If that goal is false, an earlier move is to blame.
    fn concerns_goal(&self) -> bool {
        false
    }

    /// What the solver can add to the message.
    fn advice(&self, _advisor: &mut Advisor, _place: Option<&Place>) -> Advice {
        Advice::default()
    }

    /// Whether the message leaves nothing to say about the truth of the proof's claim.
    fn settles(&self, _claim: Sequent, _place: Option<&Place>) -> bool {
        false
    }

    /// What to do if the real cause may be a character that looks like another, or a symbol in another spelling.
    fn misreading(&self, _context: &Context) -> Option<String> {
        None
    }

    /// The code and the words.
    fn message(&self, context: &Context) -> Message;

    fn at(self, span: impl Into<Option<Span>>) -> Mistake
    where
        Self: Sized,
    {
        Problem::from(self).at(span)
    }
}

/// All that a message may draw on.
pub struct Context<'a> {
    pub wording: &'a Wording<'a>,
    pub span: Option<Span>,
    pub place: Option<&'a Place>,
    pub advice: Advice,
}

impl Context<'_> {
    /// The user's text that the message is about.
    pub fn source_text(&self) -> &str {
        self.span.map_or("", |span| self.wording.env.sources.text(span))
    }

    /// The same, cut short and in backquotes.
    pub fn quoted(&self) -> String {
        self.span.map(|span| self.wording.quote(span)).unwrap_or_default()
    }
}

/// Any error that can be explained.
#[derive(Clone)]
pub struct Problem(Rc<dyn Explain>);

impl<E: Explain> From<E> for Problem {
    fn from(error: E) -> Problem {
        Problem(Rc::new(error))
    }
}

impl std::ops::Deref for Problem {
    type Target = dyn Explain;

    fn deref(&self) -> &dyn Explain {
        &*self.0
    }
}

impl Problem {
    /// The error, if it is of this type.
    pub fn get<E: Explain>(&self) -> Option<&E> {
        (&*self.0 as &dyn Any).downcast_ref()
    }

    pub fn at(self, span: impl Into<Option<Span>>) -> Mistake {
        Mistake { span: span.into(), problem: self, place: None, rejected: None }
    }
}

/// A problem, and where it is.
pub struct Mistake {
    pub span: Option<Span>,
    pub problem: Problem,
    pub place: Option<Box<Place>>,
    /// The proof that this is the first mistake of.
    pub rejected: Option<Rc<Proof>>,
}

/// Where in a strategy something is: what must be proved there, and the way there.
#[derive(Clone, Debug)]
pub struct Place {
    pub goal: Sequent,
    /// The last steps from the top of the proof, after `skipped` earlier ones.
    pub steps: Vec<Step>,
    pub skipped: usize,
    /// The statement, if `goal` is the one written there.
    pub statement: Option<Span>,
}

/// One step from a term down to a subterm.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    /// A move of Right's, to which the subterm replies.
    Turn(Turn),
    /// A move of Left's. The span runs from its `σ` or `π` to the end of its number or its game.
    Move {
        turn: Turn,
        span: Span,
    },
    CutHalf {
        second: bool,
        middle: GameId,
    },
    Argument {
        index: usize,
        lemma: Span,
    },
    Summand {
        second: bool,
    },
    Negated,
    Component {
        owner: Player,
        index: u64,
    },
}
