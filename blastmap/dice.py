"""Dice as the rulebooks write them, with the exact number of ways to throw each total."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import accumulate
from random import Random

from blastmap.errors import BlastmapError, quoted
from blastmap.units import plain_signs

MOST_PIPS = 1200

_NOTATION = re.compile(
    r"(?P<count>\d{0,3})(?:(?P<letter>[dD])(?P<sides>\d{0,3})(?P<plus>[+-]\d{1,6})?|(?=[*x×]))"
    r"(?:[*x×](?P<times>\d{1,15}))?"
)


@dataclass(frozen=True)
class Dice:
    """`count` dice of `sides`, plus `plus`, all `times` over, and never below `least`."""

    count: int
    sides: int = 6
    plus: int = 0
    times: int = 1
    least: int = 0
    letter: str = "d"
    """How the rulebook writes the die: Traveller's D, GURPS's d, or D6 in full."""
    is_pool: bool = False
    """The dice are read one by one, so their total means nothing."""

    @classmethod
    def parse(cls, text: str) -> "Dice":
        """Read Traveller's 3D, GURPS's 1d-2 and 6*10, or the common d10.

        >>> str(Dice.parse("6*10")), Dice.parse("2D+14").mean
        ('6d×10', 21.0)
        """
        match = _NOTATION.fullmatch(re.sub(r" ?([-+*x×]) ?", r"\1", plain_signs(text)))
        if match and (match["count"] or match["letter"]):
            count, sides, times = (
                int(match[part] or usual)
                for part, usual in (("count", 1), ("sides", 6), ("times", 1))
            )
            if 0 < count * sides <= MOST_PIPS and times:
                plus = int(match["plus"] or 0)
                letter = (match["letter"] or "d") + ("6" if match["sides"] == "6" else "")
                return cls(count, sides, plus, times, letter=letter)
        raise BlastmapError(
            f"{quoted(text)} is not dice. Write them as 3D, 1d-2, 6d*10 or 2d10, "
            f"with at most {MOST_PIPS:,} pips before any multiplier."
        )

    def __str__(self) -> str:
        return (
            f"{self.count}{self.letter}{self.sides if self.sides != 6 else ''}"
            + (f"{self.plus:+}" if self.plus else "")
            + (f"×{self.times:,}" if self.times != 1 else "")
        )

    def total(self, pips: int) -> int:
        return max(self.least, (pips + self.plus) * self.times)

    def ways(self) -> Counter[int]:
        """How many of the equally likely throws give each total."""
        ways = Counter[int]()
        for pips, count in enumerate(_ways_by_pips(self.count, self.sides), start=self.count):
            ways[self.total(pips)] += count
        return ways

    @cached_property
    def mean(self) -> float:
        ways = self.ways()
        return sum(total * count for total, count in ways.items()) / ways.total()

    def throw(self, random: Random) -> list[int]:
        """The face of each die."""
        return [random.randint(1, self.sides) for _ in range(self.count)]


@lru_cache(maxsize=256)
def _ways_by_pips(count: int, sides: int) -> list[int]:
    ways = [1]
    for _ in range(count):
        # One more die sums a sliding window, which is a difference of running totals.
        running = [0] * sides + list(accumulate(ways + [0] * (sides - 1)))
        ways = [high - low for low, high in zip(running, running[sides:], strict=False)]
    return ways
