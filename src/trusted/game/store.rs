//! The arena of game forms, and their constructors.

use std::cell::{Cell, OnceCell, RefCell};
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::error::GameError;
use super::misere::State;
use super::same::Comparisons;
use super::{Convention, Family, FamilyId, Literal, Loops, Player, Position, System, Value};
use crate::trusted::arena::{Arena, Interner};
use crate::trusted::budget::{Budget, Limit, Resource};

/// Equal ids are the same form. Unequal ids may be too: [`Games::same`] decides.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct GameId(u32);

impl GameId {
    pub const ZERO: GameId = GameId(0);

    pub(super) fn index(self) -> usize {
        self.0 as usize
    }
}

/// How a game was built. Its options follow from this, on demand.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Form {
    Literal(Literal),
    /// Left's options, then Right's. Never those of a literal.
    Braces([Box<[GameId]>; 2]),
    /// Two or more parts, none of them a sum or 0.
    Sum(Box<[GameId]>),
    /// Of braces, a position or an atom; negation is pushed through the rest.
    Negative(GameId),
    Position(Position),
    /// A member of a family. The games among its arguments have no loops or atoms.
    Instance(FamilyId, Box<[Value]>),
    /// A lemma's variable: a game whose moves are unknown.
    Variable {
        name: Rc<str>,
        /// Whether it stands for an element of a list of options. The list may be empty, so it may not be there at all.
        is_list_element: bool,
    },
    /// A game that a file declares with `atom`. Its moves are unknown too.
    Atom(Rc<str>),
    /// A position among some that lead back to one another.
    Loop(Rc<System>, u32),
    /// A loop's name inside its own body. It counts as an atom until [`Games::close_loops`] replaces it.
    Bound(u32),
    /// With its unlabelled loops read as wins for this player. It is never of a sum or a negative.
    Read(Player, GameId),
    /// `onside & offside`
    Sided([GameId; 2]),
}

impl Form {
    /// The games that this one is built from.
    pub fn parts(&self) -> impl Iterator<Item = GameId> {
        let (first, second): (&[GameId], &[GameId]) = match self {
            Form::Braces([left, right]) => (left, right),
            Form::Sum(parts) => (parts, &[]),
            Form::Negative(inner) | Form::Read(_, inner) => (std::slice::from_ref(inner), &[]),
            Form::Loop(system, _) => (&system.exits, &[]),
            Form::Sided(sides) => (sides, &[]),
            Form::Literal(_)
            | Form::Position(_)
            | Form::Instance(..)
            | Form::Variable { .. }
            | Form::Atom(_)
            | Form::Bound(_) => (&[], &[]),
        };
        first.iter().chain(second).copied()
    }
}

/// What is known of a form from how it was built. The methods of the same names say what each means.
pub(super) struct Facts {
    opaque: bool,
    plain: bool,
    has_atom: bool,
    has_variable: bool,
    has_list: bool,
    open: bool,
    loops: Loops,
    /// Each player's options, once somebody has asked for them all.
    pub options: [OnceCell<Box<[GameId]>>; 2],
    /// How often a board's moves have been made and not kept.
    pub glances: Cell<u8>,
}

/// Every form that has been built. Forms are only ever added, and all else here is a cache, so no method can change
/// what an id means.
pub struct Games {
    forms: Interner<Form, Facts>,
    pub(super) comparisons: RefCell<Comparisons>,
    pub(super) known_regions: RefCell<FxHashMap<GameId, Rc<[GameId]>>>,
    pub(super) known_dissections: RefCell<FxHashSet<[GameId; 2]>>,
    /// Games that are known to lie in a convention's universe.
    pub(super) members: RefCell<FxHashSet<(GameId, Convention)>>,
    pub(super) misere_wins: RefCell<FxHashMap<State, bool>>,
    pub(super) families: Arena<Family>,
    pub(super) variable_count: Cell<u64>,
    convention: Cell<Convention>,
    has_any_loop: Cell<bool>,
    budget: Rc<Budget>,
}

impl Games {
    pub(in crate::trusted) fn new(budget: Rc<Budget>) -> Games {
        let games = Games {
            forms: Interner::default(),
            comparisons: RefCell::default(),
            known_regions: RefCell::default(),
            known_dissections: RefCell::default(),
            members: RefCell::default(),
            misere_wins: RefCell::default(),
            families: Arena::default(),
            variable_count: Cell::new(0),
            convention: Cell::default(),
            has_any_loop: Cell::new(false),
            budget,
        };
        let zero = Form::Literal(Literal::ZERO);
        let facts = games.facts_of(&zero);
        games.forms.insert(zero, facts);
        games
    }

    #[inline]
    pub fn budget(&self) -> &Rc<Budget> {
        &self.budget
    }

