"""Finding, checking and normalizing proofs."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field

from . import _native
from .diagnostics import Diagnostic, Error, call, read_diagnostics
from .games import GameLike, first_game
from .pictures import Picture


@dataclass(frozen=True)
class Result:
    """The verdict on one proof, theorem or assertion: "valid", "rejected", "blocked" or "incomplete"."""

    kind: str
    name: str | None
    status: str
    statement: str
    parts: tuple[str, ...]
    rests_on: tuple[str, ...]
    conditions: tuple[str, ...]
    laws: tuple[str, ...]
    line: int


@dataclass(frozen=True)
class Report:
    """What was found in a text. It is true only if all is valid. `output` is the normalized file, if there is one."""

    status: str
    results: tuple[Result, ...]
    diagnostics: tuple[Diagnostic, ...]
    output: str | None

    @property
    def is_valid(self) -> bool:
        return self.status == "valid"

    def __bool__(self) -> bool:
        return self.is_valid

    def __str__(self) -> str:
        verdicts = (f"{result.status:<11} {result.statement}" for result in self.results)
        return "\n".join([*(f"{diagnostic}\n" for diagnostic in self.diagnostics), *verdicts, self.status])


def _report(text: str) -> Report:
    found = json.loads(text)
    results = (
        Result(
            each["kind"],
            each["name"],
            each["status"],
            each["statement"],
            tuple(each.get("parts", ())),
            tuple(each["rests_on"]),
            tuple(each.get("conditions", ())),
            tuple(each.get("laws", ())),
            each["line"],
        )
        for each in found["results"]
    )
    return Report(found["status"], tuple(results), read_diagnostics(found["diagnostics"]), found.get("output"))


def check(text: str, *, path: str = "<text>", convention: str | None = None) -> Report:
    """Checks the text of a .cgp file. A mistake is in the report, and is not raised. Imports are relative to `path`."""
    return _report(call(_native.check, text, path, convention))


def normalize(
    text: str,
    *,
    only: str | Sequence[str] = (),
    by_form: bool = False,
    path: str = "<text>",
    convention: str | None = None,
) -> Report:
    """Checks a text as `check` does, and eliminates the cuts of all its proofs, or of `only` some."""
    names = [only] if isinstance(only, str) else list(only)
    return _report(call(_native.normalize, text, path, convention, names, by_form))


@dataclass(frozen=True)
class Proof:
    """The text of a .cgp file, to be drawn. One that `prove` gives has been checked, and needs no other file."""

    text: str = field(repr=False)

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return f"<proof of {self.text.partition(chr(10))[0].removeprefix('# ')}>"

    def _drawn(self, name: str | None, as_strategy: bool, max_nodes: int) -> Picture:
        if name is None:
            proofs = [result for result in check(self.text).results if result.name is not None]
            if not proofs:
                raise ValueError("this text has no proof to draw")
            name = f"{proofs[-1].name}{'.1' if proofs[-1].parts else ''}"
        return Picture(call(_native.derivation, self.text, "<text>", name, as_strategy, max_nodes))

    def derivation(self, name: str | None = None, max_nodes: int = 200) -> Picture:
        """The last proof in the text, or the one of this name. An equation `p` has the parts `p.1` and `p.2`."""
        return self._drawn(name, False, max_nodes)

    def strategy(self, name: str | None = None, max_nodes: int = 200) -> Picture:
        """The same proof as a game tree, with its boards."""
        return self._drawn(name, True, max_nodes)

    def _repr_svg_(self) -> str:
        return self.derivation(max_nodes=40).svg


class Refuted(Error):
    """The claim is false. `proof` shows that, by a strategy for Right, or in misère play by a game."""

    def __init__(self, diagnostics: tuple[Diagnostic, ...], proof: Proof | None = None) -> None:
        super().__init__(diagnostics)
        self.proof = proof


def prove(first: GameLike, relation: str, second: GameLike, *, convention: str | None = None) -> Proof:
    """Finds a proof, which the kernel has checked, or raises `Refuted`.

    The relation is "=", "<=", ">=", "<", ">", "||", or "~>", which says that Left wins `second - first` moving first.
    """
    beside = first_game(first, second, convention=convention)
    found = json.loads(call(beside._operand(first)._handle.prove, relation, beside._operand(second)._handle))
    proof = Proof(found["proof"]) if "proof" in found else None
    if found["result"] != "true" or proof is None:
        raise Refuted(read_diagnostics(found["diagnostics"]), proof)
    return proof
