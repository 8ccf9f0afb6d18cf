#!/usr/bin/env python3
"""Checks that a binary gives the results of the release.

Every command is run on the files under examples/, course/ and tests/cases. A different exit code, output, or code or
place of a diagnostic is a failure, unless released/corrections.txt gives a reason for it. Different wording and added
JSON keys are only reported.
"""

import argparse
import difflib
import json
import lzma
import os
import re
import shlex
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict, dataclass, field
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any

PROJECT = Path(__file__).resolve().parent.parent
FOLDERS = ["examples", "course", "tests/cases"]
CORRECTIONS = PROJECT / ".ci/released/corrections.txt"

# The release's `why` does not answer in good time on these assertions of tests/cases/sums.
SLOW_EQUATIONS = {
    "unit<G> + id<G> ; id<G> + counit<G> = id<G>",
    "id<-G> + unit<G> ; counit<G> + id<-G> = id<-G>",
    "swap<G, H> + id<K> ; id<H> + swap<G, K> = swap<G, H + K>",
    "(f ; g) + (f ; g) = f + f ; g + g",
    "f + g ; swap<^, 1> = swap<0, ^> ; g + f",
}

# Only a hang takes this many seconds.
PATIENCE = 300


@dataclass
class Command:
    """A command line without the program's name, and its standard input."""

    arguments: list[str]
    stdin: str = ""
    # The file that standard input was made from, for the report.
    source: str = ""

    def __str__(self) -> str:
        return shlex.join(self.arguments) + (f" < {self.source}" if self.source else "")


@dataclass
class Run:
    """What a command gave."""

    command: Command
    code: int
    stdout: str
    stderr: str


@dataclass
class Recording:
    """The text of each input file by its path, and what the release gave on them."""

    files: dict[str, str]
    runs: list[Run]

    def save(self, path: Path) -> None:
        path.write_bytes(lzma.compress(json.dumps(asdict(self), ensure_ascii=False).encode(), preset=9))

    @staticmethod
    def load(path: Path) -> "Recording":
        saved = json.loads(lzma.decompress(path.read_bytes()))
        runs = [Run(Command(**run["command"]), run["code"], run["stdout"], run["stderr"]) for run in saved["runs"]]
        return Recording(saved["files"], runs)


# Running commands.


def run_all(binary: Path, files: dict[str, str], commands: list[Command]) -> list[Run]:
    """Runs the commands in a scratch folder that holds the files."""
    program = binary.resolve()
    with tempfile.TemporaryDirectory() as scratch:
        for name, text in files.items():
            path = Path(scratch, name)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(text.encode(errors="surrogateescape"))

        def run(command: Command) -> Run:
            done = subprocess.run(
                [program, *command.arguments],
                input=command.stdin.encode(errors="surrogateescape"),
                cwd=scratch,
                capture_output=True,
                timeout=PATIENCE,
                check=False,
            )
            return Run(command, done.returncode, done.stdout.decode(), done.stderr.decode())

        with ThreadPoolExecutor(os.cpu_count()) as pool:
            return list(pool.map(run, commands))


def text_and_json(*arguments: str, stdin: str = "", source: str = "") -> list[Command]:
    return [Command([*arguments], stdin, source), Command([*arguments, "--format", "json"], stdin, source)]


def commands_without_a_file() -> Iterator[Command]:
    for command in ["rules", "library", "model"]:
        yield from text_and_json(command)
    yield Command(["learn", "as-text", "--solutions"])
    yield Command(["learn", "as-json", "--solutions", "--format", "json"])
    models = ["games", "outcome", "trivial", "pointed", "product(outcome, sets)", "pos(games)", "day(2)", "sets"]
    for model in [*models, "lattice(examples/pentagon.lattice)", "chain(3)", "draws", "ban", "interval"]:
        for flags in [[], ["--polarized"], ["--laws", "--cases", "5"], ["--at", "{1 | *}"]]:
            yield from text_and_json("model", model, *flags)
        for picture in ["svg", "dot"]:
            yield Command(["model", model, "--format", picture])
    for game in ["nim(3, 5)", "kayles(7)", "domineering(3, 3)", "{1 | -1} + ^", "over + *", "dud"]:
        yield from commands_on_a_game(game, [])
        yield from text_and_json("outcome", game, "--convention", "misere")