    #[inline]
    pub(super) fn facts(&self, game: GameId) -> &Facts {
        self.forms.value(game.index())
    }

    #[inline]
    pub fn convention(&self) -> Convention {
        self.convention.get()
    }

    /// Only the kernel may call this, as it must forget what it has accepted.
    pub(in crate::trusted) fn set_convention(&self, convention: Convention) {
        self.convention.set(convention);
    }

    #[inline]
    pub fn form(&self, game: GameId) -> &Form {
        self.forms.key(game.index())
    }

    pub fn as_literal(&self, game: GameId) -> Option<Literal> {
        match self.form(game) {
            Form::Literal(literal) => Some(*literal),
            _ => None,
        }
    }

    /// Whether the moves are unknown: an atom, or a formal sum or negative.
    #[inline]
    pub fn is_opaque(&self, game: GameId) -> bool {
        self.facts(game).opaque
    }

    /// Whether it is built of braces, literals and atoms alone. Two such games are the same form only if their ids are equal.
    pub fn is_plain(&self, game: GameId) -> bool {
        self.facts(game).plain
    }

    pub fn has_atom(&self, game: GameId) -> bool {
        self.facts(game).has_atom
    }

    /// Whether it holds a lemma's variable, and not just declared atoms.
    pub fn has_variable(&self, game: GameId) -> bool {
        self.facts(game).has_variable
    }

    /// Whether it holds a variable that stands for an element of a list.
    pub fn has_list(&self, game: GameId) -> bool {
        self.facts(game).has_list
    }

    /// Whether it holds the name of a loop that is not closed yet.
    pub fn is_open(&self, game: GameId) -> bool {
        self.facts(game).open
    }

    #[inline]
    pub fn loops(&self, game: GameId) -> Loops {
        self.facts(game).loops
    }

    /// Whether any game so far has a loop.
    #[inline]
    pub fn has_any_loop(&self) -> bool {
        self.has_any_loop.get()
    }

    pub fn find(&self, form: &Form) -> Option<GameId> {
        self.forms.find(form).map(GameId)
    }

    /// A new variable for a loop.
    pub fn bound(&self) -> Result<GameId, GameError> {
        self.intern(Form::Bound(self.forms.len() as u32))
    }

    pub fn literal(&self, literal: Literal) -> Result<GameId, GameError> {
        self.intern(Form::Literal(literal))
    }

    pub fn position(&self, position: Position) -> Result<GameId, GameError> {
        let Some(summands) = position.summands() else { return self.intern(Form::Position(position)) };
        let parts =
            summands.into_iter().map(|part| self.intern(Form::Position(part))).collect::<Result<Vec<_>, _>>()?;
        self.sum(&parts)
    }

    pub fn variable(&self, name: &str) -> Result<GameId, GameError> {
        self.intern(Form::Variable { name: name.into(), is_list_element: false })
    }

    pub fn list_element(&self, name: &str) -> Result<GameId, GameError> {
        self.intern(Form::Variable { name: name.into(), is_list_element: true })
    }

    pub fn atom(&self, name: &str) -> Result<GameId, GameError> {
        self.intern(Form::Atom(name.into()))
    }

    pub fn braces(&self, left: &[GameId], right: &[GameId]) -> Result<GameId, GameError> {
        let literals = |side: &[GameId]| side.iter().map(|&g| self.as_literal(g)).collect::<Option<Vec<_>>>();
        let literal = literals(left).and_then(|left| Literal::with_options(&left, &literals(right)?));
        self.intern(literal.map_or_else(|| Form::Braces([left.into(), right.into()]), Form::Literal))
    }

    /// The game in which `player` has the options `own`, and the opponent has `others`.
    pub fn braces_for(&self, player: Player, own: &[GameId], others: &[GameId]) -> Result<GameId, GameError> {
        if player == Player::Left { self.braces(own, others) } else { self.braces(others, own) }
    }

    pub fn sum(&self, terms: &[GameId]) -> Result<GameId, GameError> {
        terms.iter().try_for_each(|&term| self.expect_closed(term))?;
        let width = terms.iter().map(|term| self.summands(term).len() as u64).sum();
        self.budget().spend_on_list(Resource::Steps, width)?;
        let mut parts: Vec<GameId> = terms.iter().flat_map(|term| self.summands(term)).copied().collect();
        self.expect_addable(&parts)?;
        // A formal sum cannot be compared by its options, so its parts must tell all.
        if parts.iter().any(|&part| self.is_opaque(part)) {
            parts = self.without_zeros(parts)?;
        }
        match parts[..] {
            [] => Ok(GameId::ZERO),
            [only] => Ok(only),
            _ => self.intern(Form::Sum(parts.into())),
        }
    }

