"""Games, compared and hashed by their values."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from math import isfinite
from typing import Any, TypeAlias

from . import _native
from .diagnostics import call
from .pictures import Picture
from .sessions import Session, session

GameLike: TypeAlias = "Game | str | int | Fraction | float"


@dataclass(frozen=True)
class Details:
    """The measures of a value that are no single game. One that takes long to find is `None`."""

    birthday: int
    uptimal_expansion: str | None
    left_incentives: tuple[Game, ...] | None
    right_incentives: tuple[Game, ...] | None
    incentives: tuple[Game, ...] | None


class Game:
    """A game form. `==`, `<=` and `hash` go by its value, so two games may be confused: neither `<=` nor `>=`.

    It is made from text as a .cgp file has it, such as "{3|1}" or "domineering(2, 3)", or from a dyadic number.
    `definitions` is a .cgp text whose games and families the text may name. Wherever a method takes another game,
    text or a number will do.
    """

    _session: Session
    _own_handle: _native.Handle

    def __init__(self, game: GameLike, *, definitions: str = "", convention: str | None = None) -> None:
        if isinstance(game, Game):
            if definitions or convention not in (None, game.convention):
                raise TypeError("`definitions` and `convention` are for text; give `str(game)`")
            self._session, self._own_handle = game._session, game._handle
        else:
            self._session = session(definitions, convention or "normal")
            self._own_handle = self._session.read(_text_of(game))

    @staticmethod
    def from_options(left: Iterable[GameLike], right: Iterable[GameLike], *, convention: str | None = None) -> Game:
        """The game `{left | right}`."""
        sides = _listed(left), _listed(right)
        beside = first_game(*sides[0], *sides[1], convention=convention)
        lefts, rights = ([beside._operand(option)._handle for option in side] for side in sides)
        return beside._beside(call(beside._session.native.braces, lefts, rights))

    @property
    def _handle(self) -> _native.Handle:
        self._session.expect_own_thread()
        return self._own_handle

    def _beside(self, handle: _native.Handle) -> Game:
        game = Game.__new__(Game)
        game._session, game._own_handle = self._session, handle
        return game

    def _operand(self, other: GameLike) -> Game:
        return other if isinstance(other, Game) else self._beside(self._session.read(_text_of(other)))

    def _apply(self, name: str, *arguments: GameLike) -> Game:
        handles = [self._operand(argument)._handle for argument in arguments]
        return self._beside(call(self._session.native.apply, name, handles))

    def __str__(self) -> str:
        """Text that `Game` reads back, given the same definitions. A very long one is `game` statements."""
        text = call(self._handle.text)
        self._session.written.add(hash(text))
        return text

    def __repr__(self) -> str:
        convention = "" if self.convention == "normal" else f", convention={self.convention!r}"
        definitions = f", definitions={self._session.definitions!r}" if self._session.definitions else ""
        return f"Game({str(self)!r}{definitions}{convention})"

    def __reduce__(self) -> tuple[Callable[[str, str, str], Game], tuple[str, str, str]]:
        return _unpickled, (str(self), self._session.definitions, self.convention)

    @property
    def convention(self) -> str:
        return self._session.convention

    @cached_property
    def left(self) -> tuple[Game, ...]:
        """The games that Left can move to."""
        return tuple(map(self._beside, call(self._handle.options, True)))

    @cached_property
    def right(self) -> tuple[Game, ...]:
        """The games that Right can move to."""
        return tuple(map(self._beside, call(self._handle.options, False)))

    def canonical(self) -> Game:
        """The simplest form with this value. For a loopy game whose sides differ, it is `onside & offside`."""
        return self._beside(call(self._handle.canonical))

    def outcome(self) -> str:
        """ "L" or "R" for that player, "N" for whoever starts, and "P" for whoever does not.

        Where best play draws, it is the result with Left first and with Right first, such as "LD".
        """
        return call(self._handle.outcome)

    # Sums and comparisons

    def __add__(self, other: GameLike) -> Game:
        if not isinstance(other, _GAME_LIKE):
            return NotImplemented
        return self._beside(call(self._handle.plus, self._operand(other)._handle))

    def __radd__(self, other: GameLike) -> Game:
        return self._operand(other) + self if isinstance(other, _GAME_LIKE) else NotImplemented

    def __neg__(self) -> Game:
        return self._beside(call(self._handle.negative))

    def __sub__(self, other: GameLike) -> Game:
        return self + -self._operand(other) if isinstance(other, _GAME_LIKE) else NotImplemented

    def __rsub__(self, other: GameLike) -> Game:
        return self._operand(other) - self if isinstance(other, _GAME_LIKE) else NotImplemented

    def __mul__(self, count: int) -> Game:
        return self.multiple(count) if isinstance(count, int) else NotImplemented

    __rmul__ = __mul__

    def __le__(self, other: GameLike) -> bool:
        if not isinstance(other, _GAME_LIKE):
            return NotImplemented
        return call(self._handle.at_most, self._operand(other)._handle)

    def __ge__(self, other: GameLike) -> bool:
        return self._operand(other).__le__(self) if isinstance(other, _GAME_LIKE) else NotImplemented

    def __lt__(self, other: GameLike) -> bool:
        return self <= other and not self >= other

    def __gt__(self, other: GameLike) -> bool:
        return self >= other and not self <= other

    def __eq__(self, other: object) -> bool:
        """A game equals no text, since the two could not have one hash. `compare` takes text."""
        if isinstance(other, Game):
            return self.convention == other.convention and self <= other and self >= other
        if isinstance(other, (int, Fraction, float)):
            return self.as_number() == other if self.convention == "normal" else self.compare(other) == "="
        return NotImplemented

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _hash(self) -> int:
        number = self.as_number() if self.convention == "normal" else None
        return call(self._handle.fingerprint) if number is None else hash(number)

    def compare(self, other: GameLike) -> str:
        """ "<", "=", ">", or "||" if the two are confused."""
        return [["||", ">"], ["<", "="]][self <= other][self >= other]

    # What kind of value it has

    def as_number(self) -> Fraction | None:
        found = call(self._handle.as_number)
        return None if found is None else Fraction(found[0], 2 ** found[1])

    def as_nimber(self) -> int | None:
        """The n for which it equals `*n`: its Grundy value."""
        return call(self._handle.as_nimber)

    def is_number(self) -> bool:
        return self.as_number() is not None

    def is_integer(self) -> bool:
        number = self.as_number()
        return number is not None and number.denominator == 1

    def is_nimber(self) -> bool:
        return self.as_nimber() is not None

    def _nearest_number(self) -> Fraction | None:
        """The number from which it differs by an infinitesimal."""
        # With loops, a stop may be `5over`, which is `{5 | pass}`.
        stops = (self.left_stop(), self.right_stop())
        left, right = (next((x for x in (stop, *stop.left, *stop.right) if x.is_number()), None) for stop in stops)
        return left.as_number() if left is not None and left == right else None

    def is_numberish(self) -> bool:
        """Whether it is a number plus an infinitesimal."""
        return self._nearest_number() is not None

    def is_infinitesimal(self) -> bool:
        """Whether it lies between every negative number and every positive one."""
        return self._nearest_number() == 0

    def is_all_small(self) -> bool:
        """Whether it equals a short game in which, wherever one player can move, so can the other."""
        return call(self._handle.is_all_small)

    def is_switch(self) -> bool:
        """Whether it equals `{a | b}` for numbers with a > b."""
        if self.is_number() or self.is_numberish():
            return False
        return Game.from_options([self.left_stop()], [self.right_stop()]) == self and not self.canonical().is_loopy()

    def is_loopy(self) -> bool:
        """Whether some play of this form never ends."""
        return call(self._handle.has_loops)

    def is_stopper(self) -> bool:
        """Whether every alternating play of this form ends."""
        return call(self._handle.is_stopper)

    def details(self) -> Details:
        found: dict[str, Any] | None = json.loads(call(self._handle.value, True, False)).get("details")
        if found is None:
            raise ValueError("only a value of normal play without loops has these measures")

        def games(text: str | None) -> tuple[Game, ...] | None:
            if text is None:
                return None
            return tuple(self._operand(each).canonical() for each in text.split(" ; ") if each != "none")

        incentives = (games(found[key]) for key in ("left_incentives", "right_incentives", "incentives"))
        return Details(int(found["birthday"]), found["uptimal_expansion"], *incentives)

    # Pictures

    def tree(self, depth: int = 50, max_nodes: int = 200) -> Picture:
        """Its positions, those nearest to the top first."""
        return Picture(call(self._handle.tree, "", depth, max_nodes))

    def thermograph(self) -> Picture:
        return Picture(json.loads(call(self._handle.value, False, True))["thermograph"])

    def _repr_svg_(self) -> str:
        return call(self._handle.boards, None) or self.tree(depth=2, max_nodes=16).svg

    # Operators

    def multiple(self, count: int) -> Game:
        """The sum of so many copies. `3 * game` is the same."""
        return self._apply("multiple", count, self)

    def cool(self, temperature: GameLike) -> Game:
        """This game with each move taxed by a number above -1."""
        return self._apply("cool", self, temperature)

    def heat(self, by: GameLike) -> Game:
        """This game with each move rewarded by a game."""
        return self._apply("heat", self, by)

    def overheat(self, unit: GameLike, by: GameLike) -> Game:
        """Heats it so, and turns each integer n in it into n copies of `unit`."""
        return self._apply("overheat", self, unit, by)

    def freeze(self) -> Game:
        """This game cooled by its own temperature."""
        return self._apply("freeze", self)

    def norton_product(self, unit: GameLike) -> Game:
        """This game, with `unit` in the place of 1."""
        return self._apply("norton_product", self, unit)

    def ordinal_sum(self, branch: GameLike) -> Game:
        """`self : branch`. A move in this game ends the branch."""
        return self._apply("ordinal_sum", self, branch)

    def ordinal_product(self, other: GameLike) -> Game:
        """A copy of this game for each of Left's edges in the other, and its negative for Right's."""
        return self._apply("ordinal_product", self, other)

    def conway_product(self, other: GameLike) -> Game:
        """The product that multiplies numbers as usual."""
        return self._apply("conway_product", self, other)

    def conjunctive_sum(self, other: GameLike) -> Game:
        """The game in which a move is made in both."""
        return self._apply("conjunctive_sum", self, other)

    def selective_sum(self, other: GameLike) -> Game:
        """The game in which a move is made in either or in both."""
        return self._apply("selective_sum", self, other)

    def reduced_canonical_form(self) -> Game:
        """The simplest game that differs from this one by an infinitesimal."""
        return self._apply("reduced_canonical_form", self)

    def companion(self) -> Game:
        """The game with a move to 0 added for each player who wins moving second, all the way down."""
        return self._apply("companion", self)

    def pow(self, exponent: GameLike) -> Game:
        """For `^`, this is `^<exponent>`. The canonical form must be `{0 | H}`."""
        return self._apply("pow", self, exponent)

    def pow_to(self, exponent: GameLike) -> Game:
        """For `^`, this is `^[exponent]`."""
        return self._apply("pow_to", self, exponent)

    def atomic_weight(self) -> Game:
        """How many ups it is worth beside a remote star."""
        return self._apply("atomic_weight", self)

    def mean(self) -> Game:
        """What each of many copies is worth."""
        return self._apply("mean", self)

    def temperature(self) -> Game:
        """How urgent it is to move."""
        return self._apply("temperature", self)

    def left_stop(self) -> Game:
        """Where best play stops if Left starts."""
        return self._apply("left_stop", self)

    def right_stop(self) -> Game:
        """Where best play stops if Right starts."""
        return self._apply("right_stop", self)

    def onside(self) -> Game:
        """Its value if Left wins all endless play."""
        return self._apply("onside", self)

    def offside(self) -> Game:
        """Its value if Right wins all endless play."""
        return self._apply("offside", self)

    def upsum(self, other: GameLike) -> Game:
        """The onside of the sum."""
        return self._apply("upsum", self, other)

    def downsum(self, other: GameLike) -> Game:
        """The offside of the sum."""
        return self._apply("downsum", self, other)

    def degree(self) -> Game:
        """The upsum of this game and its negative."""
        return self._apply("degree", self)


_GAME_LIKE = (Game, str, int, Fraction, float)


def _text_of(game: object) -> str:
    if isinstance(game, str):
        return game
    if isinstance(game, float) and not isfinite(game):
        raise ValueError(f"{game} is no game; above and below every number are the games 'on' and 'off'")
    if isinstance(game, (int, Fraction, float)):
        return str(Fraction(game))
    raise TypeError(f"a game is made from text or a number, and not from {type(game).__name__}")


def _listed(options: Iterable[GameLike]) -> list[GameLike]:
    if isinstance(options, str):
        raise TypeError("options are given as a list, even if there is only one")
    return list(options)


def _unpickled(text: str, definitions: str, convention: str) -> Game:
    return Game(text, definitions=definitions, convention=convention)


def first_game(*games: GameLike, convention: str | None = None) -> Game:
    """One of these that is a `Game` already, or else 0. The others are read in its session."""
    return Game(next((game for game in games if isinstance(game, Game)), 0), convention=convention)
