"""The Export tab. Each file is built only when its button is pressed."""

import re
from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from blastmap.errors import BlastmapError
from blastmap.geometry.worlds import FLAT
from blastmap.simulate import Simulation
from blastmap.ui import inputs
from blastmap.ui.desk import Desk
from blastmap.units import show_length, show_square
from blastmap.writers.exports import Choices, export, file_name, without_tokens
from blastmap.writers.templates.paper import usual_inch_m
from blastmap.writers.templates.tabletop import TABLETOPS, TooLargeError, usual_square_m

FILES = {
    ".geojson": ("GeoJSON", "For QGIS, geojson.io and Obsidian."),
    ".png": ("Picture", "The map with its legend, to hand round."),
    ".html": ("Web page", "A live map in one file that works offline."),
    ".kml": ("KML", "For Google Earth."),
    ".md": ("Notes", "What happens to each token, as Markdown."),
    ".csv": ("Spreadsheet", "The same, as CSV."),
    ".json": ("Scenario", "Everything, to open in blastmap again."),
}


def show(desk: Desk) -> None:
    simulation = desk.simulation
    if simulation.scenario.tokens:
        label = "Players' copy: leave out the tokens"
        inputs.switch("players", label, desk.for_players, partial(setattr, desk, "for_players"))
    if desk.for_players:
        simulation = without_tokens(simulation)
    unfit = {".kml"} if simulation.scenario.world == FLAT else set()
    unfit |= set() if simulation.scenario.tokens else {".md", ".csv"}
    for extension, (label, purpose) in FILES.items():
        if extension not in unfit:
            with st.container(horizontal=True, wrap=False, vertical_alignment="center"):
                download(simulation, label, extension, width=135)
                inputs.quiet(purpose)
    if simulation.shown(simulation.selected[0]):
        _tabletop_template(simulation)
        _paper_template(simulation)


def download(
    simulation: Simulation, label: str, extension: str, choices: Choices | None = None, **look: Any
) -> None:
    """A button for a file, or the reason why there can be none."""
    choices = choices or Choices()
    stem = re.sub(r"\W+", "-", simulation.scenario.name.replace("Untitled", "")).strip("-")
    try:
        # This only checks the choices: the bytes are not made until they are read.
        export(simulation, extension, choices)
        name = file_name(simulation, (stem[:60] or "blastmap") + extension, choices)
    except BlastmapError as error:
        # A tabletop stretches the picture to its squares, so fewer pixels are still to scale.
        if isinstance(error, TooLargeError) and (pixels := error.pixels_that_fit):
            inputs.quiet(str(error))
            download(
                simulation, f"{label} at {pixels} px", extension, replace(choices, tabletop=pixels)
            )
        else:
            inputs.fault(str(error))
        return
    st.download_button(
        label,
        lambda: b"".join(export(simulation, extension, choices)),
        name,
        key=f"download-{label}",
        icon=":material/download:",
        on_click="ignore",
        **look,
    )


def _tabletop_template(simulation: Simulation) -> None:
    usual = show_square(usual_square_m(simulation), simulation.scenario.units)
    tabletops = {name: f"{name.capitalize()} ({pixels} px)" for name, pixels in TABLETOPS.items()}
    with st.container(border=True):
        with st.container(horizontal=True, wrap=False):
            tabletop = st.selectbox(
                "Virtual tabletop",
                list(tabletops),
                format_func=lambda name: tabletops.get(name, name),
                accept_new_options=True,
                help="A see-through picture of the rings, to scale. For another tabletop, type "
                "its pixels to a square.",
            )
            square = st.text_input("A square is", placeholder=usual, key="template-square")
        choices = Choices(tabletop=tabletop, square=square.strip() or None)
        download(simulation, "Tabletop template", ".png", choices)


def _paper_template(simulation: Simulation) -> None:
    usual = show_length(usual_inch_m(simulation), simulation.scenario.units)
    with st.container(border=True):
        inch = st.text_input(
            "On paper, an inch is",
            placeholder=usual,
            help="An SVG of the rings that prints at true inches, for the miniatures table.",
        )
        download(simulation, "Printable template", ".svg", Choices(square=inch.strip() or None))
