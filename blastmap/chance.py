"""A procedure of throws, written once and then either rolled or weighed exactly."""

import math
import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from functools import lru_cache
from random import Random
from typing import NamedTuple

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
        return self._replace(
            labels=(*self.labels, condition), conditions=(*self.conditions, condition)
        )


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
    by_label: dict[str, Fraction]
    by_damage: dict[int, Fraction]
    by_condition: dict[str, Fraction]
    spared: Fraction
    """The chance of no damage and no condition."""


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


def weigh(chance: Chance) -> Odds:
    """The exact probability of each label, each amount of damage and each condition."""
    endings = list(_endings(chance, 1, 1))
    whole = math.lcm(*{out_of for _, _, out_of in endings})
    labels, damages, conditions, spared = Counter[str](), Counter[int](), Counter[str](), 0
    for outcome, ways, out_of in endings:
        ways *= whole // out_of
        for label in outcome.labels:
            labels[label] += ways
        for condition in outcome.conditions:
            conditions[condition] += ways
        if outcome.damage is not None:
            damages[outcome.damage] += ways
        spared += 0 if outcome.damage or outcome.conditions else ways
    return Odds(
        {label: Fraction(ways, whole) for label, ways in labels.items()},
        {damage: Fraction(ways, whole) for damage, ways in sorted(damages.items())},
        {condition: Fraction(ways, whole) for condition, ways in conditions.items()},
        Fraction(spared, whole),
    )


def _endings(chance: Chance, ways: int, out_of: int) -> Iterator[tuple[Outcome, int, int]]:
    if isinstance(chance, Outcome):
        yield chance, ways, out_of
        return
    totals = chance.ways()
    out_of *= totals.total()
    for total, count in totals.items():
        yield from _endings(chance.then(total), ways * count, out_of)
