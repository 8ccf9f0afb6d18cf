import pytest

import cgtproof as cg


def dominoes(step):
    def moves(free):
        pairs = [{(row, column), (row + step[0], column + step[1])} for row, column in sorted(free)]
        return [free - pair for pair in pairs if pair <= free]

    return moves


def test_domineering_from_its_rules():
    cells = frozenset((row, column) for row in range(3) for column in range(4))
    board = cg.game(cells, left=dominoes((1, 0)), right=dominoes((0, 1)))
    assert board == cg.Game("domineering(3, 4)")
    assert board.left[0].position == cells - {(0, 0), (1, 0)}
    assert cg.check(cg.prove(board, "=", "-3/2").text).is_valid


def test_loops():
    moves = {"start": (["end"], ["start"]), "end": ([], [])}
    over = cg.game("start", lambda place: moves[place][0], lambda place: moves[place][1])
    assert over.is_loopy() and str(over.canonical()) == "over" and 0 < over < "1/1024"
    assert cg.check(cg.prove(over, "=", "over").text).is_valid
    assert cg.game(0, lambda place: [(place + 1) % 3]).outcome() == "DD"


def test_a_long_game_needs_no_deep_recursion():
    heap = cg.game(50_000, lambda tokens: [tokens - taken for taken in (1, 2) if taken <= tokens])
    assert heap.as_nimber() == 50_000 % 3
    assert cg.Game(str(heap)) == heap


def test_an_exception_comes_through_as_it_is():
    mine = KeyError("mine")

    def moves(position):
        raise mine

    with pytest.raises(KeyError) as caught:
        cg.game(0, moves)
    assert caught.value is mine
    with pytest.raises(TypeError, match="unhashable"):
        cg.game((), lambda _: [[]])


def test_a_game_without_end_is_refused():
    with pytest.raises(cg.LimitError, match="max_positions"):
        cg.game(0, lambda number: [number + 1], max_positions=100)
