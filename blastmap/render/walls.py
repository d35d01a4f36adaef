"""Walls, their shadows and the grid that they snap to, as the map's scripts take them."""

from typing import Any

import shapely

from blastmap.geometry.grids import cell_centres
from blastmap.render.drawing import Drawing
from blastmap.render.style import wall_look
from blastmap.rules.cover import OBSTACLES
from blastmap.scenario import Scenario
from blastmap.simulate import Blast, Simulation


def walls(simulation: Simulation) -> list[dict[str, Any]]:
    return [
        {"kind": wall.kind, "open": wall.open, "look": wall_look(wall), "path": path.ravel()}
        for wall, path in Drawing(simulation).walls()
    ]


def floor(scenario: Scenario) -> dict[str, Any] | None:
    """What building on a flat map takes."""
    if not scenario.surface.has_squares:
        return None
    return {"centres": cell_centres(scenario.scale.grid, scenario.scale.pixels_per_square)}


def barriers(simulation: Simulation, blast: Blast) -> list[dict[str, Any]]:
    """The strongest first. A spot is behind the first whose path does not hold it."""
    if not (simulation.scenario.walls and blast.weapon.book.has_cover):
        return []
    regions = simulation.shadows(blast).short_of
    return [
        {"kind": kind, "short_of": shapely.get_coordinates(regions[kind]).ravel()}
        for kind in OBSTACLES
    ]
