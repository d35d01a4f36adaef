"""A procedure of throws, written once and then either rolled or weighed exactly."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from random import Random
from typing import NamedTuple

from blastmap.dice import Dice

_SPOKEN = {"none": "no effect"}
_DICE_IN_TEXT = re.compile(r"\[([^\[\]]*)\]")


@dataclass
class Roller:
    """Throws dice and keeps a line about each throw."""

    random: Random
    log: list[str] = field(default_factory=list)
    damage: int = 0
    """What a story rolls itself, having too many dice to branch on."""

    def roll(self, dice: Dice, purpose: str = "") -> int:
        faces = dice.throw(self.random)
        total = dice.total(sum(faces))
        self.log.append(f"{purpose} {dice} ({' '.join(map(str, faces))}) = {total:,}".strip())
        return total

    def tell(self, text: str) -> str:
        """Roll the dice that a text holds in square brackets."""
        told = _DICE_IN_TEXT.sub(lambda match: str(self.roll(Dice.parse(match[1]))), text)
        return singular(told)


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


class Throw(NamedTuple):
    """Throw the dice, and go on according to their total."""

    dice: Dice
    then: Callable[[int], "Chance"]
    purpose: str = ""


Chance = Outcome | Throw


class Odds(NamedTuple):
    by_label: dict[str, Fraction]
    by_damage: dict[int, Fraction]


class Roll(NamedTuple):
    labels: tuple[str, ...]
    damage: int | None
    story: str
    throws: tuple[str, ...]
    total: int
    """The damage, with any that the story tells of."""

    def __str__(self) -> str:
        damage = [f"{self.damage:,} damage"] if self.damage else []
        said = [label for label in self.labels if not (label == "hit" and self.total)]
        text = ", ".join([*damage, *(_SPOKEN.get(label, label) for label in said)])
        return f"{text[:1].upper()}{text[1:]}. {self.story}".strip() if text else self.story


def certain(label: str) -> Outcome:
    return Outcome((label,))


def roll(chance: Chance, random: Random) -> Roll:
    roller = Roller(random)
    while isinstance(chance, Throw):
        chance = chance.then(roller.roll(chance.dice, chance.purpose))
    story = chance.story(roller) if chance.story else ""
    return Roll(
        chance.labels, chance.damage, story, tuple(roller.log), (chance.damage or 0) + roller.damage
    )


def weigh(chance: Chance) -> Odds:
    """The exact probability of each label and of each amount of damage."""
    labels, damages = Counter[tuple[str, int]](), Counter[tuple[int, int]]()
    for outcome, ways, out_of in _endings(chance, 1, 1):
        for label in outcome.labels:
            labels[label, out_of] += ways
        if outcome.damage is not None:
            damages[outcome.damage, out_of] += ways
    odds = Odds({}, {})
    for (label, out_of), ways in labels.items():
        odds.by_label[label] = Fraction(ways, out_of) + odds.by_label.get(label, 0)
    for (damage, out_of), ways in sorted(damages.items()):
        odds.by_damage[damage] = Fraction(ways, out_of) + odds.by_damage.get(damage, 0)
    return odds


def _endings(chance: Chance, ways: int, out_of: int) -> Iterator[tuple[Outcome, int, int]]:
    if isinstance(chance, Outcome):
        yield chance, ways, out_of
        return
    totals = chance.dice.ways()
    out_of *= totals.total()
    for total, count in totals.items():
        yield from _endings(chance.then(total), ways * count, out_of)
