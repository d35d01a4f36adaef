"""The part of the world that is worth looking at."""

from collections.abc import Sequence
from typing import TypeVar

import numpy as np

from blastmap.geometry.azimuthal import RIM
from blastmap.geometry.discs import Floats, polygons_of
from blastmap.geometry.worlds import Box, Position
from blastmap.render.windows import chart_for, pinned_window, window_on
from blastmap.scenario import Place
from blastmap.simulate.rings import Blast, Simulation

# A token this many ring radii away still belongs in the picture.
NEARBY = 3
AROUND_M, SQUARES_AROUND = 5000, 12
T = TypeVar("T")


def frame(simulation: Simulation, blasts: Sequence[Blast] | None = None) -> Box:
    """Some blasts, or all, with the tokens near the selected one. On a flat map, the map itself."""
    scenario, world = simulation.scenario, simulation.world
    if world.has_squares and scenario.picture:
        return world.picture_box(scenario.picture.size)
    blasts = blasts or simulation.blasts
    if scenario.strike.is_stand_in:
        return _without_a_strike(simulation)
    centres = np.array([blast.strike.at for blast in blasts])
    radii = np.array([simulation.outermost_m(blast) for blast in blasts])
    geometries = world.discs(centres, radii).geojson()
    outlines = [paths[0] for geometry in geometries for paths in polygons_of(geometry)]
    nearby = _tokens_near(simulation, NEARBY * simulation.outermost_m(simulation.selected[0]))
    points = np.concatenate([*outlines, np.reshape(world.plane_of(nearby), (-1, 2))])
    box, chart = world.bounds(points, scenario.strike.at), chart_for(simulation)
    if not chart:
        return box
    own = [simulation.outermost_m(b) for b in blasts if b.strike.at == scenario.strike.at]
    return window_on(box, chart, points, RIM * max(own, default=0) / world.widest_m)


def frame_place(simulation: Simulation, place: Place) -> Box:
    """With room around it, and enough to show the selected strike's rings if they were there."""
    world, middle = simulation.world, place.spot_on(simulation.world)
    corners = np.concatenate(place.paths)
    _, distances_m = world.courses_from(middle, corners)
    radius_m = max(1.2 * distances_m.max(), simulation.outermost_m(simulation.selected[0]))
    return world.bounds(_outline(simulation, middle, min(radius_m, world.widest_m / 2)), middle)


def frame_alone(simulation: Simulation, blast: Blast) -> Box:
    """One blast's rings, and nothing else."""
    world, at, radius_m = simulation.world, blast.strike.at, simulation.outermost_m(blast)
    points = _outline(simulation, at, radius_m)
    box, chart = world.bounds(points, at), chart_for(simulation, [blast])
    return window_on(box, chart, points, RIM * radius_m / world.widest_m) if chart else box


def _outline(simulation: Simulation, at: Position, radius_m: float) -> Floats:
    (disc,) = simulation.world.discs(np.array([at], float), np.array([radius_m])).geojson()
    return np.concatenate([paths[0] for paths in polygons_of(disc)])


def _without_a_strike(simulation: Simulation) -> Box:
    """Whatever else there is, with room around it; or else much of the world."""
    scenario, world = simulation.scenario, simulation.world
    places = _sample(scenario.places)
    spots = [token.at for token in scenario.tokens] + [a for p in places for a in _sample(p.path)]
    if not spots and (pinned := pinned_window(scenario)):
        return Box(*pinned)
    centre = spots[0] if spots else scenario.strike.at
    reach_m = max((world.between(centre, spot)[1] for spot in spots), default=0)
    alone_m = SQUARES_AROUND * scenario.scale.square_m if world.has_squares else AROUND_M
    if not (spots or world.has_squares):
        return Box(-180, -70, 180, 80)
    radius_m = min(max(1.5 * reach_m, alone_m), world.widest_m / 2)
    return world.bounds(_outline(simulation, centre, radius_m), centre)


def _sample(things: Sequence[T]) -> Sequence[T]:
    """Enough of them to tell how far they spread."""
    return things[:: len(things) // 30 + 1]


def _tokens_near(simulation: Simulation, reach_m: float) -> list[Position]:
    scenario = simulation.scenario
    spots = np.reshape([token.at for token in scenario.tokens], (-1, 2))
    _, distances = simulation.world.courses_from(scenario.strike.at, spots)
    return [
        token.at for token, near in zip(scenario.tokens, distances <= reach_m, strict=True) if near
    ]
