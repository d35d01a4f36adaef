"""The World tab: which world, the GM's own map, and a flat map's scale."""

from typing import get_args

from blastmap.geometry.worlds import FLAT, NAMED
from blastmap.scenario.edits.worlds import (
    RemoveMapPicture,
    ScaleBySquares,
    SetGrid,
    SetSquarePixels,
    SetSquaresAcross,
    SetWorld,
)
from blastmap.scenario.scenery import Grid
from blastmap.scenario.settling import has_own_ground
from blastmap.ui import markup
from blastmap.ui.component import row
from blastmap.ui.controls import button, choice, segments, text
from blastmap.ui.panels import importing, pinning, places, planets
from blastmap.units import show_length, show_number, show_square
from blastmap.workspace.commands.pieces import SetScale
from blastmap.workspace.view import View


def show(view: View) -> None:
    scenario = view.scenario
    _world(view)
    pinning.show(view)
    if view.simulation.world.has_squares:
        _scale(view)
    row(importing.signpost("Load your own map…"))
    if scenario.picture:
        row(button("picture", "Remove the picture", RemoveMapPicture()))
    places.show(view)
    if any(map(has_own_ground, scenario.known_worlds.values())):
        markup.quiet(
            "Your map and places for another world are kept: choose that world above to see them "
            "again. A saved file holds only those of the world that you are on."
        )


def _world(view: View) -> None:
    world = view.scenario.world
    titles = {name: name.capitalize() for name in (*NAMED, FLAT)}
    is_listed = world.lower() in titles
    chosen = world.lower() if is_listed else world
    row(
        segments(
            "world", "World", titles | {chosen: titles.get(chosen, "Other")}, chosen, SetWorld()
        )
    )
    row(
        text(
            "uwp",
            "Or a UWP, size or diameter",
            "" if is_listed else world,
            SetWorld(),
            placeholder="Regina A788899-C, size 3 or 4,800 km",
            help="A UWP is Traveller's code for a world. Its second digit is the size, 1,600 km "
            "each.",
        )
    )
    if not is_listed:
        markup.quiet(f"{view.simulation.world.name}.")
    planets.show_roll(view)
    planets.show_sector(view, "sector-world")


def _scale(view: View) -> None:
    scale, units = view.scenario.scale, view.scenario.units
    if len(measured := view.choices.measured) == 2 and not view.choices.plotting:
        now = show_length(view.simulation.world.between(*measured)[1], units)
        label = f"How long is the line that you measured? (It is now {now}.)"
        row(text("line", label, "", SetScale(by_line=True), placeholder="30 yd", empties=True))
    elif not scale.measured:
        markup.quiet("Set the scale with the Ruler, on something of known length, or by squares:")
    if picture := view.scenario.picture:
        across = show_number(picture.size[0] / scale.pixels_per_square)
        row(text("across", "How many squares across is the picture?", across, SetSquaresAcross()))
    row(
        text("pixels", "Pixels a square", show_number(scale.pixels_per_square), SetSquarePixels()),
        text("square", "A square is", show_square(scale.square_m, units), SetScale(by_line=False)),
        choice("grid", "Grid", {grid: grid for grid in get_args(Grid)}, scale.grid, SetGrid()),
    )
    if scale.measured:
        markup.quiet("The Ruler set the scale, so these change only the grid.")
        row(button("by-squares", "Scale by squares instead", ScaleBySquares(), style="plain"))
