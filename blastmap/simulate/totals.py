"""One answer for a token: all its effects together, as odds and as rolled."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from blastmap.prospects import one_of, together
from blastmap.rules import Effect
from blastmap.rules.amounts import MOST_POINTS
from blastmap.rules.conditions import DEAD, DESTROYED, OUT_OF_HIT_POINTS, SICK, UNHARMED
from blastmap.simulate.hits import Hit

Effects = tuple[Effect, ...]
Fork = tuple[float, Effects, Effects]
"""The chance that a container is destroyed, and the effects if it is and if it is not."""


class Rolled(NamedTuple):
    damage: int
    conditions: tuple[str, ...]


class Total(NamedTuple):
    side: str
    """The heading of its side of a comparison, if there is one."""
    least: int
    mean: float
    most: int
    odds: dict[str, float]
    is_exact: bool
    """False if the odds of being out of hit points would take too long, and are left out."""
    rads: float | None
    """None if some dose is not known."""
    kills: float
    is_the_crews: bool
    """All of its damage is for those inside."""
    rolled: Rolled | None


def total_of(side: str, hits: Sequence[Hit], hit_points: int | None, *, is_rolled: bool) -> Total:
    sure, forks = list[Effect](), defaultdict[tuple[str, float], list[Hit]](list)
    for hit in hits:
        if hit.case and hit.case.chance < 1:
            forks[hit.case.blast, hit.case.chance_lost].append(hit)
        else:
            sure.append(hit.effect)
    branches = tuple(
        (chance, _effects(group, is_lost=True), _effects(group, is_lost=False))
        for (_, chance), group in forks.items()
    )
    total = _weighed(tuple(sure), branches, hit_points)
    return total._replace(side=side, rolled=_rolled(hits, hit_points) if is_rolled else None)


def _effects(hits: Sequence[Hit], *, is_lost: bool) -> Effects:
    return tuple(hit.effect for hit in hits if hit.case and hit.case.is_lost == is_lost)


@lru_cache(maxsize=4096)
def _weighed(sure: Effects, forks: tuple[Fork, ...], hit_points: int | None) -> Total:
    """Tokens that are alike, in the same rings, share their effects and so this."""
    parts = [effect.prospect for effect in sure]
    for chance, *branches in forks:
        parts.append(one_of(chance, *(together([e.prospect for e in each]) for each in branches)))
    whole = together(parts)
    kills = sum(effect.kills for effect in sure)
    odds = {UNHARMED: 0 if kills else whole.spared}
    out = whole.chance_of_at_least(hit_points) if hit_points else None
    odds |= {} if out is None else {OUT_OF_HIT_POINTS: out}
    odds |= {DEAD: 0.0, DESTROYED: 0.0, SICK: 0.0, **whole.conditions}
    # Where a container may be lost, the dose is the worse one.
    rads = _rads(sure) + sum(max(map(_rads, branches)) for _, *branches in forks)
    return Total(
        "",
        min(whole.least, MOST_POINTS),
        min(round(whole.mean, 6), MOST_POINTS),
        min(whole.most, MOST_POINTS),
        {name: float(chance) for name, chance in odds.items()},
        is_exact=not hit_points or out is not None,
        rads=None if any(effect.is_unknown_dose for effect in sure) else min(rads, MOST_POINTS),
        kills=kills,
        is_the_crews={effect.is_the_crews for effect in sure if effect.prospect.most} == {True},
        rolled=None,
    )


def _rads(effects: Effects) -> float:
    return sum(effect.rads or 0 for effect in effects)


def _rolled(hits: Sequence[Hit], hit_points: int | None) -> Rolled:
    rolls = [hit.roll for hit in hits if hit.roll]
    damage = min(sum(roll.total for roll in rolls), MOST_POINTS)
    out = [OUT_OF_HIT_POINTS] if hit_points and damage >= hit_points else []
    conditions = (condition for roll in rolls for condition in roll.conditions)
    return Rolled(damage, tuple(dict.fromkeys([*out, *conditions])))
