"""The World tab: which world, the GM's own map, and a flat map's scale."""

from typing import get_args

import streamlit as st

from blastmap.errors import BlastmapError
from blastmap.geometry.worlds import FLAT, NAMED
from blastmap.scenario import Scenario, edits
from blastmap.scenario.scenery import Grid
from blastmap.ui import inputs
from blastmap.ui.desk import Desk
from blastmap.ui.panels import importing
from blastmap.units import parse_length, parse_number, show_length, show_number, show_square

OTHER = "other"


def show(desk: Desk) -> None:
    scenario = desk.scenario
    if scenario.world == FLAT:
        _scale(desk)
    _world(desk)
    importing.show(
        desk,
        "map-file",
        "Your own map",
        [*importing.PICTURES, "geojson", "json"],
        help="A battle or region map, a whole-world picture twice as wide as it is high, or a "
        "GeoJSON layer to draw under the rings.",
    )
    with st.container(horizontal=True):
        if scenario.picture:
            st.button("Remove the picture", on_click=lambda: desk.edit(Scenario.but, picture=None))
        if scenario.backdrop:
            st.button("Remove the backdrop", on_click=lambda: desk.edit(Scenario.but, backdrop=()))


def _world(desk: Desk) -> None:
    def change(world: str) -> None:
        desk.edit(edits.change_world, world)

    world = desk.scenario.world
    titles = {name: name.capitalize() for name in (*NAMED, FLAT)}
    is_listed = world.lower() in titles
    inputs.segments(
        "world",
        "World",
        titles if is_listed else titles | {OTHER: "Other"},
        world.lower() if is_listed else OTHER,
        change,
    )
    inputs.text(
        "uwp",
        "Or a UWP, size or diameter",
        "" if is_listed else world,
        lambda typed: change(typed or world),
        placeholder="A788899-C, size 3 or 4,800 km",
        help="A UWP is Traveller's code for a world. Its second digit is the size, 1,600 km each.",
    )
    if not is_listed:
        inputs.quiet(f"{desk.simulation.world.name}.")


def _scale(desk: Desk) -> None:
    def rescale(**changes: object) -> None:
        desk.edit(Scenario.but, scale=desk.scenario.scale.but(**changes))

    def length(typed: str) -> float:
        if metres := parse_length(typed):
            return metres
        raise BlastmapError("Give a length above zero, such as 5 ft.")

    def by_line(typed: str) -> None:
        assert desk.measured
        stretch = length(typed) / desk.simulation.world.between(*desk.measured)[1]
        before = desk.scenario.scale
        # A square keeps its size on the ground, unless the map turns out to be of a whole region.
        pixels = before.pixels_per_square / stretch
        rescale(
            metres_per_pixel=before.metres_per_pixel * stretch,
            pixels_per_square=pixels if 5 <= pixels <= 1000 else before.pixels_per_square,
        )
        desk.hand_tool("move")

    def by_square(typed: str) -> None:
        rescale(metres_per_pixel=length(typed) / desk.scenario.scale.pixels_per_square)
        desk.hand_tool("move")

    def by_pixels(typed: str) -> None:
        square = desk.scenario.scale.but(pixels_per_square=parse_number(typed))
        size = desk.scenario.scale.square_m / square.pixels_per_square
        rescale(pixels_per_square=square.pixels_per_square, metres_per_pixel=size)

    scenario, scale = desk.scenario, desk.scenario.scale
    if desk.measured:
        now = show_length(desk.simulation.world.between(*desk.measured)[1], scenario.units)
        label = f"How long is the line that you measured? (It is now {now}.)"
        inputs.text("line", label, "", by_line, desk.measured, placeholder="30 yd")
    else:
        inputs.quiet("Set the scale with the Ruler, on something of known length, or by squares:")
    with inputs.row():
        pixels = show_number(scale.pixels_per_square)
        inputs.text("pixels_per_square", "Pixels a square", pixels, by_pixels)
        square = show_square(scale.square_m, scenario.units)
        inputs.text("square", "A square is", square, by_square)
        grids = {grid: grid for grid in get_args(Grid)}
        inputs.choice("grid", "Grid", grids, scale.grid, lambda grid: rescale(grid=grid))
