"""Where games are kept: in one store for each thread, convention and text of definitions."""

import json
import threading
import warnings
import weakref

from . import _native
from .diagnostics import ReadingWarning, call, read_diagnostics

_own = threading.local()


class Session:
    def __init__(self, definitions: str, convention: str) -> None:
        self.definitions = definitions
        self.convention = convention
        self._thread = threading.current_thread()
        self._native = call(_native.Session, definitions, convention)
        self._texts: dict[str, _native.Handle] = {}
        # The hash of each text that `str` has given. It is meant as it is read, so it gets no warning.
        self.written: set[int] = set()
        self._warn()

    @property
    def native(self) -> _native.Session:
        self.expect_own_thread()
        return self._native

    def expect_own_thread(self) -> None:
        if threading.current_thread() is not self._thread:
            raise RuntimeError("a game belongs to the thread that made it; hand another thread its text")

    def read(self, text: str) -> _native.Handle:
        if text not in self._texts:
            self._native.take_warnings()
            handle = call(self.native.game, text)
            if hash(text) not in self.written and self._warn():
                return handle
            self._texts[text] = handle
        return self._texts[text]

    def _warn(self) -> bool:
        found = read_diagnostics(json.loads(self._native.take_warnings()))
        for diagnostic in found:
            warnings.warn(diagnostic.text, ReadingWarning, stacklevel=4)
        return bool(found)


def session(definitions: str, convention: str) -> Session:
    """A store without definitions lasts as long as its thread, and any other as long as its games."""
    if not hasattr(_own, "sessions"):
        _own.sessions, _own.lasting = weakref.WeakValueDictionary(), []
    found: Session | None = _own.sessions.get((definitions, convention))
    if found is None:
        found = _own.sessions[definitions, convention] = Session(definitions, convention)
        if not definitions:
            _own.lasting.append(found)
    return found