    /// A game as the list of the parts that add up to it.
    pub fn summands<'a>(&'a self, game: &'a GameId) -> &'a [GameId] {
        match self.form(*game) {
            Form::Sum(parts) => parts,
            _ if *game == GameId::ZERO => &[],
            _ => std::slice::from_ref(game),
        }
    }

    /// Leaves out each 0 in disguise, such as a full board.
    pub(super) fn without_zeros(&self, parts: Vec<GameId>) -> Result<Vec<GameId>, GameError> {
        let mut kept = Vec::with_capacity(parts.len());
        for part in parts {
            if self.is_opaque(part) || self.loops(part).has(Loops::SIDED) || self.option_counts(part)? != [0, 0] {
                kept.push(part);
            }
        }
        Ok(kept)
    }

    pub fn negative(&self, game: GameId) -> Result<GameId, GameError> {
        self.expect_closed(game)?;
        match self.form(game) {
            &Form::Literal(literal) => self.literal(-literal),
            &Form::Negative(inner) => Ok(inner),
            Form::Sum(parts) => {
                let parts = self.negatives(parts)?;
                self.sum(&parts)
            }
            _ => self.intern(Form::Negative(game)),
        }
    }

    /// `G` for the formal negative `-G`, and any other game as it is.
    pub fn unsigned(&self, game: GameId) -> GameId {
        if let Form::Negative(inner) = *self.form(game) { inner } else { game }
    }

    pub fn negatives(&self, games: &[GameId]) -> Result<Vec<GameId>, GameError> {
        games.iter().map(|&game| self.negative(game)).collect()
    }

    /// A game built as `game` is, from new [`Form::parts`].
    pub fn rebuild(&self, game: GameId, parts: &[GameId]) -> Result<GameId, GameError> {
        match self.form(game) {
            Form::Braces(sides) => {
                let (left, right) = parts.split_at(sides[Player::Left as usize].len());
                self.braces(left, right)
            }
            Form::Sum(_) => self.sum(parts),
            Form::Negative(_) => self.negative(parts[0]),
            &Form::Read(winner, _) => self.read(winner, parts[0]),
            Form::Sided(_) => self.sided(parts[0], parts[1]),
            Form::Loop(system, _) if *system.exits == *parts => Ok(game),
            &Form::Loop(ref system, node) => {
                Ok(self.intern_system(system.nodes.clone(), parts.into(), system.loops)?[node as usize])
            }
            Form::Literal(_)
            | Form::Position(_)
            | Form::Instance(..)
            | Form::Variable { .. }
            | Form::Atom(_)
            | Form::Bound(_) => Ok(game),
        }
    }

    pub(super) fn intern(&self, form: Form) -> Result<GameId, GameError> {
        if let Some(game) = self.find(&form) {
            return Ok(game);
        }
        self.budget.spend(Resource::Positions, 1)?;
        self.budget.spend_on_list(Resource::Positions, form.parts().count() as u64)?;
        let facts = self.facts_of(&form);
        if facts.loops != Loops::NONE {
            self.has_any_loop.set(true);
        }
        Ok(GameId(self.forms.insert(form, facts).ok_or(Limit::NumberTooLarge)?))
    }

    fn facts_of(&self, form: &Form) -> Facts {
        let is_atom = matches!(form, Form::Variable { .. } | Form::Atom(_) | Form::Bound(_));
        let inherited = form.parts().map(|part| self.loops(part)).fold(Loops::NONE, Loops::and);
        let loops = match form {
            Form::Position(position) if position.is_loopy() => Loops::DRAW,
            Form::Loop(system, _) => inherited.and(system.loops),
            Form::Negative(_) => inherited.negated(),
            &Form::Read(winner, _) => inherited.read(winner),
            Form::Sided(_) => Loops::DRAW.and(Loops::SIDED),
            _ => inherited,
        };
        let is_operator = matches!(form, Form::Sum(_) | Form::Negative(_));
        Facts {
            opaque: is_atom || is_operator && form.parts().any(|part| self.is_opaque(part)),
            plain: is_atom
                || matches!(form, Form::Literal(_) | Form::Braces(_)) && form.parts().all(|part| self.is_plain(part)),
            has_atom: is_atom || form.parts().any(|part| self.has_atom(part)),
            has_variable: matches!(form, Form::Variable { .. }) || form.parts().any(|part| self.has_variable(part)),
            has_list: matches!(form, Form::Variable { is_list_element: true, .. })
                || form.parts().any(|part| self.has_list(part)),
            open: matches!(form, Form::Bound(_)) || form.parts().any(|part| self.is_open(part)),
            loops,
            options: Default::default(),
            glances: Cell::new(0),
        }
    }
}
