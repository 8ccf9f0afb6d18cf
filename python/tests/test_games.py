import pickle
import random
import threading
import warnings
from fractions import Fraction
from xml.etree import ElementTree

import pytest

import cgtproof as cg
from cgtproof import Game


def random_game(rng, depth):
    if depth == 0:
        return Game(rng.choice(["0", "1", "-1/2", "*", "^"]))
    left, right = ([random_game(rng, depth - 1) for _ in range(rng.randrange(3))] for _ in range(2))
    return Game.from_options(left, right)


def at_most(first, second):
    """Conway's definition."""
    return not any(at_most(second, x) for x in first.left) and not any(at_most(y, first) for y in second.right)


@pytest.mark.parametrize("seed", range(30))
def test_order_hash_and_text_go_by_value(seed):
    rng = random.Random(seed)
    g, h = random_game(rng, 2), random_game(rng, 2)
    assert (g <= h, g >= h) == (at_most(g, h), at_most(h, g))
    assert g + h - h == g and hash(g + h - h) == hash(g)
    assert Game(str(g)) == g == Game(str(g.canonical())) == pickle.loads(pickle.dumps(g))
    assert len(Game(str(g)).left) == len(g.left)


def test_numbers_mix_with_games():
    assert Game(0.75) == Fraction(3, 4) == 1 - Game("1/4")
    assert {Game("{0|1}"): "half"}[0.5] == "half"
    assert sum([Game("^")] * 3) == 3 * Game("^") == Game("^3")
    assert Game("1") != "1" and Game("1").compare("1") == "="
    with pytest.raises(cg.Error, match="power of 2"):
        Game(Fraction(1, 3))
    with pytest.raises(TypeError):
        Game("1") + [1]


@pytest.mark.parametrize(
    ("text", "kinds"),
    [
        ("1 + 1", "number integer numberish stopper"),
        ("*2", "nimber numberish infinitesimal all_small stopper"),
        ("Tiny(1)", "numberish infinitesimal stopper"),
        ("{3|1}", "switch stopper"),
        ("{3|1*}", "stopper"),
        ("over", "numberish infinitesimal loopy stopper"),
        ("5under", "numberish loopy stopper"),
        ("on", "loopy stopper"),
    ],
)
def test_predicates(text, kinds):
    names = ["number", "integer", "nimber", "numberish", "infinitesimal", "all_small", "switch", "loopy", "stopper"]
    assert [name for name in names if getattr(Game(text), f"is_{name}")()] == kinds.split()


@pytest.mark.parametrize(
    ("name", "arguments"),
    [(name, []) for name in ["freeze", "reduced_canonical_form", "companion", "mean", "temperature"]]
    + [(name, []) for name in ["left_stop", "right_stop", "atomic_weight", "onside", "offside", "degree"]]
    + [(name, ["2"]) for name in ["cool", "heat", "pow", "pow_to"]]
    + [(name, ["{1|*}"]) for name in ["norton_product", "ordinal_sum", "ordinal_product", "conway_product"]]
    + [(name, ["{1|*}"]) for name in ["conjunctive_sum", "selective_sum", "upsum", "downsum"]]
    + [("overheat", ["*", "1"])],
)
def test_each_operator_is_the_one_of_the_language(name, arguments):
    assert getattr(Game("^^"), name)(*arguments) == Game(f"{name}({', '.join(['^^', *arguments])})")


def test_details():
    details = Game("v*").details()
    assert (details.birthday, details.uptimal_expansion) == (2, "*.1-")
    assert set(details.right_incentives) == {Game("v"), Game("v*")}


def test_conventions_do_not_mix():
    pair = Game("*2 + *2", convention="misere")
    assert pair.outcome() == "P" and pair.compare(0) == "||" and pair != Game("0")
    assert Game("* + *", convention="dicot") == 0 != pair
    with pytest.raises(cg.Error, match="conventions"):
        pair + Game("0")
    with pytest.raises(ValueError, match="no convention"):
        Game("0", convention="misère")


def test_a_doubtful_reading_is_a_warning():
    with pytest.warns(cg.ReadingWarning):
        Game("2*3")
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        assert Game(str(Game("1 + *2").canonical())) == Game("1 + *2")


def test_a_value_with_two_sides_has_no_moves():
    with pytest.raises(cg.Error, match="onside & offside"):
        Game("1 & 0").tree()


def test_another_thread_is_refused():
    game, raised = Game("1"), []

    def work():
        with pytest.raises(RuntimeError, match="thread") as caught:
            game.outcome()
        raised.append((caught.type, Game("*").outcome()))

    thread = threading.Thread(target=work)
    thread.start()
    thread.join()
    assert raised == [(RuntimeError, "N")]


def test_things_draw_themselves():
    proof = cg.prove(0, "~>", "domineering(2, 2)")
    own = cg.game(0, lambda _: [], board=lambda _: "X<|&O")
    drawn = [
        Game("^"),
        Game('konane("XO.")'),
        Game("{3|1}").thermograph(),
        Game("on").tree(),
        proof,
        proof.strategy(),
        own,
    ]
    for thing in drawn:
        assert ElementTree.fromstring(thing._repr_svg_()).tag.endswith("svg")
