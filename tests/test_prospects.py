"""Sums of procedures, against icepool."""

import pytest
from icepool import d6

from blastmap.chance import Outcome, Throw, weigh
from blastmap.dice import Dice
from blastmap.prospects import prospect_of, together


def damage(total):
    return Outcome(("hit",), total)


@pytest.mark.parametrize("at_least", [8, 30, 1000, 3050, 6100])
def test_close_totals_and_far_apart_ones_add_up(at_least):
    def burst(count):
        return Throw(Dice(1), damage, times=count - 2, less=2) if count > 2 else Outcome(("miss",))

    throws = [Throw(Dice.parse(text), damage) for text in ("3d", "2d*2", "1d-1*1000", "1d*50")]
    whole = together([prospect_of(weigh(each)) for each in [*throws, Throw(Dice(1), burst)]])
    die = 3 @ d6 + (2 @ d6) * 2 + (d6 - 1) * 1000 + d6 * 50 + (d6 - 2).clip(0) @ (d6 - 2).clip(0)
    assert whole[:3] == pytest.approx((die.min_outcome(), float(die.mean()), die.max_outcome()))
    expected = float(die.probability(">=", at_least))
    assert whole.chance_of_at_least(at_least) == pytest.approx(expected, abs=1e-12)
