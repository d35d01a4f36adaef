"""What a warhead costs and weighs, and the missiles that carry one."""

import math
from collections.abc import Iterator

from blastmap.rules.effects import Fact
from blastmap.rules.tables import YieldScale
from blastmap.rules.traveller.table import CREDITS, TravellerTable
from blastmap.units import show_number


def warhead_facts(table: TravellerTable, kt: float) -> Iterator[Fact]:
    scale = YieldScale(table.warheads)
    if scale.covers(kt):
        between = scale.find(kt)
        low, high = table.warheads[between.low], table.warheads[between.high]
        mark = " (interpolated)" if between.note else ""
        yield Fact(f"Price{mark}", _show_price(between.logarithmic(low.price, high.price)))
        masses = (
            f"TL {level}: {_show_mass(between.logarithmic(low.mass[level], mass))}"
            for level, mass in high.mass.items()
            if level in low.mass
        )
        yield Fact(f"Mass{mark}", "; ".join(masses))
    for missile in table.missiles:
        if math.isclose(missile.kt, kt):
            yield Fact(
                missile.name.capitalize(),
                f"This TL 15 starship missile has factor {missile.factor:+}, cost "
                f"×{missile.cost:g} and magazine capacity ×{missile.magazine:g}.",
            )


def _show_price(credits: float) -> str:
    unit = next((unit for unit, size in CREDITS.items() if credits >= size), "Cr")
    return f"{unit}{show_number(credits / CREDITS[unit], 3)}"


def _show_mass(kg: float) -> str:
    return f"{show_number(kg / 1000)} t" if kg >= 10_000 else f"{show_number(kg)} kg"
