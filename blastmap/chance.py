"""A procedure of throws, written once and then either rolled or weighed exactly."""

import math
import re
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from fractions import Fraction
from functools import lru_cache
from random import Random
from typing import NamedTuple, cast

from blastmap.dice import Dice

_SPOKEN = {"none": "no effect"}
_DICE_IN_TEXT = re.compile(r"\[([^\[\]]*)\]")


class Stage(NamedTuple):
    """Something that follows from a roll, so long after it."""

    after_s: float
    text: str
    gains: tuple[str, ...] = ()
    loses: tuple[str, ...] = ()
    dice: Dice | None = None
    times: int = 1
    """The dice are damage, which comes so many times, `after_s` apart."""


@dataclass
class Roller:
    """Throws dice and keeps a line about each throw."""

    random: Random
    log: list[str] = field(default_factory=list)
    wounds: list[int] = field(default_factory=list)
    """The parts of the last throw's total."""
    told: list[int] = field(default_factory=list)
    """What the dice in the texts so far came to."""
    course: list[Stage] = field(default_factory=list)
    sickness: str = ""

    def lasts(self, condition: str, seconds: float, ending: str) -> None:
        if seconds:
            self.course += [Stage(0, "", (condition,)), Stage(seconds, ending, loses=(condition,))]

    def roll(self, dice: Dice, purpose: str = "") -> int:
        faces = dice.throw(self.random)
        total = dice.total(sum(faces))
        self.log.append(f"{purpose} {dice} ({' '.join(map(str, faces))}) = {total:,}".strip())
        return total

    def tell(self, text: str) -> str:
        """Roll the dice that a text holds in square brackets."""

        def rolled(match: re.Match[str]) -> str:
            self.told.append(self.roll(Dice.parse(match[1])))
            return str(self.told[-1])

        return singular(_DICE_IN_TEXT.sub(rolled, text))


def singular(text: str) -> str:
    """Mend the plural after a rolled 1.

    >>> singular("1 days, then 11 days")
    '1 day, then 11 days'
    """
    return re.sub(r"(?<![\d.,])1 (minute|hour|day)s\b", r"1 \1", text)


def unrolled(text: str) -> str:
    """A text with its bracketed dice left as dice. Faulty dice are refused.

    >>> unrolled("Out for [3D] hours.")
    'Out for 3D hours.'
    """
    return _DICE_IN_TEXT.sub(lambda match: str(Dice.parse(match[1])), text)


class Outcome(NamedTuple):
    """How a procedure ends. Several labels may hold at once, such as hurt and on fire."""

    labels: tuple[str, ...]
    damage: int | None = None
    # Told only when rolled, so its own dice, such as a sickness's days, do not branch the odds.
    story: Callable[[Roller], str] | None = None
    conditions: tuple[str, ...] = ()
    """The states that it leaves a token in. A token's total is built from these and the damage."""

    def also(self, condition: str) -> "Outcome":
        labels, damage, story, conditions = self
        return Outcome((*labels, condition), damage, story, (*conditions, condition))


class Throw(NamedTuple):
    """Throw the dice, and go on according to their total."""

    dice: Dice
    then: Callable[[int], "Chance"]
    purpose: str = ""
    times: int = 1
    less: int = 0
    """Taken off each of the `times` throws, down to nothing, before they are added up."""

    def ways(self) -> Counter[int]:
        return _ways(self.dice, self.times, self.less)

    def roll(self, roller: Roller) -> int:
        totals = [roller.roll(self.dice, self.purpose) for _ in range(self.times)]
        roller.wounds = [max(0, total - self.less) for total in totals]
        return sum(roller.wounds)


@lru_cache(maxsize=1024)
def _ways(dice: Dice, times: int, less: int) -> Counter[int]:
    ways, before = Counter[int](), _ways(dice, times - 1, less) if times > 1 else {0: 1}
    for total, count in dice.ways().items():
        for so_far, earlier in before.items():
            ways[so_far + max(0, total - less)] += count * earlier
    return ways