def commands_on_a_file(path: str, text: str) -> Iterator[Command]:
    yield from text_and_json("check", path)
    yield from text_and_json("normalize", path)
    yield from text_and_json("hint", path, "--level", "4")
    yield from text_and_json("export", path, "--to", "certificate")
    yield from text_and_json("fmt", "-", stdin=text, source=path)
    yield Command(["check", path, "--format", "short"])
    yield Command(["fmt", "--check", path])
    for spelling in ["--ascii", "--unicode"]:
        yield Command(["fmt", "-", spelling], text, path)
    if path.startswith("course/lessons/"):
        grade = ["grade", path, path, path.replace("/lessons/", "/solutions/")]
        yield from text_and_json(*grade)
        yield Command([*grade, "--format", "csv"])
        for level in "123":
            yield from text_and_json("hint", path, "--level", level)


def commands_on_a_file_without_mistakes(path: str, rules: str) -> Iterator[Command]:
    for flags in [["--ascii"], ["--expand"], ["--depth", "2"], ["--stats", "--format", "json"]]:
        yield Command(["normalize", path, *flags])
    yield Command(["normalize", path, "--rules", "-"], rules, "the built-in rules")
    yield Command(["export", path, "--to", "certificate", "--keep-cuts"])
    yield from text_and_json("export", path, "--to", "lean")
    for functor in ["inclusion", "left", "right"]:
        yield from text_and_json("adjoint", functor, path)


def commands_on_a_proof(path: str, name: str) -> Iterator[Command]:
    yield Command(["normalize", path, "--only", name])
    yield from text_and_json("steps", path, name, "--limit", "12")
    yield from text_and_json("tree", path, name)
    yield from text_and_json("play", path, name, stdin="1\n2\nu\n1\n1\n")
    yield Command(["tree", path, name, "--strategy"])
    yield Command(["egraph", path, name])
    yield Command(["eval", path, name, "--model", "sets"])


def rarer_commands_on_a_proof(path: str, name: str) -> Iterator[Command]:
    for order in ["outermost", "random"]:
        yield Command(["steps", path, name, "--limit", "12", "--order", order, "--format", "json"])
    for document in ["latex", "typst"]:
        yield Command(["steps", path, name, "--limit", "3", "--format", document])
    for picture in ["latex", "typst", "svg", "dot", "prose"]:
        yield Command(["tree", path, name, "--normal", "--format", picture])
    yield Command(["tree", path, name, "--strategy", "--expand", "--format", "json"])
    yield Command(["egraph", path, name, "--format", "json"])
    yield from text_and_json("eval", path, name, "--model", "outcome")
    yield from text_and_json("split", path, name)
    yield from text_and_json("retract", path, name)
    yield from text_and_json("tensor", path, name, name)


def commands_on_a_game(game: str, context: list[str]) -> Iterator[Command]:
    for command in ["canon", "outcome", "grundy", "invertible"]:
        yield from text_and_json(command, game, *context)
    for command, flag in [("canon", "--details"), ("canon", "--steps"), ("outcome", "--details")]:
        yield from text_and_json(command, game, flag, *context)
    for command, flag in [("canon", "--by-splitting"), ("canon", "--proof"), ("outcome", "--proof")]:
        yield Command([command, game, flag, *context])
    yield from text_and_json("compare", game, "*", *context)
    yield from text_and_json("idempotents", game, "--max-idempotents", "5", *context)


def commands_on_the_claims(path: str, text: str, report: Any) -> Iterator[Command]:
    """The commands that name something in a file. The report is that of `check`."""
    convention = re.search(r"^convention (?:misere )?(\w+)", text, re.MULTILINE)
    context = ["--with", path] + (["--convention", convention[1]] if convention else [])
    for game in re.findall(r"^(?:rec )?game (\w+) +=", text, re.MULTILINE):
        yield from commands_on_a_game(game, context)
    for result in report["results"]:
        if result["kind"] == "assertion":
            equation = result["statement"].removeprefix("assert ").replace(" != ", " = ")
            if equation not in SLOW_EQUATIONS:
                yield from text_and_json("why", path, equation, "--limit", "12")
        elif result["status"] == "incomplete":
            yield from text_and_json("learn", "--hint", result["name"], "--level", "9")
        else:
            yield from commands_on_a_proof(path, result["name"])
            if path.startswith("examples/"):
                yield from rarer_commands_on_a_proof(path, result["name"])
            if path.startswith("examples/") and result["kind"] == "proof":
                yield from text_and_json("prove", result["sequent"], *context)
                yield from text_and_json("count", result["sequent"], *context)


