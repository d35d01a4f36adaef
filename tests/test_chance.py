from collections import Counter
from fractions import Fraction
from itertools import product
from random import Random

import pytest

from blastmap import BlastmapError, Dice
from blastmap.chance import Outcome, Roller, Throw, certain, roll, singular, unrolled, weigh
from tests.rules.asking import Faces


def wound(points):
    return Outcome(("hit", "badly") if points > 3 else ("hit",), points)


# Hit on 8 or more, for 1d4; a 2 wounds the thrower for 1. The branches differ in depth.
ATTACK = Throw(
    Dice(2),
    lambda total: (
        Throw(Dice(1, 4), wound, "damage")
        if total >= 8
        else wound(1)
        if total == 2
        else certain("missed")
    ),
    "to hit",
)


def test_weighing_equals_rolling_every_set_of_faces():
    rolls = [roll(ATTACK, Faces(*f)) for f in product(range(1, 7), range(1, 7), range(1, 5))]
    labels = Counter(label for result in rolls for label in result.labels)
    damages = Counter(result.damage for result in rolls if result.damage)
    odds = weigh(ATTACK)
    assert odds.by_label == {label: Fraction(n, 144) for label, n in labels.items()}
    assert odds.by_damage == {damage: Fraction(n, 144) for damage, n in damages.items()}
    assert odds.by_label["hit"] == Fraction(15 + 1, 36)


def test_a_roll_shows_its_throws():
    result = roll(ATTACK, Faces(3, 5, 4))
    assert result.throws == ("to hit 2d (3 5) = 8", "damage 1d4 (4) = 4")
    assert str(result) == "4 damage, badly."


def test_a_certainty_needs_no_dice():
    odds = weigh(certain("safe"))
    assert (odds.by_label, odds.by_damage, odds.by_condition) == ({"safe": 1}, {}, {})
    assert odds.spared == odds.whole
    assert str(roll(certain("safe"), Faces())) == "Safe."


def test_a_story_s_dice_are_rolled_but_never_weighed():
    sick = Outcome(("sick",), story=lambda roller: roller.tell("Ill for [1d3] days, [2D] hours."))
    assert weigh(sick).by_label == {"sick": 1}
    assert str(roll(sick, Faces(1, 5, 6))) == "Sick. Ill for 1 day, 11 hours."


def test_only_a_lone_one_is_singular():
    assert singular("1 minutes, 2.1 hours, 21 days") == "1 minute, 2.1 hours, 21 days"


def test_faulty_dice_in_a_story_are_refused():
    for read in (unrolled, Roller(Random(1)).tell):
        with pytest.raises(BlastmapError, match="“soon” is not dice"):
            read("Well [soon].")
