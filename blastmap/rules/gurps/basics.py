"""The parts of GURPS that both texts lean on: range steps, levels and success rolls."""

from bisect import bisect_left
from collections.abc import Sequence
from functools import lru_cache
from typing import Literal, Protocol

from blastmap.chance import Outcome, Throw, weigh
from blastmap.dice import Dice
from blastmap.errors import BlastmapError
from blastmap.rules.effects import Zone
from blastmap.rules.fields import Fields, field
from blastmap.rules.timing import Timing
from blastmap.rules.weapon import EDGE_M
from blastmap.units import YARD_M

Rounding = Literal["nearest", "up"]

NEAREST_STEP = -2
FARTHEST_STEP = 300
THREE_DICE = Dice(3)
_YARDS = (1, 1.5, 2, 3, 5, 7)


class RangeOptions(Fields):
    range_rounding: Rounding = field(
        "nearest",
        "Range rounding",
        "A distance between two rows of the range table uses the nearest row, as the author's "
        "example does, or the next one up, as the Basic Set does.",
        rare=True,
    )
    all_levels: bool = field(
        False,
        "Draw every level",
        "A level is the weapon's rating minus the range step. Tokens always use their exact level.",
        rare=True,
    )


def progression(six: Sequence[float], index: int) -> float:
    """GURPS's scales repeat, ten times larger, every six steps."""
    tens, place = divmod(index, 6)
    return six[place] * 10.0**tens


def step_yards(step: int) -> float:
    """The row of the range table.

    >>> step_yards(0), step_yards(15), step_yards(19)
    (2.0, 700.0, 3000.0)
    """
    return progression(_YARDS, step - NEAREST_STEP)


def edge_m(step: int, rounding: Rounding) -> float:
    """The greatest distance that still counts as this step."""
    if rounding == "up":
        return step_yards(step) * YARD_M
    return (step_yards(step) + step_yards(step + 1)) / 2 * YARD_M


def out_to(zone: Zone, step: int, rounding: Rounding) -> Zone | None:
    """A zone that cover has drawn in, unless nowhere is near enough."""
    return zone._replace(radius_m=edge_m(step, rounding)) if step >= NEAREST_STEP else None


def step_at(distance_m: float, rounding: Rounding) -> int:
    steps = range(NEAREST_STEP, FARTHEST_STEP)
    return steps[bisect_left(steps, distance_m, key=lambda step: edge_m(step, rounding) + EDGE_M)]


def levels(rating: int, lowest: int) -> range:
    """Every level that a rating gives at some distance, the strongest first."""
    return range(rating - NEAREST_STEP, lowest - 1, -1)


def show_level(level: int) -> str:
    return f"{level:+}" if level else "0"


def show_working(hazard: str, rating: int, step: int, *modifiers: tuple[str, int]) -> str:
    """How a level came about.

    >>> show_working("flash", 20, 19, ("haze", 0))
    'flash 20 - range 19 = +1'
    """
    terms = "".join(f" {'+-'[by < 0]} {name} {abs(by)}" for name, by in modifiers if by)
    level = rating - step + sum(by for _, by in modifiers)
    shown_step = f"({step})" if step < 0 else step
    return f"{hazard} {rating} - range {shown_step}{terms} = {show_level(level)}"


class LevelRow(Protocol):
    @property
    def level(self) -> int: ...


def check_levels(rows: Sequence[LevelRow], at_least: int) -> None:
    if len(rows) < at_least:
        raise BlastmapError(f"damage: Give at least {at_least} rows.")
    for index, row in enumerate(rows):
        if row.level != rows[0].level + index:
            raise BlastmapError(f"damage row {index + 1}, level: Levels must go up by one.")


def succeeds(total: int, skill: int) -> bool:
    return total <= 4 or total <= min(skill, 16)


def is_critical_success(total: int, skill: int) -> bool:
    return total <= max(4, min(skill - 10, 6))


def is_critical_failure(total: int, skill: int) -> bool:
    return not succeeds(total, skill) and total >= min(skill + 10, 17 if skill < 16 else 18)


@lru_cache(maxsize=256)
def success_chance(skill: int) -> float:
    throw = Throw(THREE_DICE, lambda total: Outcome(("success",) * succeeds(total, skill)))
    return float(weigh(throw).by_label["success"])


class GurpsTiming(Timing):
    usual_turn_s = 1
