"""A route or a hot zone, while it is being drawn."""

from contextlib import suppress

import streamlit as st

from blastmap.errors import BlastmapError
from blastmap.simulate.clock import route_preview
from blastmap.times import show_span
from blastmap.ui import markup
from blastmap.ui.component import row
from blastmap.ui.controls import Control, button, text
from blastmap.units import counted
from blastmap.workspace.commands.choosing import Choose
from blastmap.workspace.commands.plotting import FinishPlot, Plot, SetSpeed, route_of
from blastmap.workspace.view import View

MOST_NAMED = 6


def show_route(view: View) -> None:
    chosen, names = view.choices, view.scenario.names
    who = [names[id] for id in chosen.marked if id in names]
    with st.container(border=True):
        markup.quiet(
            f"A route for {', '.join(who[:MOST_NAMED])}{' and others' * (len(who) > MOST_NAMED)}."
        )
        speed = text("speed", "Speed", chosen.speed, SetSpeed(), placeholder="5 km/h")
        _finishing(speed, "Set the route")
        markup.quiet(_foreseen(view))


def show_zone(view: View) -> None:
    with st.container(border=True):
        markup.quiet(f"A hot zone, with {counted(len(view.choices.measured), 'corner')} so far.")
        rate = view.choices.zone_rads
        _finishing(
            text("zone-rads", "Rads an hour", rate, Choose(name="zone_rads")), "Add the zone"
        )


def _finishing(field: Control, label: str) -> None:
    finish = button("finish-plot", label, FinishPlot(), style="primary")
    row(field, finish, button("cancel-plot", "Cancel", Plot()))


def _foreseen(view: View) -> str:
    """The time and the dose, before anything is set."""
    if not view.choices.measured:
        return "Click its waypoints on the map."
    with suppress(BlastmapError):
        routed = route_of(view.choices).apply(view.scenario)
        movers = {token.inside or token.id for token in map(routed.find_token, view.choices.marked)}
        seconds, rads = route_preview(routed, movers)
        doses = [f"{name} {counted(dose, 'rad')}" for name, dose in rads if dose >= 0.05]
        dose = f"would give {', '.join(doses[:MOST_NAMED])}" if doses else "would give no rads"
        return f"It takes {show_span(seconds)}, and {dose}."
    return "Give a speed, to see the time and the dose."
