from random import Random

import icepool
import pytest
from hypothesis import given
from hypothesis import strategies as st

from blastmap import BlastmapError, Dice


@pytest.mark.parametrize(
    ("text", "parts", "shown"),
    [
        ("3D", (3, 6, 0, 1), "3D"),
        ("1d-2", (1, 6, -2, 1), "1d-2"),
        ("1d − 2", (1, 6, -2, 1), "1d-2"),
        ("2D+14", (2, 6, 14, 1), "2D+14"),
        ("6*10", (6, 6, 0, 10), "6d×10"),
        ("6d x 1000", (6, 6, 0, 1000), "6d×1,000"),
        ("d20+10", (1, 20, 10, 1), "1d20+10"),
        ("8D8", (8, 8, 0, 1), "8D8"),
        ("6D6", (6, 6, 0, 1), "6D6"),
    ],
)
def test_each_rulebook_s_notation(text, parts, shown):
    dice = Dice.parse(text)
    assert (dice.count, dice.sides, dice.plus, dice.times) == parts
    assert str(dice) == shown


@pytest.mark.parametrize("text", ["", "6", "lots", "0d", "1d0", "1d*0", "*3", "201d", "-1d", "1d+"])
def test_other_text_is_refused_with_an_example(text):
    with pytest.raises(BlastmapError, match="Write them as 3D"):
        Dice.parse(text)


@given(st.text() | st.text("0123456789dD+-*x× ٣²", max_size=8))
def test_any_text_gives_dice_or_the_one_error(text):
    try:
        dice = Dice.parse(text)
    except BlastmapError as error:
        assert "is not dice" in str(error)
    else:
        assert dice.ways().total() == dice.sides**dice.count


@given(
    count=st.integers(1, 18),
    sides=st.integers(1, 12),
    plus=st.integers(-20, 20),
    times=st.integers(1, 10**9),
    least=st.integers(0, 1),
)
def test_ways_and_mean_equal_icepool_s(count, sides, plus, times, least):
    dice = Dice(count, sides, plus, times, least)
    expected = ((count @ icepool.d(sides) + plus) * times).clip(least)
    assert dice.ways() == dict(expected.items())
    assert dice.mean == pytest.approx(float(expected.mean()))


def test_a_throw_shows_each_face_and_repeats_with_its_seed():
    faces = Dice(100, 8).throw(Random(1))
    assert (len(faces), set(faces)) == (100, set(range(1, 9)))
    assert Dice(100, 8).throw(Random(1)) == faces
