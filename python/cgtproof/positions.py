"""Games from functions that give their moves."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import count, islice, product
from string import ascii_lowercase
from typing import Generic, TypeVar

from . import _native
from .diagnostics import Diagnostic, LimitError, call
from .games import Game
from .sessions import Session, session

P = TypeVar("P", bound=Hashable)


@dataclass
class _Graph(Generic[P]):
    session: Session
    positions: list[P]
    moves: list[tuple[list[int], list[int]]]
    handles: list[_native.Handle]
    board: Callable[[P], str] | None


class Position(Game, Generic[P]):
    """A game that `game` has made. It knows its `position`, and so do its options."""

    def __init__(self, graph: _Graph[P], place: int) -> None:
        self._session, self._own_handle = graph.session, graph.handles[place]
        self._graph, self._place = graph, place

    @property
    def position(self) -> P:
        return self._graph.positions[self._place]

    @cached_property
    def left(self) -> tuple[Position[P], ...]:
        return tuple(Position(self._graph, place) for place in self._graph.moves[self._place][0])

    @cached_property
    def right(self) -> tuple[Position[P], ...]:
        return tuple(Position(self._graph, place) for place in self._graph.moves[self._place][1])

    def __repr__(self) -> str:
        return f"<game at {self.position!r}>"

    def _repr_svg_(self) -> str:
        if self._graph.board is None:
            return super()._repr_svg_()
        return call(self._handle.boards, _drawing(self._graph.board(self.position).split("|"))) or ""


def _drawing(rows: Sequence[str]) -> str:
    """The rows with their numbers, beneath the letters of the columns."""
    names = ("".join(letters) for length in count(1) for letters in product(ascii_lowercase, repeat=length))
    lines = (f"{number} {' '.join(row)}" for number, row in enumerate(rows, 1))
    return "\n".join(["  " + " ".join(islice(names, len(rows[0]))), *lines])


def game(
    start: P,
    left: Callable[[P], Iterable[P]],
    right: Callable[[P], Iterable[P]] | None = None,
    *,
    board: Callable[[P], str] | None = None,
    convention: str = "normal",
    max_positions: int = 1_000_000,
) -> Position[P]:
    """The game at `start`, where `left` and `right` give the positions that each player can move to.

    Without `right`, both have Left's moves. A position is anything hashable. Play may come back to one, and play that
    never ends is a draw. Every position is visited at once, and each function is called once for each.
    `board` gives a position's rows with `|` between them, for a notebook to draw.
    """
    own = session("", convention)
    positions, places = [start], {start: 0}

    def place_of(position: P) -> int:
        place = places.setdefault(position, len(positions))
        if place == len(positions):
            if place >= max_positions:
                message = f"this game has more than {max_positions} positions"
                advice = "help: raise the limit with `max_positions=`, unless its moves lead on for ever"
                text = f"error[E0502]: {message}\n = {advice}"
                raise LimitError((Diagnostic("E0502", "error", message, None, None, None, (advice,), text),))
            positions.append(position)
        return place

    moves = []
    # The list grows while it is read.
    for position in positions:
        lefts = [place_of(option) for option in left(position)]
        moves.append((lefts, lefts if right is None else [place_of(option) for option in right(position)]))
    return Position(_Graph(own, positions, moves, call(own.native.graph, moves), board), 0)
