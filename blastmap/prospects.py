"""The odds of several procedures of throws together."""

import math
from collections.abc import Callable, Mapping, Sequence
from functools import partial, reduce
from operator import mul
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from blastmap.chance import Odds

Chances = NDArray[np.float64]
"""Of each amount of damage from nothing upward, as far as it matters."""

# About a tenth of a second, counting a pass over a short array as one over 500 amounts.
MOST_SUMS, SUMS_A_PASS = 100_000_000, 500
# Dice that are multiplied leave gaps. Wider than this, it is quicker to go total by total.
WIDEST_GAP = 4
# Only a certainty may read as one.
_NEARLY = 1e-12


class Prospect(NamedTuple):
    least: int
    mean: float
    most: int
    spared: float
    """The chance of no damage and no condition."""
    conditions: Mapping[str, float]
    passes: int
    """How often `added_to` goes over its array."""
    added_to: Callable[[Chances], Chances]

    def chance_of_at_least(self, damage: int) -> float | None:
        """Exactly, by convolution. None if that would be slow."""
        if not self.least < damage <= self.most:
            return float(damage <= self.least)
        if self.passes * (damage + SUMS_A_PASS) > MOST_SUMS:
            return None
        nothing = np.zeros(damage)
        nothing[0] = 1
        return min(max(1 - float(self.added_to(nothing).sum()), _NEARLY), 1 - _NEARLY)


def prospect_of(odds: Odds) -> Prospect:
    whole = odds.whole
    spread = {damage: ways / whole for damage, ways in odds.damages.items()}
    if undamaging := whole - sum(odds.damages.values()):
        spread[0] = spread.get(0, 0) + undamaging / whole
    mean = sum(map(mul, spread, spread.values()))
    conditions = {name: ways / whole for name, ways in odds.conditions.items()}
    added_to = partial(_convolved, spread)
    return Prospect(
        min(spread), mean, max(spread), odds.spared / whole, conditions, len(spread), added_to
    )


def _convolved(spread: Mapping[int, float], before: Chances) -> Chances:
    size = len(before)
    span = min(max(spread) + 1, size)
    if span <= WIDEST_GAP * len(spread):
        return np.convolve(before, [spread.get(damage, 0.0) for damage in range(span)])[:size]
    after = np.zeros_like(before)
    for damage, chance in spread.items():
        if damage < size:
            after[damage:] += chance * before[: size - damage]
    return after


def together(parts: Sequence[Prospect]) -> Prospect:
    """Of independent procedures that all happen."""
    escapes = dict[str, float]()
    for part in parts:
        for name, chance in part.conditions.items():
            escapes[name] = escapes.get(name, 1) * (1 - chance)
    damaging = [part for part in parts if part.most]
    return Prospect(
        sum(part.least for part in damaging),
        sum(part.mean for part in damaging),
        sum(part.most for part in damaging),
        math.prod(part.spared for part in parts),
        {name: 1 - escape for name, escape in escapes.items()},
        sum(part.passes for part in damaging),
        lambda before: reduce(lambda chances, part: part.added_to(chances), damaging, before),
    )


def repeated(part: Prospect, times: int) -> Prospect:
    """Of one procedure that is gone through so many times."""
    if times == 1:
        return part
    return Prospect(
        part.least * times,
        part.mean * times,
        part.most * times,
        part.spared**times,
        {name: 1 - (1 - chance) ** times for name, chance in part.conditions.items()},
        part.passes * times,
        lambda before: reduce(lambda chances, _: part.added_to(chances), range(times), before),
    )


def one_of(chance: float, first: Prospect, second: Prospect) -> Prospect:
    """Of the first with some chance, and else the second."""

    def mixed(ours: float, theirs: float) -> float:
        return theirs + chance * (ours - theirs)

    return Prospect(
        min(first.least, second.least),
        mixed(first.mean, second.mean),
        max(first.most, second.most),
        mixed(first.spared, second.spared),
        {
            name: mixed(first.conditions.get(name, 0), second.conditions.get(name, 0))
            for name in {**first.conditions, **second.conditions}
        },
        first.passes + second.passes,
        lambda before: chance * first.added_to(before) + (1 - chance) * second.added_to(before),
    )
