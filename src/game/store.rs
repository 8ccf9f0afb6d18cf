//! The arena of game forms, and their constructors.

use std::rc::Rc;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::misere::State;
use super::same::Comparisons;
use super::{Convention, Literal, Loops, Player, Position, System};
use crate::budget::{Budget, Limit, Resource};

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
    /// A lemma's variable: a game whose moves are unknown.
    Atom(Rc<str>),
    /// A declared atom. It is not the variable of the same name.
    Generator(Rc<str>),
    /// A position among some that lead back to one another.
    Loop(Rc<System>, u32),
    /// What stands for a loop's position until it is tied. It is an atom until then.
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
            Form::Literal(_) | Form::Position(_) | Form::Atom(_) | Form::Generator(_) | Form::Bound(_) => (&[], &[]),
        };
        first.iter().chain(second).copied()
    }
}

pub(super) struct Facts {
    opaque: bool,
    plain: bool,
    has_atom: bool,
    has_variable: bool,
    open: bool,
    loops: Loops,
    /// Each player's options, once somebody has asked for them all.
    pub options: [Option<Box<[GameId]>>; 2],
}

pub struct Games {
    forms: IndexSet<Form, FxBuildHasher>,
    pub(super) facts: Vec<Facts>,
    pub(super) comparisons: Comparisons,
    pub(super) known_regions: FxHashMap<GameId, Rc<[GameId]>>,
    /// Games that are known to lie in a convention's universe.
    pub(super) members: FxHashSet<(GameId, Convention)>,
    pub(super) misere_wins: FxHashMap<State, bool>,
    convention: Convention,
    has_any_loop: bool,
    pub budget: Rc<Budget>,
}

impl Games {
    pub fn new(budget: Rc<Budget>) -> Games {
        let (forms, comparisons, known_regions, members, misere_wins, convention) = Default::default();
        let mut games = Games {
            forms,
            facts: Vec::new(),
            comparisons,
            known_regions,
            members,
            misere_wins,
            convention,
            has_any_loop: false,
            budget,
        };
        games.push(Form::Literal(Literal::ZERO));
        games
    }

    #[inline]
    pub fn convention(&self) -> Convention {
        self.convention
    }

    /// Only the kernel may call this, as it must forget what it has accepted.
    pub(crate) fn set_convention(&mut self, convention: Convention) {
        self.convention = convention;
    }

    pub fn form(&self, game: GameId) -> &Form {
        &self.forms[game.index()]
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
        self.facts[game.index()].opaque
    }

    /// Whether it is built of braces, literals and atoms alone. A form has one plain id at most.
    pub fn is_plain(&self, game: GameId) -> bool {
        self.facts[game.index()].plain
    }

    pub fn has_atom(&self, game: GameId) -> bool {
        self.facts[game.index()].has_atom
    }

    /// Whether it holds a lemma's variable, and not just declared atoms.
    pub fn has_variable(&self, game: GameId) -> bool {
        self.facts[game.index()].has_variable
    }

    /// Whether a loop that is not tied yet has its variable in it.
    pub fn is_open(&self, game: GameId) -> bool {
        self.facts[game.index()].open
    }

    #[inline]
    pub fn loops(&self, game: GameId) -> Loops {
        self.facts[game.index()].loops
    }

    /// Whether any game so far has a loop.
    #[inline]
    pub fn has_any_loop(&self) -> bool {
        self.has_any_loop
    }

    pub fn find(&self, form: &Form) -> Option<GameId> {
        self.forms.get_index_of(form).map(|index| GameId(index as u32))
    }

    /// A new variable for a loop.
    pub fn bound(&mut self) -> Result<GameId, Limit> {
        self.intern(Form::Bound(self.forms.len() as u32))
    }

    pub fn literal(&mut self, literal: Literal) -> Result<GameId, Limit> {
        self.intern(Form::Literal(literal))
    }

    pub fn position(&mut self, position: Position) -> Result<GameId, Limit> {
        let Some(summands) = position.summands() else { return self.intern(Form::Position(position)) };
        let parts =
            summands.into_iter().map(|part| self.intern(Form::Position(part))).collect::<Result<Vec<_>, _>>()?;
        self.sum(&parts)
    }

    pub fn atom(&mut self, name: &str) -> Result<GameId, Limit> {
        self.intern(Form::Atom(name.into()))
    }

    pub fn generator(&mut self, name: &str) -> Result<GameId, Limit> {
        self.intern(Form::Generator(name.into()))
    }

