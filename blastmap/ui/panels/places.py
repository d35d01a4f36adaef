"""The GM's places, with what reaches each, and the way to add one."""

import streamlit as st

from blastmap.scenario.edits.places import DeletePlace, DeletePlaces, SetPlaceField
from blastmap.scenario.edits.secrets import SetSecret
from blastmap.scenario.places import NOUNS, Places
from blastmap.simulate.places import Reached, reach_places, strongest
from blastmap.ui import markup
from blastmap.ui.component import row
from blastmap.ui.controls import button, entry, note, pager, text
from blastmap.ui.panels import players, plotting
from blastmap.units import LENGTH_UNITS, counted, say_length, show_number
from blastmap.workspace.commands.choosing import Choose
from blastmap.workspace.commands.plotting import (
    FindPlaces,
    FinishPlot,
    OpenPlace,
    Plot,
    TurnPlacesPage,
)
from blastmap.workspace.view import View
from blastmap.writers.places import show_reach

# A generated world's cities and starport fit on one.
PLACES_A_PAGE = 32
_ICONS = {"point": "add_location_alt", "line": "route", "area": "pentagon"}


def show(view: View) -> None:
    _adding(view)
    places, sought = view.scenario.places, view.choices.place_sought
    if not places:
        return
    if sought or len(places) > PLACES_A_PAGE:
        row(text("find-place", "Find a place", sought, FindPlaces()))
    found = [p for p in places if sought.casefold() in p.title.casefold()] if sought else places
    page = min(view.choices.places_page, max(len(found) - 1, 0) // PLACES_A_PAGE)
    listed = Places(found[page * PLACES_A_PAGE : (page + 1) * PLACES_A_PAGE])
    with st.container(key="list-places"):
        for reached in reach_places(view.simulation, listed):
            _place(view, reached)
    if not found:
        markup.quiet("No place has that in its name.")
    if len(found) > PLACES_A_PAGE:
        row(*pager("places-page", "Places", page, PLACES_A_PAGE, len(found), TurnPlacesPage))
    if len(places) > 1:
        _all(view)


def _adding(view: View) -> None:
    chosen = view.choices
    if chosen.plotting == "zone":
        plotting.show_zone(view)
    elif chosen.plotting and chosen.plotting != "route":
        noun = NOUNS[chosen.plotting]
        name = text(
            "place-name", f"Name of the {noun}", chosen.place_name, Choose(name="place_name")
        )
        finish = button("finish-plot", f"Add the {noun}", FinishPlot(), style="primary")
        is_point = chosen.plotting == "point"
        with st.container(border=True):
            so_far = f"Click along it on the map: {counted(len(chosen.measured), 'point')} so far."
            markup.quiet("Click where it is on the map." if is_point else so_far)
            row(name, *[finish] * (not is_point), button("cancel-plot", "Cancel", Plot()))
    else:
        adders = (
            button(
                f"plot-{form}",
                f"Add {'an' if form == 'area' else 'a'} {noun}",
                Plot(value=form),
                icon=_ICONS[form],
            )
            for form, noun in NOUNS.items()
        )
        zone = button("plot-zone", "Draw a hot zone", Plot(value="zone"), icon="polyline")
        row(*adders, zone, style="wrapping")


def _place(view: View, reached: Reached) -> None:
    place, units = reached.place, view.scenario.map_units
    id, is_open = str(place.id), place.id == view.choices.open_place
    about = "hot zone" if place.is_hot_zone else NOUNS[place.form] * (place.form != "point")
    about += f", {say_length(reached.length_m, LENGTH_UNITS[units])}" if reached.length_m else ""
    headline, *rest = strongest(reached.touches).values() or ["Outside every ring"]
    action, lines = OpenPlace(value=None if is_open else id), [("", headline, rest)]
    eye = players.eye(view, "places", id, place.title, is_secret=bool(place.secret))
    row(
        entry(f"place-{id}", place.title, about, lines, action, is_open=is_open, style=""),
        *eye,
        key=f"place-{id}",
        style="stack" + " with-eyes" * bool(eye),
    )
    if is_open:
        with st.container(key="opened"):
            _opened(view, reached)


def _opened(view: View, reached: Reached) -> None:
    place, id = reached.place, str(reached.place.id)
    fields = [text(f"zone-{id}", "Name", place.name, SetPlaceField(place=id, name="name"))]
    if place.rads_per_hour is not None:
        rate = SetPlaceField(place=id, name="rads_per_hour")
        fields.append(text(f"rate-{id}", "Rads an hour", show_number(place.rads_per_hour), rate))
    row(*fields, button(f"unmark-{id}", "Delete", DeletePlace(place=id), icon="delete"))
    if place.form != "point" or reached.versus is not None:
        for line in show_reach(reached, view.scenario.map_units):
            markup.quiet(f"{line}.")
    is_point = place.form == "point"
    markup.quiet("Drag it on the map." if is_point else "Drag a corner, or the diamond for all.")


def _all(view: View) -> None:
    places = view.scenario.places
    controls = [button("delete-places", "Delete all places", DeletePlaces(), style="plain")]
    if view.minds_secrets:
        action = SetSecret(among="places", value=not places.secret_ids)
        controls[:0] = [
            note("places-shown", f"Players see {len(places.shown):,} of {len(places):,}."),
            button(
                "show-places", "Hide all" if action.value else "Show all", action, style="plain"
            ),
        ]
    row(*controls, style="compact")
