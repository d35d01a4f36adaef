"""The Compare tab: the selected strike against another burst, yield or rulebook."""

import streamlit as st

from blastmap.scenario.edits.settings import SetShowing
from blastmap.scenario.edits.strikes import Aspect, CompareWith, StartComparing, rivals
from blastmap.simulate import differences
from blastmap.simulate.comparison import names
from blastmap.ui import markup
from blastmap.ui.component import row
from blastmap.ui.controls import choice, segments, text
from blastmap.units import show_length
from blastmap.workspace.view import View

ASPECTS: dict[Aspect, str] = {"burst": "Burst", "yield_": "Yield", "rules": "Rulebook"}
LAYOUTS = {"overlay": "Overlay", "side by side": "Side by side"}


def show(view: View) -> None:
    scenario, strike = view.scenario, view.scenario.strike
    if strike.went_off is not None:
        markup.quiet(f"{strike.name} has gone off. Press Another for a plan to compare.")
        return
    aspect = next((key for key in ASPECTS if getattr(strike.versus, key, None)), None)
    offered: dict[Aspect | None, str] = {None: "Nothing"}
    offered |= {
        k: title for k, title in ASPECTS.items() if k == aspect or rivals(strike, scenario, k)
    }
    start = StartComparing(strike=strike.id)
    row(segments("versus", "Compare with another", offered, aspect, start))
    if aspect is None:
        markup.quiet("The second blast is drawn dashed, or on a map of its own.")
        return
    value, action = getattr(strike.versus, aspect), CompareWith(strike=strike.id, aspect=aspect)
    others = {value: value} | rivals(strike, scenario, aspect)
    against = (
        text("versus-yield", "Against", view.book.understood(value), action)
        if aspect == "yield_"
        else choice("versus-other", "Against", others, value, action)
    )
    layout = segments("layout", "Show as", LAYOUTS, scenario.layout, SetShowing(name="layout"))
    row(*[against] * (aspect == "yield_" or len(others) > 1), layout)
    _differences(view)


def _differences(view: View) -> None:
    from blastmap.charts import difference_chart

    first, second = (blast.weapon for blast in view.simulation.selected)
    units, hidden = view.scenario.map_units, view.scenario.hidden
    rows = [
        (ring.label, *(show_length(m, units) if m else "none" for m in ring[2:]), ring.change)
        for ring in differences(first, second, hidden)
    ]
    markup.grid([("Ring", *names(first, second), "Change"), *rows], numeric_from=1)
    dark = st.context.theme.type == "dark"
    st.altair_chart(difference_chart(first, second, units, hidden, dark=dark))
