"""Charts of a simulation, for the page and for notebooks."""

from collections.abc import Callable, Container
from itertools import pairwise
from typing import Any

import altair as alt

from blastmap.render.style import LOOKS, TOKEN_COLOUR, look_name
from blastmap.rules import Family, Weapon, Zone
from blastmap.simulate import Simulation, differences
from blastmap.simulate.comparison import names
from blastmap.simulate.effects import ranges_m
from blastmap.units import Units, length_unit

MOST_TOKENS_MARKED = 40
NAME_PIXELS = 14

Measure = Callable[[Zone], float | None]
_MEASURES: dict[str, Measure] = {
    "Mean damage": lambda zone: zone.dice.mean if zone.dice and not zone.dice.is_pool else None,
    "Dice in the pool": lambda zone: zone.dice.count if zone.dice and zone.dice.is_pool else None,
    "Rads": lambda zone: zone.rads,
}


def falloff_chart(
    simulation: Simulation, *, width: int = 560, dark: bool = False
) -> alt.VConcatChart:
    """Damage and dose against distance from the selected strike, with the tokens marked."""
    scenario, weapon = simulation.scenario, simulation.selected[0].weapon
    reach_m = weapon.edges[-1] if weapon.edges else 1
    marked = scenario.tokens[:MOST_TOKENS_MARKED]
    ranges = zip(marked, ranges_m(simulation, marked), strict=True)
    tokens = [(token.name, metres) for token, metres in ranges if metres < 3 * reach_m]
    far_m = max([reach_m, *(metres for _, metres in tokens)]) * 1.05
    unit, size = length_unit(far_m, scenario.units)
    x = alt.X("distance:Q", title=f"Distance ({unit})", scale=alt.Scale(domain=[0, far_m / size]))
    marks = alt.Chart(_data([{"token": name, "distance": m / size} for name, m in tokens]))
    named = _grouped(tokens, far_m * NAME_PIXELS / width)
    ink = "#d6a8ee" if dark else TOKEN_COLOUR
    lines = marks.mark_rule(color=ink, strokeDash=[3, 3]).encode(x=x, tooltip=["token:N"])
    labels = (
        alt.Chart(_data([{"token": name, "distance": m / size} for name, m in named]))
        .mark_text(color=ink, angle=90, align="left", dy=-7, limit=140)
        .encode(x=x, y=alt.value(2), text="token:N")
    )
    charts = []
    for title, measure in _MEASURES.items():
        if rows := _steps(weapon, measure, size, scenario.hidden):
            hazards = {row["hazard"]: row["look"] for row in rows}
            colours = [LOOKS[f].on_dark if dark else LOOKS[f].colour for f in hazards.values()]
            legend = alt.Legend(orient="top", title=None, symbolType="stroke")
            top = max(row["amount"] for row in rows)
            ticks = [0, *(10**power for power in range(30) if 10**power <= top)]
            axis = alt.Axis(
                values=ticks[:: 1 + len(ticks) // 7], labelExpr="format(datum.value, '~s')"
            )
            y = alt.Y("amount:Q", title=title, scale=alt.Scale(type="symlog"), axis=axis)
            steps = (
                alt.Chart(_data(rows))
                .mark_line(interpolate="step-after")
                .encode(
                    x=x,
                    y=y if top > 200 else alt.Y("amount:Q", title=title),
                    color=alt.Color("hazard:N", legend=legend).scale(
                        domain=list(hazards), range=colours
                    ),
                    strokeDash=alt.StrokeDash("hazard:N", legend=legend).scale(
                        domain=list(hazards)
                    ),
                )
            )
            charts.append((steps + lines + labels).properties(width=width, height=150))
    stacked: alt.VConcatChart = alt.vconcat(*charts).resolve_scale(
        color="independent", strokeDash="independent"
    )
    return stacked


def _grouped(tokens: list[tuple[str, float]], gap_m: float) -> list[tuple[str, float]]:
    """One label for those whose names would overprint.

    >>> _grouped([("Ann", 100), ("Cy", 300), ("Bo", 105)], gap_m=10)
    [('Ann +1', 100), ('Cy', 300)]
    """
    groups = list[list[tuple[str, float]]]()
    for token in sorted(tokens, key=lambda token: token[1]):
        if groups and token[1] - groups[-1][0][1] < gap_m:
            groups[-1].append(token)
        else:
            groups.append([token])
    return [(name + f" +{len(more)}" * bool(more), metres) for (name, metres), *more in groups]


def _steps(
    weapon: Weapon[Any], measure: Measure, unit_m: float, hidden: Container[Family]
) -> list[dict[str, Any]]:
    """The corners of each hazard's staircase, which ends at nothing."""
    stairs: dict[tuple[str, str], list[tuple[float, float]]] = {}
    # Steps narrower than a pixel hold the wildest figures, and would flatten all the rest.
    edges = [edge for edge in weapon.edges if edge > weapon.edges[-1] / 100]
    for start, end in pairwise([0.0, *edges]):
        for zone in weapon.zones_at(end):
            if zone.family not in hidden and (amount := measure(zone)):
                hazard = zone.effect if zone.hazard or zone.level is not None else zone.family
                corners = stairs.setdefault((look_name(zone), hazard), [(start, 0)])
                corners[-1:] = [(start, amount), (end, 0)]
    return [
        {"look": look, "hazard": hazard, "distance": metres / unit_m, "amount": amount}
        for (look, hazard), corners in stairs.items()
        for metres, amount in corners
    ]


def difference_chart(
    first: Weapon[Any],
    second: Weapon[Any],
    units: Units,
    hidden: Container[Family] = (),
    *,
    dark: bool = False,
) -> alt.Chart:
    """Each ring's radius under two weapons: the first's bar solid, the second's dashed."""
    rows, headings = differences(first, second, hidden), names(first, second)
    widest_m = max((m or 0 for row in rows for m in (row.first_m, row.second_m)), default=1)
    unit, size = length_unit(widest_m, units)
    bars = [
        {"ring": row.label, "family": row.family, "weapon": heading, "radius": metres / size}
        for row in rows
        for heading, metres in zip(headings, (row.first_m, row.second_m), strict=True)
        if metres
    ]
    colours = alt.Scale(
        domain=list(LOOKS), range=[look.on_dark if dark else look.colour for look in LOOKS.values()]
    )
    weapon: dict[str, Any] = {"domain": list(headings)}
    chart: alt.Chart = (
        alt.Chart(
            _data(bars),
            title=alt.Title([f"Solid: {headings[0]}", f"Dashed: {headings[1]}"], fontSize=12),
        )
        .mark_bar(strokeWidth=1.2)
        .encode(
            x=alt.X("radius:Q", title=f"Radius ({unit})"),
            y=alt.Y("ring:N", sort=None, title=None).axis(labelLimit=170, labelOverlap=False),
            yOffset=alt.YOffset("weapon:N", sort=list(headings)),
            fill=alt.Fill("family:N", scale=colours, legend=None),
            stroke=alt.Stroke("family:N", scale=colours, legend=None),
            fillOpacity=alt.FillOpacity("weapon:N", legend=None).scale(**weapon, range=[1, 0.12]),
            strokeDash=alt.StrokeDash("weapon:N", legend=None).scale(
                **weapon, range=[[1, 0], [4, 2]]
            ),
            tooltip=["ring:N", "weapon:N", alt.Tooltip("radius:Q", format=",.4~r")],
        )
        .properties(height=80 + 26 * len(rows))
    )
    return chart


def _data(rows: list[dict[str, Any]]) -> alt.InlineData:
    return alt.InlineData(values=rows)
