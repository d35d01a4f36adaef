"""What there is to say of a strike before it goes off."""

from typing import Any

from blastmap.chance import weigh
from blastmap.rules import Weapon
from blastmap.rules.timing import SUCCESS
from blastmap.scenario import Strike
from blastmap.times import show_span
from blastmap.units import show_chance


def show_plan(strike: Strike, now_s: float) -> str:
    if strike.time is None:
        return f"{strike.name} is still a plan."
    if strike.time <= now_s:
        return f"{strike.name} goes off as soon as the clock runs."
    wait = f", in {show_span(strike.time - now_s)}" * (now_s > 0)
    return f"{strike.name} goes off at {show_span(strike.time)}{wait}."


def show_guard(weapon: Weapon[Any]) -> str:
    """The chance that a damper stops it, if one will be rolled."""
    timing = weapon.book.timing
    if not (guard := timing.guard(weapon)):
        return ""
    chance = show_chance(float(weigh(timing.dampers(weapon)[guard]).by_label.get(SUCCESS, 0)))
    return f"Chance that the {guard} damper stops it: {chance}. The odds below assume it lands."
