//! The writer of phrases for messages and verdicts. It only reads, and runs no search.

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use super::by_form::Scopes;
use super::diagnostic::Location;
use super::echo::Echo;
use super::excerpt::locate;
use crate::environment::{Callee, Claim, DefId, Environment, Expr, ExprId, Meaning, Proof, Subject};
use crate::print::symbolic::Symbolic;
use crate::print::{LINE_WIDTH, Notation};
use crate::syntax::Span;
use crate::trusted::game::GameId;

/// Puts games, terms and moves into words, with the user's names for games.
#[derive(Clone)]
pub struct Wording<'a> {
    pub env: &'a Environment,
    pub notation: Rc<Notation>,
    index: Rc<FileIndex>,
    /// Without it, a game that is the same form as a literal is written as that literal.
    pub(super) echo: Option<Rc<Echo>>,
    /// Where a term that is suggested would be written. Without it, moves go by number.
    pub(super) place: Option<Span>,
}

/// What is looked up in the files, and would take a pass over them each time.
struct FileIndex {
    /// Whether some file calls `nim`, so that nimbers are spoken of as heaps.
    uses_nim: bool,
    /// The numbers of the claims, in the order of their spans.
    claims: Vec<usize>,
    scopes: OnceCell<Scopes>,
}

impl<'a> Wording<'a> {
    /// This reads all the files' definitions. Where many are needed, get them from a [`WordingCache`].
    pub fn new(env: &'a Environment, ascii: bool) -> Self {
        let mut notation = Notation::new(env, ascii);
        for definition in &env.definitions {
            if let Meaning::Game { parameters, body } = &definition.meaning
                && let Some(value) = env.expressions[*body].value
                && parameters.is_empty()
                && env.kernel.games().as_literal(value).is_none()
            {
                notation.names.entry(value).or_insert_with(|| Rc::clone(&definition.name));
            }
        }
        let is_nim = |expr: &Expr| matches!(expr, Expr::Call(Callee::Builtin(called, _), _) if called.name == "nim");
        let uses_nim = env.expressions.iter().any(|expression| is_nim(&expression.expr));
        let mut claims: Vec<usize> = (0..env.claims.len()).collect();
        claims.sort_by_key(|&claim| env.claims[claim].span);
        let index = Rc::new(FileIndex { uses_nim, claims, scopes: OnceCell::new() });
        Wording { env, notation: Rc::new(notation), index, echo: None, place: None }
    }

    /// The same wording, which echoes games as the claim that holds `span` spells them.
    pub fn within(&self, span: impl Into<Option<Span>>) -> Wording<'a> {
        let place = span.into();
        let claim = place.and_then(|span| self.claim_at(span));
        Wording { echo: claim.map(|claim| Rc::new(Echo::of(self.env, claim))), place, ..self.clone() }
    }

    /// The same for the games before and after an arrow, which are in no file.
    pub fn echoing(&self, games: [ExprId; 2]) -> Wording<'a> {
        Wording { echo: Some(Rc::new(Echo::of_games(self.env, games))), ..self.clone() }
    }

    /// The same wording, which echoes every game as it is spelled on one side of the arrow.
    pub fn on_side(&self, is_source: bool) -> Wording<'a> {
        let one_sided = |echo: &Echo| {
            let anywhere = if is_source { &echo.source } else { &echo.target }.clone();
            Rc::new(Echo { anywhere, ..echo.clone() })
        };
        Wording { echo: self.echo.as_deref().map(one_sided), ..self.clone() }
    }

    /// The same for the claim of a named proof.
    pub fn within_proof(&self, proof: DefId) -> Wording<'a> {
        self.within(self.env[proof].span)
    }

    /// From now on, writes this game by a short name, however it was spelled.
    pub fn abbreviate(&mut self, game: GameId, name: Rc<str>) {
        Rc::make_mut(&mut self.notation).names.insert(game, name);
        if let Some(echo) = self.echo.as_mut().map(Rc::make_mut) {
            for spellings in [&mut echo.source, &mut echo.target, &mut echo.anywhere] {
                spellings.remove(&game);
            }
        }
    }

    /// The writer of numbers, conditions and games with variables. It keeps each to about a line.
    pub fn symbolic(&self) -> Symbolic<'a> {
        Symbolic::with_notation(self.env.kernel.games(), self.notation.clone()).clipped(LINE_WIDTH)
    }

    /// `auto` where that would count, and otherwise a hole to fill.
    pub fn filler(&self) -> &'static str {
        if self.may_offer_auto() { "auto" } else { "?" }
    }

    pub fn may_offer_auto(&self) -> bool {
        self.env.may_offer_auto(self.place)
    }

    pub fn locate(&self, span: Span) -> Location {
        locate(&self.env.sources, span)
    }

    /// The proof or the assertion whose text holds `span`.
    pub fn claim_at(&self, span: Span) -> Option<&'a Claim> {
        let start = |span: Span| (span.file, span.range().start);
        let after = self.index.claims.partition_point(|&claim| start(self.env.claims[claim].span) <= start(span));
        let claim = &self.env.claims[self.index.claims[after.checked_sub(1)?]];
        claim.span.holds(span).then_some(claim)
    }

    pub(super) fn scopes(&self) -> &Scopes {
        self.index.scopes.get_or_init(|| Scopes::new(self.env, self.notation.ascii))
    }

    /// The proof whose text holds `span`, if its statement could be read.
    pub fn proof_at(&self, span: Span) -> Option<&'a Proof> {
        match &self.claim_at(span)?.subject {
            Subject::Proof { proof, .. } => proof.as_deref(),
            Subject::Theorem { .. } | Subject::Assertion(_) => None,
        }
    }

    pub(super) fn uses_nim(&self) -> bool {
        self.index.uses_nim
    }
}

/// Keeps the tables of the last [`Wording`], with and without `ascii`, until the environment grows.
#[derive(Default)]
pub struct WordingCache([RefCell<Option<Tables>>; 2]);

struct Tables {
    version: Version,
    notation: Rc<Notation>,
    index: Rc<FileIndex>,
}

/// An environment only grows, so its sizes tell whether it has changed.
#[derive(PartialEq)]
struct Version {
    expressions: usize,
    definitions: usize,
    claims: usize,
    has_loops: bool,
}

impl WordingCache {
    /// `env` must be the same environment at each call.
    pub fn get<'a>(&self, env: &'a Environment, ascii: bool) -> Wording<'a> {
        let version = Version {
            expressions: env.expressions.next_id().index(),
            definitions: env.definitions.len(),
            claims: env.claims.len(),
            has_loops: env.kernel.games().has_any_loop(),
        };
        let mut cached = self.0[usize::from(ascii)].borrow_mut();
        cached.take_if(|tables| tables.version != version);
        let tables = cached.get_or_insert_with(|| {
            let Wording { notation, index, .. } = Wording::new(env, ascii);
            Tables { version, notation, index }
        });
        Wording { env, notation: tables.notation.clone(), index: tables.index.clone(), echo: None, place: None }
    }
}
