"""The Compare tab: the selected strike against another burst, yield or rulebook."""

import streamlit as st

from blastmap.errors import BlastmapError
from blastmap.scenario import Versus
from blastmap.simulate import differences
from blastmap.simulate.comparison import names
from blastmap.ui import inputs
from blastmap.ui.desk import Desk
from blastmap.units import show_length

ASPECTS = {"none": "Nothing", "burst": "Burst", "yield_": "Yield", "rules": "Rulebook"}


def show(desk: Desk) -> None:
    versus = desk.scenario.strike.versus
    aspect = next((key for key in ASPECTS if getattr(versus, key, None)), "none")
    offered = {key: title for key, title in ASPECTS.items() if key == aspect or _others(desk, key)}
    inputs.segments(
        "versus", "Compare with another", offered, aspect, lambda key: _start(desk, key)
    )
    if aspect == "none":
        inputs.quiet("The second blast is drawn dashed, or on a map of its own.")
        return

    edit = desk.strike_editor()

    def change(value: str) -> None:
        edit(versus=Versus.read({aspect: value}))

    with inputs.row():
        with st.container(width=140):
            if aspect == "yield_":
                inputs.text("versus-yield", "Against", getattr(versus, aspect), change)
            else:
                value = getattr(versus, aspect)
                inputs.choice(
                    "versus-other", "Against", {value: value} | _others(desk, aspect), value, change
                )
        layouts = {"overlay": "Overlay", "side by side": "Side by side"}
        inputs.segments(
            "layout", "Show as", layouts, desk.scenario.layout, lambda v: desk.adjust(layout=v)
        )
    _differences(desk)


def _others(desk: Desk, aspect: str) -> dict[str, str]:
    """What the strike could be compared with, the likeliest first."""
    book, weapon = desk.book, desk.simulation.selected[0].weapon
    if aspect == "burst":
        return {
            word: name.capitalize() for word, name in book.bursts.items() if word != weapon.burst
        }
    if aspect == "rules":
        return {
            name: other.title
            for name, other in desk.simulation.rulebooks.items()
            if other is not book
        }
    if aspect == "yield_":
        sizes = {text: book.kilotons(text) or 0 for text in book.yields}
        larger = [text for text, kt in sizes.items() if kt > (weapon.kt or 0)]
        return {text: text for text in larger or sizes}
    return {"none": ""}


def _start(desk: Desk, aspect: str) -> None:
    """Compare with the first of the others that the rules accept."""
    faults = []
    for other in _others(desk, aspect):
        try:
            desk.strike_editor()(versus=None if aspect == "none" else Versus.read({aspect: other}))
            return
        except BlastmapError as fault:
            faults.append(fault)
    raise faults[0]


def _differences(desk: Desk) -> None:
    from blastmap.charts import difference_chart

    first, second = (blast.weapon for blast in desk.simulation.selected)
    units = desk.scenario.units
    rows = [
        (row.label, *(show_length(m, units) if m else "none" for m in row[2:]), row.change)
        for row in differences(first, second)
    ]
    inputs.grid([("Ring", *names(first, second), "Change"), *rows], numeric_from=1)
    st.altair_chart(difference_chart(first, second, units, dark=st.context.theme.type == "dark"))
