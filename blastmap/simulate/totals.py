"""One answer for a token: all its effects together, as odds and as rolled."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from blastmap.prospects import one_of, repeated, together
from blastmap.rules import Effect
from blastmap.rules.amounts import MOST_POINTS
from blastmap.rules.conditions import DEAD, DESTROYED, OUT_OF_HIT_POINTS, SICK, UNHARMED
from blastmap.simulate.hits import Hit

Effects = tuple[Effect, ...]


class Fork(NamedTuple):
    """The chance that a container is destroyed, and the effects if it is and if it is not."""

    chance: float
    lost: Effects
    kept: Effects
    times: int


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


def total_of(side: str, hits: Sequence[Hit], hit_points: int | None) -> Total:
    sure, cases = list[Hit](), defaultdict[tuple[str, float, int], list[Hit]](list)
    for hit in hits:
        if hit.case and hit.case.chance < 1:
            cases[hit.case.blast, hit.case.chance_lost, hit.times].append(hit)
        else:
            sure.append(hit)
    forks = tuple(
        Fork(chance, _effects(group, is_lost=True), _effects(group, is_lost=False), times)
        for (_, chance, times), group in cases.items()
    )
    counted = tuple((hit.effect, hit.times) for hit in sure)
    return _weighed(counted, forks, hit_points)._replace(side=side)


def _effects(hits: Sequence[Hit], *, is_lost: bool) -> Effects:
    return tuple(hit.effect for hit in hits if hit.case and hit.case.is_lost == is_lost)


@lru_cache(maxsize=4096)
def _weighed(
    sure: tuple[tuple[Effect, int], ...], forks: tuple[Fork, ...], hit_points: int | None
) -> Total:
    """Tokens that are alike, in the same rings, share their effects and so this."""
    parts = [repeated(effect.prospect, times) for effect, times in sure]
    for chance, lost, kept, times in forks:
        branches = (together([effect.prospect for effect in each]) for each in (lost, kept))
        parts.append(repeated(one_of(chance, *branches), times))
    whole = together(parts)
    kills = sum(effect.kills * times for effect, times in sure)
    odds = {UNHARMED: 0 if kills else whole.spared}
    out = None if hit_points is None else whole.chance_of_at_least(hit_points)
    odds |= {} if out is None else {OUT_OF_HIT_POINTS: out}
    odds |= {DEAD: 0.0, DESTROYED: 0.0, SICK: 0.0, **whole.conditions}
    # Where a container may be lost, the dose is the worse one.
    rads = sum((effect.rads or 0) * times for effect, times in sure)
    rads += sum(max(_rads(fork.lost), _rads(fork.kept)) * fork.times for fork in forks)
    return Total(
        "",
        min(whole.least, MOST_POINTS),
        min(round(whole.mean, 6), MOST_POINTS),
        min(whole.most, MOST_POINTS),
        {name: float(chance) for name, chance in odds.items()},
        is_exact=hit_points is None or out is not None,
        rads=None if any(effect.is_unknown_dose for effect, _ in sure) else min(rads, MOST_POINTS),
        kills=kills,
        is_the_crews={effect.is_the_crews for effect, _ in sure if effect.prospect.most} == {True},
        rolled=None,
    )


def _rads(effects: Effects) -> float:
    return sum(effect.rads or 0 for effect in effects)


def rolled_total(hits: Sequence[Hit], hit_points: int | None) -> Rolled:
    rolls = [hit.roll for hit in hits if hit.roll]
    damage = min(sum(roll.total for roll in rolls), MOST_POINTS)
    out = [OUT_OF_HIT_POINTS] if hit_points is not None and damage >= hit_points else []
    conditions = (condition for roll in rolls for condition in roll.conditions)
    return Rolled(damage, tuple(dict.fromkeys([*out, *conditions])))