    pub fn braces(&mut self, left: &[GameId], right: &[GameId]) -> Result<GameId, Limit> {
        let literals = |side: &[GameId]| side.iter().map(|&g| self.as_literal(g)).collect::<Option<Vec<_>>>();
        let literal = literals(left).and_then(|left| Literal::with_options(&left, &literals(right)?));
        self.intern(literal.map_or_else(|| Form::Braces([left.into(), right.into()]), Form::Literal))
    }

    /// The game in which `player` has the options `own`, and the opponent has `others`.
    pub fn braces_for(&mut self, player: Player, own: &[GameId], others: &[GameId]) -> Result<GameId, Limit> {
        if player == Player::Left { self.braces(own, others) } else { self.braces(others, own) }
    }

    pub fn sum(&mut self, terms: &[GameId]) -> Result<GameId, Limit> {
        terms.iter().try_for_each(|&term| self.expect_closed(term))?;
        let width = terms.iter().map(|term| self.summands(term).len() as u64).sum();
        self.budget.spend_on_list(Resource::Steps, width)?;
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
    pub(super) fn without_zeros(&mut self, parts: Vec<GameId>) -> Result<Vec<GameId>, Limit> {
        let mut kept = Vec::with_capacity(parts.len());
        for part in parts {
            if self.is_opaque(part) || self.loops(part).has(Loops::SIDED) || self.option_counts(part)? != [0, 0] {
                kept.push(part);
            }
        }
        Ok(kept)
    }

    pub fn negative(&mut self, game: GameId) -> Result<GameId, Limit> {
        self.expect_closed(game)?;
        match self.form(game) {
            &Form::Literal(literal) => self.literal(-literal),
            &Form::Negative(inner) => Ok(inner),
            Form::Sum(parts) => {
                let parts = self.negatives(&parts.clone())?;
                self.sum(&parts)
            }
            _ => self.intern(Form::Negative(game)),
        }
    }

    pub fn negatives(&mut self, games: &[GameId]) -> Result<Vec<GameId>, Limit> {
        games.iter().map(|&game| self.negative(game)).collect()
    }

    /// A game built as `game` is, from new [`Form::parts`].
    pub fn rebuild(&mut self, game: GameId, parts: &[GameId]) -> Result<GameId, Limit> {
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
                Ok(self.system(system.nodes.clone(), parts.into(), system.loops)?[node as usize])
            }
            Form::Literal(_) | Form::Position(_) | Form::Atom(_) | Form::Generator(_) | Form::Bound(_) => Ok(game),
        }
    }

    pub(super) fn intern(&mut self, form: Form) -> Result<GameId, Limit> {
        if let Some(index) = self.forms.get_index_of(&form) {
            return Ok(GameId(index as u32));
        }
        u32::try_from(self.forms.len()).map_err(|_| Limit::NumberTooLarge)?;
        self.budget.spend(Resource::Positions, 1)?;
        self.budget.spend_on_list(Resource::Positions, form.parts().count() as u64)?;
        Ok(self.push(form))
    }

    fn push(&mut self, form: Form) -> GameId {
        let is_atom = matches!(form, Form::Atom(_) | Form::Generator(_) | Form::Bound(_));
        let inherited = form.parts().map(|part| self.loops(part)).fold(Loops::NONE, Loops::and);
        let loops = match &form {
            Form::Position(position) if position.is_loopy() => Loops::DRAW,
            Form::Loop(system, _) => inherited.and(system.loops),
            Form::Negative(_) => inherited.negated(),
            &Form::Read(winner, _) => inherited.read(winner),
            Form::Sided(_) => Loops::DRAW.and(Loops::SIDED),
            _ => inherited,
        };
        self.has_any_loop |= loops != Loops::NONE;
        let is_operator = matches!(form, Form::Sum(_) | Form::Negative(_));
        self.facts.push(Facts {
            opaque: is_atom || is_operator && form.parts().any(|part| self.is_opaque(part)),
            plain: is_atom
                || matches!(form, Form::Literal(_) | Form::Braces(_)) && form.parts().all(|part| self.is_plain(part)),
            has_atom: is_atom || form.parts().any(|part| self.has_atom(part)),
            has_variable: matches!(form, Form::Atom(_)) || form.parts().any(|part| self.has_variable(part)),
            open: matches!(form, Form::Bound(_)) || form.parts().any(|part| self.is_open(part)),
            loops,
            options: [None, None],
        });
        GameId(self.forms.insert_full(form).0 as u32)
    }
}