Chance = Outcome | Throw


class Odds(NamedTuple):
    """In how many of `whole` equally likely ways each thing comes about."""

    whole: int
    labels: dict[str, int]
    damages: dict[int, int]
    conditions: dict[str, int]
    spared: int
    """No damage and no condition."""

    @property
    def by_label(self) -> dict[str, Fraction]:
        return {label: Fraction(ways, self.whole) for label, ways in self.labels.items()}

    @property
    def by_damage(self) -> dict[int, Fraction]:
        return {damage: Fraction(ways, self.whole) for damage, ways in self.damages.items()}

    @property
    def by_condition(self) -> dict[str, Fraction]:
        return {name: Fraction(ways, self.whole) for name, ways in self.conditions.items()}


class Roll(NamedTuple):
    labels: tuple[str, ...]
    damage: int | None
    story: str
    throws: tuple[str, ...]
    total: int
    """The damage, or 0 where none is dealt."""
    conditions: tuple[str, ...]
    course: tuple[Stage, ...]
    sickness: str

    def __str__(self) -> str:
        damage = [f"{self.damage:,} damage"] if self.damage else []
        said = [label for label in self.labels if not (label == "hit" and self.total)]
        text = ", ".join([*damage, *(_SPOKEN.get(label, label) for label in said)])
        return f"{text[:1].upper()}{text[1:]}. {self.story}".strip() if text else self.story


def certain(label: str) -> Outcome:
    return Outcome((label,))


def suffers(condition: str, label: str = "") -> Outcome:
    return Outcome((label or condition,), conditions=(condition,))


def roll(chance: Chance, random: Random) -> Roll:
    roller = Roller(random)
    while isinstance(chance, Throw):
        chance = chance.then(chance.roll(roller))
    story = chance.story(roller) if chance.story else ""
    labels, damage, _, conditions = chance
    throws, course = tuple(roller.log), tuple(roller.course)
    return Roll(labels, damage, story, throws, damage or 0, conditions, course, roller.sickness)


@lru_cache(maxsize=1024)
def weigh(chance: Chance) -> Odds:
    """The exact probability of each label, each amount of damage and each condition."""
    endings, whole = _endings(chance)
    labels: dict[str, int] = {}
    damages: dict[int, int] = {}
    conditions: dict[str, int] = {}
    spared = 0
    for (its_labels, damage, _, its_conditions), ways in endings:
        for label in its_labels:
            labels[label] = labels.get(label, 0) + ways
        for condition in its_conditions:
            conditions[condition] = conditions.get(condition, 0) + ways
        if damage is not None:
            damages[damage] = damages.get(damage, 0) + ways
        if not (damage or its_conditions):
            spared += ways
    return Odds(whole, labels, dict(sorted(damages.items())), conditions, spared)


def _endings(chance: Chance) -> tuple[Iterable[tuple[Outcome, int]], int]:
    """Each outcome with its ways, and how many ways there are in all."""
    if isinstance(chance, Outcome):
        return [(chance, 1)], 1
    totals = chance.ways()
    sequels = list(map(chance.then, totals))
    if Throw not in map(type, sequels):
        return zip(cast("list[Outcome]", sequels), totals.values(), strict=True), totals.total()
    # Many totals may lead to one throw, as all that pass a task do.
    counts = Counter[Chance]()
    for sequel, count in zip(sequels, totals.values(), strict=True):
        counts[sequel] += count
    branches = list(map(_endings, counts))
    common = math.lcm(*[whole for _, whole in branches])
    endings = list[tuple[Outcome, int]]()
    for (own, whole), count in zip(branches, counts.values(), strict=True):
        share = count * (common // whole)
        endings += [(outcome, ways * share) for outcome, ways in own]
    return endings, totals.total() * common
