"""The Export tab. Each file is built only when its button is pressed."""

import streamlit as st

from blastmap.errors import BlastmapError
from blastmap.geometry.worlds import DEGREES
from blastmap.ui import markup
from blastmap.ui.component import row
from blastmap.ui.controls import Control, button, choice, note, switch, text
from blastmap.ui.panels import players
from blastmap.units import show_length, show_square
from blastmap.workspace.commands.choosing import Choose, SetForPlayers
from blastmap.workspace.commands.downloads import OTHER_TABLETOP, Download
from blastmap.workspace.view import View
from blastmap.writers.picture_words import SIZES
from blastmap.writers.templates.layout import Layout
from blastmap.writers.templates.paper import usual_inch_m
from blastmap.writers.templates.tabletop import TABLETOPS, usual_square_m

FILES = {
    ".geojson": ("GeoJSON", "For QGIS, geojson.io and Obsidian."),
    ".png": ("Picture", "What the map shows now, to hand round."),
    ".html": ("Web page", "A live map in one file that works offline, and replays the log."),
    ".kml": ("KML", "For Google Earth."),
    ".dd2vtt": ("Battle map", "A .dd2vtt with its rings and walls, for a virtual tabletop."),
    ".md": ("Notes", "What happens to each token, as Markdown."),
    ".csv": ("Spreadsheet", "The same, as CSV."),
    ".json": ("Scenario", "Everything, to open in blastmap again."),
}


def show(view: View) -> None:
    simulation, scenario, for_players = view.simulation, view.scenario, view.header.for_players
    players.show_screen(view)
    row(switch("players", "Players' copy: leave out secrets", for_players, SetForPlayers()))
    unfit = {".dd2vtt"} if simulation.world.axes == DEGREES else {".kml"}
    has_tokens = any(not (for_players and token.is_secret) for token in scenario.tokens)
    unfit |= set() if has_tokens else {".md", ".csv"}
    for extension, (label, purpose) in FILES.items():
        if extension not in unfit:
            action = Download(extension=extension)
            row(
                button(f"download{extension}", label, action, icon="download", style="even"),
                *(
                    _picture_choices(view)
                    if extension == ".png"
                    else [note(f"about{extension}", purpose)]
                ),
            )
    if simulation.shown(simulation.selected[0]):
        every_strike = view.choices.every_strike
        if len(scenario.strikes) > 1:
            label = "Templates hold every strike"
            row(switch("every-strike", label, every_strike, Choose(name="every_strike")))
        layout = Layout(simulation, every_strike=every_strike)
        with st.container(border=True):
            _tabletop_template(view, layout)
        with st.container(border=True):
            _paper_template(view, layout)


def _picture_choices(view: View) -> list[Control]:
    chosen, sizes = view.choices, {name: name.capitalize() for name in SIZES}
    return [
        choice(
            "picture-size",
            "Picture size",
            sizes,
            chosen.picture_size,
            Choose(name="picture_size"),
            style="unlabelled",
            help=FILES[".png"][1],
        ),
        switch("rules-text", "Rules text", chosen.rules_text, Choose(name="rules_text")),
    ]


def _tabletop_template(view: View, layout: Layout) -> None:
    chosen = view.choices
    tabletops = {name: f"{name.capitalize()} ({pixels} px)" for name, pixels in TABLETOPS.items()}
    pixels = text(
        "tabletop-pixels",
        "Pixels",
        chosen.tabletop_pixels,
        Choose(name="tabletop_pixels"),
        placeholder="70",
    )
    row(
        choice(
            "tabletop",
            "Virtual tabletop",
            tabletops | {OTHER_TABLETOP: "Another"},
            chosen.tabletop,
            Choose(name="tabletop"),
            help="A see-through picture of the rings, to scale.",
            style="wide",
        ),
        *[pixels] * (chosen.tabletop == OTHER_TABLETOP),
        text(
            "tabletop-square",
            "A square is",
            chosen.tabletop_square,
            Choose(name="tabletop_square"),
            placeholder=show_square(usual_square_m(layout), view.scenario.units),
        ),
    )
    _template_button(view, "Tabletop template", ".png")


def _paper_template(view: View, layout: Layout) -> None:
    row(
        text(
            "paper-inch",
            "On paper, an inch is",
            view.choices.paper_inch,
            Choose(name="paper_inch"),
            placeholder=show_length(usual_inch_m(layout), view.scenario.units),
            help="An SVG of the rings that prints at true inches, for the miniatures table.",
        )
    )
    _template_button(view, "Printable template", ".svg")


def _template_button(view: View, label: str, extension: str) -> None:
    """The button stays whatever is wrong, so that it can be pressed as soon as that is retyped."""
    action, key = Download(extension=extension, is_template=True), f"template{extension}"
    try:
        file, too_large = action.plan(view.simulation, view.choices, players=False)
    except BlastmapError as error:
        row(button(key, label, action, icon="download") | {"fault": str(error)})
        return
    label += f" at {file.choices.tabletop} px" if too_large else ""
    row(button(key, label, action, icon="download"))
    if too_large:
        markup.quiet(str(too_large))