def record(release: Path, project: Path) -> Recording:
    """Runs the release in three rounds, as some commands take what an earlier one printed."""
    paths = sorted(path for folder in FOLDERS for path in (project / folder).rglob("*"))
    files = {
        path.relative_to(project).as_posix(): path.read_bytes().decode(errors="surrogateescape")
        for path in paths
        if path.suffix in (".cgp", ".lattice")
    }
    commands = list(commands_without_a_file())
    for path, text in files.items():
        if path.endswith(".cgp"):
            commands += commands_on_a_file(path, text)
    runs = run_all(release, files, commands)

    printed = {str(run.command): run.stdout for run in runs}
    commands = []
    for path, text in files.items():
        if path.endswith(".cgp"):
            report = json.loads(printed[shlex.join(["check", path, "--format", "json"])])["files"][0]
            if report["status"] in ("valid", "incomplete"):
                commands += commands_on_a_file_without_mistakes(path, printed["rules"])
                commands += commands_on_the_claims(path, text, report)
    runs += run_all(release, files, commands)

    commands = []
    for run in runs:
        if "certificate" in run.command.arguments and "json" not in run.command.arguments and run.stdout:
            commands += text_and_json("verify", "-", stdin=run.stdout, source=f"({run.command})")
    runs += run_all(release, files, commands)
    return Recording(files, runs)


# Comparing two runs.

# The places in the JSON output that hold sentences, each as its keys with dots between them.
SENTENCES = re.compile(
    r"(^|\.)(diagnostics\.(message|labels|notes|moves)|hints\.(truth|rule|moves|caution)|hints$"
    r"|(reason|meaning|measure|title|remarks|words|cut_short|repetition|promise|play|difference)$)"
)
# These print sentences as text. Their results are compared in their JSON.
SPEAKING_COMMANDS = {"hint", "play", "why", "steps", "grade", "learn"}
SPEAKING_FLAGS = {"prose", "--steps"}
# A line of comment in a .cgp, rules, Lean, LaTeX or Typst file, or a block of comment in Lean.
COMMENT = re.compile(r"^ *(#|--|%|//).*\n|^ */-(?s:.*?)-/\n", re.MULTILINE)
# A diagnostic in the short format, or in the long one. Its place may be missing.
DIAGNOSTIC = re.compile(r"^(?:(.*): )?(?:error|warning)\[(\w+)\].*(?:\n *┌─ (.*))?", re.MULTILINE)


@dataclass
class Difference:
    """One part of a command's results that the two binaries disagree on."""

    command: Command
    part: str
    old: str
    new: str

    def __str__(self) -> str:
        return f"{self.command}: {self.part}"

    def changed_lines(self) -> list[str]:
        lines = difflib.unified_diff(self.old.splitlines(), self.new.splitlines(), n=0, lineterm="")
        return [line for line in list(lines)[2:] if not line.startswith("@@")]


@dataclass
class Comparison:
    """The differences that have been found, by how much they matter."""

    results: list[Difference] = field(default_factory=list)
    wording: list[Difference] = field(default_factory=list)
    added_keys: set[str] = field(default_factory=set)

    def add_runs(self, old: Run, new: Run) -> None:
        command = old.command
        if old.code != new.code:
            self.results.append(Difference(command, "exit code", str(old.code), str(new.code)))

        if diagnostics(old.stderr) != diagnostics(new.stderr):
            self.results.append(Difference(command, "diagnostics", diagnostics(old.stderr), diagnostics(new.stderr)))
        elif old.stderr != new.stderr:
            self.wording.append(Difference(command, "standard error", old.stderr, new.stderr))

        if old.stdout == new.stdout:
            return
        stdout = Difference(command, "standard output", old.stdout, new.stdout)
        if not old.stdout or not new.stdout:
            self.results.append(stdout)
        elif "json" in command.arguments:
            self.add_json(command, "", json.loads(old.stdout), json.loads(new.stdout))
        elif command.arguments[0] in SPEAKING_COMMANDS or SPEAKING_FLAGS.intersection(command.arguments):
            self.wording.append(stdout)
        else:
            self.add_text(stdout)

    def add_text(self, difference: Difference) -> None:
        """A printed file's comments are wording, except in `fmt`, where they are the user's own."""
        is_same_code = COMMENT.sub("", difference.old) == COMMENT.sub("", difference.new)
        if is_same_code and difference.command.arguments[0] != "fmt":
            self.wording.append(difference)
        else:
            self.results.append(difference)

    def add_json(self, command: Command, place: str, old: Any, new: Any) -> None:
        if old == new:
            return
        if isinstance(old, dict) and isinstance(new, dict):
            prefix = f"{place}." if place else ""
            self.added_keys.update(f"{command.arguments[0]}: {prefix}{key}" for key in new if key not in old)
            for key in old:
                if key in new:
                    self.add_json(command, prefix + key, old[key], new[key])
                else:
                    self.results.append(Difference(command, prefix + key, as_lines(old[key]), ""))
            return
        difference = Difference(command, place, as_lines(old), as_lines(new))
        if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
            for old_item, new_item in zip(old, new, strict=True):
                self.add_json(command, place, old_item, new_item)
        elif type(old) is not type(new):
            self.results.append(difference)
        elif holds_sentences(place, old):
            self.wording.append(difference)
        elif isinstance(old, str):
            self.add_text(difference)
        else:
            self.results.append(difference)


