"""Mistakes, warnings and limits."""

import json
import re
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from typing import Any, ParamSpec, TypeVar

from . import _native

Arguments = ParamSpec("Arguments")
T = TypeVar("T")


@dataclass(frozen=True)
class Diagnostic:
    """An error or a warning. Lines and columns count from 1, and `text` is all that the command line would print."""

    code: str
    severity: str
    message: str
    line: int | None
    column: int | None
    goal: str | None
    notes: tuple[str, ...]
    text: str

    def __str__(self) -> str:
        return self.text


def _in_python_words(text: str) -> str:
    """Advice on a limit names a flag, which is a keyword here."""
    flag = r"`--(timeout|max-(?:search|positions|terms|steps|rewrites|output))(?: [A-Z]+)?`"
    return re.sub(flag, lambda found: f"`with cgtproof.limits({found[1].replace('-', '_')}=...)`", text)


def read_diagnostics(objects: list[dict[str, Any]]) -> tuple[Diagnostic, ...]:
    return tuple(
        Diagnostic(
            each["code"],
            each["severity"],
            each["message"],
            each.get("line"),
            each.get("column"),
            each["goal"],
            tuple(map(_in_python_words, each["notes"])),
            _in_python_words(each["text"]),
        )
        for each in objects
    )


class Error(ValueError):
    """A game that cannot be read or built, or a question that has no answer."""

    def __init__(self, diagnostics: tuple[Diagnostic, ...]) -> None:
        super().__init__(diagnostics)
        self.diagnostics = diagnostics

    def __str__(self) -> str:
        return "\n\n".join(map(str, self.diagnostics))


class LimitError(Error):
    """The work was stopped at a limit, or the answer is not known."""


class ReadingWarning(UserWarning):
    """A game may have been read otherwise than it was meant, as `2*3` is."""


def call(function: Callable[Arguments, T], *arguments: Arguments.args, **keywords: Arguments.kwargs) -> T:
    """Calls the native module, and raises its failures as ours."""
    try:
        return function(*arguments, **keywords)
    except _native.Failure as failure:
        found = json.loads(failure.args[0])
        kind = LimitError if found["status"] == "incomplete" else Error
        raise kind(read_diagnostics(found["diagnostics"])) from None


@contextmanager
def limits(**amounts: float) -> Iterator[None]:
    """Other limits for each call in a `with` block.

    There are `timeout`, in seconds, `max_search`, `max_positions`, `max_terms`, `max_steps`, `max_rewrites` and
    `max_output`.
    """
    with ExitStack() as restore:
        for name, amount in amounts.items():
            restore.callback(_native.set_limit, name, _native.set_limit(name, amount))
        yield
