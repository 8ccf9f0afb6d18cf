import doctest
import signal
import subprocess
import sys
from pathlib import Path

import pytest

import cgtproof as cg


@pytest.mark.parametrize("relation", ["=", "<=", ">=", "<", ">", "||", "~>"])
@pytest.mark.parametrize(
    ("first", "second", "true"), [("^", "*", "|| ~>"), ("0", "^", "<= < ~>"), ("*", "*", "= <= >=")]
)
def test_a_claim_is_proved_or_refuted(first, relation, second, true):
    if relation in true.split():
        proof = cg.prove(first, relation, second)
    else:
        with pytest.raises(cg.Refuted) as caught:
            cg.prove(first, relation, second)
        proof = caught.value.proof
    report = cg.check(proof.text)
    assert report and [result.name for result in report.results] == [
        "goal" if relation in true.split() else "refutation"
    ]


def test_a_mistake_is_an_object():
    report = cg.check("\nproof p : 0 -> * = [ | ]")
    (diagnostic,) = report.diagnostics
    assert not report and report.results[0].status == "rejected"
    assert (diagnostic.code, diagnostic.line, diagnostic.column, diagnostic.goal) == ("E0203", 2, 20, "0 -> *")


def test_an_assumption_is_listed():
    assert cg.check("atom a  assume f : a -> 0  proof p : a -> 1 = f ; [ | ]").results[0].rests_on == ("f",)


def test_imports_are_relative_to_the_path(tmp_path):
    (tmp_path / "one.cgp").write_text("game One = 1")
    report = cg.normalize('import "one.cgp"  proof p : 0 -> One = 1 ; [ | ]', only="p", path=str(tmp_path / "my.cgp"))
    assert report.output.endswith("proof p : 0 -> One = [ | ]\n")


def test_a_limit_is_named_in_python_and_ends_with_its_block():
    board = cg.Game("domineering(3, 5)")
    with cg.limits(max_search=10), pytest.raises(cg.LimitError, match=r"cgtproof.limits\(max_search"):
        board.canonical()
    assert board == -1
    with cg.limits(timeout=0.05), pytest.raises(cg.LimitError):
        cg.Game("domineering(9, 9)").canonical()


def test_ctrl_c_stops_a_search():
    script = """
import cgtproof as cg
board = cg.Game("domineering(9, 9)")
try:
    with cg.limits(max_search=1e18):
        print(flush=True)
        board.canonical()
except KeyboardInterrupt:
    print("stopped", cg.Game("domineering(2, 2)").canonical())
"""
    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE, encoding="utf-8") as child:
        child.stdout.readline()
        with pytest.raises(subprocess.TimeoutExpired):
            child.wait(0.5)
        child.send_signal(signal.SIGINT)
        assert child.stdout.read() == "stopped ±1\n"


def test_the_manual():
    page = Path(__file__).parents[2] / "docs" / "python.md"
    results = doctest.testfile(str(page), module_relative=False, encoding="utf-8", optionflags=doctest.ELLIPSIS)
    assert results.attempted > 10 and results.failed == 0
    assert doctest.testmod(cg).failed == 0
