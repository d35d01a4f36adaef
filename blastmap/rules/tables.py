"""What the table files share: their cells' types, their reading, and look-ups between rows."""

import math
import tomllib
from bisect import bisect_left
from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import Annotated, Any, NamedTuple

from pydantic import AfterValidator, BeforeValidator, Field, PlainValidator

from blastmap import limits
from blastmap.chance import unrolled
from blastmap.dice import Dice
from blastmap.errors import BlastmapError
from blastmap.model import Model
from blastmap.rules.fields import Value
from blastmap.rules.kinds import parse_kind
from blastmap.units import parse_yield, show_yield

# Yields this close are one yield, reached through different units.
SAME_YIELD = 1e-9


def _with_sound_dice(text: str) -> str:
    unrolled(text)
    return text


DiceCell = Annotated[Dice, PlainValidator(lambda text: Dice.parse(str(text)))]
YieldCell = Annotated[float, BeforeValidator(lambda text: parse_yield(str(text)))]
Positive = Annotated[float, Field(ge=1e-6, le=1e18, strict=True)]
Whole = Annotated[int, Field(ge=-99, le=99, strict=True)]
# Text whose dice, in square brackets, are rolled when the GM rolls.
Story = Annotated[str, AfterValidator(_with_sound_dice)]


class Table(Model):
    """The keys that every table file has. A rulebook adds its own."""

    rulebook: str = ""
    credit: str = ""
    turn_seconds: Positive | None = None
    glossary: dict[Annotated[str, Field(min_length=1)], str] = Field(default_factory=dict)
    """What the game's own words mean."""
    presets: dict[Annotated[str, AfterValidator(parse_kind)], dict[str, Value]] = Field(
        default_factory=dict
    )

    def check_rings(self) -> None:
        """Refuse rings that are out of order. A scenario that was saved with such still opens."""


class YieldRow(Model):
    kt: YieldCell = Field(alias="yield")


def parse_toml(text: str) -> dict[str, Any]:
    limits.RULE_TABLE_KB.check(len(text) / 1000)
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise BlastmapError(f"This is not valid TOML: {error}.") from None


def check_rising(key: str, values: Sequence[float]) -> None:
    """Refuse rows that are missing or out of order, since look-ups bisect them."""
    if not values:
        raise BlastmapError(f"{key}: Give at least one row.")
    for row, (before, after) in enumerate(pairwise(values), start=2):
        if after <= before:
            raise BlastmapError(f"{key} row {row}: Rows must rise from the least to the greatest.")


def check_nested(where: str, radii: Mapping[str, float]) -> None:
    """Refuse a weaker ring that lies inside a stronger one. The strongest comes first."""
    for (strong, inner), (weak, outer) in pairwise(radii.items()):
        if outer < inner:
            raise BlastmapError(
                f"{where}, {weak}: This ring ({outer:g}) lies inside the stronger {strong} "
                f"({inner:g}), so it could never apply. Make it at least as large."
            )


def within(span: tuple[float, float], kt: float) -> bool:
    return span[0] * (1 - SAME_YIELD) <= kt <= span[1] * (1 + SAME_YIELD)


class Between(NamedTuple):
    """Where a yield falls in a table: two rows, and how far it is from the first on a log scale."""

    low: int
    high: int
    share: float
    note: str

    def linear(self, low: float, high: float) -> float:
        return low + (high - low) * self.share

    def logarithmic(self, low: float, high: float) -> float:
        return low * math.pow(high / low, self.share)


class YieldScale:
    """The yields of a table's rows."""

    def __init__(self, rows: Sequence[YieldRow]) -> None:
        self._yields = [row.kt for row in rows]
        self.span = self._yields[0], self._yields[-1]
        self.names = [show_yield(kt) for kt in self._yields]

    def covers(self, kt: float) -> bool:
        return within(self.span, kt)

    def find(self, kt: float) -> Between:
        high = min(bisect_left(self._yields, kt * (1 - SAME_YIELD)), len(self._yields) - 1)
        if high == 0 or self._yields[high] <= kt * (1 + SAME_YIELD):
            return Between(high, high, 0.0, "")
        low = high - 1
        share = math.log(kt / self._yields[low]) / math.log(self._yields[high] / self._yields[low])
        note = f"Interpolated between the {self.names[low]} and {self.names[high]} rows."
        return Between(low, high, share, note)
