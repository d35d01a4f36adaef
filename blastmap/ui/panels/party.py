"""The Party tab: who is there, and what happens to them."""

import streamlit as st

from blastmap.rules.kinds import KINDS
from blastmap.ui import markup
from blastmap.ui.component import row
from blastmap.ui.controls import button, choice, text
from blastmap.ui.panels import clock, dose, log, plotting, roster
from blastmap.units import round_length
from blastmap.workspace.commands.choosing import Choose
from blastmap.workspace.commands.pieces import PlaceToken
from blastmap.workspace.view import View


def show(view: View) -> None:
    if view.choices.plotting == "route":
        plotting.show_route(view)
    else:
        _add(view)
    if view.scenario.tokens or len(view.scenario.strikes) > 1 or view.scenario.has_clock:
        clock.show_detonator(view)
    if view.scenario.tokens:
        roster.show(view)
    else:
        markup.quiet(
            "What happens to the party? Type how far out they are and press Enter, or choose "
            "+ Token and click the map. Drop maps, character sheets and other files anywhere."
        )
    if view.scenario.log:
        record = st.expander("Log", expanded=True, key="log", on_change="rerun")
        if record.open:
            with record:
                log.show(view)
    chart = st.expander("Damage and dose by distance", key="falloff", on_change="rerun")
    if chart.open:
        from blastmap.charts import falloff_chart

        dark = st.context.theme.type == "dark"
        chart.altair_chart(falloff_chart(view.simulation, width=255, dark=dark), width="content")
    if view.book.dose_fields:
        calculator = st.expander("A dose from another source", key="dose", on_change="rerun")
        if calculator.open:
            with calculator:
                dose.show(view)


def _add(view: View) -> None:
    row(
        text(
            "add-token",
            "Add a token at",
            "",
            PlaceToken(),
            placeholder=f"a distance: {_example(view)}",
            help="A token is a person, vehicle or building. This is its distance from ground "
            "zero, such as 12 km, 700 yd or 2 mi.",
            empties=True,
            companion="kind",
            style="wide",
        ),
        choice(
            "kind",
            "Kind",
            {kind: kind for kind in KINDS},
            view.choices.kind,
            Choose(name="kind"),
            help="Gives a new token its starting armour, size and so on.",
            style="wide",
        ),
        button(
            "table",
            "Table",
            Choose(name="is_table_open", value=not view.choices.is_table_open),
            icon="table",
        ),
    )


def _example(view: View) -> str:
    """Well inside the rings, in the game's own unit."""
    rings = view.simulation.selected[0].weapon.rings
    metres, _ = round_length(rings[0].radius_m / 4 if rings else 1, view.scenario.map_units)
    return view.scenario.show_distance(metres)