def holds_sentences(place: str, value: Any) -> bool:
    # `hints` and `cut_short` hold sentences in one command, and results in another.
    items = value if isinstance(value, list) else [value]
    is_text = all(isinstance(item, str) for item in items)
    return ".labels" in place or (is_text and SENTENCES.search(place) is not None)


def as_lines(value: Any) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False, indent=1)


def diagnostics(stderr: str) -> str:
    """The code and the place of each diagnostic, on a line."""
    return "\n".join(f"{code} at {short or long}" for short, code, long in DIAGNOSTIC.findall(stderr))


# The report.


def read_corrections() -> dict[str, str]:
    """Each pattern of corrections.txt, with its reason."""
    corrections = {}
    for number, line in enumerate(CORRECTIONS.read_text(encoding="utf-8").splitlines(), start=1):
        if line and not line.startswith("#"):
            pattern, _, reason = line.partition("  # ")
            if not reason:
                sys.exit(f"{CORRECTIONS}:{number}: two spaces, `#` and a reason must follow the pattern")
            corrections[pattern.strip()] = reason
    return corrections


def show(differences: list[Difference]) -> None:
    """Prints each change once, under the first command that has it."""
    by_change: dict[tuple[str, ...], list[Difference]] = {}
    for difference in differences:
        by_change.setdefault(tuple(difference.changed_lines()), []).append(difference)
    for lines, alike in by_change.items():
        print(f"  {alike[0]}" + (f" (and {len(alike) - 1} alike)" if len(alike) > 1 else ""))
        for line in lines[:12]:
            print(f"      {line[:240]}")
        if len(lines) > 12:
            print(f"      ... and {len(lines) - 12} more lines")


def compare(recording: Recording, binary: Path, shows_wording: bool) -> int:
    """Prints the report, and gives the exit code."""
    corrections = read_corrections()
    comparison = Comparison()
    new_runs = run_all(binary, recording.files, [run.command for run in recording.runs])
    for old, new in zip(recording.runs, new_runs, strict=True):
        comparison.add_runs(old, new)

    uses: Counter[str] = Counter()
    failures = []
    for difference in comparison.results:
        patterns = [pattern for pattern in corrections if fnmatchcase(str(difference), pattern)]
        uses.update(patterns)
        if not patterns:
            failures.append(difference)

    print(f"{len(new_runs)} commands on {len(recording.files)} files")
    print(f"{len(comparison.wording)} differences of wording" + (":" if shows_wording else " (--wording shows them)"))
    if shows_wording:
        show(comparison.wording)
    for key in sorted(comparison.added_keys):
        print(f"added JSON key of {key}")
    for pattern, reason in corrections.items():
        print(f"{uses[pattern]} corrected by `{pattern}`: {reason}")
    print(f"{len(failures)} results differ from the release's with no reason given")
    show(failures)
    return 1 if failures else 0


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("release", type=Path, help="the release's binary, or a recording of it that ends in .xz")
    action = parser.add_mutually_exclusive_group(required=True)
    action.add_argument("binary", type=Path, nargs="?", help="the binary to compare with the release")
    action.add_argument("--record", type=Path, metavar="FILE.xz", help="save the release's inputs and results")
    parser.add_argument("--project", type=Path, help="the checkout whose files are the inputs [default: this one]")
    parser.add_argument("--wording", action="store_true", help="show the differences of wording too")
    arguments = parser.parse_args()

    if arguments.release.suffix != ".xz":
        recording = record(arguments.release, arguments.project or PROJECT)
    elif arguments.project:
        parser.error("a recording holds its own inputs, so it takes no --project")
    else:
        recording = Recording.load(arguments.release)

    if arguments.record:
        recording.save(arguments.record)
        return 0
    return compare(recording, arguments.binary, arguments.wording)


if __name__ == "__main__":
    sys.exit(main())
